//! The parts of the orders that only ask: the ends of a tape (SQ-4) and a duel (SQ-56).

use sandtable_core::{
    Point, Refusal, Words,
    forms::{Anyone, Place, Slot},
    words::quoted,
};

use crate::{
    Squads,
    rules::{
        duel::MAX_SUPPORT,
        order::{Question, Spot},
        troops::FigureId,
        view::View,
    },
};

/// One end of a measurement: a point or any unit.
pub struct End;

impl Slot<Squads> for End {
    type Value = Spot;

    fn read(&self, rules: &Squads, view: &View, words: &mut Words) -> Result<Spot, Refusal> {
        match { *words }.parsed::<Point>("a place") {
            Ok(_) => Place.read(rules, view, words).map(Spot::Point),
            Err(_) => Anyone.read(rules, view, words).map(Spot::Unit),
        }
    }

    fn write(&self, rules: &Squads, view: &View, spot: &Spot) -> String {
        match spot {
            Spot::Point(point) => point.to_string(),
            Spot::Unit(unit) => Anyone.write(rules, view, unit),
        }
    }

    fn offers(&self, rules: &Squads, view: &View) -> Vec<String> {
        Anyone.offers(rules, view)
    }
}

/// "Stalker charging Lancer in cover support 1", or "Lancer charged by Stalker".
pub struct Duel;

impl Slot<Squads> for Duel {
    type Value = Question;

    fn read(&self, rules: &Squads, view: &View, words: &mut Words) -> Result<Question, Refusal> {
        let starter = duellist(rules, view, words)?;
        let charged = [words.take(&["charging"]), words.take(&["charged"])];
        words.take(&["by", "against", "v", "vs", "and"]);
        let opponent = duellist(rules, view, words)?;
        words.take(&["in"]);
        let cover = words.take(&["cover"]);
        words.take(&["with"]);
        let support = match words.take(&["support"]) {
            true => words.number()?,
            false => 0,
        };
        if support > MAX_SUPPORT.into() {
            let reason = format!("Support is at most {MAX_SUPPORT}.");
            return Err(Refusal::under("SQ-45", reason));
        }
        Ok(Question {
            starter,
            opponent,
            charged,
            cover,
            support: support as u8,
        })
    }

    fn write(&self, rules: &Squads, _: &View, question: &Question) -> String {
        rules.write_question(*question, quoted)
    }

    fn offers(&self, rules: &Squads, view: &View) -> Vec<String> {
        Anyone.offers(rules, view)
    }
}

/// Reads a kind of figure or a unit, and gives its first figure.
fn duellist(rules: &Squads, view: &View, words: &mut Words) -> Result<FigureId, Refusal> {
    let mut after_kind = *words;
    let kind = after_kind.name("a kind of figure", rules.kinds());
    let unit = Anyone.read(rules, view, words);

    // "Officer 12" is a unit, though it begins with a kind.
    let left = |mut words: Words| words.rest().len();
    if kind.is_ok() && (unit.is_err() || left(after_kind) <= left(*words)) {
        *words = after_kind;
        return Ok(rules[kind?].first());
    }
    Ok(rules[unit?].first())
}

impl Squads {
    /// A duel's figures and circumstances, as they are typed.
    pub(crate) fn write_question(&self, question: Question, spell: fn(&str) -> String) -> String {
        let name = |figure: FigureId| spell(&self.unit_of(figure).name);
        let link = match question.charged {
            [true, _] => "charging",
            [_, true] => "charged by",
            _ => "against",
        };
        let cover = if question.cover { " in cover" } else { "" };
        let support = match question.support {
            0 => String::new(),
            support => format!(" with support {support}"),
        };
        let (starter, opponent) = (name(question.starter), name(question.opponent));
        format!("{starter} {link} {opponent}{cover}{support}")
    }
}

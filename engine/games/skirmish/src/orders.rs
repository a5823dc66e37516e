//! How orders are typed.

use sandtable_core::{
    PieceId, Refusal, Words, form,
    forms::{Enemy, Form, Many, Number, Own, Place, Reader, Slot},
    words::quoted,
};

use crate::{
    Skirmish, View,
    rules::order::{Attack, Order, Pick, Setup, Task},
};

pub const FORMS: &[Form<Skirmish>] = &[
    form!("move|enter|withdraw {figure} [to] {point}", figure = Figure, point = Place
        => Order::Move(figure, point))
    .help("move Thrall 1 to Q12", "Move by the best path. A waiting figure enters this way."),
    form!("move|enter|withdraw {figure} [via|through] {steps}", figure = Figure, steps = STEPS
        => Order::Walk(figure, steps))
    .help("move Huscarl via K12 L12", "Move by exactly these steps."),
    form!("strike|charge {figure} [at|on] {target}", figure = Figure, target = Enemy
        => Order::Attack(figure, Attack::Strike, target))
    .help("strike Huscarl at Thrall 1", "Strike, moving into reach first if need be."),
    form!("shoot|throw {figure} [at|on] {target}", figure = Figure, target = Enemy
        => Order::Attack(figure, Attack::Shoot, target))
    .read_by(shot)
    .help("shoot Archer 1 at Bondi 2", "Shoot, moving first if need be. Add \"with rock\" to throw one."),
    form!("shoot|throw {figure} [at|on] {target} with (a|the) rock", figure = Figure, target = Enemy
        => Order::Attack(figure, Attack::ThrowRock, target)),
    Form::shorthand("attack {figure} [at|on] {target}", usual_attack),
    form!("rock {figure}", figure = Figure => Order::PickUpRock(figure))
        .help("rock Lad", "Pick up a rock."),
    form!("group {picks} at|attack (at|on) {target}", picks = GROUP, target = Enemy
        => Order::Group(picks, Task::Attack(target)))
    .help("group Archers, Fyrd 1 at Bondi 2", "Several figures attack one target in turn."),
    form!("group {picks} to|toward|towards {point}", picks = GROUP, point = Place
        => Order::Group(picks, Task::Approach(point)))
    .help("group all to M12", "Several figures each make one move toward a point."),
    form!("pass|end (phase|turn)" => Order::Pass).help("pass", "End your phase."),
    form!("stand {pick}", pick = Several => Order::Stand(pick, true))
    .help("stand Huscarl", "Standing order: do not flinch when shot at. \"stand all\" works too."),
    form!("cover {pick}", pick = Several => Order::Stand(pick, false))
    .help("cover Huscarl", "Standing order: flinch toward cover when shot at."),
    form!("place|deploy {figure} [at] {point}", figure = Figure, point = Place
        => Order::Setup(Setup::Place(figure, point)))
    .help("place Huscarl at K11", "Deployment: hide a figure there."),
    form!("march {kinds}", kinds = Many(&[","], Kind) => Order::Setup(Setup::Lead(kinds)))
    .help("march Thrall, Bondi, Warlord", "Deployment: these enter first, in this order."),
    form!("march {figure} at {rank}", figure = Figure, rank = Number("a place in the march, like 3")
        => Order::Setup(Setup::Rank(figure, rank)))
    .help("march Warlord at 3", "Deployment: this figure enters third."),
    form!("shuffle" => Order::Setup(Setup::Shuffle))
        .help("shuffle", "Deployment: draw another random set-up."),
    form!("listed" => Order::Setup(Setup::Listed))
        .help("listed", "Deployment: take the scenario's listed set-up."),
    form!("ready" => Order::Ready).help("ready", "Deployment: finish."),
];

const STEPS: Many<Place> = Many(&["", "to", "then"], Place);
const GROUP: Many<Several> = Many(&[",", "and"], Several);

/// A figure with a rock and nothing better throws the rock.
fn shot(reader: &mut Reader<Skirmish>) -> Result<Order, Refusal> {
    let (id, target) = (reader.slot(&Figure)?, reader.slot(&Enemy)?);
    let (rules, figure) = (reader.rules, &reader.view.board[id]);
    let attack = if reader.words.take(&["with"]) {
        reader.words.take(&["a", "the"]);
        let own = rules.kind(figure.who).missile.iter();
        let own = own.map(|(name, _)| (Attack::Shoot, name.as_str()));
        let missiles = own.chain([(Attack::ThrowRock, "rock")]);
        reader.words.name("one of its missiles", missiles)?
    } else if figure.rock && rules.missile(figure).is_none() {
        Attack::ThrowRock
    } else {
        Attack::Shoot
    };
    Ok(Order::Attack(id, attack, target))
}

fn usual_attack(reader: &mut Reader<Skirmish>) -> Result<Order, Refusal> {
    let (id, target) = (reader.slot(&Figure)?, reader.slot(&Enemy)?);
    let attack = reader.rules.usual_attack(&reader.view.board, id, target);
    Ok(Order::Attack(id, attack, target))
}

/// One of the side's figures, or "next" for the next to enter.
struct Figure;

impl Slot<Skirmish> for Figure {
    type Value = PieceId;

    fn read(&self, rules: &Skirmish, view: &View, words: &mut Words) -> Result<PieceId, Refusal> {
        let own = |words: &mut Words| Own.read(rules, view, words);
        match view.board.next_to_enter(view.commander()?) {
            Some(next) => Ok(words.word_or(&["next"], own)?.unwrap_or(next)),
            None => own(words),
        }
    }

    fn write(&self, rules: &Skirmish, view: &View, id: &PieceId) -> String {
        Own.write(rules, view, id)
    }

    fn offers(&self, rules: &Skirmish, view: &View) -> Vec<String> {
        Own.offers(rules, view)
    }
}

/// One of the side's kinds of figure.
struct Kind;

impl Slot<Skirmish> for Kind {
    type Value = u8;

    fn read(&self, rules: &Skirmish, view: &View, words: &mut Words) -> Result<u8, Refusal> {
        let kinds = rules.kinds_of(view.commander()?);
        let kind = words.name(
            "a kind of figure of yours",
            kinds.map(|(at, it)| (at, &it.name)),
        )?;
        // Figures of one kind enter in number order, so a number adds nothing.
        words.attempt(Words::number);
        Ok(kind)
    }

    fn write(&self, rules: &Skirmish, _: &View, kind: &u8) -> String {
        quoted(&rules.roster.entries()[usize::from(*kind)].name)
    }
}

/// A figure, every figure of a kind, or all of the side's.
struct Several;

impl Slot<Skirmish> for Several {
    type Value = Pick;

    fn read(&self, rules: &Skirmish, view: &View, words: &mut Words) -> Result<Pick, Refusal> {
        let side = view.commander()?;
        let figures = view.board.of(side).flat_map(|(id, figure)| {
            let names = [rules.name(figure.who), rules.roster.tag(figure.who.label())];
            names.map(|name| (Pick::One(id), name))
        });
        let kinds = rules.kinds_of(side).filter(|(_, kind)| kind.count > 1);
        let kinds = kinds.flat_map(|(number, kind)| {
            [kind.name.clone(), format!("{}s", kind.name)].map(|name| (Pick::Kind(number), name))
        });
        let named =
            |words: &mut Words| words.name("one of your figures, or all", figures.chain(kinds));
        Ok(words
            .word_or(&["all", "everyone"], named)?
            .unwrap_or(Pick::All))
    }

    fn write(&self, rules: &Skirmish, view: &View, pick: &Pick) -> String {
        match pick {
            Pick::One(id) => Own.write(rules, view, id),
            Pick::Kind(kind) => Kind.write(rules, view, kind),
            Pick::All => "all".to_owned(),
        }
    }

    fn offers(&self, rules: &Skirmish, view: &View) -> Vec<String> {
        Own.offers(rules, view)
    }
}

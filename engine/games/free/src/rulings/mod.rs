//! FR-19: the umpire's rulings.

mod fights;
mod knowledge;
mod pieces;

use sandtable_core::{Point, Refusal, Ruling, Side, Step, Viewer, prose, ruling, words};

use crate::{
    Free,
    rules::{
        army::{Id, Profile},
        event::{Event, Fate},
        state::{Cover, Piece, State},
        tags::Knowledge,
    },
};

/// The rulings that only the Free Table has.
pub const RULINGS: &[(&str, &str)] = &[
    (
        "create Militia at C7 for Blue: strength 400, move 3, sight 2",
        "brings on a new piece",
    ),
    ("split Foot into Pickets with 200", "detaches some strength"),
    ("merge Pickets into Foot", "joins two friends"),
    ("rename Foot to Old Guard", "gives a piece another name"),
    (
        "set Foot: move 4, state shaken",
        "changes strength, full, move, sight, kind, icon, state or stats",
    ),
    (
        "transfer Foot to Howard",
        "gives a piece to another commander",
    ),
    ("terrain C7 to Woods", "changes a cell, for all to see"),
    ("ally Blue with Red", "makes peace, which unally ends"),
    ("strike ?3 for Buford", "unmakes a commander's sighting"),
    ("blur ?3 for Buford", "makes it vague"),
    (
        "plant infantry, about a division at C7 for Buford",
        "gives a commander a false one",
    ),
    ("settle all", "accepts every fight's proposed result"),
];

/// A ruling in progress.
struct Bench<'a, 's> {
    rules: &'a Free,
    state: &'a mut State,
    step: &'a mut Step<'s, Event>,
}

impl Free {
    /// FR-17: the last turn's contacts can still be settled when it has been played.
    pub fn overrule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        self.watching(state, step, |state, step| {
            let rules = self;
            Bench { rules, state, step }.rule(ruling)
        })?;
        self.run_on(state, step);
        Ok(())
    }
}

/// The words on each side of a ruling's "to", or other such word.
fn around<'t>(text: &'t str, word: &str, verb: &str) -> Result<(&'t str, &'t str), Refusal> {
    ruling::split_at_word(text, word).ok_or_else(|| {
        let mut examples = RULINGS.iter().map(|(example, _)| *example);
        let example = examples.find(|it| it.starts_with(verb)).unwrap_or(verb);
        format!("That ruling needs \"{word}\", as in: {example}").into()
    })
}

impl Bench<'_, '_> {
    fn rule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let rules = self.rules;
        match ruling {
            Ruling::Move { piece, to } => {
                let (id, to) = (self.living(piece)?, self.footing(to)?);
                rules.relocate(self.state, id, to, self.step);
            }
            Ruling::Add { piece, at } => self.add(piece, at)?,
            Ruling::Remove { piece } => match self.any(piece)? {
                // FR-28: it never arrives.
                awaited if self.is_awaited(awaited.id) => {
                    rules.tell_owner(&awaited, Fate::Cancelled, self.step);
                    let lost = true;
                    self.state.put(Piece { lost, ..awaited });
                }
                _ => rules.remove(self.state, self.living(piece)?, self.step),
            },
            Ruling::Wound { piece, amount } => {
                let id = self.living(piece)?;
                if !rules.wound(self.state, id, (*amount).into(), self.step) {
                    let piece = self.state.piece(id);
                    return Err(format!(
                        "That would leave {} as it is, at strength {} of {}.",
                        rules.title(piece),
                        piece.strength,
                        rules.profile(piece).strength
                    )
                    .into());
                }
            }
            Ruling::Hide { piece } => {
                let piece = self.state.piece_mut(self.living(piece)?);
                piece.cover = Cover::Hidden;
                rules.tell_owner(piece, Fate::Hidden, self.step);
            }
            Ruling::Reveal { piece } => {
                let piece = self.state.piece_mut(self.living(piece)?);
                piece.cover = Cover::Shown;
                let key = Some(rules.title(piece));
                (self.step).announce(Event::Ruled(rules.actor(piece), piece.at, Fate::Shown, key));
            }
            Ruling::Give { .. } | Ruling::Take { .. } => {
                return Err(Refusal::own(
                    "The free table has no cards of its own. /deck deals some in any channel.",
                ));
            }
            Ruling::Settle(number, form) => self.settle(*number, form)?,
            Ruling::Other(text) => self.other(text)?,
        }
        Ok(())
    }

    fn other(&mut self, text: &str) -> Result<(), Refusal> {
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        match verb.to_lowercase().as_str() {
            "create" => self.create(rest),
            "split" => self.split(rest),
            "merge" => self.merge(rest),
            "rename" => self.rename(rest),
            "set" => self.set(rest),
            "transfer" => self.transfer(rest),
            "terrain" => self.alter(rest),
            "ally" => self.ally(rest, true),
            "unally" => self.ally(rest, false),
            "strike" => self.strike(rest),
            "blur" => self.blur(rest),
            "plant" => self.plant(rest),
            "settle" if words::same(rest, "all") => self.settle_all(),
            _ => {
                let verbs = RULINGS.iter().filter_map(|(it, _)| it.split(' ').next());
                Err(format!(
                    "\"{}\" is not a ruling. Write move … to …, add … at …, remove …, wound … by …, heal … by …, hide … or reveal …, or begin with {}.",
                    prose::clip(text, 60),
                    prose::list(verbs, "or")
                )
                .into())
            }
        }
    }

    fn is_awaited(&self, id: Id) -> bool {
        self.rules.awaited(self.state).any(|other| other == id)
    }

    /// The piece that a text names, which may be lost or still to arrive.
    fn any(&self, text: &str) -> Result<Piece, Refusal> {
        let rules = self.rules;
        if text.starts_with('#') {
            let view = rules.known_to(self.state, Viewer::Umpire);
            let tagged = rules.tagged(&view).into_iter().find(|it| it.tag == text);
            if let Some(Knowledge::Full(piece)) = tagged.map(|it| it.knowledge) {
                return Ok(piece.clone());
            }
        }
        let sides = rules.roster.sides();
        let all: Vec<Piece> = sides.flat_map(|it| rules.all_of(self.state, it)).collect();
        let id = rules.find(text, all.iter())?;
        Ok(all
            .into_iter()
            .find(|it| it.id == id)
            .expect("it was found"))
    }

    fn living(&self, text: &str) -> Result<Id, Refusal> {
        let piece = self.any(text)?;
        let title = self.rules.title(&piece);
        if self.is_awaited(piece.id) {
            return Err(format!("{title} has not arrived. Add it to bring it on now.").into());
        }
        if piece.lost {
            return Err(format!("{title} is out of the game. Add it to bring it back.").into());
        }
        Ok(piece.id)
    }

    fn cell(&self, text: &str) -> Result<Point, Refusal> {
        words::read(text, |words| self.rules.read_cell(words))
    }

    /// A cell in which a piece can stand.
    fn footing(&self, text: &str) -> Result<Point, Refusal> {
        let at = self.cell(text)?;
        if !self.rules.land(self.state).is_passable(at) {
            return Err(format!("{at} is impassable. Name another cell.").into());
        }
        Ok(at)
    }

    /// Puts a lost piece, one that is still to arrive or else another like it on the table, at full
    /// strength.
    fn add(&mut self, text: &str, at: &str) -> Result<(), Refusal> {
        let rules = self.rules;
        let (like, is_named) = match self.any(text) {
            Ok(piece) => (piece, true),
            Err(refusal) => {
                let sides: Vec<Side> = rules.roster.sides().collect();
                let first = rules.roster.find_entry(text, &sides).map_err(|_| refusal)?;
                let id = rules.roster[first].label.into();
                (rules.fresh(id, rules.starts(id)[0]), false)
            }
        };
        let (at, profile) = (self.footing(at)?, rules.profile(&like).clone());
        let whole = |id, like: Piece| Piece {
            profile: like.profile,
            alias: like.alias,
            ..Piece::new(id, at, profile.strength)
        };

        let id = if is_named && (like.lost || self.is_awaited(like.id)) {
            if like.lost {
                rules.require_room(self.state)?;
            }
            self.state.put(whole(like.id, like.clone()));
            like.id
        } else if let Some(id) = self.next_of_entry(&like) {
            rules.require_room_for_new(self.state)?;
            self.state.put(whole(id, like));
            id
        } else {
            self.another(&like, profile.clone(), at)?
        };
        rules.tell_owner(self.state.piece(id), Fate::Added, self.step);
        Ok(())
    }

    /// The id of one more of a piece's entry, unless names have been changed in play.
    fn next_of_entry(&self, like: &Piece) -> Option<Id> {
        let (rules, side) = (self.rules, self.rules.side_of(like));
        let friends = rules.all_of(self.state, side);
        let labels = friends.iter().filter(|it| it.id.has_entry());
        let labels = labels.map(|it| it.id.label());
        let label =
            (like.alias.is_none()).then(|| rules.roster.another(like.id.label(), labels))?;
        let is_free = rules.require_unused(self.state, side, &rules.roster.name(label));
        is_free.is_ok().then_some(label.into())
    }

    fn another(&mut self, like: &Piece, profile: Profile, at: Point) -> Result<Id, Refusal> {
        let (rules, side) = (self.rules, self.rules.side_of(like));
        let mut names = (2..).map(|number| format!("{} {number}", rules.name(like)));
        let name = names.find(|name| rules.require_unused(self.state, side, name).is_ok());
        let name = pieces::name(&name.expect("some number is free"))?;
        rules.create(self.state, name, profile, at)
    }

    /// FR-37: everyone knows the map, so everyone is told.
    fn alter(&mut self, text: &str) -> Result<(), Refusal> {
        let (rules, (cell, name)) = (self.rules, around(text, "to", "terrain")?);
        let (at, terrains) = (self.cell(cell)?, rules.country.terrains.iter());
        let terrain = words::find(name, "a terrain", terrains.map(|it| &it.name).enumerate())?;
        self.state.alterations.insert(at, terrain);
        if rules.country.cells[at] == terrain {
            self.state.alterations.remove(&at);
        }

        let land = rules.land(self.state);
        if let Some(piece) = self.state.standing().find(|it| !land.is_passable(it.at)) {
            let title = rules.title(piece);
            return Err(format!("{title} stands at {at}. Move it first.").into());
        }
        let routes = self.state.staffs.iter().flat_map(|staff| &staff.routes);
        let crossing = routes.filter(|(_, route)| route.contains(&at));
        let crossing: Vec<Id> = crossing.map(|(&id, _)| id).collect();
        self.step.announce(Event::Altered(at, terrain));
        for id in crossing {
            rules.lapse(self.state, id, self.step);
        }
        Ok(())
    }

    /// FR-38.
    fn ally(&mut self, text: &str, are_allies: bool) -> Result<(), Refusal> {
        let (one, other) = around(text, "with", "ally")?;
        let roster = &self.rules.roster;
        let (one, other) = (roster.find_side(one)?, roster.find_side(other)?);
        if one == other || !self.state.alliances.set(one, other, are_allies) {
            return Err(Refusal::new("That would change nothing."));
        }
        self.step.announce(Event::Allied(one, other, are_allies));
        Ok(())
    }
}

//! CA-31: the umpire's rulings.

use sandtable_core::{
    Audience, Point, Refusal, Ruleset, Ruling, Side, Step, Viewer,
    ruling::{in_play, wounds},
    words,
};

use crate::{
    Campaign,
    orders::cell,
    rules::{
        MAX_ARMIES, MAX_PIECES,
        event::{Event, Note},
        order::Order,
        state::{State, WHOLE},
        view::View,
    },
};

/// What a ruling names.
#[derive(Clone, Copy, PartialEq)]
enum Subject<'s> {
    Army(u8),
    Piece(&'s str),
}

impl Campaign {
    pub(crate) fn overrule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        in_play(self, state)?;
        let (side, done) = match ruling {
            Ruling::Give { seat, card } => return self.grant_gift(state, seat, card, true, step),
            Ruling::Take { seat, card } => return self.grant_gift(state, seat, card, false, step),
            Ruling::Other(text) if text.to_lowercase().starts_with("result ") => {
                return self.decide(state, text, step);
            }
            Ruling::Add { piece, at } => self.add(state, piece, self.passable(at)?)?,
            Ruling::Move { piece, to } => {
                let (side, number, _) = self.subject(state, piece)?;
                let army = state[side].army_mut(number);
                (army.at, army.route) = (self.passable(to)?, Vec::new());
                (side, format!("{} is at {}", army.name, self.spot(army.at)))
            }
            Ruling::Remove { piece } => {
                let (side, _, pieces) = self.subject(state, piece)?;
                pieces.iter().for_each(|name| state[side].bury(name));
                (side, format!("you have lost {}", pieces.join(", ")))
            }
            Ruling::Wound { piece, amount } => {
                let (side, _, pieces) = self.subject(state, piece)?;
                let wound = |name: &String| {
                    let piece = state[side].piece_mut(name);
                    piece.strength = piece
                        .strength
                        .saturating_sub_signed(wounds(*amount))
                        .min(WHOLE);
                    format!("{name} is at {}%", piece.strength)
                };
                (
                    side,
                    pieces.iter().map(wound).collect::<Vec<_>>().join(", "),
                )
            }
            _ => {
                let why = "In a campaign you can move, add, remove, wound and heal, enter a result, and give or take coin and places.";
                return Err(Refusal::under("CA-31", why));
            }
        };
        step.tell(
            Audience::only(side.seat()),
            Event::Noted(side, Note::Ruled(done)),
        );
        self.scout(state, step);
        Ok(())
    }

    /// Enters the result of any open battle, however it was to be fought.
    fn decide(&self, state: &mut State, text: &str, step: &mut Step<Event>) -> Result<(), Refusal> {
        let Order::Claim(number, tally) = self.parse(&View::new(state, Viewer::Umpire), text)?
        else {
            unreachable!("it begins with that order's word");
        };
        let battle = state.battles.iter().find(|it| it.number == number);
        self.check_tally(battle.expect("it was read just now"), &tally)?;
        self.conclude(state, number, &tally, step);
        self.run_on(state, step);
        Ok(())
    }

    fn passable(&self, typed: &str) -> Result<Point, Refusal> {
        let at = words::read(typed, |words| cell(self, words))?;
        match self.theatre.is_passable(at) {
            true => Ok(at),
            false => Err(format!("{at} is impassable. Name another cell.").into()),
        }
    }

    /// The faction, the army and the pieces that a name means: all of an army's, or one.
    fn subject(&self, state: &State, typed: &str) -> Result<(Side, u8, Vec<String>), Refusal> {
        let mut names = Vec::new();
        for (side, army) in state.armies() {
            let pieces = army
                .pieces
                .iter()
                .map(|it| (Subject::Piece(&it.name), &it.name));
            for (subject, name) in pieces.chain([(Subject::Army(army.number), &army.name)]) {
                let both = [format!("{} {name}", self.name(side)), name.clone()];
                names.extend(both.map(|name| ((side, army.number, subject), name)));
            }
            let whole = (side, army.number, Subject::Army(army.number));
            names.push((whole, self.tag(side, army.number)));
        }
        let (side, number, subject) = words::find(typed, "an army or a piece", names)?;

        let parties = state.battles.iter().flat_map(|it| it.parties.iter());
        let waiting = state.meetings.iter().flat_map(|it| it.iter());
        let mut engaged =
            (parties.map(|it| (it.side, &it.armies))).chain(waiting.map(|it| (it.0, &it.1)));
        if engaged.any(|(own, armies)| own == side && armies.contains(&number)) {
            let why = "That army has a battle to fight. Rule in the battle, or once it is over.";
            return Err(Refusal::under("CA-31", why));
        }
        let pieces = match subject {
            Subject::Army(_) => state[side]
                .army(number)
                .expect("it was found")
                .piece_names(),
            Subject::Piece(name) => vec![name.to_owned()],
        };
        Ok((side, number, pieces))
    }

    /// Gives a faction a piece of a troop, or brings one of its fallen back.
    fn add(&self, state: &mut State, typed: &str, at: Point) -> Result<(Side, String), Refusal> {
        let mut names = Vec::new();
        for side in self
            .sides()
            .filter(|it| !state.common.out.contains(it.seat()))
        {
            let title = |name: &str| format!("{} {name}", self.name(side));
            let troops = self.troops.iter().zip(0..);
            names.extend(troops.map(|(it, troop)| ((side, Ok(troop)), title(&it.name))));
            for (place, it) in state[side].fallen.iter().enumerate() {
                names.extend(
                    [title(&it.name), it.name.clone()].map(|name| ((side, Err(place)), name)),
                );
            }
        }
        let (side, which) = words::find(typed, "a faction's troop, or a lost piece", names)?;
        let faction = &mut state[side];
        let joins = faction.armies.iter().any(|army| army.at == at);
        if faction.pieces().count() >= MAX_PIECES || !joins && faction.armies.len() >= MAX_ARMIES {
            let why = format!("A faction has at most {MAX_ARMIES} armies and {MAX_PIECES} pieces.");
            return Err(Refusal::under("CA-3", why));
        }
        let mut piece = match which {
            Ok(troop) => self.raise(side, faction, troop, at),
            Err(place) => faction.fallen.remove(place),
        };
        piece.strength = WHOLE;
        let name = piece.name.clone();
        Ok((
            side,
            format!("{name} is with {}", faction.enlist(piece, at)),
        ))
    }

    /// Gives or takes a sum of coin, or a place.
    fn grant_gift(
        &self,
        state: &mut State,
        faction: &str,
        gift: &str,
        gives: bool,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let sides = self
            .sides()
            .filter(|it| !state.common.out.contains(it.seat()));
        let side = words::find(faction, "a faction", sides.map(|it| (it, self.name(it))))?;
        if let Ok(sum) = gift.trim().trim_end_matches("coin").trim().parse::<u16>() {
            let coin = &mut state[side].treasury;
            *coin = if gives {
                coin.saturating_add(sum)
            } else {
                coin.saturating_sub(sum)
            };
            let note = Note::Ruled(format!("you have {coin} coin"));
            step.tell(Audience::only(side.seat()), Event::Noted(side, note));
            return Ok(());
        }
        let places = self.places.iter().map(|it| &it.name).enumerate();
        let place = words::find(gift, "a sum of coin or a place", places)?;
        if gives == (state.common.owners[place] == Some(side)) {
            return Err(format!("That would leave {} as it is.", self.places[place].name).into());
        }
        state.common.owners[place] = gives.then_some(side);
        step.announce(Event::Granted(place, gives.then_some(side)));
        self.scout(state, step);
        Ok(())
    }
}

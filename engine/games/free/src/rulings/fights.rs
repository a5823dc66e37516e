//! FR-34: the turn's fights as the umpire is shown them, and the form that settles one.

use sandtable_core::{
    Point, Refusal,
    fight::{self, FormEntry},
    prose, words,
};

use super::{Bench, pieces};
use crate::{
    Free,
    rules::{
        army::{Id, MAX_STRENGTH},
        combat::{Fight, Settlement, of},
        state::{Piece, State},
    },
};

const MAX_STORY: usize = 400;
const MAX_RETREAT: u8 = 24;

impl Free {
    pub fn open_fights(&self, state: &State) -> Vec<fight::Fight> {
        let open = state.fights.iter().filter(|fight| fight.is_open(state));
        open.map(|fight| self.brief(state, fight)).collect()
    }

    fn brief(&self, state: &State, fight: &Fight) -> fight::Fight {
        let pieces: Vec<&Piece> = (0..2).flat_map(|it| fight.standing(state, it)).collect();
        let proposal = self.proposal(state, fight).unwrap_or_default();
        // A bare name serves unless both sides have it.
        let name = |piece: &Piece| {
            let alike = pieces
                .iter()
                .filter(|it| words::same(&self.name(it), &self.name(piece)));
            match alike.count() {
                1 => self.name(piece),
                _ => self.title(piece),
            }
        };
        let loss = |id| of(&proposal.losses, id).map(u32::to_string);
        let condition = |id| of(&proposal.states, id).cloned().flatten();
        let retreat = |id| of(&proposal.retreats, id).map(Point::to_string);

        let describe = |piece: &&Piece| {
            let commander = &self.commander(self.seat_of(piece)).name;
            let under = self.has_commanders.then(|| format!(", under {commander},"));
            let ground = self.land(state).describe(piece.at);
            format!(
                "{}{} at {} in {ground} ({}).",
                self.title(piece),
                under.unwrap_or_default(),
                piece.at,
                self.ratings(piece)
            )
        };
        let notes = (fight.notes.iter())
            .map(|(seat, note)| format!("{} wrote: “{note}”", self.commander(*seat).name));
        let befalls = |piece: &&Piece| {
            let fates = [
                loss(piece.id).map(|it| format!("loses {it}")),
                condition(piece.id).map(|it| format!("is {it}")),
                retreat(piece.id).map(|it| format!("falls back to {it}")),
            ];
            let fates = prose::list(fates.into_iter().flatten(), "and");
            (!fates.is_empty()).then(|| format!(" {} {fates}.", name(piece)))
        };
        let entry = |label, hint, value: &dyn Fn(Id) -> Option<String>| {
            let line = |it: &&Piece| format!("{}: {}", name(it), value(it.id).unwrap_or_default());
            let text = prose::join(pieces.iter().map(line), "\n");
            FormEntry { label, hint, text }
        };

        let places = self.country.places.iter();
        let mut near = places.filter(|place| pieces.iter().any(|it| it.at == place.at));
        let at = near.next().map_or(pieces[0].at, |place| place.at);
        fight::Fight {
            number: fight.number,
            title: format!("At {}", self.country.cell_name(at)),
            lines: pieces.iter().map(describe).chain(notes).collect(),
            cells: pieces.iter().map(|piece| piece.at).collect(),
            proposal: (self.proposal_in_words(state, fight))
                .map(|words| words + &pieces.iter().filter_map(befalls).collect::<String>()),
            form: vec![
                entry("Losses", "Name: strength lost", &loss),
                entry(
                    "States (a word, or none to clear)",
                    "Name: shaken",
                    &condition,
                ),
                entry("Retreats (a cell, or how many cells)", "Name: C7", &retreat),
                FormEntry {
                    label: "Story, told to both sides",
                    hint: "The line held until its cartridges ran out.",
                    text: proposal.story.clone(),
                },
            ],
        }
    }
}

impl Bench<'_, '_> {
    pub(super) fn settle(&mut self, number: u32, form: &[String]) -> Result<(), Refusal> {
        let (rules, mut fights) = (self.rules, self.state.fights.iter());
        let Some(fight) = fights
            .find(|it| it.number == number && it.is_open(self.state))
            .cloned()
        else {
            return Err(format!("There is no fight {number} left to settle.").into());
        };
        let settlement = match form {
            [] => rules.proposal(self.state, &fight).ok_or_else(no_table)?,
            _ => self.read_form(&fight, form)?,
        };
        rules.settle(self.state, &fight, settlement, self.step);
        Ok(())
    }

    pub(super) fn settle_all(&mut self) -> Result<(), Refusal> {
        self.rules.combat.as_ref().ok_or_else(no_table)?;
        if !self.state.fights.iter().any(|it| it.is_open(self.state)) {
            return Err(Refusal::new("There is no fight left to settle."));
        }
        self.rules.settle_all(self.state, self.step);
        Ok(())
    }

    fn read_form(&self, fight: &Fight, form: &[String]) -> Result<Settlement, Refusal> {
        let entry = |place: usize| form.get(place).map_or("", String::as_str);
        let story = prose::join(entry(3).split_whitespace(), " ");
        if prose::width(&story) > MAX_STORY {
            return Err(format!("A fight's story has at most {MAX_STORY} characters.").into());
        }
        let retreat = |id, text: &str| match text.parse::<u8>() {
            Ok(cells @ ..=MAX_RETREAT) => {
                Ok((self.rules).retreat(self.state, fight, self.state.piece(id), cells))
            }
            _ => self.footing(text),
        };
        let loss = |_, text: &str| pieces::number(text, "loss", 0, MAX_STRENGTH);
        Ok(Settlement {
            losses: self.read_lines(fight, entry(0), loss)?,
            states: self.read_lines(fight, entry(1), |_, text| pieces::condition(text))?,
            retreats: self.read_lines(fight, entry(2), retreat)?,
            story,
        })
    }

    /// Lines such as "Archer: 120", of which those with no value are passed over. They may name a
    /// piece that is not in the fight, such as a battery that fires into it.
    fn read_lines<T>(
        &self,
        fight: &Fight,
        text: &str,
        value: impl Fn(Id, &str) -> Result<T, Refusal>,
    ) -> Result<Vec<(Id, T)>, Refusal> {
        let fighters = (0..2).flat_map(|side| fight.standing(self.state, side));
        let fighters: Vec<&Piece> = fighters.collect();
        let mut values = Vec::new();
        for line in text
            .split(['\n', ';'])
            .map(str::trim)
            .filter(|it| !it.is_empty())
        {
            let Some((name, written)) = line.rsplit_once(':').or(line.rsplit_once(' ')) else {
                let line = prose::clip(line, 40);
                return Err(format!(
                    "\"{line}\" needs a piece, a colon and a value, as in Foot: 2"
                )
                .into());
            };
            if !written.trim().is_empty() {
                let near = || self.rules.find(name, fighters.iter().copied());
                let id = self
                    .living(name)
                    .or_else(|refusal| near().map_err(|_| refusal))?;
                values.push((id, value(id, written.trim())?));
            }
        }
        Ok(values)
    }
}

fn no_table() -> Refusal {
    Refusal::under(
        "FR-35",
        "This scenario has no combat table to propose a result. Press a fight's Settle button.",
    )
}

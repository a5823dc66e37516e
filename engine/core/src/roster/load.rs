//! Builds a roster from a scenario's lists, as a casting would have them.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::{Entry, Fielded, Label, Mark, Piece, Roster, numbered};
use crate::{
    Side,
    casting::{Cast, Casting, Effect, Part, Recruit},
    file::{Field, Problems},
    reader, words,
};

/// An entry of a side's list, as a ruleset's files write it.
pub trait Listing: Clone + Serialize + DeserializeOwned + JsonSchema {
    fn name(&self) -> Field<String>;

    /// How many pieces it stands for.
    fn count(&self) -> u8;

    /// How many count toward a side's limit, where luck decides which of them take the field.
    fn fielded(&self) -> u8 {
        self.count()
    }

    /// Its number, where the scenario numbers each piece and `count` is 1. That is then also its
    /// tag, no piece of any side may share it, and ids are in its order.
    fn number(&self) -> Option<u8> {
        None
    }

    /// The same with a trait's effect, which by default is on one of its own keys.
    fn changed(&self, effect: &Effect) -> Result<Self, Problems> {
        effect.apply(self)
    }
}

/// What a ruleset allows of a roster.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// "figures".
    pub pieces: &'static str,
    /// The most on one side.
    pub most: u8,
    /// Orders can name a whole entry, so no two of a side may share a name.
    pub distinct_entries: bool,
    /// A side does not know what the others have, so its tags must not hint at their names.
    pub secret: bool,
}

/// A listing, or the share of it that one part takes, ready to be given a profile.
#[derive(Clone)]
pub struct Listed<L> {
    pub side: Side,
    pub listing: L,
    /// Which of the listing's pieces these are, from 0.
    pub share: Range<usize>,
    /// The strength that each has lost already.
    pub losses: u8,
    name: Field<String>,
}

impl<L: Listing> Listed<L> {
    fn whole(side: Side, listing: L) -> Listed<L> {
        Listed {
            side,
            share: 0..listing.count().into(),
            losses: 0,
            name: listing.name(),
            listing,
        }
    }

    fn fielded(&self) -> usize {
        self.share.len().min(self.listing.fielded().into())
    }

    fn recruited(side: Side, recruit: &Recruit) -> Result<Listed<L>, Problems> {
        let mut listing: L = reader::read(&recruit.listing)?;
        for effect in &recruit.effects {
            listing = listing.changed(effect)?;
        }
        Ok(Listed {
            losses: recruit.losses,
            name: (recruit.name.clone()).map_or_else(|| listing.name(), Field::from),
            ..Listed::whole(side, listing)
        })
    }

    /// Gives the next piece to a part.
    fn split(&mut self, part: &Part) -> Result<Listed<L>, String> {
        let Some(next) = self.share.next() else {
            return Err(format!("There is no {} left to play.", *self.name));
        };
        let mut listing = self.listing.clone();
        for effect in &part.effects {
            listing = listing.changed(effect).map_err(|it| it.summary())?;
        }
        Ok(Listed {
            side: self.side,
            listing,
            share: next..next + 1,
            losses: part.losses,
            name: part.name.clone().into(),
        })
    }
}

/// A side's list under its casting. A part comes before what is left of its role.
fn cast<L: Listing>(side: Side, list: &[L], cast: Option<&Cast>) -> Result<Vec<Listed<L>>, String> {
    let parts = match cast {
        None => &[][..],
        Some(Cast::Parts(parts)) => parts,
        Some(Cast::Force(force)) => {
            let recruits = force.recruits.iter().map(|it| Listed::recruited(side, it));
            return (recruits.collect::<Result<_, _>>()).map_err(|it| it.summary());
        }
    };
    if let Some(part) = parts.iter().find(|it| usize::from(it.role) >= list.len()) {
        return Err(format!("The scenario has no part for {}.", part.name));
    }

    let mut all = Vec::new();
    for (role, listing) in list.iter().enumerate() {
        let mut rest = Listed::whole(side, listing.clone());
        for part in parts.iter().filter(|part| usize::from(part.role) == role) {
            let taken = rest.split(part)?;
            all.extend((!part.absent).then_some(taken));
        }
        all.extend((!rest.share.is_empty()).then_some(rest));
    }
    Ok(all)
}

fn twin(name: &str) -> String {
    format!("This side has {name} already. Raise its count, or use another name.")
}

impl<P: Clone> Roster<P> {
    /// Checks each side's name and list, and has `profile` check the rest of each entry.
    pub fn load<'f, L: Listing + 'f>(
        sides: impl IntoIterator<Item = (&'f Field<String>, &'f [L])>,
        limits: Limits,
        casting: &Casting,
        problems: &mut Problems,
        mut profile: impl FnMut(&Listed<L>, &mut Problems) -> P,
    ) -> Roster<P> {
        let mut roster = Roster::default();
        for (side, (name, list)) in (0..).map(Side).zip(sides) {
            roster.add_side(name, casting.get(&side), problems);
            let list = problems.check(0..0, cast(side, list, casting.get(&side)));
            let Some(list) = list else { continue };

            let Limits { pieces, most, .. } = limits;
            let total: usize = list.iter().map(Listed::fielded).sum();
            if !(1..=most.into()).contains(&total) {
                let fault =
                    format!("A side has from 1 to {most} {pieces}, and this one has {total}.");
                problems.add(name.span(), fault);
            }
            let mut fielded = 0;
            for listed in &list {
                fielded += listed.fielded();
                if fielded > most.into() {
                    break;
                }
                if roster.pieces.len() + listed.share.len() > u8::MAX.into() {
                    problems.add(name.span(), format!("There are too many {pieces} in all."));
                    break;
                }
                let is_twin = |(_, it): (u8, &Entry<P>)| words::same(&it.name, &listed.name);
                if limits.distinct_entries && roster.entries_of(side).any(is_twin) {
                    problems.add(listed.name.span(), twin(listed.name.trim()));
                }
                roster.add_entry(listed, profile(listed, problems), problems);
            }
        }

        if roster.entries.iter().all(|entry| entry.is_numbered) {
            roster.pieces.sort_by_key(|piece| piece.label.number);
        }
        roster.mark_entries(limits.secret, "");
        for piece in roster.pieces.iter_mut().filter(|it| it.tag.is_empty()) {
            let entry = &roster.entries[usize::from(piece.label.entry)];
            piece.tag = (entry.mark).tag((entry.count > 1).then_some(piece.label.number));
        }
        roster
    }

    fn add_side(&mut self, field: &Field<String>, cast: Option<&Cast>, problems: &mut Problems) {
        let name = problems.name(field);
        if self.forces.iter().any(|it| words::same(&it.name, &name)) {
            problems.add(field.span(), "The sides need different names.");
        }
        self.forces.push(Fielded {
            name,
            is_cast: cast.is_some(),
            zone: match cast {
                Some(Cast::Force(force)) => force.zone.clone(),
                _ => None,
            },
        });
    }

    fn add_entry<L: Listing>(&mut self, listed: &Listed<L>, profile: P, problems: &mut Problems) {
        let Listed { side, listing, .. } = listed;
        let entry = Entry {
            side: *side,
            name: problems.name(&listed.name),
            role: listing.name().trim().to_owned(),
            count: listed.share.len() as u8,
            profile,
            is_numbered: listing.number().is_some(),
            mark: Mark::default(),
        };
        for (number, place) in (1..).zip(listed.share.clone()) {
            let own = listing.number();
            let name = numbered(&entry.name, own.or((entry.count > 1).then_some(number)));
            if let Some(other) = self.pieces.iter().find(|it| own == Some(it.label.number)) {
                let fault = format!(
                    "{} has this number already. Each needs its own, whichever side it is on.",
                    other.name
                );
                problems.add(listed.name.span(), fault);
            } else if self.of(*side).any(|(_, it)| words::same(&it.name, &name)) {
                problems.add(listed.name.span(), twin(&name));
            }
            let listed_as = own.or((listing.count() > 1).then_some(place as u8 + 1));
            self.pieces.push(Piece {
                side: *side,
                label: Label {
                    entry: self.entries.len() as u8,
                    number: own.unwrap_or(number),
                },
                name,
                role: numbered(&entry.role, listed_as),
                tag: own.map(|own| own.to_string()).unwrap_or_default(),
                profile: entry.profile.clone(),
            });
        }
        self.entries.push(entry);
    }
}

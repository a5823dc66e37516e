//! What a player can ask about an army.

use sandtable_core::{
    Questions, Sighting, prose,
    questions::{Details, Part, Preview},
};

use crate::{
    Campaign,
    narration::stance_words,
    rules::{
        order::Order,
        state::{Army, Phase, Piece, WHOLE},
        view::View,
    },
    scene::Known,
};

/// The most characters of a roster on a card.
const ROSTER_LIMIT: usize = 1200;

impl Campaign {
    pub(crate) fn sighting(&self, view: &View, tag: String, known: Known) -> Sighting {
        let (side, name, at) = match known {
            Known::Army(side, army) => (side, army.name.clone(), army.at),
            Known::Seen(it) => (it.side, self.seen(it), it.at),
        };
        let is_own = view.viewer.seat() == Some(side.seat());
        Sighting {
            tag,
            name,
            side: Some(side),
            at: Some(at.into()),
            is_own,
            can_act: is_own && view.common.phase == Phase::Marches,
        }
    }

    /// "Red Cloaks (Spears, 75%, Veteran)".
    pub(crate) fn describe(&self, piece: &Piece) -> String {
        let health = match piece.strength {
            0 => Some("wounded".to_owned()),
            WHOLE => None,
            strength => Some(format!("{strength}%")),
        };
        let traits = self.traits_of(piece).map(|it| it.name.clone());
        let words = [self.troop(piece).name.clone()]
            .into_iter()
            .chain(health)
            .chain(traits);
        format!("{} ({})", piece.name, prose::join(words, ", "))
    }

    fn card(&self, army: &Army) -> Details {
        let (pace, sight, grid) = (self.pace(army), self.sight(army), self.theatre.grid());
        let mut lines = vec![format!(
            "It has a move of {pace}, sees {} and {}.",
            prose::count(sight, "cell", "cells"),
            stance_words(army.stance)
        )];
        let pieces = army.pieces.iter().map(|piece| self.describe(piece) + ".");
        let has = |name: &String| {
            (army.pieces.iter()).any(|piece| self.traits_of(piece).any(|it| it.name == *name))
        };
        let traits = self.traits.iter().filter(|it| has(&it.name));
        let roster = prose::join(
            pieces.chain(traits.map(|it| format!("{}: {}", it.name, it.about))),
            "\n",
        );
        lines.extend(
            prose::clip(&roster, ROSTER_LIMIT)
                .lines()
                .map(str::to_owned),
        );
        Details {
            lines,
            moves: self.theatre.reach(army.at, pace).points()[1..].to_vec(),
            strikes: Vec::new(),
            sees: (grid
                .points()
                .filter(|&at| self.theatre.overlooks(army.at, sight, at)))
            .collect(),
        }
    }
}

impl Questions for Campaign {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let known = self.known(view).into_iter();
        known
            .map(|(tag, it)| self.sighting(view, tag, it))
            .collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let (_, known) = self.known(view).into_iter().find(|(own, _)| own == tag)?;
        Some(match known {
            Known::Army(_, army) => self.card(army),
            Known::Seen(it) => Details {
                lines: vec![
                    match it.in_sight {
                        true => "They are in sight. Your scouts can count them, and tell no more.",
                        false => {
                            "They were seen here on the last march, and have gone on out of sight."
                        }
                    }
                    .to_owned(),
                ],
                ..Details::default()
            },
        })
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let part = || {
            let (Order::March(number, stops), Ok((side, own))) = (order, view.command()) else {
                return None;
            };
            let army = own.army(*number)?;
            Some(Part {
                piece: self.tag(side, *number),
                path: [vec![army.at], self.route(army, stops).ok()?].concat(),
                target: None,
            })
        };
        Preview {
            parts: Vec::from_iter(part()),
            ..Preview::default()
        }
    }
}

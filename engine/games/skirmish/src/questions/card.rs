//! A figure's card, in plain words. SK-75: all of it is public but what SK-76 keeps for its own
//! side, which no other view holds.

use sandtable_core::{PieceId, prose};

use crate::{
    Skirmish,
    rules::{
        armoury::{Blade, Missile, ROCK},
        board::{Board, Figure, Place},
        movement::MOVE_PRICES,
        terrain::ADJACENT,
    },
    scene::extent,
};

fn more_cards(count: u8) -> String {
    prose::count(count, "more card", "more cards")
}

/// SK-3: reach is measured between bases, so it is a point more than its inches.
fn blade_words(blade: Blade) -> String {
    let reach = match (blade.reach, blade.reach.isqrt()) {
        (..=ADJACENT, _) => "the points beside it".to_owned(),
        (_, points) => format!("up to {points} points away"),
    };
    format!("{reach}, adding {} to its card", blade.modifier)
}

fn missile_words(missile: Missile) -> String {
    let range = (missile.range).map_or("at any range".to_owned(), |inches| {
        format!("up to {inches} inches")
    });
    format!("{range}, adding {} to its card", missile.modifier)
}

fn state(board: &Board, id: PieceId) -> Option<String> {
    let words = match (board[id].place, board[id].rank) {
        (Place::Waiting, 0) => "It has yet to enter.",
        (Place::Waiting, rank) => {
            return Some(format!(
                "It has yet to enter, and is number {rank} in the march."
            ));
        }
        (Place::Hidden(_), _) => {
            "Hidden: it cannot be attacked, and hinders nobody. It is revealed if it attacks, is spotted or bumped into, or steps into the open in sight of an enemy."
        }
        (Place::Unseen, _) => {
            "Hidden somewhere: it cannot be attacked until it is found or shows itself."
        }
        (Place::Downed(_), _) => {
            "Downed: it cannot act or be shot, and any strike kills it. When the turn ends it draws a card: black stands it up, and red kills it."
        }
        _ if board.purse.is_done(id) => "It has acted this phase.",
        _ => return None,
    };
    Some(words.to_owned())
}

impl Skirmish {
    pub(super) fn card(&self, board: &Board, id: PieceId) -> Vec<String> {
        let figure = &board[id];
        let kit = prose::capitalised(&prose::join(&self.kind(figure.who).kit, ", "));
        let kit = (!kit.is_empty()).then(|| format!("{kit}."));
        let lines = [state(board, id), kit, Some(self.pace_words(figure))];
        (lines.into_iter().chain(self.weapon_lines(figure)))
            .chain(self.trait_lines(figure))
            .chain(self.purpose_lines(figure))
            .flatten()
            .collect()
    }

    fn pace_words(&self, figure: &Figure) -> String {
        let kind = self.kind(figure.who);
        let limit = match usize::from(kind.moves) {
            1 => ", and only once a phase",
            moves if moves < MOVE_PRICES.len() => ", and only twice a phase",
            _ => "",
        };
        let mounted = match kind.armour.cavalry {
            true => {
                " Mounted: it enters no woods or ruin, and nobody on foot can withdraw from its reach."
            }
            false => "",
        };
        format!(
            "Moves {} inches at a time{limit}. A point of the grid is an inch.{mounted}",
            kind.armour.pace
        )
    }

    fn weapon_lines(&self, figure: &Figure) -> [Option<String>; 4] {
        let (kind, blade) = (self.kind(figure.who), self.blade(figure));
        // SK-44.
        let zone = match figure.standing_at() {
            Some(_) => " An enemy in that reach cannot shoot, and can only close in or withdraw.",
            None => "",
        };
        let missile = self.missile(figure).map(|missile| match missile.shots {
            None => format!("Shoots {}.", missile_words(missile)),
            Some(shots) => format!(
                "Throws {}, and has {} left.",
                missile_words(missile),
                shots - figure.thrown
            ),
        });
        // SK-25.
        let bare = (blade != kind.blade)
            .then(|| format!("With none left it strikes {}.", blade_words(kind.blade)));
        let rock = (figure.rock)
            .then(|| format!("Holds a rock, which it throws {}.", missile_words(ROCK)));
        [
            Some(format!("Strikes {}.{zone}", blade_words(blade))),
            missile,
            bare,
            rock,
        ]
    }

    fn trait_lines(&self, figure: &Figure) -> [Option<String>; 6] {
        let kind = self.kind(figure.who);
        let armour = match (kind.melee_defence(), kind.armour.defence) {
            (_, 0) => None,
            (melee, shot) if melee == shot => {
                Some(format!("Its armour takes {shot} off an enemy's card."))
            }
            // SK-23.
            (melee, shot) => Some(format!(
                "Its armour takes {shot} off a shooter's card, but {melee} in melee, where its weapon needs both hands."
            )),
        };
        let rated = |name: &str, rating: u8, when: &str| {
            let cards = more_cards(rating);
            (rating > 0).then(|| format!("{name}: draws {cards} {when}, and keeps the best."))
        };
        let ground = figure.at().filter(|_| figure.is_fit());
        let cover = ground.map(|at| self.field.terrain[at]).and_then(|terrain| {
            rated(
                &format!("In the {}", terrain.name()),
                terrain.cover_cards(),
                "when shot at",
            )
        });
        [
            armour,
            rated("Bruiser", kind.bruiser, "in melee"),
            rated("Tough", kind.tough, "when shot at"),
            rated("Dead Shot", kind.dead_shot, "when it shoots"),
            // SK-69 and SK-70.
            rated(
                "Leader",
                kind.leader,
                "for its side's morale, unless it is Downed or a better leader does",
            ),
            cover,
        ]
    }

    fn purpose_lines(&self, figure: &Figure) -> [Option<String>; 3] {
        let kind = self.kind(figure.who);
        let firm = "Stands firm: a near miss does not make it flinch toward cover.";
        [
            figure.stands.then(|| firm.to_owned()),
            kind.vital
                .then(|| "Its side loses if it is killed.".to_owned()),
            (!kind.goal.is_empty()).then(|| {
                format!(
                    "Its side wins when it stands on {}, out of every enemy's reach.",
                    extent(&kind.goal)
                )
            }),
        ]
    }
}

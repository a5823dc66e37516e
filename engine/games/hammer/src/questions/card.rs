//! A unit's card: its ratings and states, each with what it means in play.

use sandtable_core::{PieceId, prose};

use crate::{
    Hammer,
    orders::SETTINGS,
    rules::{
        board::Board,
        dice::TO_HIT,
        fog::SIGHT_RANGE,
        magic::SPELL_RANGE,
        order::{Barrage, Orders},
        sortie::SEARCH_RANGE,
        state::{Flag, Place},
        terrain::Terrain,
        troops::{Kind, Profile, Spell, Trait},
        view::View,
    },
};

/// The lines whose conditions hold.
fn those<const N: usize>(lines: [(bool, &str); N]) -> Vec<String> {
    let held = lines.into_iter().filter(|&(holds, _)| holds);
    held.map(|(_, line)| line.to_owned()).collect()
}

fn areas(count: u8) -> String {
    prose::count(count, "area", "areas")
}

impl Hammer {
    /// HA-131 and HA-133: ratings are public, but only a seen unit's state is. HA-132: its orders
    /// are its owner's secret.
    pub(super) fn card(&self, view: &View, id: PieceId) -> Vec<String> {
        let (profile, board) = (&self[id], self.on(&view.field));
        let mut lines = vec![self.whereabouts(view, id)];
        lines.extend(board.states(id));
        lines.extend(profile.movement());
        lines.extend(profile.attacks());
        lines.extend(
            profile
                .spells
                .iter()
                .map(|&spell| board.spell_line(id, spell)),
        );
        lines.extend(profile.gifts());
        lines.push(profile.when_hit(board.retreats_on(id)));
        if self.fog && !profile.kind.is_flier() && profile.mount.is_none() {
            lines.push(format!(
                "Sees {SIGHT_RANGE} areas, but into woods or buildings only from beside them."
            ));
        }
        if view.viewer.knows(profile.side.seat()) {
            lines.extend(self.secret_lines(view, id));
        }
        lines
    }

    fn whereabouts(&self, view: &View, id: PieceId) -> String {
        let (profile, unit) = (&self[id], &view.field[id]);
        let kind = profile.kind.ratings(profile.weapon).name;
        let strength = |sp| format!("{sp} of {} Strength Points (SP)", profile.sp);
        let marker = view.markers.iter().find(|(marked, _)| *marked == id);
        let (sp, whole) = (strength(unit.sp), profile.sp);
        match (unit.place, marker) {
            (Place::At(at), _) if profile.kind.is_character() => {
                format!("{kind} at {at}, with {sp}.")
            }
            (Place::At(at), _) => {
                format!("{kind} at {at}, facing {}, with {sp}.", unit.facing.name())
            }
            (Place::Aboard(flier), _) => format!("{kind} on {}, with {sp}.", self[flier].name),
            (Place::Reserve, _) => format!(
                "{kind} in reserve, with {sp}. It can fly in anywhere on the {} edge.",
                self.army(profile.side).home.name()
            ),
            (_, Some((_, marker))) => format!(
                "{kind}, last seen at {} in turn {} with {}. It may be elsewhere now, and cannot be attacked until it is seen again.",
                marker.at,
                marker.turn,
                strength(marker.sp)
            ),
            _ => format!(
                "{kind}, not in sight. At full strength it has {whole} Strength Points (SP)."
            ),
        }
    }

    fn secret_lines(&self, view: &View, id: PieceId) -> Vec<String> {
        let (orders, usual) = (&view.orders[id.index()], Orders::usual(self[id].kind));
        let changed = SETTINGS
            .iter()
            .filter(|(setting, ..)| orders.has(*setting) && !usual.has(*setting));
        let changed = prose::join(changed.map(|(.., meaning)| meaning), ". ");
        let (barrage, exposed) = (&orders.barrage, view.field[id].exposed);
        those([
            (
                *barrage != Barrage::Unordered,
                &format!("Next barrage: {}.", self.barrage_in_words(barrage)),
            ),
            (!changed.is_empty(), &format!("Standing orders: {changed}.")),
            (
                view.bearers.has(id),
                "It has searched, and must deliver its record before you learn what it found.",
            ),
            (
                self.fog && exposed > 0 && exposed >= view.field.turn,
                &format!("It has given itself away: the enemy sees it until turn {exposed} ends."),
            ),
        ])
    }
}

impl Board<'_> {
    fn states(self, id: PieceId) -> Vec<String> {
        let (rules, unit) = (self.rules, &self.field[id]);
        let (kind, terrain) = (rules[id].kind, unit.ground().map(|at| self.terrain(at)));
        let host = (unit.ground().and_then(|at| self.occupant(at)))
            .filter(|&host| kind.is_character() && rules[host].kind.is_troops());
        let company = self.companions(id).iter().filter(|_| kind.is_troops());
        let company = company.chain(self.passenger(id));
        let company = prose::list(company.map(|other| &rules[other].name), "and");
        let last_turn = (rules[id].endurance).filter(|_| unit.at().is_some());
        let last_turn = last_turn.map(|turns| (unit.entered + turns).saturating_sub(1));

        let mut lines = those([
            (
                unit.is(Flag::Activated),
                "It has had its activation this turn, or lost it to magic or mist.",
            ),
            (
                unit.is(Flag::Petrified),
                "Petrified: it cannot move, turn, charge or hold an objective. It rolls at −1, and every hit costs it 1 SP. With no enemy beside it, it can spend an activation to try to recover.",
            ),
            (
                unit.is(Flag::Stampeding),
                "Stampeding: it takes no orders, and runs 3 areas straight on each turn, destroying friend and foe.",
            ),
            (
                unit.is(Flag::Routed),
                "Routed: it takes no orders, and runs 3 areas for home each turn, petrifying the units that it passes through.",
            ),
            (
                unit.is(Flag::Burning) || unit.ground().is_some_and(|at| self.is_burning(at)),
                "Burning: it loses 1 SP as each turn ends.",
            ),
            (
                unit.is(Flag::Broken),
                "It has malfunctioned, and can never shoot again.",
            ),
            (
                unit.is(Flag::Airborne),
                "In the air: it needs an activation every turn, or it flees.",
            ),
            (
                unit.ground().is_some_and(|at| self.is_misty(at)),
                "In mist: it cannot shoot or be shot at, and wanders at random if it can move.",
            ),
            (
                self.is_exhausted(id),
                "Its army is exhausted, so it cannot charge or move closer to the enemy.",
            ),
            (
                terrain == Some(Terrain::Hill),
                "On a hill: it sees over units, and a charge from below is at −1.",
            ),
            (!company.is_empty(), &format!("With it: {company}.")),
        ]);
        lines.extend(
            terrain
                .filter(|it| it.is_cover())
                .map(|terrain| format!("In cover ({}): attacks on it are at −1.", terrain.name())),
        );
        lines.extend(host.map(|host| {
            format!(
                "With {}, which fights and is hit in his place. He goes along free unless he has had his activation.",
                rules[host].name
            )
        }));
        lines.extend(last_turn.map(|turn| format!("It tires, and leaves when turn {turn} ends.")));
        lines
    }

    fn spell_line(self, mage: PieceId, spell: Spell) -> String {
        let effect = match spell {
            _ if self.has_spell(mage, spell).is_err() => "he cannot cast it again",
            Spell::Fireball => {
                "when activated or in the barrage, a hit takes 1 SP or more and drives the victim back. One failed casting ends his Fireballs"
            }
            Spell::Petrify => "in the barrage, it freezes troops whose nerve fails",
            Spell::Mist => "once, in the barrage, it blinds a unit and sets it wandering",
        };
        format!("{}: {effect}.", spell.name())
    }
}

impl Profile {
    fn movement(&self) -> Option<String> {
        let pace = areas(self.pace);
        Some(match self.kind {
            _ if self.mount.is_some() => return None,
            kind if kind.is_fixed() => "It can turn, but never moves.".to_owned(),
            kind if kind.is_flier() => {
                format!("Flies {pace} over any ground, less 1 for each change of course.")
            }
            kind if kind.is_creature() => format!("Moves {pace}, in a straight line."),
            _ => format!("Moves {pace}, or 1 more by road."),
        })
    }

    fn attacks(&self) -> Vec<String> {
        let (kind, range) = (self.kind, areas(self.range));
        let is_weak = kind == Kind::Rabble || kind.is_artillery();
        let leads = matches!(kind, Kind::Commander | Kind::Hero);
        let melee =
            TO_HIT + i8::from(is_weak) - i8::from(self.traits.has(Trait::Heavy)) - i8::from(leads);
        let shot = TO_HIT - i8::from(self.traits.has(Trait::Marksmen));
        let defends = kind.is_artillery() || matches!(kind, Kind::Commander | Kind::Mage);
        let never = if defends {
            ", but never starts one"
        } else {
            ""
        };
        let rider = self.rider_range();
        those([
            (
                kind != Kind::Spies && self.mount.is_none(),
                &format!("In close combat it hits on {melee} or more{never}."),
            ),
            (
                self.shoots(),
                &format!(
                    "Shoots {range}, hitting on {shot} or more, or {} if it stands still.",
                    shot - 1
                ),
            ),
            (self.shoots_upwards(), "It can shoot at fliers."),
            (
                kind.is_artillery(),
                &format!(
                    "Shoots {range} to its front in each barrage, hitting on {} or more what it can see.",
                    shot - 2
                ),
            ),
            (kind == Kind::WarMachine, "It can shoot at fliers."),
            (
                kind == Kind::SiegeEngine,
                &format!("It can lob over obstacles, hitting on {shot} or more."),
            ),
            (
                kind.is_fixed(),
                "It batters walls, but a bad roll can wreck it.",
            ),
            (
                self.traits.has(Trait::GreekFire),
                "Greek fire: it can set buildings alight.",
            ),
            (
                kind.is_flier() && !matches!(kind, Kind::Spies | Kind::Nazgul),
                "Swoops on ground units, which fight back at −1.",
            ),
            (
                kind == Kind::Dragon,
                &format!("Breathes fire {range}, hitting on {TO_HIT} or more."),
            ),
            (
                kind == Kind::Nazgul,
                "Terrifies troops that it flies over, which are petrified if their nerve fails. It must land to fight them.",
            ),
            (
                rider.is_some(),
                &format!(
                    "Its rider shoots {}, hitting on {TO_HIT} or more.",
                    areas(rider.unwrap_or(0))
                ),
            ),
            (
                !self.spells.is_empty(),
                &format!(
                    "Casts at what he can see within {SPELL_RANGE} areas, if a die rolls under his SP."
                ),
            ),
        ])
    }

    fn gifts(&self) -> Vec<String> {
        let kind = self.kind;
        those([
            (
                kind == Kind::Commander,
                "Friends with him or beside him fight at +1, and those with him shoot at +1.",
            ),
            (kind == Kind::Hero, "Troops that he is with fight at +1."),
            (
                kind.is_character(),
                "He adds 2 to the nerve of his unit, but cannot hold an objective.",
            ),
            (
                kind == Kind::Spies,
                &format!(
                    "It cannot attack. It searches up to {SEARCH_RANGE} areas away, and reports to a character."
                ),
            ),
            (
                kind == Kind::GiantEagles,
                "It can snatch up one of its side's characters, and carry him.",
            ),
            (
                self.traits.has(Trait::Fearless),
                "Fearless: it is never petrified.",
            ),
            (
                self.traits.has(Trait::Tree),
                "A tree: a Fireball sets it burning for good.",
            ),
        ])
    }

    /// HA-37, HA-47, HA-48 and HA-96.
    fn when_hit(&self, retreats_on: i8) -> String {
        let quality = format!("{:?}", self.quality);
        match self.kind {
            _ if self.mount.is_some() => "He shares the fate of his mount.".to_owned(),
            Kind::Spies => "It evades half of all hits, and the rest cost 1 SP.".to_owned(),
            kind if kind.is_flier() => "Each hit costs it 1 SP.".to_owned(),
            kind if kind.is_character() => format!(
                "Hit when alone, he retreats on {retreats_on} or more. Otherwise he loses 1 SP, and then dies on a 6."
            ),
            kind if kind.is_creature() => format!(
                "{quality}: each hit costs it 1 SP, and on {} or more it turns about and stampedes.",
                self.quality.stampedes_on() - self.stampede_modifiers().total()
            ),
            kind => {
                let fear = match self.knows_fear() {
                    true => " and is petrified",
                    false => "",
                };
                match kind.is_fixed() {
                    true => format!("When hit it loses 1 SP{fear}."),
                    false => format!(
                        "{quality}: when hit it retreats on {retreats_on} or more. Otherwise it loses 1 SP{fear}."
                    ),
                }
            }
        }
    }
}

//! A unit's ratings and states in plain words. SQ-78: all are public but a watcher's standing order,
//! which a view holds only for its own side.

use sandtable_core::{PieceId, prose};

use crate::{
    Squads,
    file::{Packs, WeaponKind},
    rules::{
        Method,
        board::{Board, Driver, Gun},
        check::SMOKE_RANGE,
        morale::COMMAND_RANGE,
        placement::JUMP,
        troops::{FigureId, NEVER},
        view::View,
    },
};

fn when(holds: bool, line: impl Into<String>) -> Option<String> {
    holds.then(|| line.into())
}

impl Squads {
    pub(super) fn card(&self, view: &View, unit: PieceId) -> Vec<String> {
        let board = &view.board;
        let ratings = match self[unit].is_vehicle() {
            true => self.vehicle_lines(board, unit),
            false => self.infantry_lines(board, unit),
        };
        // SQ-5: only the first figure and the last can be armed differently.
        let mut figures = self.living(board, unit);
        let ends = [figures.next(), figures.last()].into_iter().flatten();
        let mut weapons: Vec<_> = ends.filter_map(|it| self.weapon_line(board, it)).collect();
        weapons.dedup();
        if weapons.is_empty() {
            weapons.push("It has no guns.".to_owned());
        }
        let states = self.state_lines(view, unit).into_iter();
        states.chain(ratings).flatten().chain(weapons).collect()
    }

    fn state_lines(&self, view: &View, unit: PieceId) -> Vec<Option<String>> {
        let (board, state) = (&view.board, &view.board[unit]);
        let watch = view.watches.iter().find(|watch| watch.unit == unit);
        let trigger = watch.map_or(", at a moment that it keeps secret".to_owned(), |watch| {
            format!(", at {}", watch.trigger.describe())
        });
        let carrier = self.transport(unit).filter(|_| state.aboard);
        let figures = self.living(board, unit);
        let sheltered = (figures.clone()).filter(|&it| self.terrain.cover.has(board[it].at));
        let (sheltered, all) = (sheltered.count(), figures.count());
        let who = match sheltered == all {
            true => "In cover".to_owned(),
            false => format!("{sheltered} of {all} in cover"),
        };
        vec![
            when(
                board.commanders.0.contains(&Some(unit)),
                format!(
                    "Commander: friends within {COMMAND_RANGE}\" may use its Nerve. Its loss gives \
                     the enemy {}.",
                    prose::count(self.bounty(board, unit), "point", "points")
                ),
            ),
            when(
                state.broken,
                "Broken: it takes no orders, and runs for home until it rallies.",
            ),
            when(
                state.turn.rallied,
                "It has just rallied, and cannot move off this turn.",
            ),
            when(
                self.is_engaged(board, unit),
                "In close combat: it cannot shoot or be fired at, and can only Press or Withdraw.",
            ),
            when(
                state.watching,
                format!("On overwatch: it fires as its enemy moves{trigger}."),
            ),
            carrier.map(|it| {
                format!(
                    "Aboard {}: it cannot shoot, be shot or hold a flag.",
                    self[it].name
                )
            }),
            when(
                sheltered > 0 && !state.aboard,
                format!("{who}: −1 to be hit."),
            ),
            when(
                state.smoke,
                format!("Can throw smoke {SMOKE_RANGE}\" once, which blocks sight for a round."),
            ),
        ]
    }

    fn infantry_lines(&self, board: &Board, unit: PieceId) -> Vec<Option<String>> {
        let (kind, figures) = (&self[unit].kind, self.living(board, unit));
        let (left, all) = (figures.clone().count(), self[unit].figures.len());
        let wounds = prose::join(figures.map(|figure| board[figure].wounds), ", ");
        let save = match kind.save {
            NEVER => "It has no armour".to_owned(),
            save => format!("Its armour stops a wound on {save}+"),
        };
        let attacks = match kind.attacks {
            1 => "Attack outnumbers",
            _ => "Attacks outnumber",
        };
        let parries = prose::count(kind.parries, "Parry adds", "Parries add");
        let (edge, parries) = match self.method {
            Method::Accelerated => (
                format!(
                    "a die + {}, and +1 if its {} {attacks} its foe's",
                    kind.fight, kind.attacks
                ),
                format!(" Its {parries} as much, less its foe's."),
            ),
            Method::Classic => (
                format!(
                    "the best of {} + {}",
                    prose::count(kind.attacks, "die", "dice"),
                    kind.fight
                ),
                format!(
                    " Its foe re-rolls up to {}.",
                    prose::count(kind.parries, "high die", "high dice")
                ),
            ),
        };
        let parries = when(kind.parries > 0, parries).unwrap_or_default();
        let nerve = self.nerve(board, unit);
        let source = when(nerve > kind.nerve, ", from its commander").unwrap_or_default();
        vec![
            when(all > 1, format!("{left} of {all} figures.")),
            when(
                kind.wounds > 1,
                format!("Wounds left: {wounds} of {}.", kind.wounds),
            ),
            Some(format!(
                "Advances {}\" and can still shoot, or runs or charges {}\".",
                kind.movement,
                2 * kind.movement
            )),
            self[unit].packs.map(|packs| {
                let risk = when(
                    packs == Packs::Crude,
                    " Each pack fails on a 1, and may kill.",
                );
                format!(
                    "Jumps or charges {JUMP}\" over anything.{}",
                    risk.unwrap_or_default()
                )
            }),
            Some(format!(
                "Duels with {edge}.{parries} Reflex {} breaks ties.",
                kind.reflex
            )),
            Some(format!(
                "Might {}: its blows have that strength, and a hit as strong wounds it on 4+. {save}.",
                kind.might
            )),
            when(
                all > 1 || board[unit].broken,
                format!(
                    "Nerve {nerve}{source}: if it loses a quarter in one phase, it breaks on more \
                     than that on two dice."
                ),
            ),
        ]
    }

    fn vehicle_lines(&self, board: &Board, unit: PieceId) -> Vec<Option<String>> {
        let (kind, hull) = (&self[unit].kind, board[unit].hull);
        let drive = match () {
            () if hull.trackless => "Its tracks are destroyed: it will not drive again.".to_owned(),
            () => format!("Drives {}\" and can still shoot.", kind.movement),
        };
        vec![
            when(hull.adrift, "Out of control: it will lurch at random, and lose its next turn."),
            when(hull.driver != Driver::Seated, "Its driver is dead, and another is taking over."),
            (self.passengers(board, unit)).map(|it| format!("Carries {}.", self[it].name)),
            Some(drive),
            kind.chassis.map(|chassis| {
                format!(
                    "Armour {}: only a gun of strength {} or more can harm it. It cannot be charged, \
                     or hold a flag.",
                    chassis.armour,
                    chassis.armour.saturating_sub(6).max(1)
                )
            }),
            (kind.chassis).map(|it| format!("Crew {} of {}. It needs 2 to fire.", hull.crew, it.crew)),
        ]
    }

    fn weapon_line(&self, board: &Board, figure: FigureId) -> Option<String> {
        let (weapon, unit) = (self[figure].weapon.as_ref()?, self.unit_of(figure));
        let post = when(
            self[figure].specialist,
            format!(" (on {})", board[figure].at),
        );
        let name = format!("{}{}", weapon.name, post.unwrap_or_default());
        let jam = match board[figure].gun {
            Gun::Ready => "",
            Gun::Jammed(_) => " Jammed for now.",
            Gun::Gone => return Some(format!("{name}: out of action for good.")),
        };
        let range = match weapon.range {
            u8::MAX => "any range".to_owned(),
            inches => format!("{inches}\""),
        };
        let shoot = unit.kind.shoot;
        let how = match weapon.kind {
            WeaponKind::Single => format!("hits on {shoot}+"),
            WeaponKind::Sustained => format!("hits up to 6 times on {shoot}+ but may jam"),
            WeaponKind::Flame => "always hits all in a 3\" square".to_owned(),
            WeaponKind::Blast => format!("hits all in a 3\" square on {shoot}+ or else scatters"),
            WeaponKind::Guess => "lobs a 3\" burst, even out of sight, that may scatter".to_owned(),
            WeaponKind::Comlink => "on 4+ calls its one 3\" barrage on a point in sight".to_owned(),
        };
        let pierce = when(
            weapon.pierce > 0,
            format!(", −{} to armour rolls", weapon.pierce),
        );
        let heavy = when(
            weapon.heavy && !unit.is_vehicle(),
            " Too heavy to use after a move.",
        );
        Some(format!(
            "{name}: {range}, {how}. Strength {}{}.{}{jam}",
            weapon.strength,
            pierce.unwrap_or_default(),
            heavy.unwrap_or_default()
        ))
    }
}

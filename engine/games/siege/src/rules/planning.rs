//! Before the battle: the secret picks and the rally point.

use sandtable_core::{Audience, BySide, Chance, Point, Refusal, Side, prose};

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        event::Event,
        fortress::{Kind, distance},
        order::{Order, Plan},
        play::Play,
        unit::Gear,
    },
};

/// A random list of breaches is drawn from this many walls, the nearest to an objective.
const LIKELY_WALLS: usize = 6;

/// SI-11, SI-12: each side's options, and what each pair of them gives the attacker.
#[derive(Debug)]
pub struct PickGrid {
    pub options: BySide<Vec<String>>,
    /// By the attacker's option, then the defender's.
    pub entries: Vec<Vec<Entry>>,
    /// Whether each of the defender's options is a sally.
    pub sallies: Vec<bool>,
    pub listed_breaches: Vec<Point>,
}

#[derive(Debug)]
pub struct Entry {
    /// In the order in which it is given out by default.
    pub gear: Vec<Gear>,
    pub breaches: usize,
}

/// A side's secret choices. What is missing is drawn at random, unless it was chosen earlier.
#[derive(Clone, Debug)]
pub struct Commitment {
    side: Side,
    option: Option<u8>,
    breaches: Vec<Point>,
    rally: Option<Point>,
}

impl PickGrid {
    pub fn name(&self, side: Side, option: u8) -> &str {
        &self.options[side][usize::from(option)]
    }

    pub fn entry(&self, BySide([attack, defence]): BySide<u8>) -> &Entry {
        &self.entries[usize::from(attack)][usize::from(defence)]
    }

    /// SI-13: how many wall cells go with a pick, which is the most that it can be granted.
    pub fn list_length(&self, side: Side, option: u8) -> usize {
        let row = self.entries.get(usize::from(option));
        let entries = row.filter(|_| side == ATTACKER).into_iter().flatten();
        entries.map(|entry| entry.breaches).max().unwrap_or(0)
    }

    pub fn any_option(&self, side: Side, chance: &mut dyn Chance) -> u8 {
        chance.below(self.options[side].len() as u32) as u8
    }
}

impl Siege {
    /// The wall cells, those nearest to an objective first.
    pub(crate) fn walls(&self) -> Vec<Point> {
        let mut walls = self.fortress.cells(Kind::is_wall);
        walls.sort_by_cached_key(|&wall| {
            // Attackers come from the north, so a wall that lies further south is worth less.
            let nearest = self.objectives.iter().map(|&at| distance(wall, at)).min();
            nearest.unwrap_or(0) + wall.y
        });
        walls
    }

    pub(crate) fn any_breaches(&self, count: usize, chance: &mut dyn Chance) -> Vec<Point> {
        if count == 0 {
            return Vec::new();
        }
        let mut walls = self.walls();
        walls.truncate(LIKELY_WALLS.max(count));
        chance.shuffle(&mut walls);
        walls.truncate(count);
        walls
    }

    /// A rally point near the scenario's, which is taken to be in a sensible part of the fortress.
    pub(crate) fn any_rally(&self, chance: &mut dyn Chance) -> Point {
        let listed = self.listed_rally;
        let near = listed.offset(-2, -2).rectangle(listed.offset(2, 2));
        let kind = |at| self.fortress.kinds.get(at);
        let cells: Vec<Point> = near
            .filter(|&at| kind(at).is_some_and(|kind| kind.can_rally()))
            .collect();
        chance.pick(&cells).copied().unwrap_or(listed)
    }
}

impl Position<'_> {
    pub fn check_planning(self, side: Side, order: &Order) -> Result<Plan, Refusal> {
        let mut commitment = Commitment {
            side,
            option: None,
            breaches: Vec::new(),
            rally: None,
        };
        match (order, &self.siege.picks) {
            (&Order::Rally(at), _) => return self.check_rally(side, at),
            (Order::Ready, _) => {}
            (Order::Listed, Some(grid)) => {
                let listed = grid.listed_breaches.iter().copied();
                commitment.option = Some(0);
                commitment.breaches = listed.take(grid.list_length(side, 0)).collect();
                commitment.rally = (side == DEFENDER).then_some(self.siege.listed_rally);
            }
            (Order::Pick { option, breaches }, Some(grid)) => {
                self.check_breaches(breaches, grid.list_length(side, *option))?;
                commitment.option = Some(*option);
                commitment.breaches.clone_from(breaches);
            }
            _ => {
                return Err(Refusal::under(
                    "SI-11",
                    "The plans come first. Say \"pick\" and an option, or \"ready\" for one at random.",
                ));
            }
        }
        Ok(Plan::Commit(commitment))
    }

    /// SI-13: different wall cells, as many as the pick could be granted.
    fn check_breaches(self, cells: &[Point], wanted: usize) -> Result<(), Refusal> {
        let repeats = (1..cells.len()).any(|place| cells[..place].contains(&cells[place]));
        let reason = match cells.iter().find(|&&at| !self.kind(at).is_wall()) {
            _ if cells.is_empty() => return Ok(()),
            _ if wanted == 0 => "That pick makes no breaches. Leave out the cells.".to_owned(),
            Some(&at) => format!("Only a wall can be breached, not {}.", self.place_name(at)),
            None if repeats || cells.len() != wanted => {
                let cells = prose::count(wanted, "wall cell", "different wall cells");
                format!("List {cells}, or none to have them drawn at random.")
            }
            None => return Ok(()),
        };
        Err(Refusal::under("SI-13", reason))
    }

    /// SI-15, SI-16.
    pub fn check_rally(self, side: Side, at: Point) -> Result<Plan, Refusal> {
        let reason = if side != DEFENDER {
            "Only the defender has a rally point.".to_owned()
        } else if self.board.picks.is_some() {
            "The rally point was fixed before the picks were shown.".to_owned()
        } else if !self.kind(at).can_rally() {
            let place = self.place_name(at);
            format!("Rally at a tower, the keep or a courtyard cell, not {place}.")
        } else {
            return Ok(Plan::Rally(at));
        };
        Err(Refusal::under("SI-16", reason))
    }
}

impl Play<'_, '_> {
    pub fn open(&mut self) {
        self.begin(match self.siege.picks {
            Some(_) => Stage::Planning {
                done: BySide::default(),
            },
            None => Stage::Deploying(DEFENDER),
        });
    }

    pub fn choose_rally(&mut self, at: Point) {
        self.secrets[DEFENDER].rally = Some(at);
        let defender = Audience::only(DEFENDER.seat());
        self.step.tell(defender, Event::RallyChosen(at));
    }

    pub fn ensure_rally(&mut self) {
        if self.secrets[DEFENDER].rally.is_none() {
            let at = self.siege.any_rally(self.step.secret(DEFENDER.0));
            self.choose_rally(at);
        }
    }

    /// SI-12, SI-72: a pick is secret until both are in.
    pub fn commit(&mut self, commitment: Commitment) {
        let (siege, side) = (self.siege, commitment.side);
        let (Some(grid), Stage::Planning { mut done }) = (&siege.picks, self.board.stage) else {
            return;
        };
        match commitment.rally {
            Some(at) => self.choose_rally(at),
            None if side == DEFENDER => self.ensure_rally(),
            None => {}
        }

        let chance = self.step.secret(side.0);
        let option = commitment
            .option
            .unwrap_or_else(|| grid.any_option(side, chance));
        let mut breaches = commitment.breaches;
        if breaches.is_empty() {
            breaches = siege.any_breaches(grid.list_length(side, option), chance);
        }
        self.secrets[side].pick = Some(option);
        self.secrets[side].breaches.clone_from(&breaches);
        let picked = Event::Picked {
            side,
            option,
            breaches,
        };
        self.step
            .confide(side.seat(), picked, Event::Committed(side));

        done[side] = true;
        self.board.stage = Stage::Planning { done };
        if let [Some(attack), Some(defence)] = self.secrets.0.each_ref().map(|secrets| secrets.pick)
        {
            self.show_picks(grid, BySide([attack, defence]));
        }
    }

    fn show_picks(&mut self, grid: &PickGrid, picks: BySide<u8>) {
        let entry = grid.entry(picks);
        self.board.picks = Some(picks);

        // SI-13, SI-72: only the cells that are granted are shown.
        let listed = self.secrets[ATTACKER].breaches.iter();
        let breaches: Vec<Point> = listed.copied().take(entry.breaches).collect();
        for &at in &breaches {
            self.set_strength(at, 0);
        }

        let kinds = &self.siege.fortress.kinds;
        let carriers =
            self.board.units.iter_mut().filter(|unit| {
                unit.side == ATTACKER && unit.is_alive() && !kinds[unit.at].is_within()
            });
        for (unit, &gear) in carriers.zip(&entry.gear) {
            unit.gear = Some(gear);
        }

        self.step.surprise();
        self.step.announce(Event::PicksShown { picks, breaches });
        self.begin(Stage::Deploying(DEFENDER));
    }
}

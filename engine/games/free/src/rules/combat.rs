//! Fights: which contacts make one, what a combat table proposes, and how one is settled.

use std::{cmp::Reverse, collections::BTreeSet};

use sandtable_core::{Audience, Chance, Point, Seat, Side, Step, prose, seat::MAX_SEATS, words};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{
        army::Id,
        event::Event,
        movement::March,
        state::{Piece, State},
    },
};

/// FR-35: how a scenario has its fights decided.
#[derive(Debug)]
pub struct CombatTable {
    /// How many dice each side rolls, and their faces.
    pub dice: (u8, u8),
    pub modifiers: Vec<Modifier>,
    /// By rising margin, from 0.
    pub results: Vec<Row>,
}

#[derive(Debug)]
pub struct Modifier {
    pub test: Test,
    /// `None` for the number that follows a stat.
    pub add: Option<i8>,
}

#[derive(Debug)]
pub enum Test {
    Stat(String),
    Terrain(String),
    State(String),
    Kind(usize),
    /// Its strength is at least so many per cent of its enemy's.
    Odds(u16),
    Uphill,
}

#[derive(Debug)]
pub struct Row {
    pub margin: u8,
    pub name: String,
    pub winner: Toll,
    pub loser: Toll,
}

/// What a result costs each piece of one side.
#[derive(Debug, Default)]
pub struct Toll {
    pub loss: u32,
    pub percent: u8,
    pub retreat: u8,
    pub state: Option<String>,
}

/// FR-34: the pieces of two sides that a chain of contacts joins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub number: u32,
    /// Each side's, the strongest first.
    pub pieces: [Vec<Id>; 2],
    /// What their commanders wrote in that turn.
    pub notes: Vec<(Seat, String)>,
    /// Each side's total and its working, if there is a combat table.
    pub rolls: Option<[(i32, String); 2]>,
}

/// How a fight comes out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settlement {
    pub losses: Vec<(Id, u32)>,
    pub states: Vec<(Id, Option<String>)>,
    pub retreats: Vec<(Id, Point)>,
    pub story: String,
}

/// What one of a settlement's lists has for a piece.
pub fn of<T>(list: &[(Id, T)], id: Id) -> Option<&T> {
    let found = list.iter().rfind(|(it, _)| *it == id);
    found.map(|(_, value)| value)
}

impl Free {
    /// FR-34: lists the turn's fights. FR-36: with no umpire to read them, the table settles them.
    pub(crate) fn join_battle(&self, state: &mut State, step: &mut Step<Event>) {
        state.fights.clear();
        for pieces in self.clashes(state) {
            let seats = pieces.iter().flatten();
            let seats: BTreeSet<Seat> = seats.map(|&id| self.seat_of(state.piece(id))).collect();
            let notes = seats.into_iter().flat_map(|seat| {
                let notes = state.staffs[seat.index()].notes.iter();
                notes.map(move |note| (seat, note.clone()))
            });
            let fight = Fight {
                number: state.fought + 1,
                notes: notes.collect(),
                rolls: (self.combat.as_ref())
                    .map(|table| [0, 1].map(|us| self.roll(table, state, &pieces, us, step))),
                pieces,
            };
            if let Some(words) = self.proposal_in_words(state, &fight) {
                step.tell(Audience::UMPIRE, Event::Rolled(fight.number, words));
            }
            state.fought += 1;
            state.fights.push(fight);
        }
        if !step.is_held() {
            self.settle_all(state, step);
        }
    }

    fn clashes(&self, state: &State) -> Vec<[Vec<Id>; 2]> {
        let mut clashes: Vec<([Side; 2], BTreeSet<Id>)> = Vec::new();
        for (piece, enemies) in self.contacts(state) {
            for enemy in enemies {
                let sides = [self.side_of(piece), self.side_of(enemy)];
                if sides[0] < sides[1] {
                    let pair = BTreeSet::from([piece.id, enemy.id]);
                    let joined =
                        clashes.extract_if(.., |it| it.0 == sides && !it.1.is_disjoint(&pair));
                    let all = joined
                        .flat_map(|(_, ids)| ids)
                        .chain(pair.clone())
                        .collect();
                    clashes.push((sides, all));
                }
            }
        }
        let ranks = |(sides, ids): ([Side; 2], BTreeSet<Id>)| {
            sides.map(|side| {
                let mut own = Vec::from_iter(ids.iter().copied());
                own.retain(|&id| self.side_of(state.piece(id)) == side);
                own.sort_by_key(|&id| Reverse(state.piece(id).strength));
                own
            })
        };
        clashes.into_iter().map(ranks).collect()
    }

    /// FR-35: one side's dice and modifiers.
    fn roll(
        &self,
        table: &CombatTable,
        state: &State,
        pieces: &[Vec<Id>; 2],
        us: usize,
        step: &mut Step<Event>,
    ) -> (i32, String) {
        let [ours, theirs] = [us, 1 - us].map(|side| {
            let ids = pieces[side].iter();
            ids.map(|&id| state.piece(id)).collect::<Vec<_>>()
        });
        let ((count, faces), side) = (table.dice, self.side_of(ours[0]));
        let luck = step.secret(MAX_SEATS as u8 + self.seat_of(ours[0]).0);
        let mut luck = match faces {
            6 => luck.high_for(side),
            _ => luck.for_nobody(),
        };
        let dice: Vec<i32> = (0..count).map(|_| luck.die(faces).into()).collect();

        let mut total: i32 = dice.iter().sum();
        let mut working = format!(
            "{} {}",
            self.roster.side_name(side),
            prose::join(dice, " + ")
        );
        for modifier in &table.modifiers {
            if let Some((add, why)) = self.modify(modifier, state, &ours, &theirs) {
                total += add;
                working += &format!("{} ({why})", prose::term(add));
            }
        }
        (total, format!("{working} = {total}"))
    }

    /// FR-35: stats, states and ground are those of a side's strongest piece.
    fn modify(
        &self,
        modifier: &Modifier,
        state: &State,
        ours: &[&Piece],
        theirs: &[&Piece],
    ) -> Option<(i32, String)> {
        let (land, lead) = (self.land(state), ours[0]);
        let strength = |side: &[&Piece]| side.iter().map(|it| u64::from(it.strength)).sum::<u64>();
        let mut rating = None;
        let (applies, why) = match &modifier.test {
            Test::Stat(stat) => {
                let found = stat_in(self.profile(lead).stats.as_deref()?, stat);
                rating = found.flatten();
                (found.is_some(), stat.clone())
            }
            Test::Terrain(name) => (land.features(lead.at).any(|it| it == name), name.clone()),
            Test::State(name) => (words::same(lead.condition.as_ref()?, name), name.clone()),
            &Test::Kind(kind) => (
                ours.iter().any(|it| self.profile(it).kind == Some(kind)),
                self.kinds[kind].name.clone(),
            ),
            &Test::Odds(percent) => (
                strength(ours) * 100 >= strength(theirs) * u64::from(percent),
                format!("{} to 1", f32::from(percent) / 100.0),
            ),
            Test::Uphill => (
                land.height(lead.at) > land.height(theirs[0].at),
                "uphill".to_owned(),
            ),
        };
        let add = i32::from(modifier.add.or(rating)?);
        (applies && add != 0).then_some((add, why))
    }

    /// FR-35: what the table makes of a fight's rolls, for the pieces as they now stand.
    pub fn proposal(&self, state: &State, fight: &Fight) -> Option<Settlement> {
        let (table, rolls) = (self.combat.as_ref()?, fight.rolls.as_ref()?);
        let lead = rolls[0].0 - rolls[1].0;
        let mut rows = table.results.iter();
        let row = rows.rfind(|row| i32::from(row.margin) <= lead.abs())?;

        let mut settlement = Settlement {
            story: format!("{}.", row.name),
            ..Settlement::default()
        };
        for (us, margin) in [(0, lead), (1, -lead)] {
            if margin > 0 {
                let side = self.side_of(state.piece(fight.pieces[us][0]));
                let side = self.roster.side_name(side);
                settlement.story += &format!(" Advantage: {side}.");
            }
            let toll = if margin < 0 { &row.loser } else { &row.winner };
            for piece in fight.standing(state, us) {
                let share = (piece.strength * u32::from(toll.percent) + 50) / 100;
                let loss = (toll.loss + share).min(piece.strength);
                settlement
                    .losses
                    .extend((loss > 0).then_some((piece.id, loss)));
                if loss < piece.strength {
                    let to = self.retreat(state, fight, piece, toll.retreat);
                    (settlement.retreats).extend((to != piece.at).then_some((piece.id, to)));
                    (settlement.states).extend(toll.state.clone().map(|it| (piece.id, Some(it))));
                }
            }
        }
        Some(settlement)
    }

    /// "Blue 3 + 4 = 7 against Red 1 + 2 = 3. Repulsed. Advantage: Blue."
    pub fn proposal_in_words(&self, state: &State, fight: &Fight) -> Option<String> {
        let ([(_, one), (_, other)], result) =
            (fight.rolls.as_ref()?, self.proposal(state, fight)?);
        Some(format!("{one} against {other}. {}", result.story))
    }

    /// FR-36: where a piece ends that falls back so many cells from its enemies in a fight.
    pub fn retreat(&self, state: &State, fight: &Fight, piece: &Piece, cells: u8) -> Point {
        let (land, grid) = (self.land(state), self.country.grid());
        let is_enemy = |it: &&Piece| self.opposes(&state.alliances, piece, it);
        let fighters = fight.pieces.iter().flatten().map(|&id| state.piece(id));
        let enemies: Vec<Point> = fighters.filter(is_enemy).map(|it| it.at).collect();
        let gaps = |at: Point| enemies.iter().map(move |&enemy| grid.distance(at, enemy));
        let safety = |at: Point| (gaps(at).min(), gaps(at).sum::<i16>());

        let step = |&from: &Point| {
            let is_free = |to: &Point| !state.standing().filter(is_enemy).any(|it| it.at == *to);
            let open = grid.neighbours(from).filter(is_free).filter_map(|to| {
                let cost = land.cost(from, to, self.profile(piece).pace)?;
                (safety(to) > safety(from)).then_some((Reverse(safety(to)), cost, to))
            });
            open.min().map(|(.., to)| to)
        };
        let path = std::iter::successors(Some(piece.at), step);
        path.take(usize::from(cells) + 1).last().unwrap_or(piece.at)
    }

    /// Settles every fight that has a proposal, as proposed.
    pub fn settle_all(&self, state: &mut State, step: &mut Step<Event>) {
        for fight in state.fights.clone() {
            let settlement = self.proposal(state, &fight);
            if let Some(settlement) = settlement.filter(|_| fight.is_open(state)) {
                self.settle(state, &fight, settlement, step);
            }
        }
    }

    /// FR-34: each commander in a fight is told its story, and then what befell their own pieces.
    pub fn settle(
        &self,
        state: &mut State,
        fight: &Fight,
        how: Settlement,
        step: &mut Step<Event>,
    ) {
        state.fights.retain(|other| other.number != fight.number);
        for keeper in self.keepers().filter(|_| !how.story.is_empty()) {
            let mut fighters = fight.pieces.iter().flatten().map(|&id| state.piece(id));
            if let Some(own) = fighters.find(|it| self.keeper(self.seat_of(it)) == keeper) {
                let event = Event::Fought(own.at, how.story.clone());
                step.tell(Audience::Only(self.circle(keeper)), event);
            }
        }
        let mut named: Vec<Id> = fight.pieces.concat();
        named.extend(how.losses.iter().map(|(id, _)| id));
        named.extend(how.states.iter().map(|(id, _)| id));
        named.extend(how.retreats.iter().map(|(id, _)| id));
        let mut dealt_with = BTreeSet::new();
        for id in named.into_iter().filter(|&id| dealt_with.insert(id)) {
            let loss = of(&how.losses, id).copied().unwrap_or(0);
            let (condition, to) = (of(&how.states, id), of(&how.retreats, id));
            if !state.piece(id).lost {
                self.suffer(state, id, loss, condition.cloned(), to.copied(), step);
            }
        }
    }

    pub fn is_shed_by_rest(&self, condition: &str) -> bool {
        let rows = self.combat.iter().flat_map(|table| &table.results);
        let mut states = rows.flat_map(|row| row.winner.state.iter().chain(&row.loser.state));
        states.any(|state| words::same(state, condition))
    }

    /// FR-36: a piece that rests for a turn, out of contact, sheds any state that the table gives.
    pub(crate) fn rally(&self, state: &mut State, marches: &[March], step: &mut Step<Event>) {
        let rests = |piece: &&Piece| {
            (piece.condition.iter()).any(|own| self.is_shed_by_rest(own))
                && marches.iter().all(|march| march.id != piece.id)
                && !(state.standing()).any(|it| self.in_contact(&state.alliances, piece, it))
        };
        let rested: Vec<Id> = state.standing().filter(rests).map(|it| it.id).collect();
        for id in rested {
            self.set_condition(state.piece_mut(id), None, step);
        }
    }
}

impl Fight {
    /// The pieces of its first or second side that are still on the table.
    pub fn standing<'s>(&self, state: &'s State, side: usize) -> impl Iterator<Item = &'s Piece> {
        let pieces = self.pieces[side].iter().map(|&id| state.piece(id));
        pieces.filter(|piece| !piece.lost)
    }

    /// Whether both sides have anyone left in it.
    pub fn is_open(&self, state: &State) -> bool {
        (0..2).all(|side| self.standing(state, side).next().is_some())
    }
}

/// Whether some stats have these words, and the number that follows them if one does.
fn stat_in(stats: &str, stat: &str) -> Option<Option<i8>> {
    let split = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        words
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let (stats, stat) = (split(stats), split(stat));
    let place = (0..stats.len()).find(|&place| stats[place..].starts_with(&stat))?;
    Some(stats.get(place + stat.len()).and_then(|it| it.parse().ok()))
}

//! Weighs what a ground unit could do: each area that it can reach, with the best deed from there.

use std::collections::BTreeMap;

use sandtable_core::{Dir, PieceId, Point};
use sandtable_opponent::Reason;

use super::shortlist::Shortlist;
use crate::{
    computer::features::{outlook::Outlook, posts::Marks},
    rules::{
        board::Spot,
        order::{Act, Deed, Order},
        state::{Activation, Done, Field, Flag, Place},
        troops::{Kind, Spell, Units},
    },
};

/// An act, where it leaves the unit, and its value before the dangers of that place.
struct Idea {
    value: f32,
    act: Act,
    area: Point,
    facing: Option<Dir>,
}

/// One unit's activation, while it is being weighed.
struct Sally<'a> {
    outlook: &'a Outlook<'a>,
    id: PieceId,
    at: Point,
    open: Activation,
    /// The unit and those who go along.
    party: Units,
    /// The targets of each of them.
    marks: Vec<Marks>,
    /// A copy of the position, in which the party is moved about.
    field: Field,
    /// The dangers of friends if the party were not there, as far as they have been needed.
    apart: BTreeMap<PieceId, f32>,
}

impl Outlook<'_> {
    pub fn weigh_manoeuvres(&self, open: Activation, shortlist: &mut Shortlist) {
        let id = open.unit;
        let Some(at) = self.field[id].at() else {
            return;
        };
        let party = open.escort.with(id, true);
        let shooters = [id].into_iter().chain(open.escort.iter());
        let sally = Sally {
            outlook: self,
            id,
            at,
            open,
            party,
            marks: shooters.map(|id| self.marks(id, at)).collect(),
            field: self.field.clone(),
            apart: BTreeMap::new(),
        };
        sally.weigh(shortlist);
    }
}

impl Sally<'_> {
    fn weigh(mut self, shortlist: &mut Shortlist) {
        let (board, facing) = (self.outlook.staff.board, self.field[self.id].facing);
        let here = self.post(self.at);
        let mut ideas = self.deeds_in_place(here);
        self.attacks(self.at, here, &mut ideas);

        if board.may_march(&self.open).is_ok() {
            let parting_shot = self.next_deed(self.at);
            for (area, spare) in board.destinations(self.id, self.at) {
                let post = self.post(area);
                let idea = |value, act| Idea {
                    value,
                    act,
                    area,
                    facing: None,
                };
                let can_shoot = spare > 0
                    || self
                        .party
                        .iter()
                        .any(|id| board.rules[id].kind == Kind::Mage);
                let deed = can_shoot.then(|| self.next_deed(area)).flatten();
                ideas.push(idea(
                    post + deed.map_or(0.0, |(worth, _)| worth),
                    Act::go(area),
                ));
                if let Some((worth, target)) = parting_shot
                    .filter(|&(worth, _)| spare > 0 && deed.is_none_or(|(other, _)| other < worth))
                {
                    ideas.push(idea(
                        post + worth,
                        Act::Shoot {
                            target,
                            moving: true,
                        },
                    ));
                }
                self.attacks(area, post, &mut ideas);
            }
        }

        // Danger is dear to work out and all but never helps, so it is left until an idea is in the running.
        let par = here - self.danger(self.at, facing);
        let is_early =
            board.rules[self.id].kind.is_character() && self.outlook.staff.view.sequence.left() > 1;
        let urgency = 1.0 + self.outlook.weights.herald.max(-0.9) * f32::from(is_early);
        ideas.retain(|idea| shortlist.wants(urgency * (idea.value - par)));
        ideas.sort_by(|a, b| b.value.total_cmp(&a.value));
        for Idea {
            value,
            act,
            area,
            facing,
        } in ideas
        {
            if !shortlist.wants(urgency * (value - par)) {
                break;
            }
            let facing = facing.unwrap_or_else(|| {
                let heading = board
                    .rules
                    .towards(self.at, area, board.field[self.id].facing);
                board.usual_facing(self.id, area, heading)
            });
            let gain = value - self.danger(area, facing) - par;
            let reason = self.reason(&act, area, value - here, gain);
            shortlist.offer(urgency * gain, Order::Act(self.id, act), reason);
        }
    }

    /// `merit` is the part of an act's gain that is not a change in danger.
    fn reason(&self, act: &Act, area: Point, merit: f32, gain: f32) -> Reason {
        let (rules, id) = (self.outlook.rules, self.id);
        let deed = match *act {
            Act::Attack { target, .. } => {
                return Reason::between("{} gains most by attacking {}", id, target);
            }
            Act::Shoot { target, .. } => {
                return Reason::between("{} gains most by shooting at {}", id, target);
            }
            Act::Recover => return Reason::about("{} can do nothing while petrified", id),
            Act::Face(_) => "it turns {} to face the enemy",
            _ if rules[id].kind.is_character() => "{} is of more use there",
            _ if rules.objectives.contains(&area) => "it puts {} on an objective",
            _ if rules.treks.iter().any(|trek| trek[area] < trek[self.at]) => {
                "it takes {} toward an objective"
            }
            _ => "it gives {} a better place to fight from",
        };
        Reason::strongest(
            &[
                (merit, deed),
                (gain - merit, "it is safer for {} and any friends beside"),
            ],
            id,
        )
    }

    /// The party's danger in an area, and what it adds to that of the friends beside it: it may bar
    /// their retreat, or else screen or support them.
    fn danger(&mut self, area: Point, facing: Dir) -> f32 {
        let (outlook, rules) = (self.outlook, self.outlook.rules);
        let mut total = 0.0;
        for (friend, _) in outlook
            .staff
            .board
            .foes_beside(outlook.staff.side.enemy(), area)
        {
            if self.party.has(friend) || !rules[friend].kind.is_troops() {
                continue;
            }
            let apart = *self.apart.entry(friend).or_insert_with(|| {
                self.party
                    .iter()
                    .for_each(|id| self.field[id].place = Place::Reserve);
                outlook.danger(rules.on(&self.field), friend, 0)
            });
            if apart > 0.0 {
                self.field.suppose(self.party, area, facing);
                total += outlook.weights.room
                    * (outlook.danger(rules.on(&self.field), friend, 0) - apart);
            }
        }
        self.field.suppose(self.party, area, facing);
        total + outlook.danger(rules.on(&self.field), self.id, 0)
    }

    /// An area's worth to the party, with the shots and spells that it would have there next turn.
    fn post(&self, area: Point) -> f32 {
        let outlook = self.outlook;
        let marks = self
            .marks
            .iter()
            .filter_map(|marks| outlook.best_mark(marks, area));
        let aim: f32 = marks.map(|(worth, _)| worth).sum();
        outlook.post(self.id, area) + outlook.turns_left.min(1.0) * outlook.weights.aim * aim
    }

    /// The shot or Fireball that could go with a move, from one of its ends.
    fn next_deed(&self, area: Point) -> Option<(f32, PieceId)> {
        let (outlook, board) = (self.outlook, self.outlook.staff.board);
        let (worth, target) = match () {
            () if board.field[self.id].is(Flag::Shot) => return None,
            () if board.rules[self.id].shoots() => return outlook.best_mark(&self.marks[0], area),
            () if board.has_spell(self.id, Spell::Fireball).is_ok() && area != self.at => {
                outlook.best_mark(&self.marks[0], area)?
            }
            () => return None,
        };
        let is_fresh =
            board.field[self.id].cast.is_none() && !board.is_engaged(outlook.staff.side, area);
        is_fresh.then(|| ((worth - outlook.burnout(self.id, 0)).max(0.0), target))
    }

    /// Shots, recovery, an advance, and turning on the spot.
    fn deeds_in_place(&self, here: f32) -> Vec<Idea> {
        let (outlook, id, at) = (self.outlook, self.id, self.at);
        let (staff, board) = (outlook.staff, outlook.board());
        let (unit, profile) = (&board.field[id], &outlook.rules[id]);
        let stay = |gain: f32, act, facing| Idea {
            value: here + gain,
            act,
            area: at,
            facing: Some(facing),
        };
        let mut ideas = Vec::new();

        let targets = staff.board.targets(staff.side).filter(|(_, spot)| {
            profile.shoots() && outlook.rules.distance(at, spot.at) <= profile.range
        });
        for (target, _) in targets {
            if let Some((act, action)) = staff.work_out(
                id,
                Act::Shoot {
                    target,
                    moving: false,
                },
            ) && let Some(Deed::Shoot(_, modifiers)) = action.deed
            {
                let gain = modifiers.chance() * outlook.hit(board, target, at);
                ideas.push(stay(gain, act, action.face.unwrap_or(unit.facing)));
            }
        }
        if staff.board.may_recover(id, at).is_ok() {
            let gain = outlook.nerve(board, id) * outlook.paralysis(board, id);
            ideas.push(stay(gain, Act::Recover, unit.facing));
        }
        if let Some(area) = self.open.vacated {
            let (value, act) = (self.post(area), Act::Advance);
            ideas.push(Idea {
                value,
                act,
                area,
                facing: None,
            });
        }

        let front = staff.front(at);
        let wish = outlook.rules.towards(at, front, unit.facing);
        if wish != unit.facing && staff.acting() != Some(id) {
            let is_idle = profile.kind.is_artillery()
                && staff.board.usual_aim(id).is_none()
                && !outlook
                    .rules
                    .in_arc(id, at, unit.facing, Spot::ground(front));
            ideas.push(stay(
                0.3 * outlook.might(id) * f32::from(is_idle),
                Act::Face(wish),
                wish,
            ));
        }
        ideas
    }

    /// Close combat from an area, with each enemy beside it.
    fn attacks(&mut self, area: Point, post: f32, ideas: &mut Vec<Idea>) {
        let (outlook, id, done) = (self.outlook, self.id, self.open.done);
        let (rules, weights, seen) = (outlook.rules, outlook.weights, outlook.staff.board);
        if seen.may_attack(id).is_err() || done.has(Done::ShotAdjacent) {
            return;
        }
        for (target, at) in seen.foes_beside(outlook.staff.side, area) {
            let Some(facing) = rules
                .edge_to(area, at)
                .filter(|_| seen.occupant(at) == Some(target))
            else {
                continue;
            };
            self.field.suppose(self.party, area, facing);
            let board = rules.on(&self.field);
            let [ours, his] = board
                .melee_modifiers(id, Spot::ground(area), target, false)
                .map(|modifiers| modifiers.chance());
            let his = his * f32::from(board.fights_back(target));

            // An objective that he leaves can be taken at once.
            let prize = match rules.objectives.contains(&at) && seen.may_enter(id, at, true) {
                true => {
                    let leaves = match board.field[target].sp {
                        1 => f32::from(board.companions(target).is_empty()),
                        _ => outlook.gives_way(board, target, area),
                    };
                    leaves * (1.0 - his) * (outlook.post(id, at) - post).max(0.0)
                }
                false => 0.0,
            };
            let gain = ours * (outlook.hit(board, target, area) + prize);
            let risk = weights.risk * outlook.caution * his * outlook.hit(board, id, at);
            ideas.push(Idea {
                value: post + weights.zeal * outlook.future + gain - risk,
                act: Act::Attack {
                    target,
                    from: Some(area),
                },
                area,
                facing: Some(facing),
            });
        }
    }
}

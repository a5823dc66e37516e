//! Exact odds, found by carrying an order out on what its sender knows, for every fall of the dice.

use std::borrow::Cow;

use sandtable_core::{
    BySide, Cells, Chance, Dir, Luck, PieceId, Point, Refusal, Ruleset, Side, Step, Viewer,
    odds::{self, Odds},
    prose,
};

use crate::{
    Hammer,
    rules::{
        order::{Act, Barrage, Deed, Order, Orders, Plan, Target},
        play::Play,
        state::{Field, Flag, Place, Stage},
        terrain::Terrain,
        troops::{Kind, Spell},
        view::View,
    },
};

/// One source of chance standing in for every stream.
struct Single<'a>(&'a mut dyn Chance);

impl Luck for Single<'_> {
    fn stream(&mut self, _: u16) -> &mut dyn Chance {
        self.0
    }
}

/// What has become of a unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Misted,
    Retreats,
    Loses(u8),
    Petrified,
    Bolts,
    Broken,
    Spent,
    Lost,
}

fn changes(before: &Field, after: &Field, id: PieceId, has_moved: bool) -> Vec<Change> {
    let (was, now) = (&before[id], &after[id]);
    if now.place == Place::Lost {
        return vec![Change::Lost];
    }
    let newly = |flag| now.is(flag) && !was.is(flag);
    let possible = [
        (
            now.sp < was.sp,
            Change::Loses(was.sp.saturating_sub(now.sp)),
        ),
        (newly(Flag::Petrified), Change::Petrified),
        (now.is_bolting() && !was.is_bolting(), Change::Bolts),
        (has_moved && !now.is_bolting(), Change::Retreats),
        (newly(Flag::Broken), Change::Broken),
        (newly(Flag::OutOfFireballs), Change::Spent),
        (
            after.clouds[before.clouds.len()..]
                .iter()
                .any(|cloud| cloud.clings == Some(id)),
            Change::Misted,
        ),
    ];
    possible
        .into_iter()
        .filter_map(|(happened, change)| happened.then_some(change))
        .collect()
}

impl Hammer {
    pub(crate) fn odds_of(&self, view: &View, order: &Order) -> Option<Odds> {
        self.reckon(view, order).or_else(|| {
            let Order::Lodge(_, barrage) = order else {
                return None;
            };
            let outcome = "The order lapses, unless something moves first";
            let is_aimed = !matches!(barrage, Barrage::Unordered | Barrage::HoldFire);
            (is_aimed && self.plan(view, order).is_ok())
                .then(|| Odds::certain("from here", false, outcome))
        })
    }

    /// HA-134: the enemy is taken to have the usual standing orders, and no unseen units.
    fn reckon(&self, view: &View, order: &Order) -> Option<Odds> {
        let mut view = Cow::Borrowed(view);
        if let Order::Lodge(..) = order {
            // The barrage opens the next turn.
            view.to_mut().field.next_turn();
        }
        let view = &*view;
        let (id, board) = (order.unit()?, self.on(&view.field));
        let plan = self.plan(view, order).ok()?;
        let (aim, target, stand) = match plan.clone() {
            Plan::Act(action) => {
                let stand = action.march.and_then(|march| march.path.last().copied());
                match action.deed? {
                    Deed::Advance(_) | Deed::Search(_) => return None,
                    Deed::Recover => ("to recover", None, stand),
                    Deed::Rescue(_) => ("to rescue", None, stand),
                    Deed::Terrify(target) => ("to petrify", Some(target), stand),
                    Deed::Shoot(target, _)
                    | Deed::Melee(target)
                    | Deed::Fireball { target, .. }
                    | Deed::Swoop(target)
                    | Deed::Breathe(target) => ("to hit", Some(target), stand),
                }
            }
            Plan::Lodge(_, Barrage::Cast(spell, targets)) => {
                let victim = board.victim(*targets.first()?)?;
                board.aim_spell(id, spell, victim).ok()?;
                (
                    if spell == Spell::Petrify {
                        "to petrify"
                    } else {
                        "to hit"
                    },
                    Some(victim),
                    None,
                )
            }
            Plan::Lodge(_, ref barrage @ (Barrage::Shot(target) | Barrage::GreekFire(target))) => {
                let aim = board
                    .aim(id, target, matches!(barrage, Barrage::GreekFire(_)), true)
                    .ok()?;
                ("to hit", aim.flier.or(board.occupant(aim.at)), None)
            }
            _ => return None,
        };

        let start = self.at_face_value(view);
        let spread = odds::enumerate(|chance| {
            let (mut state, mut luck) = (start.clone(), Single(chance));
            let mut step = Step::silent(&mut luck);
            let mut battle = Play {
                reckoning: true,
                ..Play::new(self, &mut state, &mut step)
            };
            match plan.clone() {
                Plan::Act(action) => battle.act(action),
                Plan::Lodge(_, barrage) => {
                    let mut effects = Vec::new();
                    battle.salvo(
                        board,
                        id,
                        &Orders {
                            barrage,
                            ..view.orders[id.index()].clone()
                        },
                        &mut effects,
                    );
                    effects
                        .into_iter()
                        .for_each(|effect| battle.take_effect(effect));
                }
                _ => {}
            }
            let scored = battle.scored.has(id);
            let fate = |unit: PieceId, stand: Option<Point>| {
                let has_moved = self[unit].kind.is_troops() || self[unit].kind.is_character();
                let has_moved =
                    has_moved && state.field[unit].at() != stand.or(view.field[unit].at());
                changes(&view.field, &state.field, unit, has_moved)
            };
            (
                scored,
                target.map(|target| fate(target, None)).unwrap_or_default(),
                fate(id, stand),
            )
        });

        let label = |(scored, theirs, ours): &(bool, Vec<Change>, Vec<Change>)| {
            let effects = [(target, theirs), (Some(id), ours)]
                .into_iter()
                .filter(|(_, changes)| !changes.is_empty());
            let effects: Vec<String> = effects
                .filter_map(|(unit, changes)| Some(self.describe(unit?, changes)))
                .collect();
            match (effects.is_empty(), scored) {
                (false, _) => effects.join("; "),
                (true, true) if target.is_none() => "It succeeds".to_owned(),
                (true, _) => "No effect".to_owned(),
            }
        };
        // Losing his Fireballs does a Mage no harm, and his page gives that chance apart.
        let risk = spread.of(|(.., ours)| ours.iter().any(|&change| change != Change::Spent));
        Some(
            spread
                .odds(aim, |(scored, ..)| *scored, label)
                .risking(risk),
        )
    }

    fn describe(&self, id: PieceId, changes: &[Change]) -> String {
        let words = changes.iter().map(|change| match change {
            Change::Misted => "shrouded in mist".to_owned(),
            Change::Retreats => "driven back".to_owned(),
            Change::Loses(sp) => format!("−{sp} SP"),
            Change::Petrified => "petrified".to_owned(),
            Change::Bolts => "bolting".to_owned(),
            Change::Broken => "malfunction".to_owned(),
            Change::Spent => "no more Fireballs".to_owned(),
            Change::Lost => "lost".to_owned(),
        });
        format!("{}: {}", self.title(id), prose::join(words, ", "))
    }

    /// The odds between two fresh units that face each other on open ground.
    pub(crate) fn duel(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        let pair = self.roster.find_opponents(attacker, target)?;
        let mut arena = Hammer {
            terrain: Cells::filled(self.grid, Terrain::Open),
            fog: false,
            roster: self.roster.duel(pair),
            ..self.clone()
        };
        for side in Side::BOTH {
            arena.armies[side].units = [PieceId(side.0)].into_iter().collect();
            arena.armies[side].name = arena.roster.side_name(side).to_owned();
        }
        let (ours, theirs) = (PieceId(0), PieceId(1));
        let kind = arena[ours].kind;
        let mut state = arena.blank_state();
        (
            state.field.turn,
            state.sequence.stage,
            state.sequence.allowance,
        ) = (1, Stage::Acting(Side(0)), BySide([1; 2]));

        // They meet in the middle of the board, with room to retreat, and a shot is taken from two areas away.
        let gap = if ranged && arena[ours].range != 1 {
            2
        } else {
            1
        }
        .min(self.grid.width - 1);
        let west = Point::new((self.grid.width - 1 - gap) / 2, self.grid.height / 2);
        for (id, at, facing) in [(ours, west, Dir::E), (theirs, west.offset(gap, 0), Dir::W)] {
            let unit = &mut state.field[id];
            (unit.place, unit.facing) = (Place::At(at), facing);
            unit.flags.put(
                Flag::Airborne,
                arena[id].kind.is_flier() && (ranged || kind.is_flier()),
            );
        }

        let swoops = kind.is_flier() && kind != Kind::Nazgul && !arena[theirs].kind.is_flier();
        let order = match (ranged, arena[ours].spells.first()) {
            (false, _) if swoops => Order::Act(ours, Act::Swoop(theirs)),
            (false, _) => Order::Act(
                ours,
                Act::Attack {
                    target: theirs,
                    from: None,
                },
            ),
            (true, Some(&spell)) => {
                Order::Lodge(ours, Barrage::Cast(spell, vec![Target::Unit(theirs)]))
            }
            (true, _) if kind.is_artillery() => {
                Order::Lodge(ours, Barrage::Shot(Target::Unit(theirs)))
            }
            (true, _) if kind == Kind::Dragon => Order::Act(ours, Act::Breathe(theirs)),
            (true, _) if kind == Kind::Nazgul => Order::Act(ours, Act::Terrify(theirs)),
            (true, _) => Order::Act(
                ours,
                Act::Shoot {
                    target: theirs,
                    moving: false,
                },
            ),
        };
        let view = arena.view_for(&state, Viewer::at(Side(0).seat()));
        arena.check(&view, &order)?;
        let unfit = || {
            Refusal::new(format!(
                "{} cannot be aimed at {}. Try another target.",
                arena[ours].name, arena[theirs].name
            ))
        };
        arena.reckon(&view, &order).ok_or_else(unfit)
    }
}

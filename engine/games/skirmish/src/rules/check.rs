//! Checks an order against what its side knows, and works out its path.

use sandtable_core::{Bar, PieceId, Point, Refusal, Side};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Place, Stage},
        movement::Mover,
        order::{Attack, Order, Pick, Setup, Task},
        route::{Aim, Route},
    },
};

pub const TOO_DEAR: Bar = Bar(
    "SK-34",
    "needs more AP than you have left. A first move costs 1, a second 3 and a third 5, and an attack or a rock 1. Do less, or pass.",
);
pub const TOO_FAR: Bar = Bar(
    "SK-40",
    "cannot get that far in one move. Try a nearer point.",
);

/// One move, with what it costs.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub route: Route,
    pub price: u8,
    pub withdraws: bool,
}

/// What one figure does for one order: a move, an attack, or both.
#[derive(Clone, Copy, Debug)]
pub struct Deed {
    pub figure: PieceId,
    pub movement: Option<Move>,
    pub attack: Option<(Attack, PieceId)>,
}

impl Deed {
    pub fn moving(figure: PieceId, mover: &Mover, route: Route) -> Deed {
        let withdraws = mover.is_withdrawal(route.end);
        Deed {
            figure,
            movement: Some(Move {
                route,
                price: mover.price,
                withdraws,
            }),
            attack: None,
        }
    }

    /// SK-36: an attack costs 1 AP.
    pub fn price(&self) -> u8 {
        self.movement.map_or(0, |movement| movement.price) + u8::from(self.attack.is_some())
    }

    /// Where the figure will be after its move.
    pub fn end(&self, board: &Board) -> Option<Point> {
        self.movement
            .map(|movement| movement.route.end)
            .or(board[self.figure].at())
    }
}

#[derive(Clone, Debug)]
pub enum Intent {
    Setup(Setup),
    Ready,
    Act(Deed),
    PickUpRock(PieceId),
    Group(Vec<PieceId>, Task),
    Pass,
    Stand(Pick, bool),
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) side: Side,
    pub(crate) intent: Intent,
}

impl View {
    pub(crate) fn commander(&self) -> Result<Side, Refusal> {
        self.side()
            .ok_or_else(|| Refusal::new("Only a player gives orders. Join a side first."))
    }
}

impl Board {
    /// SK-33: whether a figure of the phasing side can be activated, or is active.
    pub fn may_act(&self, id: PieceId) -> Result<(), Bar> {
        match self[id].place {
            Place::Casualty => Err(Bar("SK-17", "is a casualty. Pick another figure.")),
            Place::Downed(_) => Err(Bar(
                "SK-17",
                "is Downed, and cannot act until it recovers. Pick another figure.",
            )),
            _ if self.purse.is_done(id) => Err(Bar(
                "SK-33",
                "has finished acting for this phase. Pick another figure, or pass.",
            )),
            Place::Waiting if self.next_to_enter(self[id].who.side) != Some(id) => Err(Bar(
                "SK-88",
                "must wait its turn in the order of march. Try \"move next to\" and a point.",
            )),
            _ if self.purse.ap == 0 => Err(TOO_DEAR),
            _ => Ok(()),
        }
    }

    /// The figures that pass [`Board::may_act`].
    pub fn actors(&self, side: Side) -> impl Iterator<Item = PieceId> + Clone {
        self.of(side)
            .map(|(id, _)| id)
            .filter(|&id| self.may_act(id).is_ok())
    }

    /// The enemies that a side can see, with their points.
    pub fn targets(&self, side: Side) -> impl Iterator<Item = (PieceId, Point)> + Clone {
        self.of(side.enemy())
            .filter_map(|(id, enemy)| Some((id, enemy.seen_at()?)))
    }
}

impl Skirmish {
    /// SK-37: an order is accepted or refused whole, and nothing changes here.
    pub(crate) fn plan(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        let (board, side) = (&view.board, view.commander()?);
        self.check_timing(board, side, order)?;
        let refuse = |id: PieceId| move |bar: Bar| bar.after(self.name(board[id].who));

        let intent = match *order {
            Order::Setup(ref setup) => {
                self.check_setup(board, side, setup)?;
                Intent::Setup(setup.clone())
            }
            Order::Ready => Intent::Ready,
            Order::Move(id, to) => Intent::Act(
                self.plan_move(board, id, |mover| mover.to(to))
                    .map_err(refuse(id))?,
            ),
            Order::Walk(id, ref steps) => Intent::Act(
                self.plan_move(board, id, |mover| mover.along(steps))
                    .map_err(refuse(id))?,
            ),
            Order::Attack(id, attack, target) => Intent::Act(
                self.plan_attack(board, id, attack, target)
                    .map_err(refuse(id))?,
            ),
            Order::PickUpRock(id) => {
                self.may_pick_up_rock(board, id).map_err(refuse(id))?;
                Intent::PickUpRock(id)
            }
            Order::Group(ref picks, task) => {
                let ids: Vec<PieceId> = picks
                    .iter()
                    .flat_map(|pick| pick.figures(board, side))
                    .collect();
                if !ids
                    .iter()
                    .any(|&id| self.plan_task(board, id, task).is_ok())
                {
                    return Err(Refusal::under(
                        "SK-101",
                        "None of those figures can do that now. Order one of them alone to learn why.",
                    ));
                }
                Intent::Group(ids, task)
            }
            Order::Pass => Intent::Pass,
            Order::Stand(pick, stands) => {
                if pick.figures(board, side).is_empty() {
                    return Err(Refusal::under(
                        "SK-17",
                        "A casualty takes no orders. Name a living figure.",
                    ));
                }
                Intent::Stand(pick, stands)
            }
        };
        Ok(Plan { side, intent })
    }

    fn check_timing(&self, board: &Board, side: Side, order: &Order) -> Result<(), Refusal> {
        let is_due = board.due().contains(side.seat());
        let reason = match (board.stage, order) {
            (Stage::Over(_), _) => "The game is over.",
            (_, Order::Stand(..)) => return Ok(()),
            (Stage::Deploying(_), Order::Setup(_) | Order::Ready) if is_due => return Ok(()),
            (Stage::Deploying(_), _) if is_due => {
                "The fight has not begun. Say \"ready\" when your set-up suits you."
            }
            (Stage::Deploying(_), _) => {
                "Your set-up is fixed. Wait for the enemy to finish theirs."
            }
            (_, Order::Setup(_) | Order::Ready) => {
                "The fight has begun, so the set-up is fixed. Move or attack in your phase."
            }
            _ if is_due => return Ok(()),
            _ => {
                "It is the enemy's phase. Until yours you can only change standing orders, with \"stand\" or \"cover\"."
            }
        };
        Err(Refusal::under("SK-84", reason))
    }

    pub(crate) fn plan_move(
        &self,
        board: &Board,
        id: PieceId,
        path: impl FnOnce(&Mover) -> Result<Route, Bar>,
    ) -> Result<Deed, Bar> {
        board.may_act(id)?;
        let mover = self.mover(board, id)?;
        Ok(Deed::moving(id, &mover, path(&mover)?))
    }

    /// The point of an attack's target and the greatest D2 from which it can be made, if the figure
    /// has the means and the target can be attacked so at all.
    fn aim(
        &self,
        board: &Board,
        id: PieceId,
        attack: Attack,
        target: PieceId,
    ) -> Result<(Point, i32), Bar> {
        let limit = match attack {
            Attack::Strike => self.blade(&board[id]).reach,
            _ => self.ammunition(&board[id], attack)?.limit(),
        };
        match (board[target].place, attack) {
            (Place::Standing(at), _) | (Place::Downed(at), Attack::Strike) => Ok((at, limit)),
            (Place::Downed(_), _) => Err(Bar(
                "SK-63",
                "cannot shoot at a Downed figure. Strike it instead.",
            )),
            (Place::Hidden(_) | Place::Unseen, _) => Err(Bar(
                "SK-79",
                "cannot attack a hidden figure. Move to look for it.",
            )),
            _ => Err(Bar(
                "SK-17",
                "cannot attack a figure that is not on the table. Pick another target.",
            )),
        }
    }

    fn bears_from(
        &self,
        board: &Board,
        id: PieceId,
        attack: Attack,
        from: Point,
        (at, limit): (Point, i32),
    ) -> Result<(), Bar> {
        match attack {
            Attack::Strike if from.d2(at) <= limit => Ok(()),
            Attack::Strike => Err(Bar(
                "SK-53",
                "is too far off to strike, even after a move. Move nearer first.",
            )),
            _ if from.d2(at) > limit => Err(Bar(
                "SK-62",
                "is out of range, and no one move gives it a shot. Move nearer first.",
            )),
            _ => self.may_shoot_from(board, id, from, at),
        }
    }

    /// Whether a figure that may act can make an attack from where it stands.
    pub(crate) fn can_attack_now(
        &self,
        board: &Board,
        id: PieceId,
        attack: Attack,
        target: PieceId,
    ) -> bool {
        let (Some(from), Ok(aim)) = (board[id].at(), self.aim(board, id, attack, target)) else {
            return false;
        };
        self.bears_from(board, id, attack, from, aim).is_ok()
    }

    /// SK-100: an attack, after one move if it is not legal from where the figure stands.
    pub(crate) fn plan_attack(
        &self,
        board: &Board,
        id: PieceId,
        attack: Attack,
        target: PieceId,
    ) -> Result<Deed, Bar> {
        board.may_act(id)?;
        let aim = self.aim(board, id, attack, target)?;
        let bears = |from| self.bears_from(board, id, attack, from, aim);
        let unmoved = Deed {
            figure: id,
            movement: None,
            attack: Some((attack, target)),
        };
        let hindrance = match board[id].at().map(bears) {
            Some(Ok(())) => return Ok(unmoved),
            Some(Err(bar)) => bar,
            None => Bar(
                "SK-100",
                "cannot make that attack as it enters. Move it on first.",
            ),
        };

        let mover = self.mover(board, id).or(Err(hindrance))?;
        if mover.price >= board.purse.ap {
            return Err(Bar(
                "SK-100",
                "would have to move first, and you have too few AP for both. Only move, or pick another figure.",
            ));
        }
        let route = mover
            .best(Aim::near(aim.0, aim.1), |from| bears(from).is_ok())
            .ok_or(hindrance)?;
        Ok(Deed {
            attack: unmoved.attack,
            ..Deed::moving(id, &mover, route)
        })
    }

    /// SK-101: a figure shoots if it has a bow or sling and the target is standing, and else strikes.
    pub(crate) fn usual_attack(&self, board: &Board, id: PieceId, target: PieceId) -> Attack {
        if self.kind(board[id].who).has_bow_or_sling() && !board[target].is_downed() {
            Attack::Shoot
        } else {
            Attack::Strike
        }
    }

    /// SK-101: one figure's part in a group order.
    pub(crate) fn plan_task(&self, board: &Board, id: PieceId, task: Task) -> Result<Deed, Bar> {
        match task {
            Task::Attack(target) => {
                self.plan_attack(board, id, self.usual_attack(board, id, target), target)
            }
            Task::Approach(point) => self.plan_move(board, id, |mover| mover.toward(point)),
        }
    }

    /// SK-38 and SK-39.
    pub(crate) fn may_pick_up_rock(&self, board: &Board, id: PieceId) -> Result<(), Bar> {
        board.may_act(id)?;
        let figure = &board[id];
        if self.kind(figure.who).armour.cavalry {
            Err(Bar("SK-39", "is mounted, and only infantry pick up rocks."))
        } else if figure.rock {
            Err(Bar("SK-39", "holds a rock already. Throw it first."))
        } else if figure
            .at()
            .is_some_and(|at| self.field.terrain[at].has_rocks())
        {
            Ok(())
        } else {
            Err(Bar(
                "SK-38",
                "has no rocks underfoot. Move to stony ground, a creek or a ruin.",
            ))
        }
    }

    /// Whether any order is legal for a figure that may act.
    pub(crate) fn has_options(&self, board: &Board, id: PieceId) -> bool {
        let can_attack = |(target, _)| {
            Attack::ALL
                .into_iter()
                .any(|attack| self.can_attack_now(board, id, attack, target))
        };
        self.mover(board, id).is_ok_and(|mover| mover.can_move())
            || self.may_pick_up_rock(board, id).is_ok()
            || board.targets(board[id].who.side).any(can_attack)
    }
}

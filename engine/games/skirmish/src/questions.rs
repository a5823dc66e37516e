//! What a player can ask about a figure: its card, its reach, its dangers and its part in an order.

use sandtable_core::{
    PieceId, Point, Questions, Sighting, prose,
    questions::{Details, Part, Preview, Threat},
};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Place, Purse},
        check::{Deed, Intent},
        movement::within_reach,
        order::{Attack, Order, Pick},
        route::Route,
    },
};

/// The board as a figure would find it at the start of a phase with AP to spare.
fn fresh_phase(board: &Board) -> Board {
    let purse = Purse {
        ap: u8::MAX,
        ..Purse::default()
    };
    Board {
        purse,
        ..board.clone()
    }
}

fn cards(count: u8) -> String {
    prose::count(count, "more card", "more cards")
}

impl Skirmish {
    pub(crate) fn sighting(&self, view: &View, id: PieceId) -> Sighting {
        let (board, figure) = (&view.board, &view.board[id]);
        let is_own = view.side() == Some(figure.who.side);
        Sighting {
            tag: self.tag(board, id),
            name: self.name(figure.who),
            side: Some(figure.who.side),
            at: figure.at().map(Into::into),
            is_own,
            can_act: is_own && board.phasing() == view.side() && board.may_act(id).is_ok(),
        }
    }

    fn tag(&self, board: &Board, id: PieceId) -> String {
        self.roster.tag(board[id].who.label())
    }

    fn tagged(&self, board: &Board, tag: &str) -> Option<PieceId> {
        let living = board.all().filter(|(_, figure)| !figure.is_casualty());
        living
            .map(|(id, _)| id)
            .find(|&id| self.tag(board, id) == tag)
    }

    /// Where a figure's next move could end.
    fn ends(&self, board: &Board, id: PieceId) -> Vec<Point> {
        let mover = self.mover(board, id).ok();
        let routes = mover.iter().flat_map(|mover| mover.routes());
        let mut ends: Vec<Point> = routes.map(|route| route.end).collect();
        ends.sort();
        ends.dedup();
        ends
    }

    /// Whether a figure on one point could shoot or throw at another.
    fn covers(&self, board: &Board, id: PieceId, from: Point, cell: Point) -> bool {
        let missiles = [Attack::Shoot, Attack::ThrowRock].map(|it| self.ammunition(&board[id], it));
        (missiles.iter().flatten()).any(|missile| from.d2(cell) <= missile.limit())
            && from != cell
            && self.may_shoot_from(board, id, from, cell).is_ok()
    }

    /// The points that a figure there could see.
    pub(crate) fn sight_from(&self, at: Point) -> Vec<Point> {
        let points = self.field.grid().points();
        points.filter(|&to| self.field.has_sight(at, to)).collect()
    }

    /// SK-75: all of this is public but a standing order, which a view holds only for its own side.
    fn card(&self, board: &Board, id: PieceId) -> Vec<String> {
        let (figure, kind) = (&board[id], self.kind(board[id].who));
        let blade = self.blade(figure);
        let reach = match within_reach(Point::new(0, 0), blade.reach)
            .map(|at| at.x)
            .max()
        {
            Some(points @ 2..) => format!("up to {points} points away"),
            _ => "on the points beside it".to_owned(),
        };
        let kit = prose::capitalised(&prose::list(&kind.kit, "and"));
        let missile = self.missile(figure).map(|missile| {
            let range = (missile.range).map_or("at any range".to_owned(), |range| {
                format!("up to {range} inches")
            });
            let left = (missile.shots).map_or(String::new(), |shots| {
                format!(", with {} left to throw", shots - figure.thrown)
            });
            format!("Shoots {range}, at +{}{left}.", missile.modifier)
        });
        let rated = |rating: u8, words: String| (rating > 0).then_some(words);
        let state = match figure.place {
            Place::Waiting => "It has yet to enter.",
            Place::Hidden(_) => {
                "Hidden: the enemy cannot see or attack it until it is found, or attacks."
            }
            Place::Unseen => "It is hidden somewhere.",
            Place::Downed(_) => {
                "Downed: it cannot act or be shot, and any strike kills it. It may recover when the turn ends."
            }
            _ if board.purse.is_done(id) => "It has acted this phase.",
            _ => "",
        };
        let cover = figure.at().map(|at| self.field.terrain[at]);
        let lines = [
            Some(state.to_owned()),
            (!kit.is_empty()).then(|| format!("{kit}.")),
            Some(format!("Moves {} inches at a time.", kind.armour.pace)),
            Some(format!(
                "Strikes {reach}, at +{}. Enemies there cannot shoot, and cannot slip past it.",
                blade.modifier
            )),
            missile,
            figure.rock.then(|| "Holds a rock to throw.".to_owned()),
            rated(
                kind.armour.defence,
                format!(
                    "Its armour takes {} off an enemy's strike, and {} off a shot.",
                    kind.melee_defence(),
                    kind.armour.defence
                ),
            ),
            rated(
                kind.bruiser,
                format!(
                    "Bruiser {}: draws {} in melee, and keeps the best.",
                    kind.bruiser,
                    cards(kind.bruiser)
                ),
            ),
            rated(
                kind.tough,
                format!(
                    "Tough {}: draws {} when shot at.",
                    kind.tough,
                    cards(kind.tough)
                ),
            ),
            rated(
                kind.dead_shot,
                format!(
                    "Dead Shot {}: draws {} when it shoots.",
                    kind.dead_shot,
                    cards(kind.dead_shot)
                ),
            ),
            rated(
                kind.leader,
                format!(
                    "Leader {}: its side draws {} for morale.",
                    kind.leader,
                    cards(kind.leader)
                ),
            ),
            cover.and_then(|terrain| {
                let more = terrain.cover_cards();
                rated(
                    more,
                    format!("In {}: draws {} when shot at.", terrain.name(), cards(more)),
                )
            }),
            figure
                .stands
                .then(|| "Stands firm after a near miss.".to_owned()),
            kind.vital
                .then(|| "Its side loses if it is killed.".to_owned()),
            (!kind.goal.is_empty()).then(|| "Its side wins if it reaches its goal.".to_owned()),
        ];
        (lines.into_iter().flatten())
            .filter(|line| !line.is_empty())
            .collect()
    }

    fn part(&self, board: &Board, deed: &Deed) -> Part {
        let start = board[deed.figure].at();
        let steps = |route: Route| start.into_iter().chain(route.steps()).collect();
        Part {
            piece: self.tag(board, deed.figure),
            path: deed.movement.map_or(Vec::new(), |it| steps(it.route)),
            target: deed.attack.map(|(_, target)| self.tag(board, target)),
        }
    }

    /// SK-101: each deed of a group order, supposing that those before it moved nobody else.
    fn rehearse(&self, view: &View, order: &Order) -> Vec<Deed> {
        let (ids, task) = match self.plan(view, order).map(|plan| plan.intent) {
            Ok(Intent::Act(deed)) => return vec![deed],
            Ok(Intent::Group(ids, task)) => (ids, task),
            _ => return Vec::new(),
        };
        let mut board = view.board.clone();
        let act = |id: PieceId| {
            let deed = self.plan_task(&board, id, task).ok()?;
            board.purse.spend(id, deed.price());
            board.purse.active = None;
            let place = if board[id].is_hidden() {
                Place::Hidden
            } else {
                Place::Standing
            };
            board[id].place = place(deed.end(&board)?);
            Some(deed)
        };
        ids.into_iter().filter_map(act).collect()
    }
}

impl Questions for Skirmish {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let living = view.board.all().filter(|(_, figure)| !figure.is_casualty());
        living.map(|(id, _)| self.sighting(view, id)).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let id = self.tagged(&view.board, tag)?;
        let (figure, fresh) = (&view.board[id], fresh_phase(&view.board));
        let mut details = Details {
            lines: self.card(&view.board, id),
            ..Details::default()
        };
        if let Some(at) = figure.at().filter(|_| figure.is_fit()) {
            let reach = self.blade(figure).reach;
            details.moves = self.ends(&fresh, id);
            details.sees = self.sight_from(at);
            details.strikes = (self.field.grid().points())
                .filter(|&to| to != at && (to.d2(at) <= reach || self.covers(&fresh, id, at, to)))
                .collect();
        }
        Some(details)
    }

    /// SK-100: one order is a move and then an attack.
    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let Some(id) = self.tagged(&view.board, tag) else {
            return Vec::new();
        };
        let (figure, mut board) = (&view.board[id], fresh_phase(&view.board));
        board[id].place = Place::Casualty;
        let side = figure.who.side;
        let mut exposed = cells.to_vec();
        exposed.retain(|&cell| !figure.is_hidden() || self.exposes(&board, side, cell));

        let mut enemies: Vec<_> = self.zones(&board, side.enemy()).collect();
        enemies.sort_by_key(|enemy| exposed.first().map(|cell| cell.d2(enemy.at)));
        let stands: Vec<Vec<Point>> = (enemies.iter())
            .map(|enemy| [vec![enemy.at], self.ends(&board, enemy.id)].concat())
            .collect();
        let mut threats = Vec::new();
        for verb in ["strike", "shoot at"] {
            for (enemy, stands) in enemies.iter().zip(&stands) {
                let bears = |from: Point, cell: Point| match verb {
                    "strike" => from != cell && from.d2(cell) <= enemy.reach,
                    _ => self.covers(&board, enemy.id, from, cell),
                };
                let cells: Vec<Point> = exposed
                    .extract_if(.., |cell| stands.iter().any(|&from| bears(from, *cell)))
                    .collect();
                if !cells.is_empty() {
                    let by = self.sighting(view, enemy.id);
                    threats.push(Threat { by, verb, cells });
                }
            }
        }
        threats
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let board = &view.board;
        let Some(id) = self
            .tagged(board, tag)
            .filter(|&id| self.sighting(view, id).can_act)
        else {
            return Vec::new();
        };
        let mut targets: Vec<_> = board.targets(board[id].who.side).collect();
        targets.sort_by_key(|(_, at)| board[id].at().map(|own| own.d2(*at)));
        let barred = |(attack, noun): (Attack, &str)| {
            let tries = targets.iter();
            let bars = tries.map(|&(target, _)| self.plan_attack(board, id, attack, target).err());
            let bar = *bars.collect::<Option<Vec<_>>>()?.first()?;
            let nearest = self.name(board[targets[0].0].who);
            Some(format!("No {noun} at {nearest}: it {}", bar.why()))
        };
        let attack = match self.missile(&board[id]) {
            Some(_) => (Attack::Shoot, "shot"),
            None => (Attack::Strike, "strike"),
        };
        let stuck = self.mover(board, id).err();
        (barred(attack).into_iter())
            .chain(stuck.map(|bar| format!("No move: it {}", bar.why())))
            .collect()
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let (board, deeds) = (&view.board, self.rehearse(view, order));
        let is_sheltered =
            |at: Option<Point>| at.is_some_and(|at| self.field.terrain[at].is_cover());
        let warning = |deed: &Deed| {
            let (figure, risk) = (&board[deed.figure], deed.movement?.route.risk);
            let what = match () {
                () if figure.is_hidden() && risk.seen => "is seen",
                () if risk.creek_tests > 0 => "risks the creek",
                () if is_sheltered(figure.at()) && !is_sheltered(deed.end(board)) => "leaves cover",
                () => return None,
            };
            Some(format!("{} {what}.", self.name(figure.who)))
        };
        let of_group = deeds.iter().filter(|_| matches!(order, Order::Group(..)));
        let price: u8 = deeds.iter().map(Deed::price).sum();
        Preview {
            parts: deeds.iter().map(|deed| self.part(board, deed)).collect(),
            cost: format!("{price} of your {} AP", board.purse.ap),
            warnings: of_group.filter_map(warning).collect(),
        }
    }

    fn without(&self, view: &View, order: &Order, tag: &str) -> Option<Order> {
        let (Order::Group(_, task), left) = (order, self.tagged(&view.board, tag)?) else {
            return None;
        };
        let figures = self
            .rehearse(view, order)
            .into_iter()
            .map(|deed| deed.figure);
        let picks: Vec<Pick> = figures.filter(|&id| id != left).map(Pick::One).collect();
        (!picks.is_empty()).then_some(Order::Group(picks, *task))
    }
}

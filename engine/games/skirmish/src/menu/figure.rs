//! One figure's menus: its attacks, and a handful of destinations that each have a purpose.

use sandtable_core::{
    Dir, PieceId, Point,
    scene::{Ink, Mark},
};

use super::{Choice, Menu, Page, Panel};
use crate::rules::{
    check::Deed,
    movement::Mover,
    order::{Attack, Order},
    route::Route,
    terrain::Terrain,
};

/// The most attacks, and the most destinations, on a figure's first menu.
const ATTACKS: usize = 5;
const DESTINATIONS: usize = 7;

const ODDS: &str = "A shot can Down a figure, which then cannot act, dies to any strike, and may not get up when the turn ends. A strike that wins drives back, Downs or kills, and its risk is that yours is Downed or killed instead.";

/// The best path to each point that a figure can reach.
fn reachable(mover: &Mover) -> Vec<Route> {
    let mut routes: Vec<Route> = mover.routes().collect();
    routes.sort_by_key(|route| (route.end, *route));
    routes.dedup_by_key(|route| route.end);
    routes
}

impl Panel<'_> {
    /// What a player should know before taking a path.
    fn warning(&self, id: PieceId, route: &Route) -> &'static str {
        match (self.board[id].is_hidden(), route.risk.seen) {
            _ if route.risk.creek_tests > 0 => " (creek test)",
            (true, true) => " (seen)",
            (true, false) => " (unseen)",
            (false, _) => "",
        }
    }

    fn attack_choice(&self, deed: &Deed) -> Option<Choice> {
        let (attack, target) = deed.attack?;
        let kind = self.rules.kind(self.board[deed.figure].who);
        let [still, moving] = match attack {
            Attack::Strike if self.board[target].is_downed() => ["Finish off", "Move, finish off"],
            Attack::Strike => ["Strike", "Charge"],
            Attack::Shoot if kind.has_bow_or_sling() => ["Shoot", "Move, shoot"],
            Attack::Shoot => ["Throw at", "Move, throw at"],
            Attack::ThrowRock => ["Hurl rock at", "Move, hurl rock at"],
        };
        let verb = deed.movement.map_or(still, |_| moving);
        let approach = deed.movement.map_or(String::new(), |movement| {
            match movement.route.risk.creek_tests {
                0 => format!("({} AP)", deed.price()),
                _ => "by creek".to_owned(),
            }
        });
        let choice = Choice::order(verb, Order::Attack(deed.figure, attack, target));
        // SK-100: an attack that the creek cuts short is not paid for.
        let is_sure = deed
            .movement
            .is_none_or(|it| it.route.risk.creek_tests == 0);
        let choice = choice.last_if(is_sure && self.is_last(deed.price()));
        Some(choice.on(&self.piece(target)).detail(approach).main())
    }

    fn attack_choices(&self, id: PieceId) -> Vec<Choice> {
        let attacks = self.rules.attacks(self.board, id);
        attacks
            .iter()
            .filter_map(|(_, deed)| self.attack_choice(deed))
            .collect()
    }

    /// Paths with a purpose, the likeliest first, each with the words that go before its end point.
    fn purposes(&self, id: PieceId, mover: &Mover, routes: &[Route]) -> Vec<(String, Route)> {
        let (rules, figure) = (self.rules, &self.board[id]);
        let (field, focus) = (&rules.field, rules.destination(self.board, id));
        let clear = || {
            routes
                .iter()
                .copied()
                .filter(|route| !mover.is_engaged_at(route.end))
        };
        let dry = || clear().filter(|route| route.risk.creek_tests == 0);
        let gains = |route: &Route, point: Point| {
            figure
                .at()
                .is_none_or(|at| route.end.d2(point) < at.d2(point))
        };
        let toward = |point: Point| {
            dry()
                .filter(|route| gains(route, point))
                .min_by_key(|route| (route.end.d2(point), *route))
        };
        let mut purposes = Vec::new();
        let mut offer = |words: String, route: Option<Route>| {
            purposes.extend(route.map(|route| (words, route)))
        };

        let goal =
            Some(("the goal", &rules.kind(figure.who).goal)).filter(|(_, area)| !area.is_empty());
        if let Some((name, area)) = goal.or(rules
            .objective
            .as_ref()
            .map(|objective| (objective.name.as_str(), &objective.area)))
        {
            let inside = routes
                .iter()
                .copied()
                .filter(|route| area.contains(&route.end));
            match inside.min_by_key(|route| (mover.is_engaged_at(route.end), *route)) {
                Some(route) => offer(format!("Into {name},"), Some(route)),
                None => offer(format!("Toward {name},"), toward(area[area.len() / 2])),
            }
        }

        let here = figure
            .at()
            .or(routes.first().map(|route| route.end))
            .unwrap_or(focus);
        let nearest_enemy = self
            .board
            .targets(self.side)
            .min_by_key(|(_, at)| at.d2(here));
        if let Some((enemy, at)) = nearest_enemy {
            if mover.is_engaged() {
                offer(
                    "Withdraw to".to_owned(),
                    dry().max_by_key(|route| route.end.d2(at)),
                );
            } else {
                offer(format!("Toward {},", self.piece(enemy).name), toward(at));
            }
        }

        let mut shelters: Vec<Route> = clear()
            .filter(|route| field.terrain[route.end].is_cover())
            .collect();
        shelters.sort_by_key(|route| (field.patches[route.end], route.risk, route.end.d2(focus)));
        shelters.dedup_by_key(|route| field.patches[route.end]);
        shelters.sort_by_key(|route| (route.risk, route.end.d2(focus)));
        for route in shelters.into_iter().take(2) {
            let within = figure
                .at()
                .is_some_and(|at| field.patches[at] == field.patches[route.end]);
            let lead = if within { "Through" } else { "Into" };
            offer(
                format!("{lead} the {},", field.terrain[route.end].name()),
                Some(route),
            );
        }

        let on = |terrain: Terrain| dry().filter(move |route| field.terrain[route.end] == terrain);
        offer(
            "Onto the bridge,".to_owned(),
            on(Terrain::Bridge).min_by_key(|route| route.end.d2(focus)),
        );
        let across = clear().filter(|route| {
            route.risk.creek_tests > 0 && field.terrain[route.end] != Terrain::Creek
        });
        offer(
            "Across the creek,".to_owned(),
            across
                .filter(|route| gains(route, focus))
                .min_by_key(|route| route.end.d2(focus)),
        );

        let span = i16::from(rules.kind(figure.who).armour.pace);
        let mut compass = [
            (Dir::N, "North"),
            (Dir::E, "East"),
            (Dir::S, "South"),
            (Dir::W, "West"),
        ]
        .map(|(dir, name)| {
            let (dx, dy) = dir.vector();
            (here.offset(dx * span, dy * span), name)
        });
        compass.sort_by_key(|(far, _)| far.d2(focus));
        for (far, name) in compass {
            // A move that gets less than half way is not really in that direction.
            offer(
                format!("{name} to"),
                toward(far).filter(|route| 4 * route.end.d2(far) <= here.d2(far)),
            );
        }
        purposes
    }

    pub(super) fn figure(&self, id: PieceId) -> Option<Menu> {
        let mut choices = self.attack_choices(id);
        let lesson = if choices.is_empty() { "" } else { ODDS };
        if choices.len() > ATTACKS + 1 {
            choices.truncate(ATTACKS);
            choices.push(Choice::page("Other attacks…", Page::Attacks(id)));
        }

        let mut menu = Menu::new(String::new(), Vec::new());
        let mut cost = String::new();
        if let Ok(mover) = self.rules.mover(self.board, id) {
            let routes = reachable(&mover);
            let mut ends = Vec::new();
            for (words, route) in self.purposes(id, &mover, &routes) {
                if ends.len() < DESTINATIONS && !ends.contains(&route.end) {
                    ends.push(route.end);
                    let (end, warning) = (route.end, self.warning(id, &route));
                    let choice =
                        Choice::order(format!("{words} {end}{warning}"), Order::Move(id, end));
                    let choice = choice.or(format!("To {end}{warning}")).to(end);
                    choices.push(choice.last_if(self.is_last(mover.price)));
                }
            }
            if routes.len() > ends.len() {
                choices.push(Choice::page("Somewhere else…", Page::Move(id)));
            }
            if !routes.is_empty() {
                cost = format!("A move costs {} AP.", mover.price);
                menu.marks.push(Mark::Zone {
                    cells: routes.iter().map(|route| route.end).collect(),
                    ink: Ink::Choice,
                });
            }
        }
        if self.rules.may_pick_up_rock(self.board, id).is_ok() {
            let choice = Choice::order("Pick up a rock", Order::PickUpRock(id));
            choices.push(choice.last_if(self.is_last(1)));
        }

        let (piece, ap) = (self.piece(id), self.board.purse.ap);
        let prompt = format!("What does {} do? You have {ap} AP. {cost}", piece.name);
        let menu = Menu {
            prompt: prompt.trim_end().to_owned(),
            choices,
            ..menu.about(piece.tag).teaching(lesson)
        };
        (!menu.choices.is_empty()).then_some(menu)
    }

    pub(super) fn every_attack(&self, id: PieceId) -> Option<Menu> {
        let (piece, choices) = (self.piece(id), self.attack_choices(id));
        let prompt = format!("Whom does {} attack?", piece.name);
        (!choices.is_empty()).then(|| Menu::new(prompt, choices).about(piece.tag))
    }

    pub(super) fn any_move(&self, id: PieceId) -> Option<Menu> {
        let mover = self.rules.mover(self.board, id).ok()?;
        let routes = reachable(&mover);
        let choice = |point: Point| {
            let route = routes.iter().find(|route| route.end == point);
            let warning = route.map_or("", |route| self.warning(id, route));
            Choice::order(
                format!("{}{warning}", self.place(point)),
                Order::Move(id, point),
            )
            .or(format!("{point}{warning}"))
            .to(point)
            .last_if(self.is_last(mover.price))
        };
        let prompt = format!("Where does {} go?", self.name(id));
        Some(
            Menu::points(prompt, routes.iter().map(|route| route.end), choice)
                .about(self.piece(id).tag),
        )
    }
}

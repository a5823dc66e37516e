//! An army's pages: where it marches, how it stands, and its pieces.

use sandtable_core::{Point, paths::Reach, prose};

use super::{Choice, Menu, Page, Panel};
use crate::{
    narration::stance_words,
    rules::{
        check::MAX_ROUTE,
        order::Order,
        state::{Army, Stance},
    },
    scene::Known,
};

/// How many of the nearest places, and of the nearest enemies, an army's first page offers.
const PLACES: usize = 5;
const ENEMIES: usize = 2;

impl Panel<'_> {
    fn about(&self, army: &Army, menu: Menu) -> Menu {
        menu.about(self.rules.tag(self.side, army.number))
    }

    fn reach(&self, army: &Army) -> Reach {
        self.rules.theatre.ways(army.at, self.rules.pace(army))
    }

    /// "2 rounds", if there is a way to go.
    fn takes(&self, army: &Army, reach: &Reach, goal: Point) -> Option<String> {
        let route = reach
            .path(goal)
            .filter(|it| (1..=MAX_ROUTE).contains(&it.len()))?;
        Some(prose::count(
            self.rules.rounds_of(army, &route),
            "round",
            "rounds",
        ))
    }

    /// A march to each place, the nearest first.
    fn marches(&self, army: &Army, reach: &Reach) -> Vec<Choice> {
        let mut places: Vec<_> = self.rules.places.iter().collect();
        places.sort_by_key(|place| reach.cost(place.at));
        let march = |place: &crate::rules::Place| {
            let label = format!("{}, {}", place.name, self.takes(army, reach, place.at)?);
            let choice = Choice::order(label, Order::March(army.number, vec![place.at]));
            Some(choice.or(&place.name).at(place.at))
        };
        places.into_iter().filter_map(march).collect()
    }

    fn attacks(&self, army: &Army, reach: &Reach) -> Vec<Choice> {
        let (rules, mut foes) = (self.rules, Vec::new());
        for (tag, known) in rules.known(self.view) {
            if let Known::Seen(it) = known
                && self.view.common.are_foes(self.side, it.side)
                && let Some(takes) = self.takes(army, reach, it.at)
            {
                let verb = if it.in_sight { "March on" } else { "Look for" };
                let choice = Choice::order(verb, Order::March(army.number, vec![it.at]));
                let choice = choice.on(&rules.sighting(self.view, tag, known));
                foes.push((reach.cost(it.at), choice.detail(format!(", {takes}"))));
            }
        }
        foes.sort_by_key(|(cost, _)| *cost);
        foes.into_iter().map(|(_, it)| it).take(ENEMIES).collect()
    }

    pub(super) fn army(&self, army: &Army) -> Menu {
        let (rules, number, reach) = (self.rules, army.number, self.reach(army));
        let mut choices = self.marches(army, &reach);
        let has_more = choices.len() > PLACES;
        choices.truncate(PLACES);
        choices.extend(self.attacks(army, &reach));
        choices.extend(has_more.then(|| Choice::page("Another place…", Page::Places(number))));
        choices.extend(
            (reach.points().len() > 1).then(|| Choice::page("A cell…", Page::Cells(number))),
        );
        if !army.route.is_empty() {
            choices.push(Choice::order("Halt and rest", Order::Halt(number)));
        }
        for (label, stance) in [
            ("Fight if met", Stance::Engage),
            ("Withdraw if met", Stance::Withdraw),
            ("Garrison this place", Stance::Garrison),
        ] {
            let choice = self.offer(label, Order::Stand(number, stance));
            choices.extend(choice.filter(|_| army.stance != stance));
        }
        if !self.pieces(army).choices.is_empty() {
            choices.push(Choice::page("Split…", Page::Pieces(number)));
        }
        for other in &self.own.armies {
            let choice = self.offer(
                format!("Join {}", other.name),
                Order::Merge(number, other.number),
            );
            choices.extend(choice);
        }

        let roster = prose::join(army.pieces.iter().map(|it| rules.describe(it)), ", ");
        let prompt = format!(
            "{}. It has a move of {}, and {}.\n{roster}.",
            rules.whereabouts(army),
            rules.pace(army),
            stance_words(army.stance)
        );
        let lesson = "A march goes on from round to round. An enemy inside a place is attacked \
                      only by an army that is marching into it.";
        self.about(army, Menu::new(prompt, choices).teaching(lesson))
    }

    pub(super) fn places(&self, army: &Army) -> Menu {
        let prompt = format!("Where does {} march to?", army.name);
        self.about(
            army,
            Menu::new(prompt, self.marches(army, &self.reach(army))),
        )
    }

    pub(super) fn cells(&self, army: &Army) -> Menu {
        let (theatre, pace) = (&self.rules.theatre, self.rules.pace(army));
        let mut cells = theatre.reach(army.at, pace).points()[1..].to_vec();
        cells.sort();
        let prompt = format!("Which cell does {} march to in this round?", army.name);
        let menu = Menu::points(prompt, cells, |at| {
            let label = format!("{}, {at}", theatre.ground(at));
            Choice::order(label, Order::March(army.number, vec![at])).to(at)
        });
        self.about(army, menu.teaching(prose::clip(&theatre.legend(), 600)))
    }

    pub(super) fn pieces(&self, army: &Army) -> Menu {
        let can_go = |&(place, _): &(usize, _)| {
            army.pieces.len() > 1
                && self
                    .piece(army, place)
                    .is_some_and(|it| !it.choices.is_empty())
        };
        let choices = army
            .pieces
            .iter()
            .enumerate()
            .filter(can_go)
            .map(|(place, piece)| {
                Choice::page(self.rules.describe(piece), Page::Piece(army.number, place))
                    .or(&piece.name)
            });
        let prompt = format!("Which piece leaves {}?", army.name);
        self.about(army, Menu::new(prompt, choices.collect()))
    }

    pub(super) fn piece(&self, army: &Army, place: usize) -> Option<Menu> {
        let piece = army.pieces.get(place)?;
        let names = || vec![piece.name.clone()];
        let mut choices = Vec::from_iter(self.offer("A new army", Order::Split(names(), None)));
        choices.extend(self.offer("The garrison", Order::Leave(names())));
        for other in self
            .own
            .armies
            .iter()
            .filter(|it| it.stance != Stance::Garrison)
        {
            choices.extend(self.offer(&other.name, Order::Split(names(), Some(other.number))));
        }
        let prompt = format!("What does {} join?", piece.name);
        Some(self.about(army, Menu::new(prompt, choices)))
    }
}

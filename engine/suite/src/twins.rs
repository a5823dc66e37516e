//! Two games that differ in one secret, and must look the same to everyone who does not know it.

use sandtable_core::{Action, Rng, Ruleset, Seat, Viewer};

use crate::Table;

/// A pair of games with the same luck, whose states the test has made to differ.
pub struct Twins<'r, R: Ruleset> {
    pub games: [Table<'r, R>; 2],
    /// Those who must not be able to tell them apart.
    pub blind: Vec<Viewer>,
}

impl<R: Ruleset> Twins<'_, R> {
    /// Asserts that the blind viewers were told the same of the latest step, and now see the same.
    #[track_caller]
    pub fn assert_alike(&self) {
        let [one, two] = &self.games;
        assert_ne!(
            one.state, two.state,
            "the twins have no secret between them"
        );
        for &viewer in &self.blind {
            assert_eq!(
                one.reports(viewer),
                two.reports(viewer),
                "a leak in what {viewer:?} is told"
            );
            assert_eq!(
                one.favours(viewer),
                two.favours(viewer),
                "a leak in the luck that {viewer:?} may know of"
            );
        }
        self.assert_same_views();
    }

    fn assert_same_views(&self) {
        for &viewer in &self.blind {
            let [one, two] = self.games.each_ref().map(|game| game.view(viewer));
            assert_eq!(one, two, "a leak in the view of {viewer:?}");

            let rules = self.games.each_ref().map(|game| game.rules);
            assert_eq!(
                rules[0].scene(&one),
                rules[1].scene(&two),
                "a leak in the scene of {viewer:?}"
            );
            if viewer.seat().is_some() && !rules[0].status(&one).waiting.is_empty() {
                assert_eq!(
                    rules[0].menu(&one, ""),
                    rules[1].menu(&two, ""),
                    "a leak in the menu of {viewer:?}"
                );
            }
        }
    }

    /// Plays the same random orders in both games, asserting after each that they look alike. It
    /// stops at the end, when the secret is gone, or at a step that shows a difference and has an
    /// event for which `reveals` says that the rules allow it. Returns how many orders were alike.
    pub fn play(&mut self, seed: u64, reveals: impl Fn(&R::Event) -> bool) -> usize {
        self.assert_alike();
        let mut rng = Rng::new(seed);
        let mut orders = 0;
        while let Some(seat) = self.games[0].any_due(&mut rng)
            && let Some(text) = self.shared_order(seat, &mut rng)
        {
            for game in &mut self.games {
                game.attempt(seat, &text).expect("it is legal in both");
            }
            let [one, two] = &self.games;
            let allowed = one
                .events
                .iter()
                .chain(&two.events)
                .any(|(_, event)| reveals(event));
            let differs = |&viewer: &Viewer| {
                one.reports(viewer) != two.reports(viewer) || one.view(viewer) != two.view(viewer)
            };
            if one.state == two.state || allowed && self.blind.iter().any(differs) {
                break;
            }
            self.assert_alike();
            orders += 1;
        }
        orders
    }

    /// An order that a seat can give in both games. A seat that knows the secret may have none.
    fn shared_order(&self, seat: Seat, rng: &mut Rng) -> Option<String> {
        let [one, two] = &self.games;
        let (rules, view) = (one.rules, one.view_of(seat));
        let tapped = rules
            .menu(&view, "")
            .into_iter()
            .flat_map(|menu| menu.choices)
            .filter_map(|choice| match choice.action {
                Action::Order(order) => Some(order),
                Action::Draft(_) => None,
            });
        let orders = (0..8)
            .map(|_| rules.random(&view, rng))
            .chain([rules.default_order(&view)])
            .chain(tapped);
        orders.map(|order| rules.print(&view, &order)).find(|text| {
            let refusal = two.plan(seat, text).err();
            assert!(
                refusal.is_none() || !self.blind.contains(&Viewer::at(seat)),
                "a leak in the refusal of \"{text}\": {refusal:?}"
            );
            refusal.is_none()
        })
    }
}

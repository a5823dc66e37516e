//! What every ruleset promises the umpire, checked at each step of seeded games.

use sandtable_core::{
    Action, Lineup, Options, Questions, Refusal, Rng, Scene, Viewer,
    odds::Fraction,
    prose::{self, width},
    report::Weight,
    scene::{Counter, Lines, Mark},
    snapshot,
};
use sandtable_opponent::{Opponent, Tunable};

use crate::{
    Table,
    gallery::Gallery,
    questions::{menu_fits, pieces_are_known, preview_holds},
    rulings::{any_ruling, rearrange},
};

/// The most orders in one game.
const ORDER_LIMIT: usize = 20_000;
/// The most default orders that may be needed to end one decision.
const DEFAULT_LIMIT: usize = 200;
/// The deepest that menus may nest.
const MENU_DEPTH: usize = 8;
/// How many of the computer's candidates are tried at each step, beside its best.
const CANDIDATES: usize = 3;

/// How many orders follow rulings in set-up.
const OPENING: usize = 16;

/// How a game of the suite chooses its orders.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// Taps buttons at random.
    Tapping,
    Greedy,
    Random,
    /// Random, with an umpire who overrules at random.
    Overruled,
    /// A few orders at random, after rulings in set-up.
    Rearranged,
    /// Nobody turns up.
    Absent,
}

const STYLES: [Style; 5] = [
    Style::Tapping,
    Style::Greedy,
    Style::Random,
    Style::Overruled,
    Style::Absent,
];

/// The suite for one scenario.
pub struct Contract<'a, R: Questions> {
    pub id: &'a str,
    pub rules: &'a R,
    /// Asserts what must hold of every state, such as that pieces and cards are conserved.
    pub invariant: &'a dyn Fn(&R, &R::State),
}

/// Plays a shipped scenario once in each style, checking the contract at every step.
pub fn contract<R: Questions + Opponent>(
    id: &str,
    options: &Options,
    invariant: impl Fn(&R, &R::State),
) {
    let rules: R = crate::load(&crate::scenario(id), options);
    Contract {
        id,
        rules: &rules,
        invariant: &invariant,
    }
    .run(0..STYLES.len() as u64);
}

/// Makes rulings on a shipped scenario's pieces before any order, and checks the contract from there.
pub fn set_up_rulings<R: Questions + Opponent>(
    id: &str,
    options: &Options,
    invariant: impl Fn(&R, &R::State),
) {
    let rules: R = crate::load(&crate::scenario(id), options);
    let contract = Contract {
        id,
        rules: &rules,
        invariant: &invariant,
    };
    (0..8).for_each(|seed| contract.game(seed, Style::Rearranged));
}

impl<R: Questions + Opponent> Contract<'_, R> {
    /// Plays a game for each seed. Any five in a row cover every style.
    pub fn run(&self, seeds: std::ops::Range<u64>) {
        for seed in seeds {
            let style = STYLES[seed as usize % STYLES.len()];
            println!("{}: seed {seed}, {style:?}", self.id);
            self.game(seed, style);
        }
    }

    fn game(&self, seed: u64, style: Style) {
        let (rules, lineup) = (self.rules, self.rules.lineup());
        let (mut table, mut rng) = (Table::seeded(rules, seed), Rng::new(seed));
        let mut gallery = Gallery::open(self.id, &format!("{style:?}"));
        let mut defaults = vec![0; lineup.seats.len()];

        if style == Style::Rearranged {
            rearrange(&mut table, &lineup, &mut rng);
        }

        for number in 0..ORDER_LIMIT {
            if style == Style::Rearranged && number == OPENING {
                return;
            }
            self.position(&table, &lineup, &mut rng);
            gallery.step(&table);
            let Some(seat) = table.any_due(&mut rng) else {
                let reveal = rules.reveal(&table.state);
                scene_fits(&reveal.scene);
                return gallery.end(rules.outcome(&table.state), &reveal);
            };
            if style == Style::Overruled
                && rng.fraction() < 0.1
                && table.rule(&any_ruling(&table, &lineup, &mut rng)).is_ok()
            {
                continue;
            }

            let view = table.view_of(seat);
            let tapped = self
                .tap(&view, &mut rng)
                .expect("a due seat's menus lead to an order");
            self.candidates_are_sound(&view, &mut rng.fork());
            let order = match style {
                Style::Tapping => tapped,
                Style::Greedy => rules.greedy(&view, &mut rng),
                Style::Random | Style::Overruled | Style::Rearranged => {
                    rules.random(&view, &mut rng)
                }
                Style::Absent => rules.default_order(&view),
            };
            self.offer(&view, &rules.default_order(&view));
            self.offer(&view, &order);
            self.odds_add_up(&view, &order);
            preview_holds(rules, &view, &order);
            gallery.order(&table, seat, &order);

            let plan = rules.check(&view, &order).expect("it was offered");
            let undoable = rules.undoable(&view, &plan);
            table.carry_out(plan);
            assert!(
                !(undoable && table.drew),
                "{order:?} is undoable, and drew luck"
            );

            let is_new = table
                .reports(Viewer::at(seat))
                .iter()
                .any(|report| report.weight == Weight::Heading);
            let open = style == Style::Absent && !is_new && rules.due(&table.state).contains(seat);
            defaults[seat.index()] = if open { defaults[seat.index()] + 1 } else { 0 };
            assert!(
                defaults[seat.index()] < DEFAULT_LIMIT,
                "default orders do not end the decision"
            );
        }
        panic!("the game is not over after {ORDER_LIMIT} orders");
    }

    /// Checks one position, and how it looks to one viewer.
    fn position(&self, table: &Table<R>, lineup: &Lineup, rng: &mut Rng) {
        let (rules, state) = (self.rules, &table.state);
        (self.invariant)(rules, state);
        assert_eq!(
            &snapshot::read::<R::State>(&snapshot::write(state)).expect("a saved state loads"),
            state
        );
        assert_eq!(
            rules.due(state).is_empty(),
            rules.outcome(state).is_some(),
            "someone is due until the game is over"
        );
        for (_, event) in &table.events {
            let text = rules.narrate(event).text;
            assert!(
                (1..=600).contains(&width(&text)),
                "a report has 1 to 600 characters: {event:?} is \"{text}\""
            );
        }

        let mut viewers = vec![Viewer::Spectator, Viewer::Umpire];
        for seat in lineup.all_seats().iter() {
            let waits = rules.status(&table.view_of(seat)).waiting.contains(seat);
            assert_eq!(
                waits,
                rules.due(state).contains(seat),
                "a seat knows when it is due"
            );
            viewers.extend([
                Viewer::at(seat),
                Viewer::Player {
                    seat,
                    held: lineup.seats_of(lineup.side_of(seat)),
                },
            ]);
        }
        let viewer = *rng.pick(&viewers).expect("there is a spectator");
        let view = table.view(viewer);
        assert!((1..=100).contains(&width(&rules.status(&view).caption)));
        scene_fits(&rules.scene(&view));
        pieces_are_known(rules, &view, &mut rng.clone());

        // The leak test: another truth behind the same view looks the same.
        let imagined = rules.imagine(&view, rng);
        (self.invariant)(rules, &imagined);
        let again = rules.view(&imagined, viewer);
        assert_eq!(
            again, view,
            "an imagined state gives {viewer:?} another view"
        );
        if viewer.seat().is_some() && !rules.due(state).is_empty() {
            assert_eq!(rules.menu(&view, "no such draft"), None);
            self.tap(&view, rng);
        }
    }

    /// The best of the computer's candidates, and a few others, are legal and have whole reasons.
    fn candidates_are_sound(&self, view: &R::View, rng: &mut Rng) {
        let mut candidates = self.rules.rate(view, &R::Weights::TUNED, rng);
        assert!(!candidates.is_empty(), "a due seat has no candidates");
        assert!(candidates.iter().all(|it| it.score.is_finite()));
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        rng.shuffle(&mut candidates[1..]);
        for candidate in candidates.iter().take(1 + CANDIDATES) {
            self.offer(view, &candidate.order);
            let reason = candidate.reason;
            let text = reason.text(|piece| self.rules.piece_name(view, piece));
            assert!(reason.is_whole() && width(&text) <= 200, "{reason:?}");
        }
    }

    /// Taps through a seat's menus to an order, checking each menu on the way.
    pub(crate) fn tap(&self, view: &R::View, rng: &mut Rng) -> Option<R::Order> {
        let is_shipped = crate::project_path(&format!("scenarios/{}.toml", self.id)).exists();
        let mut draft = String::new();
        for _ in 0..MENU_DEPTH {
            let menu = self
                .rules
                .menu(view, &draft)
                .unwrap_or_else(|| panic!("the draft \"{draft}\" has no menu"));
            menu_fits(self.rules, view, &menu, is_shipped, &mut rng.clone());
            assert!(
                draft.is_empty() || !menu.choices.is_empty(),
                "the draft \"{draft}\" is a dead end"
            );
            assert!(
                self.rules.menu(view, &menu.back).is_some(),
                "Back from \"{draft}\" leads nowhere"
            );
            // A list of every legal point is sampled, to keep the suite quick.
            for choice in &menu.choices {
                if let (Action::Order(order), true) = (
                    &choice.action,
                    rng.fraction() * menu.choices.len() as f32 <= 12.0,
                ) {
                    self.offer(view, order);
                }
            }
            match rng.pick(&menu.choices)?.action.clone() {
                Action::Order(order) => return Some(order),
                Action::Draft(next) => draft = next,
            }
        }
        panic!("menus nest more than {MENU_DEPTH} deep, at \"{draft}\"");
    }

    /// What is offered is accepted, and survives printing and parsing in any letter case.
    pub(crate) fn offer(&self, view: &R::View, order: &R::Order) {
        let text = self.rules.print(view, order);
        assert!(
            !text.contains(';'),
            "\"{text}\" would be read as two orders"
        );
        for typed in [
            text.clone(),
            format!(" {} ", text.to_uppercase().replace(' ', "  ")),
        ] {
            assert_eq!(
                self.rules.parse(view, &typed).as_ref(),
                Ok::<_, &Refusal>(order),
                "reading \"{typed}\""
            );
        }
        if let Err(refusal) = self.rules.check(view, order) {
            panic!("\"{text}\" was offered, and is refused: {refusal}");
        }
    }

    fn odds_add_up(&self, view: &R::View, order: &R::Order) {
        if let Some(odds) = self.rules.odds(view, order) {
            let total: Fraction = odds.outcomes.iter().map(|(_, chance)| chance).sum();
            assert_eq!(total.to_string(), "1", "the odds of {order:?}");
            assert!(
                width(&odds.aim) <= 10,
                "\"{}\" is too long for a button",
                odds.aim
            );
        }
    }
}

fn scene_fits(scene: &Scene) {
    assert!(!scene.words.is_empty(), "a scene is also given in words");
    assert!(
        width(&prose::join(&scene.words, "\n")) <= 3500,
        "the words do not fit a message: {:?}",
        scene.words
    );
    for board in &scene.boards {
        let grid = board.map.grid();
        for mark in &board.marks {
            if let Mark::Label {
                at, text, of: None, ..
            } = mark
            {
                let is_in_a_cell = at.0.fract() == 0.0 && at.1.fract() == 0.0;
                assert!(
                    is_in_a_cell || !matches!(board.map.ruling, Lines::Cells | Lines::Lattice),
                    "\"{text}\" is written beside a cell, and does not say which"
                );
            }
        }
        for Counter { at, name, tag, .. } in &board.counters {
            let on_board = (-0.5..f32::from(grid.width)).contains(&at.0)
                && (-0.5..f32::from(grid.height)).contains(&at.1);
            assert!(on_board, "{name} is drawn off the board");
            assert!(
                tag.chars().count() <= 3,
                "{name}'s tag \"{tag}\" is too long"
            );
        }
    }
}

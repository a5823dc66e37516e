//! Erases a ruleset's types, once for all of them.

use std::{any::Any, sync::Arc};

use sandtable_core::{
    About, Colours, Lineup, Luck, Menu, Missions, Options, Outcome, Point, Refusal, Reveal, Rng,
    Ruling, Scenario, Scene, Seat, Seats, Side, Sighting, Status, Step, Viewer,
    casting::Role,
    fight::Fight,
    file::{Age, Problems},
    fixture::{Aftermath, Fixture},
    forms,
    missions::{Deed, Drill, Errand, Footing, Task},
    odds::Odds,
    questions::{Demand, Details, Pool, Preview, Threat},
    ruleset::Muster,
    scenario::{self, Heading},
    scene::Mark,
    snapshot,
};
use sandtable_opponent::{Candidate, Opponent, Reason, Tunable, play_out, play_watched};

use crate::{Hint, Kind, Moved, Others, Perspective, Player, Position, Rules, Simulated};

impl Kind {
    pub const fn of<R: Missions + Opponent>() -> Kind {
        Kind {
            about: R::ABOUT,
            umpired: false,
            load: load::<R>,
            help: forms::help::<R>,
            schema: scenario::schema::<R::File>,
            recruiting: R::RECRUITING,
        }
    }

    pub const fn umpired(self) -> Kind {
        Kind {
            umpired: true,
            ..self
        }
    }
}

fn load<R: Missions + Opponent>(
    text: &str,
    options: &Options,
    age: Age,
) -> Result<Box<dyn Rules>, Problems> {
    let scenario = Scenario::<R>::load(text, options, age)?;
    Ok(Box::new(Loaded {
        lineup: scenario.rules.lineup(),
        scenario: Arc::new(scenario),
    }))
}

struct Loaded<R> {
    scenario: Arc<Scenario<R>>,
    lineup: Lineup,
}

struct Truth<R: Missions> {
    scenario: Arc<Scenario<R>>,
    state: R::State,
    /// See [`Step::is_held`].
    is_held: bool,
}

struct Seen<R: Missions> {
    scenario: Arc<Scenario<R>>,
    view: R::View,
    others: Others,
}

fn moved<R: Missions + Opponent>(
    scenario: &Arc<Scenario<R>>,
    state: R::State,
    step: Step<R::Event>,
) -> Moved {
    let (surprise, counted) = (step.is_surprise(), step.counted().to_vec());
    let reports = step
        .into_events()
        .into_iter()
        .map(|(audience, event)| (audience, scenario.rules.narrate(&event)));
    Moved {
        reports: reports.collect(),
        counted,
        position: Box::new(Truth::new(scenario, state)),
        order: String::new(),
        undoable: false,
        surprise,
    }
}

fn titled<R>(scenario: &Scenario<R>, scene: Scene) -> Scene {
    Scene {
        title: scenario.heading.title.trim().to_owned(),
        colours: scenario.colours,
        ..scene
    }
}

impl<R: Missions + Opponent> Rules for Loaded<R> {
    fn about(&self) -> About {
        R::ABOUT
    }

    fn heading(&self) -> &Heading {
        &self.scenario.heading
    }

    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn colours(&self) -> Colours {
        self.scenario.colours
    }

    fn has(&self, feature: &str) -> bool {
        let mut switches = self.lineup.switches.iter();
        switches.any(|switch| switch.on && switch.id == feature)
            || self.scenario.rules.features().contains(&(feature, true))
    }

    fn warband_points(&self, side: Side) -> Option<u16> {
        self.scenario.rules.warband_points(side)
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.scenario.rules.roles(side)
    }

    fn rulings(&self) -> &'static [(&'static str, &'static str)] {
        R::RULINGS
    }

    fn start(&self, luck: &mut dyn Luck) -> Moved {
        let mut step = Step::new(luck);
        let state = self.scenario.rules.start(&mut step);
        moved(&self.scenario, state, step)
    }

    fn resume(&self, bytes: &[u8]) -> Result<Box<dyn Position>, snapshot::Error> {
        Ok(Box::new(Truth::new(&self.scenario, snapshot::read(bytes)?)))
    }

    fn cover(&self) -> Scene {
        match self.scenario.rules.cover() {
            Some(scene) => titled(&self.scenario, scene),
            None => {
                let opening = self.start(&mut Rng::new(0)).position;
                let mut scene = opening.seen_by(Viewer::Spectator).scene();
                // Who goes first, and with what, is luck that the real game will draw for itself.
                scene.subtitle.clear();
                for banner in &mut scene.banners {
                    (banner.note, banner.active) = (String::new(), false);
                }
                scene
            }
        }
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.scenario.rules.matchup(attacker, target, ranged)
    }

    fn has_opponent(&self) -> bool {
        R::TEMPERATURE.is_some()
    }

    fn simulate_watched(
        &self,
        players: &[Player],
        seed: u64,
        watcher: Option<&mut dyn FnMut(&Mark)>,
    ) -> Simulated {
        let rules = &self.scenario.rules;
        let played = match watcher {
            Some(watch) => {
                let mut hear = |event| rules.narrate(&event).marks.iter().for_each(&mut *watch);
                play_watched(rules, players, seed, Some(&mut hear))
            }
            None => play_out(rules, players, seed),
        };
        Simulated {
            outcome: played.outcome,
            orders: played.orders,
            visits: played.visits,
            slowest: played.slowest,
            muster: rules.muster(&played.state),
            battles: rules.battles(&played.state),
            milestones: rules.milestones(&played.state),
        }
    }
}

impl<R: Missions> Truth<R> {
    fn new(scenario: &Arc<Scenario<R>>, state: R::State) -> Truth<R> {
        Truth {
            scenario: scenario.clone(),
            state,
            is_held: false,
        }
    }

    fn view(&self, viewer: Viewer) -> R::View {
        self.scenario.rules.view(&self.state, viewer)
    }
}

impl<R: Missions + Opponent> Position for Truth<R> {
    fn snapshot(&self) -> Vec<u8> {
        snapshot::write(&self.state)
    }

    fn due(&self) -> Seats {
        self.scenario.rules.due(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.scenario.rules.outcome(&self.state)
    }

    fn muster(&self) -> Vec<Muster> {
        self.scenario.rules.muster(&self.state)
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.scenario.rules.fixtures(&self.state)
    }

    fn battles(&self) -> Option<u16> {
        self.scenario.rules.battles(&self.state)
    }

    fn settle(&self, number: u16, aftermath: &Aftermath, luck: &mut dyn Luck) -> Moved {
        let (mut state, mut step) = (self.state.clone(), Step::new(luck));
        (self.scenario.rules).settle(&mut state, number, aftermath, &mut step);
        moved(&self.scenario, state, step)
    }

    fn milestones(&self) -> Vec<(String, bool)> {
        self.scenario.rules.milestones(&self.state)
    }

    fn reveal(&self) -> Reveal {
        let reveal = self.scenario.rules.reveal(&self.state);
        Reveal {
            scene: titled(&self.scenario, reveal.scene),
            ..reveal
        }
    }

    fn seen_by(&self, viewer: Viewer) -> Box<dyn Perspective> {
        Box::new(Seen {
            scenario: self.scenario.clone(),
            view: self.view(viewer),
            others: Others::default(),
        })
    }

    fn differs_for(&self, other: &dyn Position, viewer: Viewer) -> bool {
        other
            .as_any()
            .downcast_ref::<Self>()
            .is_none_or(|other| other.view(viewer) != self.view(viewer))
    }

    fn order(
        &self,
        seat: Seat,
        held: Seats,
        text: &str,
        luck: &mut dyn Luck,
    ) -> Result<Moved, Refusal> {
        let (rules, view) = (
            &self.scenario.rules,
            self.view(Viewer::Player { seat, held }),
        );
        let order = rules.parse(&view, text)?;
        let plan = rules.check(&view, &order)?;
        let undoable = rules.undoable(&view, &plan);

        let (mut state, mut step) = (self.state.clone(), Step::new(luck).held(self.is_held));
        rules.apply(&mut state, plan, &mut step);
        Ok(Moved {
            order: rules.print(&view, &order),
            undoable,
            ..moved(&self.scenario, state, step)
        })
    }

    fn rule(&self, ruling: &Ruling, luck: &mut dyn Luck) -> Result<Moved, Refusal> {
        let (mut state, mut step) = (self.state.clone(), Step::new(luck).held(self.is_held));
        self.scenario.rules.rule(&mut state, ruling, &mut step)?;
        Ok(moved(&self.scenario, state, step))
    }

    fn held(&self) -> Box<dyn Position> {
        Box::new(Truth {
            is_held: true,
            ..Truth::new(&self.scenario, self.state.clone())
        })
    }

    fn fights(&self) -> Vec<Fight> {
        self.scenario.rules.fights(&self.state)
    }

    fn knowledge_rulings(&self, seat: Seat) -> Vec<(String, Ruling)> {
        self.scenario.rules.knowledge_rulings(&self.state, seat)
    }

    fn courier_turn(&self) -> Option<u16> {
        self.scenario.rules.courier_turn(&self.state)
    }

    fn ride(&self, from: Seat, to: Seat) -> u16 {
        self.scenario.rules.ride(&self.state, from, to)
    }

    fn overlook(
        &self,
        earlier: &dyn Position,
        seat: Seat,
        piece: &str,
    ) -> Result<Box<dyn Position>, Refusal> {
        let earlier: &Self = earlier.as_any().downcast_ref().expect("it is of this game");
        let mut state = self.state.clone();
        (self.scenario.rules).overlook(&mut state, &earlier.state, seat, piece)?;
        Ok(Box::new(Truth::new(&self.scenario, state)))
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

impl<R: Missions> Seen<R> {
    fn accepted(&self, text: &str) -> Result<R::Order, Refusal> {
        self.accept(self.scenario.rules.parse(&self.view, text)?)
    }

    fn accept(&self, order: R::Order) -> Result<R::Order, Refusal> {
        self.scenario.rules.check(&self.view, &order)?;
        self.others.trim(&self.scenario.rules, &self.view, order)
    }

    fn first_accepted(&self, orders: Vec<R::Order>) -> Option<String> {
        let order = orders.into_iter().find_map(|it| self.accept(it).ok())?;
        Some(self.print(&order))
    }

    fn print(&self, order: &R::Order) -> String {
        self.scenario.rules.print(&self.view, order)
    }
}

impl<R: Missions + Opponent> Perspective for Seen<R> {
    fn status(&self) -> Status {
        self.scenario.rules.status(&self.view)
    }

    fn scene(&self) -> Scene {
        titled(&self.scenario, self.scenario.rules.scene(&self.view))
    }

    fn menu(&self, draft: &str) -> Option<Menu<String>> {
        let menu = self.others.menu(&self.scenario.rules, &self.view, draft)?;
        Some(menu.map(|order| self.print(&order)))
    }

    fn check(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.print(&self.accepted(text)?))
    }

    fn complete(&self, typed: &str) -> Vec<String> {
        forms::complete(&self.scenario.rules, &self.view, typed)
    }

    fn odds(&self, text: &str) -> Result<Option<Odds>, Refusal> {
        Ok(self.scenario.rules.odds(&self.view, &self.accepted(text)?))
    }

    fn offered_odds(&self, text: &str) -> Option<Odds> {
        let rules = &self.scenario.rules;
        let order = rules.parse(&self.view, text).ok()?;
        rules.odds(
            &self.view,
            &self.others.trim(rules, &self.view, order).ok()?,
        )
    }

    fn pieces(&self) -> Vec<Sighting> {
        self.others.disown(self.scenario.rules.pieces(&self.view))
    }

    fn details(&self, tag: &str) -> Option<Details> {
        self.scenario.rules.details(&self.view, tag)
    }

    fn threats(&self, tag: &str, cells: &[Point]) -> Vec<Threat> {
        self.scenario.rules.threats(&self.view, tag, cells)
    }

    fn hindrances(&self, tag: &str) -> Vec<String> {
        self.scenario.rules.hindrances(&self.view, tag)
    }

    fn preview(&self, text: &str) -> Result<Preview, Refusal> {
        Ok(self
            .scenario
            .rules
            .preview(&self.view, &self.accepted(text)?))
    }

    fn without(&self, text: &str, tag: &str) -> Option<String> {
        let (rules, view) = (&self.scenario.rules, &self.view);
        let rest = rules.without(view, &self.accepted(text).ok()?, tag)?;
        rules.check(view, &rest).is_ok().then(|| self.print(&rest))
    }

    fn pool(&self) -> Pool {
        self.scenario.rules.pool(&self.view)
    }

    fn demand(&self, text: &str) -> Demand {
        let demand = |order| self.scenario.rules.demand(&self.view, &order);
        self.accepted(text).map(demand).unwrap_or_default()
    }

    fn leaving(self: Box<Self>, others: Others) -> Box<dyn Perspective> {
        Box::new(Seen { others, ..*self })
    }

    fn drill(&self) -> Drill {
        R::DRILL
    }

    fn footing(&self) -> Footing {
        self.scenario.rules.footing(&self.view)
    }

    fn errand(&self, piece: &str, errand: Errand) -> Option<String> {
        self.first_accepted(self.scenario.rules.errand(&self.view, piece, errand))
    }

    fn chore(&self, is_last: bool) -> Option<String> {
        self.first_accepted(self.scenario.rules.chore(&self.view, is_last))
    }

    fn obstacle(&self, piece: &str, task: &Task) -> Option<&'static str> {
        self.scenario.rules.obstacle(&self.view, piece, task)
    }

    fn objectives(&self) -> Vec<Point> {
        self.scenario.rules.objectives(&self.view)
    }

    fn deeds(&self, text: &str) -> Vec<(String, Deed)> {
        let deeds = |order| self.scenario.rules.deeds(&self.view, &order);
        self.accepted(text).map(deeds).unwrap_or_default()
    }

    fn read(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.print(&self.scenario.rules.parse(&self.view, text)?))
    }

    fn moment(&self) -> Option<u16> {
        self.scenario.rules.moment(&self.view)
    }

    fn default_order(&self) -> String {
        self.print(&self.scenario.rules.default_order(&self.view))
    }

    fn decide(&self, player: Player, rng: &mut Rng) -> String {
        self.print(&player.decide(&self.scenario.rules, &self.view, rng))
    }

    fn hint(&self, rng: &mut Rng) -> Hint {
        let (rules, view) = (&self.scenario.rules, &self.view);
        let mut candidates = rules.rate(view, &R::Weights::TUNED, rng);
        candidates.retain(|it| self.others.trim(rules, view, it.order.clone()).is_ok());
        let pass = || Candidate::new(rules.default_order(view), 0.0, Reason::NOTHING_BETTER);
        let best = Candidate::best(candidates).unwrap_or_else(pass);
        Hint {
            order: self.print(&best.order),
            reason: best.reason.text(|piece| rules.piece_name(view, piece)),
        }
    }
}

//! A game in which one seat has a plan, and the others only ever give their default orders.

use sandtable_core::{
    Options, Point, Refusal, Report, Rng, Seat, Sighting, Viewer, report::Weight,
};
use sandtable_games::{Perspective, Position, Rules};
use sandtable_plans::{Alarms, Edit, Phase, Plan, Wake, Watch};

pub fn rules(scenario: &str) -> Box<dyn Rules> {
    let text = std::fs::read_to_string(format!("../../scenarios/{scenario}.toml")).unwrap();
    let mut options = Options::default();
    options.switches.insert("march".to_owned(), true);
    sandtable_games::load(&text, &options).unwrap()
}

pub struct Table {
    rules: Box<dyn Rules>,
    position: Box<dyn Position>,
    luck: Rng,
    seat: Seat,
    pub plan: Plan,
    pub alarms: Alarms,
    watch: Option<Watch>,
    pub notes: Vec<String>,
}

impl Table {
    /// At the seat's first phase, after each seat has given these orders of its set-up.
    pub fn new(scenario: &str, seat: u8, set_up: &[&str]) -> Table {
        let (rules, mut luck) = (rules(scenario), Rng::new(3));
        let mut table = Table {
            position: rules.start(&mut luck).position,
            rules,
            luck,
            seat: Seat(seat),
            plan: Plan::default(),
            alarms: Alarms::default(),
            watch: None,
            notes: Vec::new(),
        };
        for (seat, order) in (0..).map(Seat).zip(set_up) {
            table.give(seat, order);
        }
        table.await_phase();
        table
    }

    pub fn view(&self) -> Box<dyn Perspective> {
        self.position.seen_by(Viewer::at(self.seat))
    }

    fn public(&self) -> Box<dyn Perspective> {
        self.position.seen_by(Viewer::Spectator)
    }

    pub fn piece(&self, name: &str) -> Sighting {
        let mut pieces = self.view().pieces().into_iter();
        pieces.find(|it| it.is_own && it.name == name).unwrap()
    }

    pub fn place_of(&self, name: &str) -> Point {
        let at = self.piece(name).at.unwrap();
        Point::new(at.0 as i16, at.1 as i16)
    }

    pub fn sentences(&self) -> Vec<String> {
        self.plan.sentences(&*self.view())
    }

    /// Returns whether a new phase began.
    fn give(&mut self, seat: Seat, order: &str) -> bool {
        let moved = self
            .position
            .order(seat, seat.into(), order, &mut self.luck);
        let moved = moved.unwrap_or_else(|refusal| panic!("{order}: {refusal}"));
        self.position = moved.position;
        let reports = moved.reports.iter();
        let public = reports.filter(|(audience, _)| Viewer::Spectator.hears(*audience));
        let news: Vec<&Report> = public.map(|(_, report)| report).collect();
        let public = self.public();
        (self.watch.iter_mut()).for_each(|watch| watch.hear(&*public, news.clone()));
        news.iter().any(|report| report.weight == Weight::Heading)
    }

    pub fn await_phase(&mut self) {
        while !(self.position.due().contains(self.seat) && self.public().footing().is_phase) {
            let seat = self.position.due().first().expect("the game goes on");
            self.give(
                seat,
                &self.position.seen_by(Viewer::at(seat)).default_order(),
            );
        }
    }

    pub fn by_hand(&mut self, order: &str) {
        self.plan.note_order(self.view().deeds(order));
        self.give(self.seat, order);
    }

    pub fn edit(&mut self, text: &str) -> Result<(), Refusal> {
        let (view, mut queue) = (self.view(), Vec::new());
        self.plan.review(&*view);
        for edit in Edit::read(&*view, text)? {
            match edit {
                Edit::Set(tag, task) => self.plan.set(&*view, &tag, task)?,
                Edit::Queue(orders) => queue = orders,
                Edit::Wake(choice) => self.alarms.choose(&choice)?,
                Edit::CarryOn => self.plan.carry_on(&*view),
                _ => {}
            }
        }
        let side = self.rules.lineup().side_of(self.seat);
        let watch = Watch::new(side, self.alarms, &*self.public());
        self.watch = Some(watch.queuing(queue, &self.plan));
        Ok(())
    }

    /// The orders that the plan gives in the seat's next phase.
    pub fn phase(&mut self) -> Result<Vec<String>, Wake> {
        self.await_phase();
        let public = self.public();
        let mut phase = Phase::begin(&self.plan, &mut self.watch, &*public)?;
        let mut orders = Vec::new();
        loop {
            if let Some(wake) = self.watch.iter().find_map(Watch::woken) {
                return Err(wake.clone());
            }
            let (view, public) = (self.view(), self.public());
            let order = phase.next(&mut self.plan, &*view, &*public)?;
            self.notes.append(&mut phase.notes);
            let is_over = self.give(self.seat, &order);
            orders.push(order);
            if is_over || !self.position.due().contains(self.seat) {
                return Ok(orders);
            }
        }
    }

    /// Plays phases until the player is woken, and says why that was.
    pub fn until_woken(&mut self) -> String {
        let wake = std::iter::repeat_with(|| self.phase().err())
            .flatten()
            .next();
        wake.unwrap().0
    }
}

//! The sequence of play (HA-14), from the barrage to the end phase and victory.

use std::cmp::Ordering;

use sandtable_core::{Audience, BySide, Chance, Outcome, Side, Verdict, Viewer, prose};

use crate::{
    file::Method,
    rules::{
        board::Board,
        event::{Event, Fate, Fight, Harm},
        order::Plan,
        play::Play,
        state::{FULL_DECK, Flag, Stage},
        troops::Units,
    },
};

/// The joker's place in the deck, after each side's three kinds of card.
pub const JOKER: usize = 6;

impl Board<'_> {
    /// HA-16 and HA-17: one fewer than the median, the median or one more, for 0, 1 or 2.
    pub fn allowance(self, side: Side, third: u8) -> u8 {
        (self.rules.army(side).median + third - 1).max(1)
    }

    /// HA-127.
    fn judge(self) -> Option<Outcome> {
        let rules = self.rules;
        let name = |side| &rules.army(side).name;
        let won = |side, reason| {
            Some(Outcome {
                verdict: Verdict::Won(side),
                reason,
            })
        };
        let drawn = |reason: &str| {
            Some(Outcome {
                verdict: Verdict::Drawn,
                reason: reason.to_owned(),
            })
        };

        let has_troops = |side| {
            self.grounded(side)
                .any(|(id, _)| rules[id].kind.is_troops())
        };
        match Side::BOTH.map(has_troops) {
            [false, false] => return drawn("Neither side has any troops left."),
            [true, true] => {}
            [first, _] => {
                let loser = Side(first.into());
                return won(
                    loser.enemy(),
                    format!(
                        "{} army has no troops left.",
                        prose::possessive(name(loser))
                    ),
                );
            }
        }

        let areas = || prose::list(&rules.objectives, "and");
        if let Some(side) = rules
            .attacker
            .filter(|&side| self.held(side) == rules.objectives.len())
        {
            return won(side, format!("{} took {}.", name(side), areas()));
        }
        let when = match self.field.exhausted.0 {
            [true, true] => "With both sides exhausted",
            _ if self.field.turn >= rules.turns => "After the last turn",
            _ => return None,
        };
        if let Some(side) = rules.attacker {
            return won(
                side.enemy(),
                format!("{when}, {} had not taken {}.", name(side), areas()),
            );
        }

        let (held, lost) = (
            Side::BOTH.map(|side| self.held(side)),
            Side::BOTH.map(|side| self.sp_lost(side)),
        );
        let (side, ours, theirs) = match held[0].cmp(&held[1]).then(lost[1].cmp(&lost[0])) {
            Ordering::Equal => {
                return drawn(&format!(
                    "{when}, the sides were level in ground and in losses."
                ));
            }
            Ordering::Greater => (Side(0), 0, 1),
            Ordering::Less => (Side(1), 1, 0),
        };
        let margin = match held[0] == held[1] {
            true => format!(
                "held as much ground and had lost {} SP to {}",
                lost[ours], lost[theirs]
            ),
            false => format!(
                "held {} to {}",
                prose::count(held[ours], "objective", "objectives"),
                held[theirs]
            ),
        };
        won(side, format!("{when}, {} {margin}.", name(side)))
    }
}

impl Play<'_, '_> {
    pub fn carry_out(&mut self, plan: Plan) {
        match plan {
            Plan::Deploy { side, standard } => self.deploy(side, standard),
            Plan::Place { unit, at, facing } => self.place(unit, at, facing),
            Plan::Lodge(unit, barrage) => {
                self.state.orders[unit.index()].barrage = barrage.clone();
                self.whisper(self.rules[unit].side, Event::Lodged(unit, barrage));
            }
            Plan::Stand {
                side,
                units,
                setting,
            } => {
                units
                    .iter()
                    .for_each(|id| self.state.orders[id.index()].set(setting));
                self.whisper(side, Event::Stood(units, setting));
            }
            Plan::Ready(side) => self.ready(side),
            Plan::End => self.end_step(),
            Plan::Act(action) => self.act(action),
        }
        self.run_on();
    }

    /// Ends each step in which nothing is left to decide.
    pub fn run_on(&mut self) {
        while let Some(side) = self.state.sequence.active()
            && self.state.sequence.activation.is_none()
            && !self.can_activate(side)
            && self.board().gunners(side).next().is_none()
        {
            self.end_step();
        }
    }

    /// Whether an activation could do anything, as far as its side knows.
    fn can_activate(&self, side: Side) -> bool {
        let ready = || self.board().ready(side);
        if self.state.sequence.left() == 0 || ready().next().is_none() {
            return false;
        }
        // Any unit that is not petrified can at least turn.
        ready().any(|id| !self.unit(id).is(Flag::Petrified)) || {
            let view = self.rules.view_for(self.state, Viewer::at(side.seat()));
            let staff = self.rules.advise(&view);
            staff.is_some_and(|staff| ready().any(|id| !staff.deeds(id).is_empty()))
        }
    }

    fn ready(&mut self, side: Side) {
        self.step.announce(Event::Ready(side));
        if let Stage::Deploying { ready } = &mut self.state.sequence.stage {
            ready[side] = true;
            if *ready == BySide([true; 2]) {
                self.state.sequence.stage = Stage::Acting(side);
                self.begin_turn();
            }
        }
    }

    fn begin_turn(&mut self) {
        self.state.field.next_turn();
        self.state
            .memories
            .iter_mut()
            .for_each(|memory| memory.revealed = Units::default());
        self.step.announce(Event::Turn(self.state.field.turn));
        self.look();

        self.barrage();
        let first = match self.rules.method {
            Method::Dice => self.roll_initiative(),
            Method::Cards => self.draw_cards(),
        };
        self.state.sequence.first = first;
        self.begin_step(first);
    }

    /// HA-15.
    fn roll_initiative(&mut self) -> Side {
        loop {
            let chance = self.step.public();
            let dice = Side::BOTH.map(|side| chance.high_for(side).d6());
            if dice[0] != dice[1] {
                let first = Side((dice[1] > dice[0]).into());
                self.step.announce(Event::Initiative { dice, first });
                return first;
            }
            // A tie is not reported.
            self.step.show_luck(Audience::UMPIRE);
        }
    }

    /// HA-18.
    fn draw_cards(&mut self) -> Side {
        let (mut drawn, mut shown) = (Vec::new(), Vec::new());
        while shown.len() < 2 {
            let card = self
                .step
                .public()
                .for_nobody()
                .weighted(&self.state.sequence.deck);
            if card == JOKER {
                self.state.sequence.deck = FULL_DECK;
                drawn.push(None);
                continue;
            }
            self.state.sequence.deck[card] -= 1;
            let side = Side(card as u8 / 3);
            let allowance = self.board().allowance(side, card as u8 % 3);
            drawn.push(Some((side, allowance)));
            if !shown.contains(&side) {
                shown.push(side);
                self.state.sequence.allowance[side] = allowance;
            }
        }
        self.step.announce(Event::Cards(drawn));
        shown[0]
    }

    /// HA-21: the allowance, then wandering.
    fn begin_step(&mut self, side: Side) {
        let die =
            (self.rules.method == Method::Dice).then(|| self.step.public().high_for(side).d6());
        if let Some(die) = die {
            self.state.sequence.allowance[side] = self.board().allowance(side, (die - 1) / 2);
        }
        let sequence = &mut self.state.sequence;
        (sequence.stage, sequence.used) = (Stage::Acting(side), 0);
        self.step.announce(Event::Step {
            turn: self.state.field.turn,
            side,
            die,
            allowance: sequence.allowance[side],
        });
        self.step.surprise();
        self.wander_all(side);
    }

    /// HA-21: neglected fliers, then bolting creatures.
    fn end_step(&mut self) {
        let Some(side) = self.state.sequence.active() else {
            return;
        };
        self.close_activation();
        self.settle_fliers(side);
        self.bolt_all(side);
        match side == self.state.sequence.first {
            true => self.begin_step(side.enemy()),
            false => self.end_phase(),
        }
    }

    /// HA-125: fires and burning, then endurance, then exhaustion, then victory.
    fn end_phase(&mut self) {
        self.burn();
        for id in self.board().ids() {
            let unit = self.unit(id);
            // HA-95.
            if unit.at().is_some()
                && self.rules[id]
                    .endurance
                    .is_some_and(|turns| self.state.field.turn + 1 >= unit.entered + turns)
            {
                self.remove(id, Fate::Tired);
            }
        }
        for side in Side::BOTH {
            if !self.state.field.exhausted[side]
                && self.board().sp_lost(side) >= self.rules.army(side).exhausted_at
            {
                self.state.field.exhausted[side] = true;
                self.step.announce(Event::Exhausted(side));
            }
        }

        self.state.sequence.used = 0;
        match self.board().judge() {
            Some(outcome) => {
                self.step.announce(Event::Over(outcome.clone()));
                self.state.sequence.stage = Stage::Over(outcome);
            }
            None => self.begin_turn(),
        }
    }

    /// HA-65 and HA-86.
    fn burn(&mut self) {
        for id in self.board().ids() {
            let unit = self.unit(id);
            let in_fire = unit
                .ground()
                .is_some_and(|area| self.board().is_burning(area));
            let lost = u8::from(in_fire) + u8::from(unit.is(Flag::Burning));
            if lost > 0 {
                self.wound(id, lost, Harm::Fire, false);
            }
        }
        for fire in self
            .state
            .field
            .fires
            .iter_mut()
            .filter(|fire| fire.fuel > 0)
        {
            fire.fuel -= 1;
            if fire.fuel == 0 {
                self.step.announce(Fight::BurntOut(fire.at).into());
            }
        }
        self.look();
    }
}

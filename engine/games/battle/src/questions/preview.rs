//! What an order would do, found by rehearsing it on a copy of the board.

use sandtable_core::{
    PieceId, Point, Side, Step,
    chance::Script,
    prose,
    questions::{Demand, Part, Pool, Preview},
};

use crate::rules::{
    board::{Commitment, Deed, Pending, Stage},
    hitch::Hitch,
    movement::USUAL_DIE,
    order::{Action, Aim, Deploy},
    play::Play,
    position::Position,
};

impl Position<'_> {
    fn part(self, id: PieceId, target: Option<PieceId>) -> Part {
        Part {
            piece: self.tag(id),
            path: Vec::new(),
            target: target.map(|target| self.tag(target)),
        }
    }

    pub(super) fn preview_deployment(self, side: Side, deploy: Deploy) -> Preview {
        let parts = match deploy {
            Deploy::Place { unit, .. } => vec![self.part(unit, None)],
            Deploy::Random | Deploy::Line => {
                self.starters(side).map(|id| self.part(id, None)).collect()
            }
            Deploy::Ready => Vec::new(),
        };
        Preview {
            parts,
            ..Preview::default()
        }
    }

    /// The unit whose action waits for a further choice.
    fn unfinished(self) -> Option<PieceId> {
        self.board.pending.map(|pending| match pending {
            Pending::Move(Commitment { unit, .. }) | Pending::Offer(unit) => unit,
            Pending::Picks { general, .. } => general,
        })
    }

    pub(super) fn pool(self) -> Pool {
        Pool {
            points: self.board.activations.map(|left| (left, "activations")),
            acting: self.unfinished().map(|id| self.part(id, None).piece),
            is_exclusive: true,
        }
    }

    /// BA-23: a shot closes the moves, and a strike the shots too.
    pub(super) fn demand(self, action: &Action) -> Demand {
        let parts = self.preview(action).parts;
        let actors = parts.iter().filter_map(|part| self.tagged(&part.piece));
        let actors: Vec<PieceId> = actors.collect();
        let is_free = matches!(action, Action::Strike { .. } | Action::Turn { .. });
        let unpaid = (actors.iter()).filter(|&&id| !self.has(id, Deed::Activated));
        let steps = 1 + u8::from(matches!(action, Action::Strike { .. }));
        Demand {
            price: match is_free || self.board.pending.is_some() {
                true => 0,
                false => unpaid.count() as u8,
            },
            interrupts: self.unfinished().is_some_and(|id| !actors.contains(&id)),
            closes: self.forfeit(action, &actors).map_or(0, |_| steps),
        }
    }

    pub(super) fn preview(self, action: &Action) -> Preview {
        let unfinished = self.unfinished();
        let (units, target) = match *action {
            Action::Move { ref units, aim, .. } => return self.rehearse(units, aim),
            Action::Shoot { ref units, target } => {
                let shooters = self.obeying(units, |id| self.shot(id, target).is_ok());
                (shooters, Some(target))
            }
            Action::Strike { unit, target } => (vec![unit], Some(target)),
            Action::Turn { unit, .. }
            | Action::Roll { unit, .. }
            | Action::Rally { general: unit, .. }
            | Action::Command { general: unit }
            | Action::Heal { caster: unit, .. } => (vec![unit], None),
            Action::Pick(ref units) => (unfinished.iter().chain(units).copied().collect(), None),
            Action::Stay => (Vec::from_iter(unfinished), None),
            Action::End => (Vec::new(), None),
        };
        Preview {
            parts: units.iter().map(|&id| self.part(id, target)).collect(),
            cost: String::new(),
            warnings: Vec::from_iter(self.forfeit(action, &units)),
        }
    }

    /// BA-23: what the rest of the army loses when an order closes the earlier steps.
    fn forfeit(self, action: &Action, actors: &[PieceId]) -> Option<String> {
        let others = (self.board.roster(self.board.active)).filter(|id| !actors.contains(id));
        let (what, losers): (_, Vec<PieceId>) = match action {
            Action::Strike { .. } => {
                let losers = others.filter(|&id| self.can_act(id));
                ("moves and shots", losers.collect())
            }
            Action::Shoot { .. } | Action::Heal { .. } if self.board.stage < Stage::Shooting => {
                let unpaid = actors.iter().filter(|&&id| !self.has(id, Deed::Activated));
                let price = unpaid.count() as u8;
                let has_spare = self.board.activations.is_none_or(|left| left > price);
                let can_pay = |id| has_spare || self.has(id, Deed::Activated);
                let losers = others.filter(|&id| can_pay(id) && self.errand(id).is_ok());
                ("moves", losers.collect())
            }
            _ => return None,
        };
        let names = prose::list(losers.iter().map(|&id| self.name(id)), "and");
        (!losers.is_empty())
            .then(|| format!("This ends your {what} for the turn, with {names} still to go."))
    }

    /// The usual movement die, or the least better one that a charge needs.
    fn fair_die(self, id: PieceId, aim: Aim) -> u8 {
        let suffices = |&die: &u8| match aim {
            Aim::Charge(enemy, _) => self.mover(id, Some(die)).charge_end(enemy).is_some(),
            _ => true,
        };
        (USUAL_DIE..=6).find(suffices).unwrap_or(USUAL_DIE)
    }

    /// BA-112, BA-113: each unit moves among those that went before it.
    fn rehearse(self, units: &[PieceId], aim: Aim) -> Preview {
        let (rules, mut board) = (self.rules, self.board.clone());
        let (mut preview, mut unpaid) = (Preview::default(), Vec::new());
        for id in self.group(units) {
            let before = rules.read(&board);
            let errand = match before.can_march(id, aim, true) {
                Ok(errand) if units.len() == 1 || before.is_on_table(id) => errand,
                Err(Hitch::NoActivation) => {
                    unpaid.push(self.name(id));
                    continue;
                }
                _ => continue,
            };
            let from = match before.is_on_table(id) {
                true => Some(before.at(id)),
                false => before.entry_toward(id, before.goal_of(id, aim)),
            };
            let die = before.fair_die(id, aim).to_string();
            let mut luck: Script = die.parse().expect("a die is a valid script");
            let (board, step) = (&mut board, &mut Step::silent(&mut luck));
            Play { rules, board, step }.march(id, errand, aim, None);

            let after = rules.read(board);
            let (to, target) = (after.at(id), after.opponents(id).next());
            let path = from.filter(|&from| from != to).map(|from| vec![from, to]);
            preview.parts.push(Part {
                path: path.unwrap_or_default(),
                ..self.part(id, target)
            });
            if units.len() != 1 {
                preview.warnings.extend(self.sacrifice(id, to));
            }
        }

        if !unpaid.is_empty() {
            let names = prose::list(unpaid, "and");
            (preview.warnings).push(format!("No activation is left for {names}."));
        }
        if let Some((had, left)) = self.board.activations.zip(board.activations) {
            let had_words = prose::count(had, "activation", "activations");
            preview.cost = format!("{} of your {had_words}", had - left);
        }
        preview
    }

    /// What a unit gives up by going along with a group.
    fn sacrifice(self, id: PieceId, to: Point) -> Option<String> {
        let (from, terrain) = (self.at(id), &self.rules.field.terrain);
        let objective = self.rules.objective.as_ref();
        let what = match objective.filter(|it| it.contains(from) && !it.contains(to)) {
            Some(objective) => format!("leaves {}", objective.name),
            None if terrain[from].is_shelter() && !terrain[to].is_shelter() => {
                format!("leaves the {}", terrain[from].name())
            }
            None if self.enemies(id).any(|enemy| self.shot(id, enemy).is_ok()) => {
                "gives up its shot".to_owned()
            }
            None => return None,
        };
        Some(format!("{} {what}.", self.name(id)))
    }

    /// BA-113: a unit for which there was no activation may take the place of the one left out.
    pub(super) fn without(self, action: &Action, left: PieceId) -> Option<Action> {
        let rest = |units: &[PieceId], can: &dyn Fn(PieceId) -> bool| {
            let mut rest = self.group(units);
            rest.retain(|&id| id != left && self.is_on_table(id) && can(id));
            (!rest.is_empty()).then_some(rest)
        };
        match *action {
            Action::Shoot { ref units, target } => {
                let units = rest(units, &|id| self.shot(id, target).is_ok())?;
                Some(Action::Shoot { units, target })
            }
            Action::Move {
                ref units,
                aim,
                facing,
            } => {
                let units = rest(units, &|id| self.errand(id).is_ok())?;
                let can_charge = |&id: &PieceId| self.can_march(id, aim, false).is_ok();
                let aim = match aim {
                    Aim::Charge(enemy, _) if !units.iter().any(can_charge) => Aim::Near(enemy),
                    _ => aim,
                };
                Some(Action::Move { units, aim, facing })
            }
            _ => None,
        }
    }
}

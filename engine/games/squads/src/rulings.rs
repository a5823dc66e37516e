//! A human umpire's changes to the battle.

use sandtable_core::{
    PieceId, Point, Refusal, Ruling, Side,
    forms::Place,
    prose,
    ruling::{Resolved, no_cards},
    words,
};

use crate::{
    Squads,
    rules::{
        board::{Board, Gun, Phase, UNPLACED},
        event::Event,
        placement::{Aim, Allowance},
        play::Play,
        troops::FigureId,
        vehicles::Doom,
    },
};

/// A whole unit, or one of its figures.
struct Subject {
    name: String,
    unit: PieceId,
    figures: Vec<FigureId>,
}

impl Squads {
    /// Finds the figure that a name such as "Trooper 3.2" or "3.2" means, and puts its unit's name
    /// in its place.
    fn single_out(&self, name: &mut String) -> Result<Option<FigureId>, Refusal> {
        let place = name.trim().rsplit_once('.').map(|(_, place)| place);
        if place.is_none_or(|place| place.parse::<usize>().is_err()) {
            return Ok(None);
        }
        let names = self.all_figures().flat_map(|figure| {
            let unit = self.unit_of(figure);
            let number = format!("{}.{}", unit.tag, figure.0 - unit.figures.start + 1);
            let (kind, entry) = (&unit.kind.name, &self.roster.entry(unit.label).name);
            let title = format!("{} {kind}", self[unit.side].name);
            [kind, entry, &title, ""].map(|name| (figure, format!("{name} {number}")))
        });
        let figure = words::find(name, "a figure", names)?;
        name.clone_from(&self.unit_of(figure).name);
        Ok(Some(figure))
    }

    fn subject(&self, unit: PieceId, figure: Option<FigureId>) -> Subject {
        let (name, figures) = match figure {
            Some(figure) => (self.figure_name(figure), vec![figure]),
            None => (self[unit].name.clone(), self[unit].figures().collect()),
        };
        Subject {
            name,
            unit,
            figures,
        }
    }
}

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let (rules, mut ruling) = (self.rules, ruling.clone());
        let figure = match ruling.piece_mut() {
            Some(name) => rules.single_out(name)?,
            None => None,
        };
        let subject = |unit| rules.subject(unit, figure);
        let lost: Vec<u8> = self.state.board.units.iter().map(|it| it.lost).collect();

        let text = match ruling.resolve(rules, &*self.state, Place)? {
            Resolved::Put(unit, to) => {
                let piece = self.surviving(subject(unit))?;
                format!("moves {} to {}", piece.name, self.set_down(&piece, to)?)
            }
            Resolved::Restore(unit, at) | Resolved::Add(unit, at) => {
                self.bring_back(subject(unit), at)?
            }
            Resolved::Remove(unit) => self.take_off(&self.surviving(subject(unit))?)?,
            Resolved::Wound(unit, amount) => {
                self.adjust_wounds(&self.surviving(subject(unit))?, amount)?
            }
            Resolved::Hide(_) | Resolved::Reveal(_) => {
                let reason = "No figure is ever hidden. Move, add, remove or wound one.";
                return Err(Refusal::under("SQ-78", reason));
            }
            Resolved::Give(..) | Resolved::Take(..) => return Err(no_cards()),
        };
        // What the umpire takes away brings no break test.
        for (unit, lost) in self.state.board.units.iter_mut().zip(lost) {
            unit.lost = lost;
        }
        self.step
            .announce(Event::Ruled(format!("The umpire {text}.")));
        self.distract_watchers();
        self.run_on();
        Ok(())
    }

    /// The part of a named piece that has not been lost.
    fn surviving(&self, mut piece: Subject) -> Result<Subject, Refusal> {
        piece
            .figures
            .retain(|&figure| self.state.board[figure].wounds > 0);
        if piece.figures.is_empty() {
            return Err(format!(
                "{} is out of the game. Add it to bring it back.",
                piece.name
            )
            .into());
        }
        Ok(piece)
    }

    /// Puts one figure on a free point, or several around it. In set-up they keep to their zone, and
    /// a whole unit takes the point as its anchor.
    fn set_down(&mut self, piece: &Subject, at: Point) -> Result<Point, Refusal> {
        let (rules, board, unit) = (self.rules, &mut self.state.board, piece.unit);
        let others = rules
            .living(board, unit)
            .filter(|figure| !piece.figures.contains(figure));
        let others: Vec<FigureId> = others.collect();
        if board[unit].aboard && !others.is_empty() {
            return Err(format!(
                "{} aboard a transport. Move the whole unit first.",
                rules.does(unit, "are")
            )
            .into());
        }
        let mut allowance = Allowance::Board;
        if board.phase == Phase::Deployment {
            rules.check_home(rules[unit].side, at)?;
            allowance = Allowance::Zone;
            if others.is_empty() {
                board[unit].anchor = Some(at);
            }
        }
        board[unit].aboard = false;
        for &figure in &piece.figures {
            board[figure].at = UNPLACED;
        }

        if let [figure] = piece.figures[..] {
            let around = rules.surroundings(board, unit);
            if !around.footing.open.has(at) || around.occupied.has(at) {
                return Err(format!("{at} is solid or taken. Choose an empty point.").into());
            }
            rules.put(board, figure, at);
        } else {
            let strides = rules.place(board, unit, allowance, Aim::Point(at), &others);
            if strides
                .iter()
                .any(|stride| stride.to.is_none() && !others.contains(&stride.figure))
            {
                return Err(Refusal::new(
                    "There is no room for them all. Place them singly.",
                ));
            }
            rules.finish(board, &strides);
        }
        Ok(board[piece.figures[0]].at)
    }

    fn bring_back(&mut self, mut piece: Subject, at: Point) -> Result<String, Refusal> {
        let (rules, board, unit) = (self.rules, &mut self.state.board, piece.unit);
        piece.figures.retain(|&figure| board[figure].wounds == 0);
        if piece.figures.is_empty() {
            return Err(format!(
                "{} has lost nothing. Only lost figures can be added.",
                piece.name
            )
            .into());
        }
        if !rules.is_alive(board, unit) {
            if rules[unit].is_vehicle() {
                let wreck = rules.lead(board, unit);
                board.wrecks.retain(|&other| other != wreck);
            }
            board[unit] = rules.fresh_unit(unit);
            board[unit].aboard = false;
        }
        for &figure in &piece.figures {
            (board[figure].wounds, board[figure].gun) = (rules[unit].kind.wounds, Gun::Ready);
        }
        let whom = match piece.figures[..] {
            [figure] => rules.figure_name(figure),
            _ => format!("{} of {}", piece.figures.len(), piece.name),
        };
        Ok(format!(
            "brings back {whom} at {}",
            self.set_down(&piece, at)?
        ))
    }

    /// A vehicle becomes a wreck, with no passenger doomed.
    fn take_off(&mut self, piece: &Subject) -> Result<String, Refusal> {
        let (rules, board) = (self.rules, &mut self.state.board);
        if rules[piece.unit].is_vehicle() {
            rules.wreck(
                board,
                piece.unit,
                Doom::Nobody,
                self.step.public(),
                &mut Vec::new(),
            );
            self.regroup(rules[piece.unit].side)?;
            return Ok(format!("wrecks {}", piece.name));
        }
        for &figure in &piece.figures {
            rules.remove(board, figure);
        }
        Ok(format!("removes {}", piece.name))
    }

    /// In set-up, deploys a side again if the passengers of a wreck have got out of its zone.
    fn regroup(&mut self, side: Side) -> Result<(), Refusal> {
        let (rules, board) = (self.rules, &mut self.state.board);
        let has_stray = |board: &Board| {
            let mut figures = rules.standing(board);
            figures.any(|it| rules.unit_of(it).side == side && !rules[side].zone.has(board[it].at))
        };
        if board.phase != Phase::Deployment || !has_stray(board) {
            return Ok(());
        }
        rules.deploy(board, side);
        if has_stray(board) {
            let reason = "The zone has no room for its passengers. Remove them first.";
            return Err(Refusal::under("SQ-79", reason));
        }
        Ok(())
    }

    /// Wounds or heals a figure, or the first figure of a unit.
    fn adjust_wounds(&mut self, piece: &Subject, amount: i8) -> Result<String, Refusal> {
        let (rules, board, figure) = (self.rules, &mut self.state.board, piece.figures[0]);
        let name = rules.figure_name(figure);
        if rules[piece.unit].is_vehicle() {
            return Err(Refusal::under(
                "SQ-66",
                "A vehicle has no Wounds. Remove it to wreck it.",
            ));
        }
        let before = board[figure].wounds;
        if amount > 0 {
            rules.wound(board, figure, amount.unsigned_abs());
        } else {
            board[figure].wounds = (before + amount.unsigned_abs()).min(rules.kind(figure).wounds);
        }
        match board[figure].wounds {
            0 => Ok(format!("removes {name}")),
            wounds if wounds == before => Err(format!("That would leave {name} as it is.").into()),
            wounds => Ok(format!(
                "leaves {name} with {}",
                prose::count(wounds, "Wound", "Wounds")
            )),
        }
    }
}

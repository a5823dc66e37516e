//! A human umpire's changes to the battle.

use sandtable_core::{Point, Refusal, Ruling, prose, words};

use crate::{
    battle::{Gun, Phase, UNPLACED},
    event::Event,
    placement::{Aim, Allowance},
    roster::{FigureId, Squads, UnitId},
    turn::Play,
    vehicles::Doom,
};

/// A whole unit, or one of its figures.
struct Piece {
    name: String,
    unit: UnitId,
    figures: Vec<FigureId>,
}

impl Squads {
    /// Reads "Troopers 3" or "3" as a unit, and "Trooper 3.2" or "3.2" as a figure.
    fn read_piece(&self, text: &str) -> Result<Piece, Refusal> {
        let split = text.trim().rsplit_once('.');
        let place = split.and_then(|(unit, place)| Some((unit, place.parse::<usize>().ok()?)));
        let names = self.all_units().flat_map(|unit| {
            let singular = format!("{} {}", self[unit].profile.name, self[unit].number);
            [(unit, self[unit].name.clone()), (unit, singular)]
        });
        let unit = words::find(
            place.map_or(text, |(unit, _)| unit),
            "a unit or figure",
            names,
        )?;

        let (name, mut figures) = (self[unit].name.clone(), self[unit].figures());
        let Some((_, place)) = place else {
            return Ok(Piece {
                name,
                unit,
                figures: figures.collect(),
            });
        };
        let figure = figures.nth(place.wrapping_sub(1)).ok_or_else(|| {
            format!(
                "The figures of {name} are numbered from 1 to {}.",
                self[unit].figures.len()
            )
        })?;
        Ok(Piece {
            name: self.figure_name(figure),
            unit,
            figures: vec![figure],
        })
    }
}

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let rules = self.rules;
        match self.state.battle.phase {
            Phase::Deployment => {
                return Err(Refusal::new(
                    "The forces are still being set up. Rule once round 1 has begun.",
                ));
            }
            Phase::Over => return Err(Refusal::new("The game is over.")),
            Phase::Movement | Phase::Shooting => {}
        }
        let point = |text: &str| {
            let mut words = words::Words::new(text);
            let point = words.point(rules.terrain.grid)?;
            words.end().map(|()| point)
        };
        let lost: Vec<u8> = self
            .state
            .battle
            .units
            .iter()
            .map(|unit| unit.lost)
            .collect();

        let text = match ruling {
            Ruling::Move { piece, to } => {
                let piece = self.surviving(piece)?;
                format!(
                    "moves {} to {}",
                    piece.name,
                    self.set_down(&piece, point(to)?)?
                )
            }
            Ruling::Add { piece, at } => self.bring_back(rules.read_piece(piece)?, point(at)?)?,
            Ruling::Remove { piece } => {
                let piece = self.surviving(piece)?;
                self.take_off(&piece)
            }
            Ruling::Wound { piece, amount } => {
                let piece = self.surviving(piece)?;
                self.adjust_wounds(&piece, *amount)?
            }
            Ruling::Hide { .. } | Ruling::Reveal { .. } => {
                return Err(Refusal::under(
                    "SQ-78",
                    "No figure is ever hidden. Move, add, remove or wound one.",
                ));
            }
            Ruling::Give { .. } | Ruling::Take { .. } => {
                return Err(Refusal::new(
                    "This game has no cards. Move, add, remove or wound a figure.",
                ));
            }
        };
        // What the umpire takes away brings no break test.
        for (unit, lost) in self.state.battle.units.iter_mut().zip(lost) {
            unit.lost = lost;
        }
        self.step
            .announce(Event::Ruled(format!("The umpire {text}.")));
        self.distract_watchers();
        self.run_on();
        Ok(())
    }

    /// The part of a named piece that has not been lost.
    fn surviving(&self, text: &str) -> Result<Piece, Refusal> {
        let mut piece = self.rules.read_piece(text)?;
        piece
            .figures
            .retain(|&figure| self.state.battle[figure].wounds > 0);
        if piece.figures.is_empty() {
            return Err(format!(
                "{} is out of the battle. Add it to bring it back.",
                piece.name
            )
            .into());
        }
        Ok(piece)
    }

    /// Puts one figure on a free point, or several around it.
    fn set_down(&mut self, piece: &Piece, at: Point) -> Result<Point, Refusal> {
        let (rules, battle, unit) = (self.rules, &mut self.state.battle, piece.unit);
        let others = rules
            .living(battle, unit)
            .filter(|figure| !piece.figures.contains(figure));
        let others: Vec<FigureId> = others.collect();
        if battle[unit].aboard && !others.is_empty() {
            return Err(format!(
                "{} aboard a transport. Move the whole unit first.",
                rules.does(unit, "are")
            )
            .into());
        }
        battle[unit].aboard = false;
        for &figure in &piece.figures {
            battle[figure].at = UNPLACED;
        }

        if let [figure] = piece.figures[..] {
            let around = rules.surroundings(battle, unit);
            if !around.footing.open.has(at) || around.occupied.has(at) {
                return Err(format!("{at} is solid or taken. Choose an empty point.").into());
            }
            rules.put(battle, figure, at);
        } else {
            let strides = rules.place(battle, unit, Allowance::Board, Aim::Point(at), &others);
            if strides
                .iter()
                .any(|stride| stride.to.is_none() && !others.contains(&stride.figure))
            {
                return Err(Refusal::new(
                    "The board has no room for them all. Place them singly.",
                ));
            }
            rules.finish(battle, &strides);
        }
        Ok(battle[piece.figures[0]].at)
    }

    fn bring_back(&mut self, mut piece: Piece, at: Point) -> Result<String, Refusal> {
        let (rules, battle, unit) = (self.rules, &mut self.state.battle, piece.unit);
        piece.figures.retain(|&figure| battle[figure].wounds == 0);
        if piece.figures.is_empty() {
            return Err(format!(
                "{} has lost nothing. Only lost figures can be added.",
                piece.name
            )
            .into());
        }
        if !rules.is_alive(battle, unit) {
            if rules[unit].is_vehicle() {
                let wreck = rules.lead(battle, unit);
                battle.wrecks.retain(|&other| other != wreck);
            }
            battle[unit] = rules.fresh_unit(unit);
            battle[unit].aboard = false;
        }
        for &figure in &piece.figures {
            (battle[figure].wounds, battle[figure].gun) = (rules[unit].profile.wounds, Gun::Ready);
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
    fn take_off(&mut self, piece: &Piece) -> String {
        let (rules, battle) = (self.rules, &mut self.state.battle);
        if rules[piece.unit].is_vehicle() {
            rules.wreck(
                battle,
                piece.unit,
                Doom::Nobody,
                self.step.public(),
                &mut Vec::new(),
            );
            return format!("wrecks {}", piece.name);
        }
        for &figure in &piece.figures {
            rules.remove(battle, figure);
        }
        format!("removes {}", piece.name)
    }

    /// Wounds or heals a figure, or the first figure of a unit.
    fn adjust_wounds(&mut self, piece: &Piece, amount: i8) -> Result<String, Refusal> {
        let (rules, battle, figure) = (self.rules, &mut self.state.battle, piece.figures[0]);
        let name = rules.figure_name(figure);
        if rules[piece.unit].is_vehicle() {
            return Err(Refusal::under(
                "SQ-66",
                "A vehicle has no Wounds. Remove it to wreck it.",
            ));
        }
        let before = battle[figure].wounds;
        if amount > 0 {
            rules.wound(battle, figure, amount.unsigned_abs());
        } else {
            battle[figure].wounds =
                (before + amount.unsigned_abs()).min(rules.profile(figure).wounds);
        }
        match battle[figure].wounds {
            0 => Ok(format!("removes {name}")),
            wounds if wounds == before => Err(format!("That would leave {name} as it is.").into()),
            wounds => Ok(format!(
                "leaves {name} with {}",
                prose::count(wounds, "Wound", "Wounds")
            )),
        }
    }
}

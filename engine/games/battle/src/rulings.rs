//! A human umpire's changes to the table.

use sandtable_core::{
    Audience, BySide, Dir, PieceId, Point, Refusal,
    roster::Label,
    ruling::{Resolved, no_cards},
};

use crate::rules::{
    army::MAX_UNITS,
    board::{Layout, Pending, Place, Stage, Unit},
    deployment::with,
    event::Event,
    geometry::{Stance, overlaps},
    hitch::{Hitch, require},
    play::Play,
};

/// How many units an umpire may bring a side up to.
const MOST_UNITS: usize = MAX_UNITS as usize + 4;

/// A point, and perhaps a facing.
type Post = (Point, Option<Dir>);

impl Play<'_, '_> {
    pub fn overrule(
        &mut self,
        ruling: Resolved<PieceId, Post>,
        layouts: &mut BySide<Layout>,
    ) -> Result<(), Refusal> {
        let (id, post) = match ruling {
            Resolved::Put(id, post) => (id, Some(post)),
            Resolved::Restore(id, post) => {
                self.board[id] = self.rules.raise(self.board[id].label);
                (id, Some(post))
            }
            Resolved::Add(like, post) => (self.recruit(like)?, Some(post)),
            Resolved::Remove(id) => {
                self.lose(id);
                (id, None)
            }
            Resolved::Wound(id, amount) => {
                self.board[id].damage = self.board[id].damage.saturating_add_signed(amount);
                if self.position().strength_left(id) == 0 {
                    self.lose(id);
                }
                (id, None)
            }
            Resolved::Hide(_) | Resolved::Reveal(_) => {
                return Err(Refusal::under(
                    "BA-98",
                    "Nothing is hidden but the deployment. Move, add, remove or wound a unit.",
                ));
            }
            Resolved::Give(..) | Resolved::Take(..) => return Err(no_cards()),
        };

        if self.board.stage == Stage::Deployment {
            if let Resolved::Restore(..) | Resolved::Add(..) = ruling {
                self.step.announce(Event::Joined(self.board[id]));
            }
            return self.redeploy(id, post, &mut layouts[self.board[id].side]);
        }
        if let Some(post) = post {
            self.set_down(id, post)?;
        }
        self.step.announce(Event::Overruled(self.board[id]));
        self.drop_stale_actions();
        self.run_on();
        Ok(())
    }

    /// One more unit like this one, which is not yet on the table.
    fn recruit(&mut self, like: PieceId) -> Result<PieceId, Refusal> {
        let Unit { label, side, .. } = self.board[like];
        if self.board.roster(side).count() >= MOST_UNITS {
            return Err(Refusal::new(format!(
                "A side has at most {MOST_UNITS} units. Bring back a lost one instead."
            )));
        }
        // The first of an entry may have no number, and still counts as 1.
        let second = Label { number: 2, ..label };
        let present = self.board.units.iter().map(|unit| unit.label);
        let label = self.rules.roster.another(second, present);
        self.board.units.push(self.rules.raise(label));
        Ok(PieceId(self.board.units.len() as u8 - 1))
    }

    /// BA-99: brings a side's layout up to date with a ruling. Only that side learns of a place.
    fn redeploy(
        &mut self,
        id: PieceId,
        post: Option<Post>,
        layout: &mut Layout,
    ) -> Result<(), Refusal> {
        let unit = self.board[id];
        if let Some((at, facing)) = post {
            self.rules.check_place(self.board, &layout.placed, id, at)?;
            let earlier = layout.placed.iter().find(|(other, _)| *other == id);
            let earlier = earlier.map_or(unit.stance, |&(_, stance)| stance);
            let stance = Stance {
                at,
                facing: facing.unwrap_or(earlier.facing),
            };
            layout.placed = with(&layout.placed, id, stance);
            let placed = Unit {
                place: Place::Table,
                stance,
                ..unit
            };
            self.step
                .tell(Audience::only(unit.side.seat()), Event::Overruled(placed));
        } else {
            layout
                .placed
                .retain(|&(other, _)| self.board[other].place != Place::Lost);
            self.step.announce(Event::Overruled(unit));
        }

        // The side may yet complete its layout, or start it afresh.
        let fits = |placed| self.position().line_up(unit.side, placed).is_some();
        if !fits(layout.placed.clone()) || !fits(Vec::new()) {
            return Err(Refusal::under(
                "BA-99",
                "The army would not fit in its zone. Make that ruling once the battle has begun.",
            ));
        }
        Ok(())
    }

    /// BA-6: not even an umpire can make two units overlap.
    fn set_down(&mut self, id: PieceId, (at, facing): Post) -> Result<(), Refusal> {
        let position = self.position();
        let is_clear = |other| require(!overlaps(at, position.at(other)), Hitch::Overlap(other));
        position
            .can_enter(id, at)
            .and_then(|()| position.others(id).try_for_each(is_clear))
            .map_err(|hitch| position.refusal(id, "go there", hitch))?;

        let unit = &mut self.board[id];
        unit.place = Place::Table;
        unit.stance.at = at;
        unit.stance.facing = facing.unwrap_or(unit.stance.facing);
        self.check_escape(id);
        Ok(())
    }

    /// Calls off the unfinished actions of units that are now engaged or gone.
    fn drop_stale_actions(&mut self) {
        let position = self.position();
        let is_free = |id: &PieceId| position.is_free(*id).is_ok();
        let ordered = self.board.ordered.iter().copied().filter(is_free).collect();
        self.board.pending = self.board.pending.filter(|pending| match pending {
            Pending::Move(commitment) => is_free(&commitment.unit),
            Pending::Picks { general: id, .. } | Pending::Offer(id) => is_free(id),
        });
        self.board.ordered = ordered;
    }
}

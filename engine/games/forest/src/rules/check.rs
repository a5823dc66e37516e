//! Which orders are legal, judged from the sender's view alone (FO-16, FO-52).

use sandtable_core::{
    Card, PieceId, Refusal, Seat, Seats,
    odds::Odds,
    refusal::{Ruled, require},
};

use crate::{
    Forest,
    rules::{
        duel::{Bout, Contest, reds},
        march::Walk,
        notes::Subject,
        order::Order,
        state::{Band, Defence, Label, Shown, Stage, Standing},
        view::{Own, View},
        wood::Tile,
    },
};

/// An accepted order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) seat: Seat,
    pub(crate) deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Walk(Walk),
    Attack(Bout, Label),
    Convince(PieceId),
    /// With no card, a fight draws one and a convincing is given up.
    Answer(Option<Card>),
    Track(Subject),
    Call,
    Horn(PieceId),
    Done,
    Instruct(Defence),
    /// The notes of these parties, which are its player's.
    Share(Seats),
}

impl Forest {
    pub(crate) fn plan(&self, view: &View, order: Order) -> Result<Plan, Refusal> {
        let own = view.commanded()?;
        require(
            !matches!(view.stage, Stage::Over(_)),
            "FO-46",
            "The game is over.",
        )?;
        let deed = match (order, own.go.shown) {
            (Order::Defence(defence), _) => Deed::Instruct(defence),
            (Order::Share, _) => Deed::Share(self.sharers(view)?),
            (_, Some(shown)) => Deed::Answer(self.card_for(own, shown, order)?),
            (_, None) => self.deed(view, own, order)?,
        };
        Ok(Plan {
            seat: own.seat,
            deed,
        })
    }

    pub(crate) fn allows(&self, view: &View, order: Order) -> bool {
        self.plan(view, order).is_ok()
    }

    fn card_for(&self, own: Own, shown: Shown, order: Order) -> Result<Option<Card>, Refusal> {
        let (duel, hand) = (self.duel(shown.contest), own.secrets.hand);
        match order {
            Order::Play(None) => Ok(duel.thrifty(shown.card, hand)),
            Order::Play(Some(card)) if !hand.contains(card) => Err(Refusal::new(format!(
                "{card} is not in your hand. Say play, and the umpire picks your card."
            ))),
            Order::Play(Some(card)) => {
                let reason = "Red cards attack and black cards defend. Say play, and the umpire picks your card, or draws one if you have none.";
                require(duel.allowed(hand).contains(card), "FO-30", reason)?;
                Ok(Some(card))
            }
            Order::GiveUp => {
                let reason = "A fight cannot be given up. Play a card, even a losing one.";
                require(
                    matches!(shown.contest, Contest::Convincing(_)),
                    "FO-34",
                    reason,
                )?;
                Ok(None)
            }
            _ => Err(Refusal::under(
                "FO-16",
                format!(
                    "Answer the {} first. Say play, with or without a card.",
                    shown.card
                ),
            )),
        }
    }

    fn deed(&self, view: &View, own: Own, order: Order) -> Result<Deed, Refusal> {
        let members = view.layout.members(own.seat);
        require(
            !members.is_empty(),
            "FO-38",
            "Your party has no standing hero, so it has no go. Wait until one stands again.",
        )?;
        require(
            view.waiting.contains(own.seat),
            "FO-15",
            "Your go is over. Wait for the next turn.",
        )?;
        Ok(match order {
            Order::Go(way, cards) => {
                // FO-41: wards may go aboard there and end the game.
                let haven = view.landmarks[self.haven].filter(|_| members.meets(self.wards));
                Deed::Walk(Walk::plan(
                    self,
                    &view.layout,
                    own,
                    way,
                    cards,
                    haven.map(Tile::centre),
                )?)
            }
            Order::Attack(who, label) => {
                let band = view
                    .layout
                    .bands_on(own.at.tile)
                    .find(|band| band.label == label);
                let band = band.ok_or_else(|| {
                    Refusal::under(
                        "FO-30",
                        "That band is not on your tile now. Choose another.",
                    )
                })?;
                let bout = self.bout(view, own, who, band);
                Deed::Attack(bout.map_err(|bar| bar.after(self.name(who)))?, label)
            }
            Order::Convince(ward) => {
                self.may_convince(view, own, ward)?;
                Deed::Convince(ward)
            }
            Order::Track(ward) => {
                require(
                    members.iter().any(|who| self.abilities(who).tracker),
                    "FO-43",
                    "Your party has no standing tracker. Try a call.",
                )?;
                require(
                    !own.secrets.tracked,
                    "FO-43",
                    "You have tracked this turn. Try again next turn.",
                )?;
                let has_left = |ward: PieceId| {
                    matches!(
                        view.layout[ward].standing,
                        Standing::Aboard | Standing::Lost
                    )
                };
                require(
                    !ward.is_some_and(has_left),
                    "FO-43",
                    "That one has left the wood. Track another.",
                )?;
                Deed::Track(ward.map_or(Subject::Haven, Subject::Ward))
            }
            Order::Call => require(
                !own.go.called,
                "FO-42",
                "You have called this turn. Try again next turn.",
            )
            .map(|()| Deed::Call)?,
            Order::Horn => {
                let blower = members.iter().find(|&who| self.blasts_left(view, who) > 0);
                let blower = blower.ok_or_else(|| {
                    Refusal::under("FO-43", "Your party has no horn left to blow. Try a call.")
                })?;
                require(
                    !own.go.blown,
                    "FO-43",
                    "You have blown it this turn. Try again next turn.",
                )?;
                Deed::Horn(blower)
            }
            Order::Done => Deed::Done,
            Order::Defence(_) | Order::Share => unreachable!("these need no go"),
            Order::Play(_) | Order::GiveUp => {
                return Err(Refusal::under(
                    "FO-31",
                    "There is no card to answer. Attack or convince first.",
                ));
            }
        })
    }

    /// FO-40.
    pub(crate) fn may_convince(&self, view: &View, own: Own, ward: PieceId) -> Ruled<()> {
        require(
            view.layout.strays_at(own.at).contains(ward),
            "FO-40",
            "you can convince only a stray on your own spot. Walk to it first.",
        )?;
        require(
            !own.go.tried.contains(ward),
            "FO-40",
            "you have tried that stray this turn. Try again next turn.",
        )?;
        require(
            !(view.layout.members(own.seat)).meets(self.abilities(ward).shuns),
            "FO-43",
            "that stray shuns someone in your party. Leave it to another party.",
        )
    }

    pub(crate) fn blasts_left(&self, view: &View, who: PieceId) -> u8 {
        (self.abilities(who).horn.as_ref()).map_or(0, |(_, uses)| uses - view.layout[who].blasts)
    }

    /// FO-32 to FO-34: whether a figure may attack a band on its tile, and how.
    pub(crate) fn bout(&self, view: &View, own: Own, who: PieceId, band: &Band) -> Ruled<Bout> {
        require(
            view.layout[who].standing == Standing::With(own.seat),
            "FO-34",
            "is not standing in your party. Attack with one who is.",
        )?;
        let ranged = band.at != own.at;
        if ranged {
            require(
                self.profile(who).shoot.is_some(),
                "FO-33",
                "cannot shoot, and is not on that spot. Walk there to fight.",
            )?;
            require(
                view.layout.enemies_at(own.at) == 0,
                "FO-33",
                "cannot shoot with an enemy on the same spot. Fight that one.",
            )?;
        }
        let reason = "has attacked, and you hold no red card for another blow. Choose one who has not, or say done.";
        require(
            !reds(own.secrets.hand).is_empty() || !own.go.attacked.contains(who),
            "FO-34",
            reason,
        )?;
        Ok(Bout {
            who,
            kind: band.label.kind,
            ranged,
        })
    }

    /// The figure with the highest modifier among those that may attack a band.
    pub(crate) fn best_attacker(&self, view: &View, own: Own, band: &Band) -> Option<PieceId> {
        let bouts = (view.layout.members(own.seat).iter())
            .filter_map(|who| self.bout(view, own, who, band).ok());
        bouts
            .min_by_key(|&bout| -self.duel(Contest::Attack(bout)).ours)
            .map(|bout| bout.who)
    }

    /// FO-53: an unfinished go.
    pub(crate) fn unattended(&self, view: &View) -> Order {
        let Some(own) = view.own() else {
            return Order::Done;
        };
        if own.go.shown.is_some() {
            return Order::Play(None);
        }
        let hero = view.layout.members(own.seat).iter().next();
        let band = view.layout.bands.iter().find(|band| band.at == own.at);
        (view.layout.strays_at(own.at).iter().map(Order::Convince))
            .chain(
                hero.zip(band)
                    .map(|(hero, band)| Order::Attack(hero, band.label)),
            )
            .find(|&order| self.allows(view, order))
            .unwrap_or(Order::Done)
    }

    pub(crate) fn is_undoable(&self, view: &View, plan: &Plan) -> bool {
        match &plan.deed {
            Deed::Instruct(_) => true,
            // The last to finish sets the enemy going.
            Deed::Done => view.waiting.len() > 1,
            Deed::Walk(walk) => {
                let tile = walk.end().tile;
                let on_tile = (view.parties.iter())
                    .filter(|party| party.seen.is_some_and(|(at, _)| at.tile == tile));
                walk.crosses.is_none()
                    && on_tile.count() == 1
                    && view.landmarks[self.haven] != Some(tile)
            }
            _ => false,
        }
    }

    /// An attack's or a convincing's odds with Thrifty's card, or those of drawing for want of one.
    pub(crate) fn chances(&self, view: &View, order: Order) -> Option<Odds> {
        let own = view.own()?;
        let contest = match self.plan(view, order).ok()?.deed {
            Deed::Attack(bout, _) => Contest::Attack(bout),
            Deed::Convince(ward) if self.friend_of(&view.layout, own.seat, ward).is_none() => {
                Contest::Convincing(ward)
            }
            Deed::Answer(None) => {
                let shown = own
                    .go
                    .shown
                    .filter(|shown| !matches!(shown.contest, Contest::Convincing(_)))?;
                return Some(
                    self.duel(shown.contest)
                        .odds(view.fate, Some(shown.card), |_| None),
                );
            }
            _ => return None,
        };
        let (duel, hand) = (self.duel(contest), own.secrets.hand);
        Some(duel.odds(view.fate, None, |theirs| duel.thrifty(theirs, hand)))
    }
}

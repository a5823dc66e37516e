//! What a player can ask about a card: what it is or could be, and its part in an order.

use sandtable_core::{
    BySide, Questions, Side, Sighting,
    odds::{self, Fraction},
    prose,
    questions::{Demand, Details, Part, Pool, Preview},
};

use crate::{
    Trenches,
    rules::{
        assault::COUNTER_ATTACK,
        cards::{Pile, Rank, Role},
        check::Command,
        front::{Post, Spot},
        odds::{ROLLS, hits},
        order::Order,
        shell::{EXPOSURE, HATE_DICE, SHELL_DICE},
        view::View,
    },
    scene::slot_at,
};

/// Where a side's card is. TR-9: those of one rank in a hand are alike, and are asked about as one.
#[derive(Clone, Copy)]
enum Place {
    Line(Spot),
    Hand(Rank),
}

impl View {
    /// TR-28 and TR-42: a side's hand, as far as the viewer knows it.
    fn hand(&self, side: Side) -> Pile {
        let spied = self.secrets[side.enemy()].and_then(|own| own.spied);
        let held = self.secrets[side].map(|own| own.hand);
        held.or(spied).unwrap_or_default()
    }

    /// Every card that the viewer knows to be in a trench or in a hand.
    fn cards(&self) -> impl Iterator<Item = (Side, Place)> {
        Side::BOTH.into_iter().flat_map(move |side| {
            let line = Spot::all().filter(move |&spot| self.is_filled(side, spot));
            let hand = self.hand(side).kinds().map(Place::Hand);
            (line.map(Place::Line).chain(hand)).map(move |place| (side, place))
        })
    }
}

impl Trenches {
    /// Both sides have a slot B2, so a tag points to its side's half of the picture (TR-44).
    fn tag(&self, side: Side, place: Place) -> String {
        match place {
            Place::Line(spot) => format!("{}{spot}", BySide(['▼', '▲'])[side]),
            Place::Hand(card) => format!("{}{}", BySide(['▽', '△'])[side], self.kind(card).rank),
        }
    }

    fn tagged(&self, view: &View, tag: &str) -> Option<(Side, Place)> {
        (view.cards()).find(|&(side, place)| self.tag(side, place) == tag)
    }

    fn sighting(&self, view: &View, side: Side, place: Place) -> Sighting {
        let (name, at) = match place {
            Place::Line(spot) => {
                let title = view.card(side, spot).map(|card| self.title(card));
                let title = title.unwrap_or("face-down card".to_owned());
                (format!("{title} in {spot}"), Some(slot_at(side, spot)))
            }
            Place::Hand(card) => (format!("{} in hand", self.title(card)), None),
        };
        let is_own = view.side == Some(side);
        Sighting {
            tag: self.tag(side, place),
            name,
            side: Some(side),
            at,
            is_own,
            can_act: is_own && view.front.due().contains(side.seat()),
        }
    }

    /// TR-9 and TR-29: what a card is for.
    fn uses(&self, card: Rank, is_held: bool) -> Vec<String> {
        let kind = self.kind(card);
        let strength = kind.strength;
        let mut lines = vec![match kind.role {
            Role::Battalion | Role::Wild => {
                format!(
                    "Strength {strength}: it adds that to an assault, or to its trench's defence."
                )
            }
            Role::MachineGuns => {
                format!(
                    "Strength {strength}: it adds that to its trench's defence, but never assaults."
                )
            }
            Role::Mortar => format!(
                "It fires a free shell of two dice each turn in its own sector, and one at the strongest attacker when it is assaulted. It adds {strength} to the defence."
            ),
            Role::Recon => {
                "Play it for no order, to turn an enemy trench face up or to see the enemy's hand."
                    .to_owned()
            }
            Role::Barrage => {
                "Play it for one order: every card in an enemy trench takes a shell of two dice."
                    .to_owned()
            }
        }];
        if is_held && kind.role == Role::Wild {
            lines.push(format!(
                "From the hand it can instead be a barrage, a patrol, a flight, or gas that cancels wire and mortars. If kept, it counter-attacks by itself when {COUNTER_ATTACK} more would save a trench."
            ));
        }
        lines
    }

    /// TR-22: the chance that each kind of shell destroys a card that is any of these.
    fn frailty(&self, cards: Pile, face_up: bool) -> String {
        let [hate, shell] = [HATE_DICE, SHELL_DICE].map(|dice| {
            let ways = cards.cards().map(|it| hits(dice, self.size(it, face_up)));
            let total = ROLLS * u32::from(cards.len().max(1));
            odds::percent(&Fraction::new(ways.sum::<u32>().into(), total.into()))
        });
        format!("The hate destroys it {hate} of the time, and a mortar or barrage {shell}.")
    }

    fn known_card(&self, card: Rank, face_up: bool, is_held: bool) -> Vec<String> {
        let mut lines = self.uses(card, is_held);
        if self.role(card).digs_in() {
            let exposure = match face_up {
                true => format!(", with {EXPOSURE} for lying face up"),
                false => String::new(),
            };
            lines.push(format!(
                "Size {}{exposure}: a shell that rolls no more than that destroys it.",
                self.size(card, face_up)
            ));
            lines.push(self.frailty(Pile::from_iter([card]), face_up));
        }
        lines
    }

    /// TR-43: a face-down card, from what the viewer has not yet seen of its deck.
    fn unknown_card(&self, view: &View, side: Side, post: Post) -> Vec<String> {
        let unseen = self.unseen(&view.front, side).minus(view.hand(side));
        let suspects = self.suspects(post, unseen);
        let mean = f32::from(self.strength(suspects.cards())) / f32::from(suspects.len().max(1));
        vec![
            format!(
                "Face down. It is one of the cards not yet seen: {}.",
                self.census(suspects)
            ),
            format!("If all are as likely, its Strength averages {mean:.1}."),
            self.frailty(suspects, false),
        ]
    }

    fn card_in_line(&self, view: &View, side: Side, spot: Spot) -> Vec<String> {
        let post = view.front.posts(side)[spot].unwrap_or_default();
        let (card, face_up) = (view.card(side, spot), post.shown.is_some());
        let mut lines = match card {
            Some(card) => self.known_card(card, face_up, false),
            None => self.unknown_card(view, side, post),
        };
        let states = [
            (card.is_some() && !face_up)
                .then(|| "Face down: the enemy does not know which card it is.".to_owned()),
            post.mark.map(|mark| {
                format!("Marked <{mark}: it outlived a roll of {mark}, so all know that its Size is less.")
            }),
            post.fresh.then(|| {
                "Fresh: it defends, but cannot assault or fire until its next turn.".to_owned()
            }),
            post.fired.then(|| "It has fired in this turn.".to_owned()),
            Some(format!(
                "Its trench in {} has wire {}, which adds to the defence.",
                self.place(spot.sector),
                self.wire(&view.front, side, spot.sector)
            )),
        ];
        lines.extend(states.into_iter().flatten());
        lines
    }
}

impl Command<'_> {
    /// Why one of the player's cards in a trench cannot do what it is there for.
    fn hindrance(&self, spot: Spot) -> Option<String> {
        let (post, sector) = (self.front.posts(self.side)[spot]?, spot.sector);
        let target = self.enemy().in_sector(sector).next();
        let (what, order) = match self.rules.role(self.own.cards[spot]?) {
            Role::Mortar => {
                let target = target.map_or(spot, |(target, _)| target);
                ("shell", Order::Mortar { from: spot, target })
            }
            role if role.is_battalion() => {
                let (wave, gas) = (std::array::from_fn(|slot| slot == spot.slot), None);
                ("assault", Order::Assault { sector, wave, gas })
            }
            _ => return None,
        };
        let bar = self.check(order).err()?;
        let why = match () {
            () if post.fresh => "it was deployed in this turn".to_owned(),
            () if post.fired => "it has fired in this turn".to_owned(),
            () if what == "shell" && target.is_none() => "their trench is empty".to_owned(),
            () => bar.why()[..1].to_lowercase() + &bar.why()[1..],
        };
        Some(format!("No {what}: {why}"))
    }

    /// What to say before an attack that cannot succeed, which may still be made for what it shows.
    fn futility(&self, order: Order) -> Option<String> {
        self.is_hopeless(order).then(|| match order {
            Order::Assault { sector, wave, .. } => {
                let attackers = self.attackers(sector, wave).into_iter().flatten();
                format!(
                    "This assault cannot win. You lose {}, and the enemy trench is turned face up.",
                    prose::list(attackers.map(|card| self.rules.title(card)), "and")
                )
            }
            _ => "No roll of these dice is low enough to destroy anything there.".to_owned(),
        })
    }
}

impl Questions for Trenches {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let sighting = |(side, place)| self.sighting(view, side, place);
        view.cards().map(sighting).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let lines = match self.tagged(view, tag)? {
            (side, Place::Line(spot)) => self.card_in_line(view, side, spot),
            (_, Place::Hand(card)) => self.known_card(card, false, true),
        };
        Some(Details {
            lines,
            ..Details::default()
        })
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        match (Command::new(self, view), self.tagged(view, tag)) {
            (Ok(command), Some((side, Place::Line(spot)))) if side == command.side => {
                command.hindrance(spot).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn pool(&self, view: &View) -> Pool {
        Pool {
            points: (!view.front.is_setting_up()).then_some((view.front.orders, "orders")),
            ..Pool::default()
        }
    }

    fn demand(&self, view: &View, order: &Order) -> Demand {
        match order {
            Order::End | Order::Ready { .. } => Demand::FINISH,
            _ => Demand {
                price: u8::from(order.is_costly() && !view.front.is_setting_up()),
                ..Demand::default()
            },
        }
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let Some(command) = Command::new(self, view).ok().filter(|it| it.allows(*order)) else {
            return Preview::default();
        };
        let (side, mut target) = (command.side, None);
        let mut cards: Vec<Place> = match *order {
            Order::Deploy(card, _) => vec![Place::Hand(card)],
            Order::Lift(spot) => vec![Place::Line(spot)],
            Order::Discard(cards) => cards.kinds().map(Place::Hand).collect(),
            Order::Assault { sector, wave, .. } => {
                let spots = sector.spots().filter(|spot| wave[spot.slot]);
                spots.map(Place::Line).collect()
            }
            Order::Mortar { from, target: spot } => {
                target = Some(self.tag(side.enemy(), Place::Line(spot)));
                vec![Place::Line(from)]
            }
            _ => Vec::new(),
        };
        cards.extend(order.played().map(Place::Hand));
        let part = |place| Part {
            piece: self.tag(side, place),
            path: Vec::new(),
            target: target.clone(),
        };
        let cost = match view.front.orders {
            _ if !order.is_costly() || view.front.is_setting_up() => String::new(),
            1 => "your last order".to_owned(),
            left => format!("1 of your {left} orders"),
        };
        Preview {
            parts: cards.into_iter().map(part).collect(),
            cost,
            warnings: command.futility(*order).into_iter().collect(),
        }
    }
}

//! Places in a campaign that wait for someone's consent.

use sandtable_core::Refusal;

use super::CampaignChange;
use crate::{
    Caller, Text, UserId,
    model::{
        fault::refuse,
        ledger::{Offer, Place},
        screen::text,
    },
    screens,
};

/// The most that wait at once. A new one displaces the oldest.
const OFFERS: usize = 10;

impl CampaignChange {
    /// Asks those who must answer, unless they have been asked already.
    pub fn put(&mut self, by: UserId, offer: Offer) {
        let ledger = &mut self.campaign.ledger;
        if ledger.offers.contains(&offer) {
            return;
        }
        let is_rival = |other: &Offer| match (&other.place, &offer.place) {
            (Place::Of { leaver: old, .. }, Place::Of { leaver, .. }) => old.id == leaver.id,
            _ => false,
        };
        (ledger.offers).retain(|other| other.newcomer.id != offer.newcomer.id && !is_rival(other));
        ledger.offers.insert(0, offer.clone());
        ledger.offers.truncate(OFFERS);

        let deciders = ledger.deciders(&offer);
        self.summon(
            by,
            screens::campaign::offer(&self.campaign, &offer),
            deciders,
        );
    }

    /// Takes away the offer that a button means. `may_also` can answer besides its deciders.
    fn take_offer(
        &mut self,
        user: UserId,
        newcomer: UserId,
        may_also: bool,
    ) -> Result<Offer, Refusal> {
        let ledger = &mut self.campaign.ledger;
        let Some(offer) = ledger.offer_to(newcomer).cloned() else {
            refuse!("That has already been settled.");
        };
        if !may_also && !ledger.deciders(&offer).contains(&user) {
            refuse!("That is not for you to answer.");
        }
        ledger.offers.retain(|other| *other != offer);
        Ok(offer)
    }

    pub fn accept(&mut self, caller: &Caller, newcomer: UserId) -> Result<Text, Refusal> {
        let Offer { newcomer, place } = self.take_offer(caller.person.id, newcomer, false)?;
        match place {
            Place::On(side) => self.enrol(&newcomer, side),
            Place::Of { leaver, by } => self.replace(&by, leaver, Some(newcomer)),
        }
    }

    /// Whoever runs the campaign can also decline, which takes back an offer of their own.
    pub fn decline(&mut self, caller: &Caller, newcomer: UserId) -> Result<Text, Refusal> {
        let (person, keeper) = (&caller.person, self.campaign.ledger.keeper.id);
        let may_also = caller.moderator || [keeper, newcomer].contains(&person.id);
        let offer = self.take_offer(person.id, newcomer, may_also)?;
        if person.id != newcomer && matches!(offer.place, Place::On(_)) {
            self.campaign.ledger.turned_away.push(newcomer);
        }
        let news = match person.id == newcomer {
            true => text![person, " has declined the place."],
            false => text![person, " has said no to ", &offer.newcomer, "."],
        };
        self.announce(screens::campaign::about(&self.campaign, news.clone()));
        Ok(news)
    }
}

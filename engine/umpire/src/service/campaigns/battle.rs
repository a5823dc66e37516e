//! Opens a campaign's next battle, and carries the campaign's changes into it.

use sandtable_core::{Options, Refusal, Side};

use super::CampaignTransaction;
use crate::{
    Caller, CampaignPlan, Fault, Person, Problem, Span, Text, UserId,
    campaign::{OrderOfBattle, Progress},
    model::{game::Source, outbox::OutboxRow, screen::text},
    play::campaign::CampaignEffect,
    screens,
};

impl CampaignTransaction {
    pub async fn carry_out(&mut self, caller: &Caller) -> Result<(), Problem> {
        let server = self.change.campaign.ledger.server;
        for effect in std::mem::take(&mut self.change.effects) {
            match (effect, &mut self.game) {
                (CampaignEffect::RequireRoom, _) => self.umpire.require_room(caller).await?,
                (CampaignEffect::RequireRoomToKeep(user), _) => {
                    self.umpire.require_room_to_keep(server, user).await?
                }
                (_, None) => {}
                (CampaignEffect::Move(person, side), Some(game)) => {
                    game.run(|it| it.move_in_lobby(caller, &person, side))
                        .await?;
                }
                (
                    CampaignEffect::Substitute {
                        by,
                        leaver,
                        successor,
                        side,
                    },
                    Some(game),
                ) => {
                    game.run(|it| it.substitute(caller, &by, &leaver, successor.as_ref(), side))
                        .await?;
                }
                (CampaignEffect::CloseLobby, Some(game)) => {
                    game.close_lobby("Its campaign has moved on.".to_owned())
                }
                (CampaignEffect::LetGo, Some(game)) => game.record().campaign = None,
            }
        }
        Ok(())
    }

    /// The next battle, with the rosters as they stand.
    pub async fn order_of_battle(&self) -> Result<OrderOfBattle, Problem> {
        self.change.require_unfinished()?;
        let (papers, results) = (
            self.change.campaign.papers.clone(),
            self.change.campaign.ledger.results.clone(),
        );
        let cast = move || {
            let plan = CampaignPlan::read(&papers.text).ok()?;
            let progress = Progress::after(&plan, &results);
            OrderOfBattle::next(&progress, papers.scenarios.get(progress.next?)?)
        };
        let order = tokio::task::spawn_blocking(cast)
            .await
            .map_err(Fault::from)?;
        Ok(order.ok_or(Fault::Unreadable("campaign"))?)
    }

    /// Opens the next battle's lobby, with everyone in their places.
    pub async fn open_battle(&mut self, caller: &Caller) -> Result<Text, Problem> {
        self.change.require_unfinished()?;
        if let Some((room, has_started)) = self.whereabouts().await? {
            // The keeper can take the lobby over, so that no player can hold it up.
            let is_keeper = self.change.campaign.ledger.keeper.id == caller.person.id;
            if let Some(lobby) = self.game.as_mut().filter(|_| is_keeper && !has_started) {
                lobby.record().opener = caller.person.clone();
                lobby.post(OutboxRow::Lobby);
            }
            return Ok(text![
                "The battle is already open in ",
                Span::Channel(room),
                "."
            ]);
        }
        let ledger = &self.change.campaign.ledger;
        let seated: Vec<(&Person, Side)> = (ledger.players.iter())
            .filter_map(|(person, side)| Some((person, self.change.seat_of(*side)?)))
            .collect();
        if seated.is_empty() {
            return Err(Refusal::own("Nobody plays a side in the next battle. Join one with /campaign join, or type in a result with /campaign record.").into());
        }

        let order = self.order_of_battle().await?;
        let there = Caller {
            channel: ledger.channel,
            parent: (!ledger.threaded).then_some(ledger.channel),
            ..caller.clone()
        };
        let source = Source::new(order.scenario.clone());
        let options = Options {
            casting: order.casting.clone(),
            ..Options::default()
        };
        let mut change = self
            .umpire
            .found(&there, source, options, ledger.pace)
            .await?;
        change.record().campaign = Some(ledger.id);
        // Anyone can join until the first Start, so it is the keeper's, who thereby admits them.
        if !self.change.has_begun() && ledger.keeper.id != UserId::ANONYMOUS {
            change.record().opener = ledger.keeper.clone();
        }
        for &(person, seat) in &seated {
            change
                .run(|it| it.move_in_lobby(caller, person, Some(seat)))
                .await?;
        }
        change.record().desk.umpire = ledger.umpired.then(|| ledger.keeper.clone());

        let screen =
            screens::campaign::order_of_battle(&self.change.campaign, &order, &change.game);
        let parties = change.game.record.parties();
        change.summon(caller.person.id, screen, parties);

        let answer = text![
            "The lobby is open in ",
            Span::Channel(ledger.channel),
            ", with everyone in their places. ",
            &change.game.record.opener,
            " presses Start there."
        ];
        self.change.campaign.ledger.battle = Some((change.game.id, order.fielded()));
        self.game = Some(change);
        Ok(answer)
    }
}

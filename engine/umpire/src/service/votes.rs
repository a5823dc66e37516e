//! A channel's votes on what to play: calling one, voting, and opening the winner's lobby.

use crate::{
    Caller, ChannelId, Delivery, Fault, Post, Problem, Queue, Route, Screen, Span, Umpire,
    deck::channel::ChannelState,
    model::{
        choosing::{Offer, Wish},
        fault::refuse,
        outbox::{OutboxRow, Purpose, Subject, Ticket},
        screen::{bold, text},
        vote::{CHANNEL_VOTES, Vote},
    },
    screens::chooser,
    store::{Batch, Queued},
};

impl Umpire {
    pub(super) async fn call_vote(
        &self,
        caller: &Caller,
        wish: Wish,
        offers: Vec<Offer>,
    ) -> Result<Screen, Problem> {
        if offers.len() < 2 {
            refuse!("There is nothing to choose between now. /game new starts again.");
        }
        let _turn = self.turn_in(Queue::Channel(caller.channel)).await;
        let (mut state, now) = (
            self.store().channel_state(caller.channel).await?,
            self.now().moment,
        );
        let called = Screen::saying(
            "The vote is in this channel. You have a vote too, and can close it at any time.",
        );
        let is_open = |vote: &Vote| vote.winner.is_none() && !vote.has_lapsed(now);
        // A double tap calls it once.
        let is_same = |vote: &Vote| {
            vote.host.id == caller.person.id && vote.wish == wish && vote.offers == offers
        };
        if state
            .votes
            .iter()
            .any(|vote| vote.id == caller.interaction || is_open(vote) && is_same(vote))
        {
            return Ok(called);
        }
        state
            .votes
            .retain(|vote| is_open(vote) && vote.host.id != caller.person.id);
        if state.votes.len() >= CHANNEL_VOTES {
            refuse!(
                "This channel has {CHANNEL_VOTES} open votes, which is the most. Vote in one of those, or open a game yourself."
            );
        }
        state.votes.push(Vote {
            id: caller.interaction,
            host: caller.person.clone(),
            server: caller.server,
            wish,
            offers,
            ballots: Vec::new(),
            called: now,
            message: None,
            winner: None,
        });
        self.save_vote(caller, &state, caller.interaction).await?;
        Ok(called)
    }

    pub(super) async fn cast_vote(
        &self,
        caller: &Caller,
        id: u64,
        offer: usize,
    ) -> Result<Screen, Problem> {
        let _turn = self.turn_in(Queue::Channel(caller.channel)).await;
        let mut state = self.store().channel_state(caller.channel).await?;
        let vote = self.open_vote(&mut state, id)?;
        let Some(title) = vote.offers.get(offer).map(|it| it.title.clone()) else {
            refuse!("That is not one of the games in this vote.");
        };
        let mut answer = text!["You have voted for ", bold(title), "."];
        if !vote.cast(caller.person.id, offer) {
            return Ok(Screen::saying(answer));
        }
        if vote.is_complete() {
            match self.decide(caller, vote).await {
                Ok(_) => answer.push(" That decides it. Press Join in the lobby to play."),
                // It stays open, and its host is told why when they close it.
                Err(Problem::Refused(_)) => answer.push(" Its host has to close the vote."),
                Err(fault) => return Err(fault),
            }
        }
        self.save_vote(caller, &state, id).await?;
        Ok(Screen::saying(answer))
    }

    pub(super) async fn close_vote(&self, caller: &Caller, id: u64) -> Result<Screen, Problem> {
        let _turn = self.turn_in(Queue::Channel(caller.channel)).await;
        let mut state = self.store().channel_state(caller.channel).await?;
        let vote = self.open_vote(&mut state, id)?;
        if vote.host.id != caller.person.id {
            refuse!(
                "Only {}, who called this vote, can close it.",
                vote.host.name
            );
        }
        let answer = self.decide(caller, vote).await?;
        self.save_vote(caller, &state, id).await?;
        Ok(answer)
    }

    fn open_vote<'s>(&self, state: &'s mut ChannelState, id: u64) -> Result<&'s mut Vote, Problem> {
        let now = self.now().moment;
        match state.votes.iter_mut().find(|vote| vote.id == id) {
            Some(vote) if vote.winner.is_none() && !vote.has_lapsed(now) => Ok(vote),
            _ => refuse!("That vote is over. /game new calls another."),
        }
    }

    /// Opens the leader's lobby for the host. It is opened by the vote's own interaction, so a
    /// crash before the vote is saved cannot lead to a second.
    async fn decide(&self, caller: &Caller, vote: &mut Vote) -> Result<Screen, Problem> {
        let host = Caller {
            server: caller.server,
            channel: caller.channel,
            parent: caller.parent,
            ..Caller::local(vote.host.clone(), vote.id)
        };
        let scenario = vote.offers[vote.leader()].id.clone();
        let answer = self.open_chosen(&host, vote.wish.clone(), scenario).await?;
        vote.winner = (!answer.refused).then(|| vote.leader());
        Ok(answer)
    }

    async fn save_vote(&self, caller: &Caller, state: &ChannelState, id: u64) -> Result<(), Fault> {
        let (mut batch, queue) = (Batch::default(), Queue::Channel(caller.channel));
        batch.save_channel(caller, state);
        batch.enqueue(queue, None, &OutboxRow::Vote(id));
        self.write(batch, vec![queue]).await
    }

    /// A vote's message as it now stands, or `None` if the vote has gone.
    pub(super) async fn vote_post(
        &self,
        channel: ChannelId,
        id: u64,
        row: &Queued,
    ) -> Result<Option<Post>, Fault> {
        let state = self.store().channel_state(channel).await?;
        let Some(vote) = state.votes.iter().find(|vote| vote.id == id) else {
            return Ok(None);
        };
        let covers = match vote.winner {
            Some(_) => Vec::new(),
            None => self.covers(vote.server, &vote.offers).await?,
        };
        let route = match vote.message {
            Some(message) => Route::Edit {
                channel,
                message,
                routine: true,
            },
            None => Route::Send {
                channel,
                ping: Vec::new(),
            },
        };
        Ok(Some(Post {
            route,
            screen: chooser::vote(vote, covers),
            nonce: row.nonce.clone(),
            ticket: Ticket {
                queue: Queue::Channel(channel),
                row: row.id,
                subject: Subject::Vote(channel, id),
                purpose: Purpose::Other,
            },
        }))
    }

    /// Notes where a vote's message is. A vote whose message could not be posted is dropped, and
    /// its host is told.
    pub(super) async fn settle_vote(
        &self,
        post: &Post,
        channel: ChannelId,
        id: u64,
        delivery: &Delivery,
    ) -> Result<(), Fault> {
        let _turn = self.turn_in(Queue::Channel(channel)).await;
        let (mut state, mut batch) = (self.store().channel_state(channel).await?, Batch::default());
        let mut queues = Vec::new();
        if let Some(place) = state.votes.iter().position(|vote| vote.id == id)
            && let Route::Send { .. } = post.route
        {
            if let Delivery::Done { message, .. } = *delivery {
                state.votes[place].message = Some(message);
            } else {
                let host = state.votes.remove(place).host.id;
                let mut news = text![
                    "I could not post your vote in ",
                    Span::Channel(channel),
                    "."
                ];
                if let Delivery::Refused(cure) = delivery {
                    news.push(format!(" {cure}"));
                }
                batch.enqueue(
                    Queue::User(host),
                    None,
                    &OutboxRow::aside(Screen::saying(news), host),
                );
                queues.push(Queue::User(host));
            }
            batch.rewrite_channel(channel, &state);
        }
        batch.dequeue(post.ticket.queue, post.ticket.row);
        self.write(batch, queues).await
    }
}

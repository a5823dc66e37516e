//! Rolls a user's dice, and tells the channel or the umpire of their game.

use sandtable_core::{Audience, Report, prose};

use super::channel::{REPEATED, fresh_luck};
use crate::{
    Caller, GameId, Problem, Queue, Roll, Screen, Text, Umpire,
    dice::{answer, notation},
    model::{
        fault::refuse,
        post::Done,
        screen::{one_line, text},
    },
    screens,
};

/// The longest reason for a roll.
const REASON_LIMIT: usize = 200;

impl Umpire {
    pub(crate) async fn roll(&self, caller: &Caller, roll: Roll) -> Result<Screen, Problem> {
        let throws = notation::read(&roll.dice)?;
        let reason = one_line(roll.reason.as_deref().unwrap_or_default());
        if prose::width(&reason) > REASON_LIMIT {
            refuse!("A roll's reason has at most {REASON_LIMIT} characters. Shorten it.");
        }
        let mut words = answer::roll(&throws, &caller.person, &reason, &mut fresh_luck()?)?;

        if !roll.secret && !roll.private {
            let answer = Screen::saying(words);
            let posts = vec![(Queue::Channel(caller.channel), answer.clone())];
            return self
                .change_channel(caller, |_| Ok(Done { answer, posts }))
                .await;
        }
        if !roll.private
            && let Some(game) = self.umpired_game(caller, roll.game.as_deref()).await?
        {
            return self.tell_umpire(caller, game, words).await;
        }
        words.paragraph(match roll.private {
            true => "Only you can see this roll.",
            false => "Only you can see this roll, as there is no umpire to tell.",
        });
        Ok(Screen::saying(words))
    }

    /// The game whose umpire a secret roll is for, if any.
    async fn umpired_game(
        &self,
        caller: &Caller,
        code: Option<&str>,
    ) -> Result<Option<GameId>, Problem> {
        let mut games = self.games(self.games_meant(caller, code).await?).await;
        if let (Some(_), [game]) = (code, &games[..]) {
            game.require_party(caller.person.id)?;
        }
        games.retain(|game| {
            let is_party = game.record.parties().contains(&caller.person.id);
            is_party && game.record.is_open() && game.record.desk.umpire.is_some()
        });
        match &games[..] {
            [] => Ok(None),
            [game] => Ok(Some(game.id)),
            _ => refuse!(
                "You are in several umpired games. Roll in the thread of the one you mean, or name it. With private:True no umpire is told."
            ),
        }
    }

    /// The roll goes in the game's history too, so that an umpire without DMs can find it.
    async fn tell_umpire(
        &self,
        caller: &Caller,
        game: GameId,
        roll: Text,
    ) -> Result<Screen, Problem> {
        let mut change = self.begin(game).await?;
        change.present = Some(caller.person.id);
        change.game.require_party(caller.person.id)?;
        let record = &change.game.record;
        if record.desk.umpire.is_none() {
            refuse!("This game's umpire has just left. Roll again.");
        }
        if record.interactions.contains(&caller.interaction) {
            refuse!("{REPEATED}");
        }

        let mut words = text!["In secret, "];
        words.push(roll);
        change.cite(&caller.person);
        change.note(
            Audience::UMPIRE,
            Report::new(words.to_string().replace('\n', ". ")),
        );
        let screen = screens::about(&change.game, words);
        change.dm_umpires(screen.clone());
        change.sign(caller);
        self.commit(change).await?;
        Ok(screen)
    }
}

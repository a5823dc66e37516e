//! Dice and a deck for any channel, whatever is being played there.

mod dice;
mod pack;
mod posts;

use std::collections::VecDeque;

use sandtable_core::{
    Audience, Chance, Report,
    luck::{Committed, Positions, Seed},
    prose,
};
use serde::{Deserialize, Serialize};

use self::{dice::Dice, pack::Pack};
use crate::{
    Caller, ChannelId, Fault, Lane, Person, Problem, Screen, Umpire, dispatch::REMEMBERED,
    fault::refuse, forgetting::Eraser, outbox::Errand, screen::text, screens, store::Batch,
    umpire::entropy,
};

/// The longest reason for a roll.
const REASON_LIMIT: usize = 200;
const REPEATED: &str = "That has already been done.";

#[derive(Clone, Debug, Default)]
pub struct Roll {
    /// As typed: "3d6+2".
    pub dice: String,
    /// What it is for.
    pub reason: Option<String>,
    /// Only the roller and a game's umpire learn of it.
    pub secret: bool,
    /// The code of that game, if it is not the thread's or the roller's only one.
    pub game: Option<String>,
}

/// Something done with a channel's deck. Cards are as typed: "9S QH".
#[derive(Clone, Debug)]
pub enum DeckAct {
    New {
        jokers: bool,
    },
    /// To someone's hand, or to the caller's.
    Deal {
        count: u32,
        to: Option<Person>,
    },
    /// Deals face up, to the discards.
    Turn {
        count: u32,
    },
    Hand,
    Play(String),
    Discard(String),
    /// Puts the discards back, and with `hands` every card.
    Shuffle {
        hands: bool,
    },
}

/// What is stored for a channel.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Kit {
    /// The latest interactions that were acted on.
    interactions: VecDeque<u64>,
    pack: Option<Pack>,
}

/// The caller's private answer, and what others are sent.
struct Done {
    answer: Screen,
    posts: Vec<(Lane, Screen)>,
}

/// Luck straight from the system, which has nothing to do with any game's.
fn fresh_luck() -> Result<Committed, Fault> {
    Ok(Committed::new(&Seed(entropy()?), &[], Positions::new()))
}

impl Umpire {
    pub(crate) async fn roll(&self, caller: &Caller, roll: Roll) -> Result<Screen, Problem> {
        let dice: Dice = roll.dice.parse()?;
        let reason = roll.reason.as_deref().unwrap_or_default();
        let reason = prose::join(reason.split_whitespace(), " ");
        if prose::width(&reason) > REASON_LIMIT {
            refuse!("A roll's reason has at most {REASON_LIMIT} characters. Shorten it.");
        }
        if roll.secret {
            return self
                .roll_in_secret(caller, &dice, &reason, roll.game.as_deref())
                .await;
        }

        self.use_kit(caller, |_, luck| {
            let screen = Screen::saying(dice.roll(luck).told(&caller.person, &reason));
            Ok(Done {
                answer: screen.clone(),
                posts: vec![(Lane::Channel(caller.channel), screen)],
            })
        })
        .await
    }

    /// The roll goes in the game's history too, so that an umpire without DMs can find it.
    async fn roll_in_secret(
        &self,
        caller: &Caller,
        dice: &Dice,
        reason: &str,
        code: Option<&str>,
    ) -> Result<Screen, Problem> {
        let id = match self.games_meant(caller, code).await?[..] {
            [id] => id,
            [] => refuse!(
                "A secret roll goes to the umpire of a game, and you are in none. Roll in public instead."
            ),
            _ => refuse!(
                "You are in several games. Roll in the thread of the one you mean, or name it."
            ),
        };
        let mut change = self.begin(id).await?;
        change.present = Some(caller.person.id);
        change.game.require_party(caller.person.id)?;
        let Some(umpire) = change.game.record.desk.umpire.clone() else {
            refuse!("This game has no umpire to tell. Roll in public instead.");
        };
        if change
            .game
            .record
            .interactions
            .contains(&caller.interaction)
        {
            refuse!("{REPEATED}");
        }

        let mut words = text!["In secret, "];
        words.push(dice.roll(&mut fresh_luck()?).told(&caller.person, reason));
        change.cite(&caller.person);
        change.note(
            Audience::UMPIRE,
            Report::new(words.to_string().replace('\n', " ")),
        );
        let screen = screens::about(&change.game, words);
        change.dm(umpire.id, screen.clone());
        change.sign(caller);
        self.commit(change).await?;
        Ok(screen)
    }

    pub(crate) async fn deck(&self, caller: &Caller, act: DeckAct) -> Result<Screen, Problem> {
        if caller.server.is_none() {
            refuse!("A deck belongs to a channel of a server. Use /deck there.");
        }
        // Discord's policy allows no DM to someone who has not asked for any.
        let by_dm = match &act {
            DeckAct::Deal { to: Some(to), .. } if to.id != caller.person.id => {
                self.store().knows(to.id).await? && !self.profile(to.id).await?.no_dms
            }
            _ => true,
        };
        let now = self.now().unix;
        self.use_kit(caller, |kit, luck| {
            Ok(pack::act(&mut kit.pack, caller, act, by_dm, now, luck)?)
        })
        .await
    }

    pub(crate) async fn erase_from_kit(
        &self,
        channel: ChannelId,
        eraser: &mut Eraser,
    ) -> Result<(), Fault> {
        let _turn = self.turn_in(Lane::Channel(channel)).await;
        let (mut kit, mut batch) = (self.store().kit(channel).await?, Batch::default());
        kit.pack.iter_mut().for_each(|pack| pack.erase(eraser));
        batch.rewrite_kit(channel, &kit);
        self.store().write(batch).await
    }

    /// Changes a channel's kit and queues its posts in one transaction, and only then answers.
    async fn use_kit(
        &self,
        caller: &Caller,
        work: impl FnOnce(&mut Kit, &mut dyn Chance) -> Result<Done, Problem>,
    ) -> Result<Screen, Problem> {
        let _turn = self.turn_in(Lane::Channel(caller.channel)).await;
        let mut kit = self.store().kit(caller.channel).await?;
        if kit.interactions.contains(&caller.interaction) {
            refuse!("{REPEATED}");
        }
        let Done { answer, posts } = work(&mut kit, &mut fresh_luck()?)?;
        if posts.is_empty() {
            return Ok(answer);
        }

        kit.interactions.push_front(caller.interaction);
        kit.interactions.truncate(REMEMBERED);
        let (mut batch, mut lanes) = (Batch::default(), Vec::new());
        batch.save_kit(caller, &kit);
        for (lane, screen) in posts {
            let author = caller.person.id;
            batch.queue(lane, None, &Errand::aside(screen, author));
            lanes.push(lane);
        }
        self.write(batch, lanes).await?;
        Ok(answer)
    }
}

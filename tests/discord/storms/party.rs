//! The players of one game in a storm, who note what the bot acknowledges and try again otherwise.

use std::{
    collections::BTreeMap,
    thread,
    time::{Duration, Instant},
};

use sandtable_core::{Chance, Rng};
use serde_json::Value;

use super::Storm;
use crate::{
    game::{choices, is_due, pass},
    stand_in::{Button, Kind, Message, User, eventually},
};

/// It is short, and what both sides are told in it is public.
const SCENARIO: &str = "sheepfold";
const SIDES: [&str; 2] = ["Herders", "Rustlers"];
/// How long a player waits before taking an answer for lost.
const PATIENCE: Duration = Duration::from_secs(5);
/// Far more than a game takes.
const MOST_TAPS: usize = 2000;

pub struct Party<'a> {
    storm: &'a Storm,
    /// In the order of their sides. They have a channel to themselves.
    pub players: Vec<User<'a>>,
    pub lobby: Message,
    pub code: String,
    /// How many orders were acknowledged, and each seat's revision at its latest.
    pub orders: usize,
    revisions: BTreeMap<u64, u64>,
    pub remarks: Vec<Remark>,
}

/// A roll for the channel or a dispatch for a player, which must arrive once.
pub struct Remark {
    pub words: String,
    pub reader: Option<u64>,
    pub acknowledged: bool,
}

impl Storm {
    /// The answer to what is sent, or `None` if it may or may not have been carried out.
    fn ask(&self, send: impl FnOnce() -> u64) -> Option<Message> {
        let (life, interaction) = {
            let deaths = self.deaths.read().unwrap();
            (*deaths, send())
        };
        let sent = Instant::now();
        let answer = eventually("an answer", || {
            let has_died = *self.deaths.read().unwrap() != life;
            let answer = self.discord.world().interactions[&interaction]
                .answer
                .clone();
            (answer.is_some() || has_died || sent.elapsed() > PATIENCE).then_some(answer)
        })?;
        assert!(!answer.says("on my side"), "{answer}");
        Some(answer)
    }

    /// The same, for what can safely be sent again.
    fn insist(&self, send: impl Fn() -> u64) -> Message {
        eventually("any answer", || self.ask(&send))
    }
}

/// The seat and revision that a button would give an order for.
fn order_of(button: &Button) -> Option<(u64, u64)> {
    let act: Value = serde_json::from_str(button.id.get(6..)?).ok()?;
    act["Do"][0].as_u64().zip(act["Do"][1].as_u64())
}

impl<'a> Party<'a> {
    /// Opens and starts a game, unless its opening goes unacknowledged.
    pub fn gather(storm: &'a Storm, against_computer: bool) -> Option<Party<'a>> {
        let discord = &storm.discord;
        let channel = discord.world().add_channel(Kind::Text);
        let sides = &SIDES[..if against_computer { 1 } else { 2 }];
        let player = |side| discord.user(&format!("{side} {channel}")).at(channel);
        let players: Vec<User> = sides.iter().map(player).collect();
        let opener = players[0];

        let opened = storm.ask(|| opener.send_command(&format!("/game new scenario:{SCENARIO}")));
        opened.filter(|answer| answer.says("is open"))?;
        let lobby = opener.wait_for("the lobby", |post| {
            post.channel == channel && post.button("Start").is_some()
        });

        let tap = |user: User, message: &Message, label: &str| {
            storm.insist(|| user.send_tap(message, &message.button(label).unwrap()))
        };
        for (&player, side) in players.iter().zip(SIDES) {
            // Drawing their panels would take most of the test's time.
            storm.insist(|| player.send_command("/me set text_only:true"));
            tap(player, &lobby, &format!("Join {side}"));
        }
        if against_computer {
            tap(opener, &tap(opener, &lobby, "Computer"), "Easy");
        }
        tap(opener, &lobby, "Start");

        Some(Party {
            storm,
            players,
            code: lobby.buttons()[0].id[..6].to_owned(),
            lobby,
            orders: 0,
            revisions: BTreeMap::new(),
            remarks: Vec::new(),
        })
    }

    /// Plays to the end: at random in the storm, and by passing after it.
    pub fn play(&mut self, rng: &mut Rng) {
        let (mut side, mut next) = (0, None);
        for _ in 0..MOST_TAPS {
            let panel = next
                .take()
                .filter(is_due)
                .unwrap_or_else(|| self.turn(&mut side));
            if panel.says("Game over") {
                return;
            }
            self.check_nothing_is_lost(&panel);

            let player = self.players[side];
            if self.storm.is_over() {
                next = self.press(player, &panel, &pass(&panel));
            } else if rng.below(8) == 0 {
                self.remark(side, rng);
            } else {
                next = self.press(player, &panel, rng.pick(&choices(&panel)).unwrap());
            }
        }
        panic!("game {} does not end", self.code);
    }

    /// Moves `side` on to a player whose move it is, and gives their panel or the result.
    fn turn(&self, side: &mut usize) -> Message {
        let line = format!("/game play game:{}", self.code);
        eventually("someone's move", || {
            *side = (*side + 1) % self.players.len();
            let panel = self
                .storm
                .insist(|| self.players[*side].send_command(&line));
            if is_due(&panel) || panel.says("Game over") {
                return Some(panel);
            }
            thread::sleep(Duration::from_millis(20));
            None
        })
    }

    /// Every order raises its seat's revision, so a lost one would be offered its old number again.
    fn check_nothing_is_lost(&self, panel: &Message) {
        for (seat, revision) in panel.buttons().iter().filter_map(order_of) {
            let given = self.revisions.get(&seat);
            assert!(
                given < Some(&revision),
                "an acknowledged order was lost: {panel}"
            );
        }
    }

    fn press(&mut self, player: User, panel: &Message, button: &Button) -> Option<Message> {
        let answer = self.storm.ask(|| player.send_tap(panel, button))?;
        let was_refused = ["out of date", "no longer be done", "Nothing has been done"]
            .iter()
            .any(|words| answer.says(words));
        if let Some((seat, revision)) = order_of(button).filter(|_| !was_refused) {
            self.orders += 1;
            self.revisions.insert(seat, revision);
        }
        Some(answer)
    }

    fn remark(&mut self, side: usize, rng: &mut Rng) {
        let words = format!("remark {} of {}", self.remarks.len(), self.code);
        let reader = self.players.get(1 - side).filter(|_| rng.below(2) == 0);
        let line = match reader {
            Some(_) => format!("/game dispatch to:{} text:{words}", SIDES[1 - side]),
            None => format!("/roll dice:d6 reason:{words}"),
        };
        let answer = self.storm.ask(|| self.players[side].send_command(&line));
        self.remarks.push(Remark {
            acknowledged: answer
                .is_some_and(|answer| answer.says("delivered") || answer.says(&words)),
            reader: reader.map(|reader| reader.id),
            words,
        });
    }
}

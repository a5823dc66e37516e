//! The players of one game, who open it and then tap at random.

use sandtable_core::Rng;
use sandtable_umpire::GameId;

use crate::{
    script,
    stand_in::{Button, Discord, Kind, Message, User},
    times::Times,
};

pub const RED: u64 = 4;
/// A button's id starts with its game's code, of this length.
const CODE: usize = 6;
/// The buttons that lead nowhere in the game, to a form, or to another game.
const ASIDES: [&str; 7] = [
    "More",
    "Hint",
    "Tell team",
    "Reply",
    "Queue orders",
    "Fight it here",
    "Fight on a real table",
];

pub struct Robot<'a> {
    pub players: Vec<User<'a>>,
    pub lobby: Message,
    pub game: GameId,
    /// Who is looking, and the last panel that they were given.
    looking: usize,
    pub panel: Option<Message>,
    pub is_over: bool,
}

impl<'a> Robot<'a> {
    /// A lobby in a channel of its own, which so many new users have joined.
    pub fn lobby(discord: &'a Discord, scenario: &str, players: usize, times: &mut Times) -> Self {
        Robot::open(discord, "game", "scenario", scenario, players, times)
    }

    /// The same for a map campaign.
    pub fn campaign(discord: &'a Discord, name: &str, players: usize, times: &mut Times) -> Self {
        Robot::open(discord, "campaign", "campaign", name, players, times)
    }

    fn open(
        discord: &'a Discord,
        command: &str,
        option: &str,
        value: &str,
        players: usize,
        times: &mut Times,
    ) -> Self {
        let channel = discord.world().add_channel(Kind::Text);
        let player = |number| discord.user(&format!("{channel}-{number}")).at(channel);
        let players: Vec<User> = (0..players).map(player).collect();
        let new = format!("/{command} new {option}:{value}");
        let answer = script::run(players[0], &new, times);
        assert!(answer.says("is open"), "{answer}");

        let lobby = players[0].wait_for("the lobby", |post| {
            post.channel == channel && post.button("Start").is_some()
        });
        let mut joins = lobby.buttons();
        joins.retain(|button| button.label.starts_with("Join"));
        for (player, join) in players.iter().zip(joins.iter().cycle()) {
            times.answer(discord, &name(join), || player.press(&lobby, join));
        }
        Robot {
            game: joins[0].id[..CODE].parse().expect("a game's code"),
            players,
            lobby,
            looking: 0,
            panel: None,
            is_over: false,
        }
    }

    pub fn start(mut self, times: &mut Times) -> Self {
        let opener = self.players[0];
        times.answer(opener.discord, "Start button", || {
            opener.tap(&self.lobby, "Start")
        });
        self.looking = 0;
        self
    }

    pub fn player(&self) -> User<'a> {
        self.players[self.looking]
    }

    /// Sends one tap, or asks for a panel if it has none to act on. Gives its name and id.
    pub fn send(&mut self, rng: &mut Rng) -> (String, u64) {
        let Some(panel) = self.panel.take() else {
            return (
                "/game play".into(),
                self.player().send_command("/game play"),
            );
        };
        let mut buttons = panel.buttons();
        let is_aside = |button: &Button| ASIDES.iter().any(|it| button.label.starts_with(it));
        buttons.retain(|button| button.style != RED && !is_aside(button));
        let button = rng.pick(&buttons).expect("a panel has a way on");
        (name(button), self.player().send_tap(&panel, button))
    }

    pub fn hear(&mut self, answer: Message) {
        self.is_over = answer.says("Game over") || answer.says("You are in no game");
        // A plan's own screens lead back to the panel.
        let is_plan = answer
            .buttons()
            .iter()
            .any(|it| it.label.starts_with("Queue orders"));
        if answer.says(": your move") || is_plan {
            self.panel = Some(answer);
        } else {
            self.looking = (self.looking + 1) % self.players.len();
        }
    }

    /// Makes up to so many taps, one after another.
    pub fn play(&mut self, taps: usize, rng: &mut Rng, times: &mut Times) {
        for _ in 0..taps {
            if self.is_over {
                break;
            }
            let (player, sent) = (self.player(), std::time::Instant::now());
            let (name, id) = self.send(rng);
            self.hear(player.answer(id));
            times.add(
                &name,
                crate::times::answered_after(&player.discord.world(), id, sent),
            );
        }
    }

    /// The player whose move it is, with their panel, if there is one.
    pub fn due(&mut self) -> Option<(User<'a>, Message)> {
        self.panel = None;
        for _ in 0..self.players.len() {
            self.hear(self.player().run("/game play"));
            if let Some(panel) = &self.panel {
                return Some((self.player(), panel.clone()));
            }
        }
        None
    }
}

/// A button's kind, which is the first word of its id that is not the game's code, or for some the first two.
pub fn name(button: &Button) -> String {
    let words = button.id.split(|c: char| !c.is_alphabetic());
    let mut words = words.filter(|word| word.chars().any(char::is_lowercase));
    match words.next() {
        // An id that is too long for Discord is replaced by a hash.
        _ if button.id.starts_with('#') => "Long button".into(),
        Some(act @ ("Campaign" | "Desk" | "Sure")) => {
            format!("{act} {} button", words.next().unwrap_or_default())
        }
        act => format!("{} button", act.unwrap_or_default()),
    }
}

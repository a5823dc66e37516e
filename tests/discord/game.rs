//! A game between two users, opened and played by its buttons alone.

use sandtable_core::Rng;

use crate::stand_in::{Button, Discord, Message, User, World, eventually};

pub const SCENARIO: &str = "ford";
const GREEN: u64 = 3;
const RED: u64 = 4;
/// The buttons of a panel that give no order.
const ASIDES: [&str; 13] = [
    "More",
    "Back",
    "Undo",
    "Hint",
    "Inspect",
    "Zoom",
    "Whole map",
    "Plan",
    "Team",
    "Tell team",
    "Carry on",
    "End phase after",
    "Keep the phase",
];

pub struct Game<'a> {
    pub discord: &'a Discord,
    /// In the order of their sides.
    pub players: [User<'a>; 2],
    pub lobby: Message,
}

impl<'a> Game<'a> {
    /// Alice against Bob, just started.
    pub fn start(discord: &'a Discord) -> Game<'a> {
        Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]).begin()
    }

    /// A lobby in the first player's channel, which both have joined.
    pub fn open(scenario: &str, players: [User<'a>; 2]) -> Game<'a> {
        let [opener, _] = players;
        opener.run(&format!("/game new scenario:{scenario}"));
        let lobby = opener.wait_for("the lobby", |message| {
            message.channel == opener.channel && message.button("Start").is_some()
        });
        for (player, join) in players.iter().zip(lobby.buttons()) {
            assert!(player.press(&lobby, &join).says("You have joined"));
        }
        Game {
            discord: opener.discord,
            players,
            lobby,
        }
    }

    pub fn begin(self) -> Game<'a> {
        self.players[0].tap(&self.lobby, "Start");
        self.table();
        self
    }

    /// A thread has the id of the message that it was opened from.
    pub fn thread(&self) -> u64 {
        self.lobby.id
    }

    /// The public messages of its channel and its thread, oldest first.
    pub fn posts(&self) -> Vec<Message> {
        self.posts_in(&self.discord.world()).cloned().collect()
    }

    fn posts_in<'w>(&self, world: &'w World) -> impl DoubleEndedIterator<Item = &'w Message> {
        let places = [self.lobby.channel, self.thread()];
        world
            .public()
            .filter(move |message| places.contains(&message.channel))
    }

    pub fn table(&self) -> Message {
        self.table_saying("")
    }

    pub fn table_saying(&self, words: &str) -> Message {
        let is_table = |message: &&Message| {
            message.button("Play").is_some() && message.picture().is_some() && message.says(words)
        };
        self.discord.wait_for("the table", |world| {
            self.posts_in(world).rfind(is_table).cloned()
        })
    }

    /// Slows the game to so many days a move, which edits the table and posts a notice whatever
    /// the rules. Gives the words that both will hold.
    pub fn slow_down(&self, days: u8) -> String {
        let words = format!("{days} days a move");
        assert!(
            self.players[0]
                .run(&format!("/game pace pace:post clock:{days}"))
                .says(&words)
        );
        words
    }

    /// How many notices say that it has been slowed so.
    pub fn notices(&self, words: &str) -> usize {
        let is_notice = |post: &&Message| post.says("now played") && post.says(words);
        self.posts().iter().filter(is_notice).count()
    }

    /// A player whose move it is, with a fresh panel, or `None` if the game is over.
    pub fn turn(&self) -> Option<(User<'a>, Message)> {
        self.turn_after(self.players[1])
    }

    fn turn_after(&self, last: User) -> Option<(User<'a>, Message)> {
        let mut players = self.players;
        players.sort_by_key(|player| player.id == last.id);
        let (player, panel) = eventually("someone's move", || {
            let mut panels = players
                .iter()
                .map(|player| (*player, player.run("/game play")));
            panels.find(|(_, panel)| is_due(panel) || !panel.says(": waiting"))
        });
        is_due(&panel).then_some((player, panel))
    }

    /// Taps what `choose` picks on the due player's panel, until it picks nothing or the game ends.
    pub fn play_by(&self, mut choose: impl FnMut(&Message) -> Option<Button>) {
        let mut turn = self.turn();
        while let Some((player, panel)) = turn
            && let Some(button) = choose(&panel)
        {
            let answer = player.press(&panel, &button);
            turn = if is_due(&answer) {
                Some((player, answer))
            } else {
                self.turn_after(player)
            };
        }
    }

    /// Makes up to so many taps at random.
    pub fn play(&self, taps: usize, rng: &mut Rng) {
        let mut left = 0..taps;
        self.play_by(|panel| left.next().and(rng.pick(&choices(panel)).cloned()));
    }

    /// Passes until a panel says this.
    pub fn pass_until(&self, words: &str) {
        self.play_by(|panel| (!panel.says(words)).then(|| pass(panel)));
    }

    /// Passes until the game is over, and gives its last post.
    pub fn finish(&self) -> Message {
        let mut left = 0..500;
        self.play_by(|panel| left.next().map(|_| pass(panel)));
        let is_last = |post: &&Message| post.button("Rematch").is_some();
        self.discord.wait_for("the end", |world| {
            self.posts_in(world).find(is_last).cloned()
        })
    }
}

/// The button that ends a decision with as little as the rules allow.
pub fn pass(panel: &Message) -> Button {
    let choices = choices(panel);
    choices
        .iter()
        .find(|button| button.style == GREEN)
        .unwrap_or(&choices[0])
        .clone()
}

pub fn is_due(panel: &Message) -> bool {
    panel.says(": your move")
}

/// The buttons that lead on to an order.
pub fn choices(panel: &Message) -> Vec<Button> {
    let leads_on = |button: &Button| {
        button.style != RED && !ASIDES.iter().any(|aside| button.label.starts_with(aside))
    };
    let choices: Vec<Button> = panel.buttons().into_iter().filter(leads_on).collect();
    assert!(!choices.is_empty(), "there is nothing to do on {panel}");
    choices
}

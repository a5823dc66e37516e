//! A server with members, a database in a temporary folder, and a courier that keeps every post.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Caller, ChannelId, Clock, Config, Delivery, Desk, File, GameId, Library, MessageId,
    Motion, NewGame, Overrides, Person, Queue, Quotas, Realm, Request, Route, Screen, ServerId,
    Umpire, UploadAct, UploadKind, UserId, Waiting,
};
use sqlx::migrate::Migrator;
use tokio::sync::mpsc::UnboundedReceiver;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
/// Noon, UTC, on Monday 1 March 2027.
pub const START: i64 = 1_803_902_400;
pub const CHANNEL: ChannelId = ChannelId(10);

/// With it, no joker disturbs the first phases of Defend the Ford, so the sides take turns.
const SEED: u64 = 1;
const NAMES: [&str; 9] = [
    "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Uma", "Mod",
];
pub const ANN: UserId = UserId(0);
pub const BOB: UserId = UserId(1);
pub const CAT: UserId = UserId(2);
pub const DAN: UserId = UserId(3);
pub const EVE: UserId = UserId(4);
pub const UMA: UserId = UserId(7);
/// The only one who may manage the server.
pub const MOD: UserId = UserId(8);

pub fn person(user: UserId) -> Person {
    Person {
        id: user,
        name: NAMES[user.0 as usize].to_owned(),
    }
}

/// A post that arrived.
#[derive(Clone, Debug, PartialEq)]
pub struct Sent {
    pub at: i64,
    pub route: Route,
    pub screen: Screen,
}

impl Sent {
    /// Who was told that it is their move, by DM or in the thread.
    pub fn calls(&self) -> Option<UserId> {
        match &self.route {
            Route::Dm { user, .. } if self.screen.title.ends_with("your move") => Some(*user),
            Route::Send { ping, .. } if words(&self.screen).contains("it is your move") => {
                ping.first().copied()
            }
            _ => None,
        }
    }

    pub fn reaches(&self, reader: UserId) -> bool {
        !matches!(self.route, Route::Dm { user, .. } if user != reader)
    }
}

/// Says how a post fails, if it does.
type Obstacle = Box<dyn FnMut(&Route) -> Option<Delivery> + Send + Sync>;

pub struct Club {
    pub umpire: Umpire,
    pub clock: Clock,
    pub sent: Vec<Sent>,
    pub obstacle: Obstacle,
    pub folder: tempfile::TempDir,
    queues: UnboundedReceiver<Queue>,
    interactions: AtomicU64,
}

pub fn top() -> PathBuf {
    std::env::current_dir().unwrap().join("../..")
}

fn texts(folder: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let paths = fs::read_dir(top().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    paths.map(|path| {
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            fs::read_to_string(path).unwrap(),
        )
    })
}

pub fn url(folder: &Path) -> String {
    format!("sqlite://{}", folder.join("games.db").display())
}

pub async fn config(folder: &Path, realm: Realm, clock: &Clock) -> Config {
    Config {
        url: url(folder),
        realm,
        migrations: Box::leak(Box::new(
            Migrator::new(top().join("migrations")).await.unwrap(),
        )),
        library: Library::new(texts("scenarios"), texts("docs/rules"))
            .with_campaigns(texts("campaigns"))
            .with_estimates(&fs::read_to_string(top().join("bot/estimates.json")).unwrap()),
        clock: clock.clone(),
        overrides: Overrides {
            seed: Some(SEED),
            luck: None,
        },
        quotas: Quotas::default(),
    }
}

pub fn in_game(game: GameId, act: Act) -> Request {
    Request::Game {
        code: Some(game.to_string()),
        act,
    }
}

/// `/game new`, against someone if a user is given.
pub fn new_game(scenario: &str, against: Option<UserId>) -> Request {
    Request::New(NewGame {
        scenario: scenario.to_owned(),
        pace: None,
        against: against.map(person),
    })
}

/// All the words of a screen.
pub fn words(screen: &Screen) -> String {
    format!("{}\n{}\n{}", screen.title, screen.text, screen.footer)
}

pub fn labels(screen: &Screen) -> Vec<&str> {
    screen
        .buttons()
        .map(|button| button.label.as_str())
        .collect()
}

#[track_caller]
pub fn says(screen: &Screen, phrase: &str) {
    assert!(
        words(screen).contains(phrase),
        "expected \"{phrase}\" in:\n{}",
        words(screen)
    );
}

#[track_caller]
pub fn refuses(screen: &Screen, phrase: &str) {
    assert!(
        screen.refused,
        "expected a refusal, not:\n{}",
        words(screen)
    );
    says(screen, phrase);
}

impl Club {
    pub async fn new() -> Club {
        Club::in_folder(tempfile::tempdir().unwrap()).await
    }

    /// Starts the bot on whatever database the folder holds.
    pub async fn in_folder(folder: tempfile::TempDir) -> Club {
        let clock = Clock::fake(START);
        let umpire = Umpire::open(config(folder.path(), Realm::Chat, &clock).await)
            .await
            .unwrap();
        let queues = umpire.queues().await.unwrap();
        Club {
            umpire,
            clock,
            sent: Vec::new(),
            obstacle: Box::new(|_| None),
            folder,
            queues,
            interactions: AtomicU64::new(1),
        }
    }

    /// Stops the bot, and starts it again so many seconds later.
    pub async fn restart(&mut self, down: i64) {
        self.restart_with(down, |_| ()).await;
    }

    /// The same, with other settings.
    pub async fn restart_with(&mut self, down: i64, change: impl FnOnce(&mut Config)) {
        self.umpire.close().await;
        self.clock.advance(down);
        let mut config = config(self.folder.path(), Realm::Chat, &self.clock).await;
        change(&mut config);
        self.umpire = Umpire::open(config).await.unwrap();
        self.queues = self.umpire.queues().await.unwrap();
    }

    /// Runs SQL behind the umpire's back.
    pub async fn sql(&self, sql: &'static str) {
        let pool = sqlx::SqlitePool::connect(&url(self.folder.path()))
            .await
            .unwrap();
        sqlx::raw_sql(sql).execute(&pool).await.unwrap();
        pool.close().await;
    }

    pub fn caller(&self, user: UserId) -> Caller {
        Caller {
            person: person(user),
            interaction: self.interactions.fetch_add(1, Ordering::SeqCst),
            server: Some(ServerId(1)),
            channel: CHANNEL,
            parent: None,
            moderator: user == MOD,
            roles: Vec::new(),
        }
    }

    /// Makes a request, and delivers what follows from it.
    pub async fn ask(&mut self, user: UserId, request: Request) -> Screen {
        let screen = self.umpire.handle(&self.caller(user), request).await;
        self.deliver().await;
        screen
    }

    pub async fn act(&mut self, user: UserId, game: GameId, act: Act) -> Screen {
        self.ask(
            user,
            Request::Game {
                code: Some(game.to_string()),
                act,
            },
        )
        .await
    }

    /// Does something that must not be refused.
    pub async fn must(&mut self, user: UserId, game: GameId, act: Act) -> Screen {
        let screen = self.act(user, game, act.clone()).await;
        assert!(!screen.refused, "{act:?}: {}", screen.text);
        screen
    }

    pub async fn order(&mut self, user: UserId, game: GameId, orders: &str) -> Screen {
        self.must(user, game, Act::Orders(orders.to_owned())).await
    }

    pub async fn desk(&mut self, game: GameId, act: Desk) -> Screen {
        self.must(UMA, game, Act::Desk(act)).await
    }

    /// Does something at the desk that it asks about again.
    pub async fn surely(&mut self, game: GameId, act: Desk) -> Screen {
        self.confirm(UMA, in_game(game, Act::Desk(act))).await
    }

    pub async fn tap(&mut self, user: UserId, screen: &Screen, label: &str) -> Screen {
        let button = screen.buttons().find(|button| button.label.contains(label));
        let id = button
            .unwrap_or_else(|| panic!("no \"{label}\" among {:?}", labels(screen)))
            .id
            .clone();
        self.ask(
            user,
            Request::Control {
                id,
                picked: Vec::new(),
            },
        )
        .await
    }

    /// Taps a button of the latest public message that has it.
    pub async fn press(&mut self, user: UserId, label: &str) -> Screen {
        self.tap(user, &self.latest(label), label).await
    }

    /// Does something that must be asked about again, and says yes.
    pub async fn confirm(&mut self, user: UserId, request: Request) -> Screen {
        let question = self.ask(user, request).await;
        says(&question, "Are you sure?");
        self.tap(user, &question, labels(&question)[0]).await
    }

    /// How often a user has been pinged or sent a DM, from this post on.
    pub fn calls_to(&self, reader: UserId, from: usize) -> usize {
        let calls = self.sent[from..].iter().filter(|sent| match &sent.route {
            Route::Dm { user, .. } => *user == reader,
            Route::Send { ping, .. } => ping.contains(&reader),
            Route::Edit { .. } | Route::Thread { .. } | Route::Enrol { .. } => false,
        });
        calls.count()
    }

    pub async fn upload(&mut self, user: UserId, kind: UploadKind, text: &str, shared: bool) {
        let file = File {
            name: "upload.toml".to_owned(),
            bytes: text.into(),
        };
        let upload = Request::Uploads(
            kind,
            UploadAct::Upload {
                file,
                image: None,
                shared,
            },
        );
        let answer = self.ask(user, upload).await;
        assert!(!answer.refused, "{}", answer.text);
    }

    pub async fn is_over(&self, game: GameId) -> bool {
        matches!(self.umpire.waiting(game).await, Ok(Waiting::Over(_)))
    }

    /// Opens a lobby as Ann.
    pub async fn open(&mut self, scenario: &str) -> GameId {
        let answer = self
            .ask(
                ANN,
                Request::New(NewGame {
                    scenario: scenario.to_owned(),
                    ..NewGame::default()
                }),
            )
            .await;
        assert!(!answer.refused, "{}", answer.text);
        self.newest_game()
    }

    pub fn newest_game(&self) -> GameId {
        self.latest("Start").buttons().next().unwrap().id[..6]
            .parse()
            .unwrap()
    }

    /// Starts a game with these users on these sides. Uma, on no side, is the umpire.
    pub async fn start(&mut self, scenario: &str, players: &[(UserId, u8)]) -> GameId {
        let game = self.open(scenario).await;
        let joins = players.iter().map(|&(user, side)| {
            (
                user,
                if user == UMA {
                    Act::Preside
                } else {
                    Act::Join(sandtable_core::Side(side))
                },
            )
        });
        let umpires = players.iter().filter(|&&(user, _)| user == UMA);
        let admission = umpires.map(|_| (ANN, Act::Agree(Motion::Umpire(UMA))));
        for (user, act) in joins.chain(admission).chain([(ANN, Act::Start)]) {
            // These taps' ids key the luck, so the same players always draw the same cards.
            let interaction = match act {
                Act::Start => u64::MAX,
                Act::Agree(_) => u64::MAX / 2,
                _ => u64::MAX - 1 - user.0,
            };
            let request = Request::Game {
                code: Some(game.to_string()),
                act,
            };
            assert!(
                !self
                    .umpire
                    .handle(
                        &Caller {
                            interaction,
                            ..self.caller(user)
                        },
                        request
                    )
                    .await
                    .refused
            );
            self.deliver().await;
        }
        game
    }

    /// Defend the Ford from the listed set-ups, with Ann's Saxons waiting for Bob's Vikings.
    pub async fn ford(&mut self, others: &[(UserId, u8)]) -> GameId {
        let game = self
            .start("ford", &[&[(ANN, 0), (BOB, 1)], others].concat())
            .await;
        self.order(ANN, game, "listed; ready").await;
        self.order(BOB, game, "listed; ready").await;
        for &(mate, _) in others.iter().filter(|&&(user, _)| user != UMA) {
            self.order(mate, game, "ready").await;
        }
        game
    }

    /// The latest public message with such a button.
    pub fn latest(&self, label: &str) -> Screen {
        let public = self
            .sent
            .iter()
            .rev()
            .filter(|sent| !matches!(sent.route, Route::Dm { .. }));
        let mut screens = public.map(|sent| &sent.screen);
        screens
            .find(|screen| labels(screen).iter().any(|known| known.starts_with(label)))
            .unwrap_or_else(|| panic!("nothing has \"{label}\""))
            .clone()
    }

    /// The words of all that a user could read, from this post on.
    pub fn read_by(&self, user: UserId, from: usize) -> String {
        self.sent[from..]
            .iter()
            .filter(|sent| sent.reaches(user))
            .map(|sent| words(&sent.screen) + "\n")
            .collect()
    }

    pub async fn due(&self, game: GameId) -> Vec<UserId> {
        match self.umpire.waiting(game).await.unwrap() {
            Waiting::Players(players) => players.iter().map(|(person, _)| person.id).collect(),
            Waiting::Others | Waiting::Over(_) => Vec::new(),
        }
    }

    /// The order that this kind of player would give for a user, if they are due.
    pub async fn advice(
        &self,
        user: UserId,
        game: GameId,
        player: Player,
        rng: &mut Rng,
    ) -> Option<String> {
        let Waiting::Players(players) = self.umpire.waiting(game).await.unwrap() else {
            return None;
        };
        players
            .iter()
            .find(|(person, _)| person.id == user)
            .map(|(_, view)| view.decide(player, rng))
    }

    /// Lets time pass in steps of an hour at most, doing all that falls due.
    pub async fn wait(&mut self, mut seconds: i64) {
        loop {
            while self.umpire.tick().await.unwrap() {}
            self.deliver().await;
            if seconds == 0 {
                return;
            }
            self.clock.advance(seconds.min(HOUR));
            seconds -= seconds.min(HOUR);
        }
    }

    pub async fn deliver(&mut self) {
        let mut nonces = BTreeSet::new();
        while let Ok(queue) = self.queues.try_recv() {
            while let Some(post) = self.umpire.next_post(queue).await.unwrap() {
                let number = 1000 + self.sent.len() as u64;
                // It is no message, and nothing follows from how it ends.
                if let Route::Enrol { .. } = post.route {
                    self.umpire
                        .settle(post, Delivery::ChannelGone)
                        .await
                        .unwrap();
                    continue;
                }
                let delivery = (self.obstacle)(&post.route).unwrap_or_else(|| {
                    assert!(nonces.insert(post.nonce.clone()) && post.nonce.len() <= 25);
                    self.sent.push(Sent {
                        at: self.clock.unix_seconds(),
                        route: post.route.clone(),
                        screen: post.screen.clone(),
                    });
                    let (channel, message) = match post.route {
                        Route::Send { channel, .. } => (channel, MessageId(number)),
                        Route::Edit {
                            channel, message, ..
                        } => (channel, message),
                        Route::Thread { message, .. } => (ChannelId(message.0), message),
                        Route::Dm { user, .. } | Route::Enrol { user, .. } => {
                            (ChannelId(100 + user.0), MessageId(number))
                        }
                    };
                    Delivery::Done { channel, message }
                });
                self.umpire.settle(post, delivery).await.unwrap();
            }
        }
    }
}

//! Several games at once, played while the bot is killed or all else goes wrong, and then audited.
//!
//! `SANDTABLE_BLOWS` sets how many blows a storm deals, and `SANDTABLE_SEED` chooses other ones.

mod audit;
mod party;

use std::{
    iter,
    sync::{
        RwLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use sandtable_core::{Chance, Rng};

use self::party::Party;
use crate::stand_in::{Calls, Discord, Kind, SEND_MESSAGES_IN_THREADS, Trouble, World};

/// How many games run at once.
const GAMES: usize = 3;
const NEVER: Duration = Duration::from_secs(3600);

struct Storm {
    discord: Discord,
    /// How often the bot has been killed. Nobody sends it anything while this is being written.
    deaths: RwLock<u32>,
    is_over: AtomicBool,
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().expect("a whole number"))
}

impl Storm {
    /// Keeps games going while it deals blows, each after a random number of the bot's calls. Then
    /// it lets the games finish, and audits them.
    fn rage(usual_blows: u64, blow: impl Fn(&Storm, u64, &mut Rng) + Sync) -> Storm {
        let storm = Storm {
            discord: Discord::start(),
            deaths: RwLock::default(),
            is_over: AtomicBool::default(),
        };
        let discord = &storm.discord;
        let blows = setting("SANDTABLE_BLOWS", usual_blows);
        let mut rng = Rng::new(setting("SANDTABLE_SEED", 1));

        let parties: Vec<Party> = thread::scope(|scope| {
            let play = |number: usize| {
                let (storm, mut rng) = (&storm, rng.fork());
                scope.spawn(move || storm.keep_playing(number == 0, &mut rng))
            };
            let players: Vec<_> = (0..GAMES).map(play).collect();

            // It has a thread of its own so that the players stop even if it panics.
            let dealt = scope.spawn(|| {
                for number in 0..blows {
                    let due = discord.world().calls.len() + 1 + rng.below(40) as usize;
                    discord.wait("the bot's calls", |world| world.calls.len() >= due);
                    thread::sleep(Duration::from_micros(rng.below(20_000).into()));
                    blow(&storm, number, &mut rng);
                }
            });
            let dealt = dealt.join();
            discord.world().calm();
            storm.is_over.store(true, Ordering::SeqCst);
            dealt.unwrap();
            players
                .into_iter()
                .flat_map(|player| player.join().unwrap())
                .collect()
        });

        discord.wait_for_every_post();
        let draws = audit::check(discord, &parties);
        let orders: usize = parties.iter().map(|party| party.orders).sum();
        println!(
            "{blows} blows, {} games, {orders} acknowledged orders, {draws} draws, {} posts sent again",
            parties.len(),
            discord.world().repeats
        );
        assert!(orders > 0 && draws > 0);
        drop(parties);
        storm
    }

    /// One game after another, until one has been played and the storm is over.
    fn keep_playing(&self, against_computer: bool, rng: &mut Rng) -> Vec<Party<'_>> {
        let mut parties = Vec::new();
        while parties.is_empty() || !self.is_over() {
            if let Some(mut party) = Party::gather(self, against_computer) {
                party.play(rng);
                parties.push(party);
            }
        }
        parties
    }

    fn is_over(&self) -> bool {
        self.is_over.load(Ordering::SeqCst)
    }

    fn kill(&self) {
        let mut deaths = self.deaths.write().unwrap();
        *deaths += 1;
        self.discord.crash_bot();
    }
}

#[test]
fn games_survive_being_killed_at_random_moments() {
    let storm = Storm::rage(12, |storm, number, _| {
        // The worst moment is too short to be left to chance: a post has gone, and is not recorded.
        if number % 4 == 3 {
            let discord = &storm.discord;
            let made = |world: &World| world.made(Calls::NewMessages).len();
            let earlier = {
                let mut world = discord.world();
                world.spoil(Calls::NewMessages, [Trouble::Slow(NEVER)]);
                made(&world)
            };
            discord.wait("a post", |world| made(world) > earlier);
        }
        storm.kill();
    });
    assert!(storm.discord.world().repeats > 0);
}

#[test]
fn games_survive_a_failing_discord_and_meddling_moderators() {
    Storm::rage(18, |storm, number, rng| {
        let discord = &storm.discord;
        match number {
            0 => {
                // The bot gives up on this reply after twenty seconds.
                discord
                    .world()
                    .spoil(Calls::NewMessages, [Trouble::Slow(NEVER)]);
                discord.world().spoil(Calls::All, weather(rng.fork()));
            }
            // The session cannot be resumed after this code.
            1 => reconnect(storm, |world| world.close_gateway(4009)),
            _ => match number % 8 {
                0 => reconnect(storm, |world| world.close_gateway(4000)),
                1 => reconnect(storm, |world| world.gateway = None),
                2 => {
                    discord.world().permissions &= !SEND_MESSAGES_IN_THREADS;
                    thread::sleep(Duration::from_millis(500));
                    discord.world().permissions |= SEND_MESSAGES_IN_THREADS;
                }
                deed => meddle(&mut discord.world(), deed, rng),
            },
        }
    });
}

/// Trouble for one call in six.
fn weather(mut rng: Rng) -> impl Iterator<Item = Option<Trouble>> {
    let troubles = [
        Trouble::ServerError,
        Trouble::Intercepted,
        Trouble::LostReply,
        Trouble::Limited(Duration::from_millis(60)),
        Trouble::Slow(Duration::from_millis(100)),
    ];
    iter::repeat_with(move || troubles.get(rng.below(30) as usize).copied())
}

fn reconnect(storm: &Storm, cut: impl FnOnce(&mut World)) {
    let _nobody_sends = storm.deaths.write().unwrap();
    cut(&mut storm.discord.world());
    storm
        .discord
        .wait("the gateway", |world| world.gateway.is_some());
}

/// Does something to a live table or its thread.
fn meddle(world: &mut World, deed: u64, rng: &mut Rng) {
    let tables = world.public().filter(|post| audit::is_table(post));
    let tables: Vec<(u64, u64)> = tables.map(|post| (post.id, post.channel)).collect();
    let Some(&(table, room)) = rng.pick(&tables) else {
        return;
    };
    let is_thread = matches!(world.channels.get(&room), Some(Kind::Thread { .. }));
    match deed {
        3 | 4 => world.archive(room),
        5 if is_thread => world.locked_threads.push(room),
        // Its messages are kept for the audit.
        6 if is_thread => drop(world.channels.remove(&room)),
        _ => world.messages.retain(|message| message.id != table),
    }
}

//! Commanders and couriers: what each player is told, and twins for what they are not.

use sandtable_core::Seat;
use sandtable_umpire::{
    Act, Desk, DeskForm, GameId, Preferences, Request, Screen, Typing, UploadKind, UserId,
};

use crate::club::*;

/// Ash's courier takes two turns to Beech. Each of them is a move from seeing the Guns.
pub const FIELD: &str = r#"
ruleset = "free"
title = "Field"
briefing = "A test."
turns = 6
courier = 4
exact_within = 2
map = '''
............
............
............
............
............
............
............
............
'''
[combat]
dice = "2d6"
results = [{ margin = 0, name = "A firefight", winner = { loss = 10 }, loser = { loss = 10 } }]

[[sides]]
name = "Blue"
[[sides.commanders]]
name = "Ash"
pieces = [{ name = "Foot", at = "A1", move = 9, sight = 3, strength = 900 }]
[[sides.commanders]]
name = "Beech"
pieces = [{ name = "Horse", at = "A8", move = 9, sight = 3, strength = 900 }]

[[sides]]
name = "Red"
[[sides.commanders]]
name = "Cedar"
pieces = [
    { name = "Guns", at = "L1", move = 20, sight = 1, strength = 900 },
    { name = "Train", at = "L8", move = 20, sight = 1, strength = 900 },
]
"#;

/// A game of Ann and Bob against Cat.
pub struct Field {
    pub club: Club,
    pub game: GameId,
    pub ash: UserId,
    pub beech: UserId,
}

impl Field {
    pub async fn of(text: &str, is_umpired: bool) -> Field {
        let mut club = Club::new().await;
        // Cat and Bob are pinged in the thread, where everyone can count it.
        for user in [BOB, CAT] {
            let no_dms = Preferences {
                dms: Some(false),
                ..Preferences::default()
            };
            club.ask(user, Request::Me(no_dms)).await;
        }
        club.upload(ANN, UploadKind::Scenario, text, false).await;
        let players = [(ANN, 0), (BOB, 0), (CAT, 1), (UMA, 0)];
        let game = club
            .start("field", &players[..3 + usize::from(is_umpired)])
            .await;
        let is_ash = club
            .must(ANN, game, Act::Play)
            .await
            .title
            .starts_with("Ash");
        let (ash, beech) = if is_ash { (ANN, BOB) } else { (BOB, ANN) };
        Field {
            club,
            game,
            ash,
            beech,
        }
    }

    /// Everyone is ready, after Cedar's orders.
    pub async fn turn(&mut self, red: &str) {
        self.club
            .order(CAT, self.game, &format!("{red}; ready"))
            .await;
        for user in [self.beech, self.ash] {
            self.club.order(user, self.game, "ready").await;
        }
    }

    pub async fn desk(&mut self, act: Desk) -> Screen {
        self.club.desk(self.game, act).await
    }

    pub async fn panel(&mut self, user: UserId) -> Screen {
        self.club.must(user, self.game, Act::Play).await
    }

    pub async fn dispatch(&mut self, from: UserId, to: &str, text: &str) -> Screen {
        let (to, text) = (to.to_owned(), text.to_owned());
        self.club
            .act(from, self.game, Act::Dispatch { to, text })
            .await
    }

    /// Taps a button that opens a form, and sends that back with some boxes changed.
    pub async fn fill(
        &mut self,
        user: UserId,
        on: &Screen,
        label: &str,
        with: &[(usize, &str)],
    ) -> Screen {
        let opened = self.club.tap(user, on, label).await;
        let fields = opened.form.as_ref().expect("it opens a form").fields.iter();
        let mut picked: Vec<String> = fields.map(|field| field.text.clone()).collect();
        with.iter()
            .for_each(|&(place, text)| picked[place] = text.to_owned());
        let id = opened.buttons().next().unwrap().id.clone();
        self.club.ask(user, Request::Control { id, picked }).await
    }

    /// All that a user has been sent, and all that they can now ask for.
    pub async fn known_to(&mut self, reader: UserId) -> Vec<String> {
        let (club, game) = (&mut self.club, self.game);
        let posts = club.sent.iter().filter(|sent| sent.reaches(reader));
        let post = |it: &Sent| format!("{:?} {:?}", std::mem::discriminant(&it.route), it.screen);
        let mut known: Vec<String> = posts.map(post).collect();
        for act in [
            Act::Play,
            Act::Board,
            Act::More,
            Act::History(0),
            Act::Pieces(None, String::new(), 0),
        ] {
            known.push(format!("{:?}", club.act(reader, game, act).await));
        }
        let code = || Some(game.to_string());
        for typing in [
            Typing::Seat { code: code() },
            Typing::Party { code: code() },
        ] {
            let found = club.umpire.suggest(&club.caller(reader), typing, "").await;
            known.push(format!("{found:?}"));
        }
        (known.iter().map(|it| it.replace(&game.to_string(), ""))).collect()
    }
}

async fn twins(is_umpired: bool) -> [Field; 2] {
    [
        Field::of(FIELD, is_umpired).await,
        Field::of(FIELD, is_umpired).await,
    ]
}

async fn assert_alike([one, two]: &mut [Field; 2], readers: &[UserId]) {
    for &reader in readers {
        let (one, two) = (one.known_to(reader).await, two.known_to(reader).await);
        (one.iter().zip(&two)).for_each(|(one, two)| assert_eq!(one, two));
        assert_eq!(one.len(), two.len());
    }
}

#[tokio::test]
async fn only_sides_are_public_whoever_is_ready_late_or_gone() {
    let mut field = Field::of(FIELD, false).await;
    let (game, beech) = (field.game, field.beech);
    says(&field.panel(beech).await, "Beech: your move");
    let public = field.club.read_by(DAN, 0);
    assert!(
        public.contains("Waiting for Blue (Ann, Bob), Red (Cat)."),
        "{public}"
    );
    let posts = field.club.sent.len();
    field.club.order(field.ash, game, "ready").await;
    assert_eq!(field.club.sent.len(), posts);

    // Beech misses two deadlines, and is given to the computer.
    while !field.club.read_by(DAN, 0).contains("deadlines in a row") {
        for user in [field.ash, CAT] {
            field
                .club
                .act(user, game, Act::Orders("ready".into()))
                .await;
        }
        field.club.wait(6 * HOUR).await;
    }
    field.club.press(CAT, "Give it to the computer").await;
    field
        .club
        .confirm(field.ash, in_game(game, Act::Leave))
        .await;
    refuses(
        &field.dispatch(CAT, "Beech", "Hello").await,
        "Try Cedar, Blue or Red",
    );
    for reader in [CAT, DAN] {
        let known = field.known_to(reader).await.concat();
        assert!(
            !known.contains("Ash") && !known.contains("Beech"),
            "{known}"
        );
    }
}

#[tokio::test]
async fn the_enemy_cannot_tell_that_a_commander_has_not_arrived() {
    for name in ["\"Ash\"", "\"Beech\""] {
        let late = FIELD.replace(name, &format!("{name}\narrives = 3"));
        let mut twins = [Field::of(FIELD, false).await, Field::of(&late, false).await];
        for _ in 0..3 {
            for field in &mut twins {
                let pair = if name == "\"Ash\"" {
                    [field.ash, field.beech]
                } else {
                    [field.beech, field.ash]
                };
                for user in [pair[0], pair[1], CAT] {
                    field.club.order(user, field.game, "ready").await;
                }
            }
        }
        assert_alike(&mut twins, &[CAT, DAN]).await;
    }
}

#[tokio::test]
async fn a_commander_learns_nothing_of_what_only_an_ally_saw() {
    let mut twins = twins(false).await;
    twins[0].turn("move Train D8").await;
    twins[1].turn("move Train K8").await;
    let (ash, beech) = (twins[0].ash, twins[0].beech);
    assert_alike(&mut twins, &[ash, DAN]).await;
    says(
        &twins[0].panel(beech).await,
        "Beech sighted Red troops at D8",
    );
}

#[tokio::test]
async fn a_commander_learns_nothing_of_a_struck_sighting() {
    let mut twins = twins(true).await;
    twins[0].turn("move Guns D1").await;
    twins[1].turn("move Guns K1").await;
    let preview = twins[0].desk(Desk::Outgoing("Ash".into())).await;
    says(&preview, "Ash sighted Red troops at D1");
    let sightings = twins[0].club.tap(UMA, &preview, "Edit sightings").await;
    twins[0].club.tap(UMA, &sightings, "Strike ?1").await;

    // The next sighting's tag would show a gap.
    for field in &mut twins {
        field.desk(Desk::Publish).await;
        let hide = Desk::Form(DeskForm::Rulings, vec!["move Guns to K1".into()]);
        field.desk(hide).await;
        field.desk(Desk::Publish).await;
        field.turn("move Train C2").await;
        field.desk(Desk::Publish).await;
    }
    let (ash, beech) = (twins[0].ash, twins[0].beech);
    assert_alike(&mut twins, &[ash, beech, DAN]).await;
    says(&twins[0].panel(ash).await, "Ash sighted Red troops at C2");
}

#[tokio::test]
async fn nobody_learns_of_a_courier_on_the_road() {
    for is_umpired in [false, true] {
        let mut twins = twins(is_umpired).await;
        let (ash, beech) = (twins[0].ash, twins[0].beech);
        says(
            &twins[0].dispatch(ash, "beech", "Come at once").await,
            "set out for Beech",
        );
        for turn in 2..=3 {
            for field in &mut twins {
                field.turn("hold all").await;
                if is_umpired {
                    field.desk(Desk::Publish).await;
                }
            }
            let readers = [ash, CAT, DAN, beech];
            assert_alike(&mut twins, &readers[..if turn == 2 { 4 } else { 3 }]).await;
        }

        let [field, _] = &mut twins;
        let panel = field.panel(beech).await;
        says(&panel, "A dispatch for Beech from Ash: “Come at once”");
        says(
            &field
                .fill(beech, &panel, "Reply to Ash", &[(0, "Coming")])
                .await,
            "set out for Ash",
        );
    }
}

#[tokio::test]
async fn the_umpire_hastens_alters_loses_and_hands_over_dispatches() {
    let mut field = Field::of(FIELD, true).await;
    let (game, ash, beech) = (field.game, field.ash, field.beech);
    refuses(
        &field.dispatch(ash, "Blue", "Hello").await,
        "can take it to Beech or Red",
    );
    let forged = Act::Send(Seat(2), "Blue".into(), "Hello".into());
    refuses(&field.club.act(ash, game, forged).await, "no longer yours");
    for text in [
        "Hold the ford",
        "Retreat",
        "We march at dawn",
        "All is well",
    ] {
        field.dispatch(ash, "Beech", text).await;
    }
    refuses(
        &field.dispatch(ash, "Beech", "And more").await,
        "4 couriers",
    );
    field.turn("hold all").await;

    let desk = field.desk(Desk::Inbox).await;
    says(&desk, "“Retreat” It arrives in turn 3.");
    refuses(
        &field
            .fill(UMA, &desk, "Change letter 1", &[(1, "soon")])
            .await,
        "whole number",
    );
    field
        .fill(
            UMA,
            &desk,
            "Change letter 1",
            &[(0, "Hold the fort"), (1, "2")],
        )
        .await;
    field.club.surely(game, Desk::Lose { letter: 2 }).await;
    let desk = field
        .fill(UMA, &desk, "Change letter 3", &[(1, "2"), (2, "Cedar")])
        .await;
    let step = words(&desk)
        .split("step ")
        .nth(1)
        .unwrap()
        .split('.')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    field.club.tap(UMA, &desk, "Publish").await;

    let phrases = [
        "Hold the ford",
        "Hold the fort",
        "Retreat",
        "at dawn",
        "All is well",
    ];
    for (user, expected) in [
        (ash, &[][..]),
        (beech, &["Hold the fort"]),
        (CAT, &["at dawn"]),
    ] {
        let known = field.known_to(user).await.concat();
        let heard = Vec::from_iter(phrases.into_iter().filter(|it| known.contains(it)));
        assert_eq!(heard, expected);
    }
    let captor = field.panel(CAT).await;
    says(
        &captor,
        "from Ash, meant for Beech, has fallen into the hands of Cedar",
    );
    assert!(!labels(&captor).concat().contains("Reply"));

    // A rewind puts them back on the road.
    let desk = field.club.surely(game, Desk::Rewind { step }).await;
    says(&desk, "“Hold the fort” It arrives with these reports.");
}

#[tokio::test]
async fn whispers_and_answers_reach_only_their_commanders() {
    let mut field = Field::of(FIELD, true).await;
    let (ash, beech) = (field.ash, field.beech);
    field
        .club
        .must(ash, field.game, Act::Ask("How deep?".into()))
        .await;
    let desk = field.desk(Desk::Inbox).await;
    field
        .fill(UMA, &desk, "Answer 1", &[(0, "Waist deep")])
        .await;
    field.fill(UMA, &desk, "Whisper", &[(1, "It rains")]).await;
    field
        .fill(UMA, &desk, "Whisper", &[(0, "Beech"), (1, "You hear guns")])
        .await;
    for (user, expected) in [
        (ash, [true, true, false]),
        (beech, [false, true, true]),
        (CAT, [false, true, false]),
        (DAN, [false; 3]),
    ] {
        let known = field.known_to(user).await.concat();
        assert_eq!(
            ["Waist deep", "It rains", "You hear guns"].map(|it| known.contains(it)),
            expected
        );
    }
}

#[tokio::test]
async fn a_game_that_nobody_attends_pauses_though_a_commander_is_still_to_arrive() {
    let late = FIELD.replace("\"Beech\"", "\"Beech\"\narrives = 6");
    let mut field = Field::of(&late, false).await;
    field.club.wait(2 * DAY).await;
    says(&field.club.latest("Resume"), "paused itself");
}

#[tokio::test]
async fn the_order_of_joining_does_not_say_who_has_which_commander() {
    let mut club = Club::new().await;
    club.upload(ANN, UploadKind::Scenario, FIELD, false).await;
    let mut titles = std::collections::BTreeSet::new();
    for seed in 0..6 {
        club.restart_with(0, |config| config.overrides.seed = Some(seed))
            .await;
        let game = club.start("field", &[(ANN, 0), (BOB, 0)]).await;
        titles.insert(club.must(ANN, game, Act::Play).await.title);
    }
    assert_eq!(
        Vec::from_iter(titles),
        ["Ash: your move", "Beech: your move"]
    );
}

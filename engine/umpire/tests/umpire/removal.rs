//! The bot's removal from a server, its return, and the deletion that follows if it stays away.

use sandtable_core::Side;
use sandtable_umpire::{
    Act, Caller, Confirmation, DeckAct, File, GameId, NewGame, Pace, Request, ServerAct, ServerId,
    UploadAct, UploadKind,
};

use crate::club::*;

const HERE: ServerId = ServerId(1);
const THERE: ServerId = ServerId(2);

impl Club {
    /// Lets days pass, with a look at what is due after each.
    async fn wait_days(&mut self, days: i64) {
        for _ in 0..days {
            self.clock.advance(DAY);
            self.wait(0).await;
        }
    }

    async fn is_gone(&mut self, game: GameId) -> bool {
        words(&self.act(ANN, game, Act::Board).await).contains("There is no game")
    }
}

#[tokio::test]
async fn games_stand_still_until_the_bot_is_added_back() {
    let mut club = Club::new().await;
    let (running, paused) = (club.ford(&[]).await, club.ford(&[]).await);
    club.must(BOB, paused, Act::Sure(Confirmation::Pause)).await;
    let lobby = club.open("ford").await;
    club.must(ANN, lobby, Act::Join(Side(0))).await;

    club.umpire.removed_from(HERE).await.unwrap();
    let posts = club.sent.len();
    club.wait_days(29).await;
    club.restart(0).await;
    for (game, act) in [(running, Act::Resume), (lobby, Act::Start)] {
        refuses(&club.act(ANN, game, act).await, "added back within 30 days");
    }
    assert_eq!(club.sent.len(), posts);

    club.umpire.added_to(HERE).await.unwrap();
    club.wait(0).await;
    assert_eq!(club.due(running).await, [BOB]);
    assert!(club.sent[posts..].iter().any(|it| it.calls() == Some(BOB)));
    assert!(!club.read_by(CAT, 0).contains("Time ran out"));
    says(&club.must(ANN, paused, Act::Board).await, "Bob has paused");
    club.must(ANN, lobby, Act::Start).await;

    club.wait_days(3).await;
    assert!(!club.is_gone(paused).await);
    assert!(club.read_by(CAT, 0).contains("Time ran out"));
}

#[tokio::test]
async fn the_days_run_from_the_first_news_of_it_and_not_while_the_bot_is_down() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.umpire.call_roll(|_| None).await.unwrap();
    assert_eq!(club.due(game).await, [BOB]);

    club.umpire.call_roll(|_| Some(false)).await.unwrap();
    club.wait_days(20).await;
    club.restart(100 * DAY).await;
    club.umpire.call_roll(|_| Some(false)).await.unwrap();
    club.wait_days(9).await;
    assert!(!club.is_gone(game).await);
    club.wait_days(1).await;
    assert!(club.is_gone(game).await);
    says(&club.ask(ANN, Request::List).await, "no game");
}

#[tokio::test]
async fn all_that_was_a_servers_is_deleted_and_nothing_else() {
    let mut club = Club::new().await;
    let elsewhere = Caller {
        server: Some(THERE),
        ..club.caller(CAT)
    };
    let new = NewGame {
        scenario: "ford".into(),
        ..NewGame::default()
    };
    club.umpire.handle(&elsewhere, Request::New(new)).await;
    club.deliver().await;
    // A finished game is never touched again.
    let theirs = club.newest_game();
    for act in [
        Act::Join(Side(0)),
        Act::Start,
        Act::Sure(Confirmation::Concede),
    ] {
        club.must(CAT, theirs, act).await;
    }
    let cells = async |club: &Club| {
        let mut cells = club.cells().await;
        cells.retain(|(column, _)| !column.starts_with("users."));
        cells
    };
    let before = cells(&club).await;

    let campaign = club.umpire.library().campaigns()[1].clone();
    club.found(&campaign.id).await;
    club.battle().await;
    let finished = club.ford(&[]).await;
    let question = Request::Game {
        code: None,
        act: Act::Ask("Why? ".repeat(30)),
    };
    let file = File {
        name: "war.toml".into(),
        bytes: campaign.text.replace(&campaign.title, "Our War").into(),
    };
    let shared = false;
    for (user, request) in [
        (ANN, question),
        (MOD, Request::Server(ServerAct::Pace(Pace::LIVE))),
        (ANN, Request::Deck(DeckAct::New(Default::default()))),
        (
            ANN,
            Request::Uploads(
                UploadKind::Campaign,
                UploadAct::Upload {
                    file,
                    image: None,
                    shared,
                },
            ),
        ),
    ] {
        assert!(!club.ask(user, request).await.refused);
    }
    club.must(ANN, finished, Act::Sure(Confirmation::Concede))
        .await;

    club.umpire.removed_from(HERE).await.unwrap();
    refuses(
        &club.act(ANN, finished, Act::Rematch).await,
        "not a member of that server",
    );
    club.wait_days(30).await;
    let after = cells(&club).await;
    assert!(
        after == before,
        "{:?}",
        Vec::from_iter(after.iter().map(|it| &it.0))
    );
    assert!(!crate::remains::holds(&club.files(), b"Our War"));
}

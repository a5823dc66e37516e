//! A player's and an umpire's report of a game that is still running.

use std::fs;

use sandtable::embedded;
use sandtable_core::{Rng, Side};
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Caller, Config, Exhibit, Motion, NewGame, Overrides, Person, Realm, Request, ServerId,
    Umpire, UserId, Waiting,
};
use tempfile::TempDir;

const PLAYER: UserId = UserId(1);
const UMPIRE: UserId = UserId(2);

fn caller(user: UserId, interaction: u64) -> Caller {
    let name = if user == PLAYER {
        super::HOSTILE
    } else {
        "Uma"
    };
    let person = Person {
        id: user,
        name: name.to_owned(),
    };
    Caller {
        server: Some(ServerId(1)),
        ..Caller::local(person, interaction)
    }
}

/// The forest has the most secrets, the tallest pictures and the most lines to a step.
#[tokio::test]
async fn only_the_umpires_report_has_the_truth() {
    let folder = TempDir::new().unwrap();
    let url = format!("sqlite://{}", folder.path().join("games.db").display());
    let config = Config {
        overrides: Overrides {
            seed: Some(1),
            ..Overrides::default()
        },
        ..embedded::config(url, Realm::Chat)
    };
    let umpire = Umpire::open(config).await.unwrap();
    let new = NewGame {
        scenario: "fellowship".to_owned(),
        ..NewGame::default()
    };
    umpire.handle(&caller(PLAYER, 0), Request::New(new)).await;
    let (game, _) = umpire.unfinished(PLAYER).await.unwrap().remove(0);
    let ask = async |user, interaction, act| {
        let code = Some(game.to_string());
        let request = Request::Game { code, act };
        let answer = umpire.handle(&caller(user, interaction), request).await;
        assert!(!answer.refused, "{}", answer.text);
        answer
    };
    ask(PLAYER, 1, Act::Join(Side(0))).await;
    ask(UMPIRE, 2, Act::Preside).await;
    ask(PLAYER, 3, Act::Agree(Motion::Umpire(UMPIRE))).await;
    ask(PLAYER, 4, Act::Start).await;

    let rng = &mut Rng::new(1);
    for _ in 0..30 {
        let Waiting::Players(due) = umpire.waiting(game).await.unwrap() else {
            panic!("the game has stopped");
        };
        let order = due[0].1.decide(Player::Greedy, rng);
        umpire
            .order(&caller(PLAYER, 5), game, &order)
            .await
            .unwrap();
    }

    for (user, name) in [(PLAYER, "running-player"), (UMPIRE, "running-umpire")] {
        let Some(Exhibit::Report(chronicle)) = ask(user, 6, Act::Report).await.exhibit else {
            panic!("there is no report");
        };
        let page = sandtable::report::html(&Default::default(), &chronicle).unwrap();
        let page = String::from_utf8(page.bytes).unwrap();
        // Only the umpire is told of the dice that strays and bands wander by.
        assert_eq!(page.contains(", rolling "), user == UMPIRE);
        fs::write(super::kept().join(name).with_extension("html"), page).unwrap();
    }
}

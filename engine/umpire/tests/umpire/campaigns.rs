//! Campaigns, as their players and keepers meet them.

use sandtable_core::{Rng, Ruling, Side};
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Caller, CampaignAct, CampaignTyping, Confirmation, Desk, Request, ServerId, Typing,
    Waiting,
};

use crate::{
    campaign_club::{correct, record, replace, request},
    club::{ANN, BOB, CAT, Club, DAN, DAY, MOD, UMA, in_game, refuses, says, words},
};

#[tokio::test]
async fn a_battle_fought_in_earnest_leaves_its_mark_on_the_next() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Saxons", "")).await;
    let game = club.battle().await;
    says(
        &club.order_of_battle(),
        "Saxons, who are Herders in this battle",
    );

    let rng = &mut Rng::new(1);
    while !matches!(club.umpire.waiting(game).await.unwrap(), Waiting::Over(_)) {
        let user = club.due(game).await[0];
        let order = club.advice(user, game, Player::Greedy, rng).await.unwrap();
        club.order(user, game, &order).await;
    }
    club.wait(0).await;

    let bulletin = club.latest("Next battle");
    says(&bulletin, "2. The Sheepfold: ");
    says(&bulletin, "Battle 3 · The Strand");
    let text = words(&bulletin);
    assert!(
        text.contains(" lost") || text.contains(" wounded"),
        "{text}"
    );
}

#[tokio::test]
async fn losses_wounds_recruits_and_traits_carry_over() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("vik", "Eadric, wulfstan, Hilda, Ulf, Ragnar"))
        .await;

    let bulletin = club.latest("Next battle");
    says(&bulletin, "Eadric, Wulfstan and Hilda lost");
    says(
        &bulletin,
        "Godwin in place of Eadric and Beorn in place of Wulfstan",
    );
    says(&bulletin, "Ragnar and Ulf wounded");
    says(&bulletin, "Saxons: 0 points · 8 of 9 fit");
    let roster = club.campaign(CAT, CampaignAct::Roster(0)).await;
    says(&roster, "Grim, Thrall · 1 battle · Keen-eyed");
    says(&roster, "Ulf, Hearthguard · wounded");

    let game = club.battle().await;
    says(&club.order_of_battle(), "They fight without Hilda.");
    let pieces = club.pieces(game).await;
    for (name, is_there) in [
        ("Godwin", true),
        ("Bjorn", true),
        ("Eadric", false),
        ("Hilda", false),
        ("Ulf", false),
        ("Ragnar", false),
    ] {
        assert_eq!(pieces.contains(name), is_there, "{name} in {pieces}");
    }

    // The game's own casualties are read from its last position.
    club.desk(
        game,
        Desk::Rule(Ruling::Remove {
            piece: "Toki".into(),
        }),
    )
    .await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    club.wait(0).await;
    says(
        &club.latest("Next battle"),
        "Vikings: Toki lost; Ragnar and Ulf fit again",
    );
}

#[tokio::test]
async fn a_trait_changes_the_odds() {
    let mut shots = Vec::new();
    for lost in ["", "Grim"] {
        let mut club = Club::with_campaign("raid").await;
        club.keep(record("Vikings", lost)).await;
        club.keep(record("Saxons", "")).await;
        club.lobby().await;
        let rules = club.stored_rules().await;
        shots.push(format!(
            "{:?}",
            rules.matchup("Grim", "Wulfstan", true).unwrap()
        ));
    }
    assert_ne!(shots[0], shots[1]);
}

#[tokio::test]
async fn a_side_keeps_its_decisive_piece_and_half_its_strength() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Vikings", "")).await;
    club.keep(record(
        "Vikings",
        "Ragnar, Ulf, Bjorn, Sigrid, Ketil, Toki, Ivar, Grim, Njal",
    ))
    .await;
    club.lobby().await;

    let rules = club.stored_rules().await;
    let muster = rules.start(&mut Rng::new(0)).position.muster();
    let vikings: Vec<_> = muster
        .iter()
        .filter(|piece| piece.side == Side(1))
        .collect();
    assert_eq!(vikings.len(), 5);
    assert!(vikings.iter().any(|piece| piece.name == "Ragnar"));
}

/// Every route through the shipped campaigns, with losses at random, gives battles that can be
/// played to their ends.
#[tokio::test]
async fn every_route_can_be_played_whoever_has_fallen() {
    let rng = &mut Rng::new(7);
    for (campaign, sides) in [
        ("raid", ["Saxons", "Vikings"]),
        ("war", ["Marchers", "Ashen Host"]),
    ] {
        let mut club = Club::new().await;
        for route in 0..4 {
            club.clock.advance(1);
            club.found(campaign).await;
            for winner in [sides[route % 2], sides[route / 2], "draw"] {
                club.clock.advance(1);
                club.lobby().await;
                let rules = club.stored_rules().await;
                let muster = rules.start(rng).position.muster();
                assert!(rules.simulate(&[Player::Random; 2], route as u64).orders > 0);

                let roster = words(&club.keep(CampaignAct::Roster(0)).await);
                let named = roster
                    .lines()
                    .filter_map(|line| Some(line.split_once(", ")?.0));
                let fielded: Vec<&str> = named
                    .filter(|name| muster.iter().any(|piece| piece.name.starts_with(name)))
                    .collect();
                assert!(fielded.len() >= 4, "{muster:?}");
                let lost: Vec<&str> = fielded
                    .into_iter()
                    .filter(|_| *rng.pick(&[true, false]).unwrap())
                    .collect();
                club.keep(record(winner, &lost.join(","))).await;
            }
            says(&club.latest("Rosters"), "The campaign is over.");
        }
    }
}

#[tokio::test]
async fn units_of_other_rulesets_are_known_when_they_fall() {
    let mut club = Club::with_campaign("war").await;
    for (winner, piece) in [
        ("Red", "Reapers"),
        ("Blue", "Crowfeathers"),
        ("Attackers", "Whistlers"),
    ] {
        let game = club.battle().await;
        let rng = &mut Rng::new(1);
        for _ in 0..200 {
            let ruling = Act::Desk(Desk::Rule(Ruling::Remove {
                piece: piece.into(),
            }));
            if !club.act(UMA, game, ruling).await.refused {
                break;
            }
            let user = club.due(game).await[0];
            let order = club.advice(user, game, Player::Greedy, rng).await.unwrap();
            club.order(user, game, &order).await;
        }
        club.surely(
            game,
            Desk::End {
                winner: Some(winner.into()),
            },
        )
        .await;
        club.wait(0).await;
        says(&club.latest("Rosters"), &format!("{piece} lost"));
    }
    says(
        &club.latest("Rosters"),
        "The campaign is over. Victory for Marchers.",
    );
}

#[tokio::test]
async fn a_result_is_taken_in_once_even_if_the_bot_stops_first() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.battle().await;
    club.must(ANN, game, Act::Sure(Confirmation::Concede)).await;
    assert!(!club.read_by(CAT, 0).contains("1. The Ford"));

    for _ in 0..2 {
        club.restart(60).await;
        club.wait(0).await;
    }
    says(
        &club.campaign(CAT, CampaignAct::Status).await,
        "Battle 2 · The Minster",
    );
    assert_eq!(
        club.read_by(CAT, 0)
            .matches("1. The Ford: victory for Vikings")
            .count(),
        1
    );
}

#[tokio::test]
async fn a_running_battle_shows_nothing_of_itself_in_the_campaign() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.battle().await;
    club.order(ANN, game, "listed; ready").await;
    club.order(BOB, game, "listed; ready").await;
    let mut seen = Vec::new();
    for hidden in ["Hilda", "Oswy"] {
        for act in [
            CampaignAct::Status,
            CampaignAct::Roster(0),
            CampaignAct::Chronicle(0),
        ] {
            seen.push(club.campaign(BOB, act).await);
        }
        club.desk(
            game,
            Desk::Rule(Ruling::Remove {
                piece: hidden.into(),
            }),
        )
        .await;
    }
    assert_eq!(seen[..3], seen[3..]);
}

#[tokio::test]
async fn sides_keep_their_players() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.lobby().await;
    says(&club.campaign(ANN, CampaignAct::Next).await, "already open");
    for (user, act, why) in [
        (ANN, Act::Join(Side(1)), "keep their players"),
        (CAT, Act::Join(Side(0)), "keep their players"),
        (BOB, Act::Preside, "own umpire"),
    ] {
        refuses(&club.act(user, game, act).await, why);
    }

    // Until the first battle starts, a newcomer can join a team.
    club.campaign(CAT, CampaignAct::Join("saxons".into())).await;
    says(&club.latest("Start"), "Saxons: Ann, Cat");
    club.must(UMA, game, Act::Start).await;
    refuses(
        &club
            .campaign(CAT, CampaignAct::Join("Vikings".into()))
            .await,
        "keep their players",
    );
    says(
        &club
            .campaign(DAN, CampaignAct::Join("Vikings".into()))
            .await,
        "have been asked",
    );
    refuses(&club.press(ANN, "Let Dan").await, "not for you");
    refuses(
        &club
            .campaign(UMA, CampaignAct::Join("Vikings".into()))
            .await,
        "umpire",
    );
}

#[tokio::test]
async fn a_player_or_the_umpire_is_replaced_in_the_middle_of_a_battle() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.battle().await;
    refuses(&club.campaign(ANN, replace(BOB, CAT)).await, "Only Uma");
    club.keep(replace(ANN, CAT)).await;
    club.press(CAT, "Accept").await;
    assert!(club.sent.iter().any(|sent| sent.calls() == Some(CAT)));
    club.order(CAT, game, "listed; ready").await;
    refuses(
        &club.act(ANN, game, Act::Orders("undo".into())).await,
        "no seat",
    );

    // Ann knows where the Saxons may be hiding.
    club.keep(replace(BOB, ANN)).await;
    refuses(&club.press(ANN, "Accept").await, "has seen secrets");

    // A moderator's choice of umpire is put to the players, since it sees their secrets.
    club.campaign(MOD, replace(UMA, DAN)).await;
    says(
        &club.press(DAN, "Accept").await,
        "has put Dan in the place of Uma",
    );
    let end = || in_game(game, Act::Desk(Desk::End { winner: None }));
    for player in [BOB, CAT] {
        refuses(&club.ask(DAN, end()).await, "Only this game's umpire");
        club.press(player, "Accept").await;
    }
    club.confirm(DAN, end()).await;

    club.campaign(DAN, CampaignAct::Next).await;
    says(
        &club.latest("Start"),
        "Herders: Cat\nRustlers: Bob\nUmpire: Dan",
    );
}

#[tokio::test]
async fn a_correction_mends_all_that_followed() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Vikings", "Oswy")).await;
    let stale = club.lobby().await;
    club.keep(correct(1, Some("Saxons"), None)).await;
    refuses(&club.act(UMA, stale, Act::Start).await, "closed");
    let status = club.keep(CampaignAct::Status).await;
    says(&status, "Oswy wounded");
    says(&status, "Battle 2 · The Sheepfold");

    club.keep(record("Saxons", "")).await;
    refuses(
        &club.campaign(UMA, correct(1, Some("Vikings"), None)).await,
        "/campaign refight",
    );
    club.keep(correct(1, Some("draw"), Some("none"))).await;
    let chronicle = club.keep(CampaignAct::Chronicle(0)).await;
    says(&chronicle, "1. The Ford: a draw · corrected");
    assert!(!words(&chronicle).contains("Oswy wounded"));

    club.keep(record("Vikings", "")).await;
    says(
        &club.latest("Rosters"),
        "The campaign is over. Victory for Vikings.",
    );
    club.keep(CampaignAct::StrikeOut(3)).await;
    says(
        &club.keep(CampaignAct::Status).await,
        "Battle 3 · The Strand",
    );
}

#[tokio::test]
async fn mistakes_are_refused_and_change_nothing() {
    let mut club = Club::with_campaign("raid").await;
    let before = club.keep(CampaignAct::Status).await;
    for (user, act, why) in [
        (ANN, record("Saxons", ""), "Only Uma"),
        (ANN, CampaignAct::End { sure: true }, "Only Uma"),
        (CAT, CampaignAct::Next, "Only this campaign's players"),
        (CAT, CampaignAct::Leave, "no part"),
        (UMA, record("Normans", ""), "Normans"),
        (UMA, record("Saxons", "Ulf, Ragner"), "Ragnar"),
        (UMA, correct(1, Some("Saxons"), None), "No battle"),
        (UMA, replace(ANN, BOB), "already in"),
    ] {
        refuses(&club.campaign(user, act).await, why);
    }
    assert_eq!(club.keep(CampaignAct::Status).await, before);

    let stranger = Caller {
        server: Some(ServerId(2)),
        ..club.caller(MOD)
    };
    let tap = Request::Control {
        id: before.rows[0][0].id.clone(),
        picked: Vec::new(),
    };
    refuses(&club.umpire.handle(&stranger, tap).await, "no campaign");

    let twice = club.caller(UMA);
    for _ in 0..2 {
        club.umpire
            .handle(&twice, request(record("Saxons", "")))
            .await;
    }
    says(&club.keep(CampaignAct::Status).await, "Battle 2 ·");
    club.battle().await;
    refuses(
        &club.campaign(UMA, record("Saxons", "")).await,
        "being fought",
    );
}

#[tokio::test]
async fn an_idle_lobby_can_be_opened_again_and_a_campaign_ended_early() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Saxons", "")).await;
    let idle = club.lobby().await;
    club.clock.advance(4 * DAY);
    club.wait(0).await;
    let game = club.battle().await;
    assert_ne!(game, idle);

    let question = club.keep(CampaignAct::End { sure: false }).await;
    club.tap(UMA, &question, "End the campaign").await;
    club.must(ANN, game, Act::Sure(Confirmation::Concede)).await;
    club.wait(0).await;
    says(
        &club.keep(CampaignAct::Status).await,
        "Victory for Saxons.\nUma ended it early.",
    );
    refuses(&club.campaign(ANN, CampaignAct::Next).await, "is over");
}

#[tokio::test]
async fn the_fallen_are_suggested_one_after_another() {
    let club = Club::with_campaign("raid").await;
    let typing = Typing::Campaign(CampaignTyping::Fallen(None));
    let found = club
        .umpire
        .suggest(&club.caller(UMA), typing, "Ulf, ra")
        .await;
    assert_eq!(
        found.iter().map(|found| &found.value).collect::<Vec<_>>(),
        ["Ulf, Ragnar"]
    );
}

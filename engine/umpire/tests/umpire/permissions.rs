//! Every role against every action, in each stage of a game and in a campaign.

use sandtable_core::{Ruling, Seat, Side};
use sandtable_umpire::{
    Act, CampaignAct, Confirmation, Desk, DeskForm, GameId, Look, Motion, NewCampaign, Pace,
    Request, Screen, Tap, UserId,
};

use crate::{
    campaign_club::{correct, record, replace, request},
    club::*,
};

/// Bystander, invited, player, opener, umpire and moderator. The opener does not play.
const ROLES: [(char, UserId); 6] = [
    ('b', DAN),
    ('i', CAT),
    ('p', BOB),
    ('o', ANN),
    ('u', UMA),
    ('m', MOD),
];
const ALL: &str = "bipoum";

/// Whether it was refused for who asked or when, and not for what was asked.
fn is_forbidden(screen: &Screen) -> bool {
    let reasons = [
        "Only ",
        "no seat in",
        "cannot play.",
        "not for you",
        "Manage Server",
        "not started",
        "already started",
        "has ended",
        "Join a side first",
        "not joined",
        "no part in",
    ];
    screen.refused && reasons.iter().any(|it| words(screen).contains(it))
}

/// Each act, with the roles that may do it in a lobby, a running game and a finished one.
#[rustfmt::skip]
fn table() -> Vec<(Act, [&'static str; 3])> {
    let (seat, text) = (Seat(1), || "text".to_owned());
    let mut table = Vec::new();
    let mut row = |roles, acts: &[Act]| table.extend(acts.iter().map(|act| (act.clone(), roles)));

    row([ALL, ALL, ALL], &[Act::Play, Act::Board, Act::History(0), Act::HowToPlay, Act::Report]);
    row([ALL, ALL, ""], &[Act::Join(Side(0))]);
    row([ALL, "", ""], &[Act::Preside]);
    row(["ipou", "ipu", ""], &[Act::Agree(Motion::Pace(Pace::LIVE)), Act::Decline(Motion::Umpire(DAN))]);
    row(["ou", "", ""], &[Act::Start, Act::Manage, Act::Remove(BOB), Act::Switches(Vec::new()), Act::Level(None)]);
    row(["o", "", ""], &[Act::Cancel, Act::Sure(Confirmation::Cancel)]);
    row(["p", "", ""], &[Act::Warbands, Act::Field(None)]);
    row(["pou", "pu", ""], &[Act::Invite { guest: person(EVE), side: Some("Rustlers".to_owned()) }]);
    row(["ipu", "p", ""], &[Act::Leave, Act::Sure(Confirmation::Leave), Act::Sure(Confirmation::LeaveToComputer)]);
    row([ALL, ALL, ALL], &[Act::Near("A1".to_owned()), Act::Pieces(Some(seat), text(), 0), Act::Inspect(Some(seat), text(), text())]);
    row(["", "p", ALL], &[Act::Do(seat, 99, text()), Act::Give(Tap::Confirm, seat, 99, text())]);
    row(["", "p", ""], &[Act::Look(seat, String::new(), Look::default()), Act::Team(sandtable_umpire::TeamAct::Show(None)), Act::Draw, Act::Nudge, Act::Notes(text()), Act::ClearNotes]);
    row(["", "p", ""], &[
        Act::Orders(text()), Act::Undo(seat, 0), Act::Menu(seat, String::new(), 0), Act::Odds(text()),
        Act::Hint(seat), Act::More, Act::Dms(true), Act::Ask(text()), Act::Send(seat, text(), text()), Act::Dispatch { to: text(), text: text() },
        Act::Concede, Act::Sure(Confirmation::Concede), Act::Claim, Act::Sure(Confirmation::Claim),
        Act::Void, Act::Sure(Confirmation::Void),
    ]);
    row(["ou", "pu", ""], &[Act::Pace(Pace::POST)]);
    row(["", "pu", ""], &[Act::Pause, Act::Sure(Confirmation::Pause), Act::Resume, Act::Automate(seat)]);
    row(["", "", "pu"], &[Act::Rematch]);
    row(["m", "m", ""], &[Act::Abandon, Act::Sure(Confirmation::Abandon)]);
    row(["m", "m", "m"], &[Act::Discard]);
    row(["", "m", ""], &[Act::Appoint(person(EVE))]);
    row(["", "u", ""], &[
        Desk::Inbox, Desk::See(None), Desk::Log(0), Desk::Rule(Ruling::Hide { piece: text() }),
        Desk::End { winner: None }, Desk::Sure(Box::new(Desk::End { winner: None })), Desk::Rewind { step: 0 },
        Desk::Extend { seat: None, minutes: 1 }, Desk::Order { seat: text(), orders: text() },
        Desk::HandOver(person(EVE)), Desk::Whisper { side: text(), text: text() },
        Desk::Answer { letter: 1, text: text() }, Desk::Deliver { letter: 1, text: None, minutes: 0 },
        Desk::Lose { letter: 1 }, Desk::Hold(false), Desk::Preview(0), Desk::Amend { line: 1, text: None },
        Desk::Publish, Desk::Page(0), Desk::Fight(1, 0), Desk::Accept(None), Desk::Release(0),
        Desk::Outgoing(text()), Desk::Sightings(text(), 0, None), Desk::Share(person(EVE)), Desk::StepDown,
        Desk::Form(DeskForm::Rulings, vec![text()]), Desk::Draft(DeskForm::Whisper, vec![]),
    ].map(Act::Desk));
    table
}

async fn game_at(stage: usize) -> (Club, GameId) {
    let mut club = Club::new().await;
    let game = club.open("sheepfold").await;
    club.must(BOB, game, Act::Join(Side(1))).await;
    club.must(UMA, game, Act::Preside).await;
    club.press(ANN, "Let Uma").await;
    let guest = person(CAT);
    club.must(BOB, game, Act::Invite { guest, side: None })
        .await;
    for (user, act) in [(ANN, Act::Start), (BOB, Act::Sure(Confirmation::Concede))]
        .into_iter()
        .take(stage)
    {
        club.must(user, game, act).await;
    }
    (club, game)
}

async fn check_stage(stage: usize) {
    let (mut club, mut game) = game_at(stage).await;
    for (act, roles) in table() {
        for (role, user) in ROLES {
            let from = club.sent.len();
            let answer = club.act(user, game, act.clone()).await;
            let is_changed = club.sent.len() > from;
            // A lobby has nothing to report to anyone.
            let may = roles[stage].contains(role) && (stage, &act) != (0, &Act::Report);
            assert_eq!(
                !is_forbidden(&answer),
                may,
                "{role} {act:?}: {}",
                answer.text
            );
            assert!(may || !is_changed, "{role} {act:?}");
            if is_changed {
                (club, game) = game_at(stage).await;
            }
        }
    }
}

#[tokio::test]
async fn in_a_lobby() {
    check_stage(0).await;
}

#[tokio::test]
async fn in_a_running_game() {
    check_stage(1).await;
}

#[tokio::test]
async fn in_a_finished_game() {
    check_stage(2).await;
}

/// Ann runs it, Bob and Eve play, and Cat has been offered Eve's place. Uma has no part.
async fn campaign() -> Club {
    let mut club = Club::new().await;
    let new = NewCampaign {
        campaign: "raid".into(),
        pace: None,
        umpire: true,
    };
    club.ask(ANN, Request::NewCampaign(new)).await;
    club.press(BOB, "Join Saxons").await;
    club.press(EVE, "Join Vikings").await;
    club.campaign(ANN, replace(EVE, CAT)).await;
    club
}

#[tokio::test]
async fn in_a_campaign() {
    let table = [
        (CampaignAct::Status, ALL),
        (CampaignAct::Roster(0), ALL),
        (CampaignAct::Chronicle(0), ALL),
        (CampaignAct::Join("Saxons".to_owned()), ALL),
        (CampaignAct::Accept(CAT), "i"),
        (CampaignAct::Decline(CAT), "iom"),
        (CampaignAct::Leave, "po"),
        (CampaignAct::LeaveForGood, "po"),
        (CampaignAct::Next, "po"),
        (record("Saxons", "none"), "om"),
        (correct(1, Some("Saxons"), None), "om"),
        (CampaignAct::Refight, "om"),
        (CampaignAct::StrikeOut(1), "om"),
        (replace(BOB, DAN), "om"),
        (CampaignAct::End { sure: false }, "om"),
        (CampaignAct::End { sure: true }, "om"),
    ];
    let mut club = campaign().await;
    for (act, roles) in table {
        for (role, user) in ROLES {
            let from = club.sent.len();
            let answer = club.ask(user, request(act.clone())).await;
            let (may, is_changed) = (roles.contains(role), club.sent.len() > from);
            assert_eq!(
                !is_forbidden(&answer),
                may,
                "{role} {act:?}: {}",
                answer.text
            );
            assert!(may || !is_changed, "{role} {act:?}");
            if is_changed {
                club = campaign().await;
            }
        }
    }
}

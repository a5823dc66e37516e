//! The desk in a Kriegsspiel: fights, previews, rulings in a batch, paging and several umpires.

use sandtable_umpire::{Act, Desk, DeskForm, Motion, ROW_LIMIT, Screen, TEXT_LIMIT, UploadKind};

use crate::{
    club::*,
    kriegsspiel::{FIELD, Field},
};

const ATTACK: &str = "move Guns B1; move Train B8";

fn rulings(entries: &[&str]) -> Desk {
    Desk::Form(
        DeskForm::Rulings,
        entries.iter().map(|it| it.to_string()).collect(),
    )
}

#[tokio::test]
async fn fights_are_accepted_singly_settled_by_form_or_accepted_by_publishing() {
    let mut field = Field::of(FIELD, true).await;
    let (ash, beech) = (field.ash, field.beech);
    field.turn(&format!("note Canister; {ATTACK}")).await;
    let desk = field.panel(UMA).await;
    for phrase in [
        "Fight 2. At A8",
        "Blue Foot, under Ash, at A1 in Ground",
        "Cedar wrote: “Canister”",
        "Foot loses 10.",
    ] {
        says(&desk, phrase);
    }

    let after = field.club.tap(UMA, &desk, "Accept fight 1").await;
    refuses(
        &field.club.tap(UMA, &desk, "Settle fight 1").await,
        "has been settled",
    );
    says(
        &field.club.tap(UMA, &desk, "publish").await,
        "nothing was published",
    );
    field.club.tap(UMA, &after, "Take it back").await;

    let refusal = field
        .fill(
            UMA,
            &desk,
            "Settle fight 2",
            &[(0, "Hoarse: many"), (3, "Sabres out.")],
        )
        .await;
    refuses(&refusal, "Hoarse");
    let desk = field
        .fill(UMA, &refusal, "Mend it", &[(0, "Horse: 300")])
        .await;
    field.club.tap(UMA, &desk, "Accept all and publish").await;
    says(&field.panel(ash).await, "Foot lost 10 (890 left)");
    for phrase in ["The fight at A8: Sabres out.", "lost 300 (600 left)"] {
        says(&field.panel(beech).await, phrase);
    }
}

#[tokio::test]
async fn with_no_umpire_the_table_is_applied() {
    let mut field = Field::of(FIELD, false).await;
    field.turn(ATTACK).await;
    says(&field.panel(field.ash).await, "Foot lost 10 (890 left)");
}

#[tokio::test]
async fn a_preview_is_exactly_what_goes_out_and_sends_nothing() {
    let mut field = Field::of(FIELD, true).await;
    let (game, ash, beech) = (field.game, field.ash, field.beech);
    field.dispatch(ash, "Beech", "Come at once").await;
    field.turn("hold all").await;
    field.desk(Desk::Publish).await;
    field.turn("move Guns B1; move Train C8").await;
    let edits = "blur Train for Beech; plant Red cavalry at B6 for Beech";
    field.desk(rulings(&[edits])).await;

    let posts = field.club.sent.len();
    let mut previews = Vec::new();
    for name in ["Ash", "Beech", "Cedar"] {
        previews.push(field.desk(Desk::Outgoing(name.into())).await);
    }
    field
        .club
        .must(ash, game, Act::Notes("I distrust Beech".into()))
        .await;
    assert_eq!(field.desk(Desk::Outgoing("Ash".into())).await, previews[0]);
    field.club.must(ash, game, Act::ClearNotes).await;
    assert_eq!(field.club.sent.len(), posts);

    field.desk(Desk::Publish).await;
    for (user, preview) in [ash, beech, CAT].into_iter().zip(&previews) {
        let panel = field.panel(user).await;
        assert_eq!(
            (&panel.text, &panel.picture),
            (&preview.text, &preview.picture)
        );
    }
    for phrase in ["Come at once", "troops at C8", "cavalry at B6"] {
        says(&previews[1], phrase);
    }
    assert!(!format!("{:?}", previews[1]).contains("Train"));
}

#[tokio::test]
async fn several_rulings_are_made_and_taken_back_together_or_not_at_all() {
    let mut field = Field::of(FIELD, true).await;
    let (game, ash) = (field.game, field.ash);
    let before = field.desk(Desk::See(None)).await;
    let faulty = rulings(&["wound Foot by 100\nmove Dragon to C3"]);
    refuses(
        &field.club.act(UMA, game, Act::Desk(faulty)).await,
        "because of \"move Dragon to C3\"",
    );
    assert_eq!(field.desk(Desk::See(None)).await, before);

    let text = "wound Foot by 100; move Foot to B2\nsplit Foot into Pickets with 50";
    let made = field.desk(rulings(&[text, "A forced march", "Ash"])).await;
    field.club.tap(UMA, &made, "Take it back").await;
    assert_eq!(field.desk(Desk::See(None)).await, before);

    field.desk(rulings(&[text, "A forced march", "Ash"])).await;
    field.desk(Desk::Publish).await;
    for phrase in [
        "Pickets was detached",
        "The umpire to Ash: “A forced march”",
    ] {
        says(&field.panel(ash).await, phrase);
    }
    assert!(
        !field
            .known_to(field.beech)
            .await
            .concat()
            .contains("forced")
    );
    field.club.surely(game, Desk::End { winner: None }).await;
    says(
        &field.club.latest("Rematch"),
        "with 50. The reason: A forced march",
    );
}

#[tokio::test]
async fn several_umpires_share_the_desk_by_consent() {
    let mut field = Field::of(FIELD, true).await;
    let game = field.game;
    let at_desk =
        async |field: &mut Field, user, act| field.club.act(user, game, Act::Desk(act)).await;
    refuses(
        &at_desk(&mut field, UMA, Desk::StepDown).await,
        "only umpire",
    );
    refuses(
        &at_desk(&mut field, UMA, Desk::Share(person(CAT))).await,
        "plays in this game",
    );
    field.desk(Desk::Share(person(DAN))).await;
    refuses(&field.club.press(ANN, "Accept").await, "not for you");
    refuses(
        &at_desk(&mut field, DAN, Desk::See(None)).await,
        "Only this game's umpire",
    );
    field.club.press(DAN, "Accept").await;
    says(&field.club.latest("Play"), "Umpire: Uma, Dan.");
    refuses(
        &at_desk(&mut field, DAN, Desk::HandOver(person(EVE))).await,
        "Only Uma",
    );

    let posts = field.club.sent.len();
    field.turn(ATTACK).await;
    assert_eq!(
        [UMA, DAN].map(|user| field.club.calls_to(user, posts)),
        [1, 1]
    );
    field.club.umpire.forget(person(UMA)).await;
    says(&field.panel(DAN).await, "Play waits until you publish");
    refuses(
        &at_desk(&mut field, UMA, Desk::Publish).await,
        "Only this game's umpire",
    );
    says(&at_desk(&mut field, DAN, Desk::Publish).await, "published");
}

#[tokio::test]
async fn a_second_umpire_in_a_lobby_needs_the_first_and_the_opener() {
    let mut club = Club::new().await;
    let game = club.open("lindenau").await;
    club.must(UMA, game, Act::Preside).await;
    club.must(ANN, game, Act::Agree(Motion::Umpire(UMA))).await;
    club.must(DAN, game, Act::Preside).await;
    says(
        &club.press(ANN, "Let Dan umpire").await,
        "once the others have",
    );
    club.press(UMA, "Let Dan umpire").await;
    says(&club.latest("Start"), "Umpire: Uma, Dan");
    club.confirm(UMA, in_game(game, Act::Leave)).await;
    says(&club.latest("Start"), "Umpire: Dan");
}

/// Sixteen commanders with long names, whose pieces begin in ten fights and one great crowd.
fn crowded() -> String {
    let mut text = FIELD[..FIELD.find("[[sides]]").unwrap()].to_owned();
    for (side, row) in [("Blue", 1), ("Red", 2)] {
        text += &format!("[[sides]]\nname = '{side}'\n");
        for n in 0..8 {
            let at = format!("{}{}", ["A", "D", "G", "J"][n % 4], row + 3 * (n / 4));
            let piece = |name: &str, count, at: &str| {
                let stats = "s".repeat(160);
                format!(
                    "{{ name = '{name} of-a-very-long-name {n}x', count = {count}, at = '{at}', move = 1, sight = 9, strength = 999999, stats = '{stats}' }}"
                )
            };
            let pieces = [piece("Van", 1, &at), piece("Mob", 4, "L8")].join(", ");
            text += &format!(
                "[[sides.commanders]]\nname = '{side} general-of-division {n}x'\npieces = [{pieces}]\n"
            );
        }
    }
    text
}

#[track_caller]
fn fits(screen: &Screen) {
    assert!(!screen.refused, "{}", screen.text);
    assert!(screen.text.to_string().encode_utf16().count() <= TEXT_LIMIT);
    assert!(screen.rows.len() <= ROW_LIMIT && screen.rows.iter().all(|row| row.len() <= ROW_LIMIT));
}

#[tokio::test]
async fn a_crowded_desk_pages_and_every_page_fits() {
    let mut club = Club::new().await;
    club.upload(ANN, UploadKind::Scenario, &crowded(), false)
        .await;
    let game = club.start("field", &[(ANN, 0), (UMA, 0)]).await;
    let mut reached = std::collections::BTreeSet::new();
    let mut panel = club.must(ANN, game, Act::Play).await;
    while reached.insert(panel.title.clone()) {
        fits(&panel);
        panel = club.tap(ANN, &panel, "Switch to").await;
    }
    assert_eq!(reached.len(), 8);

    for _ in 0..8 {
        let (to, text) = ("Red".to_owned(), "x".repeat(1000));
        club.must(ANN, game, Act::Dispatch { to, text }).await;
        fits(&club.desk(game, Desk::Inbox).await);
        club.order(ANN, game, "ready").await;
    }
    club.wait(0).await;

    let (mut page, mut all) = (club.desk(game, Desk::Inbox).await, Vec::new());
    while !all.contains(&labels(&page)[0].to_owned()) {
        fits(&page);
        all.extend(labels(&page).into_iter().map(str::to_owned));
        page = club.tap(UMA, &page, "Next page").await;
    }
    let count = |start: &str| all.iter().filter(|label| label.starts_with(start)).count();
    assert_eq!(
        [count("Settle"), count("Change letter"), count("All of")],
        [9, 8, 1]
    );

    for number in 1..=9 {
        fits(&club.desk(game, Desk::Fight(number, 1)).await);
    }
    let preview = club.tap(UMA, &page, "Preview").await;
    fits(&preview);
    fits(&club.tap(UMA, &preview, "Edit sightings").await);
    fits(&club.tap(UMA, &page, "Accept all").await);
}

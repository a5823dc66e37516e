//! Twin campaigns, which differ in one secret.

use sandtable_suite::Twins;

use super::*;

fn twins(blind: &[Seat]) -> Twins<'static, Campaign> {
    let mut games = [vale(), vale()];
    games.iter_mut().for_each(Table::forget_step);
    Twins {
        games,
        blind: (blind.iter().map(|&seat| Viewer::at(seat)))
            .chain([Viewer::Spectator])
            .collect(),
    }
}

/// Gives an order in both, which must then look alike.
fn both(twins: &mut Twins<'static, Campaign>, seat: Seat, order: &str) {
    twins
        .games
        .iter_mut()
        .for_each(|game| _ = game.say(seat, order));
    twins.assert_alike();
}

fn round(twins: &mut Twins<'static, Campaign>) {
    [RED, BLUE, GREEN]
        .into_iter()
        .for_each(|seat| both(twins, seat, "ready"));
}

#[test]
fn no_sealed_order_shows_until_it_is_seen() {
    for order in [
        "march Host to C1",
        "recruit Horse",
        "split Pikes",
        "leave Axes",
        "withdraw Riders",
    ] {
        let mut twins = twins(&[BLUE, GREEN]);
        twins.games[0].say(RED, order);
        twins.assert_alike();
        both(&mut twins, BLUE, "march Legion to H3");
        round(&mut twins);
        round(&mut twins);
    }
}

#[test]
fn an_offer_and_a_refused_battle_are_for_two_factions_alone() {
    let mut offered = twins(&[GREEN]);
    offered.games[0].say(RED, "ally with Blue");
    offered.assert_alike();
    round(&mut offered);

    let mut twins = twins(&[GREEN]);
    twins.games[0]
        .put("Riders", "F1")
        .say(RED, "withdraw Riders");
    for game in &mut twins.games {
        game.put("Legion", "H1")
            .say(BLUE, "march Legion to F1; ready")
            .say(RED, "ready");
    }
    twins.games[0]
        .order(GREEN, "ready", "6")
        .expect("slips away");
    twins.games[1].order(GREEN, "ready", "");
    twins.assert_alike();
}

#[test]
fn a_battle_shows_no_piece_that_it_does_not_field() {
    let mut twins = twins(&[GREEN]);
    // Horse has no keys for a skirmish.
    twins.games[0].say(RED, "recruit Horse");
    for game in &mut twins.games {
        game.put("Host", "D1").put("Legion", "E1").forget_step();
    }
    both(&mut twins, RED, "march Host to E1");
    round(&mut twins);
    twins.games[0].expect("Red, attacking: Pikes, Bills, Axes. Blue");

    // Nor does a result, until it is agreed.
    twins.games[0].say(RED, "result Red lost Hastati");
    twins.games[1].say(RED, "result Blue");
    twins.assert_alike();
}

//! Activations, rallies and a General's orders.

use super::{BLUE, Inspect, game};

const STAFF: &str = "Blue Ancient Archers: R26 N 4 general =General; Blue Medieval Archers: L26 N 2; \
                     Blue Ancient Cavalry: X26 N; Blue Medieval Levy: AH8 N 5; Red Medieval Levy: P13 S";

#[test]
fn the_activation_die_sets_the_limit() {
    for (die, limit) in [(1, 3), (2, 4), (5, 4), (6, 5)] {
        let mut game = game(STAFF);
        game.order(BLUE, "end", &die.to_string());
        assert_eq!(game.state.board.activations, Some(limit));
    }
    let mut free = game(&format!("-activation; {STAFF}"));
    free.order(BLUE, "wheel all E", "1 1 1 1 1");
    assert_eq!(free.stands("Blue Camp"), "C34 E");
}

#[test]
fn a_general_pays_once_to_command_and_shoot() {
    let mut game = game(STAFF);
    game.state.board.activations = Some(1);
    game.order(BLUE, "rally General", "5");
    assert_eq!(game.unit("Blue General").damage, 1);
    assert_eq!(game.barred("move Cavalry to X20"), "BA-67");
    assert_eq!(game.barred("order General"), "BA-71");
    game.order(BLUE, "shoot General at Levy", "3 2")
        .expect("3 damage");
}

#[test]
fn a_rally_needs_a_general_and_a_damaged_friend_in_range() {
    let mut game = game(&format!("W N20-O30; {STAFF}"));
    assert_eq!(game.barred("rally General on Cavalry"), "BA-61");
    assert_eq!(game.barred("rally General on Levy"), "BA-7");
    assert_eq!(game.barred("rally Archers"), "BA-73");
    game.order(BLUE, "rally General on Archers", "6")
        .expect("back to 15/15");

    assert_eq!(
        super::game(&format!("-general_rally; {STAFF}")).barred("rally General"),
        "BA-73"
    );
    assert_eq!(
        super::game(&format!("-general_orders; {STAFF}")).barred("order General"),
        "BA-75"
    );
}

#[test]
fn an_ordered_move_is_extra_and_forbids_shooting() {
    let mut game = game(STAFF);
    game.order(BLUE, "move Cavalry to X22", "3")
        .order(BLUE, "order General", "4");
    assert_eq!(game.barred("pick General"), "BA-76");
    assert_eq!(game.barred("pick Levy"), "BA-7");
    assert_eq!(game.barred("pick Cavalry and Archers and Camp"), "BA-75");
    assert_eq!(game.barred("move Camp to C30"), "BA-76");

    game.order(BLUE, "pick Cavalry and Archers", "1");
    game.order(BLUE, "charge Cavalry at Levy", "6 1")
        .expect("charged");
    assert_eq!(game.state.board.activations, Some(2));

    let mut declined = game.clone();
    declined.order(BLUE, "stay", "");
    assert!(declined.plan(BLUE, "shoot Archers at Levy").is_ok());

    game.order(BLUE, "move Archers to L24", "3");
    assert_eq!(game.barred("shoot Archers at Levy"), "BA-23");
    game.order(BLUE, "move Archers to L20", "3");
    assert_eq!(game.state.board.activations, Some(1));
}

#[test]
fn no_unit_is_picked_twice_in_a_turn() {
    let mut game = game(&format!("{STAFF}; Blue Caster: R32 N general"));
    game.order(BLUE, "order General", "1")
        .order(BLUE, "pick Cavalry", "1")
        .order(BLUE, "stay", "");
    game.order(BLUE, "order Caster", "1");
    assert_eq!(game.barred("pick Cavalry"), "BA-76");
}

#[test]
fn a_group_order_skips_those_that_cannot_obey() {
    let mut game = game(STAFF);
    game.order(BLUE, "wheel Cavalry W", "3");
    game.order(BLUE, "move Cavalry and Levy toward AH3", "3")
        .expect("Cavalry cannot move: it has moved this turn.");
    assert_eq!(game.stands("Blue Levy"), "AH3 N");
    game.order(BLUE, "shoot all at Levy", "1 1 2");
    assert_eq!(game.unit("Red Levy").damage, 4);
}

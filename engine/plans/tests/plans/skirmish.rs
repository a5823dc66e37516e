use crate::table::Table;

fn ford(seat: u8) -> Table {
    Table::new("ford", seat, &["listed", "listed"])
}

#[test]
fn a_march_goes_by_its_places_and_wakes_its_player_when_it_is_done() {
    let mut table = ford(1);
    table
        .edit("go Thrall 1 to Q14 then N13; wake after 8; wake seen off")
        .unwrap();
    assert_eq!(table.sentences(), ["Thrall 1 goes to Q14, then N13."]);
    assert_eq!(table.until_woken(), "Thrall 1 has reached N13.");
}

#[test]
fn a_hidden_figure_arrives_without_waking_anyone() {
    let mut table = ford(0);
    table.edit("go Warlord to F17; wake after 3").unwrap();
    assert_eq!(table.until_woken(), "It has played 3 phases.");
    assert_eq!(table.place_of("Warlord").to_string(), "F17");
    assert_eq!(table.notes, ["Warlord has reached F17."]);
}

#[test]
fn a_march_that_gets_nowhere_is_blocked() {
    let mut table = Table::new("sheepfold", 1, &[]);
    table.edit("go Rider to F6; wake after 8").unwrap();
    assert_eq!(table.until_woken(), "Rider has not moved for 2 phases.");
    assert!(
        table
            .notes
            .contains(&"Rider could get no farther.".to_owned())
    );
}

#[test]
fn holding_shoots_and_never_moves_or_strikes() {
    let mut table = Table::new("sheepfold", 0, &[]);
    table.edit("hold all; wake after 3").unwrap();
    let orders: Vec<String> = (0..3).flat_map(|_| table.phase().unwrap()).collect();
    assert!(orders.iter().any(|order| order.starts_with("shoot")));
    assert!(
        orders
            .iter()
            .all(|it| it.starts_with("shoot") || it == "pass"),
        "{orders:?}"
    );
}

#[test]
fn an_attack_closes_and_strikes_and_a_follower_keeps_up() {
    let mut table = Table::new("sheepfold", 1, &[]);
    table
        .edit("attack Brute on Hunter; Thug follow Brute; wake after 8")
        .unwrap();
    let phases = std::iter::from_fn(|| table.phase().ok()).flatten();
    let orders: Vec<String> = phases
        .take_while(|it| it != "strike Brute at Hunter")
        .collect();
    assert!(
        orders.len() < 8 && orders[0].starts_with("move Brute"),
        "{orders:?}"
    );
    assert!(table.place_of("Thug").y < 8);
}

#[test]
fn a_good_card_is_left_to_the_player() {
    let mut table = ford(0);
    let dealt = table.view().footing().points.unwrap();
    table
        .edit(&format!("hold Archer 1; wake points {dealt}"))
        .unwrap();
    assert_eq!(
        table.until_woken(),
        format!("You have {dealt} action points.")
    );

    table.edit(&format!("wake points {}", dealt + 1)).unwrap();
    assert!(table.phase().is_ok());
}

#[test]
fn carry_on_springs_no_ambush() {
    let mut table = ford(0);
    table.by_hand("move Warlord to G19");
    table.edit("carry on").unwrap();
    assert_eq!(table.sentences(), [""; 0]);
    assert_eq!(table.phase().unwrap(), ["pass"]);
}

#[test]
fn carry_on_keeps_a_mission_that_was_given_after_the_order() {
    let mut table = ford(1);
    table.by_hand("move Thrall 1 to V12");
    table.edit("go Thrall 1 to V3; carry on").unwrap();
    assert_eq!(table.sentences(), ["Thrall 1 goes to V3."]);
}

#[test]
fn a_refused_order_wakes_its_player_only_if_that_tells_nothing() {
    let mut open = Table::new("sheepfold", 0, &[]);
    open.edit("queue move Lad to H12").unwrap();
    assert!(
        open.until_woken()
            .starts_with("Your queued \"move Lad to H12\" could not")
    );

    let mut hidden = ford(0);
    hidden
        .edit("queue move Warlord to X1; move Huscarl to K10")
        .unwrap();
    assert_eq!(hidden.phase().unwrap(), ["move Huscarl to K10", "pass"]);
    assert!(hidden.notes[0].starts_with("Your queued \"move Warlord to X1\" could not"));
}

#[test]
fn a_queue_that_is_not_given_is_handed_back() {
    let mut table = Table::new("sheepfold", 0, &[]);
    table.edit("wake points 1; queue rock Lad; pass").unwrap();
    let why = table.until_woken();
    assert!(why.ends_with("Not given: rock Lad; pass"), "{why}");
}

//! Cards, dangers, hindrances and previews.

use sandtable_core::{Questions, Rng, Ruleset, scene::Mark};
use sandtable_opponent::Opponent;

use super::*;
use crate::rules::order::{Attack, Order};

fn card(table: &Table, seat: Seat, tag: &str) -> String {
    let details = table.rules.details(&table.view_of(seat), tag);
    details.expect("it is in play").lines.join("\n")
}

#[test]
fn a_card_says_what_each_rating_means() {
    let table = arrange(&FORD, VIKINGS, 5, "Saxon Warlord: K11, Huscarl: down J9");
    assert_eq!(
        card(&table, VIKINGS, "Wa"),
        "Sword, heavy javelin, mail and shield.
Moves 5 inches at a time. A point of the grid is an inch.
Strikes up to 2 points away, adding 2 to its card. An enemy in that reach cannot shoot, and can only close in or withdraw.
Throws up to 12 inches, adding 2 to its card, and has 1 left.
With none left it strikes up to 2 points away, adding 1 to its card.
Its armour takes 3 off an enemy's card.
Bruiser: draws 2 more cards in melee, and keeps the best.
Leader: draws 1 more card for its side's morale, unless it is Downed or a better leader does, and keeps the best.
In the brush: draws 1 more card when shot at, and keeps the best.
Its side loses if it is killed."
    );

    // A Downed figure has no zone of control (SK-44), and cannot be shot in its cover (SK-63).
    let downed = card(&table, VIKINGS, "Hu");
    assert!(
        downed.starts_with("Downed:") && downed.contains("3 off a shooter's card, but 2 in melee")
    );
    assert!(
        !downed.contains("that reach") && !downed.contains("brush"),
        "{downed}"
    );

    let table = arrange(&MULE, ESCORT, 5, "");
    assert!(card(&table, HILLMEN, "Mu").contains("only once a phase"));
    assert!(card(&table, HILLMEN, "Ca").contains("nobody on foot can withdraw"));
}

/// Whether any enemy could order an attack on a figure in its next phase, once it stood somewhere.
fn is_open_to_attack(table: &Table, id: PieceId, at: Point) -> bool {
    let (mut table, enemy) = (table.clone(), table.state.board[id].who.side.enemy());
    let board = &mut table.state.board;
    board[id].place = Place::Standing(at);
    board.stage = Stage::Phase {
        side: enemy,
        dealt_ap: 13,
    };
    board.purse = Purse {
        ap: 13,
        ..Purse::default()
    };
    let view = table.view_of(enemy.seat());
    let is_legal = |by, attack| {
        table
            .rules
            .check(&view, &Order::Attack(by, attack, id))
            .is_ok()
    };
    let enemies = table.state.board.ids(enemy);
    (enemies.into_iter()).any(|by| Attack::ALL.into_iter().any(|attack| is_legal(by, attack)))
}

#[test]
fn the_dangers_are_the_attacks_that_the_enemy_could_order() {
    let (mut open, mut safe, mut false_alarms) = (0, 0, 0);
    for (rules, seed) in [(&*FORD, 1), (&*FORD, 2), (&*MULE, 3), (&*FOLD, 4)] {
        let (mut table, mut rng) = (Table::seeded(rules, seed), Rng::new(seed));
        for _ in 0..60 {
            let Some(seat) = table.any_due(&mut rng) else {
                break;
            };
            let (view, board) = (table.view_of(seat), &table.state.board);
            let mut own = board.ids(seat.side());
            own.retain(|&id| board[id].standing_at().is_some());
            // What the viewer does not know of, it cannot be warned of.
            let is_in_the_dark = (board.of(seat.side().enemy()))
                .any(|(_, it)| it.is_hidden() || it.place == Place::Waiting);
            if let Some(&id) = rng.pick(&own).filter(|_| !is_in_the_dark) {
                let tag = rules.sighting(&view, id).tag;
                let mut cells = rules.details(&view, &tag).unwrap().moves;
                rng.shuffle(&mut cells);
                cells.truncate(6);
                let threats = rules.threats(&view, &tag, &cells);
                for cell in cells {
                    let is_marked = threats.iter().any(|it| it.cells.contains(&cell));
                    let is_open = is_open_to_attack(&table, id, cell);
                    assert!(is_marked || !is_open, "{tag} is not warned of {cell}");
                    open += usize::from(is_open);
                    safe += usize::from(!is_marked);
                    false_alarms += usize::from(is_marked && !is_open);
                }
            }
            let order = rules.greedy(&view, &mut rng);
            table.give(seat, &order).unwrap();
        }
    }
    assert!(
        open > 100 && safe > 10 && false_alarms * 20 < open,
        "{open}, {safe}, {false_alarms}"
    );
}

/// The dangers to a Saxon on some points: "Bondi 1 strike U12".
fn dangers(table: &Table, tag: &str, points: &str) -> Vec<String> {
    let cells: Vec<Point> = points.split(' ').map(point).collect();
    let threats = FORD
        .threats(&table.view_of(SAXONS), tag, &cells)
        .into_iter();
    let list = |cells| sandtable_core::prose::join::<Point>(cells, " ");
    threats
        .map(|it| format!("{} {} {}", it.by.name, it.verb, list(it.cells)))
        .collect()
}

/// The Ford with only these Vikings left.
fn few_vikings(ap: u8, places: &str) -> Table<'static> {
    let mut table = arrange(&FORD, SAXONS, ap, places);
    for figure in &mut table.state.board.figures {
        if figure.who.side == VIKINGS.side() && figure.at().is_some_and(|at| at.y == 23) {
            figure.place = Place::Casualty;
        }
    }
    table
}

#[test]
fn an_enemy_that_has_yet_to_enter_is_a_danger_near_its_entry() {
    let table = few_vikings(5, "Huscarl: P12, Bondi 1: waiting, Bondi 2: waiting");
    assert_eq!(dangers(&table, "Hu", "L12 U12"), ["Bondi 1 strike U12"]);
}

#[test]
fn a_hidden_figure_is_in_danger_only_where_it_would_have_been_seen() {
    let table = few_vikings(5, "Fyrd 1: hidden K11, Thrall 1: X12");
    // K14 is in cover too, but across the road.
    assert_eq!(
        dangers(&table, "1Fy", "K10 K12 K14"),
        ["Thrall 1 shoot at K12 K14"]
    );
}

#[test]
fn a_missing_option_is_explained() {
    let why = |table: Table, seat, tag| table.rules.hindrances(&table.view_of(seat), tag);
    assert_eq!(
        why(
            few_vikings(5, "Huscarl: K11, Viking Warlord: X12"),
            SAXONS,
            "Hu"
        ),
        ["No strike at Viking Warlord: it is too far off to strike, even after a move"]
    );
    assert_eq!(
        why(
            arrange(&FOLD, HERDERS, 5, "Headman: F4, Rider: F3"),
            HERDERS,
            "He"
        ),
        ["No withdrawal: it is in the reach of enemy cavalry, and cannot withdraw on foot"]
    );
    assert!(why(few_vikings(5, "Huscarl: K11, Thrall 1: O12"), SAXONS, "Hu").is_empty());
}

#[test]
fn a_group_order_is_previewed_and_a_figure_can_be_left_out() {
    let table = few_vikings(5, "Fyrd 1: K11, Fyrd 2: G12, Thrall 1: X12");
    let view = table.view_of(SAXONS);
    let order = FORD.parse(&view, "group Fyrd to M12").unwrap();
    let preview = FORD.preview(&view, &order);
    let ends: Vec<_> = (preview.parts.iter())
        .map(|it| (it.piece.as_str(), it.path.last().copied()))
        .collect();
    assert_eq!(
        ends,
        [("1Fy", Some(point("M12"))), ("2Fy", Some(point("L12")))]
    );
    assert_eq!(preview.cost, "2 of your 5 AP");
    assert_eq!(preview.warnings, ["Fyrd 1 leaves cover."]);

    let rest = FORD.without(&view, &order, "1Fy").unwrap();
    assert_eq!(FORD.print(&view, &rest), "group Fyrd 2 to M12");
    assert_eq!(FORD.without(&view, &rest, "2Fy"), None);
    for ordinary in ["move Fyrd 1 to M12", "shoot Archer 1 at Thrall 1"] {
        let order = FORD.parse(&view, ordinary).unwrap();
        assert!(!FORD.preview(&view, &order).is_needed(), "{ordinary}");
    }
}

#[test]
fn archers_are_not_sent_to_finish_a_downed_man_unannounced() {
    let table = few_vikings(5, "Archer 1: K9, Archer 2: K12, Thrall 1: P12");
    let view = table.view_of(SAXONS);
    let order = FORD
        .parse(&view, "group Archer 1, Archer 2 at Thrall 1")
        .unwrap();
    assert_eq!(
        FORD.preview(&view, &order).warnings,
        ["If Thrall 1 is Downed first, Archer 2 may run in to finish it off instead of shooting."]
    );
}

#[test]
fn a_hiding_place_is_shown_with_its_view() {
    let mut table = Table::seeded(&FORD, 0);
    table.attempt(SAXONS, "listed").unwrap();
    let draft = format!("/{{'Deploy':{}}}", table.id("Huscarl").0);
    let menu = FORD.menu(&table.view_of(SAXONS), &draft).unwrap();
    let Mark::Reach { cells, .. } = &menu.marks[0] else {
        panic!("{:?}", menu.marks);
    };
    assert!(cells.contains(&point("X12")) && !cells.contains(&point("A1")));
}

#[test]
fn the_last_ap_of_a_side_in_hiding_can_end_its_phase_in_the_same_tap() {
    let menu = |ap, places| {
        let table = few_vikings(ap, places);
        let draft = format!("/{{'Figure':{}}}", table.id("Huscarl").0);
        let menu = FORD.menu(&table.view_of(SAXONS), &draft).unwrap();
        let last = menu.choices.iter().filter(|it| it.is_last);
        (
            menu.closing,
            last.map(|it| it.label.clone()).collect::<Vec<_>>(),
        )
    };
    let (closing, last) = menu(2, "Huscarl: K11, Thrall 1: O12, Fyrd 1: hidden A8");
    assert_eq!(closing, Some(Order::Pass));
    assert_eq!(last, ["Charge Thrall 1 [1Th] (2 AP)"]);
    assert_eq!(menu(2, "Huscarl: K11, Thrall 1: O12").0, None);
}

/// Every answer that a seat can get about anything.
fn answers(table: &Table, seat: Seat) -> String {
    let (rules, view) = (table.rules, table.view_of(seat));
    let cells: Vec<Point> = rules.field.grid().points().step_by(7).collect();
    let about = |piece: sandtable_core::Sighting| {
        let (details, tag) = (rules.details(&view, &piece.tag), &piece.tag);
        let (threats, why) = (
            rules.threats(&view, tag, &cells),
            rules.hindrances(&view, tag),
        );
        format!("{piece:?} {details:?} {threats:?} {why:?}")
    };
    let order = rules.parse(&view, "group all to M12").unwrap();
    let pieces: String = rules.pieces(&view).into_iter().map(about).collect();
    format!("{pieces} {:?}", rules.preview(&view, &order))
}

#[test]
fn no_answer_depends_on_a_set_up_or_a_standing_order() {
    let played = |saxons: &[&str], vikings: &[&str]| {
        let mut table = Table::seeded(&FORD, 0);
        for (seat, orders) in [(SAXONS, saxons), (VIKINGS, vikings)] {
            for order in ["listed"].iter().chain(orders).chain(&["ready"]) {
                table.attempt(seat, order).unwrap();
            }
        }
        table
    };
    let plain = played(&[], &[]);
    let saxons_differ = played(&["place Archer 4 at K9", "stand all"], &[]);
    let vikings_differ = played(&[], &["march Warlord", "stand all"]);
    for (twin, blind, knowing) in [
        (saxons_differ, VIKINGS, SAXONS),
        (vikings_differ, SAXONS, VIKINGS),
    ] {
        assert_eq!(answers(&plain, blind), answers(&twin, blind));
        assert_ne!(answers(&plain, knowing), answers(&twin, knowing));
    }
}

#[test]
fn no_answer_depends_on_the_hiding_places_in_the_file() {
    let text = suite::scenario("ford");
    let other = load(&text.replace("\"K11\"", "\"K9\""));
    let [one, two] = [&*FORD, &other].map(|rules| {
        let mut table = Table::seeded(rules, 0);
        for seat in [SAXONS, VIKINGS] {
            table.attempt(seat, "listed").unwrap();
            table.attempt(seat, "ready").unwrap();
        }
        table
    });
    assert_eq!(answers(&one, VIKINGS), answers(&two, VIKINGS));
    assert_ne!(answers(&one, SAXONS), answers(&two, SAXONS));
}

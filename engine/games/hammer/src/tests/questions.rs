//! Cards, threats, hindrances and previews.

use sandtable_core::{Questions, Rng, Ruleset, questions::Preview};

use super::*;
use crate::rules::{
    order::{Act, Order, Plan},
    state::Cloud,
};

fn tag(game: &Game, name: &str) -> String {
    game.rules[game.id(name)].tag.clone()
}

fn card(game: &Game, seat: Seat, name: &str) -> String {
    let details = game.rules.details(&game.view_of(seat), &tag(game, name));
    details.unwrap().lines.join("\n")
}

fn hindrances(game: &Game, name: &str) -> Vec<String> {
    (game.rules).hindrances(&game.view_of(BLUE), &tag(game, name))
}

fn preview(game: &Game, text: &str) -> Preview {
    let view = game.view_of(BLUE);
    let order = game.rules.parse(&view, text).unwrap();
    game.rules.check(&view, &order).unwrap();
    game.rules.preview(&view, &order)
}

/// What Blue is warned of for a unit in some areas: "Troll can charge C4 C5".
fn threats(game: &Game, name: &str, areas: &str) -> Vec<String> {
    let cells: Vec<Point> = areas.split(' ').map(area).collect();
    let threats = (game.rules).threats(&game.view_of(BLUE), &tag(game, name), &cells);
    let words = threats.into_iter().map(|threat| {
        let cells = sandtable_core::prose::join(threat.cells, " ");
        format!("{} can {} {cells}", threat.by.name, threat.verb)
    });
    words.collect()
}

#[test]
fn a_card_says_what_ratings_and_states_mean() {
    let mut game = arrange(
        SQUARES,
        "C3w",
        &[],
        &["light_infantry C3 S, weapon = 'bows'"],
    );
    game.unit("Light").flags.add(Flag::Petrified);
    assert_eq!(
        card(&game, BLUE, "Light"),
        "Light Infantry at C3, facing south, with 2 of 2 Strength Points (SP).
Petrified: it cannot move, turn, charge or hold an objective. It rolls at −1, and every hit costs it 1 SP. With no enemy beside it, it can spend an activation to try to recover.
In cover (woods): attacks on it are at −1.
Moves 3 areas, or 1 more by road.
In close combat it hits on 5 or more.
Shoots 3 areas, hitting on 5 or more, or 4 if it stands still.
It can shoot at fliers.
Average: when hit it retreats on 4 or more. Otherwise it loses 1 SP and is petrified."
    );
    let details = (game.rules).details(&game.view_of(BLUE), &tag(&game, "Light"));
    let details = details.unwrap();
    assert_eq!(details.moves, []);
    assert_eq!(
        details.strikes,
        ["B4", "C4", "D4", "B5", "C5", "D5", "C6"].map(area)
    );
}

/// Whether Red, whose step it is, can give a unit orders that attack another.
fn can_attack(game: &Game, id: PieceId, target: PieceId) -> bool {
    let strikes = |game: &Game| {
        let view = game.view_of(RED);
        let deeds = game.rules.advise(&view).unwrap().deeds(id);
        let is_aimed =
            |order: &Order| matches!(order, Order::Act(_, act) if act.target() == Some(target));
        deeds.iter().any(|(order, _)| is_aimed(order))
    };
    let view = game.view_of(RED);
    let mut moves = game.rules.advise(&view).unwrap().destinations(id);
    moves.retain(|_| !game.rules[id].kind.is_flier());
    strikes(game)
        || moves.into_iter().any(|to| {
            let mut game = game.clone();
            game.give(RED, &Order::Act(id, Act::go(to))).unwrap();
            strikes(&game)
        })
}

#[test]
fn threats_are_what_the_enemy_can_really_order() {
    let enemies = [
        "heavy_cavalry E4 E",
        "light_infantry E4 E, weapon = 'bows'",
        "war_beast E4 E",
        "monster E4 E",
        "chariots E4 E",
        "mage E4 E, spells = ['fireball']",
        "nazgul B2 W",
        "dragon A1 W, move = 7",
        "flying_fighters, move = 7",
    ];
    let terrain = "D5w F5~ G5~ G3h E6= E5= E7= C3r H6b";
    for (grid, enemy) in [SQUARES, HEXES]
        .into_iter()
        .flat_map(|it| enemies.map(|enemy| (it, enemy)))
    {
        let foe = enemy.replacen(',', ", name = 'Foe',", 1);
        let foe = if foe == enemy {
            foe + ", name = 'Foe'"
        } else {
            foe
        };
        let red = [foe.as_str(), "siege_engine F4 E, range = 1"];
        let game = arrange(grid, terrain, &["heavy_infantry K1 W"], &red);
        let (own, foe, board) = (
            game.id("Heavy"),
            game.id("Foe"),
            game.rules.on(&game.state.field),
        );
        let is_open = |&at: &Point| board.may_enter(own, at, false) && board.has_room(own, at);
        let is_apart = |&at: &Point| at.y < 8 && game.rules.distance(at, area("F4")) > 1;
        let cells: Vec<Point> = game
            .rules
            .grid
            .points()
            .filter(is_open)
            .filter(is_apart)
            .collect();

        let threats = (game.rules).threats(&game.view_of(BLUE), &tag(&game, "Heavy"), &cells);
        let by_foe = threats.into_iter().filter(|it| it.by.name == "Foe");
        let mut warned: Vec<Point> = by_foe.flat_map(|it| it.cells).collect();
        warned.sort();
        let mut turn = game.clone();
        turn.blue("end", "6");
        let mut real = cells.clone();
        real.retain(|&at| {
            turn.state.field[own].place = Place::At(at);
            can_attack(&turn, foe, own)
        });
        // Where the Camp could charge instead, it is the one that is named.
        let camp = turn.rules.army(Side(1)).units.iter().last().unwrap();
        real.retain(|&at| {
            turn.state.field[own].place = Place::At(at);
            warned.contains(&at) || !can_attack(&turn, camp, own)
        });
        assert_eq!(warned, real, "{enemy} {grid}");
        assert!(!real.is_empty() && real.len() < cells.len(), "{enemy}");
    }
}

#[test]
fn a_gun_threatens_behind_it_only_if_it_can_turn_before_the_barrage() {
    let mut game = arrange(SQUARES, "", &["rabble F8 N"], &["bombard F4 N"]);
    assert_eq!(
        threats(&game, "Rabble", "F2 F7"),
        ["Bombard can shoot at F2 F7"]
    );
    game.state.sequence.first = Side(1);
    assert_eq!(
        threats(&game, "Rabble", "F2 F7"),
        ["Bombard can shoot at F2"]
    );
    game.state.field.turn = 20;
    assert_eq!(threats(&game, "Rabble", "F2 F7"), [""; 0]);
}

#[test]
fn a_stampede_and_mist_are_warned_of() {
    let mut game = arrange(SQUARES, "", &["rabble E6 N"], &["monster F3 S"]);
    game.unit("Monster").flags.add(Flag::Stampeding);
    assert_eq!(
        threats(&game, "Rabble", "E5 F6 F7"),
        ["Monster can trample F6"]
    );
    assert_eq!(
        preview(&game, "move rabble F6").warnings,
        ["Monster is stampeding towards F6, and will destroy whatever is there."]
    );
    game.state.field.clouds.push(Cloud {
        at: area("D6"),
        clings: None,
        cast: 1,
    });
    assert!(preview(&game, "move rabble D6").is_needed());
    assert!(!preview(&game, "move rabble E7").is_needed());
}

#[test]
fn a_wizard_is_not_left_behind_without_a_word() {
    let blue = ["heavy_infantry C7 N", "mage D7 N, name = 'Wizard'"];
    let mut game = arrange(SQUARES, "", &blue, &["rabble C4 S"]);
    game.blue("move wizard C7", "");
    for order in ["move heavy C6", "attack heavy on rabble"] {
        assert_eq!(
            preview(&game, order).warnings,
            ["Wizard is left behind at C7, since he has had his activation this turn."]
        );
    }
    assert_eq!(
        hindrances(&game, "Heavy"),
        ["Wizard cannot go along: he has had his activation"]
    );

    // In the next turn he goes along, which is an ordinary move.
    game.next_turn("", "");
    let together = preview(&game, "move heavy C6");
    let paths: Vec<_> = together.parts.iter().map(|part| &part.path[..]).collect();
    assert_eq!(paths, [["C7", "C6"].map(area); 2]);
    assert!(!together.is_needed());

    let view = game.view_of(BLUE);
    let order = game.rules.parse(&view, "move heavy C6").unwrap();
    let alone = game.rules.without(&view, &order, &tag(&game, "Wizard"));
    let alone = game.rules.print(&view, &alone.unwrap());
    assert_eq!(alone, "move Heavy Infantry to C6 without Wizard");
    assert!(!preview(&game, &alone).is_needed());
}

#[test]
fn a_flier_is_not_lost_without_a_word() {
    let mut game = arrange(SQUARES, "", &["rabble C7 N", "dragon E7 N"], &[]);
    assert!(!preview(&game, "move rabble C6").is_needed());
    game.state.sequence.allowance.0 = [1, 1];
    assert!(!preview(&game, "end").is_needed() && !preview(&game, "fly dragon E4").is_needed());
    assert!(preview(&game, "move rabble C6").warnings[0].contains("needed for Dragon"));
    game.blue("move rabble C6", "");
    assert!(preview(&game, "end").warnings[0].starts_with("Dragon will flee"));
}

#[test]
fn a_missing_option_has_its_reason() {
    let blue = [
        "light_infantry C7 N, weapon = 'bows'",
        "mage H5 N, spells = ['fireball']",
    ];
    let red = ["monster C4 S", "rabble H4 S"];
    let mut game = arrange(SQUARES, "C6~ C5w", &blue, &red);
    assert_eq!(
        hindrances(&game, "Light"),
        [
            "No shot at Monster: terrain, troops or mist block its line of sight",
            "No attack on Monster: it cannot reach an area from which to face that enemy"
        ]
    );
    assert_eq!(
        hindrances(&game, "Mage"),
        [
            "No Fireball: he cannot throw Fireballs with an enemy beside him",
            "No attack on Rabble: artillery, Commanders and Mages never start close combat"
        ]
    );
    game.blue("move light C9", "");
    assert_eq!(
        hindrances(&game, "Light"),
        [
            "No shot: no enemy is within its range of 3",
            "No move: it has made its move"
        ]
    );
}

#[test]
fn a_unit_that_has_lost_its_activation_does_not_vanish_without_a_word() {
    let blue = ["light_infantry C7 N", "rabble H7 N"];
    let mut game = arrange(SQUARES, "", &blue, &["monster C1 S"]);
    let prompt = |game: &Game| game.rules.menu(&game.view_of(BLUE), "").unwrap().prompt;
    assert!(!prompt(&game).contains("cannot be picked"));
    game.unit("Rabble").flags.add(Flag::Activated);
    assert!(prompt(&game).contains("Rabble cannot be picked"));
}

#[test]
fn odds_carry_the_risk_and_a_hopeless_attack_is_set_apart() {
    let blue = ["rabble C5 N", "heavy_infantry H5 N"];
    let game = arrange(SQUARES, "C4w", &blue, &["monster C4 S", "chariots H4 S"]);
    let view = game.view_of(BLUE);
    let odds = |text| {
        let order = game.rules.parse(&view, text).unwrap();
        game.rules.odds(&view, &order).unwrap().terse()
    };
    assert_eq!(odds("attack heavy on chariots"), "50% hit, 33% risk");
    assert_eq!(odds("attack rabble on monster"), "0% hit, 50% risk");
    assert!(!preview(&game, "attack heavy on chariots").is_needed());
    assert!(preview(&game, "attack rabble on monster").is_needed());
    let staff = game.rules.advise(&view).unwrap();
    let page = crate::menu::Page::Unit(game.id("Rabble"), crate::menu::Topic::Act);
    let choices = staff.page(page).unwrap().choices;
    assert!(choices.iter().all(|choice| choice.piece.is_none()));
}

#[test]
fn an_attack_is_called_hopeless_just_when_its_odds_are_nil() {
    let mut counts = [0; 2];
    for (id, seed) in [
        ("harrowmere", 1),
        ("harrowmere", 2),
        ("troll", 1),
        ("greymoor", 1),
    ] {
        let (rules, mut rng) = (shipped(id), Rng::new(seed));
        let mut game = Table::seeded(rules, seed);
        while let Some(seat) = game.any_due(&mut rng) {
            let view = game.view_of(seat);
            let order = rules.random(&view, &mut rng);
            if let (Ok(Plan::Act(action)), Some(odds)) =
                (rules.check(&view, &order), rules.odds(&view, &order))
                && matches!(&order, Order::Act(_, act) if act.target().is_some())
            {
                assert_eq!(
                    rules.on(&view.field).is_hopeless(&action),
                    odds.is_hopeless(),
                    "{order:?}"
                );
                counts[usize::from(odds.is_hopeless())] += 1;
            }
            game.give(seat, &order).unwrap();
        }
    }
    assert!(counts[0] > 20, "{counts:?}");
}

/// All that a viewer can ask, with every answer.
fn answers(game: &Game, viewer: Viewer) -> String {
    let (rules, view) = (game.rules, game.view(viewer));
    let cells: Vec<Point> = rules.grid.points().collect();
    let answer = |piece: sandtable_core::Sighting| {
        let tag = &piece.tag;
        let threats = rules.threats(&view, tag, &cells);
        let all = (
            rules.details(&view, tag),
            rules.hindrances(&view, tag),
            threats,
        );
        format!("{piece:?} {all:?}")
    };
    rules.pieces(&view).into_iter().map(answer).collect()
}

#[test]
fn no_answer_tells_of_an_unseen_unit_or_a_secret_order() {
    let red = ["heavy_cavalry C4 S", "rabble K5 W", "bombard K2 S"];
    let mut game = arrange(FOG, "E6w", &["light_infantry C8 N, weapon = 'bows'"], &red);
    assert_eq!(
        threats(&game, "Light", "C7"),
        ["Heavy Cavalry can charge C7"]
    );

    // The cavalry slips away into the woods, and leaves a marker.
    game.unit("Heavy").place = Place::At(area("E6"));
    game.look();
    assert!(card(&game, BLUE, "Heavy").starts_with(
        "Heavy Cavalry, last seen at C4 in turn 1 with 3 of 3 Strength Points (SP). It may be elsewhere"
    ));
    assert!(card(&game, BLUE, "Bombard").starts_with("Bombard, not in sight."));
    assert_eq!(threats(&game, "Light", "C5 D6"), [""; 0]);

    let mut twin = game.clone();
    twin.order(RED, "standing all never retreat", "");
    let cavalry = twin.unit("Heavy");
    (cavalry.place, cavalry.sp) = (Place::At(area("J1")), 1);
    cavalry.flags.add(Flag::Petrified);
    twin.unit("Bombard").place = Place::Lost;
    twin.look();
    for viewer in [Viewer::at(BLUE), Viewer::Spectator] {
        assert_eq!(answers(&game, viewer), answers(&twin, viewer));
    }
    assert_eq!(
        preview(&game, "move light D6"),
        preview(&twin, "move light D6")
    );
    assert!(card(&twin, RED, "Rabble").contains("Standing orders: Take the loss"));
}

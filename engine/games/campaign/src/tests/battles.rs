//! From a meeting to a battle, and back.

use sandtable_core::{BySide, fixture::Venue};

use super::*;
use crate::rules::{state::Battle, systems::strength};

/// Red's Host attacks Blue's Legion in a cell, from the one to its west.
fn attack(game: &mut Game, from: &str, at: &str) -> Battle {
    game.put("Host", from).put("Legion", at);
    game.say(RED, &format!("march Host to {at}")).march();
    assert_eq!(game.battles(), [format!("Red attacks Blue at {at}")]);
    game.state.battles[0].clone()
}

fn fought(game: &Game, battle: &Battle, seed: u64) -> Aftermath {
    let fixture = game.rules.fixture(battle, Venue::Computer);
    (game.rules.field(battle).system.fight)(&fixture.scenario, &fixture.options(), seed).unwrap()
}

#[test]
fn every_ruleset_fields_the_armies_that_are_there_and_gives_their_losses_back() {
    for (from, at, ruleset, full, left) in [
        ("D2", "E2", "hammer", 4, 2),
        ("D1", "E1", "skirmish", 1, 1),
        ("F1", "G1", "battle", 15, 8),
        ("D3", "E3", "siege", 12, 6),
        ("F3", "G3", "squads", 4, 2),
    ] {
        let mut opened = vale();
        opened.rule(&Ruling::read("wound Pikes by 50")).unwrap();
        let battle = attack(&mut opened, from, at);
        assert_eq!(opened.rules.field(&battle).system.about.id, ruleset);
        let forces = Side::BOTH.map(|role| &battle.parties[role].fielded);
        let names = forces.map(|it| Vec::from_iter(it.iter().map(|it| it.piece.name.as_str())));
        assert_eq!(
            names,
            [vec!["Bills", "Axes", "Pikes"], vec!["Hastati", "Triarii"]]
        );
        assert_eq!(
            (forces[0][2].full, forces[0][2].left),
            (full, left),
            "{ruleset}"
        );

        let mut harms = 0;
        for seed in 0..3 {
            let (mut game, result) = (opened.clone(), fought(&opened, &battle, seed));
            let kinds = BTreeSet::from_iter(result.muster.iter().map(|it| &it.kind));
            assert_eq!(kinds.len(), 5, "{ruleset}: {kinds:?}");
            game.settle(1, &result);
            invariant(game.rules, &game.state);
            for (role, it) in Side::BOTH
                .into_iter()
                .flat_map(|role| forces[role.index()].iter().map(move |it| (role, it)))
            {
                let (name, is_beaten) =
                    (&it.piece.name, result.verdict == Verdict::Won(role.enemy()));
                let left = strength(&result.muster, role, name).unwrap();
                assert!(left <= it.left, "{ruleset}: {name}");
                harms += usize::from(left < it.left);
                let expected = match left {
                    0 => (!is_beaten).then_some(0),
                    _ if left == it.left => Some(it.piece.strength),
                    _ => Some((100.0 * f32::from(left) / f32::from(it.full)).round() as u8),
                };
                assert_eq!(
                    game.piece(name).map(|it| it.strength),
                    expected,
                    "{ruleset}: {name}"
                );
            }
            assert_eq!(game.rules.muster(&game.state).len(), 7);
        }
        assert!(harms > 0, "nobody is ever hurt in {ruleset}");
    }
}

#[test]
fn losses_wounds_and_traits_carry_over_and_rest_mends_them() {
    let mut game = vale();
    attack(&mut game, "D3", "E3");
    game.decide("Red lost Pikes, Bills 3, Hastati, Triarii 6");
    game.expect("Lost: Hastati")
        .expect("Pikes wounded, Bills at 75% and now Veteran");
    game.expect("Keep to Red").expect("Red 5, Blue 1");
    assert_eq!(
        (game.at("Host"), game.at("Legion")),
        ("E3".into(), "G3".into())
    );
    assert!(game.piece("Hastati").is_none());

    // A quarter of twelve models is a quarter of four Strength Points, and the wounded sit out.
    let battle = attack(&mut game.clone(), "D2", "E2");
    let red = &battle.parties[Side(0)].fielded;
    assert_eq!(
        Vec::from_iter(red.iter().map(|it| (&*it.piece.name, it.left))),
        [("Axes", 4), ("Bills", 3)]
    );
    let fixture = game.rules.fixture(&battle, Venue::Computer);
    assert!(format!("{:?}", fixture.casting).contains("elite"));

    game.march();
    let strengths = ["Pikes", "Bills", "Triarii"].map(|it| game.piece(it).unwrap().strength);
    assert_eq!(strengths, [50, 100, 75]);
}

#[test]
fn a_place_is_attacked_only_by_an_army_that_marches_into_it() {
    let mut game = vale();
    game.put("Host", "C2").put("Legion", "Keep");
    game.say(RED, "march Host to E2").march();
    assert_eq!((game.at("Host"), game.battles().len()), ("E2".into(), 0));
    game.say(BLUE, "march Legion to E2").march();
    assert_eq!(game.battles(), ["Blue attacks Red at E2"]);
    game.decide("draw");
    assert_eq!(game.at("Host"), "E2");
    assert_ne!(game.at("Legion"), "E3");
}

#[test]
fn three_factions_in_one_place_fight_in_pairs() {
    let mut game = vale();
    game.put("Legion", "Keep")
        .put("Host", "D3")
        .put("Band", "F3");
    game.say(RED, "march Host to Keep")
        .say(GREEN, "march Band to Keep")
        .march();
    assert_eq!(game.battles(), ["Red attacks Blue at E3"]);
    game.decide("Blue lost Hastati 2");
    assert_eq!(game.battles(), ["Green attacks Blue at E3"]);
    assert_eq!(game.state.battles[0].parties[Side(1)].fielded[1].left, 10);
    game.decide("Green");
    assert_eq!((game.at("Band"), game.state.common.round), ("E3".into(), 2));
}

#[test]
fn whoever_takes_a_place_from_under_a_third_must_fight_them_for_it() {
    let mut game = vale();
    game.put("Legion", "Keep")
        .put("Host", "D3")
        .put("Band", "F3");
    game.say(RED, "march Host to Keep")
        .say(GREEN, "march Band to Keep")
        .march();
    game.decide("Red");
    assert_eq!(game.battles(), ["Green attacks Red at E3"]);
}

#[test]
fn a_withdrawal_needs_a_three_and_is_told_to_nobody_else() {
    let mut met = vale();
    met.put("Riders", "G4")
        .put("Legion", "I4")
        .say(RED, "withdraw Riders; ready");
    met.say(BLUE, "march Legion to G4; ready");
    let mut game = met.clone();
    game.order(GREEN, "ready", "2")
        .expect("slips away from Blue at G4 (die 2 + 1)");
    assert_eq!((game.at("Riders"), game.battles().len()), ("F3".into(), 0));
    assert!(!game.told(Viewer::at(GREEN)).contains("G4"));
    assert!(game.rules.reveal(&game.state).secrets[1].contains("Red refused battle with Blue"));

    met.order(GREEN, "ready", "1").expect("is caught");
    assert_eq!(met.battles(), ["Blue attacks Red at G4"]);
}

#[test]
fn a_force_that_the_rules_refuse_is_cut_down_or_gives_way() {
    let mut game = vale();
    game.put("Riders", "Keep")
        .put("Legion", "F3")
        .say(BLUE, "march Legion to Keep")
        .march();
    game.expect("no piece of Red can fight")
        .expect("Keep to Blue");

    // Portable Hammer takes a Commander only beside troops.
    let mut game = vale();
    game.rule(&Ruling::read("add Red Captain at C1")).unwrap();
    game.put("Legion", "D1");
    game.clone().march().expect("no piece of Red can fight");
    game.put("Riders", "C1").march();
    let red = game.state.battles[0].role_of(RED.side()).unwrap();
    assert_eq!(game.state.battles[0].parties[red].fielded.len(), 2);
}

#[test]
fn an_army_with_nowhere_to_go_surrenders() {
    let mut game = vale();
    game.put("Legion", "A4")
        .put("Riders", "B4")
        .say(RED, "withdraw Host; march Riders to A4")
        .march();
    game.decide("Red").expect("surrenders");
    assert_eq!(game.state[BLUE.side()].fallen.len(), 2);
}

#[test]
fn the_two_choices_settle_where_a_battle_is_fought() {
    let mut opened = vale();
    attack(&mut opened, "D2", "E2");
    assert!(
        opened
            .refusal(GREEN, "fight 1")
            .reason
            .contains("not an open battle of yours")
    );
    assert!(
        opened
            .refusal(GREEN, "march Band to J6")
            .reason
            .contains("battles come first")
    );
    for (red, blue, venue) in [
        ("fight", "fight", Some(Venue::Game(BySide([true, true])))),
        ("table", "fight", Some(Venue::Game(BySide([true, true])))),
        ("auto", "fight", Some(Venue::Game(BySide([false, true])))),
        ("auto", "auto", Some(Venue::Computer)),
        ("table", "table", Some(Venue::Table)),
        ("table", "auto", None),
        ("auto", "table", None),
    ] {
        let mut game = opened.clone();
        game.say(RED, red).say(BLUE, blue);
        assert_eq!(
            game.rules.fixtures(&game.state).first().map(|it| it.venue),
            venue
        );
        assert_eq!(
            game.rules.due(&game.state).first(),
            venue.is_none().then_some(RED)
        );
    }
}

#[test]
fn a_typed_result_needs_the_other_side() {
    let mut game = vale();
    attack(&mut game, "D2", "E2");
    for (order, why) in [
        ("result Green", "not a side in that battle"),
        ("result Red lost Lancers", "not a piece in that battle"),
        ("result Red lost Pikes 4", "smaller loss"),
        ("result Red lost Pikes, Pikes 1", "twice"),
        ("agree", "no result"),
    ] {
        let refusal = game.refusal(RED, order).reason;
        assert!(refusal.contains(why), "{order}: {refusal}");
    }
    game.say(RED, "result Red lost Hastati")
        .say(BLUE, "dispute");
    assert!(game.piece("Hastati").is_some());
    game.say(RED, "table")
        .say(BLUE, "table")
        .say(RED, "result 1 draw; result Blue lost Axes");
    assert!(game.refusal(RED, "result Red").reason.contains("as often"));

    let silence = game.rules.default_order(&game.view_of(BLUE));
    game.give(BLUE, &silence).unwrap();
    assert_eq!(
        (game.piece("Axes"), game.state.common.phase),
        (None, Phase::Marches)
    );
}

#[test]
fn a_game_cannot_add_to_a_roster_and_a_result_counts_once() {
    let mut game = vale();
    attack(&mut game, "D2", "E2");
    let piece = |name: &str| Muster {
        side: Side(0),
        name: name.to_owned(),
        kind: name.to_owned(),
        lost: false,
        strength: 4,
    };
    let result = Aftermath {
        verdict: Verdict::Won(Side(0)),
        muster: ["Pikes", "Pikes", "Stranger"].map(piece).into(),
    };
    game.settle(1, &result);
    let once = game.state.clone();
    game.settle(1, &result);
    assert_eq!(game.state, once);
    assert_eq!(
        (
            game.army("Host").pieces.len(),
            game.piece("Pikes").unwrap().strength
        ),
        (3, 100)
    );
}

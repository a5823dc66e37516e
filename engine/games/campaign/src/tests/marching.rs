//! Marches, armies, alliances, places and the end.

use super::*;

#[test]
fn a_march_lasts_for_rounds_and_takes_the_place_where_it_ends() {
    let mut game = vale();
    game.say(RED, "march Host to Keep").expect("in 2 rounds");
    game.march().expect("Host reaches C3, and will march on");
    game.march()
        .expect("Keep to Red")
        .expect("Red 5, Blue 2, Green 2");
    assert_eq!(game.state[RED.side()].treasury, 5 + 2 + 3);

    // Marching through takes nothing, and a place stays its owner's with nobody in it.
    game.put("Host", "A4").put("Legion", "F3");
    game.say(BLUE, "march Legion to D3").march();
    assert_eq!(game.state.common.owners[3], Some(RED.side()));
}

#[test]
fn pieces_are_recruited_split_merged_and_left_in_garrison() {
    let mut game = vale();
    game.say(RED, "recruit Foot; recruit Horse at Westby")
        .expect("Westby Horse");
    assert_eq!(game.army("Host").piece_names()[3], "Newcomers");
    assert!(
        game.refusal(RED, "recruit Foot")
            .reason
            .contains("you have 0")
    );
    assert!(
        game.refusal(BLUE, "recruit Horse")
            .reason
            .contains("cannot recruit")
    );
    assert!(
        game.refusal(BLUE, "recruit Foot at Keep")
            .reason
            .contains("not yours")
    );

    game.say(RED, "split Westby Horse; leave Pikes and Bills");
    assert_eq!(
        game.army("Westby Garrison").piece_names(),
        ["Pikes", "Bills"]
    );
    assert_eq!(game.rules.pace(game.army("Third Army")), 4);
    game.say(RED, "split Axes to Third Army; merge Host into Third Army");
    assert_eq!(
        game.army("Third Army").piece_names(),
        ["Westby Horse", "Axes", "Newcomers"]
    );
    assert_eq!(game.rules.pace(game.army("Third Army")), 2);

    for (order, why) in [
        ("merge Riders into Third Army", "one cell"),
        ("split Lancers", "all of Riders"),
        ("split Axes, Pikes", "one army"),
        ("split Axes, Axes", "each once"),
        ("garrison Riders", "in none"),
        ("march Riders to A6", "no way"),
        ("march Riders to Z9", "off the board"),
        ("march Riders to Kepe", "Did you mean Keep"),
    ] {
        let refusal = game.refusal(RED, order).reason;
        assert!(refusal.contains(why), "{order}: {refusal}");
    }
    invariant(game.rules, &game.state);
}

#[test]
fn scouts_and_towns_report_what_they_see_and_what_passed() {
    let mut game = vale();
    game.put("Riders", "I1")
        .say(RED, "march Riders to H4 via I4")
        .march();
    let told = game.told(Viewer::at(BLUE));
    assert!(
        told.contains("Seen on the march: 1 piece of Red at I3"),
        "{told}"
    );
    assert!(!game.told(Viewer::at(GREEN)).contains("of Red"));

    // The town sees with no army in it, and a marker lasts for one round.
    game.put("Legion", "A4").put("Host", "J2").march();
    let seen = &game.state[BLUE.side()].sightings;
    assert_eq!(
        Vec::from_iter(seen.iter().map(|it| (it.size, it.in_sight))),
        [(3, true)]
    );
}

#[test]
fn allies_pass_each_other_and_share_sight_until_the_round_after_a_break() {
    let mut game = vale();
    game.put("Host", "I4")
        .put("Legion", "H2")
        .put("Riders", "J6");
    game.say(RED, "ally with Blue; withdraw Riders");
    assert_eq!(game.told(Viewer::Spectator), "");
    game.say(BLUE, "ally Red; march Legion to I3")
        .march()
        .expect("Red and Blue are allies");
    assert_eq!((game.battles().len(), game.state.common.round), (0, 2));
    let seen = &game.state[BLUE.side()].sightings;
    assert!(seen.iter().any(|it| it.side == GREEN.side()));

    game.say(RED, "march Host to J3; break with Blue")
        .march()
        .expect("is broken");
    assert_eq!(
        (game.at("Host"), game.battles().len()),
        ("J3".to_owned(), 0)
    );
    game.march();
    assert_eq!(game.battles(), ["Red attacks Blue at I3"]);
}

#[test]
fn a_campaign_ends_on_points_or_by_conquest() {
    let mut game = vale();
    game.put("Legion", "Keep");
    (0..6).for_each(|_| _ = game.march());
    let outcome = game.rules.outcome(&game.state).unwrap();
    assert_eq!(outcome.verdict, Verdict::Won(BLUE.side()));
    assert!(
        outcome.reason.contains("Blue 24, Red 6, Green 6"),
        "{}",
        outcome.reason
    );

    let mut game = vale();
    for ruling in ["give Keep to Red", "give Southby to Red", "remove Band"] {
        game.rule(&Ruling::read(ruling)).unwrap();
    }
    game.march().expect("Nothing is left of Green");
    assert_eq!(game.rules.due(&game.state).len(), 2);
    game.put("Legion", "A1").put("Riders", "Eastby").march();
    let outcome = game.rules.outcome(&game.state).unwrap();
    assert!(outcome.reason.starts_with("The country has fallen to Red"));
}

#[test]
fn armies_take_the_free_table_s_roads() {
    let road = "rounds = 6\nroads = [{ name = \"Causeway\", through = \"A4 A6\" }]";
    let rules = hosted(&VALE.replacen("rounds = 6", road, 1));
    let mut game = Table::seeded(&rules, 0);
    game.say(RED, "march Host to A6").march().march();
    assert_eq!(game.at("Host"), "A6");
}

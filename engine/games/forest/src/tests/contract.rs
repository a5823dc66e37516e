//! The suite that every ruleset passes, and the computer's play.

use sandtable_core::{Rng, Ruleset, Step, Verdict, Viewer};
use sandtable_suite::{
    Contract, Opponent, Player, clauses, contract, event_kinds, play_out, variant,
};

use super::*;
use crate::rules::{notes::Subject, state::State};

/// Tiles, figures and cards are conserved, and every note is true.
fn invariant(rules: &Forest, state: &State) {
    let (wood, layout) = (&state.wood, &state.layout);
    assert!(rules.tiles().all(|tile| wood.tile(wood.cell(tile)) == tile));
    assert_eq!(wood.thickets(), rules.thickets);

    for who in rules.everyone() {
        let figure = layout[who];
        let captors: Vec<&Band> = layout
            .bands
            .iter()
            .filter(|band| band.captives.contains(who))
            .collect();
        assert_eq!(
            captors.len(),
            usize::from(figure.standing == Standing::Captive)
        );
        assert!(figure.life <= rules.profile(who).wounds);
        assert_eq!(
            figure.life > 0,
            matches!(figure.standing, Standing::With(_) | Standing::Stray)
        );
        match figure.standing {
            Standing::With(seat) => {
                assert_eq!(figure.at, Some(state[seat].at));
                assert!(layout.members(seat).meets(rules.heroes));
            }
            Standing::Fallen(_) => {
                assert_eq!(figure.at, rules.party_of(who).map(|seat| state[seat].at))
            }
            Standing::Stray => assert!(figure.at.is_some()),
            Standing::Captive => assert_eq!(figure.at, Some(captors[0].at)),
            Standing::Aboard | Standing::Lost => assert_eq!(figure.at, None),
            Standing::Unseen => panic!("the truth has an unseen ward"),
        }
    }
    for (index, band) in layout.bands.iter().enumerate() {
        let foe = rules.foe(band.label.kind);
        assert!(
            (1..=foe.count).contains(&band.size) && (1..=foe.profile.wounds).contains(&band.life)
        );
        assert!(
            layout.bands[..index]
                .iter()
                .all(|other| other.label != band.label)
        );
    }
    for party in &state.parties {
        let (secrets, haven) = (&party.secrets, state.landmarks[rules.haven]);
        assert_eq!(secrets.hand.minus(secrets.deck), secrets.hand);
        assert!(secrets.hand.minus(Deck::PLAIN).is_empty());
        assert!(
            secrets
                .notes
                .edges()
                .all(|(tile, dir, edge)| wood.edge(tile, dir) == edge)
        );
        let heard = secrets.notes.heard.iter().map(|(_, bearing)| bearing);
        for bearing in secrets.notes.bearings.iter().chain(heard) {
            let to = if bearing.of == Subject::Haven {
                Some(haven)
            } else {
                bearing.seen_on
            };
            assert!(to.is_none_or(|to| wood.bearing(bearing.from, to) == bearing.dir));
        }
    }
}

#[test]
fn the_fellowship_keeps_the_contract() {
    for players in [1, 3, 6] {
        let rules: Forest = load(&scenario("fellowship"), &options(players, &[]));
        let first = u64::from(players) * 5;
        Contract {
            id: &format!("fellowship-{players}"),
            rules: &rules,
            invariant: &invariant,
        }
        .run(first..first + 5);
    }
}

#[test]
fn the_geese_keep_the_contract() {
    for players in [1, 3, 6] {
        contract::<Forest>("geese", &options(players, &[]), invariant);
    }
}

#[test]
fn the_contract_holds_in_the_dark_and_without_notes() {
    for (id, players, notes) in [
        ("fellowship", 3, true),
        ("geese", 6, true),
        ("geese", 1, false),
    ] {
        let rules: Forest = load(
            &scenario(id),
            &options(players, &[("dark", true), ("notes", notes)]),
        );
        Contract {
            id: &format!("dark-{id}-{players}"),
            rules: &rules,
            invariant: &invariant,
        }
        .run(0..5);
    }
}

#[test]
fn the_contract_holds_without_the_toll() {
    contract::<Forest>("geese", &options(2, &[("toll", false)]), invariant);
}

#[test]
fn every_clause_is_cited() {
    clauses::<Forest>("FO");
}

#[test]
fn games_reach_every_kind_of_event() {
    let mut kinds = std::collections::BTreeSet::new();
    for (id, dark, games) in [("fellowship", true, 10), ("geese", false, 150)] {
        let rules: Forest = load(&scenario(id), &options(6, &[("dark", dark)]));
        kinds.extend(event_kinds(&rules, games, variant));
    }
    // Only an umpire causes `Ruled`. `Befriended` is too rare to meet, and has a worked example.
    let all = "Aboard Arrived Barred Bearing Called Captured Dealt Destroyed Entered Fell Fought Freed \
        Glimpsed Hauled Healed Heard Horn Instructed Lost Menaced Omen Paid Pleaded Pooled Roamed Rose Scattered \
        Shared Shown Stirred Surveyed Turn Unanswered Vanished Walked Withdrawn";
    assert_eq!(Vec::from_iter(kinds), Vec::from_iter(all.split(' ')));
}

#[test]
fn sensible_play_wins_about_half_its_games() {
    for id in ["fellowship", "geese"] {
        let rules: Forest = load(&scenario(id), &options(1, &[]));
        let wins = |player| {
            (0..100)
                .filter(|&seed| {
                    play_out(&rules, &[player; 3], seed).outcome.verdict != Verdict::Lost
                })
                .count()
        };
        let (sensible, random) = (wins(Player::Greedy), wins(Player::Random));
        assert!(
            (35..=70).contains(&sensible) && random < 5,
            "{id}: {sensible} and {random} wins"
        );
    }
}

#[test]
fn few_games_are_lost_early_and_every_party_has_a_part() {
    for id in ["fellowship", "geese"] {
        let rules: Forest = load(&scenario(id), &options(6, &[]));
        let mut counts = [0; 7];
        for seed in 0..200 {
            let end = play_out(&rules, &[Player::Greedy; 6], seed).state;
            for (count, (_, is_reached)) in counts.iter_mut().zip(rules.milestones(&end)) {
                *count += u32::from(is_reached);
            }
        }
        // The aims are 2% and 90%, and so few games need some slack.
        let [early, parts @ ..] = counts;
        assert!(
            early <= 5 && parts.iter().all(|&games| games >= 172),
            "{id}: {counts:?}"
        );
    }
}

#[test]
fn a_part_is_finding_a_stray_leading_a_ward_or_fighting_on_its_tile() {
    let rules = fellowship(&[]);
    let parts = |game: &Game| -> Vec<bool> {
        let milestones = rules.milestones(&game.state).into_iter().skip(1);
        milestones.map(|(_, is_reached)| is_reached).collect()
    };
    let mut game = empty(&rules);
    (game.state.parties.iter_mut()).for_each(|party| party.has_had_a_part = false);
    game.party(ARAGORN, "4C", FULL).stray("Sam", "12C");
    game.party(BOROMIR, "7C", FULL).band("Troll", 1, "7C");
    game.party(LEGOLAS, "19C", FULL);
    game.order(BOROMIR, "attack troll", "KS")
        .order(BOROMIR, "play", "");
    assert_eq!(parts(&game), [false; 3]);

    game.order(ARAGORN, "go east", "");
    assert_eq!(parts(&game), [true, false, false]);
    game.party(LEGOLAS, "7N", FULL).lead(LEGOLAS, "Merry");
    game.order(BOROMIR, "attack troll", "KC")
        .order(BOROMIR, "play", "");
    assert_eq!(parts(&game), [true; 3]);
}

#[test]
fn the_computer_wins_more_often_than_sensible_play() {
    let rules: Forest = load(&scenario("fellowship"), &options(1, &[]));
    let wins = |player| {
        let verdicts = (0..100).map(|seed| play_out(&rules, &[player; 3], seed).outcome.verdict);
        verdicts.filter(|&verdict| verdict != Verdict::Lost).count()
    };
    let computer = wins(Player::Computer);
    let sensible = wins(Player::Greedy);
    assert!(computer >= sensible + 10, "{computer} and {sensible} wins");
}

#[test]
fn six_orders_chosen_from_one_position_all_count() {
    let rules: Forest = load(&scenario("fellowship"), &options(6, &[]));
    for seed in 0..10 {
        let mut game = Table::seeded(&rules, seed);
        let choose = |seat| (seat, rules.greedy(&game.view_of(seat), &mut Rng::new(seed)));
        for (seat, order) in rules.seats().map(choose).collect::<Vec<_>>() {
            let before = game.state[seat].clone();
            game.give(seat, &order).unwrap();
            assert_ne!(game.state[seat], before);
        }
    }
}

#[test]
fn a_turn_has_one_public_heading() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "4C", FULL)
        .stray("Frodo", "6C")
        .stray("Sam", "6C")
        .stray("Merry", "6C");

    let mut luck = Rng::new(1);
    let (plan, mut step) = (game.plan(ARAGORN, "done").unwrap(), Step::new(&mut luck));
    rules.apply(&mut game.state, plan, &mut step);
    game.events = step.into_events();
    let reports = game.reports(Viewer::Spectator);
    let headings: Vec<_> = reports
        .iter()
        .filter(|report| report.weight == sandtable_core::report::Weight::Heading)
        .collect();
    assert_eq!(headings, [reports.last().unwrap()]);
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Forest>();
}

#[test]
fn the_contract_holds_after_rulings_before_any_order() {
    sandtable_suite::set_up_rulings::<Forest>("geese", &options(2, &[]), invariant);
}

//! Whole games: the shared contract, every switch, every event, and the secret of deployment.

use std::collections::BTreeSet;

use sandtable_core::{Options, Rng, Ruleset, Side, Verdict, Viewer};
use sandtable_suite::{
    Contract, Player, Table, Twins, contract, event_kinds, load, play_out, scenario, variant,
};

use super::{BLUE, RED, map};
use crate::{
    Battle,
    rules::{board::Place, deployment::lay_out, event::Event, geometry::overlaps, view::State},
};

const SCENARIOS: [&str; 3] = ["barrow", "millbridge", "witch"];

/// Every unit of the rosters is accounted for once, and stands where it may.
fn invariant(rules: &Battle, state: &State) {
    let mut board = state.board.clone();
    lay_out(&mut board, &state.layouts);
    let position = rules.read(&board);
    for (index, entry) in (0..).zip(rules.roster.entries()) {
        let count = board
            .units
            .iter()
            .filter(|unit| unit.label.entry == index)
            .count();
        assert!(
            count >= usize::from(*entry.counts.iter().min().unwrap()),
            "{} is missing",
            entry.name
        );
    }
    for id in board.ids() {
        assert!(
            board
                .ids()
                .all(|other| other == id || board[other].label != board[id].label)
        );
        if board[id].place == Place::Table {
            assert_eq!(position.can_enter(id, position.at(id)), Ok(()));
            assert!(
                position
                    .others(id)
                    .all(|other| !overlaps(position.at(id), position.at(other)))
            );
            let is_attacked = board[id].side != board.active || board.ending.is_some();
            assert!(
                is_attacked || position.strength_left(id) > 0,
                "a dead unit fights on"
            );
        }
    }
}

#[test]
fn contract_of_barrow() {
    contract::<Battle>("barrow", &Options::default(), invariant);
}

#[test]
fn contract_of_millbridge() {
    contract::<Battle>("millbridge", &Options::default(), invariant);
}

#[test]
fn rulings_work_in_set_up() {
    sandtable_suite::set_up_rulings::<Battle>("witch", &Options::default(), invariant);
}

#[test]
fn contract_of_witch() {
    contract::<Battle>("witch", &Options::default(), invariant);
}

/// A short, close battle with every kind of unit that can be had without a switch.
fn skirmish(off: &str) -> String {
    let unless = |switch, usual, other| if off == switch { other } else { usual };
    let blue = format!(
        "{{ name = 'Chief', type = 'Dark Ages Warband', general = true }}, {{ type = '{}' }}, {{ type = '{}' }}",
        unless("casters", "Caster", "Dark Ages Skirmishers"),
        unless("mixed_periods", "Medieval Knights", "Dark Ages Infantry"),
    );
    let red = format!(
        "{{ type = 'Dark Ages Cavalry', hero = true }}, {{ type = 'Dark Ages Warband' }}, {{ type = '{}' }}",
        unless("custom_units", "Tyrant", "Dark Ages Infantry"),
    );
    let size = if off == "small_table" { 36 } else { 24 };
    let map = map(size, &["W C10-G14", ": R10-V14", "+ L1-M24"]);
    super::scenario(
        "turns = 4\nswitches.small_table = true",
        &map,
        [&blue, &red],
    )
}

#[test]
fn contract_with_each_switch_off_by_itself() {
    let switches = load::<Battle>(&skirmish(""), &Options::default())
        .lineup()
        .switches;
    assert_eq!(switches.len(), 21);
    for (seed, switch) in (0..).step_by(5).zip(switches) {
        let options = Options {
            switches: [(switch.id.to_owned(), false)].into(),
            ..Options::default()
        };
        let rules: Battle = load(&skirmish(switch.id), &options);
        let off = rules
            .lineup()
            .switches
            .into_iter()
            .filter(|other| !other.on);
        assert_eq!(off.map(|other| other.id).collect::<Vec<_>>(), [switch.id]);

        let (id, rules, invariant) = (switch.id, &rules, &invariant);
        Contract {
            id,
            rules,
            invariant,
        }
        .run(seed..seed + 5);
    }
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let mut kinds = BTreeSet::new();
    for id in SCENARIOS {
        kinds.extend(event_kinds(
            &load::<Battle>(&scenario(id), &Options::default()),
            60,
            variant,
        ));
    }
    let all = "ArmyRolled ArmyTested Activations Arrived Attacked Charged Cornered Deployed Deployment \
               Eliminated FellShort Fled Healed MoraleTested Moved OrderTested Ordered Placed Pursued \
               Rallied Rolled Routed Scored Skipped Turn Turned";
    assert_eq!(kinds, all.split(' ').map(str::to_owned).collect());
}

#[test]
fn greedy_beats_random_from_either_side() {
    for id in SCENARIOS {
        let rules: Battle = load(&scenario(id), &Options::default());
        let wins = (0..30).filter(|&seed| {
            let side = Side((seed % 2) as u8);
            let players = Side::BOTH.map(|seat| {
                if seat == side {
                    Player::Greedy
                } else {
                    Player::Random
                }
            });
            play_out(&rules, &players, seed).outcome.verdict == Verdict::Won(side)
        });
        let wins = wins.count();
        assert!(wins >= 20, "{id}: {wins} of 30");
    }
}

#[test]
fn a_deployment_is_secret_until_both_sides_have_finished() {
    let rules: Battle = load(&scenario("witch"), &Options::default());
    let mut alike = 0;
    for (seed, secret) in (0..40).zip(
        [
            "deploy random",
            "deploy line",
            "ready",
            "place Witch at P33",
        ]
        .into_iter()
        .cycle(),
    ) {
        let mut games = [0, 1].map(|_| Table::seeded(&rules, seed));
        games[0].attempt(BLUE, "place Witch at D33").unwrap();
        games[1].attempt(BLUE, secret).unwrap();
        let mut twins = Twins {
            games,
            blind: vec![Viewer::Spectator, Viewer::at(RED)],
        };
        twins.assert_alike();

        // Red's own secret luck is not shifted by Blue's.
        for game in &mut twins.games {
            game.attempt(RED, "deploy random").unwrap();
        }
        twins.assert_alike();
        let [one, two] = twins
            .games
            .each_ref()
            .map(|game| rules.random(&game.view_of(RED), &mut Rng::new(seed)));
        assert_eq!(one, two);
        alike += twins.play(seed, |event| matches!(event, Event::Deployed { .. }));
    }
    assert!(alike >= 60, "{alike}");
}

#[test]
fn the_default_deployment_varies() {
    let rules: Battle = load(&scenario("millbridge"), &Options::default());
    let line = |seed| {
        let mut game = Table::seeded(&rules, seed);
        game.attempt(RED, "ready").unwrap();
        game.told(Viewer::at(RED))
    };
    assert!((0..20).map(line).collect::<BTreeSet<_>>().len() >= 18);
}

/// Full armies with the longest names, packed into zones that only just hold them.
fn crowd() -> Battle {
    let army = "{ name = 'Wandering Wizards of Wrexham', type = 'Caster', count = 2, hero = true, general = true }, \
                { name = 'Wandering Warbands of Whitby', type = 'Dark Ages Warband', count = 10 }";
    let keys = "turns = 2\nobjective = { kind = 'score', name = 'the field', area = 'C3-AH34' }";
    let text = super::scenario(keys, &map(36, &[]), [army; 2])
        .replace("C16-V22", "H16-AB20")
        .replace("C3-V9", "H7-AB11")
        .replace("'Blue'", "'The Most Serene Confederates'");
    load(&text, &Options::default())
}

#[test]
fn contract_at_the_limits() {
    let (id, rules, invariant) = ("crowd", &crowd(), &invariant);
    Contract {
        id,
        rules,
        invariant,
    }
    .run(0..5);

    let table = Table::seeded(rules, 0);
    assert!(
        table
            .refusal(RED, "place wizards 1 at J9")
            .reason
            .contains("no room")
    );
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Battle>();
}

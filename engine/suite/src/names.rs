//! Gives a scenario's pieces awkward names, and checks that the piece that is named is the piece
//! that acts.

use sandtable_core::{Options, Questions, Rng, Ruling, Scenario, file::Age, ruleset::Muster};

use crate::{Contract, Opponent, Table};

/// Names that orders must keep apart without quotes.
const PREFIXES: &str =
    "Thegn|Thegn Tostig|Thegn Athel|Thegn Ondo|Thegn Frome|Thegn Withy|Thegn Viall|Thegn Nobb";
/// Names that run into each other and into orders. A scenario may refuse any of them.
const FAMILIES: [&str; 5] = [
    PREFIXES,
    "Guard|Guard To|Guard At|Guard On|Guardon|Guard With|Guard And|Guard N|Guard Toward|Guard Hold",
    "To|At|And|All|All Stars|None|Any|Next|The|Move|End|Haven|Unit|Infantry|Rock|North",
    "C3|B4|Cub|Cub C3|Cub 1|Cub 2|1|2|3 1|Cub Cub|Cub ²|CU|C|C1",
    "René|Rene|RENE|Re-ne|Ulf: Red|Ulf; Red|Ulf, Red|Ulf|Ulf “Red”|Ulf!|Ulf - Cub|Улф|Red Ulf",
];
/// How many orders are played under each set of names, and how often rulings are tried.
const ORDERS: usize = 40;
const RULING_GAP: usize = 13;

/// Renames each of `names`, wherever the scenario has it in quotes, in several seeded ways.
pub fn awkward_names<R: Questions + Opponent>(scenario: &str, names: &[&str]) {
    for (seed, family) in (0..10).zip(FAMILIES.into_iter().cycle()) {
        let mut rng = Rng::new(seed);
        let text = renamed::<R>(scenario, names, family, &mut rng);
        assert!(family != PREFIXES || text.contains("\"Thegn\""));
        let rules: R = crate::load(&text, &Options::default());
        let contract = Contract {
            id: "names",
            rules: &rules,
            invariant: &|_, _| (),
        };

        let mut table = Table::seeded(&rules, seed);
        for number in 1..=ORDERS {
            let Some(seat) = table.any_due(&mut rng) else {
                break;
            };
            let view = table.view_of(seat);
            let tapped = contract.tap(&view, &mut rng).expect("it is due");
            let order = match number % 2 {
                0 => rules.greedy(&view, &mut rng),
                _ => rules.random(&view, &mut rng),
            };
            for order in [&tapped, &order] {
                contract.offer(&view, order);
                let printed = rules.print(&view, order);
                assert!(family != PREFIXES || !printed.contains('"'), "{printed}");
            }
            table.give(seat, &order).expect("it was offered");
            if number % RULING_GAP == 0 {
                rulings_find_their_pieces(&table);
            }
        }
    }
}

/// The scenario with as many of the family's names as it accepts, of which the first comes first.
fn renamed<R: Questions>(scenario: &str, names: &[&str], family: &str, rng: &mut Rng) -> String {
    let (mut names, mut awkward) = (names.to_vec(), family.split('|').collect::<Vec<_>>());
    rng.shuffle(&mut names[1..]);
    rng.shuffle(&mut awkward[1..]);
    let mut text = scenario.to_owned();
    for (old, new) in names.iter().zip(awkward.iter().cycle()) {
        let (old, new) = (format!("\"{old}\""), format!("\"{new}\""));
        assert!(text.contains(&old), "the scenario has no {old}");
        let tried = text.replace(&old, &new);
        match Scenario::<R>::load(&tried, &Options::default(), Age::New) {
            Ok(_) => text = tried,
            Err(problems) => {
                let told = problems.explain("scenario", &tried);
                assert!(
                    told.contains("name"),
                    "{new} is refused for no cause: {told}"
                );
            }
        }
    }
    text
}

/// Removing a piece by name removes that piece, and removing it again removes no other.
fn rulings_find_their_pieces<R: Questions>(table: &Table<R>) {
    let (rules, lineup) = (table.rules, table.rules.lineup());
    let muster = rules.muster(&table.state);
    // Pieces without names of their own, such as cards, are ruled on by their places.
    let is_named = |piece: &&Muster| !piece.lost && piece.name.contains(&piece.kind);
    for piece in muster.iter().filter(is_named) {
        let remove = Ruling::Remove {
            piece: piece.address(&muster, &lineup),
        };
        let mut table = table.clone();
        if let Err(refusal) = table.rule(&remove) {
            let is_misread = ["\" is not ", "\" could be "].map(|it| refusal.reason.contains(it));
            assert_eq!(is_misread, [false; 2], "{remove}: {refusal}");
            continue;
        }
        let after = rules.muster(&table.state);
        let is_left =
            |it: &Muster| (it.side, &it.name, it.lost) == (piece.side, &piece.name, false);
        assert!(!after.iter().any(is_left), "{remove} missed");
        if table.rule(&remove).is_ok() {
            assert_eq!(rules.muster(&table.state), after, "{remove}, again");
        }
    }
}

//! The suite, and whole campaigns.

use sandtable_core::fixture::Venue;
use sandtable_suite::{Contract, Player, play_out};

use super::*;

#[test]
fn the_contract_holds() {
    let rules: Campaign = suite::load(VALE, &Options::default());
    let contract = Contract {
        id: "vale",
        rules: &rules,
        invariant: &invariant,
    };
    contract.run(0..10);
}

#[test]
fn clauses_are_cited() {
    suite::clauses::<Campaign>("CA");
}

#[test]
fn marches_has_a_battle_by_round_two_and_loses_no_piece() {
    let rules: Campaign = suite::load(&suite::scenario("marches"), &Options::default());
    let played = play_out(&rules, &[Player::Computer; 4], 0);
    invariant(&rules, &played.state);
    let muster = rules.muster(&played.state);
    for piece in rules.houses.iter().flat_map(|house| house.start.pieces()) {
        assert_eq!(muster.iter().filter(|it| it.name == piece.name).count(), 1);
    }

    let rules = hosted(&suite::scenario("marches"));
    for seed in 0..20 {
        let (mut game, rng) = (Table::seeded(&rules, seed), &mut Rng::new(seed));
        while game.state.battles.is_empty() {
            let seat = game.any_due(rng).unwrap();
            let order = Player::Regular.decide(&rules, &game.view_of(seat), rng);
            game.give(seat, &order).unwrap();
        }
        assert!(game.state.common.round <= 2, "seed {seed}");
    }
}

/// The suite cannot wait for a battle, so this taps through the pages that only those have.
#[test]
fn hosted_campaigns_end_whatever_is_tapped() {
    let mut battles = 0;
    for seed in 0..12 {
        let (mut game, rng) = (vale(), &mut Rng::new(seed));
        while game.state.common.phase != Phase::Over {
            invariant(game.rules, &game.state);
            let Some(seat) = game.any_due(rng) else {
                let fixture = game.rules.fixtures(&game.state).remove(0);
                let verdict = *rng
                    .pick(&[Verdict::Won(Side(0)), Verdict::Won(Side(1)), Verdict::Drawn])
                    .unwrap();
                let claim = game.attempt(
                    fixture.sides[Side(0)].seat(),
                    &format!("result {} draw", fixture.number),
                );
                assert!(claim.is_err() || fixture.venue == Venue::Table);
                if claim.is_err() {
                    game.settle(
                        fixture.number,
                        &Aftermath {
                            verdict,
                            muster: Vec::new(),
                        },
                    );
                }
                continue;
            };
            let (rules, view) = (game.rules, game.view_of(seat));
            let menu = rules.menu(&view, "").unwrap();
            let order = match rng.pick(&menu.choices).unwrap().action.clone() {
                sandtable_core::Action::Order(order) if view.common.phase == Phase::Battles => {
                    order
                }
                _ => Player::Novice.decide(rules, &view, rng),
            };
            assert_eq!(
                rules.parse(&view, &rules.print(&view, &order)),
                Ok(order.clone())
            );
            assert!(rules.check(&view, &rules.default_order(&view)).is_ok());
            game.give(seat, &order).unwrap();
        }
        battles += game.state.common.battlefields.len();
    }
    assert!(battles > 12, "{battles}");
}

#[test]
fn every_page_fits_at_the_limits() {
    let rules = hosted(&suite::project_file("benches/largest/campaign.toml"));
    let mut game = Table::seeded(&rules, 0);
    // Red's armies become one, of all its pieces, and every other army marches on its neighbour.
    for army in 2..=8 {
        game.put(&format!("{army}A"), "I5")
            .say(RED, &format!("merge {army}A into 1A"));
    }
    let fits = |game: &Table<Campaign>| {
        let mut drafts = vec![String::new()];
        let mut prompts = BTreeSet::new();
        while let Some(draft) = drafts.pop() {
            let menu = rules.menu(&game.view_of(RED), &draft).unwrap();
            assert!(menu.prompt.chars().count() <= sandtable_core::menu::PROMPT_LIMIT);
            if !prompts.insert(menu.prompt) {
                continue;
            }
            drafts.extend(menu.choices.into_iter().filter_map(|it| match it.action {
                sandtable_core::Action::Draft(next) => Some(next),
                _ => None,
            }));
        }
        String::from_iter(prompts)
    };
    fits(&game);
    for (side, army) in game
        .state
        .clone()
        .armies()
        .filter(|(side, _)| side.0 % 2 == 0)
    {
        let goal = sandtable_core::Point::new(army.at.x + 3, army.at.y);
        game.say(side.seat(), &format!("march {} to {goal}", army.name));
    }
    game.march();
    invariant(&rules, &game.state);
    assert_eq!(game.state.battles.len(), 25);
    // The pages list all of a force that no one page has room for.
    let (force, pages) = (&game.state.battles[0].parties[Side(0)].fielded, fits(&game));
    assert_eq!(force.len(), 24);
    assert!(
        force
            .iter()
            .all(|it| pages.contains(&format!("Ash: {}", it.piece.name)))
    );
}

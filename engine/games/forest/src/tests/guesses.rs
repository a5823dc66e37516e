//! The woods that the computer imagines, against the notes that it has.

use sandtable_core::Rng;

use super::*;
use crate::computer::constraints::Constraints;

/// The Fellowship in a wood of this size, with so many thickets.
fn wood_of(size: u8, thickets: u8) -> Forest {
    let text = scenario("fellowship")
        .replace("size = 5", &format!("size = {size}"))
        .replace("thickets = 5", &format!("thickets = {thickets}"));
    load(&text, &options(3, &[]))
}

/// A game in which Aragorn has noted all four edges of so many scattered tiles.
fn surveyed(rules: &Forest, tiles: usize, seed: u64) -> Game<'_> {
    let mut game = Table::seeded(rules, seed);
    let wood = game.state.wood.clone();
    for tile in rules.tiles().take(tiles) {
        for dir in Dir::SQUARE {
            let notes = &mut game.state[ARAGORN].secrets.notes;
            notes.record(tile, dir, wood.edge(tile, dir));
        }
    }
    game
}

/// How many of Aragorn's noted edges are otherwise in a wood.
fn contradictions(game: &Game, wood: &Wood) -> usize {
    let edges = game.state[ARAGORN].secrets.notes.edges();
    edges
        .filter(|&(tile, dir, edge)| wood.edge(tile, dir) != edge)
        .count()
}

#[test]
fn an_imagined_wood_fits_scattered_notes() {
    for (size, thickets) in [(5, 5), (6, 25)] {
        let rules = wood_of(size, thickets);
        for (seed, tiles) in (0..40).zip([6, 9, 12, 15].into_iter().cycle()) {
            let game = surveyed(&rules, tiles, seed);
            let guess = rules.suppose(&game.view_of(ARAGORN), &mut Rng::new(seed));
            assert_eq!(contradictions(&game, &guess.wood), 0, "seed {seed}");
        }
    }
}

#[test]
fn a_search_that_gives_up_still_keeps_most_of_the_notes() {
    let (rules, mut wrong) = (wood_of(5, 5), 0);
    for seed in 0..5 {
        let game = surveyed(&rules, 6, seed);
        let view = game.view_of(ARAGORN);
        let notes = rules.knowledge(&view);
        let (wood, _) = Constraints::new(&rules, &view, &notes).search(1, &mut Rng::new(seed));
        assert_eq!(wood.thickets(), rules.thickets);
        assert!(rules.tiles().all(|tile| wood.tile(wood.cell(tile)) == tile));
        wrong += contradictions(&game, &wood) * 100 / notes.edges().count();
    }
    assert!(wrong / 5 < 50, "{}% of the edges are wrong", wrong / 5);
}

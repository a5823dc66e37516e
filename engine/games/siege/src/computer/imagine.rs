//! A whole game that could lie behind a view.

use sandtable_core::{BySide, Rng, Side};

use crate::{
    Siege,
    rules::{
        DEFENDER,
        board::Stage,
        view::{Secrets, State, View},
    },
};

/// The public board, with a guess at each secret that the viewer does not know.
pub fn imagine(siege: &Siege, view: &View, rng: &mut Rng) -> State {
    let board = &view.board;
    let mut guess = |side: Side| {
        let has_chosen = match board.stage {
            Stage::Planning { done } => done[side],
            Stage::Deploying(DEFENDER) | Stage::Over(_) => board.picks.is_some(),
            _ => true,
        };
        let mut secrets = Secrets::default();
        if has_chosen && side == DEFENDER {
            secrets.rally = board.rally.or_else(|| Some(siege.any_rally(rng)));
        }
        match (&siege.picks, board.picks) {
            (_, Some(picks)) => secrets.pick = Some(picks[side]),
            (Some(grid), None) if has_chosen => {
                let option = grid.any_option(side, rng);
                secrets.pick = Some(option);
                secrets.breaches = siege.any_breaches(grid.list_length(side, option), rng);
            }
            _ => {}
        }
        secrets
    };
    State {
        board: board.clone(),
        secrets: BySide::from_fn(|side| view.secrets(side).cloned().unwrap_or_else(|| guess(side))),
    }
}

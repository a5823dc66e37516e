//! What a hit does to infantry.

use sandtable_core::Chance;

use crate::{
    Squads,
    computer::greedy::chance,
    rules::{
        board::Board,
        event::{Die, Harm, Tally, roll},
        troops::{FigureId, Kind, NEVER},
    },
};

impl Kind {
    /// SQ-24: a hit wounds if a die plus Strength minus Might is at least 4, but a 1 always fails.
    pub fn to_wound(&self, strength: u8) -> u8 {
        (4 + self.might).saturating_sub(strength).max(2)
    }

    /// SQ-24: a wound is saved if a die minus Pierce reaches the Save.
    pub fn to_save(&self, pierce: u8) -> u8 {
        self.save + pierce
    }

    /// The chance that one hit takes a Wound.
    pub fn wound_chance(&self, strength: u8, pierce: u8) -> f32 {
        chance(self.to_wound(strength)) * (1.0 - chance(self.to_save(pierce)))
    }

    /// SQ-24: no die is rolled for a Save that is impossible.
    pub fn saves(&self, pierce: u8, dice: &mut dyn Chance, noted: &mut Vec<Die>) -> bool {
        self.to_save(pierce) < NEVER && roll(self.to_save(pierce), dice, noted)
    }
}

impl Squads {
    pub(crate) fn hit_infantry(
        &self,
        board: &mut Board,
        victim: FigureId,
        strength: u8,
        pierce: u8,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) {
        let (kind, side) = (self.kind(victim), self.unit_of(victim).side);
        let need = kind.to_wound(strength);
        if roll(need, &mut dice.high_for(side.enemy()), &mut tally.to_wound)
            && !kind.saves(pierce, &mut dice.high_for(side), &mut tally.saves)
        {
            tally.harm.push(self.wound(board, victim, 1));
        }
    }

    /// SQ-24: a figure with no Wounds is removed.
    pub(crate) fn wound(&self, board: &mut Board, figure: FigureId, wounds: u8) -> Harm {
        let unit = self[figure].unit;
        let wounds_left = board[figure].wounds.saturating_sub(wounds);
        board[figure].wounds = wounds_left;
        board[unit].lost += u8::from(wounds_left == 0);

        let last = !self.is_alive(board, unit);
        if last {
            (board[unit].watching, board[unit].aboard) = (false, false);
        }
        Harm {
            figure,
            at: board[figure].at,
            wounds_left,
            last,
        }
    }

    pub(crate) fn remove(&self, board: &mut Board, figure: FigureId) -> Harm {
        self.wound(board, figure, u8::MAX)
    }
}

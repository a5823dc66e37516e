//! A handful of like dice, and how it falls: rerolls, then explosions, then keeping.

use std::cmp::Reverse;

use sandtable_core::Chance;

#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub count: u32,
    /// From the lowest to the highest. There are at least two.
    pub faces: Vec<i64>,
    /// The faces that are rolled again once.
    pub reroll_once: Vec<i64>,
    /// The faces that are rolled again until another comes up.
    pub reroll_always: Vec<i64>,
    /// What a lower die counts as, and a higher one.
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
    /// The faces that bring another die.
    pub explode: Vec<i64>,
    pub explosion: Explosion,
    pub keep: Option<Keep>,
    /// The end that is shown first.
    pub sort: Option<End>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Explosion {
    #[default]
    NewDie,
    /// The new die is added to the one that brought it.
    Compound,
    /// The new die counts 1 less.
    Penetrate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    High,
    Low,
}

#[derive(Clone, Copy, Debug)]
pub enum Keep {
    Only(End, u32),
    AllBut(End, u32),
}

/// One die as it fell.
pub struct Die {
    pub value: i64,
    /// "4", "1→4" after a reroll, or "6!" for one that exploded.
    pub shown: String,
    pub kept: bool,
}

/// The luck of one command, and what is left of its limit of explosions.
pub struct Cup<'a> {
    pub chance: &'a mut dyn Chance,
    pub explosions: u32,
    /// A die would have exploded after the limit was reached.
    pub ran_out: bool,
    /// A die was rerolled without end, which its working cannot show.
    pub kept_rerolling: bool,
}

impl Cup<'_> {
    fn any(&mut self, faces: &[i64]) -> i64 {
        faces[self.chance.below(faces.len() as u32) as usize]
    }

    fn allows_explosion(&mut self) -> bool {
        self.ran_out |= self.explosions == 0;
        self.explosions = self.explosions.saturating_sub(1);
        !self.ran_out
    }
}

impl Pool {
    pub fn of(count: u32, faces: Vec<i64>) -> Pool {
        Pool {
            count,
            faces,
            ..Pool::default()
        }
    }

    pub fn lowest(&self) -> i64 {
        self.faces[0]
    }

    pub fn highest(&self) -> i64 {
        self.faces[self.faces.len() - 1]
    }

    pub fn faces_where(&self, test: impl Fn(i64) -> bool) -> Vec<i64> {
        let faces = self.faces.iter().copied();
        faces.filter(|&face| test(face)).collect()
    }

    /// How many dice count, if none explodes.
    pub fn kept(&self) -> u32 {
        match self.keep {
            None => self.count,
            Some(Keep::Only(_, kept)) => kept,
            Some(Keep::AllBut(_, dropped)) => self.count.saturating_sub(dropped),
        }
    }

    pub fn roll(&self, cup: &mut Cup) -> Vec<Die> {
        // Drawing from the faces that stand gives the odds of rerolling without end, in one draw.
        let standing = self.faces_where(|face| !self.reroll_always.contains(&face));
        let mut dice: Vec<Die> = Vec::new();
        for _ in 0..self.count {
            let (mut die, mut again) = self.roll_one(&standing, cup);
            while again {
                let mut next;
                (next, again) = self.roll_one(&standing, cup);
                if self.explosion == Explosion::Penetrate {
                    next.value -= 1;
                    next.shown.push_str("−1");
                }
                if self.explosion == Explosion::Compound {
                    die.value += next.value;
                    die.shown.extend(["+", &next.shown]);
                } else {
                    dice.push(std::mem::replace(&mut die, next));
                }
            }
            dice.push(die);
        }

        if let Some(keep) = self.keep {
            let (Keep::Only(end, count) | Keep::AllBut(end, count)) = keep;
            let mut ranked: Vec<&mut Die> = dice.iter_mut().collect();
            ranked.sort_by_key(|die| end.rank(die));
            for (place, die) in (0..).zip(ranked) {
                die.kept = (place < count) == matches!(keep, Keep::Only(..));
            }
        }
        if let Some(end) = self.sort {
            dice.sort_by_key(|die| end.rank(die));
        }
        dice
    }

    /// A die, and whether it explodes.
    fn roll_one(&self, standing: &[i64], cup: &mut Cup) -> (Die, bool) {
        let mut face = cup.any(&self.faces);
        let mut shown = face.to_string();
        let mut becomes = |new: i64| {
            shown.push_str(&format!("→{new}"));
            new
        };
        if self.reroll_once.contains(&face) {
            face = becomes(cup.any(&self.faces));
        }
        if self.reroll_always.contains(&face) {
            face = becomes(cup.any(standing));
            cup.kept_rerolling = true;
        }

        let raised = face.max(self.at_least.unwrap_or(face));
        let value = raised.min(self.at_most.unwrap_or(raised));
        if value != face {
            becomes(value);
        }
        let explodes = self.explode.contains(&face) && cup.allows_explosion();
        if explodes {
            shown.push('!');
        }
        let kept = true;
        (Die { value, shown, kept }, explodes)
    }
}

impl End {
    /// A key that sorts this end first.
    fn rank(self, die: &Die) -> Reverse<i64> {
        match self {
            End::High => Reverse(die.value),
            End::Low => Reverse(-die.value),
        }
    }
}

//! Shots, spells and melee: who may attack whom, and the dice that say how it goes.

use sandtable_core::{Chance, PieceId, Point, roster::Label};

use crate::{
    Battle,
    rules::{
        board::{Deed, Pending, Stage},
        event::Event,
        geometry::{Arc, Stance, touches},
        hitch::{Hitch, Ruled, require},
        play::Play,
        position::Position,
        terrain::Terrain,
    },
};

/// BA-57: the roll that casts a spell.
pub const CASTING: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Melee,
    Missile,
    Spell,
}

/// BA-48: which of two dice is kept, and a word on why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Advantage(&'static str),
    Disadvantage(&'static str),
}

/// All that decides an attack but its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub weapon: Weapon,
    pub modifier: i8,
    pub edge: Option<Edge>,
    /// The side of the target that a melee falls on. It is the front for every shot (BA-41).
    pub arc: Arc,
    pub armour: bool,
    /// The name of the ground that halves the damage.
    pub cover: Option<&'static str>,
}

/// How an attack's dice fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub casting: Option<u8>,
    /// The die that counts, or `None` if a spell failed.
    pub kept: Option<u8>,
    pub dropped: Option<u8>,
    pub damage: u8,
}

/// How a healing spell's dice fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cure {
    pub casting: u8,
    /// The damage removed, or `None` if the spell failed.
    pub healed: Option<u8>,
}

/// BA-25.
pub fn d3(chance: &mut dyn Chance) -> u8 {
    chance.d6().div_ceil(2)
}

/// BA-57, BA-60, BA-61: a healing spell on a unit with this much damage.
pub fn cure(damage: u8, chance: &mut dyn Chance) -> Cure {
    let casting = chance.d6();
    Cure {
        casting,
        healed: (casting >= CASTING).then(|| d3(chance).min(damage)),
    }
}

impl Attack {
    /// BA-47: the damage that a die does.
    pub fn damage(self, die: u8) -> u8 {
        // BA-45.
        let doubling = if self.arc == Arc::Front { 1 } else { 2 };
        let halvings = u8::from(self.armour) + u8::from(self.cover.is_some());
        (die.saturating_add_signed(self.modifier) * doubling).div_ceil(1 << halvings)
    }

    pub fn roll(self, chance: &mut dyn Chance) -> Blow {
        // BA-57, BA-59: only a spell needs a casting roll, and it comes first.
        let casting = (self.weapon == Weapon::Spell).then(|| chance.d6());
        let (kept, dropped) = if casting.is_some_and(|die| die < CASTING) {
            (None, None)
        } else if let Some(edge) = self.edge {
            let (one, two) = (chance.d6(), chance.d6());
            let (low, high) = (Some(one.min(two)), Some(one.max(two)));
            match edge {
                Edge::Advantage(_) => (high, low),
                Edge::Disadvantage(_) => (low, high),
            }
        } else {
            (Some(chance.d6()), None)
        };
        Blow {
            casting,
            kept,
            dropped,
            damage: kept.map_or(0, |die| self.damage(die)),
        }
    }
}

impl Battle {
    /// BA-49, BA-50, BA-63: the dice of an attack, given its sources other than Heroes.
    fn edge(&self, attacker: Label, target: Label, helped: bool, hindered: bool) -> Option<Edge> {
        let is_hero = |label| self.on.heroes && self.roster.entry(label).hero;
        let advantage = is_hero(attacker)
            .then_some("a Hero")
            .or(helped.then_some("supported"));
        let disadvantage = is_hero(target)
            .then_some("against a Hero")
            .or(hindered.then_some("outnumbered"));
        let edge = advantage
            .map(Edge::Advantage)
            .xor(disadvantage.map(Edge::Disadvantage));
        edge.filter(|_| self.on.advantage)
    }

    /// BA-43: a strike from the front, in the open and with nobody else near.
    pub(crate) fn plain_strike(&self, attacker: Label, target: Label) -> Attack {
        Attack {
            weapon: Weapon::Melee,
            modifier: self.roster.entry(attacker).troop.melee,
            edge: self.edge(attacker, target, false, false),
            arc: Arc::Front,
            armour: self.roster.entry(target).troop.armoured,
            cover: None,
        }
    }

    /// BA-40, BA-58: a shot or attack spell at a unit in the open, if the attacker has one.
    pub(crate) fn plain_shot(&self, attacker: Label, target: Label) -> Option<Attack> {
        let troop = &self.roster.entry(attacker).troop;
        Some(Attack {
            weapon: if troop.is_caster() {
                Weapon::Spell
            } else {
                Weapon::Missile
            },
            modifier: troop.shooting?,
            ..self.plain_strike(attacker, target)
        })
    }
}

impl Position<'_> {
    /// BA-79: nothing else happens in the middle of a move.
    fn is_at_rest(self) -> Ruled {
        match self.board.pending {
            Some(pending @ Pending::Move(_)) => Err(Hitch::Busy(pending)),
            _ => Ok(()),
        }
    }

    /// BA-23, BA-40, BA-77: whether a unit may shoot or cast, whatever at.
    pub fn can_loose(self, id: PieceId) -> Ruled {
        require(self.troop(id).shooting.is_some(), Hitch::Unarmed)?;
        self.is_at_rest()?;
        self.is_open(Stage::Shooting)?;
        require(
            !self.has(id, Deed::Moved) && !self.has(id, Deed::Marched),
            Hitch::HasMoved,
        )?;
        require(!self.has(id, Deed::Shot), Hitch::HasShot)?;
        self.is_free(id)?;
        self.can_activate(id)
    }

    fn can_target(self, id: PieceId, target: PieceId) -> Ruled {
        require(self.is_on_table(target), Hitch::Absent(target))?;
        require(self.in_range(id, target), Hitch::OutOfRange(target))?;
        require(self.sees(id, target), Hitch::Unseen(target))
    }

    /// BA-40, BA-41, BA-42, BA-59: the shot or attack spell that a unit may make at an enemy.
    pub fn shot(self, id: PieceId, target: PieceId) -> Ruled<Attack> {
        self.can_loose(id)?;
        self.line_of_fire(id, target)
    }

    /// The shot that a unit has at an enemy from where it stands, whenever it is free to shoot.
    pub fn line_of_fire(self, id: PieceId, target: PieceId) -> Ruled<Attack> {
        require(self.troop(id).shooting.is_some(), Hitch::Unarmed)?;
        self.can_target(id, target)?;
        require(
            self.stance(id).fronts(self.at(target)),
            Hitch::NotInFront(target),
        )?;

        let terrain = self.terrain(target);
        let shot = self
            .rules
            .plain_shot(self.board[id].label, self.board[target].label);
        Ok(Attack {
            cover: terrain.is_cover().then(|| terrain.name()),
            ..shot.ok_or(Hitch::Unarmed)?
        })
    }

    /// BA-60, BA-61.
    pub fn can_heal(self, id: PieceId, target: PieceId) -> Ruled {
        require(
            self.rules.on.healing && self.troop(id).is_caster(),
            Hitch::NoHealing,
        )?;
        self.can_loose(id)?;
        require(target != id, Hitch::HealsItself)?;
        require(self.board[target].damage > 0, Hitch::Unhurt(target))?;
        self.can_target(id, target)
    }

    /// BA-44.
    pub fn can_strike(self, id: PieceId, target: PieceId) -> Ruled {
        self.is_at_rest()?;
        require(self.is_on_table(id), Hitch::Absent(id))?;
        require(self.is_on_table(target), Hitch::Absent(target))?;
        require(!self.has(id, Deed::Struck), Hitch::HasStruck)?;
        require(
            touches(self.at(id), self.at(target)),
            Hitch::NotTouching(target),
        )?;
        require(
            self.settled_stance(id).fronts(self.at(target)),
            Hitch::NotInFront(target),
        )
    }

    /// The enemies that a unit may yet strike.
    pub fn strikeable(self, id: PieceId) -> impl Iterator<Item = PieceId> + Clone {
        self.opponents(id)
            .filter(move |&enemy| self.can_strike(id, enemy).is_ok())
    }

    /// BA-101: the most damaged enemy that is not yet at its strength, or any if all are.
    pub fn default_target(self, id: PieceId) -> Option<PieceId> {
        let standing = self
            .strikeable(id)
            .filter(|&enemy| self.strength_left(enemy) > 0);
        self.most_damaged(standing)
            .or_else(|| self.most_damaged(self.strikeable(id)))
    }

    /// The strike that a unit makes from a point: where it stands, or where its charge will end.
    pub fn strike(self, id: PieceId, from: Point, target: PieceId) -> Attack {
        self.strike_on(id, from, target, self.stance(target))
    }

    /// That strike, if the target stood like this.
    pub fn strike_on(self, id: PieceId, from: Point, target: PieceId, stance: Stance) -> Attack {
        let (rules, attacker, defender) =
            (self.rules, self.board[id].label, self.board[target].label);

        // BA-85, BA-86, BA-87.
        let is_touching = |other: PieceId| touches(from, self.at(other));
        let supports = |friend| is_touching(friend) && !self.is_engaged(friend);
        let helped = rules.on.support && self.friends(id).any(supports);
        let hindered = rules.on.outnumbered
            && self.enemies(id).filter(|&enemy| is_touching(enemy)).count() > 1;

        // BA-13, BA-46.
        let (ours, theirs) = (rules.field.terrain[from], rules.field.terrain[stance.at]);
        let cover = if theirs.is_cover() || theirs == Terrain::Hill && ours != Terrain::Hill {
            Some(theirs.name())
        } else {
            (ours.is_crossing() && !theirs.is_crossing()).then_some("river bank")
        };
        Attack {
            edge: rules.edge(attacker, defender, helped, hindered),
            arc: stance.arc_of(from),
            cover,
            ..rules.plain_strike(attacker, defender)
        }
    }
}

impl Play<'_, '_> {
    pub fn shoot(&mut self, id: PieceId, target: PieceId, attack: Attack) {
        self.open(Stage::Shooting);
        self.activate(id, Deed::Shot);
        self.attack(id, target, attack);
    }

    pub fn heal(&mut self, id: PieceId, target: PieceId) {
        self.open(Stage::Shooting);
        self.activate(id, Deed::Shot);

        let mut dice = self.step.public().high_for(self.board[id].side);
        let cure = cure(self.board[target].damage, &mut dice);
        self.board[target].damage -= cure.healed.unwrap_or(0);
        self.step.announce(Event::Healed {
            caster: self.board[id],
            target: self.board[target],
            cure,
        });
    }

    /// BA-68, BA-70: a strike spends no activation.
    pub fn strike(&mut self, id: PieceId, target: PieceId) {
        self.open(Stage::Melee);
        self.board[id].deeds.add(Deed::Struck);
        let position = self.position();
        self.attack(id, target, position.strike(id, position.at(id), target));
    }

    /// BA-24: the target stays on the table whatever its damage.
    fn attack(&mut self, id: PieceId, target: PieceId, attack: Attack) {
        let blow = attack.roll(&mut self.step.public().high_for(self.board[id].side));
        if blow.damage > 0 {
            let victim = &mut self.board[target];
            victim.damage = victim.damage.saturating_add(blow.damage);
            victim.deeds.add(Deed::Hurt);
        }
        self.step.announce(Event::Attacked {
            attacker: self.board[id],
            target: self.board[target],
            attack,
            blow,
        });
    }
}

//! How much each feature of an order counts. Values are in points of score.

sandtable_opponent::weights! {
    pub struct Weights {
        /// What each Wound of a unit is worth, with the game still to play.
        body = 0.463, 0.12;
        /// The same for each Wound that its guns take in a turn.
        guns = 1.694, 0.5;
        /// The same for each Wound that it takes in a round of duels.
        claws = 1.272, 0.4;
        /// How much of the prize for destroying a unit is earned by weakening it early.
        attrition = 0.875, 0.25;
        /// The share of a unit's strength that is lost when it breaks.
        rout = 0.387, 0.2;
        /// How likely a weak unit is to be gone before the objectives are scored.
        frailty = 0.574, 0.2;
        /// For being able to claim an objective that needs it.
        flags = 1.353, 0.25;
        /// The share of a claim that is lost by having yet to get there.
        absence = 0.15, 0.08;
        /// The further share that is lost if getting there takes every move that is left.
        haste = 0.490, 0.15;
        /// Against each inch to an objective.
        pull = 0.025, 0.015;
        /// Against fire from where the enemy stands.
        fire = 0.396, 0.25;
        /// Against fire for which the enemy must move first.
        flanking = 0.193, 0.2;
        /// Against fire from overwatch.
        watched = 0.819, 0.3;
        /// Against being charged.
        charged = 0.907, 0.25;
        /// How much of a threat is ignored if the enemy could do as much to a friend anyway.
        diversion = 0.495, 0.2;
        /// How far this turn's fire is trusted to blunt a threat.
        first_blow = 0.850, 0.3;
        /// For overwatch on one who has yet to come.
        ambush = 0.394, 0.2;
        /// For the harm that a charge does.
        assault = 0.923, 0.3;
        /// For the threat that a charge ties down.
        pinning = 0.522, 0.3;
        /// For a charge that could be made next turn.
        pounce = 0.476, 0.15;
        /// For a shot that could be taken next turn.
        aim = 0.425, 0.15;
        /// For what a transport's passengers gain by the ride.
        ferry = 1.228, 0.3;
        /// How much more careful a side is when it is ahead, and bolder when behind.
        prudence = 0.388, 0.25;
        /// How much of the worth of a unit's claim is counted in harming it.
        duty = 1.85, 0.3;
        /// How far danger on an objective spoils the claim to it.
        forfeit = 1.3, 0.3;
        /// For the harm that a charge brings on the charger.
        backlash = 1.55, 0.3;
        /// Against each inch to an enemy that is worth charging, for a side that is outgunned.
        rush = 0.12, 0.03;
        /// For what a squad saves in each break test by having its commander near.
        steady = 2.5, 0.7;
        /// For standing in cover, whoever is in sight, as a share of the unit's worth.
        shelter = 0.09, 0.04;
        /// How much keener on objectives the side is that has the last turn.
        last_word = 0.45, 0.2;
    }
}

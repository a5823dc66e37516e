//! How much each feature of an order counts. Its unit is an ordinary model.

sandtable_opponent::weights! {
    pub struct Weights {
        /// The extra worth of a model, for its skill and armour.
        quality = 2.6, 0.4;
        /// The worth of the attacker's own losses against those it inflicts.
        attrition = 0.54, 0.15;
        /// The same for the defender.
        thrift = 1.15, 0.3;
        /// How far a side's own losses cease to matter by the last round.
        clock = 0.65, 0.25;
        /// To the attacker, for routing a unit.
        rout = 8.79, 2.0;
        /// The same to the defender.
        repulse = 4.52, 2.0;
        /// To the attacker, the extra worth of a model that stands in an objective.
        focus = 2.63, 0.5;
        /// The same to the defender.
        vigil = 1.01, 0.5;
        /// To the defender, the extra worth of an attacker that is beside an objective.
        menace = 0.1, 0.5;
        /// For holding an objective.
        prize = 35.06, 5.0;
        /// How many times more it matters to rout an objective's keeper when the game hangs on it.
        crisis = 4.95, 1.2;
        /// For a missile attack in the enemy's turn, against one in our own.
        overwatch = 1.0, 0.3;
        /// Against the bombardment that an attacker stands under.
        rocks = 1.38, 0.4;
        /// The same for a defender.
        stones = 0.1, 0.4;
        /// Against the bows that bear on it.
        arrows = 0.0, 0.15;
        /// Against the assaults that could be made on it.
        exposure = 1.74, 0.25;
        /// How much sooner a unit takes its order, for each step that it is nearer an objective.
        precedence = 0.98, 0.4;
        /// For each breach that a plan gives the attacker, where a ladder is 1.
        breaches = 1.29, 0.7;
        /// For each siege tower.
        towers = 1.72, 0.7;

        /// For each step that an attacker gains.
        drive = 1.11, 0.3;
        /// The same for an attacker with bows.
        bowline = 0.51, 0.25;
        /// The steps of detour that are as bad as waiting for a friend to finish an assault.
        queue = 1.43, 1.5;
        /// For an attacker's assault.
        ardour = -1.3, 1.0;
        /// For battering a gate.
        ram = 10.94, 2.0;
        /// For battering masonry.
        sapping = 0.3, 1.5;
        /// For an attacker within the walls.
        foothold = 3.72, 1.2;
        /// For an attacker that could assault an objective from where it stands.
        threshold = 3.77, 1.2;
        /// Against waiting under the walls.
        loitering = 3.35, 1.0;

        /// For each step that a defender is nearer an objective.
        recall = 1.04, 0.25;
        /// For a defender's assault.
        sortie = -1.33, 1.0;
        /// For a defender that stands where an attacker could assault an objective from.
        cordon = 1.33, 1.2;
        /// For one on a wall that could be climbed next turn.
        parapet = 4.87, 1.2;
        /// For one in a breach or open gate that the enemy is near.
        stopgap = 0.03, 1.5;
        /// For one in a high cell.
        height = 2.76, 0.7;
        /// For one that looks down on an objective.
        overlook = 3.84, 1.2;
        /// Against one outside the walls.
        straying = 2.51, 1.5;
        /// How much sturdier a friend must be to take over an objective.
        relief = 0.02, 0.05;
        /// For having the unit in an objective that is least likely to break.
        sturdiness = 8.33, 4.0;
    }
}

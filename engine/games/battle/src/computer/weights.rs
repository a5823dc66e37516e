//! How much each feature of an order counts. Its unit is a point of damage to an ordinary unit.

sandtable_opponent::weights! {
    pub struct Weights {
        /// What a unit is worth beside its strength, for being able to fight at all.
        body = 16.0, 3.0;
        /// The extra worth of a unit, for each point of its melee modifier.
        punch = 0.15, 0.05;
        /// The extra worth of a unit that shoots well.
        bows = 0.52, 0.2;
        /// The extra worth of each point of an armoured unit's strength.
        armour = 0.35, 0.2;
        /// How many ordinary units our own runner is worth.
        ward = 3.7, 0.8;
        /// How many the enemy's is.
        quarry = 1.8, 0.8;
        /// The worth of our own units against the enemy's.
        caution = 0.95, 0.1;
        /// That worth, when we win if nothing is decided.
        thrift = 1.08, 0.1;
        /// How much each round of a melee counts against the one before.
        patience = 0.73, 0.12;
        /// For holding up an enemy that would do more elsewhere than the unit would.
        tempo = 0.6, 0.35;

        /// For any charge by a unit that cannot shoot.
        dash = 7.3, 1.2;
        /// For any charge by one that can.
        sortie = 3.0, 2.0;
        /// Against a General's charge, which ends its commands.
        command = 1.0, 2.0;
        /// For what is gained by joining a friend's melee.
        ganging = 1.0, 0.25;
        /// For each of our free units near a melee.
        backing = 2.3, 1.2;
        /// Against each of the enemy's.
        swarm = 0.7, 1.2;
        /// The extra worth of a shot into a melee.
        focus = 0.1, 0.3;
        /// For a shot now.
        volley = 1.3, 0.25;
        /// For damage that is rallied or healed away.
        mending = 0.75, 0.3;
        /// For what a General's extra moves would gain.
        orders = 1.0, 0.3;
        /// For the charges that the enemy could make on a unit.
        danger = 0.58, 0.2;
        /// For the shots that the enemy could make at it.
        exposure = 0.62, 0.25;
        /// How far an enemy's other targets excuse its threat to this one.
        distraction = 0.55, 0.25;
        /// For the threat of an enemy that is pinned or screened.
        shielding = 0.9, 0.25;
        /// For the best charge that a unit could make next turn.
        poise = 0.32, 0.12;
        /// For the best shot that it could make next turn.
        aim = 0.5, 0.25;
        /// For nearing the front of an enemy that is in melee.
        rescue = 1.0, 1.0;
        /// For nearing its flank or rear.
        flanking = 1.3, 1.0;
        /// Against turning a flank to an enemy that is a few moves away.
        guard = 1.2, 1.0;
        /// Against standing in the way of a friend's charge or shot.
        masking = 0.75, 0.2;
        /// For touching a friend who is in melee.
        support = 0.75, 0.8;
        /// For woods, a town or a hill.
        shelter = 0.7, 0.6;

        /// For such ground, when we win if nothing is decided.
        fortress = 1.5, 1.0;
        /// For deploying near an area that we need only deny, instead of forward.
        rearguard = 2.2, 0.5;
        /// For each inch toward an area that scores every turn.
        race = 0.5, 0.2;
        /// For each inch toward an area that we must take by the end.
        storm = 0.9, 0.15;
        /// For each inch toward an area that we need only deny.
        garrison = 0.3, 0.1;
        /// For each inch that the runner gains.
        flight = 0.2, 0.15;
        /// For each inch toward the nearest enemy, where there is an area to hold.
        chase = 0.15, 0.06;
        /// For each inch toward the nearest enemy, when escorting the runner.
        escort = 0.42, 0.1;
        /// For each inch toward the enemy's runner, or toward any enemy if there is no objective.
        hunt = 0.2, 0.1;
        /// The inches of detour that are as bad as one more friend ahead at a crossing.
        queue = 6.8, 2.0;
        /// Against each turn by which a unit risks coming too late.
        overdue = 4.5, 2.0;
        /// For standing in the area when it is counted.
        presence = 3.8, 1.2;
        /// For that, when one unit may tip the count.
        swing = 4.5, 2.0;
        /// For a melee that keeps an enemy out of the area.
        lockout = 6.5, 1.2;
        /// For standing where an enemy would enter the area.
        brink = 1.5, 0.7;
        /// For holding the bank where an enemy would cross a river.
        bank = 0.5, 0.8;
        /// For standing where the enemy's runner must end.
        gate = 1.5, 3.0;
    }
}

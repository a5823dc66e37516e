//! How much each feature of an order counts. Values are in Strength Points taken from the enemy.

sandtable_opponent::weights! {
    pub struct Weights {
        /// Standing on an objective, at any time.
        seat = 0.74, 0.25;
        /// What that gains by the last turn.
        last_seat = 7.86, 1.2;
        /// How fast that gain fades with each turn still to play.
        haste = 0.65, 0.15;
        /// Standing on an objective in a siege.
        keep = 4.23, 0.8;
        /// The share of a seat that a unit loses by being driven off it.
        dislodge = 1.31, 0.15;
        /// Outweighing the enemy around an objective.
        control = 5.86, 0.8;
        /// How fast a unit's weight at an objective fades with each move that it is away.
        fade = -0.45, 0.15;
        /// Above 1, weight is better massed than spread.
        mass = 1.09, 0.25;
        /// Each move nearer to an objective that wants troops.
        march = 0.6, 0.1;
        /// The same, added for the attacker of a siege.
        storm = 0.94, 0.12;
        /// What that gains as the time for getting there runs out.
        hurry = 0.32, 0.3;
        /// The moves from an objective within which it makes no odds, until the end, how near a unit is.
        leash = 0.042, 0.3;
        /// Standing between an objective and the enemy's home.
        screen = 0.7, 0.25;
        /// Standing in a defile, where it keeps friends from passing.
        defile = -1.98, 0.3;
        /// What a seat gains for each SP of its holder.
        sturdy = 0.23, 0.08;
        /// Each friend within two areas.
        cohesion = -0.099, 0.06;
        /// Manning one's own walls.
        wall = -0.28, 0.2;
        /// Standing in cover or on a hill.
        cover = 0.43, 0.08;

        /// What heavy troops add to a unit's might, which is 1 for light ones.
        heavy = 0.45, 0.2;
        /// What a bow or javelin adds.
        bows = 0.77, 0.2;
        /// What an SP gains in value as its side nears exhaustion.
        brink = 1.22, 0.3;
        /// What an SP of a besieged side is worth.
        garrison = 0.17, 0.25;
        /// What it adds to being petrified to have an enemy beside, who prevents recovery.
        trapped = 1.83, 0.3;
        /// The change that a move makes to the dangers of the friends beside it.
        room = 1.23, 0.4;
        /// Driving off or petrifying an enemy, as a share of what recovery is worth to those he pins.
        relief = 0.2, 0.15;
        /// Wearing down whoever bars an objective, as a share of the seat.
        attrition = 0.79, 0.25;
        /// Petrifying a unit, for each point of might.
        fear = 1.42, 0.2;
        /// Destroying it.
        kill = 2.08, 0.3;
        /// Driving it back.
        push = -0.32, 0.1;
        /// Standing beside a petrified enemy, as a share of what recovery is worth to it.
        pin = 0.39, 0.15;

        /// The harm that a defender may do to the attacker.
        risk = 0.95, 0.2;
        /// Any attack in close combat.
        zeal = -0.081, 0.1;
        /// The harm that enemy troops could do to a unit in their next step.
        charges = 0.45, 0.15;
        /// The same from bows, guns and spells.
        missiles = 0.19, 0.15;
        /// The share of both that counts when the enemy's step waits on the next initiative.
        respite = 0.66, 0.15;
        /// How much less an enemy threatens a unit for each other target that it has.
        crowd = 0.51, 0.2;
        /// The share of a charger's own risk that is set against its threat.
        riposte = 1.03, 0.2;
        /// How much more careful a side is when it leads late in the battle.
        lead = 0.88, 0.25;
        /// How much more careful the attacker of a siege is, who all but loses once exhausted.
        prudence = 0.097, 0.25;

        /// The share of its best shot or spell that a unit gains by standing within reach of it.
        aim = 0.35, 0.12;
        /// A character's company, for each point of a unit's might.
        escort = 0.54, 0.15;
        /// What a Commander gains by joining archers.
        spotter = 0.94, 0.3;
        /// What it adds to destroy one of a side's last troops.
        remnant = 3.61, 1.5;
        /// A lone character on an objective, as a share of the seat.
        bar = 0.71, 0.15;
        /// How much sooner a leader moves than his gain deserves, so as to be there for the fight.
        herald = 0.21, 0.4;
        /// The chance that a creature will stampede over whoever stands behind it.
        trample = 0.22, 0.06;
        /// What a Mage's Fireballs are worth for each turn still to play.
        fireballs = 0.67, 0.2;
        /// Shrouding a unit in mist, as a share of petrifying it.
        mist = 0.18, 0.3;
        /// A shot that lands on an enemy wall.
        breach = 0.088, 0.3;
        /// The activation that a flier will need in each turn after it enters.
        upkeep = 0.019, 0.04;
        /// The harm that could come to a flier where it stops.
        flak = 0.18, 0.2;
        /// A search or a report, when every enemy is unseen.
        scouting = 1.0, 0.2;
    }
}

//! How much each feature of an order counts. Values are in the points that figures cost.

sandtable_opponent::weights! {
    pub struct Weights {
        /// What the game itself is worth, as a share of both armies' cost.
        stake = 0.5, 0.2;
        /// The share of that which is put on an enemy whose loss ends the game.
        prize = 1.1, 0.25;
        /// What every figure is worth beyond its cost.
        body = -1.0, 1.2;
        /// What a bow or sling adds to a figure's worth.
        bow = 3.0, 1.2;
        /// The share of a figure's worth that is lost when it is Downed.
        downed = 0.85, 0.12;
        /// The share that is gained by finishing off a Downed enemy.
        finish = 0.7, 0.2;
        /// What an AP is worth unspent.
        thrift = 0.05, 0.08;
        /// How much an order's gain for each AP counts toward its going first, before a joker comes.
        urgency = 1.5, 0.6;

        /// For what an enemy would gain by a strike after one move or none.
        charge = 1.0, 0.25;
        /// The same after two or three moves, if its next card pays for them.
        dash = 0.62, 0.2;
        /// For what an enemy would gain by a shot.
        fire = 0.68, 0.25;
        /// The share of a strike's threat that is left when it comes through a friend's line.
        screened = 0.85, 0.25;
        /// For the enemies that are still hidden, near the cover that they may be in.
        lurking = 0.12, 0.08;
        /// How much of a threat is discounted because that enemy has another prey as good.
        decoy = 0.52, 0.3;
        /// The share of all threats that is left for a hidden figure.
        unseen = 0.55, 0.3;
        /// For the harm to friends that ends when an enemy is put out of action.
        relief = 0.9, 0.5;
        /// For the best attack that a figure could make in its next phase.
        opening = 0.06, 0.12;

        /// For each inch toward the enemy, on a side that time is against.
        press = 0.125, 0.04;
        /// The same on a side that wins on time.
        sally = -0.01, 0.04;
        /// What is added to `press` by the last turn.
        haste = 0.55, 0.2;
        /// What is added to both on a side that is far the stronger.
        swagger = 0.09, 0.08;
        /// The share of these that applies to a figure with a bow or sling.
        skulk = 0.25, 0.3;
        /// For each inch toward the middle of a figure's friends.
        huddle = 0.022, 0.03;
        /// For each inch toward the objective in the last turn, and less before it.
        seize = 0.6, 0.25;
        /// For standing on the objective in the last turn, and much less before it.
        hold = 8.5, 3.0;
        /// For each inch that a figure with a goal gets nearer to it.
        run = -0.08, 0.15;
        /// What is added to that by the last turn, or when the enemy is beaten.
        rush = 5.0, 1.5;
        /// For the chance that such a figure could get there in its next phase.
        home = 0.144, 0.15;
        /// For each inch toward the goal of an enemy.
        picket = 0.093, 0.06;
        /// For keeping the whole of an enemy's goal within reach.
        guard = 0.449, 0.2;

        /// In hiding with a bow or sling, for a view of the enemy's road, in cover cards.
        vantage = 0.5, 1.5;
        /// The same for each inch nearer to the end of that road, where the others wait.
        muster = 0.2, 0.15;
    }
}

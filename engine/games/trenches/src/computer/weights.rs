//! How much each feature of an order counts. Values are in points of Strength.

sandtable_opponent::weights! {
    pub struct Weights {
        /// For each point of score.
        ground = 14.191, 2.5;
        /// For a line that is one step from a breakthrough.
        brink = 4.298, 6.0;
        /// For a breakthrough.
        victory = 40.601, 20.0;
        /// The turns to go at which cards are worth half as much as in an endless game.
        fade = 0.857, 0.8;
        /// For the enemy's cards, where the player's own count 1.
        spite = 1.085, 0.2;
        /// What a mortar is worth beyond its Strength.
        mortar = 7.407, 4.0;
        /// What a card's worth loses for each point of Size.
        bulk = 0.103, 0.12;
        /// For each of the player's mortars that has a card to fire at.
        gunnery = 5.126, 2.0;
        /// For what the enemy's mortars could destroy in its next turn.
        shelled = 0.783, 0.4;
        /// For having a battalion in a sector, for each point of its value.
        presence = -0.859, 0.8;
        /// How much likelier a face-down card is for each point of its worth.
        picked = 0.280, 0.3;

        /// For what the enemy could take in its next turn.
        threat = 1.040, 0.3;
        /// For what the player could take in the next turn.
        promise = 0.442, 0.2;
        /// The Strength by which shells will change the odds in the enemy's favour before it assaults.
        softened = -5.708, 2.5;
        /// The Strength that the enemy will add for each empty slot before the next assault on it.
        stiffened = -2.520, 1.0;
        /// How uncertain the margin of a later assault is.
        haze = 4.973, 1.2;
        /// How much an assault's risk attracts a side that is behind, and deters one ahead.
        gamble = 0.210, 0.2;
        /// For finding out what is in a trench, for each face-down card.
        probe = 0.833, 0.7;

        /// The share of a trench card's worth that it has in the hand.
        kept = -0.057, 0.15;
        /// For the card that is drawn in place of one that is played.
        draw = 4.773, 1.8;
        /// For the first Ace in the hand.
        ace = 23.876, 3.5;
        /// For each other.
        spare_ace = 15.254, 3.5;
        /// For a barrage in the hand.
        king = 12.891, 2.5;
        /// A card that is worth less than this is worth changing.
        dross = 3.267, 1.0;
        /// For each point by which a discarded card falls short of that.
        renewal = 0.637, 0.3;

        /// What an assault must gain to be worth an order.
        caution = 5.869, 2.5;
        /// For assaulting while there are orders left to repair the trench.
        early = -4.780, 2.0;
        /// For a barrage before an assault, as a share of that assault's value.
        prepared = 0.287, 0.4;
        /// For a patrol where an assault hangs in the balance.
        scouting = 0.139, 0.12;
    }
}

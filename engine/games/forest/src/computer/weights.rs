//! The numbers in the computer's way of playing a party. Costs are in steps.

sandtable_opponent::weights! {
    pub struct Weights {
        /// How far out of its way a party goes for a ward that the goal names.
        named = 11.72, 2.0;
        /// The same for a captive.
        captive = 5.35, 2.0;
        /// How far it goes to leave a ward to a party that is already on its tile.
        claimed = 10.7, 3.0;
        /// The same for a ward that the goal can do without.
        surplus = 10.5, 3.0;
        /// The same before it would rather guard a ward that another party leads.
        escort = 19.28, 4.0;
        /// How far a party that leads wards turns aside for another that is needed.
        gather = 0.081, 2.0;
        /// Each tile that is likely to be left to cross, as a multiple of its steps.
        onward = 1.15, 0.4;
        /// An edge that is sure to be the rim, in tiles.
        rim = 4.17, 0.7;
        /// Each tile away from where the bearings point.
        bearing = 2.36, 0.7;
        /// How much longer a known way may be than one over untried edges.
        trust = 3.71, 2.0;
        /// How many enemies on its wards' spot make a party sound the horn.
        pressed = 1.0, 0.8;
        /// How many enemies on its spot make a party with no wards fight, when it could pay to leave.
        toll = 3.97, 1.5;
        /// How much higher a black card seems than it is, when cards are picked to pay for steps.
        black = -4.95, 2.0;
    }
}

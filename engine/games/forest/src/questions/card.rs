//! A hero's, ward's or band's card, in plain words. FO-47: the scenario's data are public, and
//! whatever else a card says is on the viewer's table.

use sandtable_core::{PieceId, prose};

use super::Piece;
use crate::{
    Forest,
    file::Power,
    rules::{
        duel::{CLEAVING_MARGIN, COVER},
        figures::{Effect, Group, Profile},
        play::steps_of,
        state::{Band, Standing},
        view::View,
    },
};

/// The most characters that a list of figures takes.
const NAMES_LIMIT: usize = 90;

fn signed(modifier: i8) -> String {
    format!("{modifier:+}").replace('-', "−")
}

/// FO-33. Enemies hold no cards, so theirs are `drawn`.
fn ratings(profile: &Profile, drawn: bool) -> Vec<String> {
    let [attack, defence] = match drawn {
        true => ["the card that it draws"; 2],
        false => ["its red card", "its black card"],
    };
    let shoot = profile.shoot.map(|shoot| {
        format!(
            "Shoot {}: added to {attack} in a shot across its tile. The target adds {COVER} for the trees.",
            signed(shoot)
        )
    });
    let (fight, guard) = (signed(profile.fight), signed(profile.guard));
    let fight = format!("Fight {fight}: added to {attack} in a strike on its own spot.");
    let guard = format!("Guard {guard}: added to {defence} in defence.");
    [fight].into_iter().chain(shoot).chain([guard]).collect()
}

impl Forest {
    pub(super) fn card(&self, view: &View, piece: Piece) -> Vec<String> {
        match piece {
            Piece::Figure(who) => self.figure_card(view, who),
            Piece::Band(band) => self.band_card(band),
        }
    }

    /// "any hero", or "Frodo or Sam".
    fn any_of(&self, group: Group) -> String {
        match group {
            _ if group.len() == self.roster.len() => "anyone".to_owned(),
            _ if group == self.heroes && group.len() > 1 => "any hero".to_owned(),
            _ => prose::clip(
                &prose::list(group.iter().map(|who| self.name(who)), "or"),
                NAMES_LIMIT,
            ),
        }
    }

    fn standing_words(&self, view: &View, who: PieceId) -> String {
        let figure = view.layout[who];
        let at = figure
            .at
            .map_or("out of sight".to_owned(), |at| format!("at {at}"));
        match figure.standing {
            Standing::With(seat) => {
                let members = view.layout.members(seat);
                let others = prose::clip(&self.names(members.without(who)), NAMES_LIMIT);
                let with = if others.is_empty() {
                    others
                } else {
                    format!(", with {others}")
                };
                let pace = figure.at.map_or(String::new(), |_| {
                    let steps = steps_of(members.meets(self.wards));
                    format!(" The party takes up to {steps} steps a turn, at a card each.")
                });
                format!("Stands {at}{with}.{pace}")
            }
            Standing::Fallen(turn) => format!(
                "Fallen, {at}: does nothing until turn {turn}, and then stands with half its wounds."
            ),
            Standing::Stray => format!(
                "Astray {at}. It wanders, stays by a hero and runs from enemies, until a party on its spot convinces it."
            ),
            Standing::Captive => {
                format!("A captive {at}. Destroy the band that holds it, and it is a stray again.")
            }
            Standing::Unseen | Standing::Aboard | Standing::Lost => {
                "Out of sight, somewhere in the wood.".to_owned()
            }
        }
    }

    fn figure_card(&self, view: &View, who: PieceId) -> Vec<String> {
        let (figure, profile) = (view.layout[who], self.profile(who));
        let mut lines = vec![self.standing_words(view, who)];
        let full = prose::count(profile.wounds, "wound", "wounds");
        let wounds = match figure.life {
            0 => format!("When whole it has {full}."),
            life => format!("Has {life} of its {full} left."),
        };
        if self.heroes.contains(who) {
            lines.push(format!("{wounds} With none it falls, and misses a turn."));
        } else {
            lines.push(format!(
                "{wounds} With none it is seized, or lost to an enemy that takes no captives."
            ));
            lines.push(format!(
                "Will {}: added to the card that it draws against convincing. Beat that with any card, and lead it to {}.",
                signed(self.roster[who.index()].will),
                self.the_haven()
            ));
            if self.goal.named.contains(who) {
                lines.push("You cannot win without it.".to_owned());
            }
        }
        lines.extend(ratings(profile, false));
        lines.extend(self.habits(
            profile,
            self.wards.contains(who),
            self.blasts_left(view, who),
        ));
        lines
    }

    fn band_card(&self, band: &Band) -> Vec<String> {
        let foe = self.foe(band.label.kind);
        let wounds = match foe.profile.wounds {
            1 => "One wound removes a figure.".to_owned(),
            each => format!(
                "A figure takes {each} wounds, and the first has {} left.",
                band.life
            ),
        };
        let mut lines = vec![
            format!(
                "{} at {}. {wounds}",
                self.headcount(band.label.kind, band.size),
                band.at
            ),
            match band.quiet {
                true => format!(
                    "Hunts {}, but makes no attack this turn.",
                    self.any_of(foe.prey)
                ),
                false => format!(
                    "Hunts {}. Each figure in reach attacks once, when every party is done.",
                    self.any_of(foe.prey)
                ),
            },
        ];
        lines.extend(self.has_toll.then(|| {
            format!(
                "Leaving its spot costs a toll of {}, one for each figure, as well as the step.",
                prose::count(band.size, "black card", "black cards")
            )
        }));
        let exit = foe
            .exit
            .map(|exit| prose::definite(&self.landmarks[exit].name));
        lines.extend(match (exit, band.captives.is_empty()) {
            _ if !foe.prey.meets(self.wards) && band.captives.is_empty() => None,
            (None, _) => Some(
                "It takes no captives: a stray or follower that it beats is lost at once."
                    .to_owned(),
            ),
            (Some(exit), true) => Some(format!(
                "It drags its captives to {exit}, where they are lost."
            )),
            (Some(exit), false) => Some(format!(
                "It is dragging {} a step a turn to {exit}, to be lost there. Destroy it first.",
                prose::clip(&self.names(band.captives), NAMES_LIMIT)
            )),
        });
        lines.extend(ratings(&foe.profile, true));
        lines.extend(self.habits(&foe.profile, false, 0));
        lines
    }

    /// FO-22 and FO-43: a lure, and each ability under the scenario's name for it.
    fn habits(&self, profile: &Profile, is_ward: bool, blasts: u8) -> Vec<String> {
        let abilities = &profile.abilities;
        let meaning = |power: Power| match power {
            Power::Tracker => format!(
                "once a turn, learns for free which way {} or one of those you seek lies",
                self.the_haven()
            ),
            Power::Keen => "sees where all four edges of its tile lead".to_owned(),
            Power::Cleave => {
                format!("a strike that wins by {CLEAVING_MARGIN} or more inflicts two wounds")
            }
            Power::Flier => "crosses thickets".to_owned(),
            Power::Horn => format!(
                "{blasts} left. It stops the attacks on its tile for the turn, and draws strays and enemies from up to 3 tiles away"
            ),
            Power::Shuns => format!(
                "runs from {}{}",
                self.any_of(abilities.shuns),
                if is_ward {
                    ", whose party cannot convince it"
                } else {
                    ""
                }
            ),
            Power::Friend => format!(
                "a party that leads it convinces {} with no card",
                self.any_of(abilities.friends)
            ),
            Power::Vanish => {
                let sequel = match abilities.vanish {
                    Some((_, Some(Effect::Arrive(kind)))) => format!(
                        ", which brings {}",
                        self.headcount(kind, self.foe(kind).count)
                    ),
                    _ => String::new(),
                };
                format!("when wounded, it slips away to a neighbouring tile as a stray{sequel}")
            }
        };
        let lure = (!profile.lure.is_empty()).then(|| {
            format!(
                "One turn in three, its wandering is toward {}.",
                self.any_of(profile.lure)
            )
        });
        let named = abilities.names.iter();
        let named = named
            .map(|(power, name)| format!("{}: {}.", prose::capitalised(name), meaning(*power)));
        named.chain(lure).collect()
    }
}

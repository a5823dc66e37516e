//! What a player can ask about a hero, ward or band. Places are those of the viewer's main picture,
//! which is laid out from their notes alone, so no answer says where a tile truly lies.

mod card;
mod reach;

use sandtable_core::{
    Dir, PieceId, Point, Questions, Sighting, prose,
    questions::{Details, Part, Preview, Threat},
};

use crate::{
    Forest, PLAYERS,
    rules::{
        check::Deed,
        duel::Contest,
        march::Walk,
        order::Order,
        state::{Band, Stage, Standing},
        view::{Own, View},
        wood::Edge,
    },
    scene::{account::card_list, chart::Places},
};

#[derive(Clone, Copy)]
pub enum Piece<'v> {
    Figure(PieceId),
    Band(&'v Band),
}

impl Forest {
    fn in_play<'v>(&self, view: &'v View) -> impl Iterator<Item = Piece<'v>> + use<'v> {
        let figures =
            (view.layout).those(|it| !matches!(it.standing, Standing::Aboard | Standing::Lost));
        (figures.iter().map(Piece::Figure)).chain(view.layout.bands.iter().map(Piece::Band))
    }

    fn piece_tag(&self, view: &View, piece: Piece) -> String {
        match piece {
            Piece::Figure(who) => self.tag(who),
            Piece::Band(band) => self.seen_tag(view, band),
        }
    }

    fn tagged<'v>(&self, view: &'v View, tag: &str) -> Option<Piece<'v>> {
        self.in_play(view)
            .find(|&piece| self.piece_tag(view, piece) == tag)
    }

    /// The viewer's party, if a tag is that of one who walks with it.
    fn party_with<'v>(&self, view: &'v View, tag: &str) -> Option<Own<'v>> {
        let own = view.own()?;
        let mut members = view.layout.members(own.seat).iter();
        members.any(|who| self.tag(who) == tag).then_some(own)
    }

    pub(crate) fn sighting(&self, view: &View, places: &Places, piece: Piece) -> Sighting {
        let (name, spot, seat, is_afoot) = match piece {
            Piece::Band(band) => (self.band_name(band.label), Some(band.at), None, false),
            Piece::Figure(who) => {
                let (name, figure) = (self.name(who).to_owned(), view.layout[who]);
                match figure.standing {
                    Standing::With(seat) => (name, figure.at, Some(seat), true),
                    _ => (name, figure.at, self.party_of(who), false),
                }
            }
        };
        let own = seat.filter(|&seat| view.viewer.seat() == Some(seat));
        Sighting {
            tag: self.piece_tag(view, piece),
            name,
            side: seat.map(|_| PLAYERS),
            at: spot.and_then(|spot| places.point(spot)).map(Into::into),
            is_own: own.is_some(),
            can_act: is_afoot && own.is_some_and(|seat| view.waiting.contains(seat)),
        }
    }

    /// FO-20: a toll that is met on the way, which its button does not explain.
    fn toll_ahead(&self, view: &View, walk: &Walk) -> Option<String> {
        let left = walk.path[..walk.steps()].iter().skip(1);
        let held: Vec<_> = left
            .filter(|&&spot| self.toll_at(&view.layout, spot) > 0)
            .collect();
        let toll = walk.toll - self.toll_at(&view.layout, walk.path[0]);
        (toll > 0).then(|| {
            format!(
                "The way leads through the enemy at {}. Getting past costs a toll of {}, one for each of them.",
                prose::list(held, "and"),
                prose::count(toll, "black card", "black cards")
            )
        })
    }

    /// A party is one counter, so its walk is the part of the hero whose tag that has.
    fn walk_preview(&self, view: &View, own: Own, walk: &Walk) -> Preview {
        let places = self.places(view);
        let spots = walk.path.iter().copied().chain(self.landing(view, walk));
        let mut path: Vec<Point> = spots.filter_map(|spot| places.point(spot)).collect();
        if path.len() < 2 {
            path.clear();
        }
        Preview {
            parts: vec![Part {
                piece: self.tag(self.leader(view, own.seat)),
                path,
                target: None,
            }],
            cost: format!(
                "{} of your {}: {}",
                walk.cards.len(),
                prose::count(own.secrets.hand.len(), "card", "cards"),
                card_list(walk.cards)
            ),
            warnings: self.toll_ahead(view, walk).into_iter().collect(),
        }
    }

    /// Why no step is offered, or none across an edge that the notes have as barred.
    fn why_no_step(&self, view: &View, own: Own) -> Option<String> {
        if let Err(bar) = Walk::may_start(self, &view.layout, own) {
            return Some(format!("No step: {}", bar.why()));
        }
        let barred = Dir::SQUARE.into_iter().filter_map(|dir| {
            match self.noted_edge(view, own.at.tile, dir)? {
                Edge::Thicket => Some(format!("{} (a thicket)", dir.name())),
                Edge::Rim => Some(format!("{} (the wood ends)", dir.name())),
                Edge::Open(_) => None,
            }
        });
        let barred = prose::list(barred, "or");
        (!barred.is_empty()).then(|| format!("No way {barred}"))
    }
}

impl Questions for Forest {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let places = self.places(view);
        let sighting = |piece| self.sighting(view, &places, piece);
        self.in_play(view).map(sighting).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let piece = self.tagged(view, tag)?;
        Some(Details {
            lines: self.card(view, piece),
            ..self.reach(view, piece)
        })
    }

    /// FO-35: bands attack when the window closes, from where they stand.
    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let Some(own) = self.party_with(view, tag) else {
            return Vec::new();
        };
        let (places, members) = (self.places(view), view.layout.members(own.seat));
        let (mut layout, mut threats) = (view.layout.clone(), Vec::<Threat>::new());
        for &cell in cells {
            let Some(spot) = places.spot(cell) else {
                continue;
            };
            members.iter().for_each(|who| layout[who].at = Some(spot));
            for band in view.layout.bands_on(spot.tile) {
                let (prey, ranged) = self.prey_in_reach(&layout, band);
                if !prey.meets(members) {
                    continue;
                }
                let by = self.sighting(view, &places, Piece::Band(band));
                let verb = if ranged { "shoot at" } else { "strike" };
                match threats.iter_mut().find(|it| it.by == by && it.verb == verb) {
                    Some(threat) => threat.cells.push(cell),
                    None => threats.push(Threat {
                        by,
                        verb,
                        cells: vec![cell],
                    }),
                }
            }
        }
        threats.sort_by_key(|threat| threat.verb != "strike");
        threats
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let is_free = |own: &Own| {
            view.stage == Stage::Window && view.waiting.contains(own.seat) && own.go.shown.is_none()
        };
        let Some(own) = self.party_with(view, tag).filter(is_free) else {
            return Vec::new();
        };
        let pleas = view.layout.strays_at(own.at).iter().filter_map(|ward| {
            let bar = self.may_convince(view, own, ward).err()?;
            Some(format!("No convincing {}: {}", self.name(ward), bar.why()))
        });
        let mut bands: Vec<&Band> = view.layout.bands_on(own.at.tile).collect();
        bands.retain(|band| self.best_attacker(view, own, band).is_none());
        bands.sort_by_key(|band| own.at.steps_to(band.at.side));
        // The best shot has the most telling reason.
        let members = view.layout.members(own.seat).iter();
        let best = members.max_by_key(|&who| self.profile(who).shoot);
        let attack = bands.first().zip(best).and_then(|(band, who)| {
            let why = self.bout(view, own, who, band).err()?.why();
            Some(format!(
                "No attack on {}: {} {why}",
                self.band_name(band.label),
                self.name(who)
            ))
        });
        pleas
            .chain(attack)
            .chain(self.why_no_step(view, own))
            .collect()
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let (Some(own), Ok(plan)) = (view.own(), self.plan(view, *order)) else {
            return Preview::default();
        };
        let leader = self.leader(view, own.seat);
        let (who, target) = match (plan.deed, own.go.shown.map(|shown| shown.contest)) {
            (Deed::Walk(walk), _) => return self.walk_preview(view, own, &walk),
            (Deed::Done | Deed::Instruct(_) | Deed::Share(_), _) => return Preview::default(),
            (Deed::Attack(bout, label), _) => (bout.who, Some(self.band_tag(label))),
            (Deed::Answer(_), Some(Contest::Attack(bout) | Contest::Defence(bout))) => {
                (bout.who, None)
            }
            (Deed::Horn(hero), _) => (hero, None),
            (Deed::Convince(_) | Deed::Answer(_) | Deed::Track(_) | Deed::Call, _) => {
                (leader, None)
            }
        };
        let part = Part {
            piece: self.tag(who),
            path: Vec::new(),
            target,
        };
        Preview {
            parts: vec![part],
            ..Preview::default()
        }
    }
}

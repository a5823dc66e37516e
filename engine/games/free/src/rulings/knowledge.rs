//! FR-33: rulings on what a commander believes.

use sandtable_core::{
    Audience, Icon, Point, Refusal, Ruling, Seat, Side, prose, roster::sighting_tag, words,
};

use super::{Bench, around};
use crate::{
    Free,
    rules::{
        army::Id,
        event::Event,
        state::{Cover, State},
        tracks::{Guise, Track},
    },
};

/// The most false sightings that a commander may have in sight at once.
const MAX_PLANTED: usize = 10;
const MAX_DESCRIPTION: usize = 60;

impl Free {
    /// A false sighting for the umpire to finish, a ruling to strike each enemy that a commander
    /// knows of, the latest first, and one to blur each that can be.
    pub fn sighting_rulings(&self, state: &State, seat: Seat) -> Vec<(String, Ruling)> {
        let commander = self.commander(seat);
        let mut tracks = Vec::from_iter(state.staffs[self.keeper(seat).index()].tracks.known());
        tracks.retain(|track| self.guise_of(track).side != commander.side);
        tracks.sort_by_key(|track| (track.in_sight, track.turn));

        let (kind, at) = (
            self.kinds.first(),
            self.headquarters(state, seat).unwrap_or(Point::new(0, 0)),
        );
        let kind = kind.map_or("troops", |kind| &kind.name);
        let plant = format!("plant {kind} at {at} for {}", commander.name);
        let mut rulings = vec![("Plant a false one…".to_owned(), Ruling::Other(plant))];
        for track in tracks.into_iter().rev() {
            let (tag, name) = (sighting_tag(track.number), self.guise_of(track).name);
            let can_blur = track.is_exact() && track.of.is_some();
            for verb in std::iter::once("strike").chain(can_blur.then_some("blur")) {
                let label = prose::capitalised(&format!("{verb} {tag} at {}: {name}", track.at));
                let ruling = format!("{verb} {tag} for {}", commander.name);
                rulings.push((label, Ruling::Other(ruling)));
            }
        }
        rulings
    }
}

impl Bench<'_, '_> {
    /// The keeper and the place of the track that "?3 for Buford" names.
    fn track(&self, text: &str, verb: &str) -> Result<(Seat, usize), Refusal> {
        let (rules, (which, whose)) = (self.rules, around(text, "for", verb)?);
        let keeper = rules.keeper(rules.find_commander(whose)?);
        let tracks = self.state.staffs[keeper.index()]
            .tracks
            .list
            .iter()
            .enumerate();
        let mut tracks = tracks.filter(|(_, track)| !track.is_void);
        let what = format!(
            "a sighting of {}",
            prose::possessive(rules.circle_name(keeper))
        );
        if which.starts_with('?') {
            let found = tracks.find(|(_, track)| sighting_tag(track.number) == which);
            let refusal = || format!("{} is not {what}.", prose::clip(which, 40));
            return Ok((keeper, found.ok_or_else(refusal)?.0));
        }
        let names = tracks.flat_map(|(place, track)| {
            let guise = rules.guise_of(track);
            let full = format!("{} {}", sighting_tag(track.number), guise.name);
            [full, rules.guise_title(&guise), guise.name].map(|name| (place, name))
        });
        Ok((keeper, words::find(which, &what, names)?))
    }

    /// Takes a track off its commander's map, with every held report of it. Returns it.
    fn unmake(&mut self, keeper: Seat, place: usize, deed: &str) -> Result<Track, Refusal> {
        let rules = self.rules;
        let track = self.state.staffs[keeper.index()].tracks.list[place].clone();
        let title = rules.guise_title(&rules.guise_of(&track));
        if track
            .of
            .is_some_and(|id| self.state.piece(id).cover == Cover::Shown)
        {
            return Err(format!("You have shown everyone {title}. Hide it first.").into());
        }
        self.state.staffs[keeper.index()].tracks.list[place].is_void = true;

        let keys = [rules.key(&track), track.vague_key()];
        let seats = rules.circle(keeper).iter();
        let strikes = seats.flat_map(|seat| keys.clone().map(|key| (seat, key)));
        let whose = prose::possessive(rules.circle_name(keeper));
        let words = format!("{whose} sighting at {} is {deed}: {title}.", track.at);
        (self.step).tell(Audience::UMPIRE, Event::Misled(words, strikes.collect()));
        Ok(track)
    }

    pub(super) fn strike(&mut self, text: &str) -> Result<(), Refusal> {
        let (keeper, place) = self.track(text, "strike")?;
        let track = self.unmake(keeper, place, "struck out")?;
        let unnoticed = track.of.filter(|_| track.in_sight);
        self.state
            .overlooked
            .extend(unnoticed.map(|id| (keeper, id)));
        Ok(())
    }

    pub(super) fn blur(&mut self, text: &str) -> Result<(), Refusal> {
        let (keeper, place) = self.track(text, "blur")?;
        let track = &self.state.staffs[keeper.index()].tracks.list[place];
        let Some(id) = track.of.filter(|_| track.is_exact()) else {
            let reason = "That sighting is vague or false already. You can strike it out.";
            return Err(Refusal::under("FR-33", reason));
        };
        let track = self.unmake(keeper, place, "blurred")?;
        self.state
            .blurred
            .extend(track.in_sight.then_some((keeper, id)));
        let guise = Some(self.rules.guise(self.state.piece(id), false));
        self.believe(
            keeper,
            Track {
                in_sight: track.in_sight,
                ..Track::new(Some(id), guise, track.at, track.turn)
            },
        );
        Ok(())
    }

    fn believe(&mut self, keeper: Seat, track: Track) {
        let tracks = &mut self.state.staffs[keeper.index()].tracks;
        match track.in_sight {
            true => self.rules.note(tracks, track),
            false => tracks.list.push(track),
        }
        tracks.number();
    }

    pub(super) fn plant(&mut self, text: &str) -> Result<(), Refusal> {
        let (rules, (text, whose)) = (self.rules, around(text, "for", "plant")?);
        let (what, at) = around(text, "at", "plant")?;
        let (keeper, at) = (
            rules.keeper(rules.find_commander(whose)?),
            self.footing(at)?,
        );
        let (guise, real) = self.pretence(keeper, what.trim_matches(['"', '“', '”', ',']))?;

        let tracks = &self.state.staffs[keeper.index()].tracks;
        if real
            .and_then(|id| tracks.following(id))
            .is_some_and(Track::is_exact)
        {
            let (name, title) = (rules.circle_name(keeper), rules.guise_title(&guise));
            return Err(format!("{name} can see {title}. Strike that sighting first.").into());
        }
        let planted = tracks.known().filter(|it| it.of.is_none() && it.in_sight);
        if planted.count() >= MAX_PLANTED {
            return Err(format!(
                "A commander is given at most {MAX_PLANTED} false sightings in a turn."
            )
            .into());
        }
        self.believe(keeper, Track::new(None, Some(guise), at, self.state.turn));
        Ok(())
    }

    /// What a false sighting seems to be, and the real piece that it names, if any. Its side is the
    /// one that it begins with, or else the first enemy.
    fn pretence(&self, keeper: Seat, text: &str) -> Result<(Guise, Option<Id>), Refusal> {
        let (rules, own) = (self.rules, self.rules.commander(keeper).side);
        let others = rules
            .roster
            .sides()
            .flat_map(|it| rules.all_of(self.state, it));
        let mut others = others.filter(|it| !rules.circle(keeper).contains(rules.seat_of(it)));
        if let Some(piece) = others
            .find(|it| words::same(&rules.title(it), text) || words::same(&rules.name(it), text))
        {
            return Ok((rules.guise(&piece, true), Some(piece.id)));
        }

        let after = |side: Side| {
            let name = rules.roster.side_name(side);
            let (first, rest) = text.split_at_checked(name.len())?;
            Some((side, rest.strip_prefix(' ')?)).filter(|_| words::same(first, name))
        };
        let enemy = rules
            .roster
            .sides()
            .find(|&side| side != own)
            .unwrap_or(own);
        let (side, name) = rules
            .roster
            .sides()
            .find_map(after)
            .unwrap_or((enemy, text));
        if !(1..=MAX_DESCRIPTION).contains(&prose::width(name)) {
            return Err(
                format!("Describe the sighting in 1 to {MAX_DESCRIPTION} characters.").into(),
            );
        }
        let opening = name.split(',').next().unwrap_or(name);
        let kind = rules
            .kinds
            .iter()
            .find(|kind| words::same(&kind.name, opening));
        let guise = Guise {
            side,
            name: name.to_owned(),
            icon: kind.map_or(Icon::UnitUnknown, |kind| kind.icon),
            is_exact: false,
        };
        Ok((guise, None))
    }
}

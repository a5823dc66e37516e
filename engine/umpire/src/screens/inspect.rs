//! A close look at a piece or a place, as one viewer knows it.

use sandtable_core::{
    Choice, Point, Refusal, Scene, Seat, Sighting, Viewer,
    menu::{self, Badge},
    prose,
    scene::{At, Look, Mark, ReachKind},
    words,
};

use super::{board, framing, titled};
use crate::{
    Act, Button, ROW_LIMIT, Screen, Style, Text,
    model::{fault::refuse, game::Game, screen::text},
    own,
};

const PAGE: usize = 4 * ROW_LIMIT;

/// Who is looking, and the page of their panel that Back returns to.
pub(crate) struct Inspector<'a> {
    pub game: &'a Game,
    pub viewer: Viewer,
    pub draft: &'a str,
}

/// A piece's name after its side's, if that is known: "Vikings Archer 2".
fn title(game: &Game, piece: &Sighting) -> String {
    match piece.side {
        Some(side) => format!("{} {}", game.side_name(side), piece.name),
        None => piece.name.clone(),
    }
}

/// What a viewer can look at by name, each with what to type for it.
pub(crate) fn sights(game: &Game, viewer: Viewer, with_places: bool) -> Vec<(String, String)> {
    let view = game.seen_by(viewer);
    let piece = |piece: Sighting| {
        (
            format!("{} ({})", title(game, &piece), piece.tag),
            piece.tag,
        )
    };
    let places = with_places
        .then(|| places(&view.scene()))
        .into_iter()
        .flatten();
    (view.pieces().into_iter().map(piece))
        .chain(places.map(|(_, name)| (name.clone(), name)))
        .collect()
}

fn places(scene: &Scene) -> Vec<(At, String)> {
    let marks = scene.boards.iter().take(1).flat_map(|board| &board.marks);
    let place = |mark: &Mark| match mark {
        Mark::Label { at, text, of, .. } => Some((of.map_or(*at, At::from), text.clone())),
        _ => None,
    };
    marks.filter_map(place).collect()
}

impl Inspector<'_> {
    fn seat(&self) -> Option<Seat> {
        self.viewer.seat()
    }

    fn button(&self, label: impl AsRef<str>, act: Act) -> Button {
        self.game.id.button(label, Style::Plain, act)
    }

    fn back(&self) -> Button {
        let panel = |seat| Act::Menu(seat, self.draft.to_owned(), 0);
        self.button("Back", self.seat().map_or(Act::Play, panel))
    }

    fn shown(&self, mut screen: Screen) -> Screen {
        let side = self.seat().map(|seat| self.game.lineup().side_of(seat));
        if let Some(scene) = &mut screen.picture {
            framing::seen_by(scene, side);
        }
        screen
    }

    /// The piece with this tag, or else the one that goes by this name.
    fn find<'p>(&self, pieces: &'p [Sighting], typed: &str) -> Result<&'p Sighting, Refusal> {
        if let Some(piece) = pieces
            .iter()
            .find(|it| it.tag.eq_ignore_ascii_case(typed.trim()))
        {
            return Ok(piece);
        }
        let is_shared = |name: &str| pieces.iter().filter(|it| it.name == name).count() > 1;
        let names = pieces.iter().enumerate().flat_map(|(index, piece)| {
            let own = (!is_shared(&piece.name) || piece.is_own).then(|| piece.name.clone());
            own.into_iter()
                .chain([title(self.game, piece)])
                .map(move |name| (index, name))
        });
        let names: Vec<(usize, String)> = names.collect();
        let names = names.iter().map(|(index, name)| (*index, name.as_str()));
        Ok(&pieces[words::find(typed, "a piece that you know of", names)?])
    }

    /// A button for each known piece, the enemy's first.
    pub fn list(&self, page: u16) -> Screen {
        let view = self.game.seen_by(self.viewer);
        let mut pieces = view.pieces();
        pieces.sort_by_key(|piece| (piece.at.is_none(), piece.is_own));
        let count = pieces.len().div_ceil(PAGE).max(1);
        let page = usize::from(page) % count;

        let choice = |piece: &Sighting| {
            let side = piece.side.filter(|_| !piece.is_own);
            let whose = side.map_or(String::new(), |it| format!("({})", self.game.side_name(it)));
            let act = Act::Inspect(self.seat(), self.draft.to_owned(), piece.tag.clone());
            (Choice::order("", ()).on(piece).detail(whose), act)
        };
        let choices: Vec<_> = pieces
            .iter()
            .skip(page * PAGE)
            .take(PAGE)
            .map(choice)
            .collect();
        let badge = Badge::default();
        let labels = menu::labels(choices.iter().map(|(choice, _)| (choice, &badge)));
        let buttons = choices
            .into_iter()
            .zip(labels)
            .map(|((_, act), label)| self.button(label, act));
        let next = Act::Pieces(
            self.seat(),
            self.draft.to_owned(),
            ((page + 1) % count) as u16,
        );
        let next = self.button(format!("Other pieces ({} of {count})", page + 1), next);

        let text = match pieces.is_empty() {
            true => "You know of no piece in play.".into(),
            false => text!["Which piece? ", own("/game inspect"), " takes a name too."],
        };
        let screen = Screen {
            picture: Some(view.scene()),
            ..titled(self.game, "Inspect", text)
        };
        let last = (count > 1).then_some(next).into_iter().chain([self.back()]);
        self.shown(screen).with(buttons).with(last)
    }

    /// A piece's card, with a picture of where it can move, strike and see.
    pub fn card(&self, typed: &str) -> Result<Screen, Refusal> {
        let view = self.game.seen_by(self.viewer);
        let pieces = view.pieces();
        let piece = self.find(&pieces, typed)?;
        let details = view.details(&piece.tag).unwrap_or_default();
        let mut text = Text::from(prose::clip(&details.lines.join("\n"), 2400));
        text.paragraph(prose::clip(&view.hindrances(&piece.tag).join("\n"), 600));

        let mut scene = view.scene();
        scene.strips.clear();
        let focus = details
            .moves
            .iter()
            .chain(&details.strikes)
            .map(|&cell| cell.into());
        let focus: Vec<At> = focus.chain(piece.at).collect();
        if let Some(board) = scene.boards.first_mut() {
            let reaches = [
                (details.sees, ReachKind::Sight),
                (details.moves, ReachKind::Move),
                (details.strikes, ReachKind::Strike),
            ];
            let reaches = reaches.into_iter().filter(|(cells, _)| !cells.is_empty());
            board
                .marks
                .extend(reaches.map(|(cells, kind)| Mark::Reach { cells, kind }));
            for counter in &mut board.counters {
                counter.states.retain(|&look| look != Look::Selected);
                counter
                    .states
                    .extend((counter.tag == piece.tag).then_some(Look::Selected));
            }
            // How far it reaches matters more here than how large it is.
            board.focus = focus;
        }
        scene.boards.truncate(1);

        let whose = piece
            .side
            .map(|side| format!(" · {}", self.game.side_name(side)));
        let paint = |side| self.game.rules.colours().paint(side);
        let screen = Screen {
            picture: Some(scene),
            accent: piece.side.map(paint).unwrap_or_default(),
            ..titled(self.game, piece.label() + &whose.unwrap_or_default(), text)
        };
        let others = Act::Pieces(self.seat(), self.draft.to_owned(), 0);
        Ok(self
            .shown(screen)
            .with([self.button("Another piece", others), self.back()]))
    }

    /// The board close up, around a cell, a named place or a piece.
    pub fn near(&self, typed: &str) -> Result<Screen, Refusal> {
        let (at, _) = self.locate(typed)?;
        let mut screen = board(self.game, self.viewer);
        if let Some(scene) = &mut screen.picture {
            framing::close_up(scene, at, Vec::new());
        }
        Ok(self
            .shown(screen)
            .with([self.button("Whole map", Act::Board)]))
    }

    /// Where a cell, a named place or a known piece is, and its proper name.
    pub fn locate(&self, typed: &str) -> Result<(At, String), Refusal> {
        let view = self.game.seen_by(self.viewer);
        let (scene, pieces) = (view.scene(), view.pieces());
        let cell = typed.trim().parse::<Point>().ok();
        let is_on_board = |&cell: &Point| {
            scene
                .boards
                .iter()
                .take(1)
                .any(|it| it.map.grid().contains(cell))
        };
        let places = places(&scene);
        let named = places.iter().map(|(at, name)| (at, name.as_str()));
        let exact = named.clone().find(|(_, name)| words::same(name, typed));

        Ok(
            match (cell.filter(is_on_board), exact, self.find(&pieces, typed)) {
                (Some(cell), ..) => (cell.into(), cell.to_string()),
                (_, Some((at, name)), _) => (*at, name.to_owned()),
                (.., Ok(piece)) => match piece.at {
                    Some(at) => (at, title(self.game, piece)),
                    None => refuse!("{} is not on the board that you know.", piece.label()),
                },
                (.., Err(refusal)) => {
                    let numbered = named.enumerate().map(|(index, (_, name))| (index, name));
                    let found = words::find(typed, "a place", numbered).map_err(|_| match cell {
                        Some(cell) => Refusal::new(format!("{cell} is not on this board.")),
                        None => refusal,
                    });
                    places[found?].clone()
                }
            },
        )
    }
}

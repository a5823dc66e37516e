//! The contract of pictures, over positions of every built-in scenario and the largest of each ruleset.
//! With `SANDTABLE_GALLERY` set, the scenes are also written there for the `draw` example.

use std::{fs, path::Path};

use sandtable_core::{
    Action, Menu, Report, Rng, Scene, Seat, Viewer,
    scene::{Board, Counter, Look, Mark, ReachKind},
};
use sandtable_games::{Perspective, Player};
use sandtable_render::layout::{BoardLayout, Kind};

/// The orders after which a game is looked at.
const STOPS: [usize; 4] = [0, 6, 14, 40];
/// What a panel shows at most: the marks of so many reports, and so many choices.
const REPORTS: usize = 24;
const CHOICES: usize = 15;
/// In pixels of a picture that is 400 wide.
const CLOSE_UP: f64 = 28.0;
const LEGIBLE: f64 = 8.0;

/// Checks what holds for every picture, and gives the layout of its main board.
fn check(name: &str, scene: &Scene) -> BoardLayout {
    if let Some(folder) = std::env::var_os("SANDTABLE_GALLERY") {
        fs::create_dir_all(&folder).unwrap();
        let file = Path::new(&folder).join(format!("{name}.json"));
        fs::write(file, serde_json::to_vec(scene).unwrap()).unwrap();
    }
    measure(name, scene)
}

fn measure(name: &str, scene: &Scene) -> BoardLayout {
    let mut layout = sandtable_render::layout(scene).unwrap();
    for (board, layout) in scene.boards.iter().zip(&layout.boards) {
        let overlaps = layout.overlaps();
        assert!(overlaps.is_empty(), "{name}: {overlaps:.0?}");
        let count = |kind| layout.things.iter().filter(|it| it.kind == kind).count();
        let marks = |is: fn(&&Mark) -> bool| board.marks.iter().filter(is).count();
        let letters = marks(|mark| matches!(mark, Mark::Letter { .. }));
        assert_eq!(count(Kind::Letter), letters, "{name} lacks a letter");
        if !layout.is_cropped {
            let labels = marks(|mark| matches!(mark, Mark::Label { .. }));
            assert_eq!(count(Kind::PlaceName), labels, "{name} lacks a place");
        }
        check_counters(name, board, layout);
    }
    layout.boards.swap_remove(0)
}

fn check_counters(name: &str, board: &Board, layout: &BoardLayout) {
    for (counter, showing) in board.counters.iter().zip(&layout.counters) {
        let what = format!("{name}: {} {showing:?}", counter.name);
        let Some(width) = showing.width else {
            let is_enemy = (counter.ink.side().zip(board.viewer)).is_some_and(|(a, b)| a != b);
            let is_known = showing.at_edge || showing.tag.is_some();
            assert!(is_known || !is_enemy || !is_tagged(counter), "{what}");
            let is_wanted = board.subject.is_none() && board.focus.contains(&counter.at);
            assert!(!is_wanted && board.subject != Some(counter.at), "{what}");
            continue;
        };
        let mut here = board.counters.iter().filter(|other| other.at == counter.at);
        let is_close =
            board.subject == Some(counter.at) || board.subject.is_some() && here.nth(1).is_none();
        if is_close && is_tagged(counter) {
            assert!(width >= CLOSE_UP, "{what}");
            assert!(showing.tag.is_some_and(|size| size >= LEGIBLE), "{what}");
        }
    }
}

fn is_tagged(counter: &Counter) -> bool {
    !counter.states.contains(&Look::Unlabelled)
}

/// The scene with a menu's marks and letters, framed on its piece if it has one.
fn choosing(scene: &Scene, menu: &Menu<String>, view: &dyn Perspective) -> Scene {
    let mut scene = scene.clone();
    let board = &mut scene.boards[0];
    board.marks.extend(menu.marks.iter().cloned());
    board.focus.clone_from(&menu.focus);
    let shown = menu.choices.iter().take(CHOICES);
    board.focus.extend(shown.clone().filter_map(|one| one.spot));
    let spots = shown
        .filter(|one| one.is_lettered())
        .flat_map(|one| one.spot);
    board.marks.extend(spots.zip('A'..).map(|(at, letter)| {
        let label = String::new();
        Mark::Letter { at, letter, label }
    }));
    let mut pieces = view.pieces().into_iter();
    let piece = pieces.find(|piece| Some(&piece.tag) == menu.piece.as_ref());
    board.subject = piece.and_then(|piece| piece.at);
    scene
}

fn look(name: &str, view: &dyn Perspective, seat: Seat, news: &[&Report], rng: &mut Rng) {
    let mut scene = view.scene();
    let Some(board) = scene.boards.first_mut() else {
        return;
    };
    board.viewer = Some(seat.side());
    let quiet = scene.clone();
    let marks = news.iter().flat_map(|report| report.marks.clone());
    scene.add_news(&marks.collect::<Vec<_>>());
    check(&format!("{name}-whole"), &scene);

    let mut draft = String::new();
    for depth in 0..3 {
        let Some(menu) = view.menu(&draft) else {
            break;
        };
        let under = if depth == 0 { &scene } else { &quiet };
        let picture = choosing(under, &menu, view);
        check(&format!("{name}-menu{depth}"), &picture);
        let drafts = menu.choices.into_iter().filter_map(|one| match one.action {
            Action::Draft(draft) => Some(draft),
            Action::Order(_) => None,
        });
        match rng.pick(&drafts.collect::<Vec<_>>()) {
            Some(next) => draft.clone_from(next),
            None => break,
        }
    }

    let mut pieces = view.pieces().into_iter().filter(|it| it.at.is_some());
    if let Some((details, piece)) = pieces.find_map(|it| Some((view.details(&it.tag)?, it))) {
        let mut picture = quiet.clone();
        let areas = [
            (details.moves, ReachKind::Move),
            (details.strikes, ReachKind::Strike),
            (details.sees, ReachKind::Sight),
        ];
        let board = &mut picture.boards[0];
        board
            .marks
            .extend(areas.map(|(cells, kind)| Mark::Reach { cells, kind }));
        board.subject = piece.at;
        check(&format!("{name}-inspect"), &picture);
    }

    // Every piece can be read in its own close-up.
    let counters = scene.boards[0].counters.clone();
    for (index, counter) in counters.iter().enumerate().filter(|it| is_tagged(it.1)) {
        scene.boards[0].subject = Some(counter.at);
        let name = format!("{name}-near");
        let layout = if index == 0 { check } else { measure }(&name, &scene);
        assert!(layout.counters[index].tag.is_some(), "{name}");
    }
}

fn play(name: &str, text: &str, stops: &[usize], player: Player) {
    let rules = sandtable_games::load(text, &Default::default())
        .ok()
        .unwrap();
    let (mut rng, mut reports) = (Rng::new(7), Vec::new());
    let mut position = rules.start(&mut rng).position;
    for step in 0..=stops[stops.len() - 1] {
        let Some(seat) = position.due().first() else {
            break;
        };
        let viewer = Viewer::at(seat);
        let view = position.seen_by(viewer);
        if stops.contains(&step) {
            let heard = reports.iter().filter(|(to, _)| viewer.hears(*to));
            let mut news: Vec<&Report> = heard.map(|(_, report)| report).collect();
            news.retain(|report| !report.marks.is_empty());
            let news = &news[news.len().saturating_sub(REPORTS)..];
            look(&format!("{name}-{step}"), &*view, seat, news, &mut rng);
        }
        let order = view.decide(player, &mut rng);
        let moved = position.order(seat, position.due(), &order, &mut rng);
        let moved = moved.unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
        reports.extend(moved.reports);
        position = moved.position;
    }
    check(&format!("{name}-truth"), &position.reveal().scene);
}

fn play_all(folder: &str, prefix: &str, stops: &[usize], player: Player) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let files = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = files.collect();
    assert!(files.len() >= sandtable_games::RULESETS.len());
    for file in files {
        let name = format!("{prefix}{}", file.file_stem().unwrap().display());
        play(&name, &fs::read_to_string(&file).unwrap(), stops, player);
    }
}

#[test]
fn every_built_in_scenario_can_be_read_on_a_phone() {
    play_all("../../scenarios", "", &STOPS, Player::Greedy);
}

#[test]
fn the_largest_games_can_be_read_on_a_phone() {
    play_all(
        "../../benches/largest",
        "largest-",
        &STOPS[..2],
        Player::Random,
    );
}

//! An order shown before it is given: its arrows, its cost and whatever its button did not say.

use sandtable_core::{
    Choice, Sighting,
    menu::{self, Badge},
    prose,
    questions::Part,
    scene::{At, Ink, Mark},
};

use super::Panel;
use crate::{
    Act, ROW_LIMIT, Screen, Style, Tap, Text, Zoom,
    model::screen::{bold, text},
    screens::framing::{self, Frame},
};

/// The most pieces that are listed and can be left out.
const LISTED: usize = 4 * ROW_LIMIT;

impl Panel<'_> {
    /// The preview of a tapped order, if it needs one. The order may be followed by one that ends
    /// the phase.
    pub fn preview(&self, tap: Tap, orders: &str) -> Option<Screen> {
        let (order, sequel) = orders.split_at(orders.find(';').unwrap_or(orders.len()));
        let view = self.game.command_view(self.member, self.seat);
        let mut preview = view.preview(order).ok()?;
        let (status, odds) = (view.status(), view.odds(order).ok().flatten());
        if let Some(odds) = odds.as_ref().filter(|odds| odds.is_hopeless()) {
            preview
                .warnings
                .push(format!("It cannot succeed: {}.", odds.brief()));
        }
        let state = &self.game.record.seats[self.seat.index()];
        let is_unbegun = state.decision.as_ref().is_some_and(|it| !it.begun);
        if tap == Tap::Finish && sequel.is_empty() && state.ran_on && is_unbegun {
            preview.warnings.push(format!(
                "Your last turn ended by itself. This is a new one ({}), and you have given no order in it.",
                status.caption
            ));
        }
        if tap != Tap::Preview && !preview.is_needed() {
            return None;
        }

        let pieces = view.pieces();
        let find = |tag: &String| pieces.iter().find(|piece| piece.tag == *tag);
        let parts: Vec<(&Part, &Sighting, Option<&Sighting>)> = (preview.parts.iter())
            .filter_map(|part| {
                Some((
                    part,
                    find(&part.piece)?,
                    part.target.as_ref().and_then(find),
                ))
            })
            .collect();

        let mut text = Text::from(bold("Nothing has been done yet."));
        let lines = parts
            .iter()
            .take(LISTED)
            .filter_map(|&(part, piece, target)| {
                let goes = part.path.last().map(|end| format!("moves to {end}"));
                let attacks = target.map(|enemy| format!("attacks {}", enemy.label()));
                let deeds = prose::list(goes.into_iter().chain(attacks), "and");
                (!deeds.is_empty()).then(|| format!("{} {deeds}.", piece.label()))
            });
        text.line(prose::clip(&prose::join(lines, "\n"), 2000));
        if !preview.cost.is_empty() {
            text.line(format!("It costs {}.", preview.cost));
        }
        if !sequel.is_empty() {
            text.line("Then your phase ends.");
        }
        if !preview.warnings.is_empty() {
            text.paragraph(text![bold(prose::clip(&preview.warnings.join(" "), 900))]);
        }

        let (mut scene, ink) = (view.scene(), Ink::Side(self.member.side));
        let mut focus: Vec<At> = Vec::new();
        for &(part, piece, target) in &parts {
            let path: Vec<At> = part.path.iter().map(|&cell| cell.into()).collect();
            let (from, to) = (
                path.last().copied().or(piece.at),
                target.and_then(|it| it.at),
            );
            focus.extend(path.iter().copied().chain(from).chain(to));
            let shot = from.zip(to).map(|(from, to)| Mark::Shot {
                from,
                to,
                ink,
                hit: false,
            });
            let arrow = (path.len() > 1).then_some(Mark::Move { path, ink });
            if let Some(board) = scene.boards.first_mut() {
                board.marks.extend(arrow.into_iter().chain(shot));
            }
        }
        framing::frame(
            &mut scene,
            Frame {
                focus,
                ..Frame::default()
            },
            Zoom::Action,
        );

        let leave_out = |&(part, piece, _): &(&Part, &Sighting, _)| {
            let rest = view.without(order, &part.piece)?;
            let choice = Choice::<()>::order("Leave out", ()).on(piece);
            let label = menu::labels([(&choice, &Badge::default())]).concat();
            Some(self.button(label, Style::Plain, self.tap(Tap::Preview, rest + sequel)))
        };
        let mut omissions: Vec<_> = parts.iter().take(LISTED).filter_map(leave_out).collect();
        omissions.dedup_by(|one, other| one.id == other.id);

        // Back comes first, where a second tap meant for the last screen would do no harm.
        let is_doubtful = odds.is_some_and(|odds| !odds.is_sensible());
        let style = if is_doubtful { Style::Plain } else { Style::Go };
        let answers = [
            self.button("Back", Style::Plain, Act::Menu(self.seat, String::new(), 0)),
            self.button(
                "Give this order",
                style,
                self.tap(Tap::Confirm, orders.to_owned()),
            ),
        ];
        let screen = Screen {
            text,
            ..self.blank(&status.caption, scene)
        };
        Some(screen.with(omissions).with(answers))
    }
}

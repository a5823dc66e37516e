//! Shows a screen in a terminal: as a picture where it can show one, and otherwise as coloured text.

use std::io::{IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use sandtable_core::Scene;
use sandtable_render::{Renderer, text};
use sandtable_umpire::{Screen, Span};

use super::inline::Protocol;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(super) struct Display {
    /// `None` if the terminal cannot show pictures.
    pictures: Option<(Protocol, Renderer)>,
}

/// Text with no control characters, which a terminal would obey.
pub(super) fn plain(text: &str) -> String {
    text.chars()
        .filter(|&c| c == '\n' || !c.is_control())
        .collect()
}

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", plain(text))
}

impl Display {
    pub fn new(renderer: Renderer) -> Display {
        let is_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let protocol = Protocol::of_terminal().filter(|_| is_terminal);
        Display {
            pictures: protocol.map(|protocol| (protocol, renderer)),
        }
    }

    /// Clears the screen and what has scrolled off it.
    pub fn clear(&self) {
        print!("\x1b[2J\x1b[3J\x1b[H");
        let _ = std::io::stdout().flush();
    }

    pub fn show(&self, screen: &Screen) {
        if !screen.title.is_empty() {
            anstream::println!(
                "\n{}  {}",
                styled(BOLD.underline(), &screen.title),
                styled(DIM, &screen.footer)
            );
        }
        if let Some(scene) = screen.picture.as_ref().filter(|scene| !self.draw(scene)) {
            write_out(&scene.painted());
        }

        let spans = screen.text.0.iter().map(|span| match span {
            Span::Bold(text) => styled(BOLD, text),
            Span::Code(text) => styled(AnsiColor::Cyan.on_default(), text),
            Span::Markdown(text) => text
                .split("**")
                .zip([Style::new(), BOLD].into_iter().cycle())
                .map(|(part, style)| styled(style, part))
                .collect(),
            other => plain(&sandtable_umpire::Text::from(other.clone()).to_string()),
        });
        let text: String = spans.collect();
        let style = if screen.refused {
            AnsiColor::Red.on_default()
        } else {
            Style::new()
        };
        anstream::println!("{style}{text}{style:#}");

        for (number, button) in (1..).zip(screen.buttons()) {
            let style = match button.style {
                sandtable_umpire::Style::Plain => Style::new(),
                sandtable_umpire::Style::Main => BOLD,
                sandtable_umpire::Style::Go => AnsiColor::Green.on_default(),
                sandtable_umpire::Style::Danger => AnsiColor::Red.on_default(),
            };
            anstream::println!(
                "{BOLD}{number:>3}{BOLD:#}  {}",
                styled(style, &button.label)
            );
        }
    }

    /// Shows a scene as a picture, and says whether it could.
    fn draw(&self, scene: &Scene) -> bool {
        let Some((protocol, renderer)) = &self.pictures else {
            return false;
        };
        let shown =
            |png: Vec<u8>| writeln!(std::io::stdout(), "{}", protocol.showing(&png)).is_ok();
        renderer.png(scene).is_ok_and(shown)
    }
}

fn write_out(scene: &Scene) {
    for board in &scene.boards {
        anstream::println!("\n{}", text::board(board, true));
    }
    for strip in &scene.strips {
        anstream::println!("{}", text::strip(strip, true));
    }
    anstream::println!("{}\n", styled(DIM, &scene.words.join("\n")));
}

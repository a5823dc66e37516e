//! Writes the suite's games out for a person to read, when `SANDTABLE_GALLERY` names a folder: a
//! transcript of each, and some of its scenes as JSON for the renderer's `draw` example.

use std::{fmt::Write, fs, path::PathBuf};

use sandtable_core::{Action, Outcome, Reveal, Ruleset, Scene, Seat, Viewer, report::Weight};

use crate::Table;

/// A scene is kept once in so many orders.
const SCENE_EVERY: usize = 15;

pub(crate) struct Gallery {
    /// The files' common stem, or `None` when nothing is wanted.
    stem: Option<PathBuf>,
    transcript: String,
    orders: usize,
}

impl Gallery {
    pub fn open(id: &str, style: &str) -> Gallery {
        let folder = std::env::var_os("SANDTABLE_GALLERY").map(PathBuf::from);
        let stem = folder.map(|folder| {
            fs::create_dir_all(&folder).expect("the gallery's folder can be made");
            folder.join(format!("{id}-{}", style.to_lowercase()))
        });
        Gallery {
            stem,
            transcript: String::new(),
            orders: 0,
        }
    }

    pub fn step<R: Ruleset>(&mut self, table: &Table<R>) {
        for (audience, event) in table.events.iter().filter(|_| self.stem.is_some()) {
            let report = table.rules.narrate(event);
            let lead = if report.weight == Weight::Heading {
                "\n## "
            } else {
                ""
            };
            let _ = writeln!(self.transcript, "{lead}{}  <{audience:?}>", report.text);
        }
    }

    pub fn order<R: Ruleset>(&mut self, table: &Table<R>, seat: Seat, order: &R::Order) {
        if self.stem.is_none() {
            return;
        }
        let (rules, view) = (table.rules, table.view_of(seat));
        if self.orders.is_multiple_of(SCENE_EVERY) {
            let mut scene = rules.scene(&view);
            let _ = writeln!(
                self.transcript,
                "    scene {}: {}",
                self.orders,
                scene.words.join(" / ")
            );
            for report in table.reports(Viewer::at(seat)) {
                scene.add_news(&report.marks);
                scene.strips.extend(report.strip);
            }
            self.keep(&format!("{:04}", self.orders), &scene);

            let mut draft = Some(String::new());
            while let Some(menu) = draft.take().and_then(|draft| rules.menu(&view, &draft)) {
                let labels: Vec<_> = menu
                    .choices
                    .iter()
                    .take(24)
                    .map(|choice| &choice.label)
                    .collect();
                let _ = writeln!(self.transcript, "    menu: {} {labels:?}", menu.prompt);
                draft = menu
                    .choices
                    .into_iter()
                    .find_map(|choice| match choice.action {
                        Action::Draft(next) => Some(next),
                        Action::Order(_) => None,
                    });
            }
        }
        let _ = writeln!(
            self.transcript,
            "> seat {}: {}",
            seat.0,
            rules.print(&view, order)
        );
        self.orders += 1;
    }

    pub fn end(self, outcome: Option<Outcome>, reveal: &Reveal) {
        self.keep("end", &reveal.scene);
        if let Some(stem) = &self.stem {
            let text = format!(
                "{}\n{outcome:?}\n{}\n",
                self.transcript,
                reveal.secrets.join("\n")
            );
            fs::write(stem.with_extension("txt"), text).expect("the transcript can be written");
        }
    }

    fn keep(&self, name: &str, scene: &Scene) {
        if let Some(stem) = &self.stem {
            let json = serde_json::to_vec(scene).expect("a scene is plain data");
            fs::write(format!("{}-{name}.json", stem.display()), json)
                .expect("the scene can be written");
        }
    }
}

//! One sitting at the keyboard: shows each panel, and reads the answer.

use std::{
    io::IsTerminal,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::Result;
use rustyline::{DefaultEditor, error::ReadlineError};
use sandtable_core::Words;
use sandtable_umpire::{Act, Caller, GameId, Person, PlanAct, Request, Screen, Umpire, Waiting};

use super::display::Display;

const HELP: &str = "Type a button's number or letter, or an order. Also: help, rules [TOPIC], odds ORDER, plan [CHANGES], history, undo, quit.";

/// A number that no other tap has had.
pub(super) fn nanoseconds() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |elapsed| elapsed.as_nanos() as u64)
}

struct Sitting<'a> {
    umpire: &'a Umpire,
    game: GameId,
    editor: DefaultEditor,
    display: Display,
}

pub(super) async fn sit(umpire: &Umpire, game: GameId) -> Result<()> {
    let mut sitting = Sitting {
        umpire,
        game,
        editor: DefaultEditor::new()?,
        display: Display::new(crate::images::renderer(umpire)),
    };
    if !sitting.play().await? {
        anstream::println!("Game {game} is saved. `sandtable play` resumes it.");
    }
    Ok(())
}

impl Sitting<'_> {
    /// Returns whether the game ended.
    async fn play(&mut self) -> Result<bool> {
        let mut player = Person {
            id: super::HOST,
            name: "Player 1".to_owned(),
        };
        let mut answer: Option<Screen> = None;
        anstream::println!("\n{HELP}");
        loop {
            // Whatever the computer does now is news, so the panel is then made afresh.
            if self.umpire.tick().await? {
                answer = None;
            }
            match self.umpire.waiting(self.game).await? {
                Waiting::Over(_) => {
                    for screen in self.umpire.ending(self.game).await? {
                        self.display.show(&Screen {
                            rows: Vec::new(),
                            ..screen
                        });
                    }
                    anstream::println!(
                        "`sandtable report {} -o report.html` writes the battle report.",
                        self.game
                    );
                    return Ok(true);
                }
                Waiting::Players(due) if due.iter().all(|(person, _)| person.id != player.id) => {
                    let next = due[0].0.clone();
                    if !self.change_places(answer.take(), &next)? {
                        return Ok(false);
                    }
                    player = next;
                }
                Waiting::Players(_) | Waiting::Others => {}
            }

            let panel = match answer.take() {
                Some(screen) => screen,
                None => self.ask(&player, self.act(Act::Play)).await,
            };
            self.display.show(&panel);
            answer = self.answer_to(&panel, &player).await?;
            if answer.is_none() {
                return Ok(false);
            }
        }
    }

    /// Keeps one player's secrets off the screen while another sits down.
    fn change_places(&mut self, last: Option<Screen>, next: &Person) -> Result<bool> {
        if let Some(screen) = last {
            self.display.show(&Screen {
                rows: Vec::new(),
                ..screen
            });
        }
        if !std::io::stdin().is_terminal() {
            return Ok(true);
        }
        for prompt in [
            "Press Enter to hide this.".to_owned(),
            format!(
                "{}, press Enter when only you can see the screen.",
                next.name
            ),
        ] {
            if self.read(&prompt)?.is_none() {
                return Ok(false);
            }
            self.display.clear();
        }
        self.editor.clear_history()?;
        Ok(true)
    }

    /// Reads lines until one leads to another screen with buttons, or the player quits.
    async fn answer_to(&mut self, panel: &Screen, player: &Person) -> Result<Option<Screen>> {
        while let Some(line) = self.read("> ")? {
            let mut words = Words::new(&line);
            let by_letter = |label: &str| {
                label.split_once(" · ").is_some_and(|(letter, _)| {
                    letter.len() == 1 && letter.eq_ignore_ascii_case(&line)
                })
            };
            let button = (1..)
                .zip(panel.buttons())
                .find(|(number, button)| line.parse() == Ok(*number) || by_letter(&button.label));

            let request = if let Some((_, button)) = button {
                Request::Control {
                    id: button.id.clone(),
                    picked: Vec::new(),
                }
            } else if words.take(&["quit", "exit"]) {
                break;
            } else if line.is_empty() || words.take(&["help", "?"]) {
                self.display
                    .show(&self.umpire.orders_help(self.game).await?);
                anstream::println!("{HELP}");
                continue;
            } else if words.take(&["rules"]) {
                let topic = Some(words.rest().to_owned()).filter(|topic| !topic.is_empty());
                Request::Rules {
                    ruleset: Some(self.umpire.ruleset_of(self.game).await?.to_owned()),
                    topic,
                }
            } else if words.take(&["odds"]) {
                self.act(Act::Odds(words.rest().to_owned()))
            } else if words.take(&["plan"]) {
                self.act(Act::Plan(PlanAct::Typed(words.rest().to_owned())))
            } else if words.take(&["history"]) {
                self.act(Act::History(0))
            } else {
                self.act(Act::Orders(line.clone()))
            };

            let screen = self.ask(player, request).await;
            if !screen.rows.is_empty() {
                return Ok(Some(screen));
            }
            self.display.show(&screen);
        }
        Ok(None)
    }

    fn act(&self, act: Act) -> Request {
        Request::Game {
            code: Some(self.game.to_string()),
            act,
        }
    }

    async fn ask(&self, player: &Person, request: Request) -> Screen {
        self.umpire
            .handle(&Caller::local(player.clone(), nanoseconds()), request)
            .await
    }

    /// A line, or `None` at the end of input or on Ctrl-C.
    fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        match tokio::task::block_in_place(|| self.editor.readline(prompt)) {
            Ok(line) => {
                self.editor.add_history_entry(&line)?;
                Ok(Some(line.trim().to_owned()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

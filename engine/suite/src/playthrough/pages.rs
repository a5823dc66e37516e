//! A seat's menus as a player sees them: pages named by the labels that lead there.

use sandtable_core::{Action, Choice, Ruleset, menu::Tone, prose};

/// How many of a page's choices are written out, with their odds.
const SHOWN: usize = 6;
/// How many of the first page's sub-pages are opened. Below it, one is.
const BRANCHES: usize = 2;
const DEPTH: usize = 8;

/// One screen of buttons.
pub(super) struct Page {
    /// The labels that were tapped to reach it.
    path: Vec<String>,
    prompt: String,
    choices: Vec<String>,
}

impl Page {
    /// The page with every choice, for a digest.
    pub fn whole(&self) -> String {
        self.written(usize::MAX)
    }

    /// The page with its first choices, for reading.
    pub fn opening(&self) -> String {
        self.written(SHOWN)
    }

    fn written(&self, most: usize) -> String {
        let path = prose::join(self.path.iter().map(|label| format!(" > {label}")), "");
        let mut text = format!("  menu{path}: {}\n", self.prompt.replace('\n', " / "));
        for choice in self.choices.iter().take(most) {
            text += &format!("    {choice}\n");
        }
        if self.choices.len() > most {
            text += &format!("    and {} more\n", self.choices.len() - most);
        }
        text
    }
}

/// The first page and some ways down from it. Each `variation` takes other ways.
pub(super) fn walk<R: Ruleset>(rules: &R, view: &R::View, variation: usize) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut waiting = vec![(Vec::new(), String::new())];
    while let Some((path, draft)) = waiting.pop() {
        let menu = rules.menu(view, &draft).expect("an offered page opens");
        let below: Vec<(&String, &String)> = menu
            .choices
            .iter()
            .filter_map(|choice| match &choice.action {
                Action::Draft(draft) => Some((&choice.label, draft)),
                Action::Order(_) => None,
            })
            .collect();
        let branches = match path.len() {
            0 => BRANCHES,
            1..DEPTH => 1,
            _ => 0,
        };
        for branch in 0..branches.min(below.len()) {
            let (label, draft) = below[(variation + branch) % below.len()];
            let mut path = path.clone();
            path.push(label.clone());
            waiting.push((path, draft.clone()));
        }

        let choices = menu.choices.iter().enumerate();
        let choices = choices.map(|(place, choice)| button(rules, view, choice, place < SHOWN));
        pages.push(Page {
            path,
            choices: choices.collect(),
            prompt: format!("{} {}", menu.prompt, menu.lesson).trim().to_owned(),
        });
    }
    pages
}

/// "[Shoot Archer]! shoot Archer 2 (42% hit)". A main choice has a "!" and a finishing one a ".".
fn button<R: Ruleset>(
    rules: &R,
    view: &R::View,
    choice: &Choice<R::Order>,
    with_odds: bool,
) -> String {
    let tone = match choice.tone {
        Tone::Plain => "",
        Tone::Main => "!",
        Tone::Finish => ".",
    };
    let mut text = format!("[{}]{tone}", choice.label);
    if let Action::Order(order) = &choice.action {
        text += &format!(" {}", rules.print(view, order));
        if let Some(odds) = with_odds.then(|| rules.odds(view, order)).flatten() {
            text += &format!(" ({})", odds.terse());
        }
    }
    text
}

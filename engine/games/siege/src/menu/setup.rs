//! The menus before the battle: picks, the rally point, cells, stances and gear.

use sandtable_core::{Choice, Menu, Point, prose};

use super::{Choices, Panel, around, screen};
use crate::{
    ATTACKER, DEFENDER,
    fortress::Kind,
    narration::stance_words,
    order::{Command, Order},
    planning::PickGrid,
    scene::capital,
    unit::{Gear, Stance, Unit},
};

/// The longest prompt.
const PROMPT_LIMIT: usize = 900;

/// A button for each row that has any of the cells. It gives the order at once if there is one.
fn by_rows(cells: &[Point], draft: &str, button: impl Fn(Point) -> Choice<Order>) -> Choices {
    let row = |row: &[Point]| match (row, row[0].y + 1) {
        ([only], _) => button(*only),
        (_, number) => Choice::draft(format!("Row {number}…"), format!("{draft} {number}")),
    };
    cells.chunk_by(|a, b| a.y == b.y).map(row).collect()
}

/// The buttons of the cells in the row that a draft gives.
fn in_row(cells: &[Point], row: &str, button: impl Fn(Point) -> Choice<Order>) -> Choices {
    let row = row.parse().ok();
    let cells = cells.iter().filter(|at| Some(at.y + 1) == row);
    cells.map(|&at| button(at)).collect()
}

impl Panel<'_> {
    pub fn planning(self, draft: &[&str]) -> Option<Menu<Order>> {
        let grid = self.siege.picks.as_ref()?;
        match draft {
            [] => Some(self.picks(grid)),
            ["rally", row @ ..] => self.rally(row),
            ["breach", option, cells @ ..] => {
                let cells: Option<Vec<Point>> = cells.iter().map(|at| self.cell(at)).collect();
                self.breaches(grid, option.parse().ok()?, &cells?)
            }
            _ => None,
        }
    }

    fn picks(self, grid: &PickGrid) -> Menu<Order> {
        let mut prompt = format!("Pick a plan in secret. {}", self.aim());
        if self.side == DEFENDER {
            prompt += " Choose your rally point first, or it is drawn at random.";
        }
        prompt += " The two picks decide what the attacker brings:";

        let mut choices: Choices = self.rally_button().into_iter().collect();
        for (option, name) in (0..).zip(&grid.options[self.side.index()]) {
            let result = |(other, name)| {
                let picks = if self.side == ATTACKER {
                    [option, other]
                } else {
                    [other, option]
                };
                format!("against {name}, {}", grid.entry(picks))
            };
            let results = (0..)
                .zip(&grid.options[self.side.enemy().index()])
                .map(result);
            prompt += &format!("\n{name}: {}.", prose::join(results, "; "));
            if self.side == DEFENDER && grid.sallies[usize::from(option)] {
                prompt += " You may deploy some units outside.";
            }

            let breaches = Vec::new();
            let choice = match grid.list_length(self.side, option) {
                0 => Choice::order(name, Order::Pick { option, breaches }),
                _ => Choice::draft(format!("{name}…"), format!("breach {option}")),
            };
            choices.push(choice.main());
        }

        // The attacker's listed pick and breaches are among the buttons already.
        if self.side == DEFENDER {
            let (first, rally) = (grid.name(DEFENDER, 0), self.siege.listed_rally);
            let label = format!("As listed: {first}, rallying at {rally}");
            choices.push(Choice::order(label, Order::Listed));
        }
        choices.push(Choice::order("Ready: pick for me at random", Order::Ready).finish());
        Menu::new(prose::clip(&prompt, PROMPT_LIMIT), choices)
    }

    fn breaches(self, grid: &PickGrid, option: u8, listed: &[Point]) -> Option<Menu<Order>> {
        let wanted = grid.list_length(self.side, option);
        let mut walls = self.siege.walls();
        let all = walls.len();
        walls.retain(|at| !listed.contains(at));
        if listed.len() >= wanted || walls.len() + listed.len() != all {
            return None;
        }
        let pick = |breaches| Order::Pick { option, breaches };
        let draft = |cells: &[Point]| format!("breach {option} {}", prose::join(cells, " "));

        let mut choices: Choices = Vec::new();
        if listed.is_empty() {
            let cells = grid.listed_breaches[..wanted].to_vec();
            choices.push(Choice::order("Choose for me at random", pick(Vec::new())).main());
            let label = format!("As listed: {}", prose::list(&cells, "and"));
            choices.push(Choice::order(label, pick(cells)));
        }
        for at in walls {
            let (label, cells) = (self.cell_label(at), [listed, &[at]].concat());
            let choice = if cells.len() == wanted {
                Choice::order(label, pick(cells))
            } else {
                Choice::draft(label, draft(&cells))
            };
            choices.push(choice.at(at));
        }

        let prompt = format!(
            "Choose wall {} of {wanted} to breach. As many as the picks grant will fall, in this order.",
            listed.len() + 1
        );
        let back = listed.split_last().map(|(_, earlier)| draft(earlier));
        Some(screen(prompt, choices, back.unwrap_or_default()))
    }

    fn may_choose_rally(self) -> bool {
        self.survey
            .check_rally(self.side, self.siege.listed_rally)
            .is_ok()
    }

    fn rally_button(self) -> Option<Choice<Order>> {
        let now = self
            .known
            .rally
            .map_or("at random".to_owned(), |at| at.to_string());
        self.may_choose_rally()
            .then(|| Choice::draft(format!("Rally point: {now}…"), "rally"))
    }

    fn rally(self, row: &[&str]) -> Option<Menu<Order>> {
        let (fortress, listed) = (&self.siege.fortress, self.siege.listed_rally);
        let button = |at| Choice::order(self.cell_label(at), Order::Rally(at)).at(at);
        let courtyard = fortress.cells(|kind| kind == Kind::Courtyard);
        let prompt =
            "Your routed units will run to this secret point, and can rally on or around it.";
        match row {
            _ if !self.may_choose_rally() => None,
            [] => {
                let label = format!("As listed: {}", self.survey.place_name(listed));
                let mut choices = vec![Choice::order(label, Order::Rally(listed)).at(listed)];
                let strongholds = fortress.cells(|kind| kind.can_rally() && kind.is_high());
                choices.extend(
                    strongholds
                        .into_iter()
                        .filter(|&at| at != listed)
                        .map(button),
                );
                choices.extend(by_rows(&courtyard, "rally", button));
                Some(Menu::new(prompt, choices))
            }
            [row] => Some(screen(prompt, in_row(&courtyard, row, button), "rally")),
            _ => None,
        }
    }

    pub fn deploying(self, draft: &[&str]) -> Option<Menu<Order>> {
        match draft {
            [] => Some(self.army()),
            ["rally", row @ ..] => self.rally(row),
            ["place", unit] => {
                let unit = self.unit(unit)?;
                let prompt = format!("Arrange {}.", self.survey.describe(unit));
                Some(around(unit, Menu::new(prompt, self.arrangements(unit))))
            }
            ["place", unit, row] => {
                let unit = self.unit(unit)?;
                let cells = self.survey.placings(unit);
                let choices = in_row(&cells, row, |to| self.place_button(unit, to));
                let prompt = format!("Where should {} stand?", self.siege.name(unit));
                Some(around(
                    unit,
                    screen(prompt, choices, format!("place {}", unit.id)),
                ))
            }
            _ => None,
        }
    }

    fn army(self) -> Menu<Order> {
        let mut choices: Choices = Vec::new();
        if !self.survey.could_take(self.side, Stance::Up).is_empty() {
            choices.push(Choice::order("Stand everyone up", Order::All(Stance::Up)).main());
        }
        for unit in self.survey.board.army(self.side) {
            let mut ways = self.arrangements(unit);
            if ways.len() > 1 {
                choices.push(self.unit_button(unit, "place"));
            } else if let Some(mut only) = ways.pop() {
                only.label = format!("{}: {}", self.siege.name(unit), only.label);
                choices.push(only);
            }
        }
        choices.extend(self.rally_button());
        choices.push(Choice::order("Ready", Order::Ready).finish());

        let advice = match self.side {
            ATTACKER => "Ladders and siege towers scale walls, and a ram breaks gates and masonry.",
            _ => {
                "Units on battlements start in Full Cover, safe from arrows but unable to shoot or \
                 bombard. Stand them up to meet the first assault."
            }
        };
        let spare: Vec<Gear> = Gear::ALL
            .into_iter()
            .flat_map(|gear| std::iter::repeat_n(gear, self.survey.spare(gear)))
            .collect();
        let mut prompt = format!("Arrange your units, or tap Ready. {advice} {}", self.aim());
        if self.side == ATTACKER && !spare.is_empty() {
            let spare = prose::list(Gear::tally(&spare), "and");
            prompt += &format!(" Unless given out, {spare} will be lost.");
        }
        Menu::new(prose::clip(&prompt, PROMPT_LIMIT), choices)
    }

    /// All that can be changed about one unit.
    fn arrangements(self, unit: &Unit) -> Choices {
        let survey = self.survey;
        let mut choices: Choices = Vec::new();
        if survey.footing(unit).is_battlemented() {
            let stance = unit.stance.other();
            let order = Order::Command(Command::stance(unit.id, stance));
            choices.push(Choice::order(capital(stance_words(stance)), order));
        }

        let (key, others): (Vec<Point>, Vec<Point>) = survey
            .placings(unit)
            .into_iter()
            .partition(|at| self.siege.objectives.contains(at) || survey.kind(*at) == Kind::Breach);
        let button = |to| self.place_button(unit, to);
        choices.extend(key.into_iter().map(button));
        choices.extend(by_rows(&others, &format!("place {}", unit.id), button));
        if survey.check_equip(unit, None, None).is_ok() {
            choices.extend(self.gear_buttons(unit));
        }
        choices
    }

    fn place_button(self, unit: &Unit, to: Point) -> Choice<Order> {
        let label = match self.survey.board.unit_at(to) {
            Some(other) => format!("{to}, swapping with {}", self.siege.name(other)),
            None => self.cell_label(to),
        };
        Choice::order(label, Order::Place { unit: unit.id, to }).at(to)
    }

    fn gear_buttons(self, unit: &Unit) -> Choices {
        let equip = |gear, from| Order::Equip {
            unit: unit.id,
            gear,
            from,
        };
        let mut choices: Choices = Vec::new();
        for gear in Gear::ALL
            .into_iter()
            .filter(|&gear| unit.gear != Some(gear))
        {
            let item = gear.name();
            if self.survey.spare(gear) > 0 {
                choices.push(Choice::order(
                    format!("Take a spare {item}"),
                    equip(Some(gear), None),
                ));
            }
            for giver in self
                .survey
                .board
                .army(ATTACKER)
                .filter(|other| other.gear == Some(gear))
            {
                let label = format!("Take the {item} of {}", self.siege.name(giver));
                choices.push(Choice::order(label, equip(Some(gear), Some(giver.id))));
            }
        }
        if let Some(gear) = unit.gear {
            choices.push(Choice::order(
                format!("Give up the {}", gear.name()),
                equip(None, None),
            ));
        }
        choices
    }
}

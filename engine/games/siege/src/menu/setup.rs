//! The menus before the battle: picks, the rally point, cells, stances and gear.

use sandtable_core::{
    BySide, Point, prose,
    scene::{Mark, ReachKind},
};

use super::{Choice, Choices, Menu, Page, Panel};
use crate::{
    narration::stance_words,
    rules::{
        ATTACKER, DEFENDER,
        fortress::Kind,
        order::{Command, Order},
        planning::PickGrid,
        unit::{Gear, Stance, Unit},
    },
};

const RALLY: &str =
    "Your routed units will run to this secret point, and can rally on or around it.";

impl Panel<'_> {
    pub fn picks(self, grid: &PickGrid) -> Menu {
        let mut prompt = format!("Pick a plan in secret. {}", self.aim());
        if self.side == DEFENDER {
            prompt += " Choose your rally point first, or it is drawn at random.";
        }
        prompt += " The two picks decide what the attacker brings:";

        let mut choices: Choices = self.rally_button().into_iter().collect();
        for (option, name) in (0..).zip(&grid.options[self.side]) {
            let result = |(other, name)| {
                let picks = if self.side == ATTACKER {
                    [option, other]
                } else {
                    [other, option]
                };
                format!("against {name}, {}", grid.entry(BySide(picks)))
            };
            let results = (0..).zip(&grid.options[self.side.enemy()]).map(result);
            prompt += &format!("\n{name}: {}.", prose::join(results, "; "));
            if self.side == DEFENDER && grid.sallies[usize::from(option)] {
                prompt += " You may deploy some units outside.";
            }

            let breaches = Vec::new();
            let choice = match grid.list_length(self.side, option) {
                0 => Choice::order(name, Order::Pick { option, breaches }),
                _ => Choice::page(format!("{name}…"), Page::Breach(option, breaches)),
            };
            choices.push(choice.main());
        }

        // The attacker's listed pick and breaches are among the buttons already.
        if self.side == DEFENDER {
            let (first, rally) = (grid.name(DEFENDER, 0), self.siege.listed_rally);
            let label = format!("As listed: {first}, rallying at {rally}");
            choices.push(Choice::order(label, Order::Listed).or("As listed"));
        }
        choices.push(Choice::order("Ready: pick for me at random", Order::Ready).finish());
        Menu::new(prompt, choices)
    }

    pub fn breaches(self, option: u8, listed: &[Point]) -> Option<Menu> {
        let grid = self.siege.picks.as_ref()?;
        let wanted = grid.list_length(self.side, option);
        let mut walls = self.siege.walls();
        let all = walls.len();
        walls.retain(|at| !listed.contains(at));
        if listed.len() >= wanted || walls.len() + listed.len() != all {
            return None;
        }
        let pick = |breaches| Order::Pick { option, breaches };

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
                Choice::page(label, Page::Breach(option, cells))
            };
            choices.push(choice.at(at));
        }

        let prompt = format!(
            "Choose wall {} of {wanted} to breach. As many as the picks grant will fall, in this order.",
            listed.len() + 1
        );
        Some(Menu::new(prompt, choices))
    }

    pub fn may_choose_rally(self) -> bool {
        self.position
            .check_rally(self.side, self.siege.listed_rally)
            .is_ok()
    }

    fn rally_button(self) -> Option<Choice> {
        let now = self
            .known
            .rally
            .map_or("at random".to_owned(), |at| at.to_string());
        self.may_choose_rally()
            .then(|| Choice::page(format!("Rally point: {now}…"), Page::Rally))
    }

    pub fn rally(self) -> Menu {
        let (fortress, listed) = (&self.siege.fortress, self.siege.listed_rally);
        let label = format!("As listed: {}", self.position.place_name(listed));
        let mut choices = vec![Choice::order(label, Order::Rally(listed)).at(listed)];

        let mut strongholds = fortress.cells(|kind| kind.can_rally() && kind.is_high());
        strongholds.retain(|&at| at != listed);
        choices.extend(strongholds.into_iter().map(|at| self.rally_at(at)));
        if !self.courtyard().choices.is_empty() {
            choices.push(Choice::page("In the courtyard…", Page::Courtyard));
        }
        Menu::new(RALLY, choices)
    }

    pub fn courtyard(self) -> Menu {
        let cells = self.siege.fortress.cells(|kind| kind == Kind::Courtyard);
        Menu::points(RALLY, cells, |at| self.rally_at(at))
    }

    fn rally_at(self, at: Point) -> Choice {
        Choice::order(self.cell_label(at), Order::Rally(at)).at(at)
    }

    pub fn army(self) -> Menu {
        let mut choices: Choices = Vec::new();
        if !self.position.could_take(self.side, Stance::Up).is_empty() {
            choices.push(Choice::order("Stand everyone up", Order::All(Stance::Up)).main());
        }
        let is_fixed = self.position.zone(self.side).is_empty();
        let verb = if is_fixed { "Equip" } else { "Arrange" };
        for unit in self.position.board.army(self.side) {
            if !is_fixed || self.position.check_equip(unit, None, None).is_ok() {
                let is_open = !self.arrangements(unit).choices.is_empty();
                choices
                    .extend(is_open.then(|| self.unit_button(verb, unit, Page::Arrange(unit.id))));
            } else if let Some((words, order)) = self.restance(unit) {
                choices.push(
                    self.on(Choice::order("", order), unit)
                        .detail(format!(": {words}")),
                );
            }
        }
        choices.extend(self.rally_button());
        choices.push(Choice::order("Ready", Order::Ready).finish());

        let ask = match self.side {
            _ if !is_fixed => "Pick a unit to arrange it, or tap Ready.",
            ATTACKER => "Your units' places are fixed here. Share out the gear, or tap Ready.",
            _ => "Your units' places are fixed here. Choose who stands up, then tap Ready.",
        };
        let lesson = match self.side {
            ATTACKER => "Ladders and siege towers scale walls, and a ram breaks gates and masonry.",
            _ => {
                "Units on battlements start in Full Cover, safe from arrows but unable to shoot or \
                 drop rocks. Stand them up to meet the first assault."
            }
        };
        let spare: Vec<Gear> = Gear::ALL
            .into_iter()
            .flat_map(|gear| std::iter::repeat_n(gear, self.position.spare(gear)))
            .collect();
        let mut prompt = format!("{ask} {}", self.aim());
        if self.side == ATTACKER && !spare.is_empty() {
            let spare = prose::list(Gear::tally(&spare), "and");
            prompt += &format!(" Unless given out, {spare} will be lost.");
        }
        Menu::new(prompt, choices).teaching(lesson)
    }

    /// SI-36: the order that changes a unit's stance, if it has battlements.
    fn restance(self, unit: &Unit) -> Option<(&'static str, Order)> {
        let stance = unit.stance.other();
        let order = Order::Command(Command::stance(unit.id, stance));
        (self.position.footing(unit).is_battlemented()).then_some((stance_words(stance), order))
    }

    /// All that can be changed about one unit.
    pub fn arrangements(self, unit: &Unit) -> Menu {
        let position = self.position;
        let prompt = format!("Arrange {}.", position.describe(unit));
        let (cells, button) = (position.placings(unit), |to| self.place_button(unit, to));
        let mut menu = Menu::points(prompt, cells.clone(), button);

        let is_key =
            |&at: &Point| self.siege.objectives.contains(&at) || position.kind(at) == Kind::Breach;
        menu.choices
            .extend(cells.into_iter().filter(is_key).map(button));
        let restance = self.restance(unit);
        (menu.choices)
            .extend(restance.map(|(words, order)| Choice::order(prose::capitalised(words), order)));
        if position.check_equip(unit, None, None).is_ok() {
            menu.choices.extend(self.gear_buttons(unit));
        }
        if self.siege.troop(unit).bows {
            menu.prompt += " The picture shows what they see from there.";
            menu.marks.push(Mark::Reach {
                cells: position.sight(unit),
                kind: ReachKind::Sight,
            });
        }
        self.about(unit, menu)
    }

    fn place_button(self, unit: &Unit, to: Point) -> Choice {
        let order = Order::Place { unit: unit.id, to };
        match self.position.board.unit_at(to) {
            Some(other) => self.on(Choice::order(format!("{to}, swapping with"), order), other),
            None => Choice::order(self.cell_label(to), order).at(to),
        }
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
            if self.position.spare(gear) > 0 {
                choices.push(Choice::order(
                    format!("Take a spare {item}"),
                    equip(Some(gear), None),
                ));
            }
            for giver in self
                .position
                .board
                .army(ATTACKER)
                .filter(|other| other.gear == Some(gear))
            {
                let order = equip(Some(gear), Some(giver.id));
                choices.push(self.on(Choice::order(format!("Take the {item} of"), order), giver));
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

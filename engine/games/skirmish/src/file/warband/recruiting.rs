//! Builds a warband by buttons.

use sandtable_core::{Refusal, file::Field, menu, reader, warband::Changed, words};
use serde::{Deserialize, Serialize};

use super::{Recruit, Warband, review};
use crate::{
    file::figures::{MAX_MODIFIER, MAX_TRAIT},
    rules::armoury::{ARMOURS, BLADES, MISSILES},
};

/// Figures to start from: a name, a weapon, a missile weapon, armour and a Leader rating.
const STOCK: [(&str, &str, &str, &str, u8); 10] = [
    ("Chief", "sword", "", "mail and shield", 1),
    ("Champion", "two-handed axe", "", "mail", 0),
    ("Veteran", "sword", "", "leather and shield", 0),
    ("Warrior", "sword", "", "shield", 0),
    ("Spearman", "long spear", "", "shield", 0),
    ("Archer", "", "self bow", "leather", 0),
    ("Slinger", "", "sling", "", 0),
    ("Skirmisher", "", "javelin", "shield", 0),
    ("Rider", "short spear", "", "light cavalry", 0),
    ("Peasant", "", "", "", 0),
];

type Menu = menu::Menu<Change, Page>;
type Choice = menu::Choice<Change, Page>;

/// A figure's name in letters and digits. Its place in the list would shift under an old button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub fn of(name: &str) -> Key {
        Key(words::parts(name).join("-"))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Page {
    #[default]
    First,
    Add,
    Limit,
    Motivation,
    Figure(Key),
    Setting(Key, Setting),
}

/// It says what something becomes, so a double tap counts once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Limit(u16),
    Motivation(u8),
    /// One of the stock figures.
    Add(Key),
    Count(Key, u8),
    /// To the value with this number.
    Set(Key, Setting, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Weapon,
    Missile,
    Armour,
    Leader,
    Bruiser,
    Tough,
    DeadShot,
}

impl Setting {
    const ALL: [Setting; 7] = [
        Setting::Weapon,
        Setting::Missile,
        Setting::Armour,
        Setting::Leader,
        Setting::Bruiser,
        Setting::Tough,
        Setting::DeadShot,
    ];

    fn label(self) -> &'static str {
        match self {
            Setting::Weapon => "Weapon",
            Setting::Missile => "Missile",
            Setting::Armour => "Armour",
            Setting::Leader => "Leader",
            Setting::Bruiser => "Bruiser",
            Setting::Tough => "Tough",
            Setting::DeadShot => "Dead Shot",
        }
    }

    /// The names of what it can be, in the order of their numbers.
    fn values(self) -> Vec<String> {
        let names: Vec<&str> = match self {
            Setting::Weapon => BLADES.map(|(name, _)| name).into(),
            Setting::Missile => [&["none"][..], &MISSILES.map(|(name, _)| name)].concat(),
            Setting::Armour => ARMOURS.map(|(name, _)| name).into(),
            _ => return (0..=MAX_TRAIT).map(|n| n.to_string()).collect(),
        };
        names.into_iter().map(str::to_owned).collect()
    }
}

impl Recruit {
    fn from_stock(key: &Key) -> Option<Recruit> {
        let (name, weapon, missile, armour, leader) =
            STOCK.into_iter().find(|stock| Key::of(stock.0) == *key)?;
        let item = |name: &str| (!name.is_empty()).then(|| Field::from(name.to_owned()));
        Some(Recruit {
            name: name.to_owned().into(),
            count: None,
            icon: None,
            weapon: item(weapon),
            missile: item(missile),
            armour: item(armour),
            leader: (leader > 0).then_some(leader),
            bruiser: None,
            tough: None,
            dead_shot: None,
        })
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }

    /// Number 0 is the want of an item or a trait, which a file leaves out.
    fn set(&mut self, setting: Setting, number: u8) -> Option<()> {
        let rating = (number > 0).then_some(number);
        let name = setting.values().into_iter().nth(number.into())?;
        let item = rating.map(|_| name.into());
        match setting {
            Setting::Weapon => self.weapon = item,
            Setting::Missile => self.missile = item,
            Setting::Armour => self.armour = item,
            Setting::Leader => self.leader = rating,
            Setting::Bruiser => self.bruiser = rating,
            Setting::Tough => self.tough = rating,
            Setting::DeadShot => self.dead_shot = rating,
        }
        Some(())
    }
}

impl Warband {
    fn place_of(&self, key: &Key) -> Option<usize> {
        let mut figures = self.figures.iter();
        figures.position(|recruit| Key::of(&recruit.name) == *key)
    }

    fn changed(&self, change: &Change) -> Option<Warband> {
        let mut band = self.clone();
        match change {
            &Change::Limit(limit) => band.limit = limit.into(),
            &Change::Motivation(motivation) => band.motivation = motivation,
            Change::Add(key) if self.place_of(key).is_some() => {}
            Change::Add(key) => band.figures.push(Recruit::from_stock(key)?),
            Change::Count(key, 0) => band.figures.retain(|it| Key::of(&it.name) != *key),
            Change::Count(key, count) => band.figures[self.place_of(key)?].count = Some(*count),
            Change::Set(key, setting, number) => {
                band.figures[self.place_of(key)?].set(*setting, *number)?;
            }
        }
        Some(band)
    }

    /// A button for a change, with its price, if the warband would still be valid.
    fn offer(&self, label: &str, change: Change) -> Option<Choice> {
        let after = review(&reader::write(&self.changed(&change)?)).ok()?.points;
        let label = match i32::from(after) - i32::from(self.review().ok()?.points) {
            0 => label.to_owned(),
            price => format!("{label} ({price:+})"),
        };
        Some(Choice::order(label, change))
    }

    fn additions(&self) -> impl Iterator<Item = Choice> {
        let stock = STOCK.iter().map(|&(name, ..)| (name, Key::of(name)));
        let fresh = stock.filter(|(_, key)| self.place_of(key).is_none());
        fresh.filter_map(|(name, key)| self.offer(name, Change::Add(key)))
    }

    fn first_menu(&self) -> Menu {
        let add = self.additions().next();
        let prompt = match add {
            Some(_) => "Add a figure, or choose one to change its number and kit.",
            None => {
                "There is no room for a new kind of figure. Choose one to change its number and kit."
            }
        };
        let add = add.map(|_| Choice::page("Add a figure", Page::Add).main());
        let own = [
            Choice::page(format!("Motivation {}", self.motivation), Page::Motivation),
            Choice::page("Points limit", Page::Limit),
        ];
        let figures = (self.figures.iter())
            .map(|recruit| Choice::page(recruit.name.trim(), Page::Figure(Key::of(&recruit.name))));
        Menu::new(prompt, add.into_iter().chain(own).chain(figures).collect())
    }

    fn figure_menu(&self, key: &Key) -> Option<Menu> {
        let recruit = &self.figures[self.place_of(key)?];
        let count = recruit.count();
        let fewer = if count > 1 { "One fewer" } else { "Dismiss" };
        let counts = [
            ("One more", count.saturating_add(1)),
            (fewer, count.saturating_sub(1)),
        ]
        .map(|(label, count)| self.offer(label, Change::Count(key.clone(), count)));
        let settings =
            Setting::ALL.map(|it| Choice::page(it.label(), Page::Setting(key.clone(), it)));
        let choices = counts.into_iter().flatten().chain(settings).collect();
        Some(Menu::new(
            format!("What changes for {}?", recruit.name.trim()),
            choices,
        ))
    }

    fn page(&self, page: Page) -> Option<Menu> {
        Some(match page {
            Page::First => self.first_menu(),
            Page::Figure(key) => self.figure_menu(&key)?,
            Page::Add => Menu::new(
                "These are the figures that there is room for. Any kit can be changed afterwards.",
                self.additions().collect(),
            ),
            Page::Limit => {
                let limits = [-10, -1, 1, 10].map(|step| self.limit.checked_add_signed(step));
                let limits = limits.into_iter().flatten();
                let offers = limits.filter_map(|to| self.offer(&to.to_string(), Change::Limit(to)));
                Menu::new("How many points may it cost?", offers.collect())
            }
            Page::Motivation => {
                let offers = (0..=MAX_MODIFIER)
                    .filter_map(|to| self.offer(&to.to_string(), Change::Motivation(to)));
                let prompt = "Motivation adds to morale, and to the cost of every figure.";
                Menu::new(prompt, offers.collect())
            }
            Page::Setting(key, setting) => {
                let (label, name) = (
                    setting.label(),
                    self.figures[self.place_of(&key)?].name.trim(),
                );
                let values = setting.values().into_iter().zip(0..);
                let offers = values.filter_map(|(value, number)| {
                    self.offer(&value, Change::Set(key.clone(), setting, number))
                });
                let prompt = format!("{label} for {name}. Only what you can afford is offered.");
                Menu::new(prompt, offers.collect())
            }
        })
    }
}

pub(super) fn menu(file: &str, draft: &str) -> Option<menu::Menu<String>> {
    let band: Warband = reader::read(file).ok()?;
    Some(menu::open(draft, |page| band.page(page))?.map(|change| menu::encode(&change)))
}

pub(super) fn change(file: &str, change: &str) -> Result<Changed, Refusal> {
    let stale =
        || Refusal::new("The warband has changed since that button was made. Open it again.");
    let change: Change = menu::decode(change).ok_or_else(stale)?;
    let band = reader::read::<Warband>(file).ok();
    let band = band
        .and_then(|band| band.changed(&change))
        .ok_or_else(stale)?;
    let file = reader::write(&band);
    review(&file).map_err(|problems| problems.summary())?;

    let draft = match change {
        Change::Add(key) | Change::Count(key, 1..) | Change::Set(key, ..) => {
            menu::draft("", &Page::Figure(key))
        }
        Change::Count(_, 0) | Change::Limit(_) | Change::Motivation(_) => String::new(),
    };
    Ok(Changed { file, draft })
}

//! Builds a warband by buttons. A change is "SETTING NUMBER [FIGURE]", and a draft is the same
//! without the number. A change says what a setting becomes, so a double tap counts once.

use sandtable_core::{Choice, Menu, Refusal, file::Field, reader, warband::Changed, words};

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

/// Each of a figure's settings, with its label.
const SETTINGS: [(&str, &str); 7] = [
    ("weapon", "Weapon"),
    ("missile", "Missile"),
    ("armour", "Armour"),
    ("leader", "Leader"),
    ("bruiser", "Bruiser"),
    ("tough", "Tough"),
    ("shot", "Dead Shot"),
];

/// The names of what a setting can be, in the order of their numbers.
fn values(setting: &str) -> Vec<String> {
    let names: Vec<&str> = match setting {
        "weapon" => BLADES.map(|(name, _)| name).into(),
        "missile" => ["none"]
            .into_iter()
            .chain(MISSILES.map(|(name, _)| name))
            .collect(),
        "armour" => ARMOURS.map(|(name, _)| name).into(),
        "motivation" => return (0..=MAX_MODIFIER).map(|n| n.to_string()).collect(),
        _ => return (0..=MAX_TRAIT).map(|n| n.to_string()).collect(),
    };
    names.into_iter().map(str::to_owned).collect()
}

impl Recruit {
    fn from_stock(name: &str) -> Option<Recruit> {
        let (name, weapon, missile, armour, leader) =
            STOCK.into_iter().find(|stock| stock.0 == name)?;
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
    fn set(&mut self, setting: &str, number: u8) -> Option<()> {
        let rating = (number > 0).then_some(number);
        let item = || {
            let name = values(setting).into_iter().nth(number.into())?;
            Some((number > 0).then(|| name.into()))
        };
        match setting {
            "count" => self.count = rating,
            "weapon" => self.weapon = item()?,
            "missile" => self.missile = item()?,
            "armour" => self.armour = item()?,
            "leader" => self.leader = rating,
            "bruiser" => self.bruiser = rating,
            "tough" => self.tough = rating,
            "shot" => self.dead_shot = rating,
            _ => return None,
        }
        Some(())
    }
}

impl Warband {
    fn place_of(&self, name: &str) -> Option<usize> {
        let is_it = |recruit: &Recruit| words::same(&recruit.name, name);
        self.figures.iter().position(is_it)
    }

    /// The warband after a change, and the draft to show next.
    fn changed(&self, change: &str) -> Option<(Warband, String)> {
        let mut parts = change.splitn(3, ' ');
        let (setting, number) = (parts.next()?, parts.next()?.parse::<u16>().ok()?);
        let (mut band, name) = (self.clone(), parts.next().unwrap_or_default());
        match (setting, number, self.place_of(name)) {
            ("limit", ..) => band.limit = number.into(),
            ("motivation", ..) => band.motivation = u8::try_from(number).ok()?,
            ("add", _, None) => band.figures.push(Recruit::from_stock(name)?),
            ("add", _, Some(_)) | ("count", 0, None) => {}
            ("count", 0, Some(place)) => drop(band.figures.remove(place)),
            (_, _, place) => band.figures[place?].set(setting, number.try_into().ok()?)?,
        }
        let draft = band.place_of(name).map(|_| format!("figure {name}"));
        Some((band, draft.unwrap_or_default()))
    }

    /// A button for a change, with its price, if the warband would still be valid.
    fn offer(&self, label: &str, change: String) -> Option<Choice<String>> {
        let (band, _) = self.changed(&change)?;
        let after = review(&reader::write(&band)).ok()?.points;
        let label = match i32::from(after) - i32::from(self.review().ok()?.points) {
            0 => label.to_owned(),
            price => format!("{label} ({price:+})"),
        };
        Some(Choice::order(label, change))
    }

    fn first_menu(&self) -> Menu<String> {
        let figures = self.figures.iter().map(|recruit| {
            let name = recruit.name.trim();
            Choice::draft(name, format!("figure {name}"))
        });
        let own = [
            Choice::draft("Add a figure", "add").main(),
            Choice::draft(format!("Motivation {}", self.motivation), "motivation"),
            Choice::draft("Points limit", "limit"),
        ];
        let prompt = "Add a figure, or choose one to change its number and kit.";
        Menu::new(prompt, own.into_iter().chain(figures).collect())
    }

    fn figure_menu(&self, name: &str) -> Option<Menu<String>> {
        let count = u16::from(self.figures[self.place_of(name)?].count());
        let fewer = if count > 1 { "One fewer" } else { "Dismiss" };
        let counts = [("One more", count + 1), (fewer, count.saturating_sub(1))]
            .map(|(label, count)| self.offer(label, format!("count {count} {name}")));
        let settings =
            SETTINGS.map(|(setting, label)| Choice::draft(label, format!("{setting} {name}")));
        let choices = counts.into_iter().flatten().chain(settings).collect();
        Some(Menu::new(format!("What changes for {name}?"), choices))
    }

    fn value_menu(&self, setting: &str, name: &str, prompt: String) -> Menu<String> {
        let offers = values(setting).into_iter().enumerate();
        let offers = offers
            .filter_map(|(number, value)| self.offer(&value, format!("{setting} {number} {name}")));
        Menu::new(prompt, offers.collect())
    }
}

pub(super) fn menu(file: &str, draft: &str) -> Option<Menu<String>> {
    let band: Warband = reader::read(file).ok()?;
    let (setting, name) = draft.split_once(' ').unwrap_or((draft, ""));
    match setting {
        "" => Some(band.first_menu()),
        "figure" => band.figure_menu(name),
        "add" => {
            let fresh = STOCK
                .iter()
                .filter(|stock| band.place_of(stock.0).is_none());
            let offers = fresh.filter_map(|(name, ..)| band.offer(name, format!("add 1 {name}")));
            let prompt =
                "These are the figures that there is room for. Any kit can be changed afterwards.";
            Some(Menu::new(prompt, offers.collect()))
        }
        "limit" => {
            let limits = [-10, -1, 1, 10].map(|step| band.limit.checked_add_signed(step));
            let offers = limits.into_iter().flatten();
            let offers = offers.filter_map(|to| band.offer(&to.to_string(), format!("limit {to}")));
            Some(Menu::new("How many points may it cost?", offers.collect()))
        }
        "motivation" => {
            let prompt = "Motivation adds to morale, and to the cost of every figure.";
            Some(band.value_menu(setting, "", prompt.to_owned()))
        }
        _ => {
            let (_, label) = SETTINGS.iter().find(|&&(known, _)| known == setting)?;
            band.place_of(name)?;
            let prompt = format!("{label} for {name}. Only what you can afford is offered.");
            Some(Menu {
                back: format!("figure {name}"),
                ..band.value_menu(setting, name, prompt)
            })
        }
    }
}

pub(super) fn change(file: &str, change: &str) -> Result<Changed, Refusal> {
    let band = reader::read::<Warband>(file).ok();
    let (band, draft) = band.and_then(|band| band.changed(change)).ok_or_else(|| {
        Refusal::new("The warband has changed since that button was made. Open it again.")
    })?;
    let file = reader::write(&band);
    review(&file).map_err(|problems| problems.summary())?;
    Ok(Changed { file, draft })
}

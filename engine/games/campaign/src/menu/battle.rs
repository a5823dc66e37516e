//! A battle's page: its forces, and how it is to be fought.

use sandtable_core::{Side, fixture::Venue, prose};

use super::{Choice, Menu, Page, Panel};
use crate::rules::{
    order::Order,
    state::{Battle, Fielded, Wish},
};

/// The most characters for one side's force.
const FORCE_LIMIT: usize = 230;
/// How many pieces a page of the forces lists.
const LISTED: usize = 8;

impl Panel<'_> {
    /// One of the faction's battles, by default the first that waits for it.
    pub(super) fn battles(&self, number: Option<u16>) -> Option<Menu> {
        let own = self.view.own_battles();
        let found = own
            .iter()
            .find(|(it, _)| number.is_none_or(|number| it.number == number));
        let Some(&(battle, role)) = found else {
            let lines = self
                .view
                .battles
                .iter()
                .map(|it| format!("{}.", self.rules.billing(it)));
            let prompt = format!(
                "The next round begins when these are over:\n{}",
                prose::join(lines, "\n")
            );
            return number.is_none().then(|| Menu::new(prompt, Vec::new()));
        };
        let mut menu = self.battle(battle, role);
        let others = own[1..]
            .iter()
            .filter(|(it, _)| number.is_none() && it.takes_results());
        (menu.choices).extend(others.map(|(it, _)| {
            Choice::page(format!("Battle {}…", it.number), Page::Battle(it.number))
        }));
        Some(menu)
    }

    /// "Red Cloaks (Spears 3/4 Veteran)".
    fn fielded(&self, it: &Fielded) -> String {
        let left = (it.full > 1).then(|| format!(" {}/{}", it.left, it.full));
        let traits = self.rules.traits_of(&it.piece).filter(|_| it.has_traits);
        let traits: String = traits.map(|earned| format!(" {}", earned.name)).collect();
        let (name, troop) = (&it.piece.name, &self.rules.troop(&it.piece).name);
        format!("{name} ({troop}{}{traits})", left.unwrap_or_default())
    }

    /// Each piece in a battle, with its fate in any result that is waiting.
    pub(super) fn forces(&self, number: u16, page: usize) -> Option<Menu> {
        let mut own = self.view.own_battles().into_iter();
        let (battle, _) = own.find(|(it, _)| it.number == number)?;
        let mut lines = Vec::new();
        for party in battle.parties.iter() {
            for it in &party.fielded {
                let mut harms = battle.claim.iter().flat_map(|(_, tally)| &tally.harms);
                let harm =
                    harms.find(|harm| (harm.side, &harm.piece) == (party.side, &it.piece.name));
                let fate = harm.map_or(String::new(), |harm| format!(", {}", harm.fate()));
                let piece = format!("{}: {}", self.rules.name(party.side), self.fielded(it));
                lines.push(format!("{}{fate}.", prose::clip(&piece, 96)));
            }
        }
        let mut pages = lines.chunks(LISTED).skip(page);
        let (shown, mut choices) = (pages.next()?, self.arrangements(number));
        let next = Choice::page("More pieces…", Page::Forces(number, page + 1));
        choices.extend(pages.next().map(|_| next));
        Some(Menu::new(shown.join("\n"), choices))
    }

    fn arrangements(&self, number: u16) -> Vec<Choice> {
        let choices = [
            ("Agree", Order::Agree(number)),
            ("Dispute", Order::Dispute(number)),
            ("Fight it here", Order::Choose(number, Wish::Play)),
            ("Fight on a real table", Order::Choose(number, Wish::Table)),
            (
                "Leave it to the computer",
                Order::Choose(number, Wish::Computer),
            ),
        ];
        let offer = |(label, order)| self.offer(label, order);
        choices.into_iter().filter_map(offer).collect()
    }

    fn battle(&self, battle: &Battle, role: Side) -> Menu {
        let (rules, number, field) = (self.rules, battle.number, self.rules.field(battle));
        let other = &battle.parties[role.enemy()];
        let enemy = rules.name(other.side);
        let asked = match (&battle.claim, battle.venue, other.wish) {
            (Some((by, tally)), ..) => {
                let tally = prose::clip(&rules.tally(tally), FORCE_LIMIT);
                format!("The result from {}: {tally}", rules.name(*by))
            }
            (_, Some(Venue::Table), _) => {
                "When you have fought it, either side types in the result with /campaign record."
                    .to_owned()
            }
            (_, Some(_), _) => format!("{}.", rules.venue(battle)),
            _ if battle.parties[role].wish.is_some() => {
                format!("You have chosen, and can change your mind until {enemy} has too.")
            }
            (.., None) => "How will you fight it?".to_owned(),
            (.., Some(Wish::Play)) => format!("How will you fight it? {enemy} will play it here."),
            (.., Some(Wish::Table)) => {
                format!("How will you fight it? {enemy} would like a real table.")
            }
            (.., Some(Wish::Computer)) => {
                format!("How will you fight it? The computer commands {enemy}.")
            }
        };

        let each = |it: &Fielded| self.fielded(it);
        let forces =
            Side::BOTH.map(|role| prose::clip(&rules.force(battle, role, each), FORCE_LIMIT));
        let prompt = format!(
            "{} (battle {number}), on {} in {}.\n{}\n{asked}",
            rules.battle_name(battle.at),
            field.name,
            field.system.about.title,
            forces.join("\n")
        );
        // A long force or result has been cut short.
        let mut choices = self.arrangements(number);
        if prompt.contains('…') && battle.takes_results() {
            choices.push(Choice::page("All the pieces…", Page::Forces(number, 0)));
        }
        Menu {
            focus: vec![battle.at.into()],
            ..Menu::new(prompt, choices)
        }
        .teaching(
            "If either side fights it here, it opens as a game in this channel, and the computer \
             commands a side that leaves it. A real table needs both sides.",
        )
    }
}

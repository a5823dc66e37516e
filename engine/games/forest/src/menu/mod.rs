//! The buttons of a party's go.

mod walks;

use sandtable_core::{
    Action, Card, Deck, Dir, PieceId, menu,
    prose::{self, clip},
};
use serde::{Deserialize, Serialize};

use crate::{
    Forest,
    rules::{
        duel::{Contest, lowest_first},
        order::{Order, Way},
        state::{Band, Defence, Shown, Stage},
        view::{Own, View},
        wood::{Edge, Spot, Tile},
    },
    scene::chart::Places,
};

const WHY_IT_JUMPS: &str = "The table shows the tiles in number order, not where they truly lie.\n\
    Walk off a tile and you come out on its true neighbour, wherever that is on the table.\n\
    North is always north, so follow your bearings and piece the real wood together.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    More,
    Bearings,
    Steps,
    /// Which step to choose cards for, and then the next card after those chosen so far.
    Pay,
    Cards(Way, Deck),
    Attack,
    Track,
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

/// One viewer's menus.
struct Panel<'a> {
    rules: &'a Forest,
    view: &'a View,
    own: Own<'a>,
    places: Places,
}

impl Forest {
    /// FO-52: what the viewer's notes, if they are on, say of an edge of this very tile.
    pub(crate) fn noted_edge(&self, view: &View, tile: Tile, dir: Dir) -> Option<Edge> {
        (view.held().filter(|_| self.notes)).find_map(|party| party.secrets.notes.edge(tile, dir))
    }

    pub(crate) fn is_known_barred(&self, view: &View, tile: Tile, dir: Dir) -> bool {
        self.noted_edge(view, tile, dir)
            .is_some_and(|edge| edge.beyond().is_none())
    }
}

pub fn open(rules: &Forest, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let own = view.own()?;
    let places = rules.places(view);
    let panel = Panel {
        rules,
        view,
        own,
        places,
    };
    menu::open(draft, |page| {
        Some(match page {
            Page::First => panel.first(),
            Page::More => panel.more(),
            Page::Bearings => panel.bearings(),
            Page::Steps => panel.steps(),
            Page::Pay => panel.paying_ways(),
            Page::Cards(way, chosen) => panel.payment(way, chosen)?,
            Page::Attack => panel.attackers(),
            Page::Track => panel.subjects(),
        })
    })
}

impl Panel<'_> {
    fn offer(&self, label: impl Into<String>, order: Order) -> Option<Choice> {
        self.rules
            .allows(self.view, order)
            .then(|| Choice::order(label, order))
    }

    /// A menu whose picture is the party's own tile.
    fn close_up(&self, prompt: impl Into<String>, choices: Vec<Choice>) -> Menu {
        let tile = self.places.square(self.own.at.tile);
        Menu {
            focus: tile.map(Into::into).collect(),
            ..Menu::new(prompt, choices)
        }
    }

    fn first(&self) -> Menu {
        let (rules, view, own) = (self.rules, self.view, self.own);
        if let Some(shown) = own.go.shown {
            return self.answers(shown);
        }
        if !view.waiting.contains(own.seat) {
            let state = match view.stage {
                Stage::Over(_) => "The game is over.",
                _ if view.layout.members(own.seat).is_empty() => {
                    "Your party has fallen, and has no go until a hero stands again."
                }
                _ => "Your go is over. The turn goes on when everyone is ready.",
            };
            return Menu::new(
                format!("{state} {}", self.defence_words()),
                self.other_defence().into_iter().collect(),
            );
        }

        let pleas = view.layout.strays_at(own.at).iter();
        let mut choices: Vec<_> = (pleas.filter_map(|ward| {
            self.offer(
                format!("Convince {}", rules.name(ward)),
                Order::Convince(ward),
            )
        }))
        .chain(
            view.layout
                .bands_on(own.at.tile)
                .filter_map(|band| self.attack(rules.best_attacker(view, own, band)?, band)),
        )
        .map(Choice::main)
        .collect();
        let attacks = choices
            .iter()
            .filter(|choice| matches!(choice.action, Action::Order(Order::Attack(..))))
            .count();
        let has_other_attackers = self.attackers().choices.len() > attacks;

        let is_worthwhile = |way: &Way| matches!(way, Way::To(side) if self.sight_at(Spot { side: *side, ..own.at }).is_some());
        choices.extend(
            Way::ALL
                .into_iter()
                .filter(is_worthwhile)
                .filter_map(|way| self.walk(way)),
        );
        choices.extend(
            Dir::SQUARE
                .into_iter()
                .filter_map(|dir| self.walk(Way::Across(dir))),
        );

        let pages = [
            (has_other_attackers, "Attack with another…", Page::Attack),
            (!self.subjects().choices.is_empty(), "Track…", Page::Track),
            (
                !self.steps().choices.is_empty(),
                "Other steps…",
                Page::Steps,
            ),
        ];
        choices.extend(
            pages
                .into_iter()
                .filter(|(is_open, ..)| *is_open)
                .map(|(_, label, page)| Choice::page(label, page)),
        );
        choices.extend(self.offer("Call out (enemies hear too)", Order::Call));
        let members = view.layout.members(own.seat);
        if let Some(hero) = members
            .iter()
            .find(|&hero| rules.blasts_left(view, hero) > 0)
        {
            let horn = rules
                .abilities(hero)
                .horn
                .as_ref()
                .map_or("", |(name, _)| name);
            choices.extend(self.offer(
                format!("Sound {horn} ({} left)", rules.blasts_left(view, hero)),
                Order::Horn,
            ));
        }
        choices.extend([
            Choice::page("Other actions…", Page::More),
            Choice::order("Done", Order::Done).finish(),
        ]);
        Menu::new(self.situation(), choices)
    }

    fn situation(&self) -> String {
        let (rules, view, own) = (self.rules, self.view, self.own);
        let mut lines = Vec::new();
        if view.turn == 1 {
            lines.push(WHY_IT_JUMPS.to_owned());
            lines.push(format!(
                "\nTo win, get {}: reach a stray's spot, convince it and lead it there.",
                rules.goal_words()
            ));
        }

        let place = format!(
            "{} at {}",
            rules.names(view.layout.members(own.seat)),
            own.at
        );
        lines.push(match (own.go.steps, view.layout.enemies_at(own.at)) {
            (steps, _) if steps == 0 || own.go.has_acted => {
                format!("{place}: no more steps this turn. Act if you wish, then tap Done.")
            }
            (steps, 0) => format!(
                "{place}: {} left, at a card each. Move before you act.",
                prose::count(steps, "step", "steps")
            ),
            (_, toll) => format!(
                "{place}: the enemy is upon you! Fight with red cards, or pay {} to break away.",
                prose::count(toll, "black card", "black cards")
            ),
        });
        lines.extend(rules.bearing_lines(view, 5));
        lines.join("\n")
    }

    fn attack(&self, who: PieceId, band: &Band) -> Option<Choice> {
        let verb = if band.at == self.own.at {
            "strikes"
        } else {
            "shoots"
        };
        let label = format!(
            "{} {verb} {}",
            clip(self.rules.name(who), 16),
            self.rules.band_name(band.label)
        );
        self.offer(label, Order::Attack(who, band.label))
    }

    fn attackers(&self) -> Menu {
        let (bands, members) = (
            self.view.layout.bands_on(self.own.at.tile),
            self.view.layout.members(self.own.seat),
        );
        let choices =
            bands.flat_map(|band| members.iter().filter_map(move |who| self.attack(who, band)));
        self.close_up("Who attacks? You will see the enemy's card, and must then play a red card if you have one.", choices.collect())
    }

    fn subjects(&self) -> Menu {
        let rules = self.rules;
        let wards = rules
            .wards
            .iter()
            .filter(|&ward| !self.view.layout.members(self.own.seat).contains(ward));
        let subjects = wards
            .map(|ward| (rules.name(ward), Some(ward)))
            .chain([(rules.haven_name(), None)]);
        let choices = subjects.filter_map(|(name, ward)| self.offer(name, Order::Track(ward)));
        Menu::new(
            "Whose true bearing do you want? It is free, once a turn, and you can still move.",
            choices.collect(),
        )
    }

    fn answers(&self, shown: Shown) -> Menu {
        let (duel, hand) = (self.rules.duel(shown.contest), self.own.secrets.hand);
        let thrifty = duel.thrifty(shown.card, hand);
        let mut cards = lowest_first(duel.allowed(hand));
        cards.sort_by_key(|&card| Some(card) != thrifty);
        let play = |card: Card| {
            let result = match (shown.contest, duel.wounds(shown.card, card)) {
                (Contest::Attack(_), 0) => "misses",
                (Contest::Attack(_), 1) => "hits",
                (Contest::Attack(_), _) => "hits twice",
                (Contest::Defence(_), 0) => "holds",
                (Contest::Convincing(_), 1) => "convinces",
                _ => "fails",
            };
            let choice = Choice::order(format!("Play {card}: {result}"), Order::Play(Some(card)));
            if Some(card) == thrifty {
                choice.main()
            } else {
                choice
            }
        };
        let mut choices: Vec<_> = cards.into_iter().map(play).collect();
        match shown.contest {
            Contest::Convincing(_) => choices.insert(
                if thrifty.is_some() { choices.len() } else { 0 },
                Choice::order("Give up, and keep your cards", Order::GiveUp),
            ),
            _ if choices.is_empty() => {
                choices.push(Choice::order("Draw a fate card", Order::Play(None)).main())
            }
            _ => {}
        }
        self.close_up(self.rules.challenge_words(shown), choices)
    }

    fn defence_words(&self) -> &'static str {
        match self.own.secrets.defence {
            Defence::Thrifty => {
                "When you are attacked, your lowest black card that holds is played for you."
            }
            Defence::Ask => "When you are attacked, you are asked for a black card.",
        }
    }

    fn other_defence(&self) -> Option<Choice> {
        match self.own.secrets.defence {
            Defence::Thrifty => {
                self.offer("Ask me for each defence card", Order::Defence(Defence::Ask))
            }
            Defence::Ask => self.offer(
                "Play my defence cards for me",
                Order::Defence(Defence::Thrifty),
            ),
        }
    }

    fn more(&self) -> Menu {
        let rules = self.rules;
        let lines = [
            WHY_IT_JUMPS.to_owned(),
            format!("\nThe goal is {}.", rules.goal_words()),
            self.defence_words().to_owned(),
        ];

        let mut choices: Vec<_> = self.other_defence().into_iter().collect();
        choices.extend(
            rules
                .notes
                .then(|| Choice::page("Earlier bearings…", Page::Bearings)),
        );
        Menu::new(lines.join("\n"), choices)
    }

    /// FO-51: the bearings in the notes, the newest first.
    fn bearings(&self) -> Menu {
        let mut bearings = Vec::new();
        for party in self.view.held() {
            let noted = party.secrets.notes.bearings.iter();
            bearings.extend(noted.map(|&bearing| (party.seat, bearing)));
        }
        bearings.sort_by_key(|(_, bearing)| bearing.turn);
        let lines = bearings.into_iter().rev().map(|(seat, bearing)| {
            format!(
                "For {}: {}",
                self.rules.party_name(seat),
                self.rules.dated(bearing)
            )
        });
        let choices = self
            .other_defence()
            .into_iter()
            .filter(|_| self.rules.notes)
            .collect();
        let prompt = format!("Your bearings:\n{}", prose::join(lines, "\n"));
        Menu::new(prompt, choices)
    }
}

//! The buttons of a party's go.

mod answers;
mod walks;

use sandtable_core::{Deck, Dir, PieceId, Sighting, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Forest,
    questions::Piece,
    rules::{
        order::{Order, Way},
        state::{Band, Defence, Stage, Standing},
        view::{Own, View},
        wood::{Edge, Spot, Tile},
    },
    scene::chart::Places,
};

const NOTES_LESSON: &str = "The picture is your own map, which grows as you walk: ? is an edge that you have not tried. Tile numbers say nothing of where a tile lies, so steer by your bearings.";
const TABLE_LESSON: &str = "The table shows the tiles in number order, not where they truly lie. Walk off a tile and you come out on its true neighbour. North is always north, so steer by your bearings.";
const FIGHT_LESSON: &str = "To attack, beat the enemy's card with a red one. When everyone is done, each enemy in reach attacks, and your black cards defend.";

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

    fn piece(&self, piece: Piece) -> Sighting {
        self.rules.sighting(self.view, &self.places, piece)
    }

    /// A menu about the party, whose picture shows as much of some tiles as it can.
    fn framed(&self, menu: Menu, tiles: impl IntoIterator<Item = Tile>) -> Menu {
        let points = tiles.into_iter().flat_map(|tile| self.places.square(tile));
        let leader = self.rules.leader(self.view, self.own.seat);
        Menu {
            focus: points.map(Into::into).collect(),
            ..menu.about(self.rules.tag(leader))
        }
    }

    /// A menu whose picture is the party's own tile.
    fn close_up(&self, prompt: impl Into<String>, choices: Vec<Choice>) -> Menu {
        self.framed(Menu::new(prompt, choices), [self.own.at.tile])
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
                self.share()
                    .into_iter()
                    .chain(self.other_defence())
                    .collect(),
            );
        }

        let plea = |ward| {
            Some(
                self.offer("Convince", Order::Convince(ward))?
                    .on(&self.piece(Piece::Figure(ward))),
            )
        };
        let pleas = view.layout.strays_at(own.at).iter().filter_map(plea);
        let best = |band| self.attack(rules.best_attacker(view, own, band)?, band);
        let attacks: Vec<Choice> = view.layout.bands_on(own.at.tile).filter_map(best).collect();
        let has_other_attackers = self.attackers().choices.len() > attacks.len();
        let mut choices: Vec<_> = pleas.chain(attacks).map(Choice::main).collect();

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
            (
                !self.subjects().choices.is_empty(),
                "Track, for free…",
                Page::Track,
            ),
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
        choices.extend(self.horn());
        choices.extend(self.share());
        choices.extend([
            Choice::page("Other actions…", Page::More),
            Choice::order("Done", Order::Done).finish(),
        ]);

        let menu = Menu::new(self.situation(), choices);
        if view.layout.enemies_at(own.at) > 0 {
            return self.framed(menu.teaching(FIGHT_LESSON), [own.at.tile]);
        }
        let known = match rules.notes {
            true => rules
                .knowledge(view)
                .fragment(own.at.tile)
                .iter()
                .map(|&(tile, _)| tile)
                .collect(),
            false => rules.tiles().collect::<Vec<_>>(),
        };
        self.framed(menu.teaching(self.lesson()), known)
    }

    fn lesson(&self) -> String {
        let map = if self.rules.notes {
            NOTES_LESSON
        } else {
            TABLE_LESSON
        };
        format!(
            "{map} Each step costs a card, and steps come before anything else but tracking. To win, get {}: reach a stray's spot, convince it and lead it there.",
            self.rules.goal_words()
        )
    }

    fn share(&self) -> Option<Choice> {
        self.offer("Share my notes", Order::Share)
    }

    fn horn(&self) -> Option<Choice> {
        let (rules, members) = (self.rules, self.view.layout.members(self.own.seat));
        let hero = members
            .iter()
            .find(|&hero| rules.blasts_left(self.view, hero) > 0)?;
        let (name, _) = rules.abilities(hero).horn.as_ref()?;
        let choice = self.offer(format!("Sound {name}"), Order::Horn)?;
        Some(choice.detail(format!("({} left)", rules.blasts_left(self.view, hero))))
    }

    fn situation(&self) -> String {
        let (rules, view, own) = (self.rules, self.view, self.own);
        let place = format!(
            "{} at {}",
            rules.names(view.layout.members(own.seat)),
            own.at
        );
        let state = match (own.go.steps, view.layout.enemies_at(own.at)) {
            (steps, _) if steps == 0 || own.go.has_acted => {
                format!("{place}. Act if you wish, then tap Done.")
            }
            (steps, 0) => format!(
                "{place}, with {} left.",
                prose::count(steps, "step", "steps")
            ),
            _ if !rules.has_toll => format!("{place}: the enemy is upon you! Fight, or step away."),
            (_, toll) => format!(
                "{place}: the enemy is upon you! Fight, or get away by paying a toll of {}, one for each of them, as well as the step.",
                prose::count(toll, "black card", "black cards")
            ),
        };
        let lines = [state].into_iter().chain(self.sought());
        prose::join(lines.chain(rules.bearing_lines(view, 5)), "\n")
    }

    /// Where the table shows those who are sought and the haven, if the picture does not.
    fn sought(&self) -> Option<String> {
        let (rules, layout) = (self.rules, &self.view.layout);
        let wards = rules.wards.iter().filter_map(|ward| {
            let name = rules.name(ward);
            match layout[ward].standing {
                Standing::Stray => Some((name.to_owned(), layout[ward].at?.tile)),
                Standing::Captive => Some((format!("{name}, a captive,"), layout[ward].at?.tile)),
                _ => None,
            }
        });
        let haven = self.view.landmarks[rules.haven].map(|tile| (rules.the_haven(), tile));
        let unmapped =
            (wards.chain(haven)).filter(|(_, tile)| self.places.point(tile.centre()).is_none());
        let list = prose::join(
            unmapped.map(|(name, tile)| format!("{name} on tile {tile}")),
            "; ",
        );
        (!list.is_empty()).then(|| format!("Off your map: {list}."))
    }

    fn attack(&self, who: PieceId, band: &Band) -> Option<Choice> {
        let verb = if band.at == self.own.at {
            "strikes"
        } else {
            "shoots"
        };
        let [name, tag] =
            [self.rules.name(who), &self.rules.tag(who)].map(|it| format!("{it} {verb}"));
        let choice = self.offer(name, Order::Attack(who, band.label))?;
        Some(choice.or(tag).on(&self.piece(Piece::Band(band))))
    }

    fn attackers(&self) -> Menu {
        let (bands, members) = (
            self.view.layout.bands_on(self.own.at.tile),
            self.view.layout.members(self.own.seat),
        );
        let choices =
            bands.flat_map(|band| members.iter().filter_map(move |who| self.attack(who, band)));
        let lesson =
            "You will see the enemy's card, and must then play a red card if you have one.";
        self.close_up("Who attacks?", choices.collect())
            .teaching(lesson)
    }

    fn subjects(&self) -> Menu {
        let rules = self.rules;
        let wards = rules
            .wards
            .iter()
            .filter(|&ward| !self.view.layout.members(self.own.seat).contains(ward));
        let ward = |ward| {
            Some(
                self.offer("", Order::Track(Some(ward)))?
                    .on(&self.piece(Piece::Figure(ward))),
            )
        };
        let haven = self.offer(rules.haven_name(), Order::Track(None));
        let choices = wards.filter_map(ward).chain(haven);
        Menu::new("Whose bearing do you want?", choices.collect()).teaching(
            "A bearing is the true compass direction from your tile. You may have one a turn, and can still move.",
        )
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
        let lines = [self.lesson(), self.defence_words().to_owned()];

        let mut choices: Vec<_> = self.other_defence().into_iter().collect();
        choices.extend(
            rules
                .notes
                .then(|| Choice::page("Earlier bearings…", Page::Bearings)),
        );
        Menu::new(lines.join("\n\n"), choices)
    }

    /// FO-51: the bearings in the notes, the newest first.
    fn bearings(&self) -> Menu {
        let mut bearings = self.rules.heard_bearings(self.view);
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

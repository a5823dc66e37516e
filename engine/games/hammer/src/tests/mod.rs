//! The tests, and a short way to arrange a position for them.

mod air;
mod buttons;
mod casting;
mod computer;
mod examples;
mod files;
mod games;
mod ground;
mod lapses;
mod names;
mod questions;
mod secrets;
mod siege;
mod umpiring;

use sandtable_core::{Options, PieceId, Point, Seat, Side, Viewer, roster::Pieces};
use sandtable_suite::Table;

use crate::{
    Hammer,
    rules::state::{Flag, Place, Stage, Unit},
};

const BLUE: Seat = Seat(0);
const RED: Seat = Seat(1);

const SQUARES: &str = "";
const HEXES: &str = "grid = 'hexes'";
const FOG: &str = "fog = true";

type Game = Table<'static, Hammer>;

fn area(name: &str) -> Point {
    name.parse().unwrap()
}

fn leak(text: &str) -> &'static Hammer {
    Box::leak(Box::new(sandtable_suite::load(text, &Options::default())))
}

fn shipped(id: &str) -> &'static Hammer {
    leak(&sandtable_suite::scenario(id))
}

/// A 12 by 12 board at Blue's move in turn 1. Blue's home is south, or west on hexes, and Red owns
/// the walls. `terrain` is like "D3w E4#". A unit is like "hero C5 N", or "dragon" in reserve, with
/// any more of its keys after a comma; fliers on the board are airborne. Each side also has a big
/// unit far off in row 12, so that no step or battle ends by itself.
fn arrange(keys: &str, terrain: &str, blue: &[&str], red: &[&str]) -> Game {
    let mut map = vec![vec!['.'; 12]; 12];
    for feature in terrain.split_whitespace() {
        let (name, sign) = feature.split_at(feature.len() - 1);
        map[area(name).y as usize][area(name).x as usize] = sign.chars().next().unwrap();
    }
    let map: Vec<String> = map.iter().map(String::from_iter).collect();
    let mut text = format!(
        "ruleset = 'hammer'\ntitle = 'Test'\nbriefing = 'Test'\nturns = 20\n{keys}\nmap = '''\n{}\n'''\n",
        map.join("\n")
    );

    let homes = if keys.contains("grid") {
        ["west", "east"]
    } else {
        ["south", "north"]
    };
    let armies = [
        [blue, &["rabble L12 E, name = 'Camp', sp = 12"]].concat(),
        [red, &["rabble A12 W, name = 'Camp', sp = 12"]].concat(),
    ];
    for (n, army) in armies.iter().enumerate() {
        let entry = |unit: &&str| {
            format!(
                "{{ type = '{}'{} }}",
                unit.split([' ', ',']).next().unwrap(),
                unit.find(',').map_or("", |comma| &unit[comma..])
            )
        };
        let (name, row, units) = (
            ["Blue", "Red"][n],
            10 + n,
            army.iter().map(entry).collect::<Vec<_>>().join(", "),
        );
        text += &format!(
            "[[sides]]\nname = '{name}'\nhome = '{}'\ndeploy = 'A{row}-L{row}'\nowns_walls = {}\nunits = [{units}]\n",
            homes[n],
            n == 1
        );
    }

    let rules = leak(&text);
    let mut game = Table::seeded(rules, 0);
    game.state = rules.blank_state();
    for (id, unit) in rules.starters().iter().zip(armies.concat()) {
        if let [_, at, facing] = unit
            .split(',')
            .next()
            .unwrap()
            .split(' ')
            .collect::<Vec<_>>()[..]
        {
            let unit = &mut game.state.field[id];
            (unit.place, unit.facing) = (Place::At(area(at)), facing.parse().unwrap());
            if rules[id].kind.is_flier() {
                unit.flags.add(Flag::Airborne);
                unit.entered = 1;
            }
        }
    }
    let sequence = &mut game.state.sequence;
    (game.state.field.turn, sequence.stage, sequence.allowance.0) =
        (1, Stage::Acting(Side(0)), [9, 9]);
    game.forget_step();
    game.look();
    game
}

trait Umpiring {
    fn id(&self, name: &str) -> PieceId;
    fn unit(&mut self, name: &str) -> &mut Unit;
    fn look(&mut self);
    /// Asserts how a unit stands: "D3 N 3 petrified", or "lost".
    fn is(&mut self, name: &str, expected: &str) -> &mut Self;
    /// Asserts the clause under which Blue is refused an order.
    fn bars(&mut self, order: &str, clause: &str) -> &mut Self;
    /// Blue gives an order.
    fn blue(&mut self, order: &str, luck: &str) -> &mut Self;
    /// Both sides end their steps, and Blue wins the initiative after this barrage.
    fn next_turn(&mut self, barrage: &str, wandering: &str) -> &mut Self;
    fn sees(&self, viewer: Viewer, name: &str) -> bool;
}

impl Umpiring for Game {
    fn id(&self, name: &str) -> PieceId {
        let units = Pieces::known(self.rules, &self.view(Viewer::Umpire));
        self.rules.roster.find(name, "a unit", &units).unwrap().id
    }

    fn unit(&mut self, name: &str) -> &mut Unit {
        let id = self.id(name);
        &mut self.state.field[id]
    }

    fn look(&mut self) {
        if self.rules.fog {
            self.rules.look(&self.state.field, &mut self.state.memories);
        }
    }

    #[track_caller]
    fn is(&mut self, name: &str, expected: &str) -> &mut Self {
        let unit = *self.unit(name);
        let flags = [
            Flag::Petrified,
            Flag::Stampeding,
            Flag::Routed,
            Flag::Burning,
            Flag::Broken,
            Flag::Airborne,
        ];
        let flags: String = flags
            .iter()
            .filter(|&&flag| unit.is(flag))
            .map(|flag| format!(" {flag:?}").to_lowercase())
            .collect();
        let found = match unit.place {
            Place::At(at) => format!("{at} {} {}{flags}", unit.facing, unit.sp),
            place => sandtable_suite::variant(&place).to_lowercase(),
        };
        assert_eq!(
            found,
            expected,
            "{name}, after:\n{}",
            self.told(Viewer::Umpire)
        );
        self
    }

    #[track_caller]
    fn bars(&mut self, order: &str, clause: &str) -> &mut Self {
        let refusal = self.refusal(BLUE, order);
        assert_eq!(refusal.clause, Some(clause), "{order}: {refusal}");
        self
    }

    #[track_caller]
    fn blue(&mut self, order: &str, luck: &str) -> &mut Self {
        self.order(BLUE, order, luck)
    }

    #[track_caller]
    fn next_turn(&mut self, barrage: &str, wandering: &str) -> &mut Self {
        self.blue("end", "6")
            .order(RED, "end", &format!("{barrage} 6 1 6 {wandering}"))
    }

    fn sees(&self, viewer: Viewer, name: &str) -> bool {
        self.view(viewer).field[self.id(name)].place != Place::Unknown
    }
}

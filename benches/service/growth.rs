//! What ten times the board, the pieces, the history or the stored games costs, and so for
//! commanders, picture maps and campaigns.

use anyhow::Result;
use sandtable_core::{Point, Rng};

use crate::{
    files, host, load,
    robot::Robot,
    script,
    times::{Times, median},
    tools,
};

const TAPS: usize = 60;

#[derive(Clone)]
struct Size {
    text: String,
    /// The width of its picture map.
    scan: Option<u32>,
    players: usize,
    orders: u32,
    stored: u32,
}

fn of(text: String) -> Size {
    Size {
        text,
        scan: None,
        players: 2,
        orders: 20,
        stored: 0,
    }
}

pub fn run() -> Result<()> {
    let (base, crowd) = (of(skirmish(20, 2)), of(skirmish(20, 20)));
    let stored = |stored| Size {
        stored,
        ..base.clone()
    };
    let picture = of(files::example("picture-maps.md")?.replace("turns = 8", "turns = 60"));
    let scan = |width| Size {
        scan: Some(width),
        ..picture.clone()
    };
    let war = of(files::example("map-campaigns.md")?.replace("rounds = 4", "rounds = 50"));
    let rows = [
        ("20 × 20 board, 4 figures, 20 orders", base.clone()),
        ("63 × 63 board", of(skirmish(63, 2))),
        ("40 figures", crowd.clone()),
        (
            "40 figures, 200 orders",
            Size {
                orders: 200,
                ..crowd
            },
        ),
        ("1,000 stored games", stored(1000)),
        ("10,000 stored games", stored(10_000)),
        ("2 commanders", of(commanders(1))),
        (
            "16 commanders",
            Size {
                players: 12,
                ..of(commanders(8))
            },
        ),
        ("Picture of 1,900 pixels", scan(1900)),
        ("Picture of 6,000 pixels", scan(6000)),
        ("Campaign of 2 armies", Size { orders: 0, ..war }),
        (
            "Campaign of 64 armies",
            Size {
                players: 8,
                orders: 0,
                ..of(files::largest("campaign")?)
            },
        ),
    ];
    println!(
        "| Size | Start-up | Tap | `/game list` | `/game history` | `/game report` | `backup` | Memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (name, size) in rows {
        println!("| {name} | {} |", measure(size)?.join(" | "));
    }
    Ok(())
}

fn measure(size: Size) -> Result<Vec<String>> {
    let (discord, times) = (host::open(), &mut Times::default());
    if size.stored > 0 {
        load::finish_one_of_each(&discord)?;
        host::stock(&discord, size.stored)?;
    }
    let scan = size.scan.map(files::scan).transpose()?;
    let title = files::upload(&discord, &size.text, scan, times)?;
    let open = match size.text.contains("ruleset = \"campaign\"") {
        true => Robot::campaign,
        false => Robot::lobby,
    };
    let mut robot = open(&discord, &title, size.players, times).start(times);
    host::play_ahead(&discord, &[(robot.game, size.orders)])?;
    let (start_up, times) = (host::start_up(&discord), &mut Times::default());

    let commands = ["/game list", "/game history", "/game report"];
    for line in commands.repeat(3) {
        script::run(robot.players[0], line, times);
    }
    let taps = &mut Times::default();
    robot.play(TAPS, &mut Rng::new(1), taps);
    anyhow::ensure!(!robot.is_over, "the game ended while it was being timed");
    tools::run(&discord, "backup copy.db", times)?;

    let named = commands.iter().chain(&["sandtable backup"]);
    let figures = [start_up, median(&taps.all())].into_iter();
    let figures = figures.chain(named.map(|name| median(&times.0[*name])));
    let memory = format!("{:.0} MB", host::peak_memory(&discord)?);
    Ok(figures
        .map(|time| format!("{time:.1} ms"))
        .chain([memory])
        .collect())
}

/// A square board with two lines of so many figures, who cannot reach each other, and so lasts.
fn skirmish(side: i16, figures: i16) -> String {
    let sign = |x: i16, y: i16| b"..T.*..:.t."[(x / 3 * 7 + y / 3 * 3) as usize % 11] as char;
    let row = |y| {
        String::from_iter((0..side).map(|x| {
            if y % (side - 1) == 0 {
                '.'
            } else if y == side / 2 {
                '#'
            } else {
                sign(x, y)
            }
        }))
    };
    let map = Vec::from_iter((0..side).map(row)).join("\n");
    let army = |name: &str, y: i16| {
        let at = Vec::from_iter((0..figures).map(|x| Point::new(x, y).to_string()));
        format!(
            "[[sides]]\nname = \"{name}\"\nmotivation = 6\n[[sides.figures]]\nname = \"{name} man\"\n\
            count = {figures}\nweapon = \"knife\"\narmour = \"mail and shield\"\ntough = 5\nat = {at:?}\n"
        )
    };
    format!(
        "ruleset = \"skirmish\"\ntitle = \"Growth\"\nbriefing = \"Fight.\"\nturns = 60\nmap = '''\n{map}\n'''\n{}{}",
        army("North", 0),
        army("South", side - 1)
    )
}

/// A Free Table with so many commanders a side, of five pieces each.
fn commanders(each: i16) -> String {
    let side = |name: &str, y: i16| {
        let commander = |x: i16| {
            let (letter, at) = ((b'A' + x as u8) as char, Point::new(4 * x, y));
            format!(
                "[[sides.commanders]]\nname = \"{name} {letter}\"\npieces = [{{ name = \"Corps {letter}\", \
                count = 5, at = \"{at}-{}\", move = 3, sight = 6 }}]\n",
                Point::new(4 * x + 2, y + 2)
            )
        };
        let commanders = String::from_iter((0..each).map(commander));
        format!("[[sides]]\nname = \"{name}\"\n{commanders}")
    };
    format!(
        "ruleset = \"free\"\ntitle = \"Growth\"\nbriefing = \"Fight.\"\nturns = 60\nmap = '''\n{}'''\n\
        terrain = [{{ sign = \".\", name = \"Plain\", look = \"open\" }}]\n{}{}",
        format!("{}\n", ".".repeat(32)).repeat(32),
        side("North", 0),
        side("South", 29)
    )
}

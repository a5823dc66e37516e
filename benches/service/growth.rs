//! What ten times the board, the pieces, the history or the stored games costs.

use anyhow::Result;
use sandtable_core::{Point, Rng};

use crate::{
    features, host, load,
    robot::Robot,
    script,
    times::{Times, median},
    tools,
};

const TAPS: usize = 60;

#[derive(Clone, Copy)]
struct Size {
    /// The board is square.
    side: i16,
    /// On each side.
    figures: i16,
    orders: u32,
    stored: u32,
}

const BASE: Size = Size {
    side: 20,
    figures: 2,
    orders: 20,
    stored: 0,
};

pub fn run() -> Result<()> {
    let crowd = Size {
        figures: 20,
        ..BASE
    };
    let rows = [
        ("20 × 20 board, 4 figures, 20 orders", BASE),
        ("63 × 63 board", Size { side: 63, ..BASE }),
        ("40 figures", crowd),
        (
            "40 figures, 200 orders",
            Size {
                orders: 200,
                ..crowd
            },
        ),
        (
            "1,000 stored games",
            Size {
                stored: 1000,
                ..BASE
            },
        ),
        (
            "10,000 stored games",
            Size {
                stored: 10_000,
                ..BASE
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
    let title = features::upload(&discord, &scenario(size), times)?;
    let mut robot = Robot::lobby(&discord, &title, 2, times).start(times);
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

/// A skirmish between two lines of figures who cannot reach each other, and so lasts.
fn scenario(Size { side, figures, .. }: Size) -> String {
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

//! Times the real program through the tests' stand-in Discord and on the command line. Name
//! `features`, `odds`, `load` or `growth` to run only that part. docs/performance.md describes the work.

mod buttons;
mod campaigns;
mod features;
mod files;
mod growth;
mod host;
mod load;
mod odds;
mod robot;
mod script;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/discord/stand_in/mod.rs"]
mod stand_in;
mod times;
mod tools;

use anyhow::Result;

type Part = fn() -> Result<()>;

fn main() -> Result<()> {
    let parts: [(&str, Part); 4] = [
        ("features", features::run),
        ("odds", odds::run),
        ("load", load::run),
        ("growth", growth::run),
    ];
    let named = |name: &str| std::env::args().any(|argument| argument == name);
    let wants_all = !parts.iter().any(|(name, _)| named(name));
    for (name, run) in parts {
        if wants_all || named(name) {
            println!("\n# {name}\n");
            run()?;
        }
    }
    Ok(())
}

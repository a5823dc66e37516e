//! Discord's apps at times send a suggestion's label in place of its value.

use serde_json::Value;

use crate::{
    game::SCENARIO,
    stand_in::{Discord, User, items, text},
    uploads::example,
};

/// Gives every option something to suggest, with titles that are too long for a label.
fn furnish(admin: User, players: [User; 2]) {
    let retitled = |file: String, start: &str| {
        let old = file.lines().find(|line| line.starts_with("title")).unwrap();
        file.replacen(old, &format!("title = \"{start:o<80}\""), 1)
    };
    let (scenario, campaign) = (
        example("docs/scenarios/skirmish.md"),
        include_str!("../../campaigns/raid.toml").to_owned(),
    );
    for (kind, file) in [("scenario", scenario), ("campaign", campaign)] {
        admin
            .discord
            .world()
            .attach("file.toml", retitled(file, "Waterl"));
        let answer = admin.run(&format!("/{kind} upload file:file.toml"));
        assert!(answer.says("Accepted"), "{answer}");
    }
    admin.run("/warband new name:The Wolves points:40 ruleset:skirmish");

    admin.run(&format!("/game new scenario:{SCENARIO}"));
    let lobby = admin.wait_for("the lobby", |post| post.button("Start").is_some());
    admin.tap(&lobby, "Umpire");
    for (player, join) in players.iter().zip(lobby.buttons()) {
        player.press(&lobby, &join);
    }
    admin.tap(&lobby, "Start");
    admin.run("/campaign new campaign:raid");
    for user in [admin, players[0]] {
        user.run("/me set text_only:true");
    }
}

/// Each command as it is typed, with its options.
fn commands(discord: &Discord) -> Vec<(String, Vec<Value>)> {
    let mut all = Vec::new();
    for top in &discord.world().commands {
        let (name, options) = (format!("/{}", text(&top["name"])), items(&top["options"]));
        if top["options"][0]["type"] != 1 {
            all.push((name, options.to_vec()));
            continue;
        }
        for sub in options {
            let name = format!("{name} {}", text(&sub["name"]));
            all.push((name, items(&sub["options"]).to_vec()));
        }
    }
    all
}

/// A command with its required options filled in, ending with the name of this one.
fn up_to(user: User, command: &str, options: &[Value], last: &Value) -> String {
    let mut line = command.to_owned();
    for option in options
        .iter()
        .filter(|it| it["required"] == true && *it != last)
    {
        line += &format!(" {}:", text(&option["name"]));
        line += &match option["type"].as_u64() {
            _ if option["autocomplete"] == true => {
                let first = user.suggestions(&line).into_iter().next();
                first.unwrap_or("1".into())
            }
            _ if option["choices"][0].is_object() => text(&option["choices"][0]["name"]).into(),
            Some(5) => "true".into(),
            Some(6) => "carol".into(),
            _ => "1".into(),
        };
    }
    format!("{line} {}:", text(&last["name"]))
}

#[cfg(target_os = "linux")]
#[test]
fn every_suggested_option_takes_its_own_label_even_cut_short_or_after_a_restart() {
    let discord = Discord::start();
    let [admin, alice, bob] = ["admin", "alice", "bob"].map(|name| discord.user(name));
    furnish(admin, [alice, bob]);

    let mut cases = Vec::new();
    for (command, options) in commands(&discord) {
        for option in options.iter().filter(|it| it["autocomplete"] == true) {
            let longest = [admin, alice].into_iter().find_map(|user| {
                let line = up_to(user, &command, &options, option);
                let choices = user.choices(&line).into_iter();
                let choice = choices.max_by_key(|[label, value]| (label != value, label.len()))?;
                Some((user, line, choice))
            });
            cases
                .push(longest.unwrap_or_else(|| panic!("{command} suggests nothing for {option}")));
        }
    }
    cases.retain(|(_, _, [label, value])| label != value);
    assert!(cases.iter().any(|(_, _, [label, _])| label.contains('…')));

    // With a full disk no command changes anything, so each can be run both ways.
    discord.wait_for_every_post();
    discord.bot.kill();
    discord.start_bot_by(|bot| bot.start_on_small_disk());
    discord.wait_for_log("commands are registered");
    discord.bot.limit_files("0");
    for (user, line, choice) in cases {
        let [by_label, by_value] = choice.map(|typed| user.run(&format!("{line}{typed}")).text());
        assert_eq!(by_label, by_value, "{line}");
    }
}

#[test]
fn a_clause_is_found_by_its_label_with_its_rulesets_label_or_with_none() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    let [ruleset, _] = &alice.choices("/rules ruleset:skirmish")[0];
    let [clause, name] = &alice.choices(&format!("/rules ruleset:{ruleset} topic:SK-57"))[0];
    assert!(name == "SK-57" && clause.ends_with('…'), "{clause}");

    let wanted = alice.run("/rules topic:SK-57").text();
    for options in [
        format!("topic:{clause} ruleset:{ruleset}"),
        format!("topic:{clause}"),
    ] {
        assert_eq!(alice.run(&format!("/rules {options}")).text(), wanted);
    }
}

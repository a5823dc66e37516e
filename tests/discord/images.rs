//! A user's own picture as the map, from the upload to the report, and in a terminal.

use std::{fs, io::Cursor};

use image::{ImageFormat, Rgb, RgbImage};
use sandtable_core::file::image::MAX_IMAGE;

use crate::{game::Game, hosting::tools::tool, stand_in::Discord, uploads::example};

fn magenta(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_pixel(96, 72, Rgb([255, 0, 255]));
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Whether much of a PNG is the map, in fog or out of it.
fn shows_map(png: &[u8]) -> bool {
    let image = image::load_from_memory(png).unwrap().into_rgb8();
    let is_map = |&&Rgb([r, g, b]): &&Rgb<u8>| r > 140 && g < 80 && b > 140;
    image.pixels().step_by(97).filter(is_map).count() * 97 > image.pixels().len() / 4
}

#[test]
fn an_uploaded_map_is_under_every_board_after_a_crash_and_in_a_backup() {
    let discord = Discord::start();
    let (alice, bob) = (discord.user("alice"), discord.user("bob"));
    discord
        .world()
        .attach("road.toml", example("docs/picture-maps.md"));
    discord
        .world()
        .attach("scan.webp", magenta(ImageFormat::WebP));
    discord.world().attach("huge.png", [0]).size = MAX_IMAGE + 1;
    discord
        .world()
        .attach("liar.png", vec![0; MAX_IMAGE + 1])
        .size = 1;
    let upload = |image| alice.run(&format!("/scenario upload file:road.toml image:{image}"));
    assert!(upload("huge.png").says("10 MiB") && upload("liar.png").says("10 MiB"));
    assert_eq!(discord.world().attachments["huge.png"].fetches, 0);
    assert!(shows_map(upload("scan.webp").picture().unwrap()));

    discord.crash_bot();
    let game = Game::open("the-road-to-aldern", [alice, bob]).begin();
    assert!(shows_map(game.table().picture().unwrap()));
    let panel = alice.run("/game play");
    assert!(shows_map(panel.picture().unwrap()));
    assert!(shows_map(alice.tap(&panel, "Zoom").picture().unwrap()));

    assert!(tool(&discord, &["backup", "copy.db"], &[]).status.success());
    let code = &game.lobby.buttons()[0].id[..6];
    let report = [
        "report",
        code,
        "-o",
        "game.html",
        "--database",
        "sqlite://copy.db",
    ];
    assert!(tool(&discord, &report, &[]).status.success());
    let page = fs::read_to_string(discord.bot.file("game.html")).unwrap();
    let first = page
        .split("iVBORw0KGg")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let engine = base64::engine::general_purpose::STANDARD;
    assert!(shows_map(
        &base64::Engine::decode(&engine, format!("iVBORw0KGg{first}")).unwrap()
    ));
}

#[test]
fn the_tools_read_the_image_beside_a_file_and_no_other() {
    let discord = Discord::start();
    let write = |name, bytes: &[u8]| fs::write(discord.bot.file(name), bytes).unwrap();
    let run = |arguments: &[&str]| {
        let output = tool(&discord, arguments, &[]);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let text = example("docs/picture-maps.md");
    write("road.toml", text.as_bytes());
    assert!(run(&["check", "road.toml"]).contains("no image \"map.png\" beside"));

    write("map.png", &magenta(ImageFormat::Jpeg));
    assert!(run(&["check", "road.toml"]).contains("96 by 72 pixels"));
    run(&["render", "road.toml", "-o", "board.png"]);
    assert!(shows_map(&fs::read(discord.bot.file("board.png")).unwrap()));
    assert!(run(&["play", "road.toml"]).contains("is saved"));
    assert!(run(&["play", "road.toml"]).contains("Resuming"));
    assert_eq!(discord.sql("SELECT count(*) FROM images"), 1);

    fs::create_dir(discord.bot.file("inner")).unwrap();
    write(
        "inner/road.toml",
        text.replace("map.png", "../map.png").as_bytes(),
    );
    assert!(run(&["check", "inner/road.toml"]).contains("no image"));
}

//! `draw FILE.json…` reads scenes and writes FILE.png and, as a phone shows it, FILE-400.png.
//! With `--text` it prints their boards and strips instead.

use std::{error::Error, fs, path::Path, process::ExitCode};

use sandtable_core::Scene;
use sandtable_render::{Renderer, text};

fn draw(renderer: &Renderer, file: &Path, as_text: bool) -> Result<(), Box<dyn Error>> {
    let scene: Scene = serde_json::from_slice(&fs::read(file)?)?;
    if as_text {
        let boards = scene.boards.iter().map(|board| text::board(board, false));
        let strips = scene.strips.iter().map(|strip| text::strip(strip, false));
        boards.chain(strips).for_each(|part| println!("{part}\n"));
        return Ok(());
    }

    fs::write(file.with_extension("png"), renderer.png(&scene)?)?;
    let small = format!("{}-400.png", file.with_extension("").display());
    Ok(fs::write(small, renderer.sized_png(&scene, 400)?)?)
}

fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--text");
    if files.is_empty() {
        eprintln!("usage: draw [--text] FILE.json…");
        return ExitCode::FAILURE;
    }

    let (renderer, mut code) = (Renderer::new(), ExitCode::SUCCESS);
    for file in files {
        if let Err(error) = draw(&renderer, Path::new(&file), !flags.is_empty()) {
            eprintln!("{file}: {error}");
            code = ExitCode::FAILURE;
        }
    }
    code
}

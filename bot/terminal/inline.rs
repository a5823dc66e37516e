//! Pictures inside a terminal, by Kitty's graphics protocol or iTerm's.

use base64::{Engine, prelude::BASE64_STANDARD};

/// A picture's height in rows of text.
const ROWS: u32 = 32;
/// Kitty takes at most 4,096 characters at a time, which is this many bytes.
const CHUNK: usize = 3072;

#[derive(Clone, Copy)]
pub enum Protocol {
    Kitty,
    Iterm,
}

impl Protocol {
    /// The one that this terminal speaks, going by the name that it gives itself.
    pub fn of_terminal() -> Option<Protocol> {
        let [term, program] =
            ["TERM", "TERM_PROGRAM"].map(|name| std::env::var(name).unwrap_or_default());
        match (term.as_str(), program.as_str()) {
            ("xterm-kitty" | "xterm-ghostty", _) => Some(Protocol::Kitty),
            (_, "iTerm.app" | "WezTerm" | "mintty") => Some(Protocol::Iterm),
            _ => None,
        }
    }

    /// What to print to show a PNG file.
    pub fn showing(self, png: &[u8]) -> String {
        let Protocol::Kitty = self else {
            let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
            return format!("\x1b]1337;File=inline=1;size={size};height={ROWS}:{data}\x07");
        };
        let piece = |(number, chunk): (usize, &[u8])| {
            let head = if number == 0 {
                format!("a=T,f=100,r={ROWS},")
            } else {
                String::new()
            };
            let more = u8::from((number + 1) * CHUNK < png.len());
            format!(
                "\x1b_G{head}q=2,m={more};{}\x1b\\",
                BASE64_STANDARD.encode(chunk)
            )
        };
        png.chunks(CHUNK).enumerate().map(piece).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kitty_is_sent_the_file_in_chunks_and_told_which_is_last() {
        let png: Vec<u8> = (0..=u8::MAX).cycle().take(2 * CHUNK).collect();
        let printed = Protocol::Kitty.showing(&png);
        let pieces = printed
            .split_terminator("\x1b\\")
            .map(|piece| piece.split_once(';').unwrap());
        let (heads, data): (Vec<_>, String) = pieces.unzip();
        assert_eq!(heads, ["\x1b_Ga=T,f=100,r=32,q=2,m=1", "\x1b_Gq=2,m=0"]);
        assert_eq!(BASE64_STANDARD.decode(data).unwrap(), png);
    }
}

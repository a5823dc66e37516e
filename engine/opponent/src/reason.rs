//! Why a candidate scores as it does. It costs nothing to make, and is worded only for a hint.

use sandtable_core::PieceId;

/// A clause to follow "because", in which each `{}` stands for the next of its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    words: &'static str,
    pieces: [Option<PieceId>; 2],
}

impl Reason {
    pub const NOTHING_BETTER: Reason = Reason::plain("nothing else would gain anything");
    pub const DEPLOYED: Reason = Reason::plain("the set-up is good enough");

    pub const fn plain(words: &'static str) -> Reason {
        Reason {
            words,
            pieces: [None; 2],
        }
    }

    pub const fn about(words: &'static str, piece: PieceId) -> Reason {
        Reason {
            words,
            pieces: [Some(piece), None],
        }
    }

    pub const fn between(words: &'static str, first: PieceId, second: PieceId) -> Reason {
        Reason {
            words,
            pieces: [Some(first), Some(second)],
        }
    }

    /// Of the features that make up an order's score, the words for the one that gains most.
    pub fn strongest(gains: &[(f32, &'static str)], piece: PieceId) -> Reason {
        let gains = gains.iter().filter(|&&(gain, _)| gain > 0.0);
        let most = gains.max_by(|a, b| a.0.total_cmp(&b.0));
        let words = most.map_or("{} has nothing better to do", |&(_, words)| words);
        Reason::about(words, piece)
    }

    /// Whether it has a piece for each `{}`, and no more.
    pub fn is_whole(&self) -> bool {
        self.words.matches("{}").count() == self.pieces.iter().flatten().count()
    }

    pub fn text(&self, name: impl Fn(PieceId) -> String) -> String {
        let names = self.pieces.into_iter().flatten().map(name);
        let names = std::iter::once(String::new()).chain(names);
        let parts = names.zip(self.words.split("{}"));
        parts.map(|(name, words)| name + words).collect()
    }
}

impl From<&'static str> for Reason {
    fn from(words: &'static str) -> Reason {
        Reason::plain(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_read_as_a_place_for_another() {
        let reason = Reason::between("{} can reach {} first", PieceId(1), PieceId(2));
        let text = reason.text(|piece| format!("{{}} {}", piece.0));
        assert_eq!(text, "{} 1 can reach {} 2 first");
    }

    #[test]
    fn only_a_gain_is_a_reason() {
        let text = |gains| Reason::strongest(gains, PieceId(0)).text(|_| "Ulf".to_owned());
        let gains = [(0.5, "{} hides"), (2.0, "{} runs"), (-3.0, "{} fights")];
        assert_eq!(text(&gains), "Ulf runs");
        assert_eq!(text(&gains[2..]), "Ulf has nothing better to do");
    }
}

//! The pace of play, as an option of a command.

use sandtable_umpire::Pace;

#[derive(Clone, Copy, poise::ChoiceParameter)]
pub enum Tempo {
    #[name = "live"]
    Live,
    #[name = "post"]
    Post,
}

impl Tempo {
    /// `clock` is in minutes for a live game, and in days for one by post.
    pub fn pace(self, clock: Option<u16>) -> Pace {
        match self {
            Tempo::Live => clock.map_or(Pace::LIVE, |minutes| Pace::Live { minutes }),
            Tempo::Post => clock.map_or(Pace::POST, |days| Pace::Post { days }),
        }
    }
}

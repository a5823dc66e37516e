//! A user's own settings, and when they may be pinged.

use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::TimeZone,
};
use sandtable_core::{Refusal, prose, words};
use serde::{Deserialize, Serialize};

use super::{
    fault::refuse,
    screen::{bold, text},
};
use crate::{Preferences, Screen, Text, own};

/// The longest absence that holds clocks.
const AWAY_DAYS: i32 = 60;
/// The longest quiet hours.
const QUIET_HOURS: i64 = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// An IANA name. UTC is used without one.
    pub time_zone: Option<String>,
    pub quiet: Option<(Time, Time)>,
    /// The first and last days.
    pub away: Option<(Date, Date)>,
    pub no_dms: bool,
    pub text_only: bool,
    /// The stored one cannot be read, and this stands in for it.
    #[serde(skip)]
    pub damaged: bool,
}

impl Profile {
    fn zone(&self) -> TimeZone {
        self.time_zone
            .as_deref()
            .and_then(|name| TimeZone::get(name).ok())
            .unwrap_or(TimeZone::UTC)
    }

    fn local(&self, unix: i64) -> jiff::civil::DateTime {
        self.zone()
            .to_datetime(Timestamp::from_second(unix).unwrap_or_default())
    }

    pub fn is_away(&self, unix: i64) -> bool {
        self.away
            .is_some_and(|(first, last)| (first..=last).contains(&self.local(unix).date()))
    }

    /// The end of their last day away, if they are away now.
    pub fn away_until(&self, unix: i64) -> Option<i64> {
        let (_, last) = self.away.filter(|_| self.is_away(unix))?;
        let midnight = last.tomorrow().ok()?.to_datetime(Time::midnight());
        let back = self.zone().to_ambiguous_timestamp(midnight).later();
        Some(back.ok()?.as_second())
    }

    /// The first moment from this one on that is neither in quiet hours nor on an away date.
    pub fn next_free(&self, unix: i64) -> i64 {
        if self.quiet.is_none() && self.away.is_none() {
            return unix;
        }
        let next_day = |date: Date| date.tomorrow().unwrap_or(date);
        let start = self.local(unix);
        let mut at = start;
        // Quiet hours can end on an away date, and an absence can end in quiet hours.
        for _ in 0..2 {
            if let Some((_, last)) = self
                .away
                .filter(|(first, last)| (*first..=*last).contains(&at.date()))
            {
                at = next_day(last).to_datetime(Time::midnight());
            }
            match self.quiet {
                Some((from, to)) if from > to && at.time() >= from => {
                    at = next_day(at.date()).to_datetime(to)
                }
                Some((from, to)) if at.time() < to && (from > to || at.time() >= from) => {
                    at = at.date().to_datetime(to)
                }
                _ => {}
            }
        }
        if at == start {
            return unix;
        }
        // When the clocks go back, an hour comes twice, and only the later one is sure to lie ahead.
        self.zone()
            .to_ambiguous_timestamp(at)
            .later()
            .map_or(unix, |free| free.as_second().max(unix))
    }

    pub fn changed(mut self, change: &Preferences, unix: i64) -> Result<Profile, Refusal> {
        if let Some(name) = &change.time_zone {
            self.time_zone = Some(read_zone(name)?);
        }
        if let Some(hours) = &change.quiet_hours {
            self.quiet = unless_off(hours, read_hours)?;
        }
        if let Some(dates) = &change.away {
            self.away = unless_off(dates, |dates| read_dates(dates, self.local(unix).date()))?;
        }
        self.no_dms = change.dms.map_or(self.no_dms, |dms| !dms);
        self.text_only = change.text_only.unwrap_or(self.text_only);
        self.damaged &= *change == Preferences::default();
        Ok(self)
    }

    pub fn screen(&self, unix: i64) -> Screen {
        let clock = |time: Time| time.strftime("%H:%M").to_string();
        let now = self.local(unix);
        let away = self.away.filter(|&(_, last)| last >= now.date());
        let lines = [
            (
                "Time zone",
                format!(
                    "{}, where it is {}",
                    self.time_zone.as_deref().unwrap_or("UTC"),
                    clock(now.time())
                ),
            ),
            (
                "Quiet hours",
                self.quiet.map_or("none".to_owned(), |(from, to)| {
                    format!("{} to {}", clock(from), clock(to))
                }),
            ),
            (
                "Away",
                away.map_or("no dates".to_owned(), |(first, last)| {
                    format!("{first} to {last}")
                }),
            ),
            (
                "DMs",
                if self.no_dms {
                    "off, so you are pinged in the game's thread"
                } else {
                    "on"
                }
                .to_owned(),
            ),
            (
                "Boards",
                if self.text_only {
                    "text only"
                } else {
                    "pictures"
                }
                .to_owned(),
            ),
        ];
        let mut text = Text::joined(
            lines.map(|(name, value)| text![bold(name), ": ", value]),
            "\n",
        );
        if self.damaged {
            text.paragraph("Your own settings were damaged, so these are the usual ones.");
        }
        text.paragraph(text![own("/me set"), " changes these. In a game by post, no clock starts in your quiet hours or while you are away, but time that you keep others waiting comes from each game's allowance of delay, shown under More."]);
        text.line(text![
            own("/privacy"),
            " says what I keep about you, and ",
            own("/me forget"),
            " erases it."
        ]);
        Screen {
            title: "Your settings".to_owned(),
            ..Screen::saying(text)
        }
    }
}

fn unless_off<T>(
    typed: &str,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    if ["off", "none", "no"]
        .iter()
        .any(|word| words::same(word, typed))
    {
        Ok(None)
    } else {
        read(typed).map(Some)
    }
}

pub(crate) fn zone_names() -> Vec<String> {
    jiff::tz::db()
        .available()
        .map(|name| name.to_string())
        .collect()
}

fn read_zone(typed: &str) -> Result<String, Refusal> {
    if let Some(name) = TimeZone::get(typed.trim())
        .ok()
        .as_ref()
        .and_then(TimeZone::iana_name)
    {
        return Ok(name.to_owned());
    }
    let names = zone_names();
    let cities: Vec<&String> = names
        .iter()
        .filter(|name| {
            name.rsplit('/')
                .next()
                .is_some_and(|city| words::same(city, typed))
        })
        .collect();
    match cities.as_slice() {
        [] => refuse!(
            "\"{}\" is not a time zone. Write one like Europe/London, or start typing a city.",
            prose::clip(typed, 40)
        ),
        [name] => Ok((*name).clone()),
        _ => refuse!("That could be {}. Say which.", prose::list(cities, "or")),
    }
}

fn read_hours(typed: &str) -> Result<(Time, Time), Refusal> {
    let time = |text: &str| {
        let text = text
            .replace(' ', "")
            .replace('.', ":")
            .replace("24:00", "0:00");
        ["%I:%M%p", "%I%p", "%H:%M", "%H"]
            .iter()
            .find_map(|format| Time::strptime(format, &text).ok())
    };
    let typed = typed.to_lowercase().replace("to", "-");
    let Some((from, to)) = typed
        .split_once(['-', '–', '—'])
        .and_then(|(from, to)| time(from).zip(time(to)))
    else {
        refuse!("Write quiet hours like 22:00-08:00 or 10pm-8am, or \"off\".");
    };
    if !(1..=QUIET_HOURS * 60).contains(&from.duration_until(to).as_mins().rem_euclid(24 * 60)) {
        refuse!(
            "Quiet hours can last up to {QUIET_HOURS} hours. Use the 24-hour clock, as in 22:00-08:00."
        );
    }
    Ok((from, to))
}

fn read_dates(typed: &str, today: Date) -> Result<(Date, Date), Refusal> {
    let typed = typed.to_lowercase();
    let parts = typed
        .split([' ', '–', '—'])
        .filter(|part| !["", "-", "to", "from", "until"].contains(part));
    let (first, last) = match parts
        .map(str::parse)
        .collect::<Result<Vec<Date>, _>>()
        .as_deref()
    {
        Ok(&[last]) if typed.contains("until") => (today, last),
        Ok(&[day]) => (day, day),
        Ok(&[first, last]) if first <= last => (first, last),
        _ => refuse!(
            "Write away dates as year-month-day, like {today} to {}, or \"off\".",
            today.saturating_add(jiff::Span::new().days(7))
        ),
    };
    if last < today {
        refuse!("{last} has passed. Today is {today} in your time zone.");
    }
    if (last - first).get_days() >= AWAY_DAYS {
        refuse!(
            "You can be away for up to {AWAY_DAYS} days. For longer, pause your games or hand your seats on."
        );
    }
    Ok((first, last))
}

//! The forms that people type, with given dice, and a seeded search for those that break the reader.

use std::time::{Duration, Instant};

use sandtable_core::{Chance, Refusal, Rng, chance::Script};

use super::{answer, notation};
use crate::{Person, TEXT_LIMIT, UserId};

fn rolled_for(typed: &str, reason: &str, chance: &mut dyn Chance) -> Result<String, Refusal> {
    let roller = Person {
        id: UserId(1),
        name: "W".repeat(32),
    };
    let throws = notation::read(typed)?;
    Ok(answer::roll(&throws, &roller, reason, chance)?.to_string())
}

fn rolled(typed: &str, chance: &mut dyn Chance) -> Result<String, Refusal> {
    rolled_for(typed, "", chance)
}

/// The spellings that a refusal offers.
fn offers(refusal: &Refusal) -> Vec<&str> {
    let is_offer = refusal.reason.starts_with("That could mean two things.");
    let quoted = refusal.reason.split('"').skip(1).step_by(2);
    quoted.filter(|_| is_offer).collect()
}

/// The rows of a table in `forms.txt`, each as its columns.
fn table(heading: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = include_str!("forms.txt").lines();
    let rows = lines.skip_while(move |line| !line.starts_with(heading));
    let rows = rows.skip(1).take_while(|line| !line.starts_with("## "));
    (rows.filter(|row| !row.is_empty())).map(|row| row.split('|').map(str::trim).collect())
}

#[test]
fn everyday_forms_are_taken() {
    let (mut forms, mut wrong) = (0, Vec::new());
    for row in table("## Taken") {
        let [spellings @ .., faces, words] = &row[..] else {
            panic!("{row:?} is short");
        };
        let pick = |face: &str| format!("#{} ", face.parse::<u32>().unwrap() - 1);
        for typed in spellings {
            let picks: String = faces.split(' ').map(pick).collect();
            let mut luck: Script = picks.parse().unwrap();
            let told = rolled(typed, &mut luck).map(|told| told.replace('\n', " / "));
            if !told.as_ref().is_ok_and(|told| told.contains(words)) || luck.remaining() > 0 {
                wrong.push(format!("{typed}: {told:?}"));
            }
            forms += 1;
        }
    }
    assert!(wrong.is_empty() && forms > 150, "{wrong:#?}");
}

#[test]
fn a_form_with_two_meanings_is_refused_with_a_spelling_for_each() {
    for row in table("## Ambiguous") {
        let refusal = notation::read(row[0]).expect_err(row[0]);
        assert_eq!(offers(&refusal), row[1..], "{refusal}");
        for offer in &row[1..] {
            notation::read(offer).expect(offer);
        }
    }
}

#[test]
fn nonsense_and_excess_are_refused_with_the_cause() {
    let nested = |depth| format!("{}d6{}", "(".repeat(depth), ")".repeat(depth));
    let (deep, long) = (nested(11), "d6+".repeat(100_000));
    let made = [vec![&*deep, "10 deep"], vec![&*long, "200 characters"]];
    for row in table("## Refused").chain(made) {
        let refusal = rolled(row[0], &mut Rng::new(1)).expect_err(row[0]);
        assert!(refusal.reason.contains(row[1]), "{}: {refusal}", row[0]);
    }
    assert!(notation::read(&nested(10)).is_ok());
}

#[test]
fn explosions_end_and_say_so() {
    let mut luck: Script = "#1 ".repeat(2000).parse().unwrap();
    let told = rolled("d2!", &mut luck).unwrap();
    assert!(told.contains("Total 2002") && told.ends_with("stopped at 1000 more dice."));
}

#[test]
fn a_comment_cannot_start_a_line_or_turn_one_around() {
    let told = rolled("d6 # x”\nTotal 9\u{202e}", &mut Rng::new(1)).unwrap();
    assert!(told.lines().count() == 2 && !told.contains('\u{202e}'));
}

#[test]
fn any_text_is_quickly_rolled_or_refused_and_fits_a_screen() {
    let parts = "d|d6|10d6|250d1000|2d66|4dF|d{-1000000,1000000}|d{1..1000}|1|2|4+|20x|999999|0|\
        99999999999|0.001|+|+|-|*|/|//|x|×|(|)|max(|floor(|,|;|!|!!|!p|e>1|r<1000|ro1|kh|dl|mi|\
        >=|>=4|<|=|vs|then|each|total|f1|adv|reroll|misses|#|[|]|:|%| | | |é|İ|😀|\u{202e}";
    let parts: Vec<&str> = parts.split('|').collect();
    let worst = [
        "20x25d{-1000000,1000000}ro<0!".to_owned(),
        "500d1000r<999e1000".to_owned(),
        format!("20x12d1000>1 vs 12d1000>1 # {}", "😀".repeat(80)),
        format!("{}d6", "-".repeat(198)),
        format!("d6{}", "*999999".repeat(28)),
        format!("d6{}", "/999983+1/999979".repeat(12)),
        format!("{}d6", "25d1000!;".repeat(19)),
        "(".repeat(200),
    ];

    let search = move || {
        let (mut rng, mut taken, mut slowest) = (Rng::new(1), 0, Duration::ZERO);
        let mut picks = rng.fork();
        let random = (1..14).cycle().take(30_000).map(|length| {
            let start = *picks.pick(&["", "d6", "10d6", "(3d8"]).unwrap();
            let rest = (0..length).map(|_| *picks.pick(&parts).unwrap());
            [start].into_iter().chain(rest).collect::<String>()
        });
        for typed in worst.into_iter().chain(random) {
            let start = Instant::now();
            let told = rolled_for(&typed, &"r".repeat(200), &mut rng);
            slowest = slowest.max(start.elapsed());
            taken += usize::from(told.is_ok());
            let told = told.unwrap_or_else(|refusal| refusal.reason);
            assert!(told.encode_utf16().count() <= TEXT_LIMIT - 300, "{typed}");
        }
        assert!(taken > 1000, "only {taken} were rolls");
        assert!(slowest < Duration::from_secs(2), "one took {slowest:?}");
    };
    // An eighth of the stack of the threads that read rolls.
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(search).unwrap().join().unwrap();
}

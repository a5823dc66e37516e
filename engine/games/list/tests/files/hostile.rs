//! Files and orders made to exhaust the stack, memory or time are answered quickly and cheaply.

use std::{thread, time::Duration};

use cpu_time::ThreadTime;
use sandtable_core::{Chance, Options, Rng, Viewer, reader, scenario::MAX_FILE};

use crate::{scenarios, warband};

/// What the standard library and tokio give the bot's threads.
const STACK: usize = 2 << 20;
/// The most memory that a reader may hold at once, for a file or an order of the largest size.
const MEMORY: u64 = 32 << 20;
/// Several times what any case takes, and far less than anything quadratic would.
const TIME: Duration = Duration::from_secs(2);

/// Runs a reader as the bot would, within the bounds above.
fn bounded<T: Send>(what: &str, read: impl FnOnce() -> T + Send) -> T {
    let measure = || {
        let (started, mut result) = (ThreadTime::now(), None);
        let memory = allocation_counter::measure(|| result = Some(read())).bytes_max;
        (result.unwrap(), memory, started.elapsed())
    };
    let (result, memory, time) = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK);
        builder.spawn_scoped(scope, measure).unwrap().join()
    })
    .unwrap_or_else(|_| panic!("{what:?} panics"));
    println!("{what:?}: {memory} bytes, {time:?}");
    assert!(memory < MEMORY, "{what:?} holds {memory} bytes");
    assert!(time < TIME, "{what:?} takes {time:?}");
    result
}

/// What the author of a scenario or a warband is told, which is nothing if it is sound.
fn faults(what: &str, file: &str) -> String {
    bounded(what, || {
        let text = reader::text(file.as_bytes()).unwrap();
        let problems = match file.contains("warband =") {
            true => sandtable_games::recruiting(&text)
                .and_then(|(_, recruiting)| (recruiting.review)(&text))
                .err(),
            false => sandtable_games::load(&text, &Options::default()).err(),
        };
        problems.map_or(String::new(), |problems| problems.explain("file", &text))
    })
}

/// As many copies of a text as fit in the largest file, beside a shipped one.
fn flood(text: &str) -> String {
    text.repeat((MAX_FILE - 16 * 1024) / text.len())
}

fn scenario(id: &str) -> String {
    let mut all = scenarios().into_iter();
    all.find(|(own, _)| own == id).unwrap().1
}

/// Inline tables inside each other, each under a long dotted key.
fn braces_and_dots() -> String {
    let level = format!("{{{}a=", "a.".repeat(70));
    format!("{}1{}", level.repeat(70), "}".repeat(70))
}

#[test]
fn every_kind_of_nesting_is_refused_with_its_limit() {
    let dotted = |parts: usize| vec!["a"; parts].join(".");
    let lines = [
        format!("x = {}", braces_and_dots()),
        format!("x = {}{}", "[".repeat(17), "]".repeat(17)),
        format!("x = {}", flood("[")),
        format!("x = {}", flood("{a=")),
        format!("x = {}", flood("[{a=")),
        format!("{} = 1", dotted(17)),
        format!("{} = 1", dotted(100_000)),
        format!("[{}]", dotted(17)),
        format!("[[{}]]", dotted(100_000)),
        format!("[{}]\n{} = [[[[[[1]]]]]]", dotted(6), dotted(6)),
        format!("y = “curled”\nx = {}", braces_and_dots()),
    ];
    for line in &lines {
        for opening in ["ruleset = \"free\"", "warband = \"Wolves\""] {
            let told = faults(&line[..20], &format!("{opening}\n{line}"));
            assert!(told.contains("16 levels"), "{told}");
        }
    }
}

#[test]
fn nesting_inside_a_quoted_number_is_only_text() {
    let quoted = format!("limit = \"{}\"", braces_and_dots());
    let told = faults("quoted", &warband().replace("limit = 40", &quoted));
    assert!(told.contains("\"limit\" takes a whole number"), "{told}");
}

#[test]
fn a_flood_of_faults_is_capped() {
    for unit in ["=\n", "=", "a=b\n", "a=1\n", "[a]\n", "\"\n", "]", "\"”,"] {
        let told = faults(unit, &flood(unit));
        assert!((1..20_000).contains(&told.len()), "{unit}: {}", told.len());
    }
    let keys: String = (0..9000).map(|n| format!("k{n}=1\n")).collect();
    let told = faults("keys", &(keys + &warband()));
    assert!(told.ends_with("There are more."), "{told}");
}

#[test]
fn a_flood_of_small_tables_is_refused_with_its_limit() {
    for unit in ["{a.a.a.a.a.a.a.a=1},", "{a=1},", "[[[[1]]]],"] {
        let told = faults(unit, &format!("x = [{}]", flood(unit)));
        assert!(told.contains("limit of 10000"), "{told}");
    }
    let most = "{a.a.a.a.a.a.a.a=1},".repeat(1200);
    assert!(faults("most", &format!("x = [{most}]")).contains("needs \"ruleset\""));
}

#[test]
fn long_lists_and_texts_cost_little() {
    let half = |text: &str| text.repeat(MAX_FILE / 3 / text.len());
    let cases = [
        ("ford", "at = [", flood("\"A1\",")),
        ("ford", "at = [", flood("1,")),
        ("ford", "hides_in = \"", flood("A1-X24,")),
        ("ford", "hides_in = \"", flood("?,")),
        ("ford", "map = '''\n", flood("AB\n")),
        ("ford", "map = '''\n", flood(".\n")),
        ("troll", "traits = [", flood("\"x\",")),
        ("castle", "results = [", flood("{},")),
        ("fellowship", "must_save = [", flood("\"x\",")),
    ];
    for (id, opening, filling) in cases {
        let text = scenario(id);
        assert!(text.contains(opening), "{id} has no {opening}");
        let filled = format!("{opening}{filling}");
        faults(&filled[..20], &text.replacen(opening, &filled, 1));
    }

    // One long name, which is passed over in many searches for another.
    let text = scenario("fellowship")
        .replacen("name = \"Frodo", &format!("name = \"{}", half("é")), 1)
        .replacen(
            "must_save = [",
            &format!("must_save = [{}", half("\"Sam\",")),
            1,
        );
    assert!(faults("a long name", &text).contains("28 characters"));
}

#[test]
fn a_word_repeated_anywhere_in_a_file_costs_little() {
    const UNITS: [&str; 10] = [
        "[", "{a=", "a.", "[[a]]\n", "\"", "1,", "é", "\n", "'''", "A1-",
    ];
    let mut rng = Rng::new(0);
    for (id, text) in scenarios().into_iter().chain([("band".into(), warband())]) {
        for _ in 0..crate::cases(2) {
            let at = text.floor_char_boundary(rng.below(text.len() as u32) as usize);
            let unit = *rng.pick(&UNITS).unwrap();
            let file = [&text[..at], &flood(unit), &text[at..]].concat();
            faults(&format!("{unit} at byte {at} of {id}"), &file);
        }
    }
}

#[test]
fn the_longest_orders_cost_little() {
    /// The most that Discord lets anyone type in an option.
    const LONGEST: usize = 6000;
    for (id, text) in scenarios() {
        let rules = sandtable_games::load(&text, &Options::default()).unwrap();
        let position = rules.start(&mut Rng::new(0)).position;
        let view = position.seen_by(Viewer::at(position.due().first().unwrap()));
        let forms = sandtable_games::help(rules.about());
        assert!(!forms.is_empty(), "{id}");
        bounded(&id, || {
            for (form, _) in &forms {
                let last = form.rsplit(' ').next().unwrap();
                for unit in ["(", "9", &format!(" {last}"), &format!(", {form}")] {
                    let order = format!("{form}{}", unit.repeat(LONGEST / unit.len()));
                    if let Err(refusal) = view.check(&order) {
                        assert!(refusal.reason.len() < 2000, "{form}{unit}: {refusal}");
                    }
                }
            }
        });
    }
}

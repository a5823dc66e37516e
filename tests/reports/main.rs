//! Battle reports and luck records of whole games, through the real program. The pages are left in
//! target/tmp/reports for browser.py.

mod running;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use sandtable::embedded;
use sandtable_core::{Options, Rng, Side};
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Caller, Config, Confirmation, GameId, LocalGame, Overrides, Person, Realm, Request,
    Umpire, UserId, Waiting,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const HOSTILE: &str = "</script><img src=x onerror=alert(1)><!--{DATA}";

/// What the Ford's archers are called here.
const RIGHT_TO_LEFT: &str = "\"קשת\"";

/// A terminal game, in a database of its own.
struct Table {
    folder: TempDir,
    umpire: Umpire,
    game: GameId,
}

/// Where pages are left for the browser.
fn kept() -> PathBuf {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reports");
    fs::create_dir_all(&kept).unwrap();
    kept
}

fn caller(side: u8, interaction: u64) -> Caller {
    let person = Person {
        id: UserId(side.into()),
        name: ["Ann", HOSTILE][usize::from(side)].to_owned(),
    };
    Caller::local(person, interaction)
}

impl Table {
    async fn start(scenario: &str, luck: Option<&str>) -> Table {
        let folder = TempDir::new().unwrap();
        // The search for settings stops here, and never reaches a developer's own.
        fs::write(folder.path().join(".env"), "").unwrap();
        let url = format!("sqlite://{}", folder.path().join("games.db").display());
        let config = Config {
            overrides: Overrides {
                seed: Some(1),
                luck: luck.map(|luck| luck.parse().unwrap()),
            },
            ..embedded::config(url, Realm::Terminal)
        };
        let umpire = Umpire::open(config).await.unwrap();
        let local = LocalGame {
            level: Default::default(),
            scenario: fs::read_to_string(format!("scenarios/{scenario}.toml"))
                .unwrap()
                .replace("\"Archer\"", RIGHT_TO_LEFT),
            players: Side::BOTH
                .map(|side| (caller(side.0, 0).person, side))
                .into(),
            options: Options::default(),
        };
        let game = umpire.start_local(local).await.unwrap();
        Table {
            folder,
            umpire,
            game,
        }
    }

    async fn order(&self, side: u8, orders: &str) {
        let (caller, umpire) = (caller(side, 100), &self.umpire);
        umpire.order(&caller, self.game, orders).await.unwrap();
    }

    /// Plays up to so many orders, and then ends the game if it has not ended.
    async fn finish(self, orders: usize) -> Table {
        let rng = &mut Rng::new(1);
        for _ in 0..orders {
            let Waiting::Players(due) = self.umpire.waiting(self.game).await.unwrap() else {
                return self;
            };
            let (person, view) = &due[0];
            let order = view.decide(Player::Greedy, rng);
            self.order(person.id.0 as u8, &order).await;
        }
        self.act(0, Act::Sure(Confirmation::Concede)).await;
        self
    }

    async fn act(&self, side: u8, act: Act) -> sandtable_umpire::Screen {
        let code = Some(self.game.to_string());
        let request = Request::Game { code, act };
        self.umpire.handle(&caller(side, 200), request).await
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// GAME stands for the game's code.
    fn run(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_sandtable"))
            .current_dir(&self.folder)
            .env("DATABASE_URL", "sqlite://games.db")
            .args(line.replace("GAME", &self.game.to_string()).split(' '))
            .output()
            .unwrap()
    }

    #[track_caller]
    fn does(&self, line: &str) {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {output:?}");
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let output = self.run(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(words), "{line}: {output:?}");
        assert_eq!(output.status.code(), Some(2));
    }

    /// Whether the program and the script accept a record.
    fn verdicts(&self, record: &Value) -> [bool; 2] {
        fs::write(self.file("trial.json"), record.to_string()).unwrap();
        let script = Command::new("python3")
            .arg("tests/reports/check_luck.py")
            .arg(self.file("trial.json"))
            .output()
            .expect("this test needs python3");
        [self.run("verify trial.json"), script].map(|output| {
            let said = [output.stdout, output.stderr].concat();
            let opening = ["Not verified", "Verified"][usize::from(output.status.success())];
            assert!(
                said.starts_with(opening.as_bytes()),
                "{}",
                said.escape_ascii()
            );
            output.status.success()
        })
    }

    fn record(&self) -> Value {
        serde_json::from_slice(&fs::read(self.file("luck.json")).unwrap()).unwrap()
    }
}

#[tokio::test]
async fn honest_luck_passes_both_checkers_and_an_altered_draw_fails_both() {
    let kept = kept();

    for (scenario, kind, others) in [
        ("ford", "card", [json!("KS"), json!("KH")]),
        ("stockade", "die", [json!(6), json!(5)]),
    ] {
        let table = Table::start(scenario, None).await.finish(2000).await;
        table.does("report GAME -o report.html --record luck.json --replay replay.gif");
        for (name, extension) in [("report.html", "html"), ("replay.gif", "gif")] {
            let copy = kept.join(scenario).with_extension(extension);
            assert!(fs::copy(table.file(name), copy).unwrap() < 10 << 20);
        }
        let page = fs::read_to_string(table.file("report.html")).unwrap();
        assert!(page.contains("onerror=alert(1)") && !page.contains("<img"));

        let honest = table.record();
        assert_eq!(table.verdicts(&honest), [true; 2]);
        let commitment = honest["seeds"][0]["commitment"].as_str().unwrap();
        table.does(&format!("verify luck.json --commitment {commitment}"));
        table.refuses("verify luck.json --commitment 00", "not this record's");

        let mut altered = honest.clone();
        let draws = altered["seeds"][0]["draws"].as_array_mut().unwrap();
        let draw = draws.iter_mut().rfind(|draw| draw["kind"] == kind).unwrap();
        draw["got"] = others[usize::from(draw["got"] == others[0])].clone();
        assert_eq!(table.verdicts(&altered), [false; 2]);

        let mut reseeded = honest.clone();
        reseeded["seeds"][0]["seed"] = json!("ab".repeat(32));
        assert_eq!(table.verdicts(&reseeded), [false; 2]);
    }
}

#[tokio::test]
async fn a_game_with_given_luck_passes_neither() {
    let table = Table::start("ford", Some("KS 2H")).await.finish(20).await;
    table.does("report GAME -o report.html --record luck.json");
    assert_eq!(table.verdicts(&table.record()), [false; 2]);
    table.refuses("verify luck.json", "given cards or dice");
}

#[tokio::test]
async fn twin_games_give_the_enemy_and_the_public_the_same_bytes() {
    let mut twins = Vec::new();
    for secrets in ["listed", "shuffle; listed; place huscarl at K9"] {
        let table = Table::start("ford", None).await;
        for order in secrets.split(';').chain(["ready"]) {
            table.order(0, order).await;
        }
        table.order(1, "listed; ready").await;
        table.does("report GAME -o public.html");

        let mut pages = vec![fs::read(table.file("public.html")).unwrap()];
        for side in [1, 0] {
            let exhibit = table.act(side, Act::Report).await.exhibit;
            let Some(sandtable_umpire::Exhibit::Report(chronicle)) = exhibit else {
                panic!("there is no report");
            };
            let page = sandtable::report::html(&Default::default(), &chronicle);
            pages.push(page.unwrap().bytes);
        }
        twins.push(pages);
    }
    let same = twins[0].iter().zip(&twins[1]).map(|(one, two)| one == two);
    assert_eq!(Vec::from_iter(same), [true, true, false]);
}

#[tokio::test]
async fn mistakes_are_explained_and_leave_no_file() {
    let table = Table::start("ford", None).await;
    for (line, words) in [
        ("report GAME -o out.html --record luck.json", "not over"),
        ("report GAME -o games.db", "name it like game.html"),
        ("report ford -o out.html", "six letters and digits"),
        ("report 000000 -o out.html", "There is no game"),
        ("report GAME -o nowhere/out.html", "Cannot write"),
        (
            "report GAME -o out.html --database sqlite://other.db",
            "There is no database",
        ),
        ("verify games.db", "is not a luck record"),
        ("verify luck.json", "Cannot read"),
    ] {
        table.refuses(line, words);
    }
    assert!(!table.file("out.html").exists() && !table.file("other.db").exists());
}

//! Copies of the database, its migration, and who may read it.

use std::{fs, path::Path};

use sandtable_umpire::{Clock, Database, Fault, Finding, Realm, Request, ServerAct, Umpire};
use sqlx::migrate::Migrator;

use crate::club::*;

const FROM_THE_FUTURE: &str = "INSERT INTO _sqlx_migrations VALUES (9999, 'future', 0, 1, x'', 0)";

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// The real migrations, and one more.
async fn later_migrations() -> &'static Migrator {
    let folder = tempfile::tempdir().unwrap();
    for name in names_in(&top().join("migrations")) {
        fs::copy(
            top().join("migrations").join(&name),
            folder.path().join(name),
        )
        .unwrap();
    }
    let added = "CREATE TABLE trophies (game INTEGER)";
    fs::write(folder.path().join("0900_trophies.sql"), added).unwrap();
    Box::leak(Box::new(Migrator::new(folder.path()).await.unwrap()))
}

impl Club {
    pub fn database(&self) -> Database {
        Database::at(&url(self.folder.path())).unwrap()
    }

    /// What the doctor says must be fixed.
    pub async fn flaws(&self) -> String {
        let config = config(self.folder.path(), Realm::Chat, &self.clock).await;
        let findings = self.database().examine(config.migrations).await;
        let flaws = findings.into_iter().filter_map(|finding| match finding {
            Finding::Flaw(flaw) => Some(flaw + "\n"),
            Finding::Sound(_) | Finding::Note(_) => None,
        });
        flaws.collect()
    }

    /// Stops the bot, and starts it on a copy in another folder.
    pub async fn restore(&mut self, copy: &Path) {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(copy, folder.path().join("games.db")).unwrap();
        let _old = std::mem::replace(&mut self.folder, folder);
        self.restart(0).await;
    }
}

#[tokio::test]
async fn a_copy_made_in_the_middle_of_play_can_be_played_on() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let (database, copy) = (club.database(), club.folder.path().join("copy.db"));
    let orders = async {
        for _ in 0..20 {
            for order in ["move thrall 1 to V12", "undo"] {
                let _ = club.umpire.order(&club.caller(BOB), game, order).await;
            }
        }
    };
    let (copied, ()) = tokio::join!(database.copy_to(&copy), orders);
    copied.unwrap();
    club.order(BOB, game, "pass").await;

    club.restore(&copy).await;
    assert_eq!(club.due(game).await, [BOB]);
    club.order(BOB, game, "pass").await;
    assert_eq!(club.due(game).await, [ANN]);
}

#[tokio::test]
async fn a_copy_replaces_nothing_and_a_failed_one_leaves_nothing() {
    let club = Club::new().await;
    let out = tempfile::tempdir().unwrap();
    for name in ["taken.db", "stale.db-wal"] {
        fs::write(out.path().join(name), "mine").unwrap();
        let target = out.path().join(name.trim_end_matches("-wal"));
        let refusal = club.database().copy_to(&target).await.unwrap_err();
        assert!(refusal.to_string().contains(&format!("{name} exists")));
    }

    club.umpire.close().await;
    let path = club.database().path().to_owned();
    let mut bytes = fs::read(&path).unwrap();
    bytes[8192..].fill(0xff);
    fs::write(&path, bytes).unwrap();
    let copied = club.database().copy_to(&out.path().join("new.db")).await;
    assert!(copied.unwrap_err().to_string().contains("malformed"));
    assert_eq!(names_in(out.path()), ["stale.db-wal", "taken.db"]);
    assert_eq!(fs::read(out.path().join("taken.db")).unwrap(), b"mine");

    let findings = club.database().examine(later_migrations().await).await;
    assert!(matches!(&findings[0], Finding::Flaw(flaw) if flaw.contains("restore a copy")));
}

#[tokio::test]
async fn daily_copies_rotate_but_only_while_new_ones_can_be_made() {
    let club = Club::new().await;
    let (database, clock) = (club.database(), &club.clock);
    let folder = database.copies_folder();
    fs::create_dir(&folder).unwrap();
    for name in [
        "2020-01-01-mine.db",
        "2027-02-28-format-1.db",
        "sandtable-x.partial",
    ] {
        fs::write(folder.join(name), "").unwrap();
    }
    for _ in 0..4 {
        assert!(database.copy_daily(2, clock).await.unwrap().is_some());
        assert!(database.copy_daily(2, clock).await.unwrap().is_none());
        clock.advance(DAY);
    }
    let kept = ["2020-01-01-mine.db", "2027-03-03.db", "2027-03-04.db"];
    assert_eq!(names_in(&folder), kept);

    club.umpire.close().await;
    fs::write(database.path(), "not a database any more").unwrap();
    clock.advance(30 * DAY);
    assert!(database.copy_daily(2, clock).await.is_err());
    assert_eq!(names_in(&folder), kept);
}

#[tokio::test]
async fn a_wrong_date_costs_no_more_copies_than_a_right_one() {
    for error in [365 * DAY, -365 * DAY] {
        let mut club = Club::new().await;
        club.open("ford").await;
        let (database, clock) = (club.database(), &club.clock);
        let copy = async |later| {
            clock.advance(later);
            database.copy_daily(3, clock).await.unwrap();
            names_in(&database.copies_folder())
        };
        for later in [0, DAY, DAY] {
            copy(later).await;
        }
        let names = copy(error).await;
        assert!(names.len() == 3 && names.contains(&"2027-03-03.db".into()));

        // Nor does the misdated copy stay for a year.
        copy(DAY - error).await;
        let names = copy(DAY).await;
        assert_eq!(names, ["2027-03-03.db", "2027-03-04.db", "2027-03-05.db"]);
    }
}

#[tokio::test]
async fn neither_a_spoilt_copy_nor_an_emptied_database_displaces_a_good_copy() {
    let mut club = Club::new().await;
    club.open("ford").await;
    let (database, clock) = (club.database(), &club.clock);
    let good = database.copy_daily(2, clock).await.unwrap().unwrap();
    fs::write(database.copies_folder().join("2027-03-02.db"), "").unwrap();
    clock.advance(2 * DAY);
    database.copy_daily(2, clock).await.unwrap();
    assert!(good.exists());

    club.sql("DELETE FROM games").await;
    for _ in 0..3 {
        clock.advance(DAY);
        assert!(database.copy_daily(2, clock).await.is_err());
    }
    assert!(good.exists());
}

#[tokio::test]
async fn a_database_that_has_lost_its_games_stops_the_start() {
    for loss in ["deleted", "truncated", "emptied"] {
        let mut club = Club::new().await;
        club.open("ford").await;
        let database = club.database();
        database.copy_daily(7, &club.clock).await.unwrap();
        club.umpire.close().await;
        match loss {
            "deleted" => fs::remove_file(database.path()).unwrap(),
            "truncated" => fs::write(database.path(), "").unwrap(),
            _ => club.sql("DELETE FROM games").await,
        }

        for realm in [Realm::Terminal, Realm::Chat, Realm::Chat] {
            let opened = Umpire::open(config(club.folder.path(), realm, &club.clock).await).await;
            let refusal = opened.err().expect(loss).to_string();
            for words in ["2027-03-01.db holds 1 game", "Restore", "start afresh"] {
                assert!(refusal.contains(words), "{refusal}");
            }
        }
        assert!(club.flaws().await.contains("2027-03-01.db holds 1 game"));

        fs::rename(database.copies_folder(), club.folder.path().join("old")).unwrap();
        club.restart(0).await;
    }
}

#[tokio::test]
async fn a_database_whose_last_lobby_expired_starts_and_its_copies_expire_too() {
    let mut club = Club::new().await;
    club.open("ford").await;
    let database = club.database();
    let copy = database.copy_daily(1, &club.clock).await.unwrap().unwrap();
    for days in [4, 31] {
        club.clock.advance(days * DAY);
        club.wait(0).await;
    }
    club.restart(0).await;
    says(
        &club.ask(MOD, Request::Server(ServerAct::Games(0))).await,
        "No game",
    );
    database.copy_daily(1, &club.clock).await.unwrap();
    assert!(!copy.exists());
}

#[tokio::test]
async fn a_migration_waits_for_a_copy_that_the_older_version_can_play() {
    let mut club = Club::new().await;
    let (game, later) = (club.ford(&[]).await, later_migrations().await);
    club.restart(0).await;
    let folder = club.database().copies_folder();
    assert!(!folder.exists());

    club.umpire.close().await;
    fs::write(&folder, "in the way").unwrap();
    let mut blocked = config(club.folder.path(), Realm::Chat, &club.clock).await;
    blocked.migrations = later;
    let fault = Umpire::open(blocked).await.err().unwrap().to_string();
    assert!(fault.contains("only once it has been copied"), "{fault}");
    let findings = club.database().examine(later).await;
    assert!(matches!(&findings[0], Finding::Note(note) if note.contains("will migrate")));

    fs::remove_file(&folder).unwrap();
    club.restart_with(0, |config| config.migrations = later)
        .await;
    club.sql("INSERT INTO trophies VALUES (1)").await;
    club.order(BOB, game, "pass").await;
    assert_eq!(names_in(&folder), ["2027-03-01-format-2.db"]);

    club.restore(&folder.join("2027-03-01-format-2.db")).await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_newer_database_keeps_every_byte_with_a_wal_or_without() {
    let club = Club::new().await;
    club.sql(FROM_THE_FUTURE).await;
    // One is as a crash leaves it, with the news in its WAL. The other is a copy, which has none.
    let [crashed, copied] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for name in ["games.db", "games.db-wal"] {
        fs::copy(club.folder.path().join(name), crashed.path().join(name)).unwrap();
    }
    let copy = copied.path().join("games.db");
    club.database().copy_to(&copy).await.unwrap();

    for folder in [crashed.path(), copied.path()] {
        let bytes = || ["games.db", "games.db-wal"].map(|name| fs::read(folder.join(name)).ok());
        let before = bytes();
        for realm in [Realm::Chat, Realm::Terminal] {
            let config = config(folder, realm, &Clock::default()).await;
            let findings = Database::at(&config.url).unwrap();
            let findings = findings.examine(config.migrations).await;
            assert!(matches!(&findings[0], Finding::Flaw(flaw) if flaw.contains("newer")));
            assert!(matches!(Umpire::open(config).await, Err(Fault::Newer(_))));
        }
        assert!(bytes() == before);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn the_database_and_its_copies_are_their_owners_alone() {
    use std::os::unix::fs::PermissionsExt;

    let mut club = Club::new().await;
    let (database, home) = (club.database(), club.folder.path().to_owned());
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let modes = || ["games.db", "games.db-wal", "games.db-shm"].map(|name| mode(&home.join(name)));
    assert_eq!(modes(), [0o600; 3]);
    let copy = database.copy_daily(7, &club.clock).await.unwrap().unwrap();
    assert_eq!(
        (mode(&database.copies_folder()), mode(&copy)),
        (0o700, 0o600)
    );

    let folder = database.copies_folder();
    for (path, loose) in [(database.path(), 0o644), (&copy, 0o644), (&folder, 0o755)] {
        fs::set_permissions(path, fs::Permissions::from_mode(loose)).unwrap();
        let cure = format!("chmod go= {}\n", path.display());
        assert!(club.flaws().await.ends_with(&cure), "{cure}");
        club.restart(0).await;
        assert_eq!(mode(path), loose & 0o700);
    }
    assert_eq!(modes(), [0o600; 3]);
}

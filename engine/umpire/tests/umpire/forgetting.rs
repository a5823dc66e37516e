//! Forgetting a user, and the games that go on without them.

use sandtable_core::Side;
use sandtable_umpire::{
    Act, Caller, CampaignAct, ChannelId, Confirmation, DeckAct, Delivery, Desk, File, GameId,
    MessageId, NewCampaign, NewGame, Pace, Person, Preferences, Queue, Request, Roll, Route,
    Screen, ServerAct, UploadAct, UploadKind, UserId, WarbandAct,
};

use crate::{campaign_club, club::*, remains::holds};

const ZED: UserId = UserId(812_345_678_901_234_567);
const OLD_NAME: &str = "Zebedee Quill";
const NAME: &str = "Zephyrine Quagga-Quackenbush";
const DM: ChannelId = ChannelId(998_877_665_544_332_211);

fn zed(name: &str) -> Person {
    Person {
        id: ZED,
        name: name.to_owned(),
    }
}

/// Their names, their id as a blob, a file or a button would hold it, and their DM channel's.
fn traces() -> Vec<Vec<u8>> {
    let numbers = [ZED.0, DM.0].into_iter();
    let numbers = numbers.flat_map(|id| [id.to_be_bytes().into(), id.to_string().into()]);
    let names = ["Zebedee", "Zephyrine", "zephyrine"].map(Vec::from);
    numbers.chain(names).collect()
}

fn dispatch(to: &str, text: &str) -> Act {
    Act::Dispatch {
        to: to.into(),
        text: text.into(),
    }
}

impl Club {
    /// Zed makes a request under a name, and its posts are left waiting.
    async fn unposted(&self, name: &str, request: Request) -> Screen {
        let caller = Caller {
            person: zed(name),
            ..self.caller(ANN)
        };
        let answer = self.umpire.handle(&caller, request.clone()).await;
        assert!(!answer.refused, "{request:?}: {}", answer.text);
        answer
    }

    async fn zed(&mut self, game: GameId, act: Act) {
        self.unposted(OLD_NAME, in_game(game, act)).await;
        self.deliver().await;
    }

    /// Defend the Ford, with Ann's Saxons against Zed's Vikings.
    async fn against_zed(&mut self, umpired: bool) -> GameId {
        let game = self.open("ford").await;
        self.must(ANN, game, Act::Join(Side(0))).await;
        self.zed(game, Act::Join(Side(1))).await;
        if umpired {
            self.must(UMA, game, Act::Preside).await;
            self.press(ANN, "Let Uma").await;
        }
        self.must(ANN, game, Act::Start).await;
        game
    }

    async fn forget(&mut self, person: Person) {
        says(&self.umpire.forget(person).await, "You are forgotten");
    }
}

/// Zed's letters, rolls and wishes are all over it. He leaves it paused.
async fn running_game(club: &mut Club) -> GameId {
    let game = club.against_zed(true).await;
    for words in ["Yield", "Or else", "Please", "Still waiting"] {
        club.zed(game, dispatch("Saxons", words)).await;
    }
    let deliver = |letter, text| Desk::Deliver {
        letter,
        text,
        minutes: 0,
    };
    for act in [
        deliver(1, None),
        deliver(2, Some("Or not".into())),
        Desk::Sure(Box::new(Desk::Lose { letter: 3 })),
    ] {
        club.desk(game, act).await;
    }
    let greeting = format!("Never, {OLD_NAME}!");
    club.must(ANN, game, dispatch("Vikings", &greeting)).await;

    let roll = Roll {
        dice: "d6".into(),
        secret: true,
        game: Some(game.to_string()),
        ..Roll::default()
    };
    club.unposted("Zebedee the Bold", Request::Roll(roll)).await;
    club.zed(game, Act::Pace(Pace::LIVE)).await;
    club.zed(game, Act::Sure(Confirmation::Pause)).await;
    game
}

/// Zed runs it, and has conceded its first battle to Ann.
async fn campaign(club: &mut Club) {
    let new = NewCampaign {
        campaign: "raid".to_owned(),
        ..NewCampaign::default()
    };
    club.unposted(NAME, Request::NewCampaign(new)).await;
    club.deliver().await;
    let opening = club.latest("Next battle");
    club.tap(ANN, &opening, labels(&opening)[0]).await;
    let side = labels(&opening)[1].trim_start_matches("Join ").to_owned();
    for act in [CampaignAct::Join(side), CampaignAct::Next] {
        club.unposted(NAME, campaign_club::request(act)).await;
    }
    club.deliver().await;
    let battle = club.newest_game();
    club.zed(battle, Act::Start).await;
    club.zed(battle, Act::Sure(Confirmation::Concede)).await;
    club.wait(0).await;
}

/// Zed's settings, upload, warband and cards, a lobby that fields the warband, and a roll by DM.
async fn belongings(club: &mut Club) -> GameId {
    let text = &club.umpire.library().scenario("sheepfold").unwrap().text;
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    let file = |text: String| File {
        name: "mine.toml".into(),
        bytes: text.into(),
    };
    let upload = UploadAct::Upload {
        file: file(text.replace(title, "title = \"Zephyrine's Fold\"")),
        image: None,
        shared: true,
    };
    let warband = format!(
        "ruleset = \"skirmish\"\nwarband = \"{NAME}\"\nlimit = 20\nmotivation = 1\n[[figures]]\nname = \"Wolf\"\nweapon = \"knife\"\n"
    );
    let preferences = Preferences {
        time_zone: Some("Asia/Tokyo".into()),
        ..Preferences::default()
    };
    let lobby = NewGame {
        scenario: "sheepfold".into(),
        ..NewGame::default()
    };
    for request in [
        Request::Me(preferences),
        Request::Uploads(UploadKind::Scenario, upload),
        Request::Warband(WarbandAct::Upload(file(warband))),
        Request::Deck(DeckAct::New(Default::default())),
        Request::Deck(DeckAct::Deal { count: 5, to: None }),
        Request::New(lobby),
    ] {
        club.unposted(NAME, request).await;
    }
    club.deliver().await;
    let lobby = club.newest_game();
    let field = Act::Field(Some("zephyrine-quagga-quackenbush".into()));
    for act in [Act::Join(Side(0)), field] {
        club.unposted(NAME, in_game(lobby, act)).await;
    }
    club.must(BOB, lobby, Act::Join(Side(1))).await;

    let by_dm = Caller {
        person: zed(NAME),
        server: None,
        channel: DM,
        ..club.caller(ANN)
    };
    let roll = Roll {
        dice: "d6".into(),
        ..Roll::default()
    };
    club.umpire.handle(&by_dm, Request::Roll(roll)).await;
    lobby
}

#[tokio::test]
async fn nothing_of_a_forgotten_user_is_left_and_everyone_else_plays_on() {
    let mut club = Club::new().await;
    let running = running_game(&mut club).await;
    let finished = club.against_zed(false).await;
    club.zed(finished, Act::Sure(Confirmation::Concede)).await;
    campaign(&mut club).await;
    let (closed, inviting) = (club.open("ford").await, club.open("ford").await);
    let lobby = belongings(&mut club).await;

    // The last of it is still in the outbox: an invitation, a deal, and a moderator's deed.
    let invite = Act::Invite {
        guest: zed(NAME),
        side: Some("Vikings".into()),
    };
    let unsure = Request::Game {
        code: None,
        act: invite.clone(),
    };
    for request in [unsure, in_game(inviting, invite)] {
        club.umpire.handle(&club.caller(ANN), request).await;
    }
    let deal = DeckAct::Deal { count: 1, to: None };
    club.unposted(NAME, Request::Deck(deal)).await;
    let moderator = Caller {
        person: zed("Zebedee in Office"),
        ..club.caller(MOD)
    };
    let end = in_game(closed, Act::Sure(Confirmation::Abandon));
    club.umpire.handle(&moderator, end).await;

    assert_eq!(
        Vec::from_iter(club.columns_holding(&traces()).await).join(" "),
        "campaigns.ledger channels.id channels.kit channels.user controls.id games.record \
         history.story members.user outbox.errand outbox.lane summaries.id uploads.author \
         uploads.author_name uploads.id uploads.text uploads.title users.id warbands.id warbands.text warbands.user"
    );
    club.forget(zed(NAME)).await;
    let (files, from) = (club.files(), club.sent.len());
    assert_eq!(club.columns_holding(&traces()).await, [].into());
    assert!(traces().iter().all(|trace| !holds(&files, trace)));

    club.must(ANN, running, Act::Resume).await;
    club.order(ANN, running, "listed; ready").await;
    club.wait(0).await;
    assert_eq!(club.due(running).await, [ANN]);
    says(
        &club.must(ANN, running, Act::History(0)).await,
        "from Anonymous (Vikings): “Yield”",
    );
    says(
        &club.must(ANN, finished, Act::Play).await,
        "Anonymous conceded for Vikings",
    );
    club.must(ANN, finished, Act::Report).await;
    club.must(ANN, finished, Act::Rematch).await;
    club.must(ANN, club.newest_game(), Act::Start).await;
    club.must(BOB, lobby, Act::Start).await;

    says(
        &club.campaign(ANN, CampaignAct::Status).await,
        "Anonymous conceded",
    );
    assert!(!club.campaign(ANN, CampaignAct::Next).await.refused);
    club.must(ANN, club.newest_game(), Act::Start).await;
    says(
        &club.ask(ANN, Request::Deck(DeckAct::Hand)).await,
        "46 in the deck · 6 discarded",
    );

    club.wait(0).await;
    let since = format!("{:?}", &club.sent[from..]).into_bytes();
    assert!(
        ["Zebedee", "Zephyrine", &ZED.0.to_string()]
            .iter()
            .all(|trace| !holds(&since, trace.as_bytes()))
    );
    assert_eq!(club.columns_holding(&traces()).await, [].into());
}

#[tokio::test]
async fn a_namesake_in_another_game_and_longer_words_are_left_alone() {
    let mut club = Club::new().await;
    let anns = club.ford(&[]).await;
    club.must(ANN, anns, Act::Sure(Confirmation::Concede)).await;
    let bobs = club.start("ford", &[(BOB, 0), (CAT, 1)]).await;
    club.must(CAT, bobs, dispatch("Saxons", "Bob, Bobbin, kaBob"))
        .await;

    let namesake = Person {
        id: BOB,
        name: "Ann".into(),
    };
    club.forget(zed("Ann")).await;
    says(&club.must(ANN, anns, Act::Play).await, "Ann conceded");
    club.forget(namesake).await;
    club.must(DAN, bobs, Act::Join(Side(0))).await;
    club.press(CAT, "Let Dan").await;
    says(
        &club.must(DAN, bobs, Act::History(0)).await,
        "“Anonymous, Bobbin, kaBob”",
    );
}

#[tokio::test]
async fn a_forgotten_umpire_holds_nothing_up_and_can_be_replaced() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::Hold(true)).await;
    club.must(BOB, game, dispatch("Saxons", "Yield")).await;
    club.order(BOB, game, "pass").await;
    assert_eq!(club.due(game).await, []);

    club.forget(person(UMA)).await;
    club.wait(0).await;
    assert_eq!(club.due(game).await, [ANN]);
    assert!(club.read_by(ANN, 0).contains("“Yield”"));

    let appoint = ServerAct::Umpire {
        code: game.to_string(),
        successor: person(DAN),
    };
    club.ask(MOD, Request::Server(appoint)).await;
    for user in [DAN, ANN, BOB] {
        club.press(user, "Accept").await;
    }
    club.must(DAN, game, Act::Desk(Desk::Inbox)).await;
}

#[tokio::test]
async fn a_dm_on_its_way_does_not_bring_a_user_back() {
    let mut club = Club::new().await;
    for act in [
        DeckAct::New(Default::default()),
        DeckAct::Deal { count: 1, to: None },
    ] {
        club.unposted(NAME, Request::Deck(act)).await;
    }
    let post = club.umpire.next_post(Queue::User(ZED)).await.unwrap();
    let post = post.filter(|post| matches!(post.route, Route::Dm { .. }));

    club.forget(zed(NAME)).await;
    let delivery = Delivery::Done {
        channel: DM,
        message: MessageId(1),
    };
    club.umpire.settle(post.unwrap(), delivery).await.unwrap();
    assert_eq!(club.columns_holding(&traces()).await, [].into());
}

#[tokio::test]
async fn a_long_read_only_puts_off_the_emptying_of_the_wal() {
    let mut club = Club::new().await;
    club.against_zed(false).await;
    let pool = sqlx::SqlitePool::connect(&url(club.folder.path())).await;
    let mut reading = pool.unwrap().begin().await.unwrap();
    let read = sqlx::query("SELECT * FROM games").execute(&mut *reading);
    read.await.unwrap();

    club.forget(zed(NAME)).await;
    let wal = club.folder.path().join("games.db-wal");
    assert!(holds(&std::fs::read(&wal).unwrap(), b"Zebedee"));
    reading.commit().await.unwrap();
    club.wait(MINUTE).await;
    assert!(!holds(&club.files(), b"Zebedee"));
}

#[tokio::test]
async fn a_game_that_cannot_be_played_is_still_erased() {
    let mut club = Club::new().await;
    club.against_zed(false).await;
    club.sql("UPDATE history SET state = x'0100000010c1'").await;
    club.restart(0).await;

    club.forget(zed(NAME)).await;
    assert_eq!(club.columns_holding(&traces()).await, [].into());
}

//! The club, with a campaign to run.

use sandtable_core::{Options, snapshot};
use sandtable_games::Rules;
use sandtable_umpire::{Act, CampaignAct, GameId, NewCampaign, Request, Screen, UserId};

use crate::club::{ANN, BOB, Club, UMA, labels, person, says};

pub fn request(act: CampaignAct) -> Request {
    Request::Campaign { code: None, act }
}

pub fn record(winner: &str, lost: &str) -> CampaignAct {
    CampaignAct::Record {
        battle: None,
        winner: winner.into(),
        lost: Some(lost.into()),
        story: None,
    }
}

pub fn correct(battle: u16, winner: Option<&str>, lost: Option<&str>) -> CampaignAct {
    CampaignAct::Correct {
        battle: Some(battle),
        winner: winner.map(Into::into),
        lost: lost.map(Into::into),
    }
}

pub fn replace(leaver: UserId, successor: UserId) -> CampaignAct {
    CampaignAct::Replace {
        leaver: person(leaver),
        successor: Some(person(successor)),
    }
}

impl Club {
    /// A campaign that Uma umpires, with Ann on its first side and Bob on its second.
    pub async fn with_campaign(campaign: &str) -> Club {
        let mut club = Club::new().await;
        club.found(campaign).await;
        club
    }

    pub async fn found(&mut self, campaign: &str) {
        let new = NewCampaign {
            campaign: campaign.into(),
            pace: None,
            umpire: true,
        };
        says(
            &self.ask(UMA, Request::NewCampaign(new)).await,
            "The campaign is open",
        );
        let opening = self.latest("Next battle");
        for (user, join) in [ANN, BOB].into_iter().zip(labels(&opening)) {
            says(&self.tap(user, &opening, join).await, "You play for");
        }
    }

    pub async fn campaign(&mut self, user: UserId, act: CampaignAct) -> Screen {
        self.ask(user, request(act)).await
    }

    /// Does something as the keeper, which must not be refused.
    pub async fn keep(&mut self, act: CampaignAct) -> Screen {
        let screen = self.campaign(UMA, act.clone()).await;
        assert!(!screen.refused, "{act:?}: {}", screen.text);
        screen
    }

    pub async fn lobby(&mut self) -> GameId {
        self.keep(CampaignAct::Next).await;
        self.newest_game()
    }

    pub async fn battle(&mut self) -> GameId {
        let game = self.lobby().await;
        self.must(UMA, game, Act::Start).await;
        game
    }

    /// The names of the counters that the umpire sees in the lobby's picture or the game.
    pub async fn pieces(&mut self, game: GameId) -> String {
        let board = self.must(UMA, game, Act::Board).await;
        board.picture.unwrap().words.join("\n")
    }

    pub fn order_of_battle(&self) -> Screen {
        let sent = self
            .sent
            .iter()
            .rfind(|sent| sent.screen.title.starts_with("Battle "));
        sent.unwrap().screen.clone()
    }

    /// The rules of the open game, with the rosters that were sent to it.
    pub async fn stored_rules(&self) -> Box<dyn Rules> {
        #[derive(serde::Deserialize)]
        struct Record {
            options: Options,
        }

        let pool = sqlx::SqlitePool::connect(&crate::club::url(self.folder.path()))
            .await
            .unwrap();
        let query =
            "SELECT text, record FROM games JOIN scenarios ON hash = scenario WHERE ended IS NULL";
        let (text, record): (String, Vec<u8>) =
            sqlx::query_as(query).fetch_one(&pool).await.unwrap();
        let record = lz4_flex::block::decompress_size_prepended(&record).unwrap();
        let Record { options } = snapshot::read(&record).unwrap();
        sandtable_games::load(&text, &options).unwrap()
    }
}

//! The images under uploaded maps: who can use one, and for how long it is kept.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use sandtable_umpire::{
    Act, Confirmation, File, Request, Screen, ServerId, UploadAct, UploadKind, UserId,
};

use crate::club::*;

const ID: &str = "the-road-to-aldern";

/// The manual's example.
fn scenario() -> String {
    let page = std::fs::read_to_string(top().join("docs/picture-maps.md")).unwrap();
    page.split("```").nth(1).unwrap()["toml\n".len()..].to_owned()
}

fn picture(shade: u8) -> Option<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_pixel(48, 36, Rgb([shade, 0, 0]));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    Some(bytes.into_inner())
}

/// The name of the image under a screen's board.
fn underlay(screen: &Screen) -> String {
    assert!(!screen.refused, "{}", screen.text);
    let map = &screen.picture.as_ref().unwrap().boards[0].map;
    map.underlay.as_ref().unwrap().name.clone()
}

impl Club {
    async fn manage(&mut self, user: UserId, act: UploadAct) -> Screen {
        self.ask(user, Request::Uploads(UploadKind::Scenario, act))
            .await
    }

    async fn upload_map(&mut self, user: UserId, text: &str, image: Option<Vec<u8>>) -> Screen {
        let file = |bytes| File {
            name: "attached".to_owned(),
            bytes,
        };
        let act = UploadAct::Upload {
            file: file(text.into()),
            image: image.map(file),
            shared: true,
        };
        self.manage(user, act).await
    }

    async fn keeps(&self, name: &str) -> bool {
        self.umpire.image(name).await.unwrap().is_some()
    }

    async fn after_days(&mut self, days: i64) {
        self.clock.advance(days * DAY);
        self.wait(0).await;
    }
}

#[tokio::test]
async fn a_map_campaign_is_played_on_an_image_which_it_keeps() {
    let mut club = Club::new().await;
    let page = std::fs::read_to_string(top().join("docs/map-campaigns.md")).unwrap();
    let drawn = &page.split("```").nth(1).unwrap()["toml\n".len()..];
    let ((head, _), (_, rest)) = drawn
        .split_once("map = ")
        .zip(drawn.split_once("places = "))
        .unwrap();
    let file = |bytes| File {
        name: "attached".to_owned(),
        bytes,
    };
    let upload = UploadAct::Upload {
        file: file(
            format!("{head}image_grid = {{ columns = 8, rows = 6 }}\nplaces = {rest}").into(),
        ),
        image: picture(1).map(file),
        shared: true,
    };
    let manage = |act| Request::Uploads(UploadKind::Campaign, act);
    let name = underlay(&club.ask(ANN, manage(upload)).await);

    let id = "the-two-valleys".to_owned();
    let new = sandtable_umpire::NewCampaign {
        campaign: id.clone(),
        ..Default::default()
    };
    club.ask(BOB, Request::NewCampaign(new)).await;
    let map = club.newest_game();
    club.must(BOB, map, Act::Join(sandtable_core::Side(0)))
        .await;
    club.must(BOB, map, Act::Start).await;
    club.ask(ANN, manage(UploadAct::Delete(id))).await;
    assert_eq!(
        underlay(&club.order(BOB, map, "march Host to Mill").await),
        name
    );
    assert!(club.keeps(&name).await);
}

#[tokio::test]
async fn an_image_is_kept_once_while_its_grid_is_lined_up_and_is_exported_with_its_file() {
    let mut club = Club::new().await;
    let unnamed = scenario().replace("image = \"map.png\"\n", "");
    let accepted = club.upload_map(ANN, &unnamed, picture(1)).await;
    says(&accepted, "The image is 48 by 36 pixels.");
    let name = underlay(&accepted);

    let lined_up = scenario().replace("rows = 18", "rows = 18, left = 12");
    let replaced = club.upload_map(ANN, &lined_up, None).await;
    says(&replaced, "24 rows would keep its shape");
    let another = scenario().replace("The Road", "A Road");
    assert_eq!(underlay(&replaced), name);
    assert_eq!(
        underlay(&club.upload_map(ANN, &another, picture(1)).await),
        name
    );

    let files = club
        .manage(BOB, UploadAct::Export(ID.to_owned()))
        .await
        .files;
    let text = String::from_utf8(files[0].bytes.clone()).unwrap();
    assert!(text.contains(&format!(
        "\"{name}\"\nimage_size = {{ width = 48, height = 36 }}\n"
    )));
    assert_eq!(files[1].name, name);

    // Knowing its name does not make it Bob's, but a copy is his own.
    let text = text.replace("The Road", "Bob's Road");
    refuses(
        &club.upload_map(BOB, &text, None).await,
        "with the image attached",
    );
    let copy = club
        .upload_map(BOB, &text, Some(files[1].bytes.clone()))
        .await;
    assert_ne!(underlay(&copy), name);
}

#[tokio::test]
async fn a_fault_in_the_image_or_its_keys_saves_nothing() {
    let mut club = Club::new().await;
    let (text, ford) = (
        scenario(),
        club.umpire.library().scenario("ford").unwrap().text.clone(),
    );
    let unnamed = text.replace("image = \"map.png\"\n", "");
    let with_map = text.replace("turns = 8", "turns = 8\nmap = '''\n..\n..\n'''");
    let cut_short = picture(1).map(|bytes| bytes[..60].to_vec());
    for (text, image, fault) in [
        (text.clone(), Some(b"GIF89a".to_vec()), "not a PNG"),
        (text.clone(), cut_short, "damaged"),
        (text.clone(), None, "with the image attached"),
        (unnamed.clone(), None, "\"map\" is missing"),
        (unnamed.replace("M9", "Z9"), picture(1), "attached:7:"),
        (
            text.replace(", rows = 18", ""),
            picture(1),
            "how many cells",
        ),
        (
            text.replace("rows = 18", "rows = 18, left = 48"),
            picture(1),
            "starts beyond",
        ),
        (
            text.replace("rows = 18", "rows = 18, top = 9, bottom = 9"),
            picture(1),
            "bottom more than top",
        ),
        (with_map, picture(1), "24 columns, and the map has 2"),
        (ford, picture(1), "cannot have an image"),
    ] {
        refuses(&club.upload_map(ANN, &text, image).await, fault);
    }
    says(&club.manage(ANN, UploadAct::List(0)).await, "adds your own");
}

#[tokio::test]
async fn a_game_keeps_its_image_until_a_month_after_its_end() {
    let mut club = Club::new().await;
    let unplayed = underlay(&club.upload_map(ANN, &scenario(), picture(1)).await);
    let played = underlay(&club.upload_map(ANN, &scenario(), picture(2)).await);
    assert!(!club.keeps(&unplayed).await);

    let game = club.start(ID, &[(ANN, 0), (BOB, 1)]).await;
    let latest = underlay(&club.upload_map(ANN, &scenario(), picture(3)).await);
    assert_eq!(underlay(&club.must(BOB, game, Act::Board).await), played);
    let deleted = club.manage(ANN, UploadAct::Delete(ID.to_owned())).await;
    assert_eq!(deleted.files[1].name, latest);
    assert!(!club.keeps(&latest).await);

    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    club.after_days(29).await;
    assert!(club.keeps(&played).await);
    club.after_days(2).await;
    assert!(!club.keeps(&played).await);
}

#[tokio::test]
async fn images_go_with_their_author_once_no_game_is_on_them_and_with_their_server() {
    let mut club = Club::new().await;
    let titled = |title| scenario().replace("The Road", title);
    let played = underlay(&club.upload_map(CAT, &scenario(), picture(1)).await);
    let idle = underlay(&club.upload_map(CAT, &titled("Idle"), picture(2)).await);
    let others = underlay(&club.upload_map(DAN, &titled("Other"), picture(2)).await);
    let game = club.start(ID, &[(ANN, 0), (BOB, 1)]).await;

    says(&club.umpire.forget(person(CAT)).await, "You are forgotten");
    assert!(club.keeps(&played).await && !club.keeps(&idle).await);
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    club.after_days(1).await;
    assert!(!club.keeps(&played).await && club.keeps(&others).await);

    club.umpire.removed_from(ServerId(1)).await.unwrap();
    club.after_days(31).await;
    assert!(!club.keeps(&others).await);
}

#[tokio::test]
async fn an_author_with_twenty_images_can_replace_one_but_not_add_one() {
    let mut club = Club::new().await;
    underlay(&club.upload_map(ANN, &scenario(), picture(1)).await);
    club.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 19)
        INSERT INTO images SELECT 'old-' || i, 1, 0, 1e15, 1, 1, x'' FROM n",
    )
    .await;
    let another = scenario().replace("The Road", "A Road");
    refuses(
        &club.upload_map(ANN, &another, picture(2)).await,
        "You have 20 images",
    );
    underlay(&club.upload_map(ANN, &scenario(), picture(2)).await);
    underlay(&club.upload_map(BOB, &another, picture(2)).await);
}

//! A campaign's standings, rosters and chronicle. All of it is public: a battle adds to it only
//! once its game is over and has shown what was hidden.

use sandtable_core::{Verdict, prose, scene::Ink};

use super::pages;
use crate::{
    Act, Button, CampaignAct, CampaignPlan, ChannelId, Screen, Span, Style, TEXT_LIMIT, Text,
    campaign::{Campaign, Chapter, Health, OrderOfBattle, Progress},
    model::{
        game::Game,
        ledger::{Offer, Place},
        screen::{bold, code, text},
    },
};

/// The most characters for what became of the rosters in one battle.
const FATES: usize = 1000;

/// A short message that names its campaign.
pub(crate) fn about(campaign: &Campaign, text: impl Into<Text>) -> Screen {
    Screen {
        footer: campaign.ledger.name(),
        accent: Ink::Gold,
        ..Screen::saying(text)
    }
}

fn button(campaign: &Campaign, label: &str, style: Style, act: CampaignAct) -> Button {
    campaign.ledger.id.button(label, style, Act::Campaign(act))
}

/// The map under some words, with the standings and all that can be done next.
fn overview(campaign: &Campaign, mut text: Text, battle: Option<(ChannelId, bool)>) -> Screen {
    let (ledger, plan, progress) = (&campaign.ledger, &campaign.plan, campaign.progress());
    let mut standings = Text::default();
    for side in plan.all_sides() {
        standings.line(text![
            bold(plan.side_name(side)),
            format!(": {}", progress.standing(side))
        ]);
        ledger
            .team(side)
            .for_each(|person| standings.push(text![" · ", person]));
    }
    let office = if ledger.umpired { "Umpire" } else { "Run by" };
    standings.line(text![bold(office), ": ", &ledger.keeper]);
    text.paragraph(standings);
    text.paragraph(outlook(campaign, &progress, battle));

    let is_open = |side: &_| {
        progress.next.is_some()
            && (ledger.results.is_empty() || ledger.team(*side).next().is_none())
    };
    let joins = plan.all_sides().filter(is_open).map(|side| {
        let name = plan.side_name(side);
        button(
            campaign,
            &format!("Join {name}"),
            Style::Main,
            CampaignAct::Join(name.to_owned()),
        )
    });
    let others = [
        (progress.next.is_some() && battle.is_none())
            .then(|| button(campaign, "Next battle", Style::Go, CampaignAct::Next)),
        Some(button(
            campaign,
            "Rosters",
            Style::Plain,
            CampaignAct::Roster(0),
        )),
        (!ledger.results.is_empty()).then(|| {
            button(
                campaign,
                "Chronicle",
                Style::Plain,
                CampaignAct::Chronicle(0),
            )
        }),
    ];
    Screen {
        title: plan.title.clone(),
        picture: Some(progress.picture()),
        ..about(campaign, text)
    }
    .with(joins)
    .with(others.into_iter().flatten())
}

/// The battle to come, or how the campaign ended.
fn outlook(campaign: &Campaign, progress: &Progress, battle: Option<(ChannelId, bool)>) -> Text {
    let Some(next) = progress.next_battle() else {
        let mut text = text![bold(format!(
            "The campaign is over. {}.",
            progress.caption()
        ))];
        match (&campaign.ledger.ended_by, progress.victor()) {
            (Some(person), _) => text.line(text![person, " ended it early."]),
            (None, Some(side)) => text.line(
                campaign.plan.hosts[side.index()]
                    .triumph
                    .clone()
                    .unwrap_or_default(),
            ),
            (None, None) => {}
        }
        return text;
    };
    let worth = prose::count(next.points, "point", "points");
    let mut text = text![
        bold(progress.caption()),
        " (",
        code(prose::clip(next.scenario.trim(), 80)),
        format!("), worth {worth}")
    ];
    text.push(match battle {
        Some((room, true)) => text![", is being fought in ", Span::Channel(room), "."],
        Some((room, false)) => text![", has its lobby in ", Span::Channel(room), "."],
        None => ", is next. The computer takes any side that has no player.".into(),
    });
    text
}

/// What anyone may see of a campaign's file.
pub(crate) fn preview(plan: &CampaignPlan) -> Screen {
    let mut text = Text::from(plan.briefing.as_str());
    text.paragraph(text![bold("Sides"), ": ", prose::list(plan.sides(), "and")]);
    Screen {
        title: plan.title.clone(),
        footer: plan.credit.clone().unwrap_or_default(),
        accent: Ink::Gold,
        picture: Some(plan.picture()),
        ..Screen::saying(text)
    }
}

pub(crate) fn opening(campaign: &Campaign) -> Screen {
    let mut screen = overview(campaign, campaign.plan.briefing.as_str().into(), None);
    if let Some(credit) = &campaign.plan.credit {
        screen.footer = format!("{credit} · {}", campaign.ledger.id);
    }
    screen
}

/// `battle` is where the battle in hand is, and whether it has started.
pub(crate) fn status(campaign: &Campaign, battle: Option<(ChannelId, bool)>) -> Screen {
    let progress = campaign.progress();
    let text = match progress.chapters.last() {
        Some(last) => chapter(&progress, progress.chapters.len(), last),
        None => campaign.plan.briefing.as_str().into(),
    };
    overview(campaign, text, battle)
}

/// Some news, and the chronicle of the battle with this number if there is one.
pub(crate) fn bulletin(campaign: &Campaign, mut news: Text, number: usize) -> Screen {
    let progress = campaign.progress();
    if let Some(told) = number
        .checked_sub(1)
        .and_then(|index| progress.chapters.get(index))
    {
        news.paragraph(chapter(&progress, number, told));
    }
    overview(campaign, news, None)
}

fn chapter(progress: &Progress, number: usize, chapter: &Chapter) -> Text {
    let result = chapter.result;
    let verdict = match result.verdict {
        Verdict::Won(side) => format!("victory for {}", progress.plan.side_name(side)),
        Verdict::Drawn => "a draw".to_owned(),
        Verdict::Lost => "defeat".to_owned(),
    };
    let mut text = text![bold(format!(
        "{number}. {}: {verdict}",
        chapter.battle.name
    ))];
    if let Some(game) = result.game {
        text.push(text![" · ", code(game.to_string())]);
    }
    if result.corrected {
        text.push(" · corrected");
    }

    let account = [result.reason.as_str(), chapter.story.unwrap_or_default()].join(" ");
    let fates = chapter
        .fates
        .iter()
        .map(|fate| prose::clip(fate, FATES / chapter.fates.len()));
    for line in [prose::clip(account.trim(), 700)].into_iter().chain(fates) {
        if !line.is_empty() {
            text.line(line);
        }
    }
    text
}

/// One page of some lines. `act` opens a page.
fn leafed(
    campaign: &Campaign,
    title: &str,
    lines: Vec<Text>,
    page: u16,
    act: fn(u16) -> CampaignAct,
) -> Screen {
    let mut pages = pages(lines, TEXT_LIMIT);
    let last = pages.len() as u16 - 1;
    let page = page.min(last);
    let buttons = [
        (page > 0).then(|| button(campaign, "Previous", Style::Plain, act(page - 1))),
        (page < last).then(|| button(campaign, "More", Style::Plain, act(page + 1))),
        Some(button(campaign, "Map", Style::Plain, CampaignAct::Status)),
    ];
    Screen {
        title: title.to_owned(),
        ..about(campaign, pages.swap_remove(page.into()))
    }
    .with(buttons.into_iter().flatten())
}

pub(crate) fn chronicle(campaign: &Campaign, page: u16) -> Screen {
    let progress = campaign.progress();
    let mut lines = vec![campaign.plan.briefing.as_str().into()];
    let chapters = (1..)
        .zip(&progress.chapters)
        .map(|(number, told)| chapter(&progress, number, told));
    let ending = progress
        .next
        .is_none()
        .then(|| outlook(campaign, &progress, None));
    lines.extend(
        chapters
            .chain(ending)
            .map(|words| Text::joined([Text::from("\n"), words], "")),
    );
    leafed(
        campaign,
        "The chronicle",
        lines,
        page,
        CampaignAct::Chronicle,
    )
}

pub(crate) fn roster(campaign: &Campaign, page: u16) -> Screen {
    let (plan, progress) = (&campaign.plan, campaign.progress());
    let mut lines = Vec::new();
    for side in plan.all_sides() {
        let gap = if lines.is_empty() { "" } else { "\n" };
        lines.push(text![
            gap,
            bold(plan.side_name(side)),
            format!(" · {}", progress.standing(side))
        ]);
        for soldier in progress.roster(side).filter(|soldier| soldier.is_alive()) {
            let mut notes = vec![format!("{}, {}", soldier.name, soldier.role.name.trim())];
            notes.extend(
                (soldier.battles > 0).then(|| prose::count(soldier.battles, "battle", "battles")),
            );
            notes.extend(soldier.traits.iter().map(|earned| earned.name.clone()));
            notes.extend((soldier.health == Health::Wounded).then(|| "wounded".to_owned()));
            lines.push(notes.join(" · ").into());
        }
        let dead = progress.roster(side).filter(|soldier| !soldier.is_alive());
        let dead = prose::list(dead.map(|soldier| soldier.name), "and");
        lines.extend((!dead.is_empty()).then(|| format!("Lost: {dead}").into()));
    }

    lines.extend((!plan.traits.is_empty()).then(|| text!["\n", bold("Traits")]));
    for earned in &plan.traits {
        let needs = match earned.victories {
            0 => prose::count(earned.battles, "battle", "battles"),
            won if won >= earned.battles => prose::count(won, "victory", "victories"),
            won => format!("{} battles, {won} won", earned.battles),
        };
        let whom = match earned.roles.as_slice() {
            [] => String::new(),
            roles => format!(" as {}", prose::clip(&prose::list(roles, "or"), 200)),
        };
        lines.push(format!("{}, after {needs}{whom}: {}", earned.name, earned.about).into());
    }
    leafed(campaign, "The rosters", lines, page, CampaignAct::Roster)
}

/// Who fights a battle, under the names that its scenario gives the sides.
pub(crate) fn order_of_battle(campaign: &Campaign, order: &OrderOfBattle, game: &Game) -> Screen {
    let (mut text, room) = (Text::default(), 1800 / order.companies.len());
    for (seat, company) in game.sides().zip(&order.companies) {
        let (own, theirs) = (campaign.plan.side_name(company.side), game.side_name(seat));
        text.paragraph(bold(own));
        if own != theirs {
            text.push(format!(", who are {theirs} in this battle"));
        }
        campaign
            .ledger
            .team(company.side)
            .for_each(|person| text.push(text![" · ", person]));
        if !company.fielded.is_empty() {
            let fielded = company
                .fielded
                .iter()
                .map(|(name, what)| format!("{name} ({what})"));
            text.line(prose::clip(&prose::join(fielded, ", "), room));
        }
        if !company.missing.is_empty() {
            let missing = prose::clip(&prose::list(&company.missing, "and"), room / 4);
            text.line(format!("They fight without {missing}."));
        }
    }
    Screen {
        title: campaign.progress().caption(),
        ..about(campaign, text)
    }
}

/// The question for whoever must answer an offer.
pub(crate) fn offer(campaign: &Campaign, offer: &Offer) -> Screen {
    let (newcomer, name) = (&offer.newcomer, prose::clip(&offer.newcomer.name, 32));
    let (text, yes, no) = match &offer.place {
        &Place::On(side) => (
            text![
                newcomer,
                " asks to play for ",
                bold(campaign.plan.side_name(side)),
                "."
            ],
            format!("Let {name} in"),
            format!("Turn {name} away"),
        ),
        Place::Of { leaver, by } => (
            text![
                by,
                " offers ",
                newcomer,
                " the place of ",
                leaver,
                ". Accepting turns on DMs for its secrets."
            ],
            "Accept".to_owned(),
            "Decline".to_owned(),
        ),
    };
    about(campaign, text).with([
        button(campaign, &yes, Style::Go, CampaignAct::Accept(newcomer.id)),
        button(
            campaign,
            &no,
            Style::Danger,
            CampaignAct::Decline(newcomer.id),
        ),
    ])
}

fn sure(campaign: &Campaign, question: String, label: &str, act: CampaignAct) -> Screen {
    let screen = Screen {
        title: "Are you sure?".to_owned(),
        ..about(campaign, question)
    };
    screen.with([
        button(campaign, label, Style::Danger, act),
        button(campaign, "Back", Style::Plain, CampaignAct::Status),
    ])
}

pub(crate) fn are_you_sure(campaign: &Campaign) -> Screen {
    let question =
        "End this campaign now? The side with most points wins, and it cannot be taken up again.";
    sure(
        campaign,
        question.to_owned(),
        "End the campaign",
        CampaignAct::End { sure: true },
    )
}

pub(crate) fn sure_of_refight(campaign: &Campaign, number: usize) -> Screen {
    let question =
        format!("This strikes battle {number} out of the chronicle for good, to be fought again.");
    sure(
        campaign,
        question,
        "Strike it out",
        CampaignAct::StrikeOut(number as u16),
    )
}

pub(crate) fn sure_of_leaving(campaign: &Campaign) -> Screen {
    let question =
        "You will give up your side, and your seat in any battle. To come back you must ask.";
    sure(
        campaign,
        question.to_owned(),
        "Leave the campaign",
        CampaignAct::LeaveForGood,
    )
}

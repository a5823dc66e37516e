//! Lists the built-in scenarios, and checks a user's own.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use sandtable_core::{Options, Refusal, Rng, file::Problems, prose};
use sandtable_games::{Estimate, Forces, Trial};
use sandtable_umpire::{CampaignPlan, FileKind};
use serde_json::json;

use super::{Output, Source, require_extension, write_file};
use crate::embedded;

/// How long a file is played for, at most.
const TRIAL: Duration = Duration::from_secs(1);

fn describe(id: &str, source: &Source, estimate: Estimate) -> Result<Output> {
    let rules = source.rules(&Options::default())?;
    // Only starting a game shows that it can be set up.
    rules.start(&mut Rng::new(0));
    let (ruleset, title, lineup) = (
        rules.about().id,
        rules.heading().title.trim(),
        rules.lineup(),
    );
    let who = match lineup.sides.len() {
        1 => "co-operative".to_owned(),
        _ => prose::join(&lineup.sides, " v "),
    };
    let seats: Vec<&String> = lineup.seats.iter().map(|(name, _)| name).collect();
    let tags: Vec<&str> = rules.heading().tags.iter().map(|tag| tag.trim()).collect();
    Ok(Output {
        text: format!("{id:<12} {ruleset:<9} {title} ({who}): {estimate}"),
        json: json!({
            "id": id, "ruleset": ruleset, "title": title, "seats": seats, "tags": tags,
            "players": estimate.players, "minutes": estimate.minutes, "days": estimate.days,
        }),
    })
}

#[derive(clap::Args)]
pub(crate) struct Scenarios {
    /// Work out their players, minutes and days afresh, and write those to a file
    #[arg(long, value_name = "FILE.json")]
    estimate: Option<PathBuf>,
}

impl Scenarios {
    pub fn run(self) -> Result<Output> {
        if let Some(path) = &self.estimate {
            require_extension(path, "json")?;
        }
        let library = embedded::library();
        let described = library.scenarios().par_iter().map(|listed| {
            let source = Source {
                name: listed.id.clone(),
                text: listed.text.clone(),
                image: None,
            };
            let estimate = match listed.summary.estimate {
                Some(stored) if self.estimate.is_none() => stored,
                _ => Estimate::of(&source.text, Forces::Open, None).map_err(faults_of(&source))?,
            };
            let row = format!("  {}: {}", json!(listed.id), json!(estimate));
            Ok((row, describe(&listed.id, &source, estimate)?))
        });
        let (rows, outputs): (Vec<String>, Vec<Output>) = described.collect::<Result<_>>()?;
        if let Some(path) = &self.estimate {
            write_file(path, format!("{{\n{}\n}}\n", rows.join(",\n")).as_bytes())?;
        }
        Ok(Output {
            text: prose::join(outputs.iter().map(|it| &it.text), "\n"),
            json: outputs.into_iter().map(|it| it.json).collect(),
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct Check {
    /// A scenario, campaign or warband file
    file: String,
}

impl Check {
    pub fn run(self) -> Result<Output> {
        let source = Source::find(&self.file)?;
        match FileKind::of(&source.text).unwrap_or(FileKind::Scenario) {
            FileKind::Scenario => check_scenario(&source),
            FileKind::Campaign if FileKind::is_map(&source.text) => check_map(&source),
            FileKind::Campaign => check_campaign(&source),
            FileKind::Warband => check_warband(&source),
        }
    }
}

fn faults_of(source: &Source) -> impl Fn(Problems) -> anyhow::Error {
    |problems| anyhow!(problems.explain(&source.name, &source.text))
}

fn check_scenario(source: &Source) -> Result<Output> {
    Trial::of(&source.text, TRIAL).map_err(faults_of(source))?;
    let estimate =
        Estimate::of(&source.text, Forces::Open, Some(TRIAL)).map_err(faults_of(source))?;
    let described = describe("valid:", source, estimate)?;
    let mut json = described.json;
    json["id"] = source.name.as_str().into();
    let text = prose::join(described.text.split_whitespace(), " ");
    with_image_review(source, Output { text, json })
}

fn with_image_review(source: &Source, mut output: Output) -> Result<Output> {
    if let Some(review) = source.review_image(&source.rules(&Options::default())?.cover())? {
        output.text += &format!("\n{review}");
        output.json["image"] = review.into();
    }
    Ok(output)
}

fn check_map(source: &Source) -> Result<Output> {
    Trial::of(&source.text, TRIAL).map_err(faults_of(source))?;
    let rules = source.rules(&Options::default())?;
    let (title, sides) = (rules.heading().title.trim(), &rules.lineup().sides);
    let valid = valid_campaign(source, title, sides.iter().map(String::as_str));
    with_image_review(source, valid)
}

fn valid_campaign<'a>(
    source: &Source,
    title: &str,
    sides: impl Iterator<Item = &'a str>,
) -> Output {
    let (kind, sides) = (CampaignPlan::KIND, Vec::from_iter(sides));
    Output {
        text: format!("valid: {kind} {title} ({})", sides.join(" v ")),
        json: json!({ "id": source.name, "ruleset": kind, "title": title, "seats": sides }),
    }
}

fn check_warband(source: &Source) -> Result<Output> {
    let (ruleset, recruiting) =
        sandtable_games::recruiting(&source.text).map_err(faults_of(source))?;
    let band = (recruiting.review)(&source.text).map_err(faults_of(source))?;
    let (name, points, limit) = (band.name, band.points, band.limit);
    Ok(Output {
        text: format!("valid: {ruleset} warband {name} ({points} of {limit} points)"),
        json: json!({ "id": source.name, "ruleset": ruleset, "warband": name, "points": points, "limit": limit }),
    })
}

/// A battle's scenario is the file `ID.toml` beside the campaign's, or else a built-in one.
fn check_campaign(source: &Source) -> Result<Output> {
    let library = embedded::library();
    let scenario = |id: &str| {
        let beside = Path::new(&source.name).with_file_name(format!("{id}.toml"));
        if beside.is_file() {
            let text =
                super::source::read(&beside).map_err(|error| Refusal::new(error.to_string()))?;
            sandtable_games::load_new(&text, &Options::default())
                .map_err(|faults| format!("That scenario has a fault. {}", faults.summary()))?;
            Ok(text)
        } else {
            library.scenario(id).map(|listed| listed.text.clone())
        }
    };
    let explain = |it| anyhow!(FileKind::Campaign.explain(&it, &source.name, &source.text));
    let plan = CampaignPlan::read_new(&source.text).map_err(explain)?;
    plan.check(plan.scenarios().map(scenario).collect())
        .map_err(faults_of(source))?;
    Ok(valid_campaign(source, &plan.title, plan.sides()))
}

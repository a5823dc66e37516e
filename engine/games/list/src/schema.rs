//! One JSON Schema for the scenario files of every ruleset.

use schemars::{Schema, generate::SchemaSettings, json_schema};

use crate::RULESETS;

/// For editors. It is in draft 7, which they all know, and has the standard spellings alone.
pub fn schema() -> Schema {
    let settings = SchemaSettings::draft07();
    let dialect = settings.meta_schema.clone();
    let mut generator = settings.into_generator();
    let case = |kind: &crate::Kind| {
        json_schema!({
            "if": { "properties": { "ruleset": { "const": kind.about.id } } },
            "then": (kind.schema)(&mut generator),
        })
    };
    let cases: Vec<Schema> = RULESETS.iter().map(case).collect();
    let ids: Vec<&str> = RULESETS.iter().map(|kind| kind.about.id).collect();
    json_schema!({
        "$schema": dialect,
        "title": "Sandtable scenario",
        "type": "object",
        "properties": { "ruleset": { "enum": ids } },
        "required": ["ruleset"],
        "allOf": cases,
        "definitions": generator.take_definitions(true),
    })
}

/// The same for the file of a map campaign.
pub fn campaign_schema() -> Schema {
    let settings = SchemaSettings::draft07();
    let dialect = settings.meta_schema.clone();
    let mut generator = settings.into_generator();
    let mut schema = (crate::CAMPAIGN.schema)(&mut generator);
    schema.insert("$schema".to_owned(), dialect.as_deref().into());
    let definitions = generator.take_definitions(true);
    schema.insert("definitions".to_owned(), definitions.into());
    schema
}

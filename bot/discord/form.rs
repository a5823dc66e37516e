//! Lays a screen's form out as a Discord modal.

use sandtable_core::prose::clip;
use sandtable_umpire::Screen;
use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateInputText, CreateModal, InputTextStyle};

const TITLE: usize = 45;
const LABEL: usize = 45;
const PLACEHOLDER: usize = 100;
const FIELDS: usize = 5;
const TEXT: usize = 4000;

/// Its fields are in action rows. Serenity's gateway would accept a modal whose fields are in Label
/// components, but throw their text away before we saw it.
pub fn modal(screen: &Screen) -> Option<Value> {
    let (form, button) = (screen.form.as_ref()?, screen.buttons().next()?);
    let fields = form.fields.iter().take(FIELDS).enumerate();
    let rows = fields.map(|(index, field)| {
        let (label, id) = (clip(&field.label, LABEL), index.to_string());
        let input = CreateInputText::new(InputTextStyle::Paragraph, label, id)
            .placeholder(clip(&field.hint, PLACEHOLDER))
            .required(!field.is_optional)
            .max_length(field.limit.min(TEXT) as u16);
        CreateActionRow::InputText(match field.text.as_str() {
            "" => input,
            text => input.value(text),
        })
    });
    let modal = CreateModal::new(&button.id, clip(&form.title, TITLE));
    Some(json!(modal.components(rows.collect())))
}

//! Forms, in which a dispatch or a question is written.

use serde_json::json;

use crate::{
    game::{Game, SCENARIO},
    stand_in::{Discord, Kind},
};

#[test]
fn a_dispatch_with_no_text_opens_a_form_that_outlasts_a_restart() {
    let discord = Discord::start();
    let [alice, bob] = Game::start(&discord).players;
    assert!(alice.run("/game ask").says("no umpire to ask"));

    let form = alice.form(alice.send_command("/game dispatch to:vik"));
    let input = &form["components"][0]["components"][0];
    assert!(input["label"] == "A dispatch for Vikings" && input["style"] == 2);

    discord.crash_bot();
    assert!(alice.submit(&form, " \n").says("Write something"));
    assert!(alice.submit(&form, "Yield\nor die").says("delivered"));
    bob.wait_for_words("Yield or die");

    // Discord's newer layout reaches us only if serenity cannot read the interaction.
    let input = json!({ "type": 4, "id": 2, "custom_id": "0", "value": "Parley" });
    let labels = json!([{ "type": 18, "id": 1, "component": input }]);
    let data = json!({ "custom_id": form["custom_id"], "components": labels });
    let send = || alice.answer(alice.send(5, data.clone(), None));
    assert!(send().says("did not pass on"));
    discord.wait_for_log("A form came without its text");
    discord.world().decorated.push(alice.id);
    assert!(send().says("delivered"));
    bob.wait_for_words("Parley");
}

#[test]
fn a_button_opens_a_form_too() {
    let discord = Discord::start();
    let [alice, bob] = Game::start(&discord).players;
    let elsewhere = discord.world().add_channel(Kind::Text);
    Game::open(SCENARIO, [alice.at(elsewhere), bob]).begin();

    let which = alice.run("/game dispatch to:Vikings");
    let form = alice.form(alice.send_tap(&which, &which.buttons()[1]));
    assert!(alice.submit(&form, "At dawn").says("delivered"));
    bob.wait_for_words("At dawn");
}

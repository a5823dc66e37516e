//! A gateway that cannot be reached, or that hangs.

use crate::stand_in::{Discord, Hang};

#[test]
fn the_log_says_why_the_gateway_cannot_be_reached_until_it_can() {
    let discord = Discord::without_bot();
    let plain = discord.world().gateway_url.clone();
    // The stand-in speaks no TLS.
    discord.world().gateway_url = plain.replace("ws:", "wss:");
    discord.bot.start(&[]);
    let complaints = || discord.bot.log().matches("gateway (TLS failed").count();
    discord.wait("two complaints", |_| complaints() >= 2);
    assert!(discord.bot.log().contains("HTTPS_PROXY"));

    discord.world().gateway_url = plain;
    discord.wait_for_log("Connected to Discord");
}

#[test]
fn a_resume_goes_to_its_own_address_and_one_that_hangs_stops_the_clocks_and_is_given_up() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    discord.wait_for_log("Connected to Discord");
    discord.world().close_gateway(4000);
    assert!(alice.run("/help").says("/game new"));

    discord.world().hangs.push(Hang::BeforeUpgrade);
    discord.world().close_gateway(4000);
    discord.wait_for_log("No game's clock runs");
    assert!(alice.run("/help").says("/game new"));
    assert!(discord.bot.log().contains("gateway (timeout)"));
    assert_eq!(
        discord.world().connections,
        [("/", false), ("/resume", true), ("/", false)].map(|(at, was)| (at.into(), was))
    );
}

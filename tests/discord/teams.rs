//! Whole games between teams, in which everyone taps at the same moment.

use sandtable_core::Rng;

use crate::{
    game::is_due,
    stand_in::{Button, Discord, Message, User},
};

const GREEN: u64 = 3;
/// Far more than a game takes.
const MOST_ROUNDS: usize = 400;

/// A player, and the last panel that they were given.
#[derive(Clone)]
struct Hand<'a> {
    user: User<'a>,
    panel: Message,
}

fn buttons(panel: &Message, act: &str) -> Vec<Button> {
    let mut buttons = panel.buttons();
    buttons.retain(|button| button.id.contains(act));
    buttons
}

fn pieces(panel: &Message) -> Vec<Button> {
    let mut pages = buttons(panel, "\"Menu\"");
    pages.retain(|it| !it.label.ends_with('…') && !["Back", "Refresh"].contains(&&*it.label));
    pages
}

fn finisher(panel: &Message) -> Option<Button> {
    let mut finishers = buttons(panel, "\"Finish\"").into_iter();
    let confirmation = || buttons(panel, "\"Confirm\"").pop();
    finishers
        .rfind(|it| it.style == GREEN)
        .or_else(confirmation)
}

/// Everyone for whom a button is picked taps it, before anyone has an answer. Gives what each tapped.
fn all_tap<'a>(
    hands: &mut [Hand<'a>],
    mut pick: impl FnMut(usize, &Message) -> Option<Button>,
) -> Vec<(usize, Button)> {
    let mut taps = Vec::new();
    for (index, hand) in hands.iter().enumerate() {
        let sent = |it| (index, hand.user.send_tap(&hand.panel, &it), it);
        taps.extend(pick(index, &hand.panel).map(sent));
    }
    let answer = |(index, tap, button): (usize, u64, Button)| {
        hands[index].panel = hands[index].user.answer(tap);
        (index, button)
    };
    taps.into_iter().map(answer).collect()
}

fn refresh(hands: &mut [Hand]) {
    for hand in hands {
        hand.panel = hand.user.run("/game play");
    }
}

/// The order in a button's id, and the words that describe it, without the letter of its place.
fn meaning(button: &Button) -> (Option<&str>, Vec<&str>) {
    let words = button.label.split(" · ").filter(|part| part.len() > 1);
    (button.id.splitn(3, ',').nth(2), words.collect())
}

/// Each picks a piece and then an order for it. Returns how many orders were taken.
fn all_order(team: &mut [Hand], rng: &mut Rng) -> usize {
    let phase = |panel: &Message| panel.text().lines().last().map(str::to_owned);
    let before = team.to_vec();
    let picked = all_tap(team, |_, panel| {
        rng.pick(&pieces(panel)).filter(|_| is_due(panel)).cloned()
    });
    let orders = all_tap(team, |_, panel| {
        rng.pick(&buttons(panel, "\"Do\""))
            .filter(|_| is_due(panel))
            .cloned()
    });

    let mut taken = 0;
    for (index, order) in orders {
        let (hand, was) = (&team[index], &before[index].panel);
        if !is_due(&hand.panel) || phase(&hand.panel) != phase(was) {
            continue;
        }
        assert!(!hand.panel.says("out of date"), "{}", hand.panel);
        let page = picked.iter().find(|(by, _)| *by == index);
        match page.filter(|_| hand.panel.says("no longer be done")) {
            None => taken += 1,
            Some((_, page)) => {
                let now = hand.user.press(was, page).buttons();
                let is_same = |it: &Button| meaning(it) == meaning(&order);
                assert!(
                    !now.iter().any(is_same),
                    "{} was voided: {}",
                    order.label,
                    hand.panel
                );
            }
        }
    }
    taken
}

fn play(scenario: &str, each: usize) {
    let discord = Discord::start();
    let users = Vec::from_iter((0..2 * each).map(|it| discord.user(&format!("player{it}"))));
    users[0].run(&format!("/game new scenario:{scenario}"));
    let lobby = users[0].wait_for("the lobby", |post| post.button("Start").is_some());
    for (index, user) in users.iter().enumerate() {
        // Drawing their panels would take most of the test's time.
        user.run("/me set text_only:true");
        user.press(&lobby, &lobby.buttons()[index / each]);
    }
    let panel = users[0].tap(&lobby, "Start");
    let hand = |&user| Hand {
        user,
        panel: panel.clone(),
    };
    let mut hands: Vec<Hand> = users.iter().map(hand).collect();

    let (mut rng, mut taken, mut undone, mut waited) = (Rng::new(1), 0, 0, 0);
    for round in 0..MOST_ROUNDS {
        refresh(&mut hands);
        if hands[0].panel.says("You are in no game") {
            users[0].wait_for_words("Game over");
            assert!(
                taken > 10 && undone > 0 && waited > 0,
                "{taken} {undone} {waited}"
            );
            return;
        }
        let mut teams = hands.chunks_mut(each);
        let Some(team) = teams.find(|team| team.iter().any(|it| is_due(&it.panel))) else {
            continue;
        };

        if round % 3 == 0 {
            // One is ready at once, and nobody who has a piece to order loses the chance.
            let busy = Vec::from_iter(
                team.iter()
                    .map(|it| is_due(&it.panel) && !it.panel.says("None of your pieces")),
            );
            let (hasty, was) = (round / 3 % each, team.to_vec());
            let caption = team[hasty].panel.text().lines().last().map(str::to_owned);
            all_tap(team, |index, panel| {
                finisher(panel).filter(|_| index == hasty)
            });
            refresh(team);
            for (index, hand) in team
                .iter()
                .enumerate()
                .filter(|&(it, _)| it != hasty && busy[it])
            {
                let is_same = hand.panel.text().lines().last() == caption.as_deref();
                assert!(
                    is_due(&hand.panel) && is_same,
                    "cut off: {} from {}",
                    hand.panel,
                    was[index].panel
                );
                waited += 1;
            }
        }
        taken += all_order(team, &mut rng);

        // Whoever was last can take theirs back. The others' buttons do nothing.
        let undos = all_tap(team, |_, panel| {
            panel.button("Undo").filter(|_| round % 2 == 0)
        });
        let worked = undos
            .iter()
            .filter(|(it, _)| team[*it].panel.says("taken back"));
        let worked = worked.count();
        assert!(worked <= 1, "two players undid the side's last order");
        undone += worked;

        refresh(team);
        taken += all_order(team, &mut rng);
        refresh(team);
        for _ in 0..2 {
            all_tap(team, |_, panel| finisher(panel).filter(|_| is_due(panel)));
        }
    }
    panic!("{scenario} does not end: {}", hands[0].panel);
}

#[test]
fn three_against_three_storm_the_castle() {
    play("castle", 3);
}

#[test]
fn two_against_two_fight_for_the_ford() {
    play("ford", 2);
}

#[test]
fn two_against_two_fight_for_the_relay() {
    play("relay", 2);
}

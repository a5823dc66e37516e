//! A whole game that could lie behind a view.

use sandtable_core::{BySide, Rng, Side};

use crate::{
    Trenches,
    rules::{
        cards::Pile,
        front::{Post, Secrets, Spot, State},
        view::View,
    },
};

impl Trenches {
    pub(crate) fn imagined(&self, view: &View, rng: &mut Rng) -> State {
        let secrets = BySide::from_fn(|side| {
            view.secrets[side].unwrap_or_else(|| self.guess(view, side, rng))
        });
        State {
            front: view.front,
            secrets,
        }
    }

    fn guess(&self, view: &View, side: Side, rng: &mut Rng) -> Secrets {
        let spied = view.secrets[side.enemy()].and_then(|own| own.spied);
        let hand = spied.unwrap_or_default();
        let mut own = Secrets {
            deck: self.unseen(&view.front, side).minus(hand),
            hand,
            ..Secrets::default()
        };

        // The lowest marks choose first, since whatever fits them fits the others too.
        let mut posts: Vec<(Spot, Post)> = view.front.posts(side).filled().collect();
        posts.sort_by_key(|(_, post)| post.mark.unwrap_or(u8::MAX));
        for (spot, post) in posts {
            own.cards[spot] = post.shown.or_else(|| {
                let card = self.suspects(post, own.deck).draw(rng)?;
                own.deck.take(card).then_some(card)
            });
        }
        let rest: Pile = (hand.len()..view.hands[side])
            .map_while(|_| own.deck.draw(rng))
            .collect();
        own.hand = hand.plus(rest);

        if view.front.is_setting_up() && !view.front.due().contains(side.seat()) {
            self.random_set_up(side, &mut own, rng);
        }
        own
    }
}

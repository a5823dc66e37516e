//! "Walk on": a party goes from tile to tile in one direction, until it comes upon something.

use sandtable_core::{
    Deck, Missions,
    missions::{Deed, Drill, Errand, Footing, Task, Verb},
};

use crate::{
    Forest,
    rules::{
        order::{Order, Way},
        state::{Figure, Stage, Standing},
        view::View,
    },
};

impl Missions for Forest {
    const DRILL: Drill = Drill {
        verbs: &[Verb::Walk],
        brings_on: false,
        ..Drill::USUAL
    };

    /// A hand is secret, but there is no enemy to learn of it. In the dark (FO-50), parties are not
    /// to learn of each other.
    fn footing(&self, public: &View) -> Footing {
        Footing {
            is_phase: public.stage != Stage::Assault,
            has_secrets: self.dark,
            points: None,
        }
    }

    fn errand(&self, _: &View, _: &str, errand: Errand) -> Vec<Order> {
        match errand {
            Errand::Walk(dir) => vec![Order::Go(Way::Across(dir), Deck::EMPTY)],
            _ => Vec::new(),
        }
    }

    fn obstacle(&self, view: &View, _: &str, task: &Task) -> Option<&'static str> {
        let (&Task::Walk(dir), tile) = (task, view.own()?.at.tile) else {
            return None;
        };
        let is_stray_here =
            |it: &Figure| it.standing == Standing::Stray && it.at.is_some_and(|at| at.tile == tile);
        let edge = self.knowledge(view).edge(tile, dir);
        match () {
            () if view.layout.bands_on(tile).next().is_some() => Some("has met the enemy"),
            () if view.layout.those(is_stray_here).iter().next().is_some() => {
                Some("has found a stray")
            }
            () if view.landmarks[self.haven] == Some(tile) => Some("has come to the haven"),
            () if edge.is_some_and(|edge| edge.beyond().is_none()) => Some("has no way on"),
            () => None,
        }
    }

    fn deeds(&self, view: &View, order: &Order) -> Vec<(String, Deed)> {
        let (&Order::Go(way, _), Some(own)) = (order, view.own()) else {
            return Vec::new();
        };
        let task = way.side().map_or(Task::Hold, Task::Walk);
        let members = view.layout.members(own.seat).iter();
        (members.map(|who| (self.tag(who), Deed::Began(task.clone())))).collect()
    }
}

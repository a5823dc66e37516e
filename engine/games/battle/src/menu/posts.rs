//! The moves that a unit is offered. Each is lettered where an average die would take it.

use sandtable_core::{PieceId, Point};

use super::{Choice, act};
use crate::rules::{
    geometry::{Stance, distance},
    order::{Action, Aim},
    position::Position,
    terrain::Terrain,
};

/// How many of the nearest enemies a unit is offered an advance on.
const ADVANCES: usize = 2;

/// Somewhere to go, as far off as the best die allows.
struct Post {
    words: String,
    /// The enemy whose name ends the words.
    enemy: Option<PieceId>,
    goal: Point,
    /// Whether the words are true only if the unit gets all the way.
    is_exact: bool,
}

impl Post {
    fn new(words: impl Into<String>, goal: Point, is_exact: bool) -> Post {
        Post {
            words: words.into(),
            enemy: None,
            goal,
            is_exact,
        }
    }
}

impl Position<'_> {
    pub(super) fn advances(self, id: PieceId) -> impl Iterator<Item = Choice> {
        let enemies = self.foremost(|enemy| self.at(id).d2(self.at(enemy)));
        enemies.take(ADVANCES).filter_map(move |enemy| {
            let end = self.usual_mover(id).approach(self.at(enemy));
            let advance = act("Advance on", Action::march(id, Aim::Near(enemy), None));
            (end != self.at(id)).then(|| self.naming(advance, enemy).to(end))
        })
    }

    fn posts(self, id: PieceId) -> Vec<Post> {
        let (mover, field, from) = (self.hopeful_mover(id), &self.rules.field, self.stance(id));
        let mut posts = Vec::new();
        if let Some(objective) = &self.rules.objective {
            let goal = self.way_to(id, objective).at;
            let arrives = objective.contains(goal);
            let way = match objective.contains(from.at) {
                true => "Within",
                false if arrives => "To",
                false => "Toward",
            };
            posts.push(Post::new(
                format!("{way} {}", objective.name),
                goal,
                arrives,
            ));
        }
        posts.extend(self.way_round(id).map(|(enemy, goal)| Post {
            enemy: Some(enemy),
            ..Post::new("Outflank", goal, false)
        }));

        let cover = mover.cheapest(|end| i32::from(!field.terrain[end].is_shelter()));
        let words = match field.terrain[cover] {
            Terrain::Hill => "Onto the hill".to_owned(),
            terrain => format!("Into the {}", terrain.name()),
        };
        posts.push(Post::new(words, cover, true));

        let ways = [
            ("Straight ahead", 0),
            ("Swing left", -1),
            ("Swing right", 1),
            ("Fall back", 4),
        ];
        posts.extend(ways.map(|(words, eighths)| {
            let facing = from.facing.turned(eighths);
            let way = Stance { facing, ..from };
            let steps = f32::from(mover.movement) / 6.0 / distance(from.at, way.ahead(1));
            let goal = mover.approach(field.nearest_centre(way.ahead(steps as i16)));
            Post::new(words, goal, false)
        }));
        posts
    }

    /// Places worth going to, each reached facing the enemy.
    pub(super) fn postings(self, id: PieceId) -> Vec<Choice> {
        let (mut taken, mut choices) = (vec![self.at(id)], Vec::new());
        for post in self.posts(id) {
            let (end, need) = self.prospect(id, &post);
            if taken.contains(&end) {
                continue;
            }
            taken.push(end);
            let facing = self.on_guard(id, post.goal).facing;
            let choice = act(
                post.words,
                Action::march(id, Aim::To(post.goal), Some(facing)),
            );
            let choice = match post.enemy {
                Some(enemy) => self.naming(choice, enemy),
                None => choice,
            };
            let need = need.map_or(String::new(), |die| format!(" (needs {die}+)"));
            let choice = choice.detail(format!(", {end}{need}"));
            choices.push(choice.or(format!("To {end}{need}")).to(end));
        }
        choices
    }

    /// Where an average die takes a unit. If that would belie the post's words, it is where the
    /// least die that bears them out does, with that die.
    fn prospect(self, id: PieceId, post: &Post) -> (Point, Option<u8>) {
        let usual = self.usual_mover(id).approach(post.goal);
        let is_true = |end: Point| {
            let (terrain, objective) = (&self.rules.field.terrain, self.rules.objective.as_ref());
            match objective.filter(|objective| objective.contains(post.goal)) {
                Some(objective) => objective.contains(end),
                None => terrain[end] == terrain[post.goal],
            }
        };
        if !post.is_exact || is_true(usual) {
            return (usual, None);
        }
        let ends = [5, 6].map(|die| (self.mover(id, Some(die)).approach(post.goal), Some(die)));
        (ends.into_iter().find(|&(end, _)| is_true(end))).unwrap_or((usual, None))
    }
}

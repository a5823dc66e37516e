//! What a map campaign's battles do to its game, and how a battle's own game differs from others.

use sandtable_core::{
    Options, Refusal, Seats, Side,
    fixture::{Aftermath, Fixture, Venue},
    scene::Ink,
};

use super::{change::Change, inputs::Stop};
use crate::{
    Act, Caller, GameId, Span, Style, UserId,
    model::{
        battles::{BATTLE_MOVES, BattleOf, Hosted, fingerprint},
        fault::refuse,
        game::Game,
        outbox::OutboxRow,
        record::{Member, Stage},
        screen::{bold, text},
        story::Cause,
    },
    screens,
};

impl Game {
    /// The options of a battle's game, in which each side keeps its colour.
    pub fn battle_options(&self, fixture: &Fixture) -> Options {
        let colour = |&side: &Side| match self.rules.colours().paint(side) {
            Ink::Painted(_, colour) => Some(colour),
            _ => None,
        };
        Options {
            colours: fixture.sides.iter().filter_map(colour).collect(),
            ..fixture.options()
        }
    }
}

/// The campaign's part.
impl Change {
    /// Starts a battle's clock, and says where it is fought.
    pub fn host(&mut self, fixture: &Fixture, game: Option<GameId>) {
        let due = (self.now.moment).plus(BATTLE_MOVES * self.game.record.pace.seconds());
        let (print, battles) = (fingerprint(fixture), &mut self.record().battles);
        battles.retain(|it| it.fixture != print);
        battles.push(Hosted {
            fixture: print,
            game,
            due,
            is_overdue: false,
        });

        let mut words = text![
            bold(&fixture.title),
            format!(" (battle {}) ", fixture.number)
        ];
        words.push(match game {
            Some(id) => text![
                format!("has opened as game {id}, in "),
                Span::Channel(self.game.record.channel),
                "."
            ],
            None => text![
                "is fought on a real table. Either side types in its result with ",
                crate::own("/campaign record"),
                "."
            ],
        });
        let deadline = Span::Time(self.now.unix_of(due));
        words.push(text![
            " If it is not over ",
            deadline,
            ", the computer finishes it."
        ]);
        let play = game.map(|id| id.button("To the battle", Style::Main, Act::Play));
        self.post(OutboxRow::Notice {
            screen: screens::about(&self.game, words).with(play),
            ping: Vec::new(),
        });
    }

    /// Forgets the battles that a typed result, a ruling or a rewind has closed.
    pub(super) fn forget_closed_battles(&mut self) {
        if !self.game.record.battles.is_empty() && self.game.record.is_moving() {
            let open: Vec<u64> = self.game.shown.fixtures().iter().map(fingerprint).collect();
            (self.game.record.battles).retain(|it| open.contains(&it.fixture));
        }
    }

    /// Has a battle's game looked at again at once, or after one more move's time if it is overdue.
    pub fn look_again(&mut self, game: GameId, is_overdue: bool) {
        let grace = if is_overdue {
            self.game.record.pace.seconds()
        } else {
            0
        };
        let due = self.now.moment.plus(grace);
        for hosted in self
            .record()
            .battles
            .iter_mut()
            .filter(|it| it.game == Some(game))
        {
            (hosted.due, hosted.is_overdue) = (due, hosted.is_overdue || is_overdue);
        }
    }

    /// Takes in a battle's result, unless the campaign no longer waits for that battle.
    pub fn settle(&mut self, fixture: &Fixture, result: &Aftermath) -> Result<(), Refusal> {
        if self
            .game
            .battles_due()
            .iter()
            .any(|(open, _)| open == fixture)
        {
            let print = fingerprint(fixture);
            self.record().battles.retain(|it| it.fixture != print);
            let taken = self.take(
                |game, luck| Ok(game.truth.settle(fixture.number, result, luck)),
                |_| Cause::Battle(fixture.number),
            )?;
            self.advance(taken);
        }
        Ok(())
    }
}

/// The battle's part.
impl Change {
    /// Starts a new lobby as a campaign's battle, with its umpire and those who chose to play.
    pub fn join_battle(
        &mut self,
        map: &Game,
        fixture: &Fixture,
        opener: &Caller,
    ) -> Result<(), Stop> {
        let record = self.record();
        record.battle_of = Some(BattleOf {
            campaign: map.id,
            is_reported: false,
        });
        (record.level, record.unshared) = (map.record.level, map.record.unshared);
        record.desk.umpire.clone_from(&map.record.desk.umpire);
        record
            .desk
            .assistants
            .clone_from(&map.record.desk.assistants);
        for side in Side::BOTH {
            if matches!(fixture.venue, Venue::Game(played) if played[side]) {
                let team = map.record.team(fixture.sides[side]);
                (record.members).extend(team.map(|it| Member::new(it.person.clone(), side)));
            }
        }
        self.start(opener).map(drop)
    }

    /// A battle's seats are its factions', so only those who have had one can come back to it.
    pub(super) fn require_battle_allows(&self, user: UserId, act: &Act) -> Result<(), Refusal> {
        let record = &self.game.record;
        if let (Some(tie), &Act::Join(side)) = (record.battle_of, act)
            && !record.witnesses.contains(&(user, Some(side)))
            && !record.is_invited(user, side)
        {
            refuse!(
                "This is a battle of campaign {}, whose factions keep their players.",
                tie.campaign
            );
        }
        Ok(())
    }

    /// The rest of a campaign waits for its battle, so one missed deadline gives a seat away.
    pub(super) fn replace_absent(&mut self, seats: Seats) {
        self.give_to_computer(seats);
        let names = bold(screens::seat_names(&self.game, seats));
        self.notice(text![
            "The campaign is waiting for this battle, so the computer plays ",
            names,
            " until its player joins again."
        ]);
    }

    /// Gives every seat to the computer, and lets nothing hold the game up.
    pub fn run_out_of_time(&mut self) {
        if self.game.record.stage != Stage::Running {
            return;
        }
        self.vacate(self.game.lineup().all_seats());
        if !self.game.record.is_stranded() {
            self.unpause();
        }
        self.notice("This battle has had all the time that its campaign can give, so the computer plays it out.");
        self.set_holding(false);
    }
}

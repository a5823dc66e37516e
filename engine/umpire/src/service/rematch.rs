//! Opens a finished game's scenario again, with each player's place kept on the next side round.

use sandtable_core::{Options, Side};

use super::{transaction::Transaction, uploads::unshared};
use crate::{
    Act, Caller, GameId, Problem, Screen, Span, Umpire, UploadKind, UserId,
    model::{game::Game, record::Stage, screen::text, warband::Reviewed},
};

impl Game {
    fn next_side(&self, side: Side) -> Side {
        Side((side.0 + 1) % self.sides().count() as u8)
    }

    /// Each warband goes round with its players, if their new side can afford it.
    fn rematch_options(&self) -> Options {
        let warbands = self.record.options.warbands.iter();
        let moved = warbands.map(|(&side, file)| (self.next_side(side), file.clone()));
        let fits = |(side, file): &(Side, String)| {
            let points = Reviewed::of(file).ok().map(|it| it.review.points);
            (points.zip(self.rules.warband_points(*side)))
                .is_some_and(|(points, most)| points <= most)
        };
        Options {
            players: 0,
            warbands: moved.filter(fits).collect(),
            ..self.record.options.clone()
        }
    }
}

impl Umpire {
    pub(crate) async fn rematch(&self, caller: &Caller, id: GameId) -> Result<Screen, Problem> {
        let mut old = self.begin(id).await?;
        old.game.permit(caller, &Act::Rematch)?;
        let channel = old.game.record.channel;

        // The old game is stored first, so a crash leaves it naming a lobby that does not exist.
        let earlier = match old.game.record.rematch {
            Some(id) => match self.game(id).await {
                Ok(game) => Some(game),
                Err(Problem::Refused(_)) => None,
                Err(fault) => return Err(fault),
            },
            None => None,
        };
        if earlier.is_none_or(|it| matches!(it.record.stage, Stage::Closed(_))) {
            let change = self.open_again(caller, &old.game).await?;
            old.record().rematch = Some(change.game.id);
            // Until the lobby is stored, another press waits for its turn.
            self.commit(old).await?;
            self.commit(change).await?;
        }
        Ok(Screen::saying(text![
            "The lobby for the rematch is in ",
            Span::Channel(channel),
            "."
        ]))
    }

    async fn open_again(&self, caller: &Caller, game: &Game) -> Result<Transaction, Problem> {
        let (record, user) = (&game.record, caller.person.id);
        let author = self.unshared_author(game).await?;
        if author.is_some_and(|author| author != user) {
            return Err(unshared(UploadKind::Scenario).into());
        }

        let there = Caller {
            server: record.server,
            channel: record.channel,
            parent: (!record.threaded).then_some(record.channel),
            ..caller.clone()
        };
        let (source, options) = (game.source.clone(), game.rematch_options());
        let mut change = self.found(&there, source, options, record.pace).await?;
        let new = change.record();
        (new.level, new.unshared) = (record.level, author.is_some());
        for &side in record.options.warbands.keys() {
            let chooser = record.team(side).next().map_or(user, |it| it.person.id);
            new.fielded_by.insert(game.next_side(side), chooser);
        }

        if let Some(own) = record.member(user) {
            let side = game.next_side(own.side);
            change.run(|it| it.join_lobby(caller, side)).await?;
        } else {
            change.seat_umpire(&caller.person)?;
        }
        for member in &record.members {
            if ![user, UserId::ANONYMOUS].contains(&member.person.id) {
                let side = game.next_side(member.side);
                change.keep_place(&caller.person, member.person.clone(), side);
            }
        }
        Ok(change)
    }

    /// The only user who may open a game's scenario, if it is not shared.
    async fn unshared_author(&self, game: &Game) -> Result<Option<UserId>, Problem> {
        let record = &game.record;
        let upload = self.upload_behind(record.server, game.title(), &game.source.text);
        // A scenario that has a campaign's title, or its battle's, is another file.
        let is_scenario = !record.is_map() && record.battle_of.is_none();
        Ok(match upload.await? {
            Some(upload) if is_scenario => (!upload.shared).then_some(upload.author.id),
            _ => record.unshared.then_some(record.opener.id),
        })
    }
}

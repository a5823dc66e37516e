//! Fields a player's own warband in a lobby, in place of their side's force.

use sandtable_core::{Refusal, Side};

use crate::{
    Act, Screen, Style, UserId, WarbandAct,
    model::{
        fault::refuse,
        outbox::OutboxRow,
        screen::{bold, text},
        warband::{Kept, Reviewed},
    },
    play::{change::Change, inputs::Stop},
    screens,
};

impl Change {
    /// The side that a user may field a warband for, and the points that it may have.
    fn warband_limit(&self, user: UserId) -> Result<(Side, u16), Refusal> {
        let member = self
            .game
            .record
            .member(user)
            .expect("only a player may field one");
        match self.game.rules.warband_points(member.side) {
            Some(points) => Ok((member.side, points)),
            None => refuse!("In this scenario, your side must use its own force."),
        }
    }

    pub(super) fn offer_warbands(&self, user: UserId) -> Result<Screen, Stop> {
        let (game, (side, points)) = (&self.game, self.warband_limit(user)?);
        let ruleset = game.rules.about().id;
        let all = self.inputs.warbands(user)?;
        let fitting = all.into_iter().filter_map(|kept| {
            let reviewed = Reviewed::of(&kept.text).ok()?;
            let fits =
                reviewed.ruleset == ruleset && (1..=points).contains(&reviewed.review.points);
            let act = Act::Field(Some(kept.id));
            fits.then(|| game.id.button(reviewed.label(), Style::Main, act))
        });
        let new = WarbandAct::New {
            name: format!("My {points} points"),
            limit: points,
            ruleset: Some(ruleset.to_owned()),
        };
        let text = text![
            bold(game.side_name(side)),
            format!(
                " can field a warband of up to {points} points. Those of yours that fit are below."
            ),
        ];
        Ok(screens::about(game, text).with(fitting).with([
            new.button("Build one", Style::Plain),
            game.id
                .button("Use the scenario's force", Style::Plain, Act::Field(None)),
        ]))
    }

    /// The game keeps its own copy, so later changes to the warband do not reach it.
    pub(super) fn field(&mut self, user: UserId, id: Option<String>) -> Result<Screen, Stop> {
        let (side, _) = self.warband_limit(user)?;
        let record = &self.game.record;
        if let Some(first) = record.team(side).next().filter(|it| it.person.id != user) {
            refuse!(
                "{} joined this side first, and so chooses its force. /warband export gives you a file to send them.",
                first.person.name
            );
        }

        let mut options = record.options.clone();
        self.record().fielded_by.insert(side, user);
        let done = if let Some(id) = id {
            let kept = Kept::with_id(self.inputs.warbands(user)?, &id)?;
            options.warbands.insert(side, kept.text);
            "Your warband is fielded as it now stands, and the lobby shows it."
        } else {
            options.warbands.remove(&side);
            "Your side has the scenario's own force."
        };
        self.choose(options)?;
        self.post(OutboxRow::Lobby);
        Ok(screens::about(&self.game, done))
    }

    /// A side keeps a warband while whoever chose it is on that side. The computer's side keeps it
    /// while they are in the lobby.
    pub(super) fn withdraw_unchosen_warbands(&mut self) -> Result<(), Stop> {
        let record = &self.game.record;
        let is_unchosen = |&(&side, user): &(&Side, &UserId)| {
            let players = record.team(side).map(|member| &member.person);
            let team: Vec<UserId> = (players.chain(record.kept_for(side)))
                .map(|it| it.id)
                .collect();
            let choosers = if team.is_empty() {
                record.parties()
            } else {
                team
            };
            !choosers.contains(user)
        };
        let unchosen = record.fielded_by.iter().filter(is_unchosen);
        let unchosen: Vec<Side> = unchosen.map(|(&side, _)| side).collect();
        if unchosen.is_empty() {
            return Ok(());
        }

        let mut options = record.options.clone();
        options.warbands.retain(|side, _| !unchosen.contains(side));
        self.record()
            .fielded_by
            .retain(|side, _| !unchosen.contains(side));
        self.post(OutboxRow::Lobby);
        self.choose(options)
    }
}

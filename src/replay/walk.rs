//! Playing a replay again. Verifying, resuming, taking over and watching all take this one walk,
//! which stops at the first thing that differs from the record.

use super::{Ending, Placing, Replay, Venue};
use crate::games::GAMES;
use crate::level::Traits;
use crate::model::{Action, Event, Millis};
use crate::problem::Problem;
use crate::referee::{Entry, Referee, Stop};
use crate::rules::State;
use crate::script::{quietly, with_replay_limits};

/// What a replay that keeps the rules came to.
pub struct Verified {
    pub state: State,
    pub traits: Traits,
    /// False if another version of the dealer made the board, so that it had to be taken on trust.
    pub dealt_again: bool,
    /// See [`Replay::is_assisted`].
    pub assisted: bool,
    /// In a race, by racer. The rest is of the replay's own board.
    pub placings: Vec<Placing>,
}

/// Sees the game after each action and after each stretch of time, with what was shown.
pub(super) type Watcher<'a> = dyn FnMut(&Referee, Option<Action>, Vec<Event>) -> Result<(), Problem> + 'a;

pub(super) const EDITED: &str = "the file was edited or damaged";

impl Replay {
    /// The whole game, with its clock.
    pub(crate) fn resume(&self) -> Result<Referee, Problem> {
        let mut referee = self.referee_at(self.actions.len(), self.clock)?;
        self.finish(&mut referee, &mut |_, _, _| Ok(())).map(|()| referee)
    }

    /// The game after its first `actions` actions, with the clock at `clock` if that is later.
    pub(crate) fn referee_at(&self, actions: usize, clock: Millis) -> Result<Referee, Problem> {
        if self.race.is_some() {
            return Err(self.locate(Problem::said("race.not_alone", &[]), "race"));
        }
        let mut referee = self.start()?;
        self.walk(&mut referee, actions, clock, &mut |_, _, _| Ok(())).map(|()| referee)
    }

    /// `referee` has played all of it.
    pub(super) fn verified(&self, referee: &Referee) -> Verified {
        Verified {
            state: referee.state().clone(),
            traits: referee.level().traits,
            dealt_again: self.has_our_dealer(),
            assisted: self.is_assisted(),
            placings: Vec::new(),
        }
    }

    fn has_our_dealer(&self) -> bool {
        GAMES.iter().any(|spec| spec.name == self.game && spec.dealer_version == self.dealer)
    }

    /// What a shuffle gave, if that has to be taken on trust.
    pub(super) fn trusted_order<'a>(&self, entry: &'a Entry) -> Option<&'a [u16]> {
        (!self.has_our_dealer()).then_some(&entry.order[..])
    }

    /// The game before its first action, not yet compared with the record.
    pub(super) fn start_unchecked(&self) -> Result<Referee, Vec<Problem>> {
        let mut referee = replaying(|| {
            if self.has_our_dealer() {
                Referee::restart(self.bundle.clone(), self.seed)
            } else {
                Referee::start_on(self.bundle.clone(), self.seed, self.board.clone(), self.deals.clone())
            }
        })?;
        if self.race.is_some() {
            referee.enter_race();
        }
        Ok(referee)
    }

    pub(super) fn start(&self) -> Result<Referee, Problem> {
        let referee = self.start_unchecked().map_err(|problems| {
            let Some(cause) = problems.iter().find(|problem| problem.is_error()) else {
                return self.locate(Problem::error("this replay's level does not start"), "scripts");
            };
            let failure = if cause.could_not_check() {
                too_slow("the level's start", cause)
            } else {
                Problem::error(format!("this replay's level does not start: {}", cause.one_line()))
            };
            self.locate(failure, "scripts")
        })?;
        let level = referee.level();
        self.require([
            (level.spec.name == self.game, "game", "the level is of another game".into()),
            (referee.seed() == self.seed, "seed", format!("the level is not played on seed {}", self.seed)),
            (
                referee.dealt().codes() == self.board.codes(),
                "seed",
                format!("the recorded board is not the one that this level deals from seed {}", self.seed),
            ),
            (
                referee.opening_hash() == self.opening,
                "opening",
                "the game starts differently from the record: its seed or its scripts differ".into(),
            ),
            (
                self.players.len() == usize::from(level.traits.players.max(2)),
                "players",
                "the game has another number of players than the record".into(),
            ),
            (level.name == self.name, "name", "the level has another name".into()),
        ])?;
        Ok(referee)
    }

    /// After the last action: runs the clock to its end, and compares the result with the record.
    pub(super) fn finish(&self, venue: &mut impl Venue, watch: &mut Watcher) -> Result<(), Problem> {
        self.run_clock(venue, self.clock, watch)?;
        let referee = venue.referee();
        let (found, told) = (Ending::of(referee, self.origin), &self.result);
        let differs = |what: &str, found: &dyn ToString, told: &dyn ToString| {
            format!("the {what} is {}, but the record says {}", found.to_string(), told.to_string())
        };
        let now = referee.state().now;
        let deals_are_recorded =
            referee.script_deals().iter().all(|(key, deal)| self.deals.get(key) == Some(deal));
        self.require([
            (
                deals_are_recorded,
                "deals",
                "a board that a script dealt or shuffled differs from the record".into(),
            ),
            (now == self.clock, "clock", differs("clock", &now.0, &self.clock.0)),
            (
                found.status == told.status,
                "status",
                differs("game", &found.status.name(), &told.status.name()),
            ),
            (found.score == told.score, "score", differs("score", &found.score, &told.score)),
            (
                (found.winner, &found.winners) == (told.winner, &told.winners),
                "result",
                "the winner differs from the record".into(),
            ),
            (
                found.first_is_white == told.first_is_white,
                "result",
                "the players have other colours than in the record".into(),
            ),
            (
                found.board.codes() == told.board.codes(),
                "board",
                "the last board differs from the record".into(),
            ),
            (
                found.hash == told.hash,
                "hash",
                "the game ends differently from the record: its clock, origin or last actions differ".into(),
            ),
        ])
    }

    fn walk(
        &self,
        venue: &mut impl Venue,
        actions: usize,
        clock: Millis,
        watch: &mut Watcher,
    ) -> Result<(), Problem> {
        for index in 0..actions.min(self.actions.len()) {
            self.take_action(venue, index, watch)?;
        }
        self.run_clock(venue, clock, watch)
    }

    /// Waits for the time of the action with this index, and takes it.
    pub(super) fn take_action(
        &self,
        venue: &mut impl Venue,
        index: usize,
        watch: &mut Watcher,
    ) -> Result<(), Problem> {
        let entry = &self.actions[index];
        let stopped = |stop| self.locate_action(stopped_at(&action_named(index, entry), stop), index);
        wait(venue, entry.at, watch, &stopped)?;
        let order = self.trusted_order(entry);
        let events = replaying(|| venue.apply_with(entry.at, entry.action, order)).map_err(stopped)?;
        if let Some(cause) = venue.referee().log().last().and_then(|taken| difference(taken, entry)) {
            let differs = Problem::error(format!("{} {cause}", action_named(index, entry)));
            return Err(self.locate_action(differs, index).with_help(EDITED.to_owned()));
        }
        watch(venue.referee(), Some(entry.action), events)
    }

    fn run_clock(&self, venue: &mut impl Venue, clock: Millis, watch: &mut Watcher) -> Result<(), Problem> {
        let stopped = |stop| self.locate(stopped_at("the clock", stop), "clock");
        wait(venue, clock, watch, &stopped)
    }

    /// Fails at the first of these that does not hold, pointing at its field.
    fn require<const N: usize>(&self, checks: [(bool, &str, String); N]) -> Result<(), Problem> {
        let Some((_, field, message)) = checks.into_iter().find(|(holds, ..)| !holds) else { return Ok(()) };
        Err(self.locate(Problem::error(message).with_help(EDITED.to_owned()), field))
    }
}

/// A second at a time where scripts tick, so that the watcher sees each.
fn wait(
    venue: &mut impl Venue,
    to: Millis,
    watch: &mut Watcher,
    fail: &dyn Fn(Stop) -> Problem,
) -> Result<(), Problem> {
    while venue.referee().state().now < to && !venue.referee().state().is_over() {
        let before = venue.referee().state().now;
        let next = if venue.referee().ticks() { to.min(before.next_second()) } else { to };
        // Among three players or more, one may run out of time and the game go on.
        let next =
            venue.referee().state().deadline().filter(|&end| end > before).map_or(next, |end| end.min(next));
        let events = replaying(|| venue.advance(next)).map_err(fail)?;
        if venue.referee().state().now == before {
            break;
        }
        watch(venue.referee(), None, events)?;
    }
    Ok(())
}

/// Runs scripts as a recorded game needs: with no `print`, and with room to spare in their limits.
pub(super) fn replaying<T>(work: impl FnOnce() -> T) -> T {
    quietly(|| with_replay_limits(work))
}

pub(super) fn action_named(index: usize, entry: &Entry) -> String {
    format!("action {} ({}, at {} ms)", index + 1, entry.action, entry.at.0)
}

/// `step` names an action, or the clock.
pub(super) fn stopped_at(step: &str, stop: Stop) -> Problem {
    match stop {
        Stop::Refused(refusal) => Problem::error(format!("{step} is refused: {refusal}")),
        Stop::Fault(cause) if cause.could_not_check() => too_slow(step, &cause),
        Stop::Fault(cause) => Problem::error(format!("{step} makes a script fail: {}", cause.one_line()))
            .with_stack(cause.stack_lines().to_vec()),
    }
}

fn too_slow(step: &str, cause: &Problem) -> Problem {
    let place = cause.place().unwrap_or_else(|| "a script".into());
    Problem::error(format!("could not check {step}: this machine took too long over {place}"))
        .with_help("the replay may well be valid; try again on a faster machine".to_owned())
        .of_kind(cause.kind)
}

fn difference(taken: &Entry, recorded: &Entry) -> Option<&'static str> {
    if taken.at != recorded.at {
        Some("comes at a time when the clock had stopped")
    } else if taken.order != recorded.order {
        Some("shuffles the tiles differently from the record")
    } else {
        (taken.hash != recorded.hash).then_some("differs from the record")
    }
}

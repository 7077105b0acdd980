//! Playing a race again: each board as any game is, and then what the boards did to each other.

use super::ledger::{Hit, Ledger};
use super::record::{Placing, RaceRecord};
use crate::model::{Action, Event, Millis, Racer};
use crate::problem::Problem;
use crate::referee::{Measure, Progress, Referee};
use crate::replay::format::Replay;
use crate::replay::walk::{EDITED, Verified, action_named};

/// It is given each board in turn, and then concluded.
pub struct RaceWalk {
    ledger: Ledger,
    progress: Vec<Progress>,
    pub measure: Measure,
}

impl Default for RaceWalk {
    fn default() -> Self {
        Self { ledger: Ledger::default(), progress: Vec::new(), measure: Measure::Nothing }
    }
}

impl RaceWalk {
    /// `watch` sees the game as it begins and after each change, with how far its clock is behind the race's.
    pub fn board(
        &mut self,
        replay: &Replay,
        race: &RaceRecord,
        racer: Racer,
        mut watch: impl FnMut(&Referee, Millis) -> Result<(), Problem>,
    ) -> Result<Referee, Problem> {
        let board = replay.board_to_check(racer);
        let mut referee = board.start()?;
        let fits = referee.level().traits.is_solo() && race.names.len() <= referee.most_racers().into();
        if !fits {
            let cause = format!("this level cannot be raced by {}", race.names.len());
            return Err(edited(replay, cause, "names"));
        }
        self.measure = referee.measure();
        let mut note = |referee: &Referee, action: Option<Action>, events: Vec<Event>| {
            let late = race.late(racer, referee.log().len());
            let at = referee.state().now + late;
            if let Some(Action::Suffer(attack)) = action {
                self.ledger.note_hit(Hit { attack, on: racer, at, action: referee.log().len() - 1 });
            }
            for event in events {
                if let Event::Attacked(volley) = event {
                    self.ledger.note_sent(racer, volley, at);
                }
            }
            watch(referee, late)
        };
        note(&referee, None, referee.opening_events().to_vec())?;
        let walked =
            (0..board.actions.len()).try_for_each(|index| board.take_action(&mut referee, index, &mut note));
        walked
            .and_then(|()| board.finish(&mut referee, &mut note))
            .map_err(|problem| on_board(racer, problem))?;
        let late = race.late(racer, usize::MAX);
        if referee.state().now + late > race.length {
            return Err(edited(
                replay,
                format!("racer {} plays on after the race has ended", racer.number()),
                "length",
            ));
        }
        self.progress.push(referee.progress(late));
        Ok(referee)
    }

    pub fn conclude(self, replay: &Replay, race: &RaceRecord) -> Result<Vec<Placing>, Problem> {
        if let Some(hit) = self.ledger.first_unsent() {
            let board = replay.board_to_check(hit.on);
            let (step, sender) =
                (action_named(hit.action, &board.actions[hit.action]), hit.attack.from.number());
            let unsent = Problem::error(format!("{step} is an attack that racer {sender} had not sent"));
            return Err(on_board(
                hit.on,
                board.locate_action(unsent, hit.action).with_help(EDITED.to_owned()),
            ));
        }
        if self.measure.places(&self.progress) != race.places {
            return Err(edited(replay, "the places differ from the record".into(), "places"));
        }
        if race.sealed(replay.result.hash) != race.seal {
            return Err(edited(
                replay,
                "the boards or the race's clock differ from the record".into(),
                "seal",
            ));
        }
        let placing = |(racer, progress): (Racer, Progress)| Placing {
            racer,
            name: race.names[racer.index()].clone(),
            place: race.places[racer.index()],
            progress,
        };
        Ok(race.racers().zip(self.progress).map(placing).collect())
    }
}

fn on_board(racer: Racer, mut problem: Problem) -> Problem {
    problem.message = format!("on the board of racer {}, {}", racer.number(), problem.message);
    problem
}

fn edited(replay: &Replay, cause: String, field: &str) -> Problem {
    replay.locate(Problem::error(cause).with_help(EDITED.to_owned()), field)
}

impl Replay {
    /// Plays all of the replay again. It returns the game of its own board, and in a race, everybody's placing.
    fn check_all(&self) -> Result<(Referee, Vec<Placing>), Problem> {
        let Some(race) = &self.race else { return Ok((self.resume()?, Vec::new())) };
        let (mut walk, mut own) = (RaceWalk::default(), None);
        for racer in race.racers() {
            let referee = walk.board(self, race, racer, |_, _| Ok(()))?;
            own = own.or((racer == race.own).then_some(referee));
        }
        Ok((own.expect("a race that was read has its own racer"), walk.conclude(self, race)?))
    }

    /// The game as it ended, once all of the replay has been checked.
    pub(crate) fn checked_game(&self) -> Result<Referee, Problem> {
        self.check_all().map(|(referee, _)| referee)
    }

    pub(crate) fn check(&self) -> Result<Verified, Problem> {
        self.check_all().map(|(referee, placings)| Verified { placings, ..self.verified(&referee) })
    }
}

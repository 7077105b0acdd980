//! Striking out a move: by going back to a copy of the state, or by playing the game again without it.

use super::simulation::{CheckedChange, Rewind, Simulation};
use super::{Referee, Step, Stop};
use crate::content::Bundle;
use crate::model::{Allowance, MAX_PLAYERS, Millis, Refusal, Seat};
use crate::script;

/// How much [`Referee::prepare_undo`] does in one call, as [`Simulation::work`] counts it: a millisecond or two.
const SLICE: u64 = 200_000;

impl Referee {
    /// Does a short slice of the work of the next undo, which in a long game with hooks is too much for
    /// one frame. Returns true once [`Action::Undo`](crate::model::Action::Undo) will be quick, or will
    /// fail. Calling this changes nothing that can be seen, and an undo works without it too.
    pub fn prepare_undo(&mut self) -> bool {
        let Some(index) = self.last_move().filter(|&index| self.steps[index].before.is_none()) else {
            return true;
        };
        // After a failure the undo itself meets it again, and reports it.
        script::quietly(|| self.rewind_a_little(index)).unwrap_or(true)
    }

    fn rewind_a_little(&mut self, index: usize) -> Result<bool, Stop> {
        let mut rewind = self.take_rewind()?;
        let (tail, now) = (self.steps_in_place_of(index), self.state().now);
        let until = rewind.simulation.work() + SLICE;
        let mut steps = self.steps[..index].iter().chain(&tail).skip(rewind.steps_done).peekable();
        let is_ready = loop {
            let simulation = &mut rewind.simulation;
            let next = steps.peek().map_or(now, |step| step.at);
            if simulation.work() >= until {
                break false;
            } else if simulation.state.is_over() {
                break true;
            } else if simulation.state.now < next {
                simulation.catch_up(next.min(simulation.state.now.next_second()))?;
            } else if let Some(step) = steps.next_if(|step| rewind.steps_done < index || step.at < now) {
                // The steps that close an undo take the time at which it is applied, so they are left to it.
                simulation.perform(&step.change)?;
                rewind.steps_done += 1;
            } else {
                break true;
            }
        };
        self.rewind = Some(rewind);
        Ok(is_ready)
    }

    /// The rewind that is under way, or else a new one.
    fn take_rewind(&mut self) -> Result<Rewind, Stop> {
        let log_length = self.log.len();
        if let Some(rewind) = self.rewind.take().filter(|rewind| rewind.log_length == log_length) {
            return Ok(rewind);
        }
        let loaded = script::load(&self.bundle, self.seed).map_err(|mut problems| problems.remove(0))?;
        let simulation = Simulation::start(loaded, self.seed, &self.dealt, self.deals.clone())?;
        Ok(Rewind { simulation, steps_done: 0, log_length })
    }

    fn last_move(&self) -> Option<usize> {
        self.steps.iter().rposition(|step| step.change.action().is_some())
    }

    /// Plays the game again without its last move. Scripts keep state of their own, which only a
    /// new simulation can turn back.
    pub(super) fn undo(&mut self) -> Result<(), Stop> {
        let index = self.last_move().ok_or(Refusal::NothingToUndo)?;
        let struck = self.steps[index].clone();
        let mut tail = self.steps_in_place_of(index);
        if self.level().spec.is_whole_game() {
            tail = condensed(&tail, self.state().turn.players());
        }

        if let Some(before) = struck.before {
            let work_before = self.simulation.work();
            let present = std::mem::replace(&mut self.simulation.state, before);
            retrace(&mut self.simulation, &tail).inspect_err(|_| self.simulation.state = present)?;
            self.retraced += self.simulation.work() - work_before;
        } else {
            let Rewind { simulation: mut again, steps_done, .. } = self.take_rewind()?;
            retrace(&mut again, self.steps[..index].iter().chain(&tail).skip(steps_done))?;
            self.retraced += again.work() + loading_work(&self.bundle);
            self.simulation = again;
        }
        self.steps.splice(index.., tail);
        self.undone.extend(struck.change.action());
        Ok(())
    }

    /// The steps from `index` on, with that move struck out and all that it cost left standing.
    fn steps_in_place_of(&self, index: usize) -> Vec<Step> {
        let (struck, now) = (&self.steps[index], self.state().now);
        let step = |at, change| Step { at, change, seats: None, before: None };
        let (mover, next) = struck.seats.unzip();
        let shuffle = matches!(struck.change, CheckedChange::Shuffle(_))
            .then_some(CheckedChange::Spend(Allowance::Shuffle, 1));
        let then = shuffle.or(next.map(CheckedChange::Clock)).map(|change| step(struck.at, change));
        // Taking back the move of the level's own computer is free, so that a turn is paid for once.
        let is_free = mover.is_some_and(|seat| seat != Seat::FIRST) && self.level().traits.opponent.is_some();
        let closing = mover
            .map(CheckedChange::Clock)
            .into_iter()
            .chain((!is_free).then_some(CheckedChange::Spend(Allowance::Undo, 1)));
        let later = self.steps[index + 1..].iter().cloned();
        then.into_iter().chain(later).chain(closing.map(|change| step(now, change))).collect()
    }
}

/// The same times and costs as `steps`, which hold no move, in a few steps. Without this, each
/// undo in a row would take longer than the last.
fn condensed(steps: &[Step], players: u8) -> Vec<Step> {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return Vec::new() };
    let (mut running, mut since) = (None, first.at);
    let (mut thinking, mut spent) = ([Millis(0); MAX_PLAYERS], [0; Allowance::NAMED.len()]);
    for step in steps {
        match step.change {
            CheckedChange::Spend(allowance, count) => spent[allowance as usize] += count,
            CheckedChange::Clock(seat) => {
                if let Some(earlier) = running.replace(seat) {
                    thinking[earlier.index()] = thinking[earlier.index()] + (step.at - since);
                }
                since = step.at;
            }
            CheckedChange::Move(_) | CheckedChange::Shuffle(_) => {}
        }
    }
    let mut deeds = Vec::new();
    if let Some(seat) = running {
        let mut at = first.at;
        for other in Seat::all(players).filter(|&other| other != seat) {
            deeds.push((at, CheckedChange::Clock(other)));
            at = at + thinking[other.index()];
        }
        deeds.push((at, CheckedChange::Clock(seat)));
    }
    for (_, allowance) in Allowance::NAMED {
        deeds.push((last.at, CheckedChange::Spend(allowance, spent[allowance as usize])));
    }
    deeds.into_iter().map(|(at, change)| Step { at, change, seats: None, before: None }).collect()
}

fn loading_work(bundle: &Bundle) -> u64 {
    const NEW_LUA_STATE: u64 = 50_000;
    NEW_LUA_STATE + 4 * bundle.sources().map(str::len).sum::<usize>() as u64
}

fn retrace<'a>(simulation: &mut Simulation, steps: impl IntoIterator<Item = &'a Step>) -> Result<(), Stop> {
    let out = simulation.state.turn.out();
    for step in steps {
        simulation.catch_up(step.at)?;
        if !simulation.state.is_over() {
            simulation.perform(&step.change)?;
        }
        // Running out of time is final, also for one player among several.
        if simulation.state.is_over() || simulation.state.turn.out() != out {
            return Err(Refusal::UndoWouldEnd.into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::model::{Action, Millis};
    use crate::referee::fixtures::start;

    const COSTLY: &str = "local calls = 0
        local function work(game) for _ = 1, 9000 do end calls = calls + 1 game:set_score(calls) end
        return { on_match = work, on_second = work }";

    #[test]
    fn an_undo_in_slices_gives_the_same_game_whatever_happens_between_them() {
        let played = |slices: usize| {
            let mut game = start(COSTLY, 1);
            for second in 1..=20 {
                game.apply(Millis(second * 2100), game.legal_actions()[0]).unwrap();
            }
            for round in 0..3 {
                let mut taken = 0;
                for step in 0..20 {
                    game.advance(game.state().now + Millis(700)).unwrap();
                    taken += usize::from(step < slices && !game.prepare_undo());
                }
                assert!(slices < 20 || (2..20).contains(&taken), "{taken}");
                if round == 1 {
                    game.apply(game.state().now, game.legal_actions()[0]).unwrap();
                }
                game.apply(game.state().now, Action::Undo).unwrap();
            }
            (game.hash(), game.retraced)
        };
        assert_eq!(played(1), played(0));
        assert_eq!(played(20), played(0));
    }
}

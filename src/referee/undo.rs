//! Striking out a move: by going back to a copy of the state, or by playing the game again without it.

use super::simulation::{Deed, Simulation};
use super::{Referee, Step, Stop};
use crate::content::Bundle;
use crate::rules::{Allowance, Millis, Refusal, Seat};
use crate::script;

impl Referee {
    /// Plays the game again without its last move. Scripts keep state of their own, which only a
    /// new simulation can turn back.
    pub(super) fn undo(&mut self) -> Result<(), Stop> {
        let index =
            self.steps.iter().rposition(|step| step.deed.action().is_some()).ok_or(Refusal::NothingToUndo)?;
        let struck = self.steps[index].clone();
        let mut tail = self.steps_in_place_of(index);
        if self.level().game.copies_all_state() {
            tail = condensed(&tail);
        }

        if let Some(before) = struck.before {
            let work_before = self.simulation.work();
            let present = std::mem::replace(&mut self.simulation.state, before);
            retrace(&mut self.simulation, &tail).inspect_err(|_| self.simulation.state = present)?;
            self.retraced += self.simulation.work() - work_before;
        } else {
            let loaded = script::load(&self.bundle, self.seed).map_err(|mut problems| problems.remove(0))?;
            let mut again = Simulation::start(loaded, self.seed, &self.dealt, self.deals.clone())?;
            retrace(&mut again, self.steps[..index].iter().chain(&tail))?;
            self.retraced += again.work() + loading_work(&self.bundle);
            self.simulation = again;
        }
        self.steps.splice(index.., tail);
        self.undone.extend(struck.deed.action());
        Ok(())
    }

    /// The steps from `index` on, with that move struck out and all that it cost left standing.
    fn steps_in_place_of(&self, index: usize) -> Vec<Step> {
        let (struck, now) = (&self.steps[index], self.state().now);
        let step = |at, deed| Step { at, deed, seats: None, before: None };
        let (mover, next) = struck.seats.unzip();
        let shuffle = matches!(struck.deed, Deed::Shuffle(_)).then_some(Deed::Spend(Allowance::Shuffle, 1));
        let then = shuffle.or(next.map(Deed::Clock)).map(|deed| step(struck.at, deed));
        // Taking back the move of the level's own computer is free, so that a turn is paid for once.
        let is_free = mover == Some(Seat::Second) && self.level().game.opponent().is_some();
        let closing =
            mover.map(Deed::Clock).into_iter().chain((!is_free).then_some(Deed::Spend(Allowance::Undo, 1)));
        let later = self.steps[index + 1..].iter().cloned();
        then.into_iter().chain(later).chain(closing.map(|deed| step(now, deed))).collect()
    }
}

/// The same times and costs as `steps`, which hold no move, in at most five steps. Without this, each
/// undo in a row would take longer than the last.
fn condensed(steps: &[Step]) -> Vec<Step> {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return Vec::new() };
    let (mut running, mut since) = (None, first.at);
    let (mut thinking, mut spent) = ([Millis(0); 2], [0; Allowance::NAMED.len()]);
    for step in steps {
        match step.deed {
            Deed::Spend(allowance, count) => spent[allowance as usize] += count,
            Deed::Clock(seat) => {
                if let Some(earlier) = running.replace(seat) {
                    thinking[earlier as usize] = thinking[earlier as usize] + (step.at - since);
                }
                since = step.at;
            }
            Deed::Move(_) | Deed::Shuffle(_) => {}
        }
    }
    let mut deeds = Vec::new();
    if let Some(seat) = running {
        deeds.push((first.at, Deed::Clock(seat.other())));
        deeds.push((first.at + thinking[seat.other() as usize], Deed::Clock(seat)));
    }
    for (_, allowance) in Allowance::NAMED {
        deeds.push((last.at, Deed::Spend(allowance, spent[allowance as usize])));
    }
    deeds.into_iter().map(|(at, deed)| Step { at, deed, seats: None, before: None }).collect()
}

fn loading_work(bundle: &Bundle) -> u64 {
    const NEW_LUA_STATE: u64 = 50_000;
    NEW_LUA_STATE + 4 * bundle.sources().map(str::len).sum::<usize>() as u64
}

fn retrace<'a>(simulation: &mut Simulation, steps: impl IntoIterator<Item = &'a Step>) -> Result<(), Stop> {
    for step in steps {
        simulation.catch_up(step.at)?;
        if !simulation.state.is_over() {
            simulation.perform(&step.deed)?;
        }
        if simulation.state.is_over() {
            return Err(Refusal::UndoWouldEnd.into());
        }
    }
    Ok(())
}

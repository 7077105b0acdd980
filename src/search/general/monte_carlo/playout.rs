//! Plays a game on to its end, quickly, and a little better each time.

use fnv::FnvHashMap;

use super::record::{Made, MoveKey, MoveRecords, Worths};
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::model::Model;

/// A playout that is still going after this many moves counts as a draw.
const MAX_MOVES: usize = 400;
/// A move is the best by its record of up to this many that are drawn at random.
const MAX_DRAWN: usize = 3;
/// The first playouts take no shortcut, and nor does one in so many of the rest. They show which
/// shortcuts the game allows.
const FIRST_CAREFUL: u32 = 2;
const CAREFUL_EVERY: u32 = 48;

pub(super) struct Playouts {
    played: u32,
    /// Whether, as far as has been seen, a move only ever strikes itself off the list of moves. Then the
    /// script need not list them again, which in a game like Hex is most of the work.
    list_only_shrinks: bool,
    /// The reply to each move that last won a playout. It is forgotten when it loses one.
    replies: FnvHashMap<MoveKey, Action>,
}

impl Playouts {
    pub fn new() -> Self {
        Self { played: 0, list_only_shrinks: true, replies: FnvHashMap::default() }
    }

    /// Adds its moves to `line`. Returns `None` if a shortcut spoilt it.
    pub fn play_out(
        &mut self,
        explorer: &mut Explorer,
        mut state: State,
        line: &mut Vec<Made>,
        records: &MoveRecords,
    ) -> Result<Option<Worths>, Halt> {
        let is_careful = self.played < FIRST_CAREFUL || self.played.is_multiple_of(CAREFUL_EVERY);
        self.played += u32::from(!state.is_over());
        if is_careful {
            self.play_carefully(explorer, &mut state, line, records)?;
        } else {
            explorer.model.play_in_place(true);
            let ended = self.play_quickly(explorer, &mut state, line, records);
            explorer.model.play_in_place(false);
            match ended {
                // The fault may come from a move that was no longer legal.
                Err(Halt::Fault(_)) if std::mem::take(&mut self.list_only_shrinks) => return Ok(None),
                ended => ended?,
            }
        }
        let worths = Worths::of_playout(&state);
        self.learn_replies(line, worths);
        Ok(Some(worths))
    }

    fn play_carefully(
        &mut self,
        explorer: &mut Explorer,
        state: &mut State,
        line: &mut Vec<Made>,
        records: &MoveRecords,
    ) -> Result<(), Halt> {
        for _ in 0..MAX_MOVES {
            let moves = explorer.model.moves(state);
            let Some(index) = self.pick(explorer.rng, state, &moves, line, records) else { break };
            let before = self.list_only_shrinks.then(|| state.clone());
            explorer.play(state, moves[index])?;
            let Some(mut before) = before else { continue };
            self.list_only_shrinks = if !state.is_over() {
                explorer.model.moves(state).iter().eq(moves[..index].iter().chain(&moves[index + 1..]))
            } else {
                // A game may notice its end only by listing no move.
                explorer.glance(&mut before, moves[index])?;
                before.is_over() || moves.len() == 1
            };
        }
        Ok(())
    }

    fn play_quickly(
        &self,
        explorer: &mut Explorer,
        state: &mut State,
        line: &mut Vec<Made>,
        records: &MoveRecords,
    ) -> Result<(), Halt> {
        if self.list_only_shrinks {
            let mut moves = explorer.model.moves(state).to_vec();
            while !state.is_over()
                && let Some(index) = self.pick(explorer.rng, state, &moves, line, records)
            {
                let action = moves.swap_remove(index);
                if moves.is_empty() {
                    explorer.play(state, action)?
                } else {
                    explorer.glance(state, action)?
                }
            }
        }
        for _ in 0..MAX_MOVES {
            let moves = explorer.model.moves(state);
            let Some(index) = self.pick(explorer.rng, state, &moves, line, records) else { break };
            explorer.play(state, moves[index])?;
        }
        Ok(())
    }

    /// Chooses one of `moves`, adds it to `line` and returns its index.
    fn pick(
        &self,
        rng: &mut Rng,
        state: &State,
        moves: &[Action],
        line: &mut Vec<Made>,
        records: &MoveRecords,
    ) -> Option<usize> {
        let reply = line.last().and_then(|last| self.replies.get(&last.key));
        let index =
            reply.and_then(|reply| moves.iter().position(|action| action == reply)).or_else(|| {
                let drawn = (0..moves.len().div_ceil(3).min(MAX_DRAWN)).map(|_| {
                    let index = rng.below(moves.len());
                    (index, records.of(MoveKey::of(state, moves[index])).cautious_mean())
                });
                drawn.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
            })?;
        line.push(Made::of(state, moves[index]));
        Some(index)
    }

    fn learn_replies(&mut self, line: &[Made], worths: Worths) {
        for (last, reply) in line.iter().zip(line.iter().skip(1)) {
            if worths.to(reply.player) > 0.75 {
                self.replies.insert(last.key, reply.action);
            } else if self.replies.get(&last.key) == Some(&reply.action) {
                self.replies.remove(&last.key);
            }
        }
    }
}

/// How a game ends that is played on from `state` with every legal move as likely as any other.
pub fn random_playout(model: &mut dyn Model, state: &State, rng: &mut Rng) -> Result<State, Problem> {
    const LONGEST: usize = 10_000;
    let mut state = model.imagine(state, rng)?;
    for _ in 0..LONGEST {
        let moves = model.moves(&state);
        let Some(&action) = moves.get(rng.below(moves.len())) else { break };
        model.play(&mut state, action)?;
    }
    Ok(state)
}

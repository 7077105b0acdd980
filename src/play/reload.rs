//! Carries a game over to an edited version of its level.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::session::Session;
use crate::content::{Bundle, Home, Script};
use crate::experts::Brain;
use crate::host::{Task, storage};
use crate::model::{Action, Millis};
use crate::problem::Problem;
use crate::referee::{Entry, Referee};
use crate::replay::{Meta, Origin, Recorder};
use crate::script;

/// Every edited game shares this one among the replays.
pub const SCRATCH_FILE: &str = "scratch.ron";

/// What to watch for edits. Levels that are built in, zipped or out of a replay have nothing.
pub fn files(bundle: &Bundle) -> Vec<PathBuf> {
    bundle.scripts().flat_map(Script::disk_paths).collect()
}

/// The game's scripts as they are on disk now.
pub fn read_again(session: &Session) -> Result<Bundle, Problem> {
    let old = session.setup().bundle;
    let again = |script: &Script| match script.disk_paths().first() {
        Some(file) => Script::from_file(file).map(|read| Script { id: script.id.clone(), ..read }),
        None => Ok(script.clone()),
    };
    let modifiers = old.modifiers.iter().map(again).collect::<Result<_, _>>()?;
    Ok(Bundle::new(again(&old.level)?, modifiers))
}

/// Patience grows by this much whenever it has run out on scripts that were only slow.
const MORE_PATIENCE: u32 = 4;

/// What was played, and until when.
#[derive(Clone, Serialize, Deserialize)]
struct Moves {
    log: Vec<(Millis, Action)>,
    now: Millis,
}

impl Moves {
    /// With the step that was interrupted, if one was.
    fn of(game: &Referee) -> Self {
        let (mut log, interruption) =
            (Vec::from_iter(game.log().iter().map(|entry| (entry.at, entry.action))), game.interruption());
        log.extend(interruption.and_then(|step| Some((step.at, step.action?))));
        Self { log, now: interruption.map_or(game.state().now, |step| step.at) }
    }
}

/// Carries one game through its level's versions. Moves that a version does not allow come back with a
/// later one, unless the player has moved since: a half-typed rule should not cost them.
#[derive(Default)]
pub struct Carrier {
    /// The moves that were to be kept at the last reload, and the log that came of them.
    last: Option<(Moves, Vec<Entry>)>,
}

/// How many actions were played again, out of how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept(pub usize, pub usize);

/// A game as it is to be played again under edited scripts. As a task, it only finds out whether that fails.
#[derive(Serialize, Deserialize)]
pub struct Rehearsal {
    bundle: Bundle,
    seed: u64,
    moves: Moves,
}

impl Task for Rehearsal {
    /// The failure, with what was printed before it.
    type Output = Option<(Problem, Vec<String>)>;

    fn run(self, _stop: &AtomicBool) -> Self::Output {
        let (failure, printed) = script::overhear(|| self.play().err());
        Some((failure?, printed))
    }
}

impl Rehearsal {
    /// The same seed and the same actions, up to the first that is no longer legal.
    fn play(&self) -> Result<Referee, Problem> {
        let start =
            |bundle| Referee::start(Arc::new(bundle), self.seed).map_err(|mut problems| problems.remove(0));
        let mut referee = match start(self.bundle.clone()) {
            // The edit may have taken away an option that the player chose.
            Err(_) if !self.bundle.options.is_empty() => {
                start(Bundle::new(self.bundle.level.clone(), self.bundle.modifiers.clone()))
            }
            started => started,
        }?;
        if self.moves.log.iter().all(|&(at, action)| referee.apply(at, action).is_ok()) {
            referee.advance(self.moves.now).ok();
        }
        referee.fault().cloned().map_or(Ok(referee), Err)
    }
}

impl Carrier {
    pub fn rehearsal(&self, session: &Session, scripts: &Bundle) -> Rehearsal {
        let old = session.referee();
        let moves = match &self.last {
            _ if old.interruption().is_some() => Moves::of(old),
            Some((wanted, kept)) if kept[..] == *old.log() && kept.len() < wanted.log.len() => wanted.clone(),
            _ => Moves::of(old),
        };
        Rehearsal {
            bundle: Bundle { options: old.bundle().options.clone(), ..scripts.clone() },
            seed: old.seed(),
            moves,
        }
    }

    /// On an error the session goes on as it was.
    pub fn reload(&mut self, home: &Home, session: &mut Session, scripts: &Bundle) -> Result<Kept, Problem> {
        let rehearsal = self.rehearsal(session, scripts);
        let (mut referee, old) = (rehearsal.play()?, session.referee());
        let was_only_slow =
            old.interruption().is_some() && old.bundle().level.has_the_code_of(&scripts.level);
        referee.patience = old.patience.map(|time| if was_only_slow { time * MORE_PATIENCE } else { time });
        let kept = Kept(referee.log().len(), rehearsal.moves.log.len());
        self.last = Some((rehearsal.moves, referee.log().to_vec()));
        go_on_with(referee, home, session);
        Ok(kept)
    }
}

fn go_on_with(referee: Referee, home: &Home, session: &mut Session) {
    let old = session.referee();
    let asked_for = Brain::of_level(referee.level());
    let brains = if asked_for == Brain::of_level(old.level()) { session.brains() } else { asked_for };
    let meta = Meta { players: Brain::players(&brains), ..session.recorder().meta().clone() };
    let scratch = scratch_recorder(home, meta);
    let has_every_move = referee.log().len() == old.log().len();
    let (old, old_recorder) = session.replace(referee, scratch, brains);
    // The moves live on in the scratch replay.
    if has_every_move && storage::exists(session.recorder().path()) {
        old_recorder.withdraw(&old);
    }
}

pub fn scratch_recorder(home: &Home, meta: Meta) -> Recorder {
    Recorder::new(home.replays().join(SCRATCH_FILE), Meta { origin: Origin::Scratch, ..meta })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Cell;

    fn level(layout: &str) -> Arc<Bundle> {
        Arc::new(Script::inline("level", &format!("return {{ layout = '{layout}' }}")).into())
    }

    fn carry_over(bundle: Arc<Bundle>, old: &Referee) -> Result<Referee, Problem> {
        Rehearsal { bundle: (*bundle).clone(), seed: old.seed(), moves: Moves::of(old) }.play()
    }

    #[test]
    fn moves_are_kept_up_to_the_first_that_is_no_longer_legal() {
        let mut old = Referee::start(level("11223344"), 1).unwrap();
        for col in [1, 3, 5] {
            old.apply(Millis(col.into()), Action::Match(Cell::new(1, col), Cell::new(1, col + 1))).unwrap();
        }
        let carried = carry_over(level("11243324"), &old).unwrap();
        assert_eq!(carried.state().board.codes(), [[0, 0, 2, 4, 3, 3, 2, 4]]);
        assert_eq!(carry_over(level("11x"), &old).err().unwrap().line, Some(1));
    }
}

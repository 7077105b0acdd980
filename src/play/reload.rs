//! Carries a game over to an edited version of its level.

use std::path::PathBuf;
use std::sync::Arc;

use super::session::Session;
use crate::content::{Bundle, Home, Script};
use crate::experts::Brain;
use crate::host::storage;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Recorder};

/// Every edited game shares this one among the replays.
pub const SCRATCH_FILE: &str = "scratch.ron";

/// What to watch for edits. Levels that are built in, zipped or out of a replay have nothing.
pub fn files(bundle: &Bundle) -> Vec<PathBuf> {
    bundle.scripts().flat_map(Script::disk_paths).collect()
}

/// On an error the session goes on as it was.
pub fn reload(home: &Home, session: &mut Session) -> Result<(), Problem> {
    let old = session.referee();
    let again = |script: &Script| match script.disk_paths().first() {
        Some(file) => Script::from_file(file).map(|read| Script { id: script.id.clone(), ..read }),
        None => Ok(script.clone()),
    };
    let modifiers = old.bundle().modifiers.iter().map(again).collect::<Result<_, _>>()?;
    let referee = carry_over(
        Arc::new(Bundle {
            level: again(&old.bundle().level)?,
            modifiers,
            options: old.bundle().options.clone(),
        }),
        old,
    )?;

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
    Ok(())
}

pub fn scratch_recorder(home: &Home, meta: Meta) -> Recorder {
    Recorder::new(home.replays().join(SCRATCH_FILE), Meta { origin: Origin::Scratch, ..meta })
}

/// The same seed and the same actions, up to the first that is no longer legal.
fn carry_over(bundle: Arc<Bundle>, old: &Referee) -> Result<Referee, Problem> {
    let mut referee = Referee::start(bundle, old.seed()).map_err(|mut problems| problems.remove(0))?;
    if old.log().iter().all(|entry| referee.apply(entry.at, entry.action).is_ok()) {
        referee.advance(old.state().now).ok();
    }
    referee.fault().cloned().map_or(Ok(referee), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Action, Cell, Millis};

    fn level(layout: &str) -> Arc<Bundle> {
        Arc::new(Script::inline("level", &format!("return {{ layout = '{layout}' }}")).into())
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

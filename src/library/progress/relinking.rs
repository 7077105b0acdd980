//! Keeps each best result with a replay that shows it. A result whose replay is gone names none, and
//! finds it again if it comes back.

use std::collections::BTreeMap;

use super::{Best, Contest, Progress, file};
use crate::content::Home;
use crate::model::Action;
use crate::problem::Problem;
use crate::replay::{GameId, Replay, Store};

impl Progress {
    /// The best win and the best lost run of each contest.
    pub fn results(&self) -> impl Iterator<Item = (&Contest, &Best)> {
        self.bests.iter().chain(&self.lost_runs)
    }

    fn results_mut(&mut self) -> impl Iterator<Item = (&Contest, &mut Best)> {
        self.bests.iter_mut().chain(&mut self.lost_runs)
    }

    /// Saves nothing unless a result names the wrong replay.
    pub fn relink(home: &Home) -> Result<(), Problem> {
        let (store, mut changes) = (Store::of(home), Vec::new());
        for (contest, best) in Self::load(home).0.results() {
            let name = replay_of(&store, contest, best)?.unwrap_or_default();
            if name != best.replay {
                changes.push((contest.clone(), best.clone(), name));
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        file(home).update(|saved: &mut Self| {
            for (contest, best) in saved.results_mut() {
                // Another window may have saved a better result meanwhile.
                let change =
                    changes.iter().find(|(its_contest, old, _)| (its_contest, old) == (contest, best));
                if let Some((.., name)) = change {
                    best.replay.clone_from(name);
                }
            }
        })
    }

    /// Adds another copy of the progress file to the player's. `replays` has the files that are called
    /// something else here, and `level_id` gives the id that a level or modifier of the copy has here.
    pub fn merge_copy(
        home: &Home,
        bytes: &[u8],
        replays: &BTreeMap<String, String>,
        level_id: impl Fn(&str) -> String,
    ) -> Result<usize, Problem> {
        let mut theirs: Self = file(home).parse(bytes)?;
        for (_, best) in theirs.results_mut() {
            if let Some(name) = replays.get(&best.replay) {
                best.replay.clone_from(name);
            }
        }
        let renamed = |(mut contest, best): (Contest, Best)| {
            contest.level = level_id(&contest.level);
            contest.modifiers = contest.modifiers.iter().map(|id| level_id(id)).collect();
            contest.modifiers.sort();
            (contest, best)
        };
        theirs.bests = theirs.bests.into_iter().map(renamed).collect();
        theirs.lost_runs = theirs.lost_runs.into_iter().map(renamed).collect();
        theirs.solutions_seen =
            theirs.solutions_seen.into_iter().map(|(id, seed)| (level_id(&id), seed)).collect();

        let before = Self::load(home).0;
        theirs.save(home)?;
        let is_new = |(contest, best): &(&Contest, &Best)| {
            !before.results().any(|(known, old)| known == *contest && !best.beats(old))
        };
        Ok(theirs.results().filter(is_new).count())
    }
}

/// The name of a file that shows this result.
fn replay_of(store: &Store, contest: &Contest, best: &Best) -> Result<Option<String>, Problem> {
    let named = store.read(&best.replay);
    if named.as_ref().is_some_and(|replay| shows(replay, contest, best)) {
        return Ok(Some(best.replay.clone()));
    }
    let mut branches = store.records_akin_to(&best.replay).into_iter();
    if let Some((name, _)) = branches.find(|(_, replay)| shows(replay, contest, best)) {
        return Ok(Some(name));
    }
    let shows_it = |name: &String| {
        !GameId::of_file(name).is_received()
            && store.read(name).is_some_and(|replay| shows(&replay, contest, best))
    };
    if let Some(name) = store.names_for_level(first_word(&contest.level)).into_iter().find(shows_it) {
        return Ok(Some(name));
    }
    let ending = named.and_then(|replay| undone_ending(&replay, contest, best));
    ending.map(|ending| Ok(store.add(&best.replay, &ending)?.name)).transpose()
}

/// What stays of a level's id when an import renames its pack, or adds a number to its name.
fn first_word(level_id: &str) -> &str {
    level_id.rsplit('/').next().and_then(|stem| stem.split('-').next()).unwrap_or_default()
}

/// As the file tells it.
fn shows(replay: &Replay, contest: &Contest, best: &Best) -> bool {
    replay.is_finished()
        && (replay.result.score, replay.clock) == (best.score, best.time)
        && contest.modifiers.len() == replay.bundle.modifiers.len()
        && contest.day.is_none_or(|day| day == replay.seed)
}

/// Release 0.1.0 let an undo after the end write over the finished game, which is still the start of the file.
fn undone_ending(replay: &Replay, contest: &Contest, best: &Best) -> Option<Replay> {
    let undos = replay.actions.iter().enumerate();
    let undos = undos.filter(|(_, entry)| entry.action == Action::Undo && entry.at == best.time);
    let games = undos.filter_map(|(index, _)| replay.referee_at(index, best.time).ok());
    games.map(|game| Replay::of(&game, &replay.meta())).find(|ending| shows(ending, contest, best))
}

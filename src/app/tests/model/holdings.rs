//! What a folder holds, read from its files without the code that merges them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use crate::content::{Home, MIB, read_text};
use crate::host::storage;
use crate::library::progress::Progress;
use crate::model::{Millis, Status};
use crate::replay::Replay;
use crate::rules::Digest;

/// A finished game: the hash of all of it, its score and its time.
pub type Ending = (Digest, i64, Millis);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    InBin,
    InUse,
}

#[derive(Default)]
pub struct Holdings {
    pub games: BTreeMap<Ending, Kept>,
    /// By the level, without the pack or number that an import may change, and whether it was assisted.
    pub results: BTreeMap<(String, bool), (i64, Reverse<Millis>)>,
    /// By their text, which differs at each save.
    pub levels: BTreeMap<String, Kept>,
}

/// What the player did on purpose, in any folder.
#[derive(Default)]
pub struct Excuses {
    pub deleted_games: BTreeSet<Ending>,
    /// Deleted, or saved over from a window that had not seen them.
    pub binned_levels: BTreeSet<String>,
    /// Opened, changed and saved.
    pub rewritten_levels: BTreeSet<String>,
    /// For each text of a level, the one that was changed to make it.
    pub edited_from: BTreeMap<String, String>,
}

pub fn ending_of(replay: &Replay) -> Option<Ending> {
    (replay.result.status != Status::Playing).then_some((
        replay.result.hash,
        replay.result.score,
        replay.clock,
    ))
}

fn keep<K: Ord, V: Ord + Copy>(map: &mut BTreeMap<K, V>, key: K, value: V) {
    map.entry(key).and_modify(|best| *best = value.max(*best)).or_insert(value);
}

impl Holdings {
    pub fn add(&mut self, other: &Self) {
        other.games.iter().for_each(|(game, kept)| keep(&mut self.games, *game, *kept));
        other.results.iter().for_each(|(contest, best)| keep(&mut self.results, contest.clone(), *best));
        other.levels.iter().for_each(|(level, kept)| keep(&mut self.levels, level.clone(), *kept));
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.games.retain(|game, _| !other.games.contains_key(game));
        self.levels.retain(|level, _| !other.levels.contains_key(level));
        self
    }

    pub fn assert_covers(&self, owed: &Self, excuses: &Excuses, place: &str) {
        let least = |kept, is_binned| Some(if is_binned { Kept::InBin } else { kept });
        for (game, &kept) in &owed.games {
            let least = least(kept, excuses.deleted_games.contains(game));
            assert!(self.games.get(game).copied() >= least, "the game {game:?} has gone from {place}");
        }
        for (contest, best) in &owed.results {
            assert!(self.results.get(contest) >= Some(best), "{best:?} in {contest:?} has gone from {place}");
        }
        for (level, &kept) in
            owed.levels.iter().filter(|(level, _)| !excuses.rewritten_levels.contains(*level))
        {
            let (found, least) =
                (self.levels.get(level).copied(), least(kept, excuses.binned_levels.contains(level)));
            assert!(found >= least, "the level {level:?} is {found:?} in {place}");
        }
    }
}

#[derive(Default)]
pub struct Reader {
    /// By the text of a replay, so that each is verified once.
    endings: HashMap<String, Option<Ending>>,
    /// What was last printed for each window and folder.
    listings: HashMap<String, BTreeSet<String>>,
}

impl Reader {
    pub fn holdings(&mut self, home: &Home) -> Holdings {
        let mut held = Holdings::default();
        for (folder, kept) in [("replays", Kept::InUse), ("mods", Kept::InUse), ("bin", Kept::InBin)] {
            for file in files_in(&home.file(folder)) {
                let text = read_text(&file, MIB, "file").unwrap();
                if file.extension().is_some_and(|extension| extension == "lua") {
                    keep(&mut held.levels, text, kept);
                } else if let Some(game) = text.contains("opening:").then(|| self.verified(text)).flatten() {
                    keep(&mut held.games, game, kept);
                }
            }
        }
        let (progress, problem) = Progress::load(home);
        assert_eq!(problem, None);
        for (contest, best) in progress.results() {
            let level = contest.level.rsplit('/').next().and_then(|stem| stem.split('-').next()).unwrap();
            keep(&mut held.results, (level.into(), contest.assisted), (best.score, Reverse(best.time)));
        }
        held
    }

    pub fn assert_results_are_proven(&mut self, home: &Home, excuses: &Excuses, place: &str) {
        for (contest, best) in Progress::load(home).0.results() {
            let is_it = |&(_, score, time): &Ending| (score, time) == (best.score, best.time);
            let is_proven = if best.replay.is_empty() {
                excuses.deleted_games.iter().any(is_it)
            } else {
                let text = read_text(home.replays().join(&best.replay), MIB, "replay");
                text.ok().and_then(|text| self.verified(text)).as_ref().is_some_and(is_it)
            };
            assert!(is_proven, "no replay proves {best:?} of {contest:?} in {place}");
        }
    }

    pub fn print_changes(&mut self, home: &Home, place: &str) {
        let describe = |file: &PathBuf| {
            let text = read_text(file, MIB, "file").unwrap();
            let name = file.strip_prefix(home.file("")).unwrap().display();
            match self.endings.get(&text) {
                Some(Some(ending)) => format!("{name} {ending:?}"),
                _ if text.starts_with("return") => format!("{name} {text:?}"),
                _ => format!("{name} ({} bytes)", text.len()),
            }
        };
        let now: BTreeSet<_> = files_in(&home.file("")).iter().map(describe).collect();
        let before = self.listings.insert(place.into(), now.clone()).unwrap_or_default();
        before.difference(&now).for_each(|file| println!("    {place}: - {file}"));
        now.difference(&before).for_each(|file| println!("    {place}: + {file}"));
    }

    fn verified(&mut self, text: String) -> Option<Ending> {
        *self.endings.entry(text).or_insert_with_key(|text| {
            let replay = Replay::parse(text).unwrap();
            replay.check().unwrap();
            ending_of(&replay)
        })
    }
}

/// Hidden ones are of no use to the player, and do not count.
fn files_in(path: &Path) -> Vec<PathBuf> {
    if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')) {
        Vec::new()
    } else if storage::is_file(path) {
        vec![path.into()]
    } else {
        storage::list(path).unwrap_or_default().iter().flat_map(|inner| files_in(inner)).collect()
    }
}

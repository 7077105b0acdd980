//! A model test of all that the player keeps. Windows on two or three folders play, edit, delete,
//! export, import, meet failed writes and are killed, in an order that a seed decides. After every
//! step, nothing that was kept has gone, and each result names a replay that verifies to it.
//!
//! `LIANLIAN_MODEL_SEEDS=100..200` runs other seeds. A seed fixes the steps, but not the files' names. A
//! failure prints each step with the files that it changed.

mod holdings;
mod window;

use std::ops::Range;
use std::path::PathBuf;

use self::holdings::{Excuses, Holdings, Reader};
use self::window::Window;
use crate::content::{BackupZip, Home};
use crate::host::storage;
use crate::library::backup::{self, export_into};
use crate::rules::Rng;
use crate::text::Language;

const SEEDS: Range<u64> = 0..3;
const STEPS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Begin,
    Continue,
    Move,
    Undo,
    Retry,
    Pause,
    Leave,
    Edit,
    Save,
    DeleteLevel,
    DeleteReplay,
    Restore,
    Export,
    Import,
    /// The disk fills after a few more writes, and so in the middle of some later step.
    Fill,
    Free,
    Kill,
    Quit,
}

/// How often each is taken.
const WEIGHTS: [(Step, usize); 18] = [
    (Step::Begin, 7),
    (Step::Continue, 8),
    (Step::Move, 30),
    (Step::Undo, 4),
    (Step::Retry, 2),
    (Step::Pause, 3),
    (Step::Leave, 2),
    (Step::Edit, 6),
    (Step::Save, 7),
    (Step::DeleteLevel, 3),
    (Step::DeleteReplay, 5),
    (Step::Restore, 4),
    (Step::Export, 5),
    (Step::Import, 6),
    (Step::Fill, 7),
    (Step::Free, 5),
    (Step::Kill, 2),
    (Step::Quit, 1),
];

struct Folder {
    /// As a program with no unsaved changes sees it.
    home: Home,
    windows: Vec<Window>,
    may_fail: bool,
    /// All that has ever been stored in it.
    owed: Holdings,
}

struct Model {
    rng: Rng,
    folders: Vec<Folder>,
    /// Each with what its window held.
    exports: Vec<(PathBuf, Holdings)>,
    excuses: Excuses,
    reader: Reader,
    steps: usize,
}

impl Model {
    fn new(seed: u64) -> Self {
        println!("seed {seed}");
        let folder = |windows| {
            let home = Home::in_memory();
            let windows = (0..windows).map(|_| Window::open(&home)).collect();
            Folder { home, windows, may_fail: false, owed: Holdings::default() }
        };
        let windows: &[usize] = [&[2, 1][..], &[2, 2], &[3, 1, 1]][seed as usize % 3];
        Self {
            rng: Rng::for_search(seed),
            folders: windows.iter().copied().map(folder).collect(),
            exports: Vec::new(),
            excuses: Excuses::default(),
            reader: Reader::default(),
            steps: 0,
        }
    }

    fn take_a_step(&mut self) {
        let steps: Vec<_> = WEIGHTS.iter().flat_map(|&(step, weight)| vec![step; weight]).collect();
        let (step, folder) = (steps[self.rng.below(steps.len())], self.rng.below(self.folders.len()));
        let window = self.rng.below(self.folders[folder].windows.len());
        self.steps += 1;
        println!("step {}: {step:?} in window {window} of folder {folder}", self.steps);
        self.take(step, folder, window);
        self.check();
    }

    fn take(&mut self, step: Step, folder: usize, window: usize) {
        let Self { rng, excuses, reader, exports, .. } = self;
        let Folder { home, windows, may_fail, .. } = &mut self.folders[folder];
        let place = &mut windows[window];
        match step {
            Step::Begin => place.begin(rng),
            Step::Continue => place.continue_last_game(),
            Step::Move => place.play_on(rng),
            Step::Undo => place.undo(),
            Step::Retry => place.retry(),
            Step::Pause => place.pause_or_resume(),
            Step::Leave => place.go_to_menu(),
            Step::Edit => place.edit(rng, excuses),
            Step::Save => place.save(rng, excuses),
            Step::DeleteLevel => place.delete_level(rng, excuses),
            Step::DeleteReplay => place.delete_replay(rng, excuses),
            Step::Restore => place.restore(rng),
            Step::Export => {
                let exported = export_into(&place.home, &storage::memory_folder()).unwrap();
                exports.push((exported.file, reader.holdings(&place.home)));
            }
            Step::Import if exports.is_empty() => {}
            Step::Import => {
                let (file, held) = &exports[exports.len() - 1 - rng.below(exports.len().min(3))];
                let imported = backup::import(&place.home, BackupZip::open(file).unwrap()).unwrap();
                assert!(*may_fail || imported.left_out.is_empty(), "{imported:?}");
                if imported.left_out.is_empty() {
                    place.owed.add(held);
                }
                place.app.context().reload_saved();
            }
            Step::Fill => {
                storage::fail_writes_after(&home.file(""), rng.below(6));
                *may_fail = true;
            }
            Step::Free => {
                home.fail_writes(false);
                *may_fail = false;
                // The others try again in their own time.
                place.retry_saving();
                assert!(!place.has_unsaved_changes());
            }
            Step::Kill => {
                // A window that is dropped saves its clock, and one that is killed does not.
                home.fail_writes(true);
                windows.remove(window);
                home.fail_writes(false);
                *may_fail = false;
                windows.insert(window, Window::open(home));
            }
            Step::Quit if *may_fail => {}
            Step::Quit => {
                place.retry_saving();
                let owed = windows.remove(window).owed;
                windows.insert(window, Window { owed, ..Window::open(home) });
            }
        }
    }

    fn check(&mut self) {
        let Self { excuses, reader, .. } = self;
        for (number, folder) in self.folders.iter_mut().enumerate() {
            let place = format!("folder {number}");
            let stored = reader.holdings(&folder.home);
            reader.print_changes(&folder.home, &place);
            for (index, window) in folder.windows.iter_mut().enumerate() {
                window.note_wins();
                if window.has_unsaved_changes() {
                    // What a window cannot save yet, it still has.
                    let mut seen = reader.holdings(&window.home);
                    reader.print_changes(&window.home, &format!("window {index} of {place}"));
                    seen.add(&stored);
                    window.owed = std::mem::take(&mut window.owed).without(&folder.owed);
                    seen.assert_covers(&window.owed, excuses, &format!("window {index} of {place}"));
                    window.owed.add(&seen);
                } else {
                    folder.owed.add(&std::mem::take(&mut window.owed));
                }
            }
            stored.assert_covers(&folder.owed, excuses, &place);
            folder.owed.add(&stored);
            // Half of a step may be stored while its other half waits.
            if !folder.windows.iter_mut().any(Window::has_unsaved_changes) {
                reader.assert_results_are_proven(&folder.home, excuses, &place);
            }
        }
    }

    /// With every disk freed and every export imported everywhere, each folder has everything. A second
    /// import adds nothing.
    fn finish(mut self) -> Holdings {
        let places: Vec<_> = (self.folders.iter().enumerate())
            .flat_map(|(folder, found)| (0..found.windows.len()).map(move |window| (folder, window)))
            .collect();
        for &(folder, window) in &places {
            self.take(Step::Free, folder, window);
        }
        println!("the end");
        self.check();
        let mut all = Holdings::default();
        for from in 0..self.folders.len() {
            all.add(&self.folders[from].owed);
            for to in 0..self.folders.len() {
                self.exports.clear();
                self.take(Step::Export, from, 0);
                self.take(Step::Import, to, 0);
                self.check();
                let home = &self.folders[to].windows[0].home;
                let again = backup::import(home, BackupZip::open(&self.exports[0].0).unwrap()).unwrap();
                self.reader.print_changes(home, &format!("folder {to}"));
                assert_eq!(again.summary(Language::English), "There was nothing new to import.");
            }
        }
        for folder in &self.folders {
            self.reader.holdings(&folder.home).assert_covers(&all, &self.excuses, "the end");
        }
        all
    }
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("LIANLIAN_MODEL_SEEDS") else { return SEEDS };
    let (first, end) = range.split_once("..").expect("a range such as 100..200");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn nothing_that_was_kept_is_lost_whatever_windows_and_disks_do() {
    let (mut games, mut results, mut levels) = (0, 0, 0);
    for seed in seeds() {
        let mut model = Model::new(seed);
        (0..STEPS).for_each(|_| model.take_a_step());
        let all = model.finish();
        games += all.games.len();
        results += all.results.len();
        levels += all.levels.len();
    }
    println!("{games} finished games, {results} best results, {levels} saved levels");
    let runs = seeds().count();
    assert!(games > 5 * runs && results > runs && levels > 3 * runs, "{games}, {results}, {levels}");
}

//! One window of the model. Games are played by clicks, and the rest by the calls that its buttons make.

use std::sync::Arc;

use super::holdings::{Excuses, Holdings, Kept, ending_of};
use crate::app::harness::Harness;
use crate::app::input::Input;
use crate::content::{Home, MIB, Script, read_text};
use crate::editor::{Document, OwnPack, binning, drafts, saving};
use crate::level::Value;
use crate::library::bin;
use crate::library::replays::Library;
use crate::play::Launch;
use crate::replay::Replay;
use crate::rules::Rng;
use crate::text::Language;

/// A level that is won, a game for two whose end can be undone, and a run. All have six columns.
const LEVELS: [(&str, &str); 3] = [
    ("pond", "layout = '1122##'"),
    (
        "stones",
        "game = 'gomoku', size = 6, on_place = function(game, stone)
           game:add_score(stone.col)
           if #game:tiles() >= 3 then game:win('black') end
         end",
    ),
    ("run", "api = 2, layout = '112233', on_clear = function(game) game:deal({ layout = '112233' }) end"),
];
/// Few, so that folders and windows give different levels the same name.
const NAMES: [&str; 3] = ["Lake", "Hill", "Cave"];

pub struct Window {
    pub app: Harness,
    /// As this window sees it.
    pub home: Home,
    /// What the player has done in it, until that is stored.
    pub owed: Holdings,
    pub editing: Option<Document>,
}

fn pick<T>(mut items: Vec<T>, rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.below(items.len())))
}

impl Window {
    pub fn open(home: &Home) -> Self {
        let home = home.for_another_window();
        let mut window =
            Self { app: Harness::at(home.clone()), home, owed: Holdings::default(), editing: None };
        window.wait_for_mending();
        window
    }

    fn wait_for_mending(&mut self) {
        self.app.until(|app| !app.context().games.is_mending());
    }

    pub fn has_unsaved_changes(&mut self) -> bool {
        self.app.context().saving.has_failed()
    }

    pub fn retry_saving(&mut self) {
        self.app.context().retry_saving();
    }

    /// A game that was begun here reports its win, whatever has been stored.
    pub fn note_wins(&mut self) {
        let wins = std::mem::take(&mut self.app.context().trial_wins);
        self.owed.games.extend(wins.iter().map(|win| (ending_of(win).unwrap(), Kept::InUse)));
    }

    pub fn go_to_menu(&mut self) {
        for _ in 0..3 {
            self.app.send([Input::Back]);
        }
        assert_eq!(self.app.screen(), "menu");
    }

    pub fn begin(&mut self, rng: &mut Rng) {
        self.go_to_menu();
        let (id, keys) = LEVELS[rng.below(LEVELS.len())];
        let own = self.own_level(rng).filter(|_| rng.below(3) == 0);
        let level = match own {
            // With no origin it is not reloaded, which would happen at no fixed step.
            Some((pack, stem)) => Script::inline(&format!("{}/{stem}", pack.id()), &text_of(&pack, &stem)),
            None => Script::inline(id, &format!("return {{ {keys} }}")),
        };
        let launch = Launch::new(Arc::new(level.into()), rng.next_u64()).unwrap();
        self.app.launch(Launch { from_editor: true, ..launch });
        self.click_if_shown("button.start");
        self.make_a_move(rng);
    }

    pub fn continue_last_game(&mut self) {
        self.go_to_menu();
        self.app.context().games.forget();
        self.app.until(|app| !app.context().games.is_searching());
        self.app.send([]);
        self.click_if_shown("menu.continue");
    }

    /// Makes a move, or where there is no game to make it in, finds one.
    pub fn play_on(&mut self, rng: &mut Rng) {
        if self.app.has("board") || self.app.has("button.resume") {
            self.make_a_move(rng);
        } else if rng.below(2) == 0 {
            self.continue_last_game();
        } else {
            self.begin(rng);
        }
    }

    /// Two clicks side by side, which match a pair or place a stone or two.
    fn make_a_move(&mut self, rng: &mut Rng) {
        self.click_if_shown("button.resume");
        self.app.wait(1.0 + rng.below(3000) as f64 / 1000.0);
        let (row, first) = (rng.below(6) as f32, 2.0 * [0.0, 0.0, 1.0, 1.0, 2.0][rng.below(5)]);
        if self.app.has("board") {
            let board = self.app.widget("board");
            for col in [first, first + 1.0] {
                self.app.click_at(board.at((col + 0.5) / 6.0, (row + 0.5) / 6.0));
            }
        }
    }

    pub fn undo(&mut self) {
        self.app.wait(3.0).wait(3.0).type_text("u");
    }

    pub fn retry(&mut self) {
        self.click_if_shown("button.pause");
        self.click_if_shown("button.new_game");
        self.click_if_shown("button.start");
    }

    pub fn pause_or_resume(&mut self) {
        self.click_if_shown(if self.app.has("button.resume") { "button.resume" } else { "button.pause" });
    }

    fn click_if_shown(&mut self, widget: &str) {
        if self.app.has(widget) {
            self.app.click(widget);
        }
    }

    fn own_level(&self, rng: &mut Rng) -> Option<(OwnPack, String)> {
        let levels = |pack: OwnPack| pack.levels.clone().into_iter().map(move |stem| (pack.clone(), stem));
        pick(OwnPack::all(&self.home).into_iter().flat_map(levels).collect(), rng)
    }

    /// Opens a level or begins one, and changes it.
    pub fn edit(&mut self, rng: &mut Rng, excuses: &mut Excuses) {
        let mut document = match self.own_level(rng).filter(|_| rng.below(2) == 0) {
            Some((pack, stem)) => saving::open(&self.home, &pack.file_of(&stem)).unwrap(),
            None => {
                let source =
                    format!("return {{ name = '{}', layout = '1122##' }}", NAMES[rng.below(NAMES.len())]);
                Document::copy_of(Script::inline("level", &source)).unwrap()
            }
        };
        let before = document.script().source.clone();
        assert!(document.set(&[("stars", Some(stars(rng)))]).is_ok());
        excuses.edited_from.insert(document.script().source.clone(), before);
        drafts::keep(&document, &self.home).unwrap();
        self.editing = Some(document);
    }

    pub fn save(&mut self, rng: &mut Rng, excuses: &mut Excuses) {
        if self.editing.is_none() {
            self.edit(rng, excuses);
        }
        let mut document = self.editing.take().unwrap();
        let text = document.script().source.clone();
        saving::find_again(&mut document, &self.home);
        if let Some(replaced) = document.file().and_then(|file| read_text(file, MIB, "script").ok()) {
            let mut earlier = std::iter::successors(Some(&text), |text| excuses.edited_from.get(*text));
            if earlier.any(|earlier| *earlier == replaced) {
                excuses.rewritten_levels.insert(replaced);
            } else {
                excuses.binned_levels.insert(replaced);
            }
        }
        saving::save(&mut document, &self.home, Language::English).unwrap();
        self.owed.levels.insert(text, Kept::InUse);
    }

    pub fn delete_level(&mut self, rng: &mut Rng, excuses: &mut Excuses) {
        let Some((mut pack, stem)) = self.own_level(rng) else { return };
        excuses.binned_levels.insert(text_of(&pack, &stem));
        binning::delete_level(&self.home, &mut pack, &stem).unwrap();
    }

    pub fn delete_replay(&mut self, rng: &mut Rng, excuses: &mut Excuses) {
        let mut library = Library::scan(&self.home);
        let mut games: Vec<_> =
            library.rows.iter().map(|row| (Replay::read(&row.path).unwrap(), row.path.clone())).collect();
        games.sort_by_key(|(replay, _)| replay.result.hash);
        let Some((replay, path)) = pick(games, rng) else { return };
        excuses.deleted_games.extend(ending_of(&replay));
        library.delete(&path).unwrap();
    }

    pub fn restore(&mut self, rng: &mut Rng) {
        let Some(entry) = pick(bin::entries(&self.home), rng) else { return };
        binning::restore(&self.home, &entry, Language::English).unwrap();
        self.app.context().games.mend();
        self.wait_for_mending();
    }
}

/// They make each version of a level unlike any other.
fn stars(rng: &mut Rng) -> Value {
    Value::List(vec![Value::Integer(1 + i64::from(rng.next_u32() >> 4))])
}

fn text_of(pack: &OwnPack, stem: &str) -> String {
    read_text(pack.file_of(stem), MIB, "script").unwrap()
}

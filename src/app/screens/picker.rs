//! Picks a file. It is our own, so that it needs no toolkit and works by keyboard like the rest.

use std::path::{Path, PathBuf};

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Route, Wanted};
use crate::app::screen::Screen;
use crate::app::ui::{Button, PAGER_HEIGHT, Pager, Ui};
use crate::content::{io_problem, is_litter, is_script};
use crate::editor::photos::is_named_as_photo;
use crate::host::{self, storage};
use crate::library::custom::Rival;
use crate::problem::Problem;
use crate::scene::{Icon, Rect};

/// These only decide what is listed. A file is opened by its contents.
const GAME_TYPES: [&str; 12] =
    ["ron", "html", "htm", "txt", "psq", "sgf", "lib", "pos", "pgn", "pdn", "sok", "xsb"];
const MOD_TYPES: [&str; 6] = ["zip", "txt", "sok", "xsb", "csv", "tsv"];
const WORD_LIST_TYPES: [&str; 3] = ["csv", "tsv", "txt"];

pub struct Picker {
    wanted: Wanted,
    folder: PathBuf,
    /// Whether each is a file, and its name: so folders sort first.
    entries: Result<Vec<(bool, PathBuf)>, Problem>,
    /// Several photos are picked at once.
    ticked: Vec<PathBuf>,
    typed: String,
    pager: Pager,
}

impl Picker {
    pub fn new(wanted: Wanted) -> Self {
        Self::at(wanted, host::downloads_folder())
    }

    fn at(wanted: Wanted, folder: PathBuf) -> Self {
        let ends_in = |path: &Path, known: &[&str]| {
            path.extension().is_some_and(|end| known.iter().any(|known| end.eq_ignore_ascii_case(known)))
        };
        let fits = |path: &Path| match wanted {
            Wanted::Replay => ends_in(path, &GAME_TYPES),
            Wanted::Mod => ends_in(path, &MOD_TYPES) || is_script(&path.to_string_lossy()),
            Wanted::WordList => ends_in(path, &WORD_LIST_TYPES),
            Wanted::Pictures => is_named_as_photo(path),
            Wanted::Backup => ends_in(path, &["zip"]),
            Wanted::Engine => {
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("pbrain-"))
            }
        };
        let listed = storage::list(&folder).map(|entries| {
            let shown = entries
                .into_iter()
                .filter(|entry| !is_litter(&entry.file_name().unwrap_or_default().to_string_lossy()));
            let mut entries: Vec<_> = shown.map(|entry| (!storage::is_dir(&entry), entry)).collect();
            entries.retain(|(is_file, path)| !is_file || fits(path));
            entries.sort();
            entries
        });
        let entries =
            listed.map_err(|error| io_problem("cannot read this folder", &error).in_file(folder.display()));
        Self {
            wanted,
            typed: folder.display().to_string(),
            folder,
            entries,
            ticked: Vec::new(),
            pager: Pager::default(),
        }
    }

    /// It adds the photos that are ticked, or else all in the folder.
    fn show_add_button(&self, ui: &mut Ui, context: &mut Context, rect: Rect) {
        let (label, paths) = match &self.ticked[..] {
            [] => (ui.text("pictures.pick_all"), std::slice::from_ref(&self.folder)),
            ticked => (ui.fill("pictures.pick_these", &[&ticked.len()]), ticked),
        };
        if ui.button(rect, Button::text(label, Icon::Plus).named("pictures.pick_all")) {
            context.back();
            paths.iter().for_each(|path| context.open(Route::Photo(path.clone())));
        }
    }

    fn choose(&self, path: &Path, context: &mut Context) {
        context.back();
        match self.wanted {
            Wanted::Replay | Wanted::Mod | Wanted::Backup | Wanted::WordList => context.open_file(path),
            Wanted::Pictures => context.open(Route::Photo(path.into())),
            Wanted::Engine => {
                context.settings.engine_path = Some(path.to_owned());
                context.settings.gomoku.rival = Rival::Program;
            }
        }
    }
}

impl Screen for Picker {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let title = match self.wanted {
            Wanted::Replay => "picker.replay",
            Wanted::Mod => "picker.mod",
            Wanted::Backup => "backup.import",
            Wanted::WordList => "word_list.pick",
            Wanted::Pictures => "pictures.pick",
            Wanted::Engine => "picker.engine",
        };
        let mut room = ui.dialog("picker", &ui.text(title), 720.0, 560.0);
        let (mut top, mut foot) = (room.cut_top(44.0), room.cut_bottom(42.0));
        let mut chosen = None;
        if ui.button(
            top.cut_left(48.0),
            Button::icon("picker.up", Icon::Back).enabled(self.folder.parent().is_some()),
        ) {
            chosen = self.folder.parent().map(Path::to_owned);
        }
        top.cut_left(8.0);
        if ui.field(top, "picker.path", &mut self.typed, "") {
            chosen = Some(self.folder.join(self.typed.trim().trim_matches(['"', '\''])));
        }
        let close = foot.cut_right(if ui.is_narrow() { 110.0 } else { 140.0 });
        let whole_folder = foot.cut_left(200.0);
        let pages = if ui.is_narrow() { room.cut_bottom(52.0).cut_top(PAGER_HEIGHT) } else { foot };
        let room = room.padded(0.0, 10.0);
        match &self.entries {
            Err(problem) => ui.problem(room, problem),
            Ok(entries) if entries.is_empty() => {
                ui.canvas.text(&ui.text("picker.empty"), room, ui.aside(16.0).centered())
            }
            Ok(entries) => {
                let slots =
                    room.table(((room.h / 46.0) as usize).max(1), if ui.is_narrow() { 1 } else { 2 }, 6.0);
                let shown = ui.pager(pages, &mut self.pager, entries.len(), slots.len());
                for (rect, (is_file, path)) in slots.into_iter().zip(&entries[shown]) {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    if *is_file && self.wanted == Wanted::Pictures {
                        let place = self.ticked.iter().position(|ticked| ticked == path);
                        let button = Button::text(&*name, Icon::Picture).named(format!("photo {name}"));
                        if ui.button(rect, button.left().pressed(place.is_some())) {
                            match place {
                                Some(place) => drop(self.ticked.remove(place)),
                                None => self.ticked.push(path.clone()),
                            }
                        }
                    } else if ui.button(
                        rect,
                        Button::text(name, if *is_file { Icon::Play } else { Icon::Folder }).left(),
                    ) {
                        chosen = Some(path.clone());
                    }
                }
            }
        }
        if self.wanted == Wanted::Mod
            && ui.button(whole_folder, Button::new("picker.this_folder", Icon::Plus))
        {
            self.choose(&self.folder, context);
        }
        if self.wanted == Wanted::Pictures {
            self.show_add_button(ui, context, whole_folder);
        }
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
        match chosen {
            Some(folder) if storage::is_dir(&folder) => *self = Self::at(self.wanted, folder),
            Some(file) => self.choose(&file, context),
            None => {}
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

//! The screen on which one level is edited. It lays out its parts, and carries out their commands.

use std::path::Path;
use std::sync::Arc;

use super::command::{AfterSaving, Command, Dialog};
use super::easel::Easel;
use super::form::Form;
use super::layout::Layout;
use super::learning::Learning;
use super::own_pictures::Fitting;
use super::rooms;
use super::status::Status;
use super::toolbar::Toolbar;
use super::words::WordsBox;
use super::{layer_bar, pickers, questions};
use crate::app::context::Context;
use crate::app::input::Input;
use crate::app::route::{Route, WordFile, Work};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Tone, Ui};
use crate::editor::photos::is_named_as_photo;
use crate::editor::properties::Property;
use crate::editor::{Document, Refused, Start, drafts, modifiers, room, saving, word_list, wordings};
use crate::level::Value;
use crate::library::catalog::preferred_theme;
use crate::library::custom::fresh_seed;
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::rooms::Warehouse;
use crate::replay::{Origin, Replay};
use crate::scene::{Icon, Rect};

pub struct Workbench {
    pub(super) document: Document,
    /// Whether the screen on top is a trial game.
    pub(super) is_playing: bool,
    /// Whether the author has pressed Code, and whether a pane shows it.
    pub(super) wants_code: bool,
    pub(super) shows_code: bool,
    /// From outside this screen, for when it is next shown.
    queued: Option<Command>,
    easel: Easel,
    toolbar: Toolbar,
    form: Form,
    status: Status,
    /// Only the last is shown.
    dialogs: Vec<Dialog>,
    /// The word list, while its dialog is open.
    words: String,
    words_box: WordsBox,
    /// The value of the level's `theme` key, and the theme that it stands for.
    theme: (Option<String>, Option<String>),
    fitting: Option<Fitting>,
    /// While its dialog is open.
    learning: Option<Learning>,
    /// The trial games that the author has won.
    wins: Vec<Arc<Replay>>,
}

impl Workbench {
    pub fn new(document: Document, context: &mut Context) -> Self {
        context.themes.decode_media(&document.script().clone().into(), &context.host.jobs);
        let mut bench = Self {
            is_playing: false,
            wants_code: false,
            shows_code: false,
            queued: None,
            easel: Easel::new(&document),
            toolbar: Toolbar::default(),
            form: Form::default(),
            status: Status::Waiting(f64::NEG_INFINITY),
            dialogs: Vec::new(),
            words: String::new(),
            words_box: WordsBox::default(),
            theme: (None, None),
            fitting: None,
            learning: None,
            wins: Vec::new(),
            document,
        };
        bench.follow_theme(context);
        let document = &bench.document;
        let is_new = document.file().is_none() && !document.can_undo() && !document.can_redo();
        if word_list::is_lesson(document) && (is_new || document.unfinished(word_list::FIELD).is_some()) {
            bench.open(Dialog::Words);
        }
        bench
    }

    /// A new lesson, named after the list's file.
    pub fn for_word_list(file: WordFile, context: &mut Context) -> Self {
        let mut bench = Self::new(Start::Words.document(context.language()), context);
        if let Some(stem) = Path::new(&file.name).file_stem() {
            bench.document.type_text("name", context.language(), &stem.to_string_lossy()).ok();
        }
        bench.words_box.receive(file);
        bench
    }

    fn show_page(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Command> {
        self.easel.notice_escape(ui);
        ui.canvas.backdrop(self.document.value("backdrop").and_then(Value::wording).as_deref());
        let name = self.document.name();
        let name = name.get(ui.canvas.language);
        let mut page = ui.page_over_backdrop("editor", if ui.is_narrow() { "" } else { name });
        if ui.is_narrow() {
            let style = ui.body(18.0).bold().centered().outlined(ui.canvas.paper());
            ui.canvas.text(name, page.body.cut_top(24.0).moved(0.0, -3.0), style);
        }
        let (mut layout, document) = (Layout::of(ui, page.body), &self.document);
        let tool = show_tools(ui, page.tools, document, self.shows_code);
        let mut commands = vec![page.left.then_some(Command::Leave), tool];
        if document.is_modifier() {
            ui.placeholder(page.body, "code.modifier");
            return commands.into_iter().flatten().next();
        }
        // The fields come before everything that has a letter as its shortcut.
        if let Some(panel) = layout.settings {
            ui.canvas.card(panel, 18.0);
            commands.push(self.form.show(ui, context, panel.inset(12.0), document));
        }
        commands.push(layer_bar::show(ui, &mut layout.board, document));
        commands.push(self.easel.show(ui, document, layout.board));
        commands.push(self.toolbar.show(ui, &layout, document, &mut self.easel));
        commands.push(self.status.show(ui, layout.status, document, &self.easel.flaws));
        commands.push(ui.typed("e").then_some(Command::Play));
        commands.into_iter().flatten().next()
    }

    fn show_dialog(&mut self, dialog: Dialog, ui: &mut Ui, context: &mut Context) -> Option<Command> {
        let document = &self.document;
        match dialog {
            Dialog::Settings => {
                let height = Form::height(document) + 58.0;
                let mut room =
                    ui.dialog_around("editor_settings", &ui.text("editor.settings"), 520.0, height);
                let closed = ui.close_button(&mut room, "button.done");
                self.form.show(ui, context, room, document).or(closed.then_some(Command::Close))
            }
            Dialog::Kind => pickers::show_kinds(ui, document, &self.easel),
            Dialog::TileSet => pickers::show_tile_set(ui, document, &self.easel),
            Dialog::Modifiers => pickers::show_modifiers(ui, context, document),
            Dialog::Words => {
                let mut list = self.words.clone();
                let command = self.words_box.show(ui, context, &mut list);
                command.or((list != self.words).then_some(Command::TypeUnfinished(word_list::FIELD, list)))
            }
            Dialog::Learning => self.learning.as_mut()?.show(ui, document, context),
            Dialog::Unsaved => questions::show_unsaved(ui, document),
            Dialog::ChangedOnDisk(then) => questions::show_changed_on_disk(ui, then),
        }
    }

    fn open(&mut self, dialog: Dialog) {
        self.dialogs.push(dialog);
        self.follow_words();
    }

    fn follow_words(&mut self) {
        if self.dialogs.contains(&Dialog::Words) {
            let unfinished = self.document.unfinished(word_list::FIELD);
            self.words = unfinished.map_or_else(|| word_list::of(&self.document), str::to_owned);
        }
    }

    fn obey(&mut self, command: Command, ui: &Ui, context: &mut Context) -> Result<(), Refused> {
        let document = &mut self.document;
        match command {
            _ if document.is_behind() && command.needs_the_level() => {
                context.toast(ui.text("code.mend_first"))
            }
            Command::Draw(drawing) => document.draw(&drawing)?,
            Command::Set(changes) => {
                document.set(&Property::with_needed_api(changes, document.value("api")))?
            }
            Command::TypeText(key, wording) => {
                let (language, catalog) = (ui.canvas.language, context.awaited_catalog());
                if wordings::has_borrowed_wordings(document, key, language, catalog.as_deref()) {
                    document.type_only_wording(key, &wording)?;
                } else {
                    document.type_text(key, language, &wording)?;
                }
            }
            Command::TypeValue(key, value, rest) => document.type_value(key, value, rest)?,
            Command::TypeUnfinished(field, text) => document.type_unfinished(field, text),
            Command::ToggleModifier(modifier) => modifiers::toggle(document, &modifier)?,
            Command::SetWords(pairs) => {
                self.dialogs.pop();
                word_list::set(document, &pairs)?;
            }
            Command::PickKind(kind) => {
                self.dialogs.pop();
                self.easel.kind = kind;
            }
            Command::ShowLayer(layer) => {
                document.show_layer(layer);
                self.easel.follow(document);
            }
            Command::AddLayer => document.add_layer()?,
            Command::RemoveLayer => document.remove_layer()?,
            Command::Undo => document.undo(),
            Command::Redo => document.redo(),
            Command::Play => self.play(ui, context),
            Command::Code => self.wants_code = true,
            // The friend would get the old words.
            Command::Share if document.unfinished(word_list::FIELD).is_some() => {
                context.toast(ui.text("editor.unfinished_words"));
                self.open(Dialog::Words);
            }
            Command::Share => self.share(ui, context),
            Command::Pictures => self.open_pictures(context),
            Command::Learn => {
                if self.can_start(ui, context) {
                    self.obey(Command::Save(AfterSaving::Learn), ui, context)?;
                }
            }
            Command::Save(then) => {
                saving::find_again(document, &context.home);
                if saving::has_changed_on_disk(document) {
                    self.dialogs = vec![Dialog::ChangedOnDisk(then)];
                } else {
                    self.save(then, context);
                }
            }
            Command::Overwrite(then) => self.save(then, context),
            Command::Reload => {
                self.dialogs.clear();
                if let Err(problem) = saving::reload(document, &context.home) {
                    context.open(problem);
                }
            }
            Command::Leave if document.has_work_to_lose() => self.open(Dialog::Unsaved),
            Command::Leave | Command::LeaveWithDraft => leave(drafts::keep(document, &context.home), context),
            Command::Discard => leave(drafts::discard(document, &context.home), context),
            Command::Open(dialog) => self.open(dialog),
            Command::Close => drop(self.dialogs.pop()),
        }
        Ok(())
    }

    /// If the level cannot start, this also tells the author why.
    fn can_start(&self, ui: &Ui, context: &mut Context) -> bool {
        let Some(obstacle) = self.status.obstacle(ui, &self.document, &self.easel.flaws) else { return true };
        context.warn(&Problem::error(obstacle));
        false
    }

    fn play(&mut self, ui: &Ui, context: &mut Context) {
        if self.document.is_modifier() || self.can_start(ui, context) {
            self.open_game(context);
        }
    }

    pub(super) fn open_game(&mut self, context: &mut Context) {
        context.trial.forget_game();
        context.trial.begin_run(Vec::new());
        let launch = Launch::new(self.document.bundle(), fresh_seed());
        self.is_playing = launch.is_ok();
        context.open(launch.map(|launch| Launch { origin: Origin::Scratch, from_editor: true, ..launch }));
    }

    pub(super) fn close_game(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_playing) {
            context.back();
        }
    }

    /// Comes to the front, to carry out a command that is not from this screen.
    pub(super) fn queue(&mut self, command: Command, context: &mut Context) {
        self.close_game(context);
        self.queued = Some(command);
    }

    pub(super) fn has_dialog(&self) -> bool {
        !self.dialogs.is_empty()
    }

    fn share(&self, ui: &Ui, context: &mut Context) {
        if self.can_start(ui, context) {
            self.open_sharing(context);
        }
    }

    pub(super) fn open_sharing(&self, context: &mut Context) {
        let script = self.document.script().clone();
        let wins = self.wins.iter().filter(|win| win.bundle.level.has_the_code_of(&script));
        context.open(Route::ShareWork(Box::new(Work::Level {
            file: self.document.file().map(Into::into),
            name: self.document.name(),
            can_be_raced: self.document.level().is_ok_and(|level| level.traits.is_solo()),
            win: wins.min_by_key(|win| (-win.result.score, win.clock)).cloned(),
            script,
        })));
    }

    pub(super) fn save(&mut self, then: AfterSaving, context: &mut Context) {
        self.dialogs.clear();
        let language = context.language();
        if let Err(problem) = saving::save(&mut self.document, &context.home, language) {
            return context.open(problem);
        }
        context.rescan();
        let file = self.document.file().and_then(|file| file.file_name()).unwrap_or_default();
        context.confirm_saved(language.fill("editor.saved", &[&file.display()]));
        match then {
            AfterSaving::Stay => {}
            AfterSaving::Leave => context.back(),
            AfterSaving::Learn => {
                self.learning = Some(Learning::begin(&self.document, context));
                self.open(Dialog::Learning);
            }
        }
    }

    fn open_pictures(&mut self, context: &mut Context) {
        self.dialogs.retain(|dialog| *dialog != Dialog::Settings);
        self.fitting = Fitting::begin(&self.document, context).map_err(|problem| context.open(problem)).ok();
    }

    /// It replaces the room that is being edited. Beside any other game it opens as a new level.
    fn take_room(&mut self, read: Result<Warehouse, Problem>, context: &mut Context) {
        match read {
            Ok(new) if room::is_room(&self.document) && room::set(&mut self.document, &new).is_ok() => {
                self.follow_edit(context);
            }
            other => rooms::open_as_new_level(other, context),
        }
    }

    pub(super) fn follow_edit(&mut self, context: &mut Context) {
        self.easel.follow(&self.document);
        self.status = Status::Waiting(context.host.clock.now().as_secs_f64());
        self.follow_theme(context);
        self.follow_words();
        if let Err(problem) = drafts::keep(&self.document, &context.home) {
            context.warn(&problem);
        }
    }

    fn follow_theme(&mut self, context: &Context) {
        let key = self.document.value("theme").and_then(Value::wording);
        if key != self.theme.0 {
            let found =
                key.as_ref().and_then(|key| preferred_theme(&context.home, self.document.script(), key));
            self.theme = (key, found);
        }
    }
}

/// The editor stays open if the work could not be put away.
fn leave(put_away: Result<(), Problem>, context: &mut Context) {
    match put_away {
        Ok(()) => context.back(),
        Err(problem) => context.open(problem),
    }
}

/// The buttons along the top.
fn show_tools(ui: &mut Ui, mut bar: Rect, document: &Document, shows_code: bool) -> Option<Command> {
    let is_saved = document.file().is_some() && !document.has_unsaved_edits();
    // They stay enabled, so that the focus does not jump when the first letter is typed in a field.
    let tools = [
        (Button::new("button.undo", Icon::Undo).toned(Tone::Quiet, !document.can_undo()), Command::Undo),
        (Button::new("button.redo", Icon::Redo).toned(Tone::Quiet, !document.can_redo()), Command::Redo),
        (
            Button::new("editor.save", Icon::Save).toned(Tone::Quiet, is_saved),
            Command::Save(AfterSaving::Stay),
        ),
        (Button::new("code.short", Icon::Code).named("code.see").pressed(shows_code), Command::Code),
        (Button::new("button.share", Icon::Share), Command::Share),
        (Button::new("editor.play", Icon::Play).toned(Tone::Chosen, true), Command::Play),
    ];
    let row = bar.cut_right(bar.w.min(if ui.is_small() { 360.0 } else { 640.0 }));
    let mut command = None;
    for (slot, (button, asked)) in row.table(1, tools.len(), 5.0).into_iter().zip(tools) {
        if ui.button(slot, button.stacked(slot.w < 96.0)) {
            command = Some(asked);
        }
    }
    command
}

fn read_shortcuts(ui: &mut Ui) -> Option<Command> {
    ui.take(|input| match input {
        Input::Command('z') => Some(Command::Undo),
        Input::Command('y') => Some(Command::Redo),
        Input::Command('s') => Some(Command::Save(AfterSaving::Stay)),
        _ => None,
    })
}

impl Screen for Workbench {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.status.update(ui, &self.document, &context.host.jobs);
        self.learning.take_if(|_| !self.dialogs.contains(&Dialog::Learning));
        let (dialog, is_covered) = (self.dialogs.last().copied(), ui.inert);
        ui.inert |= dialog.is_some();
        let mut command = self.show_page(ui, context);
        ui.inert = is_covered;
        if let Some(dialog) = dialog.filter(|_| !is_covered) {
            command = self.show_dialog(dialog, ui, context);
        }
        if command.is_none() {
            command = read_shortcuts(ui).or_else(|| self.queued.take_if(|_| !is_covered));
        }
        if let Some(room) = rooms::take_pasted(ui) {
            self.take_room(room, context);
        }
        let Some(command) = command else { return };
        let revision = self.document.revision();
        if self.obey(command, ui, context) == Err(Refused) {
            context.toast(ui.text("editor.refused"));
        }
        if self.document.revision() != revision {
            self.follow_edit(context);
        }
    }

    fn take_word_list(&mut self, file: &WordFile) -> bool {
        let is_open = self.dialogs.last() == Some(&Dialog::Words);
        if is_open {
            self.words_box.receive(file.clone());
        }
        is_open
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.theme.1.as_deref()
    }

    fn take_file(&mut self, path: &Path, context: &mut Context) -> bool {
        if is_named_as_photo(path) && !self.document.is_behind() {
            self.open_pictures(context);
            if self.fitting.is_some() {
                context.open(Route::Photo(path.into()));
            }
            return true;
        }
        rooms::in_file(path).map(|room| self.take_room(room, context)).is_some()
    }

    fn attend(&mut self, context: &mut Context) {
        if self.fitting.as_ref().is_some_and(|fitting| fitting.follow(&mut self.document, context)) {
            self.follow_edit(context);
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if let Some(fitting) = self.fitting.take() {
            fitting.finish(&mut self.document, context);
            self.follow_edit(context);
        }
        self.is_playing = false;
        self.wins.append(&mut context.trial_wins);
    }
}

//! The editor as a whole: the workbench, the code that is shown with it, and the game that follows both.
//!
//! In a web page the code is in a pane beside the canvas. On the desktop it is in the player's own editor.

use std::path::Path;

use super::command::{AfterSaving, Command};
use super::pane::{self, Pane};
use super::workbench::Workbench;
use crate::app::code_pane::{CodeDesk, CodeOrder, CodeView, Mark};
use crate::app::context::Context;
use crate::app::gallery_route::GalleryRoute;
use crate::app::route::{Invite, WordFile};
use crate::app::screen::Screen;
use crate::app::trial::Trial;
use crate::app::ui::Ui;
use crate::app::watch::until_edited;
use crate::content::{is_media, read_bytes};
use crate::editor::coding::{self, Bookmark, Coding};
use crate::editor::tryout::{Tried, Tryout};
use crate::editor::{drafts, outside, pack_files, saving};
use crate::host::Job;
use crate::play::reload::Kept;
use crate::problem::Problem;

pub struct Studio {
    bench: Workbench,
    code: Code,
    original: Option<String>,
    tutorial: Option<String>,
    /// The document's revision when it was last looked at.
    revision: u64,
    /// With the revision that it is of. It is left to end, since stopping a browser's worker costs more.
    tryout: Option<(u64, Job<Tried>)>,
    /// What the last tryout found, and whether that is of the present version.
    tried: Tried,
    is_tried: bool,
    /// Whether to start the game once the code runs.
    wants_game: bool,
    /// What to do once the tryout has ended, since it takes code that runs.
    waiting: Option<CodeOrder>,
}

/// Where the code is shown.
enum Code {
    Nowhere,
    InPane(Box<Pane>),
    /// A new file is named after the level, which has to run first.
    OnItsWayOut,
    /// The job ends when the player's editor saves.
    Outside(Option<Job<()>>),
}

impl Code {
    fn in_pane(bench: &Workbench) -> Self {
        Self::InPane(Pane::new(&bench.document).into())
    }
}

impl Studio {
    /// A draft whose code was typed opens with its pane.
    pub fn painting(bench: Workbench, context: &mut Context) -> Self {
        let has_pane = bench.document.is_typed() && context.platform.is_web_page();
        context.trial = Trial { run: context.trial.run + 1, ..Trial::default() };
        Self {
            code: if has_pane { Code::in_pane(&bench) } else { Code::Nowhere },
            original: None,
            tutorial: None,
            revision: bench.document.revision(),
            tryout: None,
            tried: Tried::default(),
            is_tried: false,
            wants_game: has_pane,
            waiting: None,
            bench,
        }
    }

    pub fn coding(Coding { document, original, tutorial }: Coding, context: &mut Context) -> Self {
        let bench = Workbench::new(document, context);
        let mut studio = Self { original, tutorial, wants_game: true, ..Self::painting(bench, context) };
        studio.code =
            if context.platform.is_web_page() { Code::in_pane(&studio.bench) } else { Code::OnItsWayOut };
        studio
    }

    fn toggle_code(&mut self, context: &mut Context) {
        match self.code {
            Code::InPane(_) => self.code = Code::Nowhere,
            _ if context.platform.is_web_page() => self.code = Code::in_pane(&self.bench),
            _ => self.open_outside(context),
        }
    }

    fn open_outside(&mut self, context: &mut Context) {
        let (document, language) = (&mut self.bench.document, context.language());
        if saving::has_changed_on_disk(document) && document.has_unsaved_edits() {
            return self.bench.queue(Command::Save(AfterSaving::Stay), context);
        }
        let prepared = outside::follow(document, &context.home)
            .and_then(|()| outside::prepare(document, &context.home, language));
        let file = match prepared {
            Ok(file) => file,
            Err(problem) => return context.open(problem),
        };
        context.rescan();
        self.code = Code::Outside(until_edited(&context.host.jobs, outside::watched(&file)));
        if context.platform.open_in_editor(&file).is_ok() {
            context.toast(
                language.fill("code.opened_outside", &[&file.file_name().unwrap_or_default().display()]),
            );
        } else {
            context.platform.copy(&file.display().to_string());
            context.toast(language.say("code.no_editor"));
        }
    }

    /// Takes up what the player's editor has saved.
    fn follow_outside(&mut self, context: &mut Context) {
        let (Code::Outside(watch), document) = (&mut self.code, &mut self.bench.document) else { return };
        if watch.as_mut().and_then(Job::take).is_some() {
            *watch =
                document.file().and_then(|file| until_edited(&context.host.jobs, outside::watched(file)));
            let followed = outside::follow(document, &context.home);
            context.warn_if_failed(followed);
            context.rescan();
        }
    }

    /// Looks for an edit, whoever made it, and has the new version tried out.
    fn follow_edits(&mut self, context: &mut Context) {
        let document = &mut self.bench.document;
        if std::mem::replace(&mut self.revision, document.revision()) != document.revision() {
            self.is_tried = false;
            match &mut self.code {
                Code::InPane(pane) => pane.follow_edit(document),
                // What is painted goes to the player's editor at once.
                Code::Outside(_)
                    if document.has_unsaved_edits() && !saving::has_changed_on_disk(document) =>
                {
                    let saved = saving::save(document, &context.home, context.language());
                    context.warn_if_failed(saved);
                }
                Code::Outside(_) | Code::OnItsWayOut | Code::Nowhere => {}
            }
        }
        if let Some((revision, job)) = &mut self.tryout
            && let Some(tried) = job.take()
        {
            let is_present = *revision == self.revision;
            self.tryout = None;
            if is_present {
                self.take_up(tried, context);
            }
        }
        let document = &self.bench.document;
        let is_wanted = document.is_behind() || self.wants_game || !matches!(self.code, Code::Nowhere);
        if is_wanted && !self.is_tried && self.tryout.is_none() {
            self.tryout = Some((self.revision, context.host.jobs.start(Tryout(document.script().clone()))));
        }
    }

    fn take_up(&mut self, mut tried: Tried, context: &mut Context) {
        if self.bench.document.is_behind() {
            self.bench.document.catch_up(&tried);
            self.bench.follow_edit(context);
        }
        let bundle = self.bench.document.bundle();
        context.themes.decode_media(&bundle, &context.host.jobs);
        if !tried.errors.is_empty() {
            context.trial.begin_run(std::mem::take(&mut tried.printed));
        } else if self.bench.is_playing {
            context.trial.version = Some(bundle);
        }
        context.trial.draft_error = tried.errors.first().cloned();
        (self.tried, self.is_tried) = (tried, true);
        if matches!(self.code, Code::OnItsWayOut) {
            self.code = Code::Nowhere;
            self.open_outside(context);
        }
        if let Some(order) = self.waiting.take() {
            self.obey(order, context);
        }
    }

    fn can_start(&self) -> bool {
        self.is_tried && self.tried.errors.is_empty()
    }

    /// Returns whether the level is now saved. If another window has saved it too, the workbench asks.
    fn save(&mut self, context: &mut Context) -> bool {
        saving::find_again(&mut self.bench.document, &context.home);
        if saving::has_changed_on_disk(&self.bench.document) {
            self.wants_game |= self.bench.is_playing;
            self.bench.queue(Command::Save(AfterSaving::Stay), context);
            return false;
        }
        self.bench.save(AfterSaving::Stay, context);
        let document = &self.bench.document;
        if let Code::InPane(pane) = &mut self.code {
            pane.follow_save(document);
        }
        document.file().is_some() && !document.has_unsaved_edits()
    }

    /// A level is published with the pack that it is saved in.
    fn publish(&mut self, context: &mut Context) -> Result<(), Problem> {
        if self.save(context)
            && let Some(file) = self.bench.document.file()
        {
            context.open(GalleryRoute::Publish(coding::pack_of(file)?));
        }
        Ok(())
    }

    /// Carries out an order that leads to another screen.
    fn go(&mut self, order: CodeOrder, context: &mut Context) -> Result<(), Problem> {
        match order {
            CodeOrder::Paint => {
                self.wants_game = false;
                self.bench.close_game(context);
            }
            CodeOrder::Leave => {
                self.wants_game = false;
                self.bench.queue(Command::Leave, context);
            }
            CodeOrder::Open { path } => {
                let other = pane::open_other_level(&self.bench.document, &path, context)?;
                drafts::keep(&self.bench.document, &context.home)?;
                self.bench.close_game(context);
                context.replace(other);
            }
            _ if !self.is_tried => self.waiting = Some(order),
            CodeOrder::Save => drop(self.save(context)),
            _ if !self.can_start() => return Err(Problem::said("code.mend_first", &[])),
            CodeOrder::Play => {
                self.wants_game = true;
                self.bench.close_game(context);
            }
            _ if self.bench.document.is_modifier()
                && matches!(order, CodeOrder::Share | CodeOrder::Photos) =>
            {
                return Err(Problem::said("code.only_levels", &[]));
            }
            CodeOrder::Invite => {
                context.open(context.invitation(Invite { bundle: self.bench.document.bundle(), game: None }));
            }
            CodeOrder::Share => self.bench.open_sharing(context),
            CodeOrder::Publish if context.server().is_none() => {
                return Err(Problem::said("gallery.needs_server", &[]));
            }
            CodeOrder::Publish => self.publish(context)?,
            CodeOrder::Photos => {
                self.wants_game |= self.bench.is_playing;
                self.bench.queue(Command::Pictures, context);
            }
            _ => {}
        }
        Ok(())
    }

    /// Carries out an order that changes only the files or the pane.
    fn edit(&mut self, order: CodeOrder, context: &Context) -> Result<(), Problem> {
        let (Code::InPane(pane), document) = (&mut self.code, &mut self.bench.document) else {
            return Ok(());
        };
        match order {
            CodeOrder::Type { path, text, joins } => pack_files::type_in(document, &path, text, joins)?,
            CodeOrder::Open { path } if pack_files::contents(document, &path).is_some() => pane.open = path,
            CodeOrder::Open { path } => return Err(Problem::said("code.no_such_file", &[&path])),
            CodeOrder::NewModule { name } => pane.open = pack_files::add_module(document, &name)?,
            CodeOrder::Add { name, bytes } => pane.open = pack_files::add(document, &name, bytes)?,
            CodeOrder::Remove { path } => pack_files::remove(document, &path),
            CodeOrder::Undo | CodeOrder::Redo => {
                let before = document.script().clone();
                if order == CodeOrder::Undo {
                    document.undo()
                } else {
                    document.redo()
                }
                pane.follow_undo(&before, document);
            }
            CodeOrder::Check => pane.start_check(document, context),
            _ => {}
        }
        Ok(())
    }

    fn status(&self, context: &Context) -> String {
        let language = context.language();
        match (context.trial.kept, &context.trial.game_error) {
            _ if !self.is_tried || context.trial.version.is_some() => String::new(),
            _ if !self.can_start() && self.bench.is_playing => language.say("code.last_good"),
            _ if !self.can_start() => language.say("code.cannot_start"),
            (_, Some(_)) => language.say("code.stopped"),
            (Some(Kept(kept, played)), None) if played > 0 => {
                language.fill("toast.reloaded", &[&kept, &played])
            }
            _ => language.say("code.runs"),
        }
    }
}

impl CodeDesk for Studio {
    fn view(&self, context: &mut Context) -> Option<CodeView> {
        let (Code::InPane(pane), document) = (&self.code, &self.bench.document) else { return None };
        let (language, manifest_fault) = (context.language(), pack_files::fault_of_manifest(document));
        let game_error = context.trial.game_error.iter().filter(|_| self.tried.errors.is_empty());
        let checked = pane.checked.iter().flat_map(|checked| &checked.problems);
        let mut marks = Vec::new();
        for problem in self
            .tried
            .errors
            .iter()
            .chain(game_error)
            .chain(&manifest_fault)
            .chain(checked)
            .chain(&self.tried.warnings)
        {
            let mark = Mark::of(problem, language);
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        Some(CodeView {
            bookmark: Bookmark {
                drafts: drafts::names_of(document, &context.home),
                file: document.file().map(Into::into),
                original: self.original.clone(),
                tutorial: self.tutorial.clone(),
            },
            language: language.code(),
            files: pane.files(document, self.original.as_deref(), context),
            open: pane.open.clone(),
            contents: pack_files::contents(document, &pane.open).unwrap_or_default(),
            marks,
            status: self.status(context),
            findings: pane.checked.as_ref().map(|checked| checked.findings.clone()).unwrap_or_default(),
            refusal: pane.refusal.as_ref().map(|problem| problem.in_language(language).one_line()),
            is_checking: pane.is_checking(),
            can_undo: document.can_undo(),
            can_redo: document.can_redo(),
            is_saved: document.file().is_some() && !document.has_unsaved_edits(),
            is_playing: self.bench.is_playing,
            is_covered: self.bench.has_dialog(),
            run: context.trial.run,
        })
    }

    fn obey(&mut self, order: CodeOrder, context: &mut Context) {
        let revision = self.bench.document.revision();
        let done =
            if self.leads_elsewhere(&order) { self.go(order, context) } else { self.edit(order, context) };
        if let Code::InPane(pane) = &mut self.code {
            pane.refusal = done.err();
        }
        if self.bench.document.revision() != revision {
            self.bench.follow_edit(context);
            self.follow_edits(context);
        }
    }

    fn is_playing(&self) -> bool {
        self.bench.is_playing
    }

    fn make_way(&mut self, context: &mut Context) {
        self.wants_game |= self.bench.is_playing;
        self.bench.close_game(context);
    }

    fn leads_elsewhere(&self, order: &CodeOrder) -> bool {
        use CodeOrder::*;
        match order {
            Open { path } => pane::is_other_level(&self.bench.document, path),
            Type { .. } | NewModule { .. } | Add { .. } | Remove { .. } | Undo | Redo | Check => false,
            Save | Play | Paint | Invite | Publish | Share | Photos | Leave => true,
        }
    }
}

impl Screen for Studio {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.bench.shows_code = matches!(self.code, Code::InPane(_));
        self.bench.run(ui, context);
        if std::mem::take(&mut self.bench.wants_code) {
            self.toggle_code(context);
        }
        self.attend(context);
        let is_free = !ui.inert && !self.bench.has_dialog() && context.steps.is_empty();
        if self.wants_game && is_free && self.can_start() {
            self.wants_game = false;
            self.bench.open_game(context);
        }
    }

    fn attend(&mut self, context: &mut Context) {
        if !self.bench.document.is_behind() {
            self.bench.attend(context);
        }
        self.follow_outside(context);
        self.follow_edits(context);
        context.trial.has_pane = matches!(self.code, Code::InPane(_));
        if let Code::InPane(pane) = &mut self.code {
            pane.poll_check(&self.bench.document, context);
        }
    }

    fn code_desk(&mut self) -> Option<&mut dyn CodeDesk> {
        Some(self)
    }

    fn take_file(&mut self, path: &Path, context: &mut Context) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if self.bench.take_file(path, context) {
            return true;
        } else if !is_media(&name) || !matches!(self.code, Code::InPane(_)) {
            return false;
        }
        match read_bytes(path, pack_files::MAX_MEDIA_BYTES, "file") {
            Ok(bytes) => self.obey(CodeOrder::Add { name, bytes }, context),
            Err(problem) => context.open(problem),
        }
        true
    }

    fn take_word_list(&mut self, file: &WordFile) -> bool {
        self.bench.take_word_list(file)
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.bench.preferred_theme()
    }

    fn resume(&mut self, context: &mut Context) {
        context.trial.forget_game();
        self.bench.resume(context);
        if std::mem::take(&mut context.trial.wants_to_publish)
            && let Err(problem) = self.publish(context)
        {
            context.open(problem);
        }
    }
}

//! What every screen shares: the player's files, and ways to go elsewhere.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use super::cue::Cue;
use super::platform::Platform;
use super::route::Route;
use super::saving::{News, Saving};
use super::scanning::Scanner;
use super::stored_games::StoredGames;
use super::themes::Themes;
use super::toast::Toast;
use super::trial::Trial;
use super::ui::Ui;
use crate::content::Home;
use crate::host::{Host, storage};
use crate::library::catalog::Catalog;
use crate::library::daily;
use crate::library::progress::Progress;
use crate::library::settings::Settings;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::script::PATIENCE;
use crate::text::Language;
use crate::theme::Theme;
use crate::theme::fonts;

pub enum Step {
    Open(Route),
    Back,
    /// Asks first if anything cannot be saved.
    Quit,
    QuitAnyway,
}

pub struct Context {
    pub home: Home,
    pub settings: Settings,
    pub progress: Progress,
    pub games: StoredGames,
    pub host: Host,
    pub saving: Saving,
    /// Taken once the pass is over.
    pub steps: Vec<Step>,
    /// From the command line, until the player picks another.
    pub forced_theme: Option<String>,
    /// Games that were won while trying out a draft, until the editor takes them.
    pub trial_wins: Vec<Arc<Replay>>,
    pub trial: Trial,
    /// Whether a wide board is shown on its side on an upright screen, once the player has said.
    pub turns_boards: Option<bool>,
    saved_settings: Settings,
    system_language: Language,
    told_of_missing_font: bool,
    scanner: Scanner,
    pub themes: Themes,
    toast: Option<Toast>,
    pub platform: Box<dyn Platform>,
}

impl Context {
    pub fn new(
        home: Home,
        (settings, bad_settings): (Settings, Option<Problem>),
        forced_theme: Option<String>,
        host: Host,
        platform: Box<dyn Platform>,
    ) -> Self {
        let (progress, bad_progress) = Progress::load(&home);
        let mut context = Self {
            saving: Saving::new(&home),
            games: StoredGames::new(&home, &host),
            scanner: Scanner::new(&home, &host.jobs),
            home,
            saved_settings: settings.clone(),
            settings,
            progress,
            host,
            steps: Vec::new(),
            trial_wins: Vec::new(),
            trial: Trial::default(),
            turns_boards: None,
            forced_theme,
            system_language: Language::of_system(),
            told_of_missing_font: false,
            themes: Themes::default(),
            toast: None,
            platform,
        };
        bad_settings.iter().chain(&bad_progress).for_each(|problem| context.warn(problem));
        if storage::exists(&context.home.replays()) {
            context.games.mend();
        }
        context.rescan();
        context
    }

    /// Once a frame.
    pub fn poll(&mut self) {
        if self.saving.time_to_retry(self.host.clock.now()) == Some(Duration::ZERO) {
            self.retry_saving();
        }
        self.themes.forget_edited();
        if let Some(mended) = self.games.take_mended() {
            self.warn_if_failed(mended);
            self.reload_progress();
        }
        if let Some(warning) = self.themes.take_warnings().first() {
            self.warn(warning);
        }
        let lacks_font = self.wanted_language() != self.language();
        if !std::mem::replace(&mut self.told_of_missing_font, lacks_font) && lacks_font {
            self.toast = Some(Toast::new(Language::English.say("toast.no_chinese_font"), true));
        }
    }

    pub fn retry_saving(&mut self) {
        if self.saving.retry(&self.home, self.host.clock.now()) {
            self.reload_saved();
            self.rescan();
        }
    }

    pub fn save_settings(&mut self) {
        if self.settings != self.saved_settings {
            self.saved_settings.clone_from(&self.settings);
            if let Err(problem) = self.settings.save(&self.home) {
                self.warn(&problem);
                self.host.jobs.wake();
            }
        }
    }

    /// Takes up the progress and settings that another tab or an import has saved.
    pub fn reload_saved(&mut self) {
        self.reload_progress();
        self.games.forget();
        if let (mut settings, None) = Settings::load(&self.home) {
            settings.fullscreen = self.settings.fullscreen;
            self.saved_settings.clone_from(&settings);
            self.settings = settings;
        }
    }

    pub fn reload_progress(&mut self) {
        if let (progress, None) = Progress::load(&self.home) {
            self.progress = progress;
        }
    }

    /// The date of today's daily board.
    pub fn today(&self) -> Date {
        daily::day_at(self.host.clock.date())
    }

    /// Where the game can be played in a browser, for links to lead to.
    pub fn site(&self) -> Option<String> {
        self.platform.site().or(self.settings.site.clone())
    }

    pub fn language(&self) -> Language {
        Some(self.wanted_language())
            .filter(|&wanted| wanted != Language::Chinese || fonts::can_draw_chinese())
            .unwrap_or_default()
    }

    fn wanted_language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }

    /// The player's choice comes before a level's, since some need high contrast.
    pub fn theme(&mut self, preferred: Option<&str>) -> Arc<Theme> {
        let name = self.forced_theme.as_deref().or(self.settings.theme.as_deref()).or(preferred);
        self.themes.get(name, &self.home, &self.host.jobs)
    }

    pub fn theme_edits(&self) -> usize {
        self.themes.edits
    }

    /// `None` until the first scan is done.
    pub fn catalog(&mut self) -> Option<Arc<Catalog>> {
        self.scanner.catalog()
    }

    /// For a click that needs the catalog now.
    pub fn awaited_catalog(&mut self) -> Option<Arc<Catalog>> {
        self.scanner.awaited_catalog()
    }

    pub fn rescan(&mut self) {
        self.settings.forget_uninstalled(&self.home);
        self.scanner.rescan(self.patience());
        self.themes.forget_named();
    }

    /// How long a script that is being written may run at a time. A page does nothing else meanwhile.
    pub fn patience(&self) -> Option<Duration> {
        self.platform.is_web_page().then_some(PATIENCE)
    }

    pub fn open(&mut self, route: impl Into<Route>) {
        self.steps.push(Step::Open(route.into()));
    }

    pub fn back(&mut self) {
        self.steps.push(Step::Back);
    }

    /// Opens `route` in place of this screen; but trouble is only shown over it.
    pub fn replace(&mut self, route: impl Into<Route>) {
        let route = route.into();
        if !matches!(route, Route::Trouble(_)) {
            self.back();
        }
        self.open(route);
    }

    /// Shows a folder in the file manager. Where there is none, its path is copied instead.
    pub fn open_folder(&mut self, folder: &Path) {
        if self.platform.open_folder(folder).is_err() {
            self.platform.copy(&folder.display().to_string());
            self.toast(self.language().say("menu.no_file_manager"));
        }
    }

    pub fn paste(&mut self) -> Option<String> {
        self.platform.paste()
    }

    pub fn copy(&mut self, text: &str) {
        self.platform.copy(text);
        self.toast(self.language().say("toast.copied"));
    }

    pub fn play(&mut self, cue: impl Into<Cue>, theme: &Arc<Theme>) {
        self.platform.play(cue.into(), theme, self.settings.loudness());
    }

    /// Plays a sound that calls the player back, even from another tab.
    pub fn alert(&mut self, cue: impl Into<Cue>, theme: &Arc<Theme>) {
        self.platform.alert(cue.into(), theme, self.settings.loudness());
    }

    pub fn toast(&mut self, text: String) {
        self.toast = Some(Toast::new(text, false));
    }

    /// A toast which says that something was saved. It waits until that is true.
    pub fn confirm_saved(&mut self, text: String) {
        self.saving.confirm(text);
    }

    #[cfg(target_family = "wasm")]
    pub fn drop_toast(&mut self) {
        self.toast = None;
    }

    pub fn warn(&mut self, problem: &Problem) {
        self.toast = Some(Toast::new(problem.in_language(self.language()).one_line(), true));
    }

    pub fn show_toast(&mut self, ui: &mut Ui) {
        match self.saving.take_news() {
            Some(News::Saved(text)) => self.toast(text),
            Some(News::NotSavedYet) => self.toast = Some(Toast::new(ui.text("saving.not_yet"), true)),
            None => {}
        }
        self.toast.take_if(|toast| !toast.show(ui));
    }
}

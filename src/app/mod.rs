//! Screens, widgets and gestures: input in, display list out. It knows no platform.
//!
//! This file holds the stack of screens, and runs one frame of it.

mod board_input;
mod board_zoom;
mod code_bridge;
pub mod code_pane;
mod context;
mod continuing;
mod cue;
mod entering;
mod gallery_route;
mod game_sounds;
#[cfg(test)]
pub mod harness;
#[cfg(not(target_family = "wasm"))]
mod hosting;
mod importing;
pub mod input;
mod installing;
mod launching;
#[cfg(any(test, target_family = "wasm"))]
pub mod mirror;
mod narration;
mod opening;
mod outside;
mod place;
mod platform;
mod route;
mod saving;
mod saving_bar;
mod scanning;
mod screen;
mod screens;
mod servers;
mod stored_games;
#[cfg(test)]
mod tests;
mod themes;
mod toast;
mod trial;
mod ui;
mod visit;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use self::context::Context;
use self::context::Step;
pub use self::cue::Cue;
#[cfg(not(target_family = "wasm"))]
pub use self::hosting::OwnServer;
use self::input::{Input, KeyCode};
use self::place::Place;
pub use self::platform::{Hosting, Platform};
pub use self::route::Route;
use self::route::Wanted;
#[cfg(target_family = "wasm")]
pub use self::saving::Risk;
use self::saving_bar::SavingBar;
use self::screen::{Presence, Screen};
use self::ui::{Memory, Pass, Ui};
use crate::content::write_atomic;
use crate::library::settings::MAX_VOLUME;
use crate::scene::Canvas;
use crate::theme::{Sound, Theme};

/// Names a file that is kept describing the screen, for programs that drive the window.
const MAP_VARIABLE: &str = "LIANLIAN_UI_MAP";
const MAX_LAYOUT_PASSES: usize = 8;
/// Seconds for which the window keeps a size before that is saved.
const SIZE_SETTLES: f64 = 0.5;

pub struct App {
    context: Context,
    stack: Vec<Box<dyn Screen>>,
    /// One for each screen of the stack.
    places: Vec<Place>,
    density: f32,
    memory: Memory,
    /// Whether passes note what a screen reader needs.
    is_mirrored: bool,
    frames: u64,
    /// The window's size, and since when it has had it.
    size: ((u16, u16), f64),
    map_file: Option<PathBuf>,
    /// The theme whose music is playing, and its volume setting.
    music: Option<(Arc<Theme>, u8)>,
}

impl App {
    pub fn new(mut context: Context, first: Option<Route>) -> Self {
        let stack = vec![screens::menu()];
        context.steps.extend(first.map(Step::Open));
        let map_file = std::env::var_os(MAP_VARIABLE).map(PathBuf::from);
        let mut app = Self {
            context,
            stack,
            places: vec![Place::default()],
            density: 1.0,
            memory: Memory::default(),
            is_mirrored: false,
            frames: 0,
            size: Default::default(),
            map_file,
            music: None,
        };
        app.navigate();
        app
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.context.settings.fullscreen
    }

    pub fn notice_size(&mut self, size: (u16, u16)) {
        if self.size.0 != size {
            self.size = (size, self.context.host.clock.now().as_secs_f64());
        }
    }

    pub fn open_dropped(&mut self, file: Option<PathBuf>) {
        if let Some(path) = file {
            self.make_way_for(&path);
            if !self.stack.last_mut().is_some_and(|top| top.take_file(&path, &mut self.context)) {
                self.context.open_file(&path);
            }
            self.navigate();
        }
    }

    /// Takes the inputs in order, and returns the picture; `None` once the player has quit.
    pub fn frame(&mut self, width: u32, height: u32, inputs: Vec<Input>) -> Option<Pass> {
        self.context.poll();
        self.stack.iter_mut().for_each(|screen| screen.attend(&mut self.context));
        for input in inputs {
            let input = if input == Input::Back { self.go_back() } else { input };
            self.pass(width, height, Some(input))?;
            // A card can close without a change of screen.
            let may_close_a_card = matches!(
                input,
                Input::Key(_)
                    | Input::Typed(_)
                    | Input::Release(..)
                    | Input::Activate(_)
                    | Input::ActivateCell(_)
            );
            if self.navigate() || may_close_a_card {
                // Lays the new screen out, so that the next input finds its widgets.
                self.pass(width, height, None)?;
            }
        }
        // A pass may itself open a screen or move the focus, and is then out of date.
        let mut tries = 0..MAX_LAYOUT_PASSES;
        loop {
            let was = (self.memory.outlook(), self.saving_bar());
            let pass = self.pass(width, height, None)?;
            self.context.save_settings();
            if !self.navigate() && was == (self.memory.outlook(), self.saving_bar()) || tries.next().is_none()
            {
                self.follow_music(&pass.canvas.theme);
                return Some(pass);
            }
        }
    }

    /// Returns the input that goes up one screen. A game first hears that it is left, so that it saves.
    fn go_back(&mut self) -> Input {
        if !self.places.last().is_some_and(|place| place.is_game) {
            return Input::Key(KeyCode::Escape);
        }
        self.context.back();
        Input::FocusLost
    }

    /// The topmost room that the player is in.
    fn presence(&self) -> Option<Presence> {
        self.stack.iter().rev().find_map(|screen| screen.presence())
    }

    fn saving_bar(&self) -> Option<SavingBar> {
        SavingBar::wanted(&self.context, self.stack.len() == 1)
    }

    fn is_explaining_saving(&self) -> bool {
        self.places.iter().any(|place| place.explains_saving)
    }

    fn pass(&mut self, width: u32, height: u32, input: Option<Input>) -> Option<Pass> {
        let top = self.stack.len().checked_sub(1)?;
        let base = self.stack.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        let theme = self.context.theme(self.stack[base].preferred_theme());
        let (language, density) = (self.context.language(), self.density);
        let canvas_of = |height| Canvas::new(width, height, theme.clone(), language).with_density(density);
        let (bar, is_explained) =
            (self.saving_bar().map(|bar| (bar, canvas_of(height))), self.is_explaining_saving());
        let canvas =
            canvas_of(height.saturating_sub(bar.as_ref().map_or(0, |(_, window)| SavingBar::pixels(window))));
        let canvas = canvas.transcribing(self.is_mirrored);
        let mut ui = Ui::new(canvas, self.context.host.clock.now().as_secs_f64(), input, &mut self.memory);
        if input == Some(Input::Command('v')) {
            ui.pasted = self.context.paste();
        }
        for (index, screen) in self.stack.iter_mut().enumerate().skip(base) {
            ui.inert = index != top;
            screen.run(&mut ui, &mut self.context);
        }
        ui.inert = false;
        if (ui.key(KeyCode::F1) || ui.typed("?")) && !self.stack[top].is_dialog() {
            self.context.open(Route::Help);
        }
        self.context.settings.fullscreen ^= ui.key(KeyCode::F11);
        if ui.typed("m") {
            self.context.settings.muted ^= true;
            self.context.toast(ui.text(if self.context.settings.muted {
                "toast.muted"
            } else {
                "toast.unmuted"
            }));
        }
        if ui.took(Input::Command('v')) {
            self.context.open_code(ui.pasted.take());
        }
        if ui.took(Input::Command('q')) && !self.context.platform.is_web_page() {
            self.context.steps.push(Step::Quit);
        }
        let ((size, since), settings) = (self.size, &mut self.context.settings);
        let is_known = size != (0, 0);
        if is_known
            && settings.window != size
            && !settings.fullscreen
            && ui.animate(since + SIZE_SETTLES, 0.0) > 0.0
        {
            settings.window = size;
        }
        if let Some((bar, window)) = bar {
            bar.show(&mut ui, &mut self.context, window, is_explained);
        }
        if let Some(wait) = self.context.saving.time_to_retry(self.context.host.clock.now()) {
            ui.redraw_in(wait.as_secs_f64());
        }
        for wait in self.stack.iter().filter_map(|screen| screen.presence()?.next_tick) {
            ui.redraw_in(wait.as_secs_f64() + 0.002);
        }
        self.context.show_toast(&mut ui);
        let pass = ui.finish();
        if let Some(text) = self.memory.copied.take() {
            self.context.platform.copy(&text);
        }
        if pass.clicked {
            self.context.play(Sound::Click, &theme);
        }
        Some(pass)
    }

    fn follow_music(&mut self, theme: &Arc<Theme>) {
        let settings = &self.context.settings;
        let volume = if settings.muted { 0 } else { settings.music_volume };
        if !self
            .music
            .as_ref()
            .is_some_and(|(playing, heard_at)| Arc::ptr_eq(playing, theme) && *heard_at == volume)
        {
            self.music = Some((theme.clone(), volume));
            self.context.platform.set_music(theme, f32::from(volume) / f32::from(MAX_VOLUME));
        }
    }

    /// Returns whether the stack changed.
    fn navigate(&mut self) -> bool {
        let moved = !self.context.steps.is_empty();
        while !self.context.steps.is_empty() {
            match self.context.steps.remove(0) {
                Step::Open(Route::Pick(wanted))
                    if self.context.platform.pick_file(wanted == Wanted::Pictures) => {}
                Step::Open(Route::Photo(path))
                    if self.stack.last_mut().is_some_and(|top| top.take_file(&path, &mut self.context)) => {}
                Step::Open(Route::WordList(file))
                    if self.stack.last_mut().is_some_and(|top| top.take_word_list(&file)) => {}
                Step::Open(Route::Link(link)) => {
                    self.context.steps.insert(0, Step::Open(self.context.route_to(link)))
                }
                Step::Open(Route::Join(link)) if self.presence().is_some_and(|room| room.link == link) => {}
                Step::Open(route) => {
                    self.places.push(Place::of(&route));
                    if let Some(screen) = self.stack.last_mut() {
                        screen.suspend();
                    }
                    self.stack.push(screens::build(route, &mut self.context));
                }
                Step::Back if self.stack.len() > 1 => {
                    self.stack.pop();
                    self.places.pop();
                    self.context.games.forget();
                    if let Some(screen) = self.stack.last_mut() {
                        screen.resume(&mut self.context);
                    }
                }
                Step::Back => {}
                Step::Quit if !self.save_everything() => {
                    if self.places.last().is_some_and(|place| place.explains_saving) {
                        self.context.back();
                    }
                    self.context.open(Route::Saving { is_quitting: true });
                }
                Step::Quit => self.stack.clear(),
                Step::QuitAnyway => {
                    self.save_everything();
                    self.stack.clear();
                }
            }
            self.memory.start_afresh();
        }
        moved
    }

    /// Returns whether that worked.
    fn save_everything(&mut self) -> bool {
        self.context.save_settings();
        if self.context.saving.has_failed() {
            self.context.retry_saving();
        }
        !self.context.saving.has_failed()
    }

    /// `work` is how long the frame took us, before the graphics driver had it.
    pub fn write_map(&mut self, work: Duration) {
        self.frames += 1;
        if let Some(file) = &self.map_file {
            let mut map = self.describe();
            (map["frame"], map["work_micros"]) = (self.frames.into(), (work.as_micros() as u64).into());
            write_atomic(file, map.to_string()).ok();
        }
    }
}

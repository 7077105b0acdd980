//! The screens, running in the page.

use std::path::Path;

use serde_json::Value;

use super::code::CodePane;
use super::graphics::WebGl;
use super::messages::{Event, Request, Start};
use super::platform::{Clipboard, Page};
use crate::app::input::Input;
use crate::app::mirror::Mirror;
use crate::app::{App, Context};
use crate::content::{Home, Pack};
use crate::host::storage::Cause;
use crate::host::{self, Host, storage};
use crate::library::catalog;
use crate::library::migration;
use crate::library::settings::Settings;
use crate::library::unsaved::merge_unsaved;
use crate::problem::Problem;
use crate::scene::Sprite;
use crate::scene::renderer::Renderer;

pub struct Shell {
    app: App,
    renderer: Renderer<WebGl>,
    clipboard: Clipboard,
    mirror: Mirror,
    code: CodePane,
}

impl Shell {
    pub fn new(start: Start) -> Self {
        host::browser::set_locale(start.locale.clone());
        let home = Home::locate();
        let migration_notes = migration::run(&home);
        if start.mods_off {
            switch_mods_off(&home);
        }
        let (clipboard, settings) = (Clipboard::default(), Settings::load(&home));
        let host = Host::system(|| Request::Wake.send());
        let page = Box::new(Page::new(&start, clipboard.clone(), host.jobs.clone()));
        let mut app = App::new(Context::new(home, settings, None, host, page), None);
        if let Some(failure) = migration_notes.into_iter().find(Problem::is_error) {
            app.act(|context| context.open(failure));
        }
        if let Some(pack) = start.pack {
            app.open_pack(&pack);
        }
        Self {
            app,
            renderer: Renderer::new(WebGl),
            clipboard,
            mirror: Mirror::default(),
            code: CodePane::default(),
        }
    }

    /// Returns the answer, which for most events is empty.
    pub fn handle(&mut self, event: Event, bytes: &[u8]) -> Vec<u8> {
        match event {
            Event::Frame { width, height, ratio, inputs } => self.frame(width, height, ratio, inputs),
            Event::OpenLink { text } => self.app.open_link(&text),
            Event::OpenFile { text } => self.app.open_dropped(Some(text)),
            Event::Unreadable { text } => self.app.act(|context| {
                let cause = context.language().say("browser.unreadable");
                context.open(Problem::error(cause).in_file(text));
            }),
            Event::Clipboard { text } => self.clipboard.set(text),
            Event::FilesChanged { text } => self.app.act(|context| notice_change(context, &text)),
            Event::Merge { text } => self.app.act(|context| {
                if let Err(problem) = merge_unsaved(&context.home, &text, bytes) {
                    context.warn(&problem);
                }
                notice_change(context, &text);
            }),
            Event::Stored { error } => host::browser::backlog::note_outcome(error.map(cause_of)),
            Event::DataAtRisk { risk } => self.app.act(|context| context.saving.risk = Some(risk)),
            Event::NotHandedOver => self.app.act(Context::drop_toast),
            Event::Code { order } => self.code.order(&mut self.app, order, bytes),
            Event::ReturnToCode { bookmark } => self.app.return_to_code(bookmark),
            Event::RescueTyping { typing } => self.app.rescue(typing),
            Event::LeftFullscreen => self.app.act(|context| context.settings.fullscreen = false),
            Event::ContextRestored => self.renderer = Renderer::new(WebGl),
            Event::Describe => return self.describe().to_string().into(),
        }
        Vec::new()
    }

    fn frame(&mut self, width: u32, height: u32, ratio: f32, inputs: Vec<Input>) {
        self.app.set_density(ratio);
        // A page has no way to quit.
        let frame = |app: &mut App| app.mirrored_frame((width, height), inputs, &mut self.mirror);
        let Some((pass, update)) = self.code.follow(&mut self.app, frame) else {
            return;
        };
        if let Some(update) = &update {
            Request::Mirrored(update).send();
        }
        self.renderer.draw((width, height), pass.canvas.quads);
        let drawn = Request::Drawn {
            changes_in: pass.changes_in,
            title: &self.app.title(),
            language: pass.canvas.language.code(),
            fullscreen: self.app.wants_fullscreen(),
            depth: self.app.depth(),
            room: self.app.room_link(),
            text_field: pass.text_field.map(|field| [field.x, field.y, field.w, field.h]),
        };
        drawn.send();
    }

    fn describe(&self) -> Value {
        let mut texts = Vec::new();
        for quad in self.renderer.shown() {
            if let Sprite::Text { text, .. } | Sprite::Label { text, .. } = &quad.sprite {
                texts.push(text.to_string());
            }
        }
        // Outlined text is drawn twice.
        texts.dedup();
        let mut description = self.app.describe();
        description["texts"] = texts.into();
        description
    }
}

fn cause_of(error: String) -> Cause {
    if error == "QuotaExceededError" { Cause::Full } else { Cause::Other(error) }
}

/// Another tab has saved or removed this file.
fn notice_change(context: &mut Context, path: &Path) {
    if path.starts_with(context.home.mods()) {
        context.rescan();
    } else if path.starts_with(context.home.replays()) {
        context.games.forget();
    } else {
        context.reload_saved();
    }
}

fn switch_mods_off(home: &Home) {
    for path in storage::list(&home.mods()).unwrap_or_default() {
        // This fails only for what is not a mod.
        let _ = catalog::set_enabled(home, &Pack::id_of(&path), false);
    }
}

//! What the player has deleted, to restore it or to be rid of it.

use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Page, Pager, Tone, Ui};
use crate::editor::binning;
use crate::host;
use crate::library::bin::{self, Entry, Sort};
use crate::scene::{Icon, Rect};

/// The least room that an entry needs.
const CARD_SIZE: (f32, f32) = (420.0, 56.0);
/// Seconds. The next entry moves under the finger, and the second half of a double tap must not restore it.
const DOUBLE_TAP: f64 = 0.4;

pub struct BinScreen {
    entries: Vec<Entry>,
    pager: Pager,
    asks_to_empty: bool,
    last_restore: f64,
}

/// The button that leads here, for the screens on which things are deleted.
pub fn bin_tool(ui: &mut Ui, page: &mut Page, context: &mut Context) {
    let rect = page.tools.cut_right(page.tools.w.min(if ui.is_small() { 56.0 } else { 120.0 }));
    page.tools.cut_right(6.0);
    if ui.button(rect, Button::new("bin.title", Icon::Trash).stacked(ui.is_small())) {
        context.open(Route::Bin);
    }
}

impl BinScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            entries: bin::entries(&context.home),
            pager: Pager::default(),
            asks_to_empty: false,
            last_restore: f64::NEG_INFINITY,
        }
    }

    fn show_page(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("bin", &ui.text("bin.title"));
        if page.left {
            context.back();
        }
        if self.entries.is_empty() {
            return ui.placeholder(page.body, "bin.is_empty");
        }
        self.asks_to_empty |=
            ui.tool(&mut page, Button::new("bin.empty", Icon::Trash).toned(Tone::Quiet, true));
        let mut chosen = None;
        for (index, rect) in ui.paged_grid(page.body, &mut self.pager, self.entries.len(), CARD_SIZE) {
            if show_entry(ui, rect, &self.entries[index]) {
                chosen = Some(index);
            }
        }
        let Some(index) = chosen.filter(|_| ui.now > self.last_restore + DOUBLE_TAP) else { return };
        self.last_restore = ui.now;
        let entry = &self.entries[index];
        match binning::restore(&context.home, entry, ui.canvas.language) {
            Ok(()) => {
                context.confirm_saved(ui.fill("bin.restored", &[&entry.name().get(ui.canvas.language)]))
            }
            Err(problem) => context.open(problem),
        }
        context.reload_saved();
        context.rescan();
        context.games.mend();
        self.entries = bin::entries(&context.home);
    }

    /// Only what is listed is erased, and not what another window has put in since.
    fn ask_to_empty(&mut self, ui: &mut Ui, context: &mut Context) {
        let answers = vec![
            (Button::new("bin.erase", Icon::Trash), true),
            (Button::new("bin.keep", None).main(), false),
        ];
        let question = ui.fill("bin.empty_question", &[&self.entries.len()]);
        let Some(erases) = ui.ask("bin_empty", &ui.text("bin.empty_title"), &question, answers, false) else {
            return;
        };
        if erases && let Err(problem) = self.entries.iter().try_for_each(Entry::erase) {
            context.open(problem);
        }
        *self = Self::new(context);
    }
}

/// Returns whether it is to be restored.
fn show_entry(ui: &mut Ui, card: Rect, entry: &Entry) -> bool {
    let (icon, key) = match entry.sort() {
        Sort::Level => (Icon::Tiles, "bin.level"),
        Sort::Draft => (Icon::Edit, "bin.draft"),
        Sort::Pack => (Icon::Mods, "bin.pack"),
        Sort::Replay => (Icon::Eye, "bin.replay"),
    };
    ui.canvas.card(card, 14.0);
    let mut room = card.centered(card.w - 16.0, 44.0);
    ui.canvas.icon(icon, room.cut_left(36.0).center().moved(-2.0, 0.0), 22.0, ui.canvas.accent());
    let button = room.cut_right(if ui.is_narrow() { 70.0 } else { 120.0 });
    room.cut_right(6.0);
    ui.canvas.text(entry.name().get(ui.canvas.language), room.cut_top(24.0), ui.body(16.0).bold());
    let time = host::local_time(entry.date()).strftime("%Y-%m-%d %H:%M");
    ui.canvas.text(&format!("{} · {time}", ui.text(key)), room, ui.aside(13.0));
    let name = format!("{} · {time}", entry.name().get(ui.canvas.language));
    ui.button(button, Button::new("bin.restore", Icon::Undo).about(name).stacked(ui.is_narrow()))
}

impl Screen for BinScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (is_covered, has_dialog) = (ui.inert, self.asks_to_empty);
        ui.inert |= has_dialog;
        self.show_page(ui, context);
        ui.inert = is_covered;
        if has_dialog && !is_covered {
            self.ask_to_empty(ui, context);
        }
    }
}

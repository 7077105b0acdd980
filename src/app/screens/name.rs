//! Asks for the player's name, the first time that others are to see it.

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::Route;
use crate::app::screen::{Presence, Screen};
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Tone, Ui, next_row, rows_height};
use crate::library::settings::MAX_NAME_CHARS;
use crate::scene::{Icon, Rect};
use crate::text::Text;

const WIDTH: f32 = 420.0;

pub struct NameDialog {
    name: String,
    /// Where the player was going.
    next: Option<Route>,
}

impl NameDialog {
    pub fn new(next: Route) -> Self {
        Self { name: String::new(), next: Some(next) }
    }
}

/// A field for the name, which cuts it to the length that others are shown. Returns whether Enter was pressed.
pub fn name_field(ui: &mut Ui, row: Rect, name: &mut String) -> bool {
    name_field_with(ui, row, name, &ui.text("name.none"))
}

pub fn name_field_with(ui: &mut Ui, row: Rect, name: &mut String, placeholder: &str) -> bool {
    let is_entered = ui.field(row, "name.label", name, placeholder);
    if let Some((end, _)) = name.char_indices().nth(MAX_NAME_CHARS) {
        name.truncate(end);
        ui.leave_caret();
    }
    is_entered
}

impl Screen for NameDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let is_invited = matches!(self.next, Some(Route::Join(_)));
        let (note, style) =
            (ui.text(if is_invited { "name.invited" } else { "name.note" }), ui.aside(15.0).centered());
        let note_height = ui.lines_height(&note, ui.dialog_room_width(WIDTH), style) + 12.0;
        let mut room =
            ui.dialog_around("name", &ui.text("name.title"), WIDTH, note_height + rows_height(2) + ROW_GAP);
        ui.lines(&mut room.cut_top(note_height), &note, style);
        let is_entered = name_field(ui, next_row(&mut room), &mut self.name);
        let [close, go_on] = room.cut_bottom(ROW_HEIGHT).columns(ROW_GAP);
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
        // As the main button it would take the focus from the field.
        let is_done =
            ui.button(go_on, Button::new("name.go_on", Icon::Play).toned(Tone::Chosen, true)) || is_entered;
        if let Some(next) = self.next.take_if(|_| is_done) {
            context.settings.name = Some(self.name.trim().into());
            context.back();
            context.open(next);
        }
    }

    /// So that a reload comes back to the invitation.
    fn presence(&self) -> Option<Presence> {
        let Some(Route::Join(link)) = &self.next else { return None };
        Some(Presence { link: link.clone(), name: Text::default(), is_called: false, next_tick: None })
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

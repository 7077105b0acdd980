//! The brushes and the tools, or in their place, the buttons that resize and shift the board.

use super::command::{Command, Dialog};
use super::easel::Easel;
use super::layout::Layout;
use crate::app::ui::{Button, Control, Tone, Ui};
use crate::editor::{ABSENT, Brush, Document, Drawing, EMPTY, Tool, word_list};
use crate::scene::{Icon, Rect};

/// Each with its name, its icon and its key.
const TOOLS: [(Tool, &str, Icon, &str); 3] = [
    (Tool::Pencil, "editor.pencil", Icon::Edit, "p"),
    (Tool::Rectangle, "editor.rectangle", Icon::Rectangle, "r"),
    (Tool::Fill, "editor.fill", Icon::Bucket, "f"),
];

#[derive(Default)]
pub struct Toolbar {
    is_resizing: bool,
}

impl Toolbar {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        layout: &Layout,
        document: &Document,
        easel: &mut Easel,
    ) -> Option<Command> {
        if !document.is_paintable() {
            return show_without_brushes(ui, layout, document);
        }
        if self.is_resizing {
            return self.show_resizing(ui, layout, document).map(Command::Draw);
        }
        let has_settings_button = layout.settings.is_none();
        let [brushes, tools] =
            layout.slots(easel.palette.brushes.len(), 5 + usize::from(has_settings_button));
        let mut command = show_brushes(ui, &brushes, easel);
        for (&slot, (tool, key, icon, letter)) in tools.iter().zip(TOOLS) {
            let button = Button::new(key, icon).stacked(true).pressed(easel.tool == tool);
            if ui.button(slot, button) || ui.typed(letter) {
                easel.tool = tool;
            }
        }
        let key = match (easel.mirror.left_right, easel.mirror.top_bottom) {
            (false, false) => "editor.mirror",
            (true, false) => "editor.mirror_left_right",
            (false, true) => "editor.mirror_top_bottom",
            (true, true) => "editor.mirror_both",
        };
        let is_on = easel.mirror.left_right || easel.mirror.top_bottom;
        let button = Button::new(key, Icon::Symmetry).named("editor.mirror").stacked(true);
        if ui.button(tools[3], button.pressed(is_on)) || ui.typed("x") {
            easel.mirror = easel.mirror.next();
        }
        self.is_resizing = ui.button(tools[4], Button::new("editor.size", Icon::Resize).stacked(true));
        if has_settings_button && ui.button(tools[5], settings_button()) {
            command = Some(Command::Open(Dialog::Settings));
        }
        command
    }

    fn show_resizing(&mut self, ui: &mut Ui, layout: &Layout, document: &Document) -> Option<Drawing> {
        let ([sizes, shifts], drawing) = (layout.slots(5, 5), document.drawing());
        let ((rows, cols), sides) = (drawing.size(), document.game().sides());
        let mut changed = None;
        let resizings = [
            ("editor.fewer_rows", Icon::Minus, rows - 1, cols),
            ("editor.more_rows", Icon::Plus, rows + 1, cols),
            ("editor.fewer_columns", Icon::Minus, rows, cols - 1),
            ("editor.more_columns", Icon::Plus, rows, cols + 1),
        ];
        for (&slot, (key, icon, new_rows, new_cols)) in sizes.iter().zip(resizings) {
            let side = if new_rows == rows { new_cols } else { new_rows };
            // The top of a stack may be a single tile.
            let is_allowed = sides.contains(&side) || side == 1 && document.has_layers();
            if ui.button(slot, Button::new(key, icon).stacked(true).enabled(is_allowed)) {
                changed = Some(drawing.resized(new_rows, new_cols));
            }
        }
        if ui.button(sizes[4], Button::new("editor.clear", Icon::Trash).stacked(true)) {
            changed = Some(drawing.cleared(rows, cols));
        }
        let shiftings = [
            ("editor.shift_left", Icon::Prev, 0, -1),
            ("editor.shift_right", Icon::Next, 0, 1),
            ("editor.shift_up", Icon::ChevronUp, -1, 0),
            ("editor.shift_down", Icon::ChevronDown, 1, 0),
        ];
        for (&slot, (key, icon, down, right)) in shifts.iter().zip(shiftings) {
            if ui.button(slot, Button::new(key, icon).stacked(true)) {
                changed = Some(drawing.shifted(down, right));
            }
        }
        let done = Button::text(format!("{rows} × {cols}"), Icon::Check).named("button.done");
        self.is_resizing = !ui.button(shifts[4], done.stacked(true).toned(Tone::Chosen, true));
        changed
    }
}

fn settings_button() -> Button {
    Button::new("editor.settings", Icon::Sliders).stacked(true)
}

fn show_brushes(ui: &mut Ui, slots: &[Rect], easel: &mut Easel) -> Option<Command> {
    let mut command = None;
    for (index, (brush, &slot)) in easel.palette.brushes.clone().iter().zip(slots).enumerate() {
        let symbol = brush.symbol(easel.kind);
        let key = match brush {
            Brush::Symbol(_, key) => *key,
            Brush::Kind => Some("editor.fixed"),
        };
        let is_chosen = easel.brush == index;
        let name = key.map_or_else(|| easel.name_of(ui, &symbol), |key| ui.text(key));
        let response =
            ui.widget(key.unwrap_or(&symbol), slot, false, Control::button(name).pressed(is_chosen));
        let color = if is_chosen { ui.canvas.accent().lighter(0.7) } else { ui.canvas.paper() };
        let face = ui.raised(slot, 13.0, color, response);
        if is_chosen {
            ui.canvas.ring(face, 13.0, 3.0, ui.canvas.accent());
        }
        let mut room = face.inset(4.0);
        if let Some(key) = key {
            ui.canvas.text(&ui.text(key), room.cut_bottom(14.0), ui.body(12.0).bold().centered());
        }
        let icon = match symbol.as_str() {
            _ if key == Some("editor.erase") => Some(Icon::Eraser),
            EMPTY => Some(Icon::Rectangle),
            ABSENT if easel.palette.is_absent(ABSENT) => Some(Icon::Close),
            _ => None,
        };
        match icon {
            Some(icon) => ui.canvas.icon(icon, room.center(), room.h.min(24.0), ui.canvas.accent()),
            None => easel.draw_symbol(ui, &symbol, room),
        }
        if response.activated || index < 9 && ui.typed(&(index + 1).to_string()) {
            easel.brush = index;
        }
        if response.activated && *brush == Brush::Kind {
            command = Some(Command::Open(Dialog::Kind));
        }
    }
    command
}

/// The script makes this board.
fn show_without_brushes(ui: &mut Ui, layout: &Layout, document: &Document) -> Option<Command> {
    let [wide, tools] = layout.slots(3, 1);
    let (row, mut command) = (Rect::spanning(wide[0].at(0.0, 0.0), wide[2].at(1.0, 1.0)), None);
    if !word_list::is_lesson(document) {
        ui.canvas.card(row, 13.0);
        ui.canvas.paragraph(&ui.text("editor.computed_board"), row.inset(5.0), ui.body(13.0).centered());
    } else if ui.button(row, Button::new("editor.edit_words", Icon::Edit).main()) {
        command = Some(Command::Open(Dialog::Words));
    }
    if layout.settings.is_none() && ui.button(tools[0], settings_button()) {
        command = Some(Command::Open(Dialog::Settings));
    }
    command
}

//! The row over a board with layers, which chooses the one to paint, and adds and removes them.

use super::command::Command;
use crate::app::ui::{Button, ROW_HEIGHT, Ui};
use crate::editor::Document;
use crate::scene::{Icon, Rect};

const GAP: f32 = 6.0;
const BUTTON_WIDTH: f32 = 66.0;

/// Takes its room off the top of `board`, if the level has layers.
pub fn show(ui: &mut Ui, board: &mut Rect, document: &Document) -> Option<Command> {
    if !document.has_layers() {
        return None;
    }
    let mut row = board.cut_top(ROW_HEIGHT).no_wider_than(420.0);
    board.cut_top(GAP);
    let [add, remove] = row.cut_right(2.0 * BUTTON_WIDTH + GAP).columns(GAP);
    row.cut_right(GAP);

    let (layer, count) = (document.layer(), document.layer_count());
    ui.canvas.card(row, 11.0);
    let step = ui.stepper(row, "editor.layer", &format!("{} / {count}", layer + 1))
        + i32::from(ui.typed("]"))
        - i32::from(ui.typed("["));
    let mut command =
        (step != 0).then(|| Command::ShowLayer((layer as i32 + step).rem_euclid(count as i32) as usize));
    if ui.button(
        add,
        Button::new("editor.add_layer", Icon::Plus).stacked(true).enabled(document.can_add_layer()),
    ) {
        command = Some(Command::AddLayer);
    }
    if ui.button(remove, Button::new("editor.remove_layer", Icon::Trash).stacked(true).enabled(count > 1)) {
        command = Some(Command::RemoveLayer);
    }
    command
}

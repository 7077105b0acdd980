//! How to play, and the keys.

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui};
use crate::level::Look;
use crate::model::Board;
use crate::scene::{Color, Rect, draw_thumbnail};

const TABS: [&str; 3] = ["help.rules", "help.game_keys", "help.replay_keys"];
const KEY_HEIGHT: f32 = 42.0;

/// Each a message of the form "keys: what they do".
const GAME_KEYS: [&str; 16] = [
    "keys.move",
    "keys.choose",
    "keys.tab",
    "keys.escape",
    "keys.hint",
    "keys.shuffle",
    "keys.undo",
    "keys.redo",
    "keys.numbers",
    "keys.digit",
    "keys.new",
    "keys.kind",
    "keys.zoom",
    "keys.pan",
    "keys.mute",
    "keys.fullscreen",
];
const REPLAY_KEYS: [&str; 10] = [
    "keys.play",
    "keys.step",
    "keys.ends",
    "keys.speed",
    "keys.idle",
    "keys.review",
    "keys.take_over",
    "keys.perspective",
    "keys.pages",
    "keys.paste",
];

#[derive(Default)]
pub struct Help {
    tab: usize,
}

/// One kind of game, with a little board to show it.
struct Topic {
    title: &'static str,
    text: &'static str,
    look: Look,
    board: &'static [&'static str],
}

const TOPICS: [Topic; 3] = [
    Topic {
        title: "help.link_title",
        text: "help.link",
        look: Look::Tiles,
        board: &["000000", "412316", "253645"],
    },
    Topic {
        title: "menu.gomoku",
        text: "help.gomoku",
        look: Look::Stones,
        board: &["10020", "01200", "02100", "00210", "00001"],
    },
    Topic {
        title: "menu.games",
        text: "help.games",
        look: Look::Squares,
        board: &["0000", "0210", "0120", "0000"],
    },
];

impl Topic {
    fn picture_width(ui: &Ui) -> f32 {
        if ui.is_narrow() { 96.0 } else { 160.0 }
    }

    fn height(&self, ui: &Ui, width: f32) -> f32 {
        let words =
            ui.lines_height(&ui.text(self.text), width - Self::picture_width(ui) - 14.0, ui.body(14.0));
        (28.0 + words).max(104.0) + 12.0
    }

    fn draw(&self, ui: &mut Ui, mut room: Rect) {
        let picture = room.cut_left(Self::picture_width(ui)).cut_top(104.0);
        room.cut_left(14.0);
        ui.canvas.rounded(picture, 14.0, ui.canvas.ink().faded(0.06));
        let codes: Vec<Vec<_>> =
            self.board.iter().map(|row| row.bytes().map(|digit| (digit - b'0') as i8).collect()).collect();
        if let Some(board) = Board::from_codes(&codes) {
            let cells = draw_thumbnail(&mut ui.canvas, &board, self.look, picture.inset(6.0));
            if self.look == Look::Tiles {
                draw_link(ui, cells);
            }
        }
        ui.canvas.heading(&ui.text(self.title), room.cut_top(28.0), ui.body(18.0).bold());
        ui.lines(&mut room, &ui.text(self.text), ui.body(14.0));
    }
}

/// Over the top of the tiles, between the two of kind 1.
fn draw_link(ui: &mut Ui, cells: Rect) {
    let corners = [(1.5, 1.0), (1.5, 0.5), (4.5, 0.5), (4.5, 1.0)].map(|(x, y)| cells.at(x / 6.0, y / 3.0));
    for ends in corners.windows(2) {
        ui.canvas.line(ends[0], ends[1], 4.0, Color(ui.canvas.theme.palette().link));
    }
}

fn show_rules(ui: &mut Ui, room: Rect) {
    let height = TOPICS.iter().map(|topic| topic.height(ui, room.w)).sum();
    ui.scroll("rules", room, height, |ui, mut list| {
        for topic in &TOPICS {
            topic.draw(ui, list.cut_top(topic.height(ui, room.w)));
        }
    });
}

fn show_keys(ui: &mut Ui, room: Rect, tab: &'static str, keys: &[&str]) {
    let columns = if ui.is_narrow() { 1 } else { 2 };
    let rows = keys.len().div_ceil(columns);
    ui.scroll(tab, room, rows as f32 * KEY_HEIGHT, |ui, list| {
        let slots = list.table(rows, columns, 4.0);
        for (index, key) in keys.iter().enumerate() {
            let (mut slot, message) = (slots[index % rows * columns + index / rows], ui.text(key));
            let (keys, effect) = message.split_once(": ").unwrap_or_default();
            let cap = slot.cut_left(122.0).padded(0.0, 3.0);
            ui.canvas.rounded(cap, 8.0, ui.canvas.ink().faded(0.09));
            ui.canvas.text(keys, cap.padded(4.0, 0.0), ui.body(14.0).bold().centered());
            ui.canvas.paragraph(effect, slot.padded(10.0, 0.0), ui.body(14.0));
        }
    });
}

impl Screen for Help {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room =
            ui.dialog("help", &ui.text("menu.help"), 760.0, if ui.is_narrow() { 760.0 } else { 580.0 });
        let mut tabs = room.cut_top(42.0);
        room.cut_top(14.0);
        // A short screen has no room for a row with Close alone.
        let close = if ui.is_short() {
            tabs.cut_right(120.0).padded(8.0, 0.0).moved(8.0, 0.0)
        } else {
            room.cut_bottom(56.0).cut_bottom(44.0).no_wider_than(180.0)
        };
        for (tab, (rect, key)) in tabs.table(1, TABS.len(), 6.0).into_iter().zip(TABS).enumerate() {
            if ui.button(rect, Button::new(key, None).pressed(tab == self.tab)) {
                self.tab = tab;
            }
        }
        if ui.close_button_in(close, "button.close") || ui.key(KeyCode::F1) {
            context.back();
        }
        match self.tab {
            0 => show_rules(ui, room),
            1 => show_keys(ui, room, TABS[1], &GAME_KEYS),
            _ => show_keys(ui, room, TABS[2], &REPLAY_KEYS),
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

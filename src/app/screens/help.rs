//! How to play, and the keys.

use super::Screen;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::ui::{Button, Tone, Ui};
use crate::rules::Board;
use crate::rules::Look;
use crate::scene::{Color, Rect, draw_thumbnail};

const TABS: [&str; 3] = ["help.rules", "help.game_keys", "help.replay_keys"];

/// Each a message of the form "keys: what they do".
const GAME_KEYS: [&str; 14] = [
    "keys.move",
    "keys.choose",
    "keys.tab",
    "keys.escape",
    "keys.hint",
    "keys.shuffle",
    "keys.undo",
    "keys.redo",
    "keys.new",
    "keys.kind",
    "keys.zoom",
    "keys.pan",
    "keys.mute",
    "keys.fullscreen",
];
const REPLAY_KEYS: [&str; 9] = [
    "keys.play",
    "keys.step",
    "keys.ends",
    "keys.speed",
    "keys.idle",
    "keys.review",
    "keys.take_over",
    "keys.pages",
    "keys.paste",
];

#[derive(Default)]
pub struct Help {
    tab: usize,
}

impl Screen for Help {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog("help", &ui.text("menu.help"), 740.0, 540.0);
        for (tab, (rect, key)) in
            room.cut_top(40.0).table(1, TABS.len(), 8.0).into_iter().zip(TABS).enumerate()
        {
            if ui.button(rect, Button::new(key, None).toned(Tone::Chosen, tab == self.tab)) {
                self.tab = tab;
            }
        }
        if ui.close_button(&mut room, "button.close") || ui.key(KeyCode::F1) {
            context.back();
        }
        room.cut_top(14.0);
        match self.tab {
            0 => show_rules(ui, room),
            1 => show_keys(ui, room, &GAME_KEYS),
            _ => show_keys(ui, room, &REPLAY_KEYS),
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

fn show_keys(ui: &mut Ui, room: Rect, keys: &[&str]) {
    let slots = room.table(7, 2, 8.0);
    for (index, key) in keys.iter().enumerate() {
        let (mut slot, message) = (slots[index % 7 * 2 + index / 7], ui.text(key));
        let (keys, effect) = message.split_once(": ").unwrap_or_default();
        let cap = slot.cut_left(122.0).padded(0.0, 4.0);
        ui.canvas.rounded(cap, 8.0, ui.canvas.ink().faded(0.09));
        ui.canvas.text(keys, cap.padded(4.0, 0.0), ui.body(14.0).bold().centered());
        ui.canvas.paragraph(effect, slot.padded(10.0, 0.0), ui.body(14.0));
    }
}

fn show_rules(ui: &mut Ui, room: Rect) {
    let tiles = [vec![0, 0, 0, 0, 0, 0], vec![4, 1, 2, 3, 1, 6], vec![2, 5, 3, 6, 4, 5]];
    let stones = [
        vec![1, 0, 0, 2, 0],
        vec![0, 1, 2, 0, 0],
        vec![0, 2, 1, 0, 0],
        vec![0, 0, 2, 1, 0],
        vec![0, 0, 0, 0, 1],
    ];
    let topics = [("help.link_title", "help.link", &tiles[..]), ("menu.gomoku", "help.gomoku", &stones[..])];
    for (mut rect, (title, text, codes)) in room.table(2, 1, 10.0).into_iter().zip(topics) {
        let (picture, of_stones) = (rect.cut_left(170.0).inset(8.0), codes.len() == stones.len());
        ui.canvas.rounded(picture.inset(-8.0), 14.0, ui.canvas.ink().faded(0.06));
        if let Some(board) = Board::from_codes(codes) {
            let cells = draw_thumbnail(
                &mut ui.canvas,
                &board,
                if of_stones { Look::Stones } else { Look::Tiles },
                picture,
            );
            let corners =
                [(1.5, 1.0), (1.5, 0.5), (4.5, 0.5), (4.5, 1.0)].map(|(x, y)| cells.at(x / 6.0, y / 3.0));
            for ends in corners.windows(2).filter(|_| !of_stones) {
                ui.canvas.line(ends[0], ends[1], 4.0, Color(ui.canvas.theme.palette().link));
            }
        }
        rect.cut_left(18.0);
        rect = rect.padded(0.0, 10.0);
        ui.canvas.text(&ui.text(title), rect.cut_top(30.0), ui.body(19.0).bold());
        for line in ui.body(15.0).wrap(&ui.text(text), rect.w, 6) {
            ui.canvas.text(&line, rect.cut_top(21.0), ui.body(15.0));
        }
    }
}

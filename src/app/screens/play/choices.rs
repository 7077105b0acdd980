//! The keys with which a player picks the choice of a move: a promotion, a suit or a digit.

use std::collections::BTreeSet;

use crate::app::input::{Input, KeyCode};
use crate::app::ui::{Button, Control, Tone, Ui};
use crate::level::Presentation;
use crate::model::{Action, MoveChoice};
use crate::room::View;
use crate::scene::{Color, GameLayout, Grid, Icon, Rect, TOUCH_TARGET, draw_face};

const GAP: f32 = 4.0;
const PICTURE_KEY: f32 = 64.0;
const WORD_KEY_WIDTH: f32 = 76.0;
/// Keys that reach no further over the board hide nothing that matters.
const HARMLESS_OVERLAP: f32 = 20.0;
const MOST_STEADY_KEYS: usize = 17;
const NARROWEST_PAD: f32 = 200.0;
const WIDEST_PAD: f32 = 640.0;

pub enum Picked {
    Move(Action),
    /// A number that is not on offer was typed.
    Refused,
    Nothing,
}

/// The moves that differ only in their choice.
pub struct Keypad<'a> {
    level: &'a Presentation,
    view: &'a View,
    plain: Action,
    moves: Vec<Action>,
    /// The move of each key. Every number that any move offers has one, so that each keeps its place.
    keys: Vec<Action>,
}

impl<'a> Keypad<'a> {
    pub fn new(level: &'a Presentation, view: &'a View, plain: Action) -> Self {
        let moves = view.offer.moves.variants(plain);
        let mut keys = moves.clone();
        if moves.iter().all(|&action| number_of(action).is_some()) {
            let numbers: BTreeSet<_> = view.offer.moves.all().iter().copied().filter_map(number_of).collect();
            if numbers.len() <= MOST_STEADY_KEYS {
                keys = numbers.into_iter().filter_map(|number| plain.with_choice(number.into())).collect();
                // As on a telephone, 0 comes last.
                keys.sort_by_key(|&key| number_of(key) == Some(0));
            }
        }
        Self { level, view, plain, moves, keys }
    }

    /// A digit picks that number, and Backspace or Delete picks 0. Among words, it picks the key of that number.
    pub fn read_keys(&self, ui: &mut Ui) -> Option<Picked> {
        let digit = ui.take(|input| match input {
            Input::Typed(character) => character.to_digit(10),
            Input::Key(KeyCode::Backspace | KeyCode::Delete) => Some(0),
            _ => None,
        })?;
        let picked = if self.moves.iter().any(|&action| number_of(action).is_some()) {
            self.moves.iter().find(|&&action| number_of(action) == Some(digit.into()))
        } else {
            digit.checked_sub(1).and_then(|index| self.moves.get(index as usize))
        };
        Some(picked.map_or(Picked::Refused, |&action| Picked::Move(action)))
    }

    /// Over the buttons, or over the figures if it hides less of the board there.
    pub fn place(&self, bounds: Rect, layout: &GameLayout, grid: &Grid) -> Rect {
        let width = layout.controls.w.clamp(NARROWEST_PAD, WIDEST_PAD);
        let (rows, _) = self.shape(width);
        let height = (rows as f32 * (self.key_size().1 + GAP) + GAP).min(bounds.h - 4.0);
        let pad = layout.controls.centered(width, height);
        let hidden = |pad: &Rect| {
            let hides_move = self.plain.cells().iter().any(|&cell| pad.contains(grid.rect(cell).center()));
            (
                hides_move,
                pad.inset(HARMLESS_OVERLAP)
                    .intersection(grid.cells)
                    .map_or(0, |part| (part.w * part.h) as u32),
            )
        };
        let [low, high] = [layout.controls.bottom() + GAP - height, layout.hud.y]
            .map(|y| Rect { y, ..pad }.kept_within(bounds.inset(2.0)));
        if hidden(&high) < hidden(&low) { high } else { low }
    }

    pub fn show(&self, ui: &mut Ui, pad: Rect, hint: Option<Action>) -> Option<Picked> {
        ui.canvas.card(pad, 16.0);
        let (rows, columns) = self.shape(pad.w);
        let slots = pad.inset(GAP).table(rows, columns, GAP);
        let hinted = hint.filter(|hint| self.moves.contains(hint));
        let first = *self.keys.iter().find(|key| self.moves.contains(key))?;
        let mut picked = None;
        for (&action, &slot) in self.keys.iter().zip(&slots) {
            if !self.moves.contains(&action) {
                ui.canvas.set_opacity(0.25);
                ui.disabled_widget("choose", slot, Control::card());
                self.draw_key(ui, slot.inset(3.0), action.choice());
                ui.canvas.set_opacity(1.0);
                continue;
            }
            let name = action.choice().map_or("choose".into(), |choice| format!("choose.{choice}"));
            let words = match action.choice() {
                Some(choice) => self.level.choices.name(choice, ui.canvas.language),
                None => ui.text("spoken.no_choice"),
            };
            let response = ui.widget(&name, slot, action == hinted.unwrap_or(first), Control::button(words));
            if hinted == Some(action) {
                ui.canvas.ring(slot.inset(-3.0), 16.0, 4.0, Color(ui.canvas.theme.palette().hint));
            }
            let face = ui.raised(slot, 13.0, ui.canvas.paper(), response);
            self.draw_key(ui, face.inset(3.0), action.choice());
            if response.activated {
                picked = Some(Picked::Move(action));
            }
        }
        let cancel = Button::icon("choice.cancel", Icon::Close).toned(Tone::Quiet, true);
        if ui.button(slots[slots.len() - 1], cancel) { Some(Picked::Nothing) } else { picked }
    }

    fn draw_key(&self, ui: &mut Ui, mut room: Rect, choice: Option<MoveChoice>) {
        // A move that may also be made with no choice.
        let Some(choice) = choice else {
            return ui.canvas.icon(Icon::Check, room.center(), 24.0, ui.canvas.accent());
        };
        let words = self.level.choices.name(choice, ui.canvas.language);
        if let Some(face) = self.level.choices.face(choice, self.view.turn.to_move) {
            if room.h > TOUCH_TARGET {
                ui.canvas.text(&words, room.cut_bottom(15.0), ui.body(12.0).bold().centered());
            }
            let ink = ui.canvas.ink();
            draw_face(&mut ui.canvas, face, room.centered(room.h, room.h), ink);
        } else {
            let size = if words.chars().count() <= 2 { 22.0 } else { 14.0 };
            let style = ui.body(size).bold().centered();
            if words.contains(' ') {
                ui.canvas.paragraph(&words, room, style);
            } else {
                ui.canvas.text(&words, room, style);
            }
        }
    }

    /// The least width of a key, and its height.
    fn key_size(&self) -> (f32, f32) {
        let choices = || self.moves.iter().filter_map(|action| action.choice());
        if choices().any(|choice| choice.as_number().is_some()) {
            (TOUCH_TARGET, TOUCH_TARGET)
        } else if choices().any(|choice| self.level.choices.face(choice, self.view.turn.to_move).is_some()) {
            (PICTURE_KEY - 6.0, PICTURE_KEY)
        } else {
            (WORD_KEY_WIDTH, TOUCH_TARGET + 4.0)
        }
    }

    /// The rows and columns of keys in a pad of this width. One key cancels.
    fn shape(&self, width: f32) -> (usize, usize) {
        let count = self.keys.len() + 1;
        let rows = count.div_ceil((((width - GAP) / (self.key_size().0 + GAP)) as usize).max(1));
        (rows, count.div_ceil(rows))
    }
}

pub fn number_of(action: Action) -> Option<i64> {
    action.choice()?.as_number()
}

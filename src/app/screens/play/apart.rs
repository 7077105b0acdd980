//! The board for a game whose other players are elsewhere. Its screens bring their own buttons.

use super::command::Command;
use super::controls::{self, Controls};
use super::offer::{Offer, show_offers};
use super::table::Table;
use super::{duel_result, question};
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::ui::Ui;
use crate::play::Sitting;
use crate::scene::GameLayout;

/// Room is kept for this many of a screen's own buttons, so that the board stays put as they change.
const OWN_BUTTONS: usize = 4;

fn controls<'a, S: Sitting>(table: &'a Table, session: &'a S) -> Controls<'a, S> {
    let armed = table.selection.armed();
    Controls { session, buttons: &table.buttons, armed, is_solving: false, from_editor: false }
}

pub fn layout(table: &Table, session: &dyn Sitting, ui: &Ui) -> GameLayout {
    let count = table.buttons.most() + OWN_BUTTONS;
    GameLayout::new(&ui.canvas, ui.canvas.bounds(), session.level(), session.view(), count)
}

/// The board, its figures, the script's buttons and the screen's `own`, and over them any question. A choice
/// that the game is waiting for takes the place of all but the last of `own`.
pub fn show_game<S: Sitting, C: From<Command>>(
    table: &mut Table,
    session: &mut S,
    own: Vec<Offer<C>>,
    ui: &mut Ui,
    context: &mut Context,
) -> Option<C> {
    ui.canvas.backdrop(session.level().backdrop.as_deref());
    show_game_in(layout(table, session, ui), table, session, own, ui, context)
}

/// As [`show_game`], for a screen that has drawn its backdrop, and has other things to show.
pub fn show_game_in<S: Sitting, C: From<Command>>(
    mut layout: GameLayout,
    table: &mut Table,
    session: &mut S,
    mut own: Vec<Offer<C>>,
    ui: &mut Ui,
    context: &mut Context,
) -> Option<C> {
    let (is_covered, is_choosing) = (ui.inert, table.selection.choosing().is_some());
    let is_asked = session.view().question.is_some()
        && !session.is_others_turn()
        && ui.has_reached(table.motion.settles_at());
    ui.inert |= is_asked;
    ui.layer(controls::layer(session, is_choosing));
    let grid = table.play(session, layout.board, ui, context);
    table.draw(session, Some(&layout), Some(&grid), ui, context);

    let mut chosen = None;
    if is_choosing {
        table.show_choices(session, &layout, &grid, ui, context);
    } else {
        let controls = controls(table, session);
        let choices = controls.choice_offers(ui);
        if !choices.is_empty() {
            own.drain(..own.len().saturating_sub(1));
        }
        let of_game = controls.script_offers(ui).into_iter().chain(choices);
        let offers: Vec<_> = of_game.map(Offer::into_other).chain(own).collect();
        layout.keep_buttons(offers.len());
        chosen = show_offers(ui, &layout.buttons, offers);
    }
    let mut command = controls(table, session).read_keys(ui);
    if ui.key(KeyCode::Escape) && !table.selection.clear() {
        command = Some(Command::Pause);
    }
    ui.inert = is_covered;
    if let Some(asked) = session.view().question.as_ref().filter(|_| is_asked && !is_covered) {
        command = question::show(ui, asked, controls(table, session), ui.now, false);
    }
    chosen.or(command.map(C::from))
}

/// The last position. The result goes in the rest of the layout.
pub fn show_last_board(
    table: &mut Table,
    session: &mut dyn Sitting,
    ui: &mut Ui,
    context: &mut Context,
) -> GameLayout {
    ui.canvas.backdrop(session.level().backdrop.as_deref());
    let mut layout = layout(table, session, ui);
    duel_result::make_room(ui, &mut layout);
    let grid = table.play(session, layout.board, ui, context);
    table.draw(session, None, Some(&grid), ui, context);
    layout
}

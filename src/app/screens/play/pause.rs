//! The cards that stop a game: the pause, a script's failure, and the wait for a theme.

use super::command::Command;
use super::controls::Controls;
use super::offer::{Offer, show_offers, show_row};
use crate::app::input::KeyCode;
use crate::app::screens::rulebook;
use crate::app::ui::{Button, Tone, Ui};
use crate::level::{Gestures, Look};
use crate::problem::Problem;
use crate::scene::{Color, Icon, Rect};

const ROW: f32 = 48.0;
const GAP: f32 = 8.0;
const STACK_LINE: f32 = 18.0;

/// `is_turned` is `None` for a board that cannot be turned.
pub fn show_pause(
    ui: &mut Ui,
    controls: Controls,
    shows_numbers: bool,
    is_turned: Option<bool>,
) -> Option<Command> {
    let session = controls.session;
    let offers = pause_offers(controls, shows_numbers, is_turned);
    let (columns, width) = if ui.is_short() { (4, 600.0) } else { (2, 420.0) };
    let rows = offers.len().div_ceil(columns);
    // The seed would tell every secret.
    let traits = session.level().traits;
    let seed_height = if traits.is_solo() && !traits.has_secrets { 22.0 } else { 0.0 };
    let height = 56.0 + rows as f32 * (ROW + GAP) + seed_height;
    let mut room = ui.dialog_around("pause", &ui.text("pause.title"), width, height);

    if seed_height > 0.0 {
        let seed = ui.fill("pause.seed", &[&session.setup().seed]);
        ui.canvas.text(&seed, room.cut_bottom(seed_height).moved(0.0, 6.0), ui.aside(13.0).centered());
    }
    let resume = ui.button(room.cut_top(56.0), Button::new("button.resume", Icon::Play).main());
    room.cut_top(GAP);
    let mut slots = Vec::new();
    for row in room.table(rows, 1, GAP) {
        slots.extend(row.table(1, columns.min(offers.len() - slots.len()), GAP));
    }
    let command = show_offers(ui, &slots, offers);
    if resume || ui.key(KeyCode::Escape) || ui.typed("p") {
        return Some(Command::Resume);
    }
    command.or_else(|| ui.typed("n").then_some(Command::NewGame))
}

fn pause_offers(controls: Controls, shows_numbers: bool, is_turned: Option<bool>) -> Vec<Offer> {
    let (session, level) = (controls.session, controls.session.level());
    let is_alone = level.traits.is_solo();
    let mut offers = Vec::new();
    if is_alone {
        offers.push(Offer::new("button.retry", Icon::Retry, Command::Retry));
    }
    offers.push(Offer::new("button.new_game", Icon::New, Command::NewGame));
    if session.can_solve() {
        offers.push(Offer::solution(controls.is_solving));
    }
    if level.traits.look == Look::Stones {
        let numbers = Button::new("button.numbers", Icon::Numbers).toned(Tone::Chosen, shows_numbers);
        offers.push(Offer(numbers, Command::ToggleNumbers));
    }
    if let Some(is_turned) = is_turned {
        let turn = Button::new("button.turn_board", Icon::Turns).toned(Tone::Chosen, is_turned);
        offers.push(Offer(turn, Command::TurnBoard));
    }
    let give_up = Button::new(if is_alone { "button.give_up" } else { "button.resign" }, Icon::Flag);
    offers.push(Offer(
        give_up.enabled(session.view().offer.is_turn && !session.is_computers_turn()),
        Command::GiveUp,
    ));
    if !level.rules.is_empty() || level.traits.gestures == Gestures::Listed && !level.description.is_empty() {
        offers.push(Offer(rulebook::button(), Command::Rules));
    }
    offers.push(Offer::new("button.share", Icon::Share, Command::Share));
    offers.push(Offer::new("menu.settings", Icon::Settings, Command::Settings));
    offers.push(Offer::new("menu.help", Icon::Help, Command::Help));
    offers.push(Offer::exit(controls.from_editor));
    offers
}

pub fn show_fault(ui: &mut Ui, fault: &Problem, from_editor: bool) -> Option<Command> {
    let height = if ui.is_narrow() { 420.0 } else { 350.0 };
    let mut room = ui.dialog("fault", &ui.text("trouble.script"), 640.0, height);
    let buttons = room.cut_bottom(ROW).no_wider_than(400.0);
    room = room.padded(0.0, 8.0);
    let stack = fault.stack_lines();
    let mut calls = room.cut_bottom((stack.len() as f32 * STACK_LINE).min(room.h * 0.45));
    ui.problem(room, fault);
    for call in stack.iter().take((calls.h / STACK_LINE) as usize) {
        ui.canvas.text(call, calls.cut_top(STACK_LINE), ui.aside(13.0));
    }
    let offers =
        vec![Offer::new("button.retry", Icon::Retry, Command::Retry), Offer::exit(from_editor).main()];
    show_row(ui, buttons, offers).or_else(|| ui.key(KeyCode::Escape).then_some(Command::Exit))
}

/// `share` is how much of the theme's pictures has been decoded.
pub fn show_loading(ui: &mut Ui, share: f32) -> Option<Command> {
    let mut room = ui.dialog_around("loading", &ui.text("pause.loading"), 400.0, 90.0);
    let track = room.cut_top(18.0);
    ui.canvas.pill(track, ui.canvas.ink().faded(0.13));
    ui.canvas.pill(Rect { w: (track.w * share).max(track.h), ..track }, Color::GOOD);
    let exit = room.cut_bottom(ROW).no_wider_than(160.0);
    let is_leaving = ui.button(exit, Button::new("button.exit", Icon::Exit)) || ui.key(KeyCode::Escape);
    is_leaving.then_some(Command::Exit)
}

//! The cards that stop a game: the pause, a script's failure, and the wait for a theme.

use super::command::Command;
use super::controls::Controls;
use super::offer::{Offer, show_offers, show_row};
use crate::app::input::KeyCode;
use crate::app::screens::rulebook;
use crate::app::ui::{Button, Ui};
use crate::level::{Gestures, Look, Presentation};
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
    // The seed would tell every secret.
    let traits = session.level().traits;
    let seed =
        (traits.is_solo() && !traits.has_secrets).then(|| ui.fill("pause.seed", &[&session.setup().seed]));
    show_menu(ui, ("pause", "pause.title"), offers, seed)
        .or_else(|| ui.typed("n").then_some(Command::NewGame))
}

/// Resume over a table of offers, with a line at its foot. It is given its layer and the key of its title.
pub fn show_menu<C: From<Command>>(
    ui: &mut Ui,
    (layer, title): (&'static str, &str),
    offers: Vec<Offer<C>>,
    foot: Option<String>,
) -> Option<C> {
    let (columns, width) = if ui.is_short() { (4, 600.0) } else { (2, 420.0) };
    let rows = offers.len().div_ceil(columns);
    let foot_height = if foot.is_some() { 22.0 } else { 0.0 };
    let height = 56.0 + rows as f32 * (ROW + GAP) + foot_height;
    let mut room = ui.dialog_around(layer, &ui.text(title), width, height);

    if let Some(foot) = foot {
        ui.canvas.text(&foot, room.cut_bottom(foot_height).moved(0.0, 6.0), ui.aside(13.0).centered());
    }
    let resume = ui.button(room.cut_top(56.0), Button::new("button.resume", Icon::Play).main());
    room.cut_top(GAP);
    let mut slots = Vec::new();
    for row in room.table(rows, 1, GAP) {
        slots.extend(row.table(1, columns.min(offers.len() - slots.len()), GAP));
    }
    let command = show_offers(ui, &slots, offers);
    if resume || ui.key(KeyCode::Escape) || ui.typed("p") {
        return Some(Command::Resume.into());
    }
    command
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
    offers.extend(board_offers(level, shows_numbers, is_turned));
    let give_up = Button::new(if is_alone { "button.give_up" } else { "button.resign" }, Icon::Flag);
    offers.push(Offer(
        give_up.enabled(session.view().offer.is_turn && !session.is_computers_turn()),
        Command::GiveUp,
    ));
    offers.extend(rules_offer(level));
    offers.push(Offer::new("invite.button", Icon::Link, Command::Invite));
    offers.push(Offer::new("button.share", Icon::Share, Command::Share));
    if !controls.from_editor {
        offers.push(Offer::new("code.see", Icon::Code, Command::SeeCode));
    }
    offers.push(Offer::new("menu.settings", Icon::Settings, Command::Settings));
    offers.push(Offer::new("menu.help", Icon::Help, Command::Help));
    offers.push(Offer::exit(controls.from_editor));
    offers
}

/// The ways to look at the board.
pub fn board_offers(level: &Presentation, shows_numbers: bool, is_turned: Option<bool>) -> Vec<Offer> {
    let mut offers = Vec::new();
    if level.traits.look == Look::Stones {
        let numbers = Button::new("button.numbers", Icon::Numbers).pressed(shows_numbers);
        offers.push(Offer(numbers, Command::ToggleNumbers));
    }
    if let Some(is_turned) = is_turned {
        let turn = Button::new("button.turn_board", Icon::Turns).pressed(is_turned);
        offers.push(Offer(turn, Command::TurnBoard));
    }
    offers
}

pub fn rules_offer(level: &Presentation) -> Option<Offer> {
    let has_rules =
        !level.rules.is_empty() || level.traits.gestures == Gestures::Listed && !level.description.is_empty();
    has_rules.then(|| Offer(rulebook::button(), Command::Rules))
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

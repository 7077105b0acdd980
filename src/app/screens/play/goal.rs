//! The card that opens a level. The clock starts when it is dismissed.

use super::command::Command;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screens::{option_rows, rulebook};
use crate::app::ui::{Button, Ui, rows_height};
use crate::level::{Gestures, Ranking};
use crate::play::session::Session;
use crate::scene::{Icon, Rect, rule_notes};

const WIDTH: f32 = 480.0;
const CHIP_HEIGHT: f32 = 30.0;
const STARS_HEIGHT: f32 = 66.0;
const GAP: f32 = 8.0;

/// A game for several has been set up in a dialog of its own, and a bare board has nothing to say.
pub fn is_needed(session: &Session) -> bool {
    let (level, view) = (session.level(), session.view());
    let has_words = !level.description.is_empty() || !level.rules.is_empty() || view.hud.goal.is_some();
    let has_limits = view.time_limit.is_some() || view.moves_left.is_some() || view.target_score.is_some();
    let has_more = !level.stars.is_empty() || option_rows::count(session.setup()) > 0;
    *level.player_counts.end() == 1 && (has_words || has_limits || has_more)
}

pub fn show(ui: &mut Ui, context: &mut Context, session: &Session) -> Option<Command> {
    let (level, language) = (session.level(), ui.canvas.language);
    let width = ui.dialog_room_width(WIDTH);
    let (goal, goal_style) = (goal_sentence(ui, session), ui.body(19.0).bold().centered());
    let description = Some(level.description.get(language)).filter(|&text| text != goal).unwrap_or_default();
    let description_style = ui.aside(16.0).centered();
    let chips = chip_rows(ui, chips(ui, session), width);
    let stars = &level.stars_on_offer(false)[..level.stars_on_offer(false).len().min(5)];
    let options = option_rows::count(session.setup());

    let height = ui.lines_height(&goal, width, goal_style)
        + ui.lines_height(description, width, description_style)
        + 2.0 * GAP
        + chips.len() as f32 * (CHIP_HEIGHT + 6.0)
        + if stars.is_empty() { 0.0 } else { STARS_HEIGHT }
        + if options == 0 { 0.0 } else { rows_height(options) + GAP };
    let mut room = ui.dialog_around("goal", level.name.get(language), WIDTH, height + 64.0);
    let mut buttons = room.cut_bottom(54.0);
    room.cut_bottom(10.0);

    let mut command = None;
    ui.scroll("goal", room, height, |ui, mut room| {
        ui.lines(&mut room, &goal, goal_style);
        room.cut_top(GAP / 2.0);
        ui.lines(&mut room, description, description_style);
        room.cut_top(GAP * 1.5);
        for row in &chips {
            draw_chips(ui, row, room.cut_top(CHIP_HEIGHT));
            room.cut_top(6.0);
        }
        if !stars.is_empty() {
            draw_stars(ui, stars, room.cut_top(STARS_HEIGHT));
        }
        if options > 0 && option_rows::show(ui, &mut room, context, session.setup()) {
            command = Some(Command::DealWithOptions);
        }
    });
    let back = buttons.cut_left(84.0);
    buttons.cut_left(GAP);
    if ui.button(back, Button::new("button.back", Icon::Back)) || ui.key(KeyCode::Escape) {
        command = Some(Command::Exit);
    }
    if !level.rules.is_empty() {
        if ui.button(buttons.cut_left(72.0), rulebook::button().stacked(true)) {
            command = Some(Command::Rules);
        }
        buttons.cut_left(GAP);
    }
    if ui.button(buttons.cut_left(72.0), Button::new("invite.button", Icon::Link).stacked(true)) {
        command = Some(Command::Invite);
    }
    buttons.cut_left(GAP);
    if ui.button(buttons, Button::new("button.start", Icon::Play).main()) {
        command = Some(Command::Start);
    }
    command
}

fn goal_sentence(ui: &Ui, session: &Session) -> String {
    let (level, view) = (session.level(), session.view());
    match (&view.hud.goal, view.target_score) {
        (Some(goal), _) => goal.get(ui.canvas.language).into(),
        (None, Some(target)) => ui.fill("goal.score", &[&target]),
        (None, None) if level.traits.gestures == Gestures::Pairs => ui.text("goal.clear"),
        (None, None) => level.description.get(ui.canvas.language).into(),
    }
}

/// The limits, what ranks a win if not its score, the unusual rules and the modifiers.
fn chips(ui: &Ui, session: &Session) -> Vec<String> {
    let (level, view, language) = (session.level(), session.view(), ui.canvas.language);
    let mut chips = Vec::new();
    chips.extend(view.time_limit.map(|limit| ui.fill("goal.time", &[&limit])));
    chips.extend(view.moves_left.map(|limit| ui.fill("goal.moves", &[&limit])));
    chips.extend(match level.traits.ranking() {
        Ranking::Score => None,
        Ranking::Moves => Some(ui.text("ranking.by_moves")),
        Ranking::Time => Some(ui.text("ranking.by_time")),
    });
    chips.extend(rule_notes(level, view, language));
    chips
}

/// Each chip with its width, in as many rows as it takes.
fn chip_rows(ui: &Ui, chips: Vec<String>, width: f32) -> Vec<Vec<(String, f32)>> {
    let mut rows: Vec<Vec<(String, f32)>> = Vec::new();
    let mut left = 0.0;
    for chip in chips {
        let chip_width = (ui.body(15.0).bold().width(&chip) + 32.0).min(width);
        match rows.last_mut() {
            Some(row) if chip_width <= left => row.push((chip, chip_width)),
            _ => {
                rows.push(vec![(chip, chip_width)]);
                left = width;
            }
        }
        left -= chip_width;
    }
    rows
}

fn draw_chips(ui: &mut Ui, chips: &[(String, f32)], row: Rect) {
    let mut row = row.no_wider_than(chips.iter().map(|(_, width)| width).sum());
    for (text, width) in chips {
        let chip = row.cut_left(*width).padded(3.0, 0.0);
        ui.canvas.pill(chip, ui.canvas.accent().faded(0.14));
        ui.canvas.text(text, chip.padded(10.0, 0.0), ui.body(15.0).bold().centered());
    }
}

/// The score that each star takes.
fn draw_stars(ui: &mut Ui, scores: &[i64], area: Rect) {
    let row = area.padded(0.0, 4.0).no_wider_than(76.0 * scores.len() as f32);
    for (mut slot, score) in row.table(1, scores.len(), 0.0).into_iter().zip(scores) {
        ui.canvas.describe(&ui.fill("spoken.star_at", &[score]), slot);
        ui.canvas.unspoken_text(&score.to_string(), slot.cut_bottom(20.0), ui.aside(14.0).centered());
        ui.star(slot, 1.0);
    }
}

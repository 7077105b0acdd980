//! The card on which a script asks a question, or tells a page of its story.

use super::command::Command;
use super::controls::Controls;
use super::offer::{Offer, show_row};
use crate::app::input::KeyCode;
use crate::app::ui::{Button, Control, Tone, Ui};
use crate::model::{Action, Question};
use crate::play::Sitting;
use crate::scene::{Color, Icon, Prose, Rect, TextStyle, ease_out};

const WIDTH: f32 = 520.0;
const GAP: f32 = 8.0;
const TOOLS_HEIGHT: f32 = 44.0;

/// `since` is when the card appeared.
pub fn show(
    ui: &mut Ui,
    question: &Question,
    controls: Controls<impl Sitting>,
    since: f64,
    fades: bool,
) -> Option<Command> {
    ui.layer("question");
    let (bounds, language) = (ui.canvas.bounds(), ui.canvas.language);
    ui.canvas.transcribe(controls.session.level().name.get(language), bounds, Prose::Heading, 0.0);
    let largest = bounds.inset(8.0);
    let width = WIDTH.min(largest.w) - 36.0;
    let style = ui.body(if ui.is_small() { 17.0 } else { 19.0 }).centered();
    let lines = style.wrap(question.text.get(language), width, usize::MAX);
    let choices: Vec<_> = question.choices.iter().map(|choice| choice.get(language)).collect();
    let choice_heights: Vec<_> = choices.iter().map(|choice| choice_height(ui, choice, width)).collect();

    let text_height = lines.len() as f32 * style.line_height() + 2.0 * GAP;
    let without_picture = text_height + choice_heights.iter().map(|height| height + GAP).sum::<f32>();
    let frame = TOOLS_HEIGHT + 36.0;
    let spare = largest.h - frame - without_picture;
    let picture_height = if question.picture.is_some() { spare.clamp(96.0, 220.0) } else { 0.0 };
    let height = picture_height + without_picture;

    let opacity = if fades { ease_out(ui.animate(since, 0.15)) } else { 1.0 };
    ui.canvas.set_opacity(opacity);
    ui.canvas.fill(bounds, Color::SHADE.faded(0.42));
    let card = largest.centered(width + 36.0, (height + frame).min(largest.h));
    ui.canvas.card(card, 24.0);
    let mut room = card.padded(18.0, 16.0);
    let tools = room.cut_bottom(TOOLS_HEIGHT);
    room.cut_bottom(4.0);

    let mut command = None;
    ui.scroll("question", room, height, |ui, mut room| {
        if let Some(picture) = &question.picture {
            ui.canvas.picture(picture, room.cut_top(picture_height));
        }
        room.cut_top(GAP / 2.0);
        // The game's narrator announces it.
        ui.canvas.transcribe(question.text.get(language), room, Prose::Figure, style.size);
        for line in &lines {
            ui.canvas.unspoken_text(line, room.cut_top(style.line_height()), style);
        }
        room.cut_top(GAP * 1.5);
        for (number, (choice, &height)) in (1..).zip(choices.iter().zip(&choice_heights)) {
            let is_suggested =
                choices.len() == 1 || controls.session.conditions().hint == Some(Action::Answer(number));
            if choice_button(ui, room.cut_top(height), number, choice, is_suggested)
                || ui.typed(&number.to_string())
            {
                command = Some(Command::Act(Action::Answer(number)));
            }
            room.cut_top(GAP);
        }
    });
    let command = command.or(show_tools(ui, tools, controls, choices.len() > 1));
    ui.canvas.set_opacity(1.0);
    command
}

fn choice_style(color: Color) -> TextStyle {
    TextStyle::new(17.0, color).bold().centered()
}

fn choice_height(ui: &Ui, choice: &str, width: f32) -> f32 {
    (ui.lines_height(choice, width - 24.0, choice_style(Color::WHITE)) + 22.0).max(48.0)
}

/// Unlike other buttons it wraps, since a choice may be a whole sentence.
fn choice_button(ui: &mut Ui, rect: Rect, number: u8, choice: &str, is_suggested: bool) -> bool {
    let response = ui.widget(&format!("answer.{number}"), rect, is_suggested, Control::button(choice));
    let (color, ink) =
        if is_suggested { (ui.canvas.accent(), Color::WHITE) } else { (ui.canvas.paper(), ui.canvas.ink()) };
    let face = ui.raised(rect, 13.0, color, response);
    ui.canvas.paragraph(choice, face.padded(12.0, 0.0), choice_style(ink));
    response.activated
}

/// The card covers the game's own buttons, so it repeats those that still apply.
fn show_tools(
    ui: &mut Ui,
    row: Rect,
    controls: Controls<impl Sitting>,
    is_a_choice: bool,
) -> Option<Command> {
    let mut offers = Vec::new();
    if is_a_choice {
        offers.push(controls.hint());
    }
    if controls.session.view().allows(Action::Undo) {
        offers.push(controls.undo(ui, false));
    }
    offers.push(Offer(Button::new("button.pause", Icon::Pause), Command::Pause));
    let row = row.no_wider_than(76.0 * offers.len() as f32);
    let quiet =
        offers.into_iter().map(|Offer(button, command)| Offer(button.toned(Tone::Quiet, true), command));
    let command = show_row(ui, row, quiet.collect()).or_else(|| controls.read_keys(ui));
    command.or_else(|| ui.key(KeyCode::Escape).then_some(Command::Pause))
}

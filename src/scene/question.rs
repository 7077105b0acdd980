//! A script's question as a card that is only looked at, in the viewer and in exports.

use super::{Canvas, Color, Rect, TextStyle};
use crate::model::Question;

const PADDING: f32 = 20.0;
const GAP: f32 = 8.0;
const CHOICE_HEIGHT: f32 = 42.0;
const TALLEST_PICTURE: f32 = 170.0;

/// Centred in `area`. `chosen` is the answer that is about to be given, counted from 1.
pub fn draw_question(canvas: &mut Canvas, question: &Question, area: Rect, chosen: Option<u8>) {
    let (text, area) = (question.text.get(canvas.language), area.inset(8.0).no_wider_than(500.0));
    let columns =
        if question.choices.len() > 4 || area.h < 400.0 && question.choices.len() > 2 { 2 } else { 1 };
    let rows = question.choices.len().div_ceil(columns);
    let choices_height = rows as f32 * (CHOICE_HEIGHT + GAP) - GAP;
    let mut spare = area.h - 2.0 * PADDING - choices_height - 2.0 * GAP;

    let mut style = TextStyle::new(19.0, canvas.ink()).centered();
    let height_in =
        |style: TextStyle| style.wrap(text, area.w - 2.0 * PADDING, 40).len() as f32 * style.line_height();
    while style.size > 13.0 && height_in(style) > spare * if question.picture.is_some() { 0.6 } else { 1.0 } {
        style.size -= 2.0;
    }
    let text_height = (height_in(style) + 1.0).min(spare);
    spare -= text_height;
    let picture_height = if question.picture.is_some() { spare.min(TALLEST_PICTURE) } else { 0.0 };

    let card = area.centered(area.w, area.h - spare + picture_height);
    canvas.card(card, 20.0);
    canvas.ring(card, 20.0, 2.5, canvas.accent());
    let mut room = card.inset(PADDING);
    let picture_place = room.cut_top(picture_height);
    if let Some(picture) = question.picture.as_ref().filter(|_| picture_height > 30.0) {
        canvas.picture(picture, Rect { h: picture_height - GAP, ..picture_place });
    }
    canvas.paragraph(text, room.cut_top(text_height), style);
    let places = room.cut_bottom(choices_height).table(rows, columns, GAP);
    for ((choice, place), number) in question.choices.iter().zip(places).zip(1..) {
        let (fill, ink) = if chosen == Some(number) {
            (canvas.accent(), Color::WHITE)
        } else {
            (canvas.ink().faded(0.08), canvas.ink())
        };
        canvas.rounded(place, 13.0, fill);
        let style = TextStyle::new(15.0, ink).bold().centered();
        canvas.paragraph(choice.get(canvas.language), place.padded(10.0, 0.0), style);
    }
}

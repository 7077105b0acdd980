//! The room between the card and the board: chips, and the goal or a message.

use super::chips::{self, CHIP_HEIGHT, Chip};
use super::dice;
use crate::model::Event;
use crate::scene::effects::words::{callout_opacity, draw_callout};
use crate::scene::{Canvas, Color, GameLayout, GameScene, Rect, TextStyle};
use crate::text::Language;

const GAP: f32 = 5.0;
/// A message that is longer than its room may hang over the board, but by no more lines than this.
const MOST_LINES: usize = 8;
const MESSAGE_COLOR: Color = Color::hex(0x2b5fa8);

pub struct Sentence {
    pub text: String,
    /// A message or a refusal, which passes. Otherwise it is the goal, which stays.
    is_news: bool,
    /// Only a refusal has the accent's colour, which is red in the default theme.
    is_refusal: bool,
}

pub fn draw(canvas: &mut Canvas, scene: &GameScene, layout: &GameLayout) {
    let rules = chips::of_rules(canvas, scene);
    let status = chips::of_status(canvas, scene, layout.buttons.is_empty());
    let sentence = sentence(canvas.language, scene);
    let mut area = layout.notice;
    dice::draw(canvas, scene, &mut area);
    let room = if area.h < 2.0 * CHIP_HEIGHT {
        draw_strip(canvas, &rules, &status, &sentence, area)
    } else {
        draw_block(canvas, status.iter().chain(&rules).collect(), area)
    };
    canvas.faded(1.0 - callout_opacity(scene), |canvas| draw_sentence(canvas, &sentence, room));
    let place = if area.h < 2.0 * CHIP_HEIGHT {
        area.no_wider_than(640.0)
    } else {
        Rect { h: room.h.min(70.0), ..room }
    };
    draw_callout(canvas, scene, place);
}

/// The caller's notice, else how the game ended, else a fresh message or who has just gone out, else the goal.
pub fn sentence(language: Language, scene: &GameScene) -> Sentence {
    let view = scene.view;
    if let Some(text) = &scene.pointers.notice {
        return Sentence { text: text.clone(), is_news: true, is_refusal: true };
    }
    if let Some(outcome) = view.outcome.as_ref().filter(|_| !view.turn.is_solo()) {
        return Sentence { text: outcome.reason().sentence(language), is_news: false, is_refusal: false };
    }
    if let Some((message, _)) = view.message() {
        return Sentence { text: message.get(language).into(), is_news: true, is_refusal: false };
    }
    for event in &view.events {
        if let Event::WentOut(player) = *event {
            let text = scene.level.sides.fill("seating.is_out", player, language);
            return Sentence { text, is_news: true, is_refusal: false };
        }
    }
    let goal = view.hud.goal.as_ref().unwrap_or(&scene.level.description);
    Sentence { text: goal.get(language).into(), is_news: false, is_refusal: false }
}

/// One line: the rules on the left and the status on the right. Returns the room for the sentence.
fn draw_strip(
    canvas: &mut Canvas,
    rules: &[Chip],
    status: &[Chip],
    sentence: &Sentence,
    strip: Rect,
) -> Rect {
    let wanted: f32 = rules.iter().chain(status).map(|chip| chip.width() + GAP).sum();
    let squeeze = (strip.w / wanted.max(1.0)).min(1.0);
    let mut room = strip;
    for chip in status.iter().rev() {
        chip.draw(canvas, room.cut_right(chip.width() * squeeze));
        room.cut_right(GAP * squeeze);
    }
    let needed = sentence_style(canvas, sentence).width(&sentence.text) + 30.0;
    let rules_width: f32 = rules.iter().map(|chip| chip.width() + GAP).sum();
    // A message matters more than the rules, which come back after it.
    if !sentence.is_news || needed <= room.w - rules_width {
        for chip in rules {
            chip.draw(canvas, room.cut_left(chip.width() * squeeze));
            room.cut_left(GAP * squeeze);
        }
    }
    let centered = strip.no_wider_than(strip.w - 2.0 * (room.x - strip.x).max(strip.right() - room.right()));
    if needed <= centered.w {
        centered
    } else if sentence.is_news && room.w < strip.w / 2.0 {
        strip
    } else {
        room
    }
}

/// Rows of chips from the top. Returns the room under them.
fn draw_block(canvas: &mut Canvas, chips: Vec<&Chip>, mut block: Rect) -> Rect {
    let most_rows = (((block.h - 36.0) / (CHIP_HEIGHT + GAP)) as usize).max(1);
    let mut rows: Vec<Vec<&Chip>> = Vec::new();
    for chip in chips {
        let is_last_row = rows.len() == most_rows;
        match rows.last_mut() {
            Some(row) if is_last_row || row_width(row) + GAP + chip.width() <= block.w => row.push(chip),
            _ => rows.push(vec![chip]),
        }
    }
    for mut row in rows {
        // The chips that come last matter least.
        while row.len() > 1 && row_width(&row) > block.w * 1.25 {
            row.pop();
        }
        let squeeze = (block.w / row_width(&row)).min(1.0);
        let mut line = block.cut_top(CHIP_HEIGHT).no_wider_than(row_width(&row));
        block.cut_top(GAP);
        for chip in row {
            chip.draw(canvas, line.cut_left(chip.width() * squeeze));
            line.cut_left(GAP * squeeze);
        }
    }
    block
}

fn row_width(row: &[&Chip]) -> f32 {
    row.iter().map(|chip| chip.width() + GAP).sum::<f32>() - GAP
}

fn sentence_style(canvas: &Canvas, sentence: &Sentence) -> TextStyle {
    if sentence.is_news {
        TextStyle::new(14.0, Color::WHITE).bold().centered()
    } else {
        TextStyle::new(14.0, canvas.ink()).centered()
    }
}

fn draw_sentence(canvas: &mut Canvas, sentence: &Sentence, room: Rect) {
    if sentence.text.is_empty() || room.w < 120.0 {
        return;
    }
    let width = room.w - 24.0;
    let mut style = sentence_style(canvas, sentence);
    let mut lines = style.wrap(&sentence.text, width, MOST_LINES);
    if lines.len() as f32 * style.line_height() > room.h - 4.0 {
        style.size = 12.0;
        let fitting = ((room.h / style.line_height()) as usize).max(1);
        lines = style.wrap(&sentence.text, width, if sentence.is_news { MOST_LINES } else { fitting });
    }
    let text_height = lines.len() as f32 * style.line_height();
    let text_width = lines.iter().map(|line| style.width(line)).fold(0.0, f32::max);
    let height = (text_height + 10.0).min(room.h.max(text_height)).max(CHIP_HEIGHT);
    let top = room.y + (room.h.min(34.0) - height).max(0.0) / 2.0;
    let card = Rect { y: top, h: height, ..room.no_wider_than(text_width + 28.0) };
    let news = if sentence.is_refusal { canvas.accent() } else { MESSAGE_COLOR };
    canvas.rounded(card, 14.0, if sentence.is_news { news } else { canvas.paper().faded(0.88) });
    let mut block = card.centered(card.w, text_height);
    for line in &lines {
        canvas.text(line, block.cut_top(style.line_height()), style);
    }
}

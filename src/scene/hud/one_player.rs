//! The card of a game for one: its name, its clock and its figures.

use super::{clock, score};
use crate::level::Gestures;
use crate::scene::{Canvas, GameScene, Rect, TextStyle};
use crate::text::Language;

/// A number under its label.
pub struct Figure {
    pub label: String,
    pub value: String,
}

impl Figure {
    fn width(&self, canvas: &Canvas) -> f32 {
        // Measured in zeros, so that the card holds still while a score counts up.
        let zeros = self.value.replace(|c: char| c.is_ascii_digit(), "0");
        let value = TextStyle::new(21.0, canvas.ink()).width(&zeros).max(48.0);
        value.max(TextStyle::new(12.0, canvas.ink()).width(&self.label)) + 14.0
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let label = TextStyle::new(12.0, canvas.soft_ink()).centered();
        canvas.text(&self.label, area.cut_top(15.0).moved(0.0, 1.0), label);
        canvas.text(&self.value, area, TextStyle::new(21.0, canvas.ink()).bold().centered());
    }
}

pub fn draw(canvas: &mut Canvas, scene: &GameScene, card: Rect) {
    if card.h > 120.0 {
        draw_column(canvas, scene, card.padded(12.0, 8.0));
    } else if card.h > 70.0 {
        draw_two_rows(canvas, scene, card.padded(12.0, 6.0));
    } else {
        draw_row(canvas, scene, card.centered(card.w - 28.0, 40.0));
    }
}

fn draw_row(canvas: &mut Canvas, scene: &GameScene, mut row: Rect) {
    let name_width =
        (row.w * 0.22).min(name_style(canvas).width(scene.level.name.get(canvas.language)) + 4.0);
    draw_name(canvas, scene, row.cut_left(name_width.max(row.w * 0.14)), name_style(canvas));
    if has_stars(scene) {
        let mut stars = row.cut_right((row.w * 0.22).clamp(84.0, 150.0));
        let label = TextStyle::new(12.0, canvas.soft_ink()).centered();
        canvas.text(&next_star_line(canvas, scene), stars.cut_top(15.0).moved(0.0, 1.0), label);
        score::draw_star_track(canvas, scene, stars);
        row.cut_right(4.0);
    }
    cut_figures(canvas, scene, &mut row, 0.7);
    clock::draw(canvas, scene, row.padded(10.0, 0.0));
}

fn draw_two_rows(canvas: &mut Canvas, scene: &GameScene, mut area: Rect) {
    let mut top = area.cut_top(40.0);
    cut_figures(canvas, scene, &mut top, 0.72);
    draw_name(canvas, scene, top, TextStyle { size: 15.0, ..name_style(canvas) });
    let mut bottom = area.cut_bottom(24.0);
    if has_stars(scene) {
        score::draw_star_track(canvas, scene, bottom.cut_right(bottom.w * 0.38));
        bottom.cut_right(14.0);
    }
    clock::draw(canvas, scene, bottom);
}

fn draw_column(canvas: &mut Canvas, scene: &GameScene, area: Rect) {
    let heights = [30.0, 28.0, 42.0, if has_stars(scene) { 34.0 } else { 0.0 }];
    let gap = (area.h - heights.iter().sum::<f32>()).max(0.0) / 4.0;
    let mut area = area.padded(0.0, gap / 2.0);
    let [name, time, numbers, mut stars] = heights.map(|height| {
        let row = area.cut_top(height);
        area.cut_top(gap);
        row
    });
    let style = TextStyle { size: 19.0, ..name_style(canvas).centered() };
    canvas.text(scene.level.name.get(canvas.language), name, style);
    clock::draw(canvas, scene, time);

    let figures = figures(canvas.language, scene);
    let wanted: f32 = figures.iter().map(|figure| figure.width(canvas)).sum();
    let mut rest = numbers;
    for figure in &figures {
        figure.draw(canvas, rest.cut_left(figure.width(canvas) * numbers.w / wanted));
    }
    if has_stars(scene) {
        let label = TextStyle::new(12.0, canvas.soft_ink()).centered();
        score::draw_star_track(canvas, scene, stars.cut_top(20.0));
        canvas.text(&next_star_line(canvas, scene), stars, label);
    }
}

fn name_style(canvas: &Canvas) -> TextStyle {
    TextStyle::new(17.0, canvas.ink()).bold()
}

fn draw_name(canvas: &mut Canvas, scene: &GameScene, area: Rect, style: TextStyle) {
    let name = scene.level.name.get(canvas.language);
    let style = if style.width(name) > area.w { TextStyle { size: 14.0, ..style } } else { style };
    canvas.paragraph(name, area, style);
}

fn has_stars(scene: &GameScene) -> bool {
    scene.level.traits.has_score && !score::stars(scene).is_empty()
}

fn next_star_line(canvas: &Canvas, scene: &GameScene) -> String {
    match score::next_star(scene) {
        Some(threshold) => canvas.language.fill("hud.next_star", &[&threshold]),
        None => canvas.say("hud.all_stars"),
    }
}

/// Draws the figures at the right end of `row`, in no more than `most` of its width.
fn cut_figures(canvas: &mut Canvas, scene: &GameScene, row: &mut Rect, most: f32) {
    let figures = figures(canvas.language, scene);
    let wanted: f32 = figures.iter().map(|figure| figure.width(canvas)).sum();
    let squeeze = (row.w * most / wanted).min(1.0);
    for figure in figures.iter().rev() {
        figure.draw(canvas, row.cut_right(figure.width(canvas) * squeeze));
    }
}

pub fn figures(language: Language, scene: &GameScene) -> Vec<Figure> {
    let (view, traits) = (scene.view, scene.level.traits);
    let mut figures = Vec::new();
    let mut add = |label: &str, value: String| figures.push(Figure { label: language.say(label), value });
    let takes_pairs = traits.gestures == Gestures::Pairs;
    if let Some(left) = view.moves_left {
        add("hud.moves", left.to_string());
    } else if !takes_pairs {
        add("hud.moves_made", view.moves.to_string());
    }
    if takes_pairs {
        add("hud.pairs", (view.board.tiles().count() / 2).to_string());
    }
    if traits.has_score || view.score != 0 {
        add("hud.score", score::text(scene));
    }
    figures
}

//! The card of a game with several seats: a panel for each, and whose turn it is.

use super::clock::{LAST_SECONDS, countdown};
use crate::model::{Seat, Status};
use crate::room::View;
use crate::scene::{Canvas, Color, GameScene, Icon, Rect, TextStyle, pieces};
use crate::text::Language;

/// A lower panel has one line of text, and a narrower one has smaller type.
const TWO_LINES: f32 = 31.0;
const ROOMY_PANEL: f32 = 140.0;

pub fn draw(canvas: &mut Canvas, scene: &GameScene, card: Rect) {
    let count = usize::from(scene.view.turn.players());
    let (is_column, is_tall) = (card.w < 300.0, card.h > 200.0);
    let mut area =
        card.padded(if count > 2 && !is_tall { 6.0 } else { 10.0 }, if is_tall { 10.0 } else { 6.0 });
    if is_tall || count == 2 && card.h > 100.0 {
        draw_heading_and_foot(canvas, scene, &mut area, is_tall);
    } else {
        draw_short_heading(canvas, scene, area.cut_top(26.0).padded(4.0, 0.0).moved(0.0, -2.0));
    }
    let gap = if count > 2 { 4.0 } else { 6.0 };
    let places = if is_column {
        area.padded(0.0, 2.0).table(count, 1, gap)
    } else {
        let rows = if area.h > 2.0 * TWO_LINES && count > 3 { 2 } else { 1 };
        area.table(rows, count.div_ceil(rows), gap)
    };
    for (seat, place) in scene.view.turn.seats().zip(places) {
        draw_seat(canvas, scene, seat, place);
    }
}

/// Takes the level's name and the move off the top of `area`, and the standing off its bottom.
fn draw_heading_and_foot(canvas: &mut Canvas, scene: &GameScene, area: &mut Rect, is_tall: bool) {
    let (view, language) = (scene.view, canvas.language);
    let (name, progress) = (scene.level.name.get(language), progress(view, language));
    let (title, aside) = (TextStyle::new(18.0, canvas.ink()).bold(), TextStyle::new(13.0, canvas.soft_ink()));
    let style = standing_style(canvas, if view.is_over() { 20.0 } else { 16.0 }).centered();
    let line = standing_line(scene, language);
    if is_tall {
        canvas.text(name, area.cut_top(30.0), TextStyle { size: 21.0, ..title.centered() });
        canvas.text(&progress, area.cut_top(22.0), aside.centered());
        let style = if style.width(&line) > area.w { TextStyle { size: 16.0, ..style } } else { style };
        canvas.paragraph(&line, area.cut_bottom(46.0).moved(0.0, 2.0), style);
    } else {
        let mut heading = area.cut_top(28.0).padded(4.0, 0.0);
        canvas.text(&progress, heading.cut_right(aside.width(&progress) + 6.0), aside.right());
        canvas.text(name, heading, title);
        canvas.text(&line, area.cut_bottom(28.0).moved(0.0, 2.0), style);
    }
}

/// The standing, and in what room that leaves, the moves that are left or the level's name.
fn draw_short_heading(canvas: &mut Canvas, scene: &GameScene, mut row: Rect) {
    let (view, language) = (scene.view, canvas.language);
    let (line, style) = (standing_line(scene, language), standing_style(canvas, 15.0));
    let title = TextStyle::new(16.0, canvas.ink()).bold();
    let name = match view.moves_left {
        Some(_) => progress(view, language),
        None => scene.level.name.get(language).into(),
    };
    if title.width(&name) * 0.85 + style.width(&line) + 8.0 > row.w {
        return canvas.text(&line, row, style.centered());
    }
    canvas.text(&line, row.cut_right(style.width(&line) + 8.0), style.right());
    canvas.text(&name, row, title);
}

pub fn progress(view: &View, language: Language) -> String {
    match view.moves_left {
        Some(left) => language.fill("hud.moves_left", &[&left]),
        None => language.fill("hud.move", &[&(view.moves + u32::from(!view.is_over()))]),
    }
}

fn standing_style(canvas: &Canvas, size: f32) -> TextStyle {
    TextStyle::new(size, canvas.accent().darker(0.15)).bold()
}

pub fn standing_line(scene: &GameScene, language: Language) -> String {
    let (view, sides) = (scene.view, &scene.level.sides);
    sides.victory(view.winners(), language).unwrap_or_else(|| match (view.status(), &view.guide.task) {
        (Status::Playing, Some(task)) => language.say(task),
        (Status::Playing, None) if scene.pointers.is_awaited => language.say("together.your_turn"),
        (Status::Playing, None) => sides.fill("hud.to_move", view.turn.to_move, language),
        (Status::Drawn, _) => language.say("result.drawn"),
        (Status::Won | Status::Lost, _) => language.say("result.lost"),
    })
}

fn draw_seat(canvas: &mut Canvas, scene: &GameScene, seat: Seat, area: Rect) {
    let (view, player) = (scene.view, scene.view.turn.player_of(seat));
    let has_won = view.winners().any(|winner| winner == player);
    let own = scene.level.sides.colour(player).map(Color::from);
    if has_won || !view.is_over() && view.turn.seat() == seat {
        let color = if has_won { Color::GOLD } else { own.map_or(canvas.accent(), |own| own.darker(0.2)) };
        canvas.rounded(area, 13.0, color.faded(0.18));
        canvas.ring(area, 13.0, 2.0, color);
    } else {
        canvas.rounded(area, 13.0, canvas.ink().faded(0.06));
    }
    canvas.faded(if view.turn.is_out(player) { 0.45 } else { 1.0 }, |canvas| {
        let is_roomy = area.w >= ROOMY_PANEL;
        let mut row = area.centered(area.w - if is_roomy { 18.0 } else { 10.0 }, (area.h - 2.0).min(38.0));
        let size = if is_roomy { 30.0_f32 } else { 22.0 }.min(area.h - 5.0);
        pieces::draw_player(canvas, scene.level, player, row.cut_left(size).centered(size, size));
        row.cut_left(if is_roomy { 8.0 } else { 4.0 });
        let scale = if is_roomy && area.h >= 38.0 { 1.0 } else { 0.84 };
        draw_words(canvas, scene, seat, row, Panel { has_won, has_two_lines: area.h >= TWO_LINES, scale });
    });
}

#[derive(Clone, Copy)]
struct Panel {
    has_won: bool,
    has_two_lines: bool,
    /// Of the type.
    scale: f32,
}

/// The side's name and its score, over who plays it. The clock goes on the upper line where that is free, which
/// leaves all of the lower one to a long name.
fn draw_words(canvas: &mut Canvas, scene: &GameScene, seat: Seat, mut row: Rect, panel: Panel) {
    let (view, player, scale) = (scene.view, scene.view.turn.player_of(seat), panel.scale);
    let (caption, score) = (caption(scene, seat, canvas.language), view.scores.get(player.index()));
    let time = view.time_left(seat).filter(|_| !panel.has_won && !view.turn.is_out(player));
    let is_crowded = match time {
        Some(_) => score.is_some() || scale < 1.0,
        None => score.is_some() && panel.has_won && row.w < 100.0,
    };
    let has_lower = panel.has_two_lines && (!caption.is_empty() || is_crowded);
    let mut lower = has_lower.then(|| row.cut_bottom(17.0 * scale));

    let clock_line = lower.as_mut().filter(|_| is_crowded).unwrap_or(&mut row);
    if panel.has_won {
        let size = clock_line.h.min(24.0);
        canvas.icon(Icon::Trophy, clock_line.cut_right(size + 2.0).center(), size, Color::GOLD.darker(0.12));
    } else if let Some(left) = time {
        let size = if is_crowded { 14.0 } else { 17.0 } * scale;
        let style = TextStyle::new(size, if left <= LAST_SECONDS { Color::BAD } else { canvas.ink() });
        canvas.text(&countdown(left), clock_line.cut_right(size * 2.7), style.bold().right());
    }
    if let Some(score) = score.map(i64::to_string) {
        let style = TextStyle::new(18.0 * scale, canvas.ink()).bold().right();
        canvas.text(&score, row.cut_right((style.width(&score) + 3.0).min(row.w * 0.5)), style);
    }

    let (name, style) =
        (scene.level.sides.of(player, canvas.language), TextStyle::new(16.0 * scale, canvas.ink()));
    let aside = TextStyle::new(13.0 * scale, canvas.soft_ink());
    let caption_line = lower.unwrap_or_else(|| {
        let mut rest = row;
        rest.cut_left(style.width(&name) + 8.0);
        rest
    });
    // Beside a clock, a few letters of a caption would say nothing.
    if !caption.is_empty() && caption_line.w >= (aside.width(&caption) * 0.8).min(60.0) {
        canvas.text(&caption, caption_line, aside);
    }
    canvas.text(&name, row, style.bold());
}

pub fn caption(scene: &GameScene, seat: Seat, language: Language) -> String {
    match scene.players.get(seat.index()).filter(|name| !name.is_empty()) {
        _ if scene.view.turn.is_out(scene.view.turn.player_of(seat)) => language.say("seating.out"),
        Some(name) => name.clone(),
        // Where the players may trade colours, a colour does not say who is who.
        None if scene.level.may_trade_sides => language.fill("hud.player", &[&seat.number()]),
        None => String::new(),
    }
}

//! The figures round a board: score, clocks, goal and counters.

use std::f32::consts::FRAC_PI_2;

use super::{Canvas, Color, GameScene, Icon, Rect, TextStyle};
use crate::rules::gomoku::{Gomoku, Rule};
use crate::rules::link::Gravity;
use crate::rules::{Millis, Outcome, Seat, Stage, State, Turn};
use crate::text::Language;
use crate::theme::Art;

const HURRY: Millis = Millis(10_000);

/// A bar across the top, for the link game.
pub(super) fn draw_above(canvas: &mut Canvas, scene: &GameScene, mut area: Rect) {
    let (state, language) = (scene.state, canvas.language);
    let bar = area.cut_top(56.0);
    canvas.card(bar, 18.0);
    let mut bar = bar.padded(18.0, 7.0);
    let mut name = bar.cut_left(bar.w * 0.23).padded(0.0, -3.0);
    if let Some(modifiers) = modifier_names(scene, language) {
        canvas.text(&modifiers, name.cut_bottom(20.0).moved(0.0, -3.0), modifier_style(canvas));
    }
    canvas.paragraph(scene.level.name.get(language), name, TextStyle::new(17.0, canvas.ink()).bold());

    let score =
        state.target_score.map_or(state.score.to_string(), |target| format!("{} / {target}", state.score));
    draw_figure(
        canvas,
        bar.cut_right(if state.target_score.is_some() { 140.0 } else { 84.0 }),
        "hud.score",
        &score,
    );
    draw_figure(canvas, bar.cut_right(76.0), "hud.pairs", &(state.board.tiles().count() / 2).to_string());
    if let Some(left) = state.moves_left() {
        draw_figure(canvas, bar.cut_right(76.0), "hud.moves", &left.to_string());
    }
    draw_clock(canvas, state, bar.padded(12.0, 0.0));

    let mut strip = area.padded(4.0, 6.0);
    draw_gravity(canvas, state.gravity, &mut strip);
    for counter in counters(state, language).iter().rev() {
        let style = TextStyle::new(14.0, canvas.ink()).bold().centered();
        let chip = strip.cut_right((style.width(counter) + 24.0).min(strip.w * 0.4));
        canvas.pill(chip, canvas.paper());
        canvas.text(counter, chip.padded(8.0, 0.0), style);
        strip.cut_right(6.0);
    }
    let (line, urgent) = notice(scene, language);
    let style = TextStyle::new(14.0, if urgent { Color::WHITE } else { canvas.ink() }).centered();
    if !line.is_empty() && !scene.pointers.notice_is_covered {
        let chip = strip.no_wider_than(style.width(&line) + 32.0);
        canvas.pill(chip, if urgent { canvas.accent() } else { canvas.paper().faded(0.86) });
        canvas.text(&line, chip.padded(12.0, 0.0), if urgent { style.bold() } else { style });
    }
}

fn modifier_names(scene: &GameScene, language: Language) -> Option<String> {
    let names: Vec<_> = scene.level.modifiers.iter().map(|name| name.get(language)).collect();
    (!names.is_empty()).then(|| format!("+ {}", names.join(" + ")))
}

fn modifier_style(canvas: &Canvas) -> TextStyle {
    TextStyle::new(13.0, canvas.accent().darker(0.15)).bold()
}

fn counters(state: &State, language: Language) -> Vec<String> {
    state
        .hud
        .counters
        .iter()
        .map(|(label, value)| format!("{}  {}", label.get(language), value.get(language)))
        .collect()
}

/// A fresh message (which is urgent), else the goal, else what the level says of itself.
fn notice(scene: &GameScene, language: Language) -> (String, bool) {
    let hud = &scene.state.hud;
    match scene.state.message() {
        Some((message, _)) => (message.get(language).into(), true),
        None => (hud.goal.as_ref().unwrap_or(&scene.level.description).get(language).into(), false),
    }
}

fn draw_figure(canvas: &mut Canvas, mut area: Rect, label: &str, value: &str) {
    canvas.text(
        &canvas.say(label),
        area.cut_top(15.0).moved(0.0, 1.5),
        TextStyle::new(12.0, canvas.soft_ink()).centered(),
    );
    canvas.text(value, area, TextStyle::new(22.0, canvas.ink()).bold().centered());
}

/// Rounded up, so that 0:00 is shown only once time has run out.
fn countdown(left: Millis) -> String {
    (left + Millis(999)).to_string()
}

fn draw_clock(canvas: &mut Canvas, state: &State, mut area: Rect) {
    let left = state.time_left(None);
    let color = if left.is_some_and(|left| left <= HURRY) { Color::BAD } else { canvas.ink() };
    if left.is_none() {
        area = area.no_wider_than(100.0);
    }
    canvas.icon(Icon::Clock, area.cut_left(30.0).center(), 22.0, color);
    let (text, style) =
        (left.map_or(state.now.to_string(), countdown), TextStyle::new(20.0, color).bold().centered());
    canvas.text(&text, area.cut_left(style.width(&text.replace(|c: char| c != ':', "0")) + 14.0), style);
    let (Some(left), Some(limit)) = (left, state.time_limit) else { return };
    let share = left.0.next_multiple_of(1000).min(limit.0) as f32 / limit.0.max(1) as f32;
    let track = area.centered(area.w, 18.0);
    canvas.pill(track, canvas.ink().faded(0.13));
    let fill = if left <= HURRY || share < 0.15 {
        Color::BAD
    } else if share < 0.35 {
        Color::GOLD
    } else {
        Color::GOOD
    };
    let inner = track.inset(2.5);
    if left > Millis(0) {
        let filled = Rect { w: (inner.w * share).max(inner.h), ..inner };
        canvas.gradient(filled, 9.0, fill.lighter(0.35), fill);
        canvas.pill(Rect { h: 3.0, ..filled.padded(5.0, 2.0) }, Color::WHITE.faded(0.45));
    }
}

fn draw_gravity(canvas: &mut Canvas, gravity: Gravity, strip: &mut Rect) {
    let quarter_turns: &[f32] = match gravity {
        Gravity::None | Gravity::Passes(_) => return,
        Gravity::Down => &[0.0],
        Gravity::Left => &[1.0],
        Gravity::Up => &[2.0],
        Gravity::Right => &[3.0],
        Gravity::InVertical => &[0.0, 2.0],
        Gravity::OutVertical => &[2.0, 0.0],
        Gravity::InHorizontal => &[3.0, 1.0],
        Gravity::OutHorizontal => &[1.0, 3.0],
    };
    // A bare arrow would pass for a Back button.
    let (label, style) = (canvas.say("custom.gravity"), TextStyle::new(14.0, canvas.ink()).bold());
    let chip = strip.cut_right(style.width(&label) + 26.0 + 18.0 * quarter_turns.len() as f32);
    strip.cut_right(6.0);
    canvas.pill(chip, canvas.paper());
    let mut arrows = chip.padded(10.0, 0.0);
    canvas.text(&label, arrows.cut_left(style.width(&label) + 6.0), style);
    for (turns, slot) in quarter_turns.iter().zip(arrows.table(1, quarter_turns.len(), 0.0)) {
        canvas.icon_turned(Icon::ArrowDown, slot.center(), 18.0, 1.0, turns * FRAC_PI_2, canvas.accent());
    }
}

/// A column at the side, for a game for two.
pub(super) fn draw_beside(canvas: &mut Canvas, scene: &GameScene, turn: &Turn, area: Rect) {
    let (state, language) = (scene.state, canvas.language);
    let (mut counters, modifiers) = (counters(state, language), modifier_names(scene, language));
    counters.extend((state.score != 0).then(|| format!("{}  {}", canvas.say("hud.score"), state.score)));
    // There is room for three lines of them.
    let counters: Vec<_> =
        counters.chunks(counters.len().div_ceil(3).max(1)).map(|line| line.join(" · ")).collect();
    let note = state
        .outcome
        .as_ref()
        .map_or(notice(scene, language).0, |outcome| outcome.reason().sentence(language));
    let note_style = TextStyle::new(14.0, canvas.ink()).centered();
    let lines = counters.len() + modifiers.iter().len() + note_style.wrap(&note, area.w - 24.0, 6).len();
    let card = Rect { h: (area.h - 10.0).min(244.0 + 20.0 * lines as f32), ..area };
    canvas.card(card, 18.0);
    let mut card = card.inset(12.0);
    canvas.text(
        scene.level.name.get(language),
        card.cut_top(30.0),
        TextStyle::new(21.0, canvas.ink()).bold().centered(),
    );
    if let Some(modifiers) = modifiers {
        canvas.text(&modifiers, card.cut_top(20.0), modifier_style(canvas).centered());
    }
    let rule = scene.level.rules::<Gomoku>().map_or(Rule::Freestyle, |rules| rules.lines.rule);
    let progress = match state.moves_left() {
        Some(left) => language.fill("hud.moves_left", &[&left]),
        None => language.fill("hud.move", &[&(state.moves + u32::from(!state.is_over()))]),
    };
    let subtitle = format!("{} · {progress}", canvas.say(&format!("rule.{}", rule.name())));
    canvas.text(&subtitle, card.cut_top(20.0), TextStyle::new(13.0, canvas.soft_ink()).centered());
    for seat in [Seat::First, Seat::Second] {
        card.cut_top(6.0);
        draw_player(canvas, scene, turn, seat, card.cut_top(50.0));
    }
    card.cut_top(8.0);
    let standing = TextStyle::new(if state.is_over() { 22.0 } else { 16.0 }, canvas.accent().darker(0.15));
    canvas.paragraph(&standing_line(state, turn, language), card.cut_top(44.0), standing.bold().centered());
    for counter in &counters {
        canvas.text(counter, card.cut_top(20.0), TextStyle::new(14.0, canvas.ink()).bold().centered());
    }
    canvas.paragraph(&note, card, note_style);
}

fn standing_line(state: &State, turn: &Turn, language: Language) -> String {
    match (&state.outcome, turn.stage) {
        (Some(Outcome::Won(Some(side), _)), _) => language.say(&format!("result.{}_wins", side.name())),
        (Some(_), _) => language.say("result.drawn"),
        (None, Stage::Play) => language.say(&format!("hud.{}_to_move", turn.to_move.name())),
        (None, Stage::FirstThree) => language.say("hud.first_three"),
        (None, Stage::TwoMore) => language.say("hud.two_more"),
        (None, Stage::FirstChoice | Stage::LastChoice) => language.say("hud.choose"),
    }
}

fn draw_player(canvas: &mut Canvas, scene: &GameScene, turn: &Turn, seat: Seat, area: Rect) {
    let (state, side) = (scene.state, turn.side_of(seat));
    let (won, to_act) = (state.winner() == Some(side), !state.is_over() && turn.seat() == seat);
    let color = if won { Color::GOLD } else { canvas.accent() };
    canvas.rounded(area, 13.0, if won || to_act { color.faded(0.16) } else { canvas.ink().faded(0.06) });
    if won || to_act {
        canvas.ring(area, 13.0, 2.0, color);
    }
    let mut row = area.padded(10.0, 6.0);
    canvas.art(Art::Stone(side), row.cut_left(32.0).centered(32.0, 32.0));
    row.cut_left(9.0);
    if won {
        canvas.icon(Icon::Trophy, row.cut_right(28.0).center(), 24.0, Color::GOLD.darker(0.12));
    } else if let Some(left) = state.time_left(Some(side)) {
        let style = TextStyle::new(17.0, if left <= HURRY { Color::BAD } else { canvas.ink() });
        canvas.text(&countdown(left), row.cut_right(52.0), style.bold().right());
    }
    // Where the players may trade colours, a colour does not say who is who.
    let may_swap = scene.level.start.turn.as_ref().is_some_and(|turn| turn.stage != Stage::Play);
    let name = match &scene.players[seat as usize] {
        name if name.is_empty() && may_swap => &canvas.language.fill("hud.player", &[&(seat as u8 + 1)]),
        name => name,
    };
    if !name.is_empty() {
        canvas.text(name, row.cut_bottom(17.0), TextStyle::new(13.0, canvas.soft_ink()));
    }
    canvas.text(
        &canvas.say(&format!("side.{}", side.name())),
        row,
        TextStyle::new(16.0, canvas.ink()).bold(),
    );
}

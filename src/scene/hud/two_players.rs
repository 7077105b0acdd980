//! The card of a game for two: who plays which side, their clocks, and whose turn it is.

use super::clock::{LAST_SECONDS, countdown};
use crate::rules::{Outcome, Seat, SideNames, Stage, State, Turn};
use crate::scene::{Canvas, Color, GameScene, Icon, Rect, TextStyle, pieces};
use crate::text::Language;

const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

pub fn draw(canvas: &mut Canvas, scene: &GameScene, turn: &Turn, card: Rect) {
    let (state, language) = (scene.state, canvas.language);
    let name = scene.level.name.get(language);
    let progress = match state.moves_left() {
        Some(left) => language.fill("hud.moves_left", &[&left]),
        None => language.fill("hud.move", &[&(state.moves + u32::from(!state.is_over()))]),
    };
    let (title, aside) = (TextStyle::new(18.0, canvas.ink()).bold(), TextStyle::new(13.0, canvas.soft_ink()));
    let is_tall = card.h > 200.0;
    let mut area = card.padded(10.0, if is_tall { 10.0 } else { 6.0 });
    if is_tall {
        canvas.text(name, area.cut_top(30.0), TextStyle { size: 21.0, ..title.centered() });
        canvas.text(&progress, area.cut_top(22.0), aside.centered());
    } else {
        let mut heading = area.cut_top(28.0).padded(4.0, 0.0);
        canvas.text(&progress, heading.cut_right(aside.width(&progress) + 6.0), aside.right());
        canvas.text(name, heading, title);
    }

    let standing = area.cut_bottom(if is_tall { 46.0 } else { 28.0 });
    let seats = if card.h > 150.0 { area.padded(0.0, 2.0).table(2, 1, 6.0) } else { area.table(1, 2, 6.0) };
    for (seat, place) in SEATS.into_iter().zip(seats) {
        draw_player(canvas, scene, turn, seat, place);
    }
    let size = if state.is_over() { 20.0 } else { 16.0 };
    let style = TextStyle::new(size, canvas.accent().darker(0.15)).bold().centered();
    let line = standing_line(state, turn, &scene.level.sides, language);
    if is_tall {
        canvas.paragraph(&line, standing.moved(0.0, 2.0), style);
    } else {
        canvas.text(&line, standing.moved(0.0, 2.0), style);
    }
}

fn standing_line(state: &State, turn: &Turn, sides: &SideNames, language: Language) -> String {
    match (&state.outcome, turn.stage) {
        (Some(Outcome::Won(Some(side), _)), _) => sides.fill("result.side_wins", *side, language),
        (Some(_), _) => language.say("result.drawn"),
        (None, Stage::Play) => sides.fill("hud.to_move", turn.to_move, language),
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
    let mut row = area.centered(area.w - 18.0, 38.0);
    pieces::draw_side(canvas, scene.level, side, row.cut_left(30.0).centered(30.0, 30.0));
    row.cut_left(8.0);
    // Where the players may trade colours, a colour does not say who is who.
    let may_swap = scene.level.start.turn.as_ref().is_some_and(|turn| turn.stage != Stage::Play);
    let name = match &scene.players[seat as usize] {
        name if name.is_empty() && may_swap => &canvas.language.fill("hud.player", &[&(seat as u8 + 1)]),
        name => name,
    };
    if !name.is_empty() {
        canvas.text(name, row.cut_bottom(17.0), TextStyle::new(13.0, canvas.soft_ink()));
    }
    // The clock shares the upper line, which leaves all of the lower one to a long name.
    if won {
        let size = row.h.min(24.0);
        canvas.icon(Icon::Trophy, row.cut_right(28.0).center(), size, Color::GOLD.darker(0.12));
    } else if let Some(left) = state.time_left(Some(side)) {
        let style = TextStyle::new(17.0, if left <= LAST_SECONDS { Color::BAD } else { canvas.ink() });
        canvas.text(&countdown(left), row.cut_right(46.0), style.bold().right());
    }
    let side_name = scene.level.sides.of(side, canvas.language);
    canvas.text(&side_name, row, TextStyle::new(16.0, canvas.ink()).bold());
}

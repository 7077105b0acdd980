//! The card of a game with several seats: who plays which side, their clocks, and whose turn it is.

use super::clock::{LAST_SECONDS, countdown};
use crate::level::SideNames;
use crate::model::Seat;
use crate::room::View;
use crate::scene::{Canvas, Color, GameScene, Icon, Rect, TextStyle, pieces};
use crate::text::Language;

pub fn draw(canvas: &mut Canvas, scene: &GameScene, card: Rect) {
    let (view, language) = (scene.view, canvas.language);
    let name = scene.level.name.get(language);
    let progress = match view.moves_left {
        Some(left) => language.fill("hud.moves_left", &[&left]),
        None => language.fill("hud.move", &[&(view.moves + u32::from(!view.is_over()))]),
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
    let count = view.turn.players().into();
    let places =
        if card.h > 150.0 { area.padded(0.0, 2.0).table(count, 1, 6.0) } else { area.table(1, count, 6.0) };
    for (seat, place) in view.turn.seats().zip(places) {
        draw_seat(canvas, scene, seat, place);
    }
    let size = if view.is_over() { 20.0 } else { 16.0 };
    let style = TextStyle::new(size, canvas.accent().darker(0.15)).bold().centered();
    let line = standing_line(view, &scene.level.sides, language);
    if is_tall {
        canvas.paragraph(&line, standing.moved(0.0, 2.0), style);
    } else {
        canvas.text(&line, standing.moved(0.0, 2.0), style);
    }
}

fn standing_line(view: &View, sides: &SideNames, language: Language) -> String {
    match (view.winner(), &view.guide.task) {
        (Some(winner), _) => sides.fill("result.side_wins", winner, language),
        _ if view.is_over() => language.say("result.drawn"),
        (None, Some(task)) => language.say(task),
        (None, None) => sides.fill("hud.to_move", view.turn.to_move, language),
    }
}

fn draw_seat(canvas: &mut Canvas, scene: &GameScene, seat: Seat, area: Rect) {
    let (view, player) = (scene.view, scene.view.turn.player_of(seat));
    let (won, to_act) = (view.winner() == Some(player), !view.is_over() && view.turn.seat() == seat);
    let color = if won { Color::GOLD } else { canvas.accent() };
    canvas.rounded(area, 13.0, if won || to_act { color.faded(0.16) } else { canvas.ink().faded(0.06) });
    if won || to_act {
        canvas.ring(area, 13.0, 2.0, color);
    }
    let mut row = area.centered(area.w - 18.0, 38.0);
    pieces::draw_player(canvas, scene.level, player, row.cut_left(30.0).centered(30.0, 30.0));
    row.cut_left(8.0);
    // Where the players may trade colours, a colour does not say who is who.
    let mut name = scene.players.get(seat.index()).cloned().unwrap_or_default();
    if name.is_empty() && scene.level.may_trade_sides {
        name = canvas.language.fill("hud.player", &[&seat.number()]);
    }
    if !name.is_empty() {
        canvas.text(&name, row.cut_bottom(17.0), TextStyle::new(13.0, canvas.soft_ink()));
    }
    // The clock shares the upper line, which leaves all of the lower one to a long name.
    if won {
        let size = row.h.min(24.0);
        canvas.icon(Icon::Trophy, row.cut_right(28.0).center(), size, Color::GOLD.darker(0.12));
    } else if let Some(left) = view.time_left(seat) {
        let style = TextStyle::new(17.0, if left <= LAST_SECONDS { Color::BAD } else { canvas.ink() });
        canvas.text(&countdown(left), row.cut_right(46.0), style.bold().right());
    }
    let side_name = scene.level.sides.of(player, canvas.language);
    canvas.text(&side_name, row, TextStyle::new(16.0, canvas.ink()).bold());
}

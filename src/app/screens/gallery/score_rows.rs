//! One row of a table of scores.

use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Purpose};
use crate::app::ui::{Button, Tone, Ui};
use crate::level::Ranking;
use crate::model::Status;
use crate::remote::score_sheet::mistakes_in_words;
use crate::scene::{Color, Icon, Rect, TextStyle};
use crate::wire::ServerUrl;
use crate::wire::gallery::Row;

/// A teacher's rows have two more lines, for the mistakes.
pub fn height(with_mistakes: bool) -> f32 {
    if with_mistakes { 92.0 } else { 58.0 }
}

pub struct ShownRow<'a> {
    pub row: &'a Row,
    /// Counted from 1.
    pub place: usize,
    pub ranking: Ranking,
    /// Whether it has just been entered.
    pub is_new: bool,
}

impl ShownRow<'_> {
    /// Choosing it opens its replay.
    pub fn show(&self, ui: &mut Ui, context: &mut Context, mut rect: Rect, server: &ServerUrl) {
        let link = server.short_link(&self.row.replay);
        let [race, report] = rect.cut_right(92.0).centered(92.0, 46.0).columns(4.0);
        rect.cut_right(6.0);
        let (face, watches) = ui.card_button("score", rect, false);
        if self.is_new {
            ui.canvas.ring(face, 16.0, 3.0, Color::GOOD);
        }
        self.draw(ui, face.padded(8.0, 4.0));
        if watches {
            context.open(GalleryRoute::Fetch(link.clone(), Purpose::Open));
        }
        let name = format!("{}. {}", self.place, self.row.name);
        if ui.button(race, Button::new("scores.race", Icon::Race).about(&name).stacked(true)) {
            context.open(GalleryRoute::Fetch(link.clone(), Purpose::Race));
        }
        if ui.button(report, Button::icon("report.title", Icon::Flag).about(name).toned(Tone::Quiet, true)) {
            context.open(GalleryRoute::Report(link));
        }
    }

    fn draw(&self, ui: &mut Ui, mut room: Rect) {
        let row = self.row;
        let place = self.place.to_string();
        ui.canvas.text(
            &place,
            room.cut_left(12.0 + 9.0 * place.len() as f32),
            ui.aside(15.0).bold().centered(),
        );
        room.cut_left(4.0);
        if let Some(mistakes) = row.mistakes.as_ref().filter(|_| room.h > height(false)) {
            let mut lines = room.cut_bottom(36.0);
            match &mistakes[..] {
                [] => ui.lines(&mut lines, &ui.text("scores.no_mistakes"), ui.aside(13.0)),
                _ => ui.lines(
                    &mut lines,
                    &mistakes_in_words(mistakes),
                    TextStyle::new(13.0, Color::BAD.darker(0.2)),
                ),
            }
        }
        let (moves, time) = (ui.fill("ranking.moves", &[&row.moves]), row.time_ms.to_string());
        let (figure, other) = match self.ranking {
            Ranking::Score => (row.score.to_string(), time),
            Ranking::Moves => (moves, time),
            Ranking::Time => (time, moves),
        };
        let style = ui.body(17.0).bold().right();
        ui.canvas.text(&figure, room.cut_right(style.width(&figure) + 8.0), style);
        let ending = ui.text(if row.status == Status::Won { "scores.finished" } else { "scores.unfinished" });
        ui.canvas.text(&format!("{ending} · {other}"), room.cut_bottom(room.h * 0.45), ui.aside(13.0));
        ui.canvas.text(&row.name, room, ui.body(16.0).bold());
    }
}

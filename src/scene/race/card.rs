//! One racer's card. It is a row where it is wide, and upright where it is not.

use super::field::{Entrant, Field, racer_color};
use super::miniature;
use crate::model::Racer;
use crate::room::race::Measure;
use crate::scene::{Canvas, Color, Icon, Point, Prose, Rect, TextStyle};

/// Gold, silver and bronze.
const MEDALS: [u32; 3] = [0xffc02e, 0xc9d0dc, 0xe0a572];

impl Field<'_> {
    pub fn draw_card(&self, canvas: &mut Canvas, racer: Racer, card: Rect) {
        if canvas.is_transcribing() {
            let (entrant, language) = (&self.entrants[racer.index()], canvas.language);
            let place = self.place_to_show(entrant).map(|place| language.fill("spoken.place", &[&place]));
            let words = [entrant.name.clone(), place.unwrap_or_default(), self.figure(canvas, entrant, true)];
            canvas.transcribe(&language.list(words), card, Prose::Figure, 0.0);
        }
        canvas.unspoken(|canvas| self.draw_entrant(canvas, racer, card));
    }

    fn draw_entrant(&self, canvas: &mut Canvas, racer: Racer, card: Rect) {
        let (entrant, radius) = (&self.entrants[racer.index()], (card.h * 0.25).min(12.0));
        canvas.card(card, radius);
        if self.own == Some(racer) {
            canvas.rounded(card, radius, racer_color(racer).faded(0.14));
            canvas.ring(card, radius, 2.0, racer_color(racer));
        }
        if card.w < 1.55 * card.h {
            self.draw_upright(canvas, entrant, card.inset(if card.w < 90.0 { 3.0 } else { 7.0 }));
        } else if card.h < if card.w < 160.0 { 36.0 } else { 52.0 } {
            self.draw_line(canvas, entrant, card.padded(if card.w > 240.0 { 8.0 } else { 5.0 }, 3.0));
        } else {
            self.draw_beside(canvas, entrant, card.inset(if card.h < 52.0 { 3.0 } else { 6.0 }));
        }
        if self.target == Some(racer) {
            // On a narrow card the name reaches the corner.
            let mark = card.at(1.0, if card.w < 90.0 { 0.4 } else { 0.0 }).moved(-6.0, 4.0);
            canvas.ring(card, radius, 2.0, Color::BAD);
            canvas.disc(mark, 17.0, Color::BAD);
            canvas.icon(Icon::Target, mark, 13.0, Color::WHITE);
        }
    }

    fn draw_upright(&self, canvas: &mut Canvas, entrant: &Entrant, mut room: Rect) {
        let size = if room.w < 84.0 { 11.0 } else { 15.0 };
        canvas.text(&entrant.name, room.cut_top(size + 3.0), name_style(canvas, size).centered());
        let mut foot = room.cut_bottom(size + 5.0);
        draw_place(canvas, self.place_to_show(entrant), foot.cut_left(foot.h).center(), foot.h);
        canvas.text(
            &self.figure(canvas, entrant, size > 11.0),
            foot,
            figure_style(canvas, entrant, size + 1.0).right(),
        );
        miniature::draw(canvas, entrant, self.level, room.padded(0.0, 1.5));
    }

    fn draw_line(&self, canvas: &mut Canvas, entrant: &Entrant, mut room: Rect) {
        let (is_roomy, size) = (room.w > 230.0, if room.h < 30.0 { 12.0 } else { 15.0 });
        draw_place(
            canvas,
            self.place_to_show(entrant),
            room.cut_left(room.h.min(28.0)).center(),
            room.h.min(26.0) - 2.0,
        );
        miniature::draw(canvas, entrant, self.level, room.cut_left(room.h + 8.0).padded(3.0, 0.0));
        room.cut_left(if is_roomy { 6.0 } else { 0.0 });
        let (figure, style) =
            (self.figure(canvas, entrant, is_roomy), figure_style(canvas, entrant, size).right());
        canvas.text(&figure, room.cut_right((style.width(&figure) + 4.0).min(room.w / 2.0)), style);
        canvas.text(&entrant.name, room, name_style(canvas, size));
    }

    fn draw_beside(&self, canvas: &mut Canvas, entrant: &Entrant, mut room: Rect) {
        miniature::draw(canvas, entrant, self.level, room.cut_left((room.h * 1.1).min(room.w * 0.5)));
        room.cut_left(6.0);
        let mut words = room.centered(room.w, room.h.min(48.0));
        canvas.text(&entrant.name, words.cut_top(words.h / 2.0), name_style(canvas, 15.0));
        draw_place(canvas, self.place_to_show(entrant), words.cut_left(22.0).center(), words.h.min(22.0));
        words.cut_left(4.0);
        canvas.text(
            &self.figure(canvas, entrant, words.w > 56.0),
            words,
            figure_style(canvas, entrant, 14.0),
        );
    }

    /// While all race level, as they do at the start, nobody leads.
    fn place_to_show(&self, entrant: &Entrant) -> Option<u8> {
        let are_level = self.entrants.iter().all(|other| other.place == 1 && other.progress.is_racing());
        (!are_level).then_some(entrant.place)
    }

    /// What the racer is ranked by.
    fn figure(&self, canvas: &Canvas, entrant: &Entrant, has_room_for_words: bool) -> String {
        let (progress, pairs) = (entrant.progress, entrant.progress.tiles.div_ceil(2));
        match (progress.finished_at, self.measure) {
            (Some(time), _) if has_room_for_words => format!("{time}.{}", time.0 / 100 % 10),
            (Some(time), _) => time.to_string(),
            _ if progress.has_given_up => canvas.say("race.out"),
            (_, Measure::TilesLeft) if has_room_for_words => canvas.language.fill("race.left", &[&pairs]),
            (_, Measure::TilesLeft) => pairs.to_string(),
            (_, Measure::Score) => progress.score.to_string(),
            (_, Measure::Nothing) if progress.is_racing() => "…".into(),
            (_, Measure::Nothing) => canvas.say("race.out"),
        }
    }
}

fn name_style(canvas: &Canvas, size: f32) -> TextStyle {
    TextStyle::new(size, canvas.ink()).bold()
}

fn figure_style(canvas: &Canvas, entrant: &Entrant, size: f32) -> TextStyle {
    let has_finished = entrant.progress.finished_at.is_some();
    TextStyle::new(size, if has_finished { Color::GOOD.darker(0.2) } else { canvas.ink() }).bold()
}

fn draw_place(canvas: &mut Canvas, place: Option<u8>, center: Point, size: f32) {
    let medal = place.and_then(|place| MEDALS.get(usize::from(place) - 1)).copied().map(Color::hex);
    canvas.disc(center, size, medal.unwrap_or(canvas.ink().faded(0.12)));
    let style = TextStyle::new(size * 0.66, medal.map_or(canvas.ink(), Color::legible_ink)).bold().centered();
    canvas.text(
        &place.map_or("-".into(), |place| place.to_string()),
        Rect::around(center, size, size),
        style,
    );
}

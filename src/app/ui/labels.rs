//! Things that are shown but cannot be pressed.

use super::pass::Ui;
use crate::problem::Problem;
use crate::scene::{Color, Icon, Point, Prose, Rect, TextStyle};

/// No text of a level or a mod is given more lines than this.
const MAX_LINES: usize = 12;

impl Ui<'_> {
    /// The height that [`Ui::lines`] takes.
    pub fn lines_height(&self, text: &str, width: f32, style: TextStyle) -> f32 {
        style.wrap(text, width, MAX_LINES).len() as f32 * style.line_height()
    }

    /// Wraps `text`, and takes its lines off the top of `room`, as far as they fit.
    pub fn lines(&mut self, room: &mut Rect, text: &str, style: TextStyle) {
        self.canvas.transcribe(text, Rect { h: style.line_height(), ..*room }, Prose::Plain, style.size);
        let fitting = ((room.h + 1.0) / style.line_height()) as usize;
        if fitting == 0 {
            return;
        }
        for line in style.wrap(text, room.w, fitting.min(MAX_LINES)) {
            self.canvas.unspoken_text(&line, room.cut_top(style.line_height()), style);
        }
    }

    /// A description on a card, set smaller if it would otherwise be cut short.
    pub fn fitted_lines(&mut self, mut room: Rect, text: &str) {
        let fits = self.lines_height(text, room.w, self.body(13.0)) <= room.h;
        self.lines(&mut room, text, self.body(if fits { 13.0 } else { 12.0 }));
    }

    /// A line in the middle of `rect`, where there is nothing else to show.
    pub fn placeholder(&mut self, rect: Rect, key: &str) {
        let (text, style) = (self.text(key), self.body(17.0).centered());
        let width = (style.width(&text) + 60.0).min(rect.w);
        let card = rect.centered(width, self.lines_height(&text, width - 32.0, style) + 44.0);
        self.canvas.card(card, 18.0);
        self.canvas.paragraph(&text, card.padded(16.0, 6.0), style);
    }

    /// An icon and a short figure on a pill, such as a count of stars. `spoken` says what both mean.
    pub fn chip(&mut self, mut rect: Rect, (icon, color): (Icon, Color), text: &str, spoken: &str) {
        self.canvas.describe(spoken, rect);
        self.canvas.pill(rect, self.canvas.paper());
        let slot = rect.cut_left(rect.h);
        self.canvas.icon(icon, slot.center().moved(4.0, 0.0), slot.h * 0.64, color);
        rect.cut_right(8.0);
        self.canvas.unspoken_text(text, rect, self.body(15.0).bold().centered());
    }

    /// The green tick on something that has been won.
    pub fn tick(&mut self, center: Point) {
        self.canvas.describe(&self.text("spoken.won"), Rect::around(center, 24.0, 24.0));
        self.check_mark(center);
    }

    /// The same tick, on something that says in another way that it is chosen.
    pub fn check_mark(&mut self, center: Point) {
        self.canvas.disc(center, 24.0, Color::WHITE);
        self.canvas.disc(center, 20.0, Color::GOOD);
        self.canvas.icon(Icon::Check, center, 13.0, Color::WHITE);
    }

    /// The height in which [`Ui::problem`] leaves nothing out.
    pub fn problem_height(&self, problem: &Problem, width: f32) -> f32 {
        let problem = problem.in_language(self.canvas.language);
        let details = usize::from(problem.place().is_some()) + usize::from(problem.excerpt.is_some());
        let help = problem.help.as_ref().map_or(0.0, |help| self.lines_height(help, width, self.aside(14.0)));
        self.lines_height(&problem.message, width, self.body(15.0)) + 20.0 * details as f32 + help
    }

    /// The cause, then the place, the line quoted and the help, as far as they fit.
    pub fn problem(&mut self, mut rect: Rect, problem: &Problem) {
        let problem = problem.in_language(self.canvas.language);
        let color = if problem.is_error() { Color::BAD.darker(0.2) } else { Color::hex(0x9a6200) };
        let (place, style) = (problem.place(), TextStyle::new(15.0, color).bold());
        let details = [&place, &problem.excerpt, &problem.help].into_iter().flatten().count();
        for words in [Some(&problem.message), place.as_ref(), problem.excerpt.as_ref()].into_iter().flatten()
        {
            self.canvas.describe(words, rect);
        }
        let spare_lines = (rect.h + 1.0 - 19.0 * details as f32) / style.line_height();
        for line in style.wrap(&problem.message, rect.w, (spare_lines as usize).clamp(1, MAX_LINES)) {
            self.canvas.unspoken_text(&line, rect.cut_top(style.line_height()), style);
        }
        if let Some(place) = place.filter(|_| rect.h >= 18.0) {
            self.canvas.unspoken_text(
                &self.aside(14.0).fit_end(&place, rect.w),
                rect.cut_top(20.0),
                self.aside(14.0),
            );
        }
        if let Some(excerpt) = problem.excerpt.as_ref().filter(|_| rect.h >= 18.0) {
            let mut line = rect.cut_top(20.0);
            self.canvas.fill(line.cut_left(12.0).padded(4.5, 1.0), color);
            self.canvas.unspoken_text(excerpt.trim(), line, self.body(14.0));
        }
        if let Some(help) = &problem.help {
            self.lines(&mut rect, help, self.aside(14.0));
        }
    }

    /// A row of stars, of which the first `earned` are lit.
    pub fn stars(&mut self, rect: Rect, earned: usize, of: usize) {
        self.canvas.describe(&self.fill("spoken.stars", &[&earned, &of]), rect);
        let row = rect.no_wider_than(rect.h * 1.05 * of as f32);
        for (index, slot) in row.table(1, of, 0.0).into_iter().enumerate() {
            self.star(slot, if index < earned { 1.0 } else { 0.0 });
        }
    }

    /// `lit` is the size of the gold star over the grey one.
    pub fn star(&mut self, slot: Rect, lit: f32) {
        let (center, size) = (slot.center(), slot.h.min(slot.w));
        self.canvas.icon(Icon::Star, center, size, self.canvas.ink().faded(0.16));
        self.canvas.icon_turned(
            Icon::Star,
            center.moved(0.0, size * 0.04),
            size,
            lit,
            0.0,
            Color::hex(0xd98a12),
        );
        self.canvas.icon_turned(Icon::Star, center, size * 0.94, lit, 0.0, Color::GOLD);
    }
}

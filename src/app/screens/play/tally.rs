//! The figures of a result. The parts of the score count up one after another, and each star lights
//! as the sum passes it.

use std::cell::RefCell;

use super::ending::{Ending, Verdict};
use crate::app::context::Context;
use crate::app::cue::Cue;
use crate::app::ui::Ui;
use crate::level::Ranking;
use crate::play::session::Session;
use crate::scene::{Rect, pop_in};
use crate::theme::Sound;

/// In seconds.
const FIRST_PART_AT: f64 = 0.25;
const PART_TIME: f64 = 0.55;
const STAR_TIME: f64 = 0.3;
/// A part counts up in this many jumps, since each new number is a new picture to draw.
const JUMPS: f64 = 12.0;
const MAX_STARS: usize = 5;
const PART_HEIGHT: f32 = 24.0;
const TOTAL_HEIGHT: f32 = 42.0;

/// One source of points.
struct Part {
    label: Label,
    points: i64,
}

enum Label {
    Pairs(usize),
    Message(&'static str),
}

pub struct Tally {
    parts: Vec<Part>,
    /// The score that each star takes. Empty if this game earns none.
    thresholds: Vec<i64>,
    /// When each star that is lit so far was lit.
    lit_at: RefCell<Vec<f64>>,
}

impl Tally {
    pub fn new(session: &Session, ending: &Ending, shows_stars: bool) -> Self {
        let count = if shows_stars && ending.verdict == Verdict::Won { MAX_STARS } else { 0 };
        let thresholds = session.level().stars_on_offer(false).iter().copied().take(count).collect();
        Self { parts: parts(session), thresholds, lit_at: RefCell::default() }
    }

    pub fn height(&self, ui: &Ui) -> f32 {
        self.stars_height(ui) + self.listed_parts().len() as f32 * PART_HEIGHT + TOTAL_HEIGHT + 12.0
    }

    fn stars_height(&self, ui: &Ui) -> f32 {
        match self.thresholds[..] {
            [] => 0.0,
            _ if ui.is_short() => 66.0,
            _ => 90.0,
        }
    }

    /// A score of only one part is not broken down.
    fn listed_parts(&self) -> &[Part] {
        if self.parts.len() > 1 { &self.parts } else { &[] }
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        context: &mut Context,
        mut area: Rect,
        session: &Session,
        ending: &Ending,
    ) {
        if !self.thresholds.is_empty() {
            ui.canvas.describe(&ui.fill("spoken.stars", &[&ending.stars, &self.thresholds.len()]), area);
        }
        let is_instant = context.settings.reduced_motion || ending.verdict != Verdict::Won;
        let (mut counted, mut is_done) = (Vec::new(), true);
        for (index, part) in self.parts.iter().enumerate() {
            let start = ending.shown_at + FIRST_PART_AT + index as f64 * PART_TIME;
            let share = if is_instant { 1.0 } else { f64::from(ui.animate(start, PART_TIME - 0.1)) };
            is_done = share == 1.0;
            let so_far = (part.points as f64 * (share * JUMPS).floor() / JUMPS) as i64;
            counted.push(if is_done { part.points } else { so_far });
        }
        let sum = counted.iter().fold(0_i64, |sum, &points| sum.saturating_add(points));
        self.light_stars(if is_done { i64::MAX } else { sum }, ending.stars, ui, context);
        self.draw_stars(ui, area.cut_top(self.stars_height(ui)), is_instant);

        ui.canvas.rounded(area, 14.0, ui.canvas.ink().faded(0.06));
        let mut room = area.padded(16.0, 6.0);
        for (part, points) in self.listed_parts().iter().zip(counted) {
            let row = room.cut_top(PART_HEIGHT);
            let label = match part.label {
                Label::Pairs(count) => ui.fill("result.pairs", &[&count]),
                Label::Message(key) => ui.text(key),
            };
            ui.canvas.describe(&ui.fill("spoken.figure", &[&label, &part.points]), row);
            ui.canvas.unspoken_text(&label, row, ui.aside(16.0));
            ui.canvas.unspoken_text(&format!("{points:+}"), row, ui.body(16.0).right());
        }
        let (key, value) = match session.level().traits.ranking() {
            Ranking::Score => ("hud.score", sum.to_string()),
            Ranking::Moves => ("result.moves", session.view().moves.to_string()),
            Ranking::Time => ("result.time", session.view().now.to_string()),
        };
        // A screen reader does not wait for the score to count up.
        let last = if key == "hud.score" { session.view().score.to_string() } else { value.clone() };
        ui.canvas.describe(&ui.fill("spoken.figure", &[&ui.text(key), &last]), room);
        ui.canvas.unspoken_text(&ui.text(key), room, ui.body(19.0).bold());
        ui.canvas.unspoken_text(&value, room, ui.body(30.0).bold().right());
    }

    fn light_stars(&self, score: i64, earned: usize, ui: &Ui, context: &mut Context) {
        let reached = self.thresholds.iter().take(earned).filter(|&&threshold| score >= threshold).count();
        let mut lit_at = self.lit_at.borrow_mut();
        while lit_at.len() < reached {
            // Each rings a third higher than the last.
            context.play(Cue::pitched(Sound::Star, [0, 4, 7, 12, 16][lit_at.len()]), &ui.canvas.theme);
            lit_at.push(ui.now);
        }
    }

    fn draw_stars(&self, ui: &mut Ui, area: Rect, is_instant: bool) {
        let row = area.no_wider_than(area.h * 0.9 * self.thresholds.len() as f32);
        for (index, mut slot) in row.table(1, self.thresholds.len(), 0.0).into_iter().enumerate() {
            let caption = slot.cut_bottom(22.0).moved(0.0, -3.0);
            ui.canvas.unspoken_text(&self.thresholds[index].to_string(), caption, ui.aside(12.0).centered());
            let size = match self.lit_at.borrow().get(index) {
                None => 0.0,
                Some(_) if is_instant => 1.0,
                Some(&lit_at) => pop_in(ui.animate(lit_at, STAR_TIME)),
            };
            ui.star(slot, size);
        }
    }
}

/// They add up to the score.
fn parts(session: &Session) -> Vec<Part> {
    let bonus = session.view().history.win_bonus;
    let in_play = session.view().score.saturating_sub(bonus);
    let pairs = session.view().history.pairs;
    // A level that scores its pairs lower than usual has no part that is "extra".
    let for_pairs = (pairs as i64 * session.level().traits.pair_points).min(in_play.max(0));
    let rest_key = if pairs > 0 { "result.extras" } else { "result.points" };
    let mut parts = vec![
        Part { label: Label::Pairs(pairs), points: for_pairs },
        Part { label: Label::Message(rest_key), points: in_play - for_pairs },
        Part { label: Label::Message("result.bonus"), points: bonus },
    ];
    parts.retain(|part| part.points != 0);
    parts
}

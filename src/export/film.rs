//! A replay as a film: idle time squeezed, haste slowed, and a display list for each instant.

use super::progress::{Progress, report};
use super::recording::Recording;
use crate::model::{Action, Event, Millis, Question, Status};
use crate::problem::Problem;
use crate::room::{Moment, View};
use crate::scene::{Canvas, Motion, Pointers, Quad, draw_question, pop_in};

/// Enough for every pair on the largest board. Past it, beats are left out at even steps.
const MAX_BEATS: usize = 1200;
/// Seconds on the deal before the first move, and from the end of the last one to the end of the film.
const OPENING: f64 = 0.8;
const CLOSING: f64 = 1.0;
/// Seconds for which the first tile of a match, or a piece that is about to move, is shown as selected.
const SELECTING: f64 = 0.22;
/// Seconds for which the answer to a question is shown as chosen.
const ANSWERING: f64 = 0.5;
/// Seconds into a move at which one shot tells most of it: the link is drawn, and the tiles stand.
const TELLING: f64 = 0.1;
/// About what the animation of a shuffle costs, in whole pictures.
const SHUFFLE_PICTURES: f32 = 6.0;
/// When the result or a question comes up after the board has settled, and how long that takes.
const CARD_DELAY: f64 = 0.25;
const CARD_ARRIVAL: f64 = 0.3;

/// In seconds of film.
pub struct Pace {
    pub shortest_gap: f64,
    pub longest_gap: f64,
    /// A longer film is sped up to fit.
    pub longest_film: f64,
    /// From one shot to the next.
    pub step: f64,
}

/// A change that is worth stopping for.
pub struct Beat<'a> {
    pub at: f64,
    pub frame: &'a Moment,
    /// Seconds until the board has settled.
    settling: f64,
}

pub struct Film<'a> {
    recording: &'a Recording<'a>,
    pub size: (u32, u32),
    /// The first is the deal.
    pub beats: Vec<Beat<'a>>,
    pub length: f64,
    step: f64,
}

impl<'a> Film<'a> {
    pub fn new(recording: &'a Recording, scale: f32, pace: &Pace) -> Self {
        let frames = recording.frames();
        let later: Vec<_> =
            frames.windows(2).filter(|pair| is_beat(&pair[0], &pair[1])).map(|pair| &pair[1]).collect();
        // Counted from the end, so that the last is kept.
        let kept = later.iter().rev().step_by(later.len().div_ceil(MAX_BEATS).max(1)).rev();
        let mut beats = vec![Beat { at: 0.0, frame: &frames[0], settling: 0.0 }];
        for &frame in kept {
            let last = &beats[beats.len() - 1];
            let real_gap = (frame.view.now - last.frame.view.now).as_seconds();
            let reading =
                last.frame.view.question.as_ref().map_or(0.0, |question| reading_time(recording, question));
            let opening = if beats.len() == 1 { OPENING } else { 0.0 };
            let gap =
                real_gap.clamp(pace.shortest_gap, pace.longest_gap).max(last.settling + reading).max(opening);
            let mut motion = Motion::default();
            motion.follow(&last.frame.view, &frame.view, 0.0);
            beats.push(Beat { at: last.at + gap, frame, settling: motion.settles_at().max(0.0) });
        }
        let squeeze = (pace.longest_film / beats[beats.len() - 1].at).min(1.0);
        beats.iter_mut().for_each(|beat| beat.at *= squeeze);
        let last = &beats[beats.len() - 1];
        let closing = if is_celebrated(recording, &last.frame.view) { Motion::CELEBRATION } else { CLOSING };
        let length = last.at + last.settling + closing;
        Self { recording, size: recording.size(scale), beats, length, step: pace.step }
    }

    /// Hands each shot that differs from the one before to `take`, which answers with how much it
    /// has stored so far. Shots are skipped while that runs ahead of `budget`, but never the last.
    pub fn for_each_shot(
        &self,
        budget: usize,
        progress: Progress,
        mut take: impl FnMut(f64, &[Quad]) -> Result<usize, Problem>,
    ) -> Result<(), Problem> {
        let (mut motion, mut beat, mut shown) = (Motion::default(), 0, Vec::new());
        let (mut spending, mut last_shot) = (Budget { budget, whole: None, stored: 0 }, 0.0);
        let opening = self.beats[0].frame;
        motion.follow(&opening.view, &opening.view, 0.0);
        let count = (self.length / self.step).ceil() as u32;
        for shot in 0..=count {
            let (now, share) = (f64::from(shot) * self.step, shot as f32 / count as f32);
            report(progress, share)?;
            let spare = spending.spare_pictures(share);
            while let Some(next) = self.beats.get(beat + 1).filter(|next| next.at <= now) {
                motion.follow(&self.beats[beat].frame.view, &next.frame.view, next.at);
                // Better to cut than to freeze with every tile in the air.
                if next.frame.action == Some(Action::Shuffle) && spare < SHUFFLE_PICTURES {
                    motion.clear();
                }
                beat += 1;
                if beat + 1 == self.beats.len() && is_celebrated(self.recording, &next.frame.view) {
                    motion.celebrate(next.at);
                }
            }
            // One shot of each move may run into debt, so that smoothness goes before any move does.
            let shows_move = (last_shot..now).contains(&(self.beats[beat].at + TELLING));
            if spare < if shows_move { -1.0 } else { 0.0 } && shot < count {
                continue;
            }
            last_shot = now;
            let quads = self.draw_shot(beat, &motion, now);
            if quads != shown {
                spending.note(take(now, &quads)?);
                shown = quads;
            }
        }
        Ok(())
    }

    /// The game just after a beat, with nothing in motion.
    pub fn still(&self, beat: usize) -> Vec<Quad> {
        let frame = self.beats[beat].frame;
        let mut canvas = self.recording.canvas(self.size);
        let area =
            self.recording.draw_setting(&mut canvas, (beat + 1 < self.beats.len()).then_some(&frame.view));
        self.recording
            .scene(&frame.view, &pointers_after(self.recording, frame), &Motion::default(), 0.0)
            .draw_in(&mut canvas, area);
        if let Some(question) = frame.view.question.as_ref() {
            let area = canvas.bounds();
            draw_question(&mut canvas, question, area, None);
        }
        canvas.quads
    }

    /// What the game's clock shows at this time in the film, which falls after `beat`.
    pub fn clock(&self, beat: usize, now: f64) -> Millis {
        let this = &self.beats[beat];
        let Some(next) = self.beats.get(beat + 1) else { return self.recording.ending.now };
        let gap = next.frame.view.now - this.frame.view.now;
        // Through a long wait the clock jumps: a blur of figures would cost a picture each.
        let is_near_real_time = gap.as_seconds() <= 2.0 * (next.at - this.at);
        let share = if is_near_real_time { (now - this.at) / (next.at - this.at) } else { 0.0 };
        this.frame.view.now + Millis((f64::from(gap.0) * share) as u32)
    }

    fn draw_shot(&self, beat: usize, motion: &Motion, now: f64) -> Vec<Quad> {
        let (this, next) = (&self.beats[beat], self.beats.get(beat + 1));
        // The ticks between beats change only figures, and show as the clock passes them.
        let (clock, rerun) = (self.clock(beat, now), &self.recording.rerun);
        let ticked = &rerun.frames[rerun.frame_at(clock)];
        let is_between = clock > this.frame.view.now && ticked.view.board == this.frame.view.board;
        let view = View { now: clock, ..if is_between { ticked } else { this.frame }.view.clone() };

        let mut pointers = pointers_after(self.recording, this.frame);
        let mut answer = None;
        if let Some(next) = next {
            let is_within = |seconds: f64| next.at - now < seconds.min((next.at - this.at) / 2.0);
            match next.frame.action.map(Action::without_choice) {
                Some(Action::Match(first, _) | Action::Move(first, _)) if is_within(SELECTING) => {
                    pointers.selected = Some(first)
                }
                Some(Action::Answer(number)) if is_within(ANSWERING) => answer = Some(number),
                _ => {}
            }
        }
        let arrival = ((now - this.at - this.settling - CARD_DELAY) / CARD_ARRIVAL).min(1.0) as f32;
        // A game for two gives its result beside the board. So does one whose tiles a card would hide.
        let has_ended = view.is_over() || self.recording.replay.is_finished();
        let shows_result = next.is_none() && has_ended && !self.recording.is_for_two() && arrival > 0.0;
        let is_cleared = view.board.tiles().next().is_none();
        if shows_result && !is_cleared {
            pointers.notice = Some(self.recording.verdict());
        }

        let mut canvas = self.recording.canvas(self.size);
        let area = self.recording.draw_setting(&mut canvas, next.map(|_| &view));
        let layout = self.recording.scene(&view, &pointers, motion, now).draw_in(&mut canvas, area);
        if shows_result && is_cleared {
            let card =
                layout.board.centered(self.recording.result_width(), 92.0).kept_within(canvas.bounds());
            raise_card(&mut canvas, arrival, |canvas| {
                canvas.rounded(card.inset(-4.0), 22.0, canvas.accent());
                self.recording.draw_result(canvas, card);
            });
        } else if let Some(question) = view.question.as_ref() {
            // The pages of a story follow one another with no pause, and a film may open on one.
            let follows_a_card = beat == 0 || self.beats[beat - 1].frame.view.question.is_some();
            let area = canvas.bounds();
            raise_card(&mut canvas, if follows_a_card { 1.0 } else { arrival }, |canvas| {
                draw_question(canvas, question, area, answer);
            });
        }
        canvas.quads
    }
}

fn raise_card(canvas: &mut Canvas, arrival: f32, draw: impl FnOnce(&mut Canvas)) {
    if arrival > 0.0 {
        let (center, zoom) = (canvas.bounds().center(), 0.85 + 0.15 * pop_in(arrival));
        canvas.faded((arrival * 2.0).min(1.0), |canvas| canvas.zoomed(center, zoom, draw));
    }
}

/// In seconds.
fn reading_time(recording: &Recording, question: &Question) -> f64 {
    let words = question.choices.iter().chain([&question.text]);
    let bytes: usize = words.map(|text| text.get(recording.look.language).len()).sum();
    (1.4 + bytes as f64 / 30.0).min(6.0)
}

/// Of two players, a film takes neither's side.
fn is_celebrated(recording: &Recording, view: &View) -> bool {
    view.status() == Status::Won && !recording.is_for_two()
}

/// Deals a budget out evenly over a film.
struct Budget {
    budget: usize,
    /// The cost of a whole picture, which the first shot is.
    whole: Option<usize>,
    stored: usize,
}

impl Budget {
    fn note(&mut self, stored: usize) {
        self.stored = stored;
        self.whole.get_or_insert(stored);
    }

    /// How many whole pictures could be stored at this share of the film. Three are kept back: the
    /// first, the last, and one of debt.
    fn spare_pictures(&self, share: f32) -> f32 {
        let Some(whole) = self.whole.filter(|&whole| whole > 0) else { return f32::INFINITY };
        let earned = self.budget.saturating_sub(3 * whole) as f32 * (0.05 + 0.95 * share);
        (earned - self.stored as f32) / whole as f32 + 1.0
    }
}

fn is_beat(before: &Moment, frame: &Moment) -> bool {
    let has_effects = frame.view.events.iter().any(|event| matches!(event, Event::Effect(_)));
    let waits_or_ends = frame.view.question.is_some() || frame.view.is_over();
    frame.action.is_some() || frame.view.board != before.view.board || has_effects || waits_or_ends
}

fn pointers_after(recording: &Recording, frame: &Moment) -> Pointers {
    Pointers {
        hint: frame.action.and_then(Action::hinted_move),
        last_move: frame.action.map(Action::without_choice),
        bottom: Some(recording.bottom),
        ..Pointers::default()
    }
}

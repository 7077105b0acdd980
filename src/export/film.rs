//! A replay as a film: idle time squeezed, haste slowed, and a display list for each instant.

use super::stage::Stage;
use super::{Progress, report};
use crate::problem::Problem;
use crate::replay::Frame;
use crate::rules::{Action, Millis, State};
use crate::scene::{Motion, Pointers, Quad, pop_in};

/// Enough for every pair on the largest board. Past it, beats are left out at even steps.
const MAX_BEATS: usize = 1200;
/// Seconds on the deal before the first move, and from the last move to the end.
const OPENING: f64 = 0.8;
const CLOSING: f64 = 1.0;
/// Seconds for which a match's first tile is shown as selected.
const SELECTING: f64 = 0.22;
/// Seconds into a move at which one shot tells most of it: the link is drawn, and the tiles stand.
const TELLING: f64 = 0.1;
/// About what the animation of a shuffle costs, in whole pictures.
const SHUFFLE_PICTURES: f32 = 6.0;
/// When the result comes up after the last move, and how long that takes.
const RESULT: (f64, f64) = (0.55, 0.3);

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
    pub frame: &'a Frame,
}

pub struct Film<'a> {
    stage: &'a Stage<'a>,
    pub size: (u32, u32),
    /// The first is the deal.
    pub beats: Vec<Beat<'a>>,
    pub length: f64,
    step: f64,
}

impl<'a> Film<'a> {
    pub fn new(stage: &'a Stage, scale: f32, pace: &Pace) -> Self {
        let frames = stage.frames();
        let later: Vec<_> =
            frames.windows(2).filter(|pair| is_beat(&pair[0], &pair[1])).map(|pair| &pair[1]).collect();
        // Counted from the end, so that the last is kept.
        let kept = later.iter().rev().step_by(later.len().div_ceil(MAX_BEATS).max(1)).rev();
        let mut beats = vec![Beat { at: 0.0, frame: &frames[0] }];
        for &frame in kept {
            let last = &beats[beats.len() - 1];
            let gap = (frame.state.now - last.frame.state.now)
                .as_seconds()
                .clamp(pace.shortest_gap, pace.longest_gap);
            beats.push(Beat { at: last.at + if beats.len() == 1 { gap.max(OPENING) } else { gap }, frame });
        }
        let squeeze = (pace.longest_film / beats[beats.len() - 1].at).min(1.0);
        beats.iter_mut().for_each(|beat| beat.at *= squeeze);
        let length = beats[beats.len() - 1].at + CLOSING;
        Self { stage, size: stage.size(scale), beats, length, step: pace.step }
    }

    /// Hands each shot that differs from the one before to `take`, which answers with how much it
    /// has stored so far. Shots are skipped while that runs ahead of `budget`, but never the last.
    pub fn roll(
        &self,
        budget: usize,
        progress: Progress,
        mut take: impl FnMut(f64, &[Quad]) -> Result<usize, Problem>,
    ) -> Result<(), Problem> {
        let (mut motion, mut beat, mut shown) = (Motion::default(), 0, Vec::new());
        let (mut allowance, mut last_shot) = (Allowance { budget, whole: None, stored: 0 }, 0.0);
        let count = (self.length / self.step).ceil() as u32;
        for shot in 0..=count {
            let (now, share) = (f64::from(shot) * self.step, shot as f32 / count as f32);
            report(progress, share)?;
            let spare = allowance.spare_pictures(share);
            while let Some(next) = self.beats.get(beat + 1).filter(|next| next.at <= now) {
                motion.follow(&self.beats[beat].frame.state, &next.frame.state, &next.frame.events, next.at);
                // Better to cut than to freeze with every tile in the air.
                if next.frame.action == Some(Action::Shuffle) && spare < SHUFFLE_PICTURES {
                    motion.clear();
                }
                beat += 1;
            }
            // One shot of each move may run into debt, so that smoothness goes before any move does.
            let shows_move = (last_shot..now).contains(&(self.beats[beat].at + TELLING));
            if spare < if shows_move { -1.0 } else { 0.0 } && shot < count {
                continue;
            }
            last_shot = now;
            let quads = self.shoot(beat, &motion, now);
            if quads != shown {
                allowance.note(take(now, &quads)?);
                shown = quads;
            }
        }
        Ok(())
    }

    /// The game just after a beat, with nothing in motion.
    pub fn still(&self, beat: usize) -> Vec<Quad> {
        let frame = self.beats[beat].frame;
        let mut canvas = self.stage.canvas(self.size);
        self.stage.scene(&frame.state, &pointers_after(frame), &Motion::default(), 0.0).draw(&mut canvas);
        canvas.quads
    }

    /// What the game's clock shows at this time in the film, which falls after `beat`.
    pub fn clock(&self, beat: usize, now: f64) -> Millis {
        let this = &self.beats[beat];
        let Some(next) = self.beats.get(beat + 1) else { return self.stage.ending.now };
        let gap = next.frame.state.now - this.frame.state.now;
        // Through a long wait the clock jumps: a blur of figures would cost a picture each.
        let is_near_real_time = gap.as_seconds() <= 2.0 * (next.at - this.at);
        let share = if is_near_real_time { (now - this.at) / (next.at - this.at) } else { 0.0 };
        this.frame.state.now + Millis((f64::from(gap.0) * share) as u32)
    }

    fn shoot(&self, beat: usize, motion: &Motion, now: f64) -> Vec<Quad> {
        let (this, next) = (&self.beats[beat], self.beats.get(beat + 1));
        // The ticks between beats change only figures, and show as the clock passes them.
        let (clock, timeline) = (self.clock(beat, now), &self.stage.timeline);
        let ticked = &timeline.frames[timeline.frame_at(clock)];
        let is_between = clock > this.frame.state.now && ticked.state.board == this.frame.state.board;
        let state = State { now: clock, ..if is_between { ticked } else { this.frame }.state.clone() };

        let mut pointers = pointers_after(this.frame);
        if let Some(Beat { at, frame: Frame { action: Some(Action::Match(first, _)), .. } }) = next {
            pointers.selected = (at - now < SELECTING.min((at - this.at) / 2.0)).then_some(*first);
        }
        let mut canvas = self.stage.canvas(self.size);
        self.stage.scene(&state, &pointers, motion, now).draw(&mut canvas);

        // A game for two gives its result beside the board.
        let arrival = ((now - this.at - RESULT.0) / RESULT.1).min(1.0) as f32;
        if next.is_none() && state.turn.is_none() && state.is_over() && arrival > 0.0 {
            let card = canvas
                .bounds()
                .centered(self.stage.result_width(), 92.0)
                .moved(0.0, 78.0 - 30.0 * pop_in(arrival));
            canvas.faded((arrival * 2.0).min(1.0), |canvas| {
                // Tiles that are left behind it have the card's own colour.
                canvas.rounded(card.inset(-4.0), 22.0, canvas.accent());
                self.stage.draw_result(canvas, card);
            });
        }
        canvas.quads
    }
}

/// Deals a budget out evenly over a film.
struct Allowance {
    budget: usize,
    /// The cost of a whole picture, which the first shot is.
    whole: Option<usize>,
    stored: usize,
}

impl Allowance {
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

fn is_beat(before: &Frame, frame: &Frame) -> bool {
    frame.action.is_some() || frame.state.board != before.state.board || frame.state.is_over()
}

fn pointers_after(frame: &Frame) -> Pointers {
    Pointers {
        hint: frame.action.and_then(Action::hinted_move),
        last_move: frame.action,
        ..Pointers::default()
    }
}

//! The sounds of a game that is played or watched.

use super::context::Context;
use super::cue::Cue;
use super::ui::Ui;
use crate::model::{Effect, Event};
use crate::theme::Sound;

/// Scripts may start this many sounds at once, and as many again each second. Any more are dropped.
const SCRIPT_SOUNDS_A_SECOND: f64 = 8.0;
const MAX_WAITING: usize = 32;
/// About how long one step of a long move is shown.
const STEP_SECONDS: f64 = 0.35;

#[derive(Default)]
pub struct GameSounds {
    /// Each with the time at which it is due. The later steps of a long move are heard as they are shown.
    waiting: Vec<(f64, Cue)>,
    /// Each sound of a script moves this on, and it may run at most a second ahead of the clock.
    booked_until: f64,
}

impl GameSounds {
    /// Queues the sounds of one change.
    pub fn follow(&mut self, events: &[Event], now: f64) {
        for (index, step) in events.split(|event| matches!(event, Event::Step(_))).enumerate() {
            let due = now + index as f64 * STEP_SECONDS;
            let mut cues = Vec::new();
            for event in step {
                if let Event::Effect(Effect::Sound { sound, pitch }) = event
                    && self.book(due)
                {
                    cues.push(Cue::of_script(sound, *pitch));
                }
            }
            // A script that plays the move's own sound, as a combo does at a higher pitch, replaces it.
            for sound in step.iter().filter_map(Sound::of) {
                if !cues.iter().any(|cue| cue.is(sound)) {
                    cues.push(sound.into());
                }
            }
            self.waiting.extend(cues.into_iter().map(|cue| (due, cue)));
        }
        self.waiting.truncate(MAX_WAITING);
    }

    fn book(&mut self, due: f64) -> bool {
        let has_room = self.booked_until < due + 0.99;
        if has_room {
            self.booked_until = self.booked_until.max(due) + 1.0 / SCRIPT_SOUNDS_A_SECOND;
        }
        has_room
    }

    pub fn play_due(&mut self, ui: &mut Ui, context: &mut Context) {
        for (due, cue) in std::mem::take(&mut self.waiting) {
            if due <= ui.now {
                context.play(cue, &ui.canvas.theme);
            } else {
                ui.redraw_in(due - ui.now);
                self.waiting.push((due, cue));
            }
        }
    }
}

//! A place in a replay that can run, step and seek. Its axis is viewing time, on which actions
//! recorded at one instant are spread out, and idle stretches may be squeezed.

use std::sync::Arc;

use crate::model::{Action, Millis};
use crate::room::{Moment, Rerun, View};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// In seconds. No person acts twice within `INSTANT`, so such a gap is shown as `SPREAD`.
const INSTANT: f64 = 0.05;
const SPREAD: f64 = 0.5;
const LONGEST_IDLE: f64 = 0.8;
/// The clock stands while a question is showing, so it is given this long to be read.
const READING: f64 = 2.5;

pub struct Playback {
    rerun: Arc<Rerun>,
    /// When each frame is shown, and lastly when the replay ends.
    starts: Vec<f64>,
    position: f64,
    frame: usize,
    speed: usize,
    skips_idle: bool,
    pub playing: bool,
}

impl Playback {
    pub fn new(rerun: Arc<Rerun>) -> Self {
        let starts = viewing_times(&rerun, false);
        Self { rerun, starts, position: 0.0, frame: 0, speed: 2, skips_idle: false, playing: true }
    }

    pub fn rerun(&self) -> &Arc<Rerun> {
        &self.rerun
    }

    /// Goes on from the same frame in `rerun`, which is the same game from another perspective.
    pub fn change_to(&mut self, rerun: Rerun) {
        let has_ended = self.position >= self.length();
        self.starts = viewing_times(&rerun, self.skips_idle);
        self.rerun = Arc::new(rerun);
        self.position = if has_ended { self.length() } else { self.starts[self.frame] };
    }

    pub fn index(&self) -> usize {
        self.frame
    }

    pub fn frame(&self) -> &Moment {
        &self.rerun.frames[self.frame]
    }

    /// The frame's view, with its clock run on to this very place.
    pub fn view(&self) -> View {
        let from = self.frame().view.now;
        let to = self
            .rerun
            .frames
            .get(self.frame + 1)
            .map_or(self.rerun.duration, |next| next.view.now - Millis(1));
        let share = (self.position - self.starts[self.frame])
            / (self.starts[self.frame + 1] - self.starts[self.frame]).max(1e-9);
        View { now: from + Millis((f64::from((to - from).0) * share) as u32), ..self.frame().view.clone() }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Stops at either end, or with `wrap`, goes round.
    pub fn change_speed(&mut self, step: isize, wrap: bool) {
        let wanted = self.speed.saturating_add_signed(step);
        self.speed = if wrap { wanted % SPEEDS.len() } else { wanted.min(SPEEDS.len() - 1) };
    }

    pub fn skips_idle(&self) -> bool {
        self.skips_idle
    }

    pub fn toggle_skipping(&mut self) {
        self.skips_idle ^= true;
        self.starts = viewing_times(&self.rerun, self.skips_idle);
        self.position = self.starts[self.frame];
    }

    /// At the end, starts again.
    pub fn toggle_playing(&mut self) {
        if !self.playing && self.position >= self.length() {
            self.go_to(0);
        }
        self.playing ^= true;
    }

    /// How far along we are, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.position / self.length()
    }

    pub fn share_of(&self, frame: usize) -> f64 {
        self.starts[frame] / self.length()
    }

    /// In real seconds.
    pub fn until_next_frame(&self) -> f64 {
        (self.starts[self.frame + 1] - self.position) / self.speed()
    }

    pub fn run(&mut self, seconds: f64) {
        if self.playing {
            self.move_to(self.position + seconds * self.speed());
            self.playing = self.position < self.length();
        }
    }

    pub fn seek(&mut self, share: f64) {
        self.move_to(share * self.length());
    }

    pub fn go_to(&mut self, frame: usize) {
        self.frame = frame.min(self.rerun.frames.len() - 1);
        self.position = self.starts[self.frame];
    }

    /// To the next action, or the one before.
    pub fn step(&mut self, forward: bool) {
        let frames = &self.rerun.frames;
        let is_action = |&index: &usize| frames[index].action.is_some();
        let (after, before) =
            ((self.frame + 1..frames.len()).find(is_action), (0..self.frame).rfind(is_action));
        self.go_to(if forward { after.unwrap_or(usize::MAX) } else { before.unwrap_or(0) });
        self.playing = false;
    }

    fn length(&self) -> f64 {
        self.starts[self.rerun.frames.len()].max(1e-9)
    }

    fn move_to(&mut self, position: f64) {
        self.position = position.clamp(0.0, self.length());
        let frames = &self.starts[..self.rerun.frames.len()];
        self.frame = frames.partition_point(|&start| start <= self.position).saturating_sub(1);
    }
}

fn viewing_times(rerun: &Rerun, skip_idle: bool) -> Vec<f64> {
    let later = rerun.frames.iter().skip(1).map(|frame| (frame.view.now.as_seconds(), frame.action));
    let instants: Vec<_> = later.chain([(rerun.duration.as_seconds(), None)]).collect();
    let (mut starts, mut shown, mut clock) = (vec![0.0], 0.0, 0.0);
    for stretch in instants.split_inclusive(|(_, action)| action.is_some()) {
        let gap = stretch.last().map_or(0.0, |&(end, _)| end - clock);
        let pace = if skip_idle && gap > LONGEST_IDLE { LONGEST_IDLE / gap } else { 1.0 };
        for &(at, action) in stretch {
            shown += match action {
                Some(Action::Answer(_)) => READING,
                Some(_) if gap < INSTANT => SPREAD,
                _ => (at - clock).max(0.0) * pace,
            };
            clock = at;
            starts.push(shown);
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Script;
    use crate::referee::Referee;
    use crate::replay::{Meta, Origin, Replay};

    /// Three matches, at these instants.
    fn playback(instants: [u32; 3]) -> Playback {
        let level = Script::inline("level", "return { layout = '112233' }");
        let mut referee = Referee::start(Arc::new(level.into()), 1).unwrap();
        for at in instants {
            referee.apply(Millis(at), referee.legal_actions()[0]).unwrap();
        }
        Playback::new(Arc::new(Rerun::of(&Replay::of(&referee, &Meta::now(Origin::Played))).unwrap()))
    }

    #[test]
    fn a_seek_equals_playing_to_that_point() {
        let (mut played, mut sought) = (playback([1000, 1250, 9000]), playback([1000, 1250, 9000]));
        while played.playing {
            played.run(0.37);
            sought.seek(played.share());
            assert_eq!((sought.index(), sought.view().board), (played.index(), played.view().board));
        }
        assert_eq!((played.view().score, played.view().now), (300, Millis(9000)));
    }

    #[test]
    fn speed_and_skipping_shorten_the_wait() {
        let mut playback = playback([1000, 2000, 60_000]);
        playback.change_speed(9, false);
        playback.run(0.125);
        assert_eq!((playback.speed(), playback.view().score), (16.0, 200));
        playback.toggle_skipping();
        playback.run(0.06);
        assert_eq!(playback.view().score, 300);
    }

    #[test]
    fn actions_at_one_instant_are_shown_and_stepped_one_by_one() {
        let mut playback = playback([0, 0, 0]);
        playback.run(0.6);
        assert_eq!(playback.view().score, 100);
        for (forward, score) in
            [(true, 200), (true, 300), (true, 300), (false, 200), (false, 100), (false, 0)]
        {
            playback.step(forward);
            assert_eq!(playback.view().score, score);
        }
    }
}

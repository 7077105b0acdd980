//! Finding out which pictures and sounds a replay's game asks for. [`outgoing`] decides the rest.

use std::sync::Arc;

use super::Replay;
use super::walk::replaying;
use crate::content::{Bundle, CarriedTheme};
use crate::level::LevelOption;
use crate::model::{Millis, Requests};
use crate::outgoing;
use crate::referee::Referee;
use crate::rules::Rng;

/// The limits on the trial games of one replay, which keep them to a moment.
const TRIALS: u64 = 48;
const TRIAL_ACTIONS: usize = 300;
const TRIAL_WORK: u64 = 20_000_000;
const TRIAL_PACE: Millis = Millis(1000);

impl Replay {
    /// Its scripts, with the files that go along when it is saved or sent.
    pub(crate) fn carried(&self) -> Bundle {
        outgoing::of_game(&self.bundle, &self.requests())
    }

    /// The same game with its level's theme in it, which takes format 3.
    pub(crate) fn carrying(&self, theme: Option<CarriedTheme>) -> Self {
        let mut replay = self.clone();
        if theme != self.bundle.level.theme {
            replay.format = replay.format.max(if theme.is_some() { 3 } else { 0 });
            Arc::make_mut(&mut replay.bundle).level.theme = theme;
        }
        replay
    }

    /// The same game, for a friend who may play it on or on another deal. Where a script computes the names
    /// of its files, trial games find those that it asks for then.
    ///
    /// Whatever is sent to others goes through this, since it also takes the secrets out of a game that is not over.
    pub(crate) fn ready_to_play_on(&self) -> Self {
        self.without_secrets().as_ref().unwrap_or(self).with_files_to_play_on()
    }

    fn with_files_to_play_on(&self) -> Self {
        let mut requests = self.requests();
        let mut work = 0;
        for trial in 0..TRIALS {
            if work > TRIAL_WORK || !outgoing::may_need_more(&self.bundle, &requests) {
                break;
            }
            let Some(played) = replaying(|| self.trial_game(trial, TRIAL_WORK - work)) else { continue };
            work += played.work();
            requests.found.extend(played.bundle().requests().unwrap_or_default().found);
        }
        let mut bundle = outgoing::of_game(&self.bundle, &requests);
        if outgoing::depends_on_play(&bundle) && !requests.any_missing {
            // Partial files are kept as they are, also in a game that does not ask for them.
            for script in bundle.scripts_mut().filter(|script| !script.media.is_empty()) {
                script.media = script.media.clone().partial(true);
            }
        }
        Self { bundle: Arc::new(bundle), ..self.clone() }
    }

    /// Random moves, on this deal and options at first, and then on others.
    fn trial_game(&self, trial: u64, max_work: u64) -> Option<Referee> {
        let mut rng = Rng::for_search(trial);
        let seed = if trial < TRIALS / 8 { self.seed } else { rng.next_u32().into() };
        let mut referee = Referee::start(self.bundle.clone(), seed).ok()?;
        if trial >= TRIALS / 2 && !referee.level().options.is_empty() {
            let choose = |option: &LevelOption| {
                (option.id.clone(), option.choices[rng.below(option.choices.len())].id.clone())
            };
            let options = referee.level().options.iter().map(choose).collect();
            referee = Referee::start(Arc::new(Bundle { options, ..(*self.bundle).clone() }), seed).ok()?;
        }
        for _ in 0..TRIAL_ACTIONS {
            let actions = [referee.legal_actions(), referee.legal_presses()].concat();
            if actions.is_empty() || referee.work() > max_work {
                break;
            }
            let (at, action) = (referee.state().now + TRIAL_PACE, actions[rng.below(actions.len())]);
            if referee.apply(at, action).is_err() {
                break;
            }
        }
        Some(referee)
    }

    /// In a race, those of every board.
    fn requests(&self) -> Requests {
        let mut requests = self.own_requests();
        let rivals = self.race.iter().flat_map(|race| &race.rivals);
        for rival in rivals.filter(|_| outgoing::depends_on_play(&self.bundle)) {
            let theirs = self.of_racer(rival.racer).requests_by_playing().unwrap_or_default();
            requests.found.extend(theirs.found);
            requests.any_missing |= theirs.any_missing;
        }
        requests
    }

    /// A game that is being played has noted them. One that was read from a file is played again.
    fn own_requests(&self) -> Requests {
        let by_playing = || outgoing::depends_on_play(&self.bundle).then(|| self.requests_by_playing())?;
        self.bundle.requests().or_else(by_playing).unwrap_or_default()
    }

    /// As far as the game goes.
    fn requests_by_playing(&self) -> Option<Requests> {
        let mut referee = self.start_unchecked().ok()?;
        let mut unwatched = |_: &Referee, _, _| Ok(());
        let played = (0..self.actions.len())
            .try_for_each(|index| self.take_action(&mut referee, index, &mut unwatched));
        played.and_then(|()| self.finish(&mut referee, &mut unwatched)).ok();
        referee.bundle().requests()
    }
}

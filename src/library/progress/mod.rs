//! The player's best results, from which stars, unlocking and statistics follow.

mod contest;
mod duel;
mod relinking;
mod runs;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use self::contest::{Best, Contest};
pub use self::duel::{Duel, DuelResult};
use super::catalog::PackInfo;
use super::daily::{self, DAILY_ID};
use crate::content::{Home, SavedFile};
use crate::host;
use crate::level::{Chosen, Ranking};
use crate::model::{Seat, Status};
use crate::play::Setup;
use crate::play::session::Session;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{GameId, Occupant};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    bests: BTreeMap<Contest, Best>,
    /// The best of the runs that ended in a loss.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    lost_runs: BTreeMap<Contest, Best>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    duels: BTreeMap<GameId, Duel>,
    /// The level and the seed of each deal whose solution the player has watched.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    solutions_seen: BTreeSet<(String, u64)>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: FORMAT,
            bests: BTreeMap::new(),
            lost_runs: BTreeMap::new(),
            duels: BTreeMap::new(),
            solutions_seen: BTreeSet::new(),
        }
    }
}

/// The stars that a finished game earns.
pub fn stars_for(referee: &Referee, assisted: bool) -> usize {
    referee.level().stars_kept(referee.state().status(), referee.state().score, assisted)
}

/// Taking note. What cannot be saved stays in memory, and is saved with the next change.
impl Progress {
    /// No progress stands in for a file that cannot be used, and the problem says why.
    pub fn load(home: &Home) -> (Self, Option<Problem>) {
        file(home).load()
    }

    /// Notes a finished game, and says whether it is a new best. Only a win counts, or the end of a run.
    /// A deal whose solution was watched counts as assisted.
    pub fn record(
        &mut self,
        home: &Home,
        referee: &Referee,
        assisted: bool,
        replay_file: &str,
    ) -> Result<bool, Problem> {
        let is_win = is_players_win(referee);
        if !is_win && !runs::is_lost_run(referee) {
            return Ok(false);
        }
        let assisted = assisted || self.has_seen_solution(Setup::of(referee));
        let (contest, state) = (Contest::of(referee, assisted), referee.state());
        let stars = stars_for(referee, assisted);
        let moves = (referee.level().traits.ranking() == Ranking::Moves).then_some(state.moves);
        let result = Best { score: state.score, moves, time: state.now, stars, replay: replay_file.into() };
        if let Some(best) = self.bests.get_mut(&contest) {
            best.count_moves_against(&result, home);
        }
        let was_best = self.best_in(&contest).is_none_or(|best| result.beats(best));
        offer(if is_win { &mut self.bests } else { &mut self.lost_runs }, &contest, &result);
        self.save(home)?;
        // Another window may have saved a better one.
        Ok(was_best && self.best_in(&contest).is_some_and(|best| !best.beats(&result)))
    }

    /// Notes how a game against the computer ended, and ignores any other game. Its first ending
    /// counts: undoing a loss does not take it off the record.
    pub fn record_duel(
        &mut self,
        home: &Home,
        referee: &Referee,
        players: &[Occupant],
        replay_file: &str,
    ) -> Result<(), Problem> {
        let Some(duel) = Duel::of(referee, players) else { return Ok(()) };
        self.duels.entry(GameId::of_file(replay_file)).or_insert(duel);
        self.save(home)
    }

    pub fn note_solution_seen(&mut self, home: &Home, level_id: &str, seed: u64) -> Result<(), Problem> {
        self.solutions_seen.insert((level_id.to_lowercase(), seed));
        self.save(home)
    }

    /// Keeps the best of both. Merging the same progress twice changes nothing.
    pub fn merge(&mut self, other: &Self) {
        for (contest, best) in &other.bests {
            offer(&mut self.bests, contest, best);
        }
        for (contest, best) in &other.lost_runs {
            offer(&mut self.lost_runs, contest, best);
        }
        for (game, duel) in &other.duels {
            self.duels.entry(game.clone()).or_insert_with(|| duel.clone());
        }
        self.solutions_seen.extend(other.solutions_seen.iter().cloned());
    }

    /// Merges with the file, so that what another window has saved is kept.
    pub fn save(&mut self, home: &Home) -> Result<(), Problem> {
        file(home).update(|saved: &mut Self| {
            for (contest, ours) in &mut self.bests {
                if let Some(theirs) = saved.bests.get_mut(contest) {
                    ours.count_moves_against(theirs, home);
                    theirs.count_moves_against(ours, home);
                }
            }
            saved.merge(self);
            self.clone_from(saved);
        })
    }
}

/// Keeps the better result. Stars are never lost, whichever that is.
fn offer(bests: &mut BTreeMap<Contest, Best>, contest: &Contest, result: &Best) {
    let best = bests.entry(contest.clone()).or_insert_with(|| result.clone());
    let stars = result.stars.max(best.stars);
    if result.beats(best) {
        best.clone_from(result);
    }
    best.stars = stars;
}

/// Looking results up. For the daily board, a level's id alone means today's board.
impl Progress {
    /// With the level's default options.
    #[cfg(test)]
    pub fn best(&self, level_id: &str, modifier_ids: &[String], assisted: bool) -> Option<&Best> {
        self.best_with(level_id, modifier_ids, &Chosen::new(), assisted)
    }

    /// `options` holds the choices that are not the default.
    pub fn best_with(
        &self,
        level_id: &str,
        modifier_ids: &[String],
        options: &Chosen,
        assisted: bool,
    ) -> Option<&Best> {
        let contest = Contest::new(level_id, todays_seed(), modifier_ids, assisted);
        self.best_in(&Contest { options: options.clone(), ..contest })
    }

    /// The result that this game has to beat.
    pub fn best_of(&self, referee: &Referee, assisted: bool) -> Option<&Best> {
        self.best_in(&Contest::of(referee, assisted))
    }

    /// A win or a lost run, whichever is better.
    fn best_in(&self, contest: &Contest) -> Option<&Best> {
        match (self.bests.get(contest), self.lost_runs.get(contest)) {
            (Some(won), Some(lost)) if lost.beats(won) => Some(lost),
            (won, lost) => won.or(lost),
        }
    }

    /// The best result in each contest of the level.
    pub fn results_of(&self, level_id: &str) -> BTreeMap<&Contest, &Best> {
        let level = level_id.to_lowercase();
        let contests =
            self.bests.keys().chain(self.lost_runs.keys()).filter(|contest| contest.level == level);
        contests.filter_map(|contest| Some((contest, self.best_in(contest)?))).collect()
    }

    /// Among the level's games without modifiers.
    pub fn highest_score(&self, level_id: &str) -> Option<i64> {
        let plain = self.results_of(level_id).into_iter().filter(|(contest, _)| contest.modifiers.is_empty());
        plain.map(|(_, best)| best.score).max()
    }

    /// In every contest of the level; for the daily board, on every day.
    fn wins_of(&self, level_id: &str) -> impl Iterator<Item = (&Contest, &Best)> + use<'_> {
        let level = level_id.to_lowercase();
        let first = Contest { level: level.clone(), ..Contest::default() };
        self.bests.range(first..).take_while(move |(contest, _)| contest.level == level)
    }

    fn current_wins_of(&self, level_id: &str) -> impl Iterator<Item = (&Contest, &Best)> + use<'_> {
        let day = (level_id == DAILY_ID).then(todays_seed);
        self.wins_of(level_id).filter(move |(contest, _)| contest.day == day)
    }

    /// The most that a game without modifiers has earned.
    pub fn stars(&self, level_id: &str) -> usize {
        let plain = self.current_wins_of(level_id).filter(|(contest, _)| contest.modifiers.is_empty());
        plain.map(|(_, best)| best.stars).max().unwrap_or(0)
    }

    /// With any modifiers, any options and any help.
    pub fn is_won(&self, level_id: &str) -> bool {
        self.current_wins_of(level_id).next().is_some()
    }

    /// A win opens the next level. One that has been won stays open if its pack gains others before it.
    pub fn is_unlocked(&self, pack: &PackInfo, level_id: &str) -> bool {
        let before = pack.levels().map(|info| &info.script.id).take_while(|id| *id != level_id).last();
        !pack.unlocks_in_order || self.is_won(level_id) || before.is_none_or(|id| self.is_won(id))
    }

    /// The days whose daily board has been won, on that day or later.
    pub fn days_won(&self) -> BTreeSet<Date> {
        self.wins_of(DAILY_ID).filter_map(|(contest, _)| daily::day_of(contest.day?)).collect()
    }

    pub fn best_of_day(&self, day: Date) -> Option<&Best> {
        let of_day = self.wins_of(DAILY_ID).filter(|(contest, _)| contest.day == Some(daily::seed_of(day)));
        of_day.max_by_key(|(contest, best)| (contest.modifiers.is_empty(), best.score)).map(|(_, best)| best)
    }

    pub fn duels(&self) -> impl Iterator<Item = &Duel> {
        self.duels.values()
    }

    pub fn has_seen_solution(&self, game: Setup) -> bool {
        self.solutions_seen.contains(&(game.bundle.level.id.to_lowercase(), game.seed))
    }

    /// Whether some best result needs this replay.
    pub fn keeps(&self, replay_file: &str) -> bool {
        self.results().any(|(_, best)| best.replay == replay_file)
    }
}

fn todays_seed() -> u64 {
    daily::seed_of(daily::day_at(host::now()))
}

/// A level's own computer opponent has the second seat.
fn is_players_win(referee: &Referee) -> bool {
    let state = referee.state();
    let has_opponent = referee.level().traits.opponent.is_some();
    state.status() == Status::Won
        && (!has_opponent || state.winners().contains(state.turn.player_of(Seat::FIRST)))
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file("progress.ron"), format: FORMAT }
}

/// For the screens, which hold a session and no referee.
impl Progress {
    /// Notes how the game has ended, and says whether that is a new best.
    pub fn record_session(
        &mut self,
        home: &Home,
        session: &Session,
        assisted: bool,
    ) -> Result<bool, Problem> {
        let (referee, file) = (session.referee(), session.recorder().name());
        self.record_duel(home, referee, &session.recorder().meta().players, &file)?;
        let (turn, winners) = (referee.state().turn, referee.state().winners());
        let computer_won =
            !winners.is_empty() && winners.iter().all(|player| session.is_computer(turn.seat_of(player)));
        if computer_won { Ok(false) } else { self.record(home, referee, assisted, &file) }
    }

    /// The result that this game has to beat.
    pub fn best_for(&self, session: &Session, assisted: bool) -> Option<&Best> {
        self.best_of(session.referee(), assisted)
    }
}

/// Whether the game goes on until it is lost, with the score as its point.
pub fn is_run(session: &Session) -> bool {
    runs::is_run(session.referee())
}

//! Which table a game belongs in.

use std::sync::Arc;

use super::context::Context;
use super::gallery_route::Attempt;
use crate::content::Bundle;
use crate::library::daily;
use crate::library::following::Following;
use crate::play::Launch;
use crate::replay::{Replay, Store};
use crate::wire::gallery::{RulesId, Scoreboard, Subject};

impl Context {
    pub fn daily_scoreboard(&self, day: jiff::civil::Date) -> Option<Scoreboard> {
        Some(Scoreboard { server: self.server()?, subject: Subject::Daily(day) })
    }

    /// `None` unless the level came by a link, or is the daily board.
    pub fn scoreboard_of(&self, bundle: &Bundle, seed: u64) -> Option<Scoreboard> {
        let is_daily = bundle.level.id == daily::DAILY_ID && bundle.modifiers.is_empty();
        let of_the_day = daily::day_of(seed).filter(|_| is_daily).and_then(|day| self.daily_scoreboard(day));
        of_the_day.or_else(|| Following::load(&self.home).scoreboard_of(bundle, seed))
    }

    /// For a game that the player has played alone, here and to its end. It is read from its file, which has
    /// its mistakes.
    pub fn saved_attempt(&self, game: &Replay) -> Option<Attempt> {
        self.attempt(Store::of(&self.home).own_record_of(game)?)
    }

    pub fn attempt(&self, game: Replay) -> Option<Attempt> {
        let board = self
            .scoreboard_of(&game.bundle, game.seed)
            .filter(|_| game.is_finished() && game.race.is_none())?;
        let deal =
            Launch::new(game.bundle.clone(), game.seed).ok().filter(|deal| deal.level().traits.is_solo())?;
        Some(Attempt {
            board,
            table: RulesId::of(&game.bundle).table(deal.setup().chosen),
            is_assisted: game.is_assisted() || self.progress.has_seen_solution(deal.setup()),
            replay: Arc::new(game),
        })
    }
}

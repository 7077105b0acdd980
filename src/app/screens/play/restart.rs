//! The games that can follow one: the same again, a new deal, or a race against the best so far.

use std::sync::Arc;

use super::ending::Ending;
use crate::app::context::Context;
use crate::library::catalog::{Standing, standing};
use crate::library::custom::fresh_seed;
use crate::library::daily::DAILY_ID;
use crate::play::Launch;
use crate::play::session::Session;
use crate::problem::Problem;
use crate::replay::{Origin, Store};
use crate::room::Rerun;

type Launched = Result<Launch, Vec<Problem>>;

/// The same level and players on the deal of `seed`.
pub fn on_deal(session: &Session, seed: u64) -> Launched {
    let origin = match session.recorder().meta().origin {
        Origin::Played | Origin::Assisted => Origin::Played,
        Origin::Scratch => Origin::Scratch,
        _ => Origin::Practice,
    };
    Ok(Launch { origin, ..session.again(seed)? })
}

/// A new deal counts even after a game out of a replay, if the player has that very level.
pub fn on_new_deal(session: &Session, context: &Context) -> Launched {
    let bundle = session.setup().bundle;
    // A day has only one deal.
    if bundle.level.id == DAILY_ID {
        return on_deal(session, session.setup().seed);
    }
    let mut launch = on_deal(session, fresh_seed())?;
    // A stranger's replay may claim any level's name.
    let is_listed = |script| standing(&context.home, script) == Standing::Listed;
    if launch.origin == Origin::Practice && bundle.scripts().all(is_listed) {
        launch.origin = Origin::Played;
    }
    Ok(launch)
}

/// With the options that the player has just chosen.
pub fn with_options(session: &Session, context: &mut Context) -> Launched {
    let launch = context.relaunch(session.setup().bundle, session.setup().seed)?;
    Ok(Launch { origin: session.recorder().meta().origin, ..launch })
}

/// The deal of the player's best game, with that game as the ghost. Where there is none, or the level
/// has been edited since, the game just played stands in for it.
pub fn against_best(session: &Session, ending: &Ending, context: &Context) -> Launched {
    let best = context.progress.best_for(session, ending.assistance.is_some()).filter(|_| ending.is_ranked);
    let best = best.and_then(|best| Store::of(&context.home).read(&best.replay));
    let best = best.filter(|best| best.bundle.sources().eq(session.setup().bundle.sources()));
    let replay = best.unwrap_or_else(|| session.replay());
    let ghost = Rerun::of(&replay).map_err(|problem| vec![problem])?;
    Ok(Launch { ghost: Some(Arc::new(ghost)), ..on_deal(session, replay.seed)? })
}

//! The deals whose secrets the player has seen: where the mines lie, what is under the covers, or what
//! chance brings next. Another game on such a deal is assisted.

use serde::{Deserialize, Serialize};

use crate::content::{Home, SavedFile};
use crate::play::Setup;
use crate::problem::Problem;

pub(super) const FILE: &str = "seen_deals.ron";
const FORMAT: u32 = 1;
/// Nearly every game has a deal of its own, so only the latest are kept.
const MOST_KEPT: usize = 1000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeenDeals {
    format: u32,
    /// The level and the seed of each, oldest first.
    deals: Vec<(String, u64)>,
}

impl Default for SeenDeals {
    fn default() -> Self {
        Self { format: FORMAT, deals: Vec::new() }
    }
}

/// It reads the file each time, since the deal may have been seen in another window.
pub fn contains(home: &Home, game: Setup) -> bool {
    file(home).load::<SeenDeals>().0.deals.contains(&deal_of(game))
}

pub fn add(home: &Home, game: Setup) -> Result<(), Problem> {
    let deal = deal_of(game);
    file(home).update(|seen: &mut SeenDeals| {
        seen.deals.retain(|other| *other != deal);
        seen.deals.push(deal);
        seen.deals.drain(..seen.deals.len().saturating_sub(MOST_KEPT));
    })
}

/// Adds another copy of the file. `level_id` gives the id that a level of the copy has here.
pub(super) fn merge_copy(
    home: &Home,
    bytes: &[u8],
    level_id: impl Fn(&str) -> String,
) -> Result<(), Problem> {
    let theirs: SeenDeals = file(home).parse(bytes)?;
    file(home).update(|seen: &mut SeenDeals| {
        let mut new: Vec<_> =
            theirs.deals.into_iter().map(|(level, seed)| (level_id(&level), seed)).collect();
        new.retain(|deal| !seen.deals.contains(deal));
        seen.deals.splice(..0, new);
    })
}

fn deal_of(game: Setup) -> (String, u64) {
    (game.bundle.level.id.to_lowercase(), game.seed)
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(FILE), format: FORMAT }
}

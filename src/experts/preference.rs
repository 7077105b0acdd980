//! Ways to choose among legal moves where scripts reward something that the solver cannot see.

use super::at_random::any_of;
use crate::model::{Action, Cell, Tile};
use crate::referee::Referee;
use crate::rules::{Field, Rng};

#[derive(Clone, Copy)]
pub enum MovePreference {
    /// Tiles with a badge first, the lowest number first; else whatever is nearest to one.
    Badges,
    /// Whatever is nearest to a locked or covered tile.
    Obstacles,
    /// Most turns, then most steps.
    LongLinks,
    /// Fewest turns, then fewest steps.
    ShortLinks,
    /// The lowest kind, which also makes runs of one kind.
    LowKinds,
    Any,
}

impl MovePreference {
    /// Ties are broken at random, so the more useful preferences are listed more than once.
    pub const ALL: [Self; 12] = {
        use MovePreference::*;
        [
            Badges, Obstacles, LongLinks, LowKinds, ShortLinks, Any, Badges, Obstacles, LongLinks, Badges,
            Any, Any,
        ]
    };

    /// One of the matches that it likes best, or `None` if nothing on the board is of interest to it.
    pub fn pick(self, referee: &Referee, rng: &mut Rng) -> Option<Action> {
        let state = referee.state();
        let wanted: Vec<_> =
            state.board.tiles().filter_map(|(cell, tile)| Some((self.urgency(tile)?, cell))).collect();
        if wanted.is_empty() && matches!(self, Self::Badges | Self::Obstacles) {
            return None;
        }
        let nearness = |from: Cell| {
            let distance = |to: Cell| i64::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col));
            wanted.iter().map(|&(urgency, cell)| (distance(cell).min(1), urgency, distance(cell))).min()
        };
        let rank = |action| {
            let Action::Match(one, other) = action else { return None };
            match self {
                Self::Badges | Self::Obstacles => nearness(one).min(nearness(other)),
                Self::LongLinks => link_length(referee, action).map(|(turns, steps)| (-turns, -steps, 0)),
                Self::ShortLinks => link_length(referee, action).map(|(turns, steps)| (turns, steps, 0)),
                Self::LowKinds => Some((state.board.tile(one)?.kind.into(), 0, 0)),
                Self::Any => Some((0, 0, 0)),
            }
        };
        let ranked: Vec<_> =
            referee.legal_actions().into_iter().filter_map(|action| Some((rank(action)?, action))).collect();
        let best = ranked.iter().map(|&(rank, _)| rank).min()?;
        let liked: Vec<_> =
            ranked.iter().filter(|(rank, _)| *rank == best).map(|&(_, action)| action).collect();
        any_of(&liked, rng)
    }

    /// For a tile that it goes after; the lower, the sooner.
    fn urgency(self, tile: &Tile) -> Option<i64> {
        let marks = tile.marks();
        match self {
            Self::Badges => marks.badge.as_ref().map(|badge| badge.parse().unwrap_or(i64::MAX)),
            Self::Obstacles => (marks.lock.is_some() || marks.cover.is_some()).then_some(0),
            _ => None,
        }
    }
}

/// The turns and steps of a match, as scripts are told them.
fn link_length(referee: &Referee, action: Action) -> Option<(i64, i64)> {
    let call = referee.level().game.question(referee.state(), action)?;
    let number = |wanted: &str| match call.fields.iter().find(|(name, _)| *name == wanted)? {
        (_, Field::Integer(number)) => Some(*number),
        _ => None,
    };
    number("turns").zip(number("steps"))
}

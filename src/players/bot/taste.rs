//! Ways to choose among legal moves where scripts reward something that the solver cannot see.

use super::any_of;
use crate::referee::Referee;
use crate::rules::link::{LinkGame, find_link};
use crate::rules::{Action, Cell, Rng, Tile};

#[derive(Clone, Copy)]
pub enum Taste {
    /// Hints alone.
    Plain,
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

impl Taste {
    /// Ties are broken at random, so a taste may be worth a second try.
    pub const OTHERS: [Self; 12] = {
        use Taste::*;
        [
            Badges, Obstacles, LongLinks, LowKinds, ShortLinks, Any, Badges, Obstacles, LongLinks, Badges,
            Any, Any,
        ]
    };

    /// One of the moves that it likes best, or `None` to leave the choice to a hint.
    pub fn pick(self, referee: &Referee, rng: &mut Rng) -> Option<Action> {
        let (board, reach) = (&referee.state().board, referee.level().rules::<LinkGame>()?.reach);
        let wanted: Vec<_> =
            board.tiles().filter_map(|(cell, tile)| Some((self.urgency(tile)?, cell))).collect();
        let nearness = |from: Cell| {
            let distance = |to: Cell| i64::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col));
            wanted.iter().map(|&(urgency, cell)| (distance(cell).min(1), urgency, distance(cell))).min()
        };
        let length = |one, other, sign: i64| {
            let link = find_link(board, one, other, reach)?;
            Some((sign * i64::from(link.turns()), sign * i64::from(link.steps()), 0))
        };
        let rank = |action| {
            let Action::Match(one, other) = action else { return None };
            match self {
                Self::Plain => None,
                Self::Badges | Self::Obstacles => nearness(one).min(nearness(other)),
                Self::LongLinks => length(one, other, -1),
                Self::ShortLinks => length(one, other, 1),
                Self::LowKinds => Some((board.tile(one)?.kind.into(), 0, 0)),
                Self::Any => Some((0, 0, 0)),
            }
        };
        let ranked: Vec<_> =
            referee.legal_actions().into_iter().filter_map(|action| Some((rank(action)?, action))).collect();
        let best = ranked.iter().map(|&(rank, _)| rank).min()?;
        any_of(
            &Vec::from_iter(ranked.iter().filter(|(rank, _)| *rank == best).map(|&(_, action)| action)),
            rng,
        )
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

//! Ways to clear a board, kept so that they outlast moves, gravity and undos.

use fnv::FnvHashMap;

use crate::referee::Referee;
use crate::rules::link::{LinkGame, Pair, Position};
use crate::rules::{Action, Board, Cell};

/// Pairs in order of play, by the ids of their tiles.
#[derive(Default)]
pub struct Line(Vec<(u32, u32)>);

impl Line {
    /// `start` is the position of `board`.
    pub fn of(board: &Board, start: &Position, pairs: &[Pair]) -> Self {
        let id = |tile| Some(board.tile(start.place(tile))?.id);
        Self(pairs.iter().map_while(|&(one, other)| id(one).zip(id(other))).collect())
    }

    /// What is left of the line, if that takes every pair off `board`, whose position is `start`.
    pub fn rest(&self, board: &Board, start: &Position) -> Option<Vec<Pair>> {
        let by_id = |tile| Some((board.tile(start.place(tile))?.id, tile));
        let tiles: FnvHashMap<_, _> = start.tiles().filter_map(by_id).collect();
        let rest: Vec<_> =
            self.0.iter().filter_map(|(one, other)| Some((*tiles.get(one)?, *tiles.get(other)?))).collect();
        let mut position = start.clone();
        let goes = |&pair: &Pair| {
            let goes = position.kind(pair.0) == position.kind(pair.1) && position.links(pair);
            position.play(pair);
            goes
        };
        (rest.len() == start.pairs_left() && rest.iter().all(goes)).then_some(rest)
    }
}

/// The deal or shuffle that the game as it stands goes back to.
pub struct Origin {
    board: Board,
    start: Position,
    plan: Vec<(Cell, Cell)>,
    /// The matches made since.
    played: Vec<(Cell, Cell)>,
}

pub fn origin(referee: &Referee) -> Option<Origin> {
    let reach = referee.level().rules::<LinkGame>()?.reach;
    // The plans of shuffles that were undone are still listed, so the log must tell which stands.
    let (mut standing, mut shuffles) = (Vec::new(), 0);
    for entry in referee.log().iter().filter(|entry| entry.action.hinted_move().is_none()) {
        if entry.action == Action::Undo {
            standing.pop();
        } else {
            shuffles += usize::from(!entry.order.is_empty());
            standing.push((!entry.order.is_empty()).then_some(shuffles));
        }
    }
    let dealt = referee.plans().get(standing.iter().rev().find_map(|&shuffle| shuffle).unwrap_or(0))?;
    let mut played = Vec::new();
    for action in referee.standing_moves() {
        match action {
            Action::Match(one, other) => played.push((one, other)),
            _ => played.clear(),
        }
    }
    let start = Position::new(&dealt.board, reach, referee.state().gravity);
    Some(Origin { board: dealt.board.clone(), start, plan: dealt.plan.clone(), played })
}

impl Origin {
    /// The dealer's way to clear it.
    pub fn plan(&self) -> Line {
        Line::of(&self.board, &self.start, &self.pairs(&self.plan))
    }

    pub fn is_planned(&self) -> bool {
        2 * self.plan.len() == self.start.all().len()
    }

    /// How many matches have been made since.
    pub fn matches(&self) -> usize {
        self.played.len()
    }

    /// The position after any number of those matches.
    pub fn history(&self) -> impl Fn(usize) -> Position {
        let pairs = self.pairs(&self.played);
        move |count| {
            let mut position = self.start.clone();
            pairs.iter().take(count).for_each(|&pair| position.play(pair));
            position
        }
    }

    /// The first `count` matches that were made, and then `rest`.
    pub fn line_after(&self, count: usize, rest: &[Pair]) -> Line {
        Line::of(&self.board, &self.start, &[&self.pairs(&self.played[..count]), rest].concat())
    }

    fn pairs(&self, clicks: &[(Cell, Cell)]) -> Vec<Pair> {
        let mut position = self.start.clone();
        let pair = |&(one, other): &(Cell, Cell)| {
            let pair = position.tile_at(one).zip(position.tile_at(other))?;
            position.play(pair);
            Some(pair)
        };
        clicks.iter().map_while(pair).collect()
    }
}

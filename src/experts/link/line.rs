//! Ways to clear a board, kept so that they outlast moves, gravity and undos.

use fnv::FnvHashMap;

use crate::games::link::{Pair, Position, Reach};
use crate::model::{Action, Board, Cell};
use crate::referee::Referee;

/// Pairs in order of play, by the ids of their tiles.
#[derive(Clone, Default)]
pub struct Line(pub Vec<(u32, u32)>);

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
        if rest.len() != start.pairs_left() {
            return None;
        }
        let mut position = start.clone();
        for &pair in &rest {
            if position.kind(pair.0) != position.kind(pair.1) || !position.links(pair) {
                return None;
            }
            position.play(pair);
        }
        Some(rest)
    }
}

/// The deal or shuffle that the game as it stands goes back to.
pub struct Origin {
    board: Board,
    start: Position,
    plan: Vec<(Cell, Cell)>,
    /// The matches made since.
    played: Vec<(Cell, Cell)>,
    /// The moves made since, with the answers and presses among the matches.
    moves: Vec<Action>,
}

impl Origin {
    pub fn of(referee: &Referee, reach: Reach) -> Option<Self> {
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
        let (mut played, mut moves) = (Vec::new(), Vec::new());
        for action in referee.standing_moves() {
            moves.push(action);
            match action {
                Action::Match(one, other) => played.push((one, other)),
                Action::Shuffle => (played, moves) = (Vec::new(), Vec::new()),
                _ => {}
            }
        }
        let start = Position::new(&dealt.board, reach, referee.state().gravity);
        Some(Self { board: dealt.board.clone(), start, plan: dealt.plan.clone(), played, moves })
    }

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

    /// The undos that leave only the first `count` of those matches.
    pub fn undos_back_to(&self, count: usize) -> usize {
        let mut matches = (0..self.moves.len()).filter(|&at| matches!(self.moves[at], Action::Match(..)));
        matches.nth(count).map_or(0, |first_struck| self.moves.len() - first_struck)
    }

    /// The position after any number of those matches.
    pub fn history(&self) -> impl Fn(usize) -> Position {
        let pairs = self.pairs(&self.played);
        move |count| {
            let mut position = self.start.clone();
            for &pair in pairs.iter().take(count) {
                position.play(pair);
            }
            position
        }
    }

    /// The first `count` matches that were made, and then `rest`.
    pub fn line_after(&self, count: usize, rest: &[Pair]) -> Line {
        Line::of(&self.board, &self.start, &[&self.pairs(&self.played[..count]), rest].concat())
    }

    fn pairs(&self, clicks: &[(Cell, Cell)]) -> Vec<Pair> {
        let (mut position, mut pairs) = (self.start.clone(), Vec::new());
        for &(one, other) in clicks {
            let Some(pair) = position.tile_at(one).zip(position.tile_at(other)) else { break };
            position.play(pair);
            pairs.push(pair);
        }
        pairs
    }
}

/// The pairs that may be matched now, in order.
pub fn legal_matches(referee: &Referee) -> Vec<Action> {
    let mut legal = referee.legal_actions();
    legal.retain(|action| matches!(action, Action::Match(..)));
    legal
}

//! Play by counting the stones in each stretch where a line could still fit. It works for any win
//! length, and it is how a beginner sees the board.

use super::assessment::{Assessment, Standing};
use super::query::Query;
use crate::games::gomoku::Lines;
use crate::model::{Board, Cell, Side, Square};
use crate::rules::Rng;
use crate::search::Budget;

const WON: i32 = 1_000_000;
/// How many of the best-looking moves a search follows.
const WIDTH: usize = 6;

/// For each stretch along a line through an empty `cell` that `side` could still fill, the stones it lacks.
fn shortfalls(
    board: &Board,
    length: i32,
    cell: Cell,
    side: Side,
    way: (i32, i32),
) -> impl Iterator<Item = i32> {
    let usable = move |steps: i32| {
        let square = board.get(cell.offset(way.0 * steps, way.1 * steps)?)?;
        let is_own = square.code() == side.kind() as i8;
        (is_own || *square == Square::Empty).then_some(i32::from(!is_own))
    };
    (1 - length..=0).filter_map(move |start| (start..start + length).map(usable).sum())
}

/// What a stone at `cell` does for `side` along one line.
fn promise(board: &Board, lines: Lines, cell: Cell, side: Side, way: (i32, i32)) -> i32 {
    let length = i32::from(lines.win_length);
    let worth = |lacking: i32| match lacking {
        _ if lacking == length => 1,
        ..=2 => 200,
        3 => 30,
        4 => 6,
        _ => 2 + (length - lacking).min(3),
    };
    shortfalls(board, length, cell, side, way).map(worth).sum()
}

fn wins(board: &Board, lines: Lines, cell: Cell, side: Side) -> bool {
    let nearly =
        |way| shortfalls(board, lines.win_length.into(), cell, side, way).any(|lacking| lacking == 1);
    board.topology().axes().iter().copied().any(nearly) && {
        let mut board = board.clone();
        board.put(cell, side.kind());
        lines.winning_line(&board, cell).is_some()
    }
}

fn winning_points(query: &Query, side: Side) -> impl Iterator<Item = Cell> {
    query.allowed.iter().copied().filter(move |&cell| wins(&query.board, query.lines, cell, side))
}

/// Extends its own lines near the last stones. It takes a win and mostly blocks one, but each
/// turn it watches only some directions for the other side's lines, and the diagonals least.
pub fn beginner_move(query: &Query, rng: &mut Rng) -> Option<Cell> {
    let Query { board, lines, to_move: me, .. } = query;
    let block = winning_points(query, me.other()).next().filter(|_| rng.below(100) < 85);
    if let Some(point) = winning_points(query, *me).next().or(block) {
        return Some(point);
    }
    let axes = board.topology().axes();
    let watches: Vec<_> =
        axes.iter().map(|(down, right)| rng.below(100) < if down * right == 0 { 65 } else { 35 }).collect();
    let centre = board.topology().middle();
    let focus = query.stones().last().map_or(centre, |&(cell, _)| cell);
    query.allowed.iter().copied().max_by_key(|&cell| {
        let seen = axes.iter().zip(&watches).map(|(&way, &watched)| {
            let enemy = if watched { promise(board, *lines, cell, me.other(), way) } else { 0 };
            promise(board, *lines, cell, *me, way).max(enemy)
        });
        // One line at a time: the best direction counts, so forks are only ever luck.
        let distance = cell.row.abs_diff(focus.row).max(cell.col.abs_diff(focus.col));
        seen.max().unwrap_or(0) * (70 + rng.below(60) as i32) - 150 * i32::from(distance)
    })
}

/// A narrow search, deepened up to `max_depth` while the budget lasts. It always takes a win and blocks one.
pub fn search(query: &Query, max_depth: u32, budget: &mut Budget) -> Option<Assessment> {
    let mut found = negamax(query, 0, -WON, WON);
    for depth in 1..max_depth {
        // The next pass takes several times as long as all before it.
        if budget.used() > 0.15 || found.0 == WON {
            break;
        }
        found = negamax(query, depth, -WON, WON);
    }
    // So narrow a search proves only a win in one.
    let is_won = wins(&query.board, query.lines, found.1?, query.to_move);
    let standing =
        if is_won { Standing::Win } else { Standing::Open((found.0 as f32 / 600.0).tanh() * 0.95) };
    Some(Assessment { best: found.1?, standing })
}

fn negamax(query: &Query, depth: u32, mut alpha: i32, beta: i32) -> (i32, Option<Cell>) {
    let Query { board, lines, to_move: me, .. } = query;
    if let Some(point) = winning_points(query, *me).next() {
        return (WON, Some(point));
    }
    let blocks: Vec<Cell> = winning_points(query, me.other()).collect();
    let total = |cell, side| {
        board
            .topology()
            .axes()
            .iter()
            .copied()
            .map(|way| promise(board, *lines, cell, side, way))
            .sum::<i32>()
    };
    let choices = if blocks.is_empty() { &query.allowed } else { &blocks };
    let mut moves: Vec<_> =
        choices.iter().map(|&cell| (cell, total(cell, *me), total(cell, me.other()))).collect();
    moves.sort_by_key(|&(_, own, enemy)| -(own * 5 + enemy * 4));
    let Some(&(mut best, ..)) = moves.first() else { return (0, None) };
    if blocks.len() > 1 {
        return (-WON, Some(best));
    }
    if depth == 0 {
        return (moves.iter().take(WIDTH).map(|&(_, own, enemy)| own - enemy).sum::<i32>() / 3, Some(best));
    }
    for &(cell, ..) in moves.iter().take(WIDTH) {
        let score = -negamax(&query.after(cell), depth - 1, -beta, -alpha).0;
        if score > alpha {
            (alpha, best) = (score, cell);
        }
        if alpha >= beta {
            break;
        }
    }
    (alpha, Some(best))
}

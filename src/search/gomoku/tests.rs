//! The engine against the plain rules, which know nothing of patterns.

use super::engine::forcing::{Attack, Prover};
use super::engine::threat::Threat;
use super::query::cell;
use super::*;
use crate::games::gomoku::{Lines, Rule};
use crate::model::{Board, Cell, Side, Square};
use crate::rules::Rng;
use crate::search::{Budget, Strength};

fn five(rule: Rule) -> Lines {
    Lines { rule, win_length: 5 }
}

/// The points of a position string on 15×15, whose row 1 is at the bottom.
fn cells(text: &str) -> Vec<Cell> {
    let rows = text.split(char::is_alphabetic).skip(1).map(|row| 16 - row.parse::<u8>().unwrap());
    let cols = text.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter - b'a' + 1);
    rows.zip(cols).map(|(row, col)| Cell::new(row, col)).collect()
}

fn played(lines: Lines, moves: &str) -> Query {
    let empty = Query::new(Board::empty(15, 15), lines, Side::Black);
    cells(moves).into_iter().fold(empty, |query, cell| query.after(cell))
}

fn choice(query: &Query, strength: Strength, seed: u64) -> Cell {
    let budget = &mut Budget::nodes(strength.nodes().min(2000));
    Thinker::new(1 << 16).choose(query, strength, budget, &mut Rng::for_search(seed)).unwrap()
}

fn wins_at(query: &Query, cell: Cell, side: Side) -> bool {
    let mut board = query.board.clone();
    board.put(cell, side.kind());
    query.lines.winning_line(&board, cell).is_some()
}

/// Every position of a game of random moves, none of which wins, on a board with walls.
fn random_game(rule: Rule, rows: u8, cols: u8, rng: &mut Rng) -> Vec<Query> {
    let mut board = Board::empty(rows, cols);
    for cell in board.cells().filter(|_| rng.below(30) == 0) {
        board.replace(cell, Square::Wall);
    }
    let next = |query: &Query| {
        let mut points = query.allowed.clone();
        rng.shuffle(&mut points);
        Some(query.after(points.into_iter().find(|&cell| !wins_at(query, cell, query.to_move))?))
    };
    std::iter::successors(Some(Query::new(board, five(rule), Side::Black)), next).collect()
}

#[test]
fn fives_and_fouls_agree_with_the_rules() {
    let (mut rng, mut fives, mut fouls) = (Rng::for_search(1), 0, 0);
    for (_, rule) in Rule::NAMED {
        for (rows, cols) in [(5, 5), (9, 9), (10, 11), (7, 26), (26, 6)] {
            for query in random_game(rule, rows, cols, &mut rng) {
                let (position, allowed) = query.for_engine().unwrap();
                assert_eq!(position.legal_points(), allowed, "{query:?}");
                fouls += position.empty_points().count() - allowed.len();
                for at in position.empty_points() {
                    let wins = wins_at(&query, cell(at), query.to_move);
                    assert_eq!(position.threat(at, query.to_move) == Threat::Five, wins, "{at:?} {query:?}");
                    fives += usize::from(wins);
                }
            }
        }
    }
    assert!(fives > 500 && fouls > 100, "only {fives} fives and {fouls} fouls were met");
}

#[test]
fn undo_restores_the_position() {
    let (mut position, points) = played(five(Rule::Renju), "h8h7i7g9h6g5g7i6g8f8").for_engine().unwrap();
    let facts = |position: &engine::position::Position| {
        let threats: Vec<_> = position.empty_points().map(|at| position.pattern(at, Side::Black)).collect();
        (position.hash(), position.value(), position.tally(Side::White), position.candidates(), threats)
    };
    let before = facts(&position);
    points.iter().step_by(3).for_each(|&at| position.play(at));
    assert_ne!(facts(&position), before);
    points.iter().step_by(3).for_each(|_| position.undo());
    assert_eq!(facts(&position), before);
}

#[test]
fn a_forbidden_block_is_not_played() {
    let query = played(five(Rule::Renju), "h8g6f6g5f7g4h7g3g2a1");
    let block = cells("g7")[0];
    assert!(wins_at(&query, block, Side::White) && !query.allowed.contains(&block));
    for strength in Strength::ALL {
        assert!(query.allowed.contains(&choice(&query, strength, 0)));
    }
}

#[test]
fn a_four_is_blocked_even_when_all_is_lost() {
    for (_, rule) in Rule::NAMED {
        let query = played(five(rule), "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
        let white_can_win = |query: &Query| query.allowed.iter().any(|&at| wins_at(query, at, Side::White));
        assert!(white_can_win(&query));
        for strength in &Strength::ALL[1..] {
            assert!(!white_can_win(&query.after(choice(&query, *strength, 0))), "{rule:?} {strength:?}");
        }
    }
}

#[test]
fn caro_knows_that_a_five_shut_in_at_both_ends_is_none() {
    // Black's five at l8 is barred to White by a script, but m8 shuts it in.
    let mut query = played(five(Rule::Caro), "h8g8i8a1j8a15k8");
    query.allowed.retain(|&cell| cell != cells("l8")[0]);
    assert_eq!(choice(&query, Strength::Master, 0), cells("m8")[0]);
}

#[test]
fn other_lengths_take_wins_and_block() {
    for (win_length, moves) in [(3, "h8g8i8"), (4, "h8g8i8a1j8"), (6, "h8g8i8a1j8a15k8o1l8")] {
        let query = played(Lines { rule: Rule::Freestyle, win_length }, moves);
        let as_black = Query { to_move: Side::Black, ..query.clone() };
        for strength in &Strength::ALL[1..] {
            assert!(wins_at(&query, choice(&query, *strength, 0), Side::Black));
            assert!(wins_at(&query, choice(&as_black, *strength, 0), Side::Black));
        }
    }
}

#[test]
fn the_beginner_overlooks_threes_but_stays_near_the_play() {
    let query = played(five(Rule::Freestyle), "h8h9i9g8j10");
    let replies: Vec<Cell> = (0..100).map(|seed| choice(&query, Strength::Beginner, seed)).collect();
    let blocks = replies.iter().filter(|reply| cells("g7k11").contains(reply)).count();
    assert!((15..70).contains(&blocks), "{blocks} blocks in 100");
    let is_near = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= 2;
    assert!(replies.iter().all(|&reply| query.board.tiles().any(|(stone, _)| is_near(stone, reply))));
    assert!((0..20).all(|seed| cells("g7k11").contains(&choice(&query, Strength::Casual, seed))));
}

#[test]
fn each_strength_beats_the_one_below() {
    for pair in Strength::ALL[..4].windows(2) {
        let wins = (0..8).filter(|&game| {
            let stronger = [Side::Black, Side::White][game as usize % 2];
            let mut query =
                played(five(Rule::Freestyle), ["c3d4", "m3l5", "c12e12", "h3h4"][game as usize / 2]);
            for turn in 0..100 {
                let side = query.to_move;
                let cell = choice(&query, pair[usize::from(side == stronger)], game * 100 + turn);
                if wins_at(&query, cell, side) {
                    return side == stronger;
                }
                query = query.after(cell);
            }
            false
        });
        assert!(wins.count() >= 5, "{pair:?}");
    }
}

/// Checks that the side to move wins within `moves`. The engine suggests the attacker's moves, but
/// every legal defence is played, and only the plain rules say who has five.
fn assert_forced_win(query: &Query, moves: u32, attack: Attack) {
    let (mut position, _) = query.for_engine().unwrap();
    let win = Prover::new(attack).shortest(&mut position, moves, &mut Budget::nodes(2_000_000));
    let first = cell(win.unwrap_or_else(|| panic!("no win in {moves}: {:?}", query.stones())).first);
    assert!(query.allowed.contains(&first));
    let attacker = query.to_move;
    if wins_at(query, first, attacker) {
        return;
    }
    assert!(moves > 1);
    let attacked = query.after(first);
    let makes_five = |board: &mut Board, at: Cell, side: Side| {
        board.is_empty_at(at) && {
            board.put(at, side.kind());
            let is_five = query.lines.winning_line(board, at).is_some();
            board.take(at);
            is_five
        }
    };
    let mut board = attacked.board.clone();
    let fives: Vec<Cell> = board.cells().filter(|&at| makes_five(&mut board, at, attacker)).collect();
    for &defence in &attacked.allowed {
        board.put(defence, attacker.other().kind());
        assert_eq!(query.lines.winning_line(&board, defence), None);
        if !fives.iter().any(|&at| makes_five(&mut board, at, attacker)) {
            assert_forced_win(&attacked.after(defence), moves - 1, attack);
        }
        board.take(defence);
    }
}

/// The same, and that no chain of threes and fours wins sooner.
pub fn assert_shortest_win(query: &Query, moves: u32) {
    let ((mut position, _), budget) = (query.for_engine().unwrap(), &mut Budget::nodes(u64::MAX));
    assert_eq!(Prover::new(Attack::FoursAndThrees).shortest(&mut position, moves - 1, budget), None);
    assert_forced_win(query, moves, Attack::FoursAndThrees);
}

#[test]
fn wins_that_the_prover_finds_hold_against_every_defence() {
    let mut rng = Rng::for_search(7);
    for (_, rule) in Rule::NAMED {
        let games = (0..6).flat_map(|_| random_game(rule, 9, 9, &mut rng));
        let proved = games.filter(|query| {
            let (mut position, _) = query.for_engine().unwrap();
            let win =
                Prover::new(Attack::FoursAndThrees).shortest(&mut position, 4, &mut Budget::nodes(2000));
            win.filter(|win| win.moves > 2)
                .inspect(|win| assert_forced_win(query, win.moves, Attack::FoursAndThrees))
                .is_some()
        });
        assert!(proved.take(8).count() >= 4, "{rule:?}");
    }
}

#[test]
#[ignore = "needs ../shared/gomoku"]
fn public_data_vcf_puzzles_are_all_won() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/gomoku/puzzles_vcf.tsv");
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<&str>> = text
        .lines()
        .skip(2)
        .map(|row| row.split('\t').collect())
        .filter(|row: &Vec<_>| row.len() > 1)
        .collect();
    assert!(rows.len() > 100);
    for row in rows {
        let mut board = Board::empty(15, 15);
        for (side, stones) in [(Side::Black, row[2]), (Side::White, row[3])] {
            cells(stones).into_iter().for_each(|cell| board.put(cell, side.kind()));
        }
        let attacker = if row[1] == "black" { Side::Black } else { Side::White };
        let query = Query::new(board, five(Rule::Renju), attacker);
        let found = Thinker::new(1 << 20).assess(&query, &mut Budget::nodes(100_000)).unwrap();
        assert_eq!(found.standing, Standing::Win, "{}", row[0]);
        let moves = row[4].parse::<u32>().unwrap() + u32::from(row[5] == "foul");
        assert_forced_win(&query, moves, Attack::Fours);
    }
}

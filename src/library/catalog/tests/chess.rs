use super::positions::{after, allows, ending, move_counts, opening, set_up, written};
use crate::model::Cell;

const CHESS: &str = "games/chess";

#[test]
fn the_move_counts_of_the_opening_are_the_published_ones() {
    assert_eq!(move_counts(&opening(CHESS), 4), [20, 400, 8_902, 197_281]);
}

/// The positions that chess programs are usually tested on, for castling, en passant, pins and promotion.
#[test]
fn the_move_counts_of_tricky_positions_are_the_published_ones() {
    let positions: [(&str, &[usize]); 5] = [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", &[48, 2_039, 97_862]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", &[14, 191, 2_812, 43_238]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", &[6, 264, 9_467]),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", &[44, 1_486, 62_379]),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1", &[46, 2_079]),
    ];
    for (rows, counts) in positions {
        assert_eq!(move_counts(&set_up(CHESS, rows), counts.len()), counts, "{rows}");
    }
}

#[test]
fn white_is_at_the_bottom_and_a_pawn_becomes_what_its_player_chooses() {
    let game = set_up(CHESS, "8/P6k/8/8/8/8/7p/K7");
    assert_eq!(written(&game, "a7a8=knight").to_string(), "move 2 1 1 1 knight");
    assert!(!allows(&game, "a7a8") && allows(&game, "a7a8=queen") && !allows(&game, "a7a8=king"));
    let game = after(game, "a7a8=knight h2h1=rook");
    assert_eq!([(1, 1), (8, 8)].map(|at| game.state().board.tile(Cell::from(at)).unwrap().kind), [2, 10]);
}

#[test]
fn castling_is_the_kings_move_and_is_lost_once_the_rook_has_moved() {
    let start = || set_up(CHESS, "4k3/8/8/8/8/8/8/R3K2R");
    assert_eq!(after(start(), "e1c1").state().board.codes()[7], [0, 0, 6, 4, 0, 0, 0, 4]);
    let game = after(start(), "h1h2 e8e7 h2h1 e7e8");
    assert!(allows(&game, "e1c1") && !allows(&game, "e1g1"));
}

#[test]
fn no_move_is_checkmate_in_check_and_stalemate_otherwise() {
    assert_eq!(ending(&after(opening(CHESS), "f2f3 e7e5 g2g4 d8h4")), (2, "Checkmate."));
    assert_eq!(ending(&after(set_up(CHESS, "k7/8/2Q5/8/8/8/8/K7"), "c6b6")), (0, "Stalemate."));
}

#[test]
fn the_third_time_of_a_position_draws_if_the_rights_are_the_same() {
    let there_and_back = "g1f3 g8f6 f3g1 f6g8 ";
    let game = after(opening(CHESS), &there_and_back.repeat(2));
    assert_eq!(ending(&game), (0, "The same position three times."));
    // The opening position could still castle.
    let game = after(set_up(CHESS, "3k4/8/8/8/8/8/8/4K2R"), &"h1h2 d8d7 h2h1 d7d8 ".repeat(2));
    assert!(!game.state().is_over() && after(game, "h1h2").state().is_over());
    // After a double step the position differs only if the pawn can really be taken.
    let repeat = |rows| after(set_up(CHESS, rows), &format!("e2e4 {}", "g7g8 b1c1 g8g7 c1b1 ".repeat(2)));
    assert!(!repeat("8/6k1/8/8/3p4/8/4P3/1K6").state().is_over());
    assert!(repeat("8/6k1/8/8/3p4/8/1B2P3/1K6").state().is_over());
}

#[test]
fn fifty_quiet_moves_each_draw_unless_the_last_one_mates() {
    // Rounds of five and of six squares, so that a position comes back only after thirty moves.
    let (white, black) = (["a2", "b2", "c2", "d2", "e2"], ["a4", "b4", "c4", "d4", "e4", "f4"]);
    let step =
        |round: &[&str], n: usize| format!("{}{} ", round[n % round.len()], round[(n + 1) % round.len()]);
    let moves: String = (0..49).map(|n| step(&white, n) + &step(&black, n)).collect();
    let start = || after(set_up(CHESS, "7k/6pp/8/8/r7/8/R5PP/7K"), &moves);
    assert_eq!(ending(&after(start(), "e2a2 b4c4")), (0, "Fifty moves each with no capture or pawn move."));
    assert_eq!(ending(&after(start(), "e2a2 b4b1")), (2, "Checkmate."));
    assert!(!after(start(), "h2h3 b4c4").state().is_over());
}

#[test]
fn a_game_that_nobody_can_win_is_drawn() {
    let is_drawn =
        |third_row| after(set_up(CHESS, &format!("7k/8/{third_row}/8/8/8/p7/K7")), "a1a2").state().is_over();
    assert_eq!(["8", "1N6", "1B6", "1B1b4"].map(is_drawn), [true; 4]);
    assert_eq!(["1Bb5", "1NN5", "1Nb5", "1P6", "1R6"].map(is_drawn), [false; 5]);
}

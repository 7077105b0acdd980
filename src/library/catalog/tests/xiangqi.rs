use super::positions::{after, allows, ending, move_counts, opening, set_up};

const XIANGQI: &str = "games/xiangqi";

#[test]
fn the_move_counts_of_the_opening_are_the_published_ones() {
    assert_eq!(move_counts(&opening(XIANGQI), 3), [44, 1_920, 79_666]);
}

#[test]
fn no_move_may_leave_the_generals_facing_or_give_a_cannon_its_screen() {
    let game = set_up(XIANGQI, "4g4/9/9/9/9/4H4/9/9/9/4G4");
    assert!(!allows(&game, "e5d7") && allows(&game, "e1d1"));
    let game = set_up(XIANGQI, "3g5/9/4c4/9/9/R8/9/9/9/4G4");
    assert!(!allows(&game, "a5e5") && allows(&game, "a5f5") && !allows(&game, "e1d1"));
    // The chariot blocks the horse's leg.
    let game = set_up(XIANGQI, "3g5/9/9/9/9/9/9/5h3/5R3/4G4");
    assert!(!allows(&game, "f2g2") && allows(&game, "f2f3"));
}

#[test]
fn a_player_with_no_move_loses_in_check_or_not() {
    assert_eq!(ending(&after(set_up(XIANGQI, "3g5/9/R8/9/9/9/9/9/9/4G4"), "a8d8")), (1, "Checkmate."));
    assert_eq!(
        ending(&after(set_up(XIANGQI, "3g5/9/R8/9/9/9/9/9/9/4G4"), "a8a9")),
        (1, "No piece can move.")
    );
}

#[test]
fn a_repetition_loses_for_whoever_checks_or_chases_all_the_way() {
    let repeated = |rows, round: &str| after(set_up(XIANGQI, rows), &round.repeat(2));
    let checks = repeated("3g5/R8/9/9/9/9/9/9/9/5G3", "a9a10 d10d9 a10a9 d9d10 ");
    assert_eq!(ending(&checks), (2, "Perpetual check loses."));
    let chase = "b4a4 a7b7 a4b4 b7a7 ";
    assert_eq!(ending(&repeated("3g5/9/9/c8/9/9/1R7/9/9/5G3", chase)), (2, "Perpetual chase loses."));
    // The same moves are no chase when a chariot protects the cannon.
    let draw = (0, "The same position three times.");
    assert_eq!(ending(&repeated("3g5/9/9/c7r/9/9/1R7/9/9/5G3", chase)), draw);
    assert_eq!(ending(&after(opening(XIANGQI), &"a1a2 a10a9 a2a1 a9a10 ".repeat(2))), draw);
}

#[test]
fn sixty_quiet_moves_each_or_no_attacker_draw() {
    // Rounds of seven and of five points, so that a position comes back only after 35 moves.
    let (red, black) = (["a4", "b4", "c4", "f4", "g4", "h4", "i4"], ["a7", "b7", "c7", "g7", "h7"]);
    let step =
        |round: &[&str], n: usize| format!("{}{} ", round[n % round.len()], round[(n + 1) % round.len()]);
    let moves: String = (0..60).map(|n| step(&red, n) + &step(&black, n)).collect();
    let game = after(set_up(XIANGQI, "3g5/9/9/r8/9/9/R8/9/9/4G4"), &moves);
    assert_eq!(ending(&game), (0, "Sixty moves each with no capture."));
    let game = after(set_up(XIANGQI, "3g5/4a4/9/9/9/9/9/9/4s4/4G4"), "e1e2");
    assert_eq!(ending(&game), (0, "No piece is left that can cross the river."));
}

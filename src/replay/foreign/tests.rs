use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::referee::fixtures::{place, start};
use crate::rules::{Reason, State, Status};

/// Black's ninth stone is a double-three.
const DOUBLE_THREE: &str = "g8a1i8a3h7a5h9a7h8";

fn import(text: &str, rule: Option<Rule>) -> Result<(Replay, Vec<String>), String> {
    let imported = read(text).unwrap().and_then(|record| record.into_replay(rule, text));
    let (replay, notes) = imported.map_err(|problem| problem.in_file("x").one_line())?;
    Ok((replay, notes.into_iter().map(|note| note.message).collect()))
}

fn replay(text: &str) -> Replay {
    import(text, None).unwrap().0
}

fn end(replay: &Replay) -> State {
    replay.check().unwrap().state
}

fn rule_of(replay: &Replay) -> Rule {
    replay.resume().unwrap().level().rules::<Gomoku>().unwrap().lines.rule
}

fn timed(replay: &Replay) -> Vec<(u32, Action)> {
    replay.actions.iter().map(|entry| (entry.at.0, entry.action)).collect()
}

#[test]
fn each_format_has_its_own_origin_and_untimed_moves_get_a_second() {
    for text in ["A15 b1", "Piskvorky 15x15, 0:0, 0\n1,1\n2, 15,0\n-1", "(;B[aa];W[bo])"] {
        assert_eq!(timed(&replay(text)), [(1000, place(1, 1)), (2000, place(15, 2))], "{text}");
    }
}

#[test]
fn a_psq_trailer_gives_names_and_hints_at_the_rule() {
    let text = "Piskvorky 20x15, 11:11, 0\n20,1,5\n9,7,1520\nC:\\bots\\alpha.ZIP\nhomo-2\n-1\n2,Renju\n";
    let (replay, notes) = import(text, None).unwrap();
    assert_eq!(timed(&replay), [(5, place(1, 20)), (1525, place(7, 9))]);
    assert_eq!((rule_of(&replay), &replay.players), (Rule::Renju, &[Player::named("alpha"), Player::Human]));
    assert_eq!(notes, ["the rule is taken to be renju, from the name of the event"]);
    assert_eq!(rule_of(&import(text, Some(Rule::Caro)).unwrap().0), Rule::Caro);
    assert_eq!(replay.to_psq().unwrap(), "Piskvorky 20x15, 0:0, 0\r\n20,1,5\r\n9,7,1520\r\n-1\r\n");
}

#[test]
fn a_bad_move_is_reported_with_its_number_and_line() {
    for (text, start) in [
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,8,0\n-1", "x:3: move 2 (h8) is illegal: That point is taken."),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n16,8,0\n-1", "x:3: move 2 is off the 15×15 board"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8;9;0\n-1", "x:3: move 2 is not `x,y`"),
        (
            "Piskvorky 27x26, 0:0, 0\n",
            "x:1: the board is 27×26; a Gomoku board is from 5×5 to the limit of 26×26",
        ),
        ("(;B[aa]\n;B[bb])", "x:2: move 2 is illegal: black moves twice running"),
        ("(;B[aa]\n;W[b", "x:2: this SGF file is cut short"),
        ("a1b1a2b2a3b3a4b4a5b5", "x:1: move 10 (b5) is illegal: The game is over."),
    ] {
        let complaint = import(text, None).unwrap_err();
        assert!(complaint.starts_with(start), "{complaint}");
    }
    assert_eq!(end(&replay("(;SZ[26];B[zz])")).board.rows(), 26);
}

#[test]
fn the_length_of_an_sgf_main_line_is_limited_from_both_sides() {
    let set_ups = |count| import(&format!("(;AB{})", "[aa]".repeat(count)), None);
    assert!(set_ups(10_000).is_ok());
    assert!(set_ups(10_001).unwrap_err().contains("limit of 10000"));
}

#[test]
fn a_renju_foul_ends_the_game_as_whites_win() {
    let (fouled, _) = import(DOUBLE_THREE, Some(Rule::Renju)).unwrap();
    assert!(matches!(end(&fouled).outcome, Some(Outcome::Won(Some(Side::White), Reason::Foul(_)))));
    assert_eq!(end(&replay(&fouled.to_sgf().unwrap())).winner(), Some(Side::White));
    assert_eq!(end(&replay(DOUBLE_THREE)).status(), Status::Playing);
}

#[test]
fn sgf_takes_the_main_line_and_says_what_it_left_out() {
    let text = "From: Ann\n(;GM[1]5A[x]C[a \\] (;B[oo\\])];B[hh];W[ig](;B[ii](;W[aa];)(;W[bb]))(;B[gg]))(;B[cc]) bye (x)";
    let (replay, notes) = import(text, None).unwrap();
    assert_eq!(replay.to_position_string().unwrap(), "h8i9i7a15");
    assert!(notes[0].contains("2 other variations") && notes[1].contains("1 other game "), "{notes:?}");

    let (passed, notes) = import("(;B[hh];W[tt];B[aa])", None).unwrap();
    assert_eq!(
        (passed.actions.len(), &notes[0][..]),
        (1, "a pass after move 1 was left out, and 1 move after it")
    );
}

#[test]
fn sgf_reads_back_with_its_rule_names_set_up_and_resignation() {
    for (name, rule) in Rule::NAMED {
        let text = format!("(;SZ[9:7]RU[{name}]PB[A \\] \\\\ (;]PW[乙]RE[W+R]AB[aa:bb]AE[ab]AW[ig];W[ee])");
        let first = replay(&text);
        let second = replay(&first.to_sgf().unwrap());
        assert_eq!((rule_of(&second), end(&second)), (rule, end(&first)));
        assert_eq!(second.players, [Player::named("乙"), Player::named("A ] \\ (;")]);
        assert_eq!((end(&second).board.tiles().count(), end(&second).winner()), (5, Some(Side::White)));
    }
}

#[test]
fn undone_moves_are_not_written_and_set_up_stones_become_moves_if_they_can() {
    let mut referee = start(
        "return { game = 'gomoku', to_move = 'white', layout = string.rep('.....\\n', 4) .. 'XOX..' }",
        0,
    );
    for action in [place(1, 1), Action::Undo, place(2, 2)] {
        referee.apply(Millis(0), action).unwrap();
    }
    assert_eq!(Replay::of(&referee, &Meta::now(Origin::Played)).to_position_string().unwrap(), "a1b1c1b4");
    assert!(replay("(;AB[aa][bb];B[cc])").to_psq().unwrap_err().message.contains("cannot hold this game"));
}

#[test]
fn what_stones_cannot_tell_is_refused() {
    for (keys, why) in [
        ("", "it is not Gomoku"),
        ("game = 'gomoku', win_length = 4", "a line of 4 wins it"),
        ("game = 'gomoku', layout = string.rep('....#\\n', 5)", "its board has walls"),
    ] {
        let replay = Replay::of(&start(&format!("return {{ {keys} }}"), 0), &Meta::now(Origin::Played));
        assert_eq!(replay.to_sgf().unwrap_err().message, format!("SGF cannot hold this game: {why}"));
    }
}

fn shared(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/gomoku").join(folder)
}

#[test]
#[ignore = "needs ../shared/gomoku"]
fn shared_psq_games_have_their_move_counts_and_winners() {
    let index = fs::read_to_string(shared("psq/INDEX.tsv")).unwrap();
    let rows: Vec<Vec<_>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let named = Rule::NAMED.into_iter().find(|(name, _)| row[0].to_lowercase().contains(name));
        for rule in [None, named.map(|(_, rule)| rule)] {
            let (replay, _) =
                Replay::open(shared("psq").join(row[0]), rule).unwrap_or_else(|why| panic!("{why}"));
            let state = end(&replay);
            let found =
                (state.board.rows().to_string(), state.moves.to_string(), state.winner().map(Side::name));
            assert_eq!(
                found,
                (row[1].into(), row[2].into(), (row[3] == "5").then_some(row[4])),
                "{}",
                row[0]
            );
            let again = import(&replay.to_psq().unwrap(), Some(rule_of(&replay))).unwrap().0;
            assert_eq!(end(&again), state);
        }
    }
}

#[test]
#[ignore = "needs ../shared/gomoku"]
fn shared_sgf_files_open_and_read_back() {
    let files: Vec<_> = fs::read_dir(shared("sgf")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 11);
    for file in files {
        let (opened, _) = Replay::open(&file, None).unwrap_or_else(|why| panic!("{why}"));
        assert!(!opened.actions.is_empty(), "{}", file.display());
        assert_eq!(end(&replay(&opened.to_sgf().unwrap())), end(&opened));
    }
}

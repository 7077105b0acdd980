use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::games::gomoku::{Gomoku, Rule};
use crate::model::{Action, Millis, Outcome, Reason, Side, Status};
use crate::referee::fixtures::{place, start};
use crate::replay::{GameFile, Meta, Occupant, Origin, Replay};
use crate::rules::State;

/// Black's ninth stone is a double-three.
const DOUBLE_THREE: &str = "g8a1i8a3h7a5h9a7h8";

fn import(text: &str, rule: Option<Rule>) -> Result<(Replay, Vec<String>), String> {
    let imported = GameFile::of_text(text).unwrap().open(0, Reading { rule, level: None });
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
    assert_eq!(
        (rule_of(&replay), &replay.players),
        (Rule::Renju, &vec![Occupant::named("alpha"), Occupant::Human])
    );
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
    assert!(matches!(end(&fouled).outcome.unwrap().reason(), Reason::Foul(_)));
    assert_eq!(end(&fouled).winning_side(), Some(Side::White));
    assert_eq!(end(&replay(&fouled.to_sgf().unwrap())).winning_side(), Some(Side::White));
    assert_eq!(end(&replay(DOUBLE_THREE)).status(), Status::Playing);
}

#[test]
fn sgf_takes_the_main_line_and_says_what_it_left_out() {
    let text = "From: Ann\n(;GM[1]5A[x]C[a \\] (;B[oo\\])];B[hh];W[ig](;B[ii](;W[aa];)(;W[bb]))(;B[gg]))(;B[cc]) bye (x)";
    let (replay, notes) = import(text, None).unwrap();
    assert_eq!(replay.to_position_string().unwrap(), "h8i9i7a15");
    assert_eq!(notes, ["only the main line was read: 2 other variations left out"]);
    let file = GameFile::of_text(text).unwrap();
    assert_eq!(
        (file.count(), timed(&file.open(1, Reading::default()).unwrap().0)),
        (2, vec![(1000, place(3, 3))])
    );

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
        assert_eq!(second.players, [Occupant::named("乙"), Occupant::named("A ] \\ (;")]);
        assert_eq!((end(&second).board.tiles().count(), end(&second).winning_side()), (5, Some(Side::White)));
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

/// Opens these bytes as a file, and returns the warnings in words.
fn opened(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Replay, Vec<String>), String> {
    let (replay, notes) =
        Replay::from_bytes(Path::new(name), bytes.as_ref(), None).map_err(|problem| problem.one_line())?;
    Ok((replay, notes.iter().map(Problem::one_line).collect()))
}

#[test]
fn sgf_names_are_read_in_the_declared_encoding() {
    for (label, black, white) in [
        ("ISO-8859-1", "Jürgen", "René"),
        ("Shift_JIS", "表", "ゾ"),
        ("Big5", "許功", "蓋"),
        ("gb2312", "连", "珠"),
    ] {
        let text = format!("(;CA[{label}]PB[{black}]PW[{white}];B[hh]C[{black}];W[ii]C[{white}];B[aa])");
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0;
        let (replay, notes) = opened("a.sgf", bytes).unwrap();
        assert_eq!(
            (replay.players, replay.actions.len()),
            ([black, white].map(Occupant::named).to_vec(), 3),
            "{label}"
        );
        assert_eq!(notes, [""; 0]);
        // Pasted text is a string already, whatever its `CA` says.
        assert_eq!(Replay::from_text(&text).unwrap().0.players[0], Occupant::named(black));
    }
}

#[test]
fn no_encoding_costs_a_move() {
    let comments: [&[u8]; 7] = [
        b"d\xe9j\xe0",
        b"\xe9",
        "连".as_bytes(),
        "连珠é".as_bytes(),
        b"\xc1\xac\xd6\xe9",
        b"\x95\\",
        b"\x83])",
    ];
    for label in ["", "CA[UTF-8]", "CA[GB2312]", "CA[Big5]", "CA[Shift_JIS]", "CA[UTF-16]", "CA[nonsense]"] {
        for comment in comments {
            let bytes = [b"(;", label.as_bytes(), b";B[hh]C[", comment, b"];W[ii]C[", comment, b"];B[aa])"];
            match opened("a.sgf", bytes.concat()) {
                Ok((replay, _)) => assert_eq!(replay.actions.len(), 3, "{label} {comment:?}"),
                Err(refusal) => assert!(refusal.contains("save it as UTF-8"), "{refusal}"),
            }
        }
    }
}

#[test]
fn a_name_must_be_in_the_declared_encoding_and_a_comment_need_not() {
    let stale = "(;CA[gb2312]\nPB[连珠];B[hh])".as_bytes();
    for bytes in [&b"(;\nPB[Ren\xe9]PW[x];B[hh])"[..], b"(;CA[UTF-8]\nPB[\xc1\xac];B[hh])", stale] {
        let refusal = opened("a.sgf", bytes).err().unwrap();
        assert!(refusal.starts_with("a.sgf:2: ") && refusal.contains("save it as UTF-8"), "{refusal}");
    }
    for bytes in [&b"(;CA[UTF-8]LB[hh:\xcc\xec];B[hh])"[..], "(;CA[gb2312]C[连];B[hh])".as_bytes()] {
        assert_eq!(opened("a.sgf", bytes).unwrap().0.actions.len(), 1);
    }
}

#[test]
fn a_recorded_result_ends_a_game_that_its_stones_leave_open() {
    let black_wins = |reason| Some(Outcome::won_by(Side::Black, reason));
    let outcome = |text: &str| end(&Replay::parse(&replay(text).to_ron()).unwrap()).outcome;
    assert_eq!(outcome("(;RE[B];B[hh];W[ii];B[hi];W[resign])"), black_wins(Reason::Resigned));
    assert_eq!(outcome("(;RE[B+T];B[hh];W[ii];B[hi])"), black_wins(Reason::TimeUp));
    assert!(replay("(;RE[B+Time];B[hh])").to_sgf().unwrap().contains("RE[B+T]"));
    for moves in ["", ";B[hh]", ";B[hh];W[ii]"] {
        for (result, status, winner) in [
            ("0", Status::Drawn, None),
            ("W+R", Status::Won, Some(Side::White)),
            ("W+T", Status::Won, Some(Side::White)),
            ("B+F", Status::Won, Some(Side::Black)),
            ("Void", Status::Playing, None),
        ] {
            let (replay, notes) = import(&format!("(;RE[{result}]{moves})"), None).unwrap();
            assert_eq!(
                (end(&replay).status(), end(&replay).winning_side()),
                (status, winner),
                "{result}{moves}"
            );
            assert_eq!(notes, [""; 0]);
        }
    }
    let (_, notes) = import("(;RE[W+R]AB[aa:da];B[ea])", None).unwrap();
    assert_eq!(notes, ["the moves do not give the recorded result, that White won by resignation"]);
}

#[test]
fn playok_records_and_numbered_moves_open() {
    let tags = "[Black \"ann\"]\n[White \"bo\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n";
    let (kept, notes) =
        import(&format!("{tags}1. h8 a1 2. i8 white 3. -- b1 4. j8 c1 5. k8 d1 6. l8 1-0\n"), None).unwrap();
    assert_eq!((end(&kept).winning_side(), end(&kept).moves, notes.len()), (Some(Side::Black), 9, 0));
    let (swapped, notes) = import(&format!("{tags}1. h8 a1 2. i8 black 3. b1 1-0\n{tags}"), None).unwrap();
    assert_eq!(
        (end(&swapped).winning_side(), &swapped.players[1]),
        (Some(Side::White), &Occupant::named("ann"))
    );
    assert_eq!(notes, [""; 0]);
    assert!(import(&format!("{tags}1. h8 Nf3"), None).unwrap_err().starts_with("x:6: move 2 is not a point"));
    for text in ["1. h8 h9 2. i9", "1.h8 1...h9\n2.i9"] {
        assert_eq!(replay(text).to_position_string().unwrap(), "h8h9i9");
    }
}

#[test]
fn a_renlib_library_gives_its_main_line() {
    let header = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10]].concat();
    let plain = b"\x78\x00\x68\x00\x69\x40";
    let annotated = b"\x00\x00\x78\x08note\0\0\x68\x81\x00\x01A\0\x69\x40\x67\x40";
    for (nodes, warnings) in [(&plain[..], 0), (annotated, 1)] {
        let (replay, notes) = opened("a.lib", [&header, nodes].concat()).unwrap();
        assert_eq!((replay.to_position_string().unwrap().as_str(), notes.len()), ("h8h9i9", warnings));
    }
    assert!(
        opened("a.lib", [&header, &annotated[..7]].concat()).unwrap_err().contains("RenLib library is cut")
    );
}

#[test]
fn a_format_that_is_not_read_is_named() {
    assert_eq!(opened("a.sgf", "(GM[4]SZ[15];B[hh])").unwrap().0.actions.len(), 1);
    assert_eq!(opened("a.pos", "h8i9").unwrap().0.actions.len(), 2);
    for (name, bytes, format) in [
        ("a.pos", &b"(\x70\x71\x80"[..], "binary position file"),
        ("a.SAV", b"15\n15\n1\n7 7\n", "Yixin"),
        ("a.rif", b"<?xml version=\"1.0\"?><database/>", "RIF database"),
    ] {
        assert!(opened(name, bytes).unwrap_err().contains(format), "{name}");
    }
}

fn shared(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/gomoku").join(folder)
}

#[test]
#[ignore = "needs ../shared/gomoku"]
fn public_data_psq_games_have_their_move_counts_and_winners() {
    let index = fs::read_to_string(shared("psq/INDEX.tsv")).unwrap();
    let rows: Vec<Vec<_>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let named = Rule::NAMED.into_iter().find(|(name, _)| row[0].to_lowercase().contains(name));
        for rule in [None, named.map(|(_, rule)| rule)] {
            let (replay, _) =
                Replay::open(shared("psq").join(row[0]), rule).unwrap_or_else(|why| panic!("{why}"));
            let state = end(&replay);
            let found = (
                state.board.rows().to_string(),
                state.moves.to_string(),
                state.winning_side().map(Side::name),
            );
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
fn public_data_sgf_files_open_and_read_back() {
    let files: Vec<_> = fs::read_dir(shared("sgf")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 11);
    for file in files {
        let (opened, _) = Replay::open(&file, None).unwrap_or_else(|why| panic!("{why}"));
        assert!(!opened.actions.is_empty(), "{}", file.display());
        assert_eq!(end(&replay(&opened.to_sgf().unwrap())), end(&opened));
    }
}

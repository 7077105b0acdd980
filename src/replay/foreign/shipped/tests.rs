use std::path::Path;

use super::Shipped;
use crate::content::Script;
use crate::model::{Action, Millis, Outcome, Reason, Side, Status};
use crate::referee::fixtures::place;
use crate::replay::{GameFile, Meta, Occupant, Origin, Reading, Replay};
use crate::rules::{Rng, State};

/// Black has no move after the eighth, so White makes the ninth too.
const WITH_A_PASS: [&str; 2] = ["d3c3b3b2f5a3a1c1", "e3"];
const TEN_MOVES: &str = "f5d6c3d3c4f4f6b4f3e6";

fn read_in(text: &str, reading: Reading) -> Result<(Replay, Vec<String>), String> {
    let opened = GameFile::of_text(text).expect("a record").named("x").open(0, reading);
    let (replay, notes) = opened.map_err(|problem| problem.one_line())?;
    Ok((replay, notes.iter().map(|note| note.one_line()).collect()))
}

fn read(text: &str) -> Result<(Replay, Vec<String>), String> {
    read_in(text, Reading::default())
}

fn replay(text: &str) -> Replay {
    read(text).unwrap().0
}

/// After saving and reading it again.
fn end(replay: &Replay) -> State {
    Replay::parse(&replay.to_ron()).unwrap().check().unwrap().state
}

fn actions(replay: &Replay) -> Vec<Action> {
    replay.actions.iter().map(|entry| entry.action).collect()
}

fn exported(replay: &Replay) -> String {
    replay.to_pgn().or_else(|_| replay.to_pdn()).unwrap()
}

#[test]
fn a_bare_list_is_gomoku_unless_it_is_ten_legal_moves_of_reversi() {
    for text in [TEN_MOVES, "F5 D6 C3 D3 C4 F4 F6 B4 F3 E6", "1. f5 d6 2. c3 d3\n3. c4;f4, f6 b4 f3 e6"] {
        assert_eq!(
            (&*replay(text).bundle.level.id, actions(&replay(text))[0]),
            ("games/reversi", place(5, 6))
        );
    }
    for text in [&TEN_MOVES[..18], "f5d6c3d3c4f4f6b4f3a1"] {
        assert_eq!(replay(text).game, "gomoku");
    }
    let rule = Some(crate::games::gomoku::Rule::Freestyle);
    assert_eq!(read_in(TEN_MOVES, Reading { rule, level: None }).unwrap().0.game, "gomoku");
    let level = Script { id: "mine".into(), ..Shipped::Reversi.level() };
    let short = read_in("f5d6", Reading { rule: None, level: Some(&level) }).unwrap().0;
    assert_eq!((&*short.bundle.level.id, actions(&short)), ("mine", vec![place(5, 6), place(6, 4)]));
}

#[test]
fn a_pass_in_reversi_may_be_written_or_left_out() {
    let game = |pass: &str| actions(&replay(&format!("[Game \"Othello\"]\n{}", WITH_A_PASS.join(pass))));
    assert_eq!(game("").len(), 9);
    for pass in ["--", " -- ", "PA", " pass "] {
        assert_eq!(game(pass), game(""));
    }
}

#[test]
fn a_file_may_have_a_transcript_on_each_line() {
    let file = GameFile::of_text(&format!("{TEN_MOVES}\n\n{TEN_MOVES}e3 33-31\n{TEN_MOVES}a1\n"))
        .unwrap()
        .named("x");
    assert_eq!(end(&file.open(1, Reading::default()).unwrap().0).winning_side(), Some(Side::Black));
    let refusal = file.open(2, Reading::default()).unwrap_err().one_line();
    assert_eq!((file.count(), &*refusal), (3, "x:4: move 11 (a1) is illegal: it flips no disc"));
}

#[test]
fn pente_has_no_column_i_and_captures_pairs() {
    let game = replay(include_str!("../../../../tests/data/faults/pente.pgn"));
    assert_eq!(actions(&game)[..3], [place(10, 10), place(10, 11), place(8, 10)]);
    assert_eq!((&*game.bundle.level.id, end(&game).board.tiles().count()), ("games/pente", 4));
    let named = replay("[Game \"Pente\"]\n[Player 1 Name \"ann\"]\n[Player 2 Name \"bo\"]\n1. K10 1-0");
    assert_eq!(
        (end(&named).winning_side(), named.players),
        (Some(Side::Black), ["ann", "bo"].map(Occupant::named).to_vec())
    );
}

#[test]
fn comments_variations_and_marks_change_no_move() {
    let plain = actions(&replay("1. 11-15 22-18 2. 15x22 25x18"));
    assert_eq!(plain[0], Action::Move((6, 3).into(), (5, 4).into()));
    for text in [
        "{ A preface }\n[Event \"a \"b\" ]\"] [Round \"1\"]\n1.11-15! {the (best} 22-18 $2 ; 9-14\n2.15x22 2...25x18?! *",
        "From: Ann\n\n[Event “x”]\n1. 11-15 (1. 9-14 (1. 9-13) {)} 1-0) 22-18 2. 15- 22 25:18",
        "11-15, 22-18, 15×22, 25x18",
    ] {
        assert_eq!(actions(&replay(text)), plain, "{text}");
    }
    assert!(read("1. 11-15 (1. 9-14) 22-18").unwrap().1[0].contains("without its variations"));
}

#[test]
fn a_run_of_jumps_may_be_written_in_full_or_by_its_ends() {
    let from = |moves: &str| read(&format!("[FEN \"W:W26,32:B22,14,6,4\"]\n1... {moves}"));
    let long = from("26x17x10x1").unwrap().0;
    assert_eq!((actions(&long).len(), end(&long).board.tiles().count()), (3, 3));
    for short in ["26x1", "26-1", "26x10x1"] {
        assert_eq!(actions(&from(short).unwrap().0), actions(&long));
    }
    assert!(from("26x17 4-8").unwrap_err().ends_with("the piece can jump on, and so must"));
    let two_ways = |moves: &str| read(&format!("[FEN \"W:W26:B22,14,23,15,4\"]\n1... {moves}"));
    assert!(two_ways("26x10").unwrap_err().contains("two different runs of jumps"));
    assert_ne!(end(&two_ways("26x17x10").unwrap().0).board, end(&two_ways("26x19x10").unwrap().0).board);
}

#[test]
fn a_set_up_position_has_its_kings_and_its_player_to_move() {
    let game = replay("[GameType \"21\"]\n[FEN \"W:WK5,30-32:BK29,1.\"]\n1... 5-9 2. 29-25");
    let state = end(&game);
    assert_eq!(
        (&*game.bundle.level.id, state.side_to_move(), state.board.tiles().count()),
        ("games/checkers", Side::White, 6)
    );
    assert!(exported(&game).contains("[FEN \"W:WK5,30,31,32:B1,K29\"]\n\n1. ... 5-9 2. 29-25 *"));
    let corner = replay(&format!("[Game \"Othello\"]\n[FEN \"OX{} O\"]\nc1", "-".repeat(62)));
    assert_eq!(end(&replay(&exported(&corner))).winning_side(), Some(Side::White));
}

#[test]
fn the_recorded_result_ends_a_game_that_its_moves_leave_open() {
    for moves in ["", "1. 11-15", "1. 11-15 22-18"] {
        for (result, status, winner) in [
            ("1-0", Status::Won, Some(Side::Black)),
            ("0-2", Status::Won, Some(Side::White)),
            ("1/2-1/2", Status::Drawn, None),
            ("1-1", Status::Drawn, None),
            ("*", Status::Playing, None),
        ] {
            let (game, notes) = read(&format!("[GameType \"21\"]\n{moves} {result}")).unwrap();
            for state in [end(&game), end(&replay(&exported(&game)))] {
                assert_eq!(
                    (state.status(), state.winning_side(), notes.len()),
                    (status, winner, 0),
                    "{moves} {result}"
                );
            }
        }
    }
    assert_eq!(end(&replay("1. 11-15 1-0")).outcome, Some(Outcome::won_by(Side::Black, Reason::Resigned)));
    assert!(read("[Result \"1-0\"]\n1. 11-15").unwrap().1[0].starts_with("x:2: the moves stop here"));
    let (_, notes) = read("[FEN \"B:W18:B15\"]\n1. 15x22 0-1").unwrap();
    assert_eq!(notes, ["x:2: the moves do not give the recorded result, 0-1"]);
}

#[test]
fn what_is_wrong_is_told_with_its_line() {
    for (text, complaint) in [
        ("[Result \"33-31\"]\n1. F5 D6\n2. A1", "x:3: move 3 (A1) is illegal: it flips no disc"),
        ("[Result \"33-31\"]\n1. F5 F5", "x:2: move 2 (F5) is illegal: that point is taken"),
        ("[Result \"33-31\"]\n1. F5 --", "x:2: move 2 (--) is illegal: a player who has a move may not pass"),
        ("[Game \"Pente\"]\n1. K10\nI10", "x:3: move 2 (I10) is illegal: it is not a point of the board"),
        ("[Game \"Pente\"]\n1. K20", "x:2: move 1 (K20) is illegal: it is not a point of the board"),
        ("1. 11-15 22-18\n2. 9-13", "x:2: move 3 (9-13) is illegal: a piece can jump, and so must"),
        ("1. 22-18", "x:1: move 1 (22-18) is illegal: the player to move has no piece on that square"),
        ("1. 11-18", "x:1: move 1 (11-18) is illegal: the rules do not allow it"),
        ("1. 11-15 22-38", "x:1: move 2 (22-38) is illegal: a move is squares from 1 to 32"),
        ("1. 11-15\n{ 22-18", "x:2: this comment has no closing `}`"),
        ("1. 11-15\n( 22-18", "x:2: this variation has no closing `)`"),
        ("[GameType \"21\"]\n[FEN \"W:W40:B1\"]", "x:2: the position in this `FEN` tag cannot be read"),
        ("[White \"a\"]\n1. e4 e5 2. Nf3", "x: this is a record of chess"),
        (
            "1. 32-28 19-23 2. 28x19 14x23 3. 37-32",
            "x: this is a record of international or Russian draughts",
        ),
        ("[Event \"a\"]\n1. c3-d4 f6-e5", "x: this is a record of international or Russian draughts"),
        ("[Game \"Keryo-Pente\"]\n1. K10", "x: this is a record of Keryo-Pente"),
        ("(;GM[2]SZ[8];B[fe])", "x: this is a record of Othello (SGF, GGF)"),
    ] {
        let said = read(text).unwrap_err();
        assert!(said.starts_with(complaint), "{said}");
    }
}

#[test]
fn a_broken_game_costs_its_file_no_other_game() {
    let text = "[Event \"a\"]\n[Black \"Ann\"]\n[Date \"1841.??.??\"]\n1. 11-15 { open\n\n[Event \"b\"]\n1. 9-14 1-0\n1. 9-13\n9-14 *";
    let file = GameFile::of_text(text).unwrap().named("x");
    let outcome = |index| file.open(index, Reading::default()).map(drop).map_err(|problem| problem.line);
    assert_eq!((file.count(), [0, 1, 2].map(outcome)), (3, [Err(Some(4)), Ok(()), Err(Some(9))]));
    assert_eq!(
        [&*file.heading(0).title, &file.heading(0).date, &file.heading(1).result],
        ["Ann – ?", "1841", "1-0"]
    );
}

#[test]
fn random_games_read_back_as_they_were_played() {
    let mut rng = Rng::for_search(4);
    for shipped in [Shipped::Reversi, Shipped::Pente, Shipped::Checkers] {
        for length in [0, 7, 30, 400] {
            let mut start = super::Start::usual(shipped.level());
            start
                .options
                .extend((shipped == Shipped::Pente && length > 7).then(|| ("size".into(), "13".into())));
            let mut referee = start.begin().unwrap();
            for _ in 0..length {
                let legal = referee.legal_actions();
                if !legal.is_empty() {
                    referee.apply(Millis(0), legal[rng.below(legal.len())]).unwrap();
                }
            }
            let players = [Occupant::named("A \"n\" \\ ]"), Occupant::Human];
            let played = Replay::of(&referee, &Meta { players: players.into(), ..Meta::now(Origin::Played) });
            let (again, notes) = read(&exported(&played)).unwrap();
            assert_eq!((actions(&again), &again.players, notes), (actions(&played), &played.players, vec![]));
            assert_eq!(end(&again).status(), referee.state().status());
        }
    }
    assert_eq!(replay(TEN_MOVES).to_reversi_transcript().unwrap().unwrap(), TEN_MOVES);
    assert!(replay(TEN_MOVES).to_pdn().unwrap_err().message.contains("it is not Checkers"));
}

/// Every game of the file, each checked against its `Result` and read back from its own export.
fn public_games(name: &str) -> Vec<(Replay, Vec<String>)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/public").join(name);
    let file = GameFile::of_bytes(&path, &std::fs::read(&path).unwrap()).unwrap().unwrap();
    let open = |index| {
        let (game, notes) = file.open(index, Reading::default()).unwrap_or_else(|why| panic!("{why}"));
        let (again, result) = (replay(&exported(&game)), file.heading(index).result.clone());
        assert_eq!((actions(&again), &again.players), (actions(&game), &game.players));
        assert!(!game.players.contains(&Occupant::Human));
        assert!(
            exported(&again).contains(&format!("[Result \"{result}\"]")),
            "game {} ended {result}",
            index + 1
        );
        (game, notes.iter().map(|note| note.one_line()).collect())
    };
    (0..file.count()).map(open).collect()
}

#[test]
#[ignore = "needs ../shared/public"]
fn public_data_othello_games_have_their_passes_and_counts_of_discs() {
    let games = public_games("WTH_2021.pgn");
    let has_pass = |game: &Replay| {
        game.resume().unwrap().movers().collect::<Vec<_>>().windows(2).any(|two| two[0] == two[1])
    };
    assert_eq!((games.len(), games.iter().filter(|(game, ..)| has_pass(game)).count()), (320, 209));
    assert!(games.iter().all(|(_, notes)| notes.is_empty()));
}

#[test]
#[ignore = "needs ../shared/public"]
fn public_data_draughts_games_have_their_results() {
    let games = public_games("OCA_2.0.pdn");
    let drawn = games.iter().filter(|(game, ..)| end(game).status() == Status::Drawn).count();
    assert_eq!((games.len(), drawn), (43, 23));
    assert!(games.iter().all(|(_, notes)| notes.is_empty()));
}

use std::io::{BufReader, Cursor, Write};
use std::time::Duration;

use super::*;
use crate::rules::Rng;

fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve(Cursor::new([b"INFO timeout_turn 0\n", input.as_ref()].concat()), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

fn first_words(input: &str) -> Vec<String> {
    replies(input).iter().map(|reply| wire::split_word(reply).0).collect()
}

#[test]
fn any_line_ending_and_letter_case_will_do() {
    assert_eq!(replies("start 20\rBegin\r\n\n  restart \nEND\nABOUT\n"), ["OK", "10,10", "OK"]);
    assert!(replies("ABOUT")[0].starts_with(r#"name="Lianlian", version=""#));
}

#[test]
fn board_takes_colours_from_the_counts_and_x_is_the_column() {
    let ours = "1,0,1\n2,0,1\n3,0,1\n5,0,1\n6,0,1\n";
    let theirs = "0,9,2\n2,9,2\n4,9,2\n6,9,2\n8,9,2\n";
    let reply = |rule: u8, extra: &str| {
        replies(format!("START 15\nINFO rule {rule}\nBOARD\n{theirs}{ours}{extra}DONE")).remove(1)
    };
    assert_eq!(reply(0, ""), "4,0");
    assert_ne!(reply(4, ""), "4,0", "an overline is forbidden to Black");
    assert_eq!(reply(4, "10,9,2\n"), "4,0", "but wins for White");
    assert_ne!(reply(0, "4,0,3\n"), "4,0", "a wall is no point");
}

#[test]
fn a_six_wins_under_rule_8_but_not_under_rule_9() {
    let stones = "2,7,1\n0,0,2\n3,7,1\n0,3,2\n4,7,1\n0,12,2\n6,7,1\n14,0,2\n7,7,1\n14,14,2\n";
    let reply = |rule: u8| replies(format!("START 15\nINFO rule {rule}\nBOARD\n{stones}DONE")).remove(1);
    assert_eq!(reply(8), "5,7");
    assert_ne!(reply(9), "5,7");
}

#[test]
fn end_stops_a_search_and_nothing_more_is_said() {
    let ((heard, mut manager), (answers, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let engine = std::thread::spawn(move || serve(BufReader::new(heard), output));
    let mut answers = wire::lines(BufReader::new(answers));
    manager
        .write_all(b"START 20\nINFO timeout_turn 600000\nBOARD\n9,9,1\n10,10,2\n9,11,1\n9,10,2\nDONE\n")
        .unwrap();
    assert_eq!(answers.next().unwrap(), "OK");
    std::thread::sleep(Duration::from_millis(200));
    manager.write_all(b"END\n").unwrap();
    assert_eq!(answers.next(), None);
    engine.join().unwrap().unwrap();
}

#[test]
fn takeback_frees_a_point() {
    let input = "START 15\nBEGIN\nTURN 7,7\nTAKEBACK 7,7\nTAKEBACK 7,7\nTURN 7,7";
    assert_eq!(first_words(input)[1..5], ["7,7", "ERROR", "OK", "ERROR"]);
    assert!(wire::numbers::<2>(&replies(input)[5]).is_some());
}

#[test]
fn mistakes_are_reported_and_change_nothing() {
    let input = "BEGIN\nSTART 4\nSTART 27\nRECTSTART 9,7\nFOO\nINFO colour red\nINFO rule x\nBEGIN\n\
                 TURN 9,0\nBOARD\n4,3,1\n4,3,2\nDONE\nBEGIN";
    let expected = ["ERROR", "ERROR", "ERROR", "OK", "UNKNOWN", "ERROR", "ERROR", "ERROR", "4,3"];
    assert_eq!(first_words(input), expected);
}

#[test]
fn swap2_opens_with_three_stones_and_takes_a_winning_black() {
    let answers =
        replies("START 15\nSWAP2BOARD\nDONE\nINFO timeout_turn 50\nSWAP2BOARD\n7,7\n0,0\n8,7\nDONE");
    assert_eq!(answers[1].split(' ').filter_map(wire::numbers::<2>).count(), 3);
    assert_eq!(answers[2], "SWAP");
}

#[test]
fn thinking_stays_inside_the_turn_and_the_game() {
    let ms = Duration::from_millis;
    assert_eq!(Clock { turn: ms(100), left: None }.thinking_time(), ms(83));
    assert_eq!(Clock { turn: ms(30_000), left: Some(ms(1600)) }.thinking_time(), ms(83));
    assert!(Clock { turn: ms(5000), left: Some(ms(0)) }.thinking_time() < ms(1));
}

#[test]
fn mutated_sessions_never_panic_and_get_only_protocol_replies() {
    let session = b"START 9\nINFO rule 4\nINFO max_memory 83886080\nINFO time_left 900\nBEGIN\nTURN 3,3\nTAKEBACK 3,3\n\
        BOARD\n1,1,1\n2,2,2\n0,8,3\nDONE\nRECTSTART 5,26\nPLAY 4,25\nSWAP2BOARD\n1,1\n2,2\n3,3\nDONE\nRESTART\nABOUT\n";
    let mut rng = Rng::for_search(1);
    for _ in 0..500 {
        let mut input = session.to_vec();
        for _ in 0..=rng.below(6) {
            let (at, from) = (rng.below(input.len()), rng.below(session.len() - 12));
            match rng.below(4) {
                0 => input[at] = rng.next_u32() as u8,
                1 => input[at] = b"0123456789,- \r\n"[rng.below(15)],
                2 => _ = input.remove(at),
                _ => _ = input.splice(at..at, session[from..from + rng.below(12)].iter().copied()),
            }
        }
        for reply in replies(&input) {
            let is_word =
                ["OK", "ERROR ", "UNKNOWN ", "SWAP", "name="].iter().any(|word| reply.starts_with(word));
            let is_moves = reply.split(' ').all(|point| wire::numbers::<2>(point).is_some());
            assert!(is_word || is_moves, "{reply:?} to {:?}", String::from_utf8_lossy(&input));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_program_is_restarted_before_a_position_that_does_not_follow_from_the_last() {
    use crate::games::gomoku::{Lines, Rule};
    use crate::model::{Board, Side};

    let board = Board::drawn(".....\n.....\n..#..\n.....\n.....");
    let lines = Lines { rule: Rule::Standard, win_length: 5 };
    let query = crate::search::gomoku::Query::new(board, lines, Side::Black);
    for (refuses, expected) in
        [(false, "START 5 BOARD RESTART BOARD"), (true, "START 5 BOARD RESTART START 5 BOARD")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pbrain-restarts");
        let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/engines/pbrain-restarts");
        std::os::unix::fs::symlink(mock, &path).unwrap();
        if refuses {
            std::fs::write(folder.path().join("refuse"), "").unwrap();
        }
        let program =
            Program::launch_for(&crate::content::Home::at(folder.path()), &path, Rival::Person).unwrap();
        for _ in 0..2 {
            program.talk().ask(&query, Clock { turn: Duration::from_secs(60), left: None }).unwrap();
        }
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        let commands: Vec<_> =
            log.lines().filter(|line| line.contains("START") || *line == "BOARD").collect();
        assert_eq!(commands.join(" "), expected);
        assert!(log.contains("INFO rule 3\n") && log.contains("INFO game_type 0\n"), "{log}");
    }
}

//! Cut, edited and newer replays, and share codes.

use super::{complaint, record};
use crate::model::{Action, Millis};
use crate::referee::fixtures::{pair, start};
use crate::replay::{MAX_REPLAY_BYTES, Replay};

fn sample() -> String {
    let mut referee = start("return { layout = '1 1 2 2 3 3', time_limit = 60 }", 7);
    let first = pair(1, 1, 1, 2);
    for (at, action) in [(100, first.as_hint().unwrap()), (200, first), (300, Action::Shuffle)] {
        referee.apply(Millis(at), action).unwrap();
    }
    referee.advance(Millis(900)).unwrap();
    record(&referee).to_ron()
}

fn edited(from: &str, to: &str) -> String {
    let text = sample();
    assert!(text.contains(from), "no {from} in {text}");
    complaint(&text.replacen(from, to, 1)).unwrap_or_else(|| panic!("{from} → {to} went unnoticed"))
}

fn line_of(part: &str) -> usize {
    sample().lines().position(|line| line.contains(part)).unwrap() + 1
}

#[test]
fn each_edit_is_caught_at_its_line() {
    for (from, to, cause) in [
        ("format: 1", "format: 99, novelty: []", "needs a newer Lianlian"),
        ("at: 200", "at: 201", "action 2 (match 1 1 1 2, at 201 ms) differs"),
        ("at: 200", "at: 50", "action 2 (match 1 1 1 2, at 50 ms) is refused"),
        ("Match((1, 1), (1, 2))", "Match((1, 2), (1, 1))", "action 2 "),
        ("Match((1, 1), (1, 2))", "Match((1, 1), (1, 3))", "not alike"),
        ("Hint((1, 1), (1, 2))", "Hint((1, 3), (1, 4))", "action 1 "),
        ("order: [", "order: [9, ", "action 3 (shuffle, at 300 ms) shuffles the tiles differently"),
        ("status: playing", "status: won", "the game is playing, but the record says won"),
        ("score: 100", "score: 900", "the score is 100, but the record says 900"),
        ("clock: 900", "clock: 250", "the clock is 300"),
        ("clock: 900", "clock: 86400001", "limit of 24 hours"),
        ("clock: 900", "clok: 900", "cannot be read"),
    ] {
        let complaint = edited(from, to);
        assert!(
            complaint.starts_with(&format!("x.ron:{}: ", line_of(from))) && complaint.contains(cause),
            "{complaint}"
        );
    }
}

#[test]
fn edits_that_only_a_hash_shows_are_caught() {
    let hint_line = sample().lines().find(|line| line.contains("Hint")).unwrap().to_owned();
    for (from, to, cause) in [
        ("seed: 7", "seed: 8", "its seed or its scripts differ"),
        ("time_limit = 60", "time_limit = 90", "its seed or its scripts differ"),
        ("\"1 1 2 2 3 3\"", "\"1 1 3 3 2 2\"", "the recorded board is not"),
        ("clock: 900", "clock: 800", "ends differently"),
        ("origin: Played", "origin: Imported", "ends differently"),
        (&hint_line, "", "action 1 (match"),
    ] {
        assert!(edited(from, to).contains(cause), "{}", edited(from, to));
    }
}

#[test]
fn a_replay_cut_anywhere_is_refused() {
    let text = sample();
    for length in 1..text.len() - 1 {
        let complaint = complaint(&text[..length]).unwrap();
        assert!(complaint.contains("cut short"), "{length}: {complaint}");
    }
}

#[test]
fn line_ends_a_mark_and_comments_change_nothing() {
    assert_eq!(complaint(&format!("\u{feff}// my best\n{}", sample()).replace('\n', "\r\n")), None);
}

#[test]
fn the_size_limits_hold_from_both_sides() {
    let padded = |length: u64| sample() + &" ".repeat(length as usize - sample().len());
    assert_eq!(complaint(&padded(MAX_REPLAY_BYTES)), None);
    assert!(complaint(&padded(MAX_REPLAY_BYTES + 1)).unwrap().contains("limit of 16 MiB"));

    let source = "return {}";
    let text = record(&start(&format!("{source}{}", " ".repeat((1 << 20) - source.len())), 1)).to_ron();
    assert_eq!(complaint(&text), None);
    assert!(complaint(&text.replace(source, "return { }")).unwrap().contains("limit of 1 MiB"));
}

#[test]
fn a_share_code_survives_wrapping_quoting_and_chatter() {
    let code = Replay::parse(&sample()).unwrap().share_code();
    let wrapped: Vec<_> = code.as_bytes().chunks(7).map(|line| String::from_utf8_lossy(line)).collect();
    for pasted in [format!("> {}", wrapped.join("\r\n> ")), format!("Try lianlian: (“`{code}`”). Bye!")] {
        assert_eq!(Replay::from_text(&pasted).unwrap().0.to_ron(), sample());
    }
}

#[test]
fn a_damaged_or_newer_share_code_says_so() {
    let code = Replay::parse(&sample()).unwrap().share_code();
    for length in "lianlian2:".len()..code.len() - 1 {
        assert!(complaint(&code[..length]).unwrap().contains("cut short or damaged"), "{length}");
    }
    assert!(complaint(&code.replace("lianlian2:", "lianlian3:")).unwrap().contains("newer Lianlian"));
}

#[test]
fn a_share_code_cannot_unpack_past_the_limit() {
    let mut replay = Replay::parse(&sample()).unwrap();
    replay.game = " ".repeat(MAX_REPLAY_BYTES as usize);
    assert!(complaint(&replay.share_code()).unwrap().contains("limit of 16 MiB"));
}

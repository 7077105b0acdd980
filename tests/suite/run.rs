//! `run`, against its contract.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn play(source: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", source);
    sandbox.feed(&["run", "level.lua", "--json"], input).exits(0).json()
}

fn column(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[test]
fn a_match_prints_the_state_and_its_path() {
    let lines = play("return { layout = { '1 2 # 1', '2 3 3 .' } }", "wait 1500\nmatch 1 1 1 4");
    let expected = json!({
        "ok": true, "status": "playing", "board": [[0, 2, -1, 0], [2, 3, 3, 0]], "score": 100,
        "time_ms": 1500, "stuck": false, "path": [[1, 1], [0, 1], [0, 4], [1, 4]], "player": 1, "winners": [],
    });
    assert_eq!((lines.len(), &lines[2]), (3, &expected));
}

#[test]
fn every_bad_line_gets_one_refusal_and_the_game_goes_on() {
    let overlong = format!("wait {}", "0".repeat(4092));
    let bad = [
        "",
        "mach",
        "match 1 1",
        "match 1 1 1 3",
        "match 1 1 1 300",
        "place 1 1",
        "ai",
        "undo",
        "wait 86400001",
    ];
    let mut input = format!("{}\n{overlong}\n", bad.join("\r\n")).into_bytes();
    input.extend(b"\xff\x00\x1b\n");
    input.extend(format!("{}\n\u{feff}match 1 1 1 2", &overlong[..4096]).bytes());
    let lines = play("return { layout = '1 1 2 2' }", input);
    assert_eq!(lines.len(), bad.len() + 5);
    for line in &lines[1..bad.len() + 3] {
        assert!(
            line["ok"] == false && line["error"].is_string() && line["board"] == lines[0]["board"],
            "{line}"
        );
    }
    assert_eq!(column(&lines[bad.len() + 3..], "ok"), json!([true, true]));
}

#[test]
fn the_text_says_what_the_computer_played() {
    let ran = Sandbox::new().feed(&["run", "games/checkers", "--seed", "1"], "ai 1\n").exits(0);
    assert!(ran.stdout.contains("The computer played: move 6 "), "{}", ran.stdout);
}

#[test]
fn following_the_hints_wins_classic_and_its_share_code_is_short() {
    let sandbox = Sandbox::new();
    let args = ["run", "classic", "--seed", "18446744073709551615", "--json", "--record", "game.ron"];
    let mut input = String::from("shuffle\n");
    for step in 0..25 {
        input += &format!("wait {}\nhint\n", 1000 + step * 137 % 900);
        let hint = sandbox.feed(&args, &input).exits(0).json().pop().unwrap()["hint"].clone();
        let pair = format!(
            "wait {}\nmatch {} {} {} {}\n",
            300 + step * 71 % 500,
            hint[0][0],
            hint[0][1],
            hint[1][0],
            hint[1][1]
        );
        // A hint for every pair, and second thoughts about some, make a long record.
        input += &if step % 3 == 1 { format!("{pair}undo\n{pair}") } else { pair };
    }
    let last = sandbox.feed(&args, &input).exits(0).json().pop().unwrap();
    assert_eq!((&last["status"], &last["score"]), (&json!("won"), &json!(2500)));

    let code = lianlian::Replay::read(sandbox.path("game.ron")).unwrap().share_code();
    assert!(code.len() < 2000, "{}", code.len());
    assert_eq!(sandbox.run(&["verify", "--json", &code]).exits(0).json()[0]["score"], 2500);
}

#[test]
fn a_hint_is_refused_where_nothing_wins_and_marked_where_it_is_unproved() {
    let doomed = play("return { layout = { '1 2 3', '2 1 3' }, max_turns = 1 }", "hint\nmatch 1 3 2 3\nhint");
    assert_eq!(column(&doomed, "ok"), json!([true, false, true, false]));
    assert_eq!(column(&doomed, "stuck"), json!([false, false, true, true]));

    let bent = play(
        "return { layout = '1 1 2 2', hints = 1, can_match = function() return true end }",
        "hint\nhint",
    );
    assert!(bent[1]["ok"] == true && bent[1]["note"].is_null());
    assert_eq!(bent[2]["error"], "No hints are left.");

    let hopeless = play("return { layout = '1 1 2 2', on_match = function(game) game:lose() end }", "hint");
    assert!(hopeless[1]["note"].as_str().unwrap().contains("unproved"));
}

#[test]
fn a_refused_hint_offers_a_shuffle_only_where_one_could_help() {
    let advice = |keys: &str| {
        let source = format!("return {{ layout = {{ '1 2 3', '2 1 3' }}, max_turns = 1, {keys} }}");
        play(&source, "hint")[1]["error"].clone()
    };
    assert_eq!(advice("move_limit = 4"), "No move from here clears the board: shuffle.");
    for keys in ["move_limit = 3", "shuffles = 0"] {
        assert_eq!(advice(keys), "No move from here clears the board.");
    }
}

#[test]
fn gomoku_tells_the_turn_the_forbidden_points_and_the_winner() {
    let stones = ["8 7", "1 1", "8 9", "1 3", "7 8", "1 5", "9 8", "1 7", "8 8"]
        .map(|point| format!("place {point}\n"));
    let lines = play(
        "return { game = 'gomoku', size = 15, rule = 'renju' }",
        stones.concat() + "resign\nundo\nai 2\nhint",
    );
    assert_eq!((&lines[8]["to_move"], &lines[8]["forbidden"]), (&json!("black"), &json!([[8, 8]])));
    assert_eq!(column(&lines[9..], "ok"), json!([false, true, true, true, true]));
    assert_eq!(column(&lines[9..12], "winner"), json!([null, "white", null]));
    assert_eq!((&lines[12]["to_move"], lines[13]["hint"].as_array().unwrap().len()), (&json!("white"), 1));
}

#[test]
fn swap2_is_answered_with_choose() {
    let lines = play(
        "return { game = 'gomoku', opening = 'swap2' }",
        "place 1 1\nplace 2 2\nplace 3 3\nchoose white",
    );
    assert_eq!(column(&lines[3..], "choices"), json!([["black", "white", "two"], null]));
}

#[test]
fn a_script_fault_exits_1_and_keeps_the_replay() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "level.lua",
        "return { layout = '1 1 2 2',\non_match = function(_, m) assert(m.kind == 1) end }",
    );
    let ran = sandbox
        .feed(&["run", "level.lua", "--json", "--record", "r.ron"], "match 1 1 1 2\nmatch 1 3 1 4\nundo");
    assert_eq!(column(&ran.json(), "ok"), json!([true, true, false]));
    assert!(ran.exits(1).stderr.contains("level.lua:2"));
    assert_eq!(sandbox.run(&["verify", "--json", "r.ron"]).exits(0).json()[0]["score"], 100);
}

#[test]
fn without_json_it_draws_the_board_for_a_person() {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", "return { name = '\\27[2JPair', layout = '12 # 12' }");
    let shown = sandbox.feed(&["run", "level.lua"], "help\nmatch 1 1 1 3").exits(0).stdout;
    for part in ["     1  2  3\n 1  12  # 12\n", "wait MS", "You win!"] {
        assert!(shown.contains(part) && !shown.contains('\x1b'), "{shown}");
    }
}

#[test]
fn random_words_get_one_answer_a_line_and_leave_a_replay_that_verifies() {
    let verbs =
        ["match", "match", "place", "place", "wait", "undo", "redo", "shuffle", "choose", "Match", "连", ""];
    let words = [
        "1",
        "2",
        "3",
        "1",
        "2",
        "3",
        "4",
        "0",
        "-1",
        "256",
        "1e9",
        "99999999999999999999",
        "two",
        "\0",
        "1.5",
    ];
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    for source in
        ["return { rows = 4, cols = 4, tiles = 2 }", "return { game = 'gomoku', opening = 'swap2' }"]
    {
        let mut input = String::new();
        for _ in 0..3000 {
            input += verbs[below(verbs.len())];
            (0..below(5)).for_each(|_| input += &format!(" {}", words[below(words.len())]));
            input += "\n";
        }
        let sandbox = Sandbox::new();
        sandbox.write("level.lua", source);
        let args = ["run", "level.lua", "--seed", "1", "--json", "--record", "r.ron"];
        let lines = sandbox.feed(&args, input).exits(0).json();
        assert_eq!(lines.len(), 3001);
        assert!(lines.iter().filter(|line| line["ok"] == true).count() > 50);
        assert_eq!(
            sandbox.run(&["verify", "--json", "r.ron"]).exits(0).json()[0]["board"],
            lines[3000]["board"]
        );
    }
}

#[test]
fn gomoku_shows_both_clocks_the_moves_left_and_what_a_script_bars() {
    let level = "return { game = 'gomoku', time_limit = 10, move_limit = 3,
        can_place = function(_, move) return move.row + move.col > 2 end,
        on_place = function(game) game:add_time(5) game:message('Hello') end }";
    let lines = play(level, "wait 1000\nplace 6 6\nwait 3000");
    assert_eq!(lines[3]["clocks_ms"], json!({ "black": 14_000, "white": 7000 }));
    assert_eq!(column(&lines, "moves_left"), json!([3, 3, 2, 2]));
    assert_eq!(column(&lines, "message"), json!([null, null, "Hello", null]));
    assert_eq!(column(&lines[1..3], "forbidden"), json!([[[1, 1]], []]));
    assert_eq!(lines[2]["barred"], json!([[1, 1]]));
}

#[test]
fn a_replay_is_not_recorded_over_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", "return {}");
    assert!(sandbox.fails(2, &["run", "level.lua", "--record", "level.lua"]).contains("over a Lua file"));
    assert_eq!(sandbox.read("level.lua"), "return {}");
}

/// What `verify --json` says of the game that these lines play.
fn verified(level: &str, input: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.feed(&["run", level, "--seed", "1", "--record", "game.ron"], input).exits(0);
    serde_json::from_str(&sandbox.succeeds(&["verify", "game.ron", "--json"])).unwrap()
}

#[test]
fn a_game_is_assisted_if_the_computer_moved_for_the_player() {
    let won = verified("games/sokoban", &"ai\n".repeat(30));
    assert_eq!((&won["status"], &won["assisted"]), (&json!("won"), &json!(true)));
    for (level, input, is_assisted) in [
        ("gomoku", "place 6 6\nai 1\nplace 1 1\nai 1", false),
        ("gomoku", "ai 1\nplace 1 1\nai 1", false),
        ("gomoku", "place 6 6\nai 1\nai 1", true),
        ("gomoku", "place 6 6\nplace 1 1\nai 1", true),
        ("puzzles/01", "ai 1", true),
    ] {
        assert_eq!(verified(level, input)["assisted"], is_assisted, "{input}");
    }
}

#[test]
fn whoever_is_to_act_answers_and_sides_go_by_their_own_names() {
    let source = include_str!("../data/promotion.lua")
        .replace("players = 2", "players = 2, sides = { 'South', 'North' }");
    let input = "place 1 1\nanswer 2\nai 1\nai 1\nresign";
    let lines = play(&source, input);
    assert_eq!(column(&lines[..5], "to_move"), json!(["black", "black", "white", "white", "black"]));
    assert!(lines[3]["question"].is_object() && lines[4]["question"].is_null());
    assert_eq!((&lines[5]["winner"], &lines[5]["sides"]["white"]), (&json!("white"), &json!("North")));

    let sandbox = Sandbox::new();
    sandbox.write("level.lua", source);
    let text = sandbox.feed(&["run", "level.lua"], input).exits(0).stdout;
    for words in
        ["South (1) to move.", "North (2) to answer.", "The computer played: answer", "North (2) wins."]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(!text.contains("Black") && !text.contains("White"));
}

//! Other games' records and rooms on the command line, and files that are something else.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn sample(name: &str) -> String {
    format!("{}/tests/data/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn verified(sandbox: &Sandbox, file: &str) -> Value {
    let mut found = sandbox.run(&["verify", "--json", file]).exits(0).json().remove(0);
    json!([found["status"].take(), found["moves"].take(), found["board"].take()])
}

#[test]
fn records_become_replays_of_the_shipped_games_and_export_again() {
    let sandbox = Sandbox::new();
    sandbox.write("draughts.txt", "1. 11-15 22-18 2. 15x22 25x18 1/2-1/2");
    for (file, level, outputs) in [
        (sample("reversi.txt"), "games/reversi", ["a.pgn", "a.pos"]),
        (sample("pente.pgn"), "games/pente", ["b.pgn", "b.txt"]),
        ("draughts.txt".into(), "games/checkers", ["c.pdn", "c.html"]),
    ] {
        sandbox.succeeds(&["import", &file, "-o", "game.ron"]);
        assert!(sandbox.read("game.ron").contains(level));
        for output in outputs {
            sandbox.succeeds(&["export", "game.ron", "-o", output]);
            assert_eq!(verified(&sandbox, output), verified(&sandbox, &file), "{output}");
        }
    }
    assert!(
        sandbox
            .fails(1, &["import", "draughts.txt", "-o", "x.ron", "--level", "games/pente"])
            .contains("but the level is Pente")
    );
    assert!(
        sandbox
            .fails(2, &["import", "game.ron", "-o", "x.ron", "--level", "games/pente"])
            .contains("--level")
    );
}

#[test]
fn verify_checks_every_game_of_a_file_and_other_commands_take_one() {
    let sandbox = Sandbox::new();
    sandbox.write("club/three.pdn", "1. 11-15 *\n1. 9-14 22-18 *\n1. 9-18 *\n");
    let ran = sandbox.run(&["verify", "--json", "club"]).exits(1);
    let found: Vec<_> = ran.json().iter().map(|line| json!([line["game"], line["ok"]])).collect();
    assert_eq!(json!(found), json!([[1, true], [2, true], [3, false]]));
    assert!(ran.stderr.contains("three.pdn:3"));
    assert!(
        sandbox.succeeds(&["verify", "club/three.pdn", "--game", "2"]).contains("game 2: playing, 2 moves")
    );

    sandbox.write("two.sgf", "(;B[aa])(;B[bb];W[cc])");
    let first = sandbox.run(&["verify", "--json", "two.sgf"]).exits(0);
    assert!(first.json().len() == 1 && first.stderr.contains("only the first game of 2"));
    assert!(sandbox.succeeds(&["verify", "two.sgf", "--game", "2"]).contains("2 moves"));

    let import = ["import", "club/three.pdn", "-o", "game.ron", "--game"];
    assert!(sandbox.run(&import[..4]).exits(0).stderr.contains("only the first game of 3"));
    assert!(sandbox.succeeds(&[&import[..], &["2"]].concat()).contains("2 moves"));
    assert!(sandbox.fails(1, &[&import[..], &["4"]].concat()).contains("no game 4: this holds 3 games"));
}

#[test]
fn rooms_become_a_pack_in_which_a_solution_plays() {
    let sandbox = Sandbox::new();
    let room = std::fs::read_to_string(sample("room.xsb")).unwrap();
    sandbox.write(
        "set.xsb",
        format!("Title: My \"sheds\"\nAuthor: Ann\n\n{room}\n; Wide\n60#|#@$.55-#|60#\n\n{room}"),
    );
    assert!(sandbox.fails(2, &["import", "set.xsb", "-o", "set.ron"]).contains("-o PACK.zip"));
    let made = sandbox.run(&["import", "set.xsb", "-o", "sheds.zip"]).exits(0);
    assert!(
        made.stdout.contains("My \"sheds\", 2 rooms") && made.stderr.contains("set.xsb:12"),
        "{}",
        made.stderr
    );
    sandbox.succeeds(&["check", "--strict", "--seeds", "1", "sheds.zip"]);
    sandbox.succeeds(&["install", "sheds.zip"]);
    assert!(sandbox.succeeds(&["list", "--json"]).contains("Corridor"));

    sandbox.write("moves.txt", "r2R\n");
    assert!(sandbox.fails(1, &["import", "moves.txt", "-o", "won.ron"]).contains("--level"));
    assert!(sandbox.succeeds(&["verify", "moves.txt", "--level", "sheds/003"]).contains("won, 3 moves"));
    sandbox.succeeds(&["import", "moves.txt", "-o", "won.ron", "--level", "sheds/001"]);
    sandbox.succeeds(&["export", "won.ron", "-o", "won.lurd"]);
    sandbox.succeeds(&["export", "won.ron", "-o", "won.sok"]);
    assert_eq!(
        (sandbox.read("won.lurd").as_str(), verified(&sandbox, "won.sok")),
        ("rRR\n", verified(&sandbox, "won.ron"))
    );
}

#[test]
#[ignore = "needs ../shared/public"]
fn public_data_all_microban_rooms_import_and_load() {
    let sandbox = Sandbox::new();
    let rooms = format!("{}/../shared/public/Microban_155.xsb", env!("CARGO_MANIFEST_DIR"));
    let made = sandbox.run(&["import", &rooms, "-o", "microban.zip"]).exits(0);
    assert_eq!(
        (&*made.stdout, &*made.stderr),
        ("microban.zip: Microban (155 puzzles, revised April, 2000), 155 rooms\n", "")
    );
    assert!(sandbox.succeeds(&["install", "microban.zip"]).contains("155 levels"));
    assert!(sandbox.succeeds(&["list"]).contains("155: The Dungeon"));
    for number in 1..=155 {
        let ran = sandbox.feed(&["run", &format!("microban/{number:03}"), "--json"], "").exits(0);
        assert_eq!(ran.json()[0]["status"], "playing", "room {number}");
    }
}

#[test]
fn links_that_chat_programs_have_changed_still_open() {
    let sandbox = Sandbox::new();
    let games = ["no_stop_then_text", "re_encoded", "wrapped_percent"]
        .map(|name| verified(&sandbox, &sample(&format!("links/{name}.txt"))));
    assert!(games.iter().all(|game| *game == games[0]));
}

#[test]
fn every_command_says_what_a_wrong_file_is() {
    let sandbox = Sandbox::new();
    let zip = std::fs::read(sample("pets.zip")).unwrap();
    for (contents, kind) in [
        (&b"\xff\xd8\xff\xe0\0\x10JFIF"[..], "a picture"),
        (&zip[..zip.len() / 2], "a zip that is cut short or damaged"),
        (b"%PDF-1.4", "a PDF document"),
    ] {
        sandbox.write("it.dat", contents);
        for command in [
            &["check"][..],
            &["install"],
            &["verify"],
            &["watch"],
            &["review"],
            &["import", "-o", "a.ron"],
            &[],
        ] {
            let said = sandbox.run(&[command, &["it.dat"]].concat()).exits(1).stderr;
            assert!(
                said.contains(&format!("this is {kind}, and not ")) && said.contains("it.dat"),
                "{command:?}: {said}"
            );
        }
    }
    assert!(sandbox.fails(1, &["install", &sample("room.xsb")]).contains("lianlian import FILE -o PACK.zip"));
}

#[test]
fn verify_names_the_variable_that_differs_under_another_level() {
    let sandbox = Sandbox::new();
    let level = |step: &str| {
        format!(
            "return {{ api = 2, game = 'board', moves = function() return {{ {{ direction = 'up' }} }} end,
             play = function(game) game.vars.bag = {{ 1, {{ coins = {step} }} }} end }}"
        )
    };
    sandbox.write("old.lua", level("3"));
    sandbox.write("new.lua", level("4"));
    sandbox.write("up.txt", "u");
    sandbox.succeeds(&["import", "up.txt", "--level", "old.lua", "-o", "game.ron"]);
    let said = sandbox.run(&["verify", "game.ron", "--level", "new.lua"]).exits(1).stderr;
    assert!(said.contains("`game.vars.bag[2].coins` is 4 and not 3 after action 1"), "{said}");
}

//! `run` and `check` with many players, choices and secrets.

use serde_json::json;

use crate::support::Sandbox;

/// Each player has one tile that only that one sees. A move reveals it, and loses if its choice says so.
const LEVEL: &str = "return { api = 3, game = 'board', players = { 2, 4 }, layout = '1 2 3 4',
  on_start = function(game) for p = 1, game:players() do game:show_to(1, p, p) end end,
  moves = function(game) return { { to = { 1, game:player() }, choice = 'Stay' }, { to = { 1, game:player() }, choice = 0 } } end,
  play = function(game, move)
    game:show_to(move.to, 'all')
    game:add_score(game:roll(1))
    if move.choice == 0 then game:lose() end
    assert(game:players() < 4)
  end }";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", LEVEL);
    sandbox
}

#[test]
fn run_names_the_player_and_the_winners_and_its_record_verifies() {
    let sandbox = sandbox();
    let arguments = ["run", "level.lua", "--json", "--players", "3", "--record", "game.ron"];
    let lines = sandbox.feed(&arguments, "place 1 1\nplace 1 1 STAY\nplace 1 2 0\nresign\n").exits(0).json();
    let column = |key: &str| json!(Vec::from_iter(lines.iter().map(|line| &line[key])));
    assert_eq!(lines[0]["legal"], json!(["place 1 1 Stay", "place 1 1 0"]));
    assert_eq!(
        (&lines[0]["board"], &lines[1]["error"]),
        (&json!([[1, 2, 3, 4]]), &json!("That move needs a choice."))
    );
    assert_eq!((column("player"), column("winners")), (json!([1, 1, 2, 3, 3]), json!([[], [], [], [], [1]])));
    assert_eq!(
        [&lines[3]["out"], &lines[3]["scores"], &lines[3]["dice"]],
        [&json!([2]), &json!([1, 1, 0]), &json!([1])]
    );
    let verified = sandbox.feed(&["verify", "game.ron", "--json"], "").exits(0).json();
    assert_eq!(verified[0]["winners"], json!([1]));
}

#[test]
fn run_as_one_player_prints_only_that_view() {
    let sandbox = sandbox();
    let arguments = ["run", "level.lua", "--players", "3", "--as", "2", "--seed", "4711", "--json"];
    let lines = sandbox.feed(&arguments, "hint\nplace 1 1 Stay\n").exits(0).json();
    assert_eq!(
        [&lines[0]["board"], &lines[0]["legal"], &lines[1]["ok"]],
        [&json!([[-2, 2, -2, 4]]), &json!([]), &json!(false)]
    );
    assert_eq!(
        [&lines[2]["board"], &lines[2]["legal"]],
        [&json!([[1, 2, -2, 4]]), &json!(["place 1 2 Stay", "place 1 2 0"])]
    );
    let text = sandbox.feed(&arguments[..8], "").exits(0).stdout;
    assert!(text.contains('?') && !text.contains("4711"), "{text}");
    assert!(
        sandbox
            .feed(&["run", "level.lua", "--as", "3"], "")
            .exits(2)
            .stderr
            .contains("this game has 2 players")
    );
    assert!(
        sandbox
            .feed(&["run", "level.lua", "--players", "5"], "")
            .exits(1)
            .stderr
            .contains("for 2 to 4 players, not 5")
    );
}

#[test]
fn check_plays_every_count_of_players() {
    let sandbox = sandbox();
    sandbox.feed(&["check", "level.lua", "--seeds", "1", "--players", "3"], "").exits(0);
    let ran = sandbox.feed(&["check", "level.lua", "--seeds", "1"], "").exits(1);
    let told = ran.stdout + &ran.stderr;
    assert!(told.contains("level.lua:8") && told.contains("--players 4"), "{told}");
}

#[test]
fn check_says_how_each_seat_fares_when_the_computer_plays_itself() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "third.lua",
        "return { api = 3, game = 'board', players = 3, layout = '. . .', moves = function(game, add) add('empty') end,
           play = function(game, move) game:set(move.to, 1) if game:count() == 3 then game:win() end end }",
    );
    let arguments = ["check", "third.lua", "--seeds", "1", "--games", "6"];
    let text = sandbox.succeeds(&arguments);
    let expected = "  in 6 games of the computer against itself the length is 3 moves, player 1 wins 0% ± 25, \
        player 2 wins 0% ± 25, player 3 wins 100% ± 25, draws 0%\n  in 3 games against weaker play the stronger player wins 33% ± 37\n";
    assert!(text.ends_with(expected), "{text}");
    let report = sandbox.run(&[&arguments[..], &["--json"]].concat()).json().remove(0);
    assert_eq!(report["self_play"]["wins"][2]["share"], 1.0);
    assert!(!sandbox.succeeds(&["check", "third.lua", "--seeds", "1", "--games", "0"]).contains("computer"));
}

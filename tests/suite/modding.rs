//! An author's loop, and every example in the modding docs.

use crate::support::Sandbox;

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[track_caller]
fn passes_without_a_warning(place: &Sandbox, path: &str) {
    let ran = place.run(&["check", path, "--seeds", "3", "--games", "0"]).exits(0);
    assert_eq!(ran.stderr, "", "{path}");
}

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("docs/making/{name}.md")).unwrap()
}

/// Does all that a tutorial says. A block of Lua that starts with a file's name is that whole file, and
/// any other holds entries to add to the last file's table.
fn follow(tutorial: &str) -> Sandbox {
    let (place, mut file) = (Sandbox::new(), "");
    for (language, text) in blocks(tutorial) {
        if language == "lua" {
            if let Some(name) = text.lines().next().unwrap().strip_prefix("-- ") {
                file = name;
                place.write(file, text);
            } else {
                place.write(file, format!("{}{text}}}\n", place.read(file).strip_suffix("}\n").unwrap()));
            }
            passes_without_a_warning(&place, file);
            continue;
        }
        for line in text.lines() {
            let mut words: Vec<_> = line.strip_prefix("lianlian ").unwrap().split(' ').collect();
            if words[0] == "play" {
                // It gets as far as the window, and then the same game is played without one.
                assert!(place.fails(1, &words).contains("lianlian run"), "{line}");
                words.truncate(words.iter().position(|word| *word == "--theme").unwrap_or(words.len()));
                words[0] = "run";
                words.extend(["--record", "game.ron"]);
            }
            assert!(
                !place.feed(&words, "hint\nshuffle\nwait 2000\n").exits(0).stderr.contains("warning"),
                "{line}"
            );
        }
    }
    place
}

#[test]
fn the_modding_tutorial_works_from_top_to_bottom() {
    let place = follow(&page("modding"));
    let stranger = Sandbox::new();
    stranger.write("game.ron", place.read("game.ron"));
    assert!(place.read("game.ron").contains("Match another kind first."));
    stranger.succeeds(&["verify", "game.ron"]);
    passes_without_a_warning(&place, "frost.zip");
}

#[test]
fn the_board_game_tutorial_ends_with_a_game_in_which_a_first_capture_earns_a_move() {
    let place = follow(&page("board-games"));
    let moves = "move 5 1 4 1\nmove 2 2 3 2\nmove 4 1 3 2\nmove 3 2 2 3\n";
    let states = place.feed(&["run", "race.lua", "--json"], moves).exits(0).json();
    assert_eq!(Vec::from_iter(states.iter().map(|state| &state["player"])), [1, 2, 1, 1, 2]);
    assert_eq!(states[0]["sides"]["black"], "Frog");
}

#[test]
fn the_chinese_tutorials_have_the_same_steps_and_examples() {
    for name in ["modding", "board-games"] {
        let pages = [page(name), page(&format!("{name}.zh"))];
        let [english, chinese] = pages
            .each_ref()
            .map(|page| Vec::from_iter(page.split("\n## ").map(|step| Vec::from_iter(blocks(step)))));
        assert_eq!(chinese, english);
    }
}

#[test]
fn each_whole_example_in_the_readmes_and_the_references_passes_check() {
    let readmes = ["README.md", "docs/README.zh.md"].map(|name| std::fs::read_to_string(name).unwrap());
    let pages = [readmes.concat(), page("lua"), page("board-reference"), page("boards")].concat();
    let examples =
        Vec::from_iter(blocks(&pages).filter(|(_, text)| text.lines().any(|line| line == "return {")));
    assert!(examples.len() >= 13);
    let place = Sandbox::new();
    for (_, text) in examples {
        place.write("example.lua", text);
        passes_without_a_warning(&place, "example.lua");
    }
}

#[test]
fn the_replay_in_the_manual_verifies() {
    let (place, page) = (Sandbox::new(), std::fs::read_to_string("docs/code/replay-format.md").unwrap());
    place.write("game.ron", blocks(&page).find(|(language, _)| *language == "ron").unwrap().1);
    assert_eq!(place.run(&["verify", "game.ron", "--json"]).exits(0).json()[0]["score"], 200);
}

#[test]
fn the_manual_names_every_command() {
    let page = std::fs::read_to_string("docs/code/commands.md").unwrap();
    let help = Sandbox::new().run(&["-h"]).exits(0).stdout;
    let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = Vec::from_iter(list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(commands.len() > 25);
    for command in commands {
        assert!(page.contains(&format!("`{command}")), "{command}");
    }
}

#[test]
fn each_start_passes_check_and_is_never_overwritten() {
    let place = Sandbox::new();
    for (what, path, file) in [
        ("level", "我的 关卡", "我的 关卡.lua"),
        ("modifier", "deep/er/double.LUA", "deep/er/double.LUA"),
        ("theme", "pets", "pets/theme.ron"),
        ("pack", "it's winter", "it's winter/first.lua"),
    ] {
        place.succeeds(&["new", what, path]);
        passes_without_a_warning(&place, path);
        assert_eq!(place.run(&["check", path, "--seeds", "1", "--json"]).json()[0]["type"], what);
        place.write(file, "mine");
        place.write(".luarc.json", "mine");
        assert!(place.fails(1, &["new", what, path]).contains("exists already"));
        assert_eq!(place.read(file), "mine");
    }
    place.succeeds(&["new", "level", "another.lua"]);
    assert_eq!(place.read(".luarc.json"), "mine");
    assert!(place.read("it's winter/lianlian.d.lua").starts_with("---@meta"));
}

#[test]
fn check_reports_every_path_in_order_and_every_problem() {
    let place = Sandbox::new();
    place.write("frost/good.lua", "print('noise'); return { time_limit = 50, stars = { 2500 } }");
    place.write("frost/bad.lua", "return {\n  time_limt = 90,\n  rows = 2 ^ 3,\n}");
    place.write("frost/themes/torn/1.png", "not a picture");
    let ran =
        place.run(&["check", "frost/good.lua", "missing.lua", "frost", "--seeds", "2", "--json"]).exits(1);
    let [good, missing, pack] = &ran.json()[..] else { panic!("{ran:?}") };
    assert_eq!([&good["ok"], &missing["ok"], &pack["ok"], &good["proved"]], [true, false, false, true]);
    assert_eq!([&good["solvable"], &good["seconds_per_pair"]], [2.0, 2.0]);
    assert_eq!(pack["problems"].as_array().unwrap().len(), 3, "{pack}");
    assert!(
        ran.stderr.contains("bad.lua:2\n2 │   time_limt = 90,\n  = did you mean `time_limit`?"),
        "{ran:?}"
    );
    assert!(
        ran.stderr.contains("bad.lua:3") && ran.stderr.contains("1.png") && !ran.stderr.contains("noise")
    );
}

#[test]
fn print_goes_to_standard_error_once_and_within_its_limit() {
    let place = Sandbox::new();
    place.write(
        "talks.lua",
        "print('a', 1, '\\27[2J')\nreturn { layout = '1122', on_match = function() print('gone') end }",
    );
    let ran = place.feed(&["run", "talks.lua", "--json"], "match 1 1 1 2\nundo\n").exits(0);
    assert_eq!(ran.json().len(), 3);
    assert_eq!(ran.stderr, "[talks.lua:1] a 1 \u{fffd}[2J\n[talks.lua:2] gone\n");

    // With its place and its end, each line is 128 bytes.
    for (lines, is_cut) in [(256, false), (257, true), (10_000, true)] {
        place.write("t.lua", format!("for _ = 1, {lines} do print(('x'):rep(117)) end return {{}}"));
        let log = place.run(&["run", "t.lua"]).exits(0).stderr;
        assert_eq!(log.contains("limit of 32 KiB"), is_cut);
        assert!((32 << 10..33 << 10).contains(&log.len()));
    }
}

#[test]
fn a_runaway_names_its_file_and_leaves_the_replay_so_far() {
    let place = Sandbox::new();
    let hook = "function(game) while game:moves() == 2 do end end";
    place.write("spins.lua", format!("return {{ layout = '112233',\non_match = {hook} }}"));
    let ran =
        place.feed(&["run", "spins.lua", "--record", "game.ron"], "match 1 1 1 2\nmatch 1 3 1 4\n").exits(1);
    assert!(ran.stderr.contains("spins.lua:2") && ran.stderr.contains("past the limit"), "{ran:?}");
    assert_eq!(place.run(&["verify", "game.ron", "--json"]).exits(0).json()[0]["score"], 100);
}

//! Files as people bring them, from other programs and other systems.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn sample(name: &str) -> String {
    format!("{}/tests/data/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn records_of_other_programs_give_their_moves_and_results() {
    let sandbox = Sandbox::new();
    for (name, status, winner, moves) in [
        ("latin1_lost_win.sgf", "won", json!("black"), 9),
        ("latin1.sgf", "playing", Value::Null, 2),
        ("resign_lg.sgf", "won", json!("black"), 3),
        ("time.sgf", "won", json!("black"), 3),
        ("draw.sgf", "drawn", Value::Null, 2),
        ("nosemi.sgf", "playing", Value::Null, 1),
        ("playok.txt", "won", json!("black"), 9),
        ("three_moves.lib", "playing", Value::Null, 3),
    ] {
        let replay = format!("{name}.ron");
        assert_eq!(sandbox.run(&["import", &sample(name), "-o", &replay]).exits(0).stderr, "", "{name}");
        let found = sandbox.run(&["verify", "--json", &replay]).exits(0).json().remove(0);
        assert_eq!(
            [&found["status"], &found["winner"], &found["moves"]],
            [&json!(status), &winner, &json!(moves)]
        );
    }
    assert!(sandbox.read("latin1.sgf.ron").contains("Jürgen"));
}

#[test]
fn text_that_is_not_utf8_is_refused_with_its_line_and_the_way_to_mend_it() {
    let sandbox = Sandbox::new();
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    sandbox.write("manifest/a.lua", "return {}");
    sandbox.write("manifest/pack.ron", gbk("(name: \"连连看\")"));
    sandbox.write("module/a.lua", "return require('b')");
    sandbox.write("module/lib/b.lua", gbk("return { name = '连连看' }"));
    sandbox.write("theme/theme.ron", gbk("(name: \"连连看\")"));
    sandbox.write("game.psq", gbk("Piskvorky 15x15, 0:0, 0\n8,8,0\n连珠\n五子\n-1\n"));
    let mut commands = vec![vec!["import", "game.psq", "-o", "game.ron"]];
    let (big5, cp1252) = (sample("big5.lua"), sample("cp1252.lua"));
    for path in [&big5, &cp1252, "manifest", "module", "module/a.lua", "theme"] {
        commands.push(vec!["check", "--seeds", "1", path]);
    }
    for path in [&big5, &cp1252, "manifest", "module", "module/a.lua"] {
        commands.push(vec!["install", path]);
    }
    commands.push(vec!["run", &big5]);
    for command in commands {
        let said = sandbox.run(&command).exits(1).stderr;
        assert_eq!(said.matches("this file is not UTF-8").count(), 1, "{command:?}: {said}");
        assert!([".lua:1", ".ron:1", ".psq:3"].iter().any(|place| said.contains(place)), "{said}");
        assert!(said.contains("save it as UTF-8"), "{said}");
    }
}

#[test]
fn a_zip_whose_names_are_not_utf8_is_refused_unless_the_player_had_it_already() {
    let sandbox = Sandbox::new();
    sandbox.write("home/mods/pets.zip", std::fs::read(sample("pets.zip")).unwrap());
    assert!(sandbox.run(&["list"]).exits(0).stderr.contains("the original is kept"));
    assert_eq!(sandbox.run(&["check", "home/mods/pets.zip"]).exits(0).stderr, "");
    let said = sandbox.fails(1, &["install", &sample("pets.zip")]);
    assert!(said.contains("a name in this zip is not UTF-8") && said.contains("lianlian pack"), "{said}");
}

#[test]
fn a_zip_that_is_compressed_another_way_says_what_to_do() {
    assert!(Sandbox::new().fails(1, &["install", &sample("bzip2_pack.zip")]).contains("again with Deflate"));
}

#[test]
fn a_folder_with_one_webp_picture_is_a_theme() {
    let sandbox = Sandbox::new();
    sandbox.write("photos/1.webp", std::fs::read(sample("1.webp")).unwrap());
    assert_eq!(sandbox.succeeds(&["check", "photos"]), "photos: theme ok\n");
}

#[cfg(unix)]
#[test]
fn more_packs_can_be_installed_than_files_can_be_open() {
    let sandbox = Sandbox::new();
    sandbox.write("p/a.lua", "return { layout = '1 1' }");
    sandbox.succeeds(&["pack", "p", "-o", "p.zip"]);
    for number in 0..60 {
        sandbox.write(&format!("home/mods/p{number:02}.zip"), std::fs::read(sandbox.path("p.zip")).unwrap());
    }
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -n 32 && exec \"$0\" run p59/a", env!("CARGO_BIN_EXE_lianlian")]);
    crate::support::exits_with(0, shell.env("LIANLIAN_HOME", sandbox.path("home")));
}

#[test]
fn a_name_cannot_reverse_the_text_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write("home/mods/a.lua", "return { name = 'evil\u{202e}', layout = '1 1' }");
    let commands: [&[&str]; 3] = [&["list"], &["run", "a"], &["list", "--json"]];
    for command in commands {
        let printed = sandbox.succeeds(command);
        assert!(printed.contains("evil") && !printed.contains('\u{202e}'), "{command:?}");
    }
    assert!(sandbox.run(&["list", "--json"]).json().iter().any(|line| line["name"] == "evil\u{202e}"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_in_place_of_a_command_is_opened() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["run", "classic", "--record", "game.ron"]);
    assert!(sandbox.fails(1, &["game.ron"]).contains("cannot open a window"));
    assert!(sandbox.fails(1, &["gone.ron"]).contains("cannot read this file"));
    assert!(sandbox.fails(2, &["verfy"]).contains("verify"));
}

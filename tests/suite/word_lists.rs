//! `import` makes a lesson of a word list.

use crate::support::Sandbox;

fn sample(name: &str) -> String {
    format!("{}/tests/data/faults/words/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn pairs_in(sandbox: &Sandbox, level: &str) -> Vec<String> {
    let source = sandbox.read(level);
    let lines = source.lines().skip_while(|line| !line.starts_with("local list")).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")).map(str::to_owned).collect()
}

#[test]
fn lists_from_other_programs_become_levels_that_play() {
    let sandbox = Sandbox::new();
    let long = "了 = said after a verb to show that the action is over, or that things have changed";
    for (name, pairs, told) in [
        ("anki_header.txt", &["雨 = rain", "雪 = snow", "风 = wind", "云 = cloud"][..], ""),
        ("full_width_colon.txt", &["你好 = hello, hi", "再见 = goodbye, bye", "谢谢 = thanks"], ""),
        (
            "numbered.txt",
            &["火车站 = train station", "苹果 = apple", "冰淇淋 = ice cream"],
            "numbers or bullets",
        ),
        ("one_long_meaning.txt", &["桥 = bridge", long, "船 = boat"], ""),
        ("quoted.csv", &["茶 = tea", "米饭 = rice", "面条 = noodles"], "names of the columns"),
        ("quoted_comma.csv", &["桥 = bridge", "路 = road, path", "船 = boat"], ""),
        ("semicolon_in_meaning.csv", &["桥 = bridge", "看 = to look; to watch", "船 = boat"], ""),
        ("three_columns.csv", &["山 = mountain", "河 = river", "湖 = lake"], "1 (山) and 3 (mountain)"),
    ] {
        let level = format!("{name}.lua");
        let said = sandbox.run(&["import", &sample(name), "-o", &level]).exits(0).stderr;
        assert!(said.contains(told) && said.is_empty() == told.is_empty(), "{name}: {said}");
        assert_eq!(pairs_in(&sandbox, &level), pairs);
        assert_eq!(sandbox.run(&["check", "--strict", "--seeds", "1", &level]).exits(0).stderr, "");
    }
}

#[test]
fn columns_count_from_one() {
    let (sandbox, list) = (Sandbox::new(), sample("three_columns.csv"));
    let with = |columns| ["import", &list, "-o", "a.lua", "--columns", columns];
    assert_eq!(sandbox.succeeds(&with("3,2")), "a.lua: 3 pairs, starting with mountain = shān\n");
    assert!(sandbox.fails(1, &with("1,4")).contains("nothing in column 4"));
    for columns in ["0,1", "2,2", "1"] {
        assert!(sandbox.fails(2, &with(columns)).contains("counted from 1"));
    }
}

#[test]
fn a_list_that_is_not_clear_makes_no_level_and_a_skipped_line_is_named() {
    let sandbox = Sandbox::new();
    let said = sandbox.fails(1, &["import", &sample("ambiguous.txt"), "-o", "a.lua"]);
    assert!(said.contains("ambiguous.txt:1") && said.contains("--separator"), "{said}");
    sandbox.write("gbk.csv", b"a,b\n\xba\xfe,lake\n");
    let said = sandbox.fails(1, &["import", "gbk.csv", "-o", "a.lua"]);
    assert!(said.contains("gbk.csv:2") && said.contains("save it as UTF-8"), "{said}");
    sandbox.write("level.txt", "return {\n  rows = 4,\n  cols = 6,\n  tiles = 6,\n}\n");
    sandbox.fails(1, &["import", "level.txt", "-o", "a.lua"]);
    assert!(!sandbox.path("a.lua").exists());

    sandbox.write("french.txt", "chat cat\nla glace ice\nchien dog\n");
    let said = sandbox.run(&["import", "french.txt", "-o", "a.lua", "--separator", "space"]).exits(0).stderr;
    assert!(said.contains("french.txt:2") && said.contains("skipped"), "{said}");
    assert_eq!(pairs_in(&sandbox, "a.lua"), ["chat = cat", "chien = dog"]);
    assert!(sandbox.fails(2, &["import", &sample("quoted.csv"), "-o", "a.ron"]).contains("-o LEVEL.lua"));
}

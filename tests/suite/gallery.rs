//! Short links, the gallery and scores through the commands, with a server that is killed.

use serde_json::{Value, json};

use crate::serving::Served;
use crate::support::Sandbox;

const POND: &str = "return { name = 'Pond', layout = '1 1 2 2' }\n";
const LESSON: &str = "return { api = 2, layout = '1 1 2 2', faces = { { 'cat', '猫' }, { 'dog', '狗' } } }";

fn first_line(printed: String) -> String {
    printed.lines().next().unwrap().into()
}

/// Records a win as `game.ron`, after these lines.
fn win(sandbox: &Sandbox, level: &str, before: &str) {
    let input = format!("{before}\nmatch 1 1 1 2\nmatch 1 3 1 4\n");
    sandbox.feed(&["run", level, "--record", "game.ron"], input);
}

fn enter(sandbox: &Sandbox, link: &str, name: &str) -> String {
    first_line(sandbox.succeeds(&["share", "game.ron", "--to", link, "--name", name]))
}

fn rows(sandbox: &Sandbox, link: &str) -> Vec<Value> {
    sandbox.run(&["scores", link, "--json"]).exits(0).json()
}

#[test]
fn a_pack_its_scores_and_its_update_survive_a_killed_server() {
    let [operator, ann, bo, cy] = [(); 4].map(|()| Sandbox::new());
    let mut server = Served::start(&operator, &[]);
    let url = server.url.clone();
    ann.write("lake/pack.ron", "(\n    uid: \"1a\",\n    name: \"Lake\",\n    author: \"Ann\",\n)\n");
    ann.write("lake/pond.lua", POND);
    let link = first_line(ann.succeeds(&["publish", "lake", "--server", &url]));
    assert!(link.len() <= url.len() + 20, "{link}");
    assert!(
        operator
            .succeeds(&["admin", "list", "--pending", "--data", "data"])
            .contains("waiting for approval: Lake, by Ann")
    );
    operator.succeeds(&["admin", "--data", "data", "approve", &link]);

    let mut replays = Vec::new();
    for (player, name, before) in [(&bo, "Bo", "wait 9000"), (&cy, "Cy", "wait 2000")] {
        assert!(player.succeeds(&["install", &link]).starts_with("Installed lake"));
        win(player, "lake/pond", before);
        replays.push(enter(player, &link, name));
    }
    server.kill_and_restart(&operator);
    let table = rows(&ann, &link);
    let shown =
        |row: &Value| json!([row["name"], row["score"], row["time_ms"], row["assisted"], row["link"]]);
    assert_eq!(shown(&table[0]), json!(["Cy", 200, 2000, false, replays[1]]));
    assert_eq!(shown(&table[1]), json!(["Bo", 200, 9000, false, replays[0]]));
    assert_eq!(cy.run(&["verify", "--json", &replays[0]]).exits(0).json()[0]["time_ms"], 9000);
    cy.succeeds(&["export", &replays[0], "-o", "pond.lua"]);
    assert_eq!(cy.read("pond.lua"), POND);

    ann.write("lake/sea.lua", POND.replace("Pond", "Sea"));
    assert_eq!(first_line(ann.succeeds(&["publish", "lake", "--server", &url])), link);
    operator.succeeds(&["admin", "backup", "copy/data", "--data", "data"]);
    server.kill_and_restart(&operator);
    for player in [&bo, &cy] {
        assert!(player.succeeds(&["install", &link]).contains("It replaced the earlier"));
        assert!(player.succeeds(&["list"]).contains("lake/sea"));
    }
    assert_eq!(rows(&bo, &link).len(), 2);
    assert!(operator.succeeds(&["admin", "list", "--data", "copy/data"]).contains("in the gallery: Lake"));

    assert!(bo.fails(1, &["publish", "home/mods/lake.zip", "--server", &url]).contains("--remix-of"));
    assert!(bo.fails(1, &["take-down", &link]).contains("another key"));
    assert!(bo.fails(1, &["verify", &link]).contains("leads to a pack"));
    assert!(ann.succeeds(&["links", "--server", &url]).starts_with(&link));
    ann.succeeds(&["take-down", &link]);
    assert!(bo.fails(1, &["install", &link]).contains("taken down"));
}

#[test]
fn a_lessons_mistakes_reach_only_the_teachers_sheet() {
    let (teacher, pupil) = (Sandbox::new(), Sandbox::new());
    let server = Served::start(&teacher, &[]);
    teacher.write("pets.lua", format!("\u{feff}{LESSON}\r\n"));
    let link = first_line(teacher.succeeds(&["share", "pets.lua", "--server", &server.url]));
    pupil.succeeds(&["install", &link]);
    win(&pupil, "pets", "wait 1500\nmatch 1 1 1 4");
    let replay = enter(&pupil, &link, "=1+1");

    let start = format!("'=1+1,200,1500,false,{replay},won,2,");
    let [own, public] = [&teacher, &pupil].map(|who| who.succeeds(&["scores", &link, "--csv"]));
    assert!(
        own.starts_with("name,score,time_ms,assisted,link,") && own.ends_with(",pets,cat ≠ 狗\n"),
        "{own}"
    );
    assert!(public.lines().nth(1).unwrap().starts_with(&start) && public.ends_with(",pets\n"), "{public}");
    assert_eq!(rows(&teacher, &link)[0]["mistakes"], json!([["cat", "狗"]]));
    assert_eq!(rows(&pupil, &link)[0]["name"], "=1+1");
}

#[test]
fn what_is_wrong_is_told_with_its_file_and_line() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, &[]);
    sandbox.write("bad/a.lua", "return {\n  time_limt = 3,\n}");
    let told = sandbox.fails(1, &["publish", "bad", "--server", &server.url]);
    assert!(told.contains("a.lua:2") && told.contains("did you mean `time_limit`?"), "{told}");
    assert!(sandbox.fails(2, &["scores", "nonsense"]).contains("neither a short link"));
    assert!(sandbox.fails(1, &["admin", "list", "--data", "elsewhere"]).contains("no server has kept"));
    assert_eq!(sandbox.succeeds(&["scores", &format!("{}/daily", server.url), "--json"]), "");
}

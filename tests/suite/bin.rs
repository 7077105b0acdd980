//! `bin`, and the commands that put things into it.

use serde_json::Value;

use crate::support::Sandbox;

fn listed(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.succeeds(&["bin", "--json"]).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_editors_pack_is_uninstalled_into_the_bin_and_restored_whole() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["install", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/editor/laptop_data.zip")]);
    let files =
        || ["laptop-lake.lua", "pack.ron"].map(|name| sandbox.read(&format!("home/mods/my-levels/{name}")));
    let before = files();
    sandbox.succeeds(&["uninstall", "my-levels"]);
    assert!(!sandbox.succeeds(&["list"]).contains("laptop-lake"));
    assert!(sandbox.succeeds(&["bin"]).contains("pack   My levels"));
    assert_eq!(sandbox.succeeds(&["bin", "--restore", "My levels"]), "Restored My levels.\n");
    assert_eq!((files(), sandbox.succeeds(&["bin"])), (before, "The bin is empty.\n".into()));
}

#[test]
fn a_name_must_be_of_one_thing_and_emptying_must_be_confirmed() {
    let sandbox = Sandbox::new();
    for id in ["0000000a", "0000000b"] {
        sandbox.write(&format!("home/deleted/{id}/lake.lua"), "return {}");
    }
    assert!(sandbox.fails(1, &["bin", "--restore", "lake"]).contains("2 things in the bin are named `lake`"));
    assert!(sandbox.fails(1, &["bin", "--restore", "pond"]).contains("there is no `pond` in the bin"));
    assert!(sandbox.fails(1, &["bin", "--empty"]).contains("add --yes"));
    sandbox.succeeds(&["bin", "--restore", listed(&sandbox)[0]["id"].as_str().unwrap()]);
    assert_eq!(sandbox.succeeds(&["bin", "--empty", "--yes"]), "Deleted 1 thing for good.\n");
    assert!(listed(&sandbox).is_empty() && sandbox.succeeds(&["list"]).contains("my-levels/lake"));
}

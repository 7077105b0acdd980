use std::fs;
use std::process::Command;

use crate::support::{Sandbox, exits_with};

const ENTRY: &str = "data/applications/lianlian.desktop";

fn run(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let output = exits_with(0, sandbox.command(arguments).env("XDG_DATA_HOME", sandbox.path("data")));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_entry_that_is_printed_is_installed_with_its_icon() {
    let sandbox = Sandbox::new();
    let printed = run(&sandbox, &["desktop-entry", "--print"]);
    assert!(!sandbox.path("data").exists());
    assert!(printed.contains("\nExec=\"/") && printed.contains("\nStartupWMClass=lianlian\n"), "{printed}");
    run(&sandbox, &["desktop-entry"]);
    assert_eq!(fs::read_to_string(sandbox.path(ENTRY)).unwrap(), printed);
    let icon = fs::read_to_string(sandbox.path("data/icons/hicolor/scalable/apps/lianlian.svg")).unwrap();
    assert!(icon.starts_with("<svg"));
}

#[test]
#[ignore = "needs desktop-file-validate"]
fn desktop_the_entry_is_valid() {
    let sandbox = Sandbox::new();
    run(&sandbox, &["desktop-entry"]);
    let verdict = exits_with(0, Command::new("desktop-file-validate").arg(sandbox.path(ENTRY)));
    assert_eq!(String::from_utf8_lossy(&verdict.stdout), "");
}

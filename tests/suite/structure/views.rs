//! The scene and the screens get views. They cannot reach a referee, a room or the full state.

const SCREENS: [&str; 3] = ["src/scene", "src/export", "src/app"];
const FORBIDDEN: [&str; 8] =
    ["Referee", "referee", "referee_at", "State", "state", "Timeline", "Room", "LiveRoom"];

/// The words of a line of code, without those in its strings and its comment.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split('"').step_by(2).map(|part| part.split("//").next().unwrap());
    code.flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

#[test]
fn the_scene_and_the_screens_name_neither_the_referee_nor_the_state() {
    let (mut found, mut files) = (Vec::new(), 0);
    for (path, _, text) in super::sources() {
        let is_harness = path.iter().any(|part| part.to_string_lossy().starts_with("harness"));
        if is_harness || !SCREENS.iter().any(|folder| path.starts_with(folder)) {
            continue;
        }
        files += 1;
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().starts_with("//")) {
            // That is a kind of link.
            let line = line.replace("Target::Room", "");
            let named = names(&line).filter(|name| FORBIDDEN.contains(name));
            // A level's `start` is a state too, and its `game` the rules.
            let reached = ["level.start", "level.game"].into_iter().filter(|field| line.contains(field));
            found.extend(named.chain(reached).map(|name| format!("{}:{number} has {name}", path.display())));
        }
    }
    assert!(files > 100 && found.is_empty(), "ask the view instead: {found:#?}");
}

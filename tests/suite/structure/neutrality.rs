//! Code above `games/` asks a game for its traits, and never which game it is.

/// Ways of asking which game a level is.
const QUESTIONS: [&str; 8] = [
    "rules::<",
    "downcast",
    ".own.get",
    "SPEC.name",
    "== \"link\"",
    "== \"gomoku\"",
    "== \"board\"",
    "spec.name == \"",
];

/// Where those may be asked.
const MAY_ASK: [&str; 7] = [
    // The two that hand a game its own rules and state.
    "src/rules/level.rs",
    "src/rules/own.rs",
    "src/games/",
    "src/experts/registry.rs",
    // psq and SGF files hold only Gomoku.
    "src/replay/foreign/",
    // A draft may not load, and then has no traits to ask.
    "src/editor/game_kind.rs",
    // It lies below the games, and its downcast is to the type that its caller names.
    "src/host/kept.rs",
];

/// Code that is written for one game, and so may import that game's rules and search.
const FOR_ONE_GAME: [(&str, &[&str]); 3] = [
    (
        "link",
        &[
            "src/search/link/",
            "src/experts/link/",
            "src/experts/bot/survey.rs",
            "src/room/race/forecast.rs",
            // These two lend the link finder and the dealer to games in Lua.
            "src/script/api/links.rs",
            "src/games/scripted/setup.rs",
        ],
    ),
    ("gomoku", &["src/search/gomoku/", "src/experts/gomoku/", "src/experts/pbrain/", "src/replay/foreign/"]),
    (
        "scripted",
        &["src/script/", "src/referee/lookahead/", "src/replay/regression.rs", "src/experts/general/"],
    ),
];

/// These write a level from the player's choices, such as a Gomoku rule. They read no game in play.
const LEVEL_MAKERS: [&str; 8] = [
    "src/editor/properties.rs",
    "src/replay/open.rs",
    "src/library/custom.rs",
    "src/app/screens/custom.rs",
    "src/app/screens/versus.rs",
    "src/cli/options.rs",
    "src/cli/import.rs",
    "src/cli/duel.rs",
];

#[test]
fn only_the_registry_asks_which_game_it_has() {
    let mut found = Vec::new();
    for (path, _, text) in super::sources() {
        if !MAY_ASK.iter().any(|allowed| path.starts_with(allowed)) {
            let asked = QUESTIONS.iter().filter(|question| text.contains(*question));
            found.extend(asked.map(|question| format!("{} has {question}", path.display())));
        }
    }
    assert!(found.is_empty(), "ask the level's `traits` or the registry of experts: {found:#?}");
}

#[test]
fn shared_code_imports_nothing_from_one_game() {
    let mut found = Vec::new();
    for (path, _, text) in super::sources() {
        let is_in = |places: &[&str]| places.iter().any(|place| path.starts_with(place));
        // The crate's root only passes the Gomoku engine on to its benchmarks.
        if is_in(&["src/lib.rs", "src/games/registry.rs", "src/experts/registry.rs"]) || is_in(&LEVEL_MAKERS)
        {
            continue;
        }
        for (game, homes) in FOR_ONE_GAME {
            let is_home = is_in(homes) || path.starts_with(format!("src/games/{game}"));
            let imports = |folder: &str| text.contains(&format!("{folder}::{game}::"));
            if !is_home && ["games", "search", "experts", "super"].into_iter().any(imports) {
                found.push(format!("{} imports from {game}", path.display()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

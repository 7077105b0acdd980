//! `tests/data/corpus` has a replay of all that a replay can hold. `tests/suite/verify.rs` verifies them.
//!
//! To add one, record it with `lianlian run --record`, or export it from a room's link.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::Pack;
use crate::level::Gestures;
use crate::model::Action;
use crate::referee::Referee;
use crate::replay::Replay;
use crate::theme::Theme;

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/corpus").join(name)
}

fn read(name: &str) -> Replay {
    Replay::open(path(name), None).unwrap().0
}

/// Of the files whose names end so.
fn replays(ending: &str) -> Vec<Replay> {
    let names = std::fs::read_dir(path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    names.filter(|name| name.ends_with(ending)).map(|name| read(&name)).collect()
}

/// The parser lists them when it meets another.
fn names_of_actions() -> BTreeSet<String> {
    match ron::from_str::<Action>("NoSuchAction").unwrap_err().code {
        ron::Error::NoSuchEnumVariant { expected, .. } => expected.iter().map(|&name| name.into()).collect(),
        other => panic!("{other}"),
    }
}

#[test]
fn every_action_is_in_a_replay() {
    let mut missing = names_of_actions();
    assert!(missing.len() >= 25);
    for replay in replays(".ron") {
        let rivals =
            replay.race.iter().flat_map(|race| &race.rivals).map(|rival| replay.of_racer(rival.racer));
        for board in rivals.chain([replay.clone()]) {
            for entry in &board.actions {
                missing.remove(format!("{:?}", entry.action).split('(').next().unwrap());
            }
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn every_shipped_game_in_lua_has_a_replay_of_format_3() {
    let played =
        replays(".ron").into_iter().filter(|replay| replay.format >= 3 && !replay.actions.is_empty());
    let played: BTreeSet<_> = played.map(|replay| replay.bundle.level.id.clone()).collect();
    let mut games = BTreeSet::from(["race/race".to_owned()]);
    for pack in Pack::builtins() {
        // The further rooms of Sokoban are boards for one game.
        for file in pack.scripts().iter().filter(|file| !file.id.starts_with("games/sokoban_")) {
            let script = pack.read_code(file).unwrap();
            let is_whole_game = || {
                let game = Referee::start(Arc::new(pack.read(file).unwrap().into()), 1).unwrap();
                game.level().traits.gestures == Gestures::Listed
            };
            if script.writes("\"board\"") && is_whole_game() {
                games.insert(script.id);
            }
        }
    }
    assert!(games.len() > 20, "{games:?}");
    assert_eq!(Vec::from_iter(games.difference(&played)), Vec::<&String>::new());
}

#[test]
fn every_method_is_in_a_replays_script() {
    let (replays, definitions) = (replays(".ron"), include_str!("../../../scripts/lianlian.d.lua"));
    let methods = definitions.split("function Game").skip(1).map(|rest| rest.split('(').next().unwrap());
    let is_written = |method: &&str| {
        let call = format!("{method}(");
        replays.iter().flat_map(|replay| replay.bundle.scripts()).any(|script| script.writes(&call))
    };
    let (written, missing): (Vec<_>, Vec<_>) = methods.partition(is_written);
    assert!(written.len() > 90 && missing.is_empty(), "{missing:?}");
}

#[test]
fn the_theme_in_a_replay_and_in_its_code_loads_with_its_pictures_and_names() {
    for name in ["api3_theme.ron", "api3_theme_share_code.txt"] {
        let carried = read(name).bundle.level.theme.clone().unwrap();
        let (theme, problems) = Theme::load(&carried.key, &carried.open());
        assert_eq!([problems, theme.verify()].concat(), []);
        assert_eq!((theme.name().english(), theme.used_files().count()), ("Pets", 6));
    }
}

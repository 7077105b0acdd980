use std::sync::Mutex;

use super::*;
use crate::content::Home;
use crate::library::catalog;

fn with_module(id: &str, source: &str, name: &str, module: &str) -> Script {
    Script { modules: [(name.into(), module.into())].into(), ..Script::inline(id, source) }
}

fn modded(modifiers_module: &str) -> Bundle {
    let level = "return { rows = 2, cols = 4, tiles = require('deep.kinds') }";
    let modifier =
        "return { modifier = 'bonus', on_match = function(game) game:add_score(require('deep.kinds')) end }";
    Bundle::new(
        with_module("frost/lake", level, "deep/kinds", "return 2"),
        vec![with_module("other/lake", modifier, "deep/kinds", modifiers_module)],
    )
}

#[test]
fn text_forms_read_back_as_the_same_game() {
    let replay = five_in_a_row();
    for name in ["game.txt", "game.psq", "game.sgf"] {
        let (read, _) = Replay::from_text(&String::from_utf8(exported(&replay, name)).unwrap()).unwrap();
        let actions = |replay: &Replay| replay.resume().unwrap().standing_moves().collect::<Vec<_>>();
        assert_eq!(actions(&read), actions(&replay), "{name}");
    }
    assert_eq!(exported(&replay, "level.lua"), GOMOKU.as_bytes());
}

#[test]
fn a_modded_level_becomes_a_pack_that_installs_and_plays_the_same_game() {
    let (replay, folder) = (cleared(modded("return 2"), Millis(500)), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("gift.zip"), "somebody's own").unwrap();
    let written = export(&replay, &folder.path().join("gift.lua"), &look(), &|_| true).unwrap();
    assert_eq!(written, folder.path().join("gift-2.zip"));
    assert_eq!(fs::read(folder.path().join("gift.zip")).unwrap(), b"somebody's own");

    let readme = crate::content::Files::open(&written).unwrap().read_text("README.txt").unwrap();
    assert!(readme.contains("lianlian play gift-2/lake --seed 7 --mod gift-2/lake2\n"), "{readme}");
    let home = Home::at(folder.path().join("home"));
    assert_eq!(catalog::install(&home, &written).unwrap().problems, []);
    let again =
        cleared(catalog::bundle(&home, "gift-2/lake", &["gift-2/lake2".into()]).unwrap(), Millis(500));
    assert_eq!((again.board, again.result.score), (replay.board, 408));
    assert_eq!(replay.result.score, 408);
}

#[test]
fn modules_that_clash_are_refused_and_not_mixed_up() {
    let (replay, folder) = (cleared(modded("return 3"), Millis(500)), tempfile::tempdir().unwrap());
    let refusal = export(&replay, &folder.path().join("gift.lua"), &look(), &|_| true).unwrap_err();
    assert!(refusal.message.contains("`deep/kinds`"), "{refusal}");
}

#[test]
fn no_name_in_a_replay_leads_out_of_its_pack() {
    let mut replay = cleared(level(TWO_PAIRS), Millis(500));
    replay.bundle = Arc::new(with_module(r"..\..", TWO_PAIRS, "../../up", "").into());
    let zip = zip::ZipArchive::new(std::io::Cursor::new(exported(&replay, "pack.zip"))).unwrap();
    let mut names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    names.sort();
    assert_eq!(names, ["README.txt", "_____.lua"]);
}

#[test]
fn progress_only_rises_and_cancelling_leaves_the_old_file() {
    let (replay, folder) = (cleared(level(TWO_PAIRS), Millis(500)), tempfile::tempdir().unwrap());
    for name in ["game.gif", "game.html"] {
        let (path, shares) = (folder.path().join(name), Mutex::new(Vec::new()));
        fs::write(&path, "old").unwrap();
        let until_half = |share| {
            shares.lock().unwrap().push(share);
            share < 0.5
        };
        assert_eq!(
            export(&replay, &path, &look(), &until_half).unwrap_err().message,
            "the export was cancelled"
        );
        let shares = shares.into_inner().unwrap();
        assert!(shares.is_sorted() && (0.5..0.6).contains(&shares[shares.len() - 1]), "{shares:?}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_replay_that_was_tampered_with_gives_no_picture() {
    let (mut replay, folder) = (cleared(level(TWO_PAIRS), Millis(500)), tempfile::tempdir().unwrap());
    replay.actions.swap(0, 1);
    for name in ["game.gif", "game.png", "game.html"] {
        assert!(export(&replay, &folder.path().join(name), &look(), &|_| true).is_err());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_export_that_was_sent_to_a_worker_gives_the_same_picture() {
    use crate::host::Task;
    let mahjong = Theme::load("mahjong", &crate::content::Files::builtin_themes().subtree("mahjong")).0;
    let look = ExportLook::new(Arc::new(mahjong), Language::English);
    let task = Export::new(Arc::new(cleared(level(TWO_PAIRS), Millis(500))), Kind::Png, look);
    let sent: Export = ron::from_str(&ron::to_string(&task).unwrap()).unwrap();
    let answer = ron::to_string(&sent.run(&false.into())).unwrap();
    let there = ron::from_str::<Result<Exported, String>>(&answer).unwrap().unwrap();
    let here = task.run(&false.into()).unwrap();
    assert!(there.file_name.ends_with(".png") && there.bytes == here.bytes);
}

#[test]
fn a_pack_from_a_replay_that_lacks_pictures_plays_on_every_deal() {
    use crate::content::Script;
    use crate::model::Media;
    use crate::referee::Referee;
    use crate::replay::{Meta, Origin};

    let source = r#"return { api = 2, layout = "1 1",
        on_start = function(game) game:set_face(1, 1, { picture = "fish/" .. game:random(1, 3) .. ".jpg" }) end }"#;
    let fish = |number| Media::new(&format!("fish/{number}.jpg"), crate::theme::photo(8, 8, 1));
    let level = Script { media: (1..=3).map(fish).collect(), ..Script::inline("pond", source) };
    let game = Referee::start(Arc::new(level.into()), 1).unwrap();
    let stored = Replay::parse(&Replay::of(&game, &Meta::now(Origin::Played)).to_ron()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let zip = export(&stored, &folder.path().join("gift.zip"), &look(), &|_| true).unwrap();
    let home = Home::at(folder.path().join("home"));
    assert_eq!(catalog::install(&home, &zip).unwrap().problems, []);
    let bundle = Arc::new(catalog::bundle(&home, "gift/pond", &[]).unwrap());
    assert_eq!(bundle.level.media.iter().count(), 1);
    assert!((0..12).all(|seed| Referee::start(bundle.clone(), seed).is_ok()));
}

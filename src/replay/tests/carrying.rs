//! The pictures and sounds that go along with a replay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{meta, record};
use crate::content::{Bundle, Pack, Script};
use crate::model::{Action, Cell, Face, Media, Millis};
use crate::referee::Referee;
use crate::referee::fixtures::pair;
use crate::replay::Replay;
use crate::theme::{PRIVATE, holds_private, photo, steady_wav};

/// After a match, a tile shows one of three fish, by the seed.
const POND: &str = r#"return { api = 2, layout = "1 1 2 2", faces = { { picture = "Cat.jpg" } },
    on_match = function(game) game:set(1, 1, 2); game:set(1, 2, 2)
        game:set_face(1, 1, { picture = "fish/" .. game:random(1, 3) .. ".jpg" }) end }"#;
const FILES: [&str; 5] = ["cat.jpg", "fish/1.jpg", "fish/2.jpg", "fish/3.jpg", "fish/passport.jpg"];

fn script(source: &str, files: &[&str]) -> Script {
    let media = files.iter().map(|path| Media::new(path, photo(8, 8, 1))).collect();
    Script { media, ..Script::inline("pond", source) }
}

fn matched(bundle: Arc<Bundle>, seed: u64) -> Referee {
    let mut game = Referee::start(bundle, seed).unwrap();
    game.apply(Millis(100), pair(1, 1, 1, 2)).unwrap();
    game
}

fn fish(game: &Referee) -> Media {
    match &game.state().board.tile(Cell::new(1, 1)).unwrap().marks().face {
        Some(Face::Picture(picture)) => picture.clone(),
        other => panic!("{other:?}"),
    }
}

/// As a friend gets it.
fn sent(replay: &Replay) -> Replay {
    let received = Replay::from_text(&replay.share_code()).unwrap().0;
    received.check().unwrap();
    received
}

fn files(replay: &Replay) -> BTreeMap<String, Vec<u8>> {
    let media = replay.bundle.scripts().flat_map(|script| script.media.iter());
    media.map(|media| (media.path.to_string(), media.bytes.to_vec())).collect()
}

fn names(replay: &Replay) -> Vec<String> {
    files(replay).into_keys().collect()
}

#[test]
fn a_replay_holds_what_is_written_whole_or_was_used() {
    let mut game = matched(Arc::new(script(POND, &FILES).into()), 1);
    let used = fish(&game).path.to_string();
    game.apply(Millis(200), Action::Undo).unwrap();
    let replay = sent(&record(&game));
    assert_eq!(names(&replay), ["cat.jpg", &used]);
    assert!(files(&replay).values().all(|file| !file.is_empty() && !holds_private(file)));
    assert_eq!(replay.to_ron(), record(&game).to_ron());
}

#[test]
fn a_stored_replay_loses_its_strays_when_it_is_shared_again() {
    let stray = include_str!("../../../tests/data/faults/no_pictures.lua");
    let duel = Referee::start(Arc::new(script(stray, &["passport.jpg"]).into()), 1).unwrap();
    let pond = matched(Arc::new(script(POND, &FILES).into()), 1);
    for (game, level, kept) in [(duel, script(stray, &["passport.jpg"]), 0), (pond, script(POND, &FILES), 2)]
    {
        let stored = Replay { bundle: Arc::new(level.into()), ..Replay::of(&game, &meta()) };
        for shared in [stored.clone(), stored.ready_to_play_on()] {
            assert!(!shared.to_ron().contains("passport"));
        }
        assert_eq!(names(&sent(&stored)).len(), kept);
    }
}

#[test]
fn a_friend_can_play_any_deal_of_a_replay_that_lacks_pictures() {
    let replay = sent(&record(&matched(Arc::new(script(POND, &FILES).into()), 1)));
    let games: Vec<_> = (0..12).map(|seed| matched(replay.bundle.clone(), seed)).collect();
    assert!(games.iter().any(|game| fish(game).bytes.is_empty()), "a name stands in for the picture");
    games.iter().for_each(|game| drop(sent(&record(game))));
}

#[test]
fn a_link_has_the_pictures_of_other_deals_and_keeps_them() {
    let unplayed = Referee::start(Arc::new(script(POND, &FILES).into()), 1).unwrap();
    let link = sent(&record(&unplayed).ready_to_play_on());
    assert_eq!(names(&link), FILES[..4]);
    for seed in 0..12 {
        let game = matched(link.bundle.clone(), seed);
        assert!(!fish(&game).bytes.is_empty());
        assert_eq!(names(&sent(&record(&game))), FILES[..4]);
    }
}

#[test]
fn a_script_that_tries_for_a_missing_picture_still_verifies() {
    let source = r#"return { api = 2, layout = "1 1", on_start = function(game)
        if not pcall(game.set_face, game, 1, 1, { picture = "fish/" .. 9 .. ".jpg" }) then game:add_score(5) end end }"#;
    let game = Referee::start(Arc::new(script(source, &FILES[1..]).into()), 1).unwrap();
    assert_eq!(sent(&record(&game).ready_to_play_on()).result.score, 5);
}

#[test]
fn a_picture_that_two_scripts_name_is_stored_once() {
    let modifier = r#"return { api = 2, modifier = "m", on_start = function(game) game:set_face(1, 3, { picture = "cat.jpg" }) end }"#;
    let bundle = Bundle::new(script(POND, &FILES[..1]), vec![script(modifier, &FILES[..1])]);
    let replay = record(&Referee::start(Arc::new(bundle), 1).unwrap());
    assert_eq!((replay.to_ron().matches("Base64").count(), names(&sent(&replay)).len()), (1, 1));
}

#[test]
fn what_does_not_fit_or_cannot_be_drawn_keeps_only_its_name() {
    let sounds: Vec<_> = (0..20).map(|number| format!("{number:02}.wav")).collect();
    let source = format!(
        "local all = {{ '{}' }} return {{ api = 2, faces = {{ {{ picture = 'a.png' }} }} }}",
        sounds.join("', '")
    );
    let media =
        sounds.iter().map(|path| Media::new(path, steady_wav(30_000))).chain([Media::new("a.png", PRIVATE)]);
    let level = Script { media: media.collect(), ..Script::inline("pond", &source) };
    let held = files(&sent(&record(&Referee::start(Arc::new(level.into()), 1).unwrap())));
    let empty: Vec<_> = held.iter().filter(|(_, file)| file.is_empty()).map(|(path, _)| path).collect();
    assert_eq!((held.len(), empty), (21, vec![&sounds[17], &sounds[18], &sounds[19], &"a.png".to_owned()]));
}

#[test]
fn a_cameras_and_an_editors_notes_stay_behind() {
    let pack = Pack::open("tests/data/faults/metadata.zip".as_ref()).unwrap();
    let level = pack.read(&pack.scripts()[0]).unwrap();
    let held = files(&sent(&record(&Referee::start(Arc::new(level.into()), 1).unwrap())));
    for (path, note) in [("art/cat.jpg", "Exif"), ("art/dog.svg", "/home/player")] {
        let has_note = |file: &[u8]| String::from_utf8_lossy(file).contains(note);
        assert!(has_note(&pack.files.read(path).unwrap()), "{path}");
        assert!(!held[path].is_empty() && !has_note(&held[path]), "{path}");
    }
}

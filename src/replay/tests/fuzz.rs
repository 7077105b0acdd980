//! Seeded mutations of every format. Whatever is read must say what is wrong, or be a sound game.

use std::sync::Arc;

use super::{corpus, record};
use crate::content::Script;
use crate::referee::Referee;
use crate::referee::fixtures::{LEVELS, mutate, mutate_bytes, random_game};
use crate::replay::rooms::{Collection, Warehouse};
use crate::replay::{Replay, Timeline};
use crate::rules::Rng;
use crate::theme::Theme;

/// Returns the mutants that were read and verified.
fn survivors(text: &str, mutants: usize) -> Vec<Replay> {
    let mut rng = Rng::for_search(text.len() as u64);
    let survives = |_| {
        let mutant = mutate(text, &mut rng);
        match Replay::from_text(&mutant) {
            Ok((replay, _)) => {
                let watched = Timeline::of(&replay).is_ok_and(|timeline| timeline.divergence.is_none());
                assert_eq!(replay.check().is_ok(), watched, "{mutant}");
                assert!(watched || !replay.was_converted(), "{mutant}");
                watched.then_some(replay)
            }
            Err(problem) => {
                assert!(!problem.message.is_empty() && problem.message.len() < 1000, "{mutant}");
                None
            }
        }
    };
    (0..mutants).filter_map(survives).collect()
}

/// Its replay has faces, a gravity in passes, an answer, and a deal that a script asked for.
const FORMAT_2_LEVEL: &str = "return { api = 2, rows = 2, cols = 2, tiles = 2, faces = { { 'a', 'A' }, 'b' },
    on_start = function(game) game:ask('Which?', { 'one', 'two' }) end,
    on_clear = function(game) game:deal({ cols = 4, gravity = { { 'left', 'top' } } }) end }";

#[test]
fn no_mutant_of_a_replay_or_share_code_passes_as_another_game() {
    for source in [LEVELS[1], LEVELS[7], LEVELS[9], FORMAT_2_LEVEL] {
        let original = record(&random_game(source, 5, 14, |_| ()));
        let game = |replay: &Replay| {
            (replay.seed, replay.board.codes(), replay.actions.clone(), replay.clock, replay.result.score)
        };
        for text in [original.to_ron(), original.share_code()] {
            survivors(&text, 2000).iter().for_each(|survivor| assert_eq!(game(survivor), game(&original)));
        }
    }
}

#[test]
fn no_mutant_of_format_3_passes_as_another_game() {
    for name in ["api3_layers", "api3_points", "api3_theme", "room_forfeit", "room_agreed_draw", "race_items"]
    {
        let texts = [".ron", "_share_code.txt"]
            .map(|end| std::fs::read_to_string(corpus::path(&format!("{name}{end}"))));
        let texts = texts.map(Result::unwrap);
        let (original, mut rng, mut passed) = (Replay::parse(&texts[0]).unwrap(), Rng::for_search(4), 0);
        for mutant in (0..400).flat_map(|_| texts.each_ref().map(|text| mutate(text, &mut rng))) {
            let Ok((replay, _)) = Replay::from_text(&mutant) else { continue };
            if let Some(carried) = &replay.bundle.level.theme {
                Theme::load(&carried.key, &carried.open()).0.verify();
                assert!(
                    carried.in_pack().all(|(path, _)| path.starts_with("themes/") && !path.contains("/."))
                );
            }
            if replay.check().is_ok() {
                assert_eq!((replay.seed, &replay.actions), (original.seed, &original.actions), "{mutant}");
                Replay::from_text(&replay.share_code()).unwrap().0.check().unwrap();
                passed += 1;
            }
        }
        assert!((1..400).contains(&passed), "{passed} mutants of {name} passed");
    }
}

#[test]
fn a_mutant_of_a_foreign_game_that_is_read_can_be_saved() {
    for text in [
        "Piskvorky 9x9, 11:11, 0\n5,5,0\n6,4,1520\n1,1,3\n9,9\nalpha.zip\nbeta.zip\n-1\n2,Renju\n",
        "(;GM[4]SZ[9:8]RU[4]PB[A\\]]RE[B+R]AB[aa:bb]AW[cc]AE[ab]PL[W];W[ee];B[dd](;W[ff]C[x];B[])(;W[gg]))(;B[aa])",
        "h8i9h10a1o15",
        "[Black \"ann\"]\n[White \"bo\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. h10 white 3. -- g7 1-0\n",
        "f5d6c3d3c4f4f6b4f3e6e3f2",
        "[Black \"ann\"]\n[Result \"40-24\"]\n1. F5 {a note} D6 (1... f6) 2. C3 D3 1-0\n\n[Black \"bo\"]\n1. f5 f6",
        "[Game \"Pente\"]\n[Size \"13\"]\n\n1. G7 H7 2. G9 J7 3. K7 H7 1/2-1/2",
        "[Event \"?\"]\n[FEN \"W:W26,K30:B22,14,6,K1-2\"]\n1... 26x10 $1 2. 6x15 30-26 0-1",
        "; One\n\n7#|#@-$-.#|7#\nAuthor: Ann\n\nSolution\nrl2(rl)\nr2R\n",
    ] {
        let survivors = survivors(text, 400);
        assert!(survivors.len() > 15, "{text}");
        for replay in survivors {
            assert_eq!(Replay::parse(&replay.to_ron()).unwrap().to_ron(), replay.to_ron());
        }
    }
}

#[test]
fn a_mutant_of_a_binary_or_encoded_record_is_refused_or_verifies() {
    let mut rng = Rng::for_search(1);
    for name in ["three_moves.lib", "latin1.sgf"] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/faults").join(name);
        let (bytes, mut read) = (std::fs::read(&path).unwrap(), 0);
        for _ in 0..1000 {
            if let Ok((replay, _)) = Replay::from_bytes(&path, &mutate_bytes(&bytes, &mut rng), None) {
                replay.check().unwrap();
                read += 1;
            }
        }
        assert!((50..950).contains(&read), "{read} mutants of {name} were read");
    }
}

#[test]
fn a_mutant_of_a_sokoban_collection_gives_rooms_that_start_or_says_what_is_wrong() {
    let text = "Title: Sheds\n\n; 1\n 5#\n##  .#\n#@$  #\n######\n\n; 2\n7#|#p-b-.#|2(3#)#\nComment:\n#\nComment-End:\n";
    let (mut rng, mut started, mut refused) = (Rng::for_search(3), 0, 0);
    for _ in 0..1000 {
        let mutant = mutate(text, &mut rng);
        for listed in Collection::read(&mutant).into_iter().flat_map(|collection| collection.rooms) {
            match listed.room {
                Ok(room) => {
                    let level = Script { source: room.source(), ..Warehouse::model() };
                    assert!(Referee::start(Arc::new(level.into()), 0).is_ok(), "{mutant}");
                    started += 1;
                }
                Err(problem) => {
                    assert!(problem.line.is_some(), "{mutant}");
                    refused += 1;
                }
            }
        }
    }
    assert!(started > 300 && refused > 100, "{started} started, and {refused} were refused");
}

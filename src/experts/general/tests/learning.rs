//! Learning a game, and the file that keeps what was learned.

use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::content::{Bundle, LearnedFile};
use crate::experts::learned::learned_for;
use crate::experts::{Course, Graduation};
use crate::host::Task;
use crate::level::Chosen;
use crate::search::general::{Learned, Reliance, Trainer};

/// With a fixed amount of work, so that it learns the same each time.
fn trained(game: &Referee, nodes: u64) -> Learned {
    let (model, rng) = (&mut lookahead_for(game).unwrap().unwrap(), &mut Rng::for_search(1));
    let (blank, _) =
        Learned::blank(model, game.state().turn.players(), &mut Budget::nodes(20_000), rng).unwrap();
    let shared = Mutex::new(blank);
    Trainer::default().train(model, &shared, [0.0, 1.0], &mut Budget::nodes(nodes), rng).unwrap();
    shared.into_inner().unwrap()
}

/// The same game, whose level has this learned file.
fn with_file(game: &Referee, text: &str) -> Referee {
    let mut bundle = Bundle::clone(game.bundle());
    bundle.level.learned = Some(Arc::new(Ok(text.into())));
    Referee::start(Arc::new(bundle), 1).unwrap()
}

fn file_for(game: &Referee, learned: &Learned) -> String {
    let file = LearnedFile::to_go_on_with(&game.bundle().level).unwrap();
    file.with(game.level().chosen.clone(), learned.store()).to_text()
}

fn warning(game: &Referee) -> Option<String> {
    LearnedFile::of(&game.bundle().level).err().map(|problem| problem.message)
}

#[test]
fn it_learns_the_rule_of_nim_and_plays_by_it_from_its_file_with_no_time_to_search() {
    let game = nim(22, "");
    let learned = trained(&game, 1_500_000);
    for reliance in [Reliance::Alone, Reliance::WithPlayouts] {
        let mut game = with_file(&game, &file_for(&game, &learned.relying(reliance)));
        let mut left = 22;
        for reply in [1, 2, 3, 1] {
            let mut thinker = Thinker::knowing(learned_for(&game).map(Arc::new));
            let (action, _) = think(&mut thinker, &game, 60);
            assert_eq!(action, place(1, left % 4), "{left} left, {reliance:?}");
            play(&mut game, &[action, place(1, reply)]);
            left -= left % 4 + reply;
        }
    }
}

#[test]
fn a_file_serves_only_the_code_and_the_options_that_it_was_learned_with() {
    let keys = "options = { { id = 'size', name = 'Size', choices = { 1, 2 } } },";
    let game = nim(9, keys);
    let text = file_for(&game, &trained(&game, 1000));
    let serves = |other: &Referee| {
        (learned_for(&with_file(other, &text)).is_some(), warning(&with_file(other, &text)))
    };
    assert_eq!(serves(&game), (true, None));
    assert_eq!(serves(&nim(9, &format!("  -- A comment.\r\n\t{keys}"))), (true, None));

    let outdated = "what the computer learned is ignored, because the level's code has changed since";
    assert_eq!(serves(&nim(10, keys)), (false, Some(outdated.into())));
    let larger =
        Bundle { options: Chosen::from([("size".into(), "2".into())]), ..Bundle::clone(game.bundle()) };
    let larger = with_file(&Referee::start(Arc::new(larger), 1).unwrap(), &text);
    assert_eq!((learned_for(&larger).is_some(), warning(&larger)), (false, None));
    let both = file_for(&larger, &trained(&larger, 1000));
    assert!([&game, &larger].iter().all(|game| learned_for(&with_file(game, &both)).is_some()));

    let modifier = Script::inline("m", "return { api = 3, modifier = 'm' }");
    let modified = Bundle::new(with_file(&game, &text).bundle().level.clone(), vec![modifier]);
    assert!(learned_for(&Referee::start(Arc::new(modified), 1).unwrap()).is_none());
}

#[test]
fn no_damage_to_a_file_stops_the_computer() {
    let game = nim(9, "");
    let (text, rng) = (file_for(&game, &trained(&game, 1000)), &mut Rng::for_search(1));
    let head = text.find("weights").unwrap() + 60;
    let mut ignored = 0;
    for _ in 0..150 {
        let (mut damaged, at) = (text.clone(), rng.below(head));
        let piece = [
            "",
            "9",
            "99999",
            "-",
            "(",
            "NaN",
            "inf",
            "Kind(65535, 255), 1.0), (",
            "Level(900), 0.0), (",
            "////",
        ];
        damaged.replace_range(at..at + rng.below(6), piece[rng.below(piece.len())]);
        let game = with_file(&game, &damaged);
        ignored += usize::from(warning(&game).is_some());
        assert_eq!(computer(&game, Strength::Master), place(1, 1), "{}", &damaged[..head]);
    }
    assert!((50..150).contains(&ignored), "{ignored}");
    let newer = with_file(&game, &text.replace("format: 1", "format: 2"));
    assert!(warning(&newer).unwrap().contains("needs a newer Lianlian"));
    assert!(Course::new(newer.bundle(), Duration::from_secs(1)).is_err());
}

fn graduate(game: &Referee) -> Result<Graduation, crate::problem::Problem> {
    let mut course = Course::new(game.bundle(), Duration::from_millis(600))?;
    while course.ending.is_none() {
        course = course.run(&AtomicBool::new(false));
    }
    course.ending.unwrap().inspect(|_| assert_eq!(course.scores.len(), Course::ROUNDS))
}

#[test]
fn nothing_is_kept_where_it_does_no_better_and_a_fault_of_the_script_is_told() {
    let game = |ending: &str| {
        let source = format!(
            "return {{ api = 3, game = 'board', players = 3, layout = '. .',
               moves = function(game, add) add('empty') end,
               play = function(game) if game:moves() == 3 then {ending} end end }}"
        );
        start(&source, 1)
    };
    assert!(graduate(&game("game:draw()")).unwrap().file.is_none());
    assert_eq!(graduate(&game("error('broken')")).err().unwrap().line, Some(3));
    assert!(graduate(&shipped("2048", 1)).err().unwrap().message.contains("two players or more"));
}

#[test]
fn every_shipped_learned_file_applies_to_its_game() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/games")).unwrap();
    let names =
        folder.filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".learned")?.to_owned()));
    let names: Vec<_> = names.collect();
    assert!(!names.is_empty());
    for name in names {
        assert!(learned_for(&shipped(&name, 1)).is_some(), "run `lianlian learn scripts/games/{name}.lua`");
    }
}

#[test]
fn a_file_of_format_1_still_applies_and_its_numbers_still_name_the_same_things() {
    let level =
        Script::from_file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/learned/pig.lua").as_ref())
            .unwrap();
    let text = String::from_utf8(level.learned_file("pig").unwrap().1).unwrap();
    let mut game = Referee::start(Arc::new(level.into()), 1).unwrap();
    assert!(learned_for(&game).is_some());
    for line in ["press roll", "press hold", "press roll", "press hold", "press roll"] {
        enter(&mut game, line);
    }
    let mut names = Vec::new();
    game.state().note_traces(&mut |name, _| names.push(name));
    assert!(
        names.len() > 10 && names.iter().all(|name| text.contains(&format!("Trace({name})"))),
        "{names:?}"
    );
}

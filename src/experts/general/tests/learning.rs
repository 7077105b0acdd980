//! Learning a game, and the file that keeps what was learned.

use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::content::{Bundle, LearnedFile, Lesson, learned_path};
use crate::experts::learned::learned_for;
use crate::experts::{Course, Graduation};
use crate::host::Task;
use crate::level::Chosen;
use crate::search::general::{Drill, Learned, Reliance, Trainer, Valuer};

/// With a fixed amount of work, so that it learns the same each time.
fn trained(game: &Referee, nodes: u64) -> Learned {
    let (model, rng) = (&mut lookahead_for(game).unwrap().unwrap(), &mut Rng::for_search(1));
    let (blank, _) =
        Valuer::blank(model, game.state().turn.players(), &mut Budget::nodes(100_000), rng).unwrap();
    let shared = Mutex::new(blank);
    Trainer::default().train(model, &shared, [0.0, 1.0], &mut Budget::nodes(nodes), rng).unwrap();
    Learned {
        judge: Some((Arc::new(shared.into_inner().unwrap()), Reliance::Alone)),
        instincts: Some(Arc::default()),
    }
}

/// The same game, whose level has this learned file.
fn with_file(game: &Referee, text: &str) -> Referee {
    let mut bundle = Bundle::clone(game.bundle());
    bundle.level.learned = Some(Arc::new(Ok(text.into())));
    Referee::start(Arc::new(bundle), 1).unwrap()
}

fn lesson_of(game: &Referee, learned: &Learned) -> Lesson {
    Lesson::new(&game.bundle().level, game.level().chosen.clone(), learned.store(game.state().turn.players()))
}

fn file_for(game: &Referee, learned: &Learned) -> String {
    lesson_of(game, learned).added_to(&game.bundle().level).unwrap()
}

fn pinned(name: &str) -> Script {
    Script::from_file(format!("{}/tests/data/learned/{name}.lua", env!("CARGO_MANIFEST_DIR")).as_ref())
        .unwrap()
}

fn warning(game: &Referee) -> Option<String> {
    LearnedFile::of(&game.bundle().level).err().map(|problem| problem.message)
}

#[test]
fn it_learns_the_rule_of_nim_and_plays_by_it_from_its_file_with_no_time_to_search() {
    let game = nim(22, "");
    let mut learned = trained(&game, 1_500_000);
    for reliance in [Reliance::Alone, Reliance::WithPlayouts] {
        learned.judge.as_mut().unwrap().1 = reliance;
        let mut game = with_file(&game, &file_for(&game, &learned));
        let mut left = 22;
        for reply in [1, 2, 3, 1] {
            let mut thinker = Thinker::knowing(learned_for(&game));
            let (action, _) = think(&mut thinker, &game, 60);
            assert_eq!(action, place(1, left % 4), "{left} left, {reliance:?}");
            play(&mut game, &[action, place(1, reply)]);
            left -= left % 4 + reply;
        }
    }
}

/// Players take turns to put a stone on a board with these `keys`, and then `rule` runs.
fn placing(keys: &str, rule: &str) -> Referee {
    let source = format!(
        "return {{ api = 3, game = 'board', players = 2, {keys},
           moves = function(game, add) add('empty') end,
           play = function(game, move)
             local me = game:player()
             game:set(move.to, me)
             {rule}
           end }}"
    );
    start(&source, 1)
}

const THREE_IN_A_ROW: &str = "if game:longest_line(move.to) >= 3 then game:win() end";

#[test]
fn random_games_show_whether_moves_can_be_foreseen_and_how_the_board_can_be_turned() {
    let shortcuts = |game: Referee| {
        let (model, rng) = (&mut lookahead_for(&game).unwrap().unwrap(), &mut Rng::for_search(1));
        Valuer::blank(model, 2, &mut Budget::nodes(300_000), rng).unwrap().0.shortcuts()
    };
    let square = |rule| shortcuts(placing("rows = 4, cols = 4", rule));
    assert_eq!(square(THREE_IN_A_ROW), (true, 7));
    assert_eq!(shortcuts(placing("rows = 3, cols = 5", THREE_IN_A_ROW)), (true, 3));
    assert_eq!(square("if move.to.row == 1 and move.to.col == 1 then game:win() end"), (true, 1));
    assert!(!square("if game:roll(6) == 6 then game:again() end").0);
    assert!(!square("if #game:group(move.to) > 2 then game:again() end").0);
    let triangle = "grid = 'hex', layout = { '. . . .', '. . . _', '. . _ _', '. _ _ _' }";
    assert_eq!(shortcuts(placing(triangle, "if #game:group(move.to) > 3 then game:win() end")), (true, 5));
    assert_eq!(shortcuts(shipped("hex", 1)), (true, 1));
    assert_eq!(shortcuts(shipped("reversi", 1)), (false, 3));
}

#[test]
fn with_foresight_it_learns_noughts_and_crosses() {
    let game = placing("rows = 3, cols = 3", THREE_IN_A_ROW);
    let text = file_for(&game, &trained(&game, 1_500_000));
    assert!(text.contains("has_foresight: true"));
    let answer = |moves: &[Action]| {
        let mut game = with_file(&game, &text);
        play(&mut game, moves);
        think(&mut Thinker::knowing(learned_for(&game)), &game, 60).0
    };
    for corner in [place(1, 1), place(1, 3), place(3, 1), place(3, 3)] {
        assert_eq!(answer(&[corner]), place(2, 2), "every other answer to {corner} loses");
    }
    let fork = answer(&[place(2, 2), place(1, 2), place(1, 1), place(3, 3)]);
    assert!([place(2, 1), place(3, 1)].contains(&fork), "{fork}");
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
    assert!(graduate(&game("game:draw()")).unwrap().lesson.is_none());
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
    let level = pinned("pig");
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

#[test]
fn a_file_of_format_1_still_has_its_playouts_save_a_bridge() {
    let mut game = Referee::start(Arc::new(pinned("hex").into()), 1).unwrap();
    let (instincts, intrusion) = (learned_for(&game).unwrap().instincts.unwrap(), place(4, 4));
    play(&mut game, &[place(3, 4), place(1, 1), place(5, 3), intrusion]);
    let weight = |action: &Action| instincts.weight_in(game.state(), intrusion, *action);
    let liked = game.legal_actions().into_iter().max_by(|one, other| weight(one).total_cmp(&weight(other)));
    assert_eq!(liked, Some(place(4, 3)));
}

#[test]
fn playouts_learn_which_neighbours_are_good_to_have() {
    let source = "return { api = 3, game = 'board', players = 2, rows = 5, cols = 5,
        moves = function(game, add) add('empty') end,
        play = function(game, move)
          game:set(move.to, game:player())
          game:add_score(#game:group(move.to) > 1 and 1 or 0)
          if game:moves() == 6 then game:win(game:leaders()) end
        end }";
    let (mut game, shared) = (start(source, 1), Mutex::default());
    let model = &mut lookahead_for(&game).unwrap().unwrap();
    Drill::default().train(model, &shared, &mut Budget::nodes(500_000), &mut Rng::for_search(1)).unwrap();
    play(&mut game, &[place(3, 3), place(1, 1)]);
    let weight = |action| shared.lock().unwrap().weight_in(game.state(), place(1, 1), action);
    let [beside, diagonal, far] = [place(3, 4), place(4, 4), place(5, 2)].map(weight);
    assert!(beside > 3.0 * diagonal.max(far), "{beside}, {diagonal}, {far}");
}

#[test]
fn courses_that_run_at_once_keep_each_others_results() {
    let (folder, home) = (tempfile::tempdir().unwrap(), Home::in_memory());
    let (path, keys) =
        (folder.path().join("nim.lua"), "options = { { id = 'size', name = 'Size', choices = { 1, 2 } } },");
    let opened = |size: &str| {
        let options = Chosen::from([("size".into(), size.into())]);
        Referee::start(Arc::new(Bundle { options, ..Script::from_file(&path).unwrap().into() }), 1).unwrap()
    };
    let lesson = |size| lesson_of(&opened(size), &trained(&opened(size), 1000));
    std::fs::write(&path, &nim(9, keys).bundle().level.source).unwrap();
    let (lessons, level) = (["1", "2"].map(lesson), Script::from_file(&path).unwrap());
    lessons[0].save(&path, &level, &home).unwrap();
    // The level is away for a while, as when its author changes branches.
    std::fs::remove_file(&path).unwrap();
    lessons[1].save(&path, &level, &home).unwrap();
    std::fs::write(&path, &level.source).unwrap();
    assert!(learned_for(&opened("1")).is_some() && learned_for(&opened("2")).is_some());

    std::fs::write(&path, &nim(10, keys).bundle().level.source).unwrap();
    lesson("1").save(&path, &level, &home).unwrap();
    let newer = std::fs::read(learned_path(&path)).unwrap();
    assert!(lessons[1].save(&path, &level, &home).unwrap_err().message.contains("learned anew"));
    assert_eq!(std::fs::read(learned_path(&path)).unwrap(), newer);
}

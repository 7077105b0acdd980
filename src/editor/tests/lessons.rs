//! Lessons, from a list to the last round.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::content::word_list::{Choices, Pair, WordList};
use crate::content::{Bundle, Home, Script, write_atomic};
use crate::editor::{Document, Start, saving, word_list};
use crate::model::{Action, Face, Status};
use crate::referee::Referee;
use crate::text::Language;

const RELEASED_MODULE: &str = include_str!("released_lesson.txt");

/// `None` unless every line is a pair.
pub fn pairs_in(text: &str) -> Option<Vec<Pair>> {
    let list = WordList::read(text, Choices::default()).ok()?;
    let pairs: Option<Vec<_>> = list.lines.into_iter().map(|line| line.pair.ok()).collect();
    pairs.filter(|pairs| !pairs.is_empty())
}

fn numbered(count: usize) -> Vec<Pair> {
    (0..count).map(|number| [format!("词{number}"), format!("word {number}")]).collect()
}

fn start(level: Script, matching: &str) -> Referee {
    let mut bundle = Bundle::from(level);
    bundle.options.insert("matching".into(), matching.into());
    Referee::start(Arc::new(bundle), 1).unwrap()
}

fn lesson(pairs: &[Pair], matching: &str) -> Referee {
    start(Script::inline("lesson", &word_list::in_one_file("Lesson", pairs)), matching)
}

/// Plays to the end, and returns the faces of each pair that was matched. `look` sees each position.
fn play(game: &mut Referee, look: impl Fn(&Referee)) -> Vec<BTreeSet<String>> {
    let mut matched = Vec::new();
    while game.state().status() == Status::Playing {
        look(game);
        let action = game.level().game.moves(game.state()).first().copied().unwrap_or(Action::Shuffle);
        if let Action::Match(one, other) = action {
            let face = |cell| match &game.state().board.tile(cell).unwrap().marks().face {
                Some(Face::Text(text)) => text.english().to_owned(),
                other => panic!("{other:?}"),
            };
            matched.push([face(one), face(other)].into());
        }
        game.apply(game.state().now, action).unwrap();
    }
    assert_eq!(game.state().status(), Status::Won);
    matched.sort();
    matched
}

fn as_sets(pairs: &[Pair]) -> Vec<BTreeSet<String>> {
    let mut sets: Vec<_> = pairs.iter().cloned().map(BTreeSet::from).collect();
    sets.sort();
    sets
}

#[test]
fn a_lesson_covers_each_of_its_words_once_in_rounds() {
    for count in [1, 13, 500] {
        let pairs = numbered(count);
        let is_small = |game: &Referee| assert!(game.state().board.tiles().count() <= 24);
        assert_eq!(play(&mut lesson(&pairs, "link"), is_small), as_sets(&pairs));
    }
}

#[test]
fn with_the_option_every_right_pair_can_be_matched_at_any_time() {
    for count in (1..=13).chain([36]) {
        let pairs = numbered(count);
        let all_are_open = |game: &Referee| {
            assert_eq!(2 * game.level().game.moves(game.state()).len(), game.state().board.tiles().count());
        };
        assert_eq!(play(&mut lesson(&pairs, "any"), all_are_open), as_sets(&pairs));
    }
}

#[test]
fn a_lesson_keeps_its_own_hooks() {
    let hooks = "on_start = function(game) game:add_score(1) end, on_match = function(game) game:add_score(1000) end,";
    let source =
        word_list::in_one_file("Lesson", &numbered(13)).replace("api = 3,", &format!("api = 2, {hooks}"));
    let mut game = start(Script::inline("lesson", &source), "link");
    play(&mut game, |_| ());
    assert_eq!(game.state().score, 1 + 13 * 1100);
}

#[test]
fn pairs_that_could_be_mixed_up_come_in_different_rounds() {
    let pairs = pairs_in("看 = look\n瞧 = see\n看 = see").unwrap();
    let is_alone = |game: &Referee| assert_eq!(game.state().board.tiles().count(), 2);
    assert_eq!(play(&mut lesson(&pairs, "link"), is_alone), as_sets(&pairs));
}

#[test]
fn a_long_meaning_is_short_on_its_tile_and_whole_after_the_match() {
    let meaning = "said after a verb to show that the action is over, or that things have changed";
    let mut game = lesson(&[["了".into(), meaning.into()]], "link");
    assert_eq!(
        play(&mut game, |_| ()),
        as_sets(&[["了".into(), "said after a verb to show that the…".into()]])
    );
    assert_eq!(game.state().hud.message_at(game.state().now).unwrap().0.english(), format!("了 = {meaning}"));
    assert_eq!(play(&mut lesson(&[["长".repeat(900), "long".into()]], "link"), |_| ()).len(), 1);
}

#[test]
fn signs_in_a_side_reach_the_tile_and_come_back_to_the_editor() {
    let pairs = pairs_in("x = 1\ta]] \"b\"\n\"#\"\t]=] \\\nrequire(x)\t%1").unwrap();
    let level = Document::copy_of(Script::inline("a", &word_list::in_one_file("A \"b\"", &pairs))).unwrap();
    assert!(word_list::is_lesson(&level));
    assert_eq!(pairs_in(&word_list::of(&level)).as_ref(), Some(&pairs));
    assert_eq!(play(&mut lesson(&pairs, "link"), |_| ()), as_sets(&pairs));
}

#[test]
fn the_longest_list_that_fits_starts_and_comes_back_to_the_editor() {
    let mut pairs = numbered(word_list::MAX_PAIRS);
    pairs.iter_mut().for_each(|pair| pair[1] += &" and more".repeat(8));
    assert!(word_list::fits(pairs.iter()) && !word_list::fits(numbered(word_list::MAX_PAIRS + 1).iter()));
    let mut level = Start::Words.document(Language::English);
    assert!(word_list::is_sample(&word_list::of(&level)));
    word_list::set(&mut level, &pairs).unwrap();
    assert_eq!(start(level.script().clone(), "link").state().board.tiles().count(), 24);
    assert_eq!(word_list::of(&level).lines().count(), pairs.len());
}

#[test]
fn a_released_lesson_opens_as_it_is_and_gains_rounds_with_a_new_list() {
    let source = "local lesson = require(\"lesson\")\nreturn lesson({ api = 2, name = 'Old' }, [[\n  猫\t= cat\n  a = b = c\n]])";
    let changed = RELEASED_MODULE.replace("= 12", "= 6");
    for (module, pairs_played) in [(RELEASED_MODULE, 30), (&changed, 6)] {
        let home = Home::in_memory();
        let file = home.file("old/old.lua");
        write_atomic(&file, source).unwrap();
        write_atomic(home.file("old/lib/lesson.lua"), module).unwrap();
        let mut level = saving::open(&home, &file).unwrap();
        assert!(word_list::is_lesson(&level));
        let pairs = pairs_in(&word_list::of(&level)).unwrap();
        assert_eq!(pairs, [["猫", "cat"], ["a", "b = c"]]);
        word_list::set(&mut level, &pairs).unwrap();
        assert_eq!(level.script().source, source);

        word_list::set(&mut level, &numbered(30)).unwrap();
        saving::save(&mut level, &home, Language::English).unwrap();
        let mut game = Referee::start(Arc::new(Script::from_file(&file).unwrap().into()), 1).unwrap();
        assert_eq!(play(&mut game, |_| ()).len(), pairs_played);
    }
}

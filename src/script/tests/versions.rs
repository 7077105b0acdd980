//! Each script keeps its own version of the API; and options, which came with API 2.

use super::*;
use crate::level::Chosen;

#[test]
fn a_script_of_api_1_sees_no_later_method_even_beside_one_of_api_2() {
    let old = on_start("assert(game.deal == nil and game.shake == nil and game.vars == nil); game.uses = 5");
    let new = "return { api = 2, modifier = 'new', on_start = function(game) game:shake() end }";
    let game = try_start(bundle(&old, &[new])).unwrap();
    assert_eq!(game.opening_events().len(), 1);
}

#[test]
fn whatever_is_new_says_to_add_the_version() {
    for level in [
        on_start("game:shake()"),
        "return { faces = { 'a' } }".into(),
        "return { on_clear = print }".into(),
        "return { gravity = { 'down' } }".into(),
    ] {
        assert_has(&refusal(&level), "lake.lua:1");
        assert_has(&refusal(&level), "add `api = 2`");
    }
    let lender = "return { api = 2, modifier = 'new', setup = function() end }";
    assert_has(
        &try_start(bundle("return { on_clear = print }", &[lender])).err().unwrap()[0],
        "add `api = 2`",
    );
}

#[test]
fn only_a_game_that_needs_it_is_written_as_format_2() {
    assert_has(&replayed(&start("return {}")), "format: 1,");
    assert_has(&replayed(&start("return { api = 2 }")), "format: 2,");
}

#[test]
fn a_hint_changes_nothing_in_api_2_and_asks_again_in_api_1() {
    for (api, calls) in [(1, 4), (2, 2)] {
        let mut game = start(&format!(
            "local calls = 0 return {{ api = {api}, {SMALL}, can_match = function() calls = calls + 1 end,
               on_match = function(game) game:set_score(calls) end }}"
        ));
        act(&mut game, pair(1, 1, 1, 2).as_hint().unwrap());
        act(&mut game, pair(1, 1, 1, 2));
        assert_eq!(game.state().score, calls);
    }
}

const WITH_OPTIONS: &str = "return { api = 2,
  options = { { id = 'size', choices = { 'small', 'large' } }, { id = 'cols', choices = { 4, { id = 6, name = 'Six' } } } },
  setup = function(level, chosen) level.rows, level.cols = chosen.size == 'large' and 8 or 2, chosen.cols + 0 end }";

fn choosing(choices: &[(&str, &str)]) -> Result<Referee, Vec<String>> {
    let options: Chosen = choices.iter().map(|&(id, choice)| (id.into(), choice.into())).collect();
    try_start(Bundle { options, ..bundle(WITH_OPTIONS, &[]) })
}

#[test]
fn options_reach_setup_and_the_replay() {
    let size = |game: &Referee| (game.dealt().rows(), game.dealt().cols());
    assert_eq!(size(&choosing(&[]).unwrap()), (2, 4));
    let game = choosing(&[("size", "large"), ("cols", "6")]).unwrap();
    assert_eq!(size(&game), (8, 6));
    assert_has(&replayed(&game), "\"size\": \"large\"");
}

#[test]
fn a_choice_that_is_not_offered_is_refused_with_those_that_are() {
    assert_has(
        &choosing(&[("size", "huge")]).err().unwrap()[0],
        "lake.lua:2: the option `size` has no choice `huge`; its choices are small, large",
    );
    assert_has(&choosing(&[("sise", "large")]).err().unwrap()[0], "did you mean `size`?");
    assert_has(&refusal(&api_2("options = { { id = 'size' } }")), "in option 1, it needs `choices`");
}

#[test]
fn no_shipped_script_is_run_twice_to_find_its_version() {
    let mut levels_of_modules = 0;
    for pack in crate::content::Pack::builtins() {
        for script in pack.scripts().iter().map(|file| pack.read(file).unwrap()) {
            let said = crate::script::values_of(&script).unwrap().get("api").and_then(|api| api.integer());
            let guessed = crate::script::sandbox::api_in_source(&script);
            assert_eq!(i64::from(guessed.number()), said.unwrap_or(1), "{}", script.id);
            levels_of_modules += usize::from(said.is_some() && !script.source.contains("api"));
        }
    }
    assert!(levels_of_modules >= 12);
}

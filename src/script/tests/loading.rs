use super::*;
use crate::script::{Described, describe};

fn problems(level: &str, modifiers: &[&str]) -> Vec<String> {
    try_start(bundle(level, modifiers)).err().unwrap()
}

#[test]
fn every_faulty_key_is_reported_with_its_line() {
    let level = "local rows = 3\nreturn {\n  time_limt = 90,\n  rows = 0,\n  on_match = 4,\n}";
    assert_eq!(
        problems(level, &[]),
        [
            "lake.lua:3: unknown key `time_limt` (did you mean `time_limit`?)",
            "lake.lua:4: `rows` must be a whole number from 1 to 48, not 0",
            "lake.lua:5: `on_match` must be a function, not 4",
        ]
    );
}

#[test]
fn a_faulty_layout_row_is_found_among_rows_that_contain_it() {
    let level = "return { layout = [[\n  ? ? ?\n  ? ? ?\n  ? ?\n]] }";
    assert_eq!(refusal(level), "lake.lua:4: row 3 of `layout` has 2 cells, but row 1 has 3");
}

#[test]
fn lua_errors_have_a_line_and_advice() {
    for (level, start, words) in [
        ("return {\n rows = ,\n}", "lake.lua:2: ", "unexpected symbol"),
        ("return {\n rows = 4，\n}", "lake.lua:2: ", "full-width"),
        ("\n\nerror('thin ice')", "lake.lua:3: ", "thin ice"),
        ("\nerror({})", "lake.lua:2: ", "raised a table"),
        ("\nos.exit()", "lake.lua:2: ", "scripts have no `os`"),
        ("\nstring.rep()", "lake.lua:2: bad argument", "'rep'"),
        ("\nx = ('x'):find('[')", "lake.lua:2: malformed pattern", ""),
        (&on_start("\ngame:add_scor(1)"), "lake.lua:2: ", "did you mean `add_score`?"),
        (&on_start("\ngame.add_score(1)"), "lake.lua:2: ", "with a colon"),
        ("", "lake.lua: ", "returns nothing"),
        ("return { 1 }", "lake.lua: ", "needs a name"),
        ("\x1bLua", "lake.lua: ", "binary chunk"),
        ("return { modifier = 'm' }", "lake.lua:1: ", "a modifier, not a level"),
    ] {
        let problem = refusal(level);
        assert!(problem.starts_with(start) && problem.contains(words), "{level:?} gave {problem}");
    }
}

#[test]
fn errors_name_the_origin_and_scripts_see_only_the_id() {
    let mut level =
        Script::inline("frost/lake", "local _, e = pcall(function() error('x') end)\nerror(e:upper())");
    level.origin = Some("/home/someone/lake.lua".into());
    assert_eq!(try_start(level.into()).err().unwrap(), ["/home/someone/lake.lua:2: FROST/LAKE.LUA:1: X"]);
}

#[test]
fn a_fault_is_laid_on_the_script_that_made_it() {
    let breaks = "return { modifier = 'm',\n setup = function(level)\n level.rows = 99 end }";
    let harmless = "return { modifier = 'h', setup = function() end }";
    let found = problems("return { rows = 4,\n colz = 2 }", &[harmless, breaks, harmless]);
    assert!(
        found[0].starts_with("extra2.lua:3: `rows`") && found[1].starts_with("lake.lua:2: unknown"),
        "{found:?}"
    );
}

#[test]
fn a_modifier_for_the_other_game_says_so() {
    let falls = "return { modifier = 'm', game = 'link', setup = function(level) level.gravity = 'up' end }";
    assert_eq!(
        problems("return { game = 'gomoku' }", &[falls]),
        ["extra1.lua:1: the modifier `m` is for link levels, and this is a gomoku level"]
    );
    assert_has(&problems("return {}", &["return {}"])[0], "not a modifier");
    assert_has(&problems("return {}", &["return { modifier = 'm', on_mach = print }"])[0], "`on_match`?");
}

#[test]
fn hooks_run_in_order_and_each_script_has_its_own_globals() {
    let script = |head: &str, digit: u8| {
        format!(
            "assert(mine == nil and string.digit == nil); mine = {digit}; function string.digit() return mine end
             return {{ {head}, on_start = function(game) game:set_score(game:score() * 10 + (''):digit()) end }}"
        )
    };
    let modifiers = [&*script("modifier = 'a'", 2), &*script("modifier = 'b'", 3)];
    assert_eq!(try_start(bundle(&script(SMALL, 1), &modifiers)).unwrap().state().score, 123);
}

#[test]
fn require_reads_each_module_once_and_nothing_else() {
    let with = |source: &str| {
        let mut level = Script::inline("frost/lake", source);
        let modules =
            [("a/b", "runs = (runs or 0) + 1; return 4"), ("loop", "require 'loop'"), ("bad", "\nx()")];
        level.modules = modules.map(|(path, source)| (path.to_owned(), source.to_owned())).into();
        try_start(level.into())
    };
    let game = with("return { rows = require 'a.b', cols = require 'A/B' + runs }").unwrap();
    assert_eq!((game.dealt().rows(), game.dealt().cols()), (4, 5));
    assert_has(&with("require '../a'").err().unwrap()[0], "frost/lake.lua:1: there is no module");
    assert_has(&with("require 'loop'").err().unwrap()[0], "requires itself");
    assert_has(&with("require 'bad'").err().unwrap()[0], "frost/lib/bad.lua:2: ");
}

#[test]
fn only_edits_and_questions_bend_the_rules() {
    let bends = |level: &str| crate::referee::fixtures::start(level, 0).bends_rules();
    assert!(!bends("return {}"));
    assert!(!bends(&on_start(
        "game:add_score(1); game:set_cover(1, 1, 'fog'); table.remove({}) -- game:set(1, 1, 0)"
    )));
    assert!(bends(&on_start("game:set_lock(1, 1, 'ice')")));
    assert!(bends(&on_start("game['remove'](game, 1, 1)")));
    assert!(bends(&on_start("game['re' .. 'move'](game, 1, 1)")));
    assert!(bends("return { can_match = function() end }"));
}

#[test]
fn describe_tells_levels_from_modifiers() {
    let described = |source| describe(&Script::inline("frost/lake", source)).ok().unwrap();
    assert!(matches!(described("return {}"), Described::Level(level) if level.name.english() == "lake"));
    assert!(matches!(
        described("return { modifier = 'thaw', game = 'gomoku' }"),
        Described::Modifier { id, name, game: Some("gomoku"), .. } if id == "thaw" && name.english() == "thaw"
    ));
}

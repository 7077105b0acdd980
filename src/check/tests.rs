use std::sync::Arc;

use super::*;
use crate::content::Bundle;
use crate::experts::bot::{self, Style};
use crate::model::{Millis, Status};
use crate::referee::Referee;

fn checked(source: &str) -> (bool, Vec<String>) {
    let report = check_script(&Script::inline("lake", source), &Request::of_seeds(3));
    (report.passed(), report.problems.iter().map(Problem::one_line).collect())
}

fn shipped_modifiers() -> Vec<Script> {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "modifiers").unwrap();
    pack.scripts().iter().map(|file| pack.read(file).unwrap()).collect()
}

#[test]
fn plain_levels_of_both_games_pass() {
    assert_eq!(checked("return {}"), (true, vec![]));
    assert_eq!(checked("return { game = 'gomoku' }"), (true, vec![]));
}

#[test]
fn faults_that_only_play_meets_are_found() {
    for hook in [
        "on_win = function() x() end",
        "on_second = function(game) if game:time() == 900 then x() end end",
        "modifier = 'm', on_match = function() x() end",
        "modifier = 'm', on_place = function() x() end",
    ] {
        let (passed, problems) = checked(&format!("return {{\n{hook} }}"));
        assert!(!passed && problems[0].starts_with("lake.lua:2: attempt to call"), "{hook}: {problems:?}");
    }
}

#[test]
fn a_modifier_that_forgets_its_api_fails() {
    let (passed, problems) =
        checked("return { modifier = 'm', setup = function(level) level.buttons = {} end }");
    assert!(!passed && problems[0].contains("add `api = 2`"), "{problems:?}");
}

#[test]
fn keys_and_hazards_are_reported_together_and_once() {
    let (passed, problems) = checked("return { rowz = 1,\n on_win = function(game) game:add_scor(1) end }");
    assert!(!passed && problems.len() == 2, "{problems:?}");
    assert_eq!(checked("return { on_win = function(game) game:add_scor(1) end }").1.len(), 1);
}

#[test]
fn a_board_that_cannot_be_won_fails_and_a_score_out_of_reach_warns() {
    let (passed, problems) = checked("return { layout = '12\\n21', shuffles = 0 }");
    assert!(!passed && problems[0].contains("could not win 3 of 3"), "{problems:?}");
    let (passed, problems) = checked("return {\n target_score = 9000,\n stars = { 2500, 2600 } }");
    assert!(passed);
    assert_eq!(
        problems,
        [
            "lake.lua:2: the bot never reached the target score; its best score was 2500",
            "lake.lua:3: the bot never reached the star at 2600; its best score was 2500",
        ]
    );
}

/// No script differs between runs reliably, so two scripts stand in for the two runs.
#[test]
fn the_first_difference_between_two_runs_is_named() {
    let level = |code| {
        Arc::new(Bundle::from(Script::inline(
            "lake",
            &format!("return {{ on_match = function(game) {code} end }}"),
        )))
    };
    let first = bot::play(level(""), 1, Style::Hints, Millis(10)).unwrap();
    let against = |code| {
        trial::first_difference(&first, &mut Referee::start(level(code), 1).unwrap(), &mut Default::default())
    };
    assert_eq!(against(""), None);
    assert!(
        against("if game:moves() == 3 then game:add_score(1) end").unwrap().starts_with("at action 3 (match")
    );
    assert_eq!(against("game:message('Hello')").unwrap(), "at the end");
}

#[test]
fn shipped_modifiers_pass_without_a_warning() {
    let modifiers = shipped_modifiers();
    assert_eq!(modifiers.len(), 10);
    for script in modifiers {
        assert_eq!(check_script(&script, &Request::of_seeds(1)).problems, [], "{}", script.id);
    }
}

#[test]
fn shipped_modifiers_can_be_won_alone_and_all_together() {
    let levels = [
        "return { rows = 6, cols = 8, tiles = 12, gravity = 'in_vertical', time_limit = 90, shuffles = 0 }",
        "return { layout = '?????\\n?#?#?\\n?????\\n..?..', tiles = 7, ring = false, time_limit = 40 }",
        "return { layout = '1 1', time_limit = 10 }",
    ];
    let all = shipped_modifiers();
    let together = all.iter().filter(|script| script.stem() != "untimed").cloned().collect();
    for modifiers in all.iter().map(|script| vec![script.clone()]).chain([together]) {
        for (source, seed) in levels.into_iter().flat_map(|source| (0..3).map(move |seed| (source, seed))) {
            let bundle = Bundle::new(Script::inline("lake", source), modifiers.clone());
            let game = bot::play(Arc::new(bundle), seed, Style::Hints, Millis(2000)).unwrap();
            assert_eq!(game.state().status(), Status::Won, "{} on {source}, seed {seed}", modifiers[0].id);
        }
    }
}

#[test]
fn a_beginners_slip_comes_with_a_way_out() {
    for (source, advice) in [
        ("{ rows = 4 }", "`return { … }`"),
        ("return { rows = 4 cols = 4 }", "missing comma"),
        ("return { rows: 4 }", "`key = value`"),
        ("// mine\nreturn {}", "starts with `--`"),
        ("if a != 1 then end", "`~=`"),
        ("if a = 1 then end", "`==`"),
        ("n += 1", "`n = n + 1`"),
        ("return { on_win = function() if a then b() end, }", "missing `end`"),
        ("n = game:score + 1", "with brackets"),
        ("for _, each in {} do end", "ipairs"),
        ("s = 'a' + 1", "`..`"),
        ("return { on_start = function() game:win() end }", "`function(game)`"),
        ("return { tiles = { 'cat.png' } }", "kinds are numbers"),
        ("return { setup = function() end }", "make this a modifier"),
        ("return { modifier = 'm', time_limit = 9 }", "in `setup"),
    ] {
        let (passed, problems) = checked(source);
        assert!(!passed && problems[0].contains(advice), "{source}: {problems:?}");
    }
}

#[test]
fn a_modifier_that_needs_a_clock_is_warned_of() {
    for hook in [
        "setup = function(level) level.time_limit = level.time_limit / 2 end",
        "on_match = function(game) game:add_score(game:time_left() * 2) end",
    ] {
        let (passed, problems) = checked(&format!("return {{ modifier = 'm',\n{hook} }}"));
        assert!(
            passed && problems[0].starts_with("lake.lua:2: on a level with no time limit"),
            "{problems:?}"
        );
    }
}

#[test]
fn a_theme_that_is_nowhere_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let (home, pack) = (Home::at(folder.path().join("home")), folder.path().join("frost"));
    std::fs::create_dir_all(pack.join("themes/pets")).unwrap();
    std::fs::write(pack.join("themes/pets/theme.ron"), "(format: 1)").unwrap();
    for (theme, warnings) in [("Pets", 0), ("mahjong", 0), ("petz", 1)] {
        std::fs::write(pack.join("lake.lua"), format!("return {{ theme = '{theme}' }}")).unwrap();
        for path in [&pack, &pack.join("lake.lua")] {
            let found: Vec<_> =
                check(&home, path, &Request::of_seeds(1)).all_problems().map(Problem::one_line).collect();
            assert_eq!(found.len(), warnings, "{found:?}");
            assert!(
                found.iter().all(|line| line.contains("lake.lua:1: there is no theme `petz`")),
                "{found:?}"
            );
        }
    }
}

#[test]
fn faults_that_only_a_players_mix_meets_are_warnings() {
    for (source, words) in [
        (
            "return { time_limit = 60, on_win = function(game) game:add_score(game:time_left() * 2) end }",
            "with the modifier `untimed`",
        ),
        (
            "return { modifier = 'm', setup = function(level) level.rows = 4 end }",
            "on a gomoku level: unknown key `rows`",
        ),
    ] {
        let (passed, problems) = checked(source);
        assert!(passed && matches!(&problems[..], [one] if one.contains(words)), "{problems:?}");
    }
}

/// Checks a pack of these files, and gives its problems.
fn pack_problems(files: &[(&str, &str)], request: &Request) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pond");
    for (path, text) in files {
        crate::content::write_atomic(pack.join(path), text).unwrap();
    }
    let report = check(&Home::at(folder.path().join("home")), &pack, request);
    let short = |problem: &Problem| problem.one_line().rsplit("pond").next().unwrap().to_owned();
    report.all_problems().map(short).collect()
}

#[test]
fn misspelt_marks_and_sounds_are_warned_of_whether_or_not_a_game_shows_them() {
    let level = "local FROZEN = 'icee'
        return { api = 2, layout = '1 1 2 2', on_start = function(game)
          game:set_cover(1, 1, FROZEN)
          if false then game:set_badge(game:tile(1, 1), 'bomv 7') game:sound('wim') end
          game:set_badge(1, 2, 'star') game:set_badge(1, 3, 'bonus') game:set_badge(1, 4, { text = 'keys' })
        end }";
    let found = pack_problems(&[("frog.lua", level)], &Request::of_seeds(1));
    let expected =
        [":4: there is no mark `bomv`", ":1: there is no mark `icee`", ":4: there is no sound `wim`"];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(found.iter().zip(expected).all(|(found, words)| found.contains(words)), "{found:?}");
}

#[test]
fn files_that_nothing_uses_are_warned_of() {
    let picture =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1'/></svg>";
    let files = [
        ("frog.lua", "require('used') return { api = 2, faces = { { picture = 'art/egg.svg' } } }"),
        ("lib/used.lua", ""),
        ("lib/spare.lua", ""),
        ("art/egg.svg", picture),
        ("art/hen.svg", picture),
        ("cover.svg", picture),
        ("README.md", ""),
    ];
    let found = pack_problems(&files, &Request::of_seeds(1));
    assert!(
        matches!(&found[..], [hen, spare] if hen.contains("hen.svg: no script") && spare.contains("spare.lua: no script")),
        "{found:?}"
    );
}

#[test]
fn each_choice_is_tried_unless_one_is_set() {
    let level = "return { api = 2, layout = '1 1', options = { { id = 'size', name = 'Size', choices = { 'small', 'large' } } },
        setup = function(_, chosen) assert(chosen.size == 'small', 'too large') end }";
    let found = |id: &str, choice: &str| {
        let request = Request { chosen: [(id.into(), choice.into())].into(), ..Request::of_seeds(1) };
        pack_problems(&[("frog.lua", level), ("plain.lua", "return { layout = '1 1' }")], &request)
    };
    assert!(pack_problems(&[("frog.lua", level)], &Request::of_seeds(1))[0].contains("--set size=large"));
    assert_eq!(found("size", "small"), [""; 0]);
    assert!(found("size", "large")[0].contains("too large"));
}

#[test]
fn a_game_that_failed_or_was_not_won_comes_with_a_replay_that_verifies() {
    for (source, moves) in [
        ("return { on_match = function(game) assert(game:moves() < 4) end }", 3),
        ("return { layout = '12\\n21', shuffles = 0 }", 0),
    ] {
        let report = check_script(&Script::inline("lake", source), &Request::of_seeds(1));
        let [game] = &report.failed_games[..] else { panic!("{source}: {:?}", report.problems) };
        assert_eq!(game.replay.check().unwrap().state.moves, moves);
        assert!(game.circumstance.contains("seed 0"));
    }
}

/// A game of three moves that counts them with `count`. `before` is its line 1.
fn counting_game(before: &str, count: &str, more: &str) -> String {
    format!(
        "{before}
        return {{ api = 2, game = 'board', players = 2, layout = '..', {more}
          moves = function() return {{ {{ to = {{ 1, 1 }} }}, {{ to = {{ 1, 2 }} }} }} end,
          play = function(game, move)
            {count} = ({count} or 0) + 1
            if {count} == 3 then game:win() end
          end }}"
    )
}

#[test]
fn a_whole_game_gets_its_figures() {
    let report =
        check_script(&Script::inline("lake", &counting_game("", "game.vars.n", "")), &Request::of_seeds(1));
    let figures = report.figures.unwrap();
    assert_eq!(report.problems, []);
    assert_eq!((figures.games, figures.mean_length, figures.branching), (10, 3.0, 2.0));
    assert_eq!((figures.first_player_wins, figures.draws), (1.0, 0.0));
}

#[test]
fn state_outside_vars_is_named() {
    for (before, count, named) in [
        ("local played = 0", "played", "lake.lua:1: `played`"),
        ("local totals = { inner = {} }", "totals.inner.n", "lake.lua:1: `totals`"),
        ("played = 0", "played", "lake.lua:1: `played`"),
        ("", "game.played", "lake.lua:5: `game.played`"),
    ] {
        let (passed, problems) = checked(&counting_game(before, count, ""));
        let expected = format!("{named} keeps state outside `game.vars`: move");
        assert!(!passed && problems.iter().any(|problem| problem.starts_with(&expected)), "{problems:?}");
    }
    let cache = "on_move = function(game) seen[game:moves()] = true end,";
    let (passed, problems) = checked(&counting_game("local seen = {}", "game.vars.n", cache));
    assert!(passed && problems.len() == 1 && problems[0].contains("`seen` keeps state"), "{problems:?}");
}

#[test]
fn a_fault_that_only_search_meets_is_found() {
    let (passed, problems) =
        checked(&counting_game("", "game.vars.n", "evaluate = function() return 'far' end,"));
    assert!(
        !passed && problems[0].starts_with("lake.lua:2: `evaluate` must return a number"),
        "{problems:?}"
    );
}

#[test]
fn a_modifier_for_whole_games_is_tried_on_one() {
    let (passed, problems) =
        checked("return { api = 2, modifier = 'm',\n on_move = function(game) game:get() end }");
    assert!(!passed && problems[0].starts_with("lake.lua:2: `game:get` needs a place"), "{problems:?}");
}

#[test]
fn a_button_may_have_one_of_the_games_own_icons() {
    let with_icon = |icon: &str| {
        let level = format!(
            "return {{ api = 2, on_button = function() end, buttons = {{ {{ id = 'roll', name = 'Roll', uses = 1, icon = '{icon}' }} }} }}"
        );
        let report =
            check_among(&Home::in_memory(), &[], &Script::inline("lake", &level), &Request::of_seeds(1));
        Vec::from_iter(report.problems.into_iter().map(|problem| problem.message))
    };
    assert_eq!(with_icon("dice"), [""; 0]);
    assert_eq!(with_icon("icee"), ["there is no mark `icee`, so it is shown as text"]);
}

#[test]
fn the_clock_runs_in_the_random_games_of_a_board_game() {
    let game = |second: &str| {
        format!(
            "return {{ api = 2, game = 'board', layout = '.', moves = function() return {{ {{ to = {{ 1, 1 }} }} }} end,
               play = function() end, on_second = function(game) game.vars.seconds = game:time() {second} end }}"
        )
    };
    let survival = Script::inline("lake", &game("if game:time() == 5 then game:win() end"));
    let report = check_script(&survival, &Request::of_seeds(1));
    assert_eq!(report.problems, []);
    let figures = report.figures.unwrap();
    assert_eq!((figures.mean_length, figures.first_player_wins, figures.verdict), (5.0, 1.0, None));

    let (passed, problems) = checked(&game("if game:moves() == 900 then x() end"));
    assert!(!passed && problems[0].starts_with("lake.lua:2: attempt to call a nil value"), "{problems:?}");
}

#[test]
fn a_level_is_played_under_the_modifiers_that_are_asked_for() {
    let level = Script::inline("lake", "return { rows = 2, cols = 4 }");
    let fussy =
        "return { modifier = 'fussy',\n on_match = function(game) assert(game:size() > 2, 'too low') end }";
    assert!(check_script(&level, &Request::of_seeds(1)).passed());
    let request = Request { modifiers: vec![Script::inline("fussy", fussy)], ..Request::of_seeds(1) };
    let report = check_script(&level, &request);
    assert!(
        !report.passed() && report.problems[0].one_line().starts_with("fussy.lua:2: too low"),
        "{:?}",
        report.problems
    );
}

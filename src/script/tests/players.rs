//! Up to six players: turns, being out, scores, sides, choices and dice.

use super::*;
use crate::model::{Event, Finish, Player, Refusal, Seat, Status};
use crate::referee::fixtures::place;
use crate::replay::Occupant;
use crate::text::Language;

/// A row of nine cells, each of which can always be played. `play` is on line 3.
fn source(keys: &str, play: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', rows = 1, cols = 9, {keys},
        moves = function(game) local list = {{}} for i = 1, 9 do list[i] = {{ to = {{ 1, i }} }} end return list end,
        play = function(game, move) local n = move.to.col {play} end }}"
    )
}

fn start_for(count: u8, level: &str) -> Result<Referee, Vec<String>> {
    let mut bundle = bundle(level, &[]);
    bundle.set_players(count);
    try_start(bundle)
}

/// Plays these columns, and returns who was to move after each.
fn movers(game: &mut Referee, columns: &[u8]) -> Vec<u8> {
    let mut play = |&col: &u8| {
        act(game, place(1, col));
        game.state().player().number()
    };
    columns.iter().map(&mut play).collect()
}

fn winners(game: &Referee) -> Vec<u8> {
    game.state().winners().iter().map(u8::from).collect()
}

#[test]
fn a_range_is_chosen_from_before_setup_and_the_replay_keeps_the_count() {
    let level = source(
        "players = { 2, 6 }, setup = function(level) level.name = 'For ' .. level.players end",
        "game:set_goal(game:players())",
    );
    assert_eq!(start(&level).level().traits.players, 2);
    let mut game = start_for(6, &level).unwrap();
    assert_eq!((game.level().name.english(), game.level().player_counts.clone()), ("For 6", 2..=6));
    assert_eq!(movers(&mut game, &[1; 7]), [2, 3, 4, 5, 6, 1, 2]);
    assert_eq!(game.state().hud.goal.as_ref().unwrap().english(), "6");
    assert_has(&replayed(&game), "format: 3");
    assert_eq!(start_for(1, &level).err().unwrap(), ["lake.lua:1: this level is for 2 to 6 players, not 1"]);
}

#[test]
fn a_fixed_count_may_be_asked_for_and_leaves_no_trace() {
    let game = start_for(2, "return { game = 'gomoku' }").unwrap();
    assert!(game.bundle().options.is_empty() && replayed(&game).contains("format: 1"));
    assert_has(&start_for(3, "return { game = 'gomoku' }").err().unwrap()[0], "is for 2 players, not 3");
}

#[test]
fn the_occupants_of_six_seats_are_stored() {
    let players = vec![Occupant::Human, Occupant::Computer(2), Occupant::named("Bo")];
    let meta = Meta { players: players.clone(), ..Meta::now(Origin::Played) };
    let text = Replay::of(&start(&source("players = 6", "")), &meta).to_ron();
    assert_has(&text, "players: (Human, Computer(2), Named(\"Bo\"), Human, Human, Human),");
    assert_eq!(Replay::parse(&text).unwrap().players[..3], players);
    let short = Replay::parse(&text.replace(", Human, Human)", ")")).unwrap();
    assert_has(&short.check().err().unwrap().message, "another number of players");
    assert!(Replay::parse(&text.replace("Human, Human)", "Human, Human, Human)")).is_err());
}

#[test]
fn the_turn_skips_whoever_is_out_and_the_last_one_in_wins() {
    let mut game = start(&source(
        "players = 4",
        "if n == 9 then game:again() game:lose() elseif n == 8 then game:lose(4) end",
    ));
    assert_eq!(movers(&mut game, &[1, 9, 1, 1, 1, 8]), [2, 3, 4, 1, 3, 1]);
    assert_eq!((game.state().status(), game.state().turn.out().bits()), (Status::Playing, 0b1010));
    act(&mut game, place(1, 9));
    assert_eq!(winners(&game), [3]);
    assert_has(&replayed(&game), "winners: [3]");
    act(&mut game, Action::Undo);
    act(&mut game, Action::Undo);
    assert_eq!((game.state().player().number(), game.state().turn.out().bits()), (3, 0b10));
}

#[test]
fn turn_to_waits_for_the_end_of_the_move() {
    let keys = "players = 5, on_start = function(game) game:turn_to(3) end";
    let mut game = start(&source(
        keys,
        "if n < 6 then game:turn_to(n) else game:lose(2) end game:set_goal(game:player())",
    ));
    assert_eq!(movers(&mut game, &[1]), [1]);
    assert_eq!(game.state().hud.goal.as_ref().unwrap().english(), "3");
    assert_eq!(movers(&mut game, &[1, 5, 9, 2]), [1, 5, 1, 3]);
}

#[test]
fn resigning_and_running_out_of_time_put_one_player_out() {
    let mut game = start(&source("players = 4, time_limit = 10", ""));
    let events = game.apply(Millis(0), Action::Resign).unwrap();
    assert_eq!((events, game.state().player().number()), (vec![Event::WentOut(Player::FIRST)], 2));
    act(&mut game, place(1, 1));
    wait(&mut game, 12).unwrap();
    assert_eq!(
        (game.state().player().number(), game.state().time_left(Seat::all(4).last().unwrap())),
        (4, Some(Millis(8000)))
    );
    assert_eq!(game.apply(game.state().now, Action::Undo), Err(Refusal::UndoWouldEnd.into()));
    wait(&mut game, 60).unwrap();
    assert_eq!((winners(&game), game.state().now), (vec![2], Millis(20_000)));
    replayed(&game);
}

#[test]
fn several_may_win_all_may_lose_and_a_draw_is_for_those_who_are_in() {
    use Finish::{Drawn, Lost, Won};
    for (play, status, finishes) in [
        ("game:win({ 1, 3 }, 'Together')", Status::Won, [Won, Lost, Won]),
        ("game:win(3)", Status::Won, [Lost, Lost, Won]),
        ("game:lose({ 1, 2 })", Status::Won, [Lost, Lost, Won]),
        ("game:lose(game:still_in())", Status::Lost, [Lost; 3]),
        ("game:lose(2) game:draw()", Status::Drawn, [Drawn, Lost, Drawn]),
        ("game:win({ en = 'Done' })", Status::Won, [Won, Lost, Lost]),
    ] {
        let mut game = start(&source("players = 3", play));
        act(&mut game, place(1, 1));
        let outcome = game.state().outcome.clone().unwrap();
        assert_eq!(
            Vec::from_iter(Player::all(3).map(|player| outcome.finish_of(player))),
            finishes,
            "{play}"
        );
        assert_eq!(outcome.status(), status, "{play}");
        replayed(&game);
    }
}

#[test]
fn each_player_has_a_score_and_the_target_is_for_any_of_them() {
    let play = "if n == 9 then game:set_score(1, 1) else game:add_score(n) end game:set_goal(game:score(1) .. '/' .. game:score())";
    let mut game = start(&source("players = 3, target_score = 10", play));
    movers(&mut game, &[5, 6, 9, 8]);
    assert_eq!((&game.state().scores[..3], game.level().traits.has_scores), (&[9, 6, 0][..], true));
    assert_eq!(game.state().hud.goal.as_ref().unwrap().english(), "9/15");
    movers(&mut game, &[4]);
    assert_eq!(winners(&game), [2]);
}

#[test]
fn a_side_has_a_name_a_colour_and_a_face() {
    let sides = "players = 3, sides = { { en = 'Sun', zh = '日' }, { name = 'Moon', colour = '#102030' }, { face = '*' } }";
    let game = start(&source(sides, ""));
    let level = game.level();
    let names: Vec<_> = Player::all(3).map(|player| level.sides.of(player, Language::Chinese)).collect();
    assert_eq!(names, ["日", "Moon", "玩家 3"]);
    assert_eq!(
        (level.sides.colour(Player::SECOND), level.colours.kinds[&2]),
        (Some([16, 32, 48]), [16, 32, 48])
    );
    assert_eq!(Vec::from_iter(level.pieces.iter().map(Option::is_some)), [false, false, true]);
}

#[test]
fn the_dice_of_a_throw_lie_until_the_next() {
    let mut game = start(&source(
        "players = 2",
        "local sum = 0 for _ = 2, n do sum = sum + game:roll(4) end game:set_goal(sum)",
    ));
    let values = |game: &Referee| Vec::from_iter(game.state().dice.iter().map(|die| die.value));
    let events = game.apply(Millis(0), place(1, 3)).unwrap();
    let thrown = values(&game);
    assert_eq!(events[1..], Vec::from_iter(game.state().dice.iter().map(Event::Rolled)));
    assert_eq!(game.state().hud.goal.as_ref().unwrap().english(), thrown.iter().sum::<u8>().to_string());
    act(&mut game, place(1, 1));
    assert_eq!((thrown.len(), values(&game)), (2, thrown));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..10 {
        act(&mut game, place(1, 9));
        assert_eq!(values(&game).len(), 6);
        seen.extend(values(&game));
    }
    assert_eq!(Vec::from_iter(seen), [1, 2, 3, 4]);
}

fn choosing(api: u8, list: &str) -> String {
    format!(
        "return {{ api = {api}, game = 'board', rows = 1, cols = 2,
        moves = function(game) local a, b = {{ 1, 1 }}, {{ 1, 2 }} {list} end,
        play = function(game, move) game:set_goal(type(move.choice) .. ' ' .. move.choice) end }}"
    )
}

#[test]
fn a_choice_reaches_play_as_it_was_listed_and_survives_hints_undo_and_replays() {
    let list = "return { { from = a, to = b, choice = 'queen' }, { to = a, choice = 7 }, { to = a, choice = '8' }, { to = a, choice = 9.0 } }";
    let mut game = start(&choosing(3, list));
    let legal = game.legal_actions();
    assert_eq!(
        Vec::from_iter(legal.iter().map(Action::to_string)),
        ["move 1 1 1 2 queen", "place 1 1 7", "place 1 1 8", "place 1 1 9"]
    );
    for (action, told) in legal.into_iter().zip(["string queen", "number 7", "string 8", "number 9"]) {
        for step in [action.as_hint().unwrap(), action, Action::Undo, Action::Redo] {
            act(&mut game, step);
        }
        assert_eq!(game.state().hud.goal.as_ref().unwrap().english(), told);
    }
    assert_has(&replayed(&game), "MoveAs((1, 1), (1, 2), \"queen\")");
    let code = Replay::of(&game, &Meta::now(Origin::Played)).share_code();
    assert_eq!(Replay::from_text(&code).unwrap().0.actions, game.log());
    assert_eq!(stop(&mut game, place(1, 1)), "That move needs a choice.");
    assert_eq!(game.check(Action::PlaceAs(Cell::new(1, 1), 1.into())), Err(Refusal::NotListed));
}

#[test]
fn a_level_names_its_choices_in_both_languages() {
    let game = start(&source(
        "players = 2, choices = { { id = 'queen', name = { en = 'Queen', zh = '后' }, face = { 'Q', 'q' } } }",
        "",
    ));
    let (choices, queen) = (&game.level().choices, "queen".parse().unwrap());
    assert_eq!(
        [choices.name(queen, Language::Chinese), choices.name(7.into(), Language::Chinese)],
        ["后", "7"]
    );
    assert_eq!(choices.face(queen, Player::SECOND), Some(&crate::model::Face::Text("q".into())));
}

#[test]
fn each_mistake_has_its_line_and_its_cause() {
    let many = |count| {
        format!("local list = {{}} for i = 1, {count} do list[i] = {{ to = a, choice = i }} end return list")
    };
    assert_eq!(start(&choosing(3, &many(36))).legal_actions().len(), 36);
    let old = |keys| source(keys, "").replace("api = 3", "api = 2");
    for (level, line, cause) in [
        (source("players = 7", ""), 1, "from 1 to 6, not 7"),
        (source("players = { 4, 2 }", ""), 1, "the fewest and the most"),
        (source("players = { 2, 3, 4 }", ""), 1, "the fewest and the most"),
        (source("setup = function(level) level.players = { 2, 4 } end", ""), 1, "before `setup`"),
        (old("players = 3"), 1, "needs `api = 3`"),
        (old("players = { 2, 4 }"), 1, "needs `api = 3`"),
        (old("players = 2, sides = { { name = 'A' }, 'B' }"), 1, "needs `api = 3`"),
        (source("players = 3, sides = { 'A', 'B' }", ""), 1, "each of the 3 players"),
        (
            source("players = 2, sides = { 'A', { name = 'B', color = '#000000' } }", ""),
            1,
            "did you mean `colour`",
        ),
        (source("choices = { { id = 'a b' } }", ""), 1, "one word"),
        (source("choices = { { id = 1 }, { id = '1' } }", ""), 1, "two choices have the id `1`"),
        (choosing(2, "return { { to = a, choice = 1 } }"), 2, "needs `api = 3`"),
        (choosing(3, "return { { to = a, choice = 1.5 } }"), 2, "move 1 has the choice 1.5"),
        (choosing(3, "return { { to = a, choice = ('x'):rep(25) } }"), 2, "limit of 24 bytes"),
        (choosing(3, "return { { direction = 'up', choice = 1 } }"), 2, "goes only with `to`"),
        (choosing(3, &many(37)), 2, "limit of 36 choices for `place 1 1`"),
    ] {
        let problem = refusal(&level);
        assert!(problem.starts_with(&format!("lake.lua:{line}: ")) && problem.contains(cause), "{problem}");
    }
    for (play, cause) in [
        ("game:turn_to(4)", "was given player 4, and this game has 3 players"),
        ("game:win(0)", "was given player 0"),
        ("game:win({})", "an empty list"),
        ("game:lose({ 1, 'two' })", "a list of the numbers"),
        ("game:add_score(1, 4)", "was given player 4"),
        ("game:roll(101)", "limit of 100"),
        ("game:show_to(1, 1, 1)", "needs a tile"),
        ("game:show_to(game:set(1, 1, 1), 'noboby')", "did you mean `nobody`"),
    ] {
        let problem = stop(&mut start(&source("players = 3", play)), place(1, 1));
        assert!(problem.starts_with("lake.lua:3: ") && problem.contains(cause), "{problem}");
    }
}

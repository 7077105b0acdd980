mod hunches;
mod keeping;
mod learning;
mod playouts;
mod puzzles;
mod secrets;
mod several_players;
mod shipped;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::content::{Home, Script};
use crate::experts::registry::lookahead_for;
use crate::experts::{Advice, Brain, Chooser, Effort, MistakeKind, Strength, review};
use crate::library::catalog;
use crate::model::{Action, Cell, Direction, Millis, Player, Side, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};
use crate::replay::{Meta, Origin, Replay, Timeline};
use crate::rules::{Rng, State};
use crate::search::general::{self, Model, Prospect, Solved, Thinker};
use crate::search::{Budget, Verdict};

fn shipped(name: &str, seed: u64) -> Referee {
    Referee::start(
        Arc::new(catalog::bundle(&Home::in_memory(), &format!("games/{name}"), &[]).unwrap()),
        seed,
    )
    .unwrap()
}

/// One of the games that the benchmark plays, such as `tuning/hex`.
fn newcomers(name: &str) -> Referee {
    start(
        &std::fs::read_to_string(format!("{}/benches/games/{name}.lua", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        1,
    )
}

/// Players take 1 to 3 of the stones, and the last stone wins. Whoever leaves a multiple of 4 can force that.
fn nim(stones: u32, more_keys: &str) -> Referee {
    let source = format!(
        "return {{ api = 3, game = 'board', players = 2, layout = '. . .', {more_keys}
           on_start = function(game) game.vars.left = {stones} end,
           moves = function(game, add) add('empty') end,
           play = function(game, move)
             game.vars.left = game.vars.left - move.to.col
             if game.vars.left <= 0 then game:win() end
           end }}"
    );
    start(&source, 1)
}

/// At the top strength, within that many nodes.
fn think(thinker: &mut Thinker, game: &Referee, nodes: u64) -> (Action, Prospect) {
    let (model, rng) = (&mut lookahead_for(game).unwrap().unwrap(), &mut Rng::for_search(5));
    let decision =
        thinker.choose(model, game.state(), Strength::Master, &mut Budget::nodes(nodes), rng).unwrap();
    assert_eq!(decision.fault, None);
    (decision.action, decision.prospect)
}

/// A shipped game with these statements run on its table.
fn changed(name: &str, setup: &str) -> Referee {
    let mut bundle = catalog::bundle(&Home::in_memory(), &format!("games/{name}"), &[]).unwrap();
    let modifier = format!("return {{ api = 2, modifier = 'm', setup = function(level) {setup} end }}");
    bundle.modifiers.push(Script::inline("m", &modifier));
    Referee::start(Arc::new(bundle), 1).unwrap()
}

fn play(game: &mut Referee, actions: &[Action]) {
    for &action in actions {
        game.apply(game.state().now, action).unwrap_or_else(|stop| panic!("{action}: {stop}"));
    }
}

fn computer(game: &Referee, strength: Strength) -> Action {
    Chooser::for_brain(Brain::Own(strength)).choose(game, Effort::Quick).unwrap().action().unwrap()
}

/// Makes the move that `run` would take this line for.
fn enter(game: &mut Referee, line: &str) {
    let action = game.legal_actions().into_iter().find(|action| action.to_string() == line);
    play(game, &[action.unwrap_or_else(|| panic!("`{line}` is not legal"))]);
}

/// Lets each player's computer move, up to the end of the game.
fn play_out(game: &mut Referee, strength_of: impl Fn(Player) -> Strength) {
    for _ in 0..1000 {
        if game.state().is_over() {
            return;
        }
        let action = computer(game, strength_of(game.state().player()));
        play(game, &[action]);
    }
    panic!("the game does not end");
}

fn hint(game: &Referee) -> Advice {
    Chooser::for_hints().choose(game, Effort::Quick).unwrap()
}

fn reviewed(game: &Referee) -> crate::experts::Review {
    let replay = Replay::of(game, &Meta::now(Origin::Scratch));
    review(&replay, &Timeline::of(&replay).unwrap(), &AtomicBool::new(false))
}

/// Adds to `counts` the ways to play one turn, two turns, and so on.
fn count_turns(model: &mut dyn Model, state: &State, counts: &mut [u64]) {
    for &action in model.moves(state).iter() {
        let mut next = state.clone();
        model.play(&mut next, action).unwrap();
        if next.side_to_move() == state.side_to_move() && !next.is_over() {
            count_turns(model, &next, counts);
            continue;
        }
        counts[0] += 1;
        if counts.len() > 1 {
            count_turns(model, &next, &mut counts[1..]);
        }
    }
}

#[test]
fn move_counts_from_the_start_are_the_published_ones() {
    for (name, published) in
        [("reversi", [4, 12, 56, 244, 1396, 8200]), ("checkers", [7, 49, 302, 1469, 7361, 36768])]
    {
        let (game, mut counts) = (shipped(name, 1), [0; 6]);
        count_turns(&mut lookahead_for(&game).unwrap().unwrap(), game.state(), &mut counts);
        assert_eq!(counts, published, "{name}");
    }
}

#[test]
fn every_strength_takes_a_win_in_one_and_avoids_a_loss_in_one() {
    // With no evaluation, and with one that says nothing.
    for setup in ["", "level.evaluate = function() return 0 end"] {
        let mut game = changed("four_in_a_row", setup);
        play(&mut game, &[place(6, 1), place(6, 7), place(5, 1), place(5, 7), place(4, 1)]);
        for strength in Strength::ALL {
            assert_eq!(computer(&game, strength), place(3, 1), "{strength:?} must block");
        }
        play(&mut game, &[place(4, 7)]);
        for strength in Strength::ALL {
            assert_eq!(computer(&game, strength), place(3, 1), "{strength:?} must win");
        }
    }
}

#[test]
fn in_pente_the_computer_takes_a_fifth_pair_and_saves_its_own() {
    let board = "level.rows, level.cols = nil, nil; level.layout = { '.......', '.......', '.122...', '.......', '...1...' }
        level.on_start = function(game) game.vars.taken = { 4, 0 } end";
    let mut game = changed("pente", board);
    assert_eq!(computer(&game, Strength::Beginner), place(3, 5));
    play(&mut game, &[place(1, 7)]);
    assert_eq!(computer(&game, Strength::Beginner), place(3, 5));
}

#[test]
fn a_multiple_jump_is_one_turn_and_crowning_ends_it() {
    let layout = "level.layout = { '........', '..2.2...', '........', '..2.....', '.1......', '......1.', '........', '........' }";
    let mut game = changed("checkers", layout);
    let jump = |from: (u8, u8), to: (u8, u8)| Action::Move(from.into(), to.into());
    assert_eq!(game.legal_actions(), [jump((5, 2), (3, 4))]);
    play(&mut game, &[jump((5, 2), (3, 4))]);
    assert_eq!(game.legal_actions(), [jump((3, 4), (1, 2)), jump((3, 4), (1, 6))]);
    play(&mut game, &[jump((3, 4), (1, 2))]);
    assert_eq!((game.state().side_to_move(), game.state().board.codes()[0][1]), (Side::White, 3));
}

#[test]
fn a_strong_computer_beats_a_weak_one_with_either_search() {
    for name in ["reversi", "four_in_a_row"] {
        let mut game = shipped(name, 3);
        while !game.state().is_over() {
            let strength =
                if game.state().side_to_move() == Side::White { Strength::Club } else { Strength::Beginner };
            let advice = Chooser::for_brain(Brain::Own(strength)).choose(&game, Effort::Repeatable);
            play(&mut game, &[advice.unwrap().action().unwrap()]);
        }
        assert_eq!(game.state().winning_side(), Some(Side::White), "{name}");
    }
}

#[test]
fn every_sokoban_level_is_solved_and_its_solution_wins() {
    let lengths = [4, 18, 28, 36, 39, 27, 27, 75, 87, 78, 78, 78];
    for (number, shortest) in (1..).zip(lengths) {
        let mut game =
            shipped(&if number == 1 { "sokoban".into() } else { format!("sokoban_{number:02}") }, 1);
        let model = &mut lookahead_for(&game).unwrap().unwrap();
        let solved = general::solve(model, game.state(), &mut Budget::nodes(4_000_000));
        let Ok(Solved::Verdict(Verdict::Solvable(line))) = solved else {
            panic!("level {number}: {solved:?}")
        };
        play(&mut game, &line);
        assert_eq!((game.state().status(), line.len()), (Status::Won, shortest), "level {number}");
    }
}

#[test]
fn a_lost_puzzle_says_how_far_to_undo_and_review_finds_the_move() {
    let [up, down, left, right] = Direction::NAMED.map(|(_, direction)| Action::Go(direction));
    let mut game = shipped("sokoban", 1);
    assert_eq!(hint(&game), Advice::Wins(right));
    play(&mut game, &[down, right, up, left, down]);
    assert_eq!(hint(&game), Advice::Doomed { undos: Some(3) });
    let fatal = reviewed(&game).losing_move.unwrap();
    assert_eq!((fatal.number, fatal.played, fatal.kind), (3, up, MistakeKind::Fatal));
}

#[test]
fn games_with_chance_or_secrets_have_no_solver() {
    for name in ["2048", "mines", "match_three", "reversi"] {
        assert_eq!(crate::experts::solve(&shipped(name, 1), std::time::Duration::MAX), Ok(None), "{name}");
    }
}

/// One of three doors wins. `start` and `prize` say where that is kept.
fn doors(start: &str, prize: &str, more: &str) -> String {
    format!(
        "return {{ api = 2, game = 'board', layout = '111', on_start = function(game) {start} end, {more}
           moves = function() return {{ {{ to = {{ 1, 1 }} }}, {{ to = {{ 1, 2 }} }}, {{ to = {{ 1, 3 }} }} }} end,
           play = function(game, move) if {prize} then game:win() else game:lose() end end }}"
    )
}

#[test]
fn hints_see_neither_the_next_random_number_nor_what_is_hidden() {
    let hide = "game.vars.hidden = game:random(1, 3)";
    let cover = "game:set(1, game:random(1, 3), 2); for col = 1, 3 do game:set_cover(1, col, 'back') end";
    for source in [
        doors("", "move.to.col == game:random(1, 3)", ""),
        doors(hide, "move.to.col == game.vars.hidden", ""),
        doors(hide, "move.to.col == game.vars.hidden", &format!("guess = function(game) {hide} end,")),
        doors(cover, "game:get(move.to) == 2", ""),
    ] {
        let (first, mut wins) = (hint(&start(&source, 0)), 0);
        for seed in 0..12 {
            let mut game = start(&source, seed);
            assert_eq!(hint(&game), first, "{source}");
            play(&mut game, &[first.action().unwrap()]);
            wins += usize::from(game.state().status() == Status::Won);
        }
        assert!((1..12).contains(&wins), "{wins} wins of {source}");
    }
}

#[test]
fn in_mines_the_first_click_is_safe_and_hints_win_most_games() {
    let mut wins = 0;
    for seed in 0..6 {
        let mut game = shipped("mines", seed);
        play(&mut game, &[place(5, 5)]);
        assert!(game.state().board.is_empty_at(Cell::new(5, 5)));
        while let Some(action) = hint(&game).action() {
            play(&mut game, &[action]);
        }
        wins += usize::from(game.state().status() == Status::Won);
    }
    assert!(wins >= 4, "{wins}");
}

#[test]
fn a_script_that_fails_in_a_search_leaves_the_live_game_alone() {
    for failure in ["error('no')", "return 'far'", "game.vars.x = print", "game:set(1, 1, 1)"] {
        let mut game = changed("reversi", &format!("level.evaluate = function(game) {failure} end"));
        let hash = game.hash();
        let action = computer(&game, Strength::Master);
        assert_eq!((game.hash(), game.fault()), (hash, None));
        game.apply(Millis(5), action).unwrap();
    }
}

#[test]
fn review_draws_a_graph_and_finds_the_move_that_lost() {
    let mut game = shipped("four_in_a_row", 1);
    play(
        &mut game,
        &[(6, 1), (6, 7), (5, 1), (5, 7), (4, 1), (6, 4), (3, 1)].map(|(row, col)| place(row, col)),
    );
    let review = reviewed(&game);
    assert_eq!((review.graph.len(), review.graph[6].lead), (7, 1.0));
    assert!(review.graph[0].lead.abs() < 0.5);
    let mistake = review.losing_move.unwrap();
    assert_eq!((mistake.number, mistake.kind, mistake.better), (6, MistakeKind::Losing, place(3, 1)));
}

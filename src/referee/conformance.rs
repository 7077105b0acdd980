//! What every game must keep to. A new game joins by adding a level to [`LEVELS`], or to the pack
//! `games`. The replay's tests hold its replays to the live game as well.

use super::fixtures::{LEVELS, random_action, random_game, shipped_positions, start};
use super::{Referee, Stop};
use crate::games::GAMES;
use crate::model::{Action, Direction, Millis, Refusal};
use crate::rules::{Rng, State};

/// Each level, part of the way through several games.
fn positions() -> impl Iterator<Item = Referee> {
    let games = |source| (0..12).map(move |seed| random_game(source, seed, seed as usize * 3, |_| ()));
    LEVELS.into_iter().flat_map(games).chain(shipped_positions())
}

/// Undo gives back no allowance, and books the time used so far.
fn without_costs(state: &State) -> State {
    let mut state = State { allowances: Default::default(), ..state.clone() };
    state.turn.press_clock(state.now);
    state
}

#[test]
fn every_game_in_the_registry_is_covered() {
    for spec in GAMES {
        assert!(LEVELS.iter().any(|source| start(source, 0).level().spec.name == spec.name), "{}", spec.name);
    }
}

#[test]
fn the_listed_actions_are_exactly_the_legal_ones() {
    for referee in positions() {
        let cells: Vec<_> = referee.state().board.cells().collect();
        let two_cells =
            |&one| cells.iter().flat_map(move |&other| [Action::Match(one, other), Action::Move(one, other)]);
        // Every pair of a large board would take too long.
        let pairs = cells.iter().take(64).flat_map(two_cells);
        let pairs = pairs.chain(Direction::NAMED.map(|(_, direction)| Action::Go(direction)));
        let listed = referee.legal_actions();
        for action in pairs.chain(cells.iter().copied().map(Action::Place)).chain(listed.iter().copied()) {
            assert_eq!(referee.check(action).is_ok(), listed.contains(&action.normalised()), "{action}");
        }
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let (mut rng, mut refusals) = (Rng::for_search(1), 0);
    for mut referee in positions() {
        for _ in 0..10 {
            let (before, hash) = (referee.state().clone(), referee.hash());
            if referee.apply(before.now, random_action(&referee, &mut rng)).is_err() {
                assert_eq!((referee.state(), referee.hash()), (&before, hash));
                refusals += 1;
            }
        }
    }
    assert!(refusals > 200, "{refusals}");
}

#[test]
fn undo_restores_and_redo_repeats() {
    let mut undone = 0;
    for mut referee in positions() {
        let Some(&action) = referee.legal_actions().last() else { continue };
        let before = referee.state().clone();
        referee.apply(before.now, action).unwrap();
        let after = referee.state().clone();
        if referee.check(Action::Undo).is_ok() {
            referee.apply(before.now, Action::Undo).unwrap();
            assert_eq!(without_costs(referee.state()), without_costs(&before));
            referee.apply(before.now, Action::Redo).unwrap();
            assert_eq!(without_costs(referee.state()), without_costs(&after));
            undone += 1;
        }
    }
    assert!(undone > 50, "{undone}");
}

#[test]
fn a_finished_game_takes_no_move_and_its_clock_stands() {
    for mut referee in positions() {
        let (moves, now) = (referee.legal_actions(), referee.state().now);
        while !referee.state().is_over() {
            referee.apply(now, Action::Resign).unwrap();
        }
        let ended = referee.state().clone();
        assert_eq!(referee.legal_actions(), []);
        for action in moves.into_iter().chain([Action::Shuffle, Action::Resign, Action::Redo]) {
            assert_eq!(referee.apply(now + Millis(5000), action), Err(Stop::Refused(Refusal::GameOver)));
        }
        assert_eq!(*referee.state(), ended);
    }
}

#[test]
fn how_finely_the_clock_is_stepped_changes_nothing() {
    for (mut coarse, mut fine) in positions().zip(positions()) {
        let from = coarse.state().now;
        coarse.advance(from + Millis(30_000)).unwrap();
        for step in 1..=80 {
            fine.advance(from + Millis(375 * step)).unwrap();
        }
        assert_eq!(coarse.state(), fine.state());
    }
}

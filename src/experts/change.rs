//! Which changes to a game make a search out of date.

use crate::model::Board;
use crate::rules::State;

/// Whether the moves that can be made, or what they lead to, differ between two states of a game.
/// If so, a search must start again and a hint must go. Badges, covers, faces, the score, the clock
/// and whatever is shown beside the board do not count.
pub fn position_changed(before: &State, after: &State) -> bool {
    let to_act = |state: &State| (state.player(), state.turn.held_by, state.turn.seat());
    !same_pieces(&before.board, &after.board)
        || !before.barred.keys().eq(after.barred.keys())
        || before.gravity != after.gravity
        || before.moves != after.moves
        || before.move_limit != after.move_limit
        || before.is_over() != after.is_over()
        || before.buttons != after.buttons
        || before.question() != after.question()
        || to_act(before) != to_act(after)
}

fn same_pieces(before: &Board, after: &Board) -> bool {
    if before.topology() != after.topology() {
        return false;
    }
    before.squares().zip(after.squares()).all(|((_, one), (_, other))| {
        let locks = [one, other].map(|square| square.tile().is_some_and(|tile| tile.is_locked()));
        one.code() == other.code() && locks[0] == locks[1]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Millis;
    use crate::referee::fixtures::start;

    fn changes_in_a_second(keys: &str) -> bool {
        let mut referee = start(&format!("return {{ layout = '1 1 2 2', {keys} }}"), 1);
        let before = referee.state().clone();
        referee.advance(Millis(1000)).unwrap();
        position_changed(&before, referee.state())
    }

    #[test]
    fn only_what_bears_on_the_moves_is_a_change() {
        let each_second = |work: &str| changes_in_a_second(&format!("on_second = function(game) {work} end"));
        assert!(!each_second("game:set_badge(1, 1, 'bomb 3') game:add_score(5) game:message('tick')"));
        assert!(each_second("game:set_lock(1, 1, 'ice')"));
        assert!(each_second("game:set(1, 1, 2)"));
        assert!(each_second("game:set_gravity('left')"));
    }

    #[test]
    fn a_change_in_what_is_forbidden_counts_but_not_one_in_its_wording() {
        let forbids = |answer: &str| {
            changes_in_a_second(&format!(
                "on_second = function() end, can_match = function(game, match) return {answer} end"
            ))
        };
        assert!(forbids("match.kind == 1 or game:time() < 1"));
        assert!(!forbids("match.kind == 1 or 'Not at ' .. game:time()"));
    }
}

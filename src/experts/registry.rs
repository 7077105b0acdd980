//! The one place above `games/` that asks which game a level is.

use super::expert::Expert;
use super::general::GeneralExpert;
use super::gomoku::GomokuExpert;
use super::link::LinkExpert;
use crate::games::gomoku::Gomoku;
use crate::games::link::LinkGame;
use crate::games::scripted::ScriptedGame;
use crate::problem::Problem;
use crate::referee::{Lookahead, Referee};
use crate::rules::Level;
use crate::search::gomoku::Query;

/// The adviser, computer player, solver and reviewer of a level. `None` for a game that has none.
pub fn expert_for(level: &Level) -> Option<Box<dyn Expert>> {
    if let Some(rules) = level.rules::<LinkGame>() {
        return Some(Box::new(LinkExpert::new(rules)));
    }
    if let Some(rules) = level.rules::<Gomoku>() {
        return Some(Box::new(GomokuExpert::new(rules.lines)));
    }
    if let Some(rules) = level.rules::<ScriptedGame>() {
        return Some(Box::new(GeneralExpert::new(rules.clone())));
    }
    None
}

/// The game's rules for trying moves on copies of its state. `None` if its state cannot be copied.
pub fn lookahead_for(referee: &Referee) -> Option<Result<Lookahead, Problem>> {
    Some(Lookahead::of(referee, referee.level().rules::<ScriptedGame>()?))
}

/// Whether the computer gains from thinking while another player is to move, and would see no secret of theirs.
pub fn is_worth_pondering(referee: &Referee) -> bool {
    referee.level().rules::<ScriptedGame>().is_some() && !referee.state().hides_something()
}

/// The position as an outside engine is told it. `None` in a game that its protocol does not cover.
pub fn question_for_program(referee: &Referee) -> Option<Query> {
    Some(Query::of(referee.state(), referee.level().rules::<Gomoku>()?.lines))
}

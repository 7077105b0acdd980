//! What a racer's own move will probably do, worked out from their view alone. Scripts may add to it, or
//! forbid the move, and then the race's answer corrects it.

use std::sync::Arc;

use super::messages::RaceCard;
use crate::games::link::{Reach, check_pair};
use crate::level::{Gestures, RuleNote};
use crate::model::{Action, Cell, Event, Refusal, Tile};
use crate::room::view::View;
use crate::rules::Gravity;

/// The view after `action`, with the events that lead to it. `None` if only the race can say.
pub(super) fn foresee(
    card: &RaceCard,
    gravity: Gravity,
    view: &View,
    action: Action,
) -> Result<Option<View>, Refusal> {
    match action {
        _ if view.is_over() => Err(Refusal::GameOver),
        Action::Match(one, other)
            if card.level.traits.gestures == Gestures::Pairs && view.question.is_none() =>
        {
            after_match(card, gravity, view, one, other)
        }
        Action::Press(id, target) => {
            view.button(id).ok_or(Refusal::NoSuchButton)?.check(&view.board, target)?;
            let mut after = View { events: Vec::new(), ..view.clone() };
            for button in Arc::make_mut(&mut after.buttons).iter_mut().filter(|button| button.id == id) {
                button.uses = button.uses.map(|uses| uses - 1);
            }
            Ok(Some(after))
        }
        _ => Ok(None),
    }
}

fn after_match(
    card: &RaceCard,
    gravity: Gravity,
    view: &View,
    one: Cell,
    other: Cell,
) -> Result<Option<View>, Refusal> {
    if [one, other].iter().any(|&cell| view.board.tile(cell).is_some_and(|tile| tile.kind == Tile::UNSEEN)) {
        return Ok(None);
    }
    let judge_kinds = |one: u8, other: u8| match &card.alike {
        Some(pairs) => {
            pairs.contains(&(one.min(other), one.max(other))).then_some(()).ok_or(Refusal::NotAlike)
        }
        None => (one == other).then_some(()).ok_or(Refusal::DifferentKinds),
    };
    let (kind, link) = check_pair(&view.board, one, other, reach(card), judge_kinds)?;
    let (mut after, points) = (view.clone(), card.level.traits.pair_points);
    after.board.take(one);
    after.board.take(other);
    gravity.apply(&mut after.board);
    after.score = after.score.saturating_add(points);
    after.events = vec![Event::Matched { link, kind, points }];
    Ok(Some(after))
}

fn reach(card: &RaceCard) -> Reach {
    let turns = |note: &RuleNote| if let RuleNote::Turns(turns) = note { Some(*turns) } else { None };
    Reach {
        max_turns: card.level.notes.iter().find_map(turns).unwrap_or(2).min(4),
        ring: !card.level.is_fenced(),
    }
}

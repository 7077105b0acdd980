//! Splits one change of a game into the steps in which it is shown.

use crate::model::{Board, Direction, Event};

/// A move with more steps than this is shown with some left out.
const MOST_STEPS: usize = 24;

pub struct Step<'a> {
    /// The board when the step is done.
    pub board: Board,
    pub events: &'a [Event],
    /// The way that the whole move pushes the tiles, if it is a move of that sort.
    pub direction: Option<Direction>,
    /// The board has nothing to do with the one before it.
    pub is_new_deal: bool,
}

/// There is always a last step, which ends on `after`.
pub fn split<'a>(before: &Board, after: &Board, events: &'a [Event]) -> Vec<Step<'a>> {
    let count = events.iter().filter(|event| matches!(event, Event::Step(_))).count();
    let every = count.div_ceil(MOST_STEPS).max(1);
    let direction = events.iter().find_map(|event| match event {
        Event::Went(direction) => Some(*direction),
        _ => None,
    });
    let mut steps: Vec<Step> = Vec::new();
    let (mut first_event, mut seen, mut is_new_deal) = (0, 0, false);
    for (index, event) in events.iter().enumerate() {
        let so_far = &events[first_event..index];
        let board = match event {
            Event::Step(board) => {
                seen += 1;
                if seen % every != 0 {
                    continue;
                }
                board.clone()
            }
            // The last pair of the old board is seen to go before the new one comes.
            Event::Dealt if !is_new_deal => {
                let mut old = steps.last().map_or(before, |step| &step.board).clone();
                for cell in Event::matched_cells(so_far) {
                    old.take(cell);
                }
                old
            }
            _ => continue,
        };
        steps.push(Step { board, events: so_far, direction, is_new_deal });
        first_event = index + 1;
        is_new_deal = matches!(event, Event::Dealt);
    }
    steps.push(Step { board: after.clone(), events: &events[first_event..], direction, is_new_deal });
    steps
}

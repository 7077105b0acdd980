//! Cuts a game into stretches of matches. Each begins with a deal, a shuffle or a button that moved tiles.

use crate::experts::link::step::Step;
use crate::games::link::Reach;
use crate::model::{Action, Event};
use crate::replay::Frame;

/// A move that stands.
#[derive(Clone, Copy)]
pub struct Played {
    /// The frame that it led to.
    pub frame: usize,
    /// How many matches had been made before it, plus one.
    pub number: usize,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Cleared,
    /// At a dead end, a script shuffled or dealt.
    Rescued,
    /// The player shuffled, or changed the board with a button or an answer, in this frame.
    Aided {
        frame: usize,
    },
    /// The game ended or was left.
    Last,
}

pub struct Stretch {
    pub matches: Vec<Played>,
    pub end: End,
    /// How many matches the game had had when it ended.
    pub matches_so_far: usize,
}

#[derive(Default)]
pub struct History {
    pub stretches: Vec<Stretch>,
    /// Whether a script was seen to edit the board after a match, or as time passed.
    pub has_edits: bool,
    /// The matches of the stretch that has not ended yet.
    open: Vec<Played>,
    matches: usize,
}

impl History {
    pub fn of(frames: &[Frame], reach: Reach) -> Self {
        let mut history = Self::default();
        let mut last = &frames[0].state;
        for (index, frame) in frames.iter().enumerate().skip(1).filter(|(_, frame)| is_standing_move(frame)) {
            let before = &frames[index - 1].state;
            history.follow(Step::between(last, None, before, reach));
            if let Some(action) = match_of(frame) {
                history.matches += 1;
                history.open.push(Played { frame: index, number: history.matches, action });
                history.follow(Step::between(before, Some(action), &frame.state, reach));
            } else if is_shuffle(frame) || !frame.state.board.has_the_codes_of(&before.board) {
                history.end_stretch(End::Aided { frame: index });
            }
            last = &frame.state;
        }
        history.follow(Step::between(last, None, &frames[frames.len() - 1].state, reach));
        history.end_stretch(End::Last);
        history
    }

    fn follow(&mut self, step: Step) {
        match step {
            Step::Plain => {}
            Step::Cleared => self.end_stretch(End::Cleared),
            Step::Rescued => self.end_stretch(End::Rescued),
            Step::Edited => self.has_edits = true,
        }
    }

    fn end_stretch(&mut self, end: End) {
        let matches = std::mem::take(&mut self.open);
        self.stretches.push(Stretch { matches, end, matches_so_far: self.matches });
    }
}

fn is_standing_move(frame: &Frame) -> bool {
    !frame.undone && frame.action.is_some_and(|action| !action.is_help())
}

/// By its event, since the action of a move that was made again is only "redo".
pub fn match_of(frame: &Frame) -> Option<Action> {
    let Event::Matched { link, .. } = frame.events.first()? else { return None };
    Some(Action::Match(*link.points.first()?, *link.points.last()?))
}

pub fn is_shuffle(frame: &Frame) -> bool {
    frame.events.first() == Some(&Event::Shuffled)
}

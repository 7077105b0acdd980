//! A computer rival in a race of pairs. It does not search: it takes a pair that it can see, after about as
//! long as a person would look for one.

use super::at_random::{any_answer, any_of};
use crate::model::{Action, Board, Cell, Millis, Tile};
use crate::referee::Referee;
use crate::rules::Rng;

/// By pace, the seconds that it takes to find a pair on a board that is as hard as usual.
const SECONDS_A_PAIR: [f32; 5] = [4.6, 3.4, 2.5, 1.85, 1.3];
/// On such a board there are this many tiles for each pair that can go.
const TILES_FOR_A_PAIR: f32 = 7.0;
/// The rest are shares of the time for a pair.
const POINTED_OUT: f32 = 0.5;
const UNDER_COVERS: f32 = 2.2;
const BEARINGS: f32 = 1.0;
const PRESSING: f32 = 0.35;
const READING: f32 = 1.5;
/// No hand is quicker than this.
const SHORTEST: Millis = Millis(380);
/// With no move, it looks again this often. After so many looks it tries a shuffle, and later gives up.
const LOOK_AGAIN: Millis = Millis(300);
const LOOKS_BEFORE_SHUFFLING: u32 = 20;
const LOOKS_BEFORE_GIVING_UP: u32 = 100;

pub struct Pacer {
    seconds_a_pair: f32,
    rng: Rng,
    /// When it acts next, on the race's clock.
    pub due: Millis,
    idle_looks: u32,
}

impl Pacer {
    /// `pace` is from 1 to 5. `luck` decides its form on the day, and each of its choices.
    pub fn new(pace: u8, luck: u64, referee: &Referee) -> Self {
        let mut rng = Rng::for_search(luck);
        let form = 0.9 + 0.2 * share(&mut rng);
        let seconds_a_pair = SECONDS_A_PAIR[usize::from(pace.clamp(1, 5) - 1)] * form;
        let mut pacer = Self { seconds_a_pair, rng, due: Millis(0), idle_looks: 0 };
        pacer.look(referee, Millis(0));
        pacer.due = pacer.due + pacer.time(BEARINGS / 2.0);
        pacer
    }

    /// What it does now that it is due. `None` is to wait.
    pub fn choose(&mut self, referee: &Referee) -> Option<Action> {
        let (state, items) = (referee.state(), items(referee));
        let chosen = any_answer(state, &mut self.rng).or_else(|| any_of(&items, &mut self.rng));
        if let Some(action) = chosen.or_else(|| self.pair(referee)) {
            self.idle_looks = 0;
            return Some(action);
        }
        self.idle_looks += 1;
        // Locks that leave no move are often about to open.
        let has_locks = state.board.tiles().any(|(_, tile)| tile.is_locked());
        if self.idle_looks >= LOOKS_BEFORE_GIVING_UP {
            Some(Action::Resign)
        } else {
            let may_shuffle = !has_locks || self.idle_looks.is_multiple_of(LOOKS_BEFORE_SHUFFLING);
            Some(Action::Shuffle).filter(|&shuffle| may_shuffle && referee.check(shuffle).is_ok())
        }
    }

    /// Begins to look for its next move.
    pub fn look(&mut self, referee: &Referee, now: Millis) {
        let (board, moves) = (&referee.state().board, referee.legal_actions());
        let in_sight =
            moves.iter().filter(|&&action| is_on(board, action, |tile| !tile.is_covered())).count();
        let effort = if referee.state().question().is_some() {
            READING
        } else if !items(referee).is_empty() {
            PRESSING
        } else if moves.is_empty() {
            self.due = now + LOOK_AGAIN;
            return;
        } else if moves.iter().any(|&action| is_pointed_out(board, action)) {
            POINTED_OUT
        } else if in_sight == 0 {
            UNDER_COVERS
        } else {
            let scarcity = board.tiles().count() as f32 / (TILES_FOR_A_PAIR * in_sight as f32);
            0.35 + 0.65 * scarcity.sqrt().min(2.5)
        };
        // Most pairs come quickly, and a few take several times as long.
        let luck = 0.5 - 0.5 * libm::logf(share(&mut self.rng).max(0.02));
        self.due = now + self.time(effort * luck);
    }

    /// An attack has made this board of `before`. If tiles have moved or come, it has to find its bearings.
    pub fn suffer(&mut self, before: &Board, referee: &Referee, now: Millis) {
        let (board, planned) = (&referee.state().board, self.due);
        if board != before {
            self.look(referee, now);
            let bearings = if board.has_the_codes_of(before) { Millis(0) } else { self.time(BEARINGS) };
            self.due = planned.max(self.due + bearings);
        }
    }

    /// One that is pointed out comes first, then those that it can see, and among those the near ones.
    fn pair(&mut self, referee: &Referee) -> Option<Action> {
        let board = &referee.state().board;
        let effort = |action: &Action| {
            let distance = if let Action::Match(one, other) = action { one.distance(*other) } else { 0 };
            let is_hidden = !is_on(board, *action, |tile| !tile.is_covered());
            (!is_pointed_out(board, *action), is_hidden, usize::from(distance) + self.rng.below(8))
        };
        referee.legal_actions().into_iter().min_by_key(effort)
    }

    fn time(&self, effort: f32) -> Millis {
        Millis((self.seconds_a_pair * effort * 1000.0) as u32).max(SHORTEST)
    }
}

/// From 0 to 1.
fn share(rng: &mut Rng) -> f32 {
    rng.below(1000) as f32 / 1000.0
}

/// The presses of buttons that can be used up.
fn items(referee: &Referee) -> Vec<Action> {
    let is_limited = |id| referee.state().button(id).is_some_and(|button| button.uses.is_some());
    let mut presses = referee.legal_presses();
    presses.retain(|press| matches!(press, Action::Press(id, _) if is_limited(*id)));
    presses
}

fn is_on(board: &Board, action: Action, test: impl Fn(&Tile) -> bool) -> bool {
    action.cells().into_iter().all(|cell: Cell| board.tile(cell).is_some_and(&test))
}

fn is_pointed_out(board: &Board, action: Action) -> bool {
    is_on(board, action, |tile| tile.marks().badge.is_some())
}

use std::collections::BTreeSet;

use super::stock::Stock;
use super::{Link, Reach, dealer, find_link, has_pair, pairs};
use crate::level::{Gestures, Look, RuleNote, Traits};
use crate::model::{Action, Allowance, Board, Cell, Event, Outcome, Reason, Refusal, Status, Tile};
use crate::problem::Problem;
use crate::rules::{Call, Dealer, Dealt, Field, Game, Hooks, ON_CLEAR, ON_STUCK, Rng, Shuffled, State};

pub const PAIR_POINTS: i64 = 100;

pub(super) const CAN_MATCH: &str = "can_match";
pub(super) const SCORE_MATCH: &str = "score_match";
/// After the pair has gone, and before gravity.
pub(super) const ON_MATCH: &str = "on_match";
/// After gravity.
pub(super) const ON_SETTLE: &str = "on_settle";

pub struct LinkGame {
    pub reach: Reach,
    pub(super) stock: Stock,
}

impl LinkGame {
    fn link(&self, board: &Board, first: Cell, second: Cell) -> Result<(u8, Link), Refusal> {
        let unlike = if board.alike().is_some() { Refusal::NotAlike } else { Refusal::DifferentKinds };
        check_pair(board, first, second, self.reach, |one, other| {
            board.are_alike(one, other).then_some(()).ok_or(unlike)
        })
    }

    fn has_match(&self, state: &State) -> bool {
        if state.barred.is_empty() {
            has_pair(&state.board, self.reach)
        } else {
            self.moves(state).iter().any(|action| !state.barred.contains_key(action))
        }
    }
}

/// The kind of the first tile and the link to the second, or why the two cannot go.
pub fn check_pair(
    board: &Board,
    first: Cell,
    second: Cell,
    reach: Reach,
    check_kinds: impl FnOnce(u8, u8) -> Result<(), Refusal>,
) -> Result<(u8, Link), Refusal> {
    let (one, other) = (free_tile(board, first)?, free_tile(board, second)?);
    if first == second {
        return Err(Refusal::SameTile);
    }
    check_kinds(one.kind, other.kind)?;
    // Searched from one fixed end, so that scripts see the same link whichever was clicked first.
    let link = find_link(board, first.min(second), first.max(second), reach);
    let mut link = link.ok_or(Refusal::NoPath { max_turns: reach.max_turns })?;
    if second < first {
        link.points.reverse();
    }
    Ok((one.kind, link))
}

fn free_tile(board: &Board, cell: Cell) -> Result<&Tile, Refusal> {
    let tile = board.get(cell).ok_or(Refusal::OffBoard(cell))?.tile().ok_or(Refusal::NotATile(cell))?;
    if tile.is_locked() { Err(Refusal::Locked(cell)) } else { Ok(tile) }
}

fn match_call(hook: &'static str, board: &Board, kind: u8, link: Link, first: Cell, second: Cell) -> Call {
    let mut fields = vec![
        ("kind", Field::Integer(kind.into())),
        ("turns", Field::Integer(link.turns().into())),
        ("steps", Field::Integer(link.steps().into())),
        ("from", Field::Cell(first)),
        ("to", Field::Cell(second)),
        ("path", Field::Cells(link.points)),
    ];
    if let Some(other) = board.tile(second).filter(|_| board.alike().is_some()) {
        fields.push(("other_kind", Field::Integer(other.kind.into())));
    }
    Call { hook, fields }
}

fn has_reached_target(state: &State) -> bool {
    state.target_score.is_some_and(|target| state.score >= target)
}

impl Dealer for LinkGame {
    fn kinds(&self, start: &State) -> Vec<u8> {
        let dealt = self.stock.tile_set.iter().copied();
        let kinds: BTreeSet<_> = start.board.tiles().map(|(_, tile)| tile.kind).chain(dealt).collect();
        kinds.into_iter().collect()
    }

    fn outline(&self, start: &State) -> Board {
        let mut board = start.board.clone();
        for &slot in &self.stock.slots {
            board.put(slot, 1);
        }
        board
    }

    fn deal(&self, state: &State, rng: &mut Rng) -> Result<Dealt, String> {
        if self.stock.slots.is_empty() {
            return Ok(Dealt { board: state.board.clone(), plan: Vec::new() });
        }
        let kinds = self.stock.draw(&state.board, rng);
        let dealt = dealer::deal(&state.board, &self.stock.slots, &kinds, self.reach, state.gravity, rng);
        dealt.ok_or_else(|| "no deal was found that can be cleared with this layout and these rules".into())
    }

    fn could_deal(&self, state: &State, dealt: &Board) -> bool {
        self.stock.could_fill(&state.board, dealt)
    }

    fn shuffle(&self, state: &State, rng: &mut Rng) -> Result<Shuffled, Refusal> {
        dealer::shuffle(&state.board, self.reach, state.gravity, rng).ok_or(Refusal::NoArrangement)
    }
}

impl Game for LinkGame {
    fn notes(&self) -> Vec<RuleNote> {
        let mut notes = Vec::new();
        if self.reach.max_turns != 2 {
            notes.push(RuleNote::Turns(self.reach.max_turns));
        }
        if !self.reach.ring {
            notes.push(RuleNote::Fenced);
        }
        notes
    }

    fn traits(&self) -> Traits {
        Traits {
            players: 1,
            opponent: None,
            look: Look::Tiles,
            gestures: Gestures::Pairs,
            has_score: true,
            has_scores: false,
            has_secrets: false,
            counts_moves: false,
            can_shuffle: true,
            pair_points: PAIR_POINTS,
        }
    }

    fn dealer(&self) -> Option<&dyn Dealer> {
        Some(self)
    }

    fn sketch(&self, state: &State) -> Board {
        let (mut board, mut rng) = (state.board.clone(), Rng::for_search(0));
        let mut kinds = self.stock.draw(&board, &mut rng);
        rng.shuffle(&mut kinds);
        self.stock.slots.iter().zip(kinds).for_each(|(&slot, kind)| board.put(slot, kind));
        board
    }

    fn moves(&self, state: &State) -> Vec<Action> {
        pairs(&state.board, self.reach)
            .into_iter()
            .map(|(first, second)| Action::Match(first, second))
            .collect()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        let Action::Match(first, second) = action else { return Err(Refusal::NotInThisGame) };
        self.link(&state.board, first, second).map(drop)
    }

    fn question(&self, state: &State, action: Action) -> Option<Call> {
        let Action::Match(first, second) = action else { return None };
        let (kind, link) = self.link(&state.board, first, second).ok()?;
        Some(match_call(CAN_MATCH, &state.board, kind, link, first, second))
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        let Action::Match(first, second) = action else { return Ok(Vec::new()) };
        let Ok((kind, link)) = self.link(&state.board, first, second) else { return Ok(Vec::new()) };
        let mut call = match_call(SCORE_MATCH, &state.board, kind, link.clone(), first, second);
        let points = hooks.ask_for_points(&call, PAIR_POINTS, state)?;
        state.board.take(first);
        state.board.take(second);
        state.score = state.score.saturating_add(points);
        state.moves += 1;
        call.fields.push(("points", Field::Integer(points)));
        call.hook = ON_MATCH;
        let deals_before = state.script_deals;
        hooks.notify(&call, state)?;
        // The dealer's way to clear a new board starts from the tiles where it put them.
        if state.script_deals == deals_before {
            state.gravity.apply(&mut state.board);
        }
        call.hook = ON_SETTLE;
        hooks.notify(&call, state)?;
        Ok(vec![Event::Matched { link, kind, points }])
    }

    fn after_press(&self, state: &mut State) {
        state.gravity.apply(&mut state.board);
    }

    fn impasse(&self, state: &State) -> Option<&'static str> {
        if state.board.tiles().next().is_none() {
            return Some(ON_CLEAR);
        }
        let is_decided = has_reached_target(state) || state.moves_left() == Some(0);
        (!is_decided && !self.has_match(state)).then_some(ON_STUCK)
    }

    fn judge(&self, state: &mut State, _before: &Board) {
        let cleared = state.board.tiles().next().is_none();
        state.stuck = !cleared && !self.has_match(state);
        let can_undo = state.moves > 0 && state.allowances.has(Allowance::Undo);
        let can_press = || state.presses().any(|press| !state.barred.contains_key(&press));
        if cleared {
            state.win(Reason::Cleared);
        } else if has_reached_target(state) {
            state.win(Reason::TargetReached);
        } else if state.moves_left() == Some(0) {
            state.lose(Reason::OutOfMoves);
        } else if state.stuck && !can_undo && !state.allowances.has(Allowance::Shuffle) && !can_press() {
            state.lose(Reason::Deadlock);
        }
    }

    fn reopens(&self, outcome: &Outcome) -> bool {
        outcome.status() == Status::Lost
    }
}

use super::setup::{self, Stock};
use super::{Link, Reach, dealer, find_link, has_pair, pairs};
use crate::problem::Problem;
use crate::rules::{
    Action, Allowance, Board, Call, Cell, Dealt, Event, Field, Game, GameSpec, Hooks, MAX_KINDS, Outcome,
    Reason, Refusal, Rng, Shuffled, State, Tile,
};

pub const PAIR_POINTS: i64 = 100;

const CAN_MATCH: &str = "can_match";
const SCORE_MATCH: &str = "score_match";
/// After the pair has gone, and before gravity.
const ON_MATCH: &str = "on_match";
/// After gravity.
const ON_SETTLE: &str = "on_settle";

pub const SPEC: GameSpec = GameSpec {
    name: "link",
    hooks: &[SCORE_MATCH, ON_MATCH, ON_SETTLE],
    question: CAN_MATCH,
    max_kind: MAX_KINDS,
    dealer_version: dealer::VERSION,
    setup: setup::read,
};

pub struct LinkGame {
    pub reach: Reach,
    pub(super) stock: Stock,
}

impl LinkGame {
    fn link(&self, board: &Board, first: Cell, second: Cell) -> Result<(u8, Link), Refusal> {
        let (one, other) = (free_tile(board, first)?, free_tile(board, second)?);
        if first == second {
            return Err(Refusal::SameTile);
        }
        if one.kind != other.kind {
            return Err(Refusal::DifferentKinds);
        }
        // Searched from one fixed end, so that scripts see the same link whichever was clicked first.
        let link = find_link(board, first.min(second), first.max(second), self.reach);
        let mut link = link.ok_or(Refusal::NoPath { max_turns: self.reach.max_turns })?;
        if second < first {
            link.points.reverse();
        }
        Ok((one.kind, link))
    }
}

fn free_tile(board: &Board, cell: Cell) -> Result<&Tile, Refusal> {
    let tile = board.get(cell).ok_or(Refusal::OffBoard(cell))?.tile().ok_or(Refusal::NotATile(cell))?;
    if tile.is_locked() { Err(Refusal::Locked(cell)) } else { Ok(tile) }
}

fn match_call(hook: &'static str, kind: u8, link: &Link, first: Cell, second: Cell) -> Call {
    let fields = vec![
        ("kind", Field::Integer(kind.into())),
        ("turns", Field::Integer(link.turns().into())),
        ("steps", Field::Integer(link.steps().into())),
        ("from", Field::Cell(first)),
        ("to", Field::Cell(second)),
        ("path", Field::Cells(link.points.clone())),
    ];
    Call { hook, fields }
}

impl Game for LinkGame {
    fn deal(&self, state: &State, rng: &mut Rng) -> Result<Dealt, String> {
        if self.stock.slots.is_empty() {
            return Ok(Dealt { board: state.board.clone(), plan: Vec::new() });
        }
        let kinds = self.stock.draw(rng);
        let dealt = dealer::deal(&state.board, &self.stock.slots, &kinds, self.reach, state.gravity, rng);
        dealt.ok_or_else(|| "no deal was found that can be cleared with this layout and these rules".into())
    }

    fn sketch(&self, state: &State) -> Board {
        let (mut board, mut rng) = (state.board.clone(), Rng::for_search(0));
        let mut kinds = self.stock.draw(&mut rng);
        rng.shuffle(&mut kinds);
        self.stock.slots.iter().zip(kinds).for_each(|(&slot, kind)| board.put(slot, kind));
        board
    }

    fn could_deal(&self, state: &State, dealt: &Board) -> bool {
        self.stock.could_fill(&state.board, dealt)
    }

    fn shuffle(&self, state: &State, rng: &mut Rng) -> Result<Shuffled, Refusal> {
        dealer::shuffle(&state.board, self.reach, state.gravity, rng).ok_or(Refusal::NoArrangement)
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
        Some(match_call(CAN_MATCH, kind, &link, first, second))
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        let Action::Match(first, second) = action else { return Ok(Vec::new()) };
        let Ok((kind, link)) = self.link(&state.board, first, second) else { return Ok(Vec::new()) };
        let mut call = match_call(SCORE_MATCH, kind, &link, first, second);
        let points = hooks.score(&call, PAIR_POINTS, state)?;
        state.board.take(first);
        state.board.take(second);
        state.score = state.score.saturating_add(points);
        state.moves += 1;
        call.fields.push(("points", Field::Integer(points)));
        call.hook = ON_MATCH;
        hooks.notify(&call, state)?;
        state.gravity.apply(&mut state.board);
        call.hook = ON_SETTLE;
        hooks.notify(&call, state)?;
        Ok(vec![Event::Matched { link, kind, points }])
    }

    fn judge(&self, state: &mut State, _before: &Board) {
        let cleared = state.board.tiles().next().is_none();
        let can_go = if state.barred.is_empty() {
            has_pair(&state.board, self.reach)
        } else {
            self.moves(state).iter().any(|action| !state.barred.contains_key(action))
        };
        state.stuck = !cleared && !can_go;
        let can_undo = state.moves > 0 && state.allowances.has(Allowance::Undo);
        if cleared {
            state.win(Reason::Cleared);
        } else if state.target_score.is_some_and(|target| state.score >= target) {
            state.win(Reason::TargetReached);
        } else if state.moves_left() == Some(0) {
            state.lose(Reason::OutOfMoves);
        } else if state.stuck && !can_undo && !state.allowances.has(Allowance::Shuffle) {
            state.lose(Reason::Deadlock);
        }
    }

    fn reopens(&self, outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Lost(_))
    }
}

//! What a player may believe about the tiles that they cannot see.
//!
//! Even shuffling the real tiles would give something away: one hidden tile would stay what it is. So the
//! game is played again from its start with made-up luck and made-up moves for the others, and after each
//! move the result is fitted to what the player saw then. Nothing else of the real game is read.

use crate::games::scripted::guesswork::{Guesswork, kinds_on, mix, mix_within_sides};
use crate::games::scripted::{ScriptedState, legal_moves, seen_by};
use crate::model::{Action, Cell, Player, Square, Tile};
use crate::problem::Problem;
use crate::referee::simulation::Simulation;
use crate::rules::{Rng, State};

/// The game is played again for as many guesses as this many moves allow, within these bounds. Further
/// guesses are shuffles of those.
const RETRACED_MOVES: usize = 600;
const FEWEST_GUESSES: usize = 4;
const MOST_GUESSES: usize = 200;
/// A tile that starts with the same kind in this many made-up openings is taken to be fixed by the script.
const COMPARED_OPENINGS: usize = 6;

/// A position as the player saw it.
struct Sight {
    state: State,
    /// The move that led to it, if the player made it.
    own_move: Option<Action>,
}

struct Guess {
    state: State,
    unknown: Vec<Cell>,
}

pub(super) struct Belief {
    player: Player,
    /// From the opening, or from the last position that had no secrets, to the present.
    sights: Vec<Sight>,
    starts_at_opening: bool,
    /// The hidden tiles of the opening that the script fixes. Reading those off would be peeking too.
    fixed_cells: Option<Vec<Cell>>,
    guesses: Vec<Guess>,
    /// Whether all guesses have the same unknown tiles in some order, as with a deck of cards.
    has_one_stock: bool,
}

impl Belief {
    /// That of the player to move at `present`. `past` is each earlier state, with the move made in it.
    pub fn new(past: &[(State, Action)], present: &State) -> Self {
        let player = present.player();
        let open = past.iter().rposition(|(state, _)| !state.hides_something());
        let (mut sights, mut own_move) = (Vec::new(), None);
        for (state, action) in &past[open.unwrap_or(0)..] {
            sights.push(Sight { state: seen_by(state, player), own_move });
            own_move = Some(*action).filter(|_| state.player() == player);
        }
        sights.push(Sight { state: seen_by(present, player), own_move });
        let starts_at_opening = open.is_none();
        Self {
            player,
            sights,
            starts_at_opening,
            fixed_cells: None,
            guesses: Vec::new(),
            has_one_stock: true,
        }
    }

    /// A state that the present could be. `world` is the number of the load of the scripts in `rules`.
    pub fn guess(&mut self, rules: &mut Simulation, world: usize, rng: &mut Rng) -> Result<State, Problem> {
        if self.guesses.len() < (RETRACED_MOVES / self.sights.len()).clamp(FEWEST_GUESSES, MOST_GUESSES) {
            let guesswork = self.retrace(rules, world, rng)?;
            let guess = Guess { unknown: guesswork.unknown_cells(self.player), state: guesswork.state };
            let stock = |guess: &Guess| kinds_on(&guess.state, &guess.unknown);
            self.has_one_stock &= self.guesses.first().is_none_or(|first| stock(first) == stock(&guess));
            let state = guess.state.clone();
            self.guesses.push(guess);
            return Ok(state);
        }
        let guess = &self.guesses[rng.below(self.guesses.len())];
        let mut state = guess.state.clone();
        let mix = if self.has_one_stock { mix } else { mix_within_sides };
        mix(&mut state, &guess.unknown, rng);
        Ok(state)
    }

    fn retrace(&mut self, rules: &mut Simulation, world: usize, rng: &mut Rng) -> Result<Guesswork, Problem> {
        let mut start =
            if self.starts_at_opening { self.opening(rules, rng)? } else { self.sights[0].state.clone() };
        ScriptedState::change(&mut start, |own| own.vars.world = world);
        let mut guesswork = Guesswork::new(start);
        guesswork.fit_to(&self.sights[0].state, rng);
        for (before, after) in self.sights.iter().zip(&self.sights[1..]) {
            let mut next = State { rng: Rng::for_hooks(rng.next_u64()), ..guesswork.state.clone() };
            guesswork.state.rng = next.rng.clone();
            // A script may fail on a wrong guess. The tiles are then only fitted to the next sight.
            if make_move(rules, &mut next, &before.state, after, rng).is_ok() {
                guesswork.follow(next);
            }
            guesswork.fit_to(&after.state, rng);
        }
        Ok(guesswork)
    }

    fn opening(&mut self, rules: &mut Simulation, rng: &mut Rng) -> Result<State, Problem> {
        let mut opening = rules.made_up_opening(rng.next_u64())?;
        if self.fixed_cells.is_none() {
            let mut cells = Guesswork::new(opening.clone()).unknown_cells(self.player);
            for _ in 1..COMPARED_OPENINGS {
                let other = rules.made_up_opening(rng.next_u64())?;
                cells.retain(|&cell| code_at(&other, cell) == code_at(&opening, cell));
            }
            self.fixed_cells = Some(cells);
        }
        let mut cells = self.fixed_cells.clone().unwrap_or_default();
        cells.retain(|&cell| !opening.sees(self.player, cell));
        mix(&mut opening, &cells, rng);
        Ok(opening)
    }
}

/// Makes the player's own move, or for another player, a legal move that touches the cells that were seen
/// to change.
fn make_move(
    rules: &mut Simulation,
    state: &mut State,
    before: &State,
    after: &Sight,
    rng: &mut Rng,
) -> Result<(), Problem> {
    if let Some(action) = after.own_move {
        return rules.try_out(state, action, true);
    }
    rules.list_moves(state)?;
    let mut moves = legal_moves(state).to_vec();
    rng.shuffle(&mut moves);
    let has_changed = |cell: &Cell| code_at(before, *cell) != code_at(&after.state, *cell);
    match moves.into_iter().max_by_key(|action| action.cells().into_iter().filter(has_changed).count()) {
        Some(action) => rules.try_out(state, action, true),
        None => Ok(()),
    }
}

fn code_at(state: &State, cell: Cell) -> Option<i8> {
    state.board.get(cell).map(Square::code)
}

/// Whether the player to move has a tile before them that they cannot see. `sight` is as they see it.
pub(super) fn has_unseen_tiles(sight: &State) -> bool {
    sight.board.tiles().any(|(_, tile)| tile.kind == Tile::UNSEEN)
}

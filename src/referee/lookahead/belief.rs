//! What a player may believe about the tiles that they cannot see.
//!
//! Even shuffling the real tiles would give something away: one hidden tile would stay what it is. So the
//! game is played again from its start with made-up luck and made-up moves for the others, and after each
//! move the result is fitted to what the player saw then. Nothing else of the real game is read.
//!
//! Where secrets come from moves and not from a deal, as with stones that only their owner sees, a guess can also be
//! refuted: the player's stone would have met another there. Such guesses give way to those that stand.

use crate::games::scripted::guesswork::{Guesswork, kinds_on, mix, mix_within_sides};
use crate::games::scripted::{GUESS, ScriptedState, legal_moves, seen_by};
use crate::model::{Action, Cell, Player, Square, Tile};
use crate::problem::Problem;
use crate::referee::simulation::Simulation;
use crate::rules::{Rng, State};

/// The game is played again for as many guesses as this many moves allow, within these bounds. Further
/// guesses are shuffles of those.
const RETRACED_MOVES: usize = 600;
const FEWEST_GUESSES: usize = 4;
const MOST_GUESSES: usize = 200;
/// The same for guesses that can be refuted. They cannot be shuffled, so it takes more.
const SIFTED_MOVES: usize = 2000;
/// A hasty belief divides both of those numbers of moves by this.
const HASTE: usize = 8;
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
    /// Whether luck has had a part in the unseen tiles.
    is_dealt: bool,
    /// Whether the guesses are those that stood, and are used as they are.
    is_sifted: bool,
    pub is_hasty: bool,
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
            is_dealt: false,
            is_sifted: false,
            is_hasty: false,
        }
    }

    /// A state that the present could be. `world` is the number of the load of the scripts in `rules`.
    pub fn guess(&mut self, rules: &mut Simulation, world: usize, rng: &mut Rng) -> Result<State, Problem> {
        if !self.is_sifted && self.guesses.len() < self.guesses_within(RETRACED_MOVES) {
            let (mut guesswork, mut is_refuted) = (self.begin(rules, world, rng)?, false);
            for step in 1..self.sights.len() {
                is_refuted |= !self.advance(&mut guesswork, step, rules, rng);
            }
            // With several loads of the scripts, or a script that guesses for itself, there is more to a guess than this.
            if is_refuted && !self.is_dealt && world == 0 && !rules.hooks.has(GUESS) {
                self.sift(rules, rng)?;
            } else {
                let guess = self.guess_of(guesswork);
                let stock = |guess: &Guess| kinds_on(&guess.state, &guess.unknown);
                self.has_one_stock &= self.guesses.first().is_none_or(|first| stock(first) == stock(&guess));
                let state = guess.state.clone();
                self.guesses.push(guess);
                return Ok(state);
            }
        }
        let guess = &self.guesses[rng.below(self.guesses.len())];
        let mut state = guess.state.clone();
        if !self.is_sifted {
            let mix = if self.has_one_stock { mix } else { mix_within_sides };
            mix(&mut state, &guess.unknown, rng);
        }
        Ok(state)
    }

    fn guesses_within(&self, moves: usize) -> usize {
        let moves = if self.is_hasty { moves / HASTE } else { moves };
        (moves / self.sights.len()).clamp(FEWEST_GUESSES, MOST_GUESSES)
    }

    fn guess_of(&self, guesswork: Guesswork) -> Guess {
        Guess { unknown: guesswork.unknown_cells(self.player), state: guesswork.state }
    }

    /// Plays many guesses side by side. After each move, copies of those that stand replace those that are refuted.
    /// This is known as a particle filter.
    fn sift(&mut self, rules: &mut Simulation, rng: &mut Rng) -> Result<(), Problem> {
        let count = self.guesses_within(SIFTED_MOVES);
        let mut all = (0..count).map(|_| self.begin(rules, 0, rng)).collect::<Result<Vec<_>, _>>()?;
        for step in 1..self.sights.len() {
            let mut standing = Vec::with_capacity(count);
            let mut refuted = Vec::new();
            for mut guesswork in all {
                if self.advance(&mut guesswork, step, rules, rng) { &mut standing } else { &mut refuted }
                    .push(guesswork);
            }
            all = if standing.is_empty() {
                refuted
            } else {
                standing.iter().cycle().take(count).cloned().collect()
            };
        }
        self.guesses = all.into_iter().map(|guesswork| self.guess_of(guesswork)).collect();
        self.is_sifted = true;
        Ok(())
    }

    fn begin(&mut self, rules: &mut Simulation, world: usize, rng: &mut Rng) -> Result<Guesswork, Problem> {
        let mut start =
            if self.starts_at_opening { self.opening(rules, rng)? } else { self.sights[0].state.clone() };
        ScriptedState::change(&mut start, |own| own.vars.world = world);
        let mut guesswork = Guesswork::new(start);
        guesswork.fit_to(&self.sights[0].state, rng);
        Ok(guesswork)
    }

    /// Takes a guess on to the sight with that number. Returns whether it stands.
    fn advance(
        &mut self,
        guesswork: &mut Guesswork,
        step: usize,
        rules: &mut Simulation,
        rng: &mut Rng,
    ) -> bool {
        let (before, after) = (&self.sights[step - 1].state, &self.sights[step]);
        let mut next = State { rng: Rng::for_hooks(rng.next_u64()), ..guesswork.state.clone() };
        guesswork.state.rng = next.rng.clone();
        // A script may fail on a wrong guess. The tiles are then only fitted to the next sight.
        let is_made = make_move(rules, &mut next, before, after, rng).is_ok();
        let (took_luck, unseen) = (next.rng != guesswork.state.rng, unseen_count(&after.state));
        self.is_dealt |= took_luck && unseen > 0;
        // A tile that turns up is only put in its place.
        let stands = took_luck || unseen < unseen_count(before) || is_made && could_be(&next, &after.state);
        if is_made {
            guesswork.follow(next);
        }
        guesswork.fit_to(&after.state, rng);
        stands
    }

    fn opening(&mut self, rules: &mut Simulation, rng: &mut Rng) -> Result<State, Problem> {
        let mut opening = rules.made_up_opening(rng.next_u64())?;
        if self.fixed_cells.is_none() {
            let mut cells = Guesswork::new(opening.clone()).unknown_cells(self.player);
            let unknown = cells.len();
            for _ in 1..COMPARED_OPENINGS {
                let other = rules.made_up_opening(rng.next_u64())?;
                cells.retain(|&cell| code_at(&other, cell) == code_at(&opening, cell));
            }
            self.is_dealt |= cells.len() < unknown;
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

/// Whether `state` has all that is seen in `sight`, with the same player to move.
fn could_be(state: &State, sight: &State) -> bool {
    let mut squares = state.board.all_squares().iter().zip(sight.board.all_squares());
    !state.is_over()
        && state.player() == sight.player()
        && squares.all(|(square, seen)| seen.code() == square.code() || seen.code() == Tile::UNSEEN as i8)
}

fn unseen_count(sight: &State) -> usize {
    sight.board.all_squares().iter().filter(|square| square.code() == Tile::UNSEEN as i8).count()
}

fn code_at(state: &State, cell: Cell) -> Option<i8> {
    state.board.get(cell).map(Square::code)
}

/// Whether the player to move has a tile before them that they cannot see. `sight` is as they see it.
pub(super) fn has_unseen_tiles(sight: &State) -> bool {
    unseen_count(sight) > 0
}

//! Plays a game against itself, looking one move ahead, and notes what each position turned out to be worth.
//!
//! That worth is partly the network's own view of the best next position, and partly what came after. This is
//! known as TD(λ).

use super::appraiser::Appraiser;
use super::senses::Input;
use crate::model::{Action, Player};
use crate::rules::{Rng, State};
use crate::search::general::LONGEST_GAME;
use crate::search::general::book::MoveBook;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Judge;
use crate::search::general::listing::Lister;
use crate::search::general::worths::Worths;

/// A game opens with up to this many random moves.
const MAX_RANDOM_OPENING: usize = 6;
/// Of its later moves, this share is random.
const STRAY_SHARE: f32 = 0.1;
/// How much of a position's worth is taken from the rest of the game.
const LAMBDA: f32 = 0.6;
/// Of more moves than this, only so many are looked at.
const MAX_CANDIDATES: usize = 96;
/// The moves of a position that depend on luck share about this many throws.
const THROWS: usize = 24;

/// A position, with what it should be judged to be worth.
pub struct Example {
    pub inputs: Box<[Input]>,
    pub mover: Player,
    pub worths: Worths,
}

/// Each position of a game, with whether the best move was made in it.
type Game = Vec<(Example, bool)>;

/// What is kept from one game to the next.
#[derive(Default)]
pub struct Practice {
    lister: Lister,
    book: MoveBook,
}

impl Practice {
    pub fn play_one_game(
        &mut self,
        explorer: &mut Explorer,
        judge: &mut Appraiser,
        examples: &mut Vec<Example>,
    ) -> Result<(), Halt> {
        // Where more than the board decides what a move does, it may also decide which moves there are.
        if !judge.valuer().has_foresight {
            self.lister.abandon_forecast();
        }
        self.lister.begin_game();
        let played = self.play(explorer, judge);
        look_back(self.lister.end_game(explorer, played)?.unwrap_or_default(), examples);
        Ok(())
    }

    fn play(&mut self, explorer: &mut Explorer, judge: &mut Appraiser) -> Result<Game, Halt> {
        let mut state = explorer.model.any_opening(explorer.rng)?;
        let random_opening = explorer.rng.below(MAX_RANDOM_OPENING + 1);
        let (mut game, mut moves, mut outlooks) = (Vec::new(), Vec::new(), Vec::new());
        for number in 0..LONGEST_GAME {
            // A search asks about a position before its moves are listed.
            let mut example = example_of(judge, &state);
            self.lister.list(explorer, &mut state, number == 0, &mut self.book)?;
            moves.clear();
            moves.extend(self.lister.legal.iter().map(|&id| self.book.get(id).action));
            if moves.len() > MAX_CANDIDATES {
                explorer.rng.shuffle(&mut moves);
                moves.truncate(MAX_CANDIDATES);
            }
            look_ahead(explorer, judge, &state, &moves, &mut outlooks)?;
            let Some(best) = best_for(state.player(), &outlooks) else {
                example.worths = Worths::of_playout(&state);
                game.push((example, false));
                break;
            };
            let strays = number < random_opening || explorer.rng.fraction() < STRAY_SHARE;
            let chosen = if strays { explorer.rng.below(moves.len()) } else { best };
            example.worths = outlooks[best];
            game.push((example, chosen == best));
            let foreseen_mover = judge.next_mover(&state, moves[chosen]);
            state.rng = Rng::for_hooks(explorer.rng.next_u64());
            explorer.glance(&mut state, moves[chosen])?;
            if state.is_over() {
                // Foresight did not know that the game ends here, so the network has to.
                if let Some(mover) = foreseen_mover {
                    let worths = Worths::of_playout(&state);
                    state.turn.to_move = mover;
                    game.push((Example { worths, ..example_of(judge, &state) }, false));
                }
                break;
            }
        }
        Ok(game)
    }
}

/// Brings each position's worth nearer to what came after it.
fn look_back(game: Game, examples: &mut Vec<Example>) {
    let mut later = None;
    for (mut example, was_best) in game.into_iter().rev() {
        if let Some(later) = later.filter(|_| was_best) {
            example.worths.approach(later, LAMBDA);
        }
        later = Some(example.worths);
        examples.push(example);
    }
}

/// Its worths are yet to be filled in.
fn example_of(judge: &Appraiser, state: &State) -> Example {
    Example {
        inputs: judge.valuer().senses.read(state).into(),
        mover: state.player(),
        worths: Worths::default(),
    }
}

fn best_for(player: Player, outlooks: &[Worths]) -> Option<usize> {
    (0..outlooks.len()).max_by(|&one, &other| outlooks[one].to(player).total_cmp(&outlooks[other].to(player)))
}

/// Fills `outlooks` with what `state` is worth after each of `moves`.
fn look_ahead(
    explorer: &mut Explorer,
    judge: &mut Appraiser,
    state: &State,
    moves: &[Action],
    outlooks: &mut Vec<Worths>,
) -> Result<(), Halt> {
    outlooks.clear();
    if let Some(foreseen) = judge.foresee(explorer, state, moves)? {
        outlooks.extend(foreseen);
        return Ok(());
    }
    // Every move meets the same throws, so that luck does not decide between them.
    let first_luck = explorer.rng.next_u64();
    for &action in moves {
        let mut worths = Worths::default();
        for throw in 0..(THROWS / moves.len()).max(2) {
            let luck = Rng::for_hooks(first_luck.wrapping_add((throw as u64) << 32));
            let mut next = state.clone();
            next.rng = luck.clone();
            explorer.glance(&mut next, action)?;
            worths.approach(judge.worths(&next), 1.0 / (throw + 1) as f32);
            if next.rng == luck {
                break;
            }
        }
        outlooks.push(worths);
    }
    Ok(())
}

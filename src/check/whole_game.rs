//! Tests a whole game: how it plays at random, whether its state can be copied, and whether the
//! computer can search it.

use super::report::{GameFigures, Report};
use crate::content::Script;
use crate::experts::bot::Failed;
use crate::experts::lookahead_for;
use crate::model::{Action, Millis, Player, Status};
use crate::problem::{Problem, Severity};
use crate::referee::{Referee, Stop};
use crate::rules::{Rng, State};
use crate::script;
use crate::search::general::{self, Model};
use crate::search::{Budget, Strength, Verdict};

const GAMES_PER_SEED: u64 = 10;
/// No new game is started once this many moves have been made for each seed.
const MOVES_PER_SEED: usize = 1000;
/// Longer than the longest turn, so that an endless one is met.
const MAX_GAME_MOVES: usize = 1100;
/// So many games are also played again on copies, and watched for state outside `game.vars`.
const CLOSELY_WATCHED_GAMES: u64 = 5;
const WATCHED_MOVES: usize = 40;
const SEARCH_NODES: u64 = 30_000;
const SOLVER_NODES: u64 = 6_000_000;

/// Each move takes `pace`. A failure comes with what set its game apart.
pub fn examine(
    report: &mut Report,
    script: &Script,
    opening: &Referee,
    seeds: u64,
    pace: Millis,
) -> Result<(), (Failed, String)> {
    let has_opponent = !opening.level().traits.is_solo();
    let mut tally = Tally::default();
    for seed in 0..seeds.saturating_mul(GAMES_PER_SEED) {
        if tally.moves as u64 >= seeds.saturating_mul(MOVES_PER_SEED as u64) {
            break;
        }
        let circumstance = || format!("in random play on seed {seed}");
        let mut game = Referee::start(opening.bundle().clone(), seed)
            .map_err(|problems| (problems.into(), circumstance()))?;
        let is_watched = seed < CLOSELY_WATCHED_GAMES;
        let mut watch = is_watched.then(Watch::default);
        let examined = play_at_random(&mut game, seed, pace, watch.as_mut(), &mut tally)
            .and_then(|()| watch.map_or(Ok(Vec::new()), |watch| look_closely(&game, watch, script)));
        match examined {
            Ok(warnings) => report.add(warnings),
            Err(problems) => return Err((Failed::in_game(&game, problems), circumstance())),
        }
    }

    let mut figures = tally.figures(has_opponent);
    let warn = |key, message: &str, help: &str| {
        script::at_key(Problem::warning(message).with_help(help.to_owned()), script, key)
    };
    if tally.moves == 0 {
        report.add([warn(
            "moves",
            "the game is over before its first move",
            "`moves` should list a move at the start",
        )]);
    } else if has_opponent && tally.unfinished == tally.games {
        let message = format!("no random game ended within {MAX_GAME_MOVES} moves");
        report.add([warn("play", &message, "end the game with `game:win()`, or add a rule for a draw")]);
    } else if !has_opponent {
        let verdict = solve(opening).map_err(|problem| (vec![problem].into(), "in the solver".into()))?;
        // The clock stands in the solver, so it misses a win that comes with time.
        let may_win_in_time = opening.ticks() || tally.wins > 0;
        let verdict = verdict.filter(|verdict| *verdict != Verdict::Unsolvable || !may_win_in_time);
        if verdict == Some(Verdict::Unsolvable) && !opening.level().traits.has_score {
            report.add([warn(
                "play",
                "this game cannot be won",
                "the solver tried every position, and none calls `game:win()`",
            )]);
        }
        figures.verdict = verdict.as_ref().map(Verdict::name);
        if let Some(Verdict::Solvable(line)) = verdict {
            figures.solution_moves = Some(line.len());
        }
    }
    report.figures.get_or_insert(figures);
    Ok(())
}

#[derive(Default)]
struct Tally {
    games: usize,
    moves: usize,
    /// The sum of the number of legal moves over all positions.
    choices: usize,
    /// By player 1.
    wins: usize,
    draws: usize,
    unfinished: usize,
}

impl Tally {
    fn note_ending(&mut self, state: &State) {
        self.games += 1;
        match state.status() {
            Status::Won => self.wins += usize::from(state.winners().contains(Player::FIRST)),
            Status::Drawn => self.draws += 1,
            Status::Playing => self.unfinished += 1,
            Status::Lost => {}
        }
    }

    fn figures(&self, has_opponent: bool) -> GameFigures {
        let per_game = |count: usize| count as f64 / self.games.max(1) as f64;
        GameFigures {
            games: self.games,
            mean_length: per_game(self.moves),
            branching: self.choices as f64 / self.moves.max(1) as f64,
            first_player_wins: per_game(self.wins),
            draws: per_game(self.draws),
            unfinished: per_game(self.unfinished),
            has_opponent,
            verdict: None,
            solution_moves: None,
        }
    }
}

/// What is noted of a game that is watched closely.
#[derive(Default)]
struct Watch {
    /// A warning for each variable outside `game.vars` that changed.
    strays: Vec<Problem>,
    moves: Vec<MadeMove>,
}

/// No time passes between its two states.
struct MadeMove {
    before: State,
    action: Action,
    after: State,
}

impl Watch {
    fn note_strays(&mut self, game: &mut Referee) {
        for stray in game.stray_state() {
            if !self.strays.contains(&stray) {
                self.strays.push(stray);
            }
        }
    }
}

fn play_at_random(
    game: &mut Referee,
    luck: u64,
    pace: Millis,
    mut watch: Option<&mut Watch>,
    tally: &mut Tally,
) -> Result<(), Vec<Problem>> {
    let mut rng = Rng::for_search(luck);
    let faults = |result| if let Err(Stop::Fault(problem)) = result { Err(vec![problem]) } else { Ok(()) };
    for number in 0..MAX_GAME_MOVES {
        if let Some(watch) = watch.as_mut().filter(|_| number < WATCHED_MOVES) {
            watch.note_strays(game);
        }
        // The first move is made at once, so that even the shortest clock leaves time for one.
        if number > 0 {
            faults(game.advance(game.state().now + pace))?;
        }
        let legal = game.legal_actions();
        let Some(&action) = legal.get(rng.below(legal.len())) else { break };
        let before = watch.is_some().then(|| game.state().clone());
        faults(game.apply(game.state().now, action))?;
        if let Some((watch, before)) = watch.as_mut().zip(before) {
            watch.moves.push(MadeMove { before, action, after: game.state().clone() });
        }
        tally.moves += 1;
        tally.choices += legal.len();
    }
    if let Some(watch) = watch {
        watch.note_strays(game);
    }
    tally.note_ending(game.state());
    Ok(())
}

/// Returns warnings, or else errors.
fn look_closely(game: &Referee, watch: Watch, script: &Script) -> Result<Vec<Problem>, Vec<Problem>> {
    let Watch { strays, moves } = watch;
    let Some(mut model) = lookahead_for(game).transpose().map_err(|problem| vec![problem])? else {
        return Ok(strays);
    };
    let states: Vec<&State> = game.earlier_states().chain([game.state()]).collect();
    if let Some(index) = move_that_differs_on_a_copy(&mut model, &moves) {
        let effect =
            format!("move {} ({}) goes differently on a copy of the game", index + 1, moves[index].action);
        let help = "keep it in `game.vars`, so that undo, hints and the computer can copy it".to_owned();
        if strays.is_empty() {
            let problem = Problem::error(format!("the script keeps state outside `game.vars`: {effect}"));
            return Err(vec![script::at_key(problem.with_help(help), script, "play")]);
        }
        let harden = |stray: Problem| Problem {
            severity: Severity::Error,
            message: format!("{}: {effect}", stray.message),
            ..stray
        };
        return Err(strays.into_iter().map(|stray| harden(stray).with_help(help.clone())).collect());
    }

    let mut warnings = strays;
    for state in [states[0], states[states.len() / 2]] {
        let budget = &mut Budget::nodes(SEARCH_NODES);
        let choice = general::Thinker::default().choose(
            &mut model,
            state,
            Strength::Master,
            budget,
            &mut Rng::for_search(0),
        );
        let Some(mut fault) = choice.and_then(|choice| choice.fault) else { continue };
        if !model.has_secrets(state) {
            fault.help.get_or_insert_with(|| "the computer met this while it looked ahead".into());
            return Err(vec![fault]);
        }
        let help =
            "a search is not shown what is hidden; add `guess` to make it up, or `suggest` to name a move";
        let message = format!("while the computer looked ahead: {}", fault.message);
        warnings.push(Problem { severity: Severity::Warning, message, help: Some(help.into()), ..fault });
    }
    Ok(warnings)
}

/// Makes each move again from the state before it, the last first, as undo and search would.
fn move_that_differs_on_a_copy(model: &mut dyn Model, moves: &[MadeMove]) -> Option<usize> {
    let mut first = None;
    for (index, MadeMove { before, action, after: real }) in moves.iter().enumerate().rev() {
        let mut copy = before.clone();
        let is_same = model.play(&mut copy, *action).is_ok()
            && model.key(&copy) == model.key(real)
            && model.moves(&copy) == model.moves(real)
            && (&copy.rng, &copy.outcome) == (&real.rng, &real.outcome);
        if !is_same {
            first = Some(index);
        }
    }
    first
}

/// `None` if the game has chance or secrets.
fn solve(opening: &Referee) -> Result<Option<Verdict<Action>>, Problem> {
    let Some(mut model) = lookahead_for(opening).transpose()? else { return Ok(None) };
    Ok(general::solve(&mut model, opening.state(), &mut Budget::nodes(SOLVER_NODES))?.verdict())
}

//! Has the computer play a game against itself, to show whether its seats are even and whether skill counts.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::content::Bundle;
use crate::experts::bot::Failed;
use crate::experts::{Share, lookahead_for};
use crate::model::{MAX_PLAYERS, Player, Players, Status};
use crate::referee::{Referee, Stop};
use crate::rules::Rng;
use crate::script::quietly;
use crate::search::general::Thinker;
use crate::search::{Budget, Strength};

const STRONG: Strength = Strength::Club;
const WEAK: Strength = Strength::Beginner;
/// The most search for one move, and what a move costs besides, in the nodes of a [`Budget`].
const MOVE_NODES: u64 = 40_000;
const SETUP_NODES: u64 = 1000;
/// Unless a number of games is asked for, this much work is shared out for each seed: a few seconds in all.
const NODES_PER_SEED: u64 = 300_000;
const GAMES_PER_SEED: u64 = 3;
const MAX_GAME_MOVES: usize = 600;

/// How many games the computer plays against itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelfPlay {
    /// As many as fit in a fixed amount of work for each seed.
    Brief,
    Games(u64),
}

#[derive(Debug, Serialize)]
pub struct Balance {
    /// Between equal players.
    pub games: usize,
    /// By player.
    pub wins: Vec<Share>,
    pub draws: f64,
    pub unfinished: f64,
    /// In moves.
    pub mean_length: f64,
    /// In which one player, who takes each seat in turn, is stronger than the rest.
    pub uneven_games: usize,
    pub stronger_wins: Share,
}

struct Played {
    stronger: Option<Player>,
    status: Status,
    winners: Players,
    moves: usize,
    nodes: u64,
}

/// `None` in a game for one, or if no games are asked for. A failure comes with what set its game apart.
pub fn measure(opening: &Referee, wanted: SelfPlay, seeds: u64) -> Result<Option<Balance>, (Failed, String)> {
    let (bundle, players) = (opening.bundle(), Vec::from_iter(Player::all(opening.state().turn.players())));
    if players.len() == 1 || wanted == SelfPlay::Games(0) {
        return Ok(None);
    }
    let play = |seed: u64, stronger: Option<Player>| {
        quietly(|| play(bundle, seed, stronger))
            .map_err(|failed| (failed, format!("when the computer played itself on seed {seed}")))
    };
    let first = play(0, None)?;
    let games = match wanted {
        SelfPlay::Games(games) => games,
        SelfPlay::Brief => (seeds.saturating_mul(NODES_PER_SEED) / first.nodes.max(1))
            .clamp(1, seeds.saturating_mul(GAMES_PER_SEED)),
    };
    let uneven_games = (games / 2).max(1).next_multiple_of(players.len() as u64);
    let even = (1..games).into_par_iter().map(|seed| play(seed, None));
    let uneven = (0..uneven_games)
        .into_par_iter()
        .map(|seed| play(seed, Some(players[seed as usize % players.len()])));
    // All are played before a failure is picked, so that it is always the same one.
    let even = [Ok(first)].into_iter().chain(even.collect::<Vec<_>>()).collect::<Result<Vec<_>, _>>()?;
    let uneven = uneven.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;

    let share = |games: &[Played], counts: &dyn Fn(&Played) -> bool| {
        Share::of(games.iter().filter(|game| counts(game)).count() as f64, games.len())
    };
    Ok(Some(Balance {
        games: even.len(),
        wins: players.iter().map(|&player| share(&even, &|game| game.winners.contains(player))).collect(),
        draws: share(&even, &|game| game.status == Status::Drawn).share,
        unfinished: share(&even, &|game| game.status == Status::Playing).share,
        mean_length: even.iter().map(|game| game.moves).sum::<usize>() as f64 / even.len() as f64,
        uneven_games: uneven.len(),
        stronger_wins: share(&uneven, &|game| {
            game.stronger.is_some_and(|player| game.winners.contains(player))
        }),
    }))
}

/// The clock stands still. With a `stronger` player, the others are weak.
fn play(bundle: &Arc<Bundle>, seed: u64, stronger: Option<Player>) -> Result<Played, Failed> {
    let (mut game, mut rng) = (Referee::start(bundle.clone(), seed)?, Rng::for_search(seed));
    let (mut moves, mut nodes) = (0, 0);
    let mut model =
        lookahead_for(&game).transpose().map_err(|problem| Failed::in_game(&game, vec![problem]))?;
    let mut thinkers: [Thinker; MAX_PLAYERS] = Default::default();
    while moves < MAX_GAME_MOVES
        && let Some(model) = &mut model
    {
        model.follow(&game).map_err(|problem| Failed::in_game(&game, vec![problem]))?;
        let thinker = &mut thinkers[game.state().player().index()];
        let strength =
            if stronger.is_none_or(|player| player == game.state().player()) { STRONG } else { WEAK };
        let mut budget = Budget::nodes(MOVE_NODES);
        let Some(decision) = thinker.choose(model, game.state(), strength, &mut budget, &mut rng) else {
            break;
        };
        if let Err(Stop::Fault(problem)) = game.apply(game.state().now, decision.action) {
            return Err(Failed::in_game(&game, vec![problem]));
        }
        moves += 1;
        nodes += SETUP_NODES + (budget.used() * MOVE_NODES as f32) as u64;
    }
    Ok(Played { stronger, status: game.state().status(), winners: game.state().winners(), moves, nodes })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::fixtures::start;

    /// Players take 1 or 2 of the stones, and whoever takes the last wins, unless `ending` says otherwise.
    fn nim(players: u8, stones: u8, ending: &str) -> Referee {
        let source = format!(
            "return {{ api = 3, game = 'board', players = {players}, layout = '. .',
               on_start = function(game) game.vars.left = {stones} end,
               moves = function(game, add) add('empty') end,
               play = function(game, move)
                 game.vars.left = game.vars.left - move.to.col
                 if game.vars.left <= 0 then {ending} game:win() end
               end }}"
        );
        start(&source, 0)
    }

    #[test]
    fn a_seat_that_wins_with_good_play_is_found_out() {
        for (stones, favourite) in [(9, 1), (10, 0)] {
            let balance = measure(&nim(2, stones, ""), SelfPlay::Games(20), 1).unwrap().unwrap();
            let wins = balance.wins[favourite];
            assert!(wins.share - wins.margin > 0.5, "{balance:?}");
            assert!((wins.share + balance.wins[1 - favourite].share - 1.0).abs() < 1e-9);
            assert!(
                balance.stronger_wins.share > 0.5 && (5.0..8.0).contains(&balance.mean_length),
                "{balance:?}"
            );
        }
    }

    #[test]
    fn each_seat_has_its_share_and_draws_are_counted() {
        let balance = measure(&nim(3, 4, "game:draw()"), SelfPlay::Brief, 2).unwrap().unwrap();
        assert_eq!((balance.games, balance.uneven_games, balance.draws), (6, 3, 1.0));
        assert_eq!(Vec::from_iter(balance.wins.iter().map(|wins| wins.share)), [0.0; 3]);
        assert!(measure(&nim(1, 4, ""), SelfPlay::Brief, 2).unwrap().is_none());
    }
}

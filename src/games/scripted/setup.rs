//! The level keys of a whole game.

use std::sync::Arc;

use super::game::{EVALUATE, GUESS, MOVES, ON_MOVE, PLAY, SUGGEST, ScriptedGame};
use super::{ScriptedState, boards};
use crate::games::link::Reach;
use crate::level::{Api, Gestures, Keys, Look, PlayerCounts, Traits};
use crate::model::{MAX_KINDS, Player, SeenBy, Turn};
use crate::rules::{Game, GameSpec, Gravity, ON_STUCK, Own, State};

/// The last came with API 3.
const LOOKS: [(&str, Look); 4] =
    [("squares", Look::Squares), ("stones", Look::Stones), ("tiles", Look::Tiles), ("cards", Look::Cards)];

pub const SPEC: GameSpec = GameSpec {
    name: "board",
    hooks: &[],
    api_2_hooks: &[ON_MOVE, ON_STUCK],
    level_functions: &[MOVES, PLAY, EVALUATE, SUGGEST, GUESS],
    question: None,
    max_kind: MAX_KINDS,
    dealer_version: 1,
    setup: read,
};

fn read(keys: &mut Keys) -> (Arc<dyn Game>, State) {
    if keys.context.api < Api::V2 {
        keys.fail("game", "`game = \"board\"` needs `api = 2`").help = Some(Api::V2.upgrade_help());
        // The rest is read as if it were there, so that this is the only error.
        keys.context.api = Api::V2;
    }
    for function in SPEC.level_functions {
        keys.function(function);
    }
    for (function, job) in [(MOVES, "lists the legal moves"), (PLAY, "makes a move")] {
        if !keys.has(function) {
            keys.fail("game", format!("a board game needs the function `{function}`, which {job}"));
        }
    }

    let players = PlayerCounts::read_count(keys);
    let (board, preview) = boards::read(keys, players);
    let mut state = State::new(board);
    state.gravity = keys.one_of("gravity", &Gravity::NAMED).unwrap_or(Gravity::None);
    state.target_score = keys.integer("target_score", 1..=1_000_000_000_000);
    keys.since(Api::V3, Reach::read);
    let is_api_3 = keys.context.api >= Api::V3;
    let opponent = keys.integer("opponent", 1..=5);
    if players == 1 && opponent.is_some() && keys.context.player_counts.is_none() {
        keys.fail("opponent", "`opponent` needs `players = 2`");
    } else if players > 1 && keys.has("target_score") && !is_api_3 {
        keys.fail("target_score", "`target_score` is for one player").help =
            Some(format!("to give each player a score, {}", Api::V3.upgrade_help()));
    }
    (state.turn, state.own) = (Turn::new(players, Player::FIRST), Own::new(ScriptedState::default()));

    let names = |methods: &[&str]| methods.iter().any(|method| keys.context.methods.contains(method));
    let draws_random_numbers =
        names(&["random", "roll"]) || is_api_3 && names(&["shuffle", "deal", "clearing_order"]);
    let game = ScriptedGame {
        reads_move_count: names(&["moves", "moves_left"]),
        reads_tile_ids: keys.context.reads_tile_ids,
        reads_move_list: names(&["legal_moves", "has_move"]),
        draws_random_numbers,
        traits: Traits {
            players,
            opponent: opponent.filter(|_| players > 1),
            has_score: players == 1 && names(&["add_score", "set_score"]),
            has_scores: players > 1 && is_api_3 && names(&["add_score", "set_score"]),
            has_secrets: names(&["show_to"])
                || state.board.topology().zones().any(|(_, zone)| zone.seen_by != SeenBy::All),
            counts_moves: players == 1 && !draws_random_numbers,
            look: keys.one_of("look", &LOOKS[..if is_api_3 { 4 } else { 3 }]).unwrap_or(Look::Squares),
            gestures: Gestures::Listed,
            can_shuffle: false,
            pair_points: 0,
        },
        preview,
    };
    (Arc::new(game), state)
}

//! The level keys of a whole game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ScriptedState;
use super::game::{EVALUATE, GUESS, MOVES, ON_MOVE, PLAY, SUGGEST, ScriptedGame};
use crate::level::{Api, Gestures, Keys, Look, PlayerCounts, Traits, Value, layout};
use crate::model::{Board, MAX_KINDS, Mark, MediaFiles, Player, Turn};
use crate::rules::{Game, GameSpec, Gravity, ON_STUCK, Own, State};

const DEFAULT_SIDE: u8 = 8;
const LOOKS: [(&str, Look); 3] =
    [("squares", Look::Squares), ("stones", Look::Stones), ("tiles", Look::Tiles)];
const SYMBOLS: &str = "`.` (empty), `#` (wall), a kind from 1 to the limit of 99, or a symbol of `legend`";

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

/// What a symbol of the layout stands for.
#[derive(Clone, Default)]
struct Symbol {
    code: i8,
    floor: Option<Mark>,
}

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

    let (board, preview) = read_boards(keys);
    let mut state = State::new(board);
    state.gravity = keys.one_of("gravity", &Gravity::NAMED).unwrap_or(Gravity::None);
    state.target_score = keys.integer("target_score", 1..=1_000_000_000_000);
    let players = PlayerCounts::read_count(keys);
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
    let game = ScriptedGame {
        reads_move_count: names(&["moves", "moves_left"]),
        reads_tile_ids: keys.context.reads_tile_ids,
        reads_move_list: names(&["legal_moves", "has_move"]),
        draws_random_numbers: names(&["random", "roll"]),
        traits: Traits {
            players,
            opponent: opponent.filter(|_| players > 1),
            has_score: players == 1 && names(&["add_score", "set_score"]),
            has_scores: players > 1 && is_api_3 && names(&["add_score", "set_score"]),
            has_secrets: names(&["show_to"]),
            counts_moves: players == 1 && !names(&["random", "roll"]),
            look: keys.one_of("look", &LOOKS).unwrap_or(Look::Squares),
            gestures: Gestures::Listed,
            can_shuffle: false,
            pair_points: 0,
        },
        preview,
    };
    (Arc::new(game), state)
}

/// The board that the game starts with, and the one for its card in the menu if that is another.
fn read_boards(keys: &mut Keys) -> (Board, Option<Board>) {
    let rows = keys.integer("rows", 1..=Board::MAX_SIDE);
    let cols = keys.integer("cols", 1..=Board::MAX_SIDE);
    let media = keys.context.media.clone();
    let legend = keys.parse("legend", |value| parse_legend(value, &media));
    let legend_failed = legend.is_none() && keys.has("legend");
    let legend = legend.unwrap_or_default();
    let symbol = |token: &str| {
        let plain = layout::plain_code(token).or_else(|| code(token.parse().ok()?));
        let symbol = legend.get(token).cloned().or(plain.map(|code| Symbol { code, floor: None }));
        // A faulty legend is reported once, and not again for each of its symbols.
        symbol.or(legend_failed.then(Symbol::default))
    };
    let drawn = layout::read(keys, SYMBOLS, symbol).and_then(board_of);
    let board =
        drawn.unwrap_or_else(|| Board::empty(rows.unwrap_or(DEFAULT_SIDE), cols.unwrap_or(DEFAULT_SIDE)));
    layout::check_size(keys, &board, rows, cols);
    (board, layout::read_key(keys, "preview", SYMBOLS, symbol).and_then(board_of))
}

fn board_of(drawn: Vec<Vec<Symbol>>) -> Option<Board> {
    let codes: Vec<Vec<i8>> =
        drawn.iter().map(|row| row.iter().map(|symbol| symbol.code).collect()).collect();
    let mut board = Board::from_codes(&codes)?;
    for (cell, symbol) in board.cells().zip(drawn.into_iter().flatten()) {
        if symbol.floor.is_some() {
            board.set_floor(cell, symbol.floor);
        }
    }
    Some(board)
}

fn code(number: i64) -> Option<i8> {
    (-1..=MAX_KINDS.into()).contains(&number).then_some(number as i8)
}

fn parse_legend(value: &Value, media: &MediaFiles) -> Result<BTreeMap<String, Symbol>, String> {
    let entries = match value {
        Value::Record(entries) => entries,
        Value::List(empty) if empty.is_empty() => return Ok(BTreeMap::new()),
        _ => return Err("it is a table by symbol, as in `{ X = 1, [\"@\"] = 2 }`".into()),
    };
    let mut legend = BTreeMap::new();
    for (symbol, entry) in entries {
        let meaning = parse_symbol(entry, media).map_err(|cause| format!("for `{symbol}`, {cause}"))?;
        legend.insert(symbol.clone(), meaning);
    }
    Ok(legend)
}

fn parse_symbol(entry: &Value, media: &MediaFiles) -> Result<Symbol, String> {
    entry.allow_only(&["kind", "floor"])?;
    let kind = if matches!(entry, Value::Record(_)) { entry.field("kind") } else { Some(entry) };
    let code = match kind {
        None => 0,
        Some(kind) => kind.integer().and_then(code).ok_or_else(|| {
            format!(
                "a kind is from 1 to the limit of {MAX_KINDS}, 0 (empty) or -1 (wall), not {}",
                kind.describe()
            )
        })?,
    };
    Ok(Symbol { code, floor: entry.field("floor").map(|floor| Mark::read(floor, media)).transpose()? })
}

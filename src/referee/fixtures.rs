//! Levels and a random player, for the tests of the referee and of all that is built on it.

use std::sync::Arc;

use super::{Referee, Stop};
use crate::content::{Pack, Script};
use crate::model::{Action, Cell, Millis};
use crate::rules::Rng;

/// At least one level of each game in the registry, with and without hooks.
pub const LEVELS: [&str; 11] = [
    "return {}",
    "return { rows = 4, cols = 6, tiles = 8, gravity = 'down', time_limit = 25, shuffles = 1, undos = 3 }",
    "return { layout = '??#??\\n?????\\n.???.\\n??#??', tiles = 5, gravity = 'in_horizontal', max_turns = 1 }",
    "local streak = 0
     return { rows = 4, cols = 5, time_limit = 30, gravity = 'left',
       on_match = function(game, match)
         streak = streak + 1
         game:add_score(streak * game:random(1, 9))
         if match.turns == 2 then game:add_time(2) end
       end,
       on_second = function(game) game:add_score(-game:random(0, 1)) end }",
    "return { rows = 4, cols = 4, tiles = 3, can_match = function(game, match) return match.steps ~= 2 end }",
    "return { game = 'gomoku', size = 5 }",
    "return { game = 'gomoku', size = 7, rule = 'renju', time_limit = 20 }",
    "return { game = 'gomoku', size = 6, rule = 'standard', opening = 'swap2' }",
    "local placed = 0
     return { game = 'gomoku', size = 6, win_length = 4,
       can_place = function(game, move) return (move.row + move.col + placed) % 5 ~= 0 end,
       on_place = function(game, move) placed = placed + game:random(1, 3) end }",
    "return { api = 2, game = 'board', players = 2, rows = 3, cols = 4, time_limit = 20, undos = 6, hints = 3,
       moves = function(game)
         local list = {}
         for i, cell in ipairs(game:empty_cells()) do list[i] = { to = cell } end
         return list
       end,
       play = function(game, move)
         game:set(move.to, game:player())
         game.vars.rolls = { game:random(1, 3), game.vars.rolls and game.vars.rolls[1] }
         if game.vars.rolls[1] == game.vars.rolls[2] then game:again() end
         if game:longest_line(move.to) == 4 then game:win() end
       end }",
    "return { api = 3, game = 'board', players = 4, rows = 3, cols = 4, time_limit = 4,
       moves = function(game, add) add('empty') add(1, 1, 'leave') add(1, 1, 2) end,
       play = function(game, move)
         game:show_to(game:set(move.to, game:player()), game:player())
         game:add_score(game:roll(6))
         if move.choice == 'leave' then game:lose() elseif move.choice then game:turn_to(move.choice) end
       end }",
];

pub fn start(source: &str, seed: u64) -> Referee {
    Referee::start(Arc::new(Script::inline("test", source).into()), seed)
        .unwrap_or_else(|why| panic!("{why:?}"))
}

pub fn pair(row: u8, col: u8, other_row: u8, other_col: u8) -> Action {
    Action::Match(Cell::new(row, col), Cell::new(other_row, other_col))
}

pub fn place(row: u8, col: u8) -> Action {
    Action::Place(Cell::new(row, col))
}

/// Any sort of action of any game, so that many are refused.
pub fn random_action(referee: &Referee, rng: &mut Rng) -> Action {
    let legal = referee.legal_actions();
    let some_move = if legal.is_empty() { Action::Undo } else { legal[rng.below(legal.len())] };
    let mut cell = || Cell::new(rng.below(8) as u8, rng.below(8) as u8);
    let wild =
        [Action::Match(cell(), cell()), Action::Place(cell()), Action::Foul(cell()), Action::HintAt(cell())];
    match rng.below(40) {
        0..4 => Action::Undo,
        4..6 => Action::Redo,
        6..8 => Action::Shuffle,
        8..10 => some_move.as_hint().unwrap_or(some_move),
        10 => Action::Resign,
        11..17 => wild[rng.below(wild.len())],
        _ => some_move,
    }
}

/// Tries `tries` random actions at random times, and shows the game to `watch` after each that is taken.
pub fn random_game(source: &str, seed: u64, tries: usize, watch: impl FnMut(&Referee)) -> Referee {
    play_at_random(start(source, seed), tries, watch)
}

pub fn play_at_random(mut referee: Referee, tries: usize, mut watch: impl FnMut(&Referee)) -> Referee {
    let mut rng = Rng::for_search(referee.seed());
    for _ in 0..tries {
        let at = referee.state().now + Millis([0, 250, 500, 1, 1337][rng.below(5)]);
        match referee.apply(at, random_action(&referee, &mut rng)) {
            Ok(_) => watch(&referee),
            Err(Stop::Refused(_)) => {}
            Err(Stop::Fault(problem)) => panic!("{problem}"),
        }
    }
    referee
}

/// `text` with one to three slips: a cut, a repeat, a changed digit, or something awkward put in.
pub fn mutate(text: &str, rng: &mut Rng) -> String {
    const AWKWARD: [&str; 20] = [
        "0",
        "-1",
        "255",
        "256",
        "4294967295",
        "99999999999999999999",
        "(",
        ")",
        "[",
        "]",
        "\\",
        "\"",
        ",",
        ":",
        ";",
        "\n",
        " ",
        "\0",
        "连",
        "z",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=rng.below(3) {
        let from = rng.below(chars.len() + 1);
        let to = chars.len().min(from + 1 + rng.below(8));
        let (to, put): (_, Vec<_>) = match rng.below(5) {
            0 => (to, Vec::new()),
            1 => (to, chars[from..to].repeat(2)),
            2 => (to.min(from + 1), vec![char::from(b'0' + rng.below(10) as u8)]),
            3 => (to, AWKWARD[rng.below(AWKWARD.len())].chars().collect()),
            _ => (from, AWKWARD[rng.below(AWKWARD.len())].chars().collect()),
        };
        chars.splice(from..to, put);
    }
    chars.into_iter().collect()
}

/// `bytes` with one to three of them changed, and now and then cut short.
pub fn mutate_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut mutant = bytes.to_vec();
    for _ in 0..=rng.below(3) {
        mutant[rng.below(bytes.len())] = [0, 255, rng.below(256) as u8][rng.below(3)];
    }
    if rng.below(5) == 0 {
        mutant.truncate(rng.below(bytes.len()));
    }
    mutant
}

/// Each shipped whole game, early and later on.
pub fn shipped_positions() -> impl Iterator<Item = Referee> {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "games").unwrap();
    let scripts: Vec<_> = pack.scripts().iter().map(|file| pack.read(file).unwrap()).collect();
    assert!(scripts.len() >= 19);
    scripts.into_iter().flat_map(|script| {
        [(1, 5), (2, 40)].map(|(seed, tries)| {
            let referee = Referee::start(Arc::new(script.clone().into()), seed).unwrap();
            play_at_random(referee, tries, |_| ())
        })
    })
}

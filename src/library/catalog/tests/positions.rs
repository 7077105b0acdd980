//! Sets up positions in the shipped games, and counts their moves.

use std::sync::Arc;

use super::*;
use crate::content::{Bundle, Script};
use crate::experts::lookahead_for;
use crate::model::{Action, Cell, Millis, Player, Reason};
use crate::referee::{Lookahead, Referee};
use crate::rules::State;
use crate::search::general::Model;

pub fn opening(id: &str) -> Referee {
    Referee::start(Arc::new(builtin_level(id).unwrap().into()), 1).unwrap()
}

/// `rows` are parted by `/`, and a digit stands for so many empty cells. Player 1 is to move.
pub fn set_up(id: &str, rows: &str) -> Referee {
    let spell = |symbol: char| symbol.to_digit(10).map_or(symbol.into(), |count| ".".repeat(count as usize));
    let layout = rows.chars().map(spell).collect::<String>().replace('/', "\\n");
    let source = format!(
        "return {{ api = 3, modifier = 'position', setup = function(level)
           level.layout, level.rows, level.cols, level.legend = '{layout}', nil, nil, level.legend or {{ X = 1, O = 2 }}
         end }}"
    );
    let bundle = Bundle::new(builtin_level(id).unwrap(), vec![Script::inline("position", &source)]);
    Referee::start(Arc::new(bundle), 1).unwrap()
}

/// A move such as `e2e4`, `a7a8=rook`, `c3` or `pass`. Files are letters, and ranks count from 1 at the bottom.
pub fn written(game: &Referee, text: &str) -> Action {
    if text == "pass" {
        return Action::Press(text.parse().unwrap(), None);
    }
    let (cells, choice) = text.split_once('=').map_or((text, None), |(cells, choice)| (cells, Some(choice)));
    let ranks = cells.split(char::is_alphabetic).skip(1).map(|rank| rank.parse::<u8>().unwrap());
    let files = cells.bytes().filter(u8::is_ascii_alphabetic).map(|file| file - b'a' + 1);
    let cells: Vec<_> =
        ranks.zip(files).map(|(rank, col)| Cell::new(game.state().board.rows() + 1 - rank, col)).collect();
    let plain = if let [from, to] = cells[..] { Action::Move(from, to) } else { Action::Place(cells[0]) };
    choice.map_or(plain, |choice| plain.with_choice(choice.parse().unwrap()).unwrap())
}

#[track_caller]
pub fn after(mut game: Referee, moves: &str) -> Referee {
    for text in moves.split_whitespace() {
        let made = game.apply(Millis(0), written(&game, text));
        assert!(made.is_ok(), "{text}: {made:?}");
    }
    game
}

pub fn allows(game: &Referee, text: &str) -> bool {
    game.check(written(game, text)).is_ok()
}

/// The number of the winner or 0 for a draw, and the script's reason.
#[track_caller]
pub fn ending(game: &Referee) -> (u8, &str) {
    let Reason::Script(Some(reason)) = game.state().outcome.as_ref().unwrap().reason() else {
        panic!("no reason")
    };
    (game.state().winner().map_or(0, Player::number), reason.english())
}

/// How many ways there are to make one move, two moves, and so on up to `depth`.
pub fn move_counts(game: &Referee, depth: usize) -> Vec<usize> {
    fn count(model: &mut Lookahead, state: &State, counts: &mut [usize]) {
        let moves = model.moves(state);
        counts[0] += moves.len();
        if counts.len() == 1 {
            return;
        }
        for &action in moves.iter() {
            let mut next = state.clone();
            model.play(&mut next, action).unwrap();
            count(model, &next, &mut counts[1..]);
        }
    }
    let mut model = lookahead_for(game).unwrap().unwrap();
    let mut counts = vec![0; depth];
    count(&mut model, game.state(), &mut counts);
    counts
}

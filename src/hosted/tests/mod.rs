//! Rooms with guests that reach them through text, and a clock that the test moves.

mod clocks;
mod lobby;
mod proposals;
mod racing;
mod safety;
mod world;

pub use self::world::{Person, World};
use crate::model::{Action, Cell};

const GOMOKU: &str = "return { game = 'gomoku', size = 9 }";
/// For two to four, who fill a row of cells.
const ROUND_GAME: &str = "return { api = 3, game = 'board', players = { 2, 4 }, rows = 1, cols = 12,
    options = { { id = 'pace', choices = { 'slow', 'quick' } } },
    moves = function(game, add) add('empty') end,
    play = function(game, move) game:set(move.to, game:player()) end }";

fn place(row: u8, col: u8) -> Action {
    Action::Place(Cell::new(row, col))
}

/// Ann and Bo, whose game has begun.
fn pair(world: &World) -> [Person; 2] {
    let mut people = [world.join("Ann"), world.join("Bo")];
    people[0].listen();
    people
}

/// The first wins with five in the top row.
fn play_to_the_end([first, second]: [&mut Person; 2]) {
    for col in 1..=5 {
        assert_eq!(first.act(place(1, col)), None);
        if col < 5 {
            assert_eq!(second.act(place(2, col)), None);
        }
    }
    second.listen();
}

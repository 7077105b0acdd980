//! A position as a manager sends it to our engine.

use super::wire;
use crate::games::gomoku::{Lines, Rule};
use crate::model::{Board, Cell, Side, Square};
use crate::search::gomoku::Query;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Us,
    Them,
    Nobody,
}

/// The board as the protocol tells it: by owner, not by colour.
#[derive(Clone)]
pub struct OwnedBoard {
    pub empty: Board,
    pub stones: Vec<(Cell, Owner)>,
}

impl OwnedBoard {
    pub fn add(&mut self, point: Option<[u8; 2]>, owner: Owner) -> Result<(), String> {
        let cell = point.map(wire::cell_at).filter(|&cell| self.empty.get(cell).is_some());
        let cell = cell.ok_or("expected a point of the board, as x,y")?;
        if self.stones.iter().any(|&(taken, _)| taken == cell) {
            return Err(format!("{} is taken", wire::coordinates(cell)));
        }
        self.stones.push((cell, owner));
        Ok(())
    }

    fn count(&self, wanted: Owner) -> usize {
        self.stones.iter().filter(|&&(_, owner)| owner == wanted).count()
    }

    /// The position with `mover` to move, who is White if it has fewer stones.
    pub fn query(&self, rule: Rule, mover: Owner) -> Query {
        let waiting = if mover == Owner::Us { Owner::Them } else { Owner::Us };
        let side = if self.count(mover) < self.count(waiting) { Side::White } else { Side::Black };
        let mut board = self.empty.clone();
        for (number, &(cell, owner)) in (1..).zip(&self.stones) {
            match owner {
                Owner::Nobody => _ = board.replace(cell, Square::Wall),
                _ => board.put(cell, if owner == mover { side } else { side.other() }.kind()),
            }
            if let Some(stone) = board.tile_mut(cell) {
                stone.number = number;
            }
        }
        Query::new(board, Lines { rule, win_length: 5 }, side)
    }
}

/// A position that is arriving line by line. It replaces the game only if all of it is sound.
pub struct Listing {
    pub is_swap2: bool,
    pub game: Result<OwnedBoard, String>,
}

impl Listing {
    pub fn with(self, line: &str) -> Listing {
        let game = self.game.and_then(|mut game| {
            let (point, owner) = match (self.is_swap2, wire::numbers(line)) {
                (true, _) => (wire::numbers(line), [Owner::Us, Owner::Them][game.stones.len() % 2]),
                (_, Some([x, y, field @ 1..=3])) => {
                    (Some([x, y]), [Owner::Us, Owner::Them, Owner::Nobody][usize::from(field) - 1])
                }
                _ => return Err("expected x,y,field with a field of 1, 2 or 3".into()),
            };
            game.add(point, owner).map(|()| game)
        });
        Listing { game, ..self }
    }
}

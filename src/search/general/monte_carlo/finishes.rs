//! Learns which few pieces make a move win, so that playouts take a win and stop one.
//!
//! When a move has ended a playout, the rules are asked again with more and more pieces taken off the board.
//! Those that the win cannot do without are a *finish*: the other three of a line, say. A game that is won by
//! long chains or by counting has none that is short enough, and the asking soon stops.

use rustc_hash::FxHashSet;

use crate::model::{Board, Cell, Player, Players};
use crate::rules::State;
use crate::search::general::book::{MoveBook, MoveId, ends};
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::listing::Look;
use crate::search::general::listing::apart;

/// The most squares of a finish, with those of the move itself.
const MAX_NEEDS: usize = 6;
/// So many finishes may wait for one fact.
const MAX_WATCHERS: usize = 100;
/// It stops asking after this many wins in a row that gave no finish, and then tries one win in so many.
const PATIENCE: u32 = 8;
const RETRY_EVERY: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Finish {
    id: MoveId,
    /// Squares, each with what it must have. Spare places repeat the first.
    needs: [(u16, u8); MAX_NEEDS],
}

impl Finish {
    #[inline]
    fn is_ready(&self, contents: &[u8]) -> bool {
        self.needs
            .iter()
            .fold(true, |all, &(square, content)| all & (contents.get(usize::from(square)) == Some(&content)))
    }
}

/// The finishes whose pieces are in place on one board.
#[derive(Default)]
struct Watch {
    contents: Vec<u8>,
    ready: Vec<Finish>,
}

#[derive(Default)]
pub(super) struct Finishes {
    /// By [`Look::fact`], those that need it.
    watchers: Vec<Vec<Finish>>,
    /// With those that have failed to win.
    ever_found: FxHashSet<Finish>,
    fruitless_wins: u32,
    /// No game need ever reach the boards that are asked about, so a script may well fail on one. That ends the asking.
    has_upset_script: bool,
    /// Where the last playout began, which is much like where the next will.
    at_start: Watch,
    now: Watch,
    /// The finish that was last advised.
    advised: Option<Finish>,
}

impl Watch {
    #[inline]
    fn follow(&mut self, look: &Look, watchers: &[Vec<Finish>]) {
        let contents = look.contents();
        self.contents.resize(contents.len(), u8::MAX);
        self.ready.retain(|finish| finish.is_ready(contents));
        for (square, (was, &is)) in self.contents.iter_mut().zip(contents).enumerate() {
            if *was != is {
                *was = is;
                let waiting = watchers.get(look.fact(square)).into_iter().flatten();
                self.ready.extend(waiting.filter(|finish| finish.is_ready(contents)));
            }
        }
    }
}

impl Finishes {
    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.ever_found.len()
    }

    pub fn begin_playout(&mut self, look: &Look) {
        if !self.watchers.is_empty() {
            self.at_start.follow(look, &self.watchers);
            self.now.contents.clone_from(&self.at_start.contents);
            self.now.ready.clone_from(&self.at_start.ready);
        }
    }

    /// One of `legal` that wins, or else one that gets in the way of another player's win.
    #[inline]
    pub fn advise(
        &mut self,
        look: &Look,
        player: Player,
        legal: &[MoveId],
        book: &MoveBook,
    ) -> Option<MoveId> {
        if self.watchers.is_empty() {
            return None;
        }
        self.now.follow(look, &self.watchers);
        self.advised = self.now.ready.iter().copied().find(|finish| legal.contains(&finish.id));
        let mut threats =
            self.now.ready.iter().map(|finish| book.get(finish.id)).filter(|known| known.player != player);
        self.advised.map(|finish| finish.id).or_else(|| {
            threats.find_map(|threat| {
                legal.iter().copied().find(|&id| book.get(id).to == threat.from.or(threat.to))
            })
        })
    }

    /// Takes in the position after a move of a playout. `scene` is any earlier one in which the game went on.
    #[inline]
    pub fn note_move(
        &mut self,
        explorer: &mut Explorer,
        (id, book): (MoveId, &MoveBook),
        after: &State,
        scene: &State,
    ) -> Result<(), Halt> {
        let has_won = after.is_over() && after.winners() == Players::from(book.get(id).player);
        match self.advised.take() {
            Some(finish) if !has_won => self.strike(finish),
            None if has_won && !self.has_upset_script => {
                self.fruitless_wins += 1;
                if self.fruitless_wins <= PATIENCE || self.fruitless_wins.is_multiple_of(RETRY_EVERY) {
                    explorer.model.play_in_place(false);
                    match Inquiry::least_board(explorer, id, book, &after.board, scene) {
                        Ok(board) => board.into_iter().for_each(|board| self.add(id, book, &board)),
                        Err(Halt::Fault(_)) => {
                            explorer.model.recover();
                            self.has_upset_script = true;
                        }
                        Err(halt) => return Err(halt),
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn strike(&mut self, finish: Finish) {
        for list in self.watchers.iter_mut().chain([&mut self.at_start.ready, &mut self.now.ready]) {
            list.retain(|&other| other != finish);
        }
        self.fruitless_wins += 2;
    }

    /// `board` has only the pieces with which the move wins.
    fn add(&mut self, id: MoveId, book: &MoveBook, board: &Board) {
        let mut look = Look::default();
        look.read(board);
        let is_needed =
            |&square: &usize| board.all_squares()[square].tile().is_some() || book.get(id).to == Some(square);
        let squares: Vec<_> = (0..look.contents().len()).filter(is_needed).collect();
        let is_crowded = |&square: &usize| {
            self.watchers.get(look.fact(square)).is_some_and(|list| list.len() >= MAX_WATCHERS)
        };
        if !(1..=MAX_NEEDS).contains(&squares.len()) || squares.iter().any(is_crowded) {
            return;
        }
        let need = |index| {
            let square = *squares.get(index).unwrap_or(&squares[0]);
            (square as u16, look.contents()[square])
        };
        let finish = Finish { id, needs: std::array::from_fn(need) };
        if !self.ever_found.insert(finish) {
            return;
        }
        for fact in squares.iter().map(|&square| look.fact(square)) {
            self.watchers.resize_with(self.watchers.len().max(fact + 1), Vec::new);
            self.watchers[fact].push(finish);
        }
        self.at_start.ready.push(finish);
        self.fruitless_wins = self.fruitless_wins.min(PATIENCE).saturating_sub(2);
    }
}

/// Finds out which pieces one winning move needs.
struct Inquiry<'e, 'a, 'b> {
    explorer: &'e mut Explorer<'a, 'b>,
    id: MoveId,
    book: &'e MoveBook,
    /// The move wins here.
    before: State,
    needed: usize,
}

impl<'e, 'a, 'b> Inquiry<'e, 'a, 'b> {
    /// A board from which no piece can go if the move is still to win. `None` if that has too many.
    fn least_board(
        explorer: &'e mut Explorer<'a, 'b>,
        id: MoveId,
        book: &'e MoveBook,
        after: &Board,
        scene: &State,
    ) -> Result<Option<Board>, Halt> {
        let (from, Some(to)) = ends(book.get(id).action) else { return Ok(None) };
        let mut before = State { board: after.clone(), ..scene.clone() };
        before.turn.to_move = book.get(id).player;
        let piece = before.board.take(to);
        if let Some(from) = from {
            before.board.replace(from, piece);
        }
        let mut others: Vec<_> =
            before.board.tiles().map(|(cell, _)| cell).filter(|&cell| Some(cell) != from).collect();
        others.sort_by_key(|&cell| std::cmp::Reverse(apart(cell, to)));
        let mut inquiry = Self { explorer, id, book, before, needed: 1 };
        if !inquiry.try_without(&[])? {
            return Ok(None);
        }
        inquiry.thin_out(&others)?;
        Ok((inquiry.needed <= MAX_NEEDS).then_some(inquiry.before.board))
    }

    fn thin_out(&mut self, cells: &[Cell]) -> Result<(), Halt> {
        if cells.is_empty() || self.needed > MAX_NEEDS || self.try_without(cells)? {
            return Ok(());
        }
        if let [_] = cells {
            self.needed += 1;
            return Ok(());
        }
        let (far, near) = cells.split_at(cells.len() / 2);
        self.thin_out(far).and_then(|()| self.thin_out(near))
    }

    /// Leaves those pieces off if the move wins without them.
    fn try_without(&mut self, cells: &[Cell]) -> Result<bool, Halt> {
        let (mut state, known) = (self.before.clone(), self.book.get(self.id));
        cells.iter().for_each(|&cell| drop(state.board.take(cell)));
        let board = state.board.clone();
        self.explorer.glance(&mut state, known.action)?;
        let wins = state.winners() == Players::from(known.player);
        if wins {
            self.before.board = board;
        }
        Ok(wins)
    }
}

//! Answers for a player who cannot glance over the board: where the moves are, and what is around.

use super::things::Namer;
use crate::level::Gestures;
use crate::model::{Action, Cell, Face, Form};
use crate::scene::{Grid, Pointers};

/// Up to this many cells are quicker to list than to describe.
const FEW: usize = 12;
/// By whether a step leads up, level or down on screen, and then left, level or right.
const DIRECTIONS: [[&str; 3]; 3] = [
    ["spoken.up_left", "spoken.up", "spoken.up_right"],
    ["spoken.left", "spoken.on_top", "spoken.right"],
    ["spoken.down_left", "spoken.down", "spoken.down_right"],
];

impl Namer<'_> {
    /// The cells that are worth going to, in reading order: those of a hint, those that the selected piece or an
    /// aimed button can reach, the tiles like the one in hand, or else wherever a move begins.
    pub fn leads(&self, pointers: &Pointers, cursor: Cell) -> Vec<Cell> {
        let (view, moves) = (self.view, &self.view.offer.moves);
        let hinted = pointers.hint.map(Action::cells).unwrap_or_default();
        let mut cells = match (self.level.traits.gestures, pointers.selected) {
            _ if !view.offer.is_turn => Vec::new(),
            _ if !hinted.is_empty() => hinted,
            _ if !pointers.targets.is_empty() && pointers.movable.is_empty() => pointers.targets.clone(),
            (Gestures::Pairs, selected) => self.lookalikes(selected.unwrap_or(cursor)),
            (Gestures::Points, _) => view
                .board
                .cells()
                .filter(|&cell| view.board.is_empty_at(cell) && !self.is_forbidden(cell))
                .collect(),
            (Gestures::Listed, Some(piece)) => self.partners(piece),
            (Gestures::Listed, None) => [moves.movable(), moves.places()].concat(),
        };
        cells.sort();
        cells.dedup();
        cells
    }

    /// It goes by looks and not by what matches, or it would give away a word's translation.
    fn lookalikes(&self, cell: Cell) -> Vec<Cell> {
        let board = &self.view.board;
        let look = |cell| {
            self.seen(board, cell).map(|tile| tile.marks().face.clone().unwrap_or(Face::Theme(tile.kind)))
        };
        let wanted = look(cell);
        board.cells().filter(|&other| wanted.is_some() && other != cell && look(other) == wanted).collect()
    }

    /// A game may list a pair only one way round.
    fn partners(&self, piece: Cell) -> Vec<Cell> {
        let (board, moves) = (&self.view.board, &self.view.offer.moves);
        let kind = |cell| self.seen(board, cell).map(|tile| tile.kind);
        let is_pair = |&from: &Cell| {
            let is_like = board.topology().zone_at(piece).is_none()
                && kind(from).is_some()
                && kind(from) == kind(piece);
            is_like && moves.allows(Action::Move(from, piece))
        };
        moves.destinations(piece).into_iter().chain(moves.movable().into_iter().filter(is_pair)).collect()
    }

    /// What [`Namer::leads`] finds, as a sentence.
    pub fn moves(&self, pointers: &Pointers, cursor: Cell) -> String {
        let (view, language) = (self.view, self.language);
        let (board, gestures) = (&view.board, self.level.traits.gestures);
        let leads = self.leads(&Pointers { hint: None, ..pointers.clone() }, cursor);
        if gestures == Gestures::Pairs && view.offer.is_turn && pointers.targets.is_empty() {
            return self.matches(pointers.selected.unwrap_or(cursor), &leads);
        }
        let mut items = Vec::new();
        let closed: Vec<_> = board
            .cells()
            .filter(|&cell| board.is_empty_at(cell) && leads.binary_search(&cell).is_err())
            .collect();
        let is_mostly_open =
            closed.len() <= FEW && leads.len() > FEW && leads.iter().all(|&cell| board.is_empty_at(cell));
        if is_mostly_open && closed.is_empty() {
            items.push(language.say("spoken.any_empty"));
        } else if is_mostly_open {
            let closed = self.series(closed.into_iter().map(|cell| self.place(board, cell)));
            items.push(language.fill("spoken.any_empty_but", &[&closed]));
        } else {
            items.extend(leads.into_iter().map(|cell| self.move_from(cell, pointers)));
        }
        if pointers.selected.is_none() {
            let needs_no_cell = view.offer.moves.all().iter().filter(|action| action.cells().is_empty());
            items.extend(needs_no_cell.map(|&action| self.action(view, action)));
        }
        if items.is_empty() {
            language.say("spoken.no_moves")
        } else {
            language.fill("spoken.moves", &[&self.series(items)])
        }
    }

    /// A piece that has only one way to go is told with it.
    fn move_from(&self, cell: Cell, pointers: &Pointers) -> String {
        match self.view.offer.moves.destinations(cell)[..] {
            [to] if pointers.selected.is_none() => self.action(self.view, Action::Move(cell, to)),
            _ if pointers.selected.is_some() && self.view.board.topology().piles_up(cell) => {
                self.place(&self.view.board, cell)
            }
            _ => self.thing_at(&self.view.board, cell),
        }
    }

    /// A tile with others on every side is pointed out, as anyone who sees it knows that no link can reach it.
    fn matches(&self, cell: Cell, others: &[Cell]) -> String {
        let (board, language) = (&self.view.board, self.language);
        let is_shut_in = |other: Cell| {
            let near: Vec<_> = board.topology().neighbours(other).collect();
            (near.len() == 4 || self.level.is_fenced())
                && near.iter().all(|&next| next != cell && !board.is_empty_at(next))
        };
        let note = |other| if is_shut_in(other) { language.say("spoken.shut_in") } else { String::new() };
        match others {
            _ if board.tile(cell).is_none() => language.say("spoken.pick_a_tile"),
            [] => language.say("spoken.no_match"),
            _ => {
                let places =
                    others.iter().map(|&other| language.list([self.place(board, other), note(other)]));
                language.fill("spoken.matches", &[&self.series(places)])
            }
        }
    }

    /// In each direction, the run of equal things that begins there, and what ends it.
    pub fn around(&self, grid: &Grid, cursor: Cell) -> String {
        let (board, language) = (&self.view.board, self.language);
        let topology = board.topology();
        let has_rays =
            matches!(topology.form(), Form::Squares | Form::Hexagons) && topology.lines().is_empty();
        let rays: Vec<Vec<Cell>> = if has_rays {
            let takes_pairs = self.level.traits.gestures == Gestures::Pairs;
            let ways = if takes_pairs { topology.ways_by_side() } else { topology.ways_around() };
            ways.iter().map(|&way| topology.walk(cursor, way).take(usize::from(u8::MAX)).collect()).collect()
        } else {
            topology.around(cursor).map(|cell| vec![cell]).collect()
        };
        let from = grid.ground(cursor).center();
        let ray_in_words = |ray: &Vec<Cell>| {
            let to = grid.ground(*ray.first()?).center();
            let third = |step: f32| usize::from(step > -1.0) + usize::from(step > 1.0);
            let things: Vec<_> = ray.iter().map(|&cell| self.thing(board, cell)).collect();
            let runs =
                things.chunk_by(|a, b| a == b).take(2).enumerate().map(|(index, run)| match run.len() {
                    count @ 2.. if index == 0 => language.fill("spoken.times", &[&run[0], &count]),
                    _ => run[0].clone(),
                });
            let direction = language.say(DIRECTIONS[third(to.y - from.y)][third(to.x - from.x)]);
            Some(language.fill("spoken.figure", &[&direction, &language.list(runs)]))
        };
        let here = language.list([self.contents(board, cursor), self.place(board, cursor)]);
        self.series(std::iter::once(here).chain(rays.iter().filter_map(ray_in_words)))
    }
}

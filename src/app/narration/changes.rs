//! What happened between two views, in sentences.

use std::collections::BTreeMap;

use super::things::Namer;
use crate::model::{Action, Board, Cell, Effect, Event, Player, Tile, Zone, ZoneShape};
use crate::room::View;

/// If more cells than this change at once, only their number is told.
const MOST_CHANGES: usize = 16;

impl Namer<'_> {
    /// The move and its events, what else they did to the board, and the figures that they changed.
    pub fn changes_since(&self, before: &View) -> Vec<String> {
        let (after, language) = (self.view, self.language);
        let made = Event::move_among(&after.events);
        let mut sentences = Vec::from_iter(made.map(|action| self.made(before, action)));
        sentences.extend(after.events.iter().filter_map(|event| self.event(before, event)));

        let is_new_board = after.events.iter().any(|event| matches!(event, Event::Shuffled | Event::Dealt));
        if !is_new_board && before.board.topology() == after.board.topology() {
            sentences.extend(self.cells_changed(before, made));
            sentences.extend(
                after
                    .board
                    .topology()
                    .zones()
                    .filter_map(|(first, zone)| self.gains(before, first, zone, made)),
            );
        }
        if after.score != before.score && after.scores.is_empty() {
            sentences.push(language.fill("spoken.figure", &[&language.say("hud.score"), &after.score]));
        }
        for (player, score) in Player::all(after.turn.players()).zip(&after.scores) {
            if before.scores.get(player.index()) != Some(score) {
                sentences.push(
                    language.list([
                        self.level.sides.of(player, language),
                        language.fill("spoken.score", &[score]),
                    ]),
                );
            }
        }
        // One that counts the seconds would never stop talking.
        let counters = after
            .hud
            .counters
            .iter()
            .filter(|counter| self.follows_an_action(before) && !before.hud.counters.contains(counter));
        sentences.extend(counters.map(|(label, value)| {
            language.fill("spoken.figure", &[&label.get(language), &value.get(language)])
        }));
        sentences.dedup();
        sentences
    }

    /// And not the clock or a selection. A move that is on its way to a server has events, but no number yet.
    fn follows_an_action(&self, before: &View) -> bool {
        self.view.number != before.number
            || self.view.events.iter().any(|event| !matches!(event, Event::Effect(_)))
    }

    fn made(&self, before: &View, action: Action) -> String {
        let (board, language) = (&before.board, self.language);
        let mut words = self.action(before, action);
        if let Action::Move(from, to) = action.without_choice() {
            if self.is_pair_taken(before, from, to) {
                words = language.fill("spoken.taken_off", &[&self.action(before, Action::Match(from, to))]);
            }
            // A card is seen only once it has been played.
            if let Some(shown) = self.landed(before, to).filter(|_| self.seen(board, from).is_none()) {
                let start = language.list([self.tile(&self.view.board, shown), self.place(board, from)]);
                let choice = action.choice().map(|choice| self.level.choices.name(choice, language));
                words = language.list([
                    language.fill("spoken.from_to", &[&start, &self.place(board, to)]),
                    choice.unwrap_or_default(),
                ]);
            }
            let is_gone = |tile: &&Tile| self.view.board.tiles().all(|(_, other)| other.id != tile.id);
            if let Some(taken) = self
                .seen(board, to)
                .filter(is_gone)
                .filter(|_| self.view.board.tile(to).is_some() && !self.level.traits.is_solo())
            {
                words = language.list([words, language.fill("spoken.takes", &[&self.tile(board, taken)])]);
            }
        }
        if before.turn.is_solo() {
            return words;
        }
        language.fill("spoken.figure", &[&self.level.sides.of(before.turn.to_move, language), &words])
    }

    /// Whether a move has taken the tiles at both its ends off the board.
    fn is_pair_taken(&self, before: &View, from: Cell, to: Cell) -> bool {
        let is_taken = |cell| before.board.tile(cell).is_some() && self.view.board.tile(cell).is_none();
        [from, to].into_iter().all(|cell| is_taken(cell) && !before.board.topology().piles_up(cell))
    }

    /// The tile that a move has brought to `to`, or to the top of its pile.
    fn landed(&self, before: &View, to: Cell) -> Option<&Tile> {
        let board = &self.view.board;
        let cell = if board.topology().piles_up(to) { board.pile(to).pop()? } else { to };
        self.seen(board, cell).filter(|tile| before.board.tile(cell).is_none_or(|old| old.id != tile.id))
    }

    fn event(&self, before: &View, event: &Event) -> Option<String> {
        let (sides, language) = (&self.level.sides, self.language);
        Some(match event {
            Event::Matched { link, .. } => {
                let name = |cell: &Cell| match self.view.turned_up.iter().find(|(at, _)| at == cell) {
                    Some((_, tile)) => self.tile(&before.board, tile),
                    None => self.thing(&before.board, *cell),
                };
                let (one, other) = (name(link.points.first()?), name(link.points.last()?));
                let both = if one == other { one } else { language.fill("spoken.pair", &[&one, &other]) };
                language.fill("spoken.matched", &[&both, &(self.view.board.tiles().count() / 2)])
            }
            Event::Rolled(die) if self.view.turn.is_solo() => language.fill("spoken.dice", &[&die.value]),
            Event::Rolled(die) => {
                language.fill("spoken.rolled", &[&sides.of(die.player, language), &die.value])
            }
            Event::WentOut(player) => sides.fill("seating.is_out", *player, language),
            Event::Shuffled => language.say("spoken.shuffled"),
            Event::Dealt => language.say("spoken.dealt"),
            Event::Undone => language.say("spoken.undone"),
            Event::Step(step) => self.glimpsed(before, step)?,
            // The score says what a number that floats up would.
            Event::Effect(Effect::Float { text, .. } | Effect::Callout { text, .. })
                if !text.is_whole_number() =>
            {
                text.get(language).into()
            }
            _ => return None,
        })
    }

    /// The tiles that are turned up for a moment, as in a game of memory.
    fn glimpsed(&self, before: &View, step: &Board) -> Option<String> {
        let is_hidden = |board: &Board, cell| board.tile(cell).is_some_and(Tile::is_covered);
        let is_glimpsed = |&cell: &Cell| {
            self.seen(step, cell).is_some()
                && is_hidden(&before.board, cell)
                && self.seen(&self.view.board, cell).is_none()
        };
        let shown: Vec<_> = step.cells().filter(is_glimpsed).map(|cell| self.thing_at(step, cell)).collect();
        (!shown.is_empty()).then(|| self.language.fill("spoken.shown", &[&self.series(shown)]))
    }

    /// Outside zones, and apart from what the move itself has told. Only what is there now is named.
    fn cells_changed(&self, before: &View, made: Option<Action>) -> Vec<String> {
        let (old, new, language) = (&before.board, &self.view.board, self.language);
        let is_action = self.follows_an_action(before);
        let matched = Event::matched_cells(&self.view.events);
        let is_told = |cell: Cell| match made.map(Action::without_choice) {
            Some(Action::Move(from, _)) if cell == from => new.tile(cell).is_none(),
            Some(Action::Move(from, to)) if cell == to && self.is_pair_taken(before, from, to) => true,
            Some(Action::Move(from, to)) if new.topology().share_a_pile(cell, to) => {
                self.thing(new, cell) == self.thing(old, from)
            }
            Some(Action::Place(at)) if cell == at => {
                let is_own = new.tile(cell).is_some_and(|tile| tile.kind == before.turn.to_move.number());
                is_own && old.is_empty_at(cell) && !before.turn.is_solo()
            }
            _ => matched.contains(&cell) && new.tile(cell).is_none(),
        };
        let is_locked = |board: &Board, cell| board.tile(cell).is_some_and(Tile::is_locked);
        let is_covered = |board: &Board, cell| board.tile(cell).is_some_and(Tile::is_covered);
        // A badge may count down with each move, and a cover is lifted by selecting.
        let has_changed = |&cell: &Cell| {
            (old.get(cell) != new.get(cell) || old.floor(cell) != new.floor(cell))
                && new.topology().zone_at(cell).is_none()
                && (is_action || !is_covered(new, cell) || !is_covered(old, cell))
                && (self.thing(old, cell) != self.thing(new, cell)
                    || is_locked(old, cell) != is_locked(new, cell))
                && !is_told(cell)
        };
        let changed: Vec<_> = new.cells().filter(has_changed).collect();
        if changed.len() > MOST_CHANGES {
            return vec![language.fill("spoken.many_changes", &[&changed.len()])];
        }
        let mut by_contents = BTreeMap::<_, Vec<_>>::new();
        for cell in changed {
            by_contents.entry(self.contents(new, cell)).or_default().push(self.place(new, cell));
        }
        by_contents
            .into_iter()
            .map(|(contents, places)| language.fill("spoken.now", &[&contents, &self.series(places)]))
            .collect()
    }

    /// What has come into a zone, unless the move itself brought it.
    fn gains(&self, before: &View, first: Cell, zone: &Zone, made: Option<Action>) -> Option<String> {
        let (old, new, language) = (&before.board, &self.view.board, self.language);
        let mut had: Vec<_> = old.pile(first).into_iter().map(|cell| self.thing(old, cell)).collect();
        let has = new.pile(first);
        let is_moved_to =
            matches!(made.map(Action::without_choice), Some(Action::Move(_, to)) if to.row == first.row);
        if is_moved_to && has.len() == had.len() + 1 {
            return None;
        }
        let count = language.fill("spoken.count", &[&has.len()]);
        if zone.shape == ZoneShape::Pile {
            let top = self.thing(new, first);
            let is_news = has.len() > had.len() || top != self.thing(old, first);
            return is_news.then(|| language.list([self.zone(zone), count, top]));
        }
        let is_new = |name: &String| {
            had.iter().position(|known| known == name).map(|index| had.swap_remove(index)).is_none()
        };
        let mut gained: Vec<_> = has.iter().map(|&cell| self.thing(new, cell)).filter(is_new).collect();
        if gained.is_empty() {
            return (is_moved_to && !had.is_empty()).then(|| language.list([self.zone(zone), count]));
        }
        gained.dedup();
        Some(language.list([language.fill("spoken.gains", &[&self.zone(zone), &self.series(gained)]), count]))
    }
}

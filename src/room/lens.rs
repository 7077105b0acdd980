//! Turns a state into a view. This is the only place that decides what a viewer may see.

use fnv::FnvHashMap;

use super::view::{History, Offer, View};
use crate::level::Look;
use crate::model::{Action, Board, Cell, Event, Question, Seats, Tile, Way};
use crate::rules::{Level, Rng, State};

/// Whoever is shown a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewer {
    /// The seats that it acts for. Two people at one screen are one viewer, and a spectator has none.
    pub seats: Seats,
    /// For whoever holds the seed anyway, as the owner of a replay does.
    pub sees_under_covers: bool,
}

/// What only the room knows of the game, and what it offers this viewer.
#[derive(Default)]
pub(super) struct Record {
    pub number: usize,
    pub offer: Offer,
    pub history: History,
    /// Whether the change made a shuffle or took one back.
    pub has_shuffled: bool,
}

/// Makes one viewer's views, one after the other.
pub(super) struct Lens {
    pub viewer: Viewer,
    /// The id of the covered tile that the viewer has turned up.
    pub looks_at: Option<u32>,
    /// The id under which each tile is shown, by its real one. A real id tells in what order a script
    /// made its tiles, and so what they are.
    aliases: FnvHashMap<u32, u32>,
    last_alias: u32,
    /// The real board of the last view.
    last_board: Option<Board>,
}

impl Lens {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, looks_at: None, aliases: FnvHashMap::default(), last_alias: 0, last_board: None }
    }

    /// `events` led to `state` from that of the last call.
    pub fn view(&mut self, level: &Level, state: &State, events: &[Event], record: Record) -> View {
        let mut events = events.to_vec();
        let (board, turned_up) = if self.viewer.sees_under_covers {
            (state.board.clone(), Vec::new())
        } else {
            if !self.viewer.seats.contains(state.turn.seat()) {
                events.retain(|event| !matches!(event, Event::Hinted(_)));
            }
            let turned_up = self.turned_up(&events);
            if record.has_shuffled {
                self.mix_aliases(&state.board, record.number);
            }
            // The end of a game shows how the stones stood.
            let shows_all = state.is_over() && level.traits.look == Look::Stones;
            (self.hide(&state.board, &mut events, shows_all), turned_up)
        };
        View {
            number: record.number,
            board,
            now: state.now,
            turn: state.turn,
            time_limit: state.time_limit,
            score: state.score,
            target_score: state.target_score,
            moves: state.moves,
            moves_left: state.moves_left(),
            allowances: state.allowances,
            falls: falls(state),
            script_deals: state.script_deals,
            hud: state.hud.clone(),
            buttons: state.buttons.clone(),
            // The id is the script's note to itself, and may name the right answer.
            question: state.question().map(|question| Question { id: None, ..question.clone() }),
            guide: level.game.guide(state),
            barred: barred_points(state),
            stuck: state.stuck,
            outcome: state.outcome.clone(),
            offer: record.offer,
            history: record.history,
            events,
            turned_up,
        }
    }

    /// Returns `board` as it is shown, and does the same to the boards among `events`.
    fn hide(&mut self, board: &Board, events: &mut [Event], shows_all: bool) -> Board {
        for event in events {
            if let Event::Step(step) = event {
                *step = step.shown(|tile| self.show(tile, false));
            }
        }
        let shown = board.shown(|tile| self.show(tile, shows_all || self.looks_at == Some(tile.id)));
        if self.aliases.len() > board.tiles().count() {
            self.aliases = board.tiles().map(|(_, tile)| (tile.id, self.aliases[&tile.id])).collect();
        }
        self.last_board = Some(board.clone());
        shown
    }

    fn show(&mut self, tile: &Tile, is_turned_up: bool) -> Tile {
        let mut shown = tile.clone();
        shown.id = *self.aliases.entry(tile.id).or_insert_with(|| {
            self.last_alias = self.last_alias.wrapping_add(1);
            self.last_alias
        });
        if tile.is_covered() && !is_turned_up {
            shown.set_kind(Tile::UNSEEN);
        }
        shown
    }

    fn turned_up(&mut self, events: &[Event]) -> Vec<(Cell, Tile)> {
        let Some(before) = self.last_board.take() else { return Vec::new() };
        let matched =
            Event::matched_cells(events).into_iter().filter_map(|cell| Some((cell, before.tile(cell)?)));
        matched
            .filter(|(_, tile)| tile.is_covered())
            .map(|(cell, tile)| (cell, self.show(tile, true)))
            .collect()
    }

    /// Covered tiles that look the same swap their aliases, in a way that does not depend on where each
    /// has really gone. They are still seen to move, but none can be followed through a shuffle.
    fn mix_aliases(&mut self, board: &Board, number: usize) {
        let mut groups: Vec<Vec<&Tile>> = Vec::new();
        for (_, tile) in
            board.tiles().filter(|(_, tile)| tile.is_covered() && self.aliases.contains_key(&tile.id))
        {
            match groups.iter_mut().find(|group| look_the_same(group[0], tile)) {
                Some(group) => group.push(tile),
                None => groups.push(vec![tile]),
            }
        }
        let mut rng = Rng::for_search(number as u64);
        for group in groups {
            let mut aliases: Vec<_> = group.iter().map(|tile| self.aliases[&tile.id]).collect();
            aliases.sort_unstable();
            rng.shuffle(&mut aliases);
            self.aliases.extend(group.iter().map(|tile| tile.id).zip(aliases));
        }
    }
}

/// Of two covered tiles.
fn look_the_same(one: &Tile, other: &Tile) -> bool {
    let (ours, theirs) = (one.marks(), other.marks());
    (one.number, &ours.lock, &ours.cover, &ours.badge)
        == (other.number, &theirs.lock, &theirs.cover, &theirs.badge)
}

fn falls(state: &State) -> Vec<Way> {
    let mut ways = Vec::new();
    for pass in state.gravity.passes() {
        if !ways.contains(&pass.way()) {
            ways.push(pass.way());
        }
    }
    ways
}

/// Forbidden pairs are left out, since they would tell which covered tiles match.
fn barred_points(state: &State) -> Vec<Cell> {
    let point = |action: &Action| if let Action::Place(cell) = action { Some(*cell) } else { None };
    state.barred.keys().filter_map(point).collect()
}

//! Turns a state into a view. This is the only place that decides what a viewer may see.

use super::aliases::Aliases;
use super::view::{History, Offer, View};
use crate::level::Look;
use crate::model::{Action, Board, Cell, Effect, Event, Player, Players, Question, Seats, Tile, Way};
use crate::rules::{Level, State, Witness};

/// Whoever is shown a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewer {
    /// The seats that it acts for. Two people at one screen are one viewer, and a spectator has none.
    pub seats: Seats,
    /// Whether it sees everything. That is for whoever holds the seed anyway, as the owner of a replay does.
    pub sees_under_covers: bool,
}

impl Viewer {
    /// It sees what each of these sees: the player who is to act if it has that one, and else all that it has.
    fn eyes(self, state: &State) -> Players {
        let (turn, acting) = (state.turn, state.turn.seat());
        let seats = if self.seats.contains(acting) { acting.into() } else { self.seats };
        seats.iter().map(|seat| turn.player_of(seat)).collect()
    }
}

/// What only the room knows of the game, and what it offers this viewer.
#[derive(Default)]
pub(super) struct Record {
    pub number: usize,
    pub offer: Offer,
    pub history: History,
    /// In a whole game, how it stood before the last move.
    pub before_last_move: Option<Position>,
    /// Whether the change made a shuffle or took one back.
    pub has_shuffled: bool,
}

/// The real board at some moment, and who was to move on it.
pub(super) struct Position {
    board: Board,
    mover: Player,
}

impl Position {
    pub fn of(state: &State) -> Self {
        Self { board: state.board.clone(), mover: state.player() }
    }

    /// What `eyes` saw of the way from here to `state`. `None` if it was their own doing.
    fn witness(&self, state: &State, eyes: Players) -> Option<Witness> {
        (eyes != self.mover.into()).then(|| Witness::new(&self.board, &state.board, eyes))
    }
}

/// Makes one viewer's views, one after the other.
pub(super) struct Lens {
    pub viewer: Viewer,
    /// The id of the covered tile that the viewer has turned up.
    pub looks_at: Option<u32>,
    aliases: Aliases,
    /// That of the last view.
    last: Option<Position>,
}

impl Lens {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, looks_at: None, aliases: Aliases::default(), last: None }
    }

    /// `events` led to `state` from that of the last call.
    pub fn view(&mut self, level: &Level, state: &State, events: &[Event], mut record: Record) -> View {
        let mut view = whole_view(level, state, events, &record);
        view.offer = std::mem::take(&mut record.offer);
        if self.viewer.sees_under_covers {
            return view;
        }
        let (eyes, is_acting) = (self.viewer.eyes(state), self.viewer.seats.contains(state.turn.seat()));
        if !is_acting {
            view.events.retain(|event| !matches!(event, Event::Hinted(_)));
        }
        if level.keeps_secrets(state) {
            self.keep_moves_secret(&mut view, state, &record);
            if !is_acting {
                view.question.take_if(|question| !question.is_page());
                view.barred.clear();
            }
        }
        view.turned_up = self.turned_up(events);
        if record.has_shuffled {
            self.aliases.mix_covered(&state.board, record.number);
        }
        // The end of a game shows how the stones stood.
        let lifts_covers = state.is_over() && level.traits.look == Look::Stones;
        self.hide_tiles(&mut view, eyes, lifts_covers);
        self.last = Some(Position::of(state));
        view
    }

    /// As much as the viewer may learn of the `action` that has led to `state`. Ask before the view of that.
    pub fn told(&self, level: &Level, state: &State, action: Action) -> Option<Action> {
        let last = self.last.as_ref().filter(|_| level.keeps_secrets(state));
        let witness = last.and_then(|last| last.witness(state, self.viewer.eyes(state)));
        witness.map_or(Some(action), |witness| witness.told(action))
    }

    /// Of what others do, leaves only what shows on the board.
    fn keep_moves_secret(&self, view: &mut View, state: &State, record: &Record) {
        let eyes = self.viewer.eyes(state);
        if let Some(witness) = record.before_last_move.as_ref().and_then(|before| before.witness(state, eyes))
        {
            view.history.last_move = view.history.last_move.and_then(|action| witness.told(action));
        }
        let made = view.events.first().and_then(Event::action);
        let before = self.last.as_ref().map_or(&state.board, |last| &last.board);
        if made.is_some() && self.last.as_ref().is_some_and(|last| eyes == last.mover.into()) {
            return;
        }
        let witness = Witness::new(before, &state.board, eyes);
        let mut last_step = before.seen_by(eyes);
        let is_seen_step =
            |event: &Event| matches!(event, Event::Step(board) if board.seen_by(eyes) != last_step);
        let was_made_in_secret = made.is_some_and(|made| !made.cells().is_empty())
            && witness.saw_nothing()
            && !view.events.iter().any(is_seen_step);
        view.events.retain(|event| match event {
            Event::Effect(_) if was_made_in_secret => false,
            Event::Effect(Effect::Burst(cell) | Effect::Float { cell, .. }) => {
                state.board.audience(*cell).includes(eyes) || witness.saw_change(*cell)
            }
            // How many steps a move takes is a secret too.
            Event::Step(board) => std::mem::replace(&mut last_step, board.seen_by(eyes)) != last_step,
            Event::Chose(_) => false,
            other => other.action().is_none(),
        });
        view.events.splice(..0, made.and_then(|made| witness.told(made)).and_then(Event::of_move));
    }

    /// Leaves on the view's board, and on those among its events, only what `eyes` see.
    fn hide_tiles(&mut self, view: &mut View, eyes: Players, lifts_covers: bool) {
        let mut moved =
            if let Some(&Event::Moved(from, to)) = view.events.first() { Some((from, to)) } else { None };
        let mut hide = |board: &mut Board, is_turned_up: &dyn Fn(&Tile) -> bool| {
            let is_secret = |cell| !board.audience(cell).includes(eyes);
            let mut aliases = self.aliases.name(board, is_secret, moved.take()).into_iter();
            let shown = board.shown(|cell, tile| {
                let mut shown = tile.as_shown(is_secret(cell), is_turned_up(tile));
                shown.id = aliases.next().unwrap_or_default();
                shown
            });
            *board = shown;
        };
        for event in &mut view.events {
            if let Event::Step(step) = event {
                hide(step, &|_| false);
            }
        }
        let looks_at = self.looks_at;
        hide(&mut view.board, &|tile| lifts_covers || looks_at == Some(tile.id));
    }

    fn turned_up(&self, events: &[Event]) -> Vec<(Cell, Tile)> {
        let turn_up = |cell| {
            let mut tile = self.last.as_ref()?.board.tile(cell).filter(|tile| tile.is_covered())?.clone();
            tile.id = self.aliases.of(&tile)?;
            Some((cell, tile))
        };
        Event::matched_cells(events).into_iter().filter_map(turn_up).collect()
    }
}

/// With nothing hidden, and nothing offered yet.
fn whole_view(level: &Level, state: &State, events: &[Event], record: &Record) -> View {
    let scorers = Player::all(state.turn.players()).filter(|_| level.traits.has_scores);
    View {
        number: record.number,
        board: state.board.clone(),
        now: state.now,
        turn: state.turn,
        time_limit: state.time_limit,
        score: state.score,
        scores: scorers.map(|player| state.score_of(player)).collect(),
        dice: state.dice.iter().collect(),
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
        offer: Offer::default(),
        history: record.history,
        events: events.to_vec(),
        turned_up: Vec::new(),
    }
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

use std::time::Duration;

use super::lens::{Lens, Record};
use super::*;
use crate::host::Host;
use crate::model::{Action, Cell, Event, Refusal, Seat, Seats, Tile};
use crate::referee::Referee;
use crate::referee::fixtures::{pair, place, start};

impl View {
    /// All that there is to see of a game, with the `events` that led to it.
    pub fn of(referee: &Referee, events: &[Event]) -> Self {
        let mut lens = Lens::new(Viewer { seats: Seats::default(), sees_under_covers: true });
        lens.view(referee.level(), referee.state(), events, Record::default())
    }
}

const COVER_ALL: &str = "on_start = function(game) for _, tile in ipairs(game:tiles()) do game:set_cover(tile.row, tile.col, 'back') end end";

/// A room with a viewer of its own for each seat, and then a spectator.
struct Table {
    room: LiveRoom,
    guests: Vec<(Ticket, Mirror)>,
    host: Host,
}

impl Table {
    fn new(keys: &str, seed: u64) -> Self {
        let (referee, host) = (start(&format!("return {{ {keys} }}"), seed), Host::fake());
        let seats =
            referee.state().turn.seats().map(|seat| Seats::from_iter([seat])).chain([Seats::default()]);
        let mut room = LiveRoom::new(referee, &[], &host);
        let admit = |seats| {
            let (ticket, opening) = room.admit(Viewer { seats, sees_under_covers: false });
            (ticket, Mirror::new(opening))
        };
        Self { guests: seats.map(admit).collect(), room, host }
    }

    fn view(&self, guest: usize) -> &View {
        &self.guests[guest].1.view
    }

    /// Returns the refusal that the sender was given, if any.
    fn send_as(&mut self, guest: usize, message: Message) -> Option<Refusal> {
        self.room.receive(self.guests[guest].0, message);
        self.collect().into_iter().nth(guest).flatten()
    }

    fn send(&mut self, guest: usize, request: Request) -> Option<Refusal> {
        let seat = Seat::all(2).nth(guest).unwrap();
        self.send_as(guest, Message { seat, number: self.view(guest).number, request })
    }

    fn collect(&mut self) -> Vec<Option<Refusal>> {
        let collect = |(ticket, mirror): &mut (Ticket, Mirror)| {
            let mut refused = None;
            for report in self.room.reports(*ticket) {
                mirror.follow(&report);
                if let Report::Refused(refusal) = report {
                    refused = Some(refusal);
                }
            }
            refused
        };
        self.guests.iter_mut().map(collect).collect()
    }
}

#[test]
fn nobody_acts_out_of_turn_or_for_another_seat() {
    let mut table = Table::new("game = 'gomoku'", 1);
    for request in [Request::Act(place(1, 1)), Request::Act(Action::Resign), Request::Hint] {
        assert_eq!(table.send(1, request), Some(Refusal::NotYourTurn));
        for stranger in [1, 2] {
            let forged = Message { seat: Seat::FIRST, number: 0, request };
            assert_eq!(table.send_as(stranger, forged), Some(Refusal::NotYourTurn));
        }
    }
    assert_eq!([0, 1, 2].map(|guest| table.view(guest).offer.is_turn), [true, false, false]);
    assert_eq!(table.send(0, Request::Act(place(1, 1))), None);
    assert_eq!(
        [0, 1, 2].map(|guest| (table.view(guest).moves, table.view(guest).offer.is_turn)),
        [(1, false), (1, true), (1, false)]
    );
}

#[test]
fn a_repeated_or_late_action_is_not_taken() {
    let mut table = Table::new("layout = '11223344'", 1);
    table.send(0, Request::Act(pair(1, 1, 1, 2)));
    table.send(0, Request::Act(pair(1, 3, 1, 4)));
    let undo = Message { seat: Seat::FIRST, number: 2, request: Request::Act(Action::Undo) };
    assert_eq!([table.send_as(0, undo), table.send_as(0, undo)], [None, Some(Refusal::Stale)]);
    assert_eq!(table.view(0).moves, 1);
}

#[test]
fn only_whoever_asked_sees_a_hint_or_the_legal_moves() {
    let keys = "api = 2, game = 'board', players = 2, rows = 1, cols = 1,
        moves = function() return { { to = { 1, 1 } } } end, play = function(game) game:win() end";
    let mut table = Table::new(keys, 1);
    table.send(0, Request::Hint);
    for _ in 0..30_000 {
        if table.view(0).number == 0 {
            std::thread::sleep(Duration::from_millis(2));
            table.room.update();
            table.collect();
        }
    }
    let told = |guest: usize| {
        let mirror = &table.guests[guest].1;
        (mirror.conditions.hint, mirror.view.events.len(), mirror.view.offer.moves.all().len())
    };
    assert_eq!([0, 1, 2].map(told), [(Some(place(1, 1)), 1, 1), (None, 0, 0), (None, 0, 0)]);
}

#[test]
fn games_that_differ_only_in_their_secrets_are_sent_as_the_same_bytes() {
    let cards =
        "api = 2, game = 'board', rows = 2, cols = 4, faces = { 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h' },
        on_start = function(game)
          for kind = 1, 8 do
            local empty = game:empty_cells()
            local cell = empty[game:random(1, #empty)]
            game:set(cell, kind) game:set_cover(cell, 'back')
          end
          game.vars.answer = game:random(1, 1000)
          game:ask('Ready?', { 'Yes', 'No' }, { id = 'is ' .. game.vars.answer })
        end,
        moves = function() return { { to = { 1, 1 } } } end, play = function() end"
            .to_owned();
    for (keys, action) in
        [(format!("rows = 4, cols = 6, {COVER_ALL}"), Action::Shuffle), (cards, Action::Answer(1))]
    {
        let sent = |seed| {
            let mut table = Table::new(&keys, seed);
            let mut texts = vec![serde_json::to_string(&(&table.guests[0].1.level, table.view(0))).unwrap()];
            for action in [action, Action::Undo, action] {
                table.host.clock.advance(Duration::from_millis(700));
                assert_eq!(table.send(0, Request::Act(action)), None);
                texts.push(serde_json::to_string(table.view(0)).unwrap());
            }
            (texts, table.room.referee().state().board.codes())
        };
        let ((texts, board), (other_texts, other_board)) = (sent(1), sent(2));
        assert_ne!(board, other_board);
        assert_eq!(texts, other_texts);
    }
}

#[test]
fn a_covered_tile_shows_its_face_only_to_whoever_selects_it_and_to_all_as_it_is_matched() {
    let mut table = Table::new(&format!("layout = '3 3 5 5', {COVER_ALL}"), 1);
    let seen = |table: &Table| [0, 1].map(|guest| table.view(guest).board.codes().remove(0));
    assert!(!table.room.has_shown_secrets());
    table.send(0, Request::Select(Some(Cell::new(1, 3))));
    table.send(0, Request::Select(Some(Cell::new(1, 1))));
    assert_eq!(seen(&table), [[3, -2, -2, -2], [-2; 4]]);
    assert!(table.room.has_shown_secrets());

    table.send(0, Request::Act(pair(1, 1, 1, 2)));
    assert_eq!(seen(&table), [[0, 0, -2, -2]; 2]);
    assert_eq!(Vec::from_iter(table.view(1).turned_up.iter().map(|(_, tile)| tile.kind)), [3, 3]);
    table.send(0, Request::Act(Action::Undo));
    assert!(table.view(0).board.tiles().all(|(_, tile)| tile.kind == Tile::UNSEEN));
}

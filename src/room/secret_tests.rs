//! What a seat cannot see makes no difference to anything that it is sent.

use std::sync::Arc;

use super::lens::{Lens, Position, Record};
use super::view::History;
use super::*;
use crate::content::{Bundle, Script};
use crate::library::catalog::builtin_level;
use crate::model::{Action, Board, Cell, Event, Face, Millis, Players, Seat, Seats, Tile};
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};
use crate::replay::{Meta, Origin, Replay};
use crate::rules::{Rng, State};

fn shipped(stem: &str, players: u8, seed: u64) -> Referee {
    let mut bundle = Bundle::from(builtin_level(&format!("games/{stem}")).unwrap());
    bundle.set_players(players);
    Referee::start(Arc::new(bundle), seed).unwrap()
}

fn viewer(seats: impl IntoIterator<Item = Seat>) -> Viewer {
    Viewer { seats: seats.into_iter().collect(), sees_under_covers: false }
}

fn scrambled(board: &Board, eyes: Players, rng: &mut Rng) -> Board {
    let mut other = board.clone();
    for (cell, _) in board.tiles().filter(|&(cell, _)| !board.audience(cell).includes(eyes)) {
        let tile = other.tile_mut(cell).unwrap();
        (tile.id, tile.kind, tile.number) =
            (rng.next_u32() | 1 << 31, 1 + rng.below(99) as u8, rng.below(9) as u16);
        tile.marks_mut().face = Some(Face::Theme(tile.kind));
    }
    other
}

#[test]
fn two_states_that_differ_only_in_what_a_seat_cannot_see_give_it_the_same_view() {
    let mut rng = Rng::for_search(1);
    for mut game in
        [shipped("crazy_eights", 2, 1), shipped("crazy_eights", 5, 2), shipped("sea_battle", 2, 3)]
    {
        let seats = game.state().turn.seats().map(Some).chain([None]);
        let mut lenses: Vec<_> =
            seats.map(|seat| (seat, Lens::new(viewer(seat)), Lens::new(viewer(seat)))).collect();
        let (mut events, mut hidden) = (game.opening_events().to_vec(), 0);
        for _ in 0..40 {
            for (seat, real, other) in &mut lenses {
                let eyes = seat.iter().map(|&seat| game.state().turn.player_of(seat)).collect();
                let mut scramble = |state: &State| State {
                    board: scrambled(&state.board, eyes, &mut rng),
                    rng: Rng::for_hooks(rng.next_u64()),
                    ..state.clone()
                };
                let before = game.earlier_states().next_back();
                let record = |before: Option<&State>| Record {
                    history: History { last_move: game.standing_moves().next_back(), ..History::default() },
                    before_last_move: before.map(Position::of),
                    ..Record::default()
                };
                let view = real.view(game.level(), game.state(), &events, record(before));
                let other_record = record(before.map(&mut scramble).as_ref());
                assert!(view == other.view(game.level(), &scramble(game.state()), &events, other_record));
                hidden += view.board.tiles().filter(|(_, tile)| tile.kind == Tile::UNSEEN).count();
            }
            let legal = game.legal_actions();
            let Some(&action) = legal.get(rng.below(legal.len())) else { break };
            events = game.apply(Millis(0), action).unwrap();
        }
        assert!(hidden > 1000, "{hidden}");
    }
}

/// All that a viewer is sent while these actions are taken, as text.
fn sent(game: Referee, viewer: Viewer, actions: &[Action]) -> String {
    let mut room = Room::new(game, Seats::default());
    let (ticket, opening) = room.admit(viewer);
    for &action in actions {
        room.act(room.seat_to_act(), room.number(), action).unwrap();
    }
    let (_, on_return) = room.admit(viewer);
    serde_json::to_string(&(opening.1, room.reports(ticket), on_return.1)).unwrap()
}

fn berth(row: u8, col: u8, way: &str) -> Action {
    Action::PlaceAs(Cell::new(row, col), way.parse().unwrap())
}

#[test]
fn a_secret_placing_shows_neither_its_cell_nor_its_choice_nor_its_hint() {
    let placing = |ship: Action| [ship.as_hint().unwrap(), ship, Action::Undo, Action::Redo];
    let both = |viewer| {
        [berth(1, 1, "across"), berth(4, 7, "down")]
            .map(|ship| sent(shipped("sea_battle", 2, 1), viewer, &placing(ship)))
    };
    for [one, other] in [both(viewer([Seat::SECOND])), both(viewer([]))] {
        assert!(one == other);
    }
    let [one, other] = both(viewer([Seat::FIRST]));
    assert!(one != other && one.contains(r#""last_move":{"PlaceAs":[[1,1],"across"]}"#));
}

/// Each player has two tiles that only that one sees. `play` may use `n`, the column that was played.
fn hiding(play: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', players = 2, layout = '1 2 3 4 .', buttons = {{ {{ id = 'rock' }}, {{ id = 'paper' }} }},
        on_start = function(game) for col = 1, 4 do game:show_to(1, col, (col + 1) // 2) end end,
        moves = function() return {{ {{ to = {{ 1, 1 }} }}, {{ to = {{ 1, 2 }} }}, {{ button = 'rock' }}, {{ button = 'paper' }} }} end,
        play = function(game, move) local n = move.to and move.to.col {play} end }}"
    )
}

#[test]
fn nothing_that_a_secret_move_sets_off_gives_it_away() {
    let press = |id: &str| Action::Press(id.parse().unwrap(), None);
    for (play, moves) in [
        ("game:show_to(game:set(1, n, 9), 1)", [place(1, 1), place(1, 2)]),
        ("if n == 1 then game:swap(1, 1, 1, 2) end", [place(1, 1), place(1, 2)]),
        ("game:burst(1, n) game:float(1, n, n) game:sound('match', n)", [place(1, 1), place(1, 2)]),
        ("game:set(1, 5, 1) game:burst(1, n)", [place(1, 1), place(1, 2)]),
        ("for i = 1, n do game:set_kind(1, n, 5 + i) game:show() end", [place(1, 1), place(1, 2)]),
        ("game:again() game:ask('Keep ' .. n .. '?', { 'Yes', 'No' })", [place(1, 1), place(1, 2)]),
        ("game.vars.hidden = { move.button }", [press("rock"), press("paper")]),
    ] {
        let told = |seat| moves.map(|action| sent(start(&hiding(play), 1), viewer([seat]), &[action]));
        let ([one, other], [own, own_other]) = (told(Seat::SECOND), told(Seat::FIRST));
        assert!(one == other && own != own_other, "{play}");
    }
}

#[test]
fn a_tile_keeps_its_audience_as_it_moves_and_a_shared_screen_shows_whoever_is_to_act() {
    let mut room = Room::new(
        start(
            &hiding(
                "game:move(1, 1, 1, 5) game:show_to(1, 2, { 1, 2 }) game:show_to(1, 3, 'all') game:show_to(1, 4, 'nobody')",
            ),
            1,
        ),
        Seats::default(),
    );
    let viewers = [viewer([Seat::FIRST]), viewer([Seat::SECOND]), viewer([]), viewer(Seat::all(2))];
    let tickets = viewers.map(|viewer| room.admit(viewer).0);
    let rows = |room: &mut Room| tickets.map(|ticket| room.view(ticket, &[]).board.codes().remove(0));
    assert_eq!(
        rows(&mut room),
        [[1, 2, -2, -2, 0], [-2, -2, 3, 4, 0], [-2, -2, -2, -2, 0], [1, 2, -2, -2, 0]]
    );
    room.act(Seat::FIRST, 0, place(1, 1)).unwrap();
    assert_eq!(rows(&mut room), [[0, 2, 3, -2, 1], [0, 2, 3, -2, -2], [0, -2, 3, -2, -2], [0, 2, 3, -2, -2]]);
}

#[test]
fn a_card_glides_out_of_a_hand_without_telling_its_place_in_it() {
    let mut room = Room::new(shipped("crazy_eights", 2, 4), Seats::default());
    let (ticket, (_, before)) = room.admit(viewer([Seat::SECOND]));
    let action = room.referee().legal_actions()[0];
    let from = action.cells()[0];
    assert!(matches!(action.without_choice(), Action::Move(..)) && from.col < 7, "{action}");
    room.act(Seat::FIRST, 0, action).unwrap();
    let Some(Report::Changed { view, .. }) = room.reports(ticket).pop() else { panic!("no view") };
    let [Event::Moved(seen_from, to)] = view.events[..] else { panic!("{:?}", view.events) };
    assert_eq!(
        (seen_from, view.history.last_move),
        (Cell::new(from.row, 7), Some(Action::Move(seen_from, to)))
    );
    assert_eq!(view.board.tile(to).unwrap().id, before.board.tile(seen_from).unwrap().id);
}

fn played(mut game: Referee, count: usize) -> Referee {
    for second in 1..=count as u32 {
        game.apply(Millis(second * 1000), game.legal_actions()[0]).unwrap();
    }
    game
}

fn replay_of(game: &Referee) -> Replay {
    Replay::of(game, &Meta { date: 0, ..Meta::now(Origin::Played) })
}

#[test]
fn a_rerun_is_public_until_the_game_is_over_and_then_has_every_perspective() {
    let mut game = played(start(&hiding(""), 1), 1);
    let row = |rerun: &Rerun| rerun.last_view().board.codes().remove(0);
    let unfinished = Rerun::of(&replay_of(&game)).unwrap();
    assert_eq!(
        (unfinished.perspectives(), row(&unfinished)),
        (vec![Perspective::Public], vec![-2, -2, -2, -2, 0])
    );
    assert!(unfinished.seen_from(Perspective::Everything).is_none() && unfinished.frames[1].action.is_none());
    assert_eq!(replay_of(&game).result.board.tiles().count(), 0);

    game.apply(Millis(2000), Action::Resign).unwrap();
    let rerun = Rerun::of(&replay_of(&game)).unwrap();
    let seen: Vec<_> =
        rerun.perspectives().into_iter().map(|eyes| row(&rerun.seen_from(eyes).unwrap())).collect();
    assert_eq!(seen, [[1, 2, 3, 4, 0], [1, 2, -2, -2, 0], [-2, -2, 3, 4, 0], [-2, -2, -2, -2, 0]]);
    assert_eq!(replay_of(&game).ready_to_play_on().to_ron(), replay_of(&game).to_ron());
}

#[test]
fn a_game_that_is_shared_before_its_end_shows_what_all_saw_and_has_no_seed() {
    const SEED: u64 = 987_654_321;
    for game in [played(shipped("crazy_eights", 3, SEED), 12), played(shipped("sea_battle", 2, SEED), 16)] {
        let text = replay_of(&game).ready_to_play_on().to_ron();
        assert!(!text.contains("987654321") && !text.contains("PlaceAs"));
        let shared = Replay::parse(&text).unwrap();
        assert_eq!(shared.check().unwrap().state.now, game.state().now);
        let sights = |replay: &Replay| -> Vec<_> {
            let sight = |Moment { view, action }: Moment| {
                let faces: Vec<_> =
                    view.board.tiles().map(|(_, tile)| tile.visible_face().is_some()).collect();
                (view.board.codes(), faces, view.turn.to_move, view.hud.goal.clone(), view.scores, action)
            };
            Rerun::of(replay).unwrap().frames.into_iter().map(sight).collect()
        };
        assert_eq!(sights(&shared), sights(&replay_of(&game)));
        assert_eq!(shared.ready_to_play_on().actions, shared.actions);
    }
    assert_ne!(replay_of(&shipped("crazy_eights", 2, SEED)).ready_to_play_on().seed, SEED);
}

#[test]
fn two_games_that_differ_only_in_their_secrets_are_shared_as_the_same_bytes() {
    let ticking = "return { api = 2, modifier = 'noisy', on_move = function(game) game:message('Next!') end } -- the end";
    let shared = |seed, ship| {
        let level = builtin_level("games/sea_battle").unwrap();
        let mut game =
            Referee::start(Arc::new(Bundle::new(level, vec![Script::inline("noisy", ticking)])), seed)
                .unwrap();
        game.apply(Millis(500), ship).unwrap();
        replay_of(&game).ready_to_play_on().to_ron()
    };
    let text = shared(1, berth(1, 1, "across"));
    assert!(text == shared(2, berth(4, 7, "down")) && text.contains("public_record"));
    let (rules, _) = Replay::parse(&text).unwrap().deal();
    assert_eq!(Vec::from_iter(rules.modifiers.iter().map(|modifier| modifier.source.as_str())), [ticking]);
}

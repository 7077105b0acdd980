use std::sync::Arc;

use super::*;
use crate::model::{Action, Direction, Plan};
use crate::referee::fixtures::start;
use crate::scene::{BoardStyle, Motion, draw_still, draw_thumbnail};
use crate::text::Language;
use crate::theme::Theme;

/// The room that a game for several leaves to its board on a phone, on one held sideways, and in a window.
const ROOMS: [Rect; 3] = [
    Rect::new(6.0, 200.0, 348.0, 378.0),
    Rect::new(6.0, 6.0, 416.0, 348.0),
    Rect::new(10.0, 10.0, 620.0, 590.0),
];

const HANDS: &str = "players = 5, look = 'cards', zones = { { id = 'deck', size = 52, shape = 'pile' },
    { id = 'hand', size = 52, shape = 'fan', owner = 'each' } }";
const SHAPES: [&str; 11] = [
    "players = 2, facing = true, rows = 3, cols = 5",
    "players = 3, facing = true, grid = 'hex', layout = { '_ 1 .', '. 2 .', '. . _' }, look = 'stones'",
    "grid = 'hex', rows = 9, cols = 9, region_colours = { top = '#ff0000', left = '#0000ff' }",
    "grid = 'edges', layout = { '_1_._', '2...1', '_._._' }",
    "layout = { '_ 1 _', '1 . 1', '_ 1 _' }, blocks = { 1, 2 }",
    "points = { { 1, 1 }, { 1.2, 3 }, { 3, 4.5 }, { 4, 2 } }, lines = 'loops'",
    "look = 'tiles', layers = { { '111', '111', '111' }, { '2.', '.2' } }, zones = { { id = 'tray', size = 7 } }",
    "players = 2, boards = 'each', rows = 10, cols = 10",
    "players = 4, boards = 'each', rows = 3, cols = 3",
    "players = 4, facing = true, stack = 3, rows = 7, cols = 7,
     zones = { { id = 'yard', size = 4, span = 2, owner = 'each', at = { 9, 1 } } }",
    HANDS,
];

fn canvas() -> Canvas {
    Canvas::new(640, 640, Arc::new(Theme::builtin()), Language::English)
}

fn game(keys: &str, on_start: &str) -> crate::referee::Referee {
    let level = format!(
        "return {{ api = 3, game = 'board', {keys}, on_start = function(game) {on_start} end,
           moves = function(game, add)
             if game:zone_of(2, 1) == 'hand' then add({{ 2, 1 }}, {{ 1, 1 }}) end
             add{{ direction = 'up' }}
           end,
           play = function(game, move) game:move(move.from, move.to) end }}"
    );
    start(&level, 1)
}

fn grid_of(keys: &str, on_start: &str, room: Rect, bottom: Player) -> Grid {
    let game = game(keys, on_start);
    Grid::of_board(
        &canvas(),
        game.level().traits.look,
        &game.state().board,
        room,
        Zoom { bottom, ..Zoom::default() },
    )
}

fn each_grid() -> impl Iterator<Item = (&'static str, Grid)> {
    SHAPES.into_iter().flat_map(|keys| {
        let dealt = "game:fill('deck', 1, 30) for player = 1, 5 do game:take('deck', game:zone('hand', player), 5) end";
        let game = game(keys, if keys == HANDS { dealt } else { "" });
        let (look, board) = (game.level().traits.look, game.state().board.clone());
        let views = Player::all(game.level().traits.players).flat_map(|bottom| ROOMS.map(|room| (bottom, room)));
        views.map(move |(bottom, room)| (keys, Grid::of_board(&canvas(), look, &board, room, Zoom { bottom, ..Zoom::default() })))
    })
}

#[test]
fn each_cell_that_shows_lies_in_its_room_and_is_picked_where_it_is_drawn() {
    for (keys, grid) in each_grid() {
        assert!(!grid.shown_cells().is_empty(), "{keys}");
        for cell in grid.shown_cells() {
            let (rect, room) = (grid.rect(cell), grid.area.inset(-1.0));
            assert!(
                room.contains(rect.at(0.2, 0.2)) && room.contains(rect.at(0.8, 0.8)),
                "{cell} of {keys}: {rect:?}"
            );
            assert_eq!(grid.cell_at(grid.tap_point(cell)), Some(cell), "{keys} in {:?}", grid.area);
        }
    }
}

#[test]
fn the_arrow_keys_reach_each_cell_that_shows() {
    for (keys, grid) in
        each_grid().filter(|(keys, grid)| !keys.contains("10") && grid.zoom.bottom <= Player::SECOND)
    {
        let shown = grid.shown_cells();
        let (mut reached, mut done) = (vec![shown[0]], 0);
        while let Some(&cell) = reached.get(done) {
            for (_, direction) in Direction::NAMED {
                let next = grid.next_cell(cell, direction);
                reached.extend((!reached.contains(&next)).then_some(next));
            }
            done += 1;
        }
        assert_eq!(reached.len(), shown.len(), "{keys}");
    }
}

#[test]
fn a_board_turns_to_its_viewer_and_the_arrows_turn_with_it() {
    let [first, second] =
        [Player::FIRST, Player::SECOND].map(|bottom| grid_of(SHAPES[0], "", ROOMS[0], bottom));
    assert_eq!(first.rect(Cell::new(3, 1)), second.rect(Cell::new(1, 5)));
    assert_eq!(second.next_cell(Cell::new(1, 5), Direction::Up), Cell::new(2, 5));
    assert_eq!([first, second].map(|grid| grid.on_board(Direction::Up)), [Direction::Up, Direction::Down]);

    let yard_of = |player: Player| {
        let grid = grid_of(SHAPES[9], "", ROOMS[0], player);
        let (first, _) = grid.topology().zones().find(|(_, zone)| zone.owner == Some(player)).unwrap();
        grid.rect(first)
    };
    assert!(Player::all(4).all(|player| yard_of(player) == yard_of(Player::FIRST)));
}

#[test]
fn the_viewers_hand_is_at_the_bottom_and_each_of_its_cards_suits_a_finger() {
    for count in [1, 7, 13, 26] {
        let grid =
            grid_of(HANDS, &format!("game:fill(game:zone('hand', 2), 1, {count})"), ROOMS[0], Player::SECOND);
        let [deck, theirs, own] = [1, 2, 3].map(|row| grid.zone_rect(Cell::new(row, 1)));
        assert!(theirs.bottom() <= deck.y && deck.bottom() <= own.y);
        for card in (1..=count).map(|col| Cell::new(3, col)) {
            let rect = grid.rect(card);
            let corners = [(1.0, 1.0), (30.0, 1.0), (1.0, 23.0), (30.0, 23.0)];
            assert!(
                corners.iter().all(|(x, y)| grid.cell_at(Point::new(rect.x + x, rect.y + y)) == Some(card)),
                "{card}"
            );
        }
    }
}

#[test]
fn a_click_picks_the_highest_tile_and_nothing_where_there_is_no_cell() {
    let layers = grid_of(SHAPES[6], "", ROOMS[2], Player::FIRST);
    assert_eq!(layers.cell_at(layers.rect(Cell::new(1, 1)).at(0.8, 0.8)), Some(Cell::new(4, 1)));
    let cross = grid_of(SHAPES[4], "", ROOMS[2], Player::FIRST);
    assert_eq!(cross.cell_at(cross.cells.at(0.1, 0.1)), None);
}

#[test]
fn on_a_phone_the_board_that_is_played_on_is_large_enough_to_tap() {
    let grid = grid_of(SHAPES[7], "", ROOMS[0], Player::FIRST);
    let (own, theirs) = (grid.rect(Cell::new(1, 1)), grid.rect(Cell::new(11, 1)));
    assert!(theirs.w >= 23.0 && own.w < theirs.w && own.y > theirs.y, "{own:?} {theirs:?}");
}

#[test]
fn a_card_travels_from_its_hand_to_the_pile_while_the_hand_closes_up() {
    let mut game = game(HANDS, "game:fill('hand', { 1, 2, 3 })");
    let (before, card, mut motion) = (View::of(&game, &[]), Cell::new(2, 1), Motion::default());
    let events = game.apply(before.now, Action::Move(card, Cell::new(1, 1))).unwrap();
    let after = View::of(&game, &events);
    motion.follow(&before, &after, 0.0);
    let [old, new] =
        [&before, &after].map(|view| Grid::fit(&canvas(), game.level(), view, ROOMS[0], Zoom::default()));
    let shown = |cell, now| {
        new.rect_at(motion.poses(now).of(after.board.tile(cell).unwrap(), new.place_of(cell)).place)
    };
    let (pile, kept) = (Cell::new(1, 1), Cell::new(2, 2));
    assert_eq!([shown(pile, 0.0), shown(kept, 0.0)], [old.rect(card), old.rect(kept)]);
    assert!((new.rect(pile).y + 1.0..old.rect(card).y - 1.0).contains(&shown(pile, 0.11).y));
    assert_eq!([shown(pile, 1.0), shown(kept, 1.0)], [new.rect(pile), new.rect(kept)]);
}

#[test]
fn each_shape_is_drawn_within_a_thumbnail_and_in_a_room_of_any_size() {
    for keys in SHAPES {
        let (game, frame) = (game(keys, ""), Rect::new(200.0, 200.0, 90.0, 90.0));
        let (board, style) = (&game.state().board, BoardStyle::from(&game.level().presentation));
        let mut small = canvas();
        draw_thumbnail(&mut small, board, style.clone(), frame);
        let near = small.in_pixels(frame.inset(-9.0));
        assert!(
            !small.quads.is_empty() && small.quads.iter().all(|quad| near.contains(quad.rect.center())),
            "{keys}"
        );
        for room in [Rect::default(), Rect::new(0.0, 0.0, 3.0, 500.0)] {
            let grid = Grid::of_board(&small, style.look, board, room, Zoom::default());
            draw_still(&mut small, board, &style, &grid);
            assert!(
                board.cells().all(|cell| grid.rect(cell).center().distance(Point::default()).is_finite()),
                "{keys}"
            );
        }
    }
}

#[test]
fn a_board_picture_turns_with_the_board_and_has_its_cells_inside_its_margin() {
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 3"><rect width="3" height="1" fill="#f00"/></svg>"##;
    let picture = crate::model::Media::new("board.svg", svg.as_bytes());
    let plan = Plan { margin: Some([100, 0, 0, 0]), seats: vec![0, 180], ..Plan::squares(2, 3) };
    let (board, mut style) = (Board::on(plan.try_into().unwrap()), BoardStyle::from(Look::Squares));
    style.decor.picture = Some(picture);
    for (bottom, red_at) in [(Player::FIRST, 0.1), (Player::SECOND, 0.9)] {
        let mut canvas = canvas();
        let grid = Grid::of_board(&canvas, style.look, &board, ROOMS[0], Zoom { bottom, ..Zoom::default() });
        draw_still(&mut canvas, &board, &style, &grid);
        let [quad] = &canvas.quads[..] else { panic!("more is drawn than the picture") };
        let pixels = quad.sprite.rasterise();
        let is_red =
            |down: f32| pixels.pixel(20, (pixels.height() as f32 * down) as u32).unwrap().red() == 255;
        assert!(is_red(red_at) && !is_red(1.0 - red_at));
        let cell_at = |down: f32| grid.cell_at(quad.rect.at(0.5, down));
        assert_eq!([red_at, 0.5].map(cell_at), [None, Some(Cell::new(1, 2))]);
    }
}

use super::*;
use crate::model::{Action, Direction, Millis};
use crate::referee::Referee;
use crate::referee::fixtures::{pair, start};

/// Makes a move at time 0.
fn follow(motion: &mut Motion, referee: &mut Referee, action: Action) {
    let before = View::of(referee, &[]);
    let events = referee.apply(before.now, action).unwrap();
    motion.follow(&before, &View::of(referee, &events), 0.0);
}

fn after(source: &str, action: Action) -> (Motion, Referee) {
    let (mut motion, mut referee) = (Motion::default(), start(source, 1));
    follow(&mut motion, &mut referee, action);
    (motion, referee)
}

fn instants() -> impl Iterator<Item = f64> {
    (0..400).map(|hundredths| f64::from(hundredths) / 100.0)
}

fn count(motion: &Motion, now: f64, is_wanted: impl Fn(&Visual) -> bool) -> usize {
    motion.showing(now).filter(|(visual, _)| is_wanted(visual)).count()
}

fn ever_shows(motion: &Motion, wanted: Particles) -> bool {
    let is_wanted = |visual: &Visual| matches!(visual, Visual::Particles { kind, .. } if *kind == wanted);
    instants().any(|now| count(motion, now, is_wanted) > 0)
}

const FALLING: &str = "return { layout = { '2 2', '1 1' }, gravity = 'down' }";

#[test]
fn a_pair_has_gone_before_tiles_fall_into_its_place() {
    let (motion, referee) = after(FALLING, pair(2, 1, 2, 2));
    let cell = Cell::new(2, 1);
    let tile = referee.state().board.tile(cell).unwrap();
    let row_at = |now| motion.poses(now).of(tile, place_of(&referee.state().board, cell)).place.position().y;
    let is_popping = |&now: &f64| count(&motion, now, |visual| matches!(visual, Visual::Leave { .. })) > 0;
    assert!(instants().filter(is_popping).count() > 10);
    assert!(instants().filter(is_popping).all(|now| row_at(now) == 1.0));
    assert_eq!(row_at(motion.settles_at()), 2.0);
    assert!(!motion.is_busy(1.0));
}

#[test]
fn reduced_motion_keeps_the_link_and_the_points_and_moves_nothing() {
    let mut motion = Motion { reduced: true, ..Motion::default() };
    follow(&mut motion, &mut start(FALLING, 1), pair(2, 1, 2, 2));
    motion.celebrate(0.0);
    let is_words_or_link = |visual: &Visual| matches!(visual, Visual::Link(_) | Visual::Float { .. });
    assert_eq!(count(&motion, 0.2, is_words_or_link), 2);
    assert!(instants().all(|now| count(&motion, now, |visual| !is_words_or_link(visual)) == 0));
}

#[test]
fn a_bomb_explodes_when_its_fuse_ends_and_not_when_it_is_matched() {
    let level = "return { layout = '1 1 2 2', on_start = function(game) game:set_badge(1, 1, 'bomb 1') end,
        on_second = function(game) game:set_badge(1, 1, nil) end }";
    assert!(!ever_shows(&after(level, pair(1, 1, 1, 2)).0, Particles::Blast));

    let (mut motion, mut referee) = (Motion::default(), start(level, 1));
    let before = View::of(&referee, &[]);
    let events = referee.advance(Millis(1000)).unwrap();
    motion.follow(&before, &View::of(&referee, &events), 0.0);
    assert!(ever_shows(&motion, Particles::Blast));
}

#[test]
fn ice_shatters_when_it_comes_off() {
    let level = "return { layout = '1 1 2 2', on_start = function(game) game:set_lock(1, 3, 'ice') end,
        on_match = function(game) game:set_lock(1, 3, nil) end }";
    assert!(ever_shows(&after(level, pair(1, 1, 1, 2)).0, Particles::Shards));
}

#[test]
fn a_script_cannot_flood_the_screen() {
    let level = "return { api = 2, rows = 10, cols = 10, on_match = function(game)
        for _, tile in ipairs(game:tiles()) do game:burst(tile) game:float(tile, 'x') game:callout('x') end
    end }";
    let (mut motion, mut referee) = (Motion::default(), start(level, 1));
    for _ in 0..10 {
        let action = referee.legal_actions()[0];
        follow(&mut motion, &mut referee, action);
    }
    let most = |is_wanted: fn(&Visual) -> bool| instants().map(|now| count(&motion, now, is_wanted)).max();
    assert_eq!(most(|visual| matches!(visual, Visual::Float { .. })), Some(16));
    assert_eq!(most(|visual| matches!(visual, Visual::Particles { .. })), Some(32));
    assert_eq!(most(|visual| matches!(visual, Visual::Callout { .. })), Some(1));
}

/// The one tile walks to the right end of its row, a step at a time.
const WALKER: &str = "return { api = 2, game = 'board', layout = '1 . . .',
    moves = function() return { { direction = 'right' }, { direction = 'left' } } end,
    play = function(game, move)
        if move.direction == 'left' then return game:pack('left') end
        for col = 1, 3 do game:move({ row = 1, col = col }, { row = 1, col = col + 1 }) game:show() end
    end }";

#[test]
fn steps_are_shown_in_order_and_a_new_move_cuts_them_short() {
    let (mut motion, mut referee) = after(WALKER, Action::Go(Direction::Right));
    let column =
        |motion: &Motion, view: &View, now| motion.shown_board(view, now).tiles().next().unwrap().0.col;
    let mut columns: Vec<_> = instants().map(|now| column(&motion, &View::of(&referee, &[]), now)).collect();
    columns.dedup();
    assert_eq!(columns, [2, 3, 4]);

    follow(&mut motion, &mut referee, Action::Go(Direction::Left));
    assert!(instants().all(|now| column(&motion, &View::of(&referee, &[]), now) == 1));
}

#[test]
fn each_tile_that_merges_slides_into_its_own_partner() {
    let level = "return { api = 2, game = 'board', layout = '1 1 1 1',
        moves = function() return { { direction = 'left' } } end,
        play = function(game)
            for col = 1, 3, 2 do game:remove(1, col) game:set_kind(1, col + 1, 2) end
            game:pack('left')
        end }";
    let (motion, _) = after(level, Action::Go(Direction::Left));
    let mut merges = Vec::new();
    for (visual, _) in motion.showing(0.01) {
        if let Visual::Leave { place, exit: Exit::MergedInto(target), .. } = visual {
            merges.push((place.position().x, target.position().x));
        }
    }
    assert_eq!(merges, [(1.0, 1.0), (3.0, 2.0)]);
}

#[test]
fn the_last_pair_goes_on_the_old_board_before_a_new_deal_comes() {
    let level = "return { api = 2, rows = 1, cols = 2, on_clear = function(game) game:deal({ rows = 2, cols = 4 }) end }";
    let (motion, referee) = after(level, pair(1, 1, 1, 2));
    assert_eq!(motion.shown_board(&View::of(&referee, &[]), 0.1).cols(), 2);
    assert_eq!(motion.shown_board(&View::of(&referee, &[]), 0.4).cols(), 4);
    assert_eq!(count(&motion, 0.4, |visual| matches!(visual, Visual::Arrive { .. })), 8);
}

#[test]
fn a_match_floats_its_bonus_too_unless_the_script_floats_a_number() {
    for (own_float, points) in [("+1 Hint", "+150"), ("+50", "+100")] {
        let level = format!(
            "return {{ api = 2, layout = '1 1 2 2', on_match = function(game, match)
               game:add_score(50) game:float(match.from, '{own_float}') end }}"
        );
        let (motion, _) = after(&level, pair(1, 1, 1, 2));
        let is_points =
            |visual: &Visual| matches!(visual, Visual::Float { text, .. } if text.english() == points);
        assert_eq!(count(&motion, 0.3, is_points), 1, "{own_float}");
    }
}

#[test]
fn the_winning_pair_floats_all_its_points_but_not_the_bonus_for_the_win() {
    let level = "return { layout = '1 1', on_match = function(game) game:add_score(50) end,
        on_win = function(game) game:add_score(400) end }";
    let (motion, _) = after(level, pair(1, 1, 1, 2));
    let is_points =
        |visual: &Visual| matches!(visual, Visual::Float { text, .. } if text.english() == "+150");
    assert_eq!(count(&motion, 0.3, is_points), 1);
}

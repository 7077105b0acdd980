//! A replay is the live game, over random games of every game in the registry.

use super::record;
use crate::model::{Action, Millis, Status};
use crate::referee::fixtures::{LEVELS, pair, random_game, start};
use crate::replay::{Meta, Origin};
use crate::replay::{Replay, Timeline};
use crate::rules::State;

#[test]
fn a_saved_replay_resumes_as_the_live_game() {
    for (source, seed) in
        LEVELS.into_iter().flat_map(|source| (0..15).map(move |seed| (source, u64::MAX - seed)))
    {
        let live = random_game(source, seed, 60, |_| ());
        let text = record(&live).to_ron();
        let resumed =
            Replay::parse(&text).and_then(|replay| replay.resume()).unwrap_or_else(|why| panic!("{why}"));
        assert_eq!((resumed.state(), resumed.log()), (live.state(), live.log()));
        assert_eq!(record(&resumed).to_ron(), text);
    }
}

#[test]
fn a_seek_shows_what_playing_to_that_point_does() {
    for (source, seed) in LEVELS.into_iter().flat_map(|source| (0..3).map(move |seed| (source, seed))) {
        let mut seen = Vec::new();
        let live = random_game(source, seed, 30, |referee| seen.push(referee.state().clone()));
        let replay = record(&live);
        let timeline = Timeline::of(&replay).unwrap();
        assert_eq!((&timeline.divergence, timeline.duration), (&None, live.state().now));

        let acted = timeline.frames.iter().filter(|frame| frame.action.is_some());
        assert_eq!(acted.clone().map(|frame| frame.state.clone()).collect::<Vec<_>>(), seen);
        let moved = |action: Action| action != Action::Undo && action.hinted_move().is_none();
        let standing = acted.filter(|frame| !frame.undone && frame.action.is_some_and(moved));
        assert_eq!(standing.count(), live.standing_moves().count());

        for time in (0..=timeline.duration.0).step_by(1250).map(Millis) {
            let frame = timeline.frames.iter().rfind(|frame| frame.state.now <= time).unwrap();
            let played = replay.referee_at(frame.actions_taken, time).unwrap().state().clone();
            assert_eq!(State { now: played.now, rng: played.rng.clone(), ..frame.state.clone() }, played);
        }
    }
}

#[test]
fn only_ticks_that_change_something_and_running_out_of_time_get_frames() {
    let source = "local n = 0 return { time_limit = 10,
        on_second = function(game) n = n + 1 if n % 4 == 0 then game:add_score(1) end end }";
    let mut referee = start(source, 1);
    referee.advance(Millis(60_000)).unwrap();
    let frames = Timeline::of(&record(&referee)).unwrap().frames;
    assert_eq!(frames.iter().map(|frame| frame.state.now.0).collect::<Vec<_>>(), [0, 4000, 8000, 10_000]);
    assert_eq!(frames[3].state.status(), Status::Lost);
}

#[test]
fn a_timeline_stops_where_the_record_goes_wrong() {
    let mut referee = start("return { layout = '1 1 2 2' }", 1);
    referee.apply(Millis(100), pair(1, 1, 1, 2)).unwrap();
    referee.apply(Millis(200), pair(1, 3, 1, 4)).unwrap();
    let mut replay = record(&referee);
    replay.actions[1].at = Millis(150);
    let timeline = Timeline::of(&replay).unwrap();
    assert_eq!((timeline.frames.len(), timeline.duration), (2, Millis(100)));
    assert!(timeline.divergence.unwrap().message.starts_with("action 2 "));
    assert!(replay.referee_at(1, Millis(120)).is_ok() && replay.referee_at(2, Millis(0)).is_err());
}

#[test]
fn a_timeline_that_would_fill_the_memory_ends_early_and_says_so() {
    let source = "local n = 0 return { layout = string.rep(string.rep('1', 48) .. '\\n', 48),
        on_second = function(game) n = n + 1 game:set(48, 48, 2 + n % 2) end }";
    let mut referee = start(source, 1);
    let mut divergence_at = |seconds: u32| {
        referee.advance(Millis(seconds * 1000)).unwrap();
        Timeline::within(&record(&referee), 100_000).unwrap().divergence
    };
    assert_eq!(divergence_at(42), None);
    assert!(divergence_at(43).unwrap().message.contains("limit of what can be shown"));
}

#[test]
fn a_board_from_another_dealer_is_played_as_recorded_and_can_be_played_on() {
    let mut live = start(LEVELS[0], 3);
    for action in [live.legal_actions()[0], Action::Shuffle, Action::Undo, Action::Redo] {
        live.apply(Millis(10), action).unwrap();
    }
    let mut replay = record(&live);
    replay.dealer += 1;
    let verified = replay.check().unwrap();
    assert_eq!((&verified.state, verified.dealt_again), (live.state(), false));

    let mut resumed = replay.referee_at(3, Millis(0)).unwrap();
    resumed.apply(resumed.state().now, Action::Shuffle).unwrap();
    assert!(!record(&resumed).check().unwrap().dealt_again);
}

#[test]
fn any_source_comes_back_as_it_was() {
    for comment in
        ["\"# \"## \"", "\\ 连 \u{feff}", "\u{1b}\0", "]] --[[\r", "actions:\n(action: 1)\nlianlian1:"]
    {
        let replay = record(&start(&format!("return {{}} --[==[{comment}]==]"), 1));
        assert_eq!(Replay::from_text(&replay.to_ron()).unwrap().0.bundle, replay.bundle);
    }
}

#[test]
fn the_replay_of_a_shipped_game_equals_the_live_game() {
    for live in crate::referee::fixtures::shipped_positions() {
        let stored = Replay::of(&live, &Meta::now(Origin::Played)).to_ron();
        let resumed = Replay::parse(&stored).unwrap().resume().unwrap();
        assert_eq!((resumed.state(), resumed.hash()), (live.state(), live.hash()));
    }
}

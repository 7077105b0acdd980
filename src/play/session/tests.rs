use super::*;
use crate::content::Home;
use crate::host::storage;
use crate::model::{Allowance, Millis, Status};
use crate::referee::fixtures::start;
use crate::replay::{Meta, Origin};

/// After the first pair of these is matched, the other four tiles block each other.
const DEAD_END: &str = "layout = '1 2 3 \\n 2 1 3', ring = false";

thread_local! {
    /// While messages travel as text, how many have.
    static SENT_AS_TEXT: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}

/// Within `work`, all that goes to or from a room is written as JSON and read back. Returns how many
/// messages were, too.
pub fn through_text<T>(work: impl FnOnce() -> T) -> (T, usize) {
    SENT_AS_TEXT.set(Some(0));
    (work(), SENT_AS_TEXT.take().unwrap())
}

pub(super) fn carried<T: serde::Serialize + serde::de::DeserializeOwned>(message: T) -> T {
    let Some(count) = SENT_AS_TEXT.get() else { return message };
    SENT_AS_TEXT.set(Some(count + 1));
    serde_json::from_str(&serde_json::to_string(&message).unwrap()).unwrap()
}

struct Game {
    session: Session,
    host: Host,
}

impl Game {
    fn new(keys: &str) -> Self {
        let (referee, host) = (start(&format!("return {{ {keys} }}"), 1), Host::fake());
        let recorder = Recorder::new(Home::in_memory().file("game.ron"), Meta::now(Origin::Played));
        let mut session = Session::new(Launch::of(referee), recorder, &host);
        session.update();
        Self { session, host }
    }

    fn wait(&mut self, millis: u64) -> Vec<News> {
        self.host.clock.advance(Duration::from_millis(millis));
        self.session.update()
    }

    /// The clock stands while the background work is done.
    fn until(&mut self, done: impl Fn(&Session) -> bool) {
        for _ in 0..30_000 {
            self.session.update();
            if done(&self.session) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    fn pair(&mut self, first: (u8, u8), second: (u8, u8)) {
        assert!(self.session.act(Action::Match(first.into(), second.into())));
    }

    fn now(&self) -> u32 {
        self.session.view().now.0
    }

    fn saved(&self) -> Option<Replay> {
        let path = self.session.recorder().path();
        storage::exists(path).then(|| Replay::read(path).unwrap())
    }
}

#[test]
fn the_clock_runs_only_while_it_is_neither_paused_nor_held() {
    let mut game = Game::new("layout = '1122'");
    game.wait(1200);
    game.session.set_paused(true);
    game.session.set_held(true);
    game.wait(5000);
    game.session.set_paused(false);
    game.wait(5000);
    assert_eq!((game.now(), game.session.next_tick()), (1200, None));
    game.session.set_held(false);
    game.wait(300);
    assert_eq!((game.now(), game.session.next_tick()), (1500, Some(Duration::from_millis(500))));
}

#[test]
fn time_runs_out_by_itself_and_the_loss_is_saved() {
    let mut game = Game::new("layout = '1122', time_limit = 10");
    game.wait(9000);
    assert!(game.saved().is_none(), "a game that was only looked at leaves no file");
    game.wait(60_000);
    assert_eq!((game.session.view().status(), game.now()), (Status::Lost, 10_000));
    assert_eq!(game.saved().unwrap().resume().unwrap().state().status(), Status::Lost);
}

#[test]
fn leaving_saves_the_clock() {
    let mut game = Game::new("layout = '1122'");
    game.pair((1, 1), (1, 2));
    game.host.clock.advance(Duration::from_millis(1234));
    let path = game.session.recorder().path().to_owned();
    drop(game);
    assert_eq!(Replay::read(path).unwrap().resume().unwrap().state().now, Millis(1234));
}

#[test]
fn the_time_that_a_question_takes_is_never_counted() {
    let mut game = Game::new(
        "api = 2, layout = '1122', on_second = function(game)
           if game:time() == 1 then game:ask('Ready?', { 'Yes' }) end
         end",
    );
    game.wait(1500);
    game.wait(60_000);
    assert!(game.session.act(Action::Answer(1)));
    game.wait(250);
    assert_eq!(game.now(), 1250);
}

#[test]
fn a_badge_keeps_the_hint_but_a_newly_forbidden_move_drops_it() {
    let mut game = Game::new(
        "layout = '1122', on_second = function(game) game:set_badge(1, 1, 'bomb ' .. game:time()) end,
         can_match = function(game, match) return match.kind == 2 or game:time() < 3 end",
    );
    game.session.ask_for_hint();
    game.until(|session| session.conditions().hint.is_some());
    game.wait(2000);
    assert!(game.session.conditions().hint.is_some());
    game.wait(1000);
    assert_eq!(game.session.conditions().hint, None);
}

#[test]
fn a_hint_that_was_asked_for_comes_even_if_the_board_changes_first() {
    let mut game =
        Game::new("layout = '1122', hints = 2, on_second = function(game) game:set_lock(1, 1, 'ice') end");
    game.session.ask_for_hint();
    game.wait(1000);
    game.until(|session| session.conditions().hint.is_some());
    game.session.ask_for_hint();
    game.wait(10);
    assert_eq!(
        game.session.conditions().hint.unwrap().normalised(),
        Action::Match(Cell::new(1, 3), Cell::new(1, 4))
    );
    assert_eq!(game.session.view().allowances.left(Allowance::Hint), Some(1));
}

#[test]
fn a_dead_end_is_shuffled_only_where_that_is_free() {
    let charged = "api = 2, on_shuffle = function(game) game:add_score(-50) end";
    for (keys, is_free) in [("", true), ("shuffles = 3", false), ("move_limit = 9", false), (charged, false)]
    {
        let mut game = Game::new(&format!("{DEAD_END}, {keys}"));
        game.pair((1, 3), (2, 3));
        assert!(game.session.view().stuck);
        game.wait(1000);
        assert_eq!(game.session.view().stuck, !is_free, "{keys}");
    }
}

#[test]
fn undo_gets_past_a_shuffle_that_happened_by_itself() {
    let mut game = Game::new(DEAD_END);
    game.pair((1, 3), (2, 3));
    game.wait(1000);
    assert!(game.session.act(Action::Undo));
    game.wait(5000);
    assert!(game.session.act(Action::Undo));
    assert_eq!(game.session.view().board.tiles().count(), 6);
}

#[test]
fn the_computer_answers_after_a_moment_and_undo_and_redo_cover_both_moves() {
    let mut game = Game::new("game = 'gomoku', opponent = 1");
    assert!(!game.session.view().allows(Action::Undo));
    assert!(game.session.act(Action::Place(Cell::new(6, 6))));
    assert_eq!(game.session.next_tick(), Some(Duration::from_millis(350)));
    game.wait(350);
    game.until(|session| session.view().moves == 2);
    assert_eq!(game.session.next_tick(), None, "an untimed game for two needs no frames");
    for (action, moves) in [(Action::Undo, 0), (Action::Redo, 2)] {
        assert!(game.session.act(action));
        assert_eq!(game.session.view().moves, moves);
    }
}

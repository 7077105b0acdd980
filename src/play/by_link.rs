//! Playing with no server. After each move the player sends the whole game as a link, which opens in the
//! seat that is to move.

use std::time::Duration;

use super::launch::Launch;
use super::session::{News, Session};
use super::sitting::Sitting;
use crate::content::Home;
use crate::host::Host;
use crate::level::Presentation;
use crate::model::{Action, Cell, Player, Seat};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{CodeOf, Recorder, Replay, Store};
use crate::room::{Conditions, View};
use crate::rules::Rng;
use crate::script::quietly;
use crate::text::Language;

const MOVE: &str = "move";
/// The limits on the random games that look for chance, which keep them to a moment.
const TRIALS: u64 = 3;
const TRIAL_ACTIONS: usize = 120;
const TRIAL_WORK: u64 = 2_000_000;

/// A release that knows nothing of this stops reading at the full stop, and shows the replay.
pub fn move_code(game: &Replay) -> String {
    game.ready_to_play_on().share_code() + MOVE
}

/// Whether the replay in a code or link is meant to be played on.
pub fn is_sent_move(text: &str) -> bool {
    CodeOf::Replay.find(text).is_some_and(|code| code.is_followed_by(MOVE))
}

/// Whether this is a game for several in which the seed tells nothing. A link holds the seed, and so would
/// give away every hidden tile and every throw to come.
pub fn can_be_played_by_link(game: &Replay) -> bool {
    quietly(|| {
        let start = || Referee::start(game.bundle.clone(), game.seed).ok();
        let (Some(opening), Ok(now)) = (start(), game.resume()) else { return false };
        let is_open = |referee: &Referee| {
            let state = referee.state();
            state.rng == opening.state().rng && !state.hides_something()
        };
        let traits = opening.level().traits;
        !traits.is_solo()
            && !traits.has_secrets
            && is_open(&now)
            && (0..TRIALS).all(|trial| start().is_some_and(|game| holds_throughout(game, trial, is_open)))
    })
}

/// Plays random moves, and asks before each.
fn holds_throughout(mut referee: Referee, trial: u64, holds: impl Fn(&Referee) -> bool) -> bool {
    let mut rng = Rng::for_search(trial);
    for _ in 0..TRIAL_ACTIONS {
        if !holds(&referee) {
            return false;
        }
        let actions = [referee.legal_actions(), referee.legal_presses()].concat();
        if actions.is_empty() || referee.work() > TRIAL_WORK {
            break;
        }
        if referee.apply(referee.state().now, actions[rng.below(actions.len())]).is_err() {
            break;
        }
    }
    holds(&referee)
}

/// One seat of a game that came in a link. The other seats' clocks stand.
pub struct LinkSession {
    session: Session,
    /// The one that was to move in the link.
    seat: Seat,
    /// How many moves the link had. Those are not this player's to take back.
    sent_moves: u32,
}

impl LinkSession {
    /// It goes on in the file that the game has here. That may be further on than the link, if the player has
    /// answered it before.
    pub fn open(sent: &Replay, home: &Home, host: &Host) -> Result<Self, Problem> {
        sent.check()?;
        let as_sent = sent.resume()?;
        let store = Store::of(home);
        // A game that is only looked at leaves no file.
        let file = (!sent.actions.is_empty()).then(|| store.receive_move(sent)).transpose()?;
        let mut game = file.as_ref().and_then(|file| store.read(file)).unwrap_or_else(|| sent.clone());
        game.bundle = sent.bundle.clone();
        let mut launch = Launch::resuming(&game)?;
        launch.brains.fill(None);
        let recorder = match file {
            Some(file) => Recorder::continuing(home, &file, game.meta()),
            None => Recorder::in_home(home, &game.bundle, game.meta()),
        };
        let session = Session::new(launch, recorder, host);
        Ok(Self { session, seat: addressee(&as_sent), sent_moves: as_sent.state().moves })
    }

    pub fn is_own_turn(&self) -> bool {
        !self.view().is_over() && self.view().turn.seat() == self.seat
    }

    pub fn can_change_move(&self) -> bool {
        let is_own = self.session.referee().movers().last() == Some(self.seat);
        is_own && self.view().moves > self.sent_moves && self.view().allows(Action::Undo)
    }

    pub fn replay(&self) -> Replay {
        self.session.replay()
    }

    pub fn fault(&self) -> Option<&Problem> {
        self.session.fault()
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.session.next_tick()
    }
}

/// The seat that is to move. The last link of a game is for whoever follows the player who ended it.
fn addressee(game: &Referee) -> Seat {
    let turn = game.state().turn;
    let has_resigned = game.log().last().is_some_and(|entry| entry.action == Action::Resign);
    let ended_by = if has_resigned { Some(turn.seat()) } else { game.movers().last() };
    match ended_by.filter(|_| game.state().is_over()) {
        Some(seat) => turn.seat_of(turn.player_of(seat).next_of(turn.players())),
        None => turn.seat(),
    }
}

impl Sitting for LinkSession {
    fn level(&self) -> &Presentation {
        self.session.level()
    }

    fn view(&self) -> &View {
        self.session.view()
    }

    fn conditions(&self) -> Conditions {
        self.session.conditions()
    }

    fn names(&self, language: Language) -> Vec<String> {
        let name = |seat| if seat == self.seat { language.say("race.you") } else { String::new() };
        self.view().turn.seats().map(name).collect()
    }

    fn facing(&self) -> Player {
        self.view().turn.player_of(self.seat)
    }

    fn is_others_turn(&self) -> bool {
        !self.view().is_over() && !self.is_own_turn()
    }

    fn update(&mut self) -> Vec<News> {
        self.session.set_held(!self.is_own_turn() && !self.conditions().is_undoing);
        self.session.update()
    }

    fn act(&mut self, action: Action) -> bool {
        let may = if action == Action::Undo { self.can_change_move() } else { self.is_own_turn() };
        may && action != Action::Redo && self.session.act(action)
    }

    fn select(&mut self, cell: Option<Cell>) {
        self.session.select(cell);
    }
}

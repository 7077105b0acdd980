//! A room in this process, with the people at this screen as its one viewer. The screens send requests
//! and get views through this, and it keeps the game's replay file up to date.

mod autosave;
mod device;
mod seating;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use self::autosave::Autosave;
use self::seating::seats_here;
use super::launch::{Launch, Setup};
use crate::experts::{Advice, Brain, SolutionTask, can_solve};
use crate::host::Host;
use crate::level::Presentation;
use crate::model::{Action, Cell, Refusal, Seat};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Recorder, Replay};
use crate::room::{Conditions, LiveRoom, Message, Mirror, Report, Request, Ticket, View, Viewer};

/// What has happened since the last look.
pub enum News {
    Changed {
        before: Box<View>,
        after: Box<View>,
        is_new_position: bool,
    },
    Refused(Refusal),
    /// The answer to a request for a hint.
    Advised(Advice),
    /// Another window had played this game further, and it now stands as it did there.
    CaughtUp,
    /// The replay could not be saved, or an outside engine forfeited. The game goes on.
    Trouble(Problem),
}

pub struct Session {
    room: LiveRoom,
    ticket: Ticket,
    mirror: Mirror,
    /// By seat; `None` is a person.
    brains: Vec<Option<Brain>>,
    /// Who holds the device, where it is passed round.
    holder: Option<Seat>,
    autosave: Autosave,
    /// The covered tile that the room was last told is selected.
    selected: Option<Cell>,
    news: Vec<News>,
}

/// What the people at this screen have been told.
impl Session {
    pub fn level(&self) -> &Presentation {
        &self.mirror.level
    }

    pub fn view(&self) -> &View {
        &self.mirror.view
    }

    pub fn conditions(&self) -> Conditions {
        self.mirror.conditions
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        self.brains.get(seat.index()).is_some_and(Option::is_some)
    }

    /// Whether one person plays, and the computer has every other seat.
    pub fn is_person_against_computer(&self) -> bool {
        let turn = self.view().turn;
        !turn.is_solo() && turn.seats().filter(|&seat| !self.is_computer(seat)).count() == 1
    }

    pub fn is_computers_turn(&self) -> bool {
        let view = self.view();
        let is_page = view.question.as_ref().is_some_and(|question| question.is_page());
        self.is_computer(view.turn.seat()) && !view.is_over() && !is_page
    }
}

/// What the host of a game knows besides.
impl Session {
    /// For keeping results, and for reloading. No screen may use it.
    pub fn referee(&self) -> &Referee {
        self.room.referee()
    }

    pub fn setup(&self) -> Setup<'_> {
        Setup::of(self.referee())
    }

    pub fn recorder(&self) -> &Recorder {
        &self.autosave.recorder
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        Replay::of(self.referee(), self.recorder().meta())
    }

    /// By seat; `None` is a person.
    pub fn brains(&self) -> Vec<Option<Brain>> {
        self.brains.clone()
    }

    /// Why a script has stopped the game, if one has.
    pub fn fault(&self) -> Option<&Problem> {
        self.referee().fault()
    }

    /// Whether that is only because they took too long for a page. See [`Referee::interruption`].
    pub fn is_interrupted(&self) -> bool {
        self.referee().interruption().is_some()
    }

    pub fn has_shown_secrets(&self) -> bool {
        self.room.has_shown_secrets()
    }

    /// Whether [`Session::solution`] is worth trying.
    pub fn can_solve(&self) -> bool {
        can_solve(self.referee().level())
    }

    pub fn solution(&self) -> SolutionTask {
        SolutionTask::of(self.referee())
    }

    /// The same level and players on the deal of `seed`.
    pub fn again(&self, seed: u64) -> Result<Launch, Vec<Problem>> {
        Ok(Launch { brains: self.brains(), ..Launch::new(Arc::clone(self.referee().bundle()), seed)? })
    }

    /// How long until a clock on screen, or the game itself, next changes.
    pub fn next_tick(&self) -> Option<Duration> {
        self.room.next_tick()
    }
}

/// Playing.
impl Session {
    /// Its clock starts with the first [`Session::update`].
    pub fn new(Launch { referee, brains, .. }: Launch, recorder: Recorder, host: &Host) -> Self {
        let mut autosave = Autosave::new(recorder, &referee);
        let (seats, mut room) = (seats_here(&referee, &brains, None), LiveRoom::new(referee, &brains, host));
        autosave.is_wanted |= room.people().is_empty();
        let (ticket, opening) = room.admit(Viewer { seats, sees_under_covers: false });
        let mirror = Mirror::new(carried(opening));
        let mut session =
            Self { room, ticket, mirror, brains, holder: None, autosave, selected: None, news: Vec::new() };
        session.collect();
        session
    }

    /// Goes on with another game in this one's place, as after a reload, and returns this one.
    pub fn replace(
        &mut self,
        referee: Referee,
        recorder: Recorder,
        brains: Vec<Option<Brain>>,
    ) -> (Referee, Recorder) {
        let old = std::mem::replace(&mut self.autosave, Autosave::new(recorder, &referee));
        self.autosave.is_wanted = true;
        self.holder = None;
        self.room.reseat(self.ticket, seats_here(&referee, &brains, None));
        self.brains = brains;
        let old = (self.room.replace(referee, &self.brains), old.recorder);
        self.collect();
        self.save();
        old
    }

    /// Runs the room, and returns what has happened since the last call.
    pub fn update(&mut self) -> Vec<News> {
        if self.recorder().is_behind() {
            self.catch_up();
        }
        let forfeit = self.room.update();
        self.news.extend(forfeit.map(News::Trouble));
        self.collect();
        std::mem::take(&mut self.news)
    }

    /// Says whether the action was accepted.
    pub fn act(&mut self, action: Action) -> bool {
        self.send(Request::Act(action))
    }

    pub fn ask_for_hint(&mut self) {
        self.send(Request::Hint);
    }

    /// Tells the room which tile is selected, so that it shows the face of a covered one.
    pub fn select(&mut self, cell: Option<Cell>) {
        let covered = cell.filter(|&cell| self.view().board.tile(cell).is_some_and(|tile| tile.is_covered()));
        if std::mem::replace(&mut self.selected, covered) != covered {
            self.send(Request::Select(covered));
        }
    }

    /// The player's pause.
    pub fn set_paused(&mut self, paused: bool) {
        if self.conditions().is_paused && !paused {
            self.catch_up();
        }
        // A device that nobody holds has no seat to ask from, and its clock is held already.
        if !self.seats_here().is_empty() {
            self.send(Request::Pause(paused));
        }
        if paused && self.autosave.saved_at != self.view().now {
            self.save();
        }
    }

    /// Stops the clock while the board cannot be shown, whether or not the player has paused.
    pub fn set_held(&mut self, held: bool) {
        self.room.set_held(held);
        self.collect();
    }

    /// The request comes from whoever is to act if that is a person here, and else from the first who is.
    fn send(&mut self, request: Request) -> bool {
        let (seats, acting) = (self.seats_here(), self.view().turn.seat());
        let seat = if seats.contains(acting) { acting } else { seats.iter().next().unwrap_or(acting) };
        let message = carried(Message { seat, number: self.view().number, request });
        let is_accepted = self.room.receive(self.ticket, message);
        self.autosave.is_wanted |= is_accepted && matches!(request, Request::Act(_) | Request::Hint);
        self.collect();
        is_accepted
    }

    /// Takes in the room's reports, and saves the game if that is due.
    fn collect(&mut self) {
        for report in self.room.reports(self.ticket).into_iter().map(carried) {
            self.news.extend(match &report {
                Report::Changed { view, is_new_position } => Some(News::Changed {
                    before: Box::new(self.view().clone()),
                    after: view.clone(),
                    is_new_position: *is_new_position,
                }),
                Report::Refused(refusal) => Some(News::Refused(refusal.clone())),
                Report::Advised(advice) => Some(News::Advised(*advice)),
                Report::Opened(_) | Report::Time(_) | Report::Conditions(_) => None,
            });
            self.mirror.follow(&report);
        }
        if self.autosave.is_due(self.room.referee()) {
            self.save();
        }
    }

    /// Goes on from where another window has taken this game.
    fn catch_up(&mut self) {
        if let Some(further) = self.autosave.recorder.catch_up(self.room.referee()) {
            self.autosave.note_saved(&further);
            self.room.replace(further, &self.brains);
            self.collect();
            self.news.push(News::CaughtUp);
        }
    }

    fn save(&mut self) {
        let failure = self.autosave.save(self.room.referee());
        self.news.extend(failure.map(News::Trouble));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.set_paused(true);
    }
}

/// Takes a message to or from the room. In one process it arrives as it is.
#[cfg(not(test))]
fn carried<T>(message: T) -> T {
    message
}

#[cfg(test)]
use self::tests::carried;
#[cfg(test)]
pub use self::tests::through_text;

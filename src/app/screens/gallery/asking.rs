//! Waiting for a server's answer on a screen.

use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Ui};
use crate::library::keys;
use crate::problem::Problem;
use crate::remote::gallery::{Answer, Call, Pending, Signer};
use crate::scene::{Icon, Rect};
use crate::wire::ServerUrl;

/// At most one request at a time. A new one takes the place of the last.
pub struct Asking<T>(Option<Waiting<T>>);

enum Waiting<T> {
    ForServer(Pending<T>),
    /// The player's keys could not be read or saved.
    Unsent(Problem),
}

impl<T> Default for Asking<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Asking<T> {
    pub fn new(call: Call<T>, context: &Context) -> Self {
        Self(Some(Waiting::ForServer(call.start(&context.host.jobs))))
    }

    pub fn signed(server: &ServerUrl, context: &Context, call: impl FnOnce(&Signer) -> Call<T>) -> Self {
        match keys::signer(&context.home, server.clone()) {
            Ok(signer) => Self::new(call(&signer), context),
            Err(problem) => Self(Some(Waiting::Unsent(problem))),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    pub fn take(&mut self) -> Option<Answer<T>> {
        let answer = match self.0.as_mut()? {
            Waiting::ForServer(pending) => pending.take()?,
            Waiting::Unsent(problem) => Err(vec![problem.clone()]),
        };
        self.0 = None;
        Some(answer)
    }

    /// A failure is shown over the screen.
    pub fn take_or_tell(&mut self, context: &mut Context) -> Option<T> {
        self.take()?.map_err(|problems| context.open(Route::Trouble(problems))).ok()
    }

    /// A failure is shown in place of the screen.
    pub fn take_or_leave(&mut self, context: &mut Context) -> Option<T> {
        self.take()?.map_err(|problems| leave_with(problems, context)).ok()
    }
}

pub fn leave_with(problems: Vec<Problem>, context: &mut Context) {
    context.back();
    context.open(Route::Trouble(problems));
}

/// A dialog that says what is being waited for. Returns whether the player has closed it.
pub fn show_waiting(ui: &mut Ui, layer: &'static str, title: &str, note: &str) -> bool {
    ui.ask(layer, &ui.text(title), note, vec![(Button::new("button.close", None), ())], ()).is_some()
}

/// In place of a list that could not be fetched. Returns whether the player wants to try again.
pub fn show_failure(ui: &mut Ui, area: Rect, problem: &Problem) -> bool {
    let width = area.w.min(480.0);
    let card =
        area.centered(width, (ui.problem_height(problem, width - 32.0) + ROW_HEIGHT + 46.0).min(area.h));
    ui.canvas.card(card, 18.0);
    let mut room = card.inset(16.0);
    let button = room.cut_bottom(ROW_HEIGHT).no_wider_than(180.0);
    room.cut_bottom(ROW_GAP);
    ui.problem(room, problem);
    ui.button(button, Button::new("button.try_again", Icon::Retry).main())
}

//! A game by turns in a room on a server. This file chooses what is shown, and carries out what comes back.

mod bar;
mod cards;
pub(super) mod emotes;
mod order;
mod result;

use std::sync::Arc;

use self::order::{Card, Order};
use super::apart;
use super::command::Command;
use super::ending::Verdict;
use super::table::Table;
use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::ui::{LinkPanel, Ui};
use crate::model::Action;
use crate::play::Sitting;
use crate::play::remote::{Happening, RemoteSession, name_in};
use crate::replay::Replay;
use crate::theme::Sound;
use crate::wire::{Ask, Proposal};

/// Seconds for which the last move is seen before the result.
const AFTERMATH: f64 = 0.7;

pub struct OnlineGame {
    session: RemoteSession,
    table: Table,
    card: Option<Card>,
    /// When the result appears, on the window's clock.
    result_at: Option<f64>,
    /// Why the room would not do what was last asked, until the table has said so.
    denial: Option<String>,
}

impl OnlineGame {
    pub fn new(session: RemoteSession) -> Self {
        Self { table: Table::new(session.view()), session, card: None, result_at: None, denial: None }
    }

    pub fn session(&self) -> &RemoteSession {
        &self.session
    }

    /// For a move, or for the answer to an offer.
    pub fn waits_for_player(&self) -> bool {
        self.session.is_awaited() || self.session.proposal_to_answer().is_some()
    }

    /// Once a frame, even while another screen covers this one.
    pub fn listen(&mut self, context: &mut Context) {
        self.session.listen();
        let language = context.language();
        for happening in self.session.take_happenings() {
            match happening {
                Happening::NewGame => {
                    (self.table, self.card, self.result_at) = (Table::new(self.session.view()), None, None);
                }
                Happening::Resumed => self.table.reload(),
                Happening::Emote(chair, emote) => {
                    let name = name_in(&self.session.lobby().chairs, chair, language);
                    context.toast(emotes::sentence(language, &name, emote));
                }
                Happening::Declined => context.toast(language.say("offer.declined")),
                Happening::Denied(denial) => self.denial = Some(denial.sentence(language)),
            }
        }
    }

    /// `replay` is that of the last game that has ended in the room. Returns whether the player asks to see the code.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        invitation: &LinkPanel,
        replay: Option<Arc<Replay>>,
    ) -> bool {
        self.listen(context);
        self.table.catch_up(&mut self.session, ui, context);
        self.table.status = bar::status(&self.session, ui);
        self.follow_ending(ui, context);
        match self.denial.take() {
            Some(reason) if self.result_at.is_some() => context.toast(reason),
            Some(reason) => self.table.refuse(reason, ui, context),
            None => {}
        }

        let is_covered = ui.inert;
        ui.inert |= self.card.is_some();
        let mut order = if self.result_at.is_some_and(|at| ui.has_reached(at)) {
            let layout = apart::show_last_board(&mut self.table, &mut self.session, ui, context);
            result::show(ui, &layout, &self.session, replay.is_some())
        } else {
            let own = bar::offers(&self.session);
            let order = apart::show_game(&mut self.table, &mut self.session, own, ui, context);
            bar::draw_spectators(ui, &self.session, apart::layout(&self.table, &self.session, ui).notice);
            order
        };
        ui.inert = is_covered;
        if let Some(card) = self.card.filter(|_| !is_covered) {
            let is_turned = self.table.turning(self.session.view());
            order = card.show(ui, context, &self.session, invitation, is_turned);
        }
        let wants_code = matches!(order, Some(Order::Game(Command::SeeCode)));
        if let Some(order) = order {
            self.card = None;
            self.obey(order, context, replay);
            self.table.catch_up(&mut self.session, ui, context);
        }
        wants_code
    }

    fn follow_ending(&mut self, ui: &Ui, context: &mut Context) {
        if !self.session.view().is_over() || self.result_at.is_some() {
            return;
        }
        self.card = None;
        self.result_at = Some(self.table.motion.settles_at().max(ui.now) + AFTERMATH);
        let is_won = result::verdict(&self.session) == Verdict::Won;
        context.play(if is_won { Sound::Win } else { Sound::Lose }, &ui.canvas.theme);
        if is_won {
            self.table.motion.celebrate(ui.now);
        }
    }

    fn obey(&mut self, order: Order, context: &mut Context, replay: Option<Arc<Replay>>) {
        let command = match order {
            Order::Ask(ask) => return self.session.ask(ask),
            Order::Open(card) => return self.card = Some(card),
            Order::Game(command) => command,
        };
        let session = &mut self.session;
        match command {
            Command::Act(Action::Undo) | Command::UndoMany(_) => {
                session.ask(Ask::Propose(Proposal::TakeBack))
            }
            Command::Act(action) => drop(session.act(action)),
            Command::Hint if session.lobby().has_hints => {
                session.ask_for_hint();
                self.table.reveal_hint(session);
            }
            Command::Hint => session.ask(Ask::Propose(Proposal::Hints)),
            Command::Aim(button) => self.table.selection.toggle_aim(button),
            Command::Pause => self.card = Some(Card::Menu),
            Command::ToggleNumbers => context.settings.move_numbers ^= true,
            Command::TurnBoard => self.table.turn_board(session.view(), context),
            Command::Rules => context.open(Route::Rules(Box::new(session.level().clone()))),
            Command::Watch => replay.into_iter().for_each(|replay| context.open(Route::Watch(replay))),
            Command::Review => replay.into_iter().for_each(|replay| context.open(Route::Review(replay))),
            Command::Share => replay.into_iter().for_each(|replay| context.open(Route::Share(replay))),
            Command::Settings => context.open(Route::Settings),
            Command::Help => context.open(Route::Help),
            Command::Exit => context.back(),
            _ => {}
        }
    }
}

//! A game that is played by sending each move as a link. The player has one seat, and sends the game on
//! when it is another's turn.

use std::sync::Arc;

use super::command::Command;
use super::ending::Verdict;
use super::offer::{Offer, show_offers, show_row};
use super::table::Table;
use super::{apart, duel_result, pause, resigning};
use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::screens::words;
use crate::app::ui::{Button, Tone, Ui};
use crate::editor::coding::Coding;
use crate::library::catalog::preferred_theme;
use crate::model::{Action, Status};
use crate::play::Sitting;
use crate::play::by_link::{LinkSession, can_be_played_by_link};
use crate::problem::Problem;
use crate::replay::Replay;
use crate::scene::Icon;

/// Seconds for which the player's move is seen before its link.
const BEFORE_SENDING: f64 = 0.5;

enum Order {
    Game(Command),
    Send,
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

pub struct PlayByLink {
    session: LinkSession,
    table: Table,
    theme: Option<String>,
    /// Whether the game waited for this player at the last look.
    was_own_turn: bool,
    /// When the link opens by itself, on the window's clock.
    sends_at: Option<f64>,
    is_asked_to_resign: bool,
}

impl PlayByLink {
    pub fn new(sent: &Replay, context: &mut Context) -> Result<Self, Problem> {
        let session = LinkSession::open(sent, &context.home, &context.host)?;
        context.games.forget();
        let theme = session
            .level()
            .theme
            .as_ref()
            .and_then(|key| preferred_theme(&context.home, &sent.bundle.level, key));
        Ok(Self {
            table: Table::new(session.view()),
            was_own_turn: session.is_own_turn(),
            sends_at: None,
            is_asked_to_resign: false,
            theme,
            session,
        })
    }

    fn offers(&self) -> Vec<Offer<Order>> {
        let (is_own_turn, can_change) = (self.session.is_own_turn(), self.session.can_change_move());
        let send = Button::new("by_link.send_short", Icon::Link).named("by_link.send");
        vec![
            Offer(send.enabled(!is_own_turn).toned(Tone::Main, !is_own_turn), Order::Send),
            Offer(
                Button::new("by_link.change", Icon::Undo).enabled(can_change),
                Command::Act(Action::Undo).into(),
            ),
            Offer(Button::new("button.resign", Icon::Flag).enabled(is_own_turn), Command::GiveUp.into()),
            Offer::code().into_other(),
            Offer::exit(false).into_other(),
        ]
    }

    fn show_result(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Order> {
        let layout = apart::show_last_board(&mut self.table, &mut self.session, ui, context);
        let (view, sides) = (self.session.view(), &self.session.level().sides);
        let verdict = match view.status() {
            Status::Drawn => Verdict::Drawn,
            _ if view.winners().any(|winner| winner == self.session.facing()) => Verdict::Won,
            _ => Verdict::Lost,
        };
        let title = words::result(ui.canvas.language, sides, view.status(), view.winners());
        let details = duel_result::details(ui, &self.session);
        let slots = duel_result::draw_card(ui, &layout, verdict, &title, &details);
        let send = Offer::new("by_link.send", Icon::Link, Order::Send).main();
        let watch = Offer::new("button.watch", Icon::Replay, Command::Watch.into());
        let exit = vec![Offer::exit(false).into_other()];
        show_offers(ui, &slots, [send, watch]).or(show_row(ui, duel_result::foot(&layout), exit))
    }

    /// Chance or a secret may first turn up late in a game.
    fn send(&self, context: &mut Context) {
        let game = self.session.replay();
        if game.is_finished() || can_be_played_by_link(&game) {
            context.open(Route::SendMove(Arc::new(game)));
        } else {
            context.open(Problem::said("by_link.would_tell", &[]));
        }
    }
}

impl Screen for PlayByLink {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if let Some(fault) = self.session.fault() {
            let command = pause::show_fault(ui, fault, false);
            return command.into_iter().for_each(|_| context.back());
        }
        self.table.catch_up(&mut self.session, ui, context);
        let is_own_turn = self.session.is_own_turn();
        self.table.status = Some(ui.text(if is_own_turn { "by_link.move_first" } else { "by_link.waiting" }))
            .filter(|_| !is_own_turn || self.session.view().guide.choices.is_empty());
        if std::mem::replace(&mut self.was_own_turn, is_own_turn) != is_own_turn {
            self.sends_at =
                (!is_own_turn).then(|| self.table.motion.settles_at().max(ui.now) + BEFORE_SENDING);
        }
        let is_covered = ui.inert;
        ui.inert |= self.is_asked_to_resign;
        let order = if self.session.view().is_over() {
            self.show_result(ui, context)
        } else {
            let own = self.offers();
            apart::show_game(&mut self.table, &mut self.session, own, ui, context)
        };
        ui.inert = is_covered;
        if self.is_asked_to_resign
            && let Some(resigns) = resigning::confirm(ui)
        {
            self.is_asked_to_resign = false;
            if resigns {
                self.session.act(Action::Resign);
            }
        }
        let is_due = self.sends_at.take_if(|at| order.is_some() || ui.has_reached(*at)).is_some();
        match order.or(is_due.then_some(Order::Send)) {
            Some(Order::Send) => self.send(context),
            Some(Order::Game(Command::Act(action))) => drop(self.session.act(action)),
            Some(Order::Game(Command::UndoMany(_))) => drop(self.session.act(Action::Undo)),
            Some(Order::Game(Command::GiveUp)) => self.is_asked_to_resign = true,
            Some(Order::Game(Command::Aim(button))) => self.table.selection.toggle_aim(button),
            Some(Order::Game(Command::Watch)) => context.open(Route::Watch(Arc::new(self.session.replay()))),
            Some(Order::Game(Command::SeeCode)) => {
                context.open(Coding::of_game(&context.home, &self.session.replay().bundle));
            }
            Some(Order::Game(Command::Pause | Command::Exit)) => context.back(),
            Some(Order::Game(_)) | None => {}
        }
        if let Some(wait) = self.session.next_tick() {
            ui.redraw_in(wait.as_secs_f64() + 0.002);
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }
}

//! Makes a room for a level, or where there is no server, says what can be done.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Invite, Route};
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, Ui, next_row, rows_height};
use crate::host::net::Fetch;
use crate::library::catalog::with_theme;
use crate::library::custom::fresh_seed;
use crate::library::rooms::KeptRoom;
use crate::play::Launch;
use crate::play::by_link::can_be_played_by_link;
use crate::problem::Problem;
use crate::remote::Invitation;
use crate::replay::{Meta, Origin, Replay};
use crate::scene::{Icon, Rect};
use crate::wire::{ServerUrl, Token};

const WIDTH: f32 = 500.0;

/// A request for a room that is on its way.
struct Making {
    server: ServerUrl,
    token: Token,
    fetch: Fetch,
}

enum Stage {
    NoServer(Ways),
    Making(Making),
    Failed(Problem),
}

/// After a failure.
enum WayOn {
    TryAgain,
    WithoutServer,
    Close,
}

/// What can be done with no server.
struct Ways {
    /// As it is being typed.
    address: String,
    /// The game that Send my move would send, if it can be played so.
    by_link: Option<Arc<Replay>>,
    is_solo: bool,
}

pub struct InviteDialog {
    invite: Invite,
    stage: Stage,
}

impl InviteDialog {
    pub fn new(invite: Invite, context: &mut Context) -> Self {
        let stage = match context.server() {
            Some(server) => Making::start(&invite, server, context).map_or_else(Stage::Failed, Stage::Making),
            None => Stage::NoServer(Ways::of(&invite, context)),
        };
        Self { invite, stage }
    }

    fn show_ways(&mut self, ui: &mut Ui, context: &mut Context) {
        let Stage::NoServer(ways) = &mut self.stage else { return };
        let (width, style) = (ui.dialog_room_width(WIDTH), ui.body(15.0));
        let can_host = context.platform.hosting().is_some();
        let can_name = context.platform.server().is_none();
        let how = ui.text(match (can_name, can_host) {
            (true, true) => "invite.host_or_name",
            (true, false) if context.platform.is_web_page() => "invite.name_a_server",
            (true, false) => "invite.serve_or_name",
            (false, _) => "invite.needs_server",
        });
        let otherwise = ui.text(match ways.by_link {
            Some(_) => "invite.by_link",
            None if ways.is_solo => "invite.solo_by_link",
            None => "invite.not_by_link",
        });
        let heights = [&how, &otherwise].map(|text| ui.lines_height(text, width, style) + ROW_GAP);
        let rows = usize::from(can_name) + usize::from(can_host) + usize::from(ways.by_link.is_some());
        let height = heights.iter().sum::<f32>() + rows_height(rows) + 2.0 * ROW_GAP;
        let mut room = ui.dialog_around("invite", &ui.text("invite.title"), WIDTH, height + 56.0);
        let close = room.cut_bottom(56.0).cut_bottom(44.0).no_wider_than(180.0);

        let mut has_server = false;
        ui.scroll("invite", room, height, |ui, mut room| {
            ui.lines(&mut room.cut_top(heights[0]), &how, style);
            if can_host && ui.button(next_row(&mut room), Button::new("hosting.title", Icon::Globe)) {
                has_server = context.start_hosting().is_some();
            }
            has_server |= can_name && ways.ask_for_address(ui, context, next_row(&mut room));
            room.cut_top(ROW_GAP);
            ui.lines(&mut room.cut_top(heights[1]), &otherwise, style);
            if let Some(game) = &ways.by_link
                && ui.button(next_row(&mut room), Button::new("by_link.send", Icon::Link).main())
            {
                send_move(game, context);
            }
        });
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        } else if has_server {
            context.replace(context.invitation(self.invite.clone()));
        }
    }
}

impl Making {
    fn start(invite: &Invite, server: ServerUrl, context: &mut Context) -> Result<Self, Problem> {
        let token = Token::random();
        let bundle = with_theme(&context.home, &invite.bundle);
        let invitation = Invitation::new(bundle, Some(token.clone())).map_err(first_error)?;
        let fetch = Fetch::start(invitation.request(&server), &context.host.jobs);
        Ok(Self { server, token, fetch })
    }

    /// The way into the room, once the server has answered.
    fn finish(&mut self, context: &Context) -> Option<Result<Route, Problem>> {
        let now = context.host.clock.date().as_second();
        let kept = Invitation::link(&self.server, self.fetch.take()?)
            .and_then(|link| KeptRoom::new(link, self.token.clone(), now).keep_first(&context.home));
        Some(kept.map(|kept| Route::Join(kept.link)))
    }
}

fn first_error(problems: Vec<Problem>) -> Problem {
    problems.into_iter().find(Problem::is_error).unwrap_or_else(|| Problem::said("trouble.script", &[]))
}

impl Ways {
    fn of(invite: &Invite, context: &Context) -> Self {
        let fresh = Launch::new(invite.bundle.clone(), fresh_seed()).ok();
        let is_solo = fresh.as_ref().is_some_and(|launch| launch.level().traits.is_solo());
        let opening = || Some(Arc::new(fresh?.replay(&Meta::now(Origin::Played))));
        let by_link = invite.game.clone().or_else(opening).filter(|game| can_be_played_by_link(game));
        Self { address: context.suggested_server(), by_link, is_solo }
    }

    /// Returns whether the player has named a server.
    fn ask_for_address(&mut self, ui: &mut Ui, context: &mut Context, mut row: Rect) -> bool {
        let button = row.cut_right(48.0);
        row.cut_right(ROW_GAP);
        let is_entered = ui.field(row, "settings.server", &mut self.address, "https://…");
        let can_use = !self.address.trim().is_empty();
        let is_pressed = ui.button(button, Button::icon("invite.use_server", Icon::Check).enabled(can_use));
        (is_pressed || is_entered && can_use) && context.choose_server(&self.address)
    }
}

/// A game that is under way is sent as it stands. In a new one, the player first makes a move.
fn send_move(game: &Arc<Replay>, context: &mut Context) {
    context.replace(if game.actions.is_empty() {
        Route::PlayByLink(game.clone())
    } else {
        Route::SendMove(game.clone())
    });
}

impl Screen for InviteDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if let Stage::Making(making) = &mut self.stage {
            match making.finish(context) {
                Some(Ok(route)) => context.replace(route),
                Some(Err(problem)) => self.stage = Stage::Failed(problem),
                None => {}
            }
        }
        match &self.stage {
            Stage::NoServer(_) => self.show_ways(ui, context),
            Stage::Making(_) => {
                let mut room = ui.dialog_around("inviting", &ui.text("invite.making"), 400.0, 44.0);
                if ui.close_button(&mut room, "button.close") {
                    context.back();
                }
            }
            Stage::Failed(problem) => {
                let ways = vec![
                    (Button::new("button.try_again", Icon::Retry).main(), WayOn::TryAgain),
                    (Button::new("invite.other_ways", None), WayOn::WithoutServer),
                    (Button::new("button.close", None), WayOn::Close),
                ];
                let cause = problem.in_language(ui.canvas.language).one_line();
                match ui.ask("invite_failed", &ui.text("invite.failed"), &cause, ways, WayOn::Close) {
                    Some(WayOn::Close) => context.back(),
                    Some(WayOn::TryAgain) => *self = Self::new(self.invite.clone(), context),
                    Some(WayOn::WithoutServer) => {
                        self.stage = Stage::NoServer(Ways::of(&self.invite, context))
                    }
                    None => {}
                }
            }
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

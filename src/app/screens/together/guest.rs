//! A room on a server, from the first connection to the last rematch. This file chooses what is shown.

use super::lobby::LobbyPage;
use crate::app::context::Context;
use crate::app::screen::{Presence, Screen};
use crate::app::screens::play::{OnlineGame, Track};
use crate::app::ui::{Button, LinkPanel, Ui};
use crate::app::visit::Visit;
use crate::play::Sitting;
use crate::play::race::RaceSession;
use crate::play::remote::RemoteSession;
use crate::problem::Problem;
use crate::remote::{Connection, Remote};
use crate::room::Report;
use crate::scene::Icon;
use crate::wire::{Link, Stage, ToClient};

enum Phase {
    Gathering(Box<Remote>, LobbyPage),
    Playing(Box<OnlineGame>),
    Racing(Box<Track<Remote>>),
}

pub struct Guest {
    visit: Visit,
    invitation: LinkPanel,
    /// `None` once the room has been handed to another screen.
    phase: Option<Phase>,
}

impl Guest {
    pub fn new(link: Link, context: &Context) -> Result<Self, Problem> {
        let invitation = LinkPanel::new(context.link_to_send(&link.to_string()));
        let (visit, remote) = Visit::begin(link, context)?;
        Ok(Self { visit, invitation, phase: Some(Phase::Gathering(remote.into(), LobbyPage::default())) })
    }

    fn remote(&self) -> Option<&Remote> {
        Some(match self.phase.as_ref()? {
            Phase::Gathering(remote, _) => remote,
            Phase::Playing(game) => game.session().remote(),
            Phase::Racing(track) => &track.session.transport,
        })
    }

    /// Why nothing more can happen in this room, if that is so.
    fn dead_end(&self, ui: &Ui) -> Option<String> {
        let remote = self.remote()?;
        match (remote.connection(), remote.lobby().map(|lobby| &lobby.stage)) {
            (Connection::Rejected(why), _) => Some(why.problem().in_language(ui.canvas.language).one_line()),
            (_, Some(Stage::Stopped(cause))) => Some(ui.fill("together.stopped", &[cause])),
            _ => None,
        }
    }

    fn show_connecting(&self, ui: &mut Ui, context: &mut Context, connection: &Connection) {
        let note = match connection {
            Connection::Lost(cause) => {
                let problem = self.visit.link().server.unreachable(cause).in_language(ui.canvas.language);
                format!("{} {}", problem.one_line(), ui.text("together.trying_again"))
            }
            _ => self.visit.link().server.to_string(),
        };
        show_notice(ui, context, "connecting", "together.connecting", &note);
    }
}

/// Reads the news until a game has opened.
fn gather(mut remote: Box<Remote>, page: LobbyPage, context: &mut Context) -> Phase {
    remote.update();
    while let Some(news) = remote.take_news() {
        match (news, remote.lobby().cloned()) {
            (ToClient::Game(Report::Opened(opening)), Some(lobby)) => {
                return Phase::Playing(OnlineGame::new(RemoteSession::new(*remote, lobby, *opening)).into());
            }
            (ToClient::Race(report), _) => match RaceSession::new(*remote, report, &context.host.clock) {
                Ok(session) => return Phase::Racing(Track::new(session).into()),
                Err(unused) => remote = unused,
            },
            (ToClient::Answer { denial: Some(denial), .. }, _) => {
                context.toast(denial.sentence(context.language()))
            }
            _ => {}
        }
    }
    Phase::Gathering(remote, page)
}

/// Another race waits in the lobby for the chairs of those who have left.
fn race_on(mut track: Box<Track<Remote>>) -> Phase {
    track.session.listen();
    if track.session.transport.lobby().is_some_and(|lobby| lobby.stage == Stage::Waiting) {
        return Phase::Gathering(track.session.transport.into(), LobbyPage::default());
    }
    Phase::Racing(track)
}

fn show_notice(ui: &mut Ui, context: &mut Context, layer: &'static str, title: &str, note: &str) {
    ui.canvas.background();
    let exit = vec![(Button::new("button.exit", Icon::Exit).main(), ())];
    if ui.ask(layer, &ui.text(title), note, exit, ()).is_some() {
        context.back();
    }
}

impl Screen for Guest {
    fn attend(&mut self, context: &mut Context) {
        self.phase = match self.phase.take() {
            Some(Phase::Gathering(remote, page)) => Some(gather(remote, page, context)),
            Some(Phase::Racing(track)) => Some(race_on(track)),
            other => other,
        };
        match &mut self.phase {
            Some(Phase::Gathering(remote, _)) => self.visit.follow(remote, false, context),
            Some(Phase::Playing(game)) => {
                game.listen(context);
                self.visit.follow_theme(game.session().level().theme.as_deref(), context);
                self.visit.follow(game.session().remote(), game.waits_for_player(), context);
            }
            Some(Phase::Racing(track)) => {
                let race = track.session.race();
                self.visit.follow_theme(race.card.level.theme.as_deref(), context);
                self.visit.follow(
                    &track.session.transport,
                    race.card.you.is_some() && race.is_counting_down(),
                    context,
                );
            }
            None => {}
        }
    }

    fn presence(&self) -> Option<Presence> {
        Some(self.visit.presence(self.remote()?))
    }

    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if let Some(cause) = self.dead_end(ui) {
            return show_notice(ui, context, "room_closed", "together.closed", &cause);
        }
        if let Some(remote) = self.remote().filter(|remote| remote.lobby().is_none()) {
            return self.show_connecting(ui, context, remote.connection());
        }
        let wants_code = match &mut self.phase {
            Some(Phase::Gathering(remote, page)) => {
                page.show(ui, context, remote, &self.invitation);
                false
            }
            Some(Phase::Playing(game)) => game.show(ui, context, &self.invitation, self.visit.replay()),
            Some(Phase::Racing(track)) => track.show(ui, context, self.visit.replay()),
            None => false,
        };
        if wants_code {
            self.visit.ask_for_code(context);
        }
        if let Some(remote) = self.remote() {
            self.visit.show_connection(ui, remote);
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.visit.theme()
    }
}

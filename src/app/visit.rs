//! The player's stay in a room on a server, apart from its screens: the token that gives the seat back, the
//! replay at the end, the level's theme and code, and the call when it is the player's turn.

use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::screen::Presence;
use super::ui::Ui;
use crate::content::{Bundle, CarriedTheme, Script};
use crate::editor::coding::Coding;
use crate::host::net::{Fetch, Request};
use crate::library::catalog::preferred_theme;
use crate::library::rooms::{KeptRoom, Part};
use crate::problem::Problem;
use crate::remote::{Connection, Remote};
use crate::replay::Replay;
use crate::scene::{Color, Icon, Rect, TextStyle};
use crate::theme::Sound;
use crate::wire::{Chair, Hello, Link, Lobby, Rejection, Token, Wish};

const THEME_RETRY: Duration = Duration::from_secs(10);

pub struct Visit {
    kept: KeptRoom,
    /// Of the last game that ended, with its text.
    replay: Option<(Arc<str>, Option<Arc<Replay>>)>,
    /// The level's key for its theme, and the name that loads that here.
    theme: (Option<String>, Option<String>),
    fetching_theme: Option<Fetch>,
    fetching_code: Option<Fetch>,
    /// When the room is next to be asked for its theme.
    theme_due: Option<Duration>,
    is_called: bool,
}

impl Visit {
    /// The token is saved before the server hears of it, so that no seat is ever taken without one.
    pub fn begin(link: Link, context: &Context) -> Result<(Self, Remote), Problem> {
        let now = context.host.clock.date().as_second();
        let kept = KeptRoom::new(link, Token::random(), now).keep_first(&context.home)?;
        let wish = if kept.part == Part::Spectator { Wish::Watch } else { Wish::Play };
        let hello = Hello { name: context.player_name(), token: kept.token.clone(), wish };
        let remote = Remote::join(&kept.link, hello, &context.host);
        let visit = Self {
            kept,
            replay: None,
            theme: (None, None),
            fetching_theme: None,
            fetching_code: None,
            theme_due: None,
            is_called: false,
        };
        Ok((visit, remote))
    }

    pub fn link(&self) -> &Link {
        &self.kept.link
    }

    /// Of the last game that has ended here.
    pub fn replay(&self) -> Option<Arc<Replay>> {
        self.replay.as_ref()?.1.clone()
    }

    /// For [`Screen::preferred_theme`](super::screen::Screen::preferred_theme).
    pub fn theme(&self) -> Option<&str> {
        self.theme.1.as_deref()
    }

    pub fn presence(&self, remote: &Remote) -> Presence {
        Presence {
            link: self.kept.link.clone(),
            name: self.kept.name.clone(),
            is_called: self.is_called,
            next_tick: remote.next_tick(),
        }
    }

    /// Once a frame, after the remote's own update. `is_awaited` is whether the room waits for this player.
    pub fn follow(&mut self, remote: &Remote, is_awaited: bool, context: &mut Context) {
        self.follow_code(context);
        if let Some(lobby) = remote.lobby() {
            self.keep_up_with(lobby, remote.replay(), context);
        } else if *remote.connection() == Connection::Rejected(Rejection::NoSuchRoom)
            && self.kept.name.is_empty()
        {
            self.kept.forget(&context.home).ok();
        }
        if !std::mem::replace(&mut self.is_called, is_awaited) && is_awaited {
            let theme = context.theme(self.theme());
            context.alert(Sound::Star, &theme);
        }
    }

    /// A copy of it opens once it has come.
    pub fn ask_for_code(&mut self, context: &Context) {
        self.fetching_code = Some(Fetch::start(Request::get(self.link().part("code")), &context.host.jobs));
    }

    fn follow_code(&mut self, context: &mut Context) {
        let Some(fetched) = self.fetching_code.as_mut().and_then(Fetch::take) else { return };
        self.fetching_code = None;
        match self.link().server.json_of::<Bundle>(fetched) {
            Ok(scripts) => {
                context.toast(context.language().say("code.copy_of_room"));
                context.open(Coding::of_game(&context.home, &scripts));
            }
            Err(problem) => context.toast(problem.in_language(context.language()).one_line()),
        }
    }

    /// Shows the theme that the level names. One that is here stands in until the room's own has come.
    pub fn follow_theme(&mut self, key: Option<&str>, context: &mut Context) {
        if self.theme.0.as_deref() != key {
            let listed =
                key.and_then(|key| preferred_theme(&context.home, &Script::inline("level", ""), key));
            self.theme = (key.map(Into::into), listed);
            self.theme_due = key.map(|_| Duration::ZERO);
        }
        let now = context.host.clock.now();
        if self.theme_due.take_if(|due| *due <= now).is_some() {
            self.fetching_theme =
                Some(Fetch::start(Request::get(self.link().part("theme")), &context.host.jobs));
        }
        let Some(fetched) = self.fetching_theme.as_mut().and_then(Fetch::take) else { return };
        self.fetching_theme = None;
        match self.link().server.json_of::<Option<CarriedTheme>>(fetched) {
            Ok(Some(carried)) => self.theme.1 = Some(context.themes.admit(&carried)),
            Ok(None) => {}
            Err(_) => self.theme_due = Some(now + THEME_RETRY),
        }
    }

    /// A quiet sign at the top of the screen, while the connection is being made again.
    pub fn show_connection(&self, ui: &mut Ui, remote: &Remote) {
        if matches!(remote.connection(), Connection::Lost(_)) {
            let (text, style) = (ui.text("together.reconnecting"), TextStyle::new(13.0, Color::WHITE).bold());
            let top = ui.canvas.bounds().at(0.5, 0.0).moved(0.0, 14.0);
            let mut pill = Rect::around(top, style.width(&text) + 44.0, 24.0);
            ui.canvas.pill(pill, Color::SHADE.faded(0.8));
            ui.canvas.icon(Icon::Globe, pill.cut_left(30.0).center().moved(2.0, 0.0), 16.0, Color::WHITE);
            ui.canvas.text(&text, pill, style);
        }
    }

    fn keep_up_with(&mut self, lobby: &Lobby, replay: Option<&(u32, Arc<str>)>, context: &mut Context) {
        const DAY: i64 = 24 * 60 * 60;
        let now = context.host.clock.date().as_second();
        let part = match lobby.you {
            None if !lobby.is_host => Part::Spectator,
            _ if lobby.stage.has_ended() => Part::Finished,
            _ => Part::Player,
        };
        let mut saved_game = self.kept.saved_game;
        if let Some((game, text)) = replay
            && self.replay.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, text))
        {
            let read = own_copy(text, lobby.you).map(Arc::new);
            match &read {
                Ok(replay) if *game > saved_game => {
                    context.keep_received(replay);
                    saved_game = *game;
                }
                Ok(_) => {}
                Err(problem) => context.warn(problem),
            }
            self.replay = Some((text.clone(), read.ok()));
        }
        let kept = &mut self.kept;
        if (part, saved_game, &lobby.name) != (kept.part, kept.saved_game, &kept.name)
            || now - kept.visited > DAY
        {
            (kept.part, kept.saved_game, kept.name, kept.visited) =
                (part, saved_game, lobby.name.clone(), now);
            let saved = kept.save(&context.home);
            context.warn_if_failed(saved);
        }
    }
}

/// A racer keeps the replay of a race with their own board first.
fn own_copy(text: &str, chair: Option<Chair>) -> Result<Replay, Problem> {
    let (replay, _) = Replay::from_text(text)?;
    match chair.filter(|_| replay.race.is_some()) {
        Some(chair) => Replay::parse(&replay.of_racer(chair.into()).to_ron()),
        None => Ok(replay),
    }
}

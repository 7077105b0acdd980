//! The rooms in which the player has a seat. Those that wait for the player come first.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Pager, Ui};
use crate::host::net::{Fetch, Request};
use crate::library::rooms::{self, KeptRoom, Part};
use crate::play::remote::name_in;
use crate::problem::Problem;
use crate::scene::{Icon, Rect, TextStyle};
use crate::text::Language;
use crate::wire::{Chair, Rejection, Stage, Summary};

const DAY: i64 = 24 * 60 * 60;
/// A server keeps a room for 30 days, so after twice that, the file of one that has ended or gone is dropped.
const FORGOTTEN_AFTER: i64 = 60 * DAY;
const ASKED_EVERY: Duration = Duration::from_secs(20);
const MOST_AT_ONCE: usize = 4;

/// In the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    YourTurn,
    /// It has ended since the player was last there, so its replay is still to be had.
    JustEnded,
    Gathering,
    TheirTurn,
    Unknown,
    Unreachable,
    Ended,
    Gone,
}

struct Entry {
    room: KeptRoom,
    asking: Option<Fetch>,
    due: Duration,
    answer: Option<Result<Summary, Problem>>,
}

pub struct MyGames {
    entries: Vec<Entry>,
    pager: Pager,
    /// The room that the player is being asked about leaving for good.
    leaving: Option<KeptRoom>,
}

impl Entry {
    fn standing(&self) -> Standing {
        match &self.answer {
            None => Standing::Unknown,
            Some(Err(problem)) if *problem == Rejection::NoSuchRoom.problem() => Standing::Gone,
            Some(Err(_)) => Standing::Unreachable,
            Some(Ok(room)) if room.you.is_some_and(|you| room.awaited.contains(&you)) => Standing::YourTurn,
            Some(Ok(room)) => match room.stage {
                Stage::Waiting => Standing::Gathering,
                Stage::Playing => Standing::TheirTurn,
                Stage::Over if room.game > self.room.saved_game => Standing::JustEnded,
                Stage::Over | Stage::Stopped(_) => Standing::Ended,
            },
        }
    }

    /// The other players, or until they are known, the server.
    fn company(&self, language: Language) -> String {
        let Some(Ok(room)) = &self.answer else { return self.room.link.server.to_string() };
        let taken = Chair::all()
            .zip(&room.chairs)
            .filter(|(chair, sitter)| sitter.is_some() && room.you != Some(*chair));
        taken.map(|(chair, _)| name_in(&room.chairs, chair, language)).collect::<Vec<_>>().join(", ")
    }

    fn name(&self, language: Language) -> &str {
        match &self.answer {
            Some(Ok(room)) => room.name.get(language),
            _ if self.room.name.is_empty() => self.room.link.id.as_str(),
            _ => self.room.name.get(language),
        }
    }

    fn draw(&self, ui: &mut Ui, face: Rect) {
        let (standing, language) = (self.standing(), ui.canvas.language);
        let (key, icon) = match standing {
            Standing::YourTurn => ("together.your_turn", Icon::Play),
            Standing::JustEnded => ("my_games.just_ended", Icon::Flag),
            Standing::Gathering => ("my_games.gathering", Icon::Friends),
            Standing::TheirTurn => ("my_games.their_turn", Icon::Clock),
            Standing::Unknown => ("together.connecting", Icon::Globe),
            Standing::Unreachable => ("my_games.unreachable", Icon::Warning),
            Standing::Ended => ("my_games.ended", Icon::Check),
            Standing::Gone => ("my_games.gone", Icon::Close),
        };
        let color = if standing <= Standing::JustEnded { ui.canvas.accent() } else { ui.canvas.soft_ink() };
        let mut room = face.centered(face.w - 20.0, 64.0);
        ui.canvas.icon(icon, room.cut_left(44.0).center().moved(-4.0, 0.0), 28.0, color);
        ui.canvas.text(self.name(language), room.cut_top(24.0), ui.body(18.0).bold());
        let style = ui.aside(14.0);
        let style = if standing <= Standing::JustEnded {
            TextStyle::new(14.0, color.darker(0.15)).bold()
        } else {
            style
        };
        ui.canvas.text(&ui.text(key), room.cut_top(20.0), style);
        ui.canvas.text(&self.company(language), room, ui.aside(14.0));
    }
}

impl MyGames {
    pub fn new(context: &Context) -> Self {
        let now = context.host.clock.date().as_second();
        let mut entries = Vec::new();
        for room in rooms::all(&context.home) {
            let age = now - room.visited;
            match room.part {
                Part::Spectator | Part::Finished if age > FORGOTTEN_AFTER => drop(room.forget(&context.home)),
                Part::Spectator => {}
                // For a day it may yet have a rematch.
                Part::Finished if age > DAY => {}
                _ => entries.push(Entry { room, asking: None, due: Duration::ZERO, answer: None }),
            }
        }
        Self { entries, pager: Pager::default(), leaving: None }
    }

    /// Asks the servers how each room stands, a few at a time. That takes no seat.
    fn ask_servers(&mut self, ui: &mut Ui, context: &Context) {
        let now = context.host.clock.now();
        for entry in &mut self.entries {
            if let Some(fetched) = entry.asking.as_mut().and_then(Fetch::take) {
                entry.answer = Some(entry.room.link.server.json_of(fetched));
                (entry.asking, entry.due) = (None, now + ASKED_EVERY);
            }
        }
        let date = context.host.clock.date().as_second();
        self.entries.retain(|entry| {
            let is_long_gone =
                entry.standing() == Standing::Gone && date - entry.room.visited > FORGOTTEN_AFTER;
            !(is_long_gone && entry.room.forget(&context.home).is_ok())
        });
        let spare = MOST_AT_ONCE - self.entries.iter().filter(|entry| entry.asking.is_some()).count();
        let idle = self.entries.iter_mut().filter(|entry| entry.asking.is_none());
        for Entry { room, asking, .. } in
            idle.filter(|entry| ui.has_reached(entry.due.as_secs_f64())).take(spare)
        {
            let request = Request {
                key: Some(room.token.revealed().into()),
                ..Request::get(room.link.part("summary"))
            };
            *asking = Some(Fetch::start(request, &context.host.jobs));
        }
        self.entries.sort_by_key(Entry::standing);
    }

    fn show_list(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("my_games", &ui.text("my_games.title"));
        if page.left {
            context.back();
        }
        if ui.tool(&mut page, Button::new("my_games.paste", Icon::Paste)) {
            context.open_clipboard();
        }
        if self.entries.is_empty() {
            return ui.placeholder(page.body, "my_games.none");
        }
        for (index, mut cell) in ui.paged_grid(page.body, &mut self.pager, self.entries.len(), (320.0, 78.0))
        {
            let (entry, remove) =
                (&self.entries[index], cell.cut_right(50.0).centered(50.0, 46.0).cut_right(44.0));
            let (face, is_chosen) = ui.card_button("room", cell, index == 0);
            entry.draw(ui, face);
            if is_chosen {
                context.open(Route::Join(entry.room.link.clone()));
            }
            let name = format!("{} · {}", entry.name(ui.canvas.language), entry.company(ui.canvas.language));
            if ui.button(remove, Button::icon("my_games.remove", Icon::Trash).about(name)) {
                self.leaving = Some(entry.room.clone());
            }
        }
    }

    fn ask_about_leaving(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(room) = &self.leaving else { return };
        let answers = vec![
            (Button::new("my_games.keep", None).main(), false),
            (Button::new("my_games.remove", Icon::Trash), true),
        ];
        let (title, question) = (ui.text("my_games.remove_title"), ui.text("my_games.remove_note"));
        let Some(is_leaving) = ui.ask("remove_room", &title, &question, answers, false) else { return };
        if is_leaving {
            let forgotten = room.forget(&context.home);
            context.warn_if_failed(forgotten);
            self.entries.retain(|entry| entry.room.link != room.link);
        }
        self.leaving = None;
    }
}

impl Screen for MyGames {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.ask_servers(ui, context);
        let is_covered = ui.inert;
        ui.inert |= self.leaving.is_some();
        self.show_list(ui, context);
        ui.inert = is_covered;
        self.ask_about_leaving(ui, context);
    }

    fn resume(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }
}

//! Every game that was played. Only the rows in view are read at once; a filter reads the rest on a thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::{Screen, words};
use crate::app::context::Context;
use crate::app::route::{Route, Wanted};
use crate::app::ui::{Button, Pager, Tone, Ui};
use crate::host;
use crate::host::Job;
use crate::library::replays::{Library, Row, Summary};
use crate::problem::Problem;
use crate::rules::Look;
use crate::rules::{Status, gomoku};
use crate::scene::{Color, Icon, Rect, TextStyle, draw_thumbnail};

const ROW_HEIGHT: f32 = 66.0;

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    Favourites,
    Link,
    Gomoku,
    Won,
    Lost,
}

const FILTERS: [(Filter, &str); 6] = [
    (Filter::All, "library.all"),
    (Filter::Favourites, "library.favourites"),
    (Filter::Link, "game.link"),
    (Filter::Gomoku, "menu.gomoku"),
    (Filter::Won, "result.won"),
    (Filter::Lost, "result.lost"),
];

/// All that filtering needs to know of a replay.
struct Facts {
    of_stones: bool,
    status: Status,
    /// In every language, and in lower case.
    names: String,
}

pub struct LibraryScreen {
    library: Library,
    summaries: HashMap<PathBuf, Result<Summary, Problem>>,
    facts: Option<Job<HashMap<PathBuf, Facts>>>,
    filter: Filter,
    search: String,
    pager: Pager,
    /// Deleting takes a second click.
    doomed: Option<PathBuf>,
}

impl LibraryScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            library: Library::scan(&context.home),
            summaries: HashMap::new(),
            facts: None,
            filter: Filter::All,
            search: String::new(),
            pager: Pager::default(),
            doomed: None,
        }
    }

    /// Indices of the rows that pass; `None` while the files are being read.
    fn passing(&mut self, context: &Context) -> Option<Vec<usize>> {
        let (rows, filter, search) = (&self.library.rows, self.filter, self.search.trim().to_lowercase());
        let candidates =
            (0..rows.len()).filter(|&index| filter != Filter::Favourites || rows[index].favourite);
        if matches!(filter, Filter::All | Filter::Favourites) && search.is_empty() {
            return Some(candidates.collect());
        }
        let facts = self.facts.get_or_insert_with(|| read_facts(rows, context)).get()?;
        let passes = |facts: &Facts| {
            facts.names.contains(&search)
                && match filter {
                    Filter::All | Filter::Favourites => true,
                    Filter::Link => !facts.of_stones,
                    Filter::Gomoku => facts.of_stones,
                    Filter::Won => facts.status == Status::Won,
                    Filter::Lost => facts.status == Status::Lost,
                }
        };
        Some(candidates.filter(|&index| facts.get(&rows[index].path).is_some_and(passes)).collect())
    }

    fn show_row(&mut self, ui: &mut Ui, context: &mut Context, mut rect: Rect, row: &Row, first: bool) {
        let [favourite, delete] = rect.cut_right(106.0).padded(4.0, 8.0).moved(4.0, 0.0).columns(6.0);
        let (face, chosen) = ui.card_button("replay", rect, first);
        match self.summaries.entry(row.path.clone()).or_insert_with(|| Summary::read(&row.path)) {
            Ok(summary) => draw_summary(ui, face, summary, &details(summary, context)),
            Err(problem) => ui.problem(face.padded(16.0, 7.0), problem),
        }
        if context.progress.keeps(&row.path.file_name().unwrap_or_default().to_string_lossy()) {
            let corner = face.at(0.0, 0.0).moved(10.0, 10.0);
            ui.canvas.disc(corner, 26.0, Color::GOLD.darker(0.1));
            ui.canvas.icon(Icon::Trophy, corner, 16.0, Color::WHITE);
        }
        if chosen {
            context.watch_file(&row.path);
        }
        let mut done = Ok(());
        if ui.button(
            favourite,
            Button::icon("library.favourite", Icon::Heart)
                .toned(Tone::Quiet, true)
                .toned(Tone::Chosen, row.favourite),
        ) {
            done = self.library.set_favourite(&row.path, !row.favourite);
        }
        let armed = self.doomed.as_ref() == Some(&row.path);
        let button = Button::icon(if armed { "library.confirm" } else { "library.delete" }, Icon::Trash);
        if ui.button(delete, button.toned(if armed { Tone::Chosen } else { Tone::Quiet }, true)) {
            self.doomed = (!armed).then(|| row.path.clone());
            if armed {
                done = self.library.delete(&row.path);
            }
        }
        done.unwrap_or_else(|problem| context.warn(&problem));
    }
}

fn read_facts(rows: &[Row], context: &Context) -> Job<HashMap<PathBuf, Facts>> {
    let paths: Vec<_> = rows.iter().map(|row| row.path.clone()).collect();
    let facts = |path: &Path| {
        let summary = Summary::read(path).ok()?;
        let names = summary
            .name
            .0
            .into_values()
            .chain(summary.modifiers)
            .collect::<Vec<_>>()
            .join("\n")
            .to_lowercase();
        Some((
            path.to_owned(),
            Facts { of_stones: summary.game == gomoku::SPEC.name, status: summary.status, names },
        ))
    };
    context.host.jobs.spawn(move |stop| {
        paths.iter().take_while(|_| !stop.load(Ordering::Relaxed)).filter_map(|path| facts(path)).collect()
    })
}

fn draw_summary(ui: &mut Ui, face: Rect, summary: &Summary, details: &str) {
    let (mut room, language) = (face.padded(10.0, 5.0), ui.canvas.language);
    let of_stones = summary.game == gomoku::SPEC.name;
    draw_thumbnail(
        &mut ui.canvas,
        &summary.board,
        if of_stones { Look::Stones } else { Look::Tiles },
        room.cut_left(84.0),
    );
    room.cut_left(12.0);
    room.cut_right(8.0);
    let mut figures = room.cut_right(80.0);
    if !of_stones {
        ui.canvas.text(
            &summary.score.to_string(),
            figures.cut_top(figures.h * 0.6),
            ui.body(19.0).bold().right(),
        );
    }
    ui.canvas.text(&summary.duration.to_string(), figures, ui.aside(13.0).right());
    let color = match summary.status {
        Status::Won => Color::GOOD.darker(0.25),
        Status::Lost => Color::BAD.darker(0.15),
        Status::Playing | Status::Drawn => ui.canvas.soft_ink(),
    };
    let tag = room.cut_right(112.0).centered(108.0, 26.0);
    ui.canvas.pill(tag, color.faded(0.14));
    let result = words::result(language, summary.status, summary.winner);
    ui.canvas.text(&result, tag.padded(6.0, 0.0), TextStyle::new(14.0, color).bold().centered());
    ui.canvas.text(summary.name.get(language), room.cut_top(room.h * 0.6), ui.body(17.0).bold());
    ui.canvas.text(details, room.moved(0.0, -3.0), ui.aside(13.0));
}

fn details(summary: &Summary, context: &mut Context) -> String {
    let (catalog, language) = (context.catalog(), context.language());
    let date = host::local_time(summary.date);
    let mut parts = vec![date.strftime("%Y-%m-%d %H:%M").to_string()];
    parts.extend(words::players(language, &summary.players).into_iter().filter(|name| !name.is_empty()));
    let name = |id: &String| Some(catalog.as_ref()?.modifier(id)?.name.get(language).to_owned());
    parts.extend(summary.modifiers.iter().map(|id| name(id).unwrap_or_else(|| id.clone())));
    parts.extend(summary.assisted.then(|| language.say("result.assisted")));
    parts.join(" · ")
}

impl Screen for LibraryScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.library.trouble.take().inspect(|problem| context.warn(problem));
        let mut page = ui.page("library", &ui.text("menu.replays"));
        if page.left {
            context.back();
        }
        let [paste, open] = page.tools.cut_right(340.0).columns(8.0);
        if ui.button(paste, Button::new("library.paste", Icon::Paste)) {
            let pasted = context.paste();
            context.open_code(pasted);
        }
        if ui.button(open, Button::new("library.open", Icon::Folder)) {
            context.open(Route::Pick(Wanted::Replay));
        }
        let (bar, mut foot) = (page.body.cut_top(38.0), page.body.cut_bottom(38.0));
        for (rect, (filter, key)) in bar.table(1, FILTERS.len(), 6.0).into_iter().zip(FILTERS) {
            if ui.button(rect, Button::new(key, None).toned(Tone::Chosen, filter == self.filter)) {
                (self.filter, self.pager.page) = (filter, 0);
            }
        }
        let search = foot.cut_left(280.0);
        ui.canvas.card(search, 11.0);
        ui.field(search, "library.search", &mut self.search, "");
        let list = page.body.padded(0.0, 10.0);
        let Some(passing) = self.passing(context) else { return ui.placeholder(list, "common.loading") };
        if passing.is_empty() {
            ui.placeholder(
                list,
                if self.library.rows.is_empty() { "library.empty" } else { "library.no_match" },
            );
        }
        let count = ((list.h / ROW_HEIGHT) as usize).max(1);
        let shown = ui.pager(foot.cut_right(200.0), &mut self.pager, passing.len(), count);
        let rows: Vec<_> = passing[shown].iter().map(|&index| self.library.rows[index].clone()).collect();
        self.summaries.retain(|path, _| rows.iter().any(|row| row.path == *path));
        for (index, (rect, row)) in list.table(count, 1, 6.0).into_iter().zip(&rows).enumerate() {
            self.show_row(ui, context, rect, row, index == 0);
        }
    }

    fn resume(&mut self, context: &mut Context) {
        (self.library, self.facts) = (Library::scan(&context.home), None);
        self.summaries.clear();
    }
}

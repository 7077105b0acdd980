//! Every game that was played. Only the rows in view are read at once; a filter reads the rest in
//! the background.

mod filter;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use self::filter::{AllFacts, Filter, read_facts};
use super::bin::bin_tool;
use super::words;
use crate::app::context::Context;
use crate::app::route::{Route, Wanted};
use crate::app::screen::Screen;
use crate::app::ui::{Button, PAGER_HEIGHT, Pager, Tone, Ui};
use crate::games::GAMES;
use crate::host::{self, Job};
use crate::level::{Gestures, SideNames, Traits};
use crate::library::catalog::Catalog;
use crate::library::replays::{Library, Row, Summary, stamp};
use crate::model::{Racer, Status};
use crate::problem::Problem;
use crate::rules::Level;
use crate::scene::{Color, Icon, Rect, TextStyle, draw_thumbnail};
use crate::text::Language;

const ROW_HEIGHT: f32 = 68.0;
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct LibraryScreen {
    library: Library,
    summaries: HashMap<PathBuf, Result<Summary, Problem>>,
    facts: Option<Job<AllFacts>>,
    filter: Filter,
    pager: Pager,
    /// Deleting takes a second click.
    doomed: Option<PathBuf>,
    /// Finishes once another program has changed what is listed.
    changed: Job<()>,
    /// How often this window had changed it, at the last scan.
    own_changes: usize,
}

impl LibraryScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            changed: until_changed(context),
            own_changes: context.games.changes(),
            library: Library::scan(&context.home),
            summaries: HashMap::new(),
            facts: None,
            filter: Filter::default(),
            pager: Pager::default(),
            doomed: None,
        }
    }

    fn follow_changes(&mut self, context: &mut Context) {
        if self.changed.take().is_none() && self.own_changes == context.games.changes() {
            return;
        }
        (self.changed, self.own_changes) = (until_changed(context), context.games.changes());
        let files = |library: &Library| {
            Vec::from_iter(library.rows.iter().map(|row| (row.path.clone(), row.modified)))
        };
        let before = files(&self.library);
        self.library.rescan();
        if files(&self.library) != before {
            self.facts = None;
            self.summaries.clear();
        }
        context.reload_progress();
    }

    /// Indices of the rows that pass; `None` while the files are being read.
    fn passing(&mut self, context: &Context) -> Option<Vec<usize>> {
        let rows = &self.library.rows;
        let mut facts = None;
        if self.filter.needs_facts() {
            facts = Some(self.facts.get_or_insert_with(|| read_facts(rows, &context.host.jobs)).get()?);
        }
        let passes = |row: &Row| self.filter.passes(row, facts.and_then(|facts| facts.get(&row.path)));
        Some((0..rows.len()).filter(|&index| passes(&rows[index])).collect())
    }

    fn show_row(&mut self, ui: &mut Ui, context: &mut Context, mut rect: Rect, row: &Row, first: bool) {
        let width = if ui.is_narrow() { 94.0 } else { 108.0 };
        let [favourite, delete] = rect.cut_right(width).cut_right(width - 6.0).padded(0.0, 8.0).columns(5.0);
        let (face, chosen) = ui.card_button("replay", rect, first);
        let mut name = row.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match self.summaries.entry(row.path.clone()).or_insert_with(|| Summary::read(&row.path)) {
            Ok(summary) => {
                let details = details(summary, context);
                name = format!("{} · {details}", summary.name.get(ui.canvas.language));
                let catalog = context.catalog();
                let installed = catalog.as_deref().and_then(|catalog| installed_level(summary, catalog));
                draw_summary(ui, face, summary, traits_of(summary, context), installed, &details)
            }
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
                .about(&name)
                .toned(Tone::Quiet, true)
                .pressed(row.favourite),
        ) {
            done = self.library.set_favourite(&row.path, !row.favourite);
        }
        let is_armed = self.doomed.as_ref() == Some(&row.path);
        let button = if is_armed {
            Button::new("library.confirm", Icon::Trash)
        } else {
            Button::icon("library.delete", Icon::Trash)
        };
        if ui
            .button(delete, button.about(name).toned(if is_armed { Tone::Chosen } else { Tone::Quiet }, true))
        {
            self.doomed = (!is_armed).then(|| row.path.clone());
            if is_armed {
                done = self.library.delete(&row.path);
                context.reload_progress();
            }
        }
        if let Err(problem) = done {
            context.warn(&problem);
        }
    }
}

fn until_changed(context: &Context) -> Job<()> {
    let (home, first) = (context.home.clone(), stamp(&context.home));
    context.host.jobs.repeat_until(LOOK_EVERY, move || stamp(&home) != first)
}

/// A list runs no replay's scripts, so the sides have the names that the installed level gives them.
/// Stones are black and white in any case.
fn result_of(summary: &Summary, installed: Option<&Level>, language: Language) -> String {
    let is_whole_game = GAMES.iter().any(|spec| spec.name == summary.game && spec.is_whole_game());
    let unnamed = if is_whole_game { SideNames::numbered() } else { SideNames::default() };
    let sides = installed.map_or(&unnamed, |level| &level.sides);
    words::summary_result(language, sides, summary)
}

fn installed_level<'a>(summary: &Summary, catalog: &'a Catalog) -> Option<&'a Level> {
    let mut levels = catalog.packs.iter().flat_map(|pack| pack.levels());
    levels.find(|info| info.script.id == summary.level_id).map(|info| &info.level)
}

fn draw_summary(
    ui: &mut Ui,
    face: Rect,
    summary: &Summary,
    traits: Option<Traits>,
    installed: Option<&Level>,
    details: &str,
) {
    let (mut room, language) = (face.padded(8.0, 5.0), ui.canvas.language);
    let picture = room.cut_left(if ui.is_narrow() { 60.0 } else { 84.0 });
    let result = result_of(summary, installed, language);
    if let Some(level) = installed.filter(|level| level.traits.gestures == Gestures::Listed) {
        draw_thumbnail(&mut ui.canvas, &level.sketch_of(&summary.board), &level.presentation, picture);
    } else if let Some(traits) = traits {
        draw_thumbnail(&mut ui.canvas, &summary.board, traits.look, picture);
    }
    room.cut_left(10.0);
    let color = match summary.status {
        Status::Won => Color::GOOD.darker(0.25),
        Status::Lost => Color::BAD.darker(0.15),
        Status::Playing | Status::Drawn => ui.canvas.soft_ink(),
    };
    let score = traits.is_some_and(|traits| traits.has_score).then(|| summary.score.to_string());

    if ui.is_narrow() {
        let [name, figures, rest] = room.table(3, 1, 0.0)[..] else { return };
        let line: Vec<_> =
            [Some(result), score, Some(summary.duration.to_string())].into_iter().flatten().collect();
        ui.canvas.text(summary.name.get(language), name, ui.body(15.0).bold());
        ui.canvas.text(&line.join(" · "), figures, TextStyle::new(13.0, color).bold());
        return ui.canvas.text(details, rest, ui.aside(12.0));
    }
    room.cut_right(8.0);
    let mut figures = room.cut_right(76.0);
    if let Some(score) = score {
        ui.canvas.text(&score, figures.cut_top(figures.h * 0.6), ui.body(19.0).bold().right());
    }
    ui.canvas.text(&summary.duration.to_string(), figures, ui.aside(13.0).right());
    let tag = room.cut_right(112.0).centered(108.0, 26.0);
    ui.canvas.pill(tag, color.faded(0.14));
    ui.canvas.text(&result, tag.padded(6.0, 0.0), TextStyle::new(14.0, color).bold().centered());
    ui.canvas.text(summary.name.get(language), room.cut_top(room.h * 0.6), ui.body(17.0).bold());
    ui.canvas.text(details, room.moved(0.0, -3.0), ui.aside(13.0));
}

/// A list runs no replay's scripts, so the installed level with the same id speaks for it, or else
/// any level of the same game. `None` until the catalog has been read.
fn traits_of(summary: &Summary, context: &mut Context) -> Option<Traits> {
    let catalog = context.catalog()?;
    let levels = catalog.packs.iter().flat_map(|pack| pack.levels());
    let of_the_game = levels.filter(|info| info.level.spec.name == summary.game);
    of_the_game.min_by_key(|info| info.script.id != summary.level_id).map(|info| info.level.traits)
}

fn details(summary: &Summary, context: &mut Context) -> String {
    let (catalog, language) = (context.catalog(), context.language());
    let mut parts = vec![host::local_time(summary.date).strftime("%Y-%m-%d %H:%M").to_string()];
    if summary.players.len() > 2 {
        parts.push(language.fill("seating.count", &[&summary.players.len()]));
    }
    parts.extend(words::players(language, &summary.players).into_iter().filter(|name| !name.is_empty()));
    if let Some(race) = &summary.race {
        let names =
            Racer::all(race.names.len()).map(|racer| race.names[racer.index()].shown_as(racer, language));
        parts.push(Vec::from_iter(names).join(", "));
    }
    parts.dedup();
    parts.extend(summary.modifiers.iter().map(|id| words::modifier(language, catalog.as_deref(), id)));
    if summary.assisted {
        parts.push(language.say("result.assisted"));
    }
    parts.join(" · ")
}

impl Screen for LibraryScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.follow_changes(context);
        if let Some(problem) = self.library.trouble.take() {
            context.warn(&problem);
        }
        let mut page = ui.page("library", &ui.text("menu.replays"));
        if page.left {
            context.back();
        }
        if ui.tool(&mut page, Button::new("library.open", Icon::Folder)) {
            context.open(Route::Pick(Wanted::Replay));
        }
        if ui.tool(&mut page, Button::new("library.paste", Icon::Paste)) {
            context.open_clipboard();
        }
        bin_tool(ui, &mut page, context);

        let old_filter = self.filter.clone();
        self.filter.show_buttons(ui, &mut page.body);
        let mut foot = page.body.cut_bottom(PAGER_HEIGHT);
        let pages = foot.cut_right(168.0);
        let search = foot.cut_left((foot.w - 6.0).min(300.0));
        ui.canvas.card(search, 11.0);
        ui.field(search, "library.search", &mut self.filter.search, "");
        if self.filter != old_filter {
            self.pager.page = 0;
        }

        let list = page.body.padded(0.0, 9.0);
        let Some(passing) = self.passing(context) else { return ui.placeholder(list, "common.loading") };
        if passing.is_empty() {
            ui.placeholder(
                list,
                if self.library.rows.is_empty() { "library.empty" } else { "library.no_match" },
            );
        }
        let count = ((list.h / ROW_HEIGHT) as usize).max(1);
        let shown = ui.pager(pages, &mut self.pager, passing.len(), count);
        let rows: Vec<_> = passing[shown].iter().map(|&index| self.library.rows[index].clone()).collect();
        self.summaries.retain(|path, _| rows.iter().any(|row| row.path == *path));
        for (index, (rect, row)) in list.table(count, 1, 6.0).into_iter().zip(&rows).enumerate() {
            self.show_row(ui, context, rect, row, index == 0);
        }
    }
}

//! The player's best results in each mode, and the record against the computer.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::words;
use crate::app::context::Context;
use crate::app::route::{ARCADE, CAMPAIGN};
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::library::catalog::{Catalog, LevelInfo, PackInfo};
use crate::library::custom::CustomLink;
use crate::library::daily::{self, DAILY_ID};
use crate::library::progress::{Best, Contest, DuelResult, Progress};
use crate::scene::{Icon, Rect};
use crate::text::Language;

const ROW_HEIGHT: f32 = 30.0;
const HEADING_HEIGHT: f32 = 40.0;
const PADDING: f32 = 12.0;
const GAP: f32 = 12.0;

/// One card of the page.
struct Table {
    icon: Icon,
    title: String,
    /// What each row is about, and its figures.
    rows: Vec<(String, String)>,
}

impl Table {
    fn height(&self) -> f32 {
        HEADING_HEIGHT + ROW_HEIGHT * self.rows.len().max(1) as f32 + PADDING * 1.5
    }

    fn draw(&self, ui: &mut Ui, card: Rect) {
        ui.canvas.card(card, 18.0);
        let mut room = card.padded(PADDING, PADDING / 2.0);
        let mut heading = room.cut_top(HEADING_HEIGHT);
        ui.canvas.icon(self.icon, heading.cut_left(34.0).center(), 24.0, ui.canvas.accent());
        ui.canvas.heading(&self.title, heading.padded(4.0, 0.0), ui.body(19.0).bold());
        if self.rows.is_empty() {
            ui.canvas.text(
                &ui.text("statistics.nothing"),
                room.cut_top(ROW_HEIGHT).padded(8.0, 0.0),
                ui.aside(14.0),
            );
        }
        for (index, (label, figures)) in self.rows.iter().enumerate() {
            let row = room.cut_top(ROW_HEIGHT);
            if index % 2 == 0 {
                ui.canvas.rounded(row, 8.0, ui.canvas.ink().faded(0.055));
            }
            let (mut row, style) = (row.padded(8.0, 0.0), ui.body(14.0).bold().right());
            ui.canvas.describe(&ui.fill("spoken.figure", &[label, figures]), row);
            ui.canvas.unspoken_text(
                figures,
                row.cut_right((style.width(figures) + 10.0).min(row.w * 0.6)),
                style,
            );
            ui.canvas.unspoken_text(label, row, ui.body(14.0));
        }
    }
}

/// Puts the player's progress into words.
struct Report<'a> {
    progress: &'a Progress,
    catalog: &'a Catalog,
    language: Language,
}

impl Report<'_> {
    fn row(&self, key: &str, figure: impl ToString) -> (String, String) {
        (self.language.say(key), figure.to_string())
    }

    fn levels_won(&self, pack: &PackInfo) -> (String, String) {
        let won = pack.levels().filter(|info| self.progress.is_won(&info.script.id)).count();
        self.row("statistics.levels_won", format!("{won} / {}", pack.levels().count()))
    }

    fn campaign(&self) -> Table {
        let mut rows = Vec::new();
        if let Some(pack) = self.catalog.pack(CAMPAIGN) {
            let (mut earned, mut all, mut points) = (0, 0, 0_i64);
            for info in pack.levels() {
                earned += self.progress.stars(&info.script.id);
                all += info.level.stars.len();
                let results = self.progress.results_of(&info.script.id).into_iter();
                let plain = results.filter(|(contest, _)| contest.modifiers.is_empty());
                points = points.saturating_add(plain.map(|(_, best)| best.score).max().unwrap_or(0));
            }
            rows.push(self.levels_won(pack));
            rows.push(self.row("statistics.stars", format!("{earned} / {all}")));
            rows.push(self.row("statistics.total_score", points));
        }
        Table { icon: Icon::Map, title: self.language.say("menu.campaign"), rows }
    }

    fn daily(&self, today: Date) -> Table {
        let won = self.progress.days_won();
        let mut rows = vec![
            self.row("statistics.days_won", won.len()),
            self.row("statistics.streak", daily::streak(&won, today)),
            self.row("statistics.longest_streak", daily::longest_streak(&won)),
        ];
        if let Some(score) = self.progress.highest_score(DAILY_ID) {
            rows.push(self.row("statistics.best_score", score));
        }
        Table { icon: Icon::Calendar, title: self.language.say("menu.daily"), rows }
    }

    /// `None` until a run has ended.
    fn arcade(&self) -> Option<Table> {
        let mut levels = self.catalog.packs.iter().flat_map(|pack| pack.levels());
        let info = levels.find(|info| info.script.id == ARCADE)?;
        let results = self.progress.results_of(ARCADE).into_iter();
        let rows: Vec<_> = results.map(|(contest, best)| self.result(info, contest, best)).collect();
        (!rows.is_empty()).then(|| Table { icon: Icon::Bolt, title: self.language.say("menu.arcade"), rows })
    }

    /// A row for each game and strength.
    fn against_the_computer(&self) -> Table {
        let mut results: BTreeMap<_, Vec<DuelResult>> = BTreeMap::new();
        for duel in self.progress.duels() {
            results.entry((duel.name.get(self.language), duel.strength)).or_default().push(duel.result);
        }
        let mut rows = Vec::new();
        for ((name, strength), results) in results {
            let count = |wanted| results.iter().filter(|&&result| result == wanted).count();
            let [won, drawn, lost] = [DuelResult::Won, DuelResult::Drawn, DuelResult::Lost].map(count);
            rows.push((
                format!("{name} · {}", words::strength(self.language, strength)),
                self.language.fill("statistics.record", &[&won, &drawn, &lost]),
            ));
        }
        Table { icon: Icon::Computer, title: self.language.say("statistics.computer"), rows }
    }

    /// `None` if nothing in the pack has been won.
    fn pack(&self, pack: &PackInfo) -> Option<Table> {
        let mut rows = Vec::new();
        for info in pack.levels().filter(|info| ![DAILY_ID, ARCADE].contains(&info.script.id.as_str())) {
            // A game for two has a record instead, unless it is a puzzle.
            if info.level.traits.is_solo() || info.level.traits.opponent.is_some() {
                for (contest, best) in self.progress.results_of(&info.script.id) {
                    rows.push(self.result(info, contest, best));
                }
            }
        }
        (!rows.is_empty()).then(|| Table {
            icon: Icon::Trophy,
            title: pack.name.get(self.language).into(),
            rows,
        })
    }

    /// For the custom board as it is now set up. `None` if that has not been won.
    fn custom(&self, custom: &CustomLink) -> Option<Table> {
        let score = self.progress.highest_score(&custom.script().id)?;
        let rows = vec![(format!("{} × {}", custom.rows, custom.cols), score.to_string())];
        Some(Table { icon: Icon::Sliders, title: self.language.say("custom.title"), rows })
    }

    fn result(&self, info: &LevelInfo, contest: &Contest, best: &Best) -> (String, String) {
        let language = self.language;
        let mut label = vec![info.level.name.get(language).to_owned()];
        for option in info.level.options.iter().filter(|option| contest.options.contains_key(&option.id)) {
            label.extend(option.choice(&contest.options).map(|choice| choice.name.get(language).to_owned()));
        }
        label.extend(contest.modifiers.iter().map(|id| words::modifier(language, Some(self.catalog), id)));
        if contest.assisted {
            label.push(language.say("result.assisted"));
        }
        let figures = match best.moves {
            _ if info.level.traits.has_score => format!("{} · {}", best.score, best.time),
            Some(moves) => format!("{} · {}", language.fill("goal.moves", &[&moves]), best.time),
            None => best.time.to_string(),
        };
        (label.join(" · "), figures)
    }
}

pub struct Statistics;

impl Screen for Statistics {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let page = ui.page("statistics", &ui.text("menu.statistics"));
        if page.left {
            context.back();
        }
        let Some(catalog) = context.catalog() else { return ui.placeholder(page.body, "common.loading") };
        let report = Report { progress: &context.progress, catalog: &catalog, language: ui.canvas.language };
        let mut tables =
            vec![report.campaign(), report.daily(context.today()), report.against_the_computer()];
        tables.extend(report.arcade());
        tables.extend(
            catalog.packs.iter().filter(|pack| pack.id != CAMPAIGN).filter_map(|pack| report.pack(pack)),
        );
        tables.extend(report.custom(&context.settings.custom));

        // Each table goes under the column that is shortest so far.
        let mut columns = page.body.table(1, if ui.is_narrow() { 1 } else { 2 }, GAP);
        let mut cards = Vec::new();
        for table in &tables {
            columns.sort_by(|one, other| one.y.total_cmp(&other.y).then(one.x.total_cmp(&other.x)));
            cards.push(Rect { h: table.height(), ..columns[0] });
            columns[0].y += table.height() + GAP;
        }
        let height = cards.iter().map(|card| card.bottom() - page.body.y).fold(0.0, f32::max);
        ui.scroll("statistics", page.body, height, |ui, content| {
            for (table, card) in tables.iter().zip(cards) {
                table.draw(ui, card.moved(0.0, content.y - page.body.y));
            }
        });
    }
}

//! The daily board: a calendar of the days won, the streak, and the twist of the day that is picked.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::context::Context;
use crate::app::gallery_route::GalleryRoute;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Control, Ui};
use crate::library::daily::{self, DAILY_ID};
use crate::rules::Level;
use crate::scene::{Color, Icon, Rect, TextStyle};

const FLAME: Color = Color::hex(0xf5761a);

pub struct Calendar {
    /// As it was at the last frame.
    today: Date,
    picked: Date,
    /// The first day of the month that is shown.
    month: Date,
}

impl Calendar {
    pub fn new(context: &Context) -> Self {
        let today = context.today();
        Self { today, picked: today, month: today.first_of_month() }
    }

    /// A player who had today's board picked gets the new day's.
    fn follow_the_date(&mut self, context: &Context) {
        let was_today = std::mem::replace(&mut self.today, context.today());
        if self.today != was_today && (self.picked == was_today || self.picked > self.today) {
            *self = Self::new(context);
        }
    }

    fn show_month(&mut self, ui: &mut Ui, card: Rect, won: &BTreeSet<Date>, today: Date) {
        ui.canvas.card(card, 20.0);
        let mut room = card.inset(if ui.is_small() { 8.0 } else { 14.0 });
        self.show_month_heading(ui, room.cut_top(42.0), today);
        for (index, slot) in room.cut_top(24.0).table(1, 7, 0.0).into_iter().enumerate() {
            ui.canvas.unspoken_text(
                &ui.text(&format!("weekday.{}", index + 1)),
                slot,
                ui.aside(13.0).bold().centered(),
            );
        }
        let blanks = self.month.weekday().to_monday_zero_offset() as usize;
        let days = self.month.days_in_month() as usize;
        let slots = room.table((blanks + days).div_ceil(7), 7, 3.0);
        for (&slot, day) in slots[blanks..blanks + days].iter().zip(self.month.series(1.day())) {
            self.show_day(ui, slot, day, won.contains(&day), today);
        }
    }

    fn show_month_heading(&mut self, ui: &mut Ui, mut row: Rect, today: Date) {
        let mut step = ui.page_turn();
        if ui.button(row.cut_left(46.0), Button::icon("daily.previous_month", Icon::Prev)) {
            step = -1;
        }
        let next = Button::icon("daily.next_month", Icon::Next).enabled(self.month < today.first_of_month());
        if ui.button(row.cut_right(46.0), next) {
            step = 1;
        }
        self.month = self.month.saturating_add(step.months()).min(today).first_of_month();
        let name = ui.fill(&format!("month.{}", self.month.month()), &[&self.month.year()]);
        ui.canvas.heading(&name, row, ui.body(19.0).bold().centered());
    }

    fn show_day(&mut self, ui: &mut Ui, slot: Rect, day: Date, is_won: bool, today: Date) {
        let number = day.day().to_string();
        if day > today {
            let style = TextStyle::new(15.0, ui.canvas.ink().faded(0.35));
            return ui.canvas.unspoken_text(&number, slot, style.centered());
        }
        let outcome = if is_won { ui.text("spoken.won") } else { String::new() };
        let control =
            Control::button(ui.canvas.language.list([day.to_string(), outcome])).pressed(day == self.picked);
        let response = ui.widget(&day.to_string(), slot, false, control);
        if response.activated {
            self.picked = day;
        }
        ui.focus_ring(response, slot.inset(2.0), 10.0);
        let plain = ui.canvas.ink().faded(if response.hovered { 0.14 } else { 0.06 });
        ui.canvas.rounded(slot, 10.0, if is_won { Color::GOOD } else { plain });
        if day == self.picked {
            ui.canvas.ring(slot.inset(-1.0), 11.0, 3.0, ui.canvas.accent());
        }
        let ink = if is_won { Color::WHITE } else { ui.canvas.ink() };
        ui.canvas.unspoken_text(&number, slot, TextStyle::new(16.0, ink).bold().centered());
        if is_won {
            ui.canvas.icon(Icon::Check, slot.at(1.0, 0.0).moved(-8.0, 8.0), 10.0, Color::WHITE);
        }
        if day == today {
            ui.canvas.disc(
                slot.at(0.5, 1.0).moved(0.0, -5.0),
                5.0,
                if is_won { ink } else { ui.canvas.accent() },
            );
        }
    }

    fn show_picked_day(&self, ui: &mut Ui, context: &mut Context, card: Rect, won: &BTreeSet<Date>) {
        ui.canvas.card(card, 20.0);
        let mut room = card.inset(if ui.is_small() { 10.0 } else { 18.0 });
        let is_today = self.picked == context.today();
        let key = if is_today { "daily.play_today" } else { "daily.play_day" };
        let mut row = room.cut_bottom(52.0);
        let mut start = Button::new(key, Icon::Play).main();
        if let Some(file) = context.games.left_in(DAILY_ID, Some(daily::seed_of(self.picked))) {
            if ui.button(row.cut_left(row.w - 60.0), Button::new("games.continue", Icon::Play).main()) {
                context.continue_game(&file);
            }
            (row, start) = (row.cut_right(52.0), Button::icon("button.new_game", Icon::New));
        }
        if ui.button(row, start.named("button.start")) {
            let launch = context.launch(daily::level(), Some(daily::seed_of(self.picked)));
            context.open(launch);
        }
        room.cut_bottom(6.0);
        let is_tall = room.h > 280.0;
        draw_streak(ui, room.cut_top(if is_tall { 130.0 } else { 44.0 }), won, context.today());
        room.cut_top(if is_tall { 16.0 } else { 4.0 });

        let best = context.progress.best_of_day(self.picked);
        let result = best.map_or(ui.text("daily.not_won"), |best| ui.fill("menu.best_score", &[&best.score]));
        let heading = format!("{} · {result}", self.picked);
        ui.canvas.text(&heading, room.cut_top(26.0), ui.aside(14.0).centered());
        let catalog = context.catalog();
        let mut levels = catalog.iter().flat_map(|catalog| &catalog.packs).flat_map(|pack| pack.levels());
        if let Some(info) = levels.find(|info| info.script.id == DAILY_ID) {
            self.describe_twist(ui, room, &info.level);
        }
    }

    fn describe_twist(&self, ui: &mut Ui, mut room: Rect, level: &Level) {
        let language = ui.canvas.language;
        if let Some(twist) = daily::twist(&level.options, self.picked) {
            ui.lines(&mut room, twist.get(language), ui.body(18.0).bold().centered());
            room.cut_top(8.0);
        }
        let (about, style) = (ui.text("daily.about"), ui.aside(14.0).centered());
        if ui.lines_height(&about, room.w, style) <= room.h {
            ui.lines(&mut room, &about, style);
        }
    }
}

/// For a screen that shows the daily board's date.
pub fn redraw_at_midnight(ui: &mut Ui, context: &Context) {
    ui.redraw_in(daily::seconds_left(context.host.clock.date()) as f64);
}

fn draw_streak(ui: &mut Ui, mut room: Rect, won: &BTreeSet<Date>, today: Date) {
    let streak = daily::streak(won, today);
    let color = if streak > 0 { FLAME } else { ui.canvas.ink().faded(0.25) };
    let current = ui.fill("daily.streak_of", &[&streak]);
    let longest = ui.fill("daily.longest_of", &[&daily::longest_streak(won)]);
    if room.h > 100.0 {
        ui.canvas.text(&longest, room.cut_bottom(20.0), ui.aside(14.0).centered());
        ui.canvas.text(&current, room.cut_bottom(34.0), ui.body(24.0).bold().centered());
        ui.canvas.icon(Icon::Flame, room.center(), 64.0, color);
    } else {
        ui.canvas.icon(Icon::Flame, room.cut_left(38.0).center(), 30.0, color);
        ui.canvas.text(&longest, room.cut_right(room.w * 0.38), ui.aside(13.0).right());
        ui.canvas.text(&current, room, ui.body(18.0).bold());
    }
}

impl Screen for Calendar {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.follow_the_date(context);
        redraw_at_midnight(ui, context);
        let mut page = ui.page("daily", &ui.text("menu.daily"));
        if page.left {
            context.back();
        }
        if let Some(board) = context.daily_scoreboard(self.picked)
            && ui.tool(&mut page, Button::new("scores.title", Icon::Trophy))
        {
            context.open(GalleryRoute::Scores(board));
        }
        let mut month = page
            .body
            .centered(page.body.w.min(880.0), page.body.h.min(if ui.is_narrow() { 640.0 } else { 470.0 }));
        let day;
        if month.h > month.w {
            day = month.cut_bottom(204.0);
            month.cut_bottom(9.0);
        } else {
            day = month.cut_right(month.w * 0.38);
            month.cut_right(12.0);
        }
        let won = context.progress.days_won();
        self.show_month(ui, month, &won, context.today());
        self.show_picked_day(ui, context, day, &won);
    }
}

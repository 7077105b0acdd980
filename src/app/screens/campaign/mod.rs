//! The campaign as a map: a page for each chapter, with its levels along a road.

mod road;

use self::road::{Road, Stop, TALL_SIGN};
use super::level_card::{draw_level_picture, modifiers_tool, show_continue_button, show_edit_button};
use crate::app::context::Context;
use crate::app::route::CAMPAIGN;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Control, Page, Response, Ui};
use crate::library::catalog::{LevelInfo, PackInfo};
use crate::library::progress::Progress;
use crate::scene::{Color, Icon, Rect, TextStyle};
use crate::theme::BACKDROPS;

const LOCKED: Color = Color::hex(0xa9b0bf);

#[derive(Default)]
pub struct CampaignMap {
    /// Until the player turns the page, the chapter with the next level to win.
    chapter: Option<usize>,
}

/// How far the player is with a level or a chapter.
#[derive(Clone, Copy, PartialEq)]
enum Reached {
    Locked,
    Open,
    Won,
}

impl Reached {
    fn of_level(progress: &Progress, pack: &PackInfo, info: &LevelInfo) -> Self {
        if progress.is_won(&info.script.id) {
            Self::Won
        } else if progress.is_unlocked(pack, &info.script.id) {
            Self::Open
        } else {
            Self::Locked
        }
    }

    fn of_chapter(progress: &Progress, pack: &PackInfo, chapter: usize) -> Self {
        let levels = &pack.chapters[chapter].levels;
        let all_are = |standing| levels.iter().all(|info| Self::of_level(progress, pack, info) == standing);
        if all_are(Self::Won) {
            Self::Won
        } else if all_are(Self::Locked) {
            Self::Locked
        } else {
            Self::Open
        }
    }

    fn color(self, ui: &Ui) -> Color {
        match self {
            Self::Locked => LOCKED,
            Self::Open => ui.canvas.accent(),
            Self::Won => Color::GOOD,
        }
    }
}

impl CampaignMap {
    fn current_chapter(&self, progress: &Progress, pack: &PackInfo) -> usize {
        let last = pack.chapters.len().saturating_sub(1);
        let unfinished =
            (0..=last).find(|&chapter| Reached::of_chapter(progress, pack, chapter) != Reached::Won);
        self.chapter.or(unfinished).unwrap_or(last).min(last)
    }

    /// The chapter's name between two arrows.
    fn show_heading(&mut self, ui: &mut Ui, area: Rect, pack: &PackInfo, current: usize) {
        let mut row = area.no_wider_than(420.0);
        let previous = Button::icon("button.previous_page", Icon::Prev).enabled(current > 0);
        if ui.button(row.cut_left(46.0), previous) {
            self.chapter = Some(current - 1);
        }
        let next = Button::icon("button.next_page", Icon::Next).enabled(current + 1 < pack.chapters.len());
        if ui.button(row.cut_right(46.0), next) {
            self.chapter = Some(current + 1);
        }
        let banner = row.padded(7.0, 1.0);
        ui.canvas.card(banner, 14.0);
        let name = ui.fill(
            "campaign.chapter",
            &[&(current + 1), &pack.chapters[current].name.get(ui.canvas.language)],
        );
        ui.canvas.text(&name, banner.padded(10.0, 0.0), ui.body(18.0).bold().centered());
    }

    /// A numbered dot for each chapter.
    fn show_chapters(
        &mut self,
        ui: &mut Ui,
        progress: &Progress,
        area: Rect,
        pack: &PackInfo,
        current: usize,
    ) {
        let count = pack.chapters.len();
        for (index, slot) in
            area.no_wider_than(48.0 * count as f32).table(1, count, 0.0).into_iter().enumerate()
        {
            let name = pack.chapters[index].name.get(ui.canvas.language);
            let response = ui.widget(name, slot, false, Control::button(name).pressed(index == current));
            let standing = Reached::of_chapter(progress, pack, index);
            let size = slot.w.min(slot.h) * if index == current { 1.0 } else { 0.8 };
            let color = if index == current { ui.canvas.ink() } else { standing.color(ui) };
            let face = ui.raised(slot.centered(size - 3.0, size), size, color, response);
            ui.canvas.text(
                &(index + 1).to_string(),
                face,
                TextStyle::new(15.0, Color::WHITE).bold().centered(),
            );
            if response.activated {
                self.chapter = Some(index);
            }
        }
    }
}

fn show_star_count(ui: &mut Ui, page: &mut Page, progress: &Progress, pack: &PackInfo) {
    let earned: usize = pack.levels().map(|info| progress.stars(&info.script.id)).sum();
    let all: usize = pack.levels().map(|info| info.level.stars.len()).sum();
    let (width, count) =
        if ui.is_narrow() { (84.0, earned.to_string()) } else { (130.0, format!("{earned} / {all}")) };
    let words = ui.fill("spoken.stars", &[&earned, &all]);
    ui.chip(page.tools.cut_right(width).padded(2.0, 5.0), (Icon::Star, Color::GOLD), &count, &words);
}

fn show_road(ui: &mut Ui, context: &mut Context, area: Rect, pack: &PackInfo, chapter: usize) {
    let levels = &pack.chapters[chapter].levels;
    let first_number = 1 + pack.chapters[..chapter].iter().map(|earlier| earlier.levels.len()).sum::<usize>();
    let standings: Vec<_> =
        levels.iter().map(|info| Reached::of_level(&context.progress, pack, info)).collect();
    let reached = standings.iter().filter(|&&standing| standing != Reached::Locked).count();
    let is_finished = standings.last() == Some(&Reached::Won);
    let next = standings.iter().position(|&standing| standing == Reached::Open).unwrap_or(0);

    let road = Road::through(area, ui.canvas.bounds(), levels.len());
    road.draw(ui, reached + usize::from(is_finished));
    for (index, (stop, info)) in road.stops.iter().zip(levels).enumerate() {
        let standing = standings[index];
        let control = Control::button(info.level.name.get(ui.canvas.language));
        let response = if standing == Reached::Locked {
            ui.disabled_widget(&info.script.id, stop.area(), control)
        } else {
            ui.widget(&info.script.id, stop.area(), index == next, control)
        };
        draw_sign(ui, stop, info, standing);
        draw_marker(ui, stop, first_number + index, standing, response);
        if standing != Reached::Locked {
            let row = Rect::around(stop.marker.at(0.5, 1.0).moved(0.0, 3.0), 66.0, 22.0);
            ui.canvas.pill(row, ui.canvas.paper());
            ui.stars(
                row.padded(4.0, 2.0),
                context.progress.stars(&info.script.id),
                info.level.stars.len().min(5),
            );
        }
        if response.activated {
            context.start(info.script.clone());
        }
        if standing != Reached::Locked {
            show_edit_button(ui, context, stop.buttons[1], info);
            show_continue_button(
                ui,
                context,
                stop.buttons[0],
                &info.script.id,
                info.level.name.get(ui.canvas.language),
            );
        }
    }
}

fn draw_marker(ui: &mut Ui, stop: &Stop, number: usize, standing: Reached, response: Response) {
    let marker = stop.marker;
    if standing == Reached::Open {
        ui.canvas.glow(marker.inset(-9.0), marker.w, 10.0, Color::GOLD);
    }
    ui.canvas.pill(marker.inset(-4.0), Color::WHITE);
    let face = ui.raised(marker, marker.w, standing.color(ui), response);
    let style = TextStyle::new(marker.w * 0.42, Color::WHITE).bold().centered();
    ui.canvas.text(&number.to_string(), face, style);
    if standing == Reached::Locked {
        let corner = marker.at(0.88, 0.86);
        ui.canvas.disc(corner, 24.0, ui.canvas.soft_ink());
        ui.canvas.icon(Icon::Lock, corner, 14.0, Color::WHITE);
    }
}

/// The level's board and name. The name goes under the board, or on a low sign beside it. A small
/// sign has only the name.
fn draw_sign(ui: &mut Ui, stop: &Stop, info: &LevelInfo, standing: Reached) {
    let sign = stop.sign;
    if standing == Reached::Locked {
        ui.canvas.rounded(sign, 14.0, ui.canvas.paper().faded(0.88));
    } else {
        ui.canvas.card(sign, 14.0);
    }
    let mut room = sign.inset(7.0);
    let mut label = if sign.h >= TALL_SIGN {
        room.cut_bottom(24.0)
    } else if sign.w >= 150.0 {
        room.cut_right(room.w * 0.55).padded(3.0, 0.0)
    } else {
        room.cut_right(room.w)
    };
    if standing != Reached::Locked && label.contains(stop.buttons[1]) {
        label.cut_top(26.0);
    }
    let style = if standing == Reached::Locked { ui.aside(14.0) } else { ui.body(14.0) };
    ui.canvas.paragraph(info.level.name.get(ui.canvas.language), label, style.bold().centered());
    if room.w > 0.0 {
        draw_level_picture(ui, room, info, if standing == Reached::Locked { 0.45 } else { 1.0 });
    }
}

impl Screen for CampaignMap {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let catalog = context.catalog();
        let title = ui.text("menu.campaign");
        let Some(pack) = catalog.as_ref().and_then(|catalog| catalog.pack(CAMPAIGN)) else {
            let page = ui.page("loading", &title);
            if page.left {
                context.back();
            }
            return ui.placeholder(page.body, "common.loading");
        };
        let turn = ui.page_turn();
        if turn != 0 {
            self.chapter =
                Some(self.current_chapter(&context.progress, pack).saturating_add_signed(turn as isize));
        }
        let current = self.current_chapter(&context.progress, pack);

        ui.canvas.backdrop(
            pack.chapters[current].levels[0].level.backdrop.as_deref().or(BACKDROPS.get(current).copied()),
        );
        let mut page = ui.page_over_backdrop("levels", &title);
        if page.left {
            context.back();
        }
        modifiers_tool(ui, &mut page, context);
        show_star_count(ui, &mut page, &context.progress, pack);
        let (heading, dots) = if ui.is_short() && !ui.is_narrow() {
            let [heading, dots] = page.body.cut_bottom(42.0).columns(16.0);
            (heading, dots)
        } else {
            (page.body.cut_top(44.0), page.body.cut_bottom(42.0))
        };
        show_road(ui, context, page.body.padded(0.0, 6.0), pack, current);
        self.show_heading(ui, heading, pack, current);
        self.show_chapters(ui, &context.progress, dots, pack, current);
    }

    fn resume(&mut self, _context: &mut Context) {
        self.chapter = None;
    }
}

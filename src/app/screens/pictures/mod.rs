//! The screen on which a theme is made of the player's photos. What it edits is in `crate::editor::photos`.

mod cropping;
mod order;
mod refusals;
mod samples;
mod stage;
mod style_rows;
#[cfg(test)]
mod tests;
mod wall;

use std::path::Path;
use std::sync::Arc;

use self::cropping::Cropping;
use self::order::{Order, WayOut};
use self::samples::Samples;
use crate::app::context::Context;
use crate::app::input::Input;
use crate::app::route::{Pictures, Route, Wanted, Wearer};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Tone, Ui};
use crate::editor::photos::{ENOUGH_PHOTOS, Intake, PhotoTheme, Style, levels};
use crate::library::custom::fresh_seed;
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::Origin;
use crate::scene::{Icon, Rect};
use crate::theme::Art;

pub struct PicturesScreen {
    theme: PhotoTheme,
    wearer: Option<Wearer>,
    intake: Intake,
    samples: Samples,
    cropping: Option<Cropping>,
    /// It is taken once the photos that are on their way have come.
    way_out: Option<WayOut>,
}

impl PicturesScreen {
    pub fn new(Pictures { theme, wearer }: Pictures) -> Self {
        Self {
            theme,
            wearer,
            intake: Intake::default(),
            samples: Samples::default(),
            cropping: None,
            way_out: None,
        }
    }

    /// A new theme that starts with this photo.
    pub fn for_photo(path: &Path, context: &mut Context) -> Self {
        let mut screen =
            Self::new(Pictures { theme: PhotoTheme::new(&context.home, Style::default()), wearer: None });
        screen.take_file(path, context);
        screen
    }

    fn show_page(&mut self, ui: &mut Ui, context: &Context) -> Option<Order> {
        let background = self.samples.background(&self.theme);
        let usual = std::mem::replace(&mut ui.canvas.theme, background);
        let scene = self.wearer.as_ref().and_then(|wearer| wearer.backdrop.clone());
        ui.canvas.big_art(scene.map_or(Art::Background, Art::Backdrop), ui.canvas.bounds());
        ui.canvas.theme = usual;

        let title = if ui.is_small() { String::new() } else { ui.text("pictures.title") };
        let page = ui.page_over_backdrop("pictures", &title);
        let mut orders =
            vec![page.left.then_some(Order::Leave(WayOut::Back)), self.show_tools(ui, page.tools)];
        let mut body = page.body;
        let panel = if ui.is_narrow() {
            let panel = body.cut_bottom(style_rows::HEIGHT + 20.0);
            body.cut_bottom(8.0);
            panel
        } else {
            let panel = body.cut_right(if ui.is_short() { 290.0 } else { 330.0 });
            body.cut_right(12.0);
            Rect { h: panel.h.min(style_rows::HEIGHT + 20.0), ..panel }
        };
        ui.canvas.rounded(body, 18.0, ui.canvas.paper().faded(0.8));
        let mut body = body.inset(10.0);
        let note = body.cut_top(44.0);
        body.cut_top(6.0);
        if self.theme.list().photos.is_empty() && self.intake.count() == 0 {
            orders.push(wall::show_empty(ui, body.union(note)));
        } else {
            orders.push(self.show_note(ui, context, note));
            orders.push(wall::show(ui, body, &self.theme, &mut self.samples, self.wearer.as_ref()));
        }
        ui.canvas.card(panel, 18.0);
        orders.push(style_rows::show(ui, panel.inset(10.0), self.theme.list()).map(Order::Edit));
        orders.into_iter().flatten().next()
    }

    fn show_tools(&self, ui: &mut Ui, mut bar: Rect) -> Option<Order> {
        let has_photos = !self.theme.list().photos.is_empty() || self.intake.count() > 0;
        let mut tools = vec![
            (Button::new("button.undo", Icon::Undo).toned(Tone::Quiet, !self.theme.can_undo()), Order::Undo),
            (Button::new("button.redo", Icon::Redo).toned(Tone::Quiet, !self.theme.can_redo()), Order::Redo),
            (Button::new("pictures.add", Icon::Plus), Order::Add),
        ];
        if self.wearer.is_some() {
            tools.push((
                Button::new("button.done", Icon::Check).toned(Tone::Chosen, true),
                Order::Leave(WayOut::Back),
            ));
        } else {
            let level = Button::new("pictures.level", Icon::Edit).enabled(has_photos);
            let play = Button::new("editor.play", Icon::Play).toned(Tone::Chosen, true).enabled(has_photos);
            tools.extend([(level, Order::Leave(WayOut::NewLevel)), (play, Order::Leave(WayOut::Play))]);
        }
        let row = bar.cut_right(bar.w.min(tools.len() as f32 * 116.0));
        let mut order = None;
        for (slot, (button, asked)) in row.table(1, tools.len(), 5.0).into_iter().zip(tools) {
            if ui.button(slot, button.stacked(slot.w < 96.0)) {
                order = Some(asked);
            }
        }
        order
    }

    /// The line above the tiles, which says what is going on or what to do next.
    fn show_note(&self, ui: &mut Ui, context: &Context, mut line: Rect) -> Option<Order> {
        let (count, waiting) = (self.theme.list().photos.len(), self.intake.count());
        let stops = waiting > 0 && ui.button(line.cut_right(96.0), Button::new("pictures.stop", Icon::Close));
        let chosen = context.forced_theme.as_ref().or(context.settings.theme.as_ref());
        let pieces = self.wearer.as_ref().and_then(|wearer| wearer.kinds);
        let note = match pieces {
            _ if waiting > 0 => ui.fill("pictures.adding", &[&waiting]),
            _ if chosen.is_some_and(|chosen| *chosen != self.theme.id()) => ui.text("pictures.other_theme"),
            Some(kinds) => ui.fill("pictures.kinds_of_piece", &[&kinds]),
            None if count < ENOUGH_PHOTOS => ui.fill("pictures.add_more", &[&(ENOUGH_PHOTOS - count)]),
            None => ui.text("pictures.how_to_crop"),
        };
        ui.canvas.paragraph(&note, line, ui.body(14.0).bold().centered());
        stops.then_some(Order::Stop)
    }

    fn obey(&mut self, order: Order, context: &mut Context) -> Result<(), Problem> {
        self.save_crop()?;
        match order {
            Order::Edit(edit) => self.theme.edit(edit)?,
            Order::SaveCrop => {}
            Order::Undo => self.theme.undo()?,
            Order::Redo => self.theme.redo()?,
            Order::Add => context.open(Route::Pick(Wanted::Pictures)),
            Order::Stop => self.intake.stop(),
            Order::Crop(id) => self.cropping = Some(Cropping::new(id)),
            Order::Close => self.cropping = None,
            Order::Leave(way) => self.way_out = Some(way),
        }
        Ok(())
    }

    fn save_crop(&mut self) -> Result<(), Problem> {
        self.cropping.as_mut().and_then(Cropping::take_edit).map_or(Ok(()), |edit| self.theme.edit(edit))
    }

    fn leave(&self, way: WayOut, context: &mut Context) {
        context.rescan();
        if way == WayOut::Back {
            return context.back();
        }
        let has_photos = !self.theme.list().photos.is_empty();
        let Some(level) = levels::new_level(&self.theme, context.language()).ok().filter(|_| has_photos)
        else {
            return;
        };
        if way == WayOut::NewLevel {
            return context.replace(level);
        }
        let launch = Launch::new(Arc::new(level.script().clone().into()), fresh_seed());
        context.open(launch.map(|launch| Launch { origin: Origin::Scratch, from_editor: true, ..launch }));
    }
}

fn read_shortcuts(ui: &mut Ui) -> Option<Order> {
    ui.take(|input| match input {
        Input::Command('z') => Some(Order::Undo),
        Input::Command('y') => Some(Order::Redo),
        _ => None,
    })
}

impl Screen for PicturesScreen {
    fn attend(&mut self, context: &mut Context) {
        self.intake.go_on(&mut self.theme, &context.host.jobs);
    }

    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        // Its photo may have been removed, here or in another window.
        self.cropping.take_if(|cropping| self.theme.list().index_of(cropping.id()).is_none());
        let (is_covered, is_busy) = (ui.inert, self.intake.count() > 0);
        let has_refusals = !is_busy && !self.intake.refused.is_empty();
        ui.inert |= has_refusals || self.cropping.is_some();
        let mut order = self.show_page(ui, context);
        ui.inert = is_covered;
        if is_covered {
            return;
        }
        if let Some(cropping) = &mut self.cropping {
            order = cropping.show(ui, &self.theme, &mut self.samples, self.wearer.as_ref());
        } else if has_refusals && refusals::show(ui, &self.intake.refused) {
            self.intake.refused.clear();
        }
        if let Some(order) = order.or_else(|| read_shortcuts(ui)) {
            let done = self.obey(order, context);
            context.warn_if_failed(done);
            ui.redraw_in(0.0);
        }
        if let Some(way) =
            self.way_out.take_if(|_| self.intake.count() == 0 && self.intake.refused.is_empty())
        {
            self.leave(way, context);
        }
    }

    /// It takes every file, so that a video among a hundred photos is one line in the list of refusals.
    fn take_file(&mut self, path: &Path, context: &mut Context) -> bool {
        self.intake.receive(path, context.platform.is_web_page(), &mut self.theme);
        self.attend(context);
        true
    }

    fn suspend(&mut self) {
        // A window tries a write that fails again by itself.
        self.save_crop().ok();
    }

    fn resume(&mut self, context: &mut Context) {
        let caught_up = self.theme.catch_up();
        context.warn_if_failed(caught_up);
    }
}

impl Drop for PicturesScreen {
    fn drop(&mut self) {
        self.suspend();
    }
}

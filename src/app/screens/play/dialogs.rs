//! What covers a game: the pause, its result, or a script's failure.

use std::f32::consts::TAU;

use super::Play;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::Route;
use crate::app::ui::{Button, Tone, Ui};
use crate::content::Script;
use crate::library::custom::DAILY_ID;
use crate::players::SolutionTask;
use crate::replay::{Meta, Origin, Replay};
use crate::rules::{Action, Rng, Status};
use crate::scene::{Color, Icon, Point, Rect, ease_out, pop_in};

/// Lets the last pair finish popping.
const RESULT_DELAY: f64 = 0.5;
/// Seconds within which a second press of New game leaves a game in progress.
const SECOND_PRESS: f64 = 4.0;

pub(super) enum Dialog {
    Fault,
    Pause,
    /// With the time at which it appeared.
    Result(f64),
}

impl Play {
    pub(super) fn dialog(&self, ui: &mut Ui) -> Option<Dialog> {
        if self.session.referee().fault().is_some() {
            return Some(Dialog::Fault);
        }
        // A game for two shows its result beside the board, which is what its players want to see.
        let Some(ending) = self.ending.as_ref().filter(|_| self.session.state().turn.is_none()) else {
            return self.hides_board().then_some(Dialog::Pause);
        };
        let shown = ending.at + RESULT_DELAY;
        ui.animate(shown, 0.0);
        (ui.now >= shown).then_some(Dialog::Result(shown))
    }

    pub(super) fn show_dialog(&mut self, dialog: Dialog, ui: &mut Ui, context: &mut Context) {
        match dialog {
            Dialog::Fault => self.show_fault(ui, context),
            Dialog::Pause => self.show_pause(ui, context),
            Dialog::Result(shown) => self.show_result(ui, context, shown),
        }
    }

    pub(super) fn next_level(&self, context: &mut Context) -> Option<Script> {
        let (catalog, id) = (context.catalog()?, &self.session.referee().bundle().level.id);
        let pack = catalog.packs.iter().find(|pack| pack.levels().any(|info| info.script.id == *id))?;
        let next = pack.levels().skip_while(|info| info.script.id != *id).nth(1)?;
        let same_game = next.level.spec.name == self.session.referee().level().spec.name;
        (same_game && self.ranked && id != DAILY_ID && context.progress.is_unlocked(pack, &next.script.id))
            .then(|| next.script.clone())
    }

    fn show_fault(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog("fault", &ui.text("trouble.script"), 640.0, 320.0);
        let [retry, exit] = room.cut_bottom(44.0).no_wider_than(380.0).columns(10.0);
        if let Some(fault) = self.session.referee().fault() {
            ui.problem(room.padded(0.0, 8.0), fault);
        }
        self.retry_button(ui, context, retry, Tone::Plain);
        if ui.button(exit, Button::new("button.exit", Icon::Exit).main()) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn show_pause(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog("pause", &ui.text("pause.title"), 400.0, 352.0);
        let is_dealt = self.session.state().turn.is_none();
        if is_dealt {
            let seed = ui.fill("pause.seed", &[&self.session.referee().seed()]);
            ui.canvas.text(&seed, room.cut_bottom(24.0).moved(0.0, 8.0), ui.aside(13.0).centered());
        }
        if ui.button(room.cut_top(58.0), Button::new("button.resume", Icon::Play).main())
            || ui.key(KeyCode::Escape)
            || ui.typed("p")
        {
            self.session.set_paused(false);
        }
        room.cut_top(12.0);
        let slots = room.table(3, 2, 10.0);
        if is_dealt {
            self.restart_buttons(ui, context, slots[0], slots[1]);
        } else {
            self.new_game_button(ui, context, Rect { w: room.w, ..slots[0] }, Tone::Plain);
        }
        if ui.button(slots[2], Button::new("menu.settings", Icon::Settings)) {
            context.open(Route::Settings);
        }
        if ui.button(slots[3], Button::new("menu.help", Icon::Help)) {
            context.open(Route::Help);
        }
        if ui.button(
            slots[4],
            Button::new("button.give_up", Icon::Flag).enabled(!self.session.is_computers_turn()),
        ) {
            self.session.set_paused(false);
            self.session.act(Action::Resign);
        }
        if ui.button(slots[5], Button::new("button.exit", Icon::Exit)) {
            context.back();
        }
    }

    fn restart_buttons(&mut self, ui: &mut Ui, context: &mut Context, same: Rect, new: Rect) {
        self.retry_button(ui, context, same, Tone::Plain);
        self.new_game_button(ui, context, new, Tone::Plain);
    }

    fn retry_button(&self, ui: &mut Ui, context: &mut Context, rect: Rect, tone: Tone) {
        if ui.button(rect, Button::new("button.retry", Icon::Retry).toned(tone, true)) {
            self.restart(true, context);
        }
    }

    pub(super) fn new_game_button(&mut self, ui: &mut Ui, context: &mut Context, rect: Rect, tone: Tone) {
        let key = if self.session.state().turn.is_none() {
            "button.new_game"
        } else if self.session.referee().level().start.move_limit.is_some() {
            "button.try_again"
        } else {
            "button.start"
        };
        if !(ui.button(rect, Button::new(key, Icon::New).toned(tone, true)) || ui.typed("n")) {
            return;
        }
        let state = self.session.state();
        let is_at_stake = state.moves > 0 && !state.is_over() && !self.session.is_paused();
        if is_at_stake
            && self.asked_to_leave.replace(ui.now).is_none_or(|asked| ui.now - asked > SECOND_PRESS)
        {
            context.toast(ui.text("toast.press_again"));
        } else {
            self.restart(false, context);
        }
    }

    fn show_result(&mut self, ui: &mut Ui, context: &mut Context, shown: f64) {
        let won = self.session.state().status() == Status::Won;
        let level = self.session.referee().level();
        let star_count = if won && level.modifiers.is_empty() { level.stars.len().min(5) } else { 0 };
        let pace = if context.settings.reduced_motion { 0.0 } else { 1.0 };
        let opacity = ease_out(ui.animate(shown, 0.2 * pace));
        ui.canvas.set_opacity(if pace == 0.0 { 1.0 } else { opacity });
        let (layer, title) = if won { ("won", "result.title_won") } else { ("lost", "result.title_lost") };
        let mut room = ui.dialog(layer, &ui.text(title), 460.0, if star_count > 0 { 496.0 } else { 410.0 });
        let (level, state) = (self.session.referee().level(), self.session.state());
        let reason = state.outcome.as_ref().map(|outcome| outcome.reason().sentence(ui.canvas.language));
        ui.canvas.text(
            &reason.unwrap_or_default(),
            room.cut_top(18.0).moved(0.0, -8.0),
            ui.aside(15.0).centered(),
        );
        if star_count > 0 {
            let row = room.cut_top(86.0).no_wider_than(78.0 * star_count as f32);
            for (index, mut slot) in row.table(1, star_count, 0.0).into_iter().enumerate() {
                ui.canvas.text(
                    &level.stars[index].to_string(),
                    slot.cut_bottom(18.0),
                    ui.aside(12.0).centered(),
                );
                let lit = ui.animate(shown + pace * (0.15 + 0.22 * index as f64), 0.3 * pace);
                ui.star(slot, if index < level.stars_earned(state) { pop_in(lit) } else { 0.0 });
            }
        }
        room.cut_top(6.0);
        self.show_figures(ui, context, room.cut_top(96.0));
        self.show_ways_on(ui, context, room, won);
        ui.canvas.set_opacity(1.0);
        if won && pace > 0.0 {
            let progress = ui.animate(shown, 1.7);
            confetti(ui, progress);
        }
    }

    fn show_figures(&self, ui: &mut Ui, context: &Context, mut room: Rect) {
        let (referee, state) = (self.session.referee(), self.session.state());
        let modifiers: Vec<_> = referee.bundle().modifiers.iter().map(|script| script.id.clone()).collect();
        let best = context
            .progress
            .best(&referee.bundle().level.id, &modifiers, self.is_assisted())
            .filter(|_| self.ranked);
        let best = best.map_or("–".into(), |best| best.score.to_string());
        let figures = [
            ("hud.score", state.score.to_string()),
            ("result.time", state.now.to_string()),
            ("result.best", best),
        ];
        for (mut slot, (key, value)) in room.cut_top(62.0).table(1, 3, 8.0).into_iter().zip(figures) {
            ui.canvas.rounded(slot, 12.0, ui.canvas.ink().faded(0.06));
            ui.canvas.text(&ui.text(key), slot.cut_top(24.0).moved(0.0, 3.0), ui.aside(13.0).centered());
            ui.canvas.text(&value, slot.padded(6.0, 0.0).moved(0.0, -2.0), ui.body(24.0).bold().centered());
        }
        let remarks = [
            self.ending
                .as_ref()
                .filter(|ending| ending.is_new_best && self.ranked)
                .map(|_| ui.text("result.new_best")),
            (!self.ranked && state.status() == Status::Won).then(|| ui.text("result.unranked")),
            self.is_assisted().then(|| ui.text("result.assisted")),
            self.ghost.as_ref().map(|ghost| ui.text(super::race::verdict(ghost, state))),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let style = crate::scene::TextStyle::new(15.0, ui.canvas.accent().darker(0.15));
        ui.canvas.text(&remarks.join("  ·  "), room, style.bold().centered());
    }

    fn show_ways_on(&mut self, ui: &mut Ui, context: &mut Context, mut room: Rect, won: bool) {
        let next = self.next_level(context).filter(|_| won);
        let main = room.cut_top(54.0);
        room.cut_top(9.0);
        let slots = room.table(3, 2, 8.0);
        if let Some(next) = next {
            if ui.button(main, Button::new("button.next_level", Icon::Play).main()) {
                let launch = context.launch(next, None);
                context.replace(launch);
            }
            self.restart_buttons(ui, context, slots[0], slots[1]);
        } else if won && self.session.referee().bundle().level.id == DAILY_ID {
            // A new game would be the same deal.
            self.retry_button(ui, context, main, Tone::Main);
            self.solution_button(ui, context, Rect { w: room.w, ..slots[0] });
        } else if won {
            self.new_game_button(ui, context, main, Tone::Main);
            self.retry_button(ui, context, Rect { w: room.w, ..slots[0] }, Tone::Plain);
        } else {
            self.retry_button(ui, context, main, Tone::Main);
            self.solution_button(ui, context, slots[0]);
            self.new_game_button(ui, context, slots[1], Tone::Plain);
        }
        if ui.button(slots[2], Button::new("button.watch", Icon::Replay)) {
            context.open(Route::Watch(self.replay()));
        }
        if ui.button(slots[3], Button::new("button.share", Icon::Share)) {
            context.open(Route::Share(self.replay()));
        }
        let can_undo = self.session.referee().check(Action::Undo).is_ok();
        if can_undo && (ui.button(slots[4], Button::new("button.undo", Icon::Undo)) || ui.typed("u")) {
            self.session.act(Action::Undo);
        }
        let exit = if can_undo { slots[5] } else { Rect { w: room.w, ..slots[4] } };
        if ui.button(exit, Button::new("button.exit", Icon::Exit)) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn solution_button(&mut self, ui: &mut Ui, context: &Context, rect: Rect) {
        let key = if self.solving.is_some() { "button.thinking" } else { "button.solution" };
        if ui.button(rect, Button::new(key, Icon::Eye)) && self.solving.is_none() {
            self.solving = Some(context.host.jobs.start(SolutionTask::of(self.session.referee())));
        }
    }
}

fn confetti(ui: &mut Ui, progress: f32) {
    const COLORS: [u32; 5] = [0xffc02e, 0xff6b8b, 0x4fc3f7, 0x6fd98a, 0xb58cf5];
    let (bounds, mut rng) = (ui.canvas.bounds(), Rng::for_search(1));
    let mut share = || rng.below(1000) as f32 / 1000.0;
    for piece in 0..if progress < 1.0 { 60 } else { 0 } {
        let (inward, rise) = (share() * 0.55, 1.6 + share() * 2.0);
        let across = inward * ease_out(progress);
        let x = if piece % 2 == 0 { across } else { 1.0 - across };
        let center = Point::new(
            bounds.w * x,
            bounds.h * (0.95 - rise * progress * (1.0 - progress) + 0.15 * progress),
        );
        let (icon, color) =
            (if piece % 3 == 0 { Icon::Heart } else { Icon::Star }, Color::hex(COLORS[piece % COLORS.len()]));
        ui.canvas.icon_turned(
            icon,
            center,
            24.0,
            0.5 + share() * 0.5,
            (share() - 0.5) * 2.0 * TAU * progress,
            color,
        );
    }
}

//! The card that ends a game for one.

use super::command::Command;
use super::controls::Controls;
use super::ending::{Assistance, Ending, Verdict};
use super::offer::{Offer, show_offers, show_row};
use super::race;
use super::tally::Tally;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screens::words;
use crate::app::ui::{Button, Tone, Ui};
use crate::library::daily::DAILY_ID;
use crate::players::can_solve;
use crate::replay::Timeline;
use crate::rules::Action;
use crate::scene::{Icon, Rect, TextStyle, ease_out};

const MAIN_HEIGHT: f32 = 54.0;
const QUIET_HEIGHT: f32 = 46.0;
const GAP: f32 = 10.0;

pub struct ResultCard<'a> {
    pub controls: Controls<'a>,
    pub ending: &'a Ending,
    pub tally: &'a mut Tally,
    pub ghost: Option<&'a Timeline>,
}

impl ResultCard<'_> {
    pub fn show(self, ui: &mut Ui, context: &mut Context) -> Option<Command> {
        let (referee, ending) = (self.controls.session.referee(), self.ending);
        if !context.settings.reduced_motion {
            let opacity = ease_out(ui.animate(ending.shown_at, 0.2));
            ui.canvas.set_opacity(opacity);
        }
        // A phone that is held sideways has the buttons beside the figures.
        let (width, beside) = if ui.is_short() { (620.0, 280.0) } else { (460.0, 0.0) };
        let text_width = ui.dialog_room_width(width) - beside;
        let reason = words::reason(ui.canvas.language, &referee.level().sides, referee.state());
        let (remarks, reason_style) = (self.remarks(ui), ui.aside(15.0).centered());
        let remark_style = TextStyle::new(15.0, ui.canvas.accent().darker(0.15)).bold().centered();
        let figures_height = ui.lines_height(&reason, text_width, reason_style)
            + self.tally.height(ui)
            + ui.lines_height(&remarks, text_width, remark_style)
            + 34.0;
        let buttons_height =
            if ui.is_short() { 2.0 * MAIN_HEIGHT + GAP } else { MAIN_HEIGHT } + GAP + QUIET_HEIGHT;
        let height = if ui.is_short() {
            figures_height.max(buttons_height)
        } else {
            figures_height + GAP + buttons_height
        };

        let mut room = ui.dialog_around(ending.verdict.layer(), &ui.text(self.title()), width, height);
        let buttons = if ui.is_short() {
            room.cut_right(beside).cut_right(beside - 16.0).centered(beside - 16.0, buttons_height)
        } else {
            room.cut_bottom(buttons_height)
        };
        ui.lines(&mut room, &reason, reason_style);
        room.cut_top(6.0);
        let tally_area = room.cut_top(self.tally.height(ui));
        self.tally.show(ui, context, tally_area, referee, ending);
        ui.canvas.text(&self.time_and_best(ui), room.cut_top(28.0), ui.aside(15.0).centered());
        ui.lines(&mut room, &remarks, remark_style);

        let command = self.show_buttons(ui, context, buttons);
        ui.canvas.set_opacity(1.0);
        command
    }

    fn title(&self) -> &'static str {
        match self.ending.verdict {
            Verdict::Won if self.controls.session.referee().level().traits().has_score => "result.title_won",
            Verdict::Won => "result.solved",
            Verdict::Lost => "result.title_lost",
            Verdict::Drawn => "result.drawn",
        }
    }

    fn time_and_best(&self, ui: &Ui) -> String {
        let referee = self.controls.session.referee();
        let time = format!("{} {}", ui.text("result.time"), referee.state().now);
        match self.ending.best_score.filter(|_| referee.level().traits().has_score) {
            Some(best) => format!("{time}  ·  {} {best}", ui.text("result.best")),
            None => time,
        }
    }

    fn remarks(&self, ui: &Ui) -> String {
        let (ending, referee) = (self.ending, self.controls.session.referee());
        let mut keys = Vec::new();
        if ending.is_new_best {
            keys.push("result.new_best");
        }
        keys.extend(self.ghost.map(|ghost| race::verdict(ghost, referee.state())));
        if ending.verdict == Verdict::Won {
            let has_stars_to_lose = referee.level().stars.len() > 2 && referee.level().modifiers.is_empty();
            keys.extend(ending.assistance.map(|assistance| match assistance {
                _ if !has_stars_to_lose => "result.assisted",
                Assistance::HintsOrUndos => "result.helped",
                Assistance::SawSolution => "result.saw_solution",
            }));
            if !ending.is_ranked {
                keys.push("result.unranked");
            }
        }
        keys.into_iter().map(|key| ui.text(key)).collect::<Vec<_>>().join("  ·  ")
    }

    /// One main button with one other beside it, over a quiet row of what is wanted less often.
    fn show_buttons(&self, ui: &mut Ui, context: &mut Context, mut area: Rect) -> Option<Command> {
        let session = self.controls.session;
        let retry =
            || Offer(Button::new("button.try_again", Icon::Retry).named("button.retry"), Command::Retry);
        let new_game = || Offer::new("button.new_game", Icon::New, Command::NewGame);
        // A new game of the daily board would be the same deal.
        let has_other_deals = session.referee().bundle().level.id != DAILY_ID;
        let mut quiet = Vec::new();
        let (main, beside) = if self.ending.verdict == Verdict::Won {
            let main = match self.ending.next_level(session, context) {
                _ if self.controls.from_editor => Offer::exit(true),
                Some(_) => Offer::new("button.next_level", Icon::Play, Command::NextLevel),
                None if has_other_deals => new_game(),
                None => retry(),
            };
            (main, Offer::new("button.race_best", Icon::Race, Command::RaceBest))
        } else {
            if session.check(Action::Undo).is_ok() {
                quiet.push(self.controls.undo(ui, false));
            }
            if can_solve(session.referee().level()) {
                quiet.push(Offer::solution(self.controls.is_solving));
                (retry(), new_game())
            } else {
                (new_game(), retry())
            }
        };
        quiet.push(Offer::new("button.watch", Icon::Replay, Command::Watch));
        quiet.push(Offer::new("button.share", Icon::Share, Command::Share));
        if main.1 != Command::Exit {
            quiet.push(Offer::exit(self.controls.from_editor));
        }

        let quiet_row = area.cut_bottom(QUIET_HEIGHT).no_wider_than(76.0 * quiet.len() as f32);
        area.cut_bottom(GAP);
        let slots = if ui.is_short() {
            area.table(2, 1, GAP)
        } else {
            let second = area.cut_right(area.w * 0.42);
            vec![Rect { w: area.w - GAP, ..area }, second]
        };
        let quiet =
            quiet.into_iter().map(|Offer(button, command)| Offer(button.toned(Tone::Quiet, true), command));
        let command =
            show_offers(ui, &slots, [main.main(), beside]).or(show_row(ui, quiet_row, quiet.collect()));
        if ui.key(KeyCode::Escape) {
            return Some(Command::Exit);
        }
        if ui.typed("n") {
            return Some(Command::NewGame);
        }
        command.or_else(|| self.controls.read_keys(ui))
    }
}

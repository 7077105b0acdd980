//! The card that ends a game for one.

use super::command::Command;
use super::controls::Controls;
use super::ending::{Assistance, Ending, Verdict};
use super::ghost;
use super::offer::{Offer, show_offers, show_row};
use super::tally::Tally;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screens::words;
use crate::app::ui::{Button, Tone, Ui};
use crate::level::{Gestures, Ranking};
use crate::library::daily::DAILY_ID;
use crate::model::Action;
use crate::room::Rerun;
use crate::scene::{Icon, Rect, TextStyle, ease_out};

const MAIN_HEIGHT: f32 = 54.0;
const QUIET_HEIGHT: f32 = 46.0;
const GAP: f32 = 10.0;
/// The height of the buttons, with the two large ones side by side or one above the other.
const ROW_OF_BUTTONS: f32 = MAIN_HEIGHT + GAP + QUIET_HEIGHT;
const COLUMN_OF_BUTTONS: f32 = ROW_OF_BUTTONS + MAIN_HEIGHT + GAP;
/// A card that stands beside or under the board has its own frame, with less room for the title.
const DOCKED_WIDTH: f32 = 340.0;
const DOCKED_MARGIN: f32 = 12.0;
const DOCKED_TITLE: f32 = 36.0;
/// A smaller board is not worth showing.
const SMALLEST_BOARD: f32 = 200.0;

pub struct ResultCard<'a> {
    pub controls: Controls<'a>,
    pub ending: &'a Ending,
    pub tally: &'a Tally,
    pub ghost: Option<&'a Rerun>,
    /// If so, another try at this deal would be assisted.
    pub has_seen_secrets: bool,
}

impl ResultCard<'_> {
    pub fn show(self, ui: &mut Ui, context: &mut Context) -> Option<Command> {
        if !context.settings.reduced_motion {
            let opacity = ease_out(ui.animate(self.ending.shown_at, 0.2));
            ui.canvas.set_opacity(opacity);
        }
        let (figures, buttons) = match self.docked(ui) {
            Some((card, _)) => self.open_docked(ui, card),
            None => self.open_dialog(ui),
        };
        self.show_figures(ui, context, figures);
        let command = self.show_buttons(ui, context, buttons);
        ui.canvas.set_opacity(1.0);
        command
    }

    /// Where the board goes, if the card leaves it in sight.
    pub fn board_area(&self, ui: &Ui) -> Option<Rect> {
        self.docked(ui).map(|(_, board)| board)
    }

    /// The places of the card and of the board, where the last board is worth a look and both fit.
    fn docked(&self, ui: &Ui) -> Option<(Rect, Rect)> {
        if self.controls.session.level().traits.gestures == Gestures::Pairs {
            return None;
        }
        let mut board = ui.canvas.bounds().inset(7.0).no_wider_than(1100.0);
        let is_beside = board.w > board.h;
        let width = board.w.min(if is_beside && ui.is_small() { DOCKED_WIDTH } else { DOCKED_WIDTH + 50.0 });
        let content = self.figures_height(ui, width - 2.0 * DOCKED_MARGIN) + ROW_OF_BUTTONS;
        let height = content + DOCKED_TITLE + 2.0 * DOCKED_MARGIN;
        let fits = height <= board.h;
        let place = if is_beside { board.cut_right(width) } else { board.cut_bottom(height) };
        (fits && board.w.min(board.h) >= SMALLEST_BOARD)
            .then(|| (place.centered(width, height), board.inset(4.0)))
    }

    /// Returns the room for the figures and for the buttons.
    fn open_docked(&self, ui: &mut Ui, card: Rect) -> (Rect, Rect) {
        ui.layer(self.ending.verdict.layer());
        ui.canvas.card(card, 20.0);
        let mut room = card.inset(DOCKED_MARGIN);
        ui.canvas.text(&ui.text(self.title()), room.cut_top(DOCKED_TITLE), ui.body(23.0).bold().centered());
        let buttons = room.cut_bottom(ROW_OF_BUTTONS);
        (room, buttons)
    }

    /// Returns the room for the figures and for the buttons.
    fn open_dialog(&self, ui: &mut Ui) -> (Rect, Rect) {
        // A phone that is held sideways has the buttons beside the figures.
        let (width, beside) = if ui.is_short() { (620.0, 280.0) } else { (460.0, 0.0) };
        let figures = self.figures_height(ui, ui.dialog_room_width(width) - beside);
        let height =
            if ui.is_short() { figures.max(COLUMN_OF_BUTTONS) } else { figures + GAP + ROW_OF_BUTTONS };
        let mut room = ui.dialog_around(self.ending.verdict.layer(), &ui.text(self.title()), width, height);
        let buttons = if ui.is_short() {
            room.cut_right(beside).cut_right(beside - 16.0).centered(beside - 16.0, COLUMN_OF_BUTTONS)
        } else {
            room.cut_bottom(ROW_OF_BUTTONS)
        };
        (room, buttons)
    }

    fn figures_height(&self, ui: &Ui, width: f32) -> f32 {
        ui.lines_height(&self.reason(ui), width, ui.aside(15.0))
            + self.tally.height(ui)
            + ui.lines_height(&self.remarks(ui), width, remark_style(ui))
            + 42.0
    }

    fn show_figures(&self, ui: &mut Ui, context: &mut Context, mut room: Rect) {
        ui.lines(&mut room, &self.reason(ui), ui.aside(15.0).centered());
        room.cut_top(6.0);
        let tally_area = room.cut_top(self.tally.height(ui));
        self.tally.show(ui, context, tally_area, self.controls.session, self.ending);
        ui.canvas.text(&self.other_figures(ui), room.cut_top(28.0), ui.aside(15.0).centered());
        ui.lines(&mut room, &self.remarks(ui), remark_style(ui));
    }

    fn reason(&self, ui: &Ui) -> String {
        let session = self.controls.session;
        words::reason(ui.canvas.language, &session.level().sides, session.view())
    }

    fn title(&self) -> &'static str {
        match self.ending.verdict {
            Verdict::Won if self.controls.session.level().traits.has_score => "result.title_won",
            Verdict::Won => "result.solved",
            Verdict::Lost => "result.title_lost",
            Verdict::Drawn => "result.drawn",
        }
    }

    /// What the tally leaves out, and the best result by the figure that ranks this level.
    fn other_figures(&self, ui: &Ui) -> String {
        let session = self.controls.session;
        let (view, ranking) = (session.view(), session.level().traits.ranking());
        let other = match ranking {
            Ranking::Time => format!("{} {}", ui.text("result.moves"), view.moves),
            Ranking::Score | Ranking::Moves => format!("{} {}", ui.text("result.time"), view.now),
        };
        let best = self.ending.best.as_ref().and_then(|best| match ranking {
            Ranking::Score => Some(best.score.to_string()),
            Ranking::Moves => best.moves.map(|moves| ui.fill("ranking.moves", &[&moves])),
            Ranking::Time => Some(best.time.to_string()),
        });
        match best {
            Some(best) => format!("{other}  ·  {} {best}", ui.text("result.best")),
            None => other,
        }
    }

    fn remarks(&self, ui: &Ui) -> String {
        let (ending, session) = (self.ending, self.controls.session);
        let mut remarks = Vec::new();
        if ending.is_new_best {
            remarks.push(ui.text("result.new_best"));
        }
        remarks.extend(self.ghost.map(|ghost| ghost::verdict(ui, ghost, session.view())));
        if ending.verdict == Verdict::Won {
            let level = session.level();
            let has_lost_stars =
                ending.is_ranked && level.stars_on_offer(true).len() < level.stars_on_offer(false).len();
            remarks.extend(ending.assistance.map(|assistance| {
                ui.text(match assistance {
                    Assistance::KnewDeal if has_lost_stars => "ranking.known_deal_stars",
                    Assistance::KnewDeal => "ranking.known_deal",
                    _ if !has_lost_stars => "result.assisted",
                    Assistance::HintsOrUndos => "result.helped",
                    Assistance::SawSolution => "result.saw_solution",
                })
            }));
            if !ending.is_ranked {
                remarks.push(ui.text("result.unranked"));
            }
        }
        remarks.join("  ·  ")
    }

    /// One main button with one other beside it, over a quiet row of what is wanted less often.
    fn show_buttons(&self, ui: &mut Ui, context: &mut Context, mut area: Rect) -> Option<Command> {
        let session = self.controls.session;
        let retry =
            || Offer(Button::new("button.try_again", Icon::Retry).named("button.retry"), Command::Retry);
        let new_game = || Offer::new("button.new_game", Icon::New, Command::NewGame);
        // A new game of the daily board would be the same deal.
        let has_other_deals = session.setup().bundle.level.id != DAILY_ID;
        let enter_score =
            self.ending.has_table.then(|| Offer::new("scores.enter", Icon::Trophy, Command::EnterScore));
        let mut quiet = Vec::new();
        let (main, beside) = if self.ending.verdict == Verdict::Won {
            let main = match self.ending.next_level(session, context) {
                _ if self.controls.from_editor => Offer::exit(true),
                Some(_) => Offer::new("button.next_level", Icon::Play, Command::NextLevel),
                None if has_other_deals => new_game(),
                None => retry(),
            };
            let race = Offer::new("button.race_best", Icon::Race, Command::RaceBest);
            match enter_score {
                Some(enter_score) => {
                    quiet.push(race);
                    (main, enter_score)
                }
                None => (main, race),
            }
        } else {
            if session.view().allows(Action::Undo) {
                quiet.push(self.controls.undo(ui, false));
            }
            quiet.extend(enter_score);
            let is_solvable = session.can_solve();
            if is_solvable {
                quiet.push(Offer::solution(self.controls.is_solving));
            }
            let retry_counts_in_full = is_solvable && !self.has_seen_secrets;
            if retry_counts_in_full || !has_other_deals {
                (retry(), new_game())
            } else {
                (new_game(), retry())
            }
        };
        // The review opens the replay too.
        quiet.push(if self.ending.verdict == Verdict::Lost && session.can_solve() {
            Offer::new("viewer.review", Icon::Review, Command::Review)
        } else {
            Offer::new("button.watch", Icon::Replay, Command::Watch)
        });
        quiet.push(Offer::new("button.share", Icon::Share, Command::Share));
        if main.1 != Command::Exit {
            quiet.push(Offer::exit(self.controls.from_editor));
        }

        let quiet_row = area.cut_bottom(QUIET_HEIGHT).no_wider_than(76.0 * quiet.len() as f32);
        area.cut_bottom(GAP);
        let slots = if area.h > 2.0 * MAIN_HEIGHT {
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

fn remark_style(ui: &Ui) -> TextStyle {
    TextStyle::new(15.0, ui.canvas.accent().darker(0.15)).bold().centered()
}

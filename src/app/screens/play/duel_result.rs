//! The result of a game for several. It takes the place of the figures and the buttons, since the last
//! position is what its players want to see.

use std::cmp::Reverse;

use super::command::Command;
use super::controls::Controls;
use super::ending::{Ending, Verdict};
use super::offer::{Offer, show_offers, show_row};
use crate::app::context::Context;
use crate::app::screens::words;
use crate::app::ui::Ui;
use crate::model::{Action, Player};
use crate::play::Sitting;
use crate::play::session::Session;
use crate::scene::{Color, GameLayout, Icon, Rect, TextStyle};

/// Figures that have closed up for the sake of the board leave too little room for a result.
pub fn make_room(ui: &Ui, layout: &mut GameLayout) {
    layout.widen_heading(if ui.is_narrow() { 192.0 } else { 154.0 });
}

pub fn show(
    ui: &mut Ui,
    context: &mut Context,
    layout: &GameLayout,
    controls: Controls,
    ending: &Ending,
) -> Option<Command> {
    let session = controls.session;
    let (main, beside) = main_offers(controls, ending, context);
    let title = title(ui, session, ending.verdict);
    let slots = draw_card(ui, layout, ending.verdict, &title, &details(ui, session));

    let mut offers = Vec::new();
    if session.view().allows(Action::Undo) {
        offers.push(controls.undo(ui, false));
    }
    offers.push(Offer::new("button.watch", Icon::Replay, Command::Watch));
    offers.push(Offer::new("button.share", Icon::Share, Command::Share));
    offers.push(Offer::exit(controls.from_editor));
    let command = show_offers(ui, &slots, [main.main(), beside]);
    command.or(show_row(ui, foot(layout), offers)).or_else(|| controls.read_keys(ui))
}

/// Returns the places of its two buttons.
pub fn draw_card(
    ui: &mut Ui,
    layout: &GameLayout,
    verdict: Verdict,
    title: &str,
    details: &str,
) -> Vec<Rect> {
    ui.layer(verdict.layer());
    let area = Rect::spanning(layout.hud.at(0.0, 0.0), layout.notice.at(1.0, 1.0));
    let is_column = area.h > 230.0;
    let card = Rect { h: area.h.min(320.0), ..area };
    ui.canvas.card(card, 18.0);
    let mut room = card.inset(12.0);

    let buttons = room.cut_bottom(if is_column { 106.0 } else { 50.0 }).no_wider_than(460.0);
    let slots = if is_column { buttons.table(2, 1, 8.0) } else { buttons.table(1, 2, 8.0) };
    if is_column && verdict == Verdict::Won && room.h > 160.0 {
        ui.canvas.icon(Icon::Trophy, room.cut_top(58.0).center(), 48.0, Color::GOLD.darker(0.1));
    }
    let mut style = TextStyle::new(28.0, ui.canvas.accent().darker(0.15)).bold().centered();
    style.size *= (room.w / style.width(title)).clamp(0.6, 1.0);
    ui.canvas.heading(title, room.cut_top(40.0), style);
    let one_line = details.replace('\n', " ");
    let details = if ui.body(15.0).width(&one_line) <= room.w { &one_line } else { details };
    let fits = ui.lines_height(details, room.w, ui.body(15.0)) <= room.h - 4.0;
    ui.canvas.paragraph(details, room.padded(0.0, 2.0), ui.body(if fits { 15.0 } else { 12.0 }).centered());
    slots
}

/// The row for the lesser buttons.
pub fn foot(layout: &GameLayout) -> Rect {
    let row = layout.controls.no_wider_than(600.0);
    Rect { y: row.bottom() - row.h.min(54.0), h: row.h.min(54.0), ..row }
}

fn main_offers(controls: Controls, ending: &Ending, context: &mut Context) -> (Offer, Offer) {
    let review = Offer::new("viewer.review", Icon::Review, Command::Review);
    let try_again = Offer::new("button.try_again", Icon::Retry, Command::Retry);
    if !controls.session.level().is_puzzle() {
        (Offer::new("button.rematch", Icon::Retry, Command::NewGame), review)
    } else if ending.verdict != Verdict::Won {
        (try_again, Offer::solution(controls.is_solving))
    } else if ending.next_level(controls.session, context).is_some() {
        (Offer::new("button.next", Icon::Play, Command::NextLevel), review)
    } else {
        (try_again, review)
    }
}

/// Against the computer it speaks to the player. Otherwise it names the winners.
fn title(ui: &Ui, session: &Session, verdict: Verdict) -> String {
    let (level, view) = (session.level(), session.view());
    let is_puzzle = level.is_puzzle();
    let has_one_person = session.is_person_against_computer();
    ui.text(match verdict {
        Verdict::Won if is_puzzle => "result.solved",
        _ if is_puzzle => "result.unsolved",
        Verdict::Won if has_one_person => "result.you_win",
        Verdict::Lost if has_one_person && view.turn.players() == 2 => "result.you_lose",
        _ => return words::result(ui.canvas.language, &level.sides, view.status(), view.winners()),
    })
}

/// Why it ended, the scores from the highest, and the script's last counters, such as each side's pieces.
pub fn details(ui: &Ui, session: &dyn Sitting) -> String {
    let (view, language) = (session.view(), ui.canvas.language);
    let counters = view
        .hud
        .counters
        .iter()
        .map(|(label, value)| format!("{} {}", label.get(language), value.get(language)));
    let mut scores: Vec<_> = Player::all(view.turn.players()).zip(&view.scores).collect();
    scores.sort_by_key(|&(_, score)| Reverse(score));
    let sides = &session.level().sides;
    let figures = scores.into_iter().map(|(player, score)| format!("{} {score}", sides.of(player, language)));
    let reason = words::reason(language, sides, view);
    format!("{reason}\n{}", figures.chain(counters).collect::<Vec<_>>().join(" · ")).trim().into()
}

//! What a race shows in place of the player's board: the countdown, the whole field, and the result.

use super::super::command::Command;
use super::super::offer::{Offer, show_row};
use super::order::{Order, emote_offer};
use crate::app::input::KeyCode;
use crate::app::ui::{Button, Ui};
use crate::model::Racer;
use crate::room::race::RaceMirror;
use crate::scene::{Color, Field, Icon, Rect, TextStyle, cut_field, pop_in};

const ROW: f32 = 42.0;
const ROW_GAP: f32 = 5.0;

pub fn show_countdown(ui: &mut Ui, race: &RaceMirror, is_still: bool) -> Option<Command> {
    ui.layer("race_countdown");
    let (field, mut area) = (Field::live(race, ui.canvas.language), ui.canvas.bounds());
    field.draw(&mut ui.canvas, cut_field(&mut area, field.entrants.len()));
    let card = area.centered((area.w - 24.0).min(420.0), (area.h - 24.0).min(300.0));
    ui.canvas.card(card, 24.0);
    let (mut room, level) = (card.inset(16.0), &race.card.level);
    ui.canvas.text(level.name.get(ui.canvas.language), room.cut_top(34.0), ui.body(24.0).bold().centered());
    let aims = race.card.has_attacks && race.card.you.is_some() && field.entrants.len() > 2;
    let advice = [
        Some(level.description.get(ui.canvas.language).to_owned()),
        aims.then(|| ui.text("race.how_to_aim")),
    ];
    for line in advice.into_iter().flatten().rev() {
        ui.canvas.paragraph(&line, room.cut_bottom(42.0), ui.aside(15.0).centered());
    }
    let left = race.countdown().0;
    let zoom = if is_still || race.clock().is_held {
        1.0
    } else {
        pop_in(((999 - (left + 999) % 1000) as f32 / 300.0).min(1.0))
    };
    let style = TextStyle::new(room.h.min(110.0), ui.canvas.accent()).bold().centered();
    ui.canvas.zoomed(room.center(), zoom.max(0.01), |canvas| {
        canvas.text(&left.div_ceil(1000).max(1).to_string(), room, style)
    });
    if !is_still && !race.clock().is_held {
        ui.redraw_in(0.0);
    }
    ui.key(KeyCode::Escape).then_some(Command::Pause)
}

/// For a spectator, and for a racer who is done. Returns the places of the cards too.
pub fn show_field(
    ui: &mut Ui,
    race: &RaceMirror,
    status: &str,
    can_emote: bool,
) -> (Vec<(Racer, Rect)>, Option<Order>) {
    let title = format!("{}  {}", race.card.level.name.get(ui.canvas.language), race.clock().now());
    let mut page = ui.page_over_backdrop("race_field", &title);
    let line = page.body.cut_top(if status.is_empty() { 0.0 } else { 30.0 });
    ui.canvas.text(status, line, ui.body(16.0).bold().centered().outlined(ui.canvas.paper()));
    let cards = Field::live(race, ui.canvas.language).draw(&mut ui.canvas, page.body);
    let said =
        emote_offer(can_emote).and_then(|Offer(button, order)| ui.tool(&mut page, button).then_some(order));
    (cards, said.or(page.left.then_some(Command::Exit.into())))
}

/// `votes` is as the transport has it.
pub fn show_result(
    ui: &mut Ui,
    race: &RaceMirror,
    votes: Option<(bool, usize, usize)>,
    has_replay: bool,
    can_emote: bool,
) -> Option<Order> {
    let field = Field { target: None, ..Field::live(race, ui.canvas.language) };
    let ranked = field.ranked();
    let own = race.card.you.map(|you| &field.entrants[you.index()]);
    let title = match own {
        _ if ranked.get(1).is_some_and(|second| second.place == 1)
            && own.is_none_or(|own| own.place == 1) =>
        {
            ui.text("race.tied")
        }
        Some(own) if own.place == 1 && !own.progress.has_given_up => ui.text("race.won"),
        Some(own) => ui.fill("race.place_of", &[&own.place, &ranked.len()]),
        None => ui.fill("race.wins", &[&ranked.first().map_or("", |first| &first.name)]),
    };
    let height = ranked.len() as f32 * (ROW + ROW_GAP) - ROW_GAP;
    let foot = if ui.is_short() { 54.0 } else { 118.0 };
    let mut room = ui.dialog_around(
        "race_result",
        &title,
        if ui.is_short() { 600.0 } else { 440.0 },
        height + foot + 4.0,
    );
    let mut buttons = room.cut_bottom(foot);
    buttons.cut_top(8.0);
    room.cut_bottom(4.0);
    // The player's own row stays in sight under a list that is too long to reach it.
    let rows_in_sight = ((room.h + ROW_GAP + 1.0) / (ROW + ROW_GAP)) as usize;
    if let Some(own) = ranked.iter().skip(rows_in_sight).find(|entrant| Some(entrant.racer) == race.card.you)
    {
        field.draw_card(&mut ui.canvas, own.racer, room.cut_bottom(ROW));
        room.cut_bottom(2.0 * ROW_GAP);
    }
    ui.scroll("race_result", room, height, |ui, mut list| {
        ui.canvas.rounded(list.inset(-4.0), 14.0, Color::SHADE.faded(0.05));
        for entrant in &ranked {
            field.draw_card(&mut ui.canvas, entrant.racer, list.cut_top(ROW));
            list.cut_top(ROW_GAP);
        }
    });

    let again = match votes {
        Some((has_agreed, agreed, voters)) => {
            let key = if has_agreed { "race.waiting_for" } else { "race.again_with" };
            Button::text(ui.fill(key, &[&agreed, &voters]), Icon::Retry)
                .named("race.again")
                .enabled(!has_agreed)
        }
        None => Button::new("race.again", Icon::Retry),
    };
    let again = own.map(|_| Offer(again.main(), Command::NewGame.into()));
    let mut others = vec![
        Offer(Button::new("button.watch", Icon::Replay).enabled(has_replay), Command::Watch.into()),
        Offer(Button::new("button.share", Icon::Share).enabled(has_replay), Command::Share.into()),
    ];
    others.extend(emote_offer(can_emote));
    others.push(Offer::code().into_other());
    others.push(Offer::exit(false).into_other());
    let mut command = None;
    if ui.is_short() {
        others.splice(..0, again);
    } else if let Some(again) = again {
        command = show_row(ui, buttons.cut_top(54.0), vec![again]);
    }
    let command = command.or(show_row(ui, buttons.cut_bottom(48.0), others));
    command.or_else(|| ui.key(KeyCode::Escape).then_some(Command::Exit.into()))
}

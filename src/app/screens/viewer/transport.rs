//! The viewer's timeline and its playing controls.

use crate::app::input::KeyCode;
use crate::app::ui::{Button, Control, Tone, Ui};
use crate::model::Action;
use crate::play::playback::Playback;
use crate::scene::{Color, Icon, Point, Prose, Rect};

/// `mistakes` are frames that a review has marked.
pub fn show_track(ui: &mut Ui, area: Rect, playback: &mut Playback, mistakes: &[usize]) {
    let mut room = area;
    let (elapsed, total) = (room.cut_left(66.0), room.cut_right(66.0));
    let track = room.centered(room.w - 12.0, 8.0);
    let place =
        ui.fill("spoken.step", &[&playback.index(), &playback.rerun().frames.len().saturating_sub(1)]);
    let response =
        ui.widget("viewer.timeline", room, true, Control::slider(ui.text("spoken.timeline"), place));
    if let Some(pointer) = ui.pointer().filter(|_| response.held) {
        playback.seek(f64::from((pointer.x - track.x) / track.w));
        ui.focus_last();
    }
    if response.activated && ui.by_keyboard() {
        playback.toggle_playing();
    }
    let step = if response.focused { ui.axis(KeyCode::Left, KeyCode::Right) } else { 0 };
    let step = step + i32::from(ui.typed(".")) - i32::from(ui.typed(","));
    if step != 0 {
        playback.step(step > 0);
    }

    ui.focus_ring(response, area, area.h / 2.0);
    ui.canvas.card(area, area.h / 2.0);
    let times = format!("{} / {}", playback.view().now, playback.rerun().duration);
    ui.canvas.transcribe(&ui.fill("spoken.time", &[&times]), elapsed, Prose::Figure, 0.0);
    ui.canvas.unspoken_text(
        &playback.view().now.to_string(),
        elapsed.padded(4.0, 0.0),
        ui.body(15.0).bold().centered(),
    );
    ui.canvas.unspoken_text(
        &playback.rerun().duration.to_string(),
        total.padded(4.0, 0.0),
        ui.aside(15.0).centered(),
    );
    ui.canvas.pill(track, ui.canvas.ink().faded(0.15));
    ui.canvas.pill(Rect { w: track.w * playback.share() as f32, ..track }, ui.canvas.accent().lighter(0.25));
    draw_marks(ui, track, playback, mistakes);
    let knob = track.at(playback.share() as f32, 0.5);
    ui.canvas.disc(knob, if response.hovered || response.held { 22.0 } else { 19.0 }, ui.canvas.accent());
    ui.canvas.disc(knob, 8.0, Color::WHITE);
}

fn draw_marks(ui: &mut Ui, track: Rect, playback: &Playback, mistakes: &[usize]) {
    let place = |frame: usize| track.at(playback.share_of(frame) as f32, 0.5);
    // Marks that would overlap are left out, which also bounds the work for a long game.
    let (mut last_move, mut last_mark) = (f32::MIN, f32::MIN);
    let is_clear_of =
        |last: &mut f32, at: Point, gap: f32| (at.x - *last >= gap).then(|| *last = at.x).is_some();
    let mut marks = Vec::new();
    for (index, action) in
        playback.rerun().frames.iter().enumerate().filter_map(|(index, frame)| Some((index, frame.action?)))
    {
        let mark = match action {
            _ if action.hinted_move().is_some() => Some((Icon::Hint, Color(ui.canvas.theme.palette().hint))),
            Action::Shuffle => Some((Icon::Shuffle, Color::hex(0x8b5cf6))),
            Action::Undo => Some((Icon::Undo, Color::hex(0xd97a00))),
            _ => None,
        };
        if let Some(mark) = mark.filter(|_| is_clear_of(&mut last_mark, place(index), 5.0)) {
            marks.push((index, mark));
        } else if is_clear_of(&mut last_move, place(index), 4.0) {
            ui.canvas.fill(Rect::around(place(index), 1.5, track.h), ui.canvas.ink().faded(0.3));
        }
    }
    for (index, (icon, color)) in
        marks.into_iter().chain(mistakes.iter().map(|&index| (index, (Icon::Close, Color::BAD))))
    {
        ui.canvas.disc(place(index), 21.0, ui.canvas.paper());
        ui.canvas.disc(place(index), 18.0, color);
        ui.canvas.icon(icon, place(index), 12.0, Color::WHITE);
    }
}

pub fn show_buttons(ui: &mut Ui, slots: [Rect; 7], playback: &mut Playback) {
    let [first, back, play, forward, last, speed, skip] = slots;
    if ui.button(first, Button::new("viewer.first", Icon::First).stacked(true)) || ui.key(KeyCode::Home) {
        playback.go_to(0);
    }
    if ui.button(back, Button::new("viewer.back", Icon::Prev).stacked(true)) {
        playback.step(false);
    }
    let (key, icon) =
        if playback.playing { ("button.pause", Icon::Pause) } else { ("viewer.play", Icon::Play) };
    if ui.button(play, Button::new(key, icon).stacked(true).toned(Tone::Chosen, true)) || ui.typed("p") {
        playback.toggle_playing();
    }
    if ui.button(forward, Button::new("viewer.forward", Icon::Next).stacked(true)) {
        playback.step(true);
    }
    if ui.button(last, Button::new("viewer.last", Icon::Last).stacked(true)) || ui.key(KeyCode::End) {
        playback.seek(1.0);
    }
    if ui.button(speed, Button::text(format!("{}×", playback.speed()), Icon::Clock).stacked(true)) {
        playback.change_speed(1, true);
    }
    playback.change_speed(isize::from(ui.typed("]")) - isize::from(ui.typed("[")), false);
    let button = Button::new("viewer.skip_idle", Icon::Skip).stacked(true).pressed(playback.skips_idle());
    if ui.button(skip, button) || ui.typed("i") {
        playback.toggle_skipping();
    }
}

//! Attacks on their way from one card to another, or to the player's board.

use crate::app::ui::Ui;
use crate::model::{Button, ButtonId, Racer};
use crate::room::race::FLIGHT;
use crate::scene::{Color, Icon, Point, Rect, draw_symbol, racer_color};

/// Seconds for which an attack is seen where it has landed.
const IMPACT: f64 = 0.35;
const MOST_AT_ONCE: usize = 24;

struct Flight {
    from: Racer,
    to: Racer,
    id: ButtonId,
    since: f64,
}

#[derive(Default)]
pub struct Flights(Vec<Flight>);

impl Flights {
    pub fn launch(&mut self, from: Racer, to: Racer, id: ButtonId, now: f64) {
        if self.0.len() < MOST_AT_ONCE {
            self.0.push(Flight { from, to, id, since: now });
        }
    }

    /// An attack looks like the one of `items` that has its id. `places` are those of the racers that are on
    /// screen, each with how large an attack is there.
    pub fn draw(&mut self, ui: &mut Ui, items: &[Button], places: &[(Racer, Point, f32)], is_still: bool) {
        self.0.retain(|flight| ui.now < flight.since + FLIGHT.as_seconds() + IMPACT);
        let place =
            |racer| places.iter().find(|(known, ..)| *known == racer).map(|&(_, at, size)| (at, size));
        for flight in &self.0 {
            let (Some((start, _)), Some((end, size))) = (place(flight.from), place(flight.to)) else {
                continue;
            };
            let flown = ui.animate(flight.since, FLIGHT.as_seconds());
            let faded = ui.animate(flight.since + FLIGHT.as_seconds(), IMPACT);
            let share = if is_still { 1.0 } else { flown * flown };
            let (center, size) = (start.toward(end, share), 26.0 + (size - 26.0) * share);
            let icon = items.iter().find(|item| item.id == flight.id).and_then(|item| item.icon.as_ref());
            ui.canvas.faded(1.0 - faded, |canvas| {
                // Drawn at one size and zoomed, so that no frame needs a new picture.
                canvas.zoomed(center, size / 64.0, |canvas| {
                    canvas.disc(center, 64.0, racer_color(flight.from));
                    canvas.disc(center, 56.0, Color::WHITE);
                    match icon {
                        Some(icon) => draw_symbol(canvas, icon, Rect::around(center, 40.0, 40.0), Color::BAD),
                        None => canvas.icon(Icon::Bolt, center, 40.0, Color::BAD),
                    }
                });
            });
        }
    }
}

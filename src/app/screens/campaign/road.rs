//! The road through one chapter: where it runs, and where each level stands beside it.

use std::f32::consts::PI;

use crate::app::ui::Ui;
use crate::scene::{Color, Point, Rect};

/// Straight pieces in the curve from one stop to the next.
const PIECES: usize = 10;
/// A sign of this height has room for its name under its picture and its buttons.
pub const TALL_SIGN: f32 = 90.0;

/// The place of one level.
pub struct Stop {
    /// The round marker, on the road.
    pub marker: Rect,
    /// The signboard beside it.
    pub sign: Rect,
    /// The middles of its two buttons, left and right.
    pub buttons: [Point; 2],
}

impl Stop {
    fn with_buttons_on_sign(marker: Rect, sign: Rect) -> Self {
        Self {
            marker,
            sign,
            buttons: [sign.at(0.0, 0.0).moved(19.0, 19.0), sign.at(1.0, 0.0).moved(-18.0, 18.0)],
        }
    }

    /// All of it, which is what a finger may press.
    pub fn area(&self) -> Rect {
        let (one, other) = (self.marker, self.sign);
        let top_left = Point::new(one.x.min(other.x), one.y.min(other.y));
        Rect::spanning(top_left, Point::new(one.right().max(other.right()), one.bottom().max(other.bottom())))
    }
}

pub struct Road {
    pub stops: Vec<Stop>,
    /// Where it comes in, then each stop, then where it goes out.
    points: Vec<Point>,
    runs_down: bool,
    width: f32,
}

impl Road {
    /// It winds down an upright `area`, and across any other, from one side of `screen` to the other.
    pub fn through(area: Rect, screen: Rect, levels: usize) -> Self {
        let runs_down = area.h > area.w;
        let stops = if runs_down { stops_down(area, levels) } else { stops_across(area, levels) };
        let mut points: Vec<_> = stops.iter().map(|stop| stop.marker.center()).collect();
        let (first, last) = (points[0], points[points.len() - 1]);
        let (left, right) = (screen.x - 30.0, screen.right() + 30.0);
        if runs_down {
            points.insert(0, Point::new(left, first.y - 14.0));
            points.push(Point::new(if last.x < screen.center().x { left } else { right }, last.y + 30.0));
        } else {
            points.insert(0, Point::new(left, area.center().y));
            points.push(Point::new(right, area.center().y));
        }
        Self { width: stops[0].marker.w * 0.42, stops, points, runs_down }
    }

    /// The first `travelled` stretches are paved with gold. The first of all leads to the first stop.
    pub fn draw(&self, ui: &mut Ui, travelled: usize) {
        let curves: Vec<_> = self.points.windows(2).map(|ends| self.curve(ends[0], ends[1])).collect();
        for (width, color) in [(self.width + 6.0, Color::hex(0xc99a5b)), (self.width, Color::hex(0xfbe8bd))] {
            for piece in curves.iter().flat_map(|curve| curve.windows(2)) {
                ui.canvas.line(piece[0], piece[1], width, color);
            }
        }
        for (stretch, curve) in curves.iter().enumerate() {
            let (size, color) = if stretch < travelled { (0.36, 0xf5a214) } else { (0.24, 0xdcc08c) };
            for &point in curve {
                ui.canvas.dot(point, self.width * size, Color::hex(color));
            }
        }
    }

    /// An S that leaves and arrives in the road's main direction.
    fn curve(&self, from: Point, to: Point) -> Vec<Point> {
        let mut points = Vec::new();
        for piece in 0..=PIECES {
            let share = piece as f32 / PIECES as f32;
            let (even, eased) = (from.toward(to, share), from.toward(to, (1.0 - (share * PI).cos()) / 2.0));
            points.push(if self.runs_down {
                Point::new(eased.x, even.y)
            } else {
                Point::new(even.x, eased.y)
            });
        }
        points
    }
}

/// Markers swing left and right, and each sign stands in the room on the other side.
fn stops_down(area: Rect, levels: usize) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (index, mut row) in area.no_wider_than(420.0).table(levels.max(1), 1, 6.0).into_iter().enumerate() {
        let size = (row.h * 0.72).min(64.0);
        let sign = row.cut_right(row.w * 0.52);
        let across = if index % 2 == 0 { 0.26 } else { 0.72 };
        let marker = Rect::around(row.at(across, 0.44), size, size);
        stops.push(Stop::with_buttons_on_sign(marker, sign.centered(sign.w, sign.h.min(84.0))));
    }
    stops
}

/// Markers swing up and down, and each sign stands on the outside of its bend.
fn stops_across(area: Rect, levels: usize) -> Vec<Stop> {
    let size = (area.h * 0.24).clamp(44.0, 76.0);
    let swing = area.h * 0.075;
    let sign_height = (area.h / 2.0 - swing - size / 2.0 - 18.0).min(140.0);
    let mut stops = Vec::new();
    for (index, column) in area.table(1, levels.max(1), 8.0).into_iter().enumerate() {
        let is_low = index % 2 == 0;
        let marker =
            Rect::around(column.center().moved(0.0, if is_low { swing } else { -swing }), size, size);
        // The stars hang under a marker, so a sign beneath it stands further off.
        let top = if is_low { marker.bottom() + 18.0 } else { marker.y - 10.0 - sign_height };
        let mut stop = Stop::with_buttons_on_sign(
            marker,
            Rect { y: top, h: sign_height, ..column.no_wider_than(176.0) },
        );
        // On a low sign they would cover the name.
        if sign_height < TALL_SIGN {
            let reach = (size / 2.0 + 22.0).min(column.w / 2.0 - 14.0);
            stop.buttons = [-reach, reach].map(|across| marker.center().moved(across, 0.0));
        }
        stops.push(stop);
    }
    stops
}

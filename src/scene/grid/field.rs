//! How the board proper lies before its viewer: how it is turned, how far it reaches, and where each player's
//! board goes. Lengths are in cells.

use crate::model::{Form, Player, Topology, ZoneShape};
use crate::scene::place::{on_site, outline};
use crate::scene::{Point, Rect};

/// How far up and to the left a piece is drawn for each layer under it.
pub const LIFT: Point = Point::new(0.1, 0.12);
/// Between the players' boards, and above each for its name.
const NAME_ROOM: f32 = 0.8;
const SMALL_BOARD: f32 = 0.34;

#[derive(Clone, Debug)]
pub struct Field {
    /// Clockwise.
    pub degrees: u16,
    /// What one board covers once it is turned.
    pub bounds: Rect,
    /// By player, or the one that all share: where that goes, measured from the top left of the whole.
    pub sheets: Vec<Rect>,
    pub extent: (f32, f32),
}

impl Field {
    /// `None` if the game has nothing but zones beside the board.
    pub fn single(topology: &Topology, degrees: u16) -> Option<Self> {
        let bounds = bounds(topology, degrees)?;
        let sheets = vec![Rect::new(0.0, 0.0, bounds.w, bounds.h)];
        Some(Self { degrees, bounds, sheets, extent: (bounds.w, bounds.h) })
    }

    /// Each way to show `count` boards at one size. That of `bottom` comes last, or first in a single row.
    pub fn side_by_side(&self, count: u8, bottom: Player, rim: f32) -> Vec<Self> {
        let (w, h) = (self.bounds.w, self.bounds.h);
        let arranged = |columns: u8| {
            let sheet = |player: Player| {
                let first = bottom.index() + usize::from(columns < count);
                let slot = ((player.index() + usize::from(count) - first % usize::from(count))
                    % usize::from(count)) as u8;
                let (col, row) = (f32::from(slot % columns), f32::from(slot / columns));
                Rect::new(col * (w + 2.0 * rim + 0.4), row * (h + 2.0 * rim + NAME_ROOM), w, h)
            };
            self.with_sheets(Player::all(count).map(sheet).collect())
        };
        (1..=count).map(arranged).collect()
    }

    /// Each way to show the board of `large` with the others small beside it.
    pub fn around_one(&self, count: u8, large: Player, bottom: Player, rim: f32) -> Vec<Self> {
        let (w, h, others) = (self.bounds.w, self.bounds.h, f32::from(count - 1));
        let (scale, gap) = (SMALL_BOARD.min(0.75 / others), rim * 1.4 + NAME_ROOM);
        let arranged = |is_upright: bool| {
            let sheet = |player: Player| {
                let slot = (player.index() - usize::from(player > large)) as f32;
                let along = (slot + 0.5) / others;
                let middle = match is_upright {
                    _ if player == large => return Rect::new(0.0, 0.0, w, h),
                    true if large == bottom => Point::new(w * along, -gap - h * scale / 2.0),
                    true => Point::new(w * along, h + gap + h * scale / 2.0),
                    false if large == bottom => Point::new(w + gap + w * scale / 2.0, h * along),
                    false => Point::new(-gap - w * scale / 2.0, h * along),
                };
                Rect::around(middle, w * scale, h * scale)
            };
            self.with_sheets(Player::all(count).map(sheet).collect())
        };
        vec![arranged(true), arranged(false)]
    }

    fn with_sheets(&self, sheets: Vec<Rect>) -> Self {
        let whole = sheets.iter().copied().reduce(Rect::union).unwrap_or_default();
        let sheets = sheets.into_iter().map(|sheet| sheet.moved(-whole.x, NAME_ROOM - whole.y)).collect();
        Self { sheets, extent: (whole.w, whole.h + NAME_ROOM), ..*self }
    }
}

/// What the board's picture covers, if it has one.
pub fn picture_outline(topology: &Topology) -> Option<Rect> {
    let [top, right, bottom, left] = topology.plan()?.margin?.map(|hundredths| f32::from(hundredths) / 100.0);
    let cells = outline(topology);
    Some(Rect::new(cells.x - left, cells.y - top, cells.w + left + right, cells.h + top + bottom))
}

fn bounds(topology: &Topology, degrees: u16) -> Option<Rect> {
    let turned = |point: Point| point.turned(degrees.into());
    // A board that turns by less than a quarter is taken to be round.
    let turned_rect = |rect: Rect| {
        let (w, h) = if degrees % 180 == 90 { (rect.h, rect.w) } else { (rect.w, rect.h) };
        Rect::around(turned(rect.center()), w, h)
    };
    let lifted = |at: Point, height: u8, (w, h): (f32, f32)| {
        let (rect, height) = (Rect::around(turned(at), w, h), f32::from(height));
        rect.union(rect.moved(-LIFT.x * height, -LIFT.y * height))
    };
    let mut parts = Vec::from_iter(picture_outline(topology).map(turned_rect));
    let size = match topology.form() {
        Form::Hexagons => (1.0, 1.0 / Topology::HEXAGON_PITCH),
        Form::Edges => (0.3, 0.3),
        _ => (1.0, 1.0),
    };
    if *topology.form() == Form::Squares {
        parts.extend((topology.rows() > 0).then(|| turned_rect(outline(topology))));
    } else {
        let cell = |cell| lifted(topology.position_of(cell).into(), topology.height_of(cell), size);
        parts.extend(topology.places().map(cell));
    }
    for (zone, site) in topology.zones().filter_map(|(_, zone)| Some((zone, zone.site?))) {
        let ranks = if zone.shape == ZoneShape::Pile { 1 } else { zone.size };
        let tile =
            |rank| lifted(on_site(topology, zone, site, rank, zone.size), site.first.height, (1.0, 1.0));
        parts.extend((0..ranks).map(tile));
    }
    parts.into_iter().reduce(Rect::union)
}

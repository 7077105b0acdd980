//! Where the zones beside the board go: the other players' in bands at the top, and the shared ones and the
//! viewer's own in bands at the bottom.

use crate::model::{Player, Topology, Zone, ZoneShape};
use crate::scene::place::pile_step;
use crate::scene::{Point, Rect, TOUCH_TARGET};

/// Round the tiles of a zone, in layout units.
pub const PADDING: f32 = 5.0;
const LABEL_HEIGHT: f32 = 19.0;
/// Between zones, in widths of a tile.
const GAP: f32 = 0.4;
/// A fan takes another line rather than show less than this of each tile, across and down.
const STRIP: Point = Point::new(32.0, 24.0);
const WIDEST_TABLE: f32 = 860.0;

/// One zone's part of the screen.
#[derive(Clone, Debug)]
pub struct Tray {
    /// The zone's row among the cells.
    pub row: u8,
    pub rect: Rect,
    /// Above `rect`. It has no height if nothing in its band has a name.
    pub label: Rect,
    pub tile_width: f32,
    pub tile_height: f32,
    shape: ZoneShape,
    /// For a row, the cells in each line.
    span: u8,
}

impl Tray {
    /// Of the tile that has `rank` others before it, among `count`.
    pub fn tile_rect(&self, rank: u8, count: u8) -> Rect {
        let (w, h, rect) = (self.tile_width, self.tile_height, self.rect);
        let count = count.max(rank + 1);
        let step =
            |room: f32, tiles: u8, widest: f32| (room / f32::from(tiles.max(2) - 1)).clamp(0.0, widest);
        let from_middle = |index: u8, of: u8| f32::from(index) - f32::from(of - 1) / 2.0;
        let (right, down) = match self.shape {
            ZoneShape::Row => {
                let lines = count.div_ceil(self.span);
                (from_middle(rank % self.span, self.span) * w, from_middle(rank / self.span, lines) * h)
            }
            ZoneShape::Pile => (-pile_step(rank) * w * 0.012, -pile_step(rank) * w * 0.016),
            ZoneShape::Column => {
                (0.0, (h - rect.h) / 2.0 + f32::from(rank) * step(rect.h - h, count, h * 0.3))
            }
            ZoneShape::Fan => {
                let fitting = |room: f32, strip: f32| ((room / strip) as u8).saturating_add(1);
                let lines = count.div_ceil(fitting(rect.w - w, STRIP.x)).min(fitting(rect.h - h, STRIP.y));
                let (each, line) = (count.div_ceil(lines), rank / count.div_ceil(lines));
                let across =
                    from_middle(rank % each, each.min(count - line * each)) * step(rect.w - w, each, w);
                (across, from_middle(line, lines) * step(rect.h - h, lines, h * 0.6))
            }
        };
        Rect::around(rect.center().moved(right, down), w, h)
    }
}

/// The room that a zone asks for, in widths and heights of a tile.
struct Wish<'a> {
    row: u8,
    zone: &'a Zone,
    span: u8,
    across: f32,
    down: f32,
}

/// Zones that lie side by side.
struct Band<'a> {
    wishes: Vec<Wish<'a>>,
    tile_width: f32,
    label_height: f32,
}

/// Returns the trays, and the room that is left for the board. `aspect` is a tile's width over its height.
pub fn lay_out(
    topology: &Topology,
    bottom: Player,
    area: Rect,
    aspect: f32,
    has_field: bool,
) -> (Vec<Tray>, Rect) {
    let mut zones: Vec<_> = topology.zones().filter(|(_, zone)| zone.site.is_none()).collect();
    if zones.is_empty() {
        return (Vec::new(), area);
    }
    // The others sit from left to right in the order in which they follow the viewer.
    zones.sort_by_key(|(_, zone)| zone.owner.map(|owner| (owner < bottom, owner)));
    let width = area.w.min(WIDEST_TABLE) - 2.0 * PADDING;
    let large = if has_field {
        (area.h * 0.13 * aspect).clamp(44.0, 58.0)
    } else {
        (area.h * 0.25 * aspect).clamp(44.0, 112.0)
    };
    let bands_of = |is_wanted: &dyn Fn(Option<Player>) -> bool, is_theirs: bool| {
        let wanted = zones.iter().filter(|(_, zone)| is_wanted(zone.owner));
        bands(wanted.map(|&(first, zone)| (first.row, zone)), width, large, is_theirs)
    };
    let theirs = bands_of(&|owner| owner.is_some_and(|owner| owner != bottom), true);
    let (shared, own) =
        (bands_of(&|owner| owner.is_none(), false), bands_of(&|owner| owner == Some(bottom), false));

    let all = || theirs.iter().chain(&shared).chain(&own);
    let fixed: f32 = all().map(|band| band.height(0.0, aspect)).sum();
    let flexible = all().map(|band| band.height(1.0, aspect)).sum::<f32>() - fixed;
    let scale = ((area.h * if has_field { 0.55 } else { 1.0 } - fixed) / flexible).clamp(0.05, 1.0);

    let (mut room, mut trays) = (area, Vec::new());
    for band in &theirs {
        trays.extend(band.trays(room.cut_top(band.height(scale, aspect)), width, scale, aspect));
    }
    for band in own.iter().rev() {
        trays.extend(band.trays(room.cut_bottom(band.height(scale, aspect)), width, scale, aspect));
    }
    if !has_field {
        room = room.centered(room.w, shared.iter().map(|band| band.height(scale, aspect)).sum());
    }
    for band in shared.iter().rev() {
        trays.extend(band.trays(room.cut_bottom(band.height(scale, aspect)), width, scale, aspect));
    }
    (trays, if has_field { room } else { area })
}

/// A new band is begun rather than let the tiles grow too small. `large` is the width of the viewer's tiles.
fn bands<'a>(
    zones: impl Iterator<Item = (u8, &'a Zone)>,
    width: f32,
    large: f32,
    is_theirs: bool,
) -> Vec<Band<'a>> {
    let (widest, narrowest) = if is_theirs { ((large * 0.56).max(28.0), 22.0) } else { (large, 36.0) };
    let mut bands: Vec<Band> = Vec::new();
    for (row, zone) in zones {
        let longest = ((width / narrowest) as u8).max(1);
        let span = zone.span.min(zone.size);
        let span = span.div_ceil(span.div_ceil(longest));
        let may_wrap = !is_theirs && f32::from(zone.size.min(16)) * STRIP.x > width - large;
        let (across, down) = match zone.shape {
            ZoneShape::Row => (span.into(), zone.size.div_ceil(span).into()),
            ZoneShape::Pile => (1.0, 1.0),
            ZoneShape::Column => (1.0, 2.2),
            ZoneShape::Fan => (if is_theirs { 1.7 } else { 4.0 }, if may_wrap { 1.6 } else { 1.0 }),
        };
        let wish = Wish { row, zone, span, across, down };
        match bands.last_mut().filter(|band| (band.across() + GAP + across) * narrowest <= width) {
            Some(band) => band.wishes.push(wish),
            None => bands.push(Band { wishes: vec![wish], tile_width: 0.0, label_height: 0.0 }),
        }
    }
    for band in &mut bands {
        // A row that takes several lines would crowd out the board at full size.
        let is_wrapped =
            |wish: &Wish| wish.zone.shape == ZoneShape::Row && wish.span < wish.zone.span.min(wish.zone.size);
        let widest = if band.wishes.iter().any(is_wrapped) { widest.min(TOUCH_TARGET) } else { widest };
        band.tile_width = (width / band.across()).clamp(0.1, widest);
        let has_labels = is_theirs || band.wishes.iter().any(|wish| wish.zone.name.is_some());
        band.label_height = if has_labels { LABEL_HEIGHT } else { 0.0 };
    }
    bands
}

impl Band<'_> {
    fn across(&self) -> f32 {
        self.wishes.iter().map(|wish| wish.across + GAP).sum::<f32>() - GAP
    }

    fn height(&self, scale: f32, aspect: f32) -> f32 {
        let lines = self.wishes.iter().map(|wish| wish.down).fold(1.0, f32::max);
        lines * self.tile_width * scale / aspect + self.label_height + 2.0 * PADDING + 2.0
    }

    /// Fans share the width that is left over.
    fn trays(&self, strip: Rect, width: f32, scale: f32, aspect: f32) -> Vec<Tray> {
        let tile_width = (self.tile_width * scale).floor().max(1.0);
        let (tile_height, gap) = ((tile_width / aspect).floor().max(1.0), GAP * tile_width);
        let is_fan = |wish: &Wish| wish.zone.shape == ZoneShape::Fan;
        let fans = self.wishes.iter().filter(|wish| is_fan(wish)).count().max(1);
        let spare = (width - self.across() * tile_width).max(0.0) / fans as f32;
        let width_of = |wish: &Wish| {
            let least = wish.across * tile_width;
            // Nobody needs to see all of a hand that is face down.
            let most = tile_width
                * f32::from(if wish.across < 2.0 { wish.zone.size.min(5) } else { wish.zone.size });
            if is_fan(wish) { (least + spare).min(most) } else { least }
        };
        let used = self.wishes.iter().map(|wish| width_of(wish) + gap).sum::<f32>() - gap;
        let mut room = strip.centered(used, strip.h);
        let labels = room.cut_top(self.label_height);
        let tray = |wish: &Wish| {
            let part = room.cut_left(width_of(wish));
            room.cut_left(gap);
            let rect = part.centered(part.w, wish.down * tile_height);
            let label = Rect { y: labels.y, h: labels.h, ..rect.inset(-gap / 2.0) };
            Tray {
                row: wish.row,
                rect,
                label,
                tile_width,
                tile_height,
                shape: wish.zone.shape,
                span: wish.span,
            }
        };
        self.wishes.iter().map(tray).collect()
    }
}

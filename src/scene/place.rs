//! Where a piece is, said in a way that holds for any screen. A [`Grid`](super::Grid) turns it into a rectangle.

use super::{Point, Rect};
use crate::model::{Board, Cell, Form, Site, Topology, Zone, ZoneShape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    /// `sheet` counts the players' boards from 0, and `at` and `size` are in cells.
    Board { sheet: u8, at: Point, size: f32, height: f32 },
    /// In the zone of that row, which lies beside the board and shows `count` tiles.
    Beside { row: u8, rank: u8, count: u8 },
    /// Where a dragged piece was let go.
    Screen(Point),
}

/// At an anchor, or on the way from one to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub from: Anchor,
    pub to: Anchor,
    pub share: f32,
}

impl From<Anchor> for Place {
    fn from(anchor: Anchor) -> Self {
        Self { from: anchor, to: anchor, share: 0.0 }
    }
}

impl Place {
    pub fn nearest(self) -> Anchor {
        if self.share < 0.5 { self.from } else { self.to }
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        match (self.nearest(), other.nearest()) {
            (
                Anchor::Board { sheet, at, size, height },
                Anchor::Board { sheet: same, at: end, size: to, height: up },
            ) if sheet == same => {
                let (size, height) = (size + (to - size) * share, height + (up - height) * share);
                Anchor::Board { sheet, at: at.toward(end, share), size, height }.into()
            }
            (from, to) => Self { from, to, share },
        }
    }

    /// Whether it is on the way from one zone or board to another.
    pub fn changes_zone(self) -> bool {
        match (self.from, self.to) {
            (Anchor::Beside { row, .. }, Anchor::Beside { row: other, .. }) => row != other,
            (from, to) => from != to,
        }
    }

    /// In cells. Off the board it only tells places apart.
    pub fn position(self) -> Point {
        match self.nearest() {
            Anchor::Board { at, .. } => at,
            Anchor::Beside { row, rank, .. } => Point::new(rank.into(), row.into()),
            Anchor::Screen(_) => Point::default(),
        }
    }

    pub fn distance(self, other: Self) -> f32 {
        self.position().distance(other.position())
    }

    /// That many cells further up the board.
    pub fn above(self, rows: f32) -> Self {
        match self.nearest() {
            Anchor::Board { sheet, at, size, height } => {
                Anchor::Board { sheet, at: at.moved(0.0, -rows), size, height }.into()
            }
            _ => self,
        }
    }
}

/// Where the tile on `cell` lies. In a fan or on a shared place, that depends on how many are with it.
pub fn place_of(board: &Board, cell: Cell) -> Place {
    let topology = board.topology();
    if let Some(zone) = topology.zone_at(cell) {
        let (rank, count) =
            if zone.shape == ZoneShape::Row { (cell.col - 1, zone.size) } else { rank_of(board, cell) };
        let Some(site) = zone.site else {
            // A pile does not stir when a tile is put on it.
            let count = if zone.shape == ZoneShape::Pile { 0 } else { count };
            return Anchor::Beside { row: cell.row, rank, count }.into();
        };
        let thickness = if zone.shape == ZoneShape::Pile { pile_step(rank) * 0.2 } else { 0.0 };
        let (at, height) =
            (on_site(topology, zone, site, rank, count), f32::from(site.first.height) + thickness);
        return Anchor::Board { sheet: 0, at, size: 1.0, height }.into();
    }
    let ground = ground_of(topology, cell);
    if topology.stack() > 1
        && board.tile(cell).is_some()
        && let (rank, count @ 2..) = rank_of(board, cell)
        && let Anchor::Board { sheet, at, size, height } = ground.from
    {
        let (reach, share) = if count <= 4 { (0.25, 0.66) } else { (0.3, 0.48) };
        let way = Point::new(-reach, 0.0).turned(45.0 + 360.0 * f32::from(rank) / f32::from(count));
        return Anchor::Board { sheet, at: at.moved(way.x, way.y), size: size * share, height }.into();
    }
    ground
}

/// A place of the board itself, whatever stands on it.
pub fn ground_of(topology: &Topology, cell: Cell) -> Place {
    let sheet = topology.owner_of(cell).map_or(0, |owner| owner.index() as u8);
    let size = match topology.form() {
        Form::Edges if topology.is_edge(cell) => 0.5,
        Form::Edges => 0.86,
        _ => 1.0,
    };
    let (at, height) = (topology.position_of(cell).into(), topology.height_of(cell).into());
    Anchor::Board { sheet, at, size, height }.into()
}

/// How many tiles of its pile lie under the one on `cell`, and how many there are. An empty cell counts as the top.
pub fn rank_of(board: &Board, cell: Cell) -> (u8, u8) {
    let pile = board.pile(cell);
    let rank = pile.iter().position(|&other| other == cell).unwrap_or(pile.len().saturating_sub(1));
    (rank as u8, pile.len() as u8)
}

/// A pile is drawn as a few steps, so that it looks thick without growing far.
pub fn pile_step(rank: u8) -> f32 {
    (rank / 4).min(5).into()
}

/// The position of a tile in a zone that lies on the board.
pub fn on_site(topology: &Topology, zone: &Zone, site: Site, rank: u8, count: u8) -> Point {
    let along =
        |widest: f32| f32::from(rank) * (f32::from(zone.span - 1) / f32::from(count.max(2) - 1)).min(widest);
    let (right, down) = match zone.shape {
        ZoneShape::Row => ((rank % zone.span).into(), (rank / zone.span).into()),
        ZoneShape::Fan => (along(0.45), 0.0),
        ZoneShape::Column => (0.0, along(0.3)),
        ZoneShape::Pile => (0.0, 0.0),
    };
    let at = Point::from(site.first.place()).moved(right, down);
    if site.turn == 0 {
        return at;
    }
    let middle = outline(topology).center();
    at.moved(-middle.x, -middle.y).turned(site.turn.into()).moved(middle.x, middle.y)
}

/// The rectangle that reaches half a cell past the middles of the outer cells of one board.
pub fn outline(topology: &Topology) -> Rect {
    let whole = Rect::new(0.5, 0.5, topology.cols().into(), topology.rows_each().into());
    if *topology.form() == Form::Squares {
        return whole;
    }
    let cells = topology.places().map(|cell| Rect::around(topology.position_of(cell).into(), 1.0, 1.0));
    cells.reduce(Rect::union).unwrap_or(whole)
}

//! What it takes to draw an SVG, counted with every pattern, mask and clip drawn as often as it is used.
//!
//! Painting is counted in coats: one coat fills the picture's own area once, at whatever size.

use resvg::tiny_skia::{self, PathSegment, Point, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, Node, Paint, Path, Tree};

use super::over_limit;

/// The most that resvg lets a filter cover, in coats.
const FILTER_ROOM: f32 = 25.0;
/// Coats for a layer, which is cleared and then blended.
const LAYER: f32 = 3.0;
/// Coats for a plain filter primitive, such as a blur.
const PRIMITIVE: f32 = 6.0;
/// Coats for an outline as long as the picture is wide.
const EDGE: f32 = 0.05;
/// The edges of one path are sorted in quadratic time, so paths add up by the squares of their sizes.
const MAX_IN_ONE_PATH: f32 = 20_000.0;

#[derive(Clone, Copy)]
enum Measure {
    Segments,
    Dashes,
    /// In units of the largest path allowed.
    LongPaths,
    Layers,
    Primitives,
    Coats,
}

impl Measure {
    fn limit(self) -> (f32, &'static str) {
        match self {
            Self::Segments => (200_000.0, "path segments"),
            Self::Dashes => (50_000.0, "dashes"),
            Self::LongPaths => (1.0, "path of 20000 edges, or as much work in several"),
            Self::Layers => (2000.0, "layers (translucent groups, clips, masks and patterns)"),
            Self::Primitives => (256.0, "filter primitives"),
            Self::Coats => (500.0, "times its own area painted or filtered"),
        }
    }
}

/// The coats that it takes, or the first limit that it is over.
pub(super) fn coats(tree: &Tree) -> Result<f32, String> {
    let to_unit_square = Transform::from_scale(1.0 / tree.size().width(), 1.0 / tree.size().height());
    let mut tally = Tally::default();
    tally.group(tree.root(), to_unit_square, 1.0)?;
    Ok(tally.0[Measure::Coats as usize])
}

#[derive(Default)]
struct Tally([f32; 6]);

/// `place` leads to the unit square, and `room` is the area of the surface being drawn on.
impl Tally {
    fn add(&mut self, measure: Measure, amount: f32) -> Result<(), String> {
        let (total, (limit, what)) = (&mut self.0[measure as usize], measure.limit());
        *total += amount;
        if *total <= limit { Ok(()) } else { Err(over_limit(limit, what)) }
    }

    fn layer(&mut self, area: f32) -> Result<(), String> {
        self.add(Measure::Layers, 1.0)?;
        self.add(Measure::Coats, LAYER * area)
    }

    fn group(&mut self, group: &Group, place: Transform, mut room: f32) -> Result<(), String> {
        let place = place.pre_concat(group.transform());
        if group.should_isolate() {
            let most = if group.filters().is_empty() { room } else { FILTER_ROOM };
            room = area(group.layer_bounding_box().map(|bounds| bounds.to_rect()), place).min(most);
            self.layer(room)?;
            self.effects(group, place, room)?;
        }
        group.children().iter().try_for_each(|child| match child {
            Node::Group(group) => self.group(group, place, room),
            Node::Path(path) => self.path(path, place, room),
            Node::Image(_) | Node::Text(_) => Ok(()),
        })
    }

    fn effects(&mut self, group: &Group, place: Transform, room: f32) -> Result<(), String> {
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.layer(room)?;
            self.group(clip.root(), place.pre_concat(clip.transform()), room)?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.layer(room)?;
            self.group(mask.root(), place, room)?;
        }
        for node in group.filters().iter().flat_map(|filter| filter.nodes()) {
            let weight = match &node.primitive {
                Primitive::Turbulence(noise) => 2.0 * noise.num_octaves.max(1) as f32,
                Primitive::ConvolveMatrix(matrix) => 1.0 + matrix.kernel.len() as f32 / 4.0,
                Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 4.0,
                _ => node.inputs.len().max(1) as f32,
            };
            self.add(Measure::Primitives, node.inputs.len().div_ceil(2).max(1) as f32)?;
            self.add(Measure::Coats, PRIMITIVE * weight * room)?;
            if let Primitive::Image(root) = &node.primitive {
                self.group(root, place, room)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, place: Transform, room: f32) -> Result<(), String> {
        let (segments, length) = (path.data().len() as f32, length(path.data()));
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray()).map_or(0.0, |lengths| {
            (length / lengths.iter().sum::<f32>()).ceil() * (lengths.len() / 2) as f32
        });
        let sides = if path.stroke().is_some() { 2.0 } else { 1.0 };
        self.add(Measure::LongPaths, (sides * (segments + dashes) / MAX_IN_ONE_PATH).powi(2))?;
        self.add(Measure::Segments, segments)?;
        self.add(Measure::Dashes, dashes)?;
        // What lies outside the surface is clipped away.
        let seen_length = (length * scale(place)).min(4.0 * segments * room.sqrt());
        self.add(Measure::Coats, EDGE * seen_length)?;
        if let Some(fill) = path.fill() {
            self.paint(fill.paint(), area(path.bounding_box(), place).min(room), place)?;
        }
        let Some(stroke) = path.stroke() else { return Ok(()) };
        let width = stroke.width().get() * scale(place);
        self.add(Measure::Coats, EDGE * (segments + dashes) * width.min(room.sqrt()))?;
        let covered = ((seen_length + width) * width).min(area(path.stroke_bounding_box(), place));
        self.paint(stroke.paint(), covered.min(room), place)
    }

    fn paint(&mut self, paint: &Paint, covered: f32, place: Transform) -> Result<(), String> {
        let weight = match paint {
            Paint::Color(_) => 1.0,
            Paint::LinearGradient(gradient) => 1.0 + gradient.stops().len() as f32 / 4.0,
            Paint::RadialGradient(gradient) => 1.0 + gradient.stops().len() as f32 / 4.0,
            Paint::Pattern(pattern) => {
                // The whole cell is drawn, however little of it shows.
                let (across, down) = place.pre_concat(pattern.transform()).get_scale();
                let cell = pattern.rect().width() * across * pattern.rect().height() * down;
                self.layer(cell)?;
                self.group(pattern.root(), Transform::from_scale(across, down), cell)?;
                LAYER
            }
        };
        self.add(Measure::Coats, weight * covered)
    }
}

fn area(bounds: Option<tiny_skia::Rect>, place: Transform) -> f32 {
    bounds.and_then(|bounds| bounds.transform(place)).map_or(0.0, |bounds| bounds.width() * bounds.height())
}

fn scale(place: Transform) -> f32 {
    let (across, down) = place.get_scale();
    across.max(down)
}

/// Along the control points, which is never shorter than along the curves.
fn length(path: &tiny_skia::Path) -> f32 {
    let (mut start, mut pen, mut length) = (Point::zero(), Point::zero(), 0.0);
    for segment in path.segments() {
        let points: &[Point] = match segment {
            PathSegment::MoveTo(to) => {
                (start, pen) = (to, to);
                &[]
            }
            PathSegment::LineTo(to) => &[to],
            PathSegment::QuadTo(by, to) => &[by, to],
            PathSegment::CubicTo(first, second, to) => &[first, second, to],
            PathSegment::Close => &[start],
        };
        for &point in points {
            length += std::mem::replace(&mut pen, point).distance(point);
        }
    }
    length
}

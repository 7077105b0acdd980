//! Further kinds from few pictures: the same picture seen through another frame.
//!
//! Frames differ in shape and lightness as well as hue, so none relies on colour vision.

use std::sync::OnceLock;

use super::picture::Picture;

/// Up to this kind, pictures alone tell tiles apart.
pub(super) const DISTINCT_KINDS: u8 = 36;

pub(super) struct TileFrame {
    /// The key of the message that names a picture in this frame.
    pub name: &'static str,
    svg: &'static str,
    picture: OnceLock<Picture>,
    /// The share of the face area that a transparent picture may take and still show through the opening.
    pub room: f32,
    /// How far below the middle the opening is widest, as a share of the face area.
    pub drop: f32,
}

static FRAMES: [TileFrame; 7] = [
    TileFrame::new("framed.circle", include_str!("frames/circle.svg"), 0.72, 0.0),
    TileFrame::new("framed.diamond", include_str!("frames/diamond.svg"), 0.66, 0.0),
    TileFrame::new("framed.checks", include_str!("frames/checks.svg"), 0.68, 0.0),
    TileFrame::new("framed.burst", include_str!("frames/burst.svg"), 0.64, 0.0),
    TileFrame::new("framed.heart", include_str!("frames/heart.svg"), 0.62, 0.0),
    TileFrame::new("framed.bars", include_str!("frames/bars.svg"), 0.6, 0.0),
    TileFrame::new("framed.peak", include_str!("frames/peak.svg"), 0.56, 0.14),
];

impl TileFrame {
    const fn new(name: &'static str, svg: &'static str, room: f32, drop: f32) -> TileFrame {
        TileFrame { name, svg, picture: OnceLock::new(), room, drop }
    }

    pub fn picture(&self) -> &Picture {
        self.picture.get_or_init(|| Picture::from_svg(self.svg).expect("the built-in frames are valid").0)
    }
}

/// The face and frame that show `kind` in a theme of `faces` faces.
///
/// `None` where there are too few faces to keep the kind distinct, and another theme must lend one.
pub(super) fn derive(kind: u8, faces: u8) -> Option<(u8, Option<&'static TileFrame>)> {
    let index = kind.saturating_sub(1);
    let (round, face) = (usize::from(index.checked_div(faces)?), index % faces + 1);
    match round {
        0 => Some((face, None)),
        _ if round > FRAMES.len() && kind <= DISTINCT_KINDS => None,
        _ => Some((face, Some(&FRAMES[(round - 1) % FRAMES.len()]))),
    }
}

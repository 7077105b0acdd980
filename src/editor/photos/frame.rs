//! The blank tiles that photos can be put on.

use serde::{Deserialize, Serialize};

/// A body is drawn in units of which it has this many.
const WIDTH: f32 = 90.0;
const HEIGHT: f32 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PhotoFrame {
    #[default]
    Ivory,
    Thin,
    Instant,
    Wood,
    Gold,
    Slate,
    Candy,
}

impl PhotoFrame {
    pub const ALL: [Self; 7] =
        [Self::Ivory, Self::Thin, Self::Instant, Self::Wood, Self::Gold, Self::Slate, Self::Candy];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The top and the side of the square that a photo fills. It is in the middle from left to right.
    fn window(self) -> (f32, f32) {
        match self {
            Self::Thin => (2.5, 85.0),
            Self::Ivory => (7.0, 77.0),
            Self::Instant => (7.5, 73.0),
            Self::Wood | Self::Gold | Self::Slate | Self::Candy => (10.0, 70.0),
        }
    }

    /// Left, top, right and bottom, as shares of the tile.
    pub fn face_area(self) -> [f32; 4] {
        let (top, side) = self.window();
        let left = (WIDTH - side) / 2.0;
        [left / WIDTH, top / HEIGHT, (left + side) / WIDTH, (top + side) / HEIGHT]
    }

    /// An SVG. Its window is light, since words and cut-outs are drawn on it too.
    pub fn body(self) -> String {
        let ([light, dark, edge, line], radius, front) = match self {
            Self::Ivory => (["fffef9", "fdf0d6", "e3b977", "a87a44"], 13, 87),
            Self::Thin => (["ffffff", "ffffff", "8794ab", "4a5468"], 11, 88),
            Self::Instant => (["ffffff", "f1f1ec", "c9cbd1", "8d9099"], 4, 95),
            Self::Wood => (["cf9555", "a96a31", "7d4a1f", "54300f"], 9, 88),
            Self::Gold => (["ffe98c", "e0a112", "b47a0a", "7a5005"], 9, 88),
            Self::Slate => (["566178", "333c50", "222939", "11151f"], 13, 88),
            Self::Candy => (["ffc6de", "ff8fbb", "e0568f", "a8205c"], 18, 88),
        };
        let (top, side) = self.window();
        let (left, top, side) = ((WIDTH - side) / 2.0 - 0.5, top - 0.5, side + 1.0);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">
<linearGradient id="front" x2="0.6" y2="1"><stop stop-color="#{light}"/><stop offset="1" stop-color="#{dark}"/></linearGradient>
<rect x="1.3" y="1.3" width="87.4" height="97.4" rx="{radius}" fill="#{edge}" stroke="#{line}" stroke-width="1.6"/>
<rect x="2.1" y="2.1" width="85.8" height="{front}" rx="{radius}" fill="url(#front)"/>
<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="9" fill="#fffdf6" stroke="#{edge}"/>
</svg>
"##
        )
    }
}

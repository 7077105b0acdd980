/// Red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl From<[u8; 3]> for Color {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self([red, green, blue, 255])
    }
}

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const GOLD: Self = Self::hex(0xffc02e);
    pub const GOOD: Self = Self::hex(0x2fb36b);
    pub const BAD: Self = Self::hex(0xe5484d);
    pub const SHADE: Self = Self::hex(0x1c2740);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let blend =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self(std::array::from_fn(|channel| blend(self.0[channel], other.0[channel])))
    }

    pub fn lighter(self, share: f32) -> Self {
        self.mixed(Self::WHITE, share)
    }

    pub fn darker(self, share: f32) -> Self {
        self.mixed(Self::SHADE, share)
    }

    /// A colour for text that can be read on this one.
    pub fn legible_ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        let brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
        if brightness > 135.0 { Self::hex(0x3b2a35) } else { Self::WHITE }
    }

    pub fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
        [scale(red), scale(green), scale(blue), alpha]
    }
}

//! The colours of a theme.

/// Colours as straight (not premultiplied) RGBA.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Palette {
    /// Main buttons, which carry white text.
    pub accent: [u8; 4],
    /// Text on a panel.
    pub ink: [u8; 4],
    /// Cards.
    pub panel: [u8; 4],
    /// The translucent plate under the tiles.
    pub tray: [u8; 4],
    /// The link drawn between two tiles.
    pub link: [u8; 4],
    /// The ring round a hinted tile.
    pub hint: [u8; 4],
    /// The lines of a Gomoku board.
    pub grid: [u8; 4],
}

/// Reads `#rrggbb` or `#rrggbbaa`.
pub(super) fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().strip_prefix('#')?;
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((value << 8 | 0xff).to_be_bytes()),
        8 => Some(value.to_be_bytes()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse_colour;

    #[test]
    fn a_colour_has_six_or_eight_digits() {
        assert_eq!(parse_colour("#0a0B0c"), Some([10, 11, 12, 255]));
        assert_eq!(parse_colour("#ffffff80"), Some([255, 255, 255, 128]));
        for bad in ["", "#", "red", "0a0b0c", "#+a0b0c", "#0a0b0", "#0a0b0c0d0e", "#红色"] {
            assert_eq!(parse_colour(bad), None, "{bad}");
        }
    }
}

//! Which key types a character, by the X server's keyboard map.

use std::sync::Arc;

use macroquad::miniquad::KeyCode as Key;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use crate::window::keyboard::Layout;

/// The letters of an English keyboard, row by row, each with the X keycode of its first key.
const LETTER_ROWS: [(u8, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

pub struct X11Layout(pub Arc<RustConnection>);

impl Layout for X11Layout {
    /// The map is read each time, since the player may switch layouts at any moment.
    fn latin_letter(&self, character: char, _last_key: Key) -> Option<char> {
        let (first, last) = (self.0.setup().min_keycode, self.0.setup().max_keycode);
        let map = self.0.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let types_it = |keycode: u8| {
            let symbols = map
                .keysyms
                .chunks(map.keysyms_per_keycode.max(1).into())
                .nth(keycode.saturating_sub(first).into());
            symbols
                .unwrap_or_default()
                .iter()
                .any(|&symbol| Keysym::new(symbol).key_char() == Some(character))
        };
        let mut letters = LETTER_ROWS.into_iter().flat_map(|(start, letters)| (start..).zip(letters.chars()));
        letters.find(|&(keycode, _)| types_it(keycode)).map(|(_, letter)| letter)
    }

    /// With NumLock on, the digit comes just before its key.
    fn has_num_lock(&self, just_typed: bool) -> bool {
        just_typed
    }
}

//! Turns the system's key events into input, so that one press is one action on any keyboard layout.
//!
//! The system reports a press twice: as a key, and as the character that it types. X11 sends the
//! character first, and Windows and macOS send the key first.

use macroquad::miniquad::{KeyCode as Key, KeyMods};

use crate::app::input::{Input, KeyCode};

/// Characters that zoom, which is a movement, so holding them repeats.
const REPEATING_CHARACTERS: &str = "+-=";

/// What only the desktop knows about the keyboard.
pub trait Layout {
    /// The Latin letter on the key that types `character`, such as `u` for the Russian `г`. `last_key`
    /// is the key that was last reported.
    fn latin_letter(&self, character: char, last_key: Key) -> Option<char>;

    /// Whether the numeric keypad types digits. `just_typed` tells if the last event was a character.
    fn has_num_lock(&self, just_typed: bool) -> bool;
}

pub struct Keyboard {
    layout: Box<dyn Layout>,
    /// Whether a text field has the focus. Characters are then text, and otherwise they are shortcuts.
    pub is_typing: bool,
    last_key: Key,
    just_typed: bool,
}

impl Keyboard {
    pub fn new(layout: Box<dyn Layout>) -> Self {
        Self { layout, is_typing: false, last_key: Key::Unknown, just_typed: false }
    }

    pub fn character(&mut self, character: char, mods: KeyMods, is_repeat: bool) -> Option<Input> {
        self.just_typed = true;
        // AltGr is reported as Ctrl and Alt on some systems.
        if mods.logo || mods.ctrl && !mods.alt {
            return self.command_letter(character).filter(|_| !is_repeat).map(Input::Command);
        }
        if character.is_control() {
            None
        } else if self.is_typing {
            Some(Input::Typed(character))
        } else if is_repeat && !REPEATING_CHARACTERS.contains(character) {
            None
        } else {
            Some(Input::Typed(self.in_latin(character)))
        }
    }

    pub fn key(&mut self, key: Key, mods: KeyMods, is_repeat: bool) -> Option<Input> {
        let just_typed = std::mem::take(&mut self.just_typed);
        self.last_key = key;
        let code = match keypad_movement(key) {
            Some(_) if self.layout.has_num_lock(just_typed) => return None,
            Some(movement) => movement,
            None => key_code(key)?,
        };
        let repeats =
            !matches!(code, KeyCode::Enter | KeyCode::Escape | KeyCode::Space | KeyCode::F1 | KeyCode::F11);
        if is_repeat && !repeats || mods.ctrl || mods.logo {
            return None;
        }
        use KeyCode::{Down, End, Home, Left, Right, Up};
        Some(match code {
            KeyCode::Tab if mods.shift => Input::ShiftTab,
            Up | Down | Left | Right | Home | End if mods.shift && self.is_typing => Input::ShiftKey(code),
            _ => Input::Key(code),
        })
    }

    /// Windows and macOS report Ctrl+A to Ctrl+Z as the control characters 1 to 26.
    fn command_letter(&self, character: char) -> Option<char> {
        let letter = match u8::try_from(character) {
            Ok(control @ 1..=26) if key_code(self.last_key).is_none() => char::from(b'a' + control - 1),
            _ => self.in_latin(character).to_ascii_lowercase(),
        };
        letter.is_ascii_lowercase().then_some(letter)
    }

    /// A layout with Latin letters keeps its own, wherever they are. In any other, a shortcut is on the
    /// key where an English keyboard has it.
    fn in_latin(&self, character: char) -> char {
        if character.is_ascii() {
            return character;
        }
        self.layout.latin_letter(character, self.last_key).unwrap_or(character)
    }
}

fn keypad_movement(key: Key) -> Option<KeyCode> {
    Some(match key {
        Key::Kp1 => KeyCode::End,
        Key::Kp2 => KeyCode::Down,
        Key::Kp3 => KeyCode::PageDown,
        Key::Kp4 => KeyCode::Left,
        Key::Kp6 => KeyCode::Right,
        Key::Kp7 => KeyCode::Home,
        Key::Kp8 => KeyCode::Up,
        Key::Kp9 => KeyCode::PageUp,
        _ => return None,
    })
}

fn key_code(key: Key) -> Option<KeyCode> {
    Some(match key {
        Key::Backspace => KeyCode::Backspace,
        Key::Delete => KeyCode::Delete,
        Key::Down => KeyCode::Down,
        Key::End => KeyCode::End,
        Key::Enter | Key::KpEnter => KeyCode::Enter,
        Key::Escape => KeyCode::Escape,
        Key::F1 => KeyCode::F1,
        Key::F11 => KeyCode::F11,
        Key::Home => KeyCode::Home,
        Key::Left => KeyCode::Left,
        Key::PageDown => KeyCode::PageDown,
        Key::PageUp => KeyCode::PageUp,
        Key::Right => KeyCode::Right,
        Key::Space => KeyCode::Space,
        Key::Tab => KeyCode::Tab,
        Key::Up => KeyCode::Up,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
    const CTRL: KeyMods = KeyMods { ctrl: true, ..PLAIN };

    struct Russian;

    impl Layout for Russian {
        fn latin_letter(&self, character: char, _: Key) -> Option<char> {
            (character == 'я').then_some('z')
        }

        fn has_num_lock(&self, just_typed: bool) -> bool {
            just_typed
        }
    }

    fn keyboard(is_typing: bool) -> Keyboard {
        Keyboard { is_typing, ..Keyboard::new(Box::new(Russian)) }
    }

    #[test]
    fn only_movement_and_typing_repeat() {
        let mut playing = keyboard(false);
        for key in [Key::Escape, Key::F11, Key::Enter, Key::Space] {
            assert!(
                playing.key(key, PLAIN, false).is_some() && playing.key(key, PLAIN, true).is_none(),
                "{key:?}"
            );
        }
        assert_eq!(playing.key(Key::Left, PLAIN, true), Some(Input::Key(KeyCode::Left)));
        assert_eq!(playing.character('s', PLAIN, true), None);
        assert_eq!(playing.character('z', CTRL, true), None);
        assert_eq!(keyboard(true).character('s', PLAIN, true), Some(Input::Typed('s')));
    }

    #[test]
    fn a_shortcut_works_in_any_layout_and_text_stays_as_typed() {
        assert_eq!(keyboard(false).character('я', PLAIN, false), Some(Input::Typed('z')));
        assert_eq!(keyboard(true).character('я', PLAIN, false), Some(Input::Typed('я')));
        assert_eq!(keyboard(true).character('я', CTRL, false), Some(Input::Command('z')));
    }

    #[test]
    fn on_windows_a_command_is_the_letter_on_the_key_and_not_its_place() {
        // On a French keyboard, Z is where an English one has W.
        let mut french = keyboard(false);
        assert_eq!(french.key(Key::W, CTRL, false), None);
        assert_eq!(french.character('\u{1a}', CTRL, false), Some(Input::Command('z')));
        french.key(Key::Enter, CTRL, false);
        assert_eq!(french.character('\n', CTRL, false), None);
    }

    #[test]
    fn the_keypad_moves_unless_it_types_digits() {
        let mut keyboard = keyboard(false);
        assert_eq!(keyboard.key(Key::Kp8, PLAIN, false), Some(Input::Key(KeyCode::Up)));
        assert_eq!(keyboard.character('8', PLAIN, false), Some(Input::Typed('8')));
        assert_eq!(keyboard.key(Key::Kp8, PLAIN, false), None);
    }
}

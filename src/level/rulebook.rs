//! The level key `rules`: how the game is played, for its players to read.

use serde::{Deserialize, Serialize};

use super::{Keys, Value};
use crate::text::{Language, Text};

const MAX_CHARS: usize = 4000;
const MAX_PARAGRAPH_CHARS: usize = 1000;

/// Each line is a paragraph.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rulebook(Text);

impl Rulebook {
    pub fn read(keys: &mut Keys) -> Self {
        keys.parse("rules", Self::parse).unwrap_or_default()
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let text = value.text().ok_or_else(|| format!("it is a text, not {}", value.describe()))?;
        for wording in text.0.values() {
            if wording.chars().count() > MAX_CHARS {
                return Err(format!("it is past the limit of {MAX_CHARS} characters"));
            }
            if wording.lines().any(|line| line.chars().count() > MAX_PARAGRAPH_CHARS) {
                return Err(format!(
                    "one of its lines is past the limit of {MAX_PARAGRAPH_CHARS} characters"
                ));
            }
        }
        Ok(Self(text))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn paragraphs(&self, language: Language) -> impl Iterator<Item = &str> {
        self.0.get(language).lines().map(str::trim).filter(|line| !line.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_hold_from_both_sides() {
        let fault = |text: String| Rulebook::parse(&Value::String(text)).err();
        let line = format!("{}\n", "棋".repeat(999));
        assert_eq!((fault(line.repeat(4)), fault("a".repeat(1000))), (None, None));
        assert!(fault(line.repeat(4) + "a").unwrap().contains("limit of 4000"));
        assert!(fault("a".repeat(1001)).unwrap().contains("limit of 1000"));
    }
}

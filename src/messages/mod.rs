//! The game's own words, looked up in a folder of message files for each language.

mod problems;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use crate::text::{Language, Text};

type Messages = HashMap<String, String>;

static EN_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/messages/en");
static ZH_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/messages/zh");
static ENGLISH: LazyLock<Messages> = LazyLock::new(|| parse(&EN_FILES));
static CHINESE: LazyLock<Messages> = LazyLock::new(|| parse(&ZH_FILES));

fn parse(files: &Dir) -> Messages {
    let read = |file: &File| {
        ron::de::from_bytes::<Messages>(file.contents()).expect("the embedded message files are tested")
    };
    files.files().flat_map(read).collect()
}

impl Language {
    pub fn say(self, key: &str) -> String {
        let messages = match self {
            Self::English => &*ENGLISH,
            Self::Chinese => &*CHINESE,
        };
        messages.get(key).map_or(key, String::as_str).to_owned()
    }

    /// A message in every language, as a script would give it.
    pub fn all_wordings(key: &str) -> Text {
        Text(
            [Self::English, Self::Chinese].map(|language| (language.code().into(), language.say(key))).into(),
        )
    }

    /// The message with each `{}` replaced in turn. What is filled in is never scanned again.
    pub fn fill(self, key: &str, values: &[&dyn Display]) -> String {
        let message = self.say(key);
        let values = values.iter().map(ToString::to_string).chain(std::iter::repeat(String::new()));
        message.split("{}").zip(values).map(|(part, value)| format!("{part}{value}")).collect()
    }

    /// With commas between them. Those that are empty are left out.
    pub fn list(self, items: impl IntoIterator<Item = impl Display>) -> String {
        let items = items.into_iter().map(|item| item.to_string()).filter(|item| !item.is_empty());
        items.collect::<Vec<_>>().join(&self.say("spoken.comma"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_keys_and_blanks() {
        let shape = |messages: &Messages| {
            let blanks = messages.iter().map(|(key, text)| (key.clone(), text.matches("{}").count()));
            blanks.collect::<std::collections::BTreeSet<_>>()
        };
        let (english, chinese) = (shape(&ENGLISH), shape(&CHINESE));
        assert_eq!(
            english.symmetric_difference(&chinese).collect::<Vec<_>>(),
            Vec::<&(String, usize)>::new()
        );
    }

    #[test]
    fn filled_text_stays_text() {
        assert_eq!(
            Language::English.fill("refusal.no_path", &[&"{}"]),
            "No link with at most {} turns joins those two."
        );
    }
}

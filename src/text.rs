//! Words that a level or theme supplies, in one language or several.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// By the locale.
    pub fn of_system() -> Self {
        let is_chinese = crate::host::locale().is_some_and(|locale| locale.to_lowercase().starts_with("zh"));
        if is_chinese { Self::Chinese } else { Self::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }
}

/// As in "1 move" and "2 moves", for what is in English only.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A share of 1 as a whole number of percent, with its sign.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What a picture is called if nobody has named it: "art/white_king.svg" is "white king".
pub fn name_of_file(path: &str) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).replace(['_', '-'], " ")
}

/// Wordings by language code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(pub BTreeMap<String, String>);

impl Text {
    /// The wording in `language`, else in English, else in any.
    pub fn get(&self, language: Language) -> &str {
        let wording = self.0.get(language.code()).or_else(|| self.0.get("en"));
        wording.or_else(|| self.0.values().next()).map_or("", String::as_str)
    }

    pub fn english(&self) -> &str {
        self.get(Language::English)
    }

    /// As are "7" and "+200", but not "+1 Hint".
    pub fn is_whole_number(&self) -> bool {
        self.english().parse::<i64>().is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.english().is_empty()
    }
}

impl From<&str> for Text {
    fn from(wording: &str) -> Self {
        Self(BTreeMap::from([("en".to_owned(), wording.to_owned())]))
    }
}

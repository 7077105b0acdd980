//! All the source that a game needs, which is what a replay carries.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Files;
use super::carried_theme::CarriedTheme;
use crate::level::{Chosen, PLAYERS};
use crate::model::{MediaFiles, RequestLog, Requests};
use crate::problem::Problem;

/// A level or a modifier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// `pack/stem`, or a bare stem for a loose file. Never a path of the player's machine.
    pub id: String,
    pub source: String,
    /// What it may `require`, by path under the pack's `lib/`, in lower case and without `.lua`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub modules: BTreeMap<String, String>,
    /// The pictures and sounds of its pack that it names.
    #[serde(default, skip_serializing_if = "MediaFiles::is_empty")]
    pub media: MediaFiles,
    /// The theme that a level names, once it has been shared. Scripts never see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<CarriedTheme>,
    /// Where it was read from, for error messages only: scripts and replays never see it.
    #[serde(skip)]
    pub origin: Option<String>,
    /// What the computer has learned about it. That is no part of the rules, so a replay leaves it out.
    #[serde(skip)]
    pub learned: Option<LearnedText>,
}

/// A learned file as it was read, or why it could not be. Either way its level can be played.
pub type LearnedText = Arc<Result<String, Problem>>;

impl Script {
    /// A script that came from no file.
    pub fn inline(id: &str, source: &str) -> Self {
        Self {
            id: id.into(),
            source: source.into(),
            modules: BTreeMap::new(),
            media: MediaFiles::default(),
            theme: None,
            origin: None,
            learned: None,
        }
    }

    pub fn stem(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or(&self.id)
    }

    pub fn has_the_code_of(&self, other: &Self) -> bool {
        (&self.source, &self.modules) == (&other.source, &other.modules)
    }

    /// Whether all its code comes with the program.
    pub fn is_shipped(&self) -> bool {
        static SOURCES: LazyLock<HashSet<String>> = LazyLock::new(|| {
            let files = Files::builtin_scripts();
            files
                .paths()
                .filter(|path| path.ends_with(".lua"))
                .flat_map(|path| files.read_text(path))
                .collect()
        });
        self.modules.values().chain([&self.source]).all(|source| SOURCES.contains(source))
    }

    /// Whether its code or that of its modules holds this text.
    pub fn writes(&self, text: &str) -> bool {
        self.modules.values().chain([&self.source]).any(|source| source.contains(text))
    }

    /// The file to name in an error.
    pub fn shown_name(&self) -> String {
        self.origin.clone().unwrap_or_else(|| format!("{}.lua", self.id))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bundle {
    pub level: Script,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Script>,
    /// What the player chose. An option that is left out has its default.
    #[serde(default, skip_serializing_if = "Chosen::is_empty")]
    pub options: Chosen,
}

impl Bundle {
    /// With the default for every option.
    pub fn new(level: Script, modifiers: Vec<Script>) -> Self {
        Self { level, modifiers, options: Chosen::new() }
    }

    /// Chooses how many play. A level that cannot be played by that many fails to start.
    pub fn set_players(&mut self, count: u8) {
        self.options.insert(PLAYERS.into(), count.to_string());
    }

    /// The level, then the modifiers.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        [&self.level].into_iter().chain(&self.modifiers)
    }

    pub fn scripts_mut(&mut self) -> impl Iterator<Item = &mut Script> {
        [&mut self.level].into_iter().chain(&mut self.modifiers)
    }

    /// A copy for one game, which notes the pictures and sounds that its scripts ask for.
    pub fn noting_requests(self: Arc<Self>) -> Arc<Self> {
        if self.scripts().all(|script| script.media.is_empty()) {
            return self;
        }
        let (mut bundle, log) = (Arc::unwrap_or_clone(self), RequestLog::default());
        bundle.scripts_mut().for_each(|script| script.media.note_requests_in(&log));
        Arc::new(bundle)
    }

    /// What [`Self::noting_requests`] has noted so far.
    pub fn requests(&self) -> Option<Requests> {
        self.level.media.requests()
    }

    /// Of the level, the modifiers and all their modules.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.scripts()
            .flat_map(|script| [&script.source].into_iter().chain(script.modules.values()))
            .map(String::as_str)
    }
}

impl From<Script> for Bundle {
    fn from(level: Script) -> Self {
        Self::new(level, Vec::new())
    }
}

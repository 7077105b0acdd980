//! The player's folder. Nothing in it exists until something is saved there.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    /// `LIANLIAN_HOME`, else the platform's data folder, else `.lianlian` here.
    pub fn locate() -> Self {
        let chosen = std::env::var_os("LIANLIAN_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let platform = || Some(directories::BaseDirs::new()?.data_dir().join("lianlian"));
        Self::at(chosen.or_else(platform).unwrap_or_else(|| ".lianlian".into()))
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn mods(&self) -> PathBuf {
        self.file("mods")
    }

    pub fn replays(&self) -> PathBuf {
        self.file("replays")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}

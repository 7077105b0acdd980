//! Everything that can be played: what is built in and what is in `mods/`. A broken file spoils
//! only itself.

mod arrival;
mod combine;
mod copy;
mod find;
mod former_names;
mod info;
mod install;
mod kinship;
mod merge;
mod mods;
mod names;
mod own_media;
mod scan;
mod sent_theme;
mod shelf;
#[cfg(test)]
mod tests;
mod watch;

pub use self::arrival::{Arrival, Relation};
pub use self::copy::{EDITOR_FILES, copy_to_mods};
pub use self::find::{
    Standing, builtin_level, bundle, find_level, find_modifier, find_theme, has_script, has_theme,
    preferred_theme, standing, theme_of_level, theme_paths,
};
pub use self::info::{LevelInfo, ModifierInfo, PackInfo, Placed, ThemeInfo};
pub use self::install::{install, install_replacing, uninstall, write_pack};
pub use self::merge::{Merge, merge_pack};
pub use self::mods::{SWITCHED_OFF, is_pack, set_enabled};
pub use self::names::answers_to;
pub use self::names::last_part;
pub use self::own_media::{note_script_files, with_own_learned, with_own_media};
pub use self::scan::{Scan, SlowScripts, Verdict};
pub use self::sent_theme::{pack_with_themes, replay_with_theme, with_theme};
pub use self::watch::fingerprint;
use crate::content::Home;

#[derive(Clone, Default)]
pub struct Catalog {
    /// Built-in packs first.
    pub packs: Vec<PackInfo>,
}

impl Catalog {
    /// Runs the top level of every script in every pack that is switched on, so it can take a while.
    pub fn scan(home: &Home) -> Self {
        let mut scan = Scan::new(home, None, Vec::new());
        while scan.read_next_pack() {}
        Self { packs: scan.packs }
    }

    pub fn modifier(&self, id: &str) -> Option<&ModifierInfo> {
        self.packs.iter().flat_map(|pack| &pack.modifiers).find(|info| info.id == id)
    }

    pub fn pack(&self, id: &str) -> Option<&PackInfo> {
        self.packs.iter().find(|pack| pack.id == id)
    }
}

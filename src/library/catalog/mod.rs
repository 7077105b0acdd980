//! Everything that can be played: what is built in and what is in `mods/`. A broken file spoils
//! only itself.

mod find;
mod info;
mod mods;
#[cfg(test)]
mod tests;
mod watch;

pub use self::find::{
    Standing, builtin_level, bundle, find_level, find_modifier, find_theme, preferred_theme, standing,
    theme_paths,
};
pub use self::info::{LevelInfo, ModifierInfo, PackInfo};
pub use self::mods::{install, set_enabled, uninstall, write_pack};
pub use self::watch::fingerprint;
use crate::content::{Home, Pack};

#[derive(Clone, Default)]
pub struct Catalog {
    /// Built-in packs first.
    pub packs: Vec<PackInfo>,
}

impl Catalog {
    /// Runs the top level of every script in every pack that is switched on, so it can take a while.
    pub fn scan(home: &Home) -> Self {
        let mut packs: Vec<_> = Pack::builtins().iter().map(PackInfo::read).collect();
        match mods::installed(home) {
            Ok(found) => packs.extend(found.iter().map(PackInfo::of_mod)),
            Err(problem) => packs[0].problems.push(problem),
        }
        Self { packs }
    }

    pub fn modifier(&self, id: &str) -> Option<&ModifierInfo> {
        self.packs.iter().flat_map(|pack| &pack.modifiers).find(|info| info.id == id)
    }

    pub fn pack(&self, id: &str) -> Option<&PackInfo> {
        self.packs.iter().find(|pack| pack.id == id)
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// Whether `name` is `id`, or its last part.
pub fn answers_to(id: &str, name: &str) -> bool {
    same_name(id, name) || same_name(last_part(id), name)
}

fn last_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

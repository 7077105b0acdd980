//! Installs a pack, and tells the player how that went.

use std::path::Path;

use super::context::Context;
use crate::library::catalog;

impl Context {
    pub fn install_pack(&mut self, path: &Path) {
        match catalog::install(&self.home, path) {
            Ok(pack) => {
                let (language, name) = (self.language(), pack.name.get(self.language()));
                self.confirm_saved(match pack.replaced.as_ref().map(|replaced| &replaced.version) {
                    None => language.fill("toast.installed", &[&name]),
                    Some(None) => language.fill("mods.replaced", &[&name]),
                    Some(Some(version)) => language.fill("mods.replaced_version", &[&name, version]),
                });
            }
            Err(problem) => self.open(problem),
        }
        self.rescan();
    }
}

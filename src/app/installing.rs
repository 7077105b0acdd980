//! Installs a pack, and tells the player how that went.

use std::path::Path;

use super::context::Context;
use super::route::Route;
use crate::library::catalog::{self, Arrival, PackInfo, Placed, Relation};
use crate::problem::Problem;

impl Context {
    /// Asks first if the pack is older than the installed copy, or may be another pack of its name.
    pub fn install_pack(&mut self, path: &Path) {
        let is_in_doubt = |arrival: Arrival| {
            arrival.rival_at_risk().is_some()
                || arrival.rival.is_some_and(|rival| rival.relation == Relation::Unsure)
        };
        if Arrival::open(&self.home, path).is_ok_and(is_in_doubt) {
            return self.open(Route::AskToInstall(path.into()));
        }
        self.tell_of_install(catalog::install(&self.home, path));
    }

    /// Returns the pack's id, if it was installed.
    pub fn tell_of_install(&mut self, installed: Result<PackInfo, Problem>) -> Option<String> {
        self.rescan();
        let pack = installed.map_err(|problem| self.open(problem)).ok()?;
        let (language, name) = (self.language(), pack.name.get(self.language()));
        self.confirm_saved(match &pack.placed {
            Placed::New => language.fill("toast.installed", &[&name]),
            Placed::AlreadyHere => language.fill("packs.already_here", &[&name]),
            Placed::Combined => language.fill("packs.combined", &[&name]),
            Placed::Beside(_) => language.fill("packs.beside", &[&name]),
            Placed::Replacing { edition, .. } => match edition.label() {
                Some(label) => language.fill("mods.replaced_version", &[&name, &label]),
                None => language.fill("mods.replaced", &[&name]),
            },
        });
        Some(pack.id)
    }
}

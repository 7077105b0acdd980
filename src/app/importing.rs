//! Takes in an export of the player's data, and hands one out.

use super::context::Context;
use super::route::Route;
use crate::content::BackupZip;
use crate::library::backup::{self, Exported};
use crate::problem::Problem;

impl Context {
    pub fn import_data(&mut self, zip: BackupZip) {
        match backup::import(&self.home, zip) {
            Ok(imported) => {
                self.confirm_saved(imported.summary(self.language()));
                if !imported.left_out.is_empty() {
                    self.open(Route::Trouble(imported.left_out));
                }
            }
            Err(problem) => self.open(problem),
        }
        self.reload_saved();
        self.rescan();
    }

    /// Hands an export to the player, and names whatever is not in it.
    pub fn deliver_export(&mut self, exported: &Exported) {
        self.platform.deliver(&exported.file);
        let language = self.language();
        if !exported.left_out.is_empty() {
            let names = exported.left_out.join(&language.say("imported.comma"));
            self.open(Problem::warning(language.fill("games.not_exported", &[&names])));
        }
    }
}

//! Takes in an export of the player's data.

use super::context::Context;
use super::route::Route;
use crate::content::BackupZip;
use crate::library::backup;

impl Context {
    pub fn import_data(&mut self, zip: BackupZip) {
        match backup::import(&self.home, zip) {
            Ok(left_out) if left_out.is_empty() => self.confirm_saved(self.language().say("backup.imported")),
            Ok(left_out) => self.open(Route::Trouble(left_out)),
            Err(problem) => self.open(problem),
        }
        self.reload_saved();
        self.rescan();
    }
}

//! The names that uninstalled packs had. Their progress is still kept under those names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::same_name;
use crate::content::{Home, SavedFile};
use crate::problem::Problem;

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct FormerNames {
    format: u32,
    by_uid: BTreeMap<String, String>,
}

impl FormerNames {
    pub fn load(home: &Home) -> Self {
        file(home).load().0
    }

    pub fn note(home: &Home, uid: &str, name: &str) -> Result<(), Problem> {
        file(home).update(|names: &mut Self| {
            names.format = FORMAT;
            names.by_uid.retain(|_, former| !same_name(former, name));
            names.by_uid.insert(uid.into(), name.into());
        })
    }

    pub fn of(&self, uid: &str) -> Option<&str> {
        self.by_uid.get(uid).map(String::as_str)
    }

    pub fn belongs_to_another(&self, name: &str, uid: &str) -> bool {
        self.by_uid.iter().any(|(owner, former)| owner != uid && same_name(former, name))
    }
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(".former-pack-names.ron"), format: FORMAT }
}

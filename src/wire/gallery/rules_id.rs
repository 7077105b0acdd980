//! Names for a level's rules that follow from its code. Servers and players store them, so the way they
//! are worked out never changes.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::content::Bundle;
use crate::level::Chosen;

/// The first 128 bits of the SHA-256 of a value's JSON, in hexadecimal.
pub fn digest(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("plain data can be written");
    Sha256::digest(json)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The same for any two games whose level, modifiers and modules have the same code.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RulesId(pub String);

impl RulesId {
    pub fn of(bundle: &Bundle) -> Self {
        Self(digest(&Vec::from_iter(bundle.scripts().map(|script| (&script.source, &script.modules)))))
    }

    /// `chosen` has a choice for every option.
    pub fn table(&self, chosen: &Chosen) -> TableId {
        TableId(digest(&(self, chosen)))
    }
}

/// Games are compared only if they have the same rules and the same options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TableId(pub String);

#[test]
fn the_name_of_some_rules_never_changes() {
    let bundle = Bundle::from(crate::content::Script::inline("any", "return {}"));
    assert_eq!(RulesId::of(&bundle).0, "1b2ddadb3efa1a78aeae7c2510e28b33");
}

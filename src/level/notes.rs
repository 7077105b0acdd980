//! What is unusual about a level's rules, for the chips beside its board.

use serde::{Deserialize, Serialize};

use crate::text::Language;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleNote {
    /// A link may turn this often.
    Turns(u8),
    /// Links may not run outside the board.
    Fenced,
    /// A rule set that players know by name, such as Renju.
    RuleSet(String),
}

impl RuleNote {
    /// In a word or two.
    pub fn words(&self, language: Language) -> String {
        match self {
            Self::Turns(0) => language.say("hud.no_turns"),
            Self::Turns(1) => language.say("hud.one_turn"),
            Self::Turns(turns) => language.fill("hud.turns", &[&turns]),
            Self::Fenced => language.say("hud.fenced"),
            Self::RuleSet(name) => language.say(&format!("rule.{name}")),
        }
    }
}

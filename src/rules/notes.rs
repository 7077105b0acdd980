//! What is unusual about a level's rules, for the chips beside its board.

use super::Level;
use super::gomoku::{Gomoku, Rule};
use super::link::LinkGame;
use crate::text::Language;

const USUAL_TURNS: u8 = 2;

impl Level {
    /// Each in a word or two.
    pub fn rule_notes(&self, language: Language) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(link) = self.rules::<LinkGame>() {
            match link.reach.max_turns {
                USUAL_TURNS => {}
                0 => notes.push(language.say("hud.no_turns")),
                1 => notes.push(language.say("hud.one_turn")),
                turns => notes.push(language.fill("hud.turns", &[&turns])),
            }
        }
        if self.is_fenced() {
            notes.push(language.say("hud.fenced"));
        }
        if let Some(gomoku) = self.rules::<Gomoku>().filter(|gomoku| gomoku.lines.rule != Rule::Freestyle) {
            notes.push(language.say(&format!("rule.{}", gomoku.lines.rule.name())));
        }
        notes
    }

    /// Whether links may not run outside the board.
    pub fn is_fenced(&self) -> bool {
        self.rules::<LinkGame>().is_some_and(|link| !link.reach.ring)
    }
}

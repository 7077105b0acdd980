//! The cards that a script shows, each of which holds the game until it is answered.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Media;
use crate::text::Text;

const MAX_WAITING: usize = 16;
/// Without this, a script whose `on_answer` always asks again would never let the game go on.
const MAX_IN_A_ROW: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub text: Text,
    /// Never empty. With only one, the card is a page of a story.
    pub choices: Vec<Text>,
    pub picture: Option<Media>,
    /// Handed back with the answer, so that a script can tell its questions apart.
    pub id: Option<String>,
    /// The number of the script that asked. Only that script is told the answer.
    pub asker: usize,
}

impl Question {
    pub const MAX_CHOICES: usize = 8;

    /// Whether it is only there to be read.
    pub fn is_page(&self) -> bool {
        self.choices.len() == 1
    }
}

/// The questions that have not been answered yet, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Questions {
    waiting: VecDeque<Arc<Question>>,
    asked_since_a_move: u32,
}

impl Questions {
    pub fn iter(&self) -> impl Iterator<Item = &Question> {
        self.waiting.iter().map(|question| &**question)
    }

    /// The error ends the sentence "`game:ask` …".
    pub fn push(&mut self, question: Question) -> Result<(), String> {
        if self.waiting.len() == MAX_WAITING {
            return Err(format!("is past the limit of {MAX_WAITING} questions waiting at once"));
        }
        if self.asked_since_a_move == MAX_IN_A_ROW {
            return Err(format!("is past the limit of {MAX_IN_A_ROW} questions with no move between them"));
        }
        self.asked_since_a_move += 1;
        self.waiting.push_back(Arc::new(question));
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Arc<Question>> {
        self.waiting.pop_front()
    }

    /// The player has done something other than answer.
    pub fn note_move(&mut self) {
        self.asked_since_a_move = 0;
    }
}

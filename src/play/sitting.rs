//! What a board on screen needs of its game, whether the room is in this process or on a server.

use super::session::{News, Session};
use crate::level::Presentation;
use crate::model::{Action, Cell, Player};
use crate::replay::Occupant;
use crate::room::{Conditions, View};
use crate::text::Language;

/// The people at this screen, at one game.
pub trait Sitting {
    fn level(&self) -> &Presentation;

    fn view(&self) -> &View;

    fn conditions(&self) -> Conditions;

    /// What to call whoever is in each seat. It is empty where there is nothing to say.
    fn names(&self, language: Language) -> Vec<String>;

    /// The player who sits at the bottom of the screen.
    fn facing(&self) -> Player;

    /// Whether the game is waiting for somebody who is not at this screen.
    fn is_others_turn(&self) -> bool;

    /// Whether a room is waiting for the one player at this screen.
    fn is_awaited(&self) -> bool {
        false
    }

    /// Runs the game, and returns what has happened since the last call.
    fn update(&mut self) -> Vec<News>;

    /// Returns false if the action is known to be refused.
    fn act(&mut self, action: Action) -> bool;

    /// Tells the room which tile is selected, so that it shows the face of a covered one.
    fn select(&mut self, cell: Option<Cell>);
}

impl Sitting for Session {
    fn level(&self) -> &Presentation {
        self.level()
    }

    fn view(&self) -> &View {
        self.view()
    }

    fn conditions(&self) -> Conditions {
        self.conditions()
    }

    /// The one person among computers is "You".
    fn names(&self, language: Language) -> Vec<String> {
        let mut names = Occupant::captions(&self.recorder().meta().players, language);
        if names.iter().filter(|name| name.is_empty()).count() == 1
            && let Some(you) = names.iter_mut().find(|name| name.is_empty())
        {
            *you = language.say("race.you");
        }
        names
    }

    fn facing(&self) -> Player {
        self.facing()
    }

    fn is_others_turn(&self) -> bool {
        self.is_computers_turn()
    }

    fn update(&mut self) -> Vec<News> {
        self.update()
    }

    fn act(&mut self, action: Action) -> bool {
        self.act(action)
    }

    fn select(&mut self, cell: Option<Cell>) {
        self.select(cell);
    }
}

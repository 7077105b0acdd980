//! A game's entry in the registry: its name, its hooks, and how its levels are read.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{CAN_PRESS, Game, ON_ANSWER, ON_ATTACK, ON_BUTTON, ON_SECOND, ON_START, ON_WIN, State};
use crate::level::{Api, Keys};

/// Reads a game's own level keys, and returns its rules with the state before the deal.
/// Faults are noted in the keys.
type Setup = fn(&mut Keys) -> (Arc<dyn Game>, State);

pub struct GameSpec {
    /// The value of a level's `game` key.
    pub name: &'static str,
    /// Its hooks besides `on_start`, `on_second`, `on_win` and `question`.
    pub hooks: &'static [&'static str],
    /// Its hooks that came with API 2, besides those for buttons and answers.
    pub api_2_hooks: &'static [&'static str],
    /// Functions that make up the rules, which only the level may have.
    pub level_functions: &'static [&'static str],
    /// The hook that may forbid a move, if there is one.
    pub question: Option<&'static str>,
    /// The highest kind that its boards may hold.
    pub max_kind: u8,
    /// Changes whenever a seed would give another deal or shuffle.
    pub dealer_version: u32,
    pub setup: Setup,
}

impl GameSpec {
    /// Whether a level's own functions are the rules. Their moves then include the presses of buttons,
    /// and they keep all their state in the [`State`].
    pub fn is_whole_game(&self) -> bool {
        !self.level_functions.is_empty()
    }

    /// Every hook that a script of version `api` may have in this game.
    pub fn hooks_of(&self, api: Api) -> Vec<&'static str> {
        let mut hooks = [&[ON_START, ON_SECOND, ON_WIN], self.question.as_slice(), self.hooks].concat();
        if api >= Api::V2 {
            hooks.extend([ON_BUTTON, CAN_PRESS, ON_ANSWER].iter().chain(self.api_2_hooks));
        }
        hooks.extend((api >= Api::V3).then_some(ON_ATTACK));
        hooks
    }

    /// Asks `keys`, once, for each hook that any of `games` has.
    pub fn read_hooks(games: &[&Self], keys: &mut Keys) {
        let hooks_of = |api| games.iter().flat_map(|game| game.hooks_of(api)).collect::<BTreeSet<_>>();
        let in_api_1 = hooks_of(Api::V1);
        for hook in hooks_of(Api::V2) {
            if in_api_1.contains(hook) {
                keys.function(hook);
            } else {
                keys.since(Api::V2, |keys| keys.function(hook));
            }
        }
        keys.since(Api::V3, |keys| keys.function(ON_ATTACK));
    }
}

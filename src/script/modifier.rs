//! The keys of a modifier's table.

use std::sync::Arc;

use super::diagnose;
use super::editions::overlong_texts;
use super::table::Values;
use crate::content::Script;
use crate::games::GAMES;
use crate::level::{Api, KeyContext, KeyFault, Keys, LevelOption, Value};
use crate::problem::Problem;
use crate::rules::GameSpec;
use crate::text::Text;

/// The key that makes a script a modifier.
pub const MODIFIER: &str = "modifier";
pub const SETUP: &str = "setup";

pub struct Modifier {
    pub id: String,
    pub name: Text,
    pub description: Text,
    /// The only game that it suits, if it names one.
    pub game: Option<&'static str>,
    pub api: Api,
    pub options: Vec<LevelOption>,
}

impl Modifier {
    pub fn read(script: &Script, values: Values) -> Result<Self, Vec<Problem>> {
        if !values.contains_key(MODIFIER) {
            let problem = Problem::error("this is not a modifier: its table has no `modifier = \"id\"`");
            return Err(vec![problem.in_file(script.shown_name())]);
        }
        let overlong = overlong_texts(&values);
        let context = KeyContext { media: Arc::new(script.media.clone()), ..KeyContext::default() };
        let mut keys = Keys::in_context(values, context);
        let modifier = Self::read_known(&mut keys);
        let mut errors = keys.finish();
        for error in errors.iter_mut().filter(|error| error.fault == KeyFault::Unknown) {
            error.help.get_or_insert_with(|| {
                "a modifier sets a level's keys in `setup = function(level) … end`".into()
            });
        }
        let errors = errors.into_iter().chain(overlong);
        let problems: Vec<_> = errors.map(|error| diagnose::key_error(&error, script)).collect();
        if problems.is_empty() { Ok(modifier) } else { Err(problems) }
    }

    pub fn read_known(keys: &mut Keys) -> Self {
        let id = keys.read(MODIFIER, "an id of 1 to 64 characters, such as \"combo\"", |value| match value {
            Value::String(id) if (1..=64).contains(&id.chars().count()) => Some(id.clone()),
            _ => None,
        });
        let id = id.unwrap_or_default();
        let api = Api::read(keys);
        keys.context.api = api;
        let game = keys.one_of("game", &GAMES.map(|spec| (spec.name, spec.name)));
        let games: Vec<_> =
            GAMES.into_iter().filter(|spec| game.is_none_or(|name| name == spec.name)).collect();
        GameSpec::read_hooks(&games, keys);
        keys.function(SETUP);
        let name = keys.text("name").unwrap_or_else(|| id.as_str().into());
        let description = keys.text("description").unwrap_or_default();
        Self { id, name, description, game, api, options: keys.since(Api::V2, LevelOption::read_all) }
    }
}

//! Arguments that several subcommands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::Failure;
use super::output::report;
use crate::content::{Bundle, Home, LearnedFile, Script};
use crate::games::gomoku::Rule;
use crate::level::{Chosen, PLAYERS};
use crate::library::catalog;
use crate::library::custom::{fresh_seed, seed_for};
use crate::library::settings::Settings;
use crate::model::MAX_PLAYERS;
use crate::problem::Problem;
use crate::wire::ServerUrl;

pub fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::NAMED.map(|(name, _)| name)).try_map(|word| {
        let named = Rule::NAMED.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        named.map(|(_, rule)| rule).ok_or("no such rule")
    })
}

#[derive(clap::Args)]
pub struct SeedOption {
    /// Picks the deal: any number from 0 to 2^64 - 1
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedOption {
    /// The seed that was asked for, or a new one that is short enough to pass on.
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// As [`Self::or_random`], but the daily board has today's.
    pub fn for_level(&self, level: &Script) -> u64 {
        self.seed.unwrap_or_else(|| seed_for(level))
    }
}

/// The player's choices for the options of a level and its modifiers.
#[derive(clap::Args)]
pub struct ChoiceOptions {
    /// Makes a choice for one of the level's options; may be given several times
    #[arg(long = "set", value_name = "ID=CHOICE", value_parser = parse_choice)]
    choices: Vec<(String, String)>,
    /// How many play, where the level leaves that open
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: Option<u8>,
}

impl ChoiceOptions {
    pub fn chosen(&self) -> Chosen {
        let players = self.players.map(|count| (PLAYERS.to_owned(), count.to_string()));
        self.choices.iter().cloned().chain(players).collect()
    }
}

fn parse_choice(given: &str) -> Result<(String, String), &'static str> {
    let (id, choice) =
        given.split_once('=').ok_or("write the option and its choice with `=`, as in `size=large`")?;
    Ok((id.trim().into(), choice.trim().into()))
}

/// One level, with its seed and modifiers.
#[derive(clap::Args)]
pub struct GameOptions {
    /// A Lua file, `pack/stem`, or a stem that only one pack has (see `list`)
    pub level: String,
    #[command(flatten)]
    pub seed: SeedOption,
    /// Adds a modifier, by its id or path; may be given several times
    #[arg(long = "mod", value_name = "M")]
    pub modifiers: Vec<String>,
    #[command(flatten)]
    pub choices: ChoiceOptions,
}

impl GameOptions {
    /// The scripts and the seed to play.
    pub fn resolve(&self, home: &Home) -> Result<(Bundle, u64), Problem> {
        let bundle =
            Bundle { options: self.choices.chosen(), ..catalog::bundle(home, &self.level, &self.modifiers)? };
        LearnedFile::of(&bundle.level).err().iter().for_each(report);
        let seed = self.seed.for_level(&bundle.level);
        Ok((bundle, seed))
    }
}

#[derive(clap::Args)]
pub struct ServerOption {
    /// The server's address [default: LIANLIAN_SERVER, or the one in Settings]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
}

impl ServerOption {
    pub fn required(&self) -> Result<ServerUrl, Failure> {
        let given = self.server.clone().or_else(|| std::env::var("LIANLIAN_SERVER").ok());
        let given = given.or_else(|| Settings::load(&Home::locate()).0.server);
        let given = given.ok_or_else(|| {
            Failure::Usage("name a server with `--server URL`; `lianlian serve` starts one".into())
        })?;
        ServerUrl::typed(&given).map_err(|problem| Failure::Usage(problem.one_line()))
    }
}

//! What a room's level offers, and the game that a choice of terms makes of it.

use std::sync::Arc;

use crate::content::{Bundle, Script};
use crate::level::{Chosen, LevelOption, PLAYERS};
use crate::model::Millis;
use crate::problem::Problem;
use crate::referee::{Prepared, Referee, most_racers};
use crate::room::race::computer_can_race;
use crate::rules::{Level, ON_ATTACK};
use crate::script::Loaded;
use crate::text::{Language, Text};
use crate::wire::{MAX_CLOCK_SECONDS, OfferedOption, Terms};

pub(super) struct Menu {
    pub name: Text,
    pub is_race: bool,
    pub player_range: (u8, u8),
    pub takes_computer: bool,
    pub options: Vec<OfferedOption>,
    /// How many chairs the terms call for.
    pub players: u8,
    /// With the terms in it.
    pub bundle: Arc<Bundle>,
    /// The scripts as they were run for this menu, until the first game takes them over.
    prepared: Option<Prepared>,
}

impl Menu {
    /// Runs the scripts. The error is the cause, in one line.
    pub fn read(scripts: &Arc<Bundle>, terms: &Terms) -> Result<Self, String> {
        let mut bundle = Arc::clone(scripts);
        if bundle.options != terms.options {
            Arc::make_mut(&mut bundle).options = terms.options.clone();
        }
        if let Some(seconds) = terms.clock {
            Arc::make_mut(&mut bundle).modifiers.push(clock(seconds)?);
        }
        let mut prepared = Prepared::new(Arc::clone(&bundle), 0).map_err(first_error)?;
        let Loaded { level, hooks, .. } = &prepared.loaded;
        let (is_race, counts) = (is_raced(level, &terms.options), &level.presentation.player_counts);
        let player_range = if is_race {
            (1, most_racers(hooks.has(ON_ATTACK)))
        } else {
            (2.max(*counts.start()), *counts.end())
        };
        let players = terms.players.unwrap_or(level.traits.players.max(2));
        match player_range {
            (fewest, most) if (fewest..=most).contains(&players) => {}
            (fewest, most) if fewest == most => {
                return Err(format!("it is for {most} players, not {players}"));
            }
            (fewest, most) => return Err(format!("it is for {fewest} to {most} players, not {players}")),
        }
        if !is_race && players != level.traits.players {
            Arc::make_mut(&mut bundle).set_players(players);
            prepared = Prepared::new(Arc::clone(&bundle), 0).map_err(first_error)?;
        }
        let level = &prepared.loaded.level;
        let options = level.options.iter().filter(|option| option.id != PLAYERS).map(offered).collect();
        let takes_computer = !is_race || computer_can_race(level.traits);
        let (name, prepared) = (level.name.clone(), Some(prepared));
        Ok(Self { name, is_race, player_range, takes_computer, options, players, bundle, prepared })
    }

    /// Deals a game. The error is the cause, in one line.
    pub fn start(&mut self, seed: u64) -> Result<Referee, String> {
        match self.prepared.take() {
            Some(prepared) => prepared.start(seed),
            None => Referee::start(Arc::clone(&self.bundle), seed),
        }
        .map_err(first_error)
    }
}

/// A level for one is raced. So is a level for one or more, if one was asked for.
fn is_raced(level: &Level, asked_for: &Chosen) -> bool {
    level.traits.is_solo()
        && (*level.presentation.player_counts.end() == 1 || asked_for.contains_key(PLAYERS))
}

pub(super) fn first_error(problems: Vec<Problem>) -> String {
    problems.iter().find(|problem| problem.is_error()).map(Problem::one_line).unwrap_or_default()
}

fn offered(option: &LevelOption) -> OfferedOption {
    let choices = option.choices.iter().map(|choice| (choice.id.clone(), choice.name.clone())).collect();
    OfferedOption { id: option.id.clone(), name: option.name.clone(), choices }
}

/// A room's clock is a modifier like any other, so that its replay holds it.
fn clock(seconds: u32) -> Result<Script, String> {
    if !(1..=MAX_CLOCK_SECONDS).contains(&seconds) {
        return Err(format!("a clock has from 1 to {MAX_CLOCK_SECONDS} seconds"));
    }
    let [en, zh] = [Language::English, Language::Chinese]
        .map(|language| language.fill("wire.clock", &[&Millis(seconds * 1000)]));
    let source = format!(
        "return {{\n  modifier = \"room_clock\",\n  name = {{ en = \"{en}\", zh = \"{zh}\" }},\n  \
         setup = function(level) level.time_limit = {seconds} end,\n}}\n"
    );
    Ok(Script::inline("room_clock", &source))
}

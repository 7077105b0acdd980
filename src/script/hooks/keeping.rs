//! Carries `game.vars` between Lua and the state around each hook, and holds the copies to their limit.

use super::{Hook, LuaHooks};
use crate::games::scripted::{Entries, ScriptedState};
use crate::problem::Problem;
use crate::rules::State;
use crate::script::budget::headroom;
use crate::script::vars::{self, MAX_KEPT_BYTES, ScriptVars};

impl LuaHooks {
    pub(super) fn restore_vars(&self, hook: &Hook, state: &State) -> Result<(), Problem> {
        let Some(vars) = &hook.vars else { return Ok(()) };
        vars.restore(&self.sandbox.lua, ScriptedState::of(state).vars.of(hook.script))
            .map_err(|error| self.sandbox.failure(hook.script, error))
    }

    pub(super) fn copy_vars(
        &self,
        hook: &Hook,
        vars: &ScriptVars,
        state: &State,
    ) -> Result<Option<Entries>, Problem> {
        let (copy, work) =
            vars.copy(ScriptedState::of(state).vars.of(hook.script), &self.ledger).map_err(|fault| {
                let help = "`game.vars` holds numbers, strings, booleans and tables of those".to_owned();
                self.blame_field(hook, fault.field(), fault.message()).with_help(help)
            })?;
        self.charge(hook, work)?;
        Ok(copy)
    }

    pub(super) fn check_kept_vars(
        &self,
        hook: &Hook,
        before: Option<&Entries>,
        after: Option<&Entries>,
    ) -> Result<(), Problem> {
        let kept = self.ledger.bytes();
        if kept as u64 <= MAX_KEPT_BYTES as u64 * headroom() && self.loan.cover(kept) {
            return Ok(());
        }
        let message = format!(
            "the copies of `game.vars` that this game keeps are past the limit of {} MiB",
            MAX_KEPT_BYTES >> 20
        );
        let help =
            "each move keeps a copy of every table that it changed, so split a large table into small ones";
        let field = vars::changed_key(before, after).and_then(vars::name);
        Err(self.blame_field(hook, field, message).with_help(help.to_owned()))
    }

    pub(super) fn check_vars_unchanged(&self, hook: &Hook, state: &State) -> Result<(), Problem> {
        let Some(vars) = hook.vars.as_ref().filter(|_| !self.shared.is_searching.get()) else {
            return Ok(());
        };
        let (before, after) =
            (ScriptedState::of(state).vars.of(hook.script), self.copy_vars(hook, vars, state)?);
        let Some(key) = vars::changed_key(before, after.as_ref()) else { return Ok(()) };
        let message =
            format!("`{}` changed `{}`, but it only answers a question", hook.name, vars::path([key]));
        Err(self
            .blame_field(hook, vars::name(key), message)
            .with_help("change the game in `play`".to_owned()))
    }

    /// Points at the line that sets this field of `game.vars`, or else at the hook.
    fn blame_field(&self, hook: &Hook, field: Option<String>, message: String) -> Problem {
        let sources = self.sandbox.runtime.sources.borrow();
        let place = sources.place_of(&hook.function).zip(field);
        match place.and_then(|(start, field)| sources.mention(start, &["vars", ".", &field])) {
            Some(place) => sources.locate(Problem::error(message), Some(place), 0),
            None => self.sandbox.blame(hook.script, &hook.function, message),
        }
    }
}

//! Plays a replay's actions under another version of its level, so that it serves as a test.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::format::Replay;
use super::walk::{Verified, action_named, replaying, stopped_at};
use crate::content::Script;
use crate::games::scripted::{Datum, ScriptedState};
use crate::model::Millis;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::{Digest, State};

impl Replay {
    /// Passes if the game goes under `level` just as it did under the recorded one. The seed, the
    /// modifiers and the options are the replay's.
    pub(crate) fn check_under(&self, level: &Script) -> Result<Verified, Problem> {
        let verified = self.check()?;
        let mut edited = self.clone();
        // Scripts can read their id in the text of an error.
        Arc::make_mut(&mut edited.bundle).level =
            Script { id: self.bundle.level.id.clone(), ..level.clone() };
        let mut recorded = self.start()?;
        let mut today = edited.start_unchecked().map_err(|mut problems| problems.remove(0))?;

        let compare = |step: &str, today: &Referee, recorded: &Referee| match difference(today, recorded) {
            Some(what) => Err(Problem::error(format!("under {}, {what} {step}", level.shown_name()))
                .with_help("if that change is meant, record the game again".to_owned())),
            None => Ok(()),
        };
        compare("at the start", &today, &recorded).map_err(|problem| self.locate(problem, "opening"))?;
        for (index, entry) in self.actions.iter().enumerate() {
            let (step, locate) = (action_named(index, entry), |problem| self.locate_action(problem, index));
            for referee in [&mut recorded, &mut today] {
                let taken =
                    replaying(|| referee.apply_with(entry.at, entry.action, self.trusted_order(entry)));
                taken.map_err(|stop| locate(stopped_at(&step, stop)))?;
            }
            compare(&format!("after {step}"), &today, &recorded).map_err(locate)?;
        }
        for referee in [&mut recorded, &mut today] {
            let waited = replaying(|| referee.advance(self.clock));
            waited.map_err(|stop| self.locate(stopped_at("the clock", stop), "clock"))?;
        }
        compare("at the end", &today, &recorded).map_err(|problem| self.locate(problem, "clock"))?;
        Ok(verified)
    }
}

/// The first thing that differs between two games, in words.
fn difference(today: &Referee, recorded: &Referee) -> Option<String> {
    type Reading = fn(&State) -> String;
    let readings: [(&str, Reading); 5] = [
        ("the game", |state| state.status().name().into()),
        ("the score", |state| state.score.to_string()),
        ("the clock", |state| format!("{} ms", state.now.0)),
        ("the time left", |state| {
            state.time_left(state.turn.seat()).map_or("unlimited".into(), |Millis(left)| format!("{left} ms"))
        }),
        ("the number of moves left", |state| {
            state.moves_left().map_or("unlimited".into(), |left| left.to_string())
        }),
    ];
    let (now, then) = (today.state(), recorded.state());
    if today.seed() != recorded.seed() {
        return Some(format!("the seed is {} and not {}", today.seed(), recorded.seed()));
    }
    if now.board.codes() != then.board.codes() {
        return Some("the board differs from the record".into());
    }
    for (name, read) in readings {
        if read(now) != read(then) {
            return Some(format!("{name} is {} and not {}", read(now), read(then)));
        }
    }
    for script in 0..today.bundle().scripts().count() {
        let vars = |state: &State| {
            Datum::Table(ScriptedState::of(state).vars.of(script).cloned().unwrap_or_default())
        };
        if let Some(what) = variable_difference("vars", Some(&vars(now)), Some(&vars(then))) {
            return Some(what);
        }
    }
    (Digest::of(now, today.seed()) != Digest::of(then, recorded.seed())).then(|| {
        "a mark, an allowance, a random draw or another part of the game differs from the record".into()
    })
}

/// Names the first variable at or under `path` that differs. `None` for a value is Lua's `nil`.
fn variable_difference(path: &str, today: Option<&Datum>, recorded: Option<&Datum>) -> Option<String> {
    if today == recorded {
        return None;
    }
    let (Some(Datum::Table(today)), Some(Datum::Table(recorded))) = (today, recorded) else {
        return Some(format!("`game.{path}` is {} and not {}", shown(today), shown(recorded)));
    };
    let [today, recorded] = [today, recorded]
        .map(|table| table.iter().map(|(key, value)| (key, value)).collect::<BTreeMap<_, _>>());
    today.keys().chain(recorded.keys()).find_map(|key| {
        let path = match key {
            Datum::String(name) => format!("{path}.{}", shortened(name)),
            other => format!("{path}[{}]", shown(Some(other))),
        };
        variable_difference(&path, today.get(key).copied(), recorded.get(key).copied())
    })
}

fn shown(value: Option<&Datum>) -> String {
    match value {
        None => "nil".into(),
        Some(Datum::Integer(whole)) => whole.to_string(),
        Some(Datum::Number(bits)) => format!("{:?}", f64::from_bits(*bits)),
        Some(Datum::String(bytes)) => format!("\"{}\"", shortened(bytes)),
        Some(Datum::Boolean(flag)) => flag.to_string(),
        Some(Datum::Table(_)) => "a table".into(),
    }
}

fn shortened(string: &[u8]) -> String {
    String::from_utf8_lossy(string).chars().take(40).collect()
}

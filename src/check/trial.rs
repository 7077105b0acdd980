//! Plays a script on many seeds.

use std::sync::{Arc, LazyLock};

use super::{Report, Subject};
use crate::content::lexer::{self, Token};
use crate::content::{Bundle, Pack, Script};
use crate::library::catalog::{ModifierInfo, PackInfo};
use crate::players::bot::{self, Style, Survey};
use crate::problem::{Problem, Severity};
use crate::referee::{Referee, Stop};
use crate::rules::link::LinkGame;
use crate::rules::{GAMES, Millis};
use crate::script;

const PACE: Millis = Millis(1000);
/// How long a game is left alone, to meet what `on_second` does late.
const IDLE: Millis = Millis(30 * 60 * 1000);

static SHIPPED_MODIFIERS: LazyLock<Vec<ModifierInfo>> =
    LazyLock::new(|| Pack::builtins().iter().flat_map(|pack| PackInfo::read(pack).modifiers).collect());

pub fn of_level(level: &Script, seeds: u64) -> Report {
    let mut report = run(Subject::Level, level, level.clone().into(), seeds);
    if report.passed()
        && let Ok(alone) = Referee::start(Arc::new(level.clone().into()), 0)
        && alone.has_hooks()
    {
        let suits = |info: &&ModifierInfo| info.game.is_none_or(|game| game == alone.level().spec.name);
        for info in SHIPPED_MODIFIERS.iter().filter(suits) {
            let bundle = Bundle::new(level.clone(), vec![info.script.clone()]);
            report.problems.extend(faults_of_mix(bundle, &format!("with the modifier `{}`", info.short_id)));
        }
    }
    report
}

/// What goes wrong in a game that players can set up, though the author may not have thought of it.
fn faults_of_mix(bundle: Bundle, circumstance: &str) -> impl Iterator<Item = Problem> {
    let faults = bot::play_once(Arc::new(bundle), 0, PACE).err().unwrap_or_default();
    faults.into_iter().map(move |fault| Problem {
        severity: Severity::Warning,
        message: format!("{circumstance}: {}", fault.message),
        ..fault
    })
}

/// Tries it on a plain level of the game that it names, or else of the game whose hooks it has.
pub fn of_modifier(modifier: &Script, named: Option<&str>, seeds: u64) -> Report {
    let tokens = lexer::tokens(&modifier.source);
    let mentions = |hook: &&str| tokens.iter().any(|(_, token)| *token == Token::Name(hook));
    let on = |game: &str| {
        let level = Script::inline("plain", &format!("return {{ game = '{game}', time_limit = 300 }}"));
        Bundle::new(level, vec![modifier.clone()])
    };
    let hooked = GAMES.iter().find(|spec| spec.hooks.iter().chain(&spec.question).any(mentions));
    let fitting = || hooked.or_else(|| GAMES.iter().find(|spec| script::load(&on(spec.name), 0).is_ok()));
    let game = named.unwrap_or_else(|| fitting().unwrap_or(&GAMES[0]).name);
    let mut report = run(Subject::Modifier, modifier, on(game), seeds);
    if report.passed() {
        // There `level.time_limit` and `game:time_left()` are nil, which is easily forgotten.
        let level = Script::inline("untimed", &format!("return {{ game = '{game}' }}"));
        report.problems.extend(faults_of_mix(Bundle { level, ..on(game) }, "on a level with no time limit"));
        for other in GAMES.iter().filter(|spec| named.is_none() && spec.name != game) {
            let help = format!("if it suits only one game, add `game = \"{game}\"`");
            let circumstance = format!("on a {} level", other.name);
            report.problems.extend(
                faults_of_mix(on(other.name), &circumstance).map(|fault| fault.with_help(help.clone())),
            );
        }
    }
    report
}

fn run(subject: Subject, script: &Script, bundle: Bundle, seeds: u64) -> Report {
    let mut report = Report::new(subject, &script.id, Vec::new());
    if let Err(problems) = play(&mut report, script, &Arc::new(bundle), seeds) {
        report.problems.extend(problems);
    }
    report
}

fn play(report: &mut Report, script: &Script, bundle: &Arc<Bundle>, seeds: u64) -> Result<(), Vec<Problem>> {
    let mut idle = Referee::start(bundle.clone(), 0)?;
    report.theme = idle.level().theme.clone();
    let listed = idle.level().seeds.clone();
    let count = if listed.is_empty() { seeds } else { seeds.min(listed.len() as u64) };
    for index in 0..count {
        let seed = listed.get(index as usize).copied().unwrap_or(index);
        let on_seed = |mut problem: Problem| {
            problem.help.get_or_insert_with(|| format!("the bot met this on seed {seed}"));
            problem.in_file(script.shown_name())
        };
        play_twice(bundle, seed).map_err(|problems| problems.into_iter().map(on_seed).collect::<Vec<_>>())?;
        report.seeds += 1;
    }
    if let Err(Stop::Fault(problem)) = idle.advance(IDLE) {
        return Err(vec![problem]);
    }
    if idle.level().rules::<LinkGame>().is_some() {
        let survey = bot::survey(bundle.clone(), seeds)?;
        report.problems.extend(unfairness(&survey, script, idle.has_hooks()));
        report.survey = Some(survey);
    }
    Ok(())
}

fn play_twice(bundle: &Arc<Bundle>, seed: u64) -> Result<(), Vec<Problem>> {
    // Both Lua states live at once, so that they cannot have the same addresses.
    let mut second = Referee::start(bundle.clone(), seed)?;
    let style = if second.has_hooks() { Style::Hints } else { Style::Random };
    let first = bot::play(bundle.clone(), seed, style, PACE)?;
    let Some(place) = first_difference(&first, &mut second) else { return Ok(()) };
    let help = "look for `#` on a list with holes, or a weak table".to_owned();
    let message = format!("two runs of seed {seed} differ {place}, so its replays would not verify");
    Err(vec![Problem::error(message).with_help(help)])
}

/// Repeats the actions of `first` in `second`, a game that has just started.
pub(super) fn first_difference(first: &Referee, second: &mut Referee) -> Option<String> {
    if first.opening_hash() != second.opening_hash() {
        return Some("at the start".into());
    }
    for (number, entry) in (1..).zip(first.log()) {
        if second.apply(entry.at, entry.action).is_err() || second.log().last() != Some(entry) {
            return Some(format!("at action {number} ({})", entry.action));
        }
    }
    (second.advance(first.state().now).is_err() || second.state() != first.state())
        .then(|| "at the end".into())
}

fn unfairness(survey: &Survey, script: &Script, has_hooks: bool) -> Vec<Problem> {
    let mut problems = Vec::new();
    if let Some(seed) = survey.unsolved_seed {
        let (lost, all) = (survey.seeds - survey.solvable, survey.seeds);
        let message = format!("the bot could not win {lost} of {all} deals, the first on seed {seed}");
        // Under a script's own rules, the bot's failure may be only the bot's.
        let is_hopeless = survey.solvable == 0 && !has_hooks;
        let problem = if is_hopeless { Problem::error(message) } else { Problem::warning(message) };
        let help = "ease the layout or the limits, allow shuffles, or list good deals in `seeds`".to_owned();
        problems.push(problem.in_file(script.shown_name()).with_help(help));
    }
    let short_of = |key, what: String| {
        let message = format!("the bot never reached {what}; its best score was {}", survey.best_score);
        script::at_key(Problem::warning(message), script, key)
    };
    if survey.target_reached == Some(false) {
        problems.push(short_of("target_score", "the target score".into()));
    }
    if let Some((threshold, _)) = survey.stars_reached.iter().find(|(_, reached)| !reached) {
        problems.push(short_of("stars", format!("the star at {threshold}")));
    }
    problems
}

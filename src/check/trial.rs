//! Plays a script on many seeds.

use std::sync::{Arc, LazyLock};

use super::report::{FailedGame, Report, Request, Subject, UsedNames};
use super::{balance, race, whole_game};
use crate::content::lexer::{self, Token};
use crate::content::{Bundle, Pack, Script};
use crate::experts::bot::{self, Failed, Style, Survey};
use crate::games::GAMES;
use crate::level::{Gestures, PLAYERS};
use crate::library::catalog::{ModifierInfo, PackInfo};
use crate::model::Millis;
use crate::problem::{Problem, Severity};
use crate::referee::{Referee, Stop};
use crate::rules::GameSpec;
use crate::script;

const PACE: Millis = Millis(1000);
/// How long a game is left alone, to meet what `on_second` does late.
const IDLE: Millis = Millis(30 * 60 * 1000);

static SHIPPED_MODIFIERS: LazyLock<Vec<ModifierInfo>> =
    LazyLock::new(|| Pack::builtins().iter().flat_map(|pack| PackInfo::read(pack).modifiers).collect());

pub fn of_level(level: &Script, request: &Request) -> Report {
    let mut report = Report::new(Subject::Level, &level.id, Vec::new());
    if let Some(alone) =
        run(&mut report, level, Bundle::new(level.clone(), request.modifiers.clone()), request)
        && alone.has_hooks()
    {
        let suits = |info: &&ModifierInfo| info.game.is_none_or(|game| game == alone.level().spec.name);
        let is_on = |info: &&ModifierInfo| request.modifiers.iter().any(|on| on.id == info.script.id);
        for info in SHIPPED_MODIFIERS.iter().filter(|info| suits(info) && !is_on(info)) {
            let mut bundle = Bundle::clone(alone.bundle());
            bundle.modifiers.push(info.script.clone());
            try_mix(&mut report, bundle, &format!("with the modifier `{}`", info.short_id), None);
        }
    }
    report
}

/// Warns of what goes wrong in a game that players can set up, though the author may not have thought of it.
fn try_mix(report: &mut Report, bundle: Bundle, circumstance: &str, help: Option<&str>) {
    let Err(failed) = bot::play_once(Arc::new(bundle), 0, PACE) else { return };
    let soften = |problem: Problem| Problem {
        severity: Severity::Warning,
        message: format!("{circumstance}: {}", problem.message),
        help: help.map(str::to_owned).or(problem.help),
        ..problem
    };
    let problems = failed.problems.into_iter().map(soften).collect();
    note_failure(report, Failed { problems, ..failed }, circumstance);
}

fn note_failure(report: &mut Report, failed: Failed, circumstance: &str) {
    report.add(failed.problems);
    if let Some(replay) = failed.game {
        report.failed_games.push(FailedGame { circumstance: circumstance.into(), replay: *replay });
    }
}

/// Tries it on a plain level of the game that it names, or else of the game whose hooks it has.
pub fn of_modifier(modifier: &Script, named: Option<&str>, request: &Request) -> Report {
    let tokens = lexer::tokens(&modifier.source);
    let mentions = |hook: &&str| tokens.iter().any(|(_, token)| *token == Token::Name(hook));
    let others = request.modifiers.iter().filter(|other| other.id != modifier.id);
    let modifiers: Vec<_> = [modifier].into_iter().chain(others).cloned().collect();
    let on = |game: &str| Bundle::new(plain_level("plain", game, "time_limit = 300"), modifiers.clone());
    let hooked = GAMES.iter().find(|spec| spec.hooks.iter().chain(&spec.question).any(mentions));
    let hooked = hooked
        .or_else(|| GAMES.iter().find(|spec| spec.api_2_hooks.contains(&"on_move") && mentions(&"on_move")));
    // The plain level of a whole game is of API 2, and would hide that the modifier forgot its own `api`.
    let fits = |spec: &&&GameSpec| spec.level_functions.is_empty() && script::load(&on(spec.name), 0).is_ok();
    let fitting = || hooked.or_else(|| GAMES.iter().find(fits));
    let game = named.unwrap_or_else(|| fitting().unwrap_or(&GAMES[0]).name);
    let mut report = Report::new(Subject::Modifier, &modifier.id, Vec::new());
    if run(&mut report, modifier, on(game), request).is_some() {
        // There `level.time_limit` and `game:time_left()` are nil, which is easily forgotten.
        let level = plain_level("untimed", game, "");
        try_mix(&mut report, Bundle { level, ..on(game) }, "on a level with no time limit", None);
        let help = format!("if it suits only one game, add `game = \"{game}\"`");
        let others = GAMES.iter().filter(|spec| named.is_none() && spec.name != game);
        // Whole games differ too much for one of them to say how a modifier suits the rest.
        for other in others.filter(|spec| spec.level_functions.is_empty()) {
            try_mix(&mut report, on(other.name), &format!("on a {} level", other.name), Some(&help));
        }
    }
    report
}

/// A level of `game` with nothing special but these keys.
fn plain_level(stem: &str, game: &str, keys: &str) -> Script {
    const FOUR_IN_A_LINE: &str = "api = 2, players = 2,
        moves = function(game)
          local list = {}
          for i, cell in ipairs(game:empty_cells()) do list[i] = { to = cell } end
          return list
        end,
        play = function(game, move)
          game:set(move.to, game:player())
          if game:longest_line(move.to) >= 4 then game:win() end
        end,";
    let needs_rules = GAMES.iter().any(|spec| spec.name == game && !spec.level_functions.is_empty());
    let rules = if needs_rules { FOUR_IN_A_LINE } else { "" };
    Script::inline(stem, &format!("return {{ game = '{game}', {rules} {keys} }}"))
}

/// Returns a game that has just started, unless there was an error.
fn run(report: &mut Report, script: &Script, bundle: Bundle, request: &Request) -> Option<Referee> {
    match start(report, bundle, request) {
        Ok(opening) => {
            let played = play(report, script, &opening, request.seeds).and_then(|()| {
                if report.figures.is_some() && report.passed() {
                    report.balance = balance::measure(&opening, request.self_play, request.seeds)?;
                }
                Ok(())
            });
            if let Err((failed, circumstance)) = played {
                note_failure(report, failed, &circumstance);
            }
            report.passed().then_some(opening)
        }
        Err(problems) => {
            report.add(problems);
            None
        }
    }
}

/// Starts the game with those of the requested choices that it has an option for.
fn start(report: &mut Report, mut bundle: Bundle, request: &Request) -> Result<Referee, Vec<Problem>> {
    let offered = script::load(&bundle, 0)?.level.options;
    // Any level takes a count of players, and says itself if it is the wrong one.
    report.options = offered.into_iter().map(|option| option.id).chain([PLAYERS.into()]).collect();
    bundle.options = request.chosen.clone();
    bundle.options.retain(|id, _| report.options.contains(id));
    let opening = Referee::start(Arc::new(bundle), 0)?;
    report.theme = opening.level().theme.clone();
    Ok(opening)
}

/// A failure comes with what set its game apart.
fn play(report: &mut Report, script: &Script, opening: &Referee, seeds: u64) -> Result<(), (Failed, String)> {
    let (bundle, level) = (opening.bundle(), opening.level());
    if level.traits.gestures == Gestures::Listed && report.subject == Subject::Level {
        whole_game::examine(report, script, opening, seeds, PACE)?;
        examine_other_counts(report, script, opening, seeds)?;
    }
    let count = if level.seeds.is_empty() { seeds } else { seeds.min(level.seeds.len() as u64) };
    for index in 0..count {
        let seed = level.seeds.get(index as usize).copied().unwrap_or(index);
        let played = play_twice(bundle, seed, &mut report.used_names);
        played.map_err(|failed| met(failed, script, format!("on seed {seed}")))?;
        report.seeds += 1;
    }
    race::try_attacks(opening, seeds).map_err(|problems| (problems.into(), "in a race".into()))?;
    leave_idle(bundle).map_err(|failed| (failed, "when left idle".into()))?;
    for option in level.options.iter().filter(|option| !bundle.options.contains_key(&option.id)) {
        for choice in option.choices.iter().skip(1) {
            let mut varied = Bundle::clone(bundle);
            varied.options.insert(option.id.clone(), choice.id.clone());
            let played = play_twice(&Arc::new(varied), 0, &mut report.used_names);
            played
                .map_err(|failed| met(failed, script, format!("with `--set {}={}`", option.id, choice.id)))?;
        }
    }
    if level.traits.gestures == Gestures::Pairs {
        let survey =
            bot::survey(bundle.clone(), seeds).map_err(|failed| (failed, "in random play".into()))?;
        report.add(unfairness(&survey, script, opening.has_hooks()));
        let pace = bot::pace_within_limit(opening.state(), PACE);
        if let Some(seed) = survey.unsolved_seed
            && let Ok(lost) = bot::play(bundle.clone(), seed, Style::Hints, pace)
        {
            note_failure(report, Failed::in_game(&lost, Vec::new()), &format!("not won on seed {seed}"));
        }
        report.survey = Some(survey);
    }
    Ok(())
}

/// Unless a count of players was asked for, each that the level offers is a game of its own.
fn examine_other_counts(
    report: &mut Report,
    script: &Script,
    opening: &Referee,
    seeds: u64,
) -> Result<(), (Failed, String)> {
    if opening.bundle().options.contains_key(PLAYERS) {
        return Ok(());
    }
    let counts = opening.level().player_counts.clone();
    let seeds_each = seeds.div_ceil(counts.len() as u64);
    for count in counts.skip(1) {
        let mut bundle = Bundle::clone(opening.bundle());
        bundle.set_players(count);
        let with_count = format!("with `--players {count}`");
        let other = Referee::start(Arc::new(bundle), 0)
            .map_err(|problems| met(problems.into(), script, with_count.clone()))?;
        whole_game::examine(report, script, &other, seeds_each, PACE)
            .map_err(|(failed, circumstance)| met(failed, script, format!("{with_count} {circumstance}")))?;
    }
    Ok(())
}

/// Tells the author in which game the bot met a failure, unless there is better advice.
fn met(mut failed: Failed, script: &Script, circumstance: String) -> (Failed, String) {
    for problem in &mut failed.problems {
        problem.help.get_or_insert_with(|| format!("the bot met this {circumstance}"));
        problem.file.get_or_insert_with(|| script.shown_name());
    }
    (failed, circumstance)
}

fn leave_idle(bundle: &Arc<Bundle>) -> Result<(), Failed> {
    let mut idle = Referee::start(bundle.clone(), 0)?;
    match idle.advance(IDLE) {
        Err(Stop::Fault(problem)) => Err(Failed::in_game(&idle, vec![problem])),
        _ => Ok(()),
    }
}

/// Has the bot play, and repeats each of its games in another Lua state.
fn play_twice(bundle: &Arc<Bundle>, seed: u64, used: &mut UsedNames) -> Result<(), Failed> {
    // Hints get to the end of a level, and random play tries its buttons and answers.
    for style in [Style::Random, Style::Hints] {
        // Both Lua states live at once, so that they cannot have the same addresses.
        let mut second = Referee::start(bundle.clone(), seed)?;
        let first = bot::play(bundle.clone(), seed, style, PACE)?;
        if let Some(place) = first_difference(&first, &mut second, used) {
            let help = "look for `#` on a list with holes, or a weak table".to_owned();
            let message = format!("two runs of seed {seed} differ {place}, so its replays would not verify");
            return Err(Failed::in_game(&first, vec![Problem::error(message).with_help(help)]));
        }
        // Outside link games, the bot knows only one style.
        if !first.has_hooks() || first.level().traits.gestures != Gestures::Pairs {
            break;
        }
    }
    Ok(())
}

/// Repeats the actions of `first` in `second`, a game that has just started, and notes what it shows.
pub(super) fn first_difference(
    first: &Referee,
    second: &mut Referee,
    used: &mut UsedNames,
) -> Option<String> {
    used.note_shown(second.state(), second.opening_events());
    if first.opening_hash() != second.opening_hash() {
        return Some("at the start".into());
    }
    for (number, entry) in (1..).zip(first.log()) {
        match second.apply(entry.at, entry.action) {
            Ok(events) if second.log().last() == Some(entry) => used.note_shown(second.state(), &events),
            _ => return Some(format!("at action {number} ({})", entry.action)),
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
        let help = "ease the layout or the limits, or list good deals in `seeds`; a deal that needs a shuffle counts as lost".to_owned();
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

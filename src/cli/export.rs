use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use super::game_argument::{GameNumber, games_in};
use super::overwrite::{refuse_same_file, with_backup};
use super::{Failure, Outcome, print, report};
use crate::content::Home;
use crate::export::{ExportLook, Kind, export};
use crate::library::catalog;
use crate::library::settings::Settings;
use crate::model::{Millis, Player};
use crate::outgoing::Contents;
use crate::problem::{Problem, Severity, printable};
use crate::replay::{Reading, Replay};
use crate::room::Perspective;
use crate::text::Language;
use crate::theme::Theme;
use crate::theme::fonts;

/// An export that is done sooner shows no progress.
const SLOW: Duration = Duration::from_secs(1);

/// Turns a replay into a picture, a web page, its level, a share code or another program's record
#[derive(clap::Args)]
pub struct Args {
    /// A replay, a share code, a link, or anything that `import` reads
    file: PathBuf,
    /// Its extension picks the form: gif, png, html, lua, zip (a pack), txt (a share code), psq, sgf, pos, pgn, pdn, sok or lurd
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The theme to draw with, by its name or path
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// Whose view a picture or a page shows: a player's number, `spectator` or `all`
    #[arg(long = "as", value_name = "WHO", value_parser = perspective)]
    perspective: Option<Perspective>,
    #[command(flatten)]
    game: GameNumber,
}

pub fn run(args: Args) -> Outcome {
    Kind::of(&args.output).map_err(|problem| Failure::Usage(problem.one_line()))?;
    refuse_same_file(&args.file, &args.output)?;
    let replay = args.game.open(&games_in(&args.file)?, Reading::default())?;
    let home = Home::locate();
    let replay =
        catalog::replay_with_theme(&home, &catalog::with_own_media(&home, &replay)).ready_to_play_on();
    for path in Contents::of_game(&replay.bundle).left_out {
        report(Problem::warning(format!("{path} is left out: it is too large, or cannot be drawn or heard")));
    }
    let (settings, damage) = Settings::load(&home);
    if let Some(problem) = damage {
        report(Problem { severity: Severity::Warning, ..problem });
    }
    let theme = Arc::new(theme(&home, &replay, args.theme, &settings)?);
    let look = ExportLook { theme, language: language(&settings), perspective: args.perspective };

    let meter = Meter { began: Instant::now(), shown: AtomicU32::new(0) };
    let progress = |share| {
        meter.show(share);
        true
    };
    let written = with_backup(&args.output, || {
        let written = export(&replay, &args.output, &look, &progress);
        meter.clear();
        written
    });
    look.theme.take_warnings().iter().for_each(report);
    let written = written?;
    let why = if written == args.output { "" } else { ", a pack, since the level needs more than one file" };
    print(format_args!("Wrote {}{why}.", printable(&written.to_string_lossy())))
}

fn perspective(who: &str) -> Result<Perspective, &'static str> {
    match who {
        "all" => Ok(Perspective::Everything),
        "spectator" => Ok(Perspective::Public),
        number => {
            let number: u8 = number.parse().map_err(|_| "it is a player's number, `spectator` or `all`")?;
            Player::try_from(number).map(Perspective::Player)
        }
    }
}

fn language(settings: &Settings) -> Language {
    match settings.language.unwrap_or_else(Language::of_system) {
        Language::Chinese if !fonts::can_draw_chinese() => Language::English,
        wanted => wanted,
    }
}

/// Only a theme that was asked for has to exist.
fn theme(home: &Home, replay: &Replay, asked: Option<String>, settings: &Settings) -> Result<Theme, Problem> {
    let of_level = || {
        let key = replay.referee_at(0, Millis(0)).ok()?.level().theme.clone()?;
        catalog::theme_of_level(home, &replay.bundle.level, &key)
    };
    let found = match asked {
        Some(name) => Some(catalog::find_theme(home, &name)?),
        None => settings.theme.as_ref().map_or_else(of_level, |name| catalog::find_theme(home, name).ok()),
    };
    let (theme, warnings) = found.unwrap_or_else(|| (Theme::builtin(), Vec::new()));
    warnings.iter().for_each(report);
    Ok(theme)
}

/// One line that a terminal rewrites, or a line for each quarter in a log.
struct Meter {
    began: Instant,
    /// In percent.
    shown: AtomicU32,
}

impl Meter {
    fn show(&self, share: f32) {
        let (step, end) = if io::stderr().is_terminal() { (1, '\r') } else { (25, '\n') };
        let percent = (share * 100.0) as u32 / step * step;
        if share < 1.0
            && self.began.elapsed() >= SLOW
            && self.shown.fetch_max(percent, Ordering::Relaxed) < percent
        {
            let _ = write!(io::stderr(), "Exporting: {percent}%{end}");
        }
    }

    fn clear(&self) {
        if self.shown.load(Ordering::Relaxed) > 0 && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "{:16}\r", "");
        }
    }
}

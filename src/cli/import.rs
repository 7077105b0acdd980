use std::path::{Path, PathBuf};

use super::game_argument::{GameNumber, incoming};
use super::import_words::{self, WordOptions};
use super::options::rule_parser;
use super::overwrite::{refuse_same_file, with_backup};
use super::{Failure, Outcome, print, report};
use crate::content::{Home, is_script, write_atomic};
use crate::editor::RoomPack;
use crate::games::gomoku::Rule;
use crate::library::catalog;
use crate::library::intake::{Expected, FileKind};
use crate::problem::{Problem, printable};
use crate::replay::{GameFile, Reading};
use crate::text::counted;

/// Turns another program's record into a replay, Sokoban rooms into a pack, or a word list into a level
#[derive(clap::Args)]
pub struct Args {
    /// A record of Gomoku, Othello, Pente or draughts, Sokoban rooms or a solution, a word list, or moves such as h8i9h10
    file: PathBuf,
    /// What to write: GAME.ron for a record or a solution, PACK.zip for rooms, and LEVEL.lua for words
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    game: GameNumber,
    /// Plays the moves in this level: the room of a solution, or your own version of a board game
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Plays Gomoku moves under this rule, and not under the file's own or freestyle
    #[arg(long, value_name = "R", ignore_case = true, value_parser = rule_parser())]
    rule: Option<Rule>,
    #[command(flatten)]
    words: WordOptions,
}

pub fn run(args: Args) -> Outcome {
    refuse_same_file(&args.file, &args.output)?;
    let incoming = incoming(&args.file)?;
    let wants_level = is_script(&args.output.to_string_lossy());
    // With an option for word lists, the author has said what the text is.
    let is_said_to_be_words = args.words != WordOptions::default() && !incoming.text.is_empty();
    if wants_level && (incoming.may_be_word_list() || is_said_to_be_words) {
        return import_words::run(&args.file, &incoming.text, &args.output, &args.words);
    }
    if incoming.kind == FileKind::WordList || is_said_to_be_words {
        return Err(Failure::Usage("a word list becomes a level: write `-o LEVEL.lua`".into()));
    }
    let games = incoming.into_games(Expected::Importable)?;
    let wants_pack = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let misnamed =
        |advice: &str| Err(Failure::Usage(format!("{} {advice}", games.name().unwrap_or_default())));
    match (games.rooms(), wants_pack) {
        (Some(_), true) if args.game.is_given() || args.level.is_some() => {
            misnamed("becomes a pack as a whole: `--game` and `--level` are for `-o GAME.ron`")
        }
        (Some(_), true) => import_rooms(&games, &args.output),
        (Some(_), false) if games.count() == 0 => {
            misnamed("holds Sokoban rooms, which become a pack: write `-o PACK.zip`")
        }
        (None, true) => misnamed("holds a game, which becomes a replay: write `-o GAME.ron`"),
        (_, false) => import_game(&games, &args),
    }
}

fn import_game(games: &GameFile, args: &Args) -> Outcome {
    let level = args.level.as_ref().map(|name| catalog::find_level(&Home::locate(), name)).transpose()?;
    let replay = args.game.open(games, Reading { rule: args.rule, level: level.as_ref() })?;
    if level.is_some_and(|level| !replay.bundle.level.has_the_code_of(&level)) {
        return Err(Failure::Usage(
            "`--level` is not for a replay or a Gomoku record, which bring their own".into(),
        ));
    }
    let verified = replay.check()?;
    if args.rule.is_some() && !replay.was_converted() {
        report(Problem::warning(
            "this is a replay already and carries its rules, so `--rule` changes nothing",
        ));
    }
    with_backup(&args.output, || write_atomic(&args.output, replay.to_ron()))?;
    print(printable(&format!("{}: {}", args.output.display(), super::verify::in_words(&verified))))
}

fn import_rooms(games: &GameFile, output: &Path) -> Outcome {
    let made = RoomPack::of(games)?;
    made.left_out.iter().for_each(report);
    with_backup(output, || made.pack.write_zip(output))?;
    print(printable(&format!("{}: {}, {}", output.display(), made.name, counted(made.rooms, "room"))))
}

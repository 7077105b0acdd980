use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::options::{ChoiceOptions, rule_parser};
use super::{Failure, Format, Outcome, SeedOption};
use crate::content::{Bundle, Home, LearnedFile, Script, decode, io_problem};
use crate::experts::duel::{Duel, Played, Score, Thinking};
use crate::experts::{Brain, Strength};
use crate::games::gomoku::{Rule, SIDES};
use crate::library::catalog;
use crate::model::{Action, Seat, Side};
use crate::problem::{Problem, printable};
use crate::rules::Rng;

/// Plays two engines against each other at Gomoku or another game for two, and prints the first one's score
#[derive(clap::Args)]
pub struct Args {
    /// A strength of our engine from 1 to 5, or the path of a program that speaks the Gomocup protocol
    first: PathBuf,
    /// The same, for its opponent
    second: PathBuf,
    /// An even number: each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// Time for each move
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    turn_ms: u32,
    /// Plays this game for two in place of Gomoku: a Lua file, `pack/stem` or a stem
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["size", "rule"])]
    level: Option<String>,
    #[command(flatten)]
    choices: ChoiceOptions,
    /// Lines on the Gomoku board
    #[arg(long, value_name = "N", default_value_t = 15)]
    #[arg(value_parser = clap::value_parser!(u8).range(i64::from(*SIDES.start())..=i64::from(*SIDES.end())))]
    size: u8,
    #[arg(long, value_name = "R", default_value = "freestyle", ignore_case = true, value_parser = rule_parser())]
    rule: Rule,
    /// Takes openings from a file, one a line as offsets from the centre (`0,0, 1,1, -2,0`), and makes none
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Picks the openings that are made
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    fn bundle(&self) -> Result<Bundle, Problem> {
        let bundle = match &self.level {
            Some(level) => catalog::bundle(&Home::locate(), level, &[])?,
            None => {
                let (size, rule) = (self.size, self.rule.name());
                Script::inline(
                    "match",
                    &format!("return {{ game = 'gomoku', size = {size}, rule = '{rule}' }}"),
                )
                .into()
            }
        };
        Ok(Bundle { options: self.choices.chosen(), ..bundle })
    }
}

/// The brain that an argument names, and what to call it.
fn seat(argument: PathBuf) -> Result<(Brain, String), Failure> {
    let Some(number) = argument.to_str().and_then(|text| text.parse().ok()) else {
        let name = printable(&argument.display().to_string());
        return Ok((Brain::Program(argument), name));
    };
    let strength = Strength::numbered(number).ok_or(Failure::Usage("a strength is from 1 to 5".into()))?;
    Ok((Brain::Own(strength), format!("strength {number}")))
}

pub fn run(args: Args) -> Outcome {
    if !args.games.is_multiple_of(2) {
        return Err(Failure::Usage("--games must be even, since each opening is played twice".into()));
    }
    let bundle = Arc::new(args.bundle()?);
    LearnedFile::of(&bundle.level).err().iter().for_each(super::report);
    let ((first, first_name), (second, second_name)) = (seat(args.first)?, seat(args.second)?);
    let names = [first_name, second_name];
    let turn_time = Duration::from_millis(args.turn_ms.into());
    let duel = Duel { brains: [first, second], bundle, turn_time };
    // A misspelt path is a mistake to report, not a match to award.
    duel.check()?;
    let listed = args.openings.map(|path| {
        let bytes = std::fs::read(&path).map_err(|error| io_problem("cannot be read", &error));
        bytes
            .and_then(|bytes| duel.read_openings(&decode(&bytes)?))
            .map_err(|problem| problem.in_file(path.display()))
    });
    let listed = listed.transpose()?;
    let seed = SeedOption { seed: args.seed }.or_random();
    let (mut rng, mut score, mut thinking) =
        (Rng::for_search(seed), Score::default(), [Thinking::default(); 2]);
    let mut forfeits = 0;
    for pair in 0..args.games as usize / 2 {
        let opening = match &listed {
            Some(listed) => listed[pair % listed.len()].clone(),
            None => duel.make_opening(seed.wrapping_add(pair as u64), &mut rng)?,
        };
        for first_seat in [Seat::FIRST, Seat::SECOND] {
            let played = duel.play(&opening, first_seat)?;
            score.0.push(played.winner.map_or(0.5, |winner| f64::from(winner == played.first_plays)));
            thinking.iter_mut().zip(played.thinking).for_each(|(total, game)| total.add(game));
            forfeits += usize::from(played.forfeit.is_some());
            print_game(args.format, score.0.len(), &names, &played)?;
        }
    }

    let [wins, draws, losses] = [1.0, 0.5, 0.0].map(|points| score.count(points));
    let mean_ms = thinking.map(|time| (time.total / time.moves.max(1)).as_millis());
    let longest_ms = thinking.map(|time| time.longest.as_millis());
    let elo = score.elo().map(|elo| format!(", {elo:+.0} Elo")).unwrap_or_default();
    let mut plain = format!("{} against {}: {wins} won, {draws} drawn, {losses} lost", names[0], names[1]);
    plain += &format!("\nscore {:.1}% ± {:.1}% (95%){elo}", score.share() * 100.0, score.margin() * 100.0);
    plain += &format!("; {forfeits} forfeited");
    for (seat, name) in names.iter().enumerate() {
        plain += &format!("\n{name}: {} ms a move, {} ms at most", mean_ms[seat], longest_ms[seat]);
    }
    let object = json!({
        "engines": names, "games": score.0.len(), "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits,
        "score": score.share(), "margin": score.margin(), "elo": score.elo(),
        "mean_ms": mean_ms, "longest_ms": longest_ms, "seed": listed.is_none().then_some(seed),
    });
    args.format.print(&object, plain)
}

fn print_game(format: Format, number: usize, names: &[String; 2], played: &Played) -> Outcome {
    let [black, white] =
        [Side::Black, Side::White].map(|side| &names[usize::from(side != played.first_plays)]);
    let forfeit = played.forfeit.as_ref().map(|problem| problem.one_line());
    let result = played.winner.map_or("drawn".into(), |winner| format!("{} wins", winner.name()));
    let why = forfeit.as_ref().map(|cause| format!(" by forfeit: {cause}")).unwrap_or_default();
    // `moves` lists the points of a game in which every move is a stone, and `lines` any game's moves.
    let only_stones = played.moves.iter().all(|action| matches!(action, Action::Place(_)));
    let points: Vec<_> =
        played.moves.iter().filter(|_| only_stones).flat_map(|action| action.cells()).collect();
    let lines: Vec<_> = played.moves.iter().map(Action::to_string).collect();
    let object = json!({
        "game": number, "black": black, "white": white, "winner": played.winner, "forfeit": forfeit,
        "moves": points, "lines": lines,
    });
    let (count, noun) = (played.moves.len(), if only_stones { "stones" } else { "moves" });
    format.print(
        &object,
        format_args!("game {number}: {black} (black), {white} (white), {count} {noun}, {result}{why}"),
    )
}

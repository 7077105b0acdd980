//! Fits the engine's weights to its own games, and finds puzzles in them. See docs/code/engine.md.

mod fit;
mod games;
mod puzzles;

use std::error::Error;

const USAGE: &str = "usage: cargo bench --bench gomoku_selfplay -- play SEED GAMES NODES > GAMES.txt
       cargo bench --bench gomoku_selfplay -- fit WEIGHTS.txt GAMES.txt...
       cargo bench --bench gomoku_selfplay -- puzzles SEED GAMES";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", seed, count, nodes] => games::play(seed.parse()?, count.parse()?, nodes.parse()?),
        ["fit", output, ref files @ ..] => {
            let text = files.iter().map(std::fs::read_to_string).collect::<Result<String, _>>()?;
            let games: Option<Vec<_>> = text.lines().map(games::Game::parse).collect();
            std::fs::write(output, fit::fit(&games.ok_or("a line is not a game")?))?;
        }
        ["puzzles", seed, count] => puzzles::find(seed.parse()?, count.parse()?),
        _ => eprintln!("{USAGE}"),
    }
    Ok(())
}

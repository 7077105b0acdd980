//! `play`: opens a level in the window.

use std::sync::Arc;

use super::{Failure, GameOptions, Outcome};
use crate::app::Route;
use crate::content::Home;
use crate::experts::Brain;
use crate::library::catalog;
use crate::play::Launch;
use crate::play::by_link::is_sent_move;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::room::race::computer_can_race;
use crate::window;
use crate::wire::Link;

/// Opens a level in the window, and reloads it whenever its file is saved. It also takes a room's link or a short link
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// A theme's name, folder or zip
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// In a game for two, the computer plays second, at this strength
    #[arg(long, value_name = "1-5", value_parser = clap::value_parser!(u8).range(1..=5))]
    opponent: Option<u8>,
    /// Races a level of pairs against the computer
    #[arg(long, conflicts_with_all = ["opponent", "seed"])]
    race: bool,
}

pub fn run(Args { game, theme, opponent, race }: Args) -> Outcome {
    let home = Home::locate();
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    if let Some(route) = route_of_link(&game.level)? {
        if opponent.is_some()
            || race
            || game.seed.seed.is_some()
            || !game.modifiers.is_empty()
            || !game.choices.chosen().is_empty()
        {
            return Err(Failure::Usage("a link brings its own game, so it takes only `--theme`".into()));
        }
        return Ok(window::open(home, Some(route), theme)?);
    }
    let route = route_of_level(&home, &game, opponent, race)?;
    Ok(window::open(home, Some(route), theme)?)
}

fn route_of_level(
    home: &Home,
    game: &GameOptions,
    opponent: Option<u8>,
    race: bool,
) -> Result<Route, Failure> {
    let (bundle, seed) = game.resolve(home)?;
    let mut launch = Launch::new(Arc::new(bundle), seed)?;
    if let Some(strength) = opponent {
        if launch.referee.level().traits.is_solo() {
            return Err(Failure::Usage("`--opponent` needs a game with two players".into()));
        }
        launch.seat(Brain::own(strength), true);
    }
    if !race {
        return Ok(launch.into());
    }
    let traits = launch.referee.level().traits;
    if !traits.is_solo() {
        Err(Failure::Usage("`--race` needs a level for one, and this is played by turns".into()))
    } else if !computer_can_race(traits) {
        Err(Failure::Usage("the computer races only in levels of pairs; `room --race` races people".into()))
    } else {
        Ok(Route::RaceSetup(Box::new(launch)))
    }
}

/// `None` if this is no link, and so names a level.
fn route_of_link(text: &str) -> Result<Option<Route>, Problem> {
    if is_sent_move(text) {
        return Ok(Some(Route::PlayByLink(Arc::new(Replay::from_text(text)?.0))));
    }
    Ok(Link::find(text).map(Route::Link))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }

    fn route(line: &str) -> Result<Route, Failure> {
        let Args { game, opponent, race, .. } = Line::try_parse_from(line.split(' ')).unwrap().args;
        route_of_level(&Home::in_memory(), &game, opponent, race)
    }

    #[test]
    fn race_asks_for_rivals_in_the_level_with_its_modifiers() {
        let Ok(Route::RaceSetup(launch)) = route("play classic --race --mod items") else {
            panic!("no race")
        };
        let bundle = launch.setup().bundle;
        assert!(bundle.level.id.ends_with("classic") && bundle.modifiers.len() == 1);
        assert!(!matches!(route("play classic"), Ok(Route::RaceSetup(_)) | Err(_)));
    }

    #[test]
    fn race_is_refused_before_a_window_opens_where_the_computer_cannot_take_part() {
        for (line, cause) in
            [("play gomoku --race", "by turns"), ("play games/2048 --race", "levels of pairs")]
        {
            assert!(matches!(route(line), Err(Failure::Usage(words)) if words.contains(cause)), "{line}");
        }
        for line in ["play classic --race --seed 1", "play classic --race --opponent 2"] {
            assert!(Line::try_parse_from(line.split(' ')).is_err(), "{line}");
        }
    }
}

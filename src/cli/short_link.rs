//! An argument that is a server's link, and what it leads to.

use std::path::Path;

use super::Failure;
use crate::content::{Home, decode};
use crate::library::intake::Incoming;
use crate::library::{daily, following};
use crate::problem::Problem;
use crate::remote::gallery;
use crate::replay::Replay;
use crate::wire::gallery::{Kind, Scoreboard};
use crate::wire::{Link, Target};

/// The link that stands in place of a file.
pub fn in_place_of_file(argument: &Path) -> Option<Link> {
    Link::find(argument.to_str().filter(|_| !argument.exists())?)
}

pub fn required(argument: &str) -> Result<Link, Failure> {
    let link = Link::find(argument).filter(|link| link.target == Target::Shared);
    link.ok_or_else(|| {
        Failure::Usage(format!("`{argument}` is not a short link, as `share` and `publish` print one"))
    })
}

pub fn scoreboard(argument: &str) -> Result<Scoreboard, Failure> {
    Scoreboard::find(argument, daily::day_at(crate::host::now())).ok_or_else(|| {
        Failure::Usage(format!(
            "`{argument}` is neither a short link nor a server's address with `/daily` after it"
        ))
    })
}

/// The replay of a short link, or of a room whose game is over.
pub fn replay_at(link: &Link) -> Result<Incoming, Problem> {
    let fetch = || match link.target {
        Target::Room => gallery::room_replay(link).send(),
        Target::Shared if gallery::card(link).send()?.kind == Kind::Pack => {
            let problem = Problem::error("this link leads to a pack, and not to a replay");
            Err(vec![problem.with_help("`lianlian install` takes it".to_owned())])
        }
        Target::Shared => gallery::file(link, None).send(),
    };
    let text = fetch().map_err(|mut problems| problems.swap_remove(0)).and_then(|bytes| decode(&bytes));
    Ok(Incoming::pasted(&text.map_err(|problem| problem.in_file(link))?).named(&link.to_string()))
}

/// Lets the window offer this link's table for games of the replay's level.
pub fn follow(home: &Home, link: &Link, replay: &Replay) -> Result<(), Failure> {
    Ok(following::note_game(home, link, &gallery::card(link).send()?, &replay.bundle, replay.seed)?)
}

mod carrying;
mod codes;
mod corpus;
mod edits;
mod files;
mod fuzz;
mod properties;

use super::{Meta, Origin, Replay};
use crate::referee::Referee;

fn meta() -> Meta {
    Meta { date: 1_800_000_000, ..Meta::now(Origin::Played) }
}

fn record(referee: &Referee) -> Replay {
    Replay::of(referee, &meta())
}

/// The problem that reading or verifying `text` meets, on one line.
fn complaint(text: &str) -> Option<String> {
    let checked = Replay::from_text(text).and_then(|(replay, _)| replay.check());
    checked.err().map(|problem| problem.in_file("x.ron").one_line())
}

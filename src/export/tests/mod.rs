mod browser;
mod files;
mod perspectives;
mod pictures;
mod race;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::recording::Recording;
use super::*;
use crate::content::{Bundle, Script};
use crate::model::{Action, Cell, Millis};
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};
use crate::text::Language;
use crate::theme::Theme;

const TWO_PAIRS: &str = "return { layout = '1 2 2 1' }";
const GOMOKU: &str = "return { game = 'gomoku', size = 9 }";

fn look() -> ExportLook {
    ExportLook::new(Arc::new(Theme::builtin()), Language::English)
}

/// Plays on until `choose`, which is told how many actions have been taken, has no more.
fn recorded(bundle: Bundle, gap: Millis, choose: impl Fn(&Referee, usize) -> Option<Action>) -> Replay {
    let mut referee = Referee::start(Arc::new(bundle), 7).unwrap();
    while let Some(action) = choose(&referee, referee.log().len()) {
        referee.apply(referee.state().now + gap, action).unwrap();
    }
    Replay::of(&referee, &Meta::now(Origin::Played))
}

fn level(source: &str) -> Bundle {
    Script::inline("level", source).into()
}

fn first_match(referee: &Referee) -> Option<Action> {
    referee.legal_actions().into_iter().find(|action| matches!(action, Action::Match(..)))
}

fn cleared(bundle: Bundle, gap: Millis) -> Replay {
    recorded(bundle, gap, |referee, _| {
        first_match(referee).or(referee.state().stuck.then_some(Action::Shuffle))
    })
}

/// Black makes five along one row while White follows on the next.
fn five_in_a_row() -> Replay {
    let stone = |count: u8| Action::Place(Cell::new(4 + count % 2, 3 + count / 2));
    recorded(level(GOMOKU), Millis(900), |_, count| (count < 9).then(|| stone(count as u8)))
}

fn exported(replay: &Replay, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::read(export(replay, &folder.path().join(name), &look(), &|_| true).unwrap()).unwrap()
}

/// The mean difference between two pictures, in steps of one channel.
fn difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64
}

fn painted(size: (u32, u32), quads: &[crate::scene::Quad]) -> Vec<u8> {
    let mut painter = painter::Painter::new(size);
    painter.paint(quads);
    painter.pixels.into_flattened()
}

//! Which replays are listed. Each part of the filter narrows the list further.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use crate::app::ui::{Button, Ui};
use crate::host::{Job, Jobs};
use crate::library::replays::{Row, Summary};
use crate::model::Status;
use crate::scene::Rect;

/// Each game's name in a replay, and the label of its button.
const GAMES: [(&str, &str); 3] = [("link", "game.link"), ("gomoku", "menu.gomoku"), ("board", "menu.games")];

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    only_favourites: bool,
    /// As a replay names it.
    game: Option<&'static str>,
    result: Option<Status>,
    pub search: String,
}

/// All that filtering needs to know of a replay.
pub struct Facts {
    game: String,
    status: Status,
    /// In every language, and in lower case.
    names: String,
}

pub type AllFacts = HashMap<PathBuf, Facts>;

pub fn read_facts(rows: &[Row], jobs: &Jobs) -> Job<AllFacts> {
    let paths: Vec<_> = rows.iter().map(|row| row.path.clone()).collect();
    jobs.spawn(move |stop| {
        let mut all = AllFacts::new();
        for path in paths.into_iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
            let Ok(summary) = Summary::read(&path) else { continue };
            let names: Vec<_> = summary.name.0.into_values().chain(summary.modifiers).collect();
            let names = names.join("\n").to_lowercase();
            all.insert(path, Facts { game: summary.game, status: summary.status, names });
        }
        all
    })
}

impl Filter {
    /// Whether every replay must be read to tell which pass.
    pub fn needs_facts(&self) -> bool {
        self.game.is_some() || self.result.is_some() || !self.search.trim().is_empty()
    }

    pub fn passes(&self, row: &Row, facts: Option<&Facts>) -> bool {
        if self.only_favourites && !row.favourite {
            return false;
        }
        let Some(facts) = facts else { return !self.needs_facts() };
        self.game.is_none_or(|game| facts.game == game)
            && self.result.is_none_or(|status| facts.status == status)
            && facts.names.contains(&self.search.trim().to_lowercase())
    }

    /// Takes its buttons off the top of `room`: one row of them, or on a narrow screen two.
    pub fn show_buttons(&mut self, ui: &mut Ui, room: &mut Rect) {
        let (mut kinds, games);
        if ui.is_narrow() {
            kinds = room.cut_top(38.0);
            games = room.cut_top(44.0).cut_bottom(38.0);
        } else {
            kinds = room.cut_top(40.0);
            games = kinds.cut_right(kinds.w * 0.47);
            kinds.cut_right(12.0);
        }
        let mut chip = |rect, key, is_on| ui.button(rect, Button::new(key, None).pressed(is_on));
        let [all, favourites, won, lost] = kinds.columns(5.0);
        if chip(all, "library.all", *self == Self::default()) {
            *self = Self::default();
        }
        self.only_favourites ^= chip(favourites, "library.favourites", self.only_favourites);
        for (rect, key, status) in [(won, "result.won", Status::Won), (lost, "result.lost", Status::Lost)] {
            if chip(rect, key, self.result == Some(status)) {
                toggle(&mut self.result, status);
            }
        }
        for (rect, (game, key)) in games.table(1, GAMES.len(), 5.0).into_iter().zip(GAMES) {
            if chip(rect, key, self.game == Some(game)) {
                toggle(&mut self.game, game);
            }
        }
    }
}

/// Choosing what is already chosen lets everything through again.
fn toggle<T: PartialEq>(choice: &mut Option<T>, value: T) {
    *choice = if choice.as_ref() == Some(&value) { None } else { Some(value) };
}

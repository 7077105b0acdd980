//! Matches each attack that a board suffered with one that a rival sent.

use std::collections::HashMap;

use crate::model::{Attack, Millis, Racer, Volley};

/// An attack as it landed.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub attack: Attack,
    pub on: Racer,
    /// On the race's clock, as all times here are.
    pub at: Millis,
    /// Its index among the actions of its board.
    pub action: usize,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// When each attack was sent, in order, by whether it was for all.
    sent: HashMap<(Attack, bool), Vec<Millis>>,
    hits: Vec<Hit>,
}

impl Ledger {
    pub fn note_sent(&mut self, from: Racer, volley: Volley, at: Millis) {
        self.sent.entry((volley.sent_by(from), volley.is_for_all)).or_default().push(at);
    }

    pub fn note_hit(&mut self, hit: Hit) {
        self.hits.push(hit);
    }

    /// The first hit that nobody had sent by then. An attack lands once, or once on each rival if it is for all.
    pub fn first_unsent(mut self) -> Option<Hit> {
        self.hits.sort_by_key(|hit| hit.at);
        let mut landed: HashMap<(Attack, Option<Racer>), usize> = HashMap::new();
        self.hits.into_iter().find(|hit| {
            let mut claim = |only_on: Option<Racer>| {
                let count = landed.entry((hit.attack, only_on)).or_default();
                let times = self.sent.get(&(hit.attack, only_on.is_some()));
                let was_sent = times.and_then(|times| times.get(*count)).is_some_and(|&sent| sent <= hit.at);
                *count += usize::from(was_sent);
                was_sent
            };
            hit.attack.from == hit.on || !(claim(Some(hit.on)) || claim(None))
        })
    }
}

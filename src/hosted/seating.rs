//! Taking, leaving and filling chairs before a game.

use super::standing::{Holder, Standing};
use crate::problem::printable;
use crate::replay::Occupant;
use crate::wire::{Chair, Denial};

const MAX_NAME_CHARS: usize = 24;

pub(super) fn person(name: &str) -> Occupant {
    Occupant::named(&printable(name).trim().chars().take(MAX_NAME_CHARS).collect::<String>())
}

impl Standing {
    /// Moves the person with this key to a free chair, or with `None`, out of theirs.
    pub(super) fn sit(&mut self, key: &str, occupant: Occupant, wanted: Option<Chair>) -> Result<(), Denial> {
        let held = self.chair_of(key);
        if wanted == held {
            return Ok(());
        }
        if let Some(chair) = wanted {
            let free = self.chairs.get_mut(chair.index()).filter(|holder| holder.is_none());
            *free.ok_or(Denial::ChairTaken)? = Some(Holder { occupant, key: Some(key.into()) });
            self.host.get_or_insert_with(|| key.into());
        }
        if let Some(chair) = held {
            self.chairs[chair.index()] = None;
        }
        Ok(())
    }

    /// Freeing a person's chair makes them a spectator. The computer never takes one from them.
    pub(super) fn fill(&mut self, chair: Chair, strength: Option<u8>) -> Result<(), Denial> {
        let holder = self.chairs.get_mut(chair.index()).ok_or(Denial::ChairTaken)?;
        if strength.is_some() && holder.as_ref().is_some_and(|holder| holder.key.is_some()) {
            return Err(Denial::ChairTaken);
        }
        *holder =
            strength.map(|strength| Holder { occupant: Occupant::Computer(strength.clamp(1, 5)), key: None });
        Ok(())
    }

    pub(super) fn rename(&mut self, key: &str, occupant: &Occupant) {
        for holder in self.chairs.iter_mut().flatten().filter(|holder| holder.key.as_deref() == Some(key)) {
            holder.occupant = occupant.clone();
        }
    }

    /// Free chairs go first, then the computer's, and then the last people's.
    pub(super) fn resize(&mut self, count: u8) {
        let worth = |holder: &Option<Holder>| holder.as_ref().map(|holder| holder.key.is_some());
        while self.chairs.len() > count.into() {
            let least = (0..self.chairs.len()).rev().min_by_key(|&index| worth(&self.chairs[index]));
            self.chairs.remove(least.unwrap_or_default());
        }
        self.chairs.resize(count.into(), None);
    }

    /// Whether a game could begin. The computer never plays alone.
    pub(super) fn is_full(&self) -> bool {
        self.free_chair().is_none() && self.people().next().is_some()
    }
}

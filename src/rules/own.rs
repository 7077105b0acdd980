//! The part of a state that only one game has, such as how far a Gomoku opening has come.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use fnv::FnvHasher;

/// What shared code may ask about a game's own state.
pub trait OwnState: Any + Debug + Send + Sync {
    /// Part of the replay format. What follows from the rest of the state need not be written.
    fn write_hash(&self, _hash: &mut FnvHasher) {}

    /// Adds to [`State::note_traces`](super::State::note_traces).
    fn note_traces(&self, _note: &mut dyn FnMut(u64, f32)) {}

    /// Whether it holds something that the players cannot see.
    fn has_secrets(&self) -> bool {
        false
    }

    /// About how many bytes it takes, if that can be many.
    fn size(&self) -> usize {
        0
    }
}

/// An [`OwnState`] that can be compared and copied without naming its type.
trait Held: OwnState {
    fn equals(&self, other: &dyn Any) -> bool;
    fn copy(&self) -> Arc<dyn Held>;
}

impl<T: OwnState + Clone + PartialEq> Held for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn copy(&self) -> Arc<dyn Held> {
        Arc::new(self.clone())
    }
}

/// A game's setup puts its own state here. Clones share it until one of them is changed.
#[derive(Clone, Debug, Default)]
pub struct Own(Option<Arc<dyn Held>>);

impl Own {
    pub fn new(state: impl OwnState + Clone + PartialEq) -> Self {
        Self(Some(Arc::new(state)))
    }

    /// `None` in any other game.
    pub fn get<T: OwnState>(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: OwnState>(&mut self) -> Option<&mut T> {
        let held = self.0.as_mut()?;
        if Arc::strong_count(held) > 1 {
            *held = held.copy();
        }
        (Arc::get_mut(held)? as &mut dyn Any).downcast_mut()
    }

    pub fn write_hash(&self, hash: &mut FnvHasher) {
        self.0.iter().for_each(|held| held.write_hash(hash));
    }

    pub fn note_traces(&self, note: &mut dyn FnMut(u64, f32)) {
        self.0.iter().for_each(|held| held.note_traces(note));
    }

    pub fn has_secrets(&self) -> bool {
        self.0.as_ref().is_some_and(|held| held.has_secrets())
    }

    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(0, |held| held.size())
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(one), Some(other)) => Arc::ptr_eq(one, other) || one.equals(&**other),
            (one, other) => one.is_none() && other.is_none(),
        }
    }
}

impl Eq for Own {}

//! Undo and redo.

pub struct History<T> {
    earlier: Vec<T>,
    undone: Vec<T>,
    /// What the last edit was about, if more of the same is to be undone with it.
    topic: Option<&'static str>,
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self { earlier: Vec::new(), undone: Vec::new(), topic: None }
    }

    /// Notes how things stood `before` an edit. Edits in a row with one `topic`, such as the letters
    /// of a name, make one step.
    pub fn record(&mut self, before: T, topic: Option<&'static str>) {
        if topic.is_none() || topic != self.topic {
            self.earlier.push(before);
        }
        self.topic = topic;
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, present: T) -> Option<T> {
        let earlier = self.earlier.pop()?;
        self.undone.push(present);
        self.topic = None;
        Some(earlier)
    }

    pub fn redo(&mut self, present: T) -> Option<T> {
        let later = self.undone.pop()?;
        self.earlier.push(present);
        Some(later)
    }
}

//! Undo and redo.

use serde::{Deserialize, Serialize};

use super::change::{Change, Version};

/// How many steps each way a draft holds. It is written after every edit, so it must stay small.
const STEPS_IN_A_DRAFT: usize = 500;

/// The last change of each list applies to the present version.
#[derive(Default, Serialize, Deserialize)]
pub struct History {
    earlier: Vec<Change>,
    undone: Vec<Change>,
    /// What the last edit was about, if more of the same is to be undone with it.
    #[serde(skip)]
    topic: Option<&'static str>,
}

impl History {
    /// Notes an edit. Edits in a row with one `topic`, such as the letters of a name, make one step.
    pub fn record(&mut self, before: Version, after: &Version, topic: Option<&'static str>) {
        let goes_on = topic.is_some() && topic == self.topic;
        let start = self.earlier.pop_if(|_| goes_on).and_then(|step| step.apply(&before));
        self.earlier.push(Change::between(after, &start.unwrap_or(before)));
        self.topic = topic;
        self.undone.clear();
    }

    /// The next edit is a step of its own, whatever its topic.
    pub fn end_step(&mut self) {
        self.topic = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, present: &Version) -> Option<Version> {
        self.topic = None;
        step(&mut self.earlier, &mut self.undone, present)
    }

    pub fn redo(&mut self, present: &Version) -> Option<Version> {
        step(&mut self.undone, &mut self.earlier, present)
    }

    /// The steps that are nearest to the present.
    pub fn for_draft(&self) -> Self {
        let nearest = |steps: &[Change]| steps[steps.len().saturating_sub(STEPS_IN_A_DRAFT)..].to_vec();
        Self { earlier: nearest(&self.earlier), undone: nearest(&self.undone), topic: None }
    }
}

fn step(ahead: &mut Vec<Change>, behind: &mut Vec<Change>, present: &Version) -> Option<Version> {
    let next = ahead.pop()?.apply(present)?;
    behind.push(Change::between(&next, present));
    Some(next)
}

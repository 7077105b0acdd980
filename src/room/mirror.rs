//! A viewer's copy of a room, kept up to date from its reports alone.

use super::report::{Conditions, Report};
use super::view::View;
use crate::level::Presentation;

pub struct Mirror {
    pub level: Presentation,
    pub view: View,
    pub conditions: Conditions,
}

impl Mirror {
    pub fn new((level, view): (Presentation, View)) -> Self {
        Self { level, view, conditions: Conditions::default() }
    }

    pub fn follow(&mut self, report: &Report) {
        match report {
            Report::Opened(opened) => (self.level, self.view) = (**opened).clone(),
            Report::Changed { view, .. } => self.view = (**view).clone(),
            Report::Time(now) => self.view.now = *now,
            Report::Conditions(conditions) => self.conditions = *conditions,
            Report::Refused(_) | Report::Advised(_) => {}
        }
    }
}

//! Tells why something could not be opened.

use super::Screen;
use crate::app::context::Context;
use crate::app::ui::{Pager, Ui};
use crate::problem::Problem;

pub struct Trouble {
    problems: Vec<Problem>,
    pager: Pager,
}

impl Trouble {
    pub fn new(problems: Vec<Problem>) -> Self {
        Self { problems, pager: Pager::default() }
    }
}

impl Screen for Trouble {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let several = self.problems.len() > 1;
        let mut room =
            ui.dialog("trouble", &ui.text("trouble.title"), 680.0, if several { 520.0 } else { 290.0 });
        if ui.close_button(&mut room, "button.close") {
            context.back();
        }
        let shown = ui.pager(
            room.cut_bottom(if several { 38.0 } else { 0.0 }),
            &mut self.pager,
            self.problems.len(),
            3,
        );
        for (rect, problem) in
            room.table(if several { 3 } else { 1 }, 1, 8.0).into_iter().zip(&self.problems[shown])
        {
            ui.problem(rect, problem);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

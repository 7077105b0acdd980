//! Tells why something could not be opened.

use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::problem::Problem;

const WIDTH: f32 = 680.0;
const GAP: f32 = 14.0;

pub struct Trouble {
    pub problems: Vec<Problem>,
}

impl Screen for Trouble {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let width = ui.dialog_room_width(WIDTH);
        let heights: Vec<_> =
            self.problems.iter().map(|problem| ui.problem_height(problem, width) + GAP).collect();
        let height = heights.iter().sum::<f32>();
        let mut room = ui.dialog_around("trouble", &ui.text("trouble.title"), WIDTH, height + 56.0);
        if ui.close_button(&mut room, "button.close") {
            context.back();
        }
        ui.scroll("trouble", room, height, |ui, mut list| {
            for (problem, height) in self.problems.iter().zip(heights) {
                let rect = list.cut_top(height);
                if rect.intersection(room).is_some() {
                    ui.problem(rect, problem);
                }
            }
        });
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

//! Keeps the page's code pane up to date.

use super::messages::Request;
use crate::app::App;
use crate::app::code_pane::{CodeOrder, CodeView};
use crate::script;

#[derive(Default)]
pub struct CodePane {
    /// What the pane was last sent.
    view: Option<CodeView>,
}

impl CodePane {
    /// Runs `work`, and then tells the pane what has changed and what scripts have printed.
    pub fn follow<T>(&mut self, app: &mut App, work: impl FnOnce(&mut App) -> T) -> T {
        let (result, printed) = script::overhear(|| work(app));
        let (view, printed) = (app.code_view(), [app.take_printed(), printed].concat());
        if view != self.view || view.is_some() && !printed.is_empty() {
            let contents = view.as_ref().map_or(&[][..], |view| &view.contents);
            Request::Code { view: view.as_ref(), printed: &printed }.send_with(contents);
            self.view = view;
        }
        result
    }

    /// `bytes` are the file that the order adds, if it adds one.
    pub fn order(&mut self, app: &mut App, order: CodeOrder, bytes: &[u8]) {
        let order = match order {
            CodeOrder::Add { name, .. } => CodeOrder::Add { name, bytes: bytes.into() },
            other => other,
        };
        self.follow(app, |app| app.order_code(order));
    }
}

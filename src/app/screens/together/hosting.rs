//! Shows where the others on this network find the game that this machine is hosting.

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, LinkPanel, ROW_GAP, Ui};
use crate::wire::ServerUrl;

pub struct HostingDialog {
    panel: LinkPanel,
}

impl HostingDialog {
    pub fn new(url: &ServerUrl) -> Self {
        Self { panel: LinkPanel::new(url.at("")) }
    }
}

impl Screen for HostingDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (title, note) = (ui.text("hosting.running"), ui.text("hosting.note"));
        let [stop, close] = context.link_dialog(ui, "hosting", &title, &note, &self.panel).columns(ROW_GAP);
        if ui.button(stop, Button::new("hosting.stop", None)) {
            context.platform.hosting().into_iter().for_each(|hosting| hosting.stop());
            context.back();
        }
        if ui.button(close, Button::new("button.done", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

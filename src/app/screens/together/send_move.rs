//! The link that carries a game to the player who is to move next.

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, LinkPanel, Ui};
use crate::library::catalog::replay_with_theme;
use crate::play::by_link::move_code;
use crate::replay::{Replay, share};

pub struct SendMoveDialog {
    panel: LinkPanel,
    /// With no site to link to, it is a code to paste into the game.
    is_link: bool,
}

impl SendMoveDialog {
    pub fn new(game: &Replay, context: &Context) -> Self {
        let (code, site) = (move_code(&replay_with_theme(&context.home, game)), context.site());
        let text = site.as_ref().map_or(code.clone(), |site| share::link(site, &code));
        Self { panel: LinkPanel::new(text), is_link: site.is_some() }
    }
}

impl Screen for SendMoveDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let note = ui.text(if self.is_link { "by_link.link_note" } else { "by_link.code_note" });
        let close = context.link_dialog(ui, "send_move", &ui.text("by_link.send"), &note, &self.panel);
        if ui.button(close.no_wider_than(180.0), Button::new("button.close", None)) || ui.key(KeyCode::Escape)
        {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

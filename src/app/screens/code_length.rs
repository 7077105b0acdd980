//! What the two Share dialogs say about a code that is too long.

use crate::app::context::Context;
use crate::app::ui::Ui;
use crate::replay::share::CHAT_CHARACTERS;

/// `None` if a code of this `length` fits a chat message, also as part of a link.
pub fn warning(ui: &Ui, context: &Context, length: usize) -> Option<String> {
    let length = length + context.site().map_or(0, |site| site.len() + "#".len());
    let key =
        if context.server().is_some() { "gallery.code_too_long_linked" } else { "gallery.code_too_long" };
    (length > CHAT_CHARACTERS).then(|| ui.fill(key, &[&length]))
}

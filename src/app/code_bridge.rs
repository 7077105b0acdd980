//! How the page reaches the screen that its code pane belongs to.
#![allow(dead_code, reason = "only the page has a code pane")]

use std::path::Path;

use super::App;
use super::code_pane::{CodeOrder, CodeView};
use crate::content::is_media;
use crate::editor::coding::{Bookmark, Coding, Typing};

impl App {
    /// The topmost screen that can have a pane. A room that was entered from it needs the whole page.
    fn desk_index(&mut self) -> Option<usize> {
        let index = self.stack.iter_mut().rposition(|screen| screen.code_desk().is_some())?;
        self.stack[index..].iter().all(|screen| screen.presence().is_none()).then_some(index)
    }

    /// `None` if no pane is to be shown.
    pub fn code_view(&mut self) -> Option<CodeView> {
        let (index, count) = (self.desk_index()?, self.stack.len());
        let mut view = self.stack[index].code_desk()?.view(&mut self.context)?;
        view.is_covered |= count > index + 1 + usize::from(view.is_playing);
        Some(view)
    }

    /// What scripts have printed in the background since this was last asked.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.trial.printed)
    }

    pub fn order_code(&mut self, order: CodeOrder) {
        let Some(index) = self.desk_index() else { return };
        if let Some(desk) = self.stack[index].code_desk().filter(|desk| desk.leads_elsewhere(&order)) {
            let kept = index + 1 + usize::from(desk.is_playing());
            (kept..self.stack.len()).for_each(|_| self.context.back());
            self.navigate();
        }
        if let Some(desk) = self.stack.get_mut(index).and_then(|screen| screen.code_desk()) {
            desk.obey(order, &mut self.context);
        }
        self.navigate();
    }

    /// A picture or a sound that is dropped on a trial game is meant for the editor under it.
    pub(super) fn make_way_for(&mut self, file: &Path) {
        if let [.., under, _] = &mut self.stack[..]
            && let Some(desk) = under.code_desk().filter(|desk| desk.is_playing())
            && is_media(&file.to_string_lossy())
        {
            desk.make_way(&mut self.context);
            self.navigate();
        }
    }

    pub fn rescue(&mut self, typing: Typing) {
        let rescued = typing.rescue(&self.context.home);
        self.context.warn_if_failed(rescued);
    }

    /// After a reload of the page.
    pub fn return_to_code(&mut self, bookmark: Bookmark) {
        if let Some(coding) = Coding::at(&self.context.home, bookmark) {
            self.act(|context| context.open(coding));
        }
    }
}

//! Short links, the gallery and scores.

mod asking;
mod browse;
mod cards;
mod entry;
mod fetching;
mod link;
mod publish;
mod report;
mod score_entry;
mod score_rows;
mod scores;
mod sending;
#[cfg(test)]
mod tests;
mod updates;

pub use self::updates::Updates;
use super::trouble::Trouble;
use crate::app::context::Context;
use crate::app::gallery_route::GalleryRoute;
use crate::app::screen::Screen;

pub fn build(route: GalleryRoute, context: &mut Context) -> Box<dyn Screen> {
    match route {
        GalleryRoute::Browse => Box::new(browse::Browse::new(context)),
        GalleryRoute::Fetch(link, purpose) => Box::new(fetching::Fetching::new(link, purpose, context)),
        GalleryRoute::Entry(linked) => Box::new(entry::EntryDialog::new(linked, context)),
        GalleryRoute::Link(linked) => Box::new(link::LinkDialog::new(linked, context)),
        GalleryRoute::Report(link) => Box::new(report::ReportDialog::new(link)),
        GalleryRoute::Send(upload, source) => Box::new(sending::Sending::new(&upload, source, context)),
        GalleryRoute::Publish(pack) => match publish::PublishDialog::new(pack, context) {
            Ok(dialog) => Box::new(dialog),
            Err(problem) => Box::new(Trouble { problems: vec![problem] }),
        },
        GalleryRoute::Scores(board) => Box::new(scores::Scores::new(board, context)),
        GalleryRoute::Attempt(attempt) => Box::new(scores::Scores::for_attempt(attempt, context)),
    }
}

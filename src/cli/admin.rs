//! `admin`: what an operator does to a server's data. It opens the databases itself, so only somebody who may
//! write to that folder can do it, and the server may be running or not.

use std::path::{Path, PathBuf};

use super::links::in_words;
use super::serve::DataOption;
use super::{Failure, Format, Outcome, print};
use crate::problem::printable;
use crate::server::gallery::{self, Moderated, Queue, Store};
use crate::server::{back_up, databases_in};
use crate::wire::gallery::Listing;
use crate::wire::{Id, Link};

/// For a server's operator: lists, approves, hides and removes entries, and makes a backup
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    data: DataOption,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Lists what is published, hidden or reported, with the reports
    List {
        /// Only what waits for approval or has been reported
        #[arg(long, conflicts_with = "all")]
        pending: bool,
        /// Also the unlisted links, and the replays in tables
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        format: Format,
    },
    /// Lists a pack in the gallery, or shows a hidden entry again, and settles its reports
    Approve(Entries),
    /// Takes an entry out of the gallery or its table and stops its link, until it is approved
    Hide(Entries),
    /// Deletes an entry for good, with its versions and its scores
    Remove(Entries),
    /// Copies the rooms and the gallery into a new folder, which `serve --data` takes
    Backup {
        #[arg(value_name = "DIR")]
        target: PathBuf,
    },
}

#[derive(clap::Args)]
struct Entries {
    /// Links, or the ids at their ends
    #[arg(required = true, value_name = "LINK", value_parser = entry_id)]
    ids: Vec<Id>,
}

fn entry_id(given: &str) -> Result<Id, &'static str> {
    Link::find(given).map_or_else(|| Id::try_from(given.to_owned()), |link| Ok(link.id))
}

pub fn run(args: Args) -> Outcome {
    let data = args.data.folder();
    match args.task {
        Task::List { pending, all, format } => {
            let queue = if pending {
                Queue::ToDecide
            } else if all {
                Queue::Everything
            } else {
                Queue::Gallery
            };
            let entries = open(&data)?.queue(queue).map_err(gallery::Failure::problems)?;
            entries.iter().try_for_each(|entry| format.print(entry, with_reports(entry)))
        }
        Task::Approve(entries) => change_each(&data, entries, |store, id| {
            Ok(if store.approve(id)? == Listing::Listed { "Listed" } else { "Approved" })
        }),
        Task::Hide(entries) => change_each(&data, entries, |store, id| store.hide(id).map(|()| "Hid")),
        Task::Remove(entries) => {
            change_each(&data, entries, |store, id| store.remove(id).map(|()| "Removed"))
        }
        Task::Backup { target } => {
            let names = back_up(&data, &target)?;
            print(format_args!("Wrote {} to {}.", names.join(" and "), target.display()))
        }
    }
}

/// A mistyped folder must not get a new database.
fn open(data: &Path) -> Result<Store, Failure> {
    databases_in(data)?;
    Ok(Store::open(data)?)
}

fn change_each(
    data: &Path,
    entries: Entries,
    change: impl Fn(&Store, &Id) -> Result<&'static str, gallery::Failure>,
) -> Outcome {
    let store = open(data)?;
    for id in entries.ids {
        let named = |failure: gallery::Failure| failure.problems().swap_remove(0).in_file(&id);
        print(format_args!("{} {id}.", change(&store, &id).map_err(named)?))?;
    }
    Ok(())
}

fn with_reports(Moderated { card, reports }: &Moderated) -> String {
    let heading = format!("{}  {}", card.id, in_words(card));
    let description = Some(card.about.description.english()).filter(|words| !words.is_empty());
    let details =
        description.map(String::from).into_iter().chain(reports.iter().map(|why| format!("reported: {why}")));
    details.fold(heading, |text, line| format!("{text}\n    {}", printable(&line)))
}

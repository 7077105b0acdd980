//! `bin`: lists, restores and erases what the player has deleted.

use serde_json::json;

use super::{Format, Outcome, print};
use crate::content::Home;
use crate::editor::binning;
use crate::host;
use crate::library::bin::{self, Entry};
use crate::problem::{Problem, printable};
use crate::text::{Language, counted};

/// Lists the levels, drafts, packs and replays that you have deleted, and restores them
#[derive(clap::Args)]
pub struct Args {
    /// Takes this out of the bin: its id, or its name if nothing else has that
    #[arg(long, value_name = "ID", conflicts_with = "json")]
    restore: Option<String>,
    /// Deletes all that is in the bin for good; needs --yes
    #[arg(long, conflicts_with_all = ["restore", "json"])]
    empty: bool,
    /// Confirms --empty
    #[arg(long, requires = "empty")]
    yes: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let home = Home::locate();
    let entries = bin::entries(&home);
    if let Some(wanted) = args.restore {
        let entry = find(&entries, &wanted)?;
        binning::restore(&home, entry, Language::of_system())?;
        print(format_args!("Restored {}.", printable(entry.name().english())))
    } else if entries.is_empty() && !args.format.json {
        print("The bin is empty.")
    } else if args.empty {
        let things = counted(entries.len(), "thing");
        if !args.yes {
            let problem = Problem::error(format!("this would delete {things} for good"));
            return Err(problem.with_help("add --yes to go ahead".to_owned()).into());
        }
        entries.iter().try_for_each(Entry::erase)?;
        print(format_args!("Deleted {things} for good."))
    } else {
        entries.iter().try_for_each(|entry| list(entry, args.format))
    }
}

fn list(entry: &Entry, format: Format) -> Outcome {
    let (id, sort, name) = (entry.id(), format!("{:?}", entry.sort()).to_lowercase(), entry.name().english());
    let time = host::local_time(entry.date()).strftime("%Y-%m-%d %H:%M");
    let object = json!({ "type": sort, "id": id, "name": name, "date": entry.date() });
    format.print(&object, printable(&format!("{id}  {time}  {sort:<7}{name}")))
}

fn find<'a>(entries: &'a [Entry], wanted: &str) -> Result<&'a Entry, Problem> {
    let is_wanted =
        |entry: &&Entry| entry.id() == wanted || entry.name().0.values().any(|name| name == wanted);
    let cause = match Vec::from_iter(entries.iter().filter(is_wanted))[..] {
        [only] => return Ok(only),
        [] => format!("there is no `{wanted}` in the bin"),
        ref several => format!("{} things in the bin are named `{wanted}`", several.len()),
    };
    Err(Problem::error(cause).with_help("`lianlian bin` lists the ids".to_owned()))
}

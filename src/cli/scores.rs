//! `scores`: the tables of a link.

use serde_json::json;

use super::{Format, Outcome, print, short_link};
use crate::content::Home;
use crate::library::keys;
use crate::model::Status;
use crate::problem::printable;
use crate::remote::score_sheet::{ScoreSheet, mistakes_in_words};
use crate::text::Language;
use crate::wire::gallery::{Row, Table};

/// Lists the verified results of a shared or published level, the best first
#[derive(clap::Args)]
pub struct Args {
    /// A short link, SERVER/daily, or SERVER/daily/YYYY-MM-DD
    link: String,
    #[command(flatten)]
    format: Format,
    /// Prints a heading, and then one line for each result
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut sheet = ScoreSheet::new(short_link::scoreboard(&args.link)?, keys::existing(&Home::locate())?);
    while let Some(call) = sheet.next_call() {
        sheet.add(call.send()?);
    }
    if args.csv {
        return print(sheet.to_csv(Language::English).trim_end_matches('\n'));
    }
    if sheet.rows.is_empty() && !args.format.json {
        return print("No score has been entered yet.");
    }
    let is_same_list = |one: &(Table, Row), next: &(Table, Row)| {
        (&one.0.id, one.1.assisted) == (&next.0.id, next.1.assisted)
    };
    sheet.rows.chunk_by(is_same_list).try_for_each(|rows| show_list(args.format, &sheet, rows))
}

fn show_list(format: Format, sheet: &ScoreSheet, rows: &[(Table, Row)]) -> Outcome {
    let title = rows[0].0.title(Language::English);
    if !format.json {
        print(printable(&format!("{title}{}", if rows[0].1.assisted { ", assisted" } else { "" })))?;
    }
    for (place, (_, row)) in (1..).zip(rows) {
        let link = sheet.board.server.short_link(&row.replay).to_string();
        let mut object = json!({
            "name": row.name,
            "score": row.score,
            "time_ms": row.time_ms,
            "assisted": row.assisted,
            "link": link,
            "status": row.status,
            "moves": row.moves,
            "place": place,
            "level": title,
        });
        let unwon =
            if row.status == Status::Won { String::new() } else { format!(" ({})", row.status.name()) };
        let time = row.time_ms.to_string();
        let mut line = format!("{place:>4} {:>8} {time:>7}  {link}  {}{unwon}", row.score, row.name);
        if let Some(mistakes) = &row.mistakes {
            object["mistakes"] = json!(mistakes);
            line += &format!("  {}", mistakes_in_words(mistakes));
        }
        format.print(&object, printable(line.trim_end()))?;
    }
    Ok(())
}

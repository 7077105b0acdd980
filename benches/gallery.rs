//! Searches the gallery and reads a table, at 1,000 entries and at 100,000, in processor time. It measures the
//! database alone: HTTP would add the same to both, and so flatter the ratio.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{FilledGallery, Problem};

const SIZES: [u32; 2] = [1_000, 100_000];
const MOST_TIMES_AS_LONG: f64 = 3.0;
const CALLS: u32 = 50;

type Query = fn(&FilledGallery) -> Result<usize, Problem>;

const QUERIES: [(&str, Query); 8] = [
    ("Search for a common word", |gallery| gallery.search("lantern")),
    ("Search for two letters", |gallery| gallery.search("la")),
    ("Search for three words", |gallery| gallery.search("frost river maze")),
    ("Search in Chinese", |gallery| gallery.search("灯笼 迷宫")),
    ("Search for one author", |gallery| gallery.search("author0")),
    ("Search that finds nothing", |gallery| gallery.search("lantern zebra")),
    ("Most played", FilledGallery::most_played),
    ("A table's first page", FilledGallery::table),
];

/// The seconds that one call takes, in the best of five rounds.
fn seconds_each(gallery: &FilledGallery, query: Query) -> Result<f64, Box<dyn Error>> {
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let start = ThreadTime::now();
        (0..CALLS).try_for_each(|_| query(gallery).map(drop))?;
        best = best.min(start.elapsed());
    }
    Ok(best.as_secs_f64() / f64::from(CALLS))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    let small = FilledGallery::new(folders[0].path(), SIZES[0])?;
    let large = FilledGallery::new(folders[1].path(), SIZES[1])?;
    println!("| Query | Rows | µs at 1,000 | µs at 100,000 | Ratio |\n|---|---|---|---|---|");
    let mut worst: f64 = 0.0;
    for (name, query) in QUERIES {
        let (few, many) = (seconds_each(&small, query)?, seconds_each(&large, query)?);
        worst = worst.max(many / few);
        println!(
            "| {name} | {} | {:.0} | {:.0} | {:.2} |",
            query(&large)?,
            few * 1e6,
            many * 1e6,
            many / few
        );
    }
    if worst > MOST_TIMES_AS_LONG {
        return Err(format!("the larger takes {worst:.1} times as long").into());
    }
    Ok(())
}

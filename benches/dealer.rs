//! Times deals, and counts how many of them random play clears.
//!
//!     cargo bench --bench dealer

use std::error::Error;
use std::time::Instant;

use lianlian::{Game, Level, Status};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Rows, columns, kinds, and how many deals to make.
const BOARDS: [(u8, u8, u8, u64); 4] =
    [(5, 10, 6, 1000), (8, 18, 36, 1000), (36, 40, 36, 20), (36, 40, 99, 20)];

/// Takes any pair that can go, each as likely as another, and never shuffles.
fn clears_at_random(mut game: Game, rng: &mut Pcg32) -> Result<bool, Box<dyn Error>> {
    loop {
        let pairs = game.legal_actions();
        if pairs.is_empty() {
            return Ok(game.status() == Status::Won);
        }
        game.play(pairs[rng.next_u32() as usize % pairs.len()])?;
    }
}

/// Only Linux tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MiB", kib / 1024.0))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Each time includes loading the level.");
    let mut levels = Vec::new();
    for (rows, cols, kinds, deals) in BOARDS {
        for gravity in ["none", "down"] {
            let source =
                format!("return {{ rows = {rows}, cols = {cols}, tiles = {kinds}, gravity = '{gravity}' }}");
            let (name, level) = (
                format!("{rows}×{cols}, {kinds} kinds, gravity {gravity}"),
                Level::from_source("deal", &source),
            );
            let mut times = Vec::new();
            for seed in 0..deals {
                let start = Instant::now();
                Game::start(&level, seed)?;
                times.push(start.elapsed());
            }
            times.sort_unstable();
            println!("{name}: median {:.2?}, worst {:.2?}", times[times.len() / 2], times[times.len() - 1]);
            levels.push((name, level, deals));
        }
    }
    println!("Peak memory of the process: {}", peak_memory().as_deref().unwrap_or("not known"));

    let mut rng = Pcg32::new(1, 0);
    for (name, level, deals) in levels {
        let mut cleared = 0;
        for seed in 0..deals {
            cleared += u32::from(clears_at_random(Game::start(&level, seed)?, &mut rng)?);
        }
        println!("{name}: random play clears {cleared} of {deals}");
    }
    Ok(())
}

//! Runs a part of the learning on every core.

use crate::host::{self, side_by_side};
use crate::problem::Problem;
use crate::rules::Rng;
use crate::script::quietly;

/// More cores would work against each other.
const MAX_CORES: usize = 8;

pub(super) fn cores() -> usize {
    host::this_machine().cores().min(MAX_CORES)
}

/// Runs `work` for all `parts` at once, each with luck of its own.
pub(super) fn on_each_core<Part: Send, T: Send>(
    parts: &mut [Part],
    work: impl Fn(&mut Part, &mut Rng) -> Result<T, Problem> + Sync,
) -> Result<Vec<T>, Problem> {
    let mut runs: Vec<_> = parts.iter_mut().map(|part| (part, None)).collect();
    let run = |(part, result): &mut (&mut Part, Option<_>)| {
        *result = Some(quietly(|| work(part, &mut Rng::for_search(host::random()))));
    };
    if let Some((first, others)) = runs.split_first_mut() {
        side_by_side(others, run, || run(first));
    }
    runs.into_iter().filter_map(|(_, result)| result).collect()
}

//! Reading all packs, one at a time. A page cannot wait for a script that never ends, so there a slow one is
//! put aside, and is run in the background before the next scan.

use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::vec::IntoIter;

use serde::{Deserialize, Serialize};

use super::info::PackInfo;
use super::mods::{self, Mod};
use crate::content::{Home, Pack, Script};
use crate::host::Task;
use crate::problem::Problem;
use crate::script::{self, Described};

/// A script that a scan has put aside, with its origin, which it would lose on the way to a worker.
#[derive(Clone, Serialize, Deserialize)]
struct Slow(Script, Option<String>);

/// As a task, it runs them to their end.
#[derive(Default, Serialize, Deserialize)]
pub struct SlowScripts(Vec<Slow>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    script: Slow,
    /// Empty if it is only slow.
    problems: Vec<Problem>,
}

impl SlowScripts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Task for SlowScripts {
    type Output = Vec<Verdict>;

    fn run(self, _stop: &AtomicBool) -> Vec<Verdict> {
        let judge = |slow: Slow| {
            let Slow(script, origin) = slow.clone();
            Verdict {
                script: slow,
                problems: script::describe(&Script { origin, ..script }).err().unwrap_or_default(),
            }
        };
        self.0.into_iter().map(judge).collect()
    }
}

pub struct Scan {
    builtins: IntoIter<Pack>,
    installed: IntoIter<Mod>,
    /// Why `mods/` cannot be listed.
    problem: Option<Problem>,
    patience: Option<Duration>,
    verdicts: Vec<Verdict>,
    pub packs: Vec<PackInfo>,
    /// `packs` is right only if there are none.
    pub slow: SlowScripts,
}

impl Scan {
    /// An installed script may take as long as `patience`, unless it is among the `verdicts`.
    pub fn new(home: &Home, patience: Option<Duration>, verdicts: Vec<Verdict>) -> Self {
        let (found, problem) = match mods::installed(home) {
            Ok(found) => (found, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        let (builtins, installed) = (mods::builtins_beside(&found).into_iter(), found.into_iter());
        Self {
            builtins,
            installed,
            problem,
            patience,
            verdicts,
            packs: Vec::new(),
            slow: SlowScripts::default(),
        }
    }

    /// Returns false if there was none left.
    pub fn read_next_pack(&mut self) -> bool {
        let mut pack = match self.builtins.next() {
            Some(pack) => PackInfo::read(&pack),
            None => {
                let Some(found) = self.installed.next() else { return false };
                PackInfo::of_mod(&found, |script| self.describe(script))
            }
        };
        pack.problems.extend(self.problem.take());
        self.packs.push(pack);
        true
    }

    fn describe(&mut self, script: &Script) -> Result<Described, Vec<Problem>> {
        let paths = |script: &Script| Vec::from_iter(script.media.iter().map(|media| media.path.clone()));
        let is_it = |Slow(known, origin): &Slow| {
            *origin == script.origin && known.has_the_code_of(script) && paths(known) == paths(script)
        };
        match self.verdicts.iter().find(|verdict| is_it(&verdict.script)) {
            Some(Verdict { problems, .. }) if !problems.is_empty() => Err(problems.clone()),
            Some(_) => script::describe(script),
            None => script::impatiently(self.patience, || script::describe(script)).inspect_err(|problems| {
                if self.patience.is_some() && problems.iter().any(Problem::could_not_check) {
                    self.slow.0.push(Slow(script.clone(), script.origin.clone()));
                }
            }),
        }
    }
}

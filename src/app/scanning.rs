//! Keeps the catalog, and has it read again in the background.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use crate::content::Home;
use crate::host::{Job, Jobs};
use crate::library::catalog::{Catalog, Scan, SlowScripts, Verdict};

const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Scanner {
    home: Home,
    jobs: Jobs,
    patience: Option<Duration>,
    catalog: Option<Arc<Catalog>>,
    scanning: Option<Job<(Catalog, SlowScripts)>>,
    /// The scan begins again once this has ended.
    judging: Option<Job<Vec<Verdict>>>,
    verdicts: Vec<Verdict>,
}

impl Scanner {
    pub fn new(home: &Home, jobs: &Jobs) -> Self {
        let (home, jobs) = (home.clone(), jobs.clone());
        Self {
            home,
            jobs,
            patience: None,
            catalog: None,
            scanning: None,
            judging: None,
            verdicts: Vec::new(),
        }
    }

    /// `patience` is as for [`Scan::new`].
    pub fn rescan(&mut self, patience: Option<Duration>) {
        let (home, verdicts) = (self.home.clone(), self.verdicts.clone());
        let job = self.jobs.in_steps(move || {
            let mut scan = Scan::new(&home, patience, verdicts);
            move || {
                (!scan.read_next_pack())
                    .then(|| (Catalog { packs: take(&mut scan.packs) }, take(&mut scan.slow)))
            }
        });
        (self.patience, self.scanning, self.judging) = (patience, Some(job), None);
    }

    /// The last one that was finished.
    pub fn catalog(&mut self) -> Option<Arc<Catalog>> {
        if let Some((catalog, slow)) = self.scanning.as_mut().and_then(Job::take) {
            self.scanning = None;
            if slow.is_empty() {
                self.catalog = Some(Arc::new(catalog));
            } else {
                self.judging = Some(self.jobs.start(slow));
            }
        }
        if let Some(verdicts) = self.judging.as_mut().and_then(Job::take) {
            self.verdicts.extend(verdicts);
            self.rescan(self.patience);
        }
        self.catalog.clone()
    }

    pub fn awaited_catalog(&mut self) -> Option<Arc<Catalog>> {
        self.catalog();
        self.scanning.as_mut().map(|scanning| scanning.wait(LONGEST_WAIT));
        self.catalog();
        // A page cannot wait for a worker.
        if self.judging.take().is_some() {
            self.catalog = Some(Arc::new(Catalog::scan(&self.home)));
        }
        self.catalog.clone()
    }
}

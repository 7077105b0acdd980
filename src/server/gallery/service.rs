//! The gallery as request handlers see it: its database, its limits, and its pictures.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::failure::Failure;
use super::inspection;
use super::rates::{Rates, UploadLimits};
use super::store::Store;
use crate::problem::Problem;
use crate::server::chores::{self, Chores};
use crate::server::limits::Address;
use crate::server::locking::locked;
use crate::wire::Id;

/// Past this many, who has played what is forgotten.
const MOST_PLAYS_REMEMBERED: usize = 100_000;

/// What the operator chooses.
#[derive(Clone, Copy)]
pub struct Policy {
    /// Whether a published pack is listed without waiting for approval.
    pub lists_at_once: bool,
    /// The size of the database past which nothing is added.
    pub most_bytes: u64,
    pub limits: Option<UploadLimits>,
}

impl Default for Policy {
    fn default() -> Self {
        Self { lists_at_once: false, most_bytes: 4 << 30, limits: Some(UploadLimits::default()) }
    }
}

pub struct Gallery {
    store: Arc<Mutex<Store>>,
    pub(super) policy: Policy,
    pub rates: Rates,
    /// One pack is checked at a time, so that a score never waits behind two.
    pub(super) checking: Semaphore,
    /// Kept only in memory, so that no address is stored.
    played: Mutex<HashSet<(Address, Id)>>,
}

impl Gallery {
    pub fn open(folder: &Path, policy: Policy) -> Result<Self, Problem> {
        Ok(Self {
            store: Arc::new(Mutex::new(Store::open(folder)?.limited_to(policy.most_bytes))),
            policy,
            rates: Rates::new(policy.limits),
            checking: Semaphore::new(1),
            played: Mutex::default(),
        })
    }

    /// Does `work` off the thread for requests.
    pub async fn query<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let store = Arc::clone(&self.store);
        chores::quick(move || Ok(work(&locked(&store)))).await?
    }

    /// The file of an entry. An address counts as one play, however often it asks.
    pub async fn download(&self, id: Id, version: Option<u32>, player: Address) -> Result<Vec<u8>, Failure> {
        let is_new_play = {
            let mut played = locked(&self.played);
            if played.len() >= MOST_PLAYS_REMEMBERED {
                played.clear();
            }
            played.insert((player, id.clone()))
        };
        self.query(move |store| {
            let file = store.file(&id, version)?;
            if is_new_play {
                // A full disk must not keep anybody from playing.
                store.count_play(&id).ok();
            }
            Ok(file)
        })
        .await
    }

    /// A PNG. That of a replay or a level is drawn when it is first asked for, since most never are.
    pub async fn picture(&self, chores: &Chores, from: Address, id: Id) -> Result<Vec<u8>, Failure> {
        let asked = id.clone();
        if let Some(picture) = self.query(move |store| store.picture(&asked)).await? {
            return Ok(picture);
        }
        let asked = id.clone();
        let (kind, file) =
            self.query(move |store| Ok((store.card(&asked)?.kind, store.file(&asked, None)?))).await?;
        let picture = chores.heavy(from, move || Ok(inspection::picture_of(kind, &file))).await??;
        self.query(move |store| {
            // With no room to keep it, it is drawn again next time.
            store.keep_picture(&id, &picture).ok();
            Ok(picture)
        })
        .await
    }
}

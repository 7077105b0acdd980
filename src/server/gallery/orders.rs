//! Carrying out a signed order. Whatever runs a script is a heavy chore, and holds no lock.

use serde::Serialize;
use serde_json::Value;

use super::failure::Failure;
use super::inspection::{self, Upload};
use super::pack_file::PackFile;
use super::proof::{self, Claim};
use super::service::Gallery;
use crate::problem::Problem;
use crate::server::chores::Chores;
use crate::server::limits::Address;
use crate::wire::gallery::{Card, Entered, Kind, Opened, Order, Owner, RulesId, Subject};
use crate::wire::{Id, Rejection};

/// Returns the answer.
pub async fn obey(
    gallery: &Gallery,
    chores: &Chores,
    from: Address,
    opened: Opened,
) -> Result<Value, Failure> {
    let Opened { owners, order, file } = opened;
    if !matches!(order, Order::Mine { .. } | Order::Results { .. } | Order::TakeDown { .. }) {
        let is_pack = matches!(order, Order::SharePack { .. } | Order::Publish { .. });
        gallery.rates.spend(from, file.len(), is_pack)?;
    }
    let errand = Errand { gallery, chores, from, owners };
    match order {
        Order::ShareReplay => answer(errand.share(move || inspection::of_replay(Kind::Replay, &file)).await),
        Order::ShareLevel => answer(errand.share(move || inspection::of_replay(Kind::Level, &file)).await),
        Order::SharePack { stem } => {
            answer(errand.share(move || PackFile::new(&stem, &file)?.upload()).await)
        }
        Order::Publish { stem, remix_of } => answer(errand.publish(stem, file, remix_of).await),
        Order::Enter { subject, name, assisted, mistakes } => {
            answer(errand.enter(subject, Claim::new(&name, assisted, mistakes)?, file).await)
        }
        Order::TakeDown { id } => {
            answer(gallery.query(move |store| store.take_down(&id, &errand.owners)).await)
        }
        Order::Report { id, reason } => {
            answer(gallery.query(move |store| store.report(&id, &errand.owners[0], &reason)).await)
        }
        Order::Mine { page } => {
            answer(gallery.query(move |store| store.owned_by(&errand.owners, page)).await)
        }
        Order::Results { subject, query } => {
            answer(gallery.query(move |store| store.standings(subject, &query, &errand.owners)).await)
        }
    }
}

fn answer(done: Result<impl Serialize, Failure>) -> Result<Value, Failure> {
    Ok(serde_json::to_value(done?).map_err(|_| Rejection::Unavailable)?)
}

/// An order that comes with a file.
struct Errand<'a> {
    gallery: &'a Gallery,
    chores: &'a Chores,
    from: Address,
    owners: Vec<Owner>,
}

impl Errand<'_> {
    async fn heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Vec<Problem>> + Send + 'static,
    ) -> Result<T, Failure> {
        Ok(self.chores.heavy(self.from, move || Ok(work())).await??)
    }

    async fn share(
        self,
        inspect: impl FnOnce() -> Result<Upload, Vec<Problem>> + Send + 'static,
    ) -> Result<Card, Failure> {
        let upload = self.heavy(inspect).await?;
        self.gallery.query(move |store| store.share(&upload, &self.owners)).await
    }

    async fn publish(self, stem: String, zip: Vec<u8>, remix_of: Option<Id>) -> Result<Card, Failure> {
        let _turn = self.gallery.checking.acquire().await.map_err(|_| Rejection::Unavailable)?;
        let pack = self.heavy(move || PackFile::new(&stem, &zip)).await?;
        let (name, owners, is_remix) = (pack.name()?, self.owners.clone(), remix_of.is_some());
        let uid = self.gallery.query(move |store| store.uid_for(&name, &owners, is_remix)).await?;
        let stamp = uid.clone();
        let upload = self.heavy(move || pack.checked()?.with_uid(&stamp)?.upload()).await?;
        let lists_at_once = self.gallery.policy.lists_at_once;
        self.gallery
            .query(move |store| store.publish(upload, &uid, remix_of, &self.owners, lists_at_once))
            .await
    }

    async fn enter(self, subject: Subject, claim: Claim, file: Vec<u8>) -> Result<Entered, Failure> {
        let sent = self.heavy(move || inspection::read_replay(&file)).await?;
        let rules = RulesId::of(&sent.bundle);
        let (subject, source) = self.gallery.query(move |store| store.source_of(subject, &rules)).await?;
        let proved = self.heavy(move || proof::prove(sent, source, claim)).await?;
        self.gallery.query(move |store| store.enter(&subject, &proved, &self.owners)).await
    }
}

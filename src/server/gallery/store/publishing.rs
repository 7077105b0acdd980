//! Publishing a pack, and updating it.

use std::cmp::Ordering;

use rusqlite::params;

use super::connection::Store;
use super::entries::{Entry, digest_of, not_yours};
use super::search_terms;
use super::stored::Stored;
use crate::content::Edition;
use crate::problem::Problem;
use crate::server::gallery::failure::Failure;
use crate::server::gallery::inspection::Upload;
use crate::server::gallery::pack_file::PackName;
use crate::wire::Id;
use crate::wire::gallery::{About, Card, Listing, Owner, Remix, digest};

impl Store {
    fn published_as(&self, uid: &str) -> rusqlite::Result<Option<Entry>> {
        Ok(self.entries("uid = ?", [uid])?.pop())
    }

    /// The `uid` that a pack has in the gallery. One that has none of its own, or is a remix that still has
    /// the original's, gets one that follows from its name and its author's key.
    pub fn uid_for(&self, name: &PackName, owners: &[Owner], is_remix: bool) -> Result<String, Failure> {
        let (PackName::Uid(word) | PackName::Plain(word)) = name;
        let own = matches!(name, PackName::Uid(_)).then(|| word.clone());
        let derived: Vec<_> = owners.iter().map(|owner| digest(&(owner, word))).collect();
        for uid in own.iter().chain(&derived) {
            if self.published_as(uid)?.is_some_and(|entry| owners.contains(&entry.owner)) {
                return Ok(uid.clone());
            }
        }
        match own {
            Some(uid) if self.published_as(&uid)?.is_none() => Ok(uid),
            Some(_) if !is_remix => {
                let problem = Problem::said("uploads.published_by_another", &[]);
                Err(problem.with_told_help(|language| language.say("uploads.bring_key_or_remix")).into())
            }
            _ => Ok(derived[0].clone()),
        }
    }

    pub fn publish(
        &self,
        mut upload: Upload,
        uid: &str,
        remix_of: Option<Id>,
        owners: &[Owner],
        lists_at_once: bool,
    ) -> Result<Card, Failure> {
        self.adding(|| {
            let old = self.published_as(uid)?;
            // A remix goes on naming its original, even after that has been taken down.
            let known = old.as_ref().and_then(|old| old.card.about.remix_of.clone());
            let is_new = |id: &Id| known.as_ref().is_none_or(|known| known.id != *id);
            let is_other = |id: &Id| old.as_ref().is_none_or(|old| old.card.id != *id);
            let named = remix_of.filter(is_new).filter(is_other).map(|id| self.original(id));
            upload.about.remix_of = named.transpose()?.or(known);
            let unapproved = if lists_at_once { Listing::Listed } else { Listing::Waiting };
            let id = match old {
                Some(old) if !owners.contains(&old.owner) => return Err(not_yours()),
                Some(old) => self.update(old, &upload, unapproved)?,
                None => {
                    let new = self.insert(&upload, &owners[0], None)?;
                    self.db.execute("UPDATE entries SET uid = ? WHERE seq = ?", params![uid, new.seq])?;
                    self.set_listing(new.seq, unapproved)?;
                    new.card.id
                }
            };
            Ok(self.any_entry(&id)?.card)
        })
    }

    fn original(&self, id: Id) -> Result<Remix, Failure> {
        let entry = self.entry(&id).ok().filter(|entry| entry.is_published);
        let about = entry.ok_or_else(|| Problem::said("uploads.no_original", &[]))?.card.about;
        Ok(Remix { id, name: about.name, author: about.author })
    }

    /// The operator has approved what the gallery shows of a pack. If that changes, it is `unapproved` again.
    fn update(&self, old: Entry, upload: &Upload, unapproved: Listing) -> Result<Id, Failure> {
        let Entry { seq, card, .. } = &old;
        if old.digest == digest_of(upload) && card.about == upload.about {
            return Ok(old.card.id);
        }
        let edition = self.db.query_row(
            "SELECT own_version, revision FROM files WHERE entry = ? AND version = ?",
            params![seq, card.version],
            |row| Ok(Edition { version: row.get(0)?, revision: row.get(1)? }),
        )?;
        if upload.edition.compare(&edition) == Ordering::Less {
            let problem = Problem::said("uploads.older", &[&edition.label().unwrap_or_default()]);
            return Err(problem.with_told_help(|language| language.say("uploads.raise_version")).into());
        }
        let words = |about: &About| About { edition: None, stem: String::new(), ..about.clone() };
        let old_picture = self.picture_of(*seq)?;
        let has_new_cover =
            upload.picture.as_ref().is_some_and(|new| new.is_own && Some(&new.png) != old_picture.as_ref());
        self.add_version(*seq, card.version + 1, upload)?;
        if card.listing == Listing::Listed && (has_new_cover || words(&card.about) != words(&upload.about)) {
            self.set_listing(*seq, unapproved)?;
        }
        Ok(old.card.id)
    }

    /// What is listed comes first among the new, and can be searched for.
    pub(super) fn set_listing(&self, entry: i64, listing: Listing) -> rusqlite::Result<()> {
        let mut change = self.db.prepare_cached(
            "UPDATE entries SET listing = ?1, position =
                CASE ?1 WHEN 'listed' THEN 1 + coalesce((SELECT max(position) FROM entries), 0) END
             WHERE seq = ?2 RETURNING position, about",
        )?;
        let (position, Stored(about)): (Option<i64>, Stored<About>) =
            change.query_row(params![Stored(listing), entry], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let Some(position) = position else { return Ok(()) };
        let mut add = self.db.prepare_cached("INSERT INTO search (rowid, terms) VALUES (?, ?)")?;
        add.execute(params![-position, search_terms::of(&about)]).map(drop)
    }
}

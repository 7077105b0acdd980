//! Which links the player's packs and levels came from, so that a pack can offer its updates and a game can
//! be entered in its table.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::catalog::{self, Arrival, Catalog, PackInfo};
use crate::content::{Bundle, Home, SavedFile};
use crate::host::storage;
use crate::problem::Problem;
use crate::wire::Link;
use crate::wire::gallery::{Card, Kind, Listing, RulesId, Scoreboard};

pub(super) const FILE: &str = "following.ron";
const FORMAT: u32 = 1;
const MOST_LEVELS: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Following {
    format: u32,
    packs: Vec<FollowedPack>,
    /// The latest is last.
    levels: Vec<FollowedLevel>,
}

/// A published pack that was installed here, or published from here.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FollowedPack {
    link: String,
    /// The server's number for the copy that is here.
    version: u32,
    id: String,
    /// Another pack may have its id by now.
    uid: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FollowedLevel {
    rules: RulesId,
    /// A friend's replay of an everyday level is a challenge on its own deal only.
    seed: Option<u64>,
    /// The address of its tables.
    scores: String,
}

/// A pack of the player's, and where it came from.
pub struct Installed<'a> {
    pub pack: &'a PackInfo,
    pub link: Link,
    pub version: u32,
}

impl Default for Following {
    fn default() -> Self {
        Self { format: FORMAT, packs: Vec::new(), levels: Vec::new() }
    }
}

impl Following {
    pub fn load(home: &Home) -> Self {
        file(home).load().0
    }

    pub fn installed<'a>(&self, catalog: &'a Catalog) -> Vec<Installed<'a>> {
        let found = |followed: &FollowedPack| {
            // An import may have given the pack another id.
            let is_it = |pack: &&PackInfo| {
                !pack.builtin && pack.uid == followed.uid && (pack.uid.is_some() || pack.id == followed.id)
            };
            let pack = catalog.packs.iter().filter(is_it).min_by_key(|pack| pack.id != followed.id)?;
            Some(Installed { pack, link: Link::find(&followed.link)?, version: followed.version })
        };
        self.packs.iter().filter_map(found).collect()
    }

    /// The tables that a game of these scripts on this deal belongs in: those of the link that was opened last.
    pub fn scoreboard_of(&self, bundle: &Bundle, seed: u64) -> Option<Scoreboard> {
        let rules = RulesId::of(bundle);
        let is_it =
            |level: &&FollowedLevel| level.rules == rules && level.seed.is_none_or(|only| only == seed);
        Scoreboard::find(&self.levels.iter().rfind(is_it)?.scores, Default::default())
    }

    fn add_level(&mut self, level: FollowedLevel) {
        self.levels.retain(|other| *other != level);
        self.levels.push(level);
        self.levels.drain(..self.levels.len().saturating_sub(MOST_LEVELS));
    }
}

/// After a replay or a level has been shared or opened by its link.
pub fn note_game(home: &Home, link: &Link, card: &Card, bundle: &Bundle, seed: u64) -> Result<(), Problem> {
    let level = FollowedLevel {
        rules: RulesId::of(bundle),
        seed: (card.kind == Kind::Replay).then_some(seed),
        scores: card.scoreboard(&link.server).to_string(),
    };
    file(home).update(|following: &mut Following| following.add_level(level))
}

/// After a pack has been shared, published or installed by its link.
pub fn note_pack(home: &Home, link: &Link, card: &Card, pack: &PackInfo) -> Result<(), Problem> {
    file(home).update(|following: &mut Following| {
        for level in pack.levels() {
            let rules = RulesId::of(&level.script.clone().into());
            following.add_level(FollowedLevel { rules, seed: None, scores: link.to_string() });
        }
        if card.listing != Listing::Unlisted {
            let (link, id, uid) = (link.to_string(), pack.id.clone(), pack.uid.clone());
            following.packs.retain(|other| other.link != link && (&other.id, &other.uid) != (&id, &uid));
            following.packs.push(FollowedPack { link, version: card.version, id, uid });
        }
    })
}

/// Whether the zip at `path` would replace just the copy that was installed from `link`. The server's order
/// of versions then counts, whatever the two manifests say. An author's own folder is never such a copy.
pub fn is_update(home: &Home, link: &Link, path: &Path) -> bool {
    let Some(rival) = Arrival::open(home, path).ok().and_then(|arrival| arrival.rival) else { return false };
    let is_followed = |pack: &FollowedPack| pack.link == link.to_string() && pack.id == rival.id();
    rival.is_same_pack()
        && !storage::is_dir(&home.mods().join(rival.id()))
        && Following::load(home).packs.iter().any(is_followed)
}

/// Installs the zip at `path`, which was fetched from `link`.
pub fn install(
    home: &Home,
    link: &Link,
    card: &Card,
    path: &Path,
    replaces: bool,
) -> Result<PackInfo, Problem> {
    let replaces = replaces || is_update(home, link, path);
    let pack = if replaces { catalog::install_replacing } else { catalog::install }(home, path)?;
    note_pack(home, link, card, &pack).map(|()| pack)
}

/// Adds another copy of the file. Where both follow one pack, the earlier version is kept, since an update that
/// is offered again does no harm.
pub(super) fn merge_copy(home: &Home, bytes: &[u8]) -> Result<(), Problem> {
    let theirs: Following = file(home).parse(bytes)?;
    file(home).update(|ours: &mut Following| {
        for pack in theirs.packs {
            match ours.packs.iter_mut().find(|own| own.link == pack.link) {
                Some(own) => own.version = own.version.min(pack.version),
                None => ours.packs.push(pack),
            }
        }
        let own = std::mem::replace(&mut ours.levels, theirs.levels);
        own.into_iter().for_each(|level| ours.add_level(level));
    })
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(FILE), format: FORMAT }
}

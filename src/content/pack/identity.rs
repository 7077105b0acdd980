//! What tells a pack from every other, and its editions from one another.

use std::cmp::Ordering;
use std::hash::Hasher;

use crate::host;

/// The words that mark a version as one before the release of its number, in their order.
const EARLY: [&str; 5] = ["dev", "alpha", "beta", "pre", "rc"];

/// A `uid` for a pack that is being created.
pub fn new_uid() -> String {
    format!("{:016x}", host::random())
}

/// A `uid` for a pack that is made from `source`, so that making it again gives the same pack.
pub fn uid_from(source: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(source);
    format!("{:016x}", hasher.finish())
}

/// How new a copy of a pack is: the author's `version`, and the `revision` that programs raise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edition {
    pub version: Option<String>,
    pub revision: u32,
}

impl Edition {
    /// `Less` if this one is older. A pack with no version is older than one with any.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.compare_versions(other).then(self.revision.cmp(&other.revision))
    }

    pub fn compare_versions(&self, other: &Self) -> Ordering {
        self.version.as_deref().map(rank).cmp(&other.version.as_deref().map(rank))
    }

    /// Such as "1.2", "r7" or "1.2 r7". `None` if the pack says nothing of its age.
    pub fn label(&self) -> Option<String> {
        let revision = (self.revision > 0).then(|| format!("r{}", self.revision));
        let parts: Vec<_> = self.version.iter().cloned().chain(revision).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

/// Orders versions by their numbers, so that 1.9 < 1.10-beta < 1.10 = v1.10.0.
fn rank(version: &str) -> (Vec<u64>, usize, Vec<u64>) {
    let version = version.to_lowercase();
    let early = EARLY.iter().enumerate().find_map(|(stage, word)| Some((stage, version.split_once(word)?)));
    let (stage, (release, attempt)) = early.unwrap_or((EARLY.len(), (&version, "")));
    (numbers(release), stage, numbers(attempt))
}

fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut numbers: Vec<_> = runs.map(|run| run.parse().unwrap_or(u64::MAX)).collect();
    while numbers.pop_if(|last| *last == 0).is_some() {}
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edition(version: &str) -> Edition {
        Edition { version: Some(version.into()), revision: 0 }
    }

    #[test]
    fn versions_are_ordered_by_their_numbers() {
        let order =
            ["0.9", "1.0-alpha", "1.0 Beta 2", "1.0-beta10", "1.0rc1", "1", "1.9", "v1.10", "2031-01-09"];
        for pair in order.windows(2) {
            assert_eq!(edition(pair[0]).compare(&edition(pair[1])), Ordering::Less, "{pair:?}");
        }
        assert_eq!(edition("v1.10.0").compare(&edition("1.10")), Ordering::Equal);
        assert_eq!(Edition::default().compare(&edition("0.1")), Ordering::Less);
        assert_eq!(Edition { revision: 9, ..edition("1") }.compare(&edition("1.1")), Ordering::Less);
    }
}

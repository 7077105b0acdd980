//! Which kinds of tile match each other, where a level has a rule of its own for that.

use super::MAX_KINDS;

const KINDS: usize = MAX_KINDS as usize + 1;

/// The answers of a level's `alike`. A kind that it was not asked about matches only itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alike {
    /// For each kind, a bit for each kind that it matches.
    partners: [u128; KINDS],
    asked: u128,
    /// For each kind, the lowest kind that a chain of matches joins it to.
    families: [u8; KINDS],
    only_families: bool,
}

impl Alike {
    /// Calls `ask` once for each pair of `kinds`, which are sorted, with the lower kind first.
    pub fn ask<E>(kinds: &[u8], mut ask: impl FnMut(u8, u8) -> Result<bool, E>) -> Result<Self, E> {
        let asked = kinds.iter().fold(0, |bits, kind| bits | 1 << kind);
        let mut partners: [u128; KINDS] = std::array::from_fn(|kind| 1 << kind & !asked);
        let mut families: [u8; KINDS] = std::array::from_fn(|kind| kind as u8);
        for (index, &one) in kinds.iter().enumerate() {
            for &other in &kinds[index..] {
                if ask(one, other)? {
                    partners[usize::from(one)] |= 1 << other;
                    partners[usize::from(other)] |= 1 << one;
                    let joined = [families[usize::from(one)], families[usize::from(other)]];
                    let lowest = joined[0].min(joined[1]);
                    families = families.map(|family| if joined.contains(&family) { lowest } else { family });
                }
            }
        }
        let matches_its_family = |one: usize| {
            (0..KINDS).all(|other| families[one] != families[other] || partners[one] >> other & 1 == 1)
        };
        Ok(Self { partners, asked, families, only_families: (0..KINDS).all(matches_its_family) })
    }

    #[inline]
    pub fn matches(&self, one: u8, other: u8) -> bool {
        self.partners[usize::from(one)] >> other & 1 == 1
    }

    pub fn was_asked_about(&self, kind: u8) -> bool {
        self.asked >> kind & 1 == 1
    }

    /// The same for any two kinds that match, and for any two that a chain of matches joins.
    pub fn family(&self, kind: u8) -> u8 {
        self.families[usize::from(kind)]
    }

    /// Whether any two tiles of a family match, as flowers do. In Make Ten they do not: 1 and 9 are
    /// a family, but 1 does not match 1.
    pub fn is_only_families(&self) -> bool {
        self.only_families
    }

    /// Sorts tiles, given by their kinds, into pairs that match and tiles that are left over. The
    /// tiles with the fewest possible partners choose first.
    pub fn pair_up(&self, tiles: &[u8]) -> (Vec<[u8; 2]>, Vec<u8>) {
        let mut left = [0_usize; KINDS];
        for &kind in tiles {
            left[usize::from(kind)] += 1;
        }
        let (mut pairs, mut spare) = (Vec::new(), Vec::new());
        loop {
            let present: Vec<u8> = (1..=MAX_KINDS).filter(|&kind| left[usize::from(kind)] > 0).collect();
            let choices = |kind: &u8| present.iter().filter(|&&other| self.matches(*kind, other)).count();
            let Some(kind) = present.iter().copied().min_by_key(choices) else { return (pairs, spare) };
            left[usize::from(kind)] -= 1;
            let partners = present
                .iter()
                .copied()
                .filter(|&other| left[usize::from(other)] > 0 && self.matches(kind, other));
            match partners.min_by_key(choices) {
                Some(partner) => {
                    left[usize::from(partner)] -= 1;
                    pairs.push([kind, partner]);
                }
                None => spare.push(kind),
            }
        }
    }
}

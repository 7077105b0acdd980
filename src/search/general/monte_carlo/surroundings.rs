//! What stands around each square, as one number that follows the board from move to move.

use crate::model::Topology;
use crate::search::general::book::KnownMove;
use crate::search::general::listing::Look;

/// Patterns are numbered from 1 up to this. Several may share a number, and 0 stands for none.
pub(super) const PATTERNS: usize = 1 << 15;
/// A move has the pattern around its goal, the same as a reply to the last move, and the pattern around its start.
pub(super) type Patterns = [u16; 3];

#[derive(Default)]
pub(super) struct Surroundings {
    /// By square: itself and each square that it touches, with the number of the way from there to it.
    rings: Vec<Vec<(u16, u8)>>,
    contents: Vec<u8>,
    /// By square.
    hashes: Vec<u32>,
    /// By square, which of those around it the last move went to. It is 0 if none.
    prompts: Vec<u32>,
    last: Option<usize>,
}

/// The same on every machine and in every release, since learned files go by it.
#[inline]
fn mixed(number: u32) -> u32 {
    let once = number.wrapping_mul(0x9e37_79b1);
    (once ^ once >> 15).wrapping_mul(0x85eb_ca6b)
}

#[inline]
fn mark(way: u8, content: u8) -> u32 {
    mixed(u32::from_le_bytes([content, way, 1, 0]))
}

impl Surroundings {
    fn of(topology: &Topology) -> Self {
        let (squares, ways) = (topology.cell_count(), topology.ways_around());
        let (mut rings, mut hashes) = (vec![Vec::new(); squares], vec![0; squares]);
        for (square, cell) in topology.addresses().enumerate() {
            let around = ways.iter().map(|&way| topology.index(topology.step(cell, way)?));
            for (way, other) in (0..).zip([Some(square)].into_iter().chain(around)) {
                if let Some(other) = other {
                    rings[other].push((square as u16, way));
                    hashes[square] ^= mark(way, 0);
                }
            }
        }
        Self { rings, contents: vec![0; squares], hashes, prompts: vec![0; squares], last: None }
    }

    /// `last` is where the last move went.
    #[inline]
    pub fn follow(&mut self, topology: &Topology, look: &Look, last: Option<usize>) {
        if self.contents.len() != look.contents().len() {
            *self = Self::of(topology);
        }
        for (square, (was, &is)) in self.contents.iter_mut().zip(look.contents()).enumerate() {
            if *was != is {
                for &(other, way) in &self.rings[square] {
                    self.hashes[usize::from(other)] ^= mark(way, *was) ^ mark(way, is);
                }
                *was = is;
            }
        }
        for (square, is_on) in [(std::mem::replace(&mut self.last, last), 0), (last, 1)] {
            for &(other, way) in square.and_then(|square| self.rings.get(square)).into_iter().flatten() {
                self.prompts[usize::from(other)] = is_on * (u32::from(way) + 1);
            }
        }
    }

    #[inline]
    pub fn patterns(&self, known: &KnownMove) -> Patterns {
        let number = |hash: u32, role: u32| {
            (mixed(hash ^ known.manner ^ role) >> (32 - PATTERNS.ilog2())).max(1) as u16
        };
        let hash_of = |square: Option<usize>| self.hashes.get(square?).copied();
        let prompt = known.to.and_then(|to| self.prompts.get(to).copied()).filter(|&prompt| prompt > 0);
        [
            number(hash_of(known.to).unwrap_or(0), 0),
            hash_of(known.to).zip(prompt).map_or(0, |(hash, prompt)| number(hash, prompt << 24)),
            hash_of(known.from).map_or(0, |hash| number(hash, 1 << 31)),
        ]
    }
}

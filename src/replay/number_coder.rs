//! An adaptive arithmetic coder for whole numbers. A number costs few bits if earlier numbers of its field
//! were like it. Every detail here is part of the format of share codes.

use std::collections::BTreeMap;

/// Numbers of one field share their statistics.
pub type Field = (u8, u32, u8);

/// Counts are halved at this total, so that recent numbers weigh more.
const MOST_COUNTED: u32 = 255;
/// Past this, new contexts stay at even odds. It bounds the memory that a stranger's code can take.
const MOST_CONTEXTS: usize = 1 << 16;
/// Of a number plus one, without its leading 1.
const MOST_BITS: u32 = 40;
/// The decoder reads this far ahead.
const WINDOW_BYTES: usize = 4;

/// Which bit of a number is being coded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bit {
    /// Whether the number has more bits than this.
    IsLonger(u32),
    /// The one that follows `prefix`, in a number of this length.
    After { length: u32, prefix: u64 },
}

/// What the encoder and the decoder both keep: the interval so far, and how often each bit was 0 and 1.
struct Interval {
    low: u32,
    high: u32,
    counts: BTreeMap<(Field, Bit), [u32; 2]>,
}

impl Interval {
    fn new() -> Self {
        Self { low: 0, high: u32::MAX, counts: BTreeMap::new() }
    }

    /// `choose` gets the highest value that stands for 0, and gives the bit.
    fn narrow(&mut self, context: (Field, Bit), choose: impl FnOnce(u32) -> bool) -> bool {
        let mut counts = self.counts.get(&context).copied().unwrap_or([1, 1]);
        let total = counts[0] + counts[1];
        let zeros = u64::from(self.high - self.low) * u64::from(counts[0]) / u64::from(total);
        let split = self.low + zeros as u32;
        let bit = choose(split);
        if bit {
            self.low = split + 1;
        } else {
            self.high = split;
        }
        counts[usize::from(bit)] += 1;
        if total >= MOST_COUNTED {
            counts = counts.map(|count| count.div_ceil(2));
        }
        if self.counts.len() < MOST_CONTEXTS || self.counts.contains_key(&context) {
            self.counts.insert(context, counts);
        }
        bit
    }

    /// Takes out the first byte, once both ends agree on it.
    fn settled_byte(&mut self) -> Option<u8> {
        let byte = self.low >> 24;
        (byte == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            byte as u8
        })
    }
}

pub struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { interval: Interval::new(), bytes: Vec::new() }
    }

    /// `number` is less than 2 to the power of [`MOST_BITS`].
    pub fn write(&mut self, field: Field, number: u64) {
        let value = number + 1;
        let length = value.ilog2();
        for so_far in 0..=length {
            self.write_bit((field, Bit::IsLonger(so_far)), so_far < length);
        }
        for place in (0..length).rev() {
            let context = (field, Bit::After { length, prefix: value >> (place + 1) });
            self.write_bit(context, value >> place & 1 == 1);
        }
    }

    fn write_bit(&mut self, context: (Field, Bit), bit: bool) {
        self.interval.narrow(context, |_| bit);
        self.bytes.extend(std::iter::from_fn(|| self.interval.settled_byte()));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

pub struct Decoder<'a> {
    interval: Interval,
    window: u32,
    rest: &'a [u8],
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (window, rest) = bytes.split_first_chunk::<WINDOW_BYTES>()?;
        Some(Self { interval: Interval::new(), window: u32::from_be_bytes(*window), rest })
    }

    /// `None` if the bytes are not what an encoder wrote.
    pub fn read(&mut self, field: Field) -> Option<u64> {
        let mut length = 0;
        while self.read_bit((field, Bit::IsLonger(length)))? {
            length += 1;
            if length > MOST_BITS {
                return None;
            }
        }
        let mut prefix = 1;
        for _ in 0..length {
            prefix = prefix << 1 | u64::from(self.read_bit((field, Bit::After { length, prefix }))?);
        }
        Some(prefix - 1)
    }

    fn read_bit(&mut self, context: (Field, Bit)) -> Option<bool> {
        let bit = self.interval.narrow(context, |split| self.window > split);
        while self.interval.settled_byte().is_some() {
            self.window = self.window << 8 | u32::from(*self.rest.split_off_first()?);
        }
        Some(bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    fn packed(numbers: &[u64]) -> Vec<u8> {
        let mut encoder = Encoder::new();
        numbers.iter().for_each(|&number| encoder.write((0, 0, 0), number));
        let bytes = encoder.finish();
        let mut decoder = Decoder::new(&bytes).unwrap();
        assert!(numbers.iter().all(|&number| decoder.read((0, 0, 0)) == Some(number)));
        bytes
    }

    #[test]
    fn numbers_of_every_size_come_back() {
        let mut rng = Rng::for_search(1);
        let numbers: Vec<_> = (0..9000).map(|n| (u64::from(rng.next_u32()) << 7) >> (n % 40)).collect();
        assert!(packed(&numbers).len() > 9000);
    }

    #[test]
    fn a_choice_of_four_costs_about_two_bits() {
        let mut rng = Rng::for_search(2);
        let numbers: Vec<_> = (0..1000).map(|_| rng.below(4) as u64).collect();
        assert!((245..265).contains(&packed(&numbers).len()));
    }
}

//! The actions of a share code, without their hashes.
//!
//! An action's RON is split into its numbers and the text around them, which is its *shape*. Each shape is
//! written once, and so any kind of action can be packed.

use super::MAX_REPLAY_BYTES;
use super::number_coder::{Decoder, Encoder, Field};
use crate::model::Millis;
use crate::referee::Entry;
use crate::rules::Digest;

/// Stands for a number in a shape. RON never holds it unescaped.
const GAP: char = '\u{1}';
const MOST_DIGITS: usize = 9;
/// The later numbers of a long action, such as a shuffle, share one field.
const LAST_SLOT: usize = 8;

const COUNT: Field = (0, 0, 0);
const SHAPE: Field = (1, 0, 0);

/// Whether an action has the numbers of the one before it, as a move has after its hint.
fn repeats(shape: usize) -> Field {
    (2, shape as u32, 0)
}

fn wait(is_repeat: bool) -> Field {
    (3, is_repeat.into(), 0)
}

fn number(shape: usize, slot: usize) -> Field {
    (4, shape as u32, slot.min(LAST_SLOT) as u8)
}

/// A row or a column is usually near the one before it.
fn forecast(earlier: &[u64]) -> i64 {
    earlier.len().checked_sub(2).map_or(0, |slot| earlier[slot] as i64)
}

/// Returns the shapes, one a line, and the bytes that say the rest. A race has several boards.
pub fn pack(boards: &[Vec<Entry>]) -> (String, Vec<u8>) {
    let (mut shapes, mut encoder) = (Vec::new(), Encoder::new());
    boards.iter().for_each(|actions| pack_board(actions, &mut shapes, &mut encoder));
    (shapes.join("\n"), encoder.finish())
}

/// The times must not go backwards.
fn pack_board(actions: &[Entry], shapes: &mut Vec<String>, encoder: &mut Encoder) {
    let blank = Digest::try_from("0".to_owned()).expect("0 is a hash");
    let (mut now, mut last_numbers) = (Millis(0), Vec::new());
    encoder.write(COUNT, actions.len() as u64);
    for entry in actions {
        let bare = Entry { at: Millis(0), hash: blank, ..entry.clone() };
        let (text, numbers) = split(&ron::to_string(&bare).expect("plain data can be written"));
        let shape = shapes.iter().position(|known| *known == text).unwrap_or_else(|| {
            shapes.push(text);
            shapes.len() - 1
        });
        let is_repeat = numbers == last_numbers;
        encoder.write(SHAPE, shape as u64);
        encoder.write(repeats(shape), is_repeat.into());
        encoder.write(wait(is_repeat), (entry.at - now).0.into());
        for slot in (0..numbers.len()).filter(|_| !is_repeat) {
            let miss = numbers[slot] as i64 - forecast(&numbers[..slot]);
            encoder.write(number(shape, slot), (miss << 1 ^ miss >> 63) as u64);
        }
        (now, last_numbers) = (entry.at, numbers);
    }
}

/// The actions of that many boards, with blank hashes. `None` if this is not what [`pack`] wrote for a replay within the limit.
pub fn unpack(shapes: &str, bytes: &[u8], boards: usize) -> Option<Vec<Vec<Entry>>> {
    let (shapes, mut decoder): (Vec<_>, _) = (shapes.lines().collect(), Decoder::new(bytes)?);
    let mut room = MAX_REPLAY_BYTES as usize;
    (0..boards).map(|_| unpack_board(&shapes, &mut decoder, &mut room)).collect()
}

/// `room` is for their text.
fn unpack_board(shapes: &[&str], decoder: &mut Decoder, room: &mut usize) -> Option<Vec<Entry>> {
    let mut actions = Vec::new();
    let (mut now, mut numbers) = (Millis(0), Vec::new());
    for _ in 0..decoder.read(COUNT)? {
        let shape = usize::try_from(decoder.read(SHAPE)?).ok()?;
        let text = shapes.get(shape)?;
        *room = room.checked_sub(text.len())?;
        let is_repeat = decoder.read(repeats(shape))? == 1;
        now = now + Millis(decoder.read(wait(is_repeat))?.try_into().ok()?);
        if !is_repeat {
            numbers.clear();
            for slot in 0..text.matches(GAP).count() {
                let folded = decoder.read(number(shape, slot))? as i64;
                let found = forecast(&numbers) + (folded >> 1 ^ -(folded & 1));
                numbers.push(u32::try_from(found).ok()?.into());
            }
        }
        actions.push(Entry { at: now, ..ron::from_str(&joined(text, &numbers)).ok()? });
    }
    Some(actions)
}

/// Digits that would not be written back the same way, such as `007`, stay in the shape.
fn split(text: &str) -> (String, Vec<u64>) {
    let (mut shape, mut numbers) = (String::new(), Vec::new());
    let letters: Vec<_> = text.chars().collect();
    for run in letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let run = String::from_iter(run);
        match run.parse::<u64>().ok().filter(|number| run.len() <= MOST_DIGITS && number.to_string() == run) {
            Some(number) => {
                shape.push(GAP);
                numbers.push(number);
            }
            None => shape += &run,
        }
    }
    (shape, numbers)
}

fn joined(shape: &str, numbers: &[u64]) -> String {
    let numbers = numbers.iter().map(u64::to_string).chain(std::iter::repeat(String::new()));
    shape.split(GAP).zip(numbers).map(|(text, number)| format!("{text}{number}")).collect()
}

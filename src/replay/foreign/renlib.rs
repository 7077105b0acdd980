//! RenLib's `.lib`: a header, then a tree of moves in depth-first order. Only the main line is read.

use super::record::Record;
use crate::games::gomoku::Rule;
use crate::model::Millis;
use crate::problem::Problem;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const SIZE: u32 = 15;

// A node is two bytes: its point, and these flags.
const HAS_SIBLING: u8 = 0x80;
const ENDS_LINE: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// Among the further flags.
const HAS_LABEL: u8 = 0x01;

pub fn is_renlib(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// `None` if the bytes are not a RenLib library.
pub fn read(bytes: &[u8]) -> Option<Result<Record, Problem>> {
    bytes.starts_with(MAGIC).then(|| main_line(bytes))
}

fn main_line(bytes: &[u8]) -> Result<Record, Problem> {
    let cut_short = || Problem::error("this RenLib library is cut short");
    let mut pairs = bytes.get(HEADER_BYTES..).ok_or_else(cut_short)?.as_chunks::<2>().0.iter();
    let mut record = Record { rule: Some(Rule::Renju), ..Record::new(SIZE, SIZE)? };
    let mut has_variations = false;
    loop {
        let &[point, flags] = pairs.next().ok_or_else(cut_short)?;
        // The high four bits count rows from 0, and the low four columns from 1. The root has no point.
        if point != 0 && flags & IS_NO_MOVE == 0 {
            record.push((i64::from(point / 16) + 1, i64::from(point % 16)), Millis(0), None)?;
        }
        has_variations |= flags & HAS_SIBLING != 0;
        if flags & ENDS_LINE != 0 {
            break;
        }
        let more_flags = if flags & HAS_MORE_FLAGS == 0 { 0 } else { pairs.next().ok_or_else(cut_short)?[1] };
        for has_text in [flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0, more_flags & HAS_LABEL != 0] {
            // A text ends in a zero, and is padded to whole pairs.
            if has_text {
                pairs.find(|pair| pair.contains(&0)).ok_or_else(cut_short)?;
            }
        }
    }
    if has_variations {
        record
            .notes
            .push(Problem::warning("only the main line was read: the other variations were left out"));
    }
    Ok(record)
}

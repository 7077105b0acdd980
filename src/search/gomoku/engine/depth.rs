//! How depth is counted.

/// One move deeper. Depths are in sixteenths of a move, so that forcing moves can cost less.
pub const PLY: i32 = 16;
/// The most moves in one line of the search.
pub const MAX_PLY: usize = 120;

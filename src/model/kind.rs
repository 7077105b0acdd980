/// The kinds of tiles and pieces are numbered from 1 to this.
pub const MAX_KINDS: u8 = 99;

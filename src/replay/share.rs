//! A replay as one word that can be pasted into a chat: `lianlian`, a version, a colon, a zlib stream in
//! base64, and a full stop. The stream ends in a checksum.
//!
//! In version 1 it holds the replay's RON. Version 2 packs the actions and leaves out their hashes, which
//! are worked out again by playing the game.

use std::io::{Read, Write};

use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress, FlushDecompress};

use super::code_text::CodeOf;
use super::walk::{action_named, replaying, stopped_at};
use super::write::action_line;
use super::{MAX_REPLAY_BYTES, Replay, packed_actions};
use crate::content::too_large;
use crate::problem::Problem;
use crate::referee::Entry;

/// The longest message that common chat programs take.
pub const CHAT_CHARACTERS: usize = 2000;

/// What most replays say, so that a code need not. Each is part of its version's format: a change would
/// break every code.
const DICTIONARY_1: &[u8] = include_bytes!("share_dictionary.txt");
/// zlib looks back only 32 KiB, so a code takes the one that suits it. Its header says which that is.
const DICTIONARIES_2: [&[u8]; 2] =
    [include_bytes!("share_dictionary_levels.txt"), include_bytes!("share_dictionary_games.txt")];

/// Ends each part of a code of version 2 but the last. RON never holds it unescaped.
const PART_END: u8 = 0;

impl Replay {
    /// The replay, compressed into text that survives line wrapping and quoting.
    pub fn share_code(&self) -> String {
        let mut bare = self.clone();
        let (shapes, numbers) = packed_actions::pack(&Vec::from_iter(bare.boards_mut().map(std::mem::take)));
        let parts = [bare.head_with(&self.carried()), bare.tail(), shapes];
        let text = parts.map(|part| [part.as_bytes(), &[PART_END]].concat()).concat();
        let comes_back = |ron: String| ron == self.to_ron();
        if with_hashes(&[&text[..], &numbers].concat()).is_some_and(|ron| ron.is_ok_and(comes_back)) {
            let [one, other] = DICTIONARIES_2.map(|dictionary| deflate(dictionary, &text, &numbers));
            return CodeOf::Replay.write(2, &std::cmp::min_by_key(one, other, Vec::len));
        }
        // A replay that was edited keeps its own hashes, so that it still fails to verify.
        self.plain_code()
    }

    /// In version 1.
    pub(super) fn plain_code(&self) -> String {
        let lines: String = self.actions.iter().map(action_line).collect();
        let game = lines.replace(' ', "") + &self.tail();
        CodeOf::Replay.write(1, &deflate(DICTIONARY_1, self.head().as_bytes(), game.as_bytes()))
    }

    pub(crate) fn link(&self, site: &str) -> String {
        link(site, &self.share_code())
    }
}

/// An address that opens `code` in the game at `site`. The code is in the fragment, which browsers
/// never send to a server. A query is left out, since it may say who was sent the address.
pub fn link(site: &str, code: &str) -> String {
    let site = site.trim().split(['?', '#']).next().unwrap_or_default();
    let scheme = if site.contains("://") { "" } else { "https://" };
    format!("{scheme}{site}#{code}")
}

/// The RON of the first share code in `text`, or `None` if there is no code. It may run the code's scripts.
pub fn unpack(text: &str) -> Option<Result<String, Problem>> {
    let code = CodeOf::Replay.find(text)?;
    let is_plain = code.version() == 1;
    let dictionaries: &[&[u8]] = if is_plain { &[DICTIONARY_1] } else { &DICTIONARIES_2 };
    let inflated = |packed: &[u8]| dictionaries.iter().find_map(|dictionary| inflate(dictionary, packed));
    Some(code.read(inflated).flatten().and_then(|bytes| {
        let ron = if is_plain { whole_ron(bytes).map(Ok) } else { with_hashes(&bytes) };
        ron.ok_or_else(|| code.damaged())?
    }))
}

fn whole_ron(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok().filter(|ron| ron.ends_with(")\n"))
}

/// The RON of a code of version 2. `None` if its parts are damaged. The hash of the result stays as the code
/// has it, so `verify` still finds a game that goes differently here.
fn with_hashes(parts: &[u8]) -> Option<Result<String, Problem>> {
    let mut parts = parts.splitn(4, |&byte| byte == PART_END);
    let mut text = || str::from_utf8(parts.next()?).ok();
    let (head, tail, shapes) = (text()?, text()?, text()?);
    let mut replay = match Replay::parse(&[head, tail].concat()) {
        Ok(bare) => bare,
        Err(problem) => return Some(Err(problem)),
    };
    let boards = packed_actions::unpack(shapes, parts.next()?, replay.boards_mut().count())?;
    Some(replay.play_boards(boards).map(|()| replay.to_ron()))
}

impl Replay {
    /// The actions of its own board, and then those of each rival in a race.
    fn boards_mut(&mut self) -> impl Iterator<Item = &mut Vec<Entry>> {
        let rivals = self.race.iter_mut().flat_map(|race| &mut race.rivals);
        [&mut self.actions].into_iter().chain(rivals.map(|rival| &mut rival.actions))
    }

    /// Gives each of its boards these actions, with the hashes that playing them gives.
    fn play_boards(&mut self, boards: Vec<Vec<Entry>>) -> Result<(), Problem> {
        let rivals = self.race.iter().flat_map(|race| &race.rivals).map(|rival| self.of_racer(rival.racer));
        let games = [self.clone()].into_iter().chain(rivals);
        let played: Vec<_> =
            games.zip(boards).map(|(game, actions)| game.played(&actions)).collect::<Result<_, _>>()?;
        self.boards_mut().zip(played).for_each(|(board, actions)| *board = actions);
        Ok(())
    }

    fn played(&self, actions: &[Entry]) -> Result<Vec<Entry>, Problem> {
        if actions.is_empty() {
            return Ok(Vec::new());
        }
        let mut referee = self.start()?;
        for (index, entry) in actions.iter().enumerate() {
            replaying(|| referee.apply_with(entry.at, entry.action, self.trusted_order(entry)))
                .map_err(|stop| stopped_at(&action_named(index, entry), stop))?;
        }
        Ok(referee.log().to_vec())
    }
}

/// Scripts and actions are spelt so differently that each packs better in a block of its own.
fn deflate(dictionary: &[u8], scripts: &[u8], actions: &[u8]) -> Vec<u8> {
    let mut primed = Compress::new(Compression::best(), true);
    primed.set_dictionary(dictionary).expect("a new stream takes a dictionary");
    let mut packer = ZlibEncoder::new_with_compress(Vec::new(), primed);
    let packed = packer
        .write_all(scripts)
        .and_then(|()| packer.flush())
        .and_then(|()| packer.write_all(actions))
        .and_then(|()| packer.finish());
    packed.expect("memory takes every write")
}

/// `None` if the stream is damaged. It says where it ends, so any bytes may follow it.
fn inflate(dictionary: &[u8], packed: &[u8]) -> Option<Result<Vec<u8>, Problem>> {
    let mut bytes = Vec::new();
    primed_decoder(dictionary, packed)?.take(MAX_REPLAY_BYTES + 1).read_to_end(&mut bytes).ok()?;
    let fits = bytes.len() as u64 <= MAX_REPLAY_BYTES;
    Some(if fits { Ok(bytes) } else { Err(too_large("replay", MAX_REPLAY_BYTES)) })
}

/// zlib takes a dictionary only once it has read a header that asks for one.
fn primed_decoder<'a>(dictionary: &[u8], packed: &'a [u8]) -> Option<impl Read + use<'a>> {
    const HEADER_BYTES: usize = 6;
    let (header, body) = packed.split_at_checked(HEADER_BYTES)?;
    let mut stream = Decompress::new(true);
    stream.decompress(header, &mut [0], FlushDecompress::None).err()?.needs_dictionary()?;
    stream.set_dictionary(dictionary).ok()?;
    Some(ZlibDecoder::new_with_decompress(body, stream))
}

//! A replay as one word that can be pasted into a chat: `lianlian1:`, its RON through zlib in
//! base64, and a full stop. The zlib stream ends in a checksum.

use std::io::{Read, Write};

use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress, FlushDecompress};

use super::code_text::CodeOf;
use super::write::action_line;
use super::{MAX_REPLAY_BYTES, Replay};
use crate::content::too_large;
use crate::problem::Problem;

/// What most replays say, so that a code need not. It is part of the format: a change would break
/// every code, and so would need a new version.
const DICTIONARY: &[u8] = include_bytes!("share_dictionary.txt");

impl Replay {
    /// The replay, compressed into text that survives line wrapping and quoting.
    pub fn share_code(&self) -> String {
        let mut primed = Compress::new(Compression::best(), true);
        primed.set_dictionary(DICTIONARY).expect("a new stream takes a dictionary");
        let mut packer = ZlibEncoder::new_with_compress(Vec::new(), primed);
        let actions: String = self.actions.iter().map(action_line).collect();
        // Scripts and actions are spelt so differently that each packs better in a block of its own.
        let game = actions.replace(' ', "") + &self.tail();
        let packed = packer
            .write_all(self.head().as_bytes())
            .and_then(|()| packer.flush())
            .and_then(|()| packer.write_all(game.as_bytes()))
            .and_then(|()| packer.finish());
        CodeOf::Replay.write(&packed.expect("memory takes every write"))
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

/// The RON inside the first share code in `text`, or `None` if there is no code.
pub fn unpack(text: &str) -> Option<Result<String, Problem>> {
    Some(CodeOf::Replay.find(text)?.read(inflate).flatten())
}

/// `None` if the stream is damaged. It says where it ends, so any bytes may follow it.
fn inflate(packed: &[u8]) -> Option<Result<String, Problem>> {
    let mut ron = Vec::new();
    primed_decoder(packed)?.take(MAX_REPLAY_BYTES + 1).read_to_end(&mut ron).ok()?;
    if ron.len() as u64 > MAX_REPLAY_BYTES {
        return Some(Err(too_large("replay", MAX_REPLAY_BYTES)));
    }
    String::from_utf8(ron).ok().filter(|ron| ron.ends_with(")\n")).map(Ok)
}

/// zlib takes a dictionary only once it has read a header that asks for one.
fn primed_decoder(packed: &[u8]) -> Option<impl Read> {
    const HEADER_BYTES: usize = 6;
    let (header, body) = packed.split_at_checked(HEADER_BYTES)?;
    let mut stream = Decompress::new(true);
    stream.decompress(header, &mut [0], FlushDecompress::None).err()?.needs_dictionary()?;
    stream.set_dictionary(DICTIONARY).ok()?;
    Some(ZlibDecoder::new_with_decompress(body, stream))
}

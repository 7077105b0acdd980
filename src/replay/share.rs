//! A replay as one word that can be pasted into a chat: `lianlian1:`, its RON through zlib in
//! base64, and a full stop. The zlib stream ends in a checksum.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress, FlushDecompress};

use super::write::action_line;
use super::{MAX_REPLAY_BYTES, Replay};
use crate::content::too_large;
use crate::problem::Problem;

const NAME: &str = "lianlian";
const VERSION: &str = "1";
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
        format!("{NAME}{VERSION}:{}.", BASE64.encode(packed.expect("memory takes every write")))
    }

    pub(crate) fn link(&self, site: &str) -> String {
        link(site, &self.share_code())
    }
}

/// An address that opens `code` in the game at `site`. The code is in the fragment, which browsers
/// never send to a server.
pub fn link(site: &str, code: &str) -> String {
    let site = site.trim().split('#').next().unwrap_or_default();
    let scheme = if site.contains("://") { "" } else { "https://" };
    format!("{scheme}{site}#{code}")
}

/// The RON inside the first share code in `text`, or `None` if there is no code.
pub fn unpack(text: &str) -> Option<Result<String, Problem>> {
    let text = code_of_link(text);
    // Mail and chat add only what a code never holds: spaces, line breaks, quotes and `>`.
    let bare: String = text.chars().filter(|&c| c.is_ascii_alphanumeric() || "+/:.".contains(c)).collect();
    let (version, code) = bare.split(NAME).skip(1).find_map(|after| {
        let (version, _) = after.split_once(':')?;
        let is_number = (1..=4).contains(&version.len()) && version.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| bare.split_once(&format!("{NAME}{version}:")).map(|(_, code)| (version, code)))?
    })?;
    if version != VERSION {
        let cause = format!(
            "this share code needs a newer Lianlian: its version is {version}, and ours is {VERSION}"
        );
        return Some(Err(Problem::error(cause)));
    }
    Some(inflate(code.split('.').next().unwrap_or(code)))
}

/// A link without its site, and with the characters that some programs escape put back.
pub fn code_of_link(text: &str) -> String {
    let mut code = text.find(&format!("#{NAME}")).map_or(text, |start| &text[start..]).to_owned();
    for (escaped, plain) in [("%3A", ":"), ("%2B", "+"), ("%2F", "/")] {
        code = code.replace(escaped, plain).replace(&escaped.to_lowercase(), plain);
    }
    code
}

fn inflate(code: &str) -> Result<String, Problem> {
    let damaged = || {
        let help = format!("copy all of it, from `{NAME}{VERSION}:` to the full stop");
        Problem::error("this share code is cut short or damaged").with_help(help)
    };
    let packed = BASE64.decode(code).map_err(|_| damaged())?;
    let mut ron = Vec::new();
    primed_decoder(&packed)
        .ok_or_else(damaged)?
        .take(MAX_REPLAY_BYTES + 1)
        .read_to_end(&mut ron)
        .map_err(|_| damaged())?;
    if ron.len() as u64 > MAX_REPLAY_BYTES {
        return Err(too_large("replay", MAX_REPLAY_BYTES));
    }
    String::from_utf8(ron).ok().filter(|ron| ron.ends_with(")\n")).ok_or_else(damaged)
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

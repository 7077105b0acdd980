//! The chunks of a RIFF file, which is what WAV sounds and WebP pictures are.

pub(super) type Chunk<'a> = (&'a [u8; 4], &'a [u8]);

/// A program that writes to a pipe cannot go back to fill in the length of its samples. It leaves a zero, or
/// a number from here up.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// `None` unless it is a RIFF file of this form. The list ends before a chunk that is cut short.
pub(super) fn chunks<'a>(file: &'a [u8], form: &[u8; 4]) -> Option<Vec<Chunk<'a>>> {
    let (length, rest) = file.strip_prefix(b"RIFF")?.split_first_chunk()?;
    let has_lengths = u32::from_le_bytes(*length) as usize == rest.len();
    let (mut rest, mut chunks) = (rest.strip_prefix(form)?, Vec::new());
    while let Some((name, after)) = rest.split_first_chunk()
        && let Some((length, after)) = after.split_first_chunk()
    {
        let length = match u32::from_le_bytes(*length) as usize {
            0 | UNKNOWN_LENGTH.. if name == b"data" && !has_lengths => after.len(),
            length => length,
        };
        let Some(data) = after.get(..length) else { break };
        chunks.push((name, data));
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Some(chunks)
}

pub(super) fn file(form: &[u8; 4], chunks: &[Chunk]) -> Vec<u8> {
    let mut body = form.to_vec();
    for (name, data) in chunks {
        body.extend([&name[..], &(data.len() as u32).to_le_bytes(), data].concat());
        body.resize(body.len().next_multiple_of(2), 0);
    }
    [b"RIFF", &(body.len() as u32).to_le_bytes(), &body[..]].concat()
}

/// A WAV file with only its format and its samples, and with true lengths. `None` if it is no WAV file.
pub(super) fn plain_wav(wav: &[u8]) -> Option<Vec<u8>> {
    let chunks = chunks(wav, b"WAVE")?;
    let named = |wanted| chunks.iter().find(|(name, _)| *name == wanted).map(|(_, data)| *data);
    let (format, samples) = (named(b"fmt ")?, named(b"data")?);
    let frame_bytes = usize::from(u16::from_le_bytes(*format.get(12..)?.first_chunk()?));
    let whole_frames = samples.len() - samples.len().checked_rem(frame_bytes)?;
    Some(file(b"WAVE", &[(b"fmt ", format), (b"data", &samples[..whole_frames])]))
}

//! A sound keeps its own compressed samples, and loses its tags and cover art.

use std::io::Cursor;

use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};
use symphonia::core::io::MediaSourceStream;

use crate::theme::riff;

/// A Vorbis comment header with no vendor and no comments.
const NO_COMMENTS: &[u8] = b"\x03vorbis\0\0\0\0\0\0\0\0\x01";
const MAX_MP3_FRAME_BYTES: usize = 2881;

/// `file` is known to decode.
pub fn sound(file: &[u8]) -> Option<Vec<u8>> {
    let file = after_id3(file);
    match file.first_chunk()? {
        b"RIFF" => riff::plain_wav(file),
        b"OggS" => vorbis(file),
        _ => mp3(file),
    }
}

fn after_id3(mut file: &[u8]) -> &[u8] {
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = file.first_chunk::<10>() {
        let size = size.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        file = file.get(10 + size + footer..).unwrap_or_default();
    }
    file
}

/// The frames of sound, and the one before them that says how much silence the encoder added.
fn mp3(file: &[u8]) -> Option<Vec<u8>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&Default::default(), stream, Default::default(), Default::default()).ok()?;
    let mut kept = reader.next_packet().ok()??.data.to_vec();
    let first_frame =
        file.windows(kept.len().max(1)).take(MAX_MP3_FRAME_BYTES).position(|bytes| bytes == kept);
    if let Some(start) = first_frame.filter(|_| file.first() == Some(&0xff)) {
        kept = [&file[..start], &kept].concat();
    }
    while let Ok(Some(packet)) = reader.next_packet() {
        kept.extend_from_slice(&packet.data);
    }
    Some(kept)
}

/// Only the stream of sound is kept, since another may hold a picture.
fn vorbis(file: &[u8]) -> Option<Vec<u8>> {
    let (mut reader, mut writer) = (PacketReader::new(Cursor::new(file)), PacketWriter::new(Vec::new()));
    let mut serial = None;
    while let Ok(Some(packet)) = reader.read_packet() {
        if packet.data.starts_with(b"\x01vorbis") {
            serial.get_or_insert(packet.stream_serial());
        }
        if serial != Some(packet.stream_serial()) {
            continue;
        }
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (false, true) => PacketWriteEndInfo::EndPage,
            (false, false) => PacketWriteEndInfo::NormalPacket,
        };
        let position = packet.absgp_page();
        let data = if packet.data.starts_with(b"\x03vorbis") { NO_COMMENTS.to_vec() } else { packet.data };
        writer.write_packet(data, 1, end, position).ok()?;
    }
    serial.map(|_| writer.into_inner())
}

//! A bitmap keeps its own compressed pixels where it can. One that had to be turned upright or scaled
//! down is saved anew, as is a GIF or a BMP. Its name stays, since pictures are read by their contents.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat};

use crate::theme::picture::Picture;
use crate::theme::riff;

const JPEG_QUALITY: u8 = 80;
/// An opaque picture that is larger is tried as a JPEG.
const HEAVY_BYTES: usize = 96 << 10;

/// `pixels` are premultiplied.
pub(super) fn stripped(file: &[u8], pixels: &DynamicImage, decoded: &Picture) -> Option<Vec<u8>> {
    let format = image::guess_format(file).ok()?;
    let kept = match format {
        _ if decoded.is_reshaped => None,
        ImageFormat::Jpeg => jpeg(file),
        ImageFormat::Png => png(file),
        ImageFormat::WebP => webp(file),
        _ => None,
    };
    if format == ImageFormat::Jpeg {
        return kept.or_else(|| as_jpeg(pixels));
    }
    let kept = kept.or_else(|| as_png(pixels))?;
    let lighter = (decoded.opaque && kept.len() > HEAVY_BYTES).then(|| as_jpeg(pixels)).flatten();
    Some(lighter.filter(|lighter| lighter.len() < kept.len()).unwrap_or(kept))
}

pub fn as_jpeg(pixels: &DynamicImage) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    pixels.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)).ok()?;
    Some(file)
}

pub fn as_png(premultiplied: &DynamicImage) -> Option<Vec<u8>> {
    let (mut pixels, mut file) = (premultiplied.to_rgba8(), Vec::new());
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * 255).div_ceil(u16::from(*alpha).max(1)).min(255) as u8;
        }
    }
    pixels.write_with_encoder(PngEncoder::new(&mut file)).ok()?;
    Some(file)
}

/// Without application segments, comments, or whatever follows the picture, such as a phone's video.
fn jpeg(file: &[u8]) -> Option<Vec<u8>> {
    const END: u8 = 0xd9;
    const SCAN: u8 = 0xda;
    const JFIF: u8 = 0xe0;
    const ADOBE: u8 = 0xee;
    const COMMENT: u8 = 0xfe;
    let (start, mut rest) = file.split_at_checked(2)?;
    let mut kept = start.to_vec();
    loop {
        let (marker, length) = match *rest {
            [0xff, 0xff, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xff, END, ..] => return Some([&kept[..], &[0xff, END]].concat()),
            [0xff, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let mut end = 2 + length;
        if marker == SCAN {
            // Within a scan, 0xff is followed only by a zero or a restart marker.
            let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7);
            end += rest.get(end..)?.windows(2).position(is_marker)?;
        }
        let (segment, after) = rest.split_at_checked(end)?;
        // At these lengths, the two segments say how colours are coded and nothing more.
        let is_about_colours = matches!((marker, length), (JFIF, 16) | (ADOBE, 14));
        if is_about_colours || !matches!(marker, JFIF..=0xef | COMMENT) {
            kept.extend(segment);
        }
        rest = after;
    }
}

fn png(file: &[u8]) -> Option<Vec<u8>> {
    let (signature, mut rest) = file.split_at_checked(8)?;
    let mut kept = signature.to_vec();
    loop {
        // A chunk has a length, a name, its data and a checksum.
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_checked(length.checked_add(12)?)?;
        match &chunk[4..8] {
            b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" => kept.extend(chunk),
            b"IEND" => return Some([&kept, chunk].concat()),
            _ => {}
        }
        rest = after;
    }
}

/// `None` for an animation, of which only the first frame is drawn.
fn webp(file: &[u8]) -> Option<Vec<u8>> {
    const HAS_ALPHA: u8 = 0x10;
    let (chunks, mut header) = (riff::chunks(file, b"WEBP")?, None);
    let mut kept = Vec::new();
    for &(name, data) in &chunks {
        match name {
            b"VP8X" => header = Some([&[data.first()? & HAS_ALPHA], data.get(1..10)?].concat()),
            b"ALPH" | b"VP8 " | b"VP8L" => kept.push((name, data)),
            b"ANMF" => return None,
            _ => {}
        }
    }
    if let Some(header) = &header {
        kept.insert(0, (b"VP8X", header));
    }
    Some(riff::file(b"WEBP", &kept))
}

//! Files as cameras and editors save them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::content::Files;
use crate::model::Media;
use crate::rules::Rng;
use crate::theme::{media, riff, steady_wav};

/// What no stripped file may hold.
pub const PRIVATE: &[u8] = b"Ann at 51.5N";

pub fn holds_private(file: &[u8]) -> bool {
    file.windows(PRIVATE.len()).any(|window| window == PRIVATE)
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Red on the left and blue on the right, with some grain.
fn halves(width: u32, height: u32) -> RgbImage {
    let mut rng = Rng::for_search(1);
    RgbImage::from_fn(width, height, |x, _| {
        let grain = rng.below(30) as u8;
        Rgb(if x < width / 2 { [220, grain, grain] } else { [grain, grain, 220] })
    })
}

/// A JPEG with EXIF data, a comment, and a video after its end.
pub fn photo(width: u32, height: u32, orientation: u8) -> Vec<u8> {
    let segment =
        |marker: u8, data: &[u8]| [&[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), data].concat();
    let exif = [
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation, 0, 0, 0, 0, 0, 0][..],
        PRIVATE,
    ];
    let plain = encoded(halves(width, height), ImageFormat::Jpeg);
    [&plain[..2], &segment(0xe1, &exif.concat()), &segment(0xfe, PRIVATE), &plain[2..], PRIVATE].concat()
}

fn png_with_text() -> Vec<u8> {
    let plain = encoded(RgbaImage::from_fn(9, 9, |x, y| Rgba([200, 9, 9, (x * y) as u8])), ImageFormat::Png);
    let (text, mut checksum) = ([b"tEXtAuthor\0", PRIVATE].concat(), flate2::Crc::new());
    checksum.update(&text);
    [&plain[..33], &(text.len() as u32 - 4).to_be_bytes(), &text, &checksum.sum().to_be_bytes(), &plain[33..]]
        .concat()
}

fn webp_with_xmp() -> Vec<u8> {
    let plain = encoded(halves(8, 8), ImageFormat::WebP);
    let pixels = riff::chunks(&plain, b"WEBP").unwrap()[0];
    riff::file(b"WEBP", &[(b"VP8X", &[4, 0, 0, 0, 7, 0, 0, 7, 0, 0]), pixels, (b"XMP ", PRIVATE)])
}

fn gif_with_comment() -> Vec<u8> {
    let plain = encoded(halves(8, 8), ImageFormat::Gif);
    [&plain[..plain.len() - 1], &[0x21, 0xfe, PRIVATE.len() as u8], PRIVATE, &[0, 0x3b]].concat()
}

const EDITED_SVG: &str = r##"<?xml version="1.0"?><!-- Ann at 51.5N -->
<!DOCTYPE svg [<!ENTITY ink "#c33"><!ENTITY who "Ann at 51.5N">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:e="urn:editor"
  viewBox="0 0 10 10" e:export-filename="Ann at 51.5N" data-name="Ann at 51.5N" aria-label="&who;">
  <title>Ann at 51.5N</title><metadata><e:by>Ann at 51.5N</e:by></metadata><e:view name="Ann at 51.5N"/>
  <style><![CDATA[ /* Ann at 51.5N */ g > .a { fill: #3a3 } [data-deep] { fill: blue } ]]></style>
  <g><circle id="c" class="a" cx="3" cy="3" r="2"/></g><use xlink:href="#c" x="4"/>
  <rect y="6" width="4" height="4" fill="&ink;"/><rect data-deep="1" x="5" y="6" width="4" height="4"/>
  <image xlink:href="/home/Ann at 51.5N.png"/><text>Ann at 51.5N</text>
</svg>"##;

/// Strips the file, and checks that doing so again changes nothing.
fn stripped(name: &str, file: Vec<u8>) -> (Media, Media) {
    let whole = Media::new(name, file);
    let bare = media::stripped(&whole);
    assert!(!bare.bytes.is_empty() && !holds_private(&bare.bytes), "{name}");
    assert!(media::stripped(&bare).bytes == bare.bytes, "{name} changes again");
    (whole, bare)
}

#[test]
fn a_picture_loses_its_notes_and_looks_the_same() {
    for (name, file) in [
        ("a.jpg", photo(40, 30, 1)),
        ("a.png", png_with_text()),
        ("a.webp", webp_with_xmp()),
        ("a.gif", gif_with_comment()),
        ("a.bmp", [&encoded(halves(8, 8), ImageFormat::Bmp)[..], PRIVATE].concat()),
        ("a.svg", EDITED_SVG.into()),
    ] {
        assert!(holds_private(&file), "{name}");
        let (whole, bare) = stripped(name, file);
        assert!(media::draw(&bare, 24, 24).unwrap() == media::draw(&whole, 24, 24).unwrap(), "{name}");
    }
}

#[test]
fn every_shipped_picture_looks_the_same_stripped() {
    let files = Files::builtin_scripts();
    let pictures: Vec<_> = files.paths().filter(|path| path.ends_with(".svg")).collect();
    assert!(pictures.len() > 8);
    for path in pictures {
        let (whole, bare) = stripped(path, files.read(path).unwrap());
        assert!(media::draw(&bare, 32, 32).unwrap() == media::draw(&whole, 32, 32).unwrap(), "{path}");
    }
}

#[test]
fn a_large_photo_is_scaled_down_and_stays_upright() {
    let (whole, bare) = stripped("a.jpg", photo(1600, 1200, 6));
    let upright = image::load_from_memory(&bare.bytes).unwrap().into_rgb8();
    assert_eq!(upright.dimensions(), (388, 517));
    assert!(upright[(190, 20)][0] > 200 && upright[(190, 500)][2] > 200, "red is now at the top");
    assert!(bare.bytes.len() < 60_000 && whole.bytes.len() > 200_000, "{whole:?} {bare:?}");
}

#[test]
fn a_sound_loses_its_tags_and_sounds_the_same() {
    let wav = steady_wav(77);
    let mut chunks = riff::chunks(&wav, b"WAVE").unwrap();
    chunks.insert(1, (b"note", PRIVATE));

    let title = [b"TIT2\0\0\0", &[PRIVATE.len() as u8 + 1, 0, 0, 0][..], PRIVATE].concat();
    let mut old_tag = [b"TAG", PRIVATE].concat();
    old_tag.resize(128, 0);
    let tone = include_bytes!("../../../tests/data/media/tone.mp3");
    let mp3 = [b"ID3\x03\0\0\0\0\0", &[title.len() as u8][..], &title, tone, &old_tag].concat();

    for (name, file) in
        [("a.wav", riff::file(b"WAVE", &chunks)), ("a.mp3", mp3), ("a.ogg", ogg_with_vendor())]
    {
        assert!(holds_private(&file), "{name}");
        let (whole, bare) = stripped(name, file);
        assert!(media::sound(&bare).unwrap() == media::sound(&whole).unwrap(), "{name}");
    }
}

fn ogg_with_vendor() -> Vec<u8> {
    use ogg::PacketWriteEndInfo::{EndPage, EndStream, NormalPacket};
    let mut reader =
        ogg::PacketReader::new(Cursor::new(include_bytes!("../../../tests/data/media/tone.ogg")));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    while let Some(packet) = reader.read_packet().unwrap() {
        let end = [NormalPacket, EndPage, EndStream]
            [usize::from(packet.last_in_page()) + usize::from(packet.last_in_stream())];
        let comments =
            [b"\x03vorbis", &(PRIVATE.len() as u32).to_le_bytes()[..], PRIVATE, &[0, 0, 0, 0, 1]].concat();
        let data = if packet.data.starts_with(b"\x03vorbis") { comments } else { packet.data.clone() };
        writer.write_packet(data, 7, end, packet.absgp_page()).unwrap();
    }
    writer.into_inner()
}

#[test]
fn a_file_that_cannot_be_drawn_or_heard_is_stripped_to_nothing() {
    for name in ["a.png", "a.ogg"] {
        assert!(media::stripped(&Media::new(name, PRIVATE)).bytes.is_empty());
    }
}

#[test]
fn no_damaged_file_makes_stripping_panic() {
    let mut rng = Rng::for_search(5);
    let files = [
        ("a.jpg", photo(16, 16, 1)),
        ("a.png", png_with_text()),
        ("a.webp", webp_with_xmp()),
        ("a.wav", steady_wav(9)),
        ("a.ogg", ogg_with_vendor()),
        ("a.mp3", include_bytes!("../../../tests/data/media/tone.mp3").to_vec()),
    ];
    let mut kept = 0;
    for (name, file) in files.iter().cycle().take(600) {
        let mut file = file.clone();
        let at = rng.below(file.len());
        if rng.below(3) == 0 {
            file.truncate(at)
        } else {
            file[at] = rng.below(256) as u8
        }
        kept += usize::from(!media::stripped(&Media::new(name, file)).bytes.is_empty());
    }
    assert!(kept > 100, "{kept}");
}

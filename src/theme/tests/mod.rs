//! Themes as people make them, and the helpers that build them.

mod costs;
mod drawing;
mod folders;
mod manifests;
mod names;
mod sounds;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use resvg::tiny_skia::Pixmap;
use tempfile::TempDir;

use super::{Art, Look, Theme};
use crate::content::Files;
use crate::problem::Problem;

const RED: [u8; 3] = [220, 30, 30];
const GREEN: [u8; 3] = [30, 200, 30];
const BLUE: [u8; 3] = [30, 30, 220];

struct Made {
    theme: Theme,
    problems: Vec<Problem>,
    /// Pictures are read late, so the folder must outlive the load.
    folder: TempDir,
}

fn make<N: AsRef<str>>(files: impl IntoIterator<Item = (N, Vec<u8>)>) -> Made {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name.as_ref());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let (theme, problems) = load(&folder);
    Made { theme, problems, folder }
}

fn load(folder: &TempDir) -> (Theme, Vec<Problem>) {
    Theme::load("mine", &Files::open(folder.path()).unwrap())
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(colour: [u8; 3]) -> Vec<u8> {
    encode(RgbImage::from_pixel(30, 20, Rgb(colour)), ImageFormat::Png)
}

fn svg(content: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#).into()
}

fn tile(theme: &Theme, kind: u8, look: Look) -> Pixmap {
    theme.render(&Art::Tile { kind, look }, 36, 40)
}

fn colour_at(pixmap: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = pixmap.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn face_colour(theme: &Theme, kind: u8, look: Look) -> [u8; 3] {
    colour_at(&tile(theme, kind, look), 18, 18)
}

#[track_caller]
fn assert_problems(problems: &[Problem], expected: &[&str]) {
    let lines: Vec<String> = problems.iter().map(Problem::one_line).collect();
    let all_match = lines.iter().zip(expected).all(|(line, words)| line.contains(words));
    assert!(all_match && lines.len() == expected.len(), "expected {expected:#?}, got {lines:#?}");
}

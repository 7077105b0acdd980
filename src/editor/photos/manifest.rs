//! The files of the ordinary theme that a list of photos stands for.

use super::crop::Crop;
use super::frame::PhotoFrame;
use super::list::{Backdrop, Photo, Style, extension, original_path};
use crate::content::{Files, uid_from};
use crate::text::Language;
use crate::theme::{BACKDROPS, photos};

/// In pixels. It is more than a tile has on most screens, and 36 such faces about fit in a link.
const FACE_SIDE: u32 = 320;
const HEADING: &str = "// Made in the editor, which writes this file anew. Its check number is ";

/// A picture of the theme, and how it is made.
pub enum Part {
    Face { original: String, crop: Crop },
    Body(PhotoFrame),
    Scene(&'static str),
    WholePhoto { original: String, quarter_turns: u8 },
}

impl Part {
    pub fn face_of(photo: &Photo) -> Self {
        Self::Face { original: photo.original_path(), crop: photo.crop }
    }

    fn background(backdrop: &Backdrop) -> Option<Self> {
        match *backdrop {
            Backdrop::OfLevel => None,
            Backdrop::Scene(ref name) => BACKDROPS.into_iter().find(|known| known == name).map(Self::Scene),
            Backdrop::Photo { id, is_cut_out, quarter_turns } => {
                Some(Self::WholePhoto { original: original_path(id, is_cut_out), quarter_turns })
            }
        }
    }

    /// It follows from the contents. So no file is written over, and a crash leaves the old theme or the new.
    pub fn path(&self) -> String {
        let digest = |recipe: String| uid_from(recipe.as_bytes());
        match self {
            Self::Face { original, crop } => {
                format!("faces/{}.{}", digest(format!("{original}{crop:?}")), extension(crop.is_cut_out))
            }
            Self::Body(frame) => format!("parts/{}.svg", frame.name()),
            Self::Scene(name) => format!("parts/{name}.svg"),
            Self::WholePhoto { original, quarter_turns } => {
                format!("parts/{}.jpg", digest(format!("{original}{quarter_turns}")))
            }
        }
    }

    /// `read` gives an original by its path. `None` if that is gone or damaged.
    pub fn make(&self, read: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        match self {
            Self::Face { original, crop } => {
                photos::cut(&read(original)?, crop.quarter_turns, crop.square(), FACE_SIDE)
            }
            Self::Body(frame) => Some(frame.body().into()),
            Self::Scene(name) => {
                let file =
                    if *name == BACKDROPS[0] { "background".into() } else { format!("backdrops/{name}") };
                Files::builtin_themes().read(&format!("default/{file}.svg")).ok()
            }
            Self::WholePhoto { original, quarter_turns } => photos::whole(&read(original)?, *quarter_turns),
        }
    }
}

/// A theme's manifest, and the pictures that it names.
pub struct Recipe {
    pub manifest: String,
    pub parts: Vec<Part>,
}

impl Recipe {
    /// `faces` has each photo with its kind.
    pub fn of<'a>(style: &Style, faces: impl Iterator<Item = (usize, &'a Photo)>) -> Self {
        let (body, [left, top, right, bottom]) = (Part::Body(style.frame), style.frame.face_area());
        let mut text = format!("(\n    format: 1,\n    name: {},\n", name_of(style));
        text += &format!("    body: \"{}\",\n", body.path());
        text += &format!(
            "    face_area: (left: {left:.3}, top: {top:.3}, right: {right:.3}, bottom: {bottom:.3}),\n"
        );
        let mut parts = vec![body];
        if let Some(background) = Part::background(&style.backdrop) {
            text += &format!("    background: \"{}\",\n", background.path());
            parts.push(background);
        }
        if style.pieces {
            text += "    pieces: true,\n";
        }
        let (mut tiles, mut names) = (String::new(), String::new());
        for (kind, photo) in faces {
            let face = Part::face_of(photo);
            tiles += &format!("        {kind}: \"{}\",\n", face.path());
            names += &format!(
                "        {kind}: {},\n",
                worded(&photo.name, |language| language.fill("pictures.numbered", &[&kind]))
            );
            parts.push(face);
        }
        text += &format!("    tiles: {{\n{tiles}    }},\n    names: {{\n{names}    }},\n)\n");
        Self { manifest: format!("{HEADING}{}\n{text}", uid_from(text.as_bytes())), parts }
    }
}

/// Whether a manifest is not as the editor wrote it.
pub fn is_edited_by_hand(manifest: &str) -> bool {
    let (heading, text) = manifest.split_once('\n').unwrap_or_default();
    heading.strip_prefix(HEADING) != Some(&uid_from(text.as_bytes()))
}

/// The theme's name, as RON.
pub fn name_of(style: &Style) -> String {
    worded(&style.name, |language| language.say("pictures.my_pictures"))
}

/// What the player typed as RON, or if that is blank, the `usual` wording in each language.
fn worded(typed: &str, usual: impl Fn(Language) -> String) -> String {
    let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
    match typed.trim() {
        "" => {
            format!("(en: {}, zh: {})", quoted(&usual(Language::English)), quoted(&usual(Language::Chinese)))
        }
        typed => quoted(typed),
    }
}

//! From a manifest and file names to the contents of a theme. No picture is read here.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use super::art::{Art, Look, Slot};
use super::discover::{MUSIC, SOUNDS, discover};
use super::manifest::{Area, Colours, FILE_NAME, Manifest, Tiles};
use super::palette::{Palette, parse_colour};
use super::report::{Report, unknown};
use super::store::Store;
use super::tile::DEFAULT_FACE_AREA;
use crate::content::Files;
use crate::content::theme_files::PICTURE_FORMATS;
use crate::content::versioned::Name;
use crate::model::{MAX_KINDS, Side};
use crate::problem::{Problem, did_you_mean};
use crate::text::{Text, name_of_file};

const DEFAULT_ASPECT: f32 = 0.9;
const ASPECTS: RangeInclusive<f32> = 0.5..=2.0;

pub(super) struct Contents {
    pub name: Text,
    pub palette: Palette,
    pub tile_aspect: f32,
    pub face_area: Area,
    /// The highest kind that the theme gives a face. Later kinds are derived.
    pub faces: u8,
    /// By kind.
    pub names: BTreeMap<u8, Text>,
    /// Whether its faces also go on stones, and on pieces that have faces of their own.
    pub dresses_pieces: bool,
    pub store: Store,
}

/// `palette` gives the colours that the manifest leaves out.
pub(super) fn load(id: &str, files: &Files, palette: Palette) -> (Contents, Vec<Problem>) {
    let source = files.contains(FILE_NAME).then(|| files.read_text(FILE_NAME));
    let text = source.as_ref().and_then(|source| source.as_deref().ok());
    let mut report = Report::new(files.shown_path(FILE_NAME), text.unwrap_or_default());
    if let Some(Err(problem)) = &source {
        report.at(None, problem.clone());
    }
    let manifest = text.and_then(|text| Manifest::parse(text, &mut report)).unwrap_or_default();

    let mut loader = Loader { files, report, pictures: HashMap::new(), faces: 0 };
    let lists_faces = manifest.tiles.is_some();
    loader.list_faces(manifest.tiles.unwrap_or(Tiles(Vec::new())));
    let body =
        manifest.body.into_iter().flat_map(|looks| looks.0).map(|(look, path)| (Slot::Body(look), path));
    let marks = manifest.marks.into_iter().map(|(name, path)| (Art::Mark(name), Some(path)));
    let backdrops = manifest.backdrops.into_iter().map(|(name, path)| (Art::Backdrop(name), Some(path)));
    let parts = [
        (Art::Wall, manifest.wall),
        (Art::Background, manifest.background),
        (Art::Wood, manifest.wood),
        (Art::Stone(Side::Black), manifest.black_stone),
        (Art::Stone(Side::White), manifest.white_stone),
    ];
    let parts = parts
        .into_iter()
        .chain(marks)
        .chain(backdrops)
        .filter_map(|(art, path)| Some((Slot::Art(art), path?)));
    for (slot, path) in body.chain(parts) {
        loader.add(slot, &path);
    }
    let mut sounds = loader.sounds(manifest.sounds);
    loader.add_unlisted(&mut sounds, lists_faces);
    if source.is_none()
        && loader.report.problems.iter().all(|problem| !problem.is_error())
        && loader.pictures.is_empty()
        && sounds.is_empty()
    {
        let problem =
            Problem::warning(format!("this theme has no {FILE_NAME} and no {PICTURE_FORMATS} picture"));
        loader.report.at(None, problem.in_file(files.shown_path("")));
    }

    let contents = Contents {
        name: manifest.name.map(|name| name.0).filter(|name| !name.is_empty()).unwrap_or_else(|| id.into()),
        palette: loader.palette(manifest.palette, palette),
        tile_aspect: loader.tile_aspect(manifest.tile_aspect),
        face_area: loader.face_area(manifest.face_area),
        faces: loader.faces,
        names: loader.names(manifest.names),
        dresses_pieces: manifest.pieces,
        store: Store::new(files.clone(), loader.pictures, sounds),
    };
    (contents, loader.report.problems)
}

struct Loader<'a> {
    files: &'a Files,
    report: Report<'a>,
    pictures: HashMap<Slot, String>,
    faces: u8,
}

impl Loader<'_> {
    fn find(&mut self, written: &str) -> Option<String> {
        if self.files.contains(written) {
            return Some(written.to_owned());
        }
        if !self.report.is_full() {
            let help = did_you_mean(written, self.files.paths());
            let problem = Problem::warning(format!("the theme has no file `{written}`")).with_help(help);
            self.report.about(&format!("{written:?}"), problem);
        }
        None
    }

    fn add(&mut self, slot: Slot, written: &str) {
        if let Some(path) = self.find(written) {
            self.pictures.insert(slot, path);
        }
    }

    fn list_faces(&mut self, tiles: Tiles) {
        let mut seen = HashSet::new();
        for (number, looks) in tiles.0 {
            let first_file = looks.0.first().map(|(_, path)| format!("{path:?}")).unwrap_or_default();
            let Some(kind) = u8::try_from(number).ok().filter(|kind| (1..=MAX_KINDS).contains(kind)) else {
                let message =
                    format!("there is no kind {number}: kinds run from 1 to the limit of {MAX_KINDS}");
                self.report.about(&first_file, Problem::error(message));
                continue;
            };
            if !seen.insert(kind) {
                self.report.about(&first_file, Problem::warning(format!("kind {kind} is listed twice")));
            }
            self.faces = self.faces.max(kind);
            for (look, path) in looks.0 {
                self.add(Slot::face(kind, look), &path);
            }
        }
    }

    /// A face that is given no name is called by its file's.
    fn names(&mut self, given: BTreeMap<i64, Name>) -> BTreeMap<u8, Text> {
        let file_of = |kind| Some((kind, name_of_file(self.pictures.get(&Slot::face(kind, Look::Normal))?)));
        let mut names: BTreeMap<u8, Text> =
            (1..=self.faces).filter_map(file_of).map(|(kind, name)| (kind, name.as_str().into())).collect();
        for (number, Name(name)) in given.into_iter().filter(|(_, name)| !name.0.is_empty()) {
            match u8::try_from(number).ok().and_then(|kind| names.get_mut(&kind)) {
                Some(known) => *known = name,
                None => {
                    let message = format!("kind {number} has a name in `names`, but no picture");
                    self.report.about("names", Problem::warning(message));
                }
            }
        }
        names
    }

    fn sounds(&mut self, listed: BTreeMap<String, String>) -> BTreeMap<String, String> {
        let mut sounds = BTreeMap::new();
        for (name, written) in listed {
            if !SOUNDS.contains(&name.as_str()) && name != MUSIC {
                self.report.about(&format!("{name:?}"), unknown("sound", &name, &SOUNDS));
            } else if let Some(path) = self.find(&written) {
                sounds.insert(name, path);
            }
        }
        sounds
    }

    /// Puts files that the manifest does not mention to the use that their names suggest.
    fn add_unlisted(&mut self, sounds: &mut BTreeMap<String, String>, lists_faces: bool) {
        let listed: HashSet<String> =
            self.pictures.values().map(|path| self.files.shown_path(path)).collect();
        let sheets = self.tile_sheets();
        let is_unlisted = |shown: String| !listed.contains(&shown) && !sheets.contains(&shown);
        let unlisted = self.files.paths().filter(|path| is_unlisted(self.files.shown_path(path)));
        let found = discover(unlisted);
        for (slot, path) in found.parts {
            self.pictures.entry(slot).or_insert(path);
        }
        for (name, path) in found.sounds {
            sounds.entry(name).or_insert(path);
        }
        for path in found.unplayable {
            self.warn_of(&path, "only WAV, Ogg Vorbis and MP3 sounds can be used".to_owned());
        }
        if lists_faces {
            return;
        }
        for path in found.unreadable {
            self.warn_of(&path, format!("only a {PICTURE_FORMATS} picture can be used"));
        }
        if let Some((_, path)) = found.faces.get(usize::from(MAX_KINDS)).and_then(|looks| looks.first()) {
            self.warn_of(path, format!("this and later pictures are past the limit of {MAX_KINDS} kinds"));
        }
        for (kind, looks) in (1..=MAX_KINDS).zip(found.faces) {
            self.faces = kind;
            self.pictures.extend(looks.into_iter().map(|(look, path)| (Slot::face(kind, look), path)));
        }
    }

    /// Reports and returns the pictures that hold a whole tile set of KMahjongg, and so are no faces.
    fn tile_sheets(&mut self) -> Vec<String> {
        let descriptions = self.files.paths().filter(|path| path.to_lowercase().ends_with(".desktop"));
        let descriptions = descriptions.filter_map(|path| self.files.read_text(path).ok());
        let mut sheets = Vec::new();
        for description in descriptions.filter(|text| text.contains("[KMahjonggTileset]")) {
            let named = description.lines().find_map(|line| line.trim().strip_prefix("FileName="));
            sheets.extend(named.map(|path| self.files.shown_path(path)));
        }
        for sheet in &sheets {
            let cause = "this is a tile sheet of KMahjongg, with all its tiles in one picture";
            let help = "a theme needs a picture for each tile, so save them one by one".to_owned();
            self.report.at(None, Problem::error(cause).in_file(sheet).with_help(help));
        }
        sheets
    }

    fn warn_of(&mut self, path: &str, message: String) {
        self.report.at(None, Problem::warning(message).in_file(self.files.shown_path(path)));
    }

    fn palette(&mut self, written: Colours, defaults: Palette) -> Palette {
        let mut colour = |written: Option<String>, default| {
            let Some(text) = written else { return default };
            parse_colour(&text).unwrap_or_else(|| {
                let help = r##"write "#rrggbb", or "#rrggbbaa" for a translucent one"##.to_owned();
                let problem = Problem::error(format!("`{text}` is not a colour")).with_help(help);
                self.report.about(&format!("{text:?}"), problem);
                default
            })
        };
        Palette {
            accent: colour(written.accent, defaults.accent),
            ink: colour(written.ink, defaults.ink),
            panel: colour(written.panel, defaults.panel),
            tray: colour(written.tray, defaults.tray),
            link: colour(written.link, defaults.link),
            hint: colour(written.hint, defaults.hint),
            grid: colour(written.grid, defaults.grid),
        }
    }

    fn tile_aspect(&mut self, written: Option<f32>) -> f32 {
        let aspect = written.unwrap_or(DEFAULT_ASPECT);
        if ASPECTS.contains(&aspect) {
            return aspect;
        }
        let message = format!("`tile_aspect` must be from {} to {}", ASPECTS.start(), ASPECTS.end());
        self.report.about("tile_aspect", Problem::error(message));
        DEFAULT_ASPECT
    }

    fn face_area(&mut self, written: Option<Area>) -> Area {
        let area = written.unwrap_or(DEFAULT_FACE_AREA);
        let spans = |start: f32, end: f32| 0.0 <= start && start < end && end <= 1.0;
        if spans(area.left, area.right) && spans(area.top, area.bottom) {
            return area;
        }
        let message = "`face_area` needs 0 ≤ left < right ≤ 1 and 0 ≤ top < bottom ≤ 1";
        self.report.about("face_area", Problem::error(message));
        DEFAULT_FACE_AREA
    }
}

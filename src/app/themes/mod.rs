//! The themes in use, each loaded once and again whenever its files are saved.

mod decoding;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use self::decoding::Decoding;
use super::watch::until_edited;
use crate::content::{Bundle, CarriedTheme, Home};
use crate::host::Job;
use crate::host::Jobs;
use crate::library::catalog::{find_theme, theme_paths};
use crate::problem::Problem;
use crate::theme::Theme;

/// More than can be on screens that lie on one another.
const CARRIED_KEPT: usize = 12;

struct Loaded {
    theme: Arc<Theme>,
    edited: Option<Job<()>>,
    decoding: Option<Decoding>,
}

#[derive(Default)]
pub struct Themes {
    /// `None` is the default theme.
    loaded: HashMap<Option<String>, Loaded>,
    /// Those that came with levels, each by its name. The latest is last.
    carried: Vec<(String, CarriedTheme)>,
    /// Where each was last found. It is watched there even while it is gone.
    places: HashMap<String, Vec<PathBuf>>,
    /// Of the pictures and sounds that the scripts of the last opened game name.
    media: Option<Decoding>,
    /// The share that is decoded of the theme that was last asked for.
    theme_share: Option<f32>,
    warnings: Vec<Problem>,
    /// How many times a theme in use has been saved.
    pub edits: usize,
}

impl Themes {
    /// The default theme stands in for one that cannot be found, with a warning, and for one whose
    /// photos are still being decoded.
    pub fn get(&mut self, name: Option<&str>, home: &Home, jobs: &Jobs) -> Arc<Theme> {
        let loaded = self.loaded.entry(name.map(str::to_owned)).or_insert_with(|| {
            let Some(name) = name else {
                return Loaded { theme: Arc::new(Theme::builtin()), edited: None, decoding: None };
            };
            if let Some((_, carried)) = self.carried.iter().find(|(known, _)| known == name) {
                // Its mistakes are its author's to mend, and were told there.
                let theme = Arc::new(Theme::load(&carried.key, &carried.open()).0);
                return Loaded { decoding: Decoding::of_theme(theme.clone(), jobs), theme, edited: None };
            }
            let (found, place) = (theme_paths(home, name), self.places.entry(name.into()).or_default());
            if !found.is_empty() {
                *place = found;
            }
            let edited = until_edited(jobs, place.clone());
            let (theme, warnings) =
                find_theme(home, name).unwrap_or_else(|problem| (Theme::builtin(), vec![problem]));
            self.warnings.extend(warnings);
            let theme = Arc::new(theme);
            Loaded { decoding: Decoding::of_theme(theme.clone(), jobs), theme, edited }
        });
        loaded.decoding.take_if(|decoding| !decoding.go_on(jobs));
        self.media.take_if(|decoding| !decoding.go_on(jobs));
        let (theme, share) = (loaded.theme.clone(), loaded.decoding.as_ref().map(Decoding::share));
        let shown = if share.is_some() { self.get(None, home, jobs) } else { theme };
        self.theme_share = share;
        shown
    }

    /// Takes in a theme that came with a level, and returns the name by which [`Self::get`] gives it.
    pub fn admit(&mut self, theme: &CarriedTheme) -> String {
        let name = theme.name();
        self.carried.retain(|(known, _)| *known != name);
        self.carried.push((name.clone(), theme.clone()));
        if self.carried.len() > CARRIED_KEPT {
            self.loaded.remove(&Some(self.carried.remove(0).0));
        }
        name
    }

    /// Takes in the theme that a game's scripts carry, and begins to decode the pictures and sounds that
    /// they name.
    pub fn decode_media(&mut self, bundle: &Bundle, jobs: &Jobs) {
        if let Some(theme) = &bundle.level.theme {
            self.admit(theme);
        }
        let files = bundle.scripts().flat_map(|script| script.media.iter().cloned());
        self.media = Decoding::of_media(files.collect(), jobs);
    }

    /// The share that is decoded of what the screen needs, or `None` once the board can be shown.
    pub fn loading(&self) -> Option<f32> {
        self.theme_share.or(self.media.as_ref().map(Decoding::share))
    }

    pub fn forget_edited(&mut self) {
        self.edits +=
            self.loaded.extract_if(|_, loaded| loaded.edited.as_mut().and_then(Job::take).is_some()).count();
    }

    /// After mods have come or gone.
    pub fn forget_named(&mut self) {
        self.loaded.retain(|name, _| name.is_none());
    }

    /// Pictures are decoded when first drawn, so warnings can turn up at any time.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        let late = self.loaded.values().flat_map(|loaded| loaded.theme.take_warnings());
        self.warnings.drain(..).chain(late).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_default_theme_stands_in_until_the_photos_are_decoded() {
        let (home, jobs) = (Home::in_memory(), crate::host::Host::fake().jobs);
        let mut photo = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(1200, 900).write_to(&mut photo, image::ImageFormat::Png).unwrap();
        for number in 1..=12 {
            crate::content::write_atomic(home.mods().join(format!("photos/{number}.png")), photo.get_ref())
                .unwrap();
        }
        let mut themes = Themes::default();
        loop {
            let shown = themes.get(Some("photos"), &home, &jobs);
            assert_eq!(shown.loading(), None, "drawing never has to decode a photo");
            assert_eq!(shown.name().english() == "photos", themes.loading().is_none());
            if themes.loading().is_none() {
                break;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

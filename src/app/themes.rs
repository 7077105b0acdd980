//! The themes in use, each loaded once and again whenever its files are saved.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::watch::until_edited;
use crate::content::Home;
use crate::host::Job;
use crate::host::Jobs;
use crate::library::catalog::{find_theme, theme_paths};
use crate::problem::Problem;
use crate::theme::Theme;

struct Loaded {
    theme: Arc<Theme>,
    edited: Option<Job<()>>,
}

#[derive(Default)]
pub struct Themes {
    /// `None` is the default theme.
    loaded: HashMap<Option<String>, Loaded>,
    /// Where each was last found. It is watched there even while it is gone.
    places: HashMap<String, Vec<PathBuf>>,
    warnings: Vec<Problem>,
    /// How many times a theme in use has been saved.
    pub edits: usize,
}

impl Themes {
    /// One that cannot be found is a warning, and the default stands in for it.
    pub fn get(&mut self, name: Option<&str>, home: &Home, jobs: &Jobs) -> Arc<Theme> {
        let loaded = self.loaded.entry(name.map(str::to_owned)).or_insert_with(|| {
            let Some(name) = name else { return Loaded { theme: Arc::new(Theme::builtin()), edited: None } };
            let (found, place) = (theme_paths(home, name), self.places.entry(name.into()).or_default());
            if !found.is_empty() {
                *place = found;
            }
            let edited = until_edited(jobs, place.clone());
            let (theme, warnings) =
                find_theme(home, name).unwrap_or_else(|problem| (Theme::builtin(), vec![problem]));
            self.warnings.extend(warnings);
            Loaded { theme: Arc::new(theme), edited }
        });
        loaded.theme.clone()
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

//! What the player has chosen. None of it can change a game that has begun.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::catalog;
use super::custom::{CustomGomoku, CustomLink, Rivals, Versus};
use crate::content::{Home, SavedFile};
use crate::level::{Chosen, LevelOption};
use crate::problem::Problem;
use crate::text::Language;

const FORMAT: u32 = 1;
pub const SMALLEST_WINDOW: (u16, u16) = (360, 360);
pub const MAX_VOLUME: u8 = 100;
pub const MAX_NAME_CHARS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    /// `None` follows the system.
    pub language: Option<Language>,
    /// `None` lets each level choose.
    pub theme: Option<String>,
    /// Of the sound effects.
    pub volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub reduced_motion: bool,
    pub fullscreen: bool,
    /// Width and height, at the desktop's normal scale.
    pub window: (u16, u16),
    pub move_numbers: bool,
    /// The ids of those that are switched on, in the order in which they apply.
    pub modifiers: Vec<String>,
    /// What was last chosen for each level's options, by the level's id.
    pub options: BTreeMap<String, Chosen>,
    pub versus: Versus,
    pub rivals: Rivals,
    pub custom: CustomLink,
    pub gomoku: CustomGomoku,
    /// A Gomocup engine to play against.
    pub engine_path: Option<PathBuf>,
    /// The address of a copy of the game on the web, which shared links lead to.
    pub site: Option<String>,
    /// The address of the server for rooms, short links and the gallery.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// What other players see. `None` until the player has been asked, and empty if they gave none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            language: None,
            theme: None,
            volume: 70,
            music_volume: 40,
            muted: false,
            reduced_motion: false,
            fullscreen: false,
            window: (1024, 700),
            move_numbers: false,
            modifiers: Vec::new(),
            custom: CustomLink::default(),
            gomoku: CustomGomoku::default(),
            engine_path: None,
            options: BTreeMap::new(),
            versus: Versus::default(),
            rivals: Rivals::default(),
            site: None,
            server: None,
            name: None,
        }
    }
}

impl Settings {
    /// The defaults stand in for a file that cannot be used, and the problem says why.
    pub fn load(home: &Home) -> (Self, Option<Problem>) {
        let (saved, problem): (Self, _) = file(home).load();
        let (width, height) = saved.window;
        let settings = Self {
            format: FORMAT,
            window: (width.clamp(SMALLEST_WINDOW.0, 3840), height.clamp(SMALLEST_WINDOW.1, 2160)),
            volume: saved.volume.min(MAX_VOLUME),
            music_volume: saved.music_volume.min(MAX_VOLUME),
            versus: saved.versus.within_limits(),
            rivals: saved.rivals.within_limits(),
            custom: saved.custom.within_limits(),
            gomoku: saved.gomoku.within_limits(),
            ..saved
        };
        (settings, problem)
    }

    /// Of the sound effects, from 0 to 1.
    pub fn loudness(&self) -> f32 {
        if self.muted { 0.0 } else { f32::from(self.volume) / f32::from(MAX_VOLUME) }
    }

    /// Lets go of a theme or modifiers whose pack has been uninstalled or switched off.
    pub fn forget_uninstalled(&mut self, home: &Home) {
        self.theme.take_if(|name| !catalog::has_theme(home, name));
        self.modifiers.retain(|id| catalog::has_script(home, id));
    }

    /// The remembered choices that are still on offer and are not the default. A level may have been
    /// edited since, or a modifier switched off.
    pub fn chosen_among(&self, level_id: &str, offered: &[LevelOption]) -> Chosen {
        let mut chosen = Chosen::new();
        let Some(remembered) = self.options.get(level_id) else { return chosen };
        for option in offered {
            if let Ok(choice) = option.choice(remembered)
                && choice.id != option.choices[0].id
            {
                chosen.insert(option.id.clone(), choice.id.clone());
            }
        }
        chosen
    }

    /// Takes the settings of another copy of the file, except those that describe this machine. So no
    /// file from elsewhere can name a program for the game to run. Modifiers change what a game counts
    /// for, and are switched only `with_modifiers`. Returns whether anything changed.
    pub fn take_copy(home: &Home, bytes: &[u8], with_modifiers: bool) -> Result<bool, Problem> {
        let (mut theirs, mut has_changed): (Self, _) = (file(home).parse(bytes)?, false);
        file(home).update(|ours: &mut Self| {
            if !with_modifiers {
                theirs.modifiers.clone_from(&ours.modifiers);
            }
            let (engine_path, site) = (ours.engine_path.clone(), ours.site.clone().or(theirs.site));
            let (server, name) = (ours.server.clone().or(theirs.server), ours.name.clone().or(theirs.name));
            let taken = Self {
                engine_path,
                site,
                server,
                name,
                window: ours.window,
                fullscreen: ours.fullscreen,
                ..theirs
            };
            has_changed = std::mem::replace(ours, taken) != *ours;
        })?;
        Ok(has_changed)
    }

    pub fn save(&self, home: &Home) -> Result<(), Problem> {
        file(home).update(|saved: &mut Self| saved.clone_from(self))
    }
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file("settings.ron"), format: FORMAT }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::write_atomic;

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("home"));
        let (mut settings, problem) = Settings::load(&home);
        assert!(problem.is_none() && !home.file("").exists());
        settings.language = Some(Language::Chinese);
        settings.modifiers = vec!["format: 9 \" 冰".into()];
        settings.custom.seed = Some(u64::MAX);
        settings.save(&home).unwrap();
        assert_eq!(Settings::load(&home), (settings, None));
    }

    #[test]
    fn an_edited_file_is_filled_in_and_held_to_the_limits() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        write_atomic(home.file("settings.ron"), "\u{feff}(volume: 255, theme: \"a\", custom: (rows: 0))")
            .unwrap();
        let (settings, problem) = Settings::load(&home);
        assert_eq!(
            (settings.volume, settings.custom.rows, settings.theme, problem),
            (100, 2, Some("a".into()), None)
        );
    }
}

//! A level that is being edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::change::{Manifests, Unfinished, Version, is_one_letter_apart};
use super::drawing::Drawing;
use super::game_kind::GameKind;
use super::history::History;
use super::layout_text;
use super::lua_text::{literal, quoted};
use super::properties::{Property, kinds_in, list_of_kinds};
use super::reading::{LAYOUT, Reading, SIZE_KEYS};
use super::source::Source;
use crate::content::Script;
use crate::host;
use crate::level::Value;
use crate::problem::Problem;
use crate::rules::Level;
use crate::script::{self, Values};
use crate::text::{Language, Text};

/// An edit was not made, because the level's script decides that part.
#[derive(Debug, PartialEq, Eq)]
pub struct Refused;

/// The id of a level that has no file yet. A copy must not pass for the level that it came from.
const NEW_ID: &str = "my-level";

pub struct Document {
    pub(super) reading: Reading,
    pub(super) unfinished: Unfinished,
    pub(super) manifests: Manifests,
    pub(super) history: History,
    /// Where it is saved. `None` until a new level is saved for the first time.
    pub(super) file: Option<PathBuf>,
    /// The text as it was opened or last saved.
    pub(super) baseline: String,
    /// The same for each other file that the author has changed, by its path. A new file's is empty.
    pub(super) originals: BTreeMap<String, Arc<[u8]>>,
    /// Whether its code has been typed in. Any version may then hold an endless loop, so undo does not run it.
    pub(super) is_typed: bool,
    /// Tells its draft from others.
    pub(super) draft_id: u64,
    /// The file of the draft that it was opened from, and what that held.
    pub(super) opened_from: Option<(PathBuf, Vec<u8>)>,
    /// Whether it has changed since it was opened or saved, even if it has changed back.
    pub(super) is_touched: bool,
    /// Which of the drawings is being painted.
    pub(super) layer: usize,
    revision: u64,
}

impl Document {
    /// A new level that starts as a copy of `script`.
    pub fn copy_of(script: Script) -> Result<Self, Problem> {
        Self::checked(Script { id: NEW_ID.into(), ..script })
    }

    /// Fails unless the script runs and is a level. Its keys may be wrong.
    pub(super) fn checked(script: Script) -> Result<Self, Problem> {
        let values = script::values_of(&script).map_err(|mut problems| problems.remove(0))?;
        if values.contains_key("modifier") {
            let problem = Problem::error("this is a modifier, and the editor opens only levels");
            return Err(problem.in_file(script.shown_name()));
        }
        Ok(Self::new(script))
    }

    /// A copy of any script, even a modifier or one that does not run. It is not run yet.
    pub(super) fn unread_copy_of(script: Script) -> Self {
        Self::unread(Script { id: NEW_ID.into(), ..script })
    }

    pub(super) fn unread(script: Script) -> Self {
        let mut document = Self::new(Script::inline(&script.id, "return {}"));
        (document.baseline, document.is_typed) = (script.source.clone(), true);
        document.reading.fall_behind(Script { origin: None, learned: None, ..script });
        document
    }

    pub(super) fn new(script: Script) -> Self {
        // With an origin, a trial game would follow the file and not the edits.
        let script = Script { origin: None, learned: None, ..script };
        Self {
            baseline: script.source.clone(),
            reading: Reading::of(script, &Values::new()),
            unfinished: Unfinished::new(),
            manifests: Manifests::new(),
            originals: BTreeMap::new(),
            is_typed: false,
            history: History::default(),
            file: None,
            draft_id: host::random(),
            opened_from: None,
            is_touched: false,
            layer: 0,
            revision: 0,
        }
    }

    pub fn script(&self) -> &Script {
        &self.reading.script
    }

    pub fn level(&self) -> Result<&Level, &Problem> {
        self.reading.level.as_ref()
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn game(&self) -> GameKind {
        GameKind::of(&self.reading.values)
    }

    /// The board, or the layer that is being painted.
    pub fn drawing(&self) -> &Drawing {
        &self.reading.drawings[self.layer()]
    }

    pub fn is_paintable(&self) -> bool {
        self.reading.is_paintable
    }

    /// What the game gets for a key.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.reading.values.get(key)
    }

    pub fn is_computed(&self, key: &str) -> bool {
        self.reading.is_computed(key)
    }

    /// Empty if the key holds no text.
    pub fn text(&self, key: &str) -> Text {
        self.value(key).and_then(Value::text).unwrap_or_default()
    }

    pub fn name(&self) -> Text {
        Some(self.text("name")).filter(|name| !name.is_empty()).unwrap_or_else(|| self.script().stem().into())
    }

    /// It changes with every edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.script().source != self.baseline || self.edited_files().next().is_some()
    }

    /// The paths and contents of the files with unsaved edits, besides the level's own.
    pub fn edited_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let unnoted = self.manifests.keys().filter(|path| !self.originals.contains_key(*path));
        self.originals.keys().chain(unnoted).filter_map(|path| {
            let held = self.held_file(path)?;
            self.originals
                .get(path)
                .is_none_or(|original| **original != *held)
                .then_some((path.as_str(), held))
        })
    }

    /// A module, a picture, a sound or a manifest that is part of this version.
    pub fn held_file(&self, path: &str) -> Option<&[u8]> {
        let script = self.script();
        let text = module_at(path).and_then(|name| script.modules.get(name)).or(self.manifests.get(path));
        let media = || script.media.iter().find(|media| &*media.path == path).map(|media| &*media.bytes);
        text.map(String::as_bytes).or_else(media)
    }

    /// Unsaved edits, unfinished text, or edits that only Redo brings back.
    pub fn has_work_to_lose(&self) -> bool {
        self.has_unsaved_edits() || self.has_unfinished_text() || self.is_touched && self.can_redo()
    }

    pub fn has_unfinished_text(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// The text of a field, while it is not in the level.
    pub fn unfinished(&self, field: &str) -> Option<&str> {
        self.unfinished.get(field).map(String::as_str)
    }

    /// Holds what is in a field, for the draft and for undo. The letters of a line are one step.
    pub fn type_unfinished(&mut self, field: &'static str, text: String) {
        let goes_on = self.unfinished(field).is_some_and(|old| is_one_letter_apart(old, &text));
        let before = self.version();
        self.unfinished.insert(field.into(), text);
        self.record(before, goes_on.then_some(field));
    }

    /// Lets go of a field's unfinished text. `edited` is the level with that text in it, if that differs.
    pub(super) fn finish(&mut self, field: &str, edited: Option<Reading>) {
        let before = self.version();
        self.unfinished.remove(field);
        if let Some(edited) = edited {
            self.reading = edited;
        }
        self.record(before, None);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(&self.version()) {
            self.go_to(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(&self.version()) {
            self.go_to(later);
        }
    }

    /// Sets keys, or with `None` leaves them out, as one step.
    pub fn set(&mut self, changes: &[(&str, Option<Value>)]) -> Result<(), Refused> {
        self.commit(self.with_keys(changes)?, None);
        Ok(())
    }

    /// As [`Document::set`], for a value that is being typed. All the typing is one step. `rest` is the
    /// field's text, if that says more than the value does.
    pub fn type_value(
        &mut self,
        key: &'static str,
        value: Option<Value>,
        rest: Option<String>,
    ) -> Result<(), Refused> {
        let before = self.version();
        self.reading = self.with_keys(&[(key, value)])?;
        self.unfinished.remove(key);
        self.unfinished.extend(rest.map(|rest| (key.into(), rest)));
        self.record(before, Some(key));
        Ok(())
    }

    /// Makes `wording` the key's text in every language.
    pub fn type_only_wording(&mut self, key: &'static str, wording: &str) -> Result<(), Refused> {
        self.type_value(key, (!wording.is_empty()).then(|| Value::String(wording.into())), None)
    }

    /// Changes the wording that is shown in `language`, and leaves those of other languages.
    pub fn type_text(&mut self, key: &'static str, language: Language, wording: &str) -> Result<(), Refused> {
        let Some(Value::Record(wordings)) = self.value(key) else {
            return self.type_only_wording(key, wording);
        };
        let known = [language.code(), "en"].into_iter().find(|code| wordings.contains_key(*code));
        let code = known.or(wordings.keys().next().map(String::as_str)).filter(|_| !self.is_computed(key));
        let text =
            self.reading.source.with_part(key, code.ok_or(Refused)?, &quoted(wording)).ok_or(Refused)?;
        self.commit(self.read_text(text), Some(key));
        Ok(())
    }

    fn with_keys(&self, changes: &[(&str, Option<Value>)]) -> Result<Reading, Refused> {
        let changes: Vec<_> =
            changes.iter().map(|(key, value)| (*key, self.in_its_form(key, value))).collect();
        let mut text = self.script().source.clone();
        for (key, value) in &changes {
            if self.value(key) == value.as_ref() {
                continue;
            }
            if self.is_computed(key) {
                return Err(Refused);
            }
            let source = Source::parse(text);
            text =
                value.as_ref().map_or_else(|| source.without(key), |value| source.with(key, &literal(value)));
        }
        let edited = self.read_text(text);
        // A function that the table is passed to may ignore the key.
        if changes.iter().any(|(key, value)| edited.values.get(*key) != value.as_ref()) {
            return Err(Refused);
        }
        Ok(edited)
    }

    /// A count of `tiles` is spelt out where the author has a list with comments, so that these keep their places.
    fn in_its_form(&self, key: &str, value: &Option<Value>) -> Option<Value> {
        if key == Property::Tiles.key() && value.is_some() && self.reading.source.has_comments_in(key) {
            return Some(list_of_kinds(&kinds_in(value.as_ref())));
        }
        value.clone()
    }

    pub fn draw(&mut self, drawing: &Drawing) -> Result<(), Refused> {
        if drawing != self.drawing() {
            self.commit(self.read_text(self.text_with(drawing)?), None);
        }
        Ok(())
    }

    /// The level's text with `drawing` as its layout.
    pub(super) fn text_with(&self, drawing: &Drawing) -> Result<String, Refused> {
        if !self.is_paintable() {
            return Err(Refused);
        }
        if self.has_layers() {
            return self.text_with_layer(drawing);
        }
        let source = &self.reading.source;
        let written = source.written(LAYOUT).zip(self.reading.written.get(LAYOUT));
        let mut text = source.with(LAYOUT, &layout_text::rewritten(written, drawing, source.indent()));
        // A size beside a layout must agree with it.
        let (rows, cols) = drawing.size();
        for (key, side) in SIZE_KEYS.into_iter().zip([Some(rows), Some(cols), (rows == cols).then_some(rows)])
        {
            let Some(given) = self.reading.written.get(key) else { continue };
            let side = side.map(i64::from).filter(|_| self.reading.written.contains_key(LAYOUT));
            text = match side {
                Some(side) if given.integer() == Some(side) => text,
                Some(side) => Source::parse(text).with(key, &side.to_string()),
                None => Source::parse(text).without(key),
            };
        }
        Ok(text)
    }

    pub(super) fn read(&self, script: Script) -> Reading {
        Reading::of(
            Script { id: self.script().id.clone(), origin: None, learned: None, ..script },
            &self.reading.values,
        )
    }

    pub(super) fn read_text(&self, source: String) -> Reading {
        self.read(Script { source, ..self.script().clone() })
    }

    /// Makes `edited` the present version, in a way that can be undone.
    pub(super) fn commit(&mut self, edited: Reading, topic: Option<&'static str>) {
        let before = self.version();
        self.reading = edited;
        self.record(before, topic);
    }

    pub(super) fn version(&self) -> Version {
        Version {
            script: self.script().clone(),
            unfinished: self.unfinished.clone(),
            manifests: self.manifests.clone(),
        }
    }

    /// Makes a step of undo out of what has changed since `before`.
    pub(super) fn record(&mut self, before: Version, topic: Option<&'static str>) {
        let has_same_files =
            before.script.has_the_code_of(self.script()) && before.script.media == self.script().media;
        if !has_same_files || before.unfinished != self.unfinished || before.manifests != self.manifests {
            self.history.record(before, &self.version(), topic);
            (self.is_touched, self.revision) = (true, self.revision + 1);
        }
    }

    fn go_to(&mut self, version: Version) {
        if self.is_typed {
            self.reading.fall_behind(version.script);
        } else {
            self.show(self.read(version.script));
        }
        (self.unfinished, self.manifests) = (version.unfinished, version.manifests);
        (self.is_touched, self.revision) = (true, self.revision + 1);
    }

    /// Takes up `reading`, and turns to the layer that differs in it, since what is undone should be seen.
    pub(super) fn show(&mut self, reading: Reading) {
        let mut pairs = self.reading.drawings.iter().zip(&reading.drawings);
        self.layer = pairs.position(|(old, new)| old != new).unwrap_or(self.layer);
        self.reading = reading;
    }
}

/// The name of the module that has this path in a pack.
pub(super) fn module_at(path: &str) -> Option<&str> {
    path.strip_prefix("lib/")?.strip_suffix(".lua")
}

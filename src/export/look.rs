//! The theme, the language and the perspective of an export.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::content::Files;
use crate::model::{Media, MediaFiles};
use crate::room::Perspective;
use crate::text::Language;
use crate::theme::Theme;

#[derive(Clone, Serialize, Deserialize)]
pub struct ExportLook {
    /// On its way to a browser's worker it travels as its files, and is loaded again there.
    #[serde(serialize_with = "write_theme", deserialize_with = "read_theme")]
    pub theme: Arc<Theme>,
    pub language: Language,
    /// `None` shows as much as may be shown.
    pub perspective: Option<Perspective>,
}

impl ExportLook {
    pub fn new(theme: Arc<Theme>, language: Language) -> Self {
        Self { theme, language, perspective: None }
    }
}

fn write_theme<S: Serializer>(theme: &Arc<Theme>, out: S) -> Result<S::Ok, S::Error> {
    let files = theme.files();
    let mut needed = Vec::new();
    for path in files.paths().filter(|path| !Media::names_sound(path)) {
        // A file that cannot be read is missing there as it is here, and the default stands in.
        needed.extend(files.read(path).map(|bytes| Media::new(path, bytes)));
    }
    MediaFiles::from_iter(needed).serialize(out)
}

fn read_theme<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<Theme>, D::Error> {
    let sent = MediaFiles::deserialize(input)?;
    let files =
        Files::in_memory(String::new(), sent.iter().map(|file| (file.path.to_string(), &*file.bytes)));
    Ok(Arc::new(Theme::load("", &files).0))
}

//! The browser game's files.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::problem::Problem;

/// Empty unless `LIANLIAN_SITE` named a built site when this was compiled.
static BUILT_IN: Dir = include_dir!("$SITE_FOLDER");
const INDEX: &str = "index.html";
/// How a page that names no server says so, and how it says that the server is where the page is.
const SERVER_TAGS: [&str; 2] =
    [r#"<meta name="lianlian-server" content="">"#, r#"<meta name="lianlian-server" content="./">"#];

#[derive(Clone)]
pub enum Site {
    BuiltIn,
    Folder(PathBuf),
}

impl Site {
    pub fn built_in() -> Option<Self> {
        BUILT_IN.contains(INDEX).then_some(Self::BuiltIn)
    }

    pub fn in_folder(folder: PathBuf) -> Result<Self, Problem> {
        if folder.join(INDEX).is_file() {
            return Ok(Self::Folder(folder));
        }
        let problem = Problem::error(format!("this is not a built site: it has no {INDEX}"));
        Err(problem.in_file(folder.display()).with_help("`web/build` makes one in target/site".to_owned()))
    }

    fn read(&self, path: &Path) -> Option<Cow<'static, [u8]>> {
        let is_plain =
            |part| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
        match self {
            Self::BuiltIn => BUILT_IN.get_file(path).map(|file| file.contents().into()),
            Self::Folder(folder) if path.components().all(is_plain) => {
                std::fs::read(folder.join(path)).ok().map(Cow::Owned)
            }
            Self::Folder(_) => None,
        }
    }

    /// It may wait for the disk. `path` is that of the request.
    pub(super) fn respond(&self, path: &str) -> Response {
        let path = percent_encoding::percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        let path = Path::new(if path.is_empty() { INDEX } else { &path });
        let Some(mut bytes) = self.read(path) else { return StatusCode::NOT_FOUND.into_response() };
        if path == Path::new(INDEX) {
            bytes = String::from_utf8_lossy(&bytes)
                .replacen(SERVER_TAGS[0], SERVER_TAGS[1], 1)
                .into_bytes()
                .into();
        }
        let sort = mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream");
        let caching = if is_named_by_contents(path) { "max-age=31536000, immutable" } else { "no-cache" };
        ([(header::CONTENT_TYPE, sort), (header::CACHE_CONTROL, caching)], bytes).into_response()
    }
}

/// As `game-2de049303f29.bin` is.
fn is_named_by_contents(path: &Path) -> bool {
    let hash = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
    hash.is_some_and(|(_, hash)| hash.len() == 12 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

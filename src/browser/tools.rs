//! What the module does for programs, with no screen: for web/build, tests and benchmarks.

use std::path::Path;

use serde_json::{Value, json};

use crate::content::{Home, Pack};
use crate::library::catalog::{self, PackInfo};
use crate::problem::Problem;
use crate::replay::Replay;
use crate::scene::{Icon, Sprite};

/// Plays a replay again. The fields are among those of `lianlian verify --json`.
pub fn verify(text: &[u8]) -> Value {
    match Replay::from_text(&String::from_utf8_lossy(text)).and_then(|(replay, _)| replay.check()) {
        Ok(verified) => {
            let state = verified.state;
            json!({ "ok": true, "status": state.status(), "score": state.score, "moves": state.moves })
        }
        Err(problem) => json!({ "ok": false, "error": problem.one_line() }),
    }
}

/// Installs a pack, which saves it as a zip. It has no `id` if any of its files has an error.
pub fn pack(path: &Path) -> Value {
    let in_words = |problems: &[Problem]| Vec::from_iter(problems.iter().map(Problem::to_string));
    match install_as_shared(path) {
        Ok(pack) if pack.problems.iter().any(Problem::is_error) => {
            json!({ "problems": in_words(&pack.problems) })
        }
        Ok(pack) => {
            json!({ "id": pack.id, "name": pack.name.english(), "problems": in_words(&pack.problems) })
        }
        Err(problem) => json!({ "problems": in_words(&[problem]) }),
    }
}

/// The zip goes on the web, so it holds only what `lianlian pack` would put in it.
fn install_as_shared(path: &Path) -> Result<PackInfo, Problem> {
    let zip = Path::new("/shared").join(Pack::id_of(path)).with_added_extension("zip");
    let (mut packed, contents) = catalog::write_pack(&Home::locate(), path, &zip)?;
    let left_out = |file| Problem::warning("this was left out, since the pack cannot use it").in_file(file);
    packed.problems.extend(contents.left_out.iter().map(left_out));
    Ok(PackInfo { problems: packed.problems, ..catalog::install(&Home::locate(), &zip)? })
}

pub fn icon(size: u32) -> Vec<u8> {
    Sprite::Icon { icon: Icon::App, size }.rasterise().encode_png().expect("memory takes every write")
}

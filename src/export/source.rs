//! The scripts that a replay carries, as a pack. Their names come from a stranger's file, so none
//! becomes a path as it stands.

use std::collections::BTreeMap;

use crate::content::{Bundle, CarriedTheme, Files, MANIFEST_NAME, Pack, Script, is_media};
use crate::level::PLAYERS;
use crate::problem::Problem;
use crate::replay::Replay;

pub fn is_one_file(replay: &Replay) -> bool {
    let Bundle { level, modifiers, .. } = to_play(replay).carried();
    modifiers.is_empty() && level.modules.is_empty() && level.media.is_empty()
}

/// It is only good for its scripts and its seed.
fn to_play(replay: &Replay) -> Replay {
    let mut replay = replay.clone();
    (replay.bundle, replay.seed) = replay.deal();
    replay
}

/// `id` is the name that the pack will have once it is installed.
pub fn zip(replay: &Replay, id: &str) -> Result<Vec<u8>, Problem> {
    let replay = to_play(replay);
    let bundle = replay.carried();
    let scripts: Vec<_> = bundle.scripts().collect();
    let stems = distinct_stems(&scripts);
    let mut texts = library(&scripts)?;
    for (index, (script, stem)) in scripts.iter().zip(&stems).enumerate() {
        let folder = if index == 0 { "" } else { "modifiers/" };
        texts.insert(format!("{folder}{stem}.lua"), script.source.clone());
    }
    let quote = if id.contains(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)) { "\"" } else { "" };
    let name = |stem: &String| format!("{quote}{id}/{stem}{quote}");
    let modifiers: String = stems[1..].iter().map(|stem| format!(" --mod {}", name(stem))).collect();
    let players = bundle.options.get(PLAYERS).map(|count| format!(" --players {count}")).unwrap_or_default();
    let command = format!("lianlian play {} --seed {}{players}{modifiers}", name(&stems[0]), replay.seed);
    texts.insert(
        "README.txt".into(),
        format!("Install this pack. Then, for the game that was recorded:\n\n{command}\n"),
    );
    if scripts.iter().any(|script| script.media.is_partial()) {
        texts.insert(MANIFEST_NAME.into(), "(\n    format: 1,\n    partial: true,\n)\n".into());
    }
    let mut files = media(&scripts)?;
    files.extend(bundle.level.theme.iter().flat_map(CarriedTheme::in_pack));
    files.extend(texts.into_iter().map(|(name, text)| (name, text.into_bytes())));
    let files = Files::in_memory(id.to_owned(), files);
    Pack { id: id.to_owned(), builtin: false, files }.zip_bytes()
}

fn distinct_stems(scripts: &[&Script]) -> Vec<String> {
    let mut stems: Vec<String> = Vec::new();
    for script in scripts {
        let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let mut stem: String = script.stem().chars().take(60).map(plain).collect();
        while stem.is_empty() || stems.iter().any(|other| other.to_lowercase() == stem.to_lowercase()) {
            stem += &(stems.len() + 1).to_string();
        }
        stems.push(stem);
    }
    stems
}

/// The files of `lib/`, which all the scripts of a pack share.
fn library(scripts: &[&Script]) -> Result<BTreeMap<String, String>, Problem> {
    // `require` splits names at dots and backslashes, so it can never ask for one that holds any.
    let is_plain = |part: &str| !part.is_empty() && !part.contains(['.', '\\']);
    let mut texts = BTreeMap::new();
    let modules = scripts.iter().flat_map(|script| &script.modules);
    for (name, source) in modules.filter(|(name, _)| name.split('/').all(is_plain)) {
        if texts.insert(format!("lib/{name}.lua"), source.clone()).is_some_and(|other| other != *source) {
            let cause = format!("two of these scripts require different modules named `{name}`");
            return Err(Problem::error(format!("{cause}, and a pack can hold only one"))
                .with_help("the replay file holds every script as plain text".to_owned()));
        }
    }
    Ok(texts)
}

/// The pictures and sounds that the replay carries. One that was too large for it is an empty file, so
/// that its script still loads.
fn media(scripts: &[&Script]) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    let mut files = BTreeMap::new();
    for media in scripts.iter().flat_map(|script| script.media.iter()) {
        if !is_media(&media.path) || !media.path.split('/').all(is_plain) {
            continue;
        }
        if files
            .insert(media.path.to_string(), media.bytes.to_vec())
            .is_some_and(|other| other != *media.bytes)
        {
            let cause = format!("two of these scripts use different files named `{}`", media.path);
            return Err(Problem::error(format!("{cause}, and a pack can hold only one")));
        }
    }
    Ok(files)
}

//! The pictures and sounds that a replay carries: those whose whole path a script writes, and those that
//! the game has asked for.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::Contents;
use crate::content::{Bundle, CarriedTheme, MIB, MediaNames, Naming, Script};
use crate::model::{Media, MediaFiles, Requests};
use crate::theme::media::stripped;

/// For all the pictures and sounds of one replay, which is meant to be sent.
const MAX_MEDIA_BYTES: usize = 2 * MIB as usize;

/// The scripts with the files that they need. A file that is too large, or cannot be drawn or heard, keeps
/// only its name.
pub fn of_game(bundle: &Bundle, requests: &Requests) -> Bundle {
    let mut bundle = bundle.clone();
    let mut carried = BTreeMap::<_, Media>::new();
    for script in bundle.scripts_mut().filter(|script| !script.media.is_empty()) {
        let (needed, spare): (Vec<_>, Vec<_>) = standings(script)
            .partition(|(media, standing)| *standing == Standing::Needed || requests.has(media));
        let computes_names = needed.iter().any(|(_, standing)| *standing != Standing::Needed);
        let may_be_asked_for =
            |(_, standing): &(_, Standing)| computes_names || *standing == Standing::Possible;
        // A script that tries for files that may not be there must go on being told that they are not.
        let lacks_some = !requests.any_missing && spare.iter().any(may_be_asked_for);
        // Every script can use the files of those before it.
        let is_new = |media: &Media| match carried.entry(media.path.clone()) {
            Entry::Occupied(first) => first.get() != media,
            Entry::Vacant(place) => {
                place.insert(media.clone());
                true
            }
        };
        let files: MediaFiles = needed.into_iter().map(|(media, _)| stripped(media)).filter(is_new).collect();
        script.media = files.partial(script.media.is_partial() || lacks_some);
    }
    leave_out_what_does_not_fit(&mut bundle);
    bundle
}

/// Whether it takes playing the game to know which files [`of_game`] keeps.
pub fn depends_on_play(bundle: &Bundle) -> bool {
    bundle.scripts().flat_map(standings).any(|(_, standing)| standing != Standing::Needed)
}

/// Whether another game of these scripts may well ask for a file that this one has not.
pub fn may_need_more(bundle: &Bundle, requests: &Requests) -> bool {
    let mut files = bundle.scripts().flat_map(standings);
    files.any(|(media, standing)| standing == Standing::Possible && !requests.has(media))
}

/// What a script's source alone says about one of its files.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Needed,
    Possible,
    Unlikely,
}

fn standings(script: &Script) -> impl Iterator<Item = (&Media, Standing)> {
    let names = if script.media.is_empty() { MediaNames::default() } else { MediaNames::of(script) };
    script.media.iter().map(move |media| {
        let standing = match names.naming(&media.path) {
            Naming::Whole => Standing::Needed,
            // Partial files have been chosen here before, for a game that asked for them.
            Naming::Computed if script.media.is_partial() => Standing::Needed,
            Naming::Computed => Standing::Possible,
            Naming::ByChance => Standing::Unlikely,
        };
        (media, standing)
    })
}

/// Pictures come before sounds, and small files before large ones.
fn leave_out_what_does_not_fit(bundle: &mut Bundle) {
    let mut files: Vec<_> = bundle.scripts().flat_map(|script| script.media.iter()).collect();
    files.sort_by_key(|media| (Media::names_sound(&media.path), media.bytes.len()));
    let (mut room, mut too_large) = (MAX_MEDIA_BYTES, BTreeSet::new());
    for media in files {
        match room.checked_sub(media.bytes.len()) {
            Some(rest) => room = rest,
            None => _ = too_large.insert(media.path.clone()),
        }
    }
    let fitted = |media: &Media| {
        if too_large.contains(&media.path) { Media::new(&media.path, []) } else { media.clone() }
    };
    for script in bundle.scripts_mut() {
        script.media = script.media.map(fitted);
    }
}

impl Contents {
    /// `bundle` is what [`of_game`] gave.
    pub fn of_game(bundle: &Bundle) -> Self {
        let mut contents = Self::default();
        let media = bundle.scripts().flat_map(|script| script.media.iter());
        let media = media.map(|media| (media.path.to_string(), media.bytes.len()));
        let theme = bundle.level.theme.iter().flat_map(CarriedTheme::in_pack);
        for (path, size) in media.chain(theme.map(|(path, bytes)| (path, bytes.len()))) {
            match size {
                0 => contents.left_out.push(path),
                size => contents.sent.push((path, size)),
            }
        }
        for script in bundle.scripts() {
            contents.sent.push((format!("{}.lua", script.stem()), script.source.len()));
            for module in
                script.modules.iter().map(|(name, source)| (format!("lib/{name}.lua"), source.len()))
            {
                if !contents.sent.contains(&module) {
                    contents.sent.push(module);
                }
            }
        }
        contents
    }
}

//! Makes a pack from a collection of Sokoban rooms.

use std::path::Path;

use super::own_pack::{file_stem, supporting_files};
use crate::content::{Files, MANIFEST_NAME, MAX_PACK_FILES, Pack, uid_from};
use crate::problem::Problem;
use crate::replay::GameFile;
use crate::replay::rooms::{Collection, ListedRoom, Warehouse};

/// The pack's other files need some of its room.
const MAX_ROOMS: usize = MAX_PACK_FILES - 100;
const MAX_FAULTS: usize = 20;
const MAX_DESCRIPTION_CHARS: usize = 300;

pub struct RoomPack {
    pub pack: Pack,
    pub name: String,
    pub rooms: usize,
    /// A warning for each room that Lianlian cannot play.
    pub left_out: Vec<Problem>,
}

impl RoomPack {
    /// Fails if any room is malformed, since that may mean that the whole file is misread.
    pub fn of(file: &GameFile) -> Result<Self, Vec<Problem>> {
        let fail = |problem| vec![file.blame(problem)];
        let collection = file.rooms().ok_or_else(|| fail(Problem::said("xsb.none", &[])))?;
        let count = collection.rooms.len();
        if count > MAX_ROOMS {
            return Err(fail(Problem::said("xsb.too_many", &[&count, &MAX_ROOMS])));
        }
        let faults = collection.rooms.iter().filter_map(|listed| listed.room.clone().err());
        let mut left_out: Vec<_> = faults.map(|problem| file.blame(problem)).collect();
        if left_out.iter().any(Problem::is_error) || left_out.len() == count {
            left_out.sort_by_key(|problem| !problem.is_error());
            return Err(left_out.into_iter().take(MAX_FAULTS).map(Problem::into_error).collect());
        }

        let only_title = match &collection.rooms[..] {
            [ListedRoom { room: Ok(room), .. }] => Some(room.title.clone()).filter(|title| !title.is_empty()),
            _ => None,
        };
        let stem =
            file.name().and_then(|name| Some(Path::new(name).file_stem()?.to_string_lossy().into_owned()));
        let name = collection.title.clone().or(only_title).or(stem).unwrap_or_else(|| "Sokoban".into());
        let mut files = supporting_files(&Warehouse::model());
        files.extend(level_files(collection));
        files.push((MANIFEST_NAME.into(), manifest(collection, &name).into()));
        if !collection.preface.is_empty() {
            files.push(("README.txt".into(), (collection.preface.join("\n") + "\n").into()));
        }
        let id = file_stem(&name);
        let pack = Pack { id: id.clone(), builtin: false, files: Files::in_memory(id, files) };
        Ok(Self { pack, name, rooms: count - left_out.len(), left_out })
    }
}

/// Each room keeps the number that it has in the collection. Its notes become comments.
fn level_files(collection: &Collection) -> impl Iterator<Item = (String, Vec<u8>)> {
    let digits = collection.rooms.len().to_string().len().max(3);
    (1_usize..).zip(&collection.rooms).filter_map(move |(number, listed)| {
        let mut room = listed.room.clone().ok()?;
        if room.title.is_empty() && collection.rooms.len() > 1 {
            room.title = number.to_string();
        }
        let notes = listed.notes.iter().filter(|note| **note != room.title);
        let comments: String = notes.map(|note| format!("-- {note}\n")).collect();
        Some((format!("{number:0digits$}.lua"), (comments + &room.source()).into()))
    })
}

fn manifest(collection: &Collection, name: &str) -> String {
    let is_credit = |line: &str| {
        collection.author.as_deref().into_iter().chain([name]).any(|credit| line.ends_with(credit))
    };
    let about: Vec<_> =
        collection.preface.iter().filter(|line| !is_credit(line)).map(String::as_str).collect();
    let mut description = about.join(" ");
    if let Some((cut, _)) = description.char_indices().nth(MAX_DESCRIPTION_CHARS) {
        description.replace_range(cut.., "…");
    }
    let field = |(key, value): (&str, Option<&str>)| {
        let value = ron::to_string(value.filter(|value| !value.is_empty())?).ok()?;
        Some(format!("    {key}: {value},\n"))
    };
    // The same rooms are the same pack, however their file was saved.
    let layouts = collection.rooms.iter().flat_map(|listed| &listed.room).flat_map(Warehouse::layout);
    let uid = uid_from(layouts.collect::<Vec<_>>().join("\n").as_bytes());
    let fields = [
        ("uid", Some(uid.as_str())),
        ("name", Some(name)),
        ("description", Some(&description)),
        ("author", collection.author.as_deref()),
    ];
    format!("(\n    format: 1,\n{})\n", fields.into_iter().filter_map(field).collect::<String>())
}

//! The rooms that the player has been to. Each has a file, which holds the token for the player's seat.

use std::path::Path;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::content::{Home, MIB, SavedFile, io_problem, read_bytes};
use crate::host::storage;
use crate::problem::Problem;
use crate::text::Text;
use crate::wire::{Link, Token};

pub(super) const FOLDER: &str = "rooms";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptRoom {
    #[serde(serialize_with = "write_link", deserialize_with = "read_link")]
    pub link: Link,
    #[serde(serialize_with = "write_token")]
    pub token: Token,
    /// Of its level. It is empty until the server has answered.
    pub name: Text,
    pub part: Part,
    /// When the player was last there, in Unix seconds.
    pub visited: i64,
    /// The number of the last game there whose replay has been saved.
    pub saved_game: u32,
}

fn write_link<S: Serializer>(link: &Link, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(link)
}

fn read_link<'de, D: Deserializer<'de>>(input: D) -> Result<Link, D::Error> {
    Link::find(&String::deserialize(input)?).ok_or_else(|| D::Error::custom("this is not a room's link"))
}

fn write_token<S: Serializer>(token: &Token, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(token.revealed())
}

/// What the player was in a room when last there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The server has not answered yet.
    Arriving,
    Player,
    Spectator,
    /// A player whose game has ended.
    Finished,
}

#[derive(Serialize, Deserialize)]
struct RoomFile {
    format: u32,
    room: Option<KeptRoom>,
}

impl Default for RoomFile {
    fn default() -> Self {
        Self { format: FORMAT, room: None }
    }
}

impl KeptRoom {
    pub fn new(link: Link, token: Token, now: i64) -> Self {
        Self { link, token, name: Text::default(), part: Part::Arriving, visited: now, saved_game: 0 }
    }

    /// Keeps this one unless the room has a file already, and returns the one that is kept. So two windows
    /// that open a link at once take one seat.
    pub fn keep_first(self, home: &Home) -> Result<Self, Problem> {
        let mut kept = self;
        file(home, &kept.link).update(|file: &mut RoomFile| match &file.room {
            Some(first) if first.link == kept.link => kept = first.clone(),
            _ => file.room = Some(kept.clone()),
        })?;
        Ok(kept)
    }

    pub fn save(&self, home: &Home) -> Result<(), Problem> {
        file(home, &self.link).update(|file: &mut RoomFile| file.room = Some(self.clone()))
    }

    /// The seat, if it has one, cannot be taken again.
    pub fn forget(&self, home: &Home) -> Result<(), Problem> {
        let path = file(home, &self.link).path;
        storage::remove_file(&path)
            .map_err(|error| io_problem("cannot remove this", &error).in_file(path.display()))
    }
}

pub fn find(home: &Home, link: &Link) -> Option<KeptRoom> {
    read(&file(home, link).path).filter(|room| room.link == *link)
}

/// The last that was visited comes first.
pub fn all(home: &Home) -> Vec<KeptRoom> {
    let mut paths = storage::list(&home.file(FOLDER)).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
    let mut rooms: Vec<_> = paths
        .iter()
        .filter_map(|path| read(path).filter(|room| file(home, &room.link).path == *path))
        .collect();
    rooms.sort_by_key(|room| std::cmp::Reverse(room.visited));
    rooms
}

/// A damaged file is only set aside when its room is next opened.
fn read(path: &Path) -> Option<KeptRoom> {
    let bytes = read_bytes(path, MIB, "file").ok()?;
    SavedFile { path: path.into(), format: FORMAT }.parse::<RoomFile>(&bytes).ok()?.room
}

/// It is named after the whole link, so that no other server can ask for a room's token by using its id.
fn file(home: &Home, link: &Link) -> SavedFile {
    let hash = Sha256::digest(link.to_string());
    let name = format!("{}.ron", hash[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    SavedFile { path: home.file(FOLDER).join(name), format: FORMAT }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{read_text, write_atomic};

    fn arriving(home: &Home, server: &str) -> KeptRoom {
        let link = Link::find(&format!("{server}/r/abcdefghijkmnpqr")).unwrap();
        KeptRoom::new(link, Token::random(), 0).keep_first(home).unwrap()
    }

    #[test]
    fn a_room_keeps_its_first_token_and_no_other_server_gets_that() {
        let home = Home::in_memory();
        let [first, again, other] = ["http://127.0.0.1:1", "http://127.0.0.1:1", "http://127.0.0.1:2"]
            .map(|server| arriving(&home, server));
        assert!(first.token == again.token && first.token != other.token);
        other.forget(&home).unwrap();
        assert_eq!(all(&home), [first]);
    }

    #[test]
    fn a_file_that_an_editor_has_saved_again_still_gives_its_seat() {
        let home = Home::in_memory();
        let room = arriving(&home, "http://127.0.0.1:1");
        let path = file(&home, &room.link).path;
        write_atomic(
            &path,
            format!("\u{feff}{}", read_text(&path, MIB, "file").unwrap().replace('\n', "\r\n")),
        )
        .unwrap();
        assert_eq!(find(&home, &room.link), Some(room));
    }
}

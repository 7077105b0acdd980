//! The text of what a server sends. A frame is a JSON list of messages, and leaves out what the connection
//! has carried before: a picture is sent once, and a board as the squares that have changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::to_client::ToClient;
use crate::model::{Album, Board, Cell, Square};

#[derive(Serialize, Deserialize)]
struct Item {
    message: ToClient,
    /// With these, the board in the message is only a stand-in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    squares: Option<Vec<(Cell, Square)>>,
}

/// One end of one connection.
#[derive(Default)]
pub struct Codec {
    album: Album,
    /// The last that was carried of each of the room's boards.
    boards: BTreeMap<usize, Board>,
}

impl Codec {
    pub fn write(&mut self, messages: Vec<ToClient>) -> String {
        let items: Vec<_> = messages.into_iter().map(|message| self.shorten(message)).collect();
        self.album.open_for(|| serde_json::to_string(&items)).expect("messages are plain data")
    }

    /// After an error, the connection is of no more use.
    pub fn read(&mut self, frame: &str) -> Result<Vec<ToClient>, String> {
        let items: Vec<Item> =
            self.album.open_for(|| serde_json::from_str(frame)).map_err(|error| error.to_string())?;
        items.into_iter().map(|item| self.complete(item)).collect()
    }

    fn shorten(&mut self, mut message: ToClient) -> Item {
        let squares = message.changed_board().and_then(|(which, board)| {
            let squares = board.changes_from(&self.boards.insert(which, board.clone())?)?;
            *board = Board::stand_in().clone();
            Some(squares)
        });
        Item { message, squares }
    }

    fn complete(&mut self, Item { mut message, squares }: Item) -> Result<ToClient, String> {
        if let Some((which, board)) = message.changed_board() {
            if let Some(squares) = squares {
                *board = changed(
                    self.boards.get(&which).ok_or("a board was changed before it was sent")?,
                    squares,
                );
            }
            self.boards.insert(which, board.clone());
        }
        Ok(message)
    }
}

fn changed(before: &Board, squares: Vec<(Cell, Square)>) -> Board {
    let mut board = before.clone();
    for (cell, square) in squares {
        board.replace(cell, square);
    }
    board
}

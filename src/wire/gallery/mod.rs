//! What a client and a server say about short links, the gallery and scores.
//!
//! Reading is a GET. All that changes something, or shows what only an owner may see, is a signed [`Order`].

mod card;
mod order;
mod refusal;
mod rules_id;
mod scores;

pub use self::card::{About, Browsing, Card, CardPage, Kind, Listing, PAGE_CARDS, Remix, Sorting};
pub use self::order::{Key, MAX_REASON_CHARS, MAX_UPLOAD_BYTES, Opened, Order, Owner};
pub use self::refusal::Refusal;
pub use self::rules_id::{RulesId, TableId, digest};
pub use self::scores::{
    Entered, MAX_PAGE_ROWS, Row, RowQuery, Scoreboard, Standings, Subject, Table, TableAbout,
};

/// Under a server's address: the listing for a GET, and orders for a POST.
pub const GALLERY_PATH: &str = "api/gallery";

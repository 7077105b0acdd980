//! Asking a server about short links, the gallery and scores. A command waits for the answer, and a screen
//! looks for it in each frame.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;

use crate::content::too_large;
use crate::host::Jobs;
use crate::host::net::{Fetch, Fetched, Request};
use crate::problem::Problem;
use crate::replay::Replay;
use crate::wire::gallery::{
    Browsing, Card, CardPage, Entered, GALLERY_PATH, Key, MAX_UPLOAD_BYTES, Order, Refusal, RowQuery,
    Scoreboard, Sorting, Standings,
};
use crate::wire::{Id, Link, ServerUrl};

pub type Answer<T> = Result<T, Vec<Problem>>;

/// A request that has not been sent yet.
pub struct Call<T> {
    request: Result<Request, Problem>,
    reader: Reader<T>,
}

struct Reader<T> {
    server: ServerUrl,
    read: fn(&ServerUrl, Fetched) -> Result<T, Problem>,
}

impl<T> Reader<T> {
    fn answer(&self, fetched: Fetched) -> Answer<T> {
        let failed = fetched.as_ref().ok().filter(|response| response.status >= 400);
        let refusal = failed.and_then(|response| serde_json::from_slice::<Refusal>(&response.body).ok());
        match refusal.map(Vec::<Problem>::from).filter(|problems| !problems.is_empty()) {
            Some(problems) => Err(problems),
            None => (self.read)(&self.server, fetched).map_err(|problem| vec![problem]),
        }
    }
}

impl<T> Call<T> {
    #[cfg(not(target_family = "wasm"))]
    pub fn send(self) -> Answer<T> {
        self.reader.answer(self.request.map_err(|problem| vec![problem])?.send())
    }

    pub fn start(self, jobs: &Jobs) -> Pending<T> {
        Pending {
            fetch: self.request.map(|request| Fetch::start(request, jobs)).map_err(Some),
            reader: self.reader,
        }
    }
}

/// A request that is under way.
pub struct Pending<T> {
    fetch: Result<Fetch, Option<Problem>>,
    reader: Reader<T>,
}

impl<T> Pending<T> {
    /// It gives the answer once.
    pub fn take(&mut self) -> Option<Answer<T>> {
        match &mut self.fetch {
            Ok(fetch) => Some(self.reader.answer(fetch.take()?)),
            Err(unsent) => Some(Err(vec![unsent.take()?])),
        }
    }
}

fn json<T: DeserializeOwned>(server: &ServerUrl, request: Result<Request, Problem>) -> Call<T> {
    Call { request, reader: Reader { server: server.clone(), read: ServerUrl::json_of } }
}

fn bytes(link: &Link, part: &str) -> Call<Vec<u8>> {
    let reader = Reader { server: link.server.clone(), read: ServerUrl::body_of };
    Call { request: Ok(Request::get(link.part(part))), reader }
}

pub fn browse(server: &ServerUrl, Browsing { sort, search, page }: &Browsing) -> Call<CardPage> {
    let sort = if *sort == Sorting::New { "new" } else { "played" };
    let search = utf8_percent_encode(search, NON_ALPHANUMERIC);
    json(
        server,
        Ok(Request::get(server.at(&format!("{GALLERY_PATH}?sort={sort}&page={page}&search={search}")))),
    )
}

pub fn card(link: &Link) -> Call<Card> {
    json(&link.server, Ok(Request::get(link.part("card"))))
}

/// A replay's RON, or a pack's zip. `None` is the newest version.
pub fn file(link: &Link, version: Option<u32>) -> Call<Vec<u8>> {
    bytes(link, &version.map_or_else(|| "file".into(), |version| format!("file?version={version}")))
}

/// A PNG. The version only keeps a browser from showing the last one's.
pub fn picture(link: &Link, version: u32) -> Call<Vec<u8>> {
    bytes(link, &format!("picture.png?version={version}"))
}

/// The replay of a room whose game is over.
pub fn room_replay(link: &Link) -> Call<Vec<u8>> {
    bytes(link, "replay")
}

/// With `keys`, it has the mistakes if one of them has shared the subject.
pub fn standings(board: &Scoreboard, query: &RowQuery, keys: &[Key]) -> Call<Standings> {
    if !keys.is_empty() {
        let order = Order::Results { subject: board.subject.clone(), query: query.clone() };
        return Signer { server: board.server.clone(), keys: keys.into() }.order(&order, &[]);
    }
    let RowQuery { table, assisted, from, count } = query;
    let table =
        table.as_ref().map(|table| format!("&table={}", utf8_percent_encode(&table.0, NON_ALPHANUMERIC)));
    let address = format!("{board}/scores?assisted={assisted}&from={from}&count={count}");
    json(&board.server, Ok(Request::get(address + &table.unwrap_or_default())))
}

/// Makes the requests that a player signs.
pub struct Signer {
    pub server: ServerUrl,
    pub keys: Vec<Key>,
}

/// Something to be stored under a short link.
#[derive(Clone)]
pub struct Upload {
    order: Order,
    file: Vec<u8>,
}

impl Upload {
    /// `replay` is ready to be sent to others.
    pub fn replay(replay: &Replay) -> Self {
        Self { order: Order::ShareReplay, file: replay.to_ron().into() }
    }

    /// Whoever opens it plays its deal, and races its moves if it has any.
    pub fn level(replay: &Replay) -> Self {
        Self { order: Order::ShareLevel, file: replay.to_ron().into() }
    }

    pub fn pack(stem: &str, zip: &[u8]) -> Self {
        Self { order: Order::SharePack { stem: stem.into() }, file: zip.into() }
    }

    /// Puts the pack in the gallery, or updates it there.
    pub fn published(stem: &str, zip: &[u8], remix_of: Option<Id>) -> Self {
        Self { order: Order::Publish { stem: stem.into(), remix_of }, file: zip.into() }
    }
}

impl Signer {
    fn order<T: DeserializeOwned>(&self, order: &Order, file: &[u8]) -> Call<T> {
        let request = (file.len() <= MAX_UPLOAD_BYTES)
            .then(|| Request::post(self.server.at(GALLERY_PATH), order.signed(&self.keys, file)));
        json(&self.server, request.ok_or_else(|| too_large("upload", MAX_UPLOAD_BYTES as u64)))
    }

    pub fn upload(&self, upload: &Upload) -> Call<Card> {
        self.order(&upload.order, &upload.file)
    }

    /// The mistakes that the replay's file notes go along. `assisted` is for help that the replay does not show.
    pub fn enter(&self, board: &Scoreboard, replay: &Replay, name: &str, assisted: bool) -> Call<Entered> {
        let (subject, mistakes) = (board.subject.clone(), replay.mistakes());
        self.order(
            &Order::Enter { subject, name: name.into(), assisted, mistakes },
            replay.to_ron().as_bytes(),
        )
    }

    pub fn take_down(&self, id: &Id) -> Call<()> {
        self.order(&Order::TakeDown { id: id.clone() }, &[])
    }

    pub fn report(&self, id: &Id, reason: &str) -> Call<()> {
        self.order(&Order::Report { id: id.clone(), reason: reason.into() }, &[])
    }

    pub fn mine(&self, page: u16) -> Call<CardPage> {
        self.order(&Order::Mine { page }, &[])
    }
}

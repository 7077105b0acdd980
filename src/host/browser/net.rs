//! HTTP and WebSockets, which the page carries out. The types are those of `host::desktop::net`, which
//! describes them. The page's side is in web/src/net.js.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};

use super::jobs::Jobs;
use super::page::{self, send};
use crate::host::exchange::{Fetched, Request, Response, SocketEvent};

/// A response, or a message on a socket, which has no status. The error ends the exchange.
type Arrival = Result<Response, String>;

thread_local! {
    /// By the id of the exchange.
    static ARRIVALS: RefCell<HashMap<u32, VecDeque<Arrival>>> = RefCell::default();
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

/// Takes what the page has received. An exchange that has been dropped gets nothing.
pub fn note_arrival(id: u32, arrival: Arrival) {
    ARRIVALS.with_borrow_mut(|all| all.get_mut(&id).map(|arrivals| arrivals.push_back(arrival)));
}

/// A request or a socket, until it is dropped.
struct Exchange {
    id: u32,
}

impl Exchange {
    fn new() -> Self {
        let id = LAST_ID.get() + 1;
        LAST_ID.set(id);
        ARRIVALS.with_borrow_mut(|all| all.insert(id, VecDeque::new()));
        Self { id }
    }

    fn next_arrival(&mut self) -> Option<Arrival> {
        ARRIVALS.with_borrow_mut(|all| all.get_mut(&self.id)?.pop_front())
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        ARRIVALS.with_borrow_mut(|all| all.remove(&self.id));
        send(&page::Request::EndExchange { id: self.id }, &[]);
    }
}

pub struct Fetch(Exchange);

impl Fetch {
    pub fn start(Request { method, url, key, body }: Request, _: &Jobs) -> Self {
        let exchange = Exchange::new();
        let request = page::Request::Fetch { id: exchange.id, method: method.name(), url: &url, key };
        send(&request, &body);
        Self(exchange)
    }

    pub fn take(&mut self) -> Option<Fetched> {
        self.0.next_arrival()
    }
}

pub struct Socket(Exchange);

impl Socket {
    pub fn open(url: &str, _: &Jobs) -> Self {
        let exchange = Exchange::new();
        send(&page::Request::OpenSocket { id: exchange.id, url }, &[]);
        Self(exchange)
    }

    pub fn send(&self, text: String) {
        send(&page::Request::SendOnSocket { id: self.0.id }, text.as_bytes());
    }

    pub fn poll(&mut self) -> Option<SocketEvent> {
        Some(match self.0.next_arrival()? {
            Ok(message) => SocketEvent::Text(String::from_utf8_lossy(&message.body).into()),
            Err(cause) => SocketEvent::Closed(cause),
        })
    }
}

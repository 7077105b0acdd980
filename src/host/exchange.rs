//! What goes to a server and what comes back, on any platform.

/// The most that is read of one response, or of one message on a socket.
pub const MAX_RECEIVED_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
        }
    }
}

#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: String,
    /// A secret that proves who is asking. It is sent as a bearer token, which proxies do not log.
    pub key: Option<String>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn get(url: String) -> Self {
        Self { method: Method::Get, url, key: None, body: Vec::new() }
    }

    pub fn post(url: String, body: Vec<u8>) -> Self {
        Self { method: Method::Post, body, ..Self::get(url) }
    }
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

/// The error says why no response came.
pub type Fetched = Result<Response, String>;

pub enum SocketEvent {
    Text(String),
    /// With the cause. It is the last event, and may also be the first.
    Closed(String),
}

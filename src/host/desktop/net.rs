//! HTTP and WebSockets. Both trust the system's certificates, or those in `SSL_CERT_FILE`.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use ureq::tls::{RootCerts, TlsConfig};

use super::jobs::{Job, Jobs};
use crate::host::exchange::{Fetched, MAX_RECEIVED_BYTES, Request, Response, SocketEvent};
use crate::host::storage::status::without_error_number;

const CONNECTING: Duration = Duration::from_secs(10);
const WHOLE_REQUEST: Duration = Duration::from_secs(300);

static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    #[allow(deprecated, reason = "the other provider needs more than a C compiler to build on some systems")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        // Sockets go straight to the server, so requests do too.
        .proxy(None)
        .max_idle_connections(0)
        .http_status_as_error(false)
        .timeout_connect(Some(CONNECTING))
        .timeout_global(Some(WHOLE_REQUEST))
        .build()
        .into()
});

impl Request {
    /// Waits for the response. A screen uses a [`Fetch`] instead.
    pub fn send(self) -> Fetched {
        check_for_tests(&self.url)?;
        let exchange = || -> Result<Response, ureq::Error> {
            let mut request = ureq::http::Request::builder().method(self.method.name()).uri(&self.url);
            if let Some(key) = &self.key {
                request = request.header("authorization", format!("Bearer {key}"));
            }
            let mut response = AGENT.run(request.body(&self.body[..])?)?;
            let body = response.body_mut().with_config().limit(MAX_RECEIVED_BYTES as u64).read_to_vec()?;
            Ok(Response { status: response.status().as_u16(), body })
        };
        exchange().map_err(|error| plain(&error.to_string()))
    }
}

/// A request that is under way. A frame is asked for when it is done.
pub struct Fetch(Job<Fetched>);

impl Fetch {
    pub fn start(request: Request, jobs: &Jobs) -> Self {
        Self(jobs.spawn(|_| request.send()))
    }

    pub fn take(&mut self) -> Option<Fetched> {
        self.0.take()
    }
}

/// A WebSocket for text. A frame is asked for at each event, and dropping it closes it.
pub struct Socket {
    outgoing: UnboundedSender<String>,
    events: Receiver<SocketEvent>,
}

impl Socket {
    pub fn open(url: &str, jobs: &Jobs) -> Self {
        let ((outgoing, to_send), (sender, events)) = (unbounded_channel(), mpsc::channel());
        let (url, jobs) = (url.to_owned(), jobs.clone());
        std::thread::spawn(move || {
            if let Err(cause) = check_for_tests(&url) {
                return drop(sender.send(SocketEvent::Closed(cause)));
            }
            let tell = |event| {
                if sender.send(event).is_ok() {
                    jobs.wake();
                }
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ended =
                runtime.map_err(Error::Io).and_then(|runtime| runtime.block_on(carry(&url, to_send, &tell)));
            tell(SocketEvent::Closed(plain(&ended.err().unwrap_or(Error::ConnectionClosed).to_string())));
        });
        Self { outgoing, events }
    }

    /// What is sent before the socket has opened waits for that.
    pub fn send(&self, text: String) {
        self.outgoing.send(text).ok();
    }

    pub fn poll(&mut self) -> Option<SocketEvent> {
        self.events.try_recv().ok()
    }
}

async fn carry(
    url: &str,
    mut to_send: UnboundedReceiver<String>,
    tell: &impl Fn(SocketEvent),
) -> Result<(), Error> {
    let limit = Some(MAX_RECEIVED_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
    let connected = tokio::time::timeout(CONNECTING, connecting).await;
    let (mut socket, _) = connected.map_err(|_| Error::Io(std::io::ErrorKind::TimedOut.into()))??;
    loop {
        tokio::select! {
            text = to_send.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await?,
                None => return socket.close(None).await,
            },
            message = socket.next() => match message.transpose()? {
                Some(Message::Text(text)) => tell(SocketEvent::Text(text.as_str().into())),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

/// Tests that type at random may name any server, and must reach none but their own.
fn check_for_tests(url: &str) -> Result<(), String> {
    let is_loopback = url.split_once("://").is_some_and(|(_, rest)| rest.starts_with("127.0.0.1:"));
    if cfg!(test) && !is_loopback { Err("tests stay on loopback".into()) } else { Ok(()) }
}

/// The cause in an error such as "io: Connection refused (os error 111)".
fn plain(error: &str) -> String {
    let cause = error.trim_start_matches("io: ").trim_start_matches("IO error: ");
    without_error_number(cause).into()
}

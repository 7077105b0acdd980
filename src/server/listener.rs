//! Accepting connections: only so many, and none that stays silent.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{Instant, Sleep};

use super::config::Config;
use super::limits::{Permit, Tally};

/// A socket that is alive answers pings well within this, and a heavy chore is done in it.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
/// A browser opens several connections besides its socket.
const CONNECTIONS_A_SOCKET: usize = 4;

pub struct Listener {
    inner: TcpListener,
    tally: Arc<Tally>,
}

impl Listener {
    pub fn bind(config: &Config) -> io::Result<Self> {
        let socket = if config.listen.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // So that it can start again at once. On Windows this would let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(config.listen)?;
        // A proxy's connections all come from one address.
        let each = if config.is_behind_proxy { usize::MAX } else { config.limits.sockets_each };
        let tally = Tally::new(each.saturating_mul(CONNECTIONS_A_SOCKET), config.limits.connections);
        allow_many_files();
        Ok(Self { inner: socket.listen(4096)?, tally })
    }
}

/// The usual limit is 1,024 open files, and a program may raise its own.
fn allow_many_files() {
    #[cfg(unix)]
    // SAFETY: both calls are given a valid `rlimit`, and keep no pointer to it.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(1 << 16));
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}

impl axum::serve::Listener for Listener {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, peer) = axum::serve::Listener::accept(&mut self.inner).await;
            if let Ok(_permit) = self.tally.take(peer.ip().into()) {
                stream.set_nodelay(true).ok();
                let alarm = Box::pin(tokio::time::sleep(LONGEST_SILENCE));
                return (Connection { stream, has_carried: false, alarm, _permit }, peer);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.inner.local_addr()
    }
}

pub struct Connection {
    stream: TcpStream,
    /// Whether any bytes have gone either way since the alarm was set.
    has_carried: bool,
    alarm: Pin<Box<Sleep>>,
    _permit: Permit,
}

impl Connection {
    /// Passes on what the stream has done, unless it has done nothing for too long.
    fn watch<T>(&mut self, context: &mut Context, polled: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        self.has_carried |= polled.is_ready();
        while polled.is_pending() && self.alarm.as_mut().poll(context).is_ready() {
            if !std::mem::take(&mut self.has_carried) {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            self.alarm.as_mut().reset(Instant::now() + LONGEST_SILENCE);
        }
        polled
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        into: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let polled = Pin::new(&mut self.stream).poll_read(context, into);
        self.watch(context, polled)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let polled = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.watch(context, polled)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

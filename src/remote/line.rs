//! The way to a hosted room.

use crate::host::Jobs;
use crate::host::net::{Socket, SocketEvent};
use crate::wire::{Codec, Hello, Link, ToClient, ToServer};

pub enum Arrival {
    Frame(Vec<ToClient>),
    /// With the cause. Nothing more arrives until the next [`Line::connect`].
    Lost(String),
}

/// Carries one connection at a time.
pub trait Line {
    /// Drops the connection that it has, and makes a new one.
    fn connect(&mut self, hello: &Hello);

    fn send(&mut self, message: &ToServer);

    fn poll(&mut self) -> Option<Arrival>;
}

pub struct SocketLine {
    url: String,
    jobs: Jobs,
    open: Option<(Socket, Codec)>,
}

impl SocketLine {
    pub fn new(link: &Link, jobs: &Jobs) -> Self {
        Self { url: link.socket(), jobs: jobs.clone(), open: None }
    }

    fn write(&self, message: &impl serde::Serialize) {
        if let Some((socket, _)) = &self.open {
            socket.send(serde_json::to_string(message).expect("messages are plain data"));
        }
    }
}

impl Line for SocketLine {
    fn connect(&mut self, hello: &Hello) {
        self.open = Some((Socket::open(&self.url, &self.jobs), Codec::default()));
        self.write(hello);
    }

    fn send(&mut self, message: &ToServer) {
        self.write(message);
    }

    fn poll(&mut self) -> Option<Arrival> {
        let (socket, codec) = self.open.as_mut()?;
        let frame = match socket.poll()? {
            SocketEvent::Text(frame) => codec.read(&frame),
            SocketEvent::Closed(cause) => Err(cause),
        };
        self.open.take_if(|_| frame.is_err());
        Some(frame.map_or_else(Arrival::Lost, Arrival::Frame))
    }
}

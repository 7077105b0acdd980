//! A server in the test's own process, on loopback.

mod rooms;
mod stored;

use std::net::SocketAddr;

use super::{Config, Server};
use crate::wire::ServerUrl;

pub struct TestServer {
    server: Option<Server>,
    config: Config,
    _folder: tempfile::TempDir,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(SocketAddr::from(([127, 0, 0, 1], 0)), folder.path().join("data"));
        change(&mut config);
        let server = Server::start(config.clone()).unwrap();
        config.listen = server.url().to_string()["http://".len()..].parse().unwrap();
        Self { server: Some(server), config, _folder: folder }
    }

    pub fn url(&self) -> ServerUrl {
        ServerUrl::of(self.config.listen)
    }

    pub fn data(&self) -> &std::path::Path {
        &self.config.data
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    /// With the same port and data.
    pub fn restart(&mut self) {
        self.stop();
        self.server = Some(Server::start(self.config.clone()).unwrap());
    }
}

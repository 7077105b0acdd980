//! A server inside the desktop game, for the phones and computers around it.

use std::net::SocketAddr;

use super::platform::Hosting;
use crate::content::Home;
use crate::problem::Problem;
use crate::server::{Config, Server, Site};
use crate::wire::ServerUrl;

pub struct OwnServer {
    listen: SocketAddr,
    site: Site,
    running: Option<(Server, ServerUrl)>,
}

impl OwnServer {
    /// It does not listen until it is started.
    pub fn new(listen: SocketAddr, site: Site) -> Self {
        Self { listen, site, running: None }
    }
}

impl Hosting for OwnServer {
    /// The usual port keeps links to unfinished games working. If another program has it, any will do.
    fn start(&mut self, home: &Home) -> Result<ServerUrl, Problem> {
        if let Some(url) = self.url() {
            return Ok(url);
        }
        let start = |listen| {
            Server::start(Config {
                site: Some(self.site.clone()),
                ..Config::new(listen, home.file("server"))
            })
        };
        let server = start(self.listen).or_else(|_| start(SocketAddr::new(self.listen.ip(), 0)))?;
        let url = server.url();
        self.running = Some((server, url.clone()));
        Ok(url)
    }

    fn stop(&mut self) {
        self.running = None;
    }

    fn url(&self) -> Option<ServerUrl> {
        self.running.as_ref().map(|(_, url)| url.clone())
    }
}

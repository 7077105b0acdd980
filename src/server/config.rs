//! What the operator chooses.

use std::net::SocketAddr;
use std::path::PathBuf;

use super::gallery::Policy;
use super::limits::Limits;
use super::site::Site;

#[derive(Clone)]
pub struct Config {
    pub listen: SocketAddr,
    /// The folder for its databases.
    pub data: PathBuf,
    pub site: Option<Site>,
    /// Whether every request comes through a proxy, which adds the client's address to `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    pub limits: Limits,
    pub gallery: Policy,
}

impl Config {
    /// With the site that is built in, if there is one.
    pub fn new(listen: SocketAddr, data: PathBuf) -> Self {
        Self {
            listen,
            data,
            site: Site::built_in(),
            is_behind_proxy: false,
            limits: Limits::default(),
            gallery: Policy::default(),
        }
    }
}

//! What every request handler is given.

use std::sync::Arc;

use governor::DefaultKeyedRateLimiter;

use super::chores::Chores;
use super::config::Config;
use super::gallery::Gallery;
use super::limits::{Address, Tally};
use super::rooms::Rooms;
use crate::problem::Problem;

pub struct Shared {
    pub config: Config,
    pub rooms: Arc<Rooms>,
    pub gallery: Gallery,
    pub chores: Chores,
    pub sockets: Arc<Tally>,
    pub requests: Option<DefaultKeyedRateLimiter<Address>>,
}

impl Shared {
    /// Opens the databases.
    pub fn open(config: Config) -> Result<Self, Problem> {
        let limits = config.limits;
        Ok(Self {
            rooms: Rooms::open(&config.data, limits)?,
            gallery: Gallery::open(&config.data, config.gallery)?,
            chores: Chores::new(),
            sockets: Tally::new(limits.sockets_each, limits.connections),
            requests: limits.requests_each.map(DefaultKeyedRateLimiter::keyed),
            config,
        })
    }
}

//! How much a server gives to one address, and to all. `docs/hosting/server.md` lists the figures.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use governor::Quota;

use super::locking::locked;
use crate::wire::Rejection;

#[derive(Clone, Copy)]
pub struct Limits {
    /// WebSockets of one address. A whole class shares one.
    pub sockets_each: usize,
    /// Rooms of one address that were opened in the last day and whose game has not ended.
    pub rooms_each: usize,
    /// HTTP requests of one address, apart from those for the site's files.
    pub requests_each: Option<Quota>,
    /// Messages of one socket.
    pub messages_each: Option<Quota>,
    pub connections: usize,
    pub awake_rooms: usize,
    /// The size of the rooms' database past which no room is made.
    pub stored_room_bytes: u64,
    /// For all scripts together, beyond the first MiB of each.
    pub script_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            sockets_each: 200,
            rooms_each: 100,
            requests_each: Some(per_second(50, 1000)),
            messages_each: Some(per_second(50, 500)),
            connections: 30_000,
            awake_rooms: 10_000,
            stored_room_bytes: 2 << 30,
            script_bytes: 1 << 30,
        }
    }
}

impl Limits {
    /// For benchmarks, where all the load comes from one address.
    pub fn for_all_together(self) -> Self {
        Self {
            sockets_each: usize::MAX,
            rooms_each: usize::MAX,
            requests_each: None,
            messages_each: None,
            ..self
        }
    }
}

/// That many in the long run, after a first `burst`.
fn per_second(rate: u32, burst: u32) -> Quota {
    let counted = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
    Quota::per_second(counted(rate)).allow_burst(counted(burst))
}

/// Whom a limit applies to: an IPv4 address, or the IPv6 network that one home is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
            short => short,
        })
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

/// Counts what each address holds of something.
pub struct Tally {
    each: usize,
    in_all: usize,
    held: Mutex<(HashMap<Address, usize>, usize)>,
}

/// One of the things that a [`Tally`] counts, until it is dropped.
pub struct Permit(Arc<Tally>, Address);

impl Tally {
    pub fn new(each: usize, in_all: usize) -> Arc<Self> {
        Arc::new(Self { each, in_all, held: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, address: Address) -> Result<Permit, Rejection> {
        let (by_address, total) = &mut *locked(&self.held);
        if by_address.get(&address).is_some_and(|&held| held >= self.each) {
            return Err(Rejection::TooManyConnections(self.each));
        } else if *total >= self.in_all {
            return Err(Rejection::ServerFull);
        }
        *by_address.entry(address).or_default() += 1;
        *total += 1;
        Ok(Permit(Arc::clone(self), address))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let (by_address, total) = &mut *locked(&self.0.held);
        *total -= 1;
        if let Some(held) = by_address.remove(&self.1).filter(|&held| held > 1) {
            by_address.insert(self.1, held - 1);
        }
    }
}

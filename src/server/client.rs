//! Who a request is from, and what it carries.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use futures_util::StreamExt;

use super::limits::Address;
use super::shared::Shared;
use crate::wire::Rejection;

/// A client reads the response only once it has sent everything. So this much of an upload that is too large
/// is still taken in, or it would never learn why it was refused.
const MAX_DISCARDED_BYTES: usize = 64 << 20;

/// Anybody can send `X-Forwarded-For`, so only its last entry is believed, and only behind a proxy.
impl FromRequestParts<Arc<Shared>> for Address {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Rejection> {
        let header = parts.headers.get_all("x-forwarded-for").iter().next_back();
        let last_entry = header.and_then(|list| list.to_str().ok()?.rsplit(',').next());
        let forwarded = last_entry.and_then(|entry| entry.trim().parse::<IpAddr>().ok());
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        forwarded
            .filter(|_| shared.config.is_behind_proxy)
            .or(peer)
            .map(Self::from)
            .ok_or(Rejection::Unavailable)
    }
}

/// The client's [version](crate::wire::VERSION), which is in the query.
#[derive(serde::Deserialize)]
pub struct Versioned {
    #[serde(default)]
    version: u32,
}

impl Versioned {
    pub fn check(&self) -> Result<(), Rejection> {
        Rejection::check_version(self.version)
    }
}

/// Keeps no more than `limit`.
pub async fn upload(body: Body, limit: usize) -> Result<Vec<u8>, Rejection> {
    let (mut chunks, mut kept, mut received) = (body.into_data_stream(), Vec::new(), 0);
    while received <= limit + MAX_DISCARDED_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|error| Rejection::Malformed(error.to_string()))?;
        received += chunk.len();
        if received <= limit {
            kept.extend_from_slice(&chunk);
        }
    }
    if received <= limit { Ok(kept) } else { Err(Rejection::TooManyBytes(limit)) }
}

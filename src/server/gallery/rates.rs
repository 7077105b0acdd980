//! How much one address may upload. `docs/hosting/server.md` lists the figures.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::http::StatusCode;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::failure::Failure;
use crate::problem::Problem;
use crate::server::limits::{Address, Permit, Tally};
use crate::wire::Rejection;

/// Orders that are being read or checked. Each may hold a whole upload in memory.
const UNDER_WAY_EACH: usize = 48;
const UNDER_WAY_IN_ALL: usize = 128;

/// For one address, in an hour. A whole class shares one.
#[derive(Clone, Copy)]
pub struct UploadLimits {
    pub uploads: u32,
    /// Each of these is checked, which takes far longer than verifying a replay.
    pub packs: u32,
    pub mebibytes: u32,
}

impl Default for UploadLimits {
    fn default() -> Self {
        Self { uploads: 1000, packs: 100, mebibytes: 256 }
    }
}

struct Hourly {
    limit: u32,
    message: &'static str,
    rate: DefaultKeyedRateLimiter<Address>,
}

impl Hourly {
    /// `unit` of what is spent make one of what `limit` counts.
    fn new(limit: u32, unit: u32, message: &'static str) -> Self {
        let quota = Quota::per_hour(NonZeroU32::new(limit.saturating_mul(unit)).unwrap_or(NonZeroU32::MIN));
        Self { limit, message, rate: DefaultKeyedRateLimiter::keyed(quota) }
    }

    fn spend(&self, address: Address, amount: usize) -> Result<(), Failure> {
        self.rate.retain_recent();
        match NonZeroU32::new(amount as u32).map(|amount| self.rate.check_key_n(&address, amount)) {
            None | Some(Ok(Ok(()))) => Ok(()),
            Some(_) => {
                let problem = Problem::said(self.message, &[&self.limit]);
                Err(Failure::Refused(StatusCode::TOO_MANY_REQUESTS, vec![problem]))
            }
        }
    }
}

pub struct Rates {
    under_way: Arc<Tally>,
    /// Uploads, packs and kibibytes.
    hourly: Option<[Hourly; 3]>,
}

impl Rates {
    pub fn new(limits: Option<UploadLimits>) -> Self {
        let hourly = limits.map(|limits| {
            [
                Hourly::new(limits.uploads, 1, "uploads.too_many"),
                Hourly::new(limits.packs, 1, "uploads.too_many_packs"),
                Hourly::new(limits.mebibytes, 1024, "uploads.too_much"),
            ]
        });
        let each = if limits.is_some() { UNDER_WAY_EACH } else { usize::MAX };
        Self { under_way: Tally::new(each, UNDER_WAY_IN_ALL), hourly }
    }

    pub fn begin(&self, address: Address) -> Result<Permit, Rejection> {
        self.under_way.take(address).map_err(|_| Rejection::TooFast)
    }

    pub fn spend(&self, address: Address, bytes: usize, is_pack: bool) -> Result<(), Failure> {
        let amounts = [1, is_pack.into(), bytes.div_ceil(1024)];
        self.hourly
            .iter()
            .flatten()
            .zip(amounts)
            .try_for_each(|(hourly, amount)| hourly.spend(address, amount))
    }
}

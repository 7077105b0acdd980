//! Remembers a deal whose secrets have been seen, since another game on it is assisted.

use crate::app::context::Context;
use crate::library::seen_deals;
use crate::play::Launch;
use crate::play::session::Session;
use crate::replay::Origin;

#[derive(Default)]
pub struct Secrets {
    are_seen: bool,
}

impl Secrets {
    pub fn follow(&mut self, session: &Session, context: &mut Context) {
        if session.has_shown_secrets() && !std::mem::replace(&mut self.are_seen, true) {
            context.warn_if_failed(seen_deals::add(&context.home, session.setup()));
        }
    }
}

/// The origin to record. A new game on a deal whose secrets are known is assisted.
pub fn origin_of(launch: &Launch, context: &Context) -> Origin {
    let is_known = || launch.resumes.is_none() && seen_deals::contains(&context.home, launch.setup());
    match launch.origin {
        Origin::Played if is_known() => Origin::Assisted,
        // This origin is assisted too, and like practice it earns nothing.
        Origin::Practice if is_known() => Origin::TakenOver,
        origin => origin,
    }
}

//! What waits to be sent to one guest. It is bounded, so a guest that never reads costs only so much.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::wire::Rejection;

/// A frame is still added while less than this waits, so the first, with all the pictures, always fits.
const MAX_WAITING_BYTES: usize = 1 << 20;
/// Added to the count of an outbox that has overflowed, so that it never takes another frame.
const SHUT: usize = usize::MAX / 2;

pub enum Post {
    Frame(String),
    /// Ends the connection.
    Last(Rejection),
}

#[derive(Clone)]
pub struct Outbox {
    posts: UnboundedSender<Post>,
    waiting_bytes: Arc<AtomicUsize>,
}

pub struct Inbox {
    posts: UnboundedReceiver<Post>,
    waiting_bytes: Arc<AtomicUsize>,
}

pub fn pair() -> (Outbox, Inbox) {
    let ((sender, receiver), waiting_bytes) = (unbounded_channel(), Arc::<AtomicUsize>::default());
    (Outbox { posts: sender, waiting_bytes: waiting_bytes.clone() }, Inbox { posts: receiver, waiting_bytes })
}

impl Outbox {
    pub fn send(&self, frame: String) {
        match self.waiting_bytes.load(Relaxed) {
            ..MAX_WAITING_BYTES => {
                self.waiting_bytes.fetch_add(frame.len(), Relaxed);
                self.posts.send(Post::Frame(frame)).ok();
            }
            MAX_WAITING_BYTES..SHUT => {
                self.waiting_bytes.fetch_add(SHUT, Relaxed);
                self.close(Rejection::TooSlow);
            }
            _ => {}
        }
    }

    pub fn close(&self, why: Rejection) {
        self.posts.send(Post::Last(why)).ok();
    }
}

impl Inbox {
    /// A room that has gone with no word has failed.
    pub async fn next(&mut self) -> Post {
        let post = self.posts.recv().await.unwrap_or(Post::Last(Rejection::Unavailable));
        if let Post::Frame(frame) = &post {
            self.waiting_bytes.fetch_sub(frame.len(), Relaxed);
        }
        post
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_guest_that_does_not_read_is_cut_off_and_never_skips_a_frame() {
        let (outbox, mut inbox) = pair();
        let mut next = || inbox.next().now_or_never();
        (0..5).for_each(|_| outbox.send("x".repeat(MAX_WAITING_BYTES / 2)));
        assert!(matches!((next(), next()), (Some(Post::Frame(_)), Some(Post::Frame(_)))));
        outbox.send("late".into());
        assert!(matches!((next(), next()), (Some(Post::Last(Rejection::TooSlow)), None)));
    }
}

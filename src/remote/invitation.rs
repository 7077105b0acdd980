//! Asking a server for a room.

use std::sync::Arc;

use crate::content::Bundle;
use crate::host::net::{Fetched, Request};
use crate::level::Chosen;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};
use crate::script::quietly;
use crate::wire::{Link, NewRoom, RoomMade, ServerUrl, Target, Terms, Token};

/// A game that is ready to go to a server, with only the pictures and sounds that it needs.
pub struct Invitation {
    room: NewRoom,
}

impl Invitation {
    /// Runs the scripts, so that a mistake is told with its file and line. The options are those of `bundle`.
    pub fn new(bundle: Arc<Bundle>, host: Option<Token>) -> Result<Self, Vec<Problem>> {
        let options = bundle.options.clone();
        let referee = quietly(|| Referee::start(bundle, crate::host::random()))?;
        let replay = Replay::of(&referee, &Meta::now(Origin::Played)).ready_to_play_on();
        let scripts = Bundle { options: Chosen::new(), ..Arc::unwrap_or_clone(replay.bundle) };
        let room = NewRoom { scripts, terms: Terms { options, ..Terms::default() }, host };
        Ok(Self { room })
    }

    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.room.terms
    }

    pub fn request(&self, server: &ServerUrl) -> Request {
        let body = serde_json::to_vec(&self.room).expect("a room is plain data");
        Request::post(server.versioned("api/rooms"), body)
    }

    /// The room that the request has made.
    pub fn link(server: &ServerUrl, fetched: Fetched) -> Result<Link, Problem> {
        let RoomMade { id } = server.json_of(fetched)?;
        Ok(Link { server: server.clone(), target: Target::Room, id })
    }
}

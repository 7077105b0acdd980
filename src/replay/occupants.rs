//! A replay's occupants, which are written as a tuple of two to six.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserializer, Serializer};

use super::meta::Occupant;
use crate::model::MAX_PLAYERS;

pub fn two_people() -> Vec<Occupant> {
    vec![Occupant::Human; 2]
}

pub fn serialize<S: Serializer>(players: &[Occupant], out: S) -> Result<S::Ok, S::Error> {
    let mut tuple = out.serialize_tuple(players.len())?;
    players.iter().try_for_each(|player| tuple.serialize_element(player))?;
    tuple.end()
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Occupant>, D::Error> {
    input.deserialize_tuple(MAX_PLAYERS, Reader)
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Vec<Occupant>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "from 2 to {MAX_PLAYERS} players")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Self::Value, A::Error> {
        let players: Vec<_> =
            std::iter::from_fn(|| tuple.next_element().transpose()).collect::<Result<_, _>>()?;
        if (2..=MAX_PLAYERS).contains(&players.len()) {
            Ok(players)
        } else {
            Err(A::Error::invalid_length(players.len(), &self))
        }
    }
}

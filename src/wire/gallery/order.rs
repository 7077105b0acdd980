//! Signed requests. There are no accounts: whatever is uploaded belongs to the key that signed for it.
//!
//! A key is never sent, so no server can act in a player's name on another. The body of a request is a line
//! of signatures, a line with the order, and then any file. Each signature covers all after the first line.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use ed25519_compact::{KeyPair, PublicKey, Seed, Signature};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::scores::{RowQuery, Subject};
use crate::host;
use crate::model::Mistake;
use crate::wire::rejection::Rejection;
use crate::wire::secret::Id;

/// Of a replay or a zip.
pub const MAX_UPLOAD_BYTES: usize = 8 << 20;
pub const MAX_REASON_CHARS: usize = 300;
/// A player has one key for each folder that they have uploaded from and then merged.
const MAX_KEYS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    /// These five come with a file. The first four are answered with a card.
    ShareReplay,
    ShareLevel,
    SharePack {
        stem: String,
    },
    Publish {
        stem: String,
        remix_of: Option<Id>,
    },
    Enter {
        subject: Subject,
        name: String,
        /// Help that the replay does not show.
        assisted: bool,
        mistakes: Vec<Mistake>,
    },
    TakeDown {
        id: Id,
    },
    Report {
        id: Id,
        reason: String,
    },
    /// The cards of all that the keys own, the newest first.
    Mine {
        page: u16,
    },
    /// As the public table, with the mistakes if a key owns the subject.
    Results {
        subject: Subject,
        query: RowQuery,
    },
}

/// A secret Ed25519 key.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key([u8; Seed::BYTES]);

impl Key {
    pub fn random() -> Self {
        Self(std::array::from_fn(|_| host::random() as u8))
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = BASE64.decode(text).ok().and_then(|bytes| <[u8; Seed::BYTES]>::try_from(bytes).ok());
        bytes.filter(|bytes| *bytes != [0; Seed::BYTES]).map(Self).ok_or("a key is 32 random bytes in base64")
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        BASE64.encode(key.0)
    }
}

/// The public half of a key, in base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Owner(pub String);

/// An order whose signatures are sound.
pub struct Opened {
    /// Never empty. What is new belongs to the first.
    pub owners: Vec<Owner>,
    pub order: Order,
    pub file: Vec<u8>,
}

impl Order {
    /// The body of the request.
    pub fn signed(&self, keys: &[Key], file: &[u8]) -> Vec<u8> {
        let content = [&json_line(self), file].concat();
        let message = message_for(&content);
        let sign = |key: &Key| {
            let pair = KeyPair::from_seed(Seed::new(key.0));
            (BASE64.encode(*pair.pk), BASE64.encode(*pair.sk.sign(&message, None)))
        };
        [json_line(&Vec::from_iter(keys.iter().take(MAX_KEYS).map(sign))), content].concat()
    }

    pub fn open(body: &[u8]) -> Result<Opened, Rejection> {
        let (signatures, content): (Vec<(String, String)>, _) = first_line(body)?;
        let message = message_for(content);
        let signer = |(key, signature): &(String, String)| {
            let key = PublicKey::from_slice(&BASE64.decode(key).ok()?).ok()?;
            let signature = Signature::from_slice(&BASE64.decode(signature).ok()?).ok()?;
            key.verify(&message, &signature).ok().map(|()| Owner(BASE64.encode(*key)))
        };
        let owners: Option<Vec<_>> = signatures.iter().take(MAX_KEYS).map(signer).collect();
        let owners = owners.filter(|owners| !owners.is_empty());
        let owners = owners.ok_or_else(|| Rejection::Malformed("its signature is not sound".into()))?;
        let (order, file) = first_line(content)?;
        if file.len() > MAX_UPLOAD_BYTES {
            return Err(Rejection::TooManyBytes(MAX_UPLOAD_BYTES));
        }
        Ok(Opened { owners, order, file: file.into() })
    }
}

fn message_for(content: &[u8]) -> Vec<u8> {
    [&b"lianlian order\n"[..], &Sha256::digest(content)].concat()
}

fn json_line(value: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string(value).expect("plain data can be written") + "\n").into()
}

fn first_line<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Rejection> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let value = serde_json::from_slice(parts.next().unwrap_or_default());
    Ok((value.map_err(|error| Rejection::Malformed(error.to_string()))?, parts.next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_names_its_signers_and_holds_no_key() {
        let keys = [Key::random(), Key::random()];
        let body = Order::ShareLevel.signed(&keys, b"a\nb");
        let opened = Order::open(&body).unwrap();
        assert_eq!(
            (opened.order, &opened.file[..], opened.owners.len()),
            (Order::ShareLevel, &b"a\nb"[..], 2)
        );
        assert_eq!(
            Order::open(&Order::Mine { page: 1 }.signed(&keys[1..], b"")).unwrap().owners[0],
            opened.owners[1]
        );
        assert!(!String::from_utf8(body).unwrap().contains(&String::from(keys[0].clone())));
    }

    #[test]
    fn an_order_that_was_changed_or_is_unsigned_is_rejected() {
        let body = String::from_utf8(Order::ShareLevel.signed(&[Key::random()], b"file")).unwrap();
        let unsigned = String::from_utf8(Order::ShareLevel.signed(&[], b"file")).unwrap();
        for body in [body.replace("share_level", "share_replay"), body + "!", unsigned, String::new()] {
            assert!(matches!(Order::open(body.as_bytes()), Err(Rejection::Malformed(_))), "{body}");
        }
    }

    #[test]
    fn the_limit_on_a_file_holds_from_both_sides() {
        let opens = |size| Order::open(&Order::ShareReplay.signed(&[Key::random()], &vec![0; size])).is_ok();
        assert_eq!([MAX_UPLOAD_BYTES, MAX_UPLOAD_BYTES + 1].map(opens), [true, false]);
    }
}

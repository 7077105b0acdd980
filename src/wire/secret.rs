//! Names that cannot be guessed.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Letters and digits that are not mistaken for each other. Each stands for five bits.
const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

fn random_word(length: usize) -> String {
    (0..length).map(|_| char::from(ALPHABET[(crate::host::random() % 32) as usize])).collect()
}

fn is_word(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|letter| ALPHABET.contains(&letter))
}

/// Names something on a server, in 80 random bits. Whoever has its link knows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl Id {
    pub const LENGTH: usize = 16;

    pub fn random() -> Self {
        Self(random_word(Self::LENGTH))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(mut text: String) -> Result<Self, Self::Error> {
        text.make_ascii_lowercase();
        if is_word(&text, Self::LENGTH) { Ok(Self(text)) } else { Err("an id has 16 letters and digits") }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Proves who a client is, in 160 random bits. The client makes it up, so that it can ask for a seat again
/// when it has not heard the answer.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    const LENGTH: usize = 32;

    pub fn random() -> Self {
        Self(random_word(Self::LENGTH))
    }

    pub fn revealed(&self) -> &str {
        &self.0
    }

    /// What a server keeps in its place.
    pub fn fingerprint(&self) -> String {
        Sha256::digest(&self.0).iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if is_word(&text, Self::LENGTH) { Ok(Self(text)) } else { Err("a token has 32 letters and digits") }
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Token")
    }
}

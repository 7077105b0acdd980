use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_ID_BYTES: usize = 24;

/// The `id` of a button: one word of up to 24 bytes. It is stored in place so that an action can be copied.
///
/// ```
/// let id: lianlian::ButtonId = "zap".parse()?;
/// assert_eq!(id.as_str(), "zap");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ButtonId([u8; MAX_ID_BYTES]);

impl ButtonId {
    pub(super) const MAX_BYTES: usize = MAX_ID_BYTES;

    /// From a word that is known to be one, followed by zeros.
    pub(super) fn of_padded(bytes: [u8; MAX_ID_BYTES]) -> Self {
        Self(bytes)
    }

    /// The id as the script wrote it.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(MAX_ID_BYTES);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

impl FromStr for ButtonId {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let is_word = id.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        if !is_word || !(1..=MAX_ID_BYTES).contains(&id.len()) {
            return Err(format!(
                "a button's `id` is one word of letters, digits, `_` and `-`, within the limit of {MAX_ID_BYTES} bytes"
            ));
        }
        let mut bytes = [0; MAX_ID_BYTES];
        bytes[..id.len()].copy_from_slice(id.as_bytes());
        Ok(Self(bytes))
    }
}

impl TryFrom<String> for ButtonId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        id.parse()
    }
}

impl From<ButtonId> for String {
    fn from(id: ButtonId) -> Self {
        id.as_str().into()
    }
}

impl fmt::Display for ButtonId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl fmt::Debug for ButtonId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.as_str())
    }
}

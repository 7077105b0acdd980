//! The address of a server, and of something on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::VERSION;
use super::secret::Id;
use crate::problem::Problem;

const SCHEMES: [&str; 2] = ["https://", "http://"];

/// Begins with `http://` or `https://`, and does not end with a slash. It may have a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ServerUrl(String);

impl ServerUrl {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = text.trim().trim_end_matches('/');
        let has_scheme =
            |scheme: &&str| text.get(..scheme.len()).is_some_and(|it| it.eq_ignore_ascii_case(scheme));
        let parts = SCHEMES.into_iter().find(has_scheme).map(|scheme| (scheme, &text[scheme.len()..]));
        match parts {
            Some((scheme, rest))
                if !rest.is_empty() && !rest.starts_with('/') && rest.chars().all(is_in_address) =>
            {
                Ok(Self(format!("{scheme}{rest}")))
            }
            _ => Err(Problem::said("wire.bad_server", &[&text])),
        }
    }

    pub fn of(address: std::net::SocketAddr) -> Self {
        Self(format!("http://{address}"))
    }

    /// As [`ServerUrl::parse`], for an address that may lack its scheme. One with a port is taken for a machine
    /// nearby, which has no certificate. A link stands for the server that it leads to.
    pub fn typed(text: &str) -> Result<Self, Problem> {
        if let Some(link) = Link::find(text) {
            return Ok(link.server);
        }
        let scheme = match text.trim() {
            text if text.contains("://") => "",
            text if text.contains(':') => "http://",
            _ => "https://",
        };
        Self::parse(&format!("{scheme}{}", text.trim()))
    }

    /// Whether it names the machine that it is opened on, so that it is of no use on another.
    pub fn is_loopback(&self) -> bool {
        let authority = self.0.split('/').nth(2).unwrap_or_default();
        let host = authority
            .rsplit_once(':')
            .filter(|_| !authority.ends_with(']'))
            .map_or(authority, |(host, _)| host);
        let address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
    }

    /// `path` has no leading slash.
    pub fn at(&self, path: &str) -> String {
        format!("{}/{path}", self.0)
    }

    /// As [`ServerUrl::at`], for what depends on the [`VERSION`].
    pub fn versioned(&self, path: &str) -> String {
        format!("{}?version={VERSION}", self.at(path))
    }
}

fn is_in_address(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-._~%/:[]".contains(c)
}

impl TryFrom<String> for ServerUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).map_err(|problem| problem.one_line())
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    Room,
    /// A replay, a level or a pack.
    Shared,
}

impl Target {
    /// Each with the folder that stands for it in a link.
    const FOLDERS: [(Self, &str); 2] = [(Self::Room, "r"), (Self::Shared, "s")];

    fn folder(self) -> &'static str {
        Self::FOLDERS[self as usize].1
    }
}

/// Such as `https://example.org/r/…`. It never holds a token.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link {
    pub server: ServerUrl,
    pub target: Target,
    pub id: Id,
}

impl Link {
    /// The first link in `text`, which may be a chat message, or a page's address with the link after `#link=`.
    pub fn find(text: &str) -> Option<Self> {
        let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        let lower_case = text.to_ascii_lowercase();
        lower_case.match_indices("http").find_map(|(start, _)| {
            Self::exactly(
                text[start..].split(|c| !is_in_address(c)).next()?.trim_end_matches(['.', '/', ':', ']']),
            )
        })
    }

    fn exactly(address: &str) -> Option<Self> {
        let (rest, id) = address.rsplit_once('/')?;
        let (server, folder) = rest.rsplit_once('/')?;
        let (target, _) =
            Target::FOLDERS.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(folder))?;
        Some(Self { server: ServerUrl::parse(server).ok()?, target, id: Id::try_from(id.to_owned()).ok()? })
    }

    /// The address of one of its parts, such as `replay`.
    pub fn part(&self, name: &str) -> String {
        format!("{self}/{name}")
    }

    pub fn socket(&self) -> String {
        format!("{}?version={VERSION}", self.part("socket").replacen("http", "ws", 1))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}/{}", self.server, self.target.folder(), self.id)
    }
}

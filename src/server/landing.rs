//! The page at a link. A chat program makes its preview from it, and a browser goes on to the game. Fetching
//! it changes nothing.

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use html_escape::encode_quoted_attribute as escaped;

use crate::text::Language;

/// The page knows its own address, which a server behind a proxy does not. Links are one folder deep.
const ONWARDS: &str = r#"<script>location.replace("../#link=" + location.href.split(/[?#]/)[0])</script>"#;
const NO_SITE: &str =
    "<p>To open this link, paste it into Lianlian.</p><p>请把这个链接粘贴到 Lianlian 中打开。</p>";

pub struct Landing {
    pub status: StatusCode,
    pub title: String,
    pub description: String,
    /// The whole address of a picture.
    pub picture: Option<String>,
    /// Whether there is a site to go on to.
    pub has_site: bool,
}

impl IntoResponse for Landing {
    fn into_response(self) -> Response {
        let (title, description) = (escaped(&self.title), escaped(&self.description));
        let picture = self.picture.as_deref().map(|address| {
            let card = r#"<meta name="twitter:card" content="summary_large_image">"#;
            format!(r#"<meta property="og:image" content="{}">{card}"#, escaped(address))
        });
        let (picture, next) = (picture.unwrap_or_default(), if self.has_site { ONWARDS } else { NO_SITE });
        let page = format!(
            r#"<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="robots" content="noindex">
<title>{title}</title>
<meta property="og:site_name" content="Lianlian">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
{picture}
<body style="font-family: sans-serif; text-align: center; padding: 20vh 1em 0">
<h1>{title}</h1>
<p>{description}</p>
{next}
"#
        );
        (self.status, [(header::CACHE_CONTROL, "no-store")], Html(page)).into_response()
    }
}

/// A preview is made once, for all who will read the chat.
pub fn in_both_languages(wording: impl Fn(Language) -> String) -> String {
    let mut wordings = vec![wording(Language::English), wording(Language::Chinese)];
    wordings.dedup();
    wordings.join(" · ")
}

//! A cell as a tile shows it: on one line, with no HTML.

use crate::problem::sets_direction;

/// In a list that does not say whether it is HTML, only these are tags, so that `<noun>` stays.
const INLINE_TAGS: [&str; 15] =
    ["a", "b", "big", "code", "em", "font", "i", "img", "mark", "rb", "ruby", "small", "span", "strong", "u"];
const BREAKING_TAGS: [&str; 7] = ["br", "div", "hr", "li", "ol", "p", "ul"];
const MAX_TAG_BYTES: usize = 4096;

/// `is_html` is what the list declares, if it does.
pub fn plain(cell: &str, is_html: Option<bool>) -> String {
    let cell = without_sounds(cell);
    if is_html == Some(false) {
        return on_one_line(&cell);
    }
    on_one_line(&html_escape::decode_html_entities(&without_tags(&cell, is_html.is_some())))
}

/// Anki names a card's sound as `[sound:rain.mp3]`.
fn without_sounds(cell: &str) -> String {
    let mut parts = cell.split("[sound:");
    let first = parts.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after)))
        .collect()
}

fn without_tags(cell: &str, is_any_name_a_tag: bool) -> String {
    let (mut text, mut rest) = (String::new(), cell);
    while let Some((before, after)) = rest.split_once('<') {
        text += before;
        let tag = after[..after.floor_char_boundary(MAX_TAG_BYTES)].split_once('>').map(|(tag, _)| tag);
        let shown = tag.and_then(|tag| Some((tag.len() + 1, stand_in(tag, is_any_name_a_tag)?)));
        let (length, shown) = shown.unwrap_or((0, "<"));
        text += shown;
        rest = &after[length..];
    }
    text + rest
}

/// What is shown in place of `<tag>`. `None` if it is no tag, as in `a < b > c`.
fn stand_in(tag: &str, is_any_name_a_tag: bool) -> Option<&'static str> {
    let (is_closing, tag) = tag.strip_prefix('/').map_or((false, tag), |tag| (true, tag));
    let (name, attributes) = tag.split_once([' ', '/', '\n']).unwrap_or((tag, ""));
    let name = name.to_lowercase();
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && (attributes.trim_matches([' ', '/']).is_empty() || attributes.contains('='));
    match (name.as_str(), is_closing) {
        _ if !is_name => None,
        ("sup", false) => Some("^"),
        ("rt", false) => Some("("),
        ("rt", true) => Some(")"),
        ("sup" | "sub", _) => Some(""),
        (name, _) if BREAKING_TAGS.contains(&name) => Some("\n"),
        (name, _) => (is_any_name_a_tag || INLINE_TAGS.contains(&name)).then_some(""),
    }
}

/// Lines are joined as meanings are, with semicolons.
pub fn on_one_line(text: &str) -> String {
    let is_shown = |c: &char| !c.is_control() && !sets_direction(*c) && !['\u{feff}', '\u{200b}'].contains(c);
    let mut joined = String::new();
    for line in text.lines() {
        let words = line.split_whitespace().map(|word| word.chars().filter(is_shown).collect::<String>());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if !words.is_empty() && !joined.is_empty() {
            joined += if joined.ends_with([';', ',', '.', ':', '；', '，', '。']) { " " } else { "; " };
        }
        joined += &words.join(" ");
    }
    joined
}

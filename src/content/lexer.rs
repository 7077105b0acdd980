//! Splits Lua source into tokens, to find keys and hazards. It accepts any text: Lua is the judge.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Keywords too.
    Name(&'a str),
    Number(&'a str),
    /// As written, without its quotes.
    String(&'a str),
    Symbol(&'a str),
}

/// Each token with its line. Comments are left out.
pub fn tokens(source: &str) -> Vec<(u32, Token<'_>)> {
    let (mut rest, mut line, mut tokens) = (source, 1, Vec::new());
    while let Some(first) = rest.chars().next() {
        let (length, token) = next(rest, first);
        tokens.extend(token.map(|token| (line, token)));
        line += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    tokens
}

fn next(text: &str, first: char) -> (usize, Option<Token<'_>>) {
    let run = |inside: fn(char) -> bool| &text[..text.find(|c| !inside(c)).unwrap_or(text.len())];
    if let Some(comment) = text.strip_prefix("--") {
        let short = || comment.find('\n').unwrap_or(comment.len());
        return (2 + long_bracket(comment).map_or_else(short, |(length, _)| length), None);
    }
    if let Some((length, inside)) = long_bracket(text).or_else(|| quoted(text, first)) {
        return (length, Some(Token::String(inside)));
    }
    if first.is_whitespace() {
        (run(char::is_whitespace).len(), None)
    } else if first.is_ascii_digit() {
        let number = run(|c| c.is_ascii_alphanumeric() || c == '.');
        (number.len(), Some(Token::Number(number)))
    } else if first.is_ascii_alphabetic() || first == '_' {
        let name = run(|c| c.is_ascii_alphanumeric() || c == '_');
        (name.len(), Some(Token::Name(name)))
    } else {
        let long =
            ["...", "..", "==", "~=", "<=", ">=", "::"].into_iter().find(|symbol| text.starts_with(symbol));
        let symbol = long.unwrap_or(&text[..first.len_utf8()]);
        (symbol.len(), Some(Token::Symbol(symbol)))
    }
}

/// The length and the inside of `[==[ … ]==]`.
fn long_bracket(text: &str) -> Option<(usize, &str)> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    let body = after[level..].strip_prefix('[')?;
    Some(match body.find(&format!("]{}]", &after[..level])) {
        Some(end) => (end + 2 * (level + 2), &body[..end]),
        None => (text.len(), body),
    })
}

fn quoted(text: &str, quote: char) -> Option<(usize, &str)> {
    let body = text.strip_prefix(['"', '\''])?;
    let mut escaped = false;
    let end = body.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    Some(end.map_or((text.len(), body), |end| (end + 2, &body[..end])))
}

#[cfg(test)]
mod tests {
    use super::Token::{Name, Number, String, Symbol};
    use super::*;

    #[test]
    fn comments_and_strings_hide_what_is_in_them() {
        let source = "a = 'x\\'y' -- b ^ c\n--[=[ ]]\n]=] [[运\n]] == 1.5";
        let expected =
            [(1, Name("a")), (1, Symbol("=")), (1, String("x\\'y")), (3, String("运\n")), (4, Symbol("=="))];
        assert_eq!(tokens(source), [&expected[..], &[(4, Number("1.5"))]].concat());
    }

    #[test]
    fn any_text_is_split_without_a_panic() {
        let alphabet: Vec<char> = "[[]]==--\"'\\\n a1.运".chars().collect();
        let mut rng = crate::rules::Rng::for_search(3);
        for _ in 0..20_000 {
            let text: std::string::String =
                (0..rng.below(10)).map(|_| alphabet[rng.below(alphabet.len())]).collect();
            assert!(tokens(&text).iter().all(|(line, _)| *line as usize <= text.lines().count()), "{text:?}");
        }
    }
}

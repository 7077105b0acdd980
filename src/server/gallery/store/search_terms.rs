//! The terms that a pack is found by. A word is found by its beginning. Chinese has no spaces, so it is found
//! by any one character or two in a row. The database holds these terms: a change needs a migration.

use std::collections::BTreeSet;

use crate::wire::gallery::About;

const MOST_LETTERS: usize = 16;
const MOST_TERMS_SOUGHT: usize = 16;

/// Han and kana.
fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..)
}

/// Words, and runs of Chinese, in lower case.
fn runs(text: &str) -> Vec<Vec<char>> {
    let letters: Vec<_> = text.to_lowercase().chars().collect();
    let sort = |c: &char| (c.is_alphanumeric(), stands_alone(*c));
    let all = letters.chunk_by(|one, next| sort(one) == sort(next));
    all.filter(|run| run[0].is_alphanumeric()).map(<[char]>::to_vec).collect()
}

/// With spaces between them.
pub fn of(about: &About) -> String {
    let texts = about.name.0.values().chain(about.description.0.values()).chain(&about.author);
    let mut terms = BTreeSet::new();
    for run in texts.flat_map(|text| runs(text)) {
        if stands_alone(run[0]) {
            terms.extend(run.windows(1).chain(run.windows(2)).map(String::from_iter));
        } else {
            terms.extend((1..=run.len().min(MOST_LETTERS)).map(|length| String::from_iter(&run[..length])));
        }
    }
    Vec::from_iter(terms).join(" ")
}

/// A query for the packs that have all of what was typed. `None` if that holds no word.
pub fn query(typed: &str) -> Option<String> {
    let mut terms = Vec::new();
    for run in runs(typed) {
        if stands_alone(run[0]) {
            terms.extend(run.windows(run.len().min(2)).map(String::from_iter));
        } else {
            terms.push(run.iter().take(MOST_LETTERS).collect());
        }
    }
    let quoted: Vec<_> = terms.iter().take(MOST_TERMS_SOUGHT).map(|term| format!("\"{term}\"")).collect();
    (!quoted.is_empty()).then(|| quoted.join(" AND "))
}

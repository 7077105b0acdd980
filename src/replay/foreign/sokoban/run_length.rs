//! The short form in which rooms and solutions may be written: `3#` for `###`, and `2(lU)` for `lUlU`.

const MAX_DEPTH: usize = 16;

/// `None` if a count has nothing to repeat, brackets do not match, or the result has more than `limit` bytes.
pub fn expand(text: &str, limit: usize) -> Option<String> {
    let (mut expanded, mut count) = (String::new(), None);
    // For each open bracket, where its text starts and how often it is repeated.
    let mut groups = Vec::new();
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0) * 10 + digit as usize).filter(|&count| count <= limit);
            count?;
            continue;
        }
        let (start, times) = match symbol {
            '(' if groups.len() < MAX_DEPTH => {
                groups.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' if count.is_none() => groups.pop()?,
            '(' | ')' => return None,
            _ => {
                expanded.push(symbol);
                (expanded.len() - symbol.len_utf8(), count.take().unwrap_or(1))
            }
        };
        let unit = expanded.split_off(start);
        if times == 0 || unit.len().checked_mul(times)? > limit - start {
            return None;
        }
        expanded += &unit.repeat(times);
    }
    (count.is_none() && groups.is_empty()).then_some(expanded)
}

//! What the symbols in the layouts of a whole game stand for.

use std::collections::BTreeMap;

use crate::level::{Api, Keys, Value, layout};
use crate::model::{MAX_KINDS, Mark, MediaFiles, Square};

#[derive(Clone, Default)]
pub struct Symbol {
    pub code: i8,
    pub floor: Option<Mark>,
    pub region: Option<String>,
}

impl Symbol {
    pub fn plain(code: i8) -> Self {
        Self { code, ..Self::default() }
    }
}

pub struct Legend {
    symbols: BTreeMap<String, Symbol>,
    /// A faulty legend is reported once, and not again for each of its symbols.
    is_faulty: bool,
    api: Api,
}

impl Legend {
    pub fn read(keys: &mut Keys) -> Self {
        let (media, api) = (keys.context.media.clone(), keys.context.api);
        let symbols = keys.parse("legend", |value| parse(value, &media, api));
        Self { is_faulty: symbols.is_none() && keys.has("legend"), symbols: symbols.unwrap_or_default(), api }
    }

    /// Ends the sentence "a cell is …".
    pub fn choices(&self) -> &'static str {
        if self.api >= Api::V3 {
            "`.` (empty), `#` (wall), `_` (no cell), a kind from 1 to the limit of 99, or a symbol of `legend`"
        } else {
            "`.` (empty), `#` (wall), a kind from 1 to the limit of 99, or a symbol of `legend`"
        }
    }

    pub fn symbol(&self, token: &str) -> Option<Symbol> {
        let absent = (token == "_" && self.api >= Api::V3).then_some(Square::ABSENT);
        let plain = layout::plain_code(token).or(absent).or_else(|| code(token.parse().ok()?));
        self.symbols.get(token).cloned().or(plain.map(Symbol::plain)).or(self.is_faulty.then(Symbol::default))
    }
}

fn code(number: i64) -> Option<i8> {
    (-1..=MAX_KINDS.into()).contains(&number).then_some(number as i8)
}

fn parse(value: &Value, media: &MediaFiles, api: Api) -> Result<BTreeMap<String, Symbol>, String> {
    let entries = match value {
        Value::Record(entries) => entries,
        Value::List(empty) if empty.is_empty() => return Ok(BTreeMap::new()),
        _ => return Err("it is a table by symbol, as in `{ X = 1, [\"@\"] = 2 }`".into()),
    };
    let mut legend = BTreeMap::new();
    for (symbol, entry) in entries {
        let meaning = parse_symbol(entry, media, api).map_err(|cause| format!("for `{symbol}`, {cause}"))?;
        legend.insert(symbol.clone(), meaning);
    }
    Ok(legend)
}

fn parse_symbol(entry: &Value, media: &MediaFiles, api: Api) -> Result<Symbol, String> {
    entry.allow_only(if api >= Api::V3 { &["kind", "floor", "region"] } else { &["kind", "floor"] })?;
    let kind = if matches!(entry, Value::Record(_)) { entry.field("kind") } else { Some(entry) };
    let code = match kind {
        None => 0,
        Some(kind) => kind.integer().and_then(code).ok_or_else(|| {
            format!(
                "a kind is from 1 to the limit of {MAX_KINDS}, 0 (empty) or -1 (wall), not {}",
                kind.describe()
            )
        })?,
    };
    let region = match entry.field("region") {
        None => None,
        Some(Value::String(name)) => Some(name.clone()),
        Some(other) => return Err(format!("`region` is a name, not {}", other.describe())),
    };
    Ok(Symbol {
        code,
        floor: entry.field("floor").map(|floor| Mark::read(floor, media)).transpose()?,
        region,
    })
}

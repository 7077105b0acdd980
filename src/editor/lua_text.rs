//! Values written as tidy Lua.

use crate::level::Value;

/// On one line. A function, which has no such form, becomes `nil`.
pub fn literal(value: &Value) -> String {
    let items: Vec<String> = match value {
        Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => return value.describe(),
        Value::String(text) => return quoted(text),
        Value::List(items) => items.iter().map(literal).collect(),
        Value::Record(fields) => {
            fields.iter().map(|(name, field)| format!("{} = {}", key(name), literal(field))).collect()
        }
        Value::Sparse(items) => {
            items.iter().map(|(number, item)| format!("[{number}] = {}", literal(item))).collect()
        }
        Value::Function | Value::Other(_) => return "nil".into(),
    };
    list(&items)
}

/// A table of these pieces of Lua.
pub fn list(items: &[String]) -> String {
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) }
}

fn key(name: &str) -> String {
    let is_language = ["en", "zh"].contains(&name);
    if is_language { name.into() } else { format!("[{}]", quoted(name)) }
}

pub fn quoted(text: &str) -> String {
    let mut lua = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => lua.extend(['\\', character]),
            '\n' => lua.push_str("\\n"),
            _ if character.is_control() => lua.push_str(&format!("\\u{{{:x}}}", u32::from(character))),
            _ => lua.push(character),
        }
    }
    lua + "\""
}

/// `lines` in long brackets, each one step further in than `indent`.
pub fn block(lines: &[String], indent: &str) -> String {
    let body: String = lines.iter().map(|line| format!("{indent}  {line}\n")).collect();
    let mut level = String::new();
    while body.contains(&format!("]{level}]")) {
        level.push('=');
    }
    format!("[{level}[\n{body}{indent}]{level}]")
}

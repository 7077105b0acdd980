//! Reads and describes single Lua values, without running any of a script's code.

use mlua::Value;

pub const MAX_MESSAGE_CHARS: usize = 500;

pub fn whole_number(value: &Value) -> Option<i64> {
    rounded_down(value).filter(|_| value.as_number().is_none_or(|number| number.fract() == 0.0))
}

/// Saturates at the ends of the range.
pub fn rounded_down(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(whole) => Some(whole),
        Value::Number(number) if !number.is_nan() => Some(number.floor() as i64),
        _ => None,
    }
}

/// An error's own words, without the tracebacks that it gathered on its way.
pub fn error_cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause: inner, .. } => error_cause(inner),
        mlua::Error::MemoryError(_) => "not enough memory".into(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.split("\nstack traceback:").next().unwrap_or_default().into()
        }
        other => other.to_string(),
    }
}

/// The words for whatever was raised.
pub fn error_message(error: &Value) -> String {
    let message = match error {
        Value::Error(error) => error_cause(error),
        Value::String(text) => text.to_string_lossy(),
        other => format!("the script raised {} as an error", describe(other)),
    };
    message.chars().take(MAX_MESSAGE_CHARS).collect()
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(whole) => whole.to_string(),
        Value::Number(number) => format!("{number:?}").to_lowercase(),
        Value::String(text) => format!("\"{}\"", text.to_string_lossy().chars().take(40).collect::<String>()),
        other => format!("a {}", other.type_name()),
    }
}

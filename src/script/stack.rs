//! The calls that led to an error, from the innermost down to the hook.

use mlua::{Function, Lua};

use super::sources::{SourceLine, Sources};

const LEVELS_SEARCHED: usize = 64;
const MAX_FRAMES: usize = 12;

/// A call of one of the scripts' own functions.
struct StackFrame {
    /// What its caller called it.
    name: Option<String>,
    /// The line that it has got to.
    place: SourceLine,
    /// Line 0 stands for the top level of a file.
    defined_at: Option<SourceLine>,
}

#[derive(Default)]
pub struct Stack(Vec<StackFrame>);

impl Stack {
    /// The calls that are running now.
    pub fn of(lua: &Lua, sources: &Sources) -> Self {
        let frame_at = |level| {
            lua.inspect_stack(level, |frame| {
                let source = frame.source();
                Some(StackFrame {
                    place: sources.place(source.source.as_deref(), frame.current_line())?,
                    defined_at: sources.place(source.source.as_deref(), source.line_defined),
                    // The library is stripped of its names, and Lua gives `?` for them.
                    name: frame.names().name.filter(|name| name != "?").map(Into::into),
                })
            })
        };
        Self((0..LEVELS_SEARCHED).map_while(frame_at).flatten().take(MAX_FRAMES).collect())
    }

    pub fn innermost(&self) -> Option<SourceLine> {
        self.0.first().map(|frame| frame.place)
    }

    /// A line for each call. `hook` is the function that the game called, and `hook_name` its key.
    pub fn lines(&self, sources: &Sources, hook: &Function, hook_name: Option<String>) -> Vec<String> {
        let hook_place = sources.place_of(hook);
        let reaches_hook =
            self.0.last().is_some_and(|last| last.defined_at == hook_place && last.name.is_none());
        let mut lines = Vec::new();
        for (index, frame) in self.0.iter().enumerate() {
            let is_hook = reaches_hook && index + 1 == self.0.len();
            let function = match if is_hook { &hook_name } else { &frame.name } {
                Some(name) => format!("`{name}`"),
                None if frame.defined_at.is_none_or(SourceLine::is_top_level) => "the top level".into(),
                None => "a function".into(),
            };
            lines.push(format!("in {function}, at {}", sources.shown(frame.place)));
        }
        match hook_name {
            // It was too far down, or it ended with `return f()`, which leaves no frame.
            Some(name) if !reaches_hook => {
                if self.0.len() == MAX_FRAMES {
                    lines.push("…".into());
                }
                let defined = hook_place.map(|place| format!(", which starts at {}", sources.shown(place)));
                lines.push(format!("in `{name}`{}", defined.unwrap_or_default()));
            }
            // The error's own line says all that there is to say.
            None if lines.len() == 1 => lines.clear(),
            _ => {}
        }
        lines
    }
}

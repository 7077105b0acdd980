//! Finds the level's table in Lua text, and changes one value in it at a time.

use std::ops::Range;

use full_moon::ast::{
    self, Block, Call, Expression, FunctionArgs, LastStmt, Stmt, Suffix, TableConstructor, Var,
};
use full_moon::node::Node;
use full_moon::tokenizer::{Symbol, TokenType};

use crate::content::lexer::{self, Token};

/// Of several tables that are passed to a function, the level is the one with most of these.
const TELLING_KEYS: [&str; 8] = ["api", "game", "name", "layout", "rows", "cols", "tiles", "time_limit"];
/// Through how many calls and variables the returned value is followed.
const MAX_STEPS: usize = 6;
/// The parser recurses, so it is not given a text that could use up the stack.
const MAX_NESTING: usize = 24;
const MAX_TOKENS: usize = 20_000;

type Span = Range<usize>;

pub struct Source {
    text: String,
    /// `None` if the script builds its table in a way that cannot be followed.
    table: Option<Table>,
    /// A string that is passed along with the table, as `list` is in `lesson({ ... }, list)`.
    companion: Option<Span>,
}

struct Table {
    /// With its braces.
    span: Span,
    fields: Vec<Field>,
}

struct Field {
    key: Option<String>,
    start: usize,
    value: Span,
    /// Just after its comma, if it has one.
    comma_end: Option<usize>,
    /// Whether the value is plain data, with nothing to compute.
    is_literal: bool,
    /// If the value is a table, the values of its named fields.
    parts: Vec<(String, Span)>,
}

impl Source {
    pub fn parse(text: String) -> Self {
        let mut source = Self { text, table: None, companion: None };
        if is_small_enough(&source.text)
            && let Ok(tree) = full_moon::parse(&source.text)
            && let Some(LastStmt::Return(statement)) = tree.nodes().last_stmt()
            && let Some(returned) = statement.returns().iter().next()
            && let Some(found) = find_table(tree.nodes(), returned, MAX_STEPS)
        {
            source.table = Some(Table::read(found.table));
            source.companion = found.companion.map(span_of);
        }
        source
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// The Lua that is written for a key.
    pub fn written(&self, key: &str) -> Option<&str> {
        self.field(key).map(|field| &self.text[field.value.clone()])
    }

    pub fn companion(&self) -> Option<&str> {
        self.companion.clone().map(|span| &self.text[span])
    }

    /// Each key whose value is plain data, with its Lua.
    pub fn literals(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.table.iter().flat_map(|table| &table.fields).filter(|field| field.is_literal);
        fields.filter_map(|field| Some((field.key.as_deref()?, &self.text[field.value.clone()])))
    }

    /// What the table's keys are indented by.
    pub fn indent(&self) -> &str {
        let starts = self.table.iter().flat_map(|table| &table.fields).map(|field| field.start);
        let mut margins = starts.map(|start| &self.text[self.line_start(start)..start]);
        margins.find(|margin| margin.trim().is_empty()).unwrap_or("  ")
    }

    /// The text with `key` set to `lua`.
    pub fn with(&self, key: &str, lua: &str) -> String {
        if let Some(field) = self.field(key) {
            return self.replaced(field.value.clone(), lua);
        }
        let Some(table) = &self.table else { return self.text.clone() };
        let (brace, indent) = (table.span.end - 1, self.indent());
        let last_line = self.line_start(brace);
        let mut text = if self.text[last_line..brace].trim().is_empty() {
            self.replaced(last_line..last_line, &format!("{indent}{key} = {lua},\n"))
        } else if let Some(last) = table.fields.last() {
            let end = last.comma_end.unwrap_or(last.value.end);
            self.replaced(end..end, &format!(" {key} = {lua}"))
        } else {
            self.replaced(brace..brace, &format!("\n{indent}{key} = {lua},\n"))
        };
        if let Some(last) = table.fields.last().filter(|last| last.comma_end.is_none()) {
            text.insert(last.value.end, ',');
        }
        text
    }

    /// The text with one field of the table under `key` set to `lua`, if it has that field.
    pub fn with_part(&self, key: &str, part: &str, lua: &str) -> Option<String> {
        let (_, span) = self.field(key)?.parts.iter().rfind(|(name, _)| name == part)?;
        Some(self.replaced(span.clone(), lua))
    }

    /// The text without `key`. Its line goes too, unless something else is on it.
    pub fn without(&self, key: &str) -> String {
        let Some(field) = self.field(key) else { return self.text.clone() };
        let after = &self.text[field.comma_end.unwrap_or(field.value.end)..];
        let end = self.text.len() - after.trim_start_matches([' ', '\t']).len();
        let before = self.text[..field.start].trim_end_matches([' ', '\t']);
        if !self.text[end..].starts_with('\n') {
            self.replaced(field.start..end, "")
        } else if before.ends_with('\n') {
            self.replaced(before.len()..end + 1, "")
        } else {
            self.replaced(before.len()..end, "")
        }
    }

    pub fn with_companion(&self, lua: &str) -> Option<String> {
        Some(self.replaced(self.companion.clone()?, lua))
    }

    /// The text in which the table is passed to `function`, or in which it no longer is.
    pub fn passed_to(&self, function: &str, is_passed: bool) -> String {
        let Some(Table { span, .. }) = &self.table else { return self.text.clone() };
        let (before, table, after) =
            (&self.text[..span.start], &self.text[span.clone()], &self.text[span.end..]);
        let bare = before.strip_suffix(&format!("{function}(")).zip(after.strip_prefix(')'));
        match bare {
            Some((before, after)) if !is_passed => format!("{before}{table}{after}"),
            // In `f { ... }` the braces stand for brackets too, which must then be written.
            None if is_passed && is_call_without_brackets(before) => {
                format!("{before}({function}({table})){after}")
            }
            None if is_passed => format!("{before}{function}({table}){after}"),
            _ => self.text.clone(),
        }
    }

    /// Of two with the same key, Lua takes the last.
    fn field(&self, key: &str) -> Option<&Field> {
        self.table.as_ref()?.fields.iter().rfind(|field| field.key.as_deref() == Some(key))
    }

    fn line_start(&self, place: usize) -> usize {
        self.text[..place].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn replaced(&self, span: Span, new: &str) -> String {
        [&self.text[..span.start], new, &self.text[span.end..]].concat()
    }
}

fn is_call_without_brackets(before_table: &str) -> bool {
    let last = lexer::tokens(before_table).pop().map(|(_, token)| token);
    !matches!(last, Some(Token::Name("return") | Token::Symbol("=" | "(" | ",")))
}

fn is_small_enough(text: &str) -> bool {
    let (tokens, mut depth) = (lexer::tokens(text), 0_usize);
    for (_, token) in &tokens {
        match token {
            Token::Symbol("(" | "{" | "[") | Token::Name("function" | "do" | "if" | "repeat") => depth += 1,
            Token::Symbol(")" | "}" | "]") | Token::Name("end" | "until") => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return false;
        }
    }
    tokens.len() <= MAX_TOKENS
}

struct Found<'a> {
    table: &'a TableConstructor,
    companion: Option<&'a Expression>,
}

/// Follows `expression` through brackets, local variables and the arguments of calls.
fn find_table<'a>(block: &'a Block, expression: &'a Expression, steps: usize) -> Option<Found<'a>> {
    let steps = steps.checked_sub(1)?;
    let call = match expression {
        Expression::TableConstructor(table) => return Some(Found { table, companion: None }),
        Expression::Parentheses { expression, .. } => return find_table(block, expression, steps),
        Expression::FunctionCall(call) => call,
        _ => return find_table(block, value_of_local(block, expression)?, steps),
    };
    let Suffix::Call(Call::AnonymousCall(arguments)) = call.suffixes().last()? else { return None };
    let arguments = match &**arguments {
        FunctionArgs::TableConstructor(table) => return Some(Found { table, companion: None }),
        FunctionArgs::Parentheses { arguments, .. } => arguments,
        _ => return None,
    };
    let telling_keys = |found: &Found| {
        let keys = found.table.fields().iter().filter_map(key_of);
        keys.filter(|key| TELLING_KEYS.contains(&key.as_str())).count()
    };
    let tables = arguments.iter().take(4).filter_map(|argument| find_table(block, argument, steps));
    let found =
        tables.max_by_key(telling_keys).filter(|found| arguments.len() == 1 || telling_keys(found) > 0)?;
    let mut values = arguments.iter().map(|argument| value_of_local(block, argument).unwrap_or(argument));
    let string = values.find(|value| matches!(value, Expression::String(_)));
    Some(Found { companion: found.companion.or(string), ..found })
}

/// If `expression` is a variable, what the last `local` before it gave that.
fn value_of_local<'a>(block: &'a Block, expression: &Expression) -> Option<&'a Expression> {
    let Expression::Var(Var::Name(name)) = expression else { return None };
    let mut found = None;
    for statement in block.stmts() {
        let Stmt::LocalAssignment(local) = statement else { continue };
        for (declared, value) in local.names().iter().zip(local.expressions()) {
            if declared.token_type() == name.token_type() && span_of(value).end <= span_of(expression).start {
                found = Some(value);
            }
        }
    }
    found
}

impl Table {
    fn read(table: &TableConstructor) -> Self {
        let mut fields = Vec::new();
        for pair in table.fields().pairs() {
            let Some(value) = value_of(pair.value()) else { continue };
            let mut parts = Vec::new();
            if let Expression::TableConstructor(inner) = value {
                for part in inner.fields() {
                    parts.extend(key_of(part).zip(value_of(part).map(span_of)));
                }
            }
            fields.push(Field {
                key: key_of(pair.value()),
                start: span_of_tokens(pair.value()).start,
                value: span_of(value),
                comma_end: pair.punctuation().map(|comma| comma.token().end_position().bytes()),
                is_literal: is_literal(value),
                parts,
            });
        }
        Self { span: span_of_tokens(table.braces()), fields }
    }
}

fn key_of(field: &ast::Field) -> Option<String> {
    match field {
        ast::Field::NameKey { key, .. } => Some(key.token().to_string()),
        ast::Field::ExpressionKey { key, .. } => {
            let Expression::String(string) = &**key else { return None };
            let TokenType::StringLiteral { literal, .. } = string.token_type() else { return None };
            Some(literal.to_string())
        }
        _ => None,
    }
}

fn value_of(field: &ast::Field) -> Option<&Expression> {
    match field {
        ast::Field::NameKey { value, .. } | ast::Field::ExpressionKey { value, .. } => Some(value),
        ast::Field::NoKey(value) => Some(value),
        _ => None,
    }
}

fn is_literal(expression: &Expression) -> bool {
    match expression {
        Expression::Number(_) | Expression::String(_) => true,
        Expression::Symbol(word) => *word.token_type() != TokenType::Symbol { symbol: Symbol::Ellipsis },
        Expression::UnaryOperator { expression, .. } => matches!(**expression, Expression::Number(_)),
        Expression::TableConstructor(table) => table.fields().iter().all(|field| {
            let has_plain_key = !matches!(field, ast::Field::ExpressionKey { key, .. } if !is_literal(key));
            has_plain_key && value_of(field).is_some_and(is_literal)
        }),
        _ => false,
    }
}

fn span_of(expression: &Expression) -> Span {
    match expression {
        Expression::TableConstructor(table) => span_of_tokens(table.braces()),
        other => span_of_tokens(other),
    }
}

/// A node does not list its tokens in order: both brackets come before what is between them.
fn span_of_tokens(node: &impl Node) -> Span {
    let (mut start, mut end) = (usize::MAX, 0);
    for token in node.tokens() {
        start = start.min(token.token().start_position().bytes());
        end = end.max(token.token().end_position().bytes());
    }
    start.min(end)..end
}

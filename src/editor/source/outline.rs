//! Finds the level's table in Lua text: where each of its fields is, and where the comments are.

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

pub type Span = Range<usize>;

#[derive(Default)]
pub struct Outline {
    /// `None` if the script builds its table in a way that cannot be followed.
    pub table: Option<Table>,
    /// The expression that the script returns.
    pub returned: Span,
    /// A string that is passed along with the table, as `list` is in `lesson({ ... }, list)`.
    pub companion: Option<Span>,
    /// In order.
    pub comments: Vec<Span>,
}

pub struct Table {
    /// With its braces.
    pub span: Span,
    pub fields: Vec<Field>,
}

/// A named field, or an item of a list.
pub struct Field {
    pub key: Option<String>,
    pub start: usize,
    pub value: Span,
    /// Just after its comma, if it has one.
    pub comma_end: Option<usize>,
    /// Whether the value is plain data, with nothing to compute.
    pub is_literal: bool,
    /// The value, if that is a table.
    pub inner: Option<Table>,
}

impl Outline {
    pub fn of(text: &str) -> Option<Self> {
        let tree = is_small_enough(text).then(|| full_moon::parse(text))?.ok()?;
        let LastStmt::Return(statement) = tree.nodes().last_stmt()? else { return None };
        let returned = statement.returns().iter().next()?;
        let found = find_table(tree.nodes(), returned, MAX_STEPS)?;
        Some(Self {
            table: Some(Table::read(found.table)),
            returned: span_of(returned),
            companion: found.companion.map(span_of),
            comments: comments_in(found.table),
        })
    }
}

fn comments_in(table: &TableConstructor) -> Vec<Span> {
    let mut comments = Vec::new();
    for trivia in table.tokens().flat_map(|token| token.leading_trivia().chain(token.trailing_trivia())) {
        if let TokenType::SingleLineComment { .. } | TokenType::MultiLineComment { .. } = trivia.token_type()
        {
            comments.push(trivia.start_position().bytes()..trivia.end_position().bytes());
        }
    }
    comments.sort_by_key(|comment| comment.start);
    comments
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
            let inner =
                if let Expression::TableConstructor(inner) = value { Some(Self::read(inner)) } else { None };
            fields.push(Field {
                key: key_of(pair.value()),
                start: span_of_tokens(pair.value()).start,
                value: span_of(value),
                comma_end: pair.punctuation().map(|comma| comma.token().end_position().bytes()),
                is_literal: is_literal(value),
                inner,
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

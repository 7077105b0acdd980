//! Changes one value at a time in the Lua text of a level's table. No change removes a comment.

mod outline;

use self::outline::{Field, Outline, Span, Table};

pub struct Source {
    text: String,
    outline: Outline,
}

impl Source {
    pub fn parse(text: String) -> Self {
        Self { outline: Outline::of(&text).unwrap_or_default(), text }
    }

    pub fn has_table(&self) -> bool {
        self.outline.table.is_some()
    }

    /// The Lua that is written for a key.
    pub fn written(&self, key: &str) -> Option<&str> {
        self.field(key).map(|field| &self.text[field.value.clone()])
    }

    /// Whether there is a comment inside the key's value.
    pub fn has_comments_in(&self, key: &str) -> bool {
        self.field(key).is_some_and(|field| self.comments_in(&field.value).next().is_some())
    }

    pub fn companion(&self) -> Option<&str> {
        self.outline.companion.clone().map(|span| &self.text[span])
    }

    /// Each key whose value is plain data, with its Lua.
    pub fn literals(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields =
            self.outline.table.iter().flat_map(|table| &table.fields).filter(|field| field.is_literal);
        fields.filter_map(|field| Some((field.key.as_deref()?, &self.text[field.value.clone()])))
    }

    /// What the table's keys are indented by.
    pub fn indent(&self) -> &str {
        self.outline.table.as_ref().map_or("  ", |table| self.indent_in(table))
    }

    /// The text with `key` set to `lua`.
    pub fn with(&self, key: &str, lua: &str) -> String {
        let Some(table) = &self.outline.table else { return self.text.clone() };
        let Some(field) = self.field(key) else { return self.appended(table, &format!("{key} = {lua}")) };
        let item_by_item = self.has_comments_in(key).then(|| self.with_items(key, lua)).flatten();
        item_by_item.unwrap_or_else(|| self.overwritten(field, field.value.start, lua))
    }

    /// Changes only those items of the table under `key` that differ from `lua`, so that each comment stays
    /// beside its item. `None` unless both are tables.
    fn with_items(&self, key: &str, lua: &str) -> Option<String> {
        let wanted = Self::parse(format!("return {lua}"));
        let new = wanted.items(wanted.outline.table.as_ref().filter(|_| lua.starts_with('{'))?);
        let old = self.items(self.field(key)?.inner.as_ref()?);
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = ends.take_while(|(old, new)| old == new).count();
        let (old_end, new_end) = (old.len() - tail, new.len() - tail);

        let mut text = self.text.clone();
        for index in head..old_end.max(new_end) {
            let source = Self::parse(text);
            let table = source.field(key)?.inner.as_ref()?;
            text = match table.fields.get(index.min(new_end)) {
                Some(item) if index >= new_end => source.removed(item),
                Some(item) if index < old_end => source.overwritten(item, item.start, new[index]),
                Some(next) => source.inserted_before(next, new[index]),
                None => source.appended(table, new.get(index)?),
            };
        }
        Some(text)
    }

    /// The text with one field of the table under `key` set to `lua`, if it has that field.
    pub fn with_part(&self, key: &str, part: &str, lua: &str) -> Option<String> {
        let field = field_in(self.field(key)?.inner.as_ref()?, part)?;
        Some(self.overwritten(field, field.value.start, lua))
    }

    /// The Lua of an item of the list under `key`, or of that item's field `part` if it has one, and what the
    /// item is indented by.
    pub fn written_item(&self, key: &str, index: usize, part: &str) -> Option<(&str, &str)> {
        let (item, field) = self.item(key, index, part)?;
        Some((&self.text[field.value.clone()], self.margin(item).unwrap_or(self.indent())))
    }

    /// The text with `lua` in place of what [`Source::written_item`] gives.
    pub fn with_item(&self, key: &str, index: usize, part: &str, lua: &str) -> Option<String> {
        let (_, field) = self.item(key, index, part)?;
        Some(self.overwritten(field, field.value.start, lua))
    }

    /// The text with `lua` at the end of the list under `key`.
    pub fn with_new_item(&self, key: &str, lua: &str) -> Option<String> {
        Some(self.appended(self.field(key)?.inner.as_ref()?, lua))
    }

    pub fn without_item(&self, key: &str, index: usize) -> Option<String> {
        Some(self.removed(self.item(key, index, "")?.0))
    }

    fn item(&self, key: &str, index: usize, part: &str) -> Option<(&Field, &Field)> {
        let item = self.field(key)?.inner.as_ref()?.fields.get(index)?;
        Some((item, item.inner.as_ref().and_then(|inner| field_in(inner, part)).unwrap_or(item)))
    }

    /// The text without `key`.
    pub fn without(&self, key: &str) -> String {
        self.field(key).map_or_else(|| self.text.clone(), |field| self.removed(field))
    }

    pub fn with_companion(&self, lua: &str) -> Option<String> {
        Some(self.replaced(self.outline.companion.clone()?, lua))
    }

    /// The text in which the level is passed to `function`, or in which it no longer is. It is passed last,
    /// after any function that completes the table. One that is passed the table itself is recognised too.
    pub fn passed_to(&self, function: &str, is_passed: bool) -> String {
        let Some(table) = &self.outline.table else { return self.text.clone() };
        let (call, returned) = (format!("{function}("), self.outline.returned.clone());
        let around_table = table.span.start.saturating_sub(call.len())..table.span.end + 1;
        let argument_in = |span: &Span| self.text.get(span.clone())?.strip_prefix(&call)?.strip_suffix(')');
        let passed =
            [returned.clone(), around_table].into_iter().find_map(|span| Some((argument_in(&span)?, span)));
        match passed {
            Some((argument, span)) if !is_passed => self.replaced(span, argument),
            None if is_passed => {
                let gap = if self.text[..returned.start].ends_with("return") { " " } else { "" };
                self.replaced(returned.clone(), &format!("{gap}{call}{})", &self.text[returned]))
            }
            _ => self.text.clone(),
        }
    }

    /// The text with `lua` from `from` to the end of the field. Comments in there move to above the field.
    fn overwritten(&self, field: &Field, from: usize, lua: &str) -> String {
        let comments = self.rescued(&(from..field.value.end), field);
        self.replaced(field.start..field.value.end, &[&comments, &self.text[field.start..from], lua].concat())
    }

    /// The text without the field, but with its comments. Its line goes too, unless something else is on it.
    fn removed(&self, field: &Field) -> String {
        let after = &self.text[field.comma_end.unwrap_or(field.value.end)..];
        let end = self.text.len() - after.trim_start_matches([' ', '\t']).len();
        let (comments, ends_line) =
            (self.rescued(&(field.start..end), field), self.text[end..].starts_with('\n'));
        let before = self.text[..field.start].trim_end_matches([' ', '\t']);
        if !ends_line {
            self.replaced(field.start..end, &comments)
        } else if !comments.is_empty() {
            self.replaced(field.start..end, comments.trim_end())
        } else if before.ends_with('\n') {
            self.replaced(before.len()..end + 1, "")
        } else {
            self.replaced(before.len()..end, "")
        }
    }

    fn inserted_before(&self, next: &Field, item: &str) -> String {
        let gap = self.margin(next).map_or(" ".into(), |margin| format!("\n{margin}"));
        self.replaced(next.start..next.start, &format!("{item},{gap}"))
    }

    fn appended(&self, table: &Table, item: &str) -> String {
        let (brace, indent) = (table.span.end - 1, self.indent_in(table));
        let last_line = self.line_start(brace);
        let mut text = if self.text[last_line..brace].trim().is_empty() {
            self.replaced(last_line..last_line, &format!("{indent}{item},\n"))
        } else if let Some(last) = table.fields.last() {
            let end = last.comma_end.unwrap_or(last.value.end);
            self.replaced(end..end, &format!(" {item}"))
        } else {
            self.replaced(brace..brace, &format!("\n{indent}{item},\n"))
        };
        if let Some(last) = table.fields.last().filter(|last| last.comma_end.is_none()) {
            text.insert(last.value.end, ',');
        }
        text
    }

    /// The comments in `span`, each on a line of its own, to be put in front of `field`.
    fn rescued(&self, span: &Span, field: &Field) -> String {
        let margin = self.margin(field).unwrap_or(self.indent());
        self.comments_in(span).map(|comment| format!("{comment}\n{margin}")).collect()
    }

    fn comments_in(&self, span: &Span) -> impl Iterator<Item = &str> {
        let inside = self.outline.comments.iter().filter(|comment| span.contains(&comment.start));
        inside.map(|comment| &self.text[comment.clone()])
    }

    fn items(&self, table: &Table) -> Vec<&str> {
        table.fields.iter().map(|item| &self.text[item.start..item.value.end]).collect()
    }

    fn field(&self, key: &str) -> Option<&Field> {
        field_in(self.outline.table.as_ref()?, key)
    }

    fn indent_in(&self, table: &Table) -> &str {
        table.fields.iter().find_map(|field| self.margin(field)).unwrap_or("  ")
    }

    /// What the field is indented by, if it starts its line.
    fn margin(&self, field: &Field) -> Option<&str> {
        Some(&self.text[self.line_start(field.start)..field.start]).filter(|margin| margin.trim().is_empty())
    }

    fn line_start(&self, place: usize) -> usize {
        self.text[..place].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn replaced(&self, span: Span, new: &str) -> String {
        [&self.text[..span.start], new, &self.text[span.end..]].concat()
    }
}

/// Of two with the same key, Lua takes the last.
fn field_in<'a>(table: &'a Table, key: &str) -> Option<&'a Field> {
    table.fields.iter().rfind(|field| field.key.as_deref() == Some(key))
}

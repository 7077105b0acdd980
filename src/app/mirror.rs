//! The screen as a screen reader has it: a list of widgets and texts, the board's cells, the focus, and news.
//!
//! It is put together from the pass that was drawn, so it holds nothing that the picture could not show.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;

use serde::Serialize;

use super::input::WidgetKey;
use super::ui::{Announcements, BoardInWords, Control, Part, Pass, Role};
use crate::model::Cell;
use crate::scene::{Prose, Rect, Words};
use crate::text::Language;

/// Of the text that has just appeared, about this many bytes are read out unasked.
const MOST_NEWS: usize = 1200;

/// Left, top, width and height.
type Pixels = [i32; 4];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    /// `None` for text.
    pub key: Option<WidgetKey>,
    #[serde(flatten)]
    pub control: Control,
    pub is_disabled: bool,
    pixels: Pixels,
    /// Whether it is read out when it appears.
    #[serde(skip)]
    is_news: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Focus {
    pub key: Option<WidgetKey>,
    /// The board's cursor, whether or not the board has the focus.
    pub cursor: Option<(Cell, Pixels)>,
}

/// What has changed since the last frame. `None` stands for no change.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    pub nodes: Option<Rc<[Node]>>,
    pub board: Option<Rc<BoardInWords>>,
    pub focus: Focus,
    pub news: Vec<String>,
    pub forgets_earlier_news: bool,
}

#[derive(Default)]
pub struct Mirror {
    pub nodes: Rc<[Node]>,
    pub board: Option<Rc<BoardInWords>>,
    pub focus: Focus,
}

impl Mirror {
    /// `None` if nothing has changed. The frame `was_prompted` if the player has just pressed something.
    pub fn reflect(
        &mut self,
        pass: &Pass,
        key: Option<WidgetKey>,
        said: Announcements,
        was_prompted: bool,
    ) -> Option<Update> {
        let nodes = nodes_of(pass);
        let mut update = Update {
            nodes: None,
            board: None,
            focus: Focus { key, cursor: pass.sketch.cursor.map(|(cell, rect)| (cell, whole(rect))) },
            news: said.sentences,
            forgets_earlier_news: said.forgets_earlier,
        };
        if *self.nodes != *nodes {
            // A game's title comes before its first words, and anything else after what led to it.
            let (headings, texts) = self.fresh_text(&nodes, was_prompted);
            update.news = [headings, update.news, texts].concat();
            self.nodes = nodes.into();
            update.nodes = Some(self.nodes.clone());
        }
        update.news.retain(|sentence| !sentence.trim().is_empty());
        update.news.dedup();
        if std::mem::replace(&mut self.board, pass.sketch.board.clone()) != self.board {
            update.board.clone_from(&self.board);
        }
        let has_moved = std::mem::replace(&mut self.focus, update.focus) != update.focus;
        let has_news = !update.news.is_empty() || update.forgets_earlier_news;
        (has_moved || has_news || update.nodes.is_some() || update.board.is_some()).then_some(update)
    }

    /// The headings and the other texts that were not there before. A number that changes by itself, as a
    /// countdown does, is no news. Nor is what follows the player's typing.
    fn fresh_text(&self, nodes: &[Node], was_prompted: bool) -> (Vec<String>, Vec<String>) {
        let is_typed_in = |node: &Node| {
            let was = self.nodes.iter().find(|old| old.key == node.key);
            was.is_some_and(|old| old.control.value != node.control.value)
        };
        if nodes.iter().any(|node| node.control.role == Role::Textbox && is_typed_in(node)) {
            return Default::default();
        }
        let gist = |node: &Node| node.control.name.replace(|c: char| c.is_ascii_digit() && !was_prompted, "");
        let known: HashSet<_> = self.nodes.iter().filter(|node| node.is_news).map(gist).collect();
        let (mut headings, mut texts, mut length) = (Vec::new(), Vec::new(), 0);
        for node in nodes.iter().filter(|node| node.is_news && !known.contains(&gist(node))) {
            if length < MOST_NEWS {
                let is_title = node.control.role == Role::Heading && texts.is_empty();
                if is_title { &mut headings } else { &mut texts }.push(node.control.name.clone());
            }
            length += node.control.name.len();
        }
        (headings, texts)
    }
}

/// The title, and then the rest in the order in which they were made.
fn nodes_of(pass: &Pass) -> Vec<Node> {
    let (parts, words) = (&pass.sketch.parts, pass.canvas.transcript.as_deref().unwrap_or_default());
    let start_of = |index: usize| {
        parts
            .get(index)
            .map_or(words.len(), |part| part.next_word)
            .max(pass.sketch.first_word)
            .min(words.len())
    };
    let mut nodes: Vec<_> =
        words[pass.sketch.first_word.min(start_of(0))..start_of(0)].iter().map(text_node).collect();
    for (index, part) in parts.iter().enumerate() {
        let takes_words = !matches!(part.control.role, Role::Grid | Role::Application);
        let (on_it, beside) =
            words[start_of(index)..start_of(index + 1)].iter().partition::<Vec<_>, _>(|words| {
                takes_words && words.prose != Prose::Heading && part.pixels.contains(words.pixels.center())
            });
        nodes.push(widget_node(part, on_it, pass.canvas.language));
        nodes.extend(beside.into_iter().map(text_node));
    }
    if let Some(title) = nodes.iter().position(|node| node.control.role == Role::Heading) {
        nodes[..=title].rotate_right(1);
    }
    // Text with a shadow or a rim is drawn twice.
    nodes.dedup_by(|next, node| {
        next.key.is_none() && node.control == next.control && node.pixels == next.pixels
    });
    nodes
}

/// The largest type on a card is its title, and so is read first.
fn widget_node(part: &Part, mut on_it: Vec<&Words>, language: Language) -> Node {
    let mut control = part.control.clone();
    if !on_it.is_empty() {
        on_it.sort_by_key(|words| Reverse(words.size as u32));
        let drawn = on_it.iter().map(|words| &words.text).filter(|&text| *text != part.control.name);
        control.name = language.list(std::iter::once(&part.control.name).chain(drawn));
    }
    Node {
        key: Some(part.key),
        control,
        is_disabled: part.is_disabled,
        pixels: whole(part.pixels),
        is_news: false,
    }
}

fn text_node(words: &Words) -> Node {
    let role = if words.prose == Prose::Heading { Role::Heading } else { Role::Paragraph };
    let (control, is_news) = (Control::new(role, &words.text), words.prose != Prose::Figure);
    Node { key: None, control, is_disabled: false, pixels: whole(words.pixels), is_news }
}

fn whole(rect: Rect) -> Pixels {
    [rect.x, rect.y, rect.w, rect.h].map(|length| length.round() as i32)
}

//! How large an SVG grows once its references are followed.
//!
//! usvg follows them while it builds its tree, so a few lines of patterns within patterns would stall
//! it before there is a tree to measure. This count errs upward: an overridden reference still counts.

use std::cell::Cell;
use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::{MAX_BYTES, MAX_DEPTH, over_limit};

const MAX_ELEMENTS: usize = 50_000;
/// Every rule is tried on every element.
const MAX_STYLE_RULES: usize = 1000;
/// A selector such as `a g g g g` backtracks exponentially.
const MAX_SELECTOR_STEPS: usize = 2_000_000;
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
const INHERITED: [&str; 6] = ["fill", "stroke", "marker", "marker-start", "marker-mid", "marker-end"];

pub(super) fn check(xml: &Document) -> Result<(), String> {
    let mut sheet = StyleSheet::new();
    let mut ids = HashMap::<_, Vec<_>>::new();
    for (count, node) in xml.descendants().filter(Node::is_element).enumerate() {
        if count >= MAX_ELEMENTS {
            return Err(over_limit(MAX_ELEMENTS, "elements"));
        }
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_default().push(node);
        }
        if node.tag_name().name() == "style" {
            sheet.parse_more(node.text().unwrap_or_default());
        }
        if sheet.rules.len() > MAX_STYLE_RULES {
            return Err(over_limit(MAX_STYLE_RULES, "style rules"));
        }
    }
    let mut walk = Walk { sheet, ids, open: Vec::new(), elements: 0, bytes: 0, selector_steps: Cell::new(0) };
    walk.visit(xml.root_element(), &[])
}

#[derive(Clone, Copy)]
struct Reference<'a> {
    property: &'a str,
    target: Node<'a, 'a>,
}

struct Walk<'a> {
    sheet: StyleSheet<'a>,
    ids: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The elements being visited. A reference to one of them is a cycle, which usvg cuts.
    open: Vec<NodeId>,
    elements: usize,
    bytes: usize,
    selector_steps: Cell<usize>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, outer: &[Reference<'a>]) -> Result<(), String> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            return Err(over_limit(MAX_ELEMENTS, "elements, counting each reuse"));
        }
        if self.open.contains(&node.id()) {
            return Ok(());
        }
        if self.open.len() > MAX_DEPTH as usize {
            return Err(over_limit(MAX_DEPTH, "levels of nesting"));
        }
        self.open.push(node.id());
        let tag = node.tag_name().name();
        let mut references = outer.to_vec();
        let inherits_all = self.add_references(node, &mut references)?;
        for (index, &Reference { property, target }) in references.iter().enumerate() {
            let applies = if INHERITED.contains(&property) {
                SHAPES.contains(&tag)
            } else {
                index >= outer.len() || (inherits_all && property != "href")
            };
            if applies && tag == "use" && property == "href" {
                self.visit(target, &references)?;
            } else if applies {
                let times = if matches!(property, "marker" | "marker-mid") { most_vertices(node) } else { 1 };
                (0..times).try_for_each(|_| self.visit_in_place(target))?;
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.visit(child, &references))?;
        self.open.pop();
        Ok(())
    }

    /// A pattern, mask or marker inherits from where it stands, not from what uses it.
    fn visit_in_place(&mut self, target: Node<'a, 'a>) -> Result<(), String> {
        let mut outer = Vec::new();
        for ancestor in target.ancestors().skip(1).filter(Node::is_element).take(MAX_DEPTH as usize) {
            self.add_references(ancestor, &mut outer)?;
        }
        self.visit(target, &outer)
    }

    /// Returns whether the element says `inherit`, which can hand down any property.
    fn add_references(&mut self, node: Node<'a, 'a>, found: &mut Vec<Reference<'a>>) -> Result<bool, String> {
        let styled = Styled(node, &self.selector_steps);
        let rules = self.sheet.rules.iter().filter(|rule| rule.selector.matches(&styled));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        let attributes = attributes.filter(|(name, _)| *name != "style");
        let mut inherits = false;
        for (property, value) in attributes.chain(styles.map(|style| (style.name, style.value))) {
            // An embedded image is never read.
            self.bytes += if value.starts_with("data:") && property == "href" { 0 } else { value.len() + 1 };
            if self.bytes > MAX_BYTES || found.len() > MAX_ELEMENTS {
                return Err(over_limit(MAX_BYTES >> 20, "MiB, counting each reuse"));
            }
            inherits |= value.trim() == "inherit";
            if property == "href" || value.contains("url(") {
                let ids = value.split('#').skip(1).filter_map(|rest| rest.split([')', '"', '\'']).next());
                let targets = ids.filter_map(|id| self.ids.get(id.trim())).flatten().take(MAX_ELEMENTS);
                found.extend(targets.map(|&target| Reference { property, target }));
            }
        }
        if self.selector_steps.get() > MAX_SELECTOR_STEPS {
            return Err(over_limit(MAX_SELECTOR_STEPS, "steps in matching style rules"));
        }
        Ok(inherits)
    }
}

/// A vertex takes two characters or more, and a rounded rectangle has nine.
fn most_vertices(shape: Node) -> usize {
    shape.attribute("d").or(shape.attribute("points")).map_or(9, |data| data.len() / 2)
}

/// An element, and the steps that selectors have taken from one element to another.
struct Styled<'a>(Node<'a, 'a>, &'a Cell<usize>);

impl<'a> Styled<'a> {
    fn step(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        self.1.set(self.1.get() + 1);
        to.filter(|_| self.1.get() <= MAX_SELECTOR_STEPS).map(|node| Styled(node, self.1))
    }
}

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.step(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step(self.0.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

//! An SVG is written again without comments, descriptions, embedded pictures and its editor's notes.
//! One that has none of those stays as it is.

use resvg::usvg::roxmltree::{Attribute, Document, Namespace, Node, NodeType, ParsingOptions};

use crate::content::decode_xml;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const UNDRAWN: [&str; 9] =
    ["metadata", "title", "desc", "script", "text", "flowRoot", "image", "foreignObject", "color-profile"];
/// Twice what can be drawn.
const MAX_DEPTH: usize = 256;

pub(super) fn stripped(file: &[u8]) -> Option<Vec<u8>> {
    let text = decode_xml(file).ok()?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(&text, options).ok()?;
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style");
    let mut writer = Writer { out: String::new(), styles: sheets.map(style_sheet).collect() };
    let is_bare = |node: Node| match node.node_type() {
        NodeType::Root => !text.contains("<!") && text.as_bytes() == file,
        NodeType::Element => {
            let is_known = |namespace: &Namespace| [SVG, XLINK].contains(&namespace.uri());
            is_drawn(&node)
                && node.namespaces().all(is_known)
                && node.attributes().all(|attribute| writer.is_needed(node, &attribute))
        }
        NodeType::Text => node.text().is_none_or(|text| text.trim().is_empty()),
        NodeType::PI | NodeType::Comment => false,
    };
    if document.descendants().all(is_bare) {
        return Some(file.to_vec());
    }
    writer.element(document.root_element(), 0)?;
    Some(writer.out.into_bytes())
}

struct Writer {
    out: String,
    /// All of the picture's style sheets.
    styles: String,
}

impl Writer {
    fn element(&mut self, node: Node, depth: usize) -> Option<()> {
        let name = Some(node.tag_name().name()).filter(|_| depth < MAX_DEPTH)?;
        self.out += &format!("<{name}");
        if depth == 0 {
            self.out += &format!(" xmlns=\"{SVG}\"");
        }
        for attribute in node.attributes() {
            if self.is_needed(node, &attribute) {
                self.out += &format!(" {}=\"{}\"", attribute.name(), escaped(attribute.value()));
            }
        }
        let mut children = node.children().filter(is_drawn).peekable();
        if name == "style" {
            self.out += &format!(">{}</style>", escaped(&style_sheet(node)));
        } else if children.peek().is_none() {
            self.out += "/>";
        } else {
            self.out += ">";
            children.try_for_each(|child| self.element(child, depth + 1))?;
            self.out += &format!("</{name}>");
        }
        Some(())
    }

    /// An `xlink:href` is written as the plain `href`, which means the same.
    fn is_needed(&self, node: Node, attribute: &Attribute) -> bool {
        let is_plain_href = |other: Attribute| other.name() == "href" && other.namespace().is_none();
        let leads_inside = attribute.value().trim_start().starts_with('#');
        match (attribute.namespace(), attribute.name()) {
            (None, "href") => leads_inside,
            (Some(XLINK), "href") => leads_inside && !node.attributes().any(is_plain_href),
            (None, name) if ["data-", "aria-", "on"].iter().any(|start| name.starts_with(start)) => {
                self.styles.contains(&format!("[{name}"))
            }
            (namespace, _) => namespace.is_none(),
        }
    }
}

fn is_drawn(node: &Node) -> bool {
    let tag = node.tag_name();
    node.is_element()
        && tag.namespace().is_none_or(|namespace| namespace == SVG)
        && !UNDRAWN.contains(&tag.name())
}

/// The text of a `style` element, without its comments.
fn style_sheet(style: Node) -> String {
    let text: String = style.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let (mut kept, mut rest) = (String::new(), text.as_str());
    while let Some((before, comment)) = rest.split_once("/*") {
        kept += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;").replace('"', "&quot;")
}

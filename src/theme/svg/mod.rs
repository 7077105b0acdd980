//! Parsing and drawing an SVG, within limits that keep a stranger's picture from stalling the window.

mod cost;
mod expansion;

use std::panic::{AssertUnwindSafe, catch_unwind};

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, roxmltree};

use crate::content::theme_files::PICTURE_FORMATS;

const MAX_BYTES: usize = 16 << 20;
/// Deep enough for any drawing, and shallow enough for the stack of a worker thread.
const MAX_DEPTH: u32 = 128;
/// Pixels painted in one drawing. Past this the picture is drawn smaller, and enlarged.
const MAX_PAINTED: f32 = 250e6;

pub(super) struct Svg {
    tree: usvg::Tree,
    /// How many times its own area is painted in drawing it.
    coats: f32,
}

fn over_limit(limit: impl std::fmt::Display, what: &str) -> String {
    format!("the SVG is over the limit of {limit} {what}; simplify it, or save it as a PNG")
}

impl Svg {
    /// The list says what in it will not be drawn.
    pub fn parse(text: &str) -> Result<(Svg, Vec<&'static str>), String> {
        if text.len() > MAX_BYTES {
            return Err(over_limit(MAX_BYTES >> 20, "MiB"));
        }
        if !text.contains("<svg") {
            return Err(format!("this is not a {PICTURE_FORMATS} picture"));
        }
        let damaged = |error: &dyn std::error::Error| format!("the SVG is damaged: {error}");
        let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(text, parsing).map_err(|error| damaged(&error))?;
        expansion::check(&xml)?;
        let options = usvg::Options { max_depth: MAX_DEPTH, ..Default::default() };
        // The default resolver would read any local path that a stranger's theme names.
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree = catch_unwind(AssertUnwindSafe(|| {
            usvg::Tree::from_xmltree(&xml, &options, &usvg::Resolvers { image_href })
        }));
        let tree = tree.map_err(|_| "the SVG cannot be drawn")?.map_err(|error| damaged(&error))?;
        let coats = cost::coats(&tree)?;

        let unsupported = [
            ("text", "`<text>` is not drawn; convert the text to paths"),
            ("image", "`<image>` is not drawn; use the PNG or JPEG file itself"),
        ];
        let used = |tag| xml.descendants().any(|node| node.tag_name().name() == tag);
        let notes = unsupported.into_iter().filter(|(tag, _)| used(*tag)).map(|(_, note)| note);
        Ok((Svg { tree, coats }, notes.collect()))
    }

    pub fn size(&self) -> (f32, f32) {
        (self.tree.size().width(), self.tree.size().height())
    }

    /// Draws it centred, at the given scale.
    pub fn draw(&self, across: f32, down: f32, canvas: &mut Pixmap) {
        let (width, height) = (canvas.width() as f32, canvas.height() as f32);
        let (drawn_width, drawn_height) = (self.size().0 * across, self.size().1 * down);
        let (left, top) = ((width - drawn_width) / 2.0, (height - drawn_height) / 2.0);
        let place = Transform::from_row(across, 0.0, 0.0, down, left, top);
        let painted = self.coats * (drawn_width * drawn_height).max(width * height);
        if painted <= MAX_PAINTED {
            return self.render(place, canvas);
        }
        let shrunk = |side: f32| (side * (MAX_PAINTED / painted).sqrt()) as u32;
        let Some(mut small) = Pixmap::new(shrunk(width), shrunk(height)) else { return };
        let (across, down) = (width / small.width() as f32, height / small.height() as f32);
        self.render(place.post_scale(1.0 / across, 1.0 / down), &mut small);
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
        canvas.draw_pixmap(0, 0, small.as_ref(), &smooth, Transform::from_scale(across, down), None);
    }

    fn render(&self, place: Transform, canvas: &mut Pixmap) {
        // resvg asserts on some absurd geometry. What was drawn until then is kept.
        let _ = catch_unwind(AssertUnwindSafe(|| resvg::render(&self.tree, place, &mut canvas.as_mut())));
    }
}

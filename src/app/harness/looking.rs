//! Looking at the last frame. All places are in pixels.

use std::path::Path;

use serde_json::Value;

use super::Harness;
use crate::app::input::{Input, MouseButton};
use crate::app::ui::Pass;
use crate::export::Painter;
use crate::model::Cell;
use crate::scene::{Grid, Point, Quad, Rect, Sprite};
use crate::text::Language;

impl Harness {
    pub fn screen(&self) -> String {
        self.app.memory.describe()["screen"].as_str().unwrap().into()
    }

    /// As a browser's tab has it.
    pub fn title(&self) -> String {
        self.app.title()
    }

    /// Those that take input now, with their names.
    pub fn widgets(&self) -> Vec<(String, Rect)> {
        let read = |widget: &Value| {
            let [x, y, w, h] = [1, 2, 3, 4].map(|index| widget[index].as_f64().unwrap() as f32);
            (widget[0].as_str().unwrap().to_owned(), Rect::new(x, y, w, h))
        };
        self.app.memory.describe()["widgets"].as_array().unwrap().iter().map(read).collect()
    }

    pub fn has(&self, widget: &str) -> bool {
        self.widgets().iter().any(|(name, _)| name == widget)
    }

    #[track_caller]
    pub fn widget(&self, wanted: &str) -> Rect {
        let widgets = self.widgets();
        match widgets.iter().find(|(name, _)| name == wanted) {
            Some((_, rect)) => *rect,
            None => panic!("{} has no {wanted}, only {widgets:?}", self.screen()),
        }
    }

    /// The middle of a cell of the board.
    #[track_caller]
    pub fn cell(&self, row: u8, col: u8) -> Point {
        let (rows, cols) = self.board_size;
        let share = |index: u8, count: u8| (f32::from(index) - 0.5) / f32::from(count);
        self.widget("board").at(share(col, cols), share(row, rows))
    }

    pub fn tap_at(&mut self, at: Point) -> &mut Self {
        self.send([Input::Touch(at), Input::Release(MouseButton::Left, at), Input::PointerGone])
    }

    /// Taps a cell of a board of any shape, where it is drawn.
    #[track_caller]
    pub fn tap_cell(&mut self, cell: Cell) -> &mut Self {
        let Point { x, y } = self.grid().tap_point(cell);
        let scale = self.pass().canvas.scale();
        self.tap_at(Point::new(x * scale, y * scale))
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.pass().canvas.in_pixels(self.grid().rect(cell))
    }

    #[track_caller]
    fn grid(&self) -> &Grid {
        self.app.memory.grid.as_ref().expect("no board has taken input")
    }

    /// Where the one tile with these words on it is drawn.
    #[track_caller]
    pub fn tile(&self, words: &str) -> Option<Rect> {
        self.labels().into_iter().find(|(label, _)| label == words).map(|(_, rect)| rect)
    }

    pub fn quads(&self) -> Vec<Quad> {
        self.pass().canvas.quads.clone()
    }

    /// Every line of text that is drawn, back to front.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = self.quad_texts();
        // Outlined text is drawn twice.
        texts.dedup();
        texts
    }

    /// As [`Harness::texts`], with every repeat.
    pub fn quad_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for quad in &self.pass().canvas.quads {
            if let Sprite::Text { text, .. } = &quad.sprite {
                texts.push(text.to_string());
            }
        }
        texts
    }

    /// The words on each tile, with their place.
    pub fn labels(&self) -> Vec<(String, Rect)> {
        let label = |quad: &Quad| match &quad.sprite {
            Sprite::Label { text, .. } => Some((text.to_string(), quad.rect)),
            _ => None,
        };
        self.pass().canvas.quads.iter().filter_map(label).collect()
    }

    #[track_caller]
    pub fn text_place(&self, line: &str) -> Rect {
        let is_line = |quad: &&Quad| matches!(&quad.sprite, Sprite::Text { text, .. } if **text == *line);
        self.pass().canvas.quads.iter().find(is_line).expect("the line is drawn").rect
    }

    /// The room of each drawn line that is exactly `line`.
    pub fn places_of(&self, line: &str) -> Vec<Rect> {
        let quads = self.pass().canvas.quads.iter();
        let lines = quads.filter(|quad| matches!(&quad.sprite, Sprite::Text { text, .. } if &**text == line));
        lines.map(|quad| quad.rect).collect()
    }

    /// Whether these words are drawn, even if they wrap.
    pub fn shows(&self, words: &str) -> bool {
        self.texts().join(" ").contains(words)
    }

    /// Whether the screen has asked for no frame within an hour, so that the window would sleep.
    pub fn is_still(&self) -> bool {
        self.pass().changes_in.is_none_or(|seconds| seconds > 3600.0)
    }

    /// Fails if a widget is off the screen or lies on another.
    #[track_caller]
    pub fn assert_widgets_fit(&self) {
        let screen = Rect::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32).inset(-1.0);
        let (widgets, place) = (self.widgets(), format!("{} at {:?}", self.screen(), self.size));
        for (index, (name, rect)) in widgets.iter().enumerate() {
            let is_inside = screen.contains(rect.at(0.0, 0.0)) && screen.contains(rect.at(1.0, 1.0));
            assert!(is_inside, "{name} is off the screen in {place}");
            // A level's edit, code and continue buttons are meant to lie on its card.
            let lies_on = |card: &str| {
                let level = if card == "menu.arcade" { crate::app::route::ARCADE } else { card };
                ["editor.copy", "code.see", "games.continue"]
                    .iter()
                    .any(|button| *name == format!("{button} {level}"))
            };
            for (other, there) in widgets[..index].iter().filter(|(card, _)| !lies_on(card)) {
                assert!(rect.inset(1.0).intersection(*there).is_none(), "{name} lies on {other} in {place}");
            }
        }
    }

    pub fn save_png(&self, path: impl AsRef<Path>) {
        let mut painter = Painter::new(self.size);
        painter.paint(&self.pass().canvas.quads);
        let (width, height) = self.size;
        image::save_buffer(path, painter.pixels.as_flattened(), width, height, image::ColorType::Rgb8)
            .unwrap();
    }

    /// Saves a picture of the screen as it is, if `LIANLIAN_SHOTS` names a folder.
    pub fn shoot(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = std::env::var_os("LIANLIAN_SHOTS") {
            self.save_png(Path::new(&folder).join(format!("{name}.png")));
        }
        self
    }

    /// Checks that the screen fits a phone, a small window and a large one, in both languages, and that
    /// its widgets have names. If `LIANLIAN_SHOTS` names a folder, it also saves a picture of each there.
    /// `LIANLIAN_SHOTS_ONLY` narrows those down, as in `360-en,1024-zh`.
    #[track_caller]
    pub fn check_every_size(&mut self, name: &str) -> &mut Self {
        let (size, language) = (self.size, self.context().language());
        self.listen();
        for (code, language) in [("en", Language::English), ("zh", Language::Chinese)] {
            for (width, height) in [(360, 640), (640, 360), (1024, 700), (2560, 1440)] {
                self.language(language).resize(width, height);
                let variant = format!("{width}-{code}");
                if std::env::var("LIANLIAN_SHOTS_ONLY").ok().is_none_or(|only| only.contains(&variant)) {
                    self.shoot(&format!("{name}-{variant}"));
                }
                self.assert_widgets_fit();
                self.assert_widgets_are_named();
            }
        }
        self.language(language).resize(size.0, size.1)
    }

    pub(super) fn pass(&self) -> &Pass {
        self.frame.as_ref().expect("the player has quit")
    }
}

#[test]
fn a_frame_is_saved_at_the_size_that_was_asked_for() {
    let picture = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut app = Harness::new();
    app.resize(360, 640).save_png(picture.path());
    assert_eq!(
        (app.screen().as_str(), image::image_dimensions(picture.path()).unwrap()),
        ("menu", (360, 640))
    );
}

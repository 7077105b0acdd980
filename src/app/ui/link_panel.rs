//! A link for the player to pass on: its QR code, its text, and the buttons that copy and share it.

use qrcode::{EcLevel, QrCode};

use super::button::Button;
use super::form::{ROW_GAP, ROW_HEIGHT};
use super::pass::Ui;
use crate::scene::{Color, Icon, Rect};
use crate::wire::Link;

/// The white border that a camera needs, in the code's own squares.
const QUIET_ZONE: usize = 3;
/// A camera cannot read a code whose squares are narrower than this.
const SMALLEST_SQUARE: f32 = 2.0;
const TEXT_HEIGHT: f32 = 26.0;
const NOTE_HEIGHT: f32 = 18.0;

/// A QR code. Making one is slow, so a screen keeps it.
pub struct Qr {
    side: usize,
    is_dark: Vec<bool>,
}

impl Qr {
    /// `None` if the text is too long for any code.
    pub fn new(text: &str) -> Option<Self> {
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let is_dark = code.to_colors().into_iter().map(|color| color == qrcode::Color::Dark).collect();
        Some(Self { side: code.width(), is_dark })
    }

    /// How many squares lie along one side, with the border.
    fn squares(&self) -> f32 {
        (self.side + 2 * QUIET_ZONE) as f32
    }

    fn is_readable_in(&self, area: Rect) -> bool {
        area.w.min(area.h) / self.squares() >= SMALLEST_SQUARE
    }
}

/// What the player has asked to do with a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Copy,
    Share,
}

pub struct LinkPanel {
    link: String,
    code: Option<Qr>,
    is_loopback: bool,
}

impl LinkPanel {
    /// The height of the text and the buttons. The code takes whatever room is left above them.
    pub const LEAST_HEIGHT: f32 = TEXT_HEIGHT + ROW_GAP + ROW_HEIGHT;

    pub fn new(link: String) -> Self {
        let is_loopback = Link::find(&link).is_some_and(|link| link.server.is_loopback());
        Self { code: Qr::new(&link), link, is_loopback }
    }

    pub fn link(&self) -> &str {
        &self.link
    }

    /// Whether a code that has a square of this side could be read, and so would be drawn.
    pub fn has_code_within(&self, side: f32) -> bool {
        self.code.as_ref().is_some_and(|code| code.is_readable_in(Rect::new(0.0, 0.0, side, side)))
    }
}

impl Ui<'_> {
    /// Draws the code as large as it fits in whole pixels. It is black on white in every theme.
    pub fn qr(&mut self, area: Rect, code: &Qr) {
        let square = self.canvas.floor(area.w.min(area.h) / code.squares());
        let paper = area.centered(square * code.squares(), square * code.squares());
        let paper = Rect { x: self.canvas.floor(paper.x), y: self.canvas.floor(paper.y), ..paper };
        self.canvas.rounded(paper, square * 2.0, Color::WHITE);
        let offset = |index: usize| (index + QUIET_ZONE) as f32 * square;
        for (row, squares) in code.is_dark.chunks(code.side).enumerate() {
            let mut column = 0;
            for run in squares.chunk_by(|one, next| one == next) {
                if run[0] {
                    let (x, y) = (paper.x + offset(column), paper.y + offset(row));
                    self.canvas.fill(Rect::new(x, y, run.len() as f32 * square, square), Color::BLACK);
                }
                column += run.len();
            }
        }
    }

    pub fn link_panel(&mut self, mut area: Rect, panel: &LinkPanel, can_share: bool) -> Option<Passing> {
        let mut buttons = area.cut_bottom(ROW_HEIGHT).no_wider_than(380.0);
        area.cut_bottom(ROW_GAP);
        let (line, style) = (area.cut_bottom(TEXT_HEIGHT), self.aside(13.0).centered());
        self.canvas.describe(&panel.link, line);
        self.canvas.unspoken_text(&style.fit(&panel.link, line.w), line, style);
        if panel.is_loopback && area.h >= NOTE_HEIGHT {
            self.canvas.text(&self.text("lobby.loopback"), area.cut_bottom(NOTE_HEIGHT), style.bold());
        }
        if let Some(code) = panel.code.as_ref().filter(|code| code.is_readable_in(area)) {
            self.qr(area, code);
        }

        let mut chosen = None;
        if can_share {
            let [copy, share] = buttons.columns(ROW_GAP);
            buttons = copy;
            if self.button(share, Button::new("button.share", Icon::Share).named("passing.share")) {
                chosen = Some(Passing::Share);
            }
        }
        if self.button(buttons, Button::new("share.link", Icon::Copy).main()) {
            chosen = Some(Passing::Copy);
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ui::Memory;
    use crate::scene::{Canvas, Point};
    use crate::text::Language;
    use crate::theme::Theme;

    #[test]
    fn each_square_of_a_code_is_drawn_in_its_place() {
        let (code, mut memory) = (Qr::new("http://127.0.0.1:8080/r/abc").unwrap(), Memory::default());
        let canvas = Canvas::new(360, 640, Theme::builtin().into(), Language::English);
        let mut ui = Ui::new(canvas, 0.0, None, &mut memory);
        ui.qr(Rect::new(10.0, 10.0, 5.0 * code.squares(), 5.0 * code.squares()), &code);
        let quads = ui.finish().canvas.quads;
        for (index, &is_dark) in code.is_dark.iter().enumerate() {
            let middle = |index: usize| 12.5 + 5.0 * (index + QUIET_ZONE) as f32;
            let point = Point::new(middle(index % code.side), middle(index / code.side));
            let top = quads.iter().rfind(|quad| quad.rect.contains(point)).unwrap();
            assert_eq!(top.tint[0] == Color::BLACK, is_dark, "square {index}");
        }
    }

    #[test]
    fn a_link_that_is_too_long_to_scan_has_no_code() {
        let has_code = |length| LinkPanel::new("x".repeat(length)).has_code_within(200.0);
        assert_eq!([60, 1500, 9000].map(has_code), [true, false, false]);
    }
}

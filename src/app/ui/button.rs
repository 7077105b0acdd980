//! Buttons, and cards that act as buttons.

use super::control::Control;
use super::pass::{Response, Ui};
use crate::model::Mark;
use crate::scene::{Color, Icon, Point, Rect, TextStyle, draw_symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A switch that is off, or something seldom wanted.
    Quiet,
    /// What the player most likely wants; it has the focus first.
    Main,
    /// A switch that is on, or the chosen one of several.
    Chosen,
}

pub struct Button {
    /// A message key, or text to show as it is.
    label: Label,
    /// What programs that drive the window call it, where that is not its label.
    name: Option<String>,
    icon: Option<Picture>,
    icon_only: bool,
    stacked: bool,
    glowing: bool,
    centered: bool,
    tone: Tone,
    /// Of one that stays on, or is one of several to choose from.
    is_pressed: Option<bool>,
    /// What it acts on, where only its place on the screen would tell.
    subject: String,
    enabled: bool,
    count: Option<u32>,
}

enum Picture {
    Icon(Icon),
    /// One that a script chose.
    Symbol(Mark),
}

enum Label {
    Key(&'static str),
    Text(String),
}

impl Button {
    pub fn new(key: &'static str, icon: impl Into<Option<Icon>>) -> Self {
        Self {
            label: Label::Key(key),
            name: None,
            icon: icon.into().map(Picture::Icon),
            icon_only: false,
            stacked: false,
            glowing: false,
            centered: true,
            tone: Tone::Plain,
            is_pressed: None,
            subject: String::new(),
            enabled: true,
            count: None,
        }
    }

    pub fn text(text: impl Into<String>, icon: impl Into<Option<Icon>>) -> Self {
        Self { label: Label::Text(text.into()), ..Self::new("", icon) }
    }

    /// The label becomes a tooltip, which a finger never sees. So this is for icons that all know.
    pub fn icon(key: &'static str, icon: Icon) -> Self {
        Self { icon_only: true, ..Self::new(key, icon) }
    }

    /// Gives it a name that stays the same whatever its label says.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Puts the label under the icon even where it would fit beside it, so that a row of them match.
    pub fn stacked(self, stacked: bool) -> Self {
        Self { stacked, ..self }
    }

    /// Shows a script's mark or picture in place of an icon.
    pub fn with_symbol(self, symbol: Option<Mark>) -> Self {
        Self { icon: symbol.map(Picture::Symbol), ..self }
    }

    /// Rings it in the colour of hints.
    pub fn glowing(self, glowing: bool) -> Self {
        Self { glowing, ..self }
    }

    /// For a row of a list.
    pub fn left(self) -> Self {
        Self { centered: false, ..self }
    }

    pub fn main(self) -> Self {
        self.toned(Tone::Main, true)
    }

    pub fn toned(self, tone: Tone, when: bool) -> Self {
        if when { Self { tone, ..self } } else { self }
    }

    /// For a button that stays on, or is one of several to choose from.
    pub fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self.toned(Tone::Chosen, is_pressed) }
    }

    /// Tells a screen reader which row or card it belongs to.
    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// How many uses are left, shown on its corner.
    pub fn counting(self, count: Option<u32>) -> Self {
        Self { count, ..self }
    }
}

const RADIUS: f32 = 13.0;
/// How far a button stands above its base.
const DEPTH: f32 = 3.0;

impl Ui<'_> {
    /// Where the icon and the label do not fit side by side, the label goes under the icon.
    pub fn button(&mut self, rect: Rect, button: Button) -> bool {
        let (name, label) = match &button.label {
            Label::Key(key) => (*key, self.text(key)),
            Label::Text(text) => (text.as_str(), text.clone()),
        };
        let (name, spoken) = (button.name.as_deref().unwrap_or(name), [&label, &button.subject]);
        let control =
            Control { is_on: button.is_pressed, ..Control::button(self.canvas.language.list(spoken)) };
        let response = if button.enabled {
            self.widget(name, rect, button.tone == Tone::Main, control)
        } else {
            self.disabled_widget(name, rect, control)
        };
        let (accent, paper) = (self.canvas.accent(), self.canvas.paper());
        let (color, ink, icon_ink) = match button.tone {
            _ if !button.enabled => (paper.darker(0.04), paper.darker(0.32), paper.darker(0.28)),
            Tone::Plain => (paper, self.canvas.ink(), accent),
            Tone::Quiet => (paper, self.canvas.ink(), paper.darker(0.45)),
            Tone::Main | Tone::Chosen => (accent, Color::WHITE, Color::WHITE),
        };
        if button.glowing {
            self.canvas.ring(rect.inset(-4.0), RADIUS + 4.0, 5.0, Color(self.canvas.theme.palette().hint));
        }
        let face = self.raised(rect, RADIUS, color, response);

        let style = TextStyle::new((face.h * 0.38).clamp(14.0, 22.0), ink).bold();
        let size = (face.h * 0.54).min(28.0);
        let is_cramped = button.stacked || size + 21.0 + style.width(&label) * 0.9 > face.w;
        if let Some(icon) = button.icon.as_ref().filter(|_| button.icon_only) {
            self.draw_picture(icon, face.center(), size, icon_ink, button.enabled);
            if response.hovered || response.focused && self.by_keyboard() {
                self.tooltip = Some((label, rect));
            }
        } else if let Some(icon) =
            button.icon.as_ref().filter(|_| is_cramped && button.centered && face.h >= 38.0)
        {
            let mut room = face.padded(3.0, 3.0);
            let caption = room.cut_bottom((room.h * 0.4).min(20.0));
            self.draw_picture(
                icon,
                room.center().moved(0.0, 1.0),
                (room.h - 3.0).min(26.0),
                icon_ink,
                button.enabled,
            );
            let small = TextStyle::new(if face.h < 50.0 { 12.0 } else { 13.0 }, ink);
            self.canvas.unspoken_text(&label, caption, small.bold().centered());
        } else if button.icon.is_none()
            && label.contains(' ')
            && style.width(&label) * 0.8 > face.w - 14.0
            && face.h >= 38.0
        {
            let style = TextStyle::new(13.0, ink).bold().centered();
            self.canvas.unspoken(|canvas| canvas.paragraph(&label, face.inset(3.0), style));
        } else {
            let lead = if button.icon.is_some() { size + 7.0 } else { 0.0 };
            let mut row = face.padded(if button.centered { 7.0 } else { 12.0 }, 0.0);
            if button.centered {
                row = row.no_wider_than(lead + style.width(&label) + 1.0);
            }
            if let Some(icon) = &button.icon {
                self.draw_picture(
                    icon,
                    row.cut_left(lead).center().moved(-3.5, 0.0),
                    size,
                    icon_ink,
                    button.enabled,
                );
            }
            self.canvas.unspoken_text(&label, row, style);
        }
        // A row of used-up items would be all zeros.
        let is_used_up = |count: &u32| *count == 0 && matches!(button.icon, Some(Picture::Symbol(_)));
        if let Some(count) = button.count.filter(|count| !is_used_up(count)) {
            let tag =
                Rect::around(face.at(1.0, 0.0).moved(-9.0, 3.0), if count > 99 { 32.0 } else { 22.0 }, 22.0);
            self.canvas.pill(tag.inset(-1.5), Color::WHITE);
            self.canvas.pill(tag, if count == 0 { paper.darker(0.4) } else { self.canvas.ink() });
            self.canvas.unspoken_text(
                &count.to_string(),
                tag,
                TextStyle::new(13.0, Color::WHITE).bold().centered(),
            );
            self.canvas.describe(&count.to_string(), rect);
        }
        response.activated
    }

    fn draw_picture(&mut self, picture: &Picture, center: Point, size: f32, color: Color, is_enabled: bool) {
        match picture {
            Picture::Icon(icon) => self.canvas.icon(*icon, center, size, color),
            // A picture keeps its own colours, so it is faded.
            Picture::Symbol(symbol) => self.canvas.faded(if is_enabled { 1.0 } else { 0.4 }, |canvas| {
                draw_symbol(canvas, symbol, Rect::around(center, size, size).scaled(1.15), color)
            }),
        }
    }

    /// A card that is a button. Returns its face, to draw on, and whether it was chosen. A screen reader calls it
    /// by the text that is drawn on it before the next widget is made.
    pub fn card_button(&mut self, name: &str, rect: Rect, preferred: bool) -> (Rect, bool) {
        self.card_as(name, rect, preferred, Control::card())
    }

    /// A card that has no text, or is more than a plain button.
    pub fn card_as(&mut self, name: &str, rect: Rect, preferred: bool, control: Control) -> (Rect, bool) {
        let response = self.widget(name, rect, preferred, control);
        (self.raised(rect, 16.0, self.canvas.paper(), response), response.activated)
    }

    /// Draws the body of a button of any shape and colour, and returns its face.
    pub fn raised(&mut self, rect: Rect, radius: f32, color: Color, response: Response) -> Rect {
        self.clicked |= response.activated;
        let body = Rect { h: rect.h - DEPTH, ..rect };
        let pressed = response.held && response.hovered;
        let face = body.moved(
            0.0,
            if pressed {
                DEPTH - 1.0
            } else if response.hovered {
                -1.5
            } else {
                0.0
            },
        );
        self.focus_ring(response, rect, radius);
        self.canvas.glow(rect.moved(0.0, 1.5), radius, 3.0, Color::SHADE.faded(0.2));
        self.canvas.rounded(
            Rect::spanning(face.at(0.0, 0.0), rect.at(1.0, 1.0)).inset(-0.8),
            radius + 0.8,
            color.darker(0.17),
        );
        self.canvas.gradient(
            face,
            radius,
            color.lighter(if response.hovered { 0.3 } else { 0.16 }),
            color.darker(0.02),
        );
        if response.hovered {
            self.canvas.ring(face, radius, 2.0, self.canvas.accent().faded(0.8));
        }
        face
    }
}

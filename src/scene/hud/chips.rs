//! Small labels beside the board: unusual rules, a script's counters, its meter and its buttons.

use crate::level::{Gestures, Presentation};
use crate::model::Mark;
use crate::room::View;
use crate::scene::{Canvas, Color, GameScene, Icon, Rect, TextStyle, draw_symbol};
use crate::text::Language;

pub const CHIP_HEIGHT: f32 = 26.0;
const PADDING: f32 = 10.0;
const PICTURE: f32 = 18.0;
const WIDEST_TEXT: f32 = 220.0;
const METER_BAR: f32 = 70.0;

pub struct Chip {
    text: String,
    kind: Kind,
}

enum Kind {
    Rule,
    Counter,
    /// With an arrow for each of these angles from straight down.
    Gravity(Vec<f32>),
    Meter(f32),
    Button {
        icon: Option<Mark>,
        is_used_up: bool,
    },
}

impl Chip {
    pub fn width(&self) -> f32 {
        self.style(Color::BLACK).width(&self.text).min(WIDEST_TEXT)
            + self.picture_width()
            + 2.0 * PADDING
            + 1.0
    }

    fn picture_width(&self) -> f32 {
        match &self.kind {
            Kind::Rule | Kind::Counter => 0.0,
            Kind::Gravity(arrows) => 4.0 + (PICTURE - 3.0) * arrows.len() as f32,
            Kind::Meter(_) => 6.0 + METER_BAR,
            Kind::Button { icon, .. } => {
                if icon.is_some() {
                    4.0 + PICTURE
                } else {
                    0.0
                }
            }
        }
    }

    fn style(&self, color: Color) -> TextStyle {
        TextStyle::new(13.0, color).bold().centered()
    }

    pub fn draw(&self, canvas: &mut Canvas, place: Rect) {
        let chip = place.centered(place.w, CHIP_HEIGHT);
        let is_rule = matches!(self.kind, Kind::Rule | Kind::Gravity(_));
        let (fill, mut ink) =
            if is_rule { (canvas.ink().faded(0.86), canvas.paper()) } else { (canvas.paper(), canvas.ink()) };
        canvas.pill(chip, fill);
        let squeeze = chip.w / self.width();
        let mut inner = chip.padded(PADDING * squeeze, 0.0);
        match &self.kind {
            Kind::Rule | Kind::Counter => {}
            Kind::Gravity(arrows) => {
                for &angle in arrows.iter().rev() {
                    let center = inner.cut_right((PICTURE - 3.0) * squeeze).center();
                    canvas.icon_turned(Icon::ArrowDown, center, PICTURE - 2.0, 1.0, angle, ink);
                }
            }
            Kind::Meter(share) => {
                let track = inner.cut_right(METER_BAR * squeeze).padded(0.0, 6.0).moved(3.0, 0.0);
                canvas.bar(track, *share, Color(canvas.theme.palette().link));
            }
            Kind::Button { icon, is_used_up } => {
                let opacity = if *is_used_up { 0.4 } else { 1.0 };
                if let Some(icon) = icon {
                    let place = inner.cut_left(PICTURE).centered(PICTURE, PICTURE);
                    canvas.faded(opacity, |canvas| draw_symbol(canvas, icon, place, canvas.accent()));
                }
                ink = ink.faded(opacity);
            }
        }
        canvas.text(&self.text, inner, self.style(ink));
    }
}

/// What is unusual about a game's rules, each in a word or two.
pub fn rule_notes(level: &Presentation, view: &View, language: Language) -> Vec<String> {
    let mut notes: Vec<_> = level.notes.iter().map(|note| note.words(language)).collect();
    notes.extend(level.modifiers.iter().map(|name| format!("+ {}", name.get(language))));
    if !view.falls.is_empty() {
        notes.insert(0, language.say("hud.gravity"));
    }
    notes
}

pub fn of_rules(canvas: &Canvas, scene: &GameScene) -> Vec<Chip> {
    let notes = rule_notes(scene.level, scene.view, canvas.language);
    let mut chips: Vec<_> = notes.into_iter().map(|text| Chip { text, kind: Kind::Rule }).collect();
    let arrows = gravity_arrows(scene);
    if !arrows.is_empty() {
        chips[0].kind = Kind::Gravity(arrows);
    }
    chips
}

/// What changes as the game goes on. `with_buttons` is for a picture that has no real ones.
pub fn of_status(canvas: &Canvas, scene: &GameScene, with_buttons: bool) -> Vec<Chip> {
    let (view, language) = (scene.view, canvas.language);
    let mut chips = Vec::new();
    for meter in &view.hud.meters {
        chips.push(Chip { text: meter.label.get(language).into(), kind: Kind::Meter(meter.share(view.now)) });
    }
    for (label, value) in &view.hud.counters {
        chips.push(Chip {
            text: format!("{}  {}", label.get(language), value.get(language)),
            kind: Kind::Counter,
        });
    }
    if !scene.level.traits.is_solo() && view.score != 0 && view.scores.is_empty() {
        chips
            .push(Chip { text: format!("{}  {}", canvas.say("hud.score"), view.score), kind: Kind::Counter });
    }
    // Where buttons are moves like any other, only their counts are worth showing.
    let are_moves = scene.level.traits.gestures == Gestures::Listed;
    for button in view.buttons.iter().filter(|button| with_buttons && (!are_moves || button.uses.is_some())) {
        let name = button.name.get(language);
        let text = button.uses.map_or(name.to_owned(), |uses| format!("{name} ×{uses}"));
        let icon = button.icon.clone();
        chips.push(Chip { text, kind: Kind::Button { icon, is_used_up: button.uses == Some(0) } });
    }
    chips
}

/// The angle from straight down, on screen, of each way in which tiles fall.
fn gravity_arrows(scene: &GameScene) -> Vec<f32> {
    let turn = if scene.pointers.is_turned { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    scene.view.falls.iter().map(|&(down, right)| (-right as f32).atan2(down as f32) + turn).collect()
}

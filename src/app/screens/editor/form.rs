//! The level's settings, a row for each.

use super::command::{Command, Dialog};
use crate::app::context::Context;
use crate::app::screens::words;
use crate::app::ui::{Button, Ui, next_row, rows_height};
use crate::editor::properties::{BACKDROPS, Property, is_only_stars, kinds_in, stars_in};
use crate::editor::{Document, GameKind, modifiers};
use crate::experts::Course;
use crate::level::Value;
use crate::library::catalog::ThemeInfo;
use crate::model::Millis;
use crate::scene::{Icon, Rect};

#[derive(Default)]
pub struct Form {
    /// As it is being typed, which may be unlike the way that the level's list is shown.
    stars: String,
}

impl Form {
    pub fn height(document: &Document) -> f32 {
        rows_height(Property::of_game(document.game()).len() + 1 + usize::from(can_be_learned(document)))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        room: Rect,
        document: &Document,
    ) -> Option<Command> {
        let catalog = context.catalog();
        let themes: Vec<_> =
            catalog.iter().flat_map(|catalog| &catalog.packs).flat_map(|pack| &pack.themes).collect();
        let mut command = None;
        ui.scroll("level_settings", room, Self::height(document), |ui, mut form| {
            for &property in Property::of_game(document.game()) {
                let row = Row { rect: next_row(&mut form), property, document, themes: &themes };
                command = self.show_row(ui, row).or(command.take());
                let pictures = Button::new("pictures.title", Icon::Picture).left();
                if property == Property::Description
                    && ui.button(next_row(&mut form).padded(4.0, 0.0), pictures)
                {
                    command = Some(Command::Pictures);
                }
                if property == Property::Description
                    && can_be_learned(document)
                    && ui.button(
                        next_row(&mut form).padded(4.0, 0.0),
                        Button::new("learning.title", Icon::Computer).left(),
                    )
                {
                    command = Some(Command::Learn);
                }
            }
        });
        command
    }

    fn show_row(&mut self, ui: &mut Ui, mut row: Row) -> Option<Command> {
        let (property, document, label) = (row.property, row.document, row.label());
        let (key, value) = (property.key(), document.value(property.key()));
        match property {
            Property::Modifiers => {
                let count = Some(modifiers::built_in(document).len() as u32).filter(|&count| count > 0);
                let button = Button::new("editor.modifiers", Icon::Mods).left().counting(count);
                ui.button(row.rect.padded(4.0, 0.0), button).then_some(Command::Open(Dialog::Modifiers))
            }
            Property::Grid if document.has_layers() || !document.is_paintable() => {
                row.draw_read_only(ui);
                None
            }
            _ if document.is_computed(key) => {
                row.draw_read_only(ui);
                None
            }
            Property::Name | Property::Description => {
                let old = row.shown_value(ui);
                let mut typed = old.clone();
                if ui.field(row.rect, &label, &mut typed, "") {
                    ui.reset_focus();
                }
                (typed != old).then_some(Command::TypeText(key, typed))
            }
            Property::Stars => {
                if let Some(unfinished) = document.unfinished(key) {
                    self.stars = unfinished.into();
                } else if stars_in(&self.stars).as_ref() != value || !is_only_stars(&self.stars) {
                    self.stars = row.shown_value(ui);
                }
                let old = self.stars.clone();
                if ui.field(row.rect, &label, &mut self.stars, &ui.text("editor.stars_example")) {
                    ui.reset_focus();
                }
                let rest = (!is_only_stars(&self.stars)).then(|| self.stars.clone());
                (self.stars != old).then(|| Command::TypeValue(key, stars_in(&self.stars), rest))
            }
            Property::Ring => {
                let was_on = value != Some(&Value::Boolean(false));
                let mut is_on = was_on;
                ui.toggle(row.rect, &label, &mut is_on);
                (is_on != was_on).then(|| Command::Set(property.changes(Some(Value::Boolean(is_on)))))
            }
            Property::Tiles => {
                let button = row.rect.cut_right(50.0);
                row.rect.cut_right(5.0);
                let stepped = row.show_stepper(ui, Some(&Value::Integer(kinds_in(value).len() as i64)));
                let picks = ui.button(button, Button::new("editor.pick", Icon::Tiles).stacked(true));
                stepped.or(picks.then_some(Command::Open(Dialog::TileSet)))
            }
            _ => row.show_stepper(ui, value),
        }
    }
}

fn can_be_learned(document: &Document) -> bool {
    document.level().is_ok_and(Course::suits)
}

struct Row<'a> {
    rect: Rect,
    property: Property,
    document: &'a Document,
    themes: &'a [&'a ThemeInfo],
}

impl Row<'_> {
    fn label(&self) -> String {
        match (self.property, self.document.game()) {
            (Property::MoveLimit, GameKind::Gomoku) => "editor.win_within".into(),
            _ => format!("editor.key_{}", self.property.key()),
        }
    }

    fn show_stepper(&self, ui: &mut Ui, value: Option<&Value>) -> Option<Command> {
        let step = ui.stepper(self.rect, &self.label(), &self.shown_value(ui));
        let themes: Vec<_> = self.themes.iter().map(|theme| theme.id.clone()).collect();
        (step != 0).then(|| Command::Set(self.property.changes(self.property.stepped(value, step, &themes))))
    }

    fn draw_read_only(&self, ui: &mut Ui) {
        ui.canvas.ring(self.rect, 11.0, 1.5, ui.canvas.ink().faded(0.12));
        let mut room = self.rect.padded(12.0, 3.0);
        ui.canvas.icon(Icon::Lock, room.cut_right(22.0).at(0.7, 0.5), 16.0, ui.canvas.soft_ink());
        ui.canvas.text(&self.shown_value(ui), room.cut_right(room.w * 0.5), ui.aside(14.0).right());
        ui.canvas.text(&ui.text(&self.label()), room.cut_top(22.0), ui.aside(15.0));
        ui.canvas.text(&ui.text("editor.computed"), room, ui.aside(11.0));
    }

    fn shown_value(&self, ui: &Ui) -> String {
        let (key, language) = (self.property.key(), ui.canvas.language);
        let value = self.document.value(key).cloned().or(self.property.default_value());
        let word = value.as_ref().and_then(Value::wording).unwrap_or_default();
        let named = |group: &str| ui.text(&format!("{group}.{}", word.to_lowercase()));
        match (self.property, &value) {
            (Property::Name | Property::Description, _) => self.document.text(key).get(language).into(),
            (Property::Stars, Some(Value::List(scores))) => {
                Vec::from_iter(scores.iter().filter_map(Value::wording)).join(", ")
            }
            (Property::Stars, _) => String::new(),
            (Property::Target, None) => ui.text("editor.clear_the_board"),
            (Property::Theme, None) => ui.text("editor.players_theme"),
            (Property::Backdrop, None) => ui.text("editor.usual_backdrop"),
            (Property::Opponent, None) => ui.text("versus.friend"),
            (_, None) => ui.text("custom.untimed"),
            (Property::Tiles, _) => kinds_in(value.as_ref()).len().to_string(),
            (Property::TimeLimit, _) => {
                Millis((word.parse::<f64>().unwrap_or(0.0) * 1000.0) as u32).to_string()
            }
            (Property::Gravity, Some(Value::String(_))) => named("gravity"),
            (Property::Gravity, _) => ui.text("editor.own_gravity"),
            (Property::Grid, _) if ["square", "hex"].contains(&word.as_str()) => {
                ui.text(&format!("editor.grid_{word}"))
            }
            (Property::Rule, _) => named("rule"),
            (Property::ToMove, _) => named("side"),
            (Property::Opponent, _) => words::strength(language, word.parse().unwrap_or(1)),
            (Property::Backdrop, _) if BACKDROPS.contains(&word.as_str()) => {
                ui.text(&format!("editor.backdrop_{word}"))
            }
            (Property::Theme, _) => {
                let theme = self.themes.iter().find(|theme| theme.id == word);
                theme.map_or(word.as_str(), |theme| theme.name.get(language)).into()
            }
            (_, Some(Value::Boolean(is_on))) => ui.text(if *is_on { "editor.yes" } else { "editor.no" }),
            _ => word,
        }
    }
}

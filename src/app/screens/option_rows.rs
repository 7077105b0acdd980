//! The rows of a form in which the player sets a level's `options` before the game.

use crate::app::context::Context;
use crate::app::ui::{Ui, next_row};
use crate::level::LevelOption;
use crate::library::daily;
use crate::play::Setup;
use crate::scene::Rect;

/// The daily board's weekday follows from its date.
fn offered(setup: Setup<'_>) -> impl Iterator<Item = &LevelOption> {
    let level_id = &setup.bundle.level.id;
    setup.options.iter().filter(move |option| !daily::is_weekday_option(level_id, &option.id))
}

/// How many rows [`show`] takes.
pub fn count(setup: Setup) -> usize {
    offered(setup).count()
}

/// Takes its rows off the top of `form`. Returns whether the player has changed a choice. The
/// change is remembered, so [`Context::relaunch`] then starts the game that was asked for.
pub fn show(ui: &mut Ui, form: &mut Rect, context: &mut Context, setup: Setup) -> bool {
    let (chosen, language) = (setup.chosen, ui.canvas.language);
    let mut has_changed = false;
    for option in offered(setup) {
        let index =
            option.choices.iter().position(|choice| chosen.get(&option.id) == Some(&choice.id)).unwrap_or(0);
        let (label, value) = (option.name.get(language), option.choices[index].name.get(language));
        let step = ui.labelled_stepper(next_row(form), &format!("option.{}", option.id), label, value);
        if step != 0 {
            let next = (index as i32 + step).rem_euclid(option.choices.len() as i32) as usize;
            let remembered = context.settings.options.entry(setup.bundle.level.id.clone()).or_default();
            remembered.extend(chosen.clone());
            remembered.insert(option.id.clone(), option.choices[next].id.clone());
            has_changed = true;
        }
    }
    has_changed
}

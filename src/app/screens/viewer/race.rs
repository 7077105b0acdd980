//! The other boards of a race in the viewer.

use crate::app::ui::{Control, Ui};
use crate::model::Racer;
use crate::play::playback::Playback;
use crate::scene::{Field, Rect, cut_field};

/// Takes its room off `area`. Returns the racer whose card was chosen, to be shown at full size.
pub fn show(ui: &mut Ui, playback: &Playback, area: &mut Rect) -> Option<Racer> {
    let (rerun, view) = (playback.rerun(), playback.view());
    let race = rerun.race.as_ref()?;
    let time =
        if playback.share() >= 1.0 { race.record.length } else { race.race_time(view.number, view.now) };
    let field = Field::recorded(race, &rerun.level, time, ui.canvas.language);
    let mut chosen = None;
    for (racer, card) in field.draw(&mut ui.canvas, cut_field(area, field.entrants.len())) {
        let control = Control::button(ui.fill("spoken.follow", &[&field.entrants[racer.index()].name]));
        let response = ui.widget(&format!("race.follow {}", racer.number()), card, false, control);
        ui.focus_ring(response, card, 12.0);
        chosen = chosen.or(response.activated.then_some(racer));
    }
    chosen.filter(|&racer| racer != race.record.own)
}

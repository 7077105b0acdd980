//! All that the cards of a race are drawn from.

use crate::level::Presentation;
use crate::model::{Board, Millis, Racer};
use crate::room::race::{Measure, Progress, RaceMirror, RaceRerun, Silhouette};
use crate::scene::Color;
use crate::text::Language;

const COLORS: [u32; 6] = [0x2f7fe0, 0xe8821e, 0x2fa866, 0x9257d8, 0xdc4f8c, 0x17a2ae];

pub fn racer_color(racer: Racer) -> Color {
    Color::hex(COLORS[racer.index() % COLORS.len()])
}

#[derive(Clone, Copy)]
pub enum Miniature<'a> {
    Hidden,
    Silhouette(&'a Silhouette),
    /// In a replay, where nothing is secret any more.
    Board(&'a Board),
}

pub struct Entrant<'a> {
    pub racer: Racer,
    pub name: String,
    pub place: u8,
    pub progress: Progress,
    pub miniature: Miniature<'a>,
}

pub struct Field<'a> {
    pub level: &'a Presentation,
    pub measure: Measure,
    /// By racer.
    pub entrants: Vec<Entrant<'a>>,
    /// Whose board is shown at full size.
    pub own: Option<Racer>,
    /// Whom that racer's next attack goes to.
    pub target: Option<Racer>,
}

impl<'a> Field<'a> {
    /// As a racer or a spectator sees it.
    pub fn live(race: &'a RaceMirror, language: Language) -> Self {
        let (card, progress) = (&race.card, race.progress());
        let places = card.measure.places(&progress);
        let entrant = |racer: Racer| Entrant {
            racer,
            name: match card.you {
                Some(you) if you == racer => language.say("race.you"),
                _ => card.names[racer.index()].shown_as(racer, language),
            },
            place: places[racer.index()],
            progress: progress[racer.index()],
            miniature: race.field[racer.index()]
                .silhouette
                .as_ref()
                .map_or(Miniature::Hidden, Miniature::Silhouette),
        };
        let entrants = Racer::all(progress.len()).map(entrant).collect();
        Self { level: &card.level, measure: card.measure, entrants, own: card.you, target: race.target() }
    }

    /// As it was at a time on the race's clock.
    pub fn recorded(race: &'a RaceRerun, level: &'a Presentation, time: Millis, language: Language) -> Self {
        let progress: Vec<_> = race.field_at(time).map(|(_, glimpse)| glimpse.progress).collect();
        let places = race.measure.places(&progress);
        let entrants = race.field_at(time).map(|(racer, glimpse)| Entrant {
            racer,
            name: race.record.names[racer.index()].shown_as(racer, language),
            place: places[racer.index()],
            progress: glimpse.progress,
            miniature: Miniature::Board(&glimpse.board),
        });
        Self {
            level,
            measure: race.measure,
            entrants: entrants.collect(),
            own: Some(race.record.own),
            target: None,
        }
    }

    /// The leader first.
    pub fn ranked(&self) -> Vec<&Entrant<'a>> {
        let mut ranked = Vec::from_iter(&self.entrants);
        ranked.sort_by_key(|entrant| entrant.place);
        ranked
    }
}

//! Putting the boards of a race into one replay, taking them out again, and writing them down.

use super::record::{RaceRecord, RivalRecord, Waits};
use crate::model::{Millis, Racer};
use crate::referee::{Measure, Referee};
use crate::replay::format::{Replay, Source};
use crate::replay::meta::{Meta, Occupant};
use crate::replay::write::{action_line, inline};

impl Replay {
    /// `boards` are by racer, as are `meta.players`, and there is at least one. The first is the replay's own.
    pub(crate) fn of_race(
        boards: &[(&Referee, &Waits)],
        measure: Measure,
        meta: &Meta,
        length: Millis,
        is_over: bool,
    ) -> Self {
        let racers = Racer::all(boards.len());
        let rival = |racer: Racer| Self::of(boards[racer.index()].0, meta).into_rival(racer);
        let progress: Vec<_> =
            boards.iter().map(|(game, waits)| game.progress(waits.after(usize::MAX))).collect();
        let has_waited = boards.iter().any(|(_, waits)| !waits.0.is_empty());
        let own = Self::of(boards[0].0, meta);
        let mut race = RaceRecord {
            own: Racer::FIRST,
            names: meta.players.iter().map(Occupant::tidied).collect(),
            places: measure.places(&progress),
            waits: boards.iter().filter(|_| has_waited).map(|(_, waits)| (*waits).clone()).collect(),
            length,
            is_over,
            seal: own.result.hash,
            rivals: racers.skip(1).map(rival).collect(),
        };
        race.seal = race.sealed(own.result.hash);
        Self { format: 3, race: Some(Box::new(race)), ..own }
    }

    fn into_rival(self, racer: Racer) -> RivalRecord {
        RivalRecord {
            racer,
            actions: self.actions,
            deals: self.deals,
            clock: self.clock,
            result: self.result,
        }
    }

    /// The same race, with this racer's board as its own.
    pub(crate) fn of_racer(&self, racer: Racer) -> Self {
        let mut replay = self.clone();
        let Some(race) = replay.race.as_deref_mut() else { return replay };
        let Some(rival) = race.rivals.iter_mut().find(|rival| rival.racer == racer) else { return replay };
        std::mem::swap(&mut rival.racer, &mut race.own);
        std::mem::swap(&mut rival.actions, &mut replay.actions);
        std::mem::swap(&mut rival.deals, &mut replay.deals);
        std::mem::swap(&mut rival.clock, &mut replay.clock);
        std::mem::swap(&mut rival.result, &mut replay.result);
        race.rivals.sort_by_key(|rival| rival.racer);
        Self { source: Source::default(), ..replay }
    }

    /// The same race, with the winner's board as its own.
    pub(crate) fn of_winner(&self) -> Self {
        let winner =
            self.race.as_ref().and_then(|race| race.racers().min_by_key(|racer| race.places[racer.index()]));
        self.of_racer(winner.unwrap_or(Racer::FIRST))
    }

    /// As [`Replay::of_racer`], but its errors point at that racer's lines. Fields are sought from the end of
    /// the text, so it is cut off after those.
    pub(super) fn board_to_check(&self, racer: Racer) -> Self {
        if self.race.as_ref().is_none_or(|race| race.own == racer) {
            return self.clone();
        }
        let text = &self.source.text;
        let start = text.rfind(&format!("racer: {},", racer.number()));
        let end = start.and_then(|start| {
            let result = start + text[start..].find("result:")?;
            let hash = result + text[result..].find("hash:")?;
            Some(hash + text[hash..].find('\n')?)
        });
        let source = Source { file: self.source.file.clone(), text: text[..end.unwrap_or(0)].into() };
        Self { source, ..self.of_racer(racer) }
    }

    /// The field `race`, or nothing if this is no race.
    pub(in crate::replay) fn race_text(&self) -> String {
        let Some(race) = &self.race else { return String::new() };
        let mut fields = format!("own: {},\nnames: {},\n", race.own.number(), inline(&race.names));
        fields += &format!("places: {},\n", inline(&race.places));
        if !race.waits.is_empty() {
            fields += &format!("waits: {},\n", inline(&race.waits));
        }
        fields +=
            &format!("length: {},\nis_over: {},\nseal: \"{}\",\n", race.length.0, race.is_over, race.seal);
        let mut board = Self { race: None, actions: Vec::new(), ..self.clone() };
        let rivals = race.rivals.iter().map(|rival| {
            (board.deals, board.clock, board.result) =
                (rival.deals.clone(), rival.clock, rival.result.clone());
            let actions: String = rival.actions.iter().map(action_line).collect();
            format!(
                "(\n    racer: {},\n    actions: [\n{actions}{}",
                rival.racer.number(),
                board.tail().trim_end()
            )
        });
        fields += &format!("rivals: [{}],", rivals.collect::<Vec<_>>().join(", "));
        let indented: String = fields.lines().map(|line| format!("        {line}\n")).collect();
        format!("    race: Some((\n{indented}    )),\n")
    }
}

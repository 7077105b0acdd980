//! The figures round a board in words. They are all there, however little room the screen has.

use super::clock::countdown;
use super::{chips, notice, one_player, score, seats};
use crate::model::Seat;
use crate::scene::GameScene;
use crate::text::Language;

impl GameScene<'_> {
    /// Whose turn it is, the clocks, the scores, the dice, the script's own figures, and the goal or a message.
    pub fn figures_in_words(&self, language: Language) -> Vec<String> {
        let view = self.view;
        let figure = |label: &str, value: &str| language.fill("spoken.figure", &[&label, &value]);
        let mut lines = Vec::new();
        if view.turn.is_solo() {
            lines.push(match view.time_left(Seat::FIRST) {
                Some(left) => language.fill("spoken.time_left", &[&countdown(left)]),
                None => language.fill("spoken.time", &[&view.now]),
            });
            lines.extend(one_player::figures(language, self).iter().map(|it| figure(&it.label, &it.value)));
            lines.extend(score::next_star(self).map(|score| language.fill("hud.next_star", &[&score])));
        } else {
            lines.extend([self.standing(language), seats::progress(view, language)]);
            lines.extend(view.turn.seats().map(|seat| self.seat_in_words(seat, language)));
            if view.score != 0 && view.scores.is_empty() {
                lines.push(figure(&language.say("hud.score"), &view.score.to_string()));
            }
        }
        if !view.dice.is_empty() {
            lines
                .push(language.fill("spoken.dice", &[&language.list(view.dice.iter().map(|die| die.value))]));
        }
        for (label, value) in &view.hud.counters {
            lines.push(figure(label.get(language), value.get(language)));
        }
        for meter in &view.hud.meters {
            // In tenths, so that one that drains is not written again in every frame.
            let tenths = (meter.share(view.now) * 10.0).round();
            lines.push(figure(meter.label.get(language), &format!("{}%", tenths * 10.0)));
        }
        lines.extend(chips::rule_notes(self.level, view, language));
        lines.push(notice::sentence(language, self).text);
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// Whose turn it is in a game for several, or who has won.
    pub fn standing(&self, language: Language) -> String {
        seats::standing_line(self, language)
    }

    fn seat_in_words(&self, seat: Seat, language: Language) -> String {
        let (view, player) = (self.view, self.view.turn.player_of(seat));
        let mut parts = vec![self.level.sides.of(player, language), seats::caption(self, seat, language)];
        parts.extend(view.scores.get(player.index()).map(|score| language.fill("spoken.score", &[score])));
        parts.extend(view.time_left(seat).map(|left| language.fill("spoken.time_left", &[&countdown(left)])));
        language.list(parts)
    }
}

//! Plays a record's moves under a rule, which checks them and gives a replay.

use std::sync::Arc;

use super::record::{GameResult, Record, UNTIMED_MOVE, WonBy, point_name};
use crate::content::Script;
use crate::games::gomoku::Rule;
use crate::model::{Action, Millis, Refusal};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Origin, Replay};

/// In a game lost on time, each clock is this much longer than all the moves took.
const SPARE_SECONDS: u32 = 30;

impl Record {
    /// Plays the moves under `rule`, else the record's rule, else freestyle. `text` is what the record
    /// was read from.
    pub fn into_replay(mut self, rule: Option<Rule>, text: &str) -> Result<(Replay, Vec<Problem>), Problem> {
        let is_guessed = rule.is_none() && self.rule_is_a_guess;
        let mut rule = rule.or(self.rule).unwrap_or(Rule::Freestyle);
        let mut referee = match self.play(rule, "", text) {
            Ok(referee) => referee,
            Err(problem) if is_guessed => {
                rule = Rule::Freestyle;
                self.play(rule, "", text).map_err(|_| problem)?
            }
            Err(problem) => return Err(problem),
        };
        if is_guessed && rule != Rule::Freestyle {
            let note = format!("the rule is taken to be {}, from the name of the event", rule.name());
            self.notes.push(Problem::warning(note));
        }
        if let Some(result) = self.result {
            if !referee.state().is_over() {
                referee = self.play_to(result, referee, rule, text)?;
            }
            if !referee.state().is_over() || referee.state().winning_side() != result.winner() {
                let note = format!("the moves do not give the recorded result, that {}", result.in_words().0);
                let help = format!("they were played under the {} rule; `--rule` picks another", rule.name());
                self.notes.push(Problem::warning(note).with_help(help));
            }
        }
        let mut players = self.players.to_vec();
        players.rotate_left(self.first as usize);
        Ok((Replay::of(&referee, &Meta { players, ..Meta::now(Origin::Imported) }), self.notes))
    }

    /// Brings a game that its stones leave open to the result that the record states.
    fn play_to(
        &self,
        result: GameResult,
        mut open: Referee,
        rule: Rule,
        text: &str,
    ) -> Result<Referee, Problem> {
        let failed = |stop: Stop| Problem::error(format!("the recorded result cannot be played: {stop}"));
        let waiting = self.side_of_move(self.moves.len()).other();
        let now = open.state().now;
        if result == GameResult::Won(waiting, WonBy::Resignation) {
            open.apply(now + UNTIMED_MOVE, Action::Resign).map_err(failed)?;
            return Ok(open);
        }
        if result == GameResult::Won(waiting, WonBy::Time) {
            let clock = format!("  time_limit = {},\n", now.0 / 1000 + SPARE_SECONDS);
            let mut timed = self.play(rule, &clock, text)?;
            timed.advance(timed.state().deadline().unwrap_or(now)).map_err(failed)?;
            return Ok(timed);
        }
        self.play(rule, &self.ending_hook(result), text)
    }

    /// No action draws a game or resigns out of turn, so the level itself ends it at its last stone.
    fn ending_hook(&self, result: GameResult) -> String {
        let ending = result.as_lua();
        let Some(last) = self.moves.last() else {
            return format!("  on_start = function(game) {ending} end,\n");
        };
        let (count, row, col) = (self.moves.len(), last.point.row, last.point.col);
        let is_last = format!("game:moves() == {count} and move.row == {row} and move.col == {col}");
        format!("  on_place = function(game, move)\n    if {is_last} then\n      {ending}\n    end\n  end,\n")
    }

    /// `more_keys` is Lua to add to the level's table.
    fn play(&self, rule: Rule, more_keys: &str, text: &str) -> Result<Referee, Problem> {
        let bundle = Script::inline("imported", &self.level_source(rule, more_keys)).into();
        let mut referee = Referee::start(Arc::new(bundle), 0).map_err(|mut problems| problems.remove(0))?;
        let is_timed = self.moves.iter().any(|played| played.thought > Millis(0));
        for (index, played) in self.moves.iter().enumerate() {
            let thought = if is_timed { played.thought } else { UNTIMED_MOVE };
            let at = Millis::LIMIT.min(referee.state().now + thought);
            let action = match referee.check(Action::Place(played.point)) {
                Err(Refusal::Foul(_)) => Action::Foul(played.point),
                _ => Action::Place(played.point),
            };
            let Err(stop) = referee.apply(at, action) else { continue };
            let (number, point) = (index + 1, point_name(played.point, &self.board));
            let mut problem = Problem::error(format!("move {number} ({point}) is illegal: {stop}"));
            if stop == Stop::Refused(Refusal::GameOver) {
                let rule = rule.name();
                problem = problem.with_help(format!(
                    "under the {rule} rule it ended at move {index}; `--rule` picks another"
                ));
            }
            if let Some(line) = played.line {
                problem = problem.at_line(line, text);
            }
            return Err(problem);
        }
        Ok(referee)
    }

    fn level_source(&self, rule: Rule, more_keys: &str) -> String {
        let mut source = String::from("return {\n  game = \"gomoku\",\n");
        source += "  name = { en = \"Imported game\", zh = \"导入的对局\" },\n";
        source += &format!("  rule = \"{}\",\n  to_move = \"{}\",\n", rule.name(), self.first.name());
        source += more_keys;
        if self.board.rows() == self.board.cols() && self.board.tiles().next().is_none() {
            return source + &format!("  size = {},\n}}\n", self.board.rows());
        }
        let row =
            |row: &Vec<i8>| row.iter().map(|&code| [" .", " X", " O"][code as usize]).collect::<String>();
        let rows: String = self.board.codes().iter().map(|codes| format!("   {}\n", row(codes))).collect();
        source + &format!("  layout = [[\n{rows}  ]],\n}}\n")
    }
}

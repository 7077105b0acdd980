//! A game with secrets, as it may be shown before its end. Its seed would tell every secret, and so would some
//! of its moves. So it is sent as another replay of the same level, in which a modifier takes the place of the
//! rules, and only sets out what a spectator saw after each move.

use std::sync::Arc;

use super::walk::replaying;
use super::{Frame, Meta, Origin, Replay, Timeline};
use crate::content::{Bundle, Script};
use crate::model::{Action, Board, Cell, Direction, Face, Mark, Millis, Player, Players, Square, Tile};
use crate::referee::Referee;
use crate::rules::{State, Witness};
use crate::text::Text;

const ID: &str = "public_record";
const PLAYER: &str = include_str!("public_record.lua");
/// In [`PLAYER`], where the steps go.
const STEPS: &str = "--[[steps]]";
/// Round another modifier's source, this keeps what it does to the level's table, and drops its hooks.
const WITHOUT_HOOKS: (&str, &str) = (
    "local it = (function(...) ",
    "\nend)()\nreturn { modifier = it.modifier, api = it.api, name = it.name, options = it.options, setup = it.setup }\n",
);
/// Stands for a move of which nothing was seen.
const UNSEEN_MOVE: Action = Action::Go(Direction::Up);

impl Replay {
    fn is_public_record(&self) -> bool {
        self.bundle.modifiers.last().is_some_and(|modifier| modifier.id == ID)
    }

    /// The scripts and the seed with which somebody else plays this game from its start. For a public record,
    /// those are the real rules and a new deal.
    pub(crate) fn deal(&self) -> (Arc<Bundle>, u64) {
        if !self.is_public_record() {
            return (self.bundle.clone(), self.seed);
        }
        let mut bundle = Bundle::clone(&self.bundle);
        bundle.modifiers.pop();
        for modifier in &mut bundle.modifiers {
            let inner = modifier
                .source
                .strip_prefix(WITHOUT_HOOKS.0)
                .and_then(|rest| rest.strip_suffix(WITHOUT_HOOKS.1));
            modifier.source = inner.unwrap_or(&modifier.source).to_owned();
        }
        (Arc::new(bundle), crate::host::random())
    }

    /// What may be sent in this replay's place, if it is of a game with secrets that is not over. With no move
    /// made, or none that can be shown apart from its seed, that is the same level on another deal.
    pub(super) fn without_secrets(&self) -> Option<Self> {
        if self.format < 3 || self.is_finished() || self.is_public_record() {
            return None;
        }
        let timeline = Timeline::of(self).ok().filter(Timeline::keeps_secrets)?;
        let record = (!self.actions.is_empty()).then(|| replaying(|| public_record(&timeline))).flatten();
        record.or_else(|| {
            let other_deal = replaying(|| Referee::start(self.bundle.clone(), crate::host::random())).ok()?;
            Some(Self::of(&other_deal, &self.meta()))
        })
    }
}

fn public_record(timeline: &Timeline) -> Option<Replay> {
    let Timeline { replay, frames, duration, .. } = timeline;
    let start = |steps: &str| Referee::start(Arc::new(with_steps(&replay.bundle, steps)), 0).ok();
    let mut before = start("{ nil, function() end },")?.state().clone();
    let (mut steps, mut moves) = (String::new(), Vec::<(Millis, Action)>::new());
    let out = frames.last()?.state.turn.out();
    let is_hint = |frame: &&Frame| frame.action.is_some_and(|action| action.hinted_move().is_some());
    for (index, frame) in frames.iter().filter(|frame| !is_hint(frame)).enumerate() {
        let witness = Witness::new(&before.board, &frame.state.board, Players::NONE);
        let (action, listed) = match frame.action.and_then(|action| witness.told(action)) {
            Some(seen @ Action::Move(from, to)) => {
                (seen, format!("from = {}, to = {}", place(from), place(to)))
            }
            Some(Action::Place(to) | Action::Press(_, Some(to))) => {
                (Action::Place(to), format!("to = {}", place(to)))
            }
            _ => (UNSEEN_MOVE, "direction = \"up\"".into()),
        };
        let statements =
            [board_changes(&before.board, &frame.state.board), other_changes(&before, &frame.state, out)];
        steps += &format!("{{ {{ {listed} }}, function(game)\n{}\nend }},\n", statements.concat().join("\n"));
        moves.extend((index > 0).then_some((frame.state.now, action)));
        before = frame.state.clone();
    }
    let mut referee = start(&steps)?;
    for (at, action) in moves {
        referee.apply(at, action).ok()?;
    }
    referee.advance(*duration).ok()?;
    Some(Replay::of(&referee, &Meta { origin: Origin::Imported, ..replay.meta() }))
}

fn with_steps(bundle: &Bundle, steps: &str) -> Bundle {
    let mut bundle = bundle.clone();
    for modifier in &mut bundle.modifiers {
        modifier.source = [WITHOUT_HOOKS.0, &modifier.source, WITHOUT_HOOKS.1].concat();
    }
    bundle.modifiers.push(Script::inline(ID, &PLAYER.replacen(STEPS, steps, 1)));
    bundle
}

fn board_changes(before: &Board, after: &Board) -> Vec<String> {
    let (before, after) = (before.seen_by(Players::NONE), after.seen_by(Players::NONE));
    let mut statements = Vec::new();
    for (cell, square) in after.squares() {
        let at = place(cell);
        match square {
            _ if before.get(cell) == Some(square) => {}
            Square::Tile(tile) => statements.extend(put(&at, tile)),
            other => statements.push(format!("game:set({at}, {})", other.code())),
        }
        if before.floor(cell) != after.floor(cell) {
            statements
                .push(format!("game:set_floor({at}, {})", after.floor(cell).map_or("nil".into(), mark)));
        }
    }
    statements
}

fn put(at: &str, tile: &Tile) -> Vec<String> {
    let is_seen = tile.kind != Tile::UNSEEN;
    let mut statements =
        vec![if is_seen { format!("show(game, {at}, {})", tile.kind) } else { format!("hide(game, {at})") }];
    let marks = tile.marks();
    let cover = marks.cover.clone().filter(|cover| *cover != Mark::back());
    for (sort, given) in [("lock", &marks.lock), ("cover", &cover), ("badge", &marks.badge)] {
        statements.extend(given.as_ref().map(|given| format!("game:set_{sort}({at}, {})", mark(given))));
    }
    statements.extend(marks.face.as_ref().map(|shown| format!("game:set_face({at}, {})", face(shown))));
    statements
}

/// A player cannot be brought back in, so only those who are out at the end are put out.
fn other_changes(before: &State, after: &State, out_for_good: Players) -> Vec<String> {
    let mut statements = Vec::new();
    for player in Player::all(after.turn.players()) {
        let (number, score) = (player.number(), after.score_of(player));
        if score != before.score_of(player) {
            statements.push(format!("game:set_score({score}, {number})"));
        }
    }
    let (old, new) = (&before.hud, &after.hud);
    if old.goal != new.goal {
        statements.push(format!("game:set_goal({})", new.goal.as_ref().map_or("nil".into(), text)));
    }
    if old.counters != new.counters {
        statements.extend(old.counters.iter().map(|(label, _)| format!("game:set_counter({})", text(label))));
        let set =
            |(label, value): &(Text, Text)| format!("game:set_counter({}, {})", text(label), text(value));
        statements.extend(new.counters.iter().map(set));
    }
    if let Some((message, _)) = new.message.as_ref().filter(|_| old.message != new.message) {
        statements.push(format!("game:message({})", text(message)));
    }
    if before.dice != after.dice {
        let values: Vec<_> = after.dice.iter().map(|die| die.value.to_string()).collect();
        statements.push(format!("game:callout({})", quoted(&values.join(" "))));
    }
    let gone = after
        .turn
        .out()
        .iter()
        .filter(|&player| out_for_good.contains(player) && !before.turn.is_out(player));
    statements.extend(gone.map(|player| format!("game:lose({})", player.number())));
    statements.push(format!("game:turn_to({})", after.player().number()));
    statements
}

fn place(cell: Cell) -> String {
    format!("{{ {}, {} }}", cell.row, cell.col)
}

fn mark(mark: &Mark) -> String {
    match mark {
        Mark::Named(name) => quoted(name),
        Mark::Literal(words) => format!("{{ text = {} }}", quoted(words)),
        Mark::Picture(picture) => format!("{{ picture = {} }}", quoted(&picture.path)),
    }
}

fn face(face: &Face) -> String {
    match face {
        Face::Text(words) => format!("{{ text = {} }}", text(words)),
        Face::Picture(picture) => format!("{{ picture = {} }}", quoted(&picture.path)),
        Face::Theme(kind) => format!("{{ theme = {kind} }}"),
    }
}

fn text(text: &Text) -> String {
    let wordings =
        text.0.iter().map(|(language, words)| format!("[{}] = {}", quoted(language), quoted(words)));
    format!("{{ {} }}", Vec::from_iter(wordings).join(", "))
}

/// Rust's escapes are all Lua's too, but for a `\0` before a digit.
fn quoted(words: &str) -> String {
    format!("{:?}", words.replace('\0', ""))
}

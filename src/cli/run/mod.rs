//! `lianlian run`: a game with no window. Its clock moves only by `wait`.

pub(super) mod command;
pub(super) mod picture;
mod record_file;
pub(super) mod reply;
pub(super) mod report;
mod seating;

use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::Arc;

use self::command::Command;
use self::picture::Picture;
use self::record_file::RecordFile;
use self::reply::Reply;
use self::seating::Seating;
use super::overwrite::refuse_same_file;
use super::{Failure, Format, GameOptions, Outcome, print};
use crate::content::{Home, decode, is_script};
use crate::experts::{Advice, Brain, Chooser, Effort, Strength};
use crate::level::Gestures;
use crate::model::{
    Action, Allowance, Event, LegalMoves, MAX_PLAYERS, Millis, Player, Question, Refusal, Seats, Turn,
};
use crate::referee::{Referee, Stop};
use crate::room::{Mirror, Report, Room, Ticket, Viewer};
use crate::rules::State;
use crate::text::counted;

const MAX_LINE_BYTES: u64 = 4096;

/// Plays without a window: commands in, boards out (type `help` for the commands)
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// Saves the replay here after each line
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Prints only what this player may see
    #[arg(long = "as", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    player: Option<u8>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    if args.record.as_ref().is_some_and(|file| is_script(&file.to_string_lossy())) {
        return Err(Failure::Usage(
            "`--record` would write a replay over a Lua file; name a `.ron` file".into(),
        ));
    }
    if let Some(file) = &args.record {
        refuse_same_file(args.game.level.as_ref(), file)?;
    }
    let (bundle, seed) = args.game.resolve(&Home::locate())?;
    let referee = Referee::start(Arc::new(bundle), seed)?;
    let viewer = viewer_of(referee.state().turn, args.player)?;
    let mut runner = Runner::new(referee, viewer);
    let mut record = args.record.map(RecordFile::new);
    let picture = Picture::for_stdout();
    if !args.format.json {
        let seed = || format!("seed {}", runner.room.referee().seed());
        print(picture.title(
            &runner.game.level,
            &args.player.map_or_else(seed, |player| format!("as player {player}")),
        ))?;
    }
    let (mut input, mut reply) =
        (io::stdin().lock(), Reply { events: runner.game.view.events.clone(), ..Reply::default() });
    loop {
        // Saved first, so that whatever has been answered is on disk.
        if let Some(record) = &mut record {
            record.save(runner.room.referee(), &runner.seating);
        }
        if args.format.json {
            args.format.print(&report::object(&runner.game, &reply), "")?;
        } else {
            print(picture.draw(&runner.game, &reply))?;
        }
        if let Some(fault) = runner.room.referee().fault() {
            return Err(fault.clone().in_file(runner.room.referee().bundle().level.shown_name()).into());
        }
        let Some(command) = read_command(&mut input)? else { return Ok(()) };
        reply = match command {
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Help) => Reply { note: Some(command::help()), ..Reply::default() },
            Ok(Command::Act(action)) => runner.typed_move(action),
            Ok(Command::Wait(time)) => runner.wait(time),
            Ok(Command::Hint) => runner.hint(),
            Ok(Command::Ai(strength)) => runner.computer_move(strength),
            Err(slip) => Reply::refused(slip),
        };
    }
}

fn viewer_of(turn: Turn, number: Option<u8>) -> Result<Viewer, Failure> {
    let Some(number) = number else {
        return Ok(Viewer { seats: turn.seats().collect(), sees_under_covers: true });
    };
    let player = Player::all(turn.players()).find(|player| player.number() == number).ok_or_else(|| {
        Failure::Usage(format!(
            "`--as {number}` names nobody: this game has {}",
            counted(turn.players().into(), "player")
        ))
    })?;
    Ok(Viewer { seats: turn.seat_of(player).into(), sees_under_covers: false })
}

/// `None` at the end of the input.
fn read_command(input: &mut impl BufRead) -> io::Result<Option<Result<Command, String>>> {
    Ok(read_line(input)?.map(|line| Command::parse(&line?)))
}

/// `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64;
    if length > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("That line is past the limit of {MAX_LINE_BYTES} bytes."))));
    }
    let text = decode(&line).map_err(|_| "That line is not UTF-8.".to_owned());
    Ok((length > 0).then_some(text))
}

/// Whoever types acts for every seat, whichever of them is shown.
struct Runner {
    room: Room,
    ticket: Ticket,
    game: Mirror,
    adviser: Chooser,
    seating: Seating,
}

impl Runner {
    fn new(referee: Referee, viewer: Viewer) -> Self {
        let mut room = Room::new(referee, Seats::default());
        let (ticket, opening) = room.admit(viewer);
        Self {
            room,
            ticket,
            game: Mirror::new(opening),
            adviser: Chooser::for_hints(),
            seating: Seating::default(),
        }
    }

    fn act(&mut self, action: Action) -> Reply {
        let taken = self.room.act(self.game.view.turn.seat(), self.game.view.number, action);
        self.reply(taken)
    }

    fn wait(&mut self, time: Millis) -> Reply {
        let waited = self.room.run_clock(self.game.view.now + time);
        self.reply(waited.map(drop))
    }

    fn reply(&mut self, done: Result<(), Stop>) -> Reply {
        let mut reply = done.map_or_else(Reply::refused, |()| Reply::default());
        for report in self.room.reports(self.ticket) {
            self.game.follow(&report);
            if let Report::Changed { view, .. } = report {
                reply.events.extend(view.events);
            }
        }
        reply
    }

    fn typed_move(&mut self, action: Action) -> Reply {
        let action = match action.choice() {
            Some(_) => LegalMoves::new(self.room.referee().legal_actions()).spelt_like(action),
            None => action,
        };
        let seat = self.game.view.turn.seat();
        let is_page = self.game.view.question.as_ref().is_some_and(Question::is_page);
        let reply = self.act(action);
        if reply.error.is_none() && !is_page && !matches!(action, Action::Undo | Action::Redo) {
            self.seating.note_typed_move(seat);
        }
        reply
    }

    fn hint(&mut self) -> Reply {
        let state = self.room.referee().state();
        if state.is_over() {
            return Reply::refused(Refusal::GameOver);
        }
        if !self.game.view.offer.is_turn {
            return Reply::refused(Refusal::NotYourTurn);
        }
        if !state.allowances.has(Allowance::Hint) {
            return Reply::refused(Refusal::NoneLeft(Allowance::Hint));
        }
        let (shown, note) = match self.adviser.choose(self.room.referee(), Effort::Repeatable) {
            Ok(Advice::Wins(action) | Advice::Best(action)) => (action, None),
            Ok(Advice::Unproved(action)) if self.room.referee().has_hooks() => {
                (action, Some("This hint is unproved: no line was seen to win under this level's scripts."))
            }
            Ok(Advice::Unproved(action)) => {
                (action, Some("This hint is unproved: search cannot follow this level's rules."))
            }
            Ok(Advice::Unknown(action)) => {
                (action, Some("This hint is unproved: the search found no sure way in time."))
            }
            Ok(Advice::Doomed { undos }) => return Reply::refused(doomed(state, undos)),
            Ok(Advice::Stuck) => return Reply::refused("No pair can go: shuffle or undo."),
            Err(problem) => return Reply::refused(problem.one_line()),
        };
        match shown.as_hint() {
            Some(hint) => Reply { note: note.map(Into::into), ..self.act(hint) },
            None => Reply::refused(Refusal::ChooseFirst),
        }
    }

    fn computer_move(&mut self, strength: Option<u8>) -> Reply {
        if self.game.level.traits.gestures == Gestures::Pairs {
            return Reply::refused(Refusal::NotInThisGame);
        }
        let strength = strength.and_then(Strength::numbered).unwrap_or(Strength::Master);
        match Chooser::for_brain(Brain::Own(strength))
            .choose(self.room.referee(), Effort::Repeatable)
            .map(Advice::action)
        {
            Ok(Some(action)) => {
                self.seating.note_computer_move(self.game.view.turn.seat(), strength.number());
                let is_own = self.game.view.offer.is_turn;
                let reply = self.act(action);
                Reply {
                    chosen: if is_own { Some(action) } else { Event::move_among(&reply.events) },
                    ..reply
                }
            }
            Ok(None) => Reply::refused(Refusal::GameOver),
            Err(problem) => Reply::refused(problem.one_line()),
        }
    }
}

/// Offers only the ways out that the player has.
fn doomed(state: &State, undos: Option<usize>) -> String {
    let pairs = state.board.tiles().count() / 2;
    let spare_move = state.moves_left().is_none_or(|left| left as usize > pairs);
    let shuffle = (spare_move && state.allowances.has(Allowance::Shuffle)).then(|| "shuffle".to_owned());
    let undo = undos
        .filter(|&undos| state.allowances.left(Allowance::Undo).is_none_or(|left| left as usize >= undos))
        .map(|undos| format!("undo {}", counted(undos, "move")));
    let ways: Vec<_> = shuffle.into_iter().chain(undo).collect();
    let colon = if ways.is_empty() { "" } else { ": " };
    format!("No move from here clears the board{colon}{}.", ways.join(", or "))
}

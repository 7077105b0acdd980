//! Runs another engine and asks it for moves. Nothing that it does or prints is trusted.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::wire::{self, Clock};
use crate::problem::Problem;
use crate::rules::gomoku::Rule;
use crate::rules::{Cell, Side};
use crate::search::gomoku::Question;

/// Time to load and to answer START.
const START_TIME: Duration = Duration::from_secs(10);
/// How far a move may overrun before the program counts as hung.
const GRACE: Duration = Duration::from_secs(1);
/// Some engines lose a command that arrives just after their own move.
const PAUSE: Duration = Duration::from_millis(25);

/// A running program. Dropping it ends the process.
pub struct Program {
    child: Child,
    commands: Sender<String>,
    talk: Talk,
}

impl Program {
    pub fn launch(path: &Path) -> Result<Program, Problem> {
        let name = path.display().to_string();
        // A bare name that is a file here means that file, not a search of the PATH.
        let path = if path.is_file() { Path::new(".").join(path) } else { path.to_owned() };
        let child =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child =
            child.map_err(|error| Problem::error(format!("cannot be started: {error}")).in_file(&name))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        // A thread for each pipe, so that a program that stops reading or writing cannot hold us up.
        let (commands, to_write) = mpsc::channel::<String>();
        std::thread::spawn(move || to_write.iter().try_for_each(|text| input.write_all(text.as_bytes())));
        let (read, replies) = mpsc::sync_channel(256);
        std::thread::spawn(move || wire::lines(BufReader::new(output)).try_for_each(|line| read.send(line)));
        let conversation =
            Conversation { name, commands: commands.clone(), replies, game: None, last_move: None };
        Ok(Program { child, commands, talk: Talk(Arc::new(Mutex::new(conversation))) })
    }

    /// A handle with which another thread can ask for a move.
    pub fn talk(&self) -> Talk {
        self.talk.clone()
    }

    pub fn last_move_time(&self) -> Option<Duration> {
        Some(self.talk.0.try_lock().ok()?.last_move.as_ref()?.took)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // END is for an engine behind a wrapper script, which killing the script would leave running.
        let _ = self.commands.send("END\r\n".into());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Clone)]
pub struct Talk(Arc<Mutex<Conversation>>);

impl Talk {
    /// One of the question's allowed points, or what the program did instead. It blocks.
    pub fn ask(&self, question: &Question, clock: Clock) -> Result<Cell, Problem> {
        let mut conversation = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        conversation.ask(question, clock).map_err(|cause| Problem::error(cause).in_file(&conversation.name))
    }
}

struct LastMove {
    /// The stones as the program knows them, its own move included.
    stones: Vec<(Cell, Side)>,
    walls: Vec<Cell>,
    at: Instant,
    took: Duration,
}

struct Conversation {
    name: String,
    commands: Sender<String>,
    replies: Receiver<String>,
    /// The rows, columns and rule that it was started with.
    game: Option<(u8, u8, Rule)>,
    last_move: Option<LastMove>,
}

impl Conversation {
    fn send(&self, command: impl AsRef<str>) {
        // If the program has gone, reading its reply will say so.
        let _ = self.commands.send(format!("{}\r\n", command.as_ref()));
    }

    /// The next line that is not chatter.
    fn reply(&self, asked: Instant, time: Duration) -> Result<String, String> {
        loop {
            let left = time.checked_sub(asked.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line =
                left.and_then(|left| self.replies.recv_timeout(left)).map_err(|error| match error {
                    RecvTimeoutError::Timeout => format!("gave no answer in {} ms", time.as_millis()),
                    RecvTimeoutError::Disconnected => "ended without answering".to_owned(),
                })?;
            let (word, _) = wire::split_word(&line);
            if ["ERROR", "UNKNOWN"].contains(&word.as_str()) {
                return Err(format!("answered `{}`", line.chars().take(120).collect::<String>()));
            }
            if word == "OK" || word == "SUGGEST" || looks_like_a_move(&line) {
                return Ok(line);
            }
        }
    }

    fn begin_game(&mut self, game: (u8, u8, Rule)) -> Result<(), String> {
        let (rows, cols, rule) = game;
        // Before START, so that loading for the rule is not charged to the first move, and again after,
        // for engines that START resets. No memory limit is given: an engine may spend a turn filling it.
        let rule_info = format!("INFO rule {}", wire::rule_code(rule));
        self.send(&rule_info);
        self.send(if rows == cols { format!("START {rows}") } else { format!("RECTSTART {cols},{rows}") });
        if wire::split_word(&self.reply(Instant::now(), START_TIME)?).0 != "OK" {
            return Err("did not answer START with OK".into());
        }
        self.send(&rule_info);
        (self.game, self.last_move) = (Some(game), None);
        Ok(())
    }

    /// TURN where the program lacks only the last stone, since BOARD makes some forget what they know.
    fn request(&self, me: Side, stones: &[(Cell, Side)], walls: &[Cell]) -> String {
        match (&self.last_move, stones.split_last()) {
            (Some(known), Some((&(cell, side), before)))
                if known.stones == before && known.walls == walls && side != me =>
            {
                format!("TURN {}", wire::coordinates(cell))
            }
            (None, None) if walls.is_empty() => "BEGIN".into(),
            _ => {
                let stones = stones.iter().map(|&(cell, side)| (cell, if side == me { 1 } else { 2 }));
                let fields = stones.chain(walls.iter().map(|&wall| (wall, 3)));
                let lines: String =
                    fields.map(|(cell, field)| format!("{},{field}\r\n", wire::coordinates(cell))).collect();
                format!("BOARD\r\n{lines}DONE")
            }
        }
    }

    fn ask(&mut self, question: &Question, clock: Clock) -> Result<Cell, String> {
        if question.lines.win_length != 5 {
            return Err("can play only five in a row".into());
        }
        let game = (question.board.rows(), question.board.cols(), question.lines.rule);
        if self.game != Some(game) {
            self.begin_game(game)?;
        }
        std::thread::sleep(
            self.last_move.as_ref().map_or(Duration::ZERO, |last| PAUSE.saturating_sub(last.at.elapsed())),
        );
        let (mut stones, walls) = (question.stones(), Vec::from_iter(question.walls()));
        let left = clock.left.map_or(i32::MAX as u128, |left| left.as_millis());
        self.send(format!("INFO timeout_turn {}", clock.allowance().as_millis()));
        if self.last_move.is_none() {
            self.send(format!("INFO timeout_match {}", clock.left.map_or(0, |_| left)));
        }
        self.send(format!("INFO time_left {left}"));
        self.send(self.request(question.to_move, &stones, &walls));

        let (asked, time) = (Instant::now(), clock.turn + GRACE);
        let mut reply = self.reply(asked, time)?;
        if let ("SUGGEST", point) = (wire::split_word(&reply).0.as_str(), wire::split_word(&reply).1) {
            self.send(format!("PLAY {point}"));
            reply = self.reply(asked, time)?;
        }
        let cell = wire::numbers(&reply).map(wire::cell_at).filter(|cell| question.allowed.contains(cell));
        let cell = cell.ok_or_else(|| {
            format!("played `{}`, which is not a legal move", reply.chars().take(20).collect::<String>())
        })?;
        stones.push((cell, question.to_move));
        self.last_move = Some(LastMove { stones, walls, at: Instant::now(), took: asked.elapsed() });
        Ok(cell)
    }
}

/// Two whole numbers, however far off the board.
fn looks_like_a_move(line: &str) -> bool {
    line.split_once(',')
        .is_some_and(|(x, y)| [x, y].iter().all(|number| number.trim().parse::<i64>().is_ok()))
}

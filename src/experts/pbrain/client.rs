//! Runs another engine and asks it for moves. Nothing that it does or prints is trusted.

use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::process::{Pipes, Process};
use super::wire::{self, Clock};
use crate::content::Home;
use crate::games::gomoku::Rule;
use crate::model::{Cell, Side};
use crate::problem::Problem;
use crate::search::gomoku::Query;

/// Time to load and to answer START.
const START_TIME: Duration = Duration::from_secs(10);
/// Time to answer RESTART. Some programs ignore a command that they do not know.
const RESTART_TIME: Duration = Duration::from_secs(2);
/// How far a move may overrun before the program counts as hung.
const GRACE: Duration = Duration::from_secs(1);
/// Some engines lose a command that arrives just after their own move.
const PAUSE: Duration = Duration::from_millis(25);

/// Who a program plays against. The numbers are those of `INFO game_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Person = 0,
    Engine = 1,
}

/// A running program. Dropping it ends the process.
pub struct Program {
    _process: Arc<Mutex<Process>>,
    talk: Talk,
}

impl Program {
    pub fn launch(path: &Path, rival: Rival) -> Result<Program, Problem> {
        Self::launch_for(&Home::locate(), path, rival)
    }

    /// The program may keep files in `engines/` of this player's folder.
    pub(super) fn launch_for(home: &Home, path: &Path, rival: Rival) -> Result<Program, Problem> {
        let (process, pipes) =
            Process::spawn(path).map_err(|cause| Problem::error(cause).in_file(path.display()))?;
        let process = Arc::new(Mutex::new(process));
        let conversation = Conversation {
            path: path.into(),
            rival,
            folder: home.file("engines"),
            process: Arc::downgrade(&process),
            pipes,
            game: None,
            last_move: None,
            knows_restart: true,
        };
        Ok(Program { _process: process, talk: Talk(Arc::new(Mutex::new(conversation))) })
    }

    /// A handle with which another thread can ask for a move.
    pub fn talk(&self) -> Talk {
        self.talk.clone()
    }

    pub fn last_move_time(&self) -> Option<Duration> {
        Some(self.talk.0.try_lock().ok()?.last_move.as_ref()?.took)
    }
}

#[derive(Clone)]
pub struct Talk(Arc<Mutex<Conversation>>);

impl Talk {
    /// One of the query's allowed points, or what the program did instead. It blocks.
    pub fn ask(&self, query: &Query, clock: Clock) -> Result<Cell, Problem> {
        let mut conversation = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        conversation
            .ask(query, clock)
            .map_err(|cause| Problem::error(cause).in_file(conversation.path.display()))
    }
}

struct LastMove {
    /// The stones as the program knows them, its own move included.
    stones: Vec<(Cell, Side)>,
    walls: Vec<Cell>,
    at: Instant,
    took: Duration,
}

/// What START and INFO tell a program about a game.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Setup {
    rows: u8,
    cols: u8,
    rule: Rule,
    has_walls: bool,
}

struct Conversation {
    path: PathBuf,
    rival: Rival,
    folder: PathBuf,
    /// The [`Program`] owns it, and so can end it while a reply is awaited here.
    process: Weak<Mutex<Process>>,
    pipes: Pipes,
    game: Option<Setup>,
    last_move: Option<LastMove>,
    /// False once it has failed to answer RESTART, which is optional.
    knows_restart: bool,
}

impl Conversation {
    fn send(&self, command: impl AsRef<str>) {
        // If the program has gone, reading its reply will say so.
        let _ = self.pipes.commands.send(format!("{}\r\n", command.as_ref()));
    }

    /// The next line that is not chatter.
    fn reply(&self, asked: Instant, time: Duration) -> Result<String, String> {
        loop {
            let left = time.checked_sub(asked.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line =
                left.and_then(|left| self.pipes.replies.recv_timeout(left)).map_err(|error| match error {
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

    fn begin_game(&mut self, game: Setup) -> Result<(), String> {
        let Setup { rows, cols, rule, has_walls } = game;
        // Before START, so that loading for the rule is not charged to the first move, and again after,
        // for engines that START resets. No memory limit is given: an engine may spend a turn filling it.
        let rule_info = format!("INFO rule {}", wire::rule_code(rule, has_walls));
        self.send(&rule_info);
        self.send(if rows == cols { format!("START {rows}") } else { format!("RECTSTART {cols},{rows}") });
        if wire::split_word(&self.reply(Instant::now(), START_TIME)?).0 != "OK" {
            return Err("did not answer START with OK".into());
        }
        self.send(&rule_info);
        self.send(format!("INFO game_type {}", self.rival as u8));
        if let Some(folder) = made_and_named(&self.folder) {
            self.send(format!("INFO folder {folder}"));
        }
        (self.game, self.last_move) = (Some(game), None);
        Ok(())
    }

    /// Empties the program's board, as the protocol asks before BOARD in the middle of a game.
    fn restart(&mut self, game: Setup) -> Result<(), String> {
        if self.knows_restart {
            self.send("RESTART");
            let reply = self.reply(Instant::now(), RESTART_TIME);
            self.knows_restart = reply.is_ok_and(|line| wire::split_word(&line).0 == "OK");
        }
        if self.knows_restart {
            self.last_move = None;
            return Ok(());
        }
        let running = self.process.upgrade().ok_or("was ended")?;
        let (process, pipes) = Process::spawn(&self.path)?;
        *running.lock().unwrap_or_else(PoisonError::into_inner) = process;
        drop(running);
        self.pipes = pipes;
        self.begin_game(game)
    }

    /// The rival's stone, if that is all that the program has yet to hear of.
    fn only_news(&self, me: Side, stones: &[(Cell, Side)], walls: &[Cell]) -> Option<Cell> {
        let (known, (&(cell, side), before)) = (self.last_move.as_ref()?, stones.split_last()?);
        (known.stones == before && known.walls == walls && side != me).then_some(cell)
    }

    fn ask(&mut self, query: &Query, clock: Clock) -> Result<Cell, String> {
        if query.lines.win_length != 5 {
            return Err("can play only five in a row".into());
        }
        let (mut stones, walls) = (query.stones(), Vec::from_iter(query.walls()));
        let (rows, cols) = (query.board.rows(), query.board.cols());
        let game = Setup { rows, cols, rule: query.lines.rule, has_walls: !walls.is_empty() };
        std::thread::sleep(
            self.last_move.as_ref().map_or(Duration::ZERO, |last| PAUSE.saturating_sub(last.at.elapsed())),
        );
        if self.game != Some(game) {
            self.begin_game(game)?;
        }
        // TURN where it will do, since a restart makes a program forget what it has worked out.
        let news = self.only_news(query.to_move, &stones, &walls);
        if news.is_none() && self.last_move.is_some() {
            self.restart(game)?;
        }
        let left = clock.left.map_or(i32::MAX as u128, |left| left.as_millis());
        self.send(format!("INFO timeout_turn {}", clock.allowance().as_millis()));
        if self.last_move.is_none() {
            self.send(format!("INFO timeout_match {}", clock.left.map_or(0, |_| left)));
        }
        self.send(format!("INFO time_left {left}"));
        match news {
            Some(cell) => self.send(format!("TURN {}", wire::coordinates(cell))),
            None => self.send(whole_position(query.to_move, &stones, &walls)),
        }

        let (asked, time) = (Instant::now(), clock.turn + GRACE);
        let mut reply = self.reply(asked, time)?;
        if let ("SUGGEST", point) = (wire::split_word(&reply).0.as_str(), wire::split_word(&reply).1) {
            self.send(format!("PLAY {point}"));
            reply = self.reply(asked, time)?;
        }
        let cell = wire::numbers(&reply).map(wire::cell_at).filter(|cell| query.allowed.contains(cell));
        let cell = cell.ok_or_else(|| {
            format!("played `{}`, which is not a legal move", reply.chars().take(20).collect::<String>())
        })?;
        stones.push((cell, query.to_move));
        self.last_move = Some(LastMove { stones, walls, at: Instant::now(), took: asked.elapsed() });
        Ok(cell)
    }
}

/// The request for a move on a board that the program knows nothing of.
fn whole_position(me: Side, stones: &[(Cell, Side)], walls: &[Cell]) -> String {
    if stones.is_empty() && walls.is_empty() {
        return "BEGIN".into();
    }
    let stones = stones.iter().map(|&(cell, side)| (cell, if side == me { 1 } else { 2 }));
    let fields = stones.chain(walls.iter().map(|&wall| (wall, 3)));
    let lines: String =
        fields.map(|(cell, field)| format!("{},{field}\r\n", wire::coordinates(cell))).collect();
    format!("BOARD\r\n{lines}DONE")
}

/// Makes the folder, and returns its full path if that fits in a line of the protocol.
fn made_and_named(folder: &Path) -> Option<String> {
    let folder = std::path::absolute(folder).ok()?;
    std::fs::create_dir_all(&folder).ok()?;
    folder.to_str().filter(|path| !path.contains(char::is_control)).map(str::to_owned)
}

/// Two whole numbers, however far off the board.
fn looks_like_a_move(line: &str) -> bool {
    line.split_once(',')
        .is_some_and(|(x, y)| [x, y].iter().all(|number| number.trim().parse::<i64>().is_ok()))
}

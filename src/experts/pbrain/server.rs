//! Our engine as a manager sees it.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::listener::listen;
use super::position::{Listing, OwnedBoard, Owner};
use super::wire::{self, Clock};
use crate::games::gomoku::{Rule, SIDES};
use crate::model::{Board, Side};
use crate::problem::printable;
use crate::rules::Rng;
use crate::search::gomoku::Thinker;
use crate::search::{Budget, Strength};

const ABOUT: &str = concat!(
    r#"name="Lianlian", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="Lianlian", country="""#
);

/// Answers commands until END or the end of the input.
pub fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let mut session = Session::default();
    for line in listen(input, session.ended.clone()) {
        let reply = session.hear(&line);
        if session.ended.load(Ordering::Relaxed) {
            break;
        }
        match reply {
            Ok(None) => continue,
            Ok(Some(reply)) => write!(output, "{reply}\r\n")?,
            Err(cause) => write!(output, "ERROR {}\r\n", printable(&cause))?,
        }
        output.flush()?;
    }
    Ok(())
}

struct Session {
    game: Option<OwnedBoard>,
    listing: Option<Listing>,
    rule: Rule,
    clock: Clock,
    game_time: Option<Duration>,
    max_memory: Option<u64>,
    /// Nobody reads after INFO, so a bad value is reported when a move is next asked for.
    bad_info: Option<String>,
    thinker: Option<Thinker>,
    rng: Rng,
    /// Set when the manager sends END. It stops a search.
    ended: Arc<AtomicBool>,
}

impl Default for Session {
    fn default() -> Session {
        Session {
            game: None,
            listing: None,
            rule: Rule::Freestyle,
            clock: Clock { turn: Duration::from_millis(1500), left: None },
            game_time: None,
            max_memory: None,
            bad_info: None,
            thinker: None,
            rng: Rng::for_search(0),
            ended: Arc::default(),
        }
    }
}

impl Session {
    fn hear(&mut self, line: &str) -> Result<Option<String>, String> {
        let (heard, (command, argument)) = (Instant::now(), wire::split_word(line));
        if let Some(listing) = self.listing.take() {
            return match command.as_str() {
                "DONE" if listing.is_swap2 => self.swap2(listing.game?, heard).map(Some),
                "DONE" => self.play(listing.game?, heard).map(Some),
                _ => {
                    self.listing = Some(listing.with(line));
                    Ok(None)
                }
            };
        }
        let reply = match command.as_str() {
            "START" => self.start(wire::numbers(argument).map(|[size]| [size, size]))?,
            "RECTSTART" => self.start(wire::numbers(argument))?,
            "RESTART" => self.start(self.game().map(|game| Some([game.empty.cols(), game.empty.rows()]))?)?,
            "BEGIN" => self.play(self.game()?, heard)?,
            "TURN" => self.play(self.game_with(argument, Owner::Them)?, heard)?,
            "PLAY" => {
                let game = self.game.insert(self.game_with(argument, Owner::Us)?);
                wire::coordinates(game.stones[game.stones.len() - 1].0)
            }
            "TAKEBACK" => self.take_back(argument)?,
            "BOARD" | "SWAP2BOARD" => {
                let game = self.game().map(|game| OwnedBoard { stones: Vec::new(), ..game });
                self.listing = Some(Listing { is_swap2: command != "BOARD", game });
                return Ok(None);
            }
            "INFO" => {
                self.note(argument);
                return Ok(None);
            }
            "ABOUT" => ABOUT.into(),
            _ => format!("UNKNOWN {}", printable(&command.chars().take(40).collect::<String>())),
        };
        Ok(Some(reply))
    }

    fn game(&self) -> Result<OwnedBoard, String> {
        self.game.clone().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn game_with(&self, point: &str, owner: Owner) -> Result<OwnedBoard, String> {
        let mut game = self.game()?;
        game.add(wire::numbers(point), owner).map(|()| game)
    }

    fn start(&mut self, size: Option<[u8; 2]>) -> Result<String, String> {
        let size = size.filter(|size| size.iter().all(|side| SIDES.contains(side)));
        let [cols, rows] =
            size.ok_or_else(|| format!("the size must be from {} to {}", SIDES.start(), SIDES.end()))?;
        self.game = Some(OwnedBoard { empty: Board::empty(rows, cols), stones: Vec::new() });
        self.clock.left = self.game_time;
        // The rule may come later, and the first move's time is not to be spent on tables.
        Thinker::prepare();
        Ok("OK".into())
    }

    fn take_back(&mut self, point: &str) -> Result<String, String> {
        let (mut game, cell) = (self.game()?, wire::numbers(point).map(wire::cell_at));
        let at = game
            .stones
            .iter()
            .position(|&(stone, _)| Some(stone) == cell)
            .ok_or("there is no stone there")?;
        game.stones.remove(at);
        self.game = Some(game);
        Ok("OK".into())
    }

    fn note(&mut self, info: &str) {
        let (key, text) = wire::split_word(info);
        if !["TIMEOUT_TURN", "TIMEOUT_MATCH", "TIME_LEFT", "MAX_MEMORY", "RULE"].contains(&key.as_str()) {
            return;
        }
        let Ok(value) = text.parse::<i64>().map(|value| value.max(0).unsigned_abs()) else {
            self.bad_info = Some(format!("INFO {} needs a whole number", key.to_ascii_lowercase()));
            return;
        };
        let time = Duration::from_millis(value.min(i32::MAX as u64));
        match key.as_str() {
            "TIMEOUT_TURN" => self.clock.turn = time,
            "TIMEOUT_MATCH" => {
                self.game_time = (value > 0).then_some(time);
                self.clock.left = self.game_time;
            }
            "TIME_LEFT" => self.clock.left = Some(time),
            "RULE" => self.rule = wire::rule_of(value),
            _ if self.max_memory == (value > 0).then_some(value) => {}
            _ => (self.max_memory, self.thinker) = ((value > 0).then_some(value), None),
        }
    }

    /// A table larger than a turn can fill only costs time.
    fn thinker(&mut self) -> &mut Thinker {
        let useful = (self.clock.turn.as_millis() as u64 * (64 << 10)).clamp(4 << 20, 128 << 20);
        let bytes = self.max_memory.map_or(useful, |limit| useful.min(limit / 4));
        self.thinker.get_or_insert_with(|| Thinker::new(bytes as usize))
    }

    fn play(&mut self, mut game: OwnedBoard, heard: Instant) -> Result<String, String> {
        self.bad_info.take().map_or(Ok(()), Err)?;
        let ended = self.ended.clone();
        let mut budget =
            Budget::time(self.clock.thinking_time().saturating_sub(heard.elapsed())).until(&ended);
        let (query, mut rng) = (game.query(self.rule, Owner::Us), self.rng.clone());
        let cell = self.thinker().choose(&query, Strength::Master, &mut budget, &mut rng);
        let cell = cell.ok_or("there is no legal move")?;
        game.stones.push((cell, Owner::Us));
        self.game = Some(game);
        self.clock.left = self.clock.left.map(|left| left.saturating_sub(heard.elapsed()));
        Ok(wire::coordinates(cell))
    }

    /// The listed stones are Black's if ours, so White, who moves next, is `Them` until we take it.
    fn swap2(&mut self, mut game: OwnedBoard, heard: Instant) -> Result<String, String> {
        let ended = self.ended.clone();
        let mut budget =
            Budget::time(self.clock.thinking_time().saturating_sub(heard.elapsed())).until(&ended);
        let (rule, mut rng) = (self.rule, Rng::for_search(self.rng.next_u64()));
        if game.stones.is_empty() {
            for (owner, last) in [(Owner::Us, false), (Owner::Them, false), (Owner::Us, true)] {
                let cell =
                    self.thinker().opening_stone(&game.query(rule, owner), last, &mut budget, &mut rng);
                game.stones.extend(cell.map(|cell| (cell, owner)));
            }
            let stones: Vec<_> = game.stones.iter().map(|&(cell, _)| wire::coordinates(cell)).collect();
            self.game = Some(game);
            return Ok(stones.join(" "));
        }
        if ![3, 5].contains(&game.stones.len()) {
            return Err("SWAP2BOARD takes 0, 3 or 5 stones".into());
        }
        let query = game.query(rule, Owner::Them);
        if budget.lend(0.5, |half| self.thinker().better_side(&query, half)) == Side::Black {
            self.game = Some(game);
            return Ok("SWAP".into());
        }
        game.stones
            .iter_mut()
            .for_each(|(_, owner)| *owner = if *owner == Owner::Us { Owner::Them } else { Owner::Us });
        self.play(game, heard)
    }
}

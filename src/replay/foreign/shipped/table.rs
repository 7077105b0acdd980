//! A game in Lua on which a record's moves are played one by one.

use std::sync::Arc;

use crate::content::{Bundle, Script};
use crate::level::Chosen;
use crate::model::{Action, Board, Side};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::foreign::record::{GameResult, UNTIMED_MOVE};

/// What a record's game starts from.
#[derive(Clone)]
pub struct Start {
    pub level: Script,
    pub options: Chosen,
    /// The board and who is to move, if the record sets up a position.
    pub position: Option<(Board, Side)>,
}

impl Start {
    pub fn usual(level: Script) -> Self {
        Self { level, options: Chosen::new(), position: None }
    }

    pub fn begin(&self) -> Result<Referee, Problem> {
        self.begin_with("")
    }

    /// No action draws a game or resigns out of turn. So this plays the moves of `open` again, under a
    /// modifier that ends the game at the last of them.
    pub fn end_as_recorded(&self, open: &Referee, result: GameResult) -> Result<Referee, Problem> {
        let ending = result.as_lua();
        let hook = match open.standing_moves().last().and_then(|last| last.cells().pop()) {
            None => format!("  on_start = function(game) {ending} end,\n"),
            Some(to) => format!(
                "  on_move = function(game, move)\n    if game:moves() == {} and move.to.row == {} and move.to.col == {} then\n      {ending}\n    end\n  end,\n",
                open.state().moves,
                to.row,
                to.col
            ),
        };
        let mut ended = self.begin_with(&hook)?;
        for action in open.standing_moves() {
            take(&mut ended, action).map_err(|stop| Problem::error(stop.to_string()))?;
        }
        Ok(ended)
    }

    /// `hook` is Lua for the modifier's table. The level itself is left as it is.
    fn begin_with(&self, hook: &str) -> Result<Referee, Problem> {
        let keys = self.position.iter().map(setup_keys).collect::<String>() + hook;
        let name = "{ en = \"From a record\", zh = \"来自棋谱\" }";
        let source = format!("return {{\n  api = 2, modifier = \"record\", name = {name},\n{keys}}}\n");
        let modifiers = Vec::from_iter((!keys.is_empty()).then(|| Script::inline("record", &source)));
        let bundle = Bundle { options: self.options.clone(), ..Bundle::new(self.level.clone(), modifiers) };
        Referee::start(Arc::new(bundle), 0).map_err(|mut problems| problems.remove(0))
    }
}

fn setup_keys((board, to_move): &(Board, Side)) -> String {
    let symbol = |&code: &i8| if code == 0 { ".".to_owned() } else { code.to_string() };
    let row = |codes: &Vec<i8>| format!("\"{}\"", codes.iter().map(symbol).collect::<String>());
    let rows = board.codes().iter().map(row).collect::<Vec<_>>().join(", ");
    let mut keys = format!("  setup = function(level) level.layout = {{ {rows} }} end,\n");
    if *to_move == Side::White {
        keys += "  on_start = function(game) game:pass() end,\n";
    }
    keys
}

/// Records have no times, so each move takes as long as it needs to be watched.
pub fn take(referee: &mut Referee, action: Action) -> Result<(), Stop> {
    referee.apply(referee.state().now + UNTIMED_MOVE, action).map(drop)
}

/// The error for the move `written`, which is the record's `number`th. `cause` is a message's key.
pub fn illegal(number: usize, written: &str, cause: &str) -> Problem {
    let written: String = written.chars().take(40).collect();
    Problem::told(|language| language.fill("record.illegal", &[&number, &written, &language.say(cause)]))
}

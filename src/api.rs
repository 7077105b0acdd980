//! The library's public face. It is a promise, so it shows none of the types behind it.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::content::{Bundle, Home, Script, tidy};
use crate::experts::{self, Advice, Brain, Chooser, Effort, Strength};
use crate::library::catalog;
use crate::model::{Action, ButtonId, Seat, Seats, Side, Status};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Origin, Replay};
use crate::room::{Room, Viewer};
use crate::rules::Rng;
use crate::search::{Budget, Verdict, general};
use crate::text::Text;

/// A level's scripts, with any modifiers. They are run, and checked, when a [`Game`] starts.
#[derive(Clone, Debug)]
pub struct Level(Arc<Bundle>);

impl Level {
    /// Finds a level as the command line does: by path, `pack/stem` or stem. So with each modifier.
    ///
    /// ```
    /// assert!(lianlian::Level::find("classic", &[]).is_ok());
    /// assert!(lianlian::Level::find("no such level", &[]).is_err());
    /// ```
    pub fn find(name: &str, modifiers: &[&str]) -> Result<Self, Problem> {
        let modifiers: Vec<_> = modifiers.iter().map(ToString::to_string).collect();
        let home = Home::locate();
        crate::library::migration::run(&home);
        catalog::bundle(&home, name, &modifiers).map(|bundle| Self(Arc::new(bundle)))
    }

    /// The same level with a choice for one of its options, as `--set ID=CHOICE` makes it.
    pub fn with_option(mut self, id: &str, choice: &str) -> Self {
        Arc::make_mut(&mut self.0).options.insert(id.into(), choice.into());
        self
    }

    /// The same level for this many players, as `--players N` chooses.
    ///
    /// ```
    /// use lianlian::{Game, Level};
    ///
    /// let level = Level::find("games/dots_and_boxes", &[])?.with_option("size", "3");
    /// assert!(Game::start(&level.clone().with_players(4), 1).is_ok());
    /// assert!(Game::start(&level.with_players(5), 1).is_err());
    /// # Ok::<(), lianlian::Problem>(())
    /// ```
    pub fn with_players(mut self, count: u8) -> Self {
        Arc::make_mut(&mut self.0).set_players(count);
        self
    }

    /// A level from Lua source. Errors call it `stem.lua`.
    pub fn from_source(stem: &str, source: &str) -> Self {
        Self(Arc::new(Script::inline(stem, &tidy(source)).into()))
    }
}

/// A game in progress. Its clock moves only by [`Game::wait`].
///
/// ```
/// use lianlian::{Action, Cell, Game, Level, Side};
///
/// let mut game = Game::start(&Level::find("gomoku", &[])?, 0)?;
/// for col in 1..=4 {
///     game.play(Action::Place(Cell::new(1, col)))?;
///     game.play(Action::Place(Cell::new(2, col)))?;
/// }
/// let taken = game.play(Action::Place(Cell::new(1, 1))).unwrap_err();
/// assert_eq!(taken.to_string(), "That point is taken.");
/// game.play(Action::Place(Cell::new(1, 5)))?;
/// assert_eq!(game.winner(), Some(Side::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    room: Room,
    hints: Chooser,
    /// It keeps its search from move to move.
    computer: RefCell<Chooser>,
}

impl Game {
    fn of(referee: Referee) -> Self {
        let computer = RefCell::new(Chooser::for_brain(Brain::Own(Strength::Master)));
        Self { room: Room::new(referee, Seats::default()), hints: Chooser::for_hints(), computer }
    }

    /// Runs the scripts and deals. Of several faults in a level, the first is returned.
    pub fn start(level: &Level, seed: u64) -> Result<Self, Problem> {
        Referee::start(level.0.clone(), seed).map(Self::of).map_err(|mut problems| problems.remove(0))
    }

    /// Takes an action, or changes nothing and says why.
    pub fn play(&mut self, action: Action) -> Result<(), Rejected> {
        self.room.act(self.room.seat_to_act(), self.room.number(), action).map_err(Rejected)
    }

    /// Moves the clock on by whole milliseconds. It stops where the game ends.
    pub fn wait(&mut self, time: Duration) -> Result<(), Rejected> {
        self.room.run_clock(self.room.referee().state().now + time.into()).map(drop).map_err(Rejected)
    }

    /// The moves and presses that would be taken now, or while a question is showing, its answers.
    pub fn legal_actions(&self) -> Vec<Action> {
        [self.room.referee().legal_actions(), self.room.referee().legal_presses()].concat()
    }

    /// The scripts' buttons, each with the uses that it has left. `None` is unlimited.
    pub fn buttons(&self) -> Vec<(ButtonId, Option<u32>)> {
        self.room.referee().state().buttons.iter().map(|button| (button.id, button.uses)).collect()
    }

    /// The question that is waiting for an [`Action::Answer`], with its choices, in English.
    pub fn question(&self) -> Option<(&str, Vec<&str>)> {
        let question = self.room.referee().state().question()?;
        Some((question.text.english(), question.choices.iter().map(Text::english).collect()))
    }

    /// Rows of cells: 0 is empty, -1 a wall, else the kind. In Gomoku 1 is black and 2 white.
    pub fn board(&self) -> Vec<Vec<i8>> {
        self.room.referee().state().board.codes()
    }

    /// Whether the game goes on, or how it ended.
    pub fn status(&self) -> Status {
        self.room.referee().state().status()
    }

    /// The points so far.
    pub fn score(&self) -> i64 {
        self.room.referee().state().score
    }

    /// The time on the game's clock.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.room.referee().state().now.0.into())
    }

    /// The colour of the next stone, in a game for two.
    pub fn to_move(&self) -> Option<Side> {
        let state = self.room.referee().state();
        (state.turn.players() == 2).then(|| state.side_to_move())
    }

    /// The number of the player to move, from 1.
    pub fn player(&self) -> u8 {
        self.room.referee().state().player().number()
    }

    /// The numbers of the last throw of dice. There are none in a game without.
    pub fn dice(&self) -> Vec<u8> {
        self.room.referee().state().dice.iter().map(|die| die.value).collect()
    }

    /// The numbers of the players who have won.
    pub fn winners(&self) -> Vec<u8> {
        self.room.referee().state().winners().iter().map(u8::from).collect()
    }

    /// Who has won, in a game for two.
    pub fn winner(&self) -> Option<Side> {
        self.room.referee().state().winning_side()
    }

    /// The record of the game so far.
    pub fn replay(&self) -> Replay {
        Replay::of(self.room.referee(), &Meta::now(Origin::Played))
    }

    /// A good move for whoever is to act, as `hint` gives it in `lianlian run`. It spends none of the
    /// player's hints and changes nothing. `None` if there is no move, or none that can win without a
    /// shuffle or an undo.
    ///
    /// ```
    /// use lianlian::{Game, Level, Status};
    ///
    /// let mut game = Game::start(&Level::find("classic", &[])?, 7)?;
    /// while let Some(hint) = game.hint() {
    ///     assert!(hint.is_proved);
    ///     game.play(hint.action)?;
    /// }
    /// assert_eq!(game.status(), Status::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&mut self) -> Option<Hint> {
        let advice = self.hints.choose(self.room.referee(), Effort::Repeatable).ok()?;
        Some(Hint { action: advice.action()?, is_proved: matches!(advice, Advice::Wins(_)) })
    }

    /// The computer's move for whoever is to act, after thinking for up to `time` at its top strength, on one core.
    /// `None` if there is no move, or the game has no computer player.
    pub fn best_move(&self, time: Duration) -> Option<Action> {
        self.computer.borrow_mut().choose(self.room.referee(), Effort::Timed(time)).ok()?.action()
    }

    /// Plays a board game on from here at random, `count` times, and returns how each playout ended,
    /// with its winner. One that is still going after 10,000 moves is left so. The game itself stays as it is.
    ///
    /// ```
    /// use lianlian::{Game, Level, Status};
    ///
    /// let endings = Game::start(&Level::find("games/reversi", &[])?, 0)?.random_playouts(3, 1)?;
    /// assert!(endings.iter().all(|(status, _)| *status != Status::Playing));
    /// # Ok::<(), lianlian::Problem>(())
    /// ```
    pub fn random_playouts(&self, count: u32, seed: u64) -> Result<Vec<(Status, Option<Side>)>, Problem> {
        crate::script::quietly(|| {
            let not_a_board_game = || Problem::error("only a level with `game = \"board\"` has playouts");
            let mut model = experts::lookahead_for(self.room.referee()).ok_or_else(not_a_board_game)??;
            let mut rng = Rng::for_search(seed);
            let mut ending = || general::random_playout(&mut model, self.room.referee().state(), &mut rng);
            (0..count).map(|_| ending().map(|state| (state.status(), state.winning_side()))).collect()
        })
    }

    /// Searches for a way to win a game for one as it stands. In a link level it uses no shuffle, and
    /// follows the level's keys and not its hooks.
    ///
    /// ```
    /// use lianlian::{Game, Level, Solution};
    ///
    /// let crossed = Level::from_source("crossed", "return { layout = { '1 2', '2 1' } }");
    /// let solution = Game::start(&crossed, 0)?.solve(std::time::Duration::from_secs(5));
    /// assert_eq!(solution, Solution::Unsolvable);
    /// # Ok::<(), lianlian::Problem>(())
    /// ```
    pub fn solve(&self, budget: Duration) -> Solution {
        match experts::solve(self.room.referee(), budget).unwrap_or_default() {
            Some(Verdict::Solvable(line)) => Solution::Solvable(line),
            Some(Verdict::Unsolvable) => Solution::Unsolvable,
            Some(Verdict::Unknown) | None => Solution::Unknown,
        }
    }
}

impl Game {
    /// For the benchmarks: how many playouts the tree search of a board game makes in `time`, from here and with
    /// nothing learned. It may change in any release.
    #[doc(hidden)]
    pub fn playouts_in_search(&self, time: Duration) -> Option<u64> {
        let (referee, mut thinker) = (self.room.referee(), general::Thinker::default());
        let (model, budget) = (&mut experts::lookahead_for(referee)?.ok()?, &mut Budget::time(time));
        thinker.choose(model, referee.state(), Strength::Master, budget, &mut Rng::for_search(0))?;
        Some(thinker.walks())
    }

    /// For the benchmarks: each call makes the first seat's view. It may change in any release.
    #[doc(hidden)]
    pub fn into_view_maker(mut self) -> impl FnMut() {
        let (ticket, _) =
            self.room.admit(Viewer { seats: Seats::from_iter([Seat::FIRST]), sees_under_covers: false });
        move || drop(std::hint::black_box(self.room.view(ticket, &[])))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("Game");
        fields.field("status", &self.status()).field("score", &self.score()).finish_non_exhaustive()
    }
}

/// What [`Game::hint`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// A legal move.
    pub action: Action,
    /// Whether it begins a line that is known to win.
    pub is_proved: bool,
}

/// What [`Game::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// These matches clear the board.
    Solvable(Vec<Action>),
    /// No order of matches does.
    Unsolvable,
    /// The time ran out, or this is not a link game.
    Unknown,
}

/// Why an action or a wait did not happen. `Display` gives a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected(Stop);

impl Rejected {
    /// The script's failure, if it was one and not a refusal. The game then goes no further.
    pub fn fault(&self) -> Option<&Problem> {
        if let Stop::Fault(problem) = &self.0 { Some(problem) } else { None }
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Rejected {}

impl Replay {
    /// Reads a file that holds a replay, a share code, a psq or SGF game, or a position string.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Problem> {
        Self::open(path, None).map(|(replay, _)| replay)
    }

    /// Plays the replay again, and returns the game as it was left, or the first thing that differs.
    ///
    /// ```
    /// use lianlian::{Game, Level, Replay};
    ///
    /// let mut game = Game::start(&Level::find("classic", &[])?, 7)?;
    /// game.play(game.legal_actions()[0])?;
    /// let text = game.replay().to_ron();
    /// assert_eq!(Replay::parse(&text)?.verify()?.score(), 100);
    ///
    /// let boast = Replay::parse(&text.replace("score: 100", "score: 9000"))?;
    /// assert!(boast.verify().unwrap_err().to_string().contains("the score is 100"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self) -> Result<Game, Problem> {
        self.checked_game().map(Game::of)
    }
}

//! Makes up what a game's scripts drew while they loaded, as far as the players cannot know it.
//!
//! Such a number lives in a variable of the script, which no copy of the state can hide. So a search
//! loads the scripts again with other numbers. Such a load is a *world*. It is possible if the game so
//! far looks just the same in it. A number that the game has shown is therefore the same in every
//! possible world, and one that it has not shown is picked anew.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use crate::games::scripted::in_sight_of;
use crate::model::Event;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::referee::simulation::Simulation;
use crate::rules::{DealLog, Rng, State};
use crate::script::{self, Drawn, Draws, Loaded};
use crate::text::Text;

const WORLDS: usize = 8;
/// How often all numbers are drawn anew at once, before they are tried one by one.
const FRESH_TRIES: usize = 32;
/// How many values of one number are tried.
const VALUES_TRIED: usize = 16;
/// What the search for worlds may cost, and what a load costs besides its scripts, in instructions.
const MAX_WORK: u64 = 100_000_000;
const LOAD_WORK: u64 = 50_000;

/// The draws of some possible worlds. There are none if the scripts keep no secret in their variables.
pub fn made_up(referee: &Referee) -> Result<Vec<Draws>, Problem> {
    let mut finder = Finder::new(referee)?;
    let (truth, mut worlds, mut draws_matter) = (finder.truth.clone(), Vec::new(), false);
    for _ in 0..FRESH_TRIES {
        let Some((loaded, drawn)) = finder.load(Vec::new()) else { continue };
        draws_matter |= drawn.fingerprint != truth.fingerprint;
        if finder.is_possible(loaded, &drawn) {
            worlds.push(drawn);
        }
        if worlds.len() == WORLDS || finder.is_spent() {
            break;
        }
    }
    if !draws_matter {
        return Ok(Vec::new());
    }
    if worlds.is_empty() {
        worlds.push(finder.vary(truth.clone(), Untried::MakeUp));
    }
    while worlds.len() < WORLDS && !finder.is_spent() {
        worlds.push(finder.vary(worlds[worlds.len() - 1].clone(), Untried::Keep));
    }
    if worlds.iter().all(|world| world.fingerprint == truth.fingerprint) {
        return Ok(Vec::new());
    }
    Ok(worlds.iter().map(|world| Draws::starting_with(values_of(world), 0)).collect())
}

fn values_of(drawn: &Drawn) -> Vec<i64> {
    drawn.draws.iter().map(|draw| draw.value).collect()
}

/// What becomes of the numbers that there is no time left to try.
#[derive(PartialEq)]
enum Untried {
    Keep,
    /// For the true numbers, which must not be given away.
    MakeUp,
}

/// What the player to move was shown by one change.
#[derive(PartialEq)]
struct Sight(State, Vec<Event>);

struct Finder<'a> {
    referee: &'a Referee,
    truth: Drawn,
    /// The level's name and description.
    words: [Text; 2],
    /// The opening, each step, and the present.
    sights: Vec<Sight>,
    /// By a hash of the values that were given, the world if it is possible.
    tried: HashMap<u64, Option<Drawn>>,
    rng: Rng,
    work: u64,
}

impl<'a> Finder<'a> {
    fn new(referee: &'a Referee) -> Result<Self, Problem> {
        let (loaded, truth) =
            script::load_drawing(&referee.bundle_for_search(), Draws::from_seed(referee.seed))
                .map_err(|mut problems| problems.remove(0))?;
        let (words, mut sights) = (words_of(&loaded), Vec::new());
        retrace(referee, loaded, |sight| {
            sights.push(sight);
            true
        })?;
        // Nothing that is made up may depend on the seed.
        let rng = Rng::for_search(referee.log.len() as u64);
        Ok(Self { referee, truth, words, sights, tried: HashMap::new(), rng, work: 0 })
    }

    fn is_spent(&self) -> bool {
        self.work >= MAX_WORK
    }

    /// Numbers past those `given` are drawn anew.
    fn load(&mut self, given: Vec<i64>) -> Option<(Loaded, Drawn)> {
        let draws = Draws::starting_with(given, self.rng.next_u64());
        let loaded = script::load_drawing(&self.referee.bundle_for_search(), draws).ok();
        self.work += LOAD_WORK + loaded.as_ref().map_or(MAX_WORK / 100, |(loaded, _)| loaded.hooks.spent());
        loaded
    }

    fn is_possible(&mut self, loaded: Loaded, drawn: &Drawn) -> bool {
        if words_of(&loaded) != self.words {
            return false;
        }
        let (mut sights, mut is_same) = (self.sights.iter(), true);
        // With the same variables, a game that opens in the same way goes on in the same way.
        let is_copy =
            drawn.fingerprint == self.truth.fingerprint && loaded.level.start == self.referee.level().start;
        let retraced = retrace(self.referee, loaded, |sight| {
            is_same = sights.next() == Some(&sight);
            is_same && !is_copy
        });
        retraced.map(|work| self.work += work).is_ok() && is_same
    }

    /// Gives each number in turn a random one of the values that leave the world possible.
    fn vary(&mut self, mut world: Drawn, untried: Untried) -> Drawn {
        for index in 0.. {
            let Some(draw) = world.draws.get(index).cloned() else { break };
            let mut values = values_of(&world);
            if self.is_spent() {
                values.truncate(index);
                let made_up = if untried == Untried::MakeUp { self.load(values) } else { None };
                return made_up.map_or(world, |(_, drawn)| drawn);
            }
            for value in self.values_to_try(draw.range).into_iter().take_while(|&value| value != draw.value) {
                values[index] = value;
                if let Some(other) = self.try_values(&values) {
                    world = other;
                    break;
                }
            }
        }
        world
    }

    /// In a random order.
    fn values_to_try(&mut self, range: RangeInclusive<i64>) -> Vec<i64> {
        let (low, high) = (*range.start(), *range.end());
        if high.abs_diff(low) >= VALUES_TRIED as u64 {
            return (0..VALUES_TRIED).map(|_| self.rng.between(low, high)).collect();
        }
        let mut all = Vec::from_iter(range);
        self.rng.shuffle(&mut all);
        all
    }

    fn try_values(&mut self, values: &[i64]) -> Option<Drawn> {
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(values);
        if let Some(known) = self.tried.get(&key) {
            return known.clone();
        }
        let world = self
            .load(values.to_vec())
            .and_then(|(loaded, drawn)| self.is_possible(loaded, &drawn).then_some(drawn));
        self.tried.insert(key, world.clone());
        world
    }
}

fn words_of(loaded: &Loaded) -> [Text; 2] {
    [loaded.level.name.clone(), loaded.level.description.clone()]
}

/// Plays the referee's game in another load of its scripts, for as long as `goes_on` says so. Returns
/// the work that it took.
fn retrace(
    referee: &Referee,
    loaded: Loaded,
    mut goes_on: impl FnMut(Sight) -> bool,
) -> Result<u64, Problem> {
    let (start, loading_work) = (&loaded.level.start.board, loaded.hooks.spent());
    let dealt = start.dealt_as(start);
    let deals = DealLog::new(referee.seed, referee.deals.deals());
    let mut game = Simulation::start(loaded, referee.seed, &dealt, deals)?;
    let player = referee.state().player();
    let mut show = |state: &State, mut events: Vec<Event>| {
        // The boards of a long move have the kinds of their covered tiles in them.
        events.retain(|event| !matches!(event, Event::Step(_)));
        goes_on(Sight(in_sight_of(state, player), events))
    };
    let mut is_wanted = show(&game.state, game.opening_events.clone());
    let steps = referee.steps.iter().map(|step| (step.at, Some(&step.change)));
    for (at, change) in steps.chain([(referee.state().now, None)]) {
        if !is_wanted {
            break;
        }
        game.catch_up(at)?;
        let events = change.map_or(Ok(Vec::new()), |change| game.perform(change))?;
        is_wanted = show(&game.state, events);
    }
    Ok(game.work() - loading_work)
}

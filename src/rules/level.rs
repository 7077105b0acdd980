use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::notes::RuleNote;
use super::{
    Allowance, Api, Board, Button, CAN_PRESS, Chosen, Colours, Faces, GAMES, Game, GameSpec, KeyError, Keys,
    LevelOption, ON_ANSWER, ON_BUTTON, ON_SECOND, ON_START, ON_WIN, Players, SideNames, State, Status,
    Traits,
};
use crate::text::Text;

const MOST_ASSISTED_STARS: usize = 2;
const MAX_COUNT: u32 = 1_000_000;

/// A level's table once it has been checked.
#[derive(Clone)]
pub struct Level {
    pub spec: &'static GameSpec,
    pub game: Arc<dyn Game>,
    /// The state before the deal.
    pub start: State,
    pub name: Text,
    pub description: Text,
    /// Score thresholds, rising.
    pub stars: Vec<i64>,
    pub theme: Option<String>,
    /// If there are any, the only seeds that it is played on.
    pub seeds: Vec<u64>,
    /// The names of those that are stacked on it.
    pub modifiers: Vec<Text>,
    /// The newest version among the level and its modifiers.
    pub api: Api,
    pub faces: Arc<Faces>,
    pub colours: Colours,
    pub sides: SideNames,
    /// The name of the scenery behind the board.
    pub backdrop: Option<String>,
    /// What the level and then each modifier offers before the game.
    pub options: Vec<LevelOption>,
    /// The choice that is played, for every one of the options.
    pub chosen: Chosen,
}

impl Level {
    /// `stem` is the name to show if the table has none.
    pub fn read(mut keys: Keys, stem: &str) -> Result<Self, Vec<KeyError>> {
        match Self::read_known(&mut keys, stem) {
            None => Err(keys.abandon()),
            Some(level) => Some(keys.finish()).filter(|errors| !errors.is_empty()).map_or(Ok(level), Err),
        }
    }

    /// Asks for every key of the level's game; `None` if that game or API is unknown.
    pub fn read_known(keys: &mut Keys, stem: &str) -> Option<Self> {
        Api::read(keys);
        let spec = keys.one_of("game", &GAMES.map(|spec| (spec.name, spec))).unwrap_or(GAMES[0]);
        if !keys.has("game") {
            GameSpec::refuse_level_functions(keys);
        }
        if !keys.is_faultless() {
            return None;
        }
        let (game, mut start) = (spec.setup)(keys);
        start.time_limit = keys.seconds("time_limit");
        start.move_limit = keys.integer("move_limit", 1..=MAX_COUNT);
        for (key, allowance) in Allowance::NAMED {
            start.allowances.set(allowance, keys.integer(key, 0..=MAX_COUNT));
        }
        GameSpec::read_hooks(&[spec], keys);
        start.buttons = Arc::new(keys.since_api_2(Button::read_all));
        keys.since_api_2(|keys| keys.function("setup"));
        let stars = keys.integers("stars");
        if !stars.is_sorted() {
            keys.fail("stars", "`stars` must rise from the lowest score to the highest");
        }
        let sides = keys.since_api_2(SideNames::read);
        if keys.context.api >= Api::V2 && keys.has("sides") && game.traits().players == Players::One {
            keys.fail("sides", "`sides` is for a game with two players");
        }
        Some(Self {
            spec,
            game,
            start,
            name: keys.text("name").unwrap_or_else(|| stem.into()),
            description: keys.text("description").unwrap_or_default(),
            stars,
            theme: keys.string("theme"),
            seeds: keys.integers("seeds").into_iter().map(|seed| seed as u64).collect(),
            modifiers: Vec::new(),
            api: keys.context.api,
            faces: Arc::new(keys.since_api_2(Faces::read)),
            sides,
            colours: keys.since_api_2(Colours::read),
            backdrop: keys.since_api_2(|keys| keys.string("backdrop")),
            options: keys.since_api_2(LevelOption::read_all),
            chosen: Chosen::new(),
        })
    }

    /// Whether links may not run outside the board.
    pub fn is_fenced(&self) -> bool {
        self.game.notes().contains(&RuleNote::Fenced)
    }

    pub fn traits(&self) -> Traits {
        self.game.traits()
    }

    /// A board like those that the level deals, with its faces, made at once and only to be looked at.
    pub fn sketch(&self) -> Board {
        let mut board = self.game.sketch(&self.start);
        self.faces.dress(&mut board);
        board
    }

    /// The rules of one particular game, for what only that game has.
    pub fn rules<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// The seed that is played when `wanted` is asked for.
    pub fn playable_seed(&self, wanted: u64) -> u64 {
        if self.seeds.is_empty() || self.seeds.contains(&wanted) {
            return wanted;
        }
        self.seeds[(wanted % self.seeds.len() as u64) as usize]
    }

    /// The thresholds of the stars that a win can be given: none with modifiers, and fewer with help.
    pub fn stars_on_offer(&self, assisted: bool) -> &[i64] {
        match assisted {
            _ if !self.modifiers.is_empty() => &[],
            true => &self.stars[..self.stars.len().min(MOST_ASSISTED_STARS)],
            false => &self.stars,
        }
    }

    /// As [`Level::stars_earned`], less those that are not on offer.
    pub fn stars_kept(&self, state: &State, assisted: bool) -> usize {
        self.stars_earned(state).min(self.stars_on_offer(assisted).len())
    }

    /// Only a win earns stars.
    pub fn stars_earned(&self, state: &State) -> usize {
        let reached = self.stars.iter().filter(|&&threshold| state.score >= threshold);
        if state.status() == Status::Won { reached.count() } else { 0 }
    }
}

impl Api {
    /// Levels and modifiers both have this key.
    pub fn read(keys: &mut Keys) -> Self {
        match keys.integer("api", 1..=i64::MAX) {
            None | Some(1) => Self::V1,
            Some(Self::NEWEST) => Self::V2,
            Some(later) => {
                let ours = Self::NEWEST;
                keys.fail(
                    "api",
                    format!("this needs a newer Lianlian: its `api` is {later}, and ours is {ours}"),
                );
                Self::V2
            }
        }
    }
}

impl GameSpec {
    /// Every hook that a script of version `api` may have in this game.
    pub fn hooks_of(&self, api: Api) -> Vec<&'static str> {
        let mut hooks = [&[ON_START, ON_SECOND, ON_WIN], self.question.as_slice(), self.hooks].concat();
        if api >= Api::V2 {
            hooks.extend([ON_BUTTON, CAN_PRESS, ON_ANSWER].iter().chain(self.api_2_hooks));
        }
        hooks
    }

    /// For a level that names no game. One error about that says more than one for each unknown key.
    fn refuse_level_functions(keys: &mut Keys) {
        for game in GAMES {
            if let Some(function) = game.level_functions.iter().find(|function| keys.has(function)) {
                keys.fail(function, format!("`{function}` needs `game = \"{}\"`", game.name));
            }
        }
    }

    /// Asks `keys`, once, for each hook that any of `games` has.
    pub fn read_hooks(games: &[&Self], keys: &mut Keys) {
        let hooks_of = |api| games.iter().flat_map(|game| game.hooks_of(api)).collect::<BTreeSet<_>>();
        let in_api_1 = hooks_of(Api::V1);
        for hook in hooks_of(Api::V2) {
            if in_api_1.contains(hook) {
                keys.function(hook);
            } else {
                keys.since_api_2(|keys| keys.function(hook));
            }
        }
    }
}

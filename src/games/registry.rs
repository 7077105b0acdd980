//! The list of games, and the keys that a level of any of them has.

use std::sync::Arc;

use super::{gomoku, link, scripted};
use crate::level::{
    Api, Chosen, Colours, Decor, Faces, Gestures, KeyError, Keys, LevelOption, Look, MoveChoices, Names,
    Presentation, Rulebook, SideNames,
};
use crate::model::{Allowance, Button, Player};
use crate::rules::{GameSpec, Level};

/// The first is the default.
pub const GAMES: [&GameSpec; 3] = [&link::SPEC, &gomoku::SPEC, &scripted::SPEC];

const MAX_COUNT: u32 = 1_000_000;

/// `stem` is the name to show if the table has none.
pub fn read_level(mut keys: Keys, stem: &str) -> Result<Level, Vec<KeyError>> {
    match read_known_keys(&mut keys, stem) {
        None => Err(keys.abandon()),
        Some(level) => Some(keys.finish()).filter(|errors| !errors.is_empty()).map_or(Ok(level), Err),
    }
}

/// Asks for every key of the level's game; `None` if that game or API is unknown.
pub fn read_known_keys(keys: &mut Keys, stem: &str) -> Option<Level> {
    Api::read(keys);
    let spec = keys.one_of("game", &GAMES.map(|spec| (spec.name, spec))).unwrap_or(GAMES[0]);
    if !keys.has("game") {
        refuse_level_functions(keys);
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
    start.buttons = Arc::new(keys.since(Api::V2, Button::read_all));
    keys.since(Api::V2, |keys| keys.function("setup"));
    let stars = keys.integers("stars");
    if !stars.is_sorted() {
        keys.fail("stars", "`stars` must rise from the lowest score to the highest");
    }
    let traits = game.traits();
    let player_counts = keys.context.player_counts.clone().unwrap_or(traits.players..=traits.players);
    let has_cards = traits.look == Look::Cards;
    let sides =
        SideNames::read(keys, traits.players, *player_counts.end() > 2 || has_cards && !traits.is_solo());
    if keys.context.api >= Api::V2 && keys.has("sides") && *player_counts.end() == 1 {
        keys.fail("sides", "`sides` is for a game with two players or more");
    }
    let name = keys.text("name").unwrap_or_else(|| stem.into());
    let (description, theme) = (keys.text("description").unwrap_or_default(), keys.string("theme"));
    let seeds = keys.integers("seeds").into_iter().map(|seed| seed as u64).collect();
    let faces = Arc::new(keys.since(Api::V2, Faces::read));
    let mut colours = keys.since(Api::V2, Colours::read);
    // A player's pieces are the kind of that number, so those that have no look of their own get the side's.
    for player in Player::all(traits.players).filter(|player| faces.first_of(player.number()).is_none()) {
        if let Some(colour) = sides.colour(player).filter(|_| traits.look != Look::Tiles && !has_cards) {
            colours.kinds.entry(player.number()).or_insert(colour);
        }
    }
    let pieces = Player::all(traits.players)
        .map(|player| sides.face(player, faces.first_of(player.number()).filter(|_| !has_cards)))
        .collect();
    let has_own_board = traits.gestures == Gestures::Listed;
    let decor = has_own_board.then(|| keys.since(Api::V3, |keys| Decor::read(keys, start.board.topology())));
    let presentation = Presentation {
        name,
        description,
        rules: keys.since(Api::V3, Rulebook::read),
        traits,
        player_counts,
        notes: game.notes(),
        modifiers: Vec::new(),
        stars,
        time_limit: start.time_limit,
        move_limit: start.move_limit,
        may_trade_sides: start.turn.held_by.is_some(),
        theme,
        colours,
        decor: decor.unwrap_or_default(),
        backdrop: keys.since(Api::V2, |keys| keys.string("backdrop")),
        sides,
        choices: keys.since(Api::V3, MoveChoices::read),
        names: keys.since(Api::V3, Names::read),
        pieces,
    };
    let (api, options) = (keys.context.api, keys.since(Api::V2, LevelOption::read_all));
    Some(Level { presentation, spec, game, start, seeds, api, faces, options, chosen: Chosen::new() })
}

/// For a level that names no game. One error about that says more than one for each unknown key.
fn refuse_level_functions(keys: &mut Keys) {
    for game in GAMES {
        if let Some(function) = game.level_functions.iter().find(|function| keys.has(function)) {
            keys.fail(function, format!("`{function}` needs `game = \"{}\"`", game.name));
        }
    }
}

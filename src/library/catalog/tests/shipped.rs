//! The promises of the levels under `scripts/`.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::*;
use crate::content::Bundle;
use crate::content::lexer::{self, Token};
use crate::experts::bot::{self, Style};
use crate::games::link::LinkGame;
use crate::library::catalog::info::Chapter;
use crate::model::{Action, Cell, Millis, Reason, Side, Square, Status};
use crate::referee::Referee;

const HUMAN_PACE: Millis = Millis(2000);
const SEEDS: u64 = 4;
const STAR_SEEDS: u64 = 40;

static SHIPPED: LazyLock<Catalog> = LazyLock::new(|| Catalog::scan(&Desk::new().home));

fn campaign() -> &'static PackInfo {
    SHIPPED.pack("campaign").unwrap()
}

fn bundle_of(id: &str) -> Arc<Bundle> {
    Arc::new(builtin_level(id).unwrap().into())
}

fn start(id: &str) -> Referee {
    Referee::start(bundle_of(id), 1).unwrap()
}

fn seconds(info: &LevelInfo) -> f64 {
    info.level.time_limit.unwrap().as_seconds()
}

#[test]
fn nothing_that_ships_has_a_problem() {
    for pack in &SHIPPED.packs {
        assert_eq!(pack.problems, [], "{}", pack.id);
    }
}

#[test]
fn every_link_level_is_won_at_a_human_pace_and_its_stars_can_be_earned() {
    let levels = SHIPPED.packs.iter().flat_map(PackInfo::levels);
    let levels: Vec<_> = levels.filter(|info| info.level.rules::<LinkGame>().is_some()).collect();
    assert!(levels.len() > 50);
    levels.par_iter().for_each(|LevelInfo { script, level }| {
        let stars_on = |seed| {
            let game = bot::play(bundle_of(&script.id), seed, Style::Hints, HUMAN_PACE).unwrap();
            assert_eq!(game.state().status(), Status::Won, "{} on seed {seed}", script.id);
            level.stars_earned(game.state().status(), game.state().score)
        };
        let stars: Vec<_> = (0..SEEDS).map(stars_on).collect();
        assert!(level.stars.is_empty() || !stars.contains(&0), "{} earned {stars:?}", script.id);
        // The bot stops at a win, so it takes bonuses only by luck.
        let mut stars = stars.into_iter().chain((SEEDS..STAR_SEEDS).map(stars_on));
        assert!(stars.any(|earned| earned == level.stars.len()), "{} never earned all its stars", script.id);
    });
}

#[test]
fn every_listed_deal_of_the_campaign_is_won() {
    let deals: Vec<_> =
        campaign().levels().flat_map(|info| info.level.seeds.iter().map(move |&seed| (info, seed))).collect();
    assert!(!deals.is_empty());
    deals.par_iter().for_each(|&(info, seed)| {
        let game = bot::play(bundle_of(&info.script.id), seed, Style::Hints, HUMAN_PACE).unwrap();
        assert_eq!(game.state().status(), Status::Won, "{} on seed {seed}", info.script.id);
    });
}

#[test]
fn the_campaign_tightens_and_stays_human() {
    assert!(campaign().levels().count() >= 36 && campaign().unlocks_in_order);
    assert!(campaign().levels().all(|info| info.level.stars.len() == 3));
    let pairs = |info: &LevelInfo| (info.level.sketch().tiles().count() / 2) as f64;
    // A level with a target is won before its board is clear, so its board says little about its pace.
    let cleared = |info: &&LevelInfo| info.level.start.target_score.is_none();
    let (mut last_pace, mut backdrops) = (f64::INFINITY, BTreeSet::new());
    for Chapter { name, levels } in &campaign().chapters {
        let paces: Vec<_> = levels.iter().filter(cleared).map(|info| seconds(info) / pairs(info)).collect();
        let mean = paces.iter().sum::<f64>() / paces.len() as f64;
        assert!(
            mean < last_pace && paces.iter().all(|pace| (4.0..=16.0).contains(pace)),
            "{name:?}: {paces:?}"
        );
        last_pace = mean;
        assert!(levels.iter().all(|info| info.level.backdrop == levels[0].level.backdrop), "{name:?}");
        assert!(backdrops.insert(levels[0].level.backdrop.clone().unwrap()), "{name:?}");
    }
}

#[test]
fn every_text_has_chinese() {
    for pack in &SHIPPED.packs {
        let chapters = pack.chapters.iter().map(|chapter| &chapter.name).filter(|name| !name.is_empty());
        let levels = pack.levels().flat_map(|info| [&info.level.name, &info.level.description]);
        let modifiers = pack.modifiers.iter().flat_map(|info| [&info.name, &info.description]);
        let texts = chapters.chain(levels).chain(modifiers).chain(pack.themes.iter().map(|info| &info.name));
        for text in texts.chain([&pack.name, &pack.description]) {
            assert!(
                !text.english().is_empty() && text.0.get("zh").is_some_and(|zh| !zh.is_ascii()),
                "{}: {text:?}",
                pack.id
            );
        }
    }
    // What hooks say is known only from their source.
    let files = Files::builtin_scripts();
    for path in files.paths().filter(|path| path.ends_with(".lua")) {
        let source = files.read_text(path).unwrap();
        let tokens = lexer::tokens(&source);
        let count = |code| tokens.iter().filter(|(_, token)| *token == Token::Name(code)).count();
        assert_eq!(count("en"), count("zh"), "{path}");
        for call in tokens.windows(3) {
            let shows_text =
                matches!(call[0].1, Token::Name("message" | "set_goal" | "set_counter" | "lose"));
            assert!(!(shows_text && matches!(call[2].1, Token::String(_))), "{path}:{}", call[0].0);
        }
    }
}

#[test]
fn dropped_stones_stack_and_four_win() {
    let mut game = start("variants/four_in_a_row");
    for col in [1, 2, 1, 2, 1, 2, 1] {
        game.apply(Millis(0), Action::Place(Cell::new(1, col))).unwrap();
    }
    let line = (3..=6).map(|row| Cell::new(row, 1)).collect();
    assert_eq!(
        (game.state().winning_side(), game.state().outcome.as_ref().unwrap().reason()),
        (Some(Side::Black), &Reason::Line(line))
    );
}

#[test]
fn a_rock_falls_after_every_fifth_stone() {
    let mut game = start("variants/falling_rocks");
    for stones in 1..=10 {
        game.apply(Millis(0), game.legal_actions()[0]).unwrap();
        assert_eq!(
            game.state().board.squares().filter(|(_, square)| **square == Square::Wall).count(),
            stones / 5
        );
    }
}

#[test]
fn every_gomoku_variant_plays_to_an_end() {
    for info in SHIPPED.pack("variants").unwrap().levels() {
        let game = bot::play(bundle_of(&info.script.id), 1, Style::Random, Millis(100)).unwrap();
        assert!(game.state().is_over(), "{}", info.script.id);
    }
}

#[test]
fn the_manifest_in_the_docs_works() {
    let docs = include_str!("../../../../docs/making/packs.md").replace('\r', "");
    let manifest = docs.split_once("```ron\n").unwrap().1.split_once("```").unwrap().0;
    let desk = Desk::new();
    let files = [("pack.ron", manifest), ("lake.lua", LEVEL), ("levels/floe.lua", LEVEL)];
    let pack = desk.install(&desk.folder("frost-2", &files)).unwrap();
    assert_eq!((level_ids(&pack), &pack.problems), (vec!["frost/lake", "frost/floe"], &vec![]));
}

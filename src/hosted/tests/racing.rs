use super::{Person, World};
use crate::content::{Bundle, Script};
use crate::hosted::menu::Menu;
use crate::model::{Action, Cell, Millis};
use crate::room::race::tests::{level, shipped};
use crate::room::race::{Attempt, COUNTDOWN, RaceReport, RaceRequest};
use crate::wire::{Ask, Chair, Denial, Proposal, Stage, Terms, ToClient};

const ATTACKING: &str = "return { api = 3, layout = '1122', buttons = { { id = 'zap' } },
    on_button = function(game) game:attack('zap') end, on_attack = function(game) game:add_score(1) end }";

fn attempt(serial: u32, action: Action) -> Ask {
    Ask::Race(RaceRequest::Act(Attempt { serial, action, tiles: [None; 2] }))
}

fn clear(racer: &mut Person, first_serial: u32) {
    for (serial, col) in [(first_serial, 1), (first_serial + 1, 3)] {
        assert_eq!(racer.ask(attempt(serial, Action::Match(Cell::new(1, col), Cell::new(1, col + 1)))), None);
    }
}

fn begun(world: &World) -> [Person; 2] {
    let people = [world.join("Ann"), world.join("Bo")];
    world.wait(0);
    world.wait(COUNTDOWN.0.into());
    people
}

#[test]
fn a_race_outlives_its_server_with_no_time_charged_and_no_move_taken_twice() {
    let world = World::new(ATTACKING);
    let [mut ann, mut bo] = begun(&world);
    world.wait(1000);
    let zap = attempt(1, Action::Press("zap".parse().unwrap(), None));
    assert_eq!(ann.ask(zap.clone()), None);

    world.restart(3_600_000);
    ann.come_back(&world);
    bo.come_back(&world);
    assert_eq!(ann.ask(zap), None);
    world.wait(2000);
    clear(&mut bo, 1);
    clear(&mut ann, 2);

    let replay = ann.replay().unwrap();
    let placings = replay.check().unwrap().placings;
    assert_eq!([0, 1].map(|racer| placings[racer].progress.score), [200, 201]);
    assert!(replay.race.unwrap().length < Millis(4000));
    assert_eq!(ann.lobby().stage, Stage::Over);
}

#[test]
fn nobody_is_sent_the_seed_or_another_board_before_the_end() {
    let world = World::of((*shipped()).clone(), Terms::default());
    let [mut ann, _bo] = begun(&world);
    let mut watcher = world.join("Wu");
    world.wait(1000);
    let has_board = |message: &ToClient| match message {
        ToClient::Race(RaceReport::Opened(opening)) => opening.board.is_some(),
        other => matches!(other, ToClient::Race(RaceReport::Board(_))),
    };
    assert_eq!(ann.listen().heard.iter().filter(|message| has_board(message)).count(), 1);
    assert!(!watcher.listen().heard.iter().any(has_board));
    assert_eq!(watcher.ask(attempt(1, Action::Resign)), Some(Denial::NotSeated));

    let seed = world.stored().standing.game.unwrap().seed.to_string();
    assert!(["Ann", "Wu"].iter().flat_map(|name| world.sent_to(name)).all(|frame| !frame.contains(&seed)));
    assert!(world.sent_to("Wu").iter().all(|frame| !frame.contains("\"kind\"")));
}

#[test]
fn the_computer_fills_a_chair_and_a_rematch_is_another_round() {
    let world = World::new("return { layout = '1122' }");
    let mut ann = world.join("Ann");
    assert_eq!(ann.ask(Ask::Fill(Chair::try_from(2).unwrap(), Some(5))), None);
    world.wait(30_000);
    assert_eq!(ann.replay().unwrap().race.unwrap().places, [2, 1]);

    assert_eq!(ann.ask(Ask::Propose(Proposal::Rematch)), None);
    world.wait(COUNTDOWN.0.into());
    clear(&mut ann, 1);
    assert_eq!(ann.replay().unwrap().race.unwrap().places, [1, 2]);
}

#[test]
fn a_room_knows_who_may_race() {
    let range = |bundle| Menu::read(&bundle, &Terms::default()).unwrap().player_range;
    assert_eq!((range(shipped()), range(level(""))), ((1, 6), (1, 40)));

    let puzzle: Script = crate::library::catalog::builtin_level("games/sokoban").unwrap();
    let world = World::of(Bundle::from(puzzle), Terms::default());
    let denial = world.join("Ann").ask(Ask::Fill(Chair::try_from(2).unwrap(), Some(3)));
    assert_eq!(denial, Some(Denial::ComputerCannotRace));
}

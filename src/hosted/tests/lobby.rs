use super::*;
use crate::model::Status;
use crate::remote::Connection;
use crate::replay::Occupant;
use crate::wire::{Ask, Chair, Denial, Emote, Hello, Rejection, Stage, Terms, ToClient, Token, Wish};

fn chair(number: u8) -> Chair {
    Chair::try_from(number).unwrap()
}

#[test]
fn a_game_starts_when_its_seats_are_full_and_everybody_gets_a_replay_that_names_the_players() {
    let world = World::new(GOMOKU);
    let mut ann = world.join("Ann");
    assert_eq!(
        (ann.lobby().stage, ann.lobby().you, ann.lobby().is_host),
        (Stage::Waiting, Some(chair(1)), true)
    );
    let (mut bo, mut late) = (world.join("  Bo\u{202e}\n"), world.join("Cy"));
    assert_eq!((ann.lobby().stage, bo.lobby().you, late.lobby().you), (Stage::Playing, Some(chair(2)), None));
    assert_eq!(late.act(place(5, 5)), Some(Denial::NotSeated));
    assert!(world.room(|room| room.replay()).is_none());

    play_to_the_end([&mut ann, &mut bo]);
    for person in [&mut ann, &mut bo, &mut late, &mut world.join("Di")] {
        assert_eq!((person.lobby().stage, person.view().board.tiles().count()), (Stage::Over, 9));
        let replay = person.replay().unwrap();
        assert_eq!(replay.players, ["Ann", "Bo"].map(Occupant::named));
        assert_eq!((replay.format, replay.check().unwrap().state.status()), (1, Status::Won));
    }
}

#[test]
fn a_token_takes_its_seat_again_also_in_a_second_tab_and_no_other_token_does() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    let hello = |token: Token| Hello { name: String::new(), token, wish: Wish::Return };
    let mut second_tab = world.enter(hello(ann.remote.token().clone()));
    assert_eq!(second_tab.act(place(5, 5)), None);
    assert_eq!((ann.view(), bo.view().number), (second_tab.view(), 1));
    assert_eq!(bo.lobby().chairs[0].clone().unwrap().occupant, Occupant::named("Ann"));

    let stranger = world.enter(hello(Token::random()));
    assert_eq!(*stranger.remote.connection(), Connection::Rejected(Rejection::UnknownToken));
}

#[test]
fn only_the_host_sets_the_terms_and_a_bad_choice_changes_nothing() {
    let world = World::new(ROUND_GAME);
    let mut ann = world.join("Ann");
    let terms = |players, pace: &str| Terms {
        players: Some(players),
        options: [("pace".into(), pace.into())].into(),
        clock: Some(60),
    };
    assert_eq!(ann.ask(Ask::SetTerms(terms(4, "quick"))), None);
    assert_eq!(ann.ask(Ask::Start), Some(Denial::TooFewPlayers));
    let mut bo = world.join("Bo");
    for ask in [Ask::SetTerms(Terms::default()), Ask::Fill(chair(3), Some(1)), Ask::Start] {
        assert_eq!(bo.ask(ask), Some(Denial::NotHost));
    }
    for (bad, cause) in [(terms(5, "quick"), "2 to 4 players"), (terms(3, "wild"), "no choice `wild`")] {
        assert!(matches!(ann.ask(Ask::SetTerms(bad)), Some(Denial::BadTerms(why)) if why.contains(cause)));
    }
    let lobby = bo.lobby();
    assert_eq!(
        (lobby.terms, lobby.chairs.len(), lobby.player_range, lobby.options.len()),
        (terms(4, "quick"), 4, (2, 4), 1)
    );

    assert_eq!(bo.ask(Ask::Sit(Some(chair(1)))), Some(Denial::ChairTaken));
    assert_eq!(bo.ask(Ask::Sit(Some(chair(4)))), None);
    assert_eq!(ann.ask(Ask::Fill(chair(4), Some(1))), Some(Denial::ChairTaken));
    assert_eq!(ann.ask(Ask::Fill(chair(2), Some(1))), None);
    assert_eq!(ann.ask(Ask::Start), None);
    assert_eq!(
        (bo.lobby().you, bo.view().turn.players(), bo.view().time_limit.unwrap().0),
        (Some(chair(3)), 3, 60_000)
    );
    assert_eq!(bo.ask(Ask::Sit(None)), Some(Denial::AlreadyStarted));
}

#[test]
fn the_computer_plays_its_seat_and_does_not_agree_to_a_draw() {
    let world = World::new(GOMOKU);
    let mut ann = world.join("Ann");
    assert_eq!(ann.ask(Ask::Fill(chair(2), Some(1))), None);
    assert_eq!(ann.act(place(5, 5)), None);
    assert!(!world.room(|room| room.summary(None).awaited.contains(&chair(1))));
    for _ in 0..6000 {
        if ann.view().number < 2 {
            std::thread::sleep(std::time::Duration::from_millis(10));
            world.wait(100);
        }
    }
    assert_eq!(ann.view().board.tiles().count(), 2);
    assert_eq!(ann.ask(Ask::Propose(crate::wire::Proposal::Draw)), Some(Denial::NoDrawWithComputer));
    assert_eq!(ann.ask(Ask::Propose(crate::wire::Proposal::TakeBack)), None);
    assert_eq!(ann.view().board.tiles().count(), 0);
}

#[test]
fn one_who_has_got_up_is_not_seated_again_by_a_new_connection() {
    let world = World::new(ROUND_GAME);
    let mut ann = world.join("Ann");
    assert_eq!(ann.ask(Ask::Sit(None)), None);
    world.cut();
    ann.come_back(&world);
    assert_eq!((ann.lobby().you, ann.lobby().is_host, ann.lobby().spectators), (None, true, 1));
}

#[test]
fn emotes_reach_everybody_but_not_too_often_and_the_absent_are_shown() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!([(); 2].map(|()| ann.ask(Ask::Emote(Emote::Hello))), [None, Some(Denial::TooSoon)]);
    let emotes = bo
        .listen()
        .heard
        .iter()
        .filter(|message| matches!(message, ToClient::Emote(by, Emote::Hello) if *by == chair(1)));
    assert_eq!(emotes.count(), 1);
    world.cut();
    bo.come_back(&world);
    assert_eq!(
        Vec::from_iter(bo.lobby().chairs.iter().flatten().map(|sitter| sitter.is_present)),
        [false, true]
    );
}

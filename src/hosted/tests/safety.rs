use super::*;
use crate::content::Script;
use crate::model::{Media, Refusal};
use crate::referee::fixtures::mutate;
use crate::room::Request;
use crate::rules::Rng;
use crate::wire::{Ask, Asking, Codec, Denial, Hello, Proposal, Stage, Terms, ToServer};

#[test]
fn nobody_moves_for_another_seat_or_on_an_old_view() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!(bo.act(place(1, 1)), Some(Refusal::NotYourTurn.into()));
    assert_eq!((ann.act(place(1, 1)), bo.act(place(2, 2))), (None, None));
    assert_eq!(
        ann.ask(Ask::Play { number: 0, request: Request::Act(place(3, 3)) }),
        Some(Refusal::Stale.into())
    );
    assert_eq!(ann.ask(Ask::Play { number: 2, request: Request::Pause(true) }), Some(Denial::NotInARoom));
    // Sending the other's move again must not tell whether it was theirs.
    assert_eq!(
        ann.ask(Ask::Play { number: 1, request: Request::Act(place(2, 2)) }),
        Some(Refusal::Stale.into())
    );
    assert_eq!(bo.view().number, 2);
}

#[test]
fn a_move_whose_answer_was_lost_is_made_once_and_one_that_never_arrived_is_sent_again() {
    let again = "return { api = 2, game = 'board', players = 2, rows = 1, cols = 1,
        moves = function() return { { to = { 1, 1 } } } end, play = function(game) game:again() end }";
    for restarts in [false, true] {
        let world = World::new(again);
        let [mut ann, _] = pair(&world);
        let lose = || if restarts { world.restart(0) } else { world.cut() };
        let taken = ann.remote.ask(Ask::Play { number: 0, request: Request::Act(place(1, 1)) });
        lose();
        ann.come_back(&world);
        assert_eq!((ann.answer_to(taken), ann.view().number), (Some(None), 1));
        lose();
        let lost = ann.remote.ask(Ask::Play { number: 1, request: Request::Act(place(1, 1)) });
        ann.come_back(&world);
        assert_eq!((ann.answer_to(lost), ann.view().number), (Some(None), 2));
    }
}

#[test]
fn no_byte_holds_a_secret_the_seed_or_a_token_until_the_game_is_over() {
    let source = "return { api = 3, game = 'board', players = 2, rows = 1, cols = 4,
        on_start = function(game)
          game.vars.password = 'swordfish'
          game:set(1, 1, 77) game:set_face({ 1, 1 }, 'joker') game:show_to({ 1, 1 }, 1)
        end,
        moves = function(game, add) add('empty') end,
        play = function(game, move) game:set(move.to, game:roll(6)) end }";
    let world = World::new(source);
    let [mut ann, mut bo] = pair(&world);
    let _spectator = world.join("Cy");
    assert_eq!((ann.act(place(1, 2)), bo.act(place(1, 3))), (None, None));
    let stored = serde_json::to_value(world.stored().standing).unwrap();
    let seed = stored["game"]["seed"].as_u64().unwrap().to_string();
    let tokens = [&ann, &bo].map(|person| person.remote.token().revealed().to_owned());
    assert!(!tokens.iter().any(|token| stored.to_string().contains(token)));
    for name in ["Ann", "Bo", "Cy"] {
        let bytes = world.sent_to(name).concat();
        assert!(
            [&seed, "swordfish", &tokens[0], &tokens[1]].iter().all(|secret| !bytes.contains(secret)),
            "{bytes}"
        );
        assert_eq!([bytes.contains("joker"), bytes.contains("\"kind\":77")], [name == "Ann"; 2], "{name}");
    }
    assert_eq!(ann.act(place(1, 4)), None);
    assert_eq!(bo.replay().unwrap().seed.to_string(), seed);
}

#[test]
fn a_picture_crosses_a_connection_once_and_a_move_carries_only_its_square() {
    let picture = Media::new(
        "cat.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg'>{}</svg>", " ".repeat(9000)).into_bytes(),
    );
    let source = "return { api = 2, game = 'board', players = 2, rows = 30, cols = 30, faces = { { picture = 'cat.svg' } },
        moves = function(game) return { { to = game:empty_cells()[1] } } end, play = function(game, move) game:set(move.to, 1) end }";
    let script = Script { media: [picture.clone()].into_iter().collect(), ..Script::inline("test", source) };
    let world = World::of(script.into(), Terms::default());
    let [mut ann, mut bo] = pair(&world);
    assert_eq!((ann.act(place(1, 1)), bo.act(place(1, 2))), (None, None));
    let face = ann.view().board.tile(Cell::new(1, 2)).unwrap().visible_face();
    assert_eq!(face, Some(crate::model::Face::Picture(picture)));
    assert_eq!(world.sent_to("Ann").iter().filter(|frame| frame.len() > 3000).count(), 1);
}

#[test]
fn a_script_that_fails_ends_its_room_with_the_cause_for_good() {
    for (fault, cause) in
        [("error('boom')", "test.lua:2: boom"), ("local s = 'x' while true do s = s .. s end", "limit")]
    {
        let source = format!(
            "return {{ game = 'gomoku', on_place = function(game, move)
               if move.row == 9 then {fault} end end }}"
        );
        let world = World::new(&source);
        let [mut ann, mut bo] = pair(&world);
        assert_eq!((ann.act(place(1, 1)), bo.act(place(9, 9))), (None, Some(Refusal::GameOver.into())));
        world.restart(0);
        bo.come_back(&world);
        assert!(
            matches!(bo.lobby().stage, Stage::Stopped(why) if why.contains(cause)),
            "{:?}",
            bo.lobby().stage
        );
        assert_eq!(
            (bo.act(place(2, 2)), bo.replay().unwrap().actions.len()),
            (Some(Refusal::GameOver.into()), 1)
        );
    }
}

#[test]
fn no_mutant_of_a_request_harms_a_room() {
    let asks = [
        Ask::Play { number: 0, request: Request::Act(place(1, 3)) },
        Ask::Play { number: 1, request: Request::Act(Action::Forfeit(crate::model::Seat::SECOND)) },
        Ask::Play { number: 2, request: Request::Select(Some(Cell::new(1, 1))) },
        Ask::SetTerms(Terms {
            players: Some(3),
            options: [("pace".into(), "quick".into())].into(),
            clock: Some(30),
        }),
        Ask::Fill(3.try_into().unwrap(), None),
        Ask::Sit(Some(2.try_into().unwrap())),
        Ask::Rename("Di".into()),
        Ask::Propose(Proposal::TakeBack),
        Ask::Propose(Proposal::Rematch),
        Ask::Start,
    ];
    let (mut rng, mut read) = (Rng::for_search(1), 0);
    for _ in 0..10 {
        let world = World::of(
            Script::inline("test", ROUND_GAME).into(),
            Terms { players: Some(4), ..Terms::default() },
        );
        let mut people = pair(&world);
        for _ in 0..600 {
            let person = &mut people[rng.below(2)];
            let asking =
                Asking { id: 1, game: person.lobby().game, ask: asks[rng.below(asks.len())].clone() };
            let text = mutate(&serde_json::to_string(&ToServer::Asking(asking)).unwrap(), &mut rng);
            assert!(serde_json::from_str::<Hello>(&text).is_err());
            if let Ok(ToServer::Asking(Asking { ask, .. })) = serde_json::from_str(&text) {
                person.ask(ask);
                read += 1;
            }
        }
        let before = world.room(|room| room.summary(None));
        world.restart(0);
        assert_eq!(
            world.room(|room| (room.summary(None).stage, room.summary(None).awaited)),
            (before.stage, before.awaited)
        );
    }
    assert!(read > 100, "{read}");
}

#[test]
fn no_mutant_of_a_frame_harms_a_client() {
    let world = World::new(ROUND_GAME);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!((ann.act(place(1, 1)), bo.act(place(1, 2)), ann.ask(Ask::Resign)), (None, None, None));
    let (frames, mut rng) = (world.sent_to("Ann"), Rng::for_search(2));
    let sound = (0..1500).filter(|_| {
        let (mut codec, spoiled) = (Codec::default(), rng.below(frames.len()));
        frames[..spoiled].iter().for_each(|frame| drop(codec.read(frame).unwrap()));
        codec.read(&mutate(&frames[spoiled], &mut rng)).is_ok()
            && frames[spoiled + 1..].iter().all(|frame| codec.read(frame).is_ok())
    });
    assert!((10..1400).contains(&sound.count()));
}

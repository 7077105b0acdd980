use super::*;
use crate::model::{Player, Refusal, Status};
use crate::room::Request;
use crate::wire::{Ask, Denial, Proposal, Stage, Terms};

#[test]
fn a_draw_needs_both_players_and_lapses_when_the_other_moves() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!(ann.act(Action::AgreeDraw), Some(Denial::NeedsAgreement));
    assert_eq!((ann.ask(Ask::Propose(Proposal::Draw)), ann.ask(Ask::Accept(Proposal::Draw))), (None, None));
    assert_eq!(ann.act(place(1, 1)), None);
    assert!(bo.lobby().proposal.is_some() && !bo.view().is_over());
    assert_eq!(bo.act(place(2, 2)), None);
    assert_eq!(bo.ask(Ask::Accept(Proposal::Draw)), Some(Denial::NoSuchProposal));

    assert_eq!((ann.ask(Ask::Propose(Proposal::Draw)), bo.ask(Ask::Decline)), (None, None));
    assert_eq!(ann.ask(Ask::Propose(Proposal::Draw)), Some(Denial::AlreadyDeclined));
    assert_eq!(bo.ask(Ask::Propose(Proposal::Draw)), None);
    world.restart(1000);
    ann.come_back(&world);
    assert_eq!(ann.ask(Ask::Accept(Proposal::Draw)), None);
    let replay = ann.replay().unwrap();
    assert_eq!((replay.format, replay.check().unwrap().state.status()), (3, Status::Drawn));
}

#[test]
fn a_take_back_strikes_out_the_askers_last_move_and_all_after_it() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!(ann.act(place(1, 1)), None);
    assert_eq!(bo.ask(Ask::Propose(Proposal::TakeBack)), Some(Refusal::NothingToUndo.into()));
    assert_eq!((bo.act(place(2, 1)), ann.act(place(1, 2)), bo.act(place(2, 2))), (None, None, None));
    assert_eq!(ann.act(Action::Undo), Some(Denial::NeedsAgreement));
    assert_eq!((ann.ask(Ask::Propose(Proposal::TakeBack)), bo.view().board.tiles().count()), (None, 4));
    assert_eq!(bo.ask(Ask::Accept(Proposal::TakeBack)), None);
    assert_eq!((bo.view().board.tiles().count(), ann.view().offer.is_turn), (2, true));
    assert_eq!(ann.act(Action::Redo), Some(Denial::NotInARoom));
    let before = ann.view().board.codes();
    world.restart(0);
    ann.come_back(&world);
    assert_eq!(ann.view().board.codes(), before);
}

#[test]
fn there_are_no_hints_until_all_agree() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    let hint = Ask::Play { number: 0, request: Request::Hint };
    assert_eq!(ann.ask(Ask::Propose(Proposal::Hints)), None);
    assert_eq!(ann.ask(hint.clone()), Some(Denial::NeedsAgreement));
    assert_eq!(ann.act(Action::HintAt(Cell::new(1, 1))), Some(Denial::NotInARoom));
    assert_eq!((bo.ask(Ask::Accept(Proposal::Hints)), ann.ask(hint)), (None, None));
    let is_advised = |person: &mut Person| {
        let conditions = person.listen().game.as_ref().unwrap().conditions;
        conditions.is_seeking_hint || conditions.hint.is_some()
    };
    assert_eq!([&mut ann, &mut bo].map(is_advised), [true, false]);
}

#[test]
fn a_player_resigns_out_of_turn_and_with_three_the_game_goes_on() {
    let world = World::of(
        crate::content::Script::inline("test", ROUND_GAME).into(),
        Terms { players: Some(3), ..Terms::default() },
    );
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|name| world.join(name));
    assert_eq!(ann.act(Action::Forfeit(crate::model::Seat::SECOND)), Some(Refusal::NotYourTurn.into()));
    assert_eq!((bo.ask(Ask::Resign), bo.ask(Ask::Resign)), (None, Some(Refusal::GameOver.into())));
    assert_eq!((ann.act(place(1, 1)), cy.act(place(1, 2)), cy.lobby().stage), (None, None, Stage::Playing));
    assert_eq!(cy.ask(Ask::Resign), None);
    assert_eq!(bo.replay().unwrap().check().unwrap().state.winner(), Some(Player::FIRST));
}

#[test]
fn a_rematch_lets_the_other_player_begin_and_takes_nothing_meant_for_the_last_game() {
    let world = World::new(GOMOKU);
    let [mut ann, mut bo] = pair(&world);
    assert_eq!(ann.ask(Ask::Propose(Proposal::Rematch)), Some(Denial::NotOver));
    play_to_the_end([&mut ann, &mut bo]);
    assert_eq!(bo.ask(Ask::Propose(Proposal::Rematch)), None);
    assert_eq!(ann.ask(Ask::Propose(Proposal::Rematch)), None);
    // Bo has not heard of the new game yet.
    let late = bo.remote.ask(Ask::Resign);
    assert_eq!(bo.answer_to(late), Some(Some(Refusal::Stale.into())));
    assert_eq!((bo.lobby().game, bo.lobby().you.unwrap().number(), bo.act(place(5, 5))), (2, 1, None));

    world.restart(0);
    ann.come_back(&world);
    assert_eq!((ann.view().number, ann.view().offer.is_turn), (1, true));
    assert!(world.room(|room| room.replay()).unwrap().contains("status: won"));
}

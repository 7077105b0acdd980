//! Where a few amounts tell who will win, the search goes by them.

use super::*;

fn finds_hunch(game: &Referee) -> bool {
    let model = &mut lookahead_for(game).unwrap().unwrap();
    Thinker::finds_hunch(model, game.state(), &mut Budget::nodes(u64::MAX), &mut Rng::for_search(1))
}

#[test]
fn seeds_points_and_pieces_give_a_hunch_and_lines_and_hidden_hands_do_not() {
    assert!(finds_hunch(&newcomers("tuning/oware")));
    assert!(finds_hunch(&newcomers("tuning/pig")));
    assert!(finds_hunch(&shipped("checkers", 1)));
    for game in ["tuning/hex", "tuning/connect_four", "tuning/breakthrough"] {
        assert!(!finds_hunch(&newcomers(game)), "{game}");
    }
    assert!(!finds_hunch(&shipped("go", 1)) && !finds_hunch(&shipped("crazy_eights", 1)));
}

#[test]
fn a_hunch_beats_playouts_that_are_given_as_much_work() {
    const NODES: u64 = 30_000;
    for side in [Side::Black, Side::White] {
        let (mut game, mut thinker) = (newcomers("tuning/oware"), Thinker::default());
        let (model, rng) = (&mut lookahead_for(&game).unwrap().unwrap(), &mut Rng::for_search(1));
        while !game.state().is_over() {
            let action = if game.state().side_to_move() == side {
                think(&mut thinker, &game, NODES).0
            } else {
                // This strength makes playouts with three tenths of its budget.
                let budget = &mut Budget::nodes(NODES * 10 / 3);
                Thinker::default().choose(model, game.state(), Strength::Club, budget, rng).unwrap().action
            };
            play(&mut game, &[action]);
        }
        assert_eq!(game.state().winning_side(), Some(side));
    }
}

#[test]
fn wild_numbers_in_the_variables_do_not_spoil_it() {
    let source = "return { api = 3, game = 'board', players = 2, layout = '. . .',
        moves = function(game, add) add('empty') end,
        play = function(game, move)
          game.vars.huge, game.vars.endless, game.vars.most = 10.0 ^ game:moves(), -math.huge, math.maxinteger
          game:add_score(move.to.col)
          if game:moves() == 60 then game:win(game:leaders()) end
        end }";
    let game = start(source, 1);
    assert!(finds_hunch(&game));
    assert_eq!(think(&mut Thinker::default(), &game, 200_000).0, place(1, 3));
}

//! Seeded mutations of every format. Whatever is read must say what is wrong, or be a sound game.

use super::record;
use crate::referee::fixtures::{LEVELS, mutate, random_game};
use crate::replay::{Replay, Timeline};
use crate::rules::Rng;

/// Returns the mutants that were read and verified.
fn survivors(text: &str, mutants: usize) -> Vec<Replay> {
    let mut rng = Rng::for_search(text.len() as u64);
    let survives = |_| {
        let mutant = mutate(text, &mut rng);
        match Replay::from_text(&mutant) {
            Ok((replay, _)) => {
                let watched = Timeline::of(&replay).is_ok_and(|timeline| timeline.divergence.is_none());
                assert_eq!(replay.check().is_ok(), watched, "{mutant}");
                assert!(watched || !replay.was_converted(), "{mutant}");
                watched.then_some(replay)
            }
            Err(problem) => {
                assert!(!problem.message.is_empty() && problem.message.len() < 1000, "{mutant}");
                None
            }
        }
    };
    (0..mutants).filter_map(survives).collect()
}

#[test]
fn no_mutant_of_a_replay_or_share_code_passes_as_another_game() {
    for source in [LEVELS[1], LEVELS[7]] {
        let original = record(&random_game(source, 5, 14, |_| ()));
        let game = |replay: &Replay| {
            (replay.seed, replay.board.codes(), replay.actions.clone(), replay.clock, replay.result.score)
        };
        for text in [original.to_ron(), original.share_code()] {
            survivors(&text, 2000).iter().for_each(|survivor| assert_eq!(game(survivor), game(&original)));
        }
    }
}

#[test]
fn a_mutant_of_a_foreign_game_that_is_read_can_be_saved() {
    for text in [
        "Piskvorky 9x9, 11:11, 0\n5,5,0\n6,4,1520\n1,1,3\n9,9\nalpha.zip\nbeta.zip\n-1\n2,Renju\n",
        "(;GM[4]SZ[9:8]RU[4]PB[A\\]]RE[B+R]AB[aa:bb]AW[cc]AE[ab]PL[W];W[ee];B[dd](;W[ff]C[x];B[])(;W[gg]))(;B[aa])",
        "h8i9h10a1o15",
    ] {
        let survivors = survivors(text, 400);
        assert!(survivors.len() > 15, "{text}");
        for replay in survivors {
            assert_eq!(Replay::parse(&replay.to_ron()).unwrap().to_ron(), replay.to_ron());
        }
    }
}

//! Has the computer race a level that has attacks, since no game for one ever calls `on_attack`.

use crate::model::Millis;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::Occupant;
use crate::room::race::{Race, computer_can_race};
use crate::rules::ON_ATTACK;

const MOST_RACES: u64 = 4;
const PACES: [u8; 3] = [3, 4, 5];
const LONGEST: Millis = Millis(5 * 60 * 1000);

/// Fails with the first error of a script.
pub fn try_attacks(opening: &Referee, seeds: u64) -> Result<(), Vec<Problem>> {
    if !opening.has_hook(ON_ATTACK) || !computer_can_race(opening.level().traits) {
        return Ok(());
    }
    for seed in 0..seeds.min(MOST_RACES) {
        let mut race = Race::new(opening.bundle().clone(), seed, &PACES.map(Occupant::Computer), 1)?;
        race.advance(LONGEST);
        if let Some(fault) = race.fault() {
            return Err(vec![fault.clone()]);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::race::tests::{level, shipped};

    #[test]
    fn a_mistake_in_on_attack_is_found_at_its_line() {
        let keys = "api = 3, on_match = function(game) game:attack('zap') end,\non_attack = function(game) game:zap() end";
        let problems = try_attacks(&Referee::start(level(keys), 0).unwrap(), 1).unwrap_err();
        assert_eq!(problems[0].line, Some(2));
        try_attacks(&Referee::start(shipped(), 0).unwrap(), 1).unwrap();
    }
}

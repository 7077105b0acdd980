//! A quick look for a win by fours, cheap enough for every leaf. It may miss a win, but invents none.

use super::grid::Point;
use super::search::Search;
use super::threat::Threat;

const MAX_FOURS: u32 = 10;

impl Search<'_, '_> {
    /// The plies until the side to move has five.
    #[inline]
    pub fn quick_win(&mut self) -> Option<i32> {
        self.fours_win(None, MAX_FOURS)
    }

    /// The plies to five by fours, trying only those that lead somewhere and follow on from `last`.
    fn fours_win(&mut self, last: Option<Point>, fours_left: u32) -> Option<i32> {
        let (me, start) = (self.position.to_move, self.moves.len());
        if !self.position.tally(me).has_four() || fours_left == 0 || self.budget.is_spent() {
            return None;
        }
        let position = &*self.position;
        if position.must_block() {
            position.add_blocks(&mut self.moves);
        } else {
            // Against Black in renju any four may win, by a block that is forbidden.
            let least = if position.has_fouls(me.other()) { Threat::Four } else { Threat::FourAndLead };
            self.moves.extend(position.fours(me).filter(|&point| {
                let threat = position.threat(point, me);
                let follows = || last.is_none_or(|last| last.towards(point).is_some());
                (threat >= Threat::FourThree || threat >= least && follows()) && !position.is_foul(point, me)
            }));
        }
        let win = (start..self.moves.len()).find_map(|at| {
            let point = self.moves[at];
            (self.position.threat(point, me) >= Threat::Four).then(|| self.four_wins(point, fours_left))?
        });
        self.moves.truncate(start);
        win
    }

    fn four_wins(&mut self, point: Point, fours_left: u32) -> Option<i32> {
        self.budget.spend(1);
        self.position.play_blind(point);
        let start = self.moves.len();
        self.position.add_blocks(&mut self.moves);
        let longest = (start..self.moves.len()).try_fold(1, |longest: i32, at| {
            self.position.play_blind(self.moves[at]);
            let plies = self.position.sure_win().or_else(|| self.fours_win(Some(point), fours_left - 1));
            self.position.undo();
            Some(longest.max(plies?))
        });
        self.moves.truncate(start);
        self.position.undo();
        longest.map(|plies| plies + 2)
    }
}

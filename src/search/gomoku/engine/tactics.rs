//! What the threats on the board settle with no search: wins, forced replies and real defences.

use super::grid::Point;
use super::model::Pressure;
use super::position::Position;
use super::shape::{REACH, Shape};
use super::threat::Threat;

impl Position {
    /// The plies until the side to move has five, if its patterns alone prove a win.
    #[inline]
    pub fn sure_win(&self) -> Option<i32> {
        let (me, own, enemy) = (self.to_move, self.tally(self.to_move), self.tally(self.to_move.other()));
        if own.fives() > 0 {
            Some(1)
        } else if enemy.fives() > 0 {
            None
        } else if self.has_fouls(me) {
            (own.has_unstoppable() && self.points_with(me, Threat::Unstoppable).next().is_some()).then_some(3)
        } else if own.has_unstoppable() {
            Some(3)
        } else {
            (!enemy.has_four() && (own.has_four_three() || own.has_double_three())).then_some(5)
        }
    }

    /// Whether the other side makes five next unless it is stopped.
    #[inline]
    pub fn must_block(&self) -> bool {
        self.tally(self.to_move.other()).fives() > 0
    }

    pub fn pressure(&self) -> Pressure {
        let enemy = self.tally(self.to_move.other());
        if enemy.has_unstoppable() {
            Pressure::Threatened
        } else if enemy.has_four_three() || enemy.has_double_three() {
            Pressure::Pressed
        } else {
            Pressure::Calm
        }
    }

    /// Adds the legal moves that stop every five of the other side. Only in caro can there be
    /// several, since a five with both ends blocked is none.
    pub fn add_blocks(&self, moves: &mut Vec<Point>) {
        let (me, enemy) = (self.to_move, self.to_move.other());
        if self.rule.is_caro() {
            self.add_spoilers(Threat::Five, moves);
        } else if self.tally(enemy).fives() == 1 {
            let five = self.fours(enemy).find(|&point| self.threat(point, enemy) == Threat::Five);
            moves.extend(five.filter(|&point| !self.is_foul(point, me)));
        }
    }

    /// Adds the legal moves that leave the other side no point with `threat`. False if it has none now.
    fn add_spoilers(&self, threat: Threat, moves: &mut Vec<Point>) -> bool {
        let (me, enemy, start) = (self.to_move, self.to_move.other(), moves.len());
        let mut targets = self.points_with(enemy, threat);
        let Some(first) = targets.next() else { return false };
        self.add_spoilers_of(first, moves);
        for target in targets {
            retain_from(moves, start, |point| self.threat_after(target, enemy, point, me) < threat);
        }
        retain_from(moves, start, |point| !self.is_foul(point, me));
        true
    }

    /// Adds the points, fouls included, where a stone weakens the other side's threat at `target`.
    fn add_spoilers_of(&self, target: Point, moves: &mut Vec<Point>) {
        let (me, enemy) = (self.to_move, self.to_move.other());
        let (cross, threat) = (self.cross(target, enemy), self.threat(target, enemy));
        moves.push(target);
        for direction in (0..4).filter(|&direction| cross.shape(direction) >= Shape::OpenThree) {
            let line = self.grid.gaps(target, direction, REACH).map(|steps| target.step(direction, steps));
            moves.extend(line.filter(|&point| self.threat_after(target, enemy, point, me) < threat));
        }
    }

    /// Adds the only moves that do not lose to the other side's three or coming four-three: its
    /// spoilers and our fours. False, and nothing added, if there is no such danger.
    pub fn add_defences(&self, moves: &mut Vec<Point>) -> bool {
        let (me, enemy, start) = (self.to_move, self.tally(self.to_move.other()), moves.len());
        let in_danger = enemy.has_unstoppable() && self.add_spoilers(Threat::Unstoppable, moves)
            || enemy.has_four_three() && self.add_four_three_defences(moves);
        if in_danger {
            retain_from(moves, start, |point| self.threat(point, me) < Threat::Four);
            moves.extend(self.fours(me).filter(|&point| !self.is_foul(point, me)));
        }
        in_danger
    }

    /// A four-three is met by spoiling it, or by seeing to it that the block of its four makes a four.
    fn add_four_three_defences(&self, moves: &mut Vec<Point>) -> bool {
        let (me, enemy, start) = (self.to_move, self.to_move.other(), moves.len());
        if self.rule.is_caro() || self.has_fouls(enemy) {
            return false;
        }
        let mut found = false;
        for target in self.points_with(enemy, Threat::FourThree) {
            let harmless = |&block: &Point| self.threat(block, me) < Threat::Four && !self.has_fouls(me);
            let Some(block) = self.block_of_four(target).filter(harmless) else { continue };
            let spoils = |point| self.threat_after(target, enemy, point, me) < Threat::FourThree;
            let counters = |point| self.threat_after(block, me, point, me) >= Threat::Four;
            if std::mem::replace(&mut found, true) {
                retain_from(moves, start, |point| spoils(point) || counters(point));
                continue;
            }
            self.add_spoilers_of(target, moves);
            for direction in
                (0..4).filter(|&direction| self.cross(block, me).shape(direction) >= Shape::ClosedThree)
            {
                let line = self.grid.gaps(block, direction, REACH).map(|steps| block.step(direction, steps));
                moves.extend(line.filter(|&point| counters(point) && !spoils(point)));
            }
        }
        found
    }

    /// Where the side to move would have to block if the other side made its four at `point`.
    fn block_of_four(&self, point: Point) -> Option<Point> {
        let enemy = self.to_move.other();
        let direction = (0..4).find(|&direction| self.cross(point, enemy).shape(direction) == Shape::Four)?;
        let mut gaps = self.grid.gaps(point, direction, REACH);
        let steps = gaps
            .find(|&steps| self.grid.shape_after(point, enemy, (direction, steps), enemy) == Shape::Five)?;
        Some(point.step(direction, steps))
    }

    /// Adds every legal move that is worth a look. It adds none if the game is lost or the board full.
    pub fn add_moves(&self, moves: &mut Vec<Point>) {
        if self.must_block() {
            self.add_blocks(moves);
        } else if !self.add_defences(moves) {
            moves.extend(
                self.candidates().iter(self.rows).filter(|&point| !self.is_foul(point, self.to_move)),
            );
        }
    }

    /// How good a move looks before any search.
    #[inline(always)]
    pub fn prior(&self, pressure: Pressure, point: Point) -> i32 {
        let (own, enemy) = (self.pattern(point, self.to_move), self.pattern(point, self.to_move.other()));
        self.model.priors(pressure).of(point, own, enemy, self.recent())
    }

    /// Sorts moves so that those that look best come first.
    pub fn sort_by_prior(&self, moves: &mut [Point]) {
        let pressure = self.pressure();
        moves.sort_by_cached_key(|&point| -self.prior(pressure, point));
    }
}

/// `Vec::retain` for the tail of a list that deeper and deeper plies share. The order may change.
fn retain_from(moves: &mut Vec<Point>, start: usize, keep: impl Fn(Point) -> bool) {
    for at in (start..moves.len()).rev() {
        if !keep(moves[at]) {
            moves.swap_remove(at);
        }
    }
}

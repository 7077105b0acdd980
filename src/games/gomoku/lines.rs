//! Which runs of stones win.

use serde::{Deserialize, Serialize};

use super::renju;
use crate::model::{Board, Cell, Foul, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rule {
    /// Five or more wins.
    Freestyle,
    /// Exactly five wins.
    Standard,
    /// Black needs exactly five and has fouls; White wins with five or more.
    Renju,
    /// Exactly five wins, unless enemy stones touch both ends.
    Caro,
    /// As Caro, but six or more also wins. Only a manager of engines can ask for it, so it has no name
    /// of its own.
    CaroOverline,
}

impl Rule {
    pub const NAMED: [(&str, Self); 4] = [
        ("freestyle", Self::Freestyle),
        ("standard", Self::Standard),
        ("renju", Self::Renju),
        ("caro", Self::Caro),
    ];

    pub fn name(self) -> &'static str {
        let named = if self == Self::CaroOverline { Self::Caro } else { self };
        Self::NAMED[named as usize].0
    }

    /// Whether a five with enemy stones at both ends is no win.
    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }
}

/// A wall counts as the edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    pub rule: Rule,
    pub win_length: u8,
}

impl Lines {
    /// The winning run through the stone at `stone`, if there is one.
    pub fn winning_line(self, board: &Board, stone: Cell) -> Option<Vec<Cell>> {
        let side = Side::of_kind(board.tile(stone)?.kind)?;
        board.topology().axes().iter().find_map(|&(down, right)| {
            let along = |steps: i32| stone.offset(down * steps, right * steps);
            let holds = |steps: i32, side: Side| {
                along(steps).and_then(|cell| board.tile(cell)).is_some_and(|tile| tile.kind == side.kind())
            };
            let reach = |sign: i32| (1..).take_while(|steps| holds(steps * sign, side)).count() as i32;
            let (back, forth) = (reach(-1), reach(1));
            let spare = back + forth + 1 - i32::from(self.win_length);
            let wins = match (self.rule, side) {
                (Rule::Freestyle, _) | (Rule::Renju, Side::White) => spare >= 0,
                (Rule::Standard, _) | (Rule::Renju, Side::Black) => spare == 0,
                (Rule::CaroOverline, _) if spare > 0 => true,
                (Rule::Caro | Rule::CaroOverline, _) => {
                    spare == 0 && !(holds(-back - 1, side.other()) && holds(forth + 1, side.other()))
                }
            };
            wins.then(|| (-back..=forth).filter_map(along).collect())
        })
    }

    /// Why Black may not play the empty point `point`, if the rule has fouls and it is one.
    pub fn foul(self, board: &Board, point: Cell) -> Option<Foul> {
        (self.rule == Rule::Renju && board.is_empty_at(point))
            .then(|| renju::Judge::new(board).foul(point))?
    }

    /// Every point that Black may not play.
    pub fn fouls(self, board: &Board) -> Vec<Cell> {
        if self.rule != Rule::Renju {
            return Vec::new();
        }
        let mut judge = renju::Judge::new(board);
        board.cells().filter(|&point| board.is_empty_at(point) && judge.foul(point).is_some()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winners(row: &str) -> Vec<&'static str> {
        let board = Board::drawn(row);
        let wins = |rule| Lines { rule, win_length: 5 }.winning_line(&board, Cell::new(1, 3)).is_some();
        Rule::NAMED.into_iter().filter(|&(_, rule)| wins(rule)).map(|(name, _)| name).collect()
    }

    #[test]
    fn each_rule_judges_runs_its_own_way() {
        assert_eq!(winners(".XXXX.."), [""; 0]);
        assert_eq!(winners("XXXXXO."), ["freestyle", "standard", "renju", "caro"]);
        assert_eq!(winners("#XXXXXO"), ["freestyle", "standard", "renju", "caro"]);
        assert_eq!(winners("OXXXXXO"), ["freestyle", "standard", "renju"]);
        assert_eq!(winners(".XXXXXX"), ["freestyle"]);
        assert_eq!(winners(".OOOOOO"), ["freestyle", "renju"]);
    }
}

//! What one more stone would make on one line, looked up from the five cells on either side.

use std::sync::OnceLock;

use crate::games::gomoku::Rule;
use crate::model::Side;

/// The best that a stone makes along one line, weakest first.
///
/// Each shape is defined by the shapes that one more stone turns it into, so the same
/// definitions hold under every rule. "Rich" shapes have more ways to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    /// An overline or two fours in one line, for Black in renju.
    Foul,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    RichClosedTwo,
    ThinOpenTwo,
    OpenTwo,
    RichOpenTwo,
    ClosedThree,
    RichClosedThree,
    OpenThree,
    RichOpenThree,
    Four,
    /// A four that no single stone stops.
    OpenFour,
    Five,
}

use Shape::*;

impl Shape {
    #[rustfmt::skip]
    pub const ALL: [Shape; 16] = [
        Dead, Foul, ClosedOne, OpenOne, ClosedTwo, RichClosedTwo, ThinOpenTwo, OpenTwo, RichOpenTwo,
        ClosedThree, RichClosedThree, OpenThree, RichOpenThree, Four, OpenFour, Five,
    ];

    pub fn is_open_two(self) -> bool {
        matches!(self, ThinOpenTwo | OpenTwo | RichOpenTwo)
    }

    pub fn is_closed_three(self) -> bool {
        matches!(self, ClosedThree | RichClosedThree)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | RichOpenThree)
    }
}

/// How many cells on each side of a point can matter to it.
pub const REACH: u32 = 5;

/// The cells on one side of a point, nearest first, as far as one colour could use them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Arm {
    room: u8,
    own: u8,
    ends_at_enemy: bool,
}

impl Arm {
    const COUNT: usize = 128;

    /// `cells` holds two bits a cell: 0 empty, 1 black, 2 white, 3 wall.
    fn read(cells: [u32; 5], side: Side, rule: Rule) -> Arm {
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        let mut arm = Arm { room: 0, own: 0, ends_at_enemy: false };
        for &cell in &cells[..reach] {
            if cell == side as u32 + 1 {
                arm.own |= 1 << arm.room;
            } else if cell != 0 {
                arm.ends_at_enemy = rule.is_caro() && cell != 3;
                break;
            }
            arm.room += 1;
        }
        arm
    }

    fn index(self) -> usize {
        usize::from(1 << self.room | self.own) + 64 * usize::from(self.ends_at_enemy)
    }

    fn run(self) -> u8 {
        self.own.trailing_ones() as u8
    }

    fn gaps(self) -> impl Iterator<Item = u8> {
        (0..self.room).filter(move |at| self.own >> at & 1 == 0)
    }

    fn with_own(self, at: u8) -> Arm {
        Arm { own: self.own | 1 << at, ..self }
    }

    fn with_enemy(self, at: u8) -> Arm {
        Arm { room: at, own: self.own & ((1 << at) - 1), ends_at_enemy: true }
    }
}

/// Every way to add a stone to one of two arms, with the signed distance of that stone.
fn additions(arms: [Arm; 2], add: fn(Arm, u8) -> Arm) -> impl Iterator<Item = (i8, [Arm; 2])> {
    let [low, high] = arms;
    let lows = low.gaps().map(move |at| (-1 - at as i8, [add(low, at), high]));
    lows.chain(high.gaps().map(move |at| (1 + at as i8, [low, add(high, at)])))
}

struct Classifier {
    rule: Rule,
    side: Side,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn has_fouls(&self) -> bool {
        self.rule == Rule::Renju && self.side == Side::Black
    }

    fn is_five(&self, arms: [Arm; 2]) -> bool {
        let length = 1 + arms[0].run() + arms[1].run();
        match self.rule {
            Rule::CaroOverline if length > 5 => true,
            Rule::Caro | Rule::CaroOverline => {
                length == 5 && !arms.iter().all(|arm| arm.ends_at_enemy && arm.run() == arm.room)
            }
            Rule::Standard => length == 5,
            _ if self.has_fouls() => length == 5,
            _ => length >= 5,
        }
    }

    fn fives(&self, arms: [Arm; 2]) -> impl Iterator<Item = i8> {
        additions(arms, Arm::with_own).filter(|&(_, next)| self.is_five(next)).map(|(at, _)| at)
    }

    fn shape(&mut self, arms: [Arm; 2]) -> Shape {
        let index = arms[0].index() * Arm::COUNT + arms[1].index();
        let shape = self.known[index].unwrap_or_else(|| self.classify(arms));
        self.known[index] = Some(shape);
        shape
    }

    fn classify(&mut self, arms: [Arm; 2]) -> Shape {
        if self.is_five(arms) {
            return Five;
        }
        if self.has_fouls() && arms[0].run() + arms[1].run() >= 5 {
            return Foul;
        }
        let fives: Vec<i8> = self.fives(arms).collect();
        if !fives.is_empty() {
            let stoppable =
                additions(arms, Arm::with_enemy).any(|(_, next)| self.fives(next).next().is_none());
            let straight = matches!(fives[..], [low, high] if (high - low).abs() == 5);
            return match stoppable {
                true => Four,
                false if self.has_fouls() && !straight => Foul,
                false => OpenFour,
            };
        }
        let next: Vec<Shape> = additions(arms, Arm::with_own).map(|(_, next)| self.shape(next)).collect();
        let ways = |grown: fn(Shape) -> bool| next.iter().filter(|&&shape| grown(shape)).count();
        let open_fours = ways(|shape| shape == OpenFour);
        let fours = ways(|shape| shape == Four);
        match (open_fours, fours, ways(Shape::is_open_three), ways(Shape::is_closed_three)) {
            (2.., ..) => RichOpenThree,
            (1, ..) => OpenThree,
            (_, 3.., ..) => RichClosedThree,
            (_, 1.., ..) => ClosedThree,
            (.., 4.., _) => RichOpenTwo,
            (.., 3, _) => OpenTwo,
            (.., 1.., _) => ThinOpenTwo,
            (.., 4..) => RichClosedTwo,
            (.., 1..) => ClosedTwo,
            _ if ways(Shape::is_open_two) > 0 => OpenOne,
            _ if ways(|shape| shape >= ClosedTwo) > 0 => ClosedOne,
            _ => Dead,
        }
    }
}

/// Both colours' shapes for every possible line under one rule.
///
/// The 1024 ways to fill one side of a point fall into at most 172 classes, so the table of pairs
/// stays in the processor's cache, where one indexed by all ten cells would not.
pub struct ShapeTable {
    low: [u8; 1024],
    high: [u8; 1024],
    pairs: Box<[u8; 1 << 16]>,
}

impl ShapeTable {
    pub fn of(rule: Rule) -> &'static ShapeTable {
        static TABLES: [OnceLock<ShapeTable>; 5] = [const { OnceLock::new() }; 5];
        TABLES[rule as usize].get_or_init(|| ShapeTable::build(rule))
    }

    fn build(rule: Rule) -> ShapeTable {
        const SIDES: [Side; 2] = [Side::Black, Side::White];
        let mut classes: Vec<[Arm; 2]> = Vec::new();
        let mut class_of = |cells: [u32; 5]| {
            let arms = SIDES.map(|side| Arm::read(cells, side, rule));
            classes.iter().position(|&known| known == arms).unwrap_or_else(|| {
                classes.push(arms);
                classes.len() - 1
            }) as u8
        };
        let low = std::array::from_fn(|bits| class_of([8, 6, 4, 2, 0].map(|shift| bits as u32 >> shift & 3)));
        let high =
            std::array::from_fn(|bits| class_of([0, 2, 4, 6, 8].map(|shift| bits as u32 >> shift & 3)));
        let mut pairs = Box::new([0; 1 << 16]);
        for (colour, side) in SIDES.into_iter().enumerate() {
            let mut classifier = Classifier { rule, side, known: vec![None; Arm::COUNT * Arm::COUNT] };
            for (row, low) in classes.iter().enumerate() {
                for (col, high) in classes.iter().enumerate() {
                    pairs[row << 8 | col] |=
                        (classifier.shape([low[colour], high[colour]]) as u8) << (4 * colour);
                }
            }
        }
        ShapeTable { low, high, pairs }
    }

    /// Black's shape in the low four bits and White's in the high four, for the middle one of the
    /// eleven cells in the low bits of `window`.
    #[inline(always)]
    pub fn both(&self, window: u64) -> u8 {
        let low = self.low[window as usize & 1023];
        let high = self.high[(window >> 12) as usize & 1023];
        self.pairs[usize::from(low) << 8 | usize::from(high)]
    }

    #[inline(always)]
    pub fn shape(&self, window: u64, side: Side) -> Shape {
        Shape::ALL[usize::from(self.both(window) >> (4 * side as u8) & 15)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's shape at the `*` of a line whose ends are the board's edges.
    fn shape(rule: Rule, line: &str) -> Shape {
        let padded = format!("#####{line}#####");
        let centre = padded.find('*').unwrap();
        let cell = |symbol| ".XO#".find(symbol).unwrap_or(0) as u64;
        let window =
            padded[centre - 5..=centre + 5].chars().rev().fold(0, |bits, symbol| bits << 2 | cell(symbol));
        ShapeTable::of(rule).shape(window, Side::Black)
    }

    #[test]
    fn shapes_follow_from_what_they_can_become() {
        for (line, expected) in [
            ("XX*XX", Five),
            (".XX*X.", OpenFour),
            ("OXX*X.", Four),
            ("..XX*..", RichOpenThree),
            (".X.X*.", OpenThree),
            ("O.XX*.O", ClosedThree),
            ("...X*...", RichOpenTwo),
            ("OXX*XO", Dead),
        ] {
            assert_eq!(shape(Rule::Freestyle, line), expected, "{line}");
        }
    }

    #[test]
    fn each_rule_reads_a_line_its_own_way() {
        let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro];
        for (line, expected) in [
            ("XXX*XX", [Five, Dead, Foul, Dead]),
            ("OXX*XXO", [Five, Five, Five, Dead]),
            ("X.X*X.X", [OpenFour, OpenFour, Foul, OpenFour]),
            ("..XX*X.O", [OpenFour, OpenFour, OpenFour, Four]),
        ] {
            assert_eq!(rules.map(|rule| shape(rule, line)), expected, "{line}");
        }
    }
}

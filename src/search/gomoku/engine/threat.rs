//! What a stone makes over all four lines through its point.

use std::sync::OnceLock;

use super::shape::Shape;

/// The threat that a stone would make, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Quiet,
    /// One line that a further stone turns into a three or a four.
    Lead,
    Leads,
    Three,
    ThreeAndLead,
    DoubleThree,
    Four,
    FourAndLead,
    FourThree,
    /// An open four or two fours: five next move, whatever is blocked.
    Unstoppable,
    Five,
}

use Threat::*;

impl Threat {
    pub const COUNT: usize = 11;

    /// Padded to sixteen, so that four bits index it unchecked.
    #[rustfmt::skip]
    const BY_BITS: [Threat; 16] = [
        Quiet, Lead, Leads, Three, ThreeAndLead, DoubleThree, Four, FourAndLead, FourThree, Unstoppable, Five,
        Quiet, Quiet, Quiet, Quiet, Quiet,
    ];

    pub fn of(shapes: [Shape; 4]) -> Threat {
        let count = |wanted: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| wanted(shape)).count();
        let fours = count(|shape| shape == Shape::Four) + 2 * count(|shape| shape == Shape::OpenFour);
        let leads = count(Shape::is_open_two) + count(Shape::is_closed_three);
        match (fours, count(Shape::is_open_three), leads) {
            _ if shapes.contains(&Shape::Five) => Five,
            (2.., ..) => Unstoppable,
            (1, 1.., _) => FourThree,
            (1, _, 1..) => FourAndLead,
            (1, ..) => Four,
            (_, 2.., _) => DoubleThree,
            (_, 1, 1..) => ThreeAndLead,
            (_, 1, _) => Three,
            (.., 2..) => Leads,
            (.., 1) => Lead,
            _ => Quiet,
        }
    }
}

/// One colour's shapes in the four directions through a point, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cross(u16);

impl Cross {
    #[inline(always)]
    pub fn shape(self, direction: usize) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction) & 15)]
    }

    #[inline(always)]
    pub fn with(self, direction: usize, shape_bits: u8) -> Cross {
        Cross(self.0 & !(15 << (4 * direction)) | u16::from(shape_bits) << (4 * direction))
    }

    pub fn shapes(self) -> [Shape; 4] {
        [0, 1, 2, 3].map(|direction| self.shape(direction))
    }
}

/// A cross with its directions forgotten, and its threat. The default is a dead or filled point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// More than the 3876 ways to choose four of sixteen shapes.
    pub const LIMIT: usize = 1 << 12;

    fn of(mut shapes: [Shape; 4]) -> Pattern {
        shapes.sort();
        let [a, b, c, d] = shapes.map(|shape| shape as usize);
        let rank = a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
        Pattern((rank as u16) << 4 | Threat::of(shapes) as u16)
    }

    /// Every pattern's shapes, in the order of `index`.
    pub fn all() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |top: Shape| Shape::ALL.into_iter().take(top as usize + 1);
        up_to(Shape::Five).flat_map(move |d| {
            up_to(d).flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline(always)]
    pub fn threat(self) -> Threat {
        Threat::BY_BITS[usize::from(self.0 & 15)]
    }
}

/// Whether Black's stone is a foul in renju however its threes turn out.
pub fn is_plain_foul(shapes: [Shape; 4]) -> bool {
    let fours = shapes.into_iter().filter(|&shape| shape >= Shape::Four).count();
    !shapes.contains(&Shape::Five) && (fours >= 2 || shapes.contains(&Shape::Foul))
}

/// The pattern of every cross.
pub struct PatternTable(Box<[Pattern; 1 << 16]>);

impl PatternTable {
    /// With `fouls`, for Black in renju, a sure foul is a dead point and a second three is worthless.
    pub fn of(fouls: bool) -> &'static PatternTable {
        static TABLES: [OnceLock<PatternTable>; 2] = [const { OnceLock::new() }; 2];
        TABLES[usize::from(fouls)].get_or_init(|| {
            let mut table = Box::new([Pattern::default(); 1 << 16]);
            for (bits, pattern) in table.iter_mut().enumerate() {
                let mut shapes = Cross(bits as u16).shapes();
                if fouls && is_plain_foul(shapes) {
                    continue;
                }
                if fouls && shapes.iter().filter(|shape| shape.is_open_three()).count() >= 2 {
                    shapes = shapes.map(|shape| if shape.is_open_three() { Shape::Dead } else { shape });
                }
                *pattern = Pattern::of(shapes);
            }
            PatternTable(table)
        })
    }

    #[inline(always)]
    pub fn get(&self, cross: Cross) -> Pattern {
        self.0[usize::from(cross.0)]
    }
}

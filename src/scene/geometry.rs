#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        self.moved((other.x - self.x) * share, (other.y - self.y) * share)
    }

    /// Clockwise about the origin. Quarter turns are exact.
    pub fn turned(self, degrees: f32) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    pub fn distance(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around(center: Point, w: f32, h: f32) -> Self {
        Self::new(center.x - w / 2.0, center.y - h / 2.0, w, h)
    }

    pub fn spanning(one: Point, other: Point) -> Self {
        Self::new(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs(), (one.y - other.y).abs())
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn center(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// The point that share of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        Point::new(self.x + self.w * across, self.y + self.h * down)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (w, h) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (w > 0.0 && h > 0.0).then_some(Self::new(x, y, w, h))
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        let size = Point::new(self.w, self.h).toward(Point::new(other.w, other.h), share);
        Self::around(self.center().toward(other.center(), share), size.x, size.y)
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// Moved no further than it takes to lie inside `bounds`.
    pub fn kept_within(self, bounds: Self) -> Self {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        Self { x, y: self.y.min(bounds.bottom() - self.h).max(bounds.y), ..self }
    }

    pub fn inset(self, by: f32) -> Self {
        self.padded(by, by)
    }

    pub fn padded(self, sides: f32, ends: f32) -> Self {
        self.centered((self.w - 2.0 * sides).max(0.0), (self.h - 2.0 * ends).max(0.0))
    }

    pub fn centered(self, w: f32, h: f32) -> Self {
        Self::around(self.center(), w, h)
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.centered(self.w * factor, self.h * factor)
    }

    pub fn no_wider_than(self, width: f32) -> Self {
        self.centered(self.w.min(width), self.h)
    }

    /// Takes a strip off the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { h: height.min(self.h), ..*self };
        (self.y, self.h) = (strip.bottom(), self.h - strip.h);
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let height = height.min(self.h);
        self.h -= height;
        Self { y: self.bottom(), h: height, ..*self }
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let strip = Self { w: width.min(self.w), ..*self };
        (self.x, self.w) = (strip.right(), self.w - strip.w);
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let width = width.min(self.w);
        self.w -= width;
        Self { x: self.right(), w: width, ..*self }
    }

    /// Equal cells, row by row, with `gap` between them.
    pub fn table(self, rows: usize, columns: usize, gap: f32) -> Vec<Self> {
        let (across, down) = ((self.w + gap) / columns as f32, (self.h + gap) / rows as f32);
        let cell = |n: usize| {
            Self::new(
                self.x + across * (n % columns) as f32,
                self.y + down * (n / columns) as f32,
                across - gap,
                down - gap,
            )
        };
        (0..rows * columns).map(cell).collect()
    }

    pub fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let cells = self.table(1, N, gap);
        std::array::from_fn(|n| cells[n])
    }
}

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{Alike, Audience, Cell, Face, MAX_KINDS, Mark, Marks, Plan, Players, Topology, Zone};

/// A tile, or in Gomoku a stone of kind 1 (black) or 2 (white).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// Follows the tile through gravity and shuffles.
    pub id: u32,
    pub kind: u8,
    /// The move that placed it, or 0 if it was dealt or set up.
    pub number: u16,
    marks: Option<Arc<Marks>>,
}

static NO_MARKS: Marks = Marks { lock: None, cover: None, badge: None, face: None, audience: None };

impl Tile {
    /// In a view, the kind of a tile that the viewer cannot see. Its [`Square::code`] is -2.
    pub const UNSEEN: u8 = -2_i8 as u8;

    #[inline]
    pub fn marks(&self) -> &Marks {
        self.marks.as_deref().unwrap_or(&NO_MARKS)
    }

    /// `None` if it has never had any.
    #[inline]
    pub fn own_marks(&self) -> Option<&Marks> {
        self.marks.as_deref()
    }

    pub fn marks_mut(&mut self) -> &mut Marks {
        Arc::make_mut(self.marks.get_or_insert_default())
    }

    /// A face belongs to a kind, so a tile that changes kind loses it.
    pub fn set_kind(&mut self, kind: u8) {
        if kind != self.kind {
            self.kind = kind;
            self.remove_face();
        }
    }

    pub fn remove_face(&mut self) {
        let Some(marks) = &mut self.marks else { return };
        if marks.lock.is_none() && marks.cover.is_none() && marks.badge.is_none() && marks.audience.is_none()
        {
            self.marks = None;
        } else {
            Arc::make_mut(marks).face = None;
        }
    }

    /// What the player sees on it. `None` while it is covered.
    pub fn visible_face(&self) -> Option<Face> {
        let marks = self.marks();
        marks.cover.is_none().then(|| marks.face.clone().unwrap_or(Face::Theme(self.kind)))
    }

    /// A copy with no more than its viewer may know. One that `is_secret` shows its back, and a covered one its cover.
    pub fn as_shown(&self, is_secret: bool, is_turned_up: bool) -> Self {
        let mut shown = self.clone();
        if is_secret {
            let marks = shown.marks_mut();
            marks.cover.get_or_insert_with(Mark::back);
            marks.audience = None;
            shown.number = 0;
        }
        if is_secret || self.is_covered() && !is_turned_up {
            shown.set_kind(Self::UNSEEN);
        }
        shown
    }

    pub fn is_covered(&self) -> bool {
        self.marks().cover.is_some()
    }

    pub fn is_locked(&self) -> bool {
        self.marks().lock.is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Square {
    #[default]
    Empty,
    Wall,
    Tile(Tile),
}

impl Square {
    /// Among codes, an address that has no cell.
    pub const ABSENT: i8 = -3;

    #[inline]
    pub fn tile(&self) -> Option<&Tile> {
        match self {
            Self::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    /// 0 for empty, -1 for a wall, else the kind.
    #[inline]
    pub fn code(&self) -> i8 {
        match self {
            Self::Empty => 0,
            Self::Wall => -1,
            Self::Tile(tile) => tile.kind as i8,
        }
    }
}

/// What is on each cell of a [`Topology`]. Clones share their squares until one of them is changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Sent", try_from = "Sent")]
pub struct Board {
    topology: Topology,
    /// One for each address. Where there is no cell it is a wall.
    squares: Arc<Vec<Square>>,
    next_id: u32,
    /// Marks on the cells themselves, which stay put when tiles move.
    floors: Option<Arc<BTreeMap<Cell, Mark>>>,
    /// Which kinds match, if that is not simply the same kind.
    alike: Option<Arc<Alike>>,
}

impl Board {
    pub const MAX_SIDE: u8 = 48;

    pub fn empty(rows: u8, cols: u8) -> Self {
        Self::on(Topology::squares(rows, cols))
    }

    /// With every cell empty.
    pub fn on(topology: Topology) -> Self {
        let mut squares = vec![Square::Empty; topology.cell_count()];
        if topology.plan().is_some() {
            for (_, square) in
                topology.addresses().zip(&mut squares).filter(|(cell, _)| !topology.contains(*cell))
            {
                *square = Square::Wall;
            }
        }
        Self { topology, squares: Arc::new(squares), next_id: 1, floors: None, alike: None }
    }

    /// What a message has in place of a board that is sent as its changes.
    pub fn stand_in() -> &'static Self {
        static STAND_IN: LazyLock<Board> = LazyLock::new(|| Board::empty(1, 1));
        &STAND_IN
    }

    /// The squares that differ from those of `before`. `None` if the boards differ in more than that.
    pub fn changes_from(&self, before: &Self) -> Option<Vec<(Cell, Square)>> {
        let Self { topology, squares, next_id, floors, alike } = self;
        if (topology, next_id, floors, alike)
            != (&before.topology, &before.next_id, &before.floors, &before.alike)
        {
            return None;
        }
        let pairs = topology.addresses().zip(squares.iter().zip(before.squares.iter()));
        Some(pairs.filter(|(_, (now, was))| now != was).map(|(cell, (now, _))| (cell, now.clone())).collect())
    }

    pub fn is_stand_in(&self) -> bool {
        Arc::ptr_eq(&self.squares, &Self::stand_in().squares)
    }

    /// From rows of [`Square::code`]s; `None` if they are ragged or past a limit.
    pub fn from_codes(codes: &[Vec<i8>]) -> Option<Self> {
        let side = |length: usize| u8::try_from(length).ok().filter(|n| (1..=Self::MAX_SIDE).contains(n));
        let board = Self::empty(side(codes.len())?, side(codes.first()?.len())?);
        board.with_codes(codes)
    }

    /// A board of which only the codes are known, as a replay has them: `rows` rows of the board proper, and
    /// then the further ones. `None` if no board has those.
    pub fn recorded(codes: &[Vec<i8>], rows: usize) -> Option<Self> {
        let byte = |length: usize| u8::try_from(length).ok();
        let (proper, further) = codes.split_at_checked(rows)?;
        let mut plan = Plan::squares(byte(rows)?, byte(proper.first().map_or(0, Vec::len))?);
        for (row, codes) in (1..=plan.rows).zip(proper) {
            let absent = (1..=plan.cols).zip(codes).filter(|&(_, &code)| code == Square::ABSENT);
            plan.absent.extend(absent.map(|(col, _)| Cell::new(row, col)));
        }
        plan.zones = further.iter().map(|row| byte(row.len()).map(Zone::plain)).collect::<Option<_>>()?;
        Self::on(Topology::try_from(plan).ok()?).with_codes(codes)
    }

    /// This empty board with those walls and kinds on it; `None` if they do not fit its cells.
    fn with_codes(mut self, codes: &[Vec<i8>]) -> Option<Self> {
        if !self.topology.row_lengths().map(usize::from).eq(codes.iter().map(Vec::len)) {
            return None;
        }
        for (cell, &code) in self.topology.addresses().zip(codes.iter().flatten()) {
            match code {
                0 => {}
                -1 => drop(self.replace(cell, Square::Wall)),
                Square::ABSENT if !self.topology.contains(cell) => {}
                kind if (1..=MAX_KINDS as i8).contains(&kind) => self.put(cell, kind as u8),
                _ => return None,
            }
        }
        Some(self)
    }

    /// A list for each row, those of zones too.
    pub fn codes(&self) -> Vec<Vec<i8>> {
        let code = |cell| self.get(cell).map_or(Square::ABSENT, Square::code);
        let row_of = |(row, length): (u8, u8)| (1..=length).map(|col| code(Cell::new(row, col))).collect();
        (1..).zip(self.topology.row_lengths()).map(row_of).collect()
    }

    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    pub fn rows(&self) -> u8 {
        self.topology.rows()
    }

    pub fn cols(&self) -> u8 {
        self.topology.cols()
    }

    /// Every cell, row by row. Those of zones come last.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.topology.cells()
    }

    pub fn squares(&self) -> impl Iterator<Item = (Cell, &Square)> {
        let exists = |(cell, square): &(Cell, &Square)| {
            !matches!(square, Square::Wall) || self.topology.contains(*cell)
        };
        self.topology.addresses().zip(self.squares.iter()).filter(exists)
    }

    /// One for each address, those of zones too. An absent cell is a wall here.
    pub fn all_squares(&self) -> &[Square] {
        &self.squares
    }

    /// The squares of each row of the board proper, where an absent cell is a wall. Quicker than
    /// [`Board::squares`] where speed matters.
    pub fn square_rows(&self) -> impl Iterator<Item = &[Square]> {
        let cols = usize::from(self.cols());
        self.squares[..usize::from(self.rows()) * cols].chunks(cols.max(1))
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.squares().filter_map(|(cell, square)| Some((cell, square.tile()?)))
    }

    /// `None` off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&Square> {
        self.topology.index(cell).map(|index| &self.squares[index])
    }

    pub fn is_empty_at(&self, cell: Cell) -> bool {
        matches!(self.get(cell), Some(Square::Empty))
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.get(cell)?.tile()
    }

    /// Who sees the tile on `cell`, leaving aside any cover: whoever it was shown to, or else whoever sees its zone.
    pub fn audience(&self, cell: Cell) -> Audience {
        let Some(tile) = self.tile(cell) else { return Audience::All };
        tile.marks()
            .audience
            .or_else(|| self.topology.zone_at(cell).map(Zone::audience))
            .unwrap_or(Audience::All)
    }

    /// How it looks to each of `eyes`, or with none, to a spectator. Its tiles have no ids.
    pub fn seen_by(&self, eyes: Players) -> Self {
        self.shown(|cell, tile| Tile { id: 0, ..tile.as_shown(!self.audience(cell).includes(eyes), false) })
    }

    /// With only the tiles that a spectator sees, or that are merely covered.
    pub fn without_secret_tiles(&self) -> Self {
        let mut board = self.clone();
        for (cell, _) in self.tiles().filter(|&(cell, _)| self.audience(cell) != Audience::All) {
            board.take(cell);
        }
        board
    }

    pub fn tile_mut(&mut self, cell: Cell) -> Option<&mut Tile> {
        match self.get_mut(cell)? {
            Square::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    /// Returns what was there. Off the board it does nothing.
    pub fn replace(&mut self, cell: Cell, square: Square) -> Square {
        self.get_mut(cell).map(|place| std::mem::replace(place, square)).unwrap_or_default()
    }

    pub fn take(&mut self, cell: Cell) -> Square {
        self.replace(cell, Square::Empty)
    }

    /// Puts a new tile on `cell`.
    pub fn put(&mut self, cell: Cell, kind: u8) {
        self.replace(cell, Square::Tile(Tile { id: self.next_id, kind, number: 0, marks: None }));
        self.next_id = self.next_id.wrapping_add(1);
    }

    /// The id that the next new tile will get.
    pub fn next_id(&self) -> u32 {
        self.next_id
    }

    pub fn floor(&self, cell: Cell) -> Option<&Mark> {
        self.floors.as_ref()?.get(&cell)
    }

    /// Row by row.
    pub fn floors(&self) -> impl Iterator<Item = (Cell, &Mark)> {
        self.floors.iter().flat_map(|floors| floors.iter()).map(|(&cell, mark)| (cell, mark))
    }

    pub fn set_floor(&mut self, cell: Cell, mark: Option<Mark>) {
        let floors = Arc::make_mut(self.floors.get_or_insert_default());
        match mark {
            Some(mark) => floors.insert(cell, mark),
            None => floors.remove(&cell),
        };
        self.floors.take_if(|floors| floors.is_empty());
    }

    pub fn alike(&self) -> Option<&Arc<Alike>> {
        self.alike.as_ref()
    }

    pub fn with_alike(self, alike: Option<Arc<Alike>>) -> Self {
        Self { alike, ..self }
    }

    /// Whether tiles of these two kinds match.
    pub fn are_alike(&self, one: u8, other: u8) -> bool {
        self.alike.as_ref().map_or(one == other, |alike| alike.matches(one, other))
    }

    /// Whether both have the same size, and the same walls and kinds in the same places.
    pub fn has_the_codes_of(&self, other: &Self) -> bool {
        if self.topology != other.topology {
            return self.codes() == other.codes();
        }
        Arc::ptr_eq(&self.squares, &other.squares)
            || self.squares.iter().map(Square::code).eq(other.squares.iter().map(Square::code))
    }

    /// This level's board with the walls and kinds of `dealt`. Tiles are numbered row by row from 1,
    /// so that their ids do not depend on the order in which a dealer worked.
    pub fn dealt_as(&self, dealt: &Self) -> Self {
        Self { floors: self.floors.clone(), ..Self { next_id: 1, ..self.clone() }.followed_by(dealt) }
    }

    /// A new board with the walls and kinds of `dealt`, and no marks. Its tiles have ids that no
    /// tile of this board has had.
    pub fn followed_by(&self, dealt: &Self) -> Self {
        // A recorded board has the addresses of its level's, and knows no more of its shape.
        let has_same_rows = self.topology.row_lengths().eq(dealt.topology.row_lengths());
        let topology = if has_same_rows { &self.topology } else { &dealt.topology };
        let mut board =
            Self { next_id: self.next_id, alike: self.alike.clone(), ..Self::on(topology.clone()) };
        for (cell, square) in dealt.squares() {
            match square {
                Square::Tile(tile) => board.put(cell, tile.kind),
                other => drop(board.replace(cell, other.clone())),
            }
        }
        board
    }

    /// Rearranges the tiles among their cells: counting row by row, place `n` gets tile `order[n]`.
    /// `None` if `order` is not a permutation of them.
    pub fn permuted(&self, order: &[u16]) -> Option<Self> {
        let mut unused: Vec<_> = self.tiles().map(|(_, tile)| Some(tile.clone())).collect();
        if order.len() != unused.len() {
            return None;
        }
        let mut board = self.clone();
        for ((cell, _), &from) in self.tiles().zip(order) {
            board.replace(cell, Square::Tile(unused.get_mut(usize::from(from))?.take()?));
        }
        Some(board)
    }

    /// This board as it is shown, with each tile as `show` has it. It cannot be played on.
    pub fn shown(&self, mut show: impl FnMut(Cell, &Tile) -> Tile) -> Self {
        let mut shown = Self { next_id: 0, alike: None, ..self.clone() };
        for (cell, tile) in self.tiles() {
            shown.replace(cell, Square::Tile(show(cell, tile)));
        }
        shown
    }

    fn get_mut(&mut self, cell: Cell) -> Option<&mut Square> {
        self.topology.index(cell).map(|index| &mut Arc::make_mut(&mut self.squares)[index])
    }
}

/// A board as it travels in a view.
#[derive(Serialize, Deserialize)]
struct Sent {
    topology: Topology,
    squares: Arc<Vec<Square>>,
    floors: Vec<(Cell, Mark)>,
}

impl From<Board> for Sent {
    fn from(board: Board) -> Self {
        let floors = board.floors().map(|(cell, mark)| (cell, mark.clone())).collect();
        Self { topology: board.topology, squares: board.squares, floors }
    }
}

impl TryFrom<Sent> for Board {
    type Error = &'static str;

    fn try_from(Sent { topology, squares, floors }: Sent) -> Result<Self, Self::Error> {
        let is_placed = |(cell, square): (Cell, &Square)| topology.contains(cell) || *square == Square::Wall;
        if squares.len() != topology.cell_count() || !topology.addresses().zip(squares.iter()).all(is_placed)
        {
            return Err("this board does not have one square for each cell");
        }
        let floors = (!floors.is_empty()).then(|| Arc::new(floors.into_iter().collect()));
        Ok(Self { topology, squares, next_id: 0, floors, alike: None })
    }
}

//! What places and moves are called.

use super::things::{Namer, showing_at};
use crate::model::{Action, Board, Cell, Form, Zone, ZoneShape};
use crate::room::View;

/// A list that is read out stops after this many.
const MOST_LISTED: usize = 40;

impl Namer<'_> {
    pub fn place(&self, board: &Board, cell: Cell) -> String {
        let (topology, language) = (board.topology(), self.language);
        if let Some(zone) = topology.zone_at(cell) {
            let name = self.zone(zone);
            return if zone.shape == ZoneShape::Row { format!("{name} {}", cell.col) } else { name };
        }
        let Cell { row, col } = topology.foot_of(cell).unwrap_or(cell);
        let row = row.saturating_sub(1) % topology.rows_each().max(1) + 1;
        let address = language.fill("spoken.row_and_column", &[&row, &col]);
        let address = match topology.form() {
            Form::Layers(_) => {
                let ((across, down), layer) =
                    (topology.position_of(cell), u16::from(topology.height_of(cell)) + 1);
                let position = language.fill("spoken.row_and_column", &[&down, &across]);
                language.list([language.fill("spoken.layer", &[&layer]), position])
            }
            Form::Points(_) => language.fill("spoken.point", &[&row, &col]),
            Form::Edges if !topology.is_edge(cell) => language.list([language.say("spoken.box"), address]),
            Form::Edges if row % 2 == 1 => language.list([language.say("spoken.edge_across"), address]),
            Form::Edges => language.list([language.say("spoken.edge_down"), address]),
            Form::Squares | Form::Hexagons => address,
        };
        language.list([self.board_name(board, cell), address])
    }

    /// Empty unless each player has a board.
    pub fn board_name(&self, board: &Board, cell: Cell) -> String {
        let owner = board.topology().owner_of(cell);
        owner.map_or_else(String::new, |owner| self.level.sides.fill("spoken.board_of", owner, self.language))
    }

    pub fn zone(&self, zone: &Zone) -> String {
        let name = zone
            .name
            .as_ref()
            .map_or_else(|| self.translated("zoned", &zone.id), |name| name.get(self.language).into());
        match zone.owner.filter(|_| !self.level.traits.is_solo()) {
            Some(owner) => {
                self.language.fill("spoken.owned", &[&self.level.sides.of(owner, self.language), &name])
            }
            None => name,
        }
    }

    /// The thing on `cell`, if there is one, and where that is.
    pub fn thing_at(&self, board: &Board, cell: Cell) -> String {
        let thing = board.tile(showing_at(board, cell)).map(|_| self.thing(board, cell));
        self.language.list([thing.unwrap_or_default(), self.place(board, cell)])
    }

    /// A move that is made from the position of `view`.
    pub fn action(&self, view: &View, action: Action) -> String {
        let (board, language) = (&view.board, self.language);
        let plain = match action.without_choice() {
            Action::Match(one, other) => {
                language.fill("spoken.pair", &[&self.thing_at(board, one), &self.place(board, other)])
            }
            Action::Place(cell) => self.thing_at(board, cell),
            Action::Move(from, to) => {
                language.fill("spoken.from_to", &[&self.thing_at(board, from), &self.place(board, to)])
            }
            Action::Go(direction) => language.say(&format!("spoken.{}", direction.name())),
            Action::Press(id, aim) => {
                let name = view.button(id).map_or(id.as_str(), |button| button.name.get(language));
                language.list([name.into(), aim.map(|cell| self.place(board, cell)).unwrap_or_default()])
            }
            Action::Answer(number) => {
                let choices = view.question.as_ref().map_or(&[][..], |question| &question.choices);
                choices
                    .get(usize::from(number).wrapping_sub(1))
                    .map_or("", |choice| choice.get(language))
                    .into()
            }
            _ => String::new(),
        };
        language.list([
            plain,
            action.choice().map(|choice| self.level.choices.name(choice, language)).unwrap_or_default(),
        ])
    }

    /// Items that have commas of their own. A long list is cut short.
    pub fn series(&self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<_> = items.into_iter().collect();
        if items.len() > MOST_LISTED + 1 {
            let rest = items.drain(MOST_LISTED..).count();
            items.push(self.language.fill("spoken.more", &[&rest]));
        }
        items.join(&self.language.say("spoken.semicolon"))
    }
}

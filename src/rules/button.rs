//! The buttons that a script gives the player.

use super::{Action, Board, ButtonId, Cell, Keys, Mark, MediaFiles, Refusal, Value};
use crate::text::Text;

const MAX_BUTTONS: usize = 12;
const MAX_USES: i64 = 1_000_000;

/// What the player points at after pressing a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Tile,
    Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub id: ButtonId,
    pub name: Text,
    pub icon: Option<Mark>,
    /// What is left; `None` is unlimited.
    pub uses: Option<u32>,
    pub aim: Option<Aim>,
}

impl Button {
    /// Reads the level key `buttons`.
    pub fn read_all(keys: &mut Keys) -> Vec<Self> {
        let media = keys.context.media.clone();
        let buttons = keys.parse("buttons", |value| {
            let buttons = value.each_record("button", MAX_BUTTONS, |entry| Self::parse(entry, &media))?;
            for (index, button) in buttons.iter().enumerate() {
                if buttons[..index].iter().any(|earlier| earlier.id == button.id) {
                    return Err(format!("two buttons have the id `{}`", button.id));
                }
            }
            Ok(buttons)
        });
        buttons.unwrap_or_default()
    }

    fn parse(entry: &Value, media: &MediaFiles) -> Result<Self, String> {
        entry.allow_only(&["id", "name", "icon", "uses", "aim"])?;
        let Some(Value::String(id)) = entry.field("id") else {
            return Err("it needs an `id`, as in `id = \"zap\"`".into());
        };
        let uses = |uses: &Value| {
            let count = uses.integer().filter(|count| (0..=MAX_USES).contains(count));
            count.map(|count| count as u32).ok_or(format!("`uses` is a whole number from 0 to {MAX_USES}"))
        };
        let aim = |aim: &Value| match aim.wording().as_deref() {
            Some("tile") => Ok(Aim::Tile),
            Some("cell") => Ok(Aim::Cell),
            _ => Err(format!("`aim` is \"tile\" or \"cell\", not {}", aim.describe())),
        };
        Ok(Self {
            id: id.parse()?,
            name: entry.name_or(id)?,
            icon: entry.field("icon").map(|icon| Mark::read(icon, media)).transpose()?,
            uses: entry.field("uses").map(uses).transpose()?,
            aim: entry.field("aim").map(aim).transpose()?,
        })
    }

    /// Judges a press by its uses and its aim. The referee adds the answers of `can_press`.
    pub fn check(&self, board: &Board, target: Option<Cell>) -> Result<(), Refusal> {
        match (self.aim, target) {
            _ if self.uses == Some(0) => Err(Refusal::NoUsesLeft),
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Refusal::TakesNoAim),
            (Some(_), None) => Err(Refusal::NeedsAim),
            (Some(_), Some(cell)) if board.get(cell).is_none() => Err(Refusal::OffBoard(cell)),
            (Some(Aim::Tile), Some(cell)) if board.tile(cell).is_none() => Err(Refusal::NotATile(cell)),
            (Some(_), Some(_)) => Ok(()),
        }
    }

    /// Every press that [`Button::check`] allows, row by row.
    pub fn presses(&self, board: &Board) -> Vec<Action> {
        let targets = if self.aim.is_some() { board.cells().map(Some).collect() } else { vec![None] };
        let allowed = targets.into_iter().filter(|&target| self.check(board, target).is_ok());
        allowed.map(|target| Action::Press(self.id, target)).collect()
    }
}

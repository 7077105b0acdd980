//! Where the player can go. Screens name each other only through this, so none imports another.

use std::path::PathBuf;
use std::sync::Arc;

use super::gallery_route::{GalleryRoute, Linked};
use crate::content::{Bundle, Pack, Script};
use crate::editor::coding::Coding;
use crate::editor::photos::PhotoTheme;
use crate::editor::sharing::Parcel;
use crate::editor::{Document, OwnPack, Palette};
use crate::level::{Look, Presentation};
use crate::library::catalog::PackInfo;
use crate::play::Launch;
use crate::play::race::LocalRace;
use crate::problem::Problem;
use crate::replay::{GameFile, Replay};
use crate::scene::BoardStyle;
use crate::text::Text;
use crate::wire::{Link, ServerUrl};

pub enum Route {
    Campaign,
    Levels(Shelf),
    Daily,
    /// Asks who is to play this game for several.
    Versus(Box<Launch>),
    Rules(Box<Presentation>),
    CustomLink,
    CustomGomoku,
    Modifiers,
    Play(Box<Launch>),
    /// Asks who is to race this level.
    RaceSetup(Box<Launch>),
    Race(Box<LocalRace>),
    Watch(Arc<Replay>),
    /// The games of one file, to choose among.
    GameList(Box<GameFile>),
    /// The viewer, with its review open.
    Review(Arc<Replay>),
    Share(Arc<Replay>),
    /// The editor's first screen.
    Editor,
    Edit(Box<Document>),
    /// The editor, with the code shown and the game running.
    Code(Box<Coding>),
    /// A new lesson, unless the screen that is open takes the list.
    WordList(WordFile),
    OwnPack(OwnPack),
    Pictures(Box<Pictures>),
    /// A new theme with this photo or folder of photos, unless the screen that is open takes it.
    Photo(PathBuf),
    ShareWork(Box<Work>),
    ReceivePack(Parcel),
    /// Asks what to do with this pack about one that is installed.
    AskToInstall(PathBuf),
    /// The same, for one that was fetched from a link.
    AskToInstallFrom(PathBuf, Box<Linked>),
    Gallery(Box<GalleryRoute>),
    /// Whatever a server's link leads to.
    Link(Link),
    Invite(Invite),
    /// A room on a server.
    Join(Link),
    MyGames,
    /// The address at which this machine is hosting.
    Hosting(ServerUrl),
    /// The seat that is to move in a game that came in a link, or that is to go in one.
    PlayByLink(Arc<Replay>),
    SendMove(Arc<Replay>),
    /// Asks for the player's name, and goes on to this.
    AskName(Box<Route>),
    Library,
    Mods,
    Bin,
    Statistics,
    Settings,
    Help,
    Pick(Wanted),
    /// Why the player's data is unsaved, or may not last.
    Saving {
        is_quitting: bool,
    },
    Trouble(Vec<Problem>),
}

impl Route {
    /// The name of the level that it shows, if it shows one.
    pub fn level_name(&self) -> Option<Text> {
        match self {
            Self::Play(launch) => Some(launch.level().name.clone()),
            Self::Watch(replay) | Self::Review(replay) | Self::PlayByLink(replay) => {
                Some(replay.name.clone())
            }
            Self::Edit(document) => Some(document.name()),
            _ => None,
        }
    }
}

/// What a friend is to be invited to.
#[derive(Clone)]
pub struct Invite {
    pub bundle: Arc<Bundle>,
    /// The game so far, if it is under way between people. With no server, it can be sent on.
    pub game: Option<Arc<Replay>>,
}

/// A word list that was dropped, picked or pasted.
#[derive(Clone)]
pub struct WordFile {
    /// Empty if it was pasted.
    pub name: String,
    pub text: String,
    /// Set if it does not look like one. This is shown, unless a word list is being edited.
    pub refusal: Option<Problem>,
}

/// A theme of photos that is to be edited.
pub struct Pictures {
    pub theme: PhotoTheme,
    /// Set if it was opened from a level.
    pub wearer: Option<Wearer>,
}

/// The level that a theme of photos is for.
pub struct Wearer {
    pub style: BoardStyle,
    pub palette: Palette,
    /// Of piece, if it is a board game that has only so many.
    pub kinds: Option<usize>,
    pub backdrop: Option<String>,
}

impl Wearer {
    pub fn has_round_pieces(&self) -> bool {
        matches!(self.style.look, Look::Stones | Look::Squares)
    }

    /// Whether the photo at this index goes on a piece.
    pub fn has_piece(&self, index: usize) -> bool {
        self.kinds.is_some_and(|kinds| index < kinds)
    }
}

/// Something that was made in the editor.
pub enum Work {
    Level {
        script: Script,
        /// Where it is saved.
        file: Option<PathBuf>,
        name: Text,
        can_be_raced: bool,
        /// The author's best win of this very version.
        win: Option<Arc<Replay>>,
    },
    Pack(OwnPack),
}

/// The ids of built-in packs and levels that the menu leads to.
pub const CAMPAIGN: &str = "campaign";
pub const GAMES: &str = "games";
pub const RACE: &str = "race/race";
pub const ARCADE: &str = "free/arcade";
const MENU_PACKS: [&str; 8] =
    [Pack::BASE, CAMPAIGN, GAMES, "race", "free", "variants", "puzzles", "modifiers"];

/// The other built-in packs show what mods can do, and are found on the Mods screen.
pub fn is_example(pack: &PackInfo) -> bool {
    pack.builtin && !MENU_PACKS.contains(&pack.id.as_str())
}

/// A selection of levels.
#[derive(Clone, PartialEq)]
pub enum Shelf {
    FreePlay,
    Gomoku,
    BoardGames,
    Pack(String),
    /// A pack, and the index of one of its chapters.
    Chapter(String, usize),
}

/// What a file is being picked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// An export of the player's data.
    Backup,
    Replay,
    Mod,
    Engine,
    WordList,
    Pictures,
}

impl From<Launch> for Route {
    fn from(launch: Launch) -> Self {
        Self::Play(Box::new(launch))
    }
}

impl From<Result<Launch, Vec<Problem>>> for Route {
    fn from(launch: Result<Launch, Vec<Problem>>) -> Self {
        launch.map_or_else(Self::Trouble, Self::from)
    }
}

impl From<GalleryRoute> for Route {
    fn from(route: GalleryRoute) -> Self {
        Self::Gallery(Box::new(route))
    }
}

impl From<Document> for Route {
    fn from(document: Document) -> Self {
        Self::Edit(Box::new(document))
    }
}

impl From<Coding> for Route {
    fn from(coding: Coding) -> Self {
        Self::Code(Box::new(coding))
    }
}

impl From<Result<Coding, Problem>> for Route {
    fn from(coding: Result<Coding, Problem>) -> Self {
        coding.map_or_else(Self::from, Self::from)
    }
}

impl From<Problem> for Route {
    fn from(problem: Problem) -> Self {
        Self::Trouble(vec![problem])
    }
}

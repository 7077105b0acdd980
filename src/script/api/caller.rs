//! What a method knows about the script that calls it, and about the level.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::level::{Api, KeyContext};
use crate::model::MediaFiles;
use crate::rules::{DealLog, Level};
use crate::script::table::Values;

/// What all the scripts of one game have in common.
pub struct Shared {
    pub level: Level,
    pub context: KeyContext,
    /// The level's keys, as the last `game:deal` left them.
    pub keys: RefCell<Values>,
    pub deals: RefCell<DealLog>,
    /// The name of the hook that is running, or that ran last.
    pub running_hook: Cell<&'static str>,
    /// Set where only a search calls the scripts, and nobody sees what they show.
    pub is_searching: Cell<bool>,
}

impl Shared {
    pub fn new(level: Level, keys: Values, context: KeyContext) -> Self {
        Self {
            level,
            context,
            keys: RefCell::new(keys),
            deals: RefCell::default(),
            running_hook: Cell::new(""),
            is_searching: Cell::new(false),
        }
    }
}

/// The script that one `game` object belongs to.
pub struct Caller {
    pub shared: Rc<Shared>,
    /// Counted from 0, the level first.
    pub number: usize,
    pub api: Api,
    /// Its own files, and those of the other scripts.
    pub media: MediaFiles,
}

impl Caller {
    pub fn new(shared: &Rc<Shared>, number: usize, api: Api, own_media: &MediaFiles) -> Self {
        let media = MediaFiles::overlaid([&*shared.context.media, own_media]);
        Self { shared: Rc::clone(shared), number, api, media }
    }
}

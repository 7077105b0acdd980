//! The interface's own pictures: white, so that they can be tinted.

macro_rules! icons {
    ($($variant:ident $file:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Icon { $($variant),* }

        impl Icon {
            /// Each icon under the name by which a script's button may ask for it.
            pub const NAMED: &[(&str, Self)] = &[$(($file, Self::$variant)),*];

            pub fn svg(self) -> &'static str {
                match self { $(Self::$variant => include_str!(concat!("icons/", $file, ".svg"))),* }
            }
        }
    };
}

icons! {
    App "app",
    ArrowDown "arrow_down",
    ArrowHead "arrow_head",
    Back "back",
    Bolt "bolt",
    Bomb "bomb",
    Bucket "bucket",
    Calendar "calendar",
    Chart "chart",
    Check "check",
    ChevronDown "chevron_down",
    ChevronUp "chevron_up",
    Clock "clock",
    Close "close",
    Code "source_code",
    Computer "computer",
    Copy "copy",
    Dice "dice",
    Download "download",
    Edit "edit",
    Eraser "eraser",
    Exit "exit",
    Eye "eye",
    First "first",
    Flag "flag",
    Flame "flame",
    Folder "folder",
    Friends "friends",
    Globe "globe",
    Heart "heart",
    Help "help",
    Hint "hint",
    Home "home",
    Keyboard "keyboard",
    Last "last",
    Link "link",
    Lock "lock",
    Map "map",
    Menu "menu",
    Minus "minus",
    Mods "mods",
    Music "music",
    New "new",
    Next "next",
    Numbers "numbers",
    Paste "paste",
    Pause "pause",
    Person "person",
    Picture "picture",
    Play "play",
    Plus "plus",
    Prev "prev",
    Race "race",
    Rectangle "rectangle",
    Redo "redo",
    Replay "replay",
    Resize "resize",
    Retry "retry",
    Review "review",
    Save "save",
    Settings "settings",
    Shard "shard",
    Share "share",
    Shuffle "shuffle",
    Skip "skip",
    Sliders "sliders",
    Snow "snow",
    Sound "sound",
    Sparkle "sparkle",
    Star "star",
    Stones "stones",
    Swap "swap",
    Symmetry "symmetry",
    Target "target",
    Tiles "tiles",
    Trash "trash",
    Trophy "trophy",
    Turns "turns",
    Undo "undo",
    Warning "warning",
    ZoomIn "zoom_in",
    ZoomOut "zoom_out",
}

//! The interface's own pictures: white, so that they can be tinted.

macro_rules! icons {
    ($($variant:ident $file:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Icon { $($variant),* }

        impl Icon {
            pub fn svg(self) -> &'static str {
                match self { $(Self::$variant => include_str!(concat!("icons/", $file, ".svg"))),* }
            }
        }
    };
}

icons! {
    App "app", ArrowDown "arrow_down", Back "back", Calendar "calendar", Check "check", Clock "clock",
    Close "close", Computer "computer", Copy "copy", Exit "exit", Eye "eye", First "first", Flag "flag",
    Folder "folder",  Heart "heart", Help "help", Hint "hint", Last "last", Lock "lock", Map "map",
    Mods "mods", New "new", Next "next", Numbers "numbers", Paste "paste", Pause "pause",
    Person "person", Play "play", Plus "plus", Prev "prev", Race "race", Redo "redo", Replay "replay",
    Retry "retry", Review "review", Settings "settings", Share "share", Shuffle "shuffle", Skip "skip",
    Sliders "sliders", Star "star", Stones "stones", Tiles "tiles", Trash "trash", Trophy "trophy", Undo "undo",
    Warning "warning", ZoomIn "zoom_in", ZoomOut "zoom_out",
}

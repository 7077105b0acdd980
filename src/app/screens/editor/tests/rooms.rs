//! Sokoban rooms that are pasted or dropped.

use super::{draft, editing, paste, rated};
use crate::app::Route;
use crate::app::harness::Harness;
use crate::content::write_atomic;
use crate::editor::{Start, drafts};
use crate::text::Language;

const CORRIDOR: &str = "#######/#@.$.o#/#..####/#######";

/// The name of the latest draft, and its rows with `/` between them.
fn drafted(app: &mut Harness) -> (String, String) {
    let level = draft(app);
    let rows: Vec<_> = level.drawing().rows().iter().map(|row| row.concat()).collect();
    (level.name().english().into(), rows.join("/"))
}

#[test]
fn a_pasted_room_replaces_the_one_being_edited_in_one_step() {
    for (text, name) in [
        ("; Corridor\r\n\r\n#######\r\n#@ $ .#\r\n#  ####\r\n####\r\n", "Corridor"),
        ("#######\n#@-$-.#\n#--####\n####\nTitle: 走廊 \"1\"", "走廊 \"1\""),
        ("7#|#@-$-.#|#2-4#|4#", "My Sokoban"),
    ] {
        let mut app = editing(Start::Sokoban.document(Language::English));
        paste(&mut app, text);
        assert_eq!(drafted(&mut app), (name.into(), CORRIDOR.into()));
        rated(&mut app, "Solvable in 3 moves");
        assert!(!draft(app.click("button.undo")).has_unsaved_edits());
    }
}

#[test]
fn a_dropped_room_opens_as_a_new_level_beside_another_game_and_installs_nothing() {
    for first in [Route::Editor, Start::Link.document(Language::English).into()] {
        let mut app = Harness::new();
        let file = app.context().home.file("room.xsb");
        write_atomic(&file, "; Corridor\n\n#######\n#@ $ .#\n#  ####\n####\n").unwrap();
        assert_eq!(app.open(first).drop_file(&file).screen(), "editor");
        assert_eq!(drafted(&mut app), ("Corridor".into(), CORRIDOR.into()));
        assert!(!crate::host::storage::exists(&app.context().home.mods()));
    }
}

#[test]
fn several_rooms_or_a_faulty_one_change_nothing() {
    let room = "#####\n#@$.#\n#####\n\n";
    for (text, cause) in [(room.repeat(2), "holds 2 rooms"), (room.replace('@', " "), "needs one player")] {
        let mut app = editing(Start::Sokoban.document(Language::English));
        paste(&mut app, &text);
        assert!(app.shows(cause) && drafts::all(&app.context().home).is_empty(), "{:?}", app.texts());
    }
}

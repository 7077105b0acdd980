use super::{Collection, Warehouse};
use crate::model::Status;
use crate::replay::foreign::shipped::shipped_level;
use crate::replay::{GameFile, Reading, Replay};

const ROOM: &str = "  #####\n###  .#\n#@ $  #\n#######\n";
const SOLUTION: &str = "rRRurdlulldR";
const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";

fn layout(text: &str) -> Result<Vec<String>, String> {
    Warehouse::read(text)
        .unwrap()
        .map(|room| room.layout())
        .map_err(|problem| problem.in_file("x").one_line())
}

fn titles(text: &str) -> Vec<String> {
    let rooms = Collection::read(&text.replace("ROOM\n", ROOM)).unwrap().rooms;
    rooms.into_iter().map(|listed| listed.room.unwrap().title).collect()
}

fn solved(text: &str, index: usize) -> Result<(Replay, usize), String> {
    let opened = GameFile::of_text(text).unwrap().named("x").open(index, Reading::default());
    opened.map(|(replay, notes)| (replay, notes.len())).map_err(|problem| problem.one_line())
}

#[test]
fn every_way_to_write_a_room_gives_the_same_one_with_walls_outside() {
    let expected = ["# # # # # # #", "# # # . . o #", "# @ . $ . . #", "# # # # # # #"];
    for text in [
        ROOM,
        &ROOM.replace(' ', "-"),
        &ROOM.replace(' ', "_").replace('@', "p").replace('$', "b"),
        &ROOM.replace(' ', "\u{a0}").replace('\n', "  \r\n"),
        &format!("########\n\n    {}", ROOM.replace('\n', " ; row\n    ")),
        "2-5#|3#2-.#|#@-$2-#|7#",
        "2-5#|3#2-.#|\n#@-$2(-)#\n2(3#)#",
    ] {
        assert_eq!(layout(text).unwrap(), expected, "{text}");
    }
    assert_eq!(layout("######\n#+$* #\n######").unwrap()[1], "# + $ * . #");
    assert!(Warehouse::read("# A heading\n\n***\nSome words, for $5.").is_none());
}

#[test]
fn a_room_that_cannot_be_right_is_refused_with_its_line() {
    for (text, complaint) in [
        (format!("\n{}", ROOM.trim_start()), "x:2: this room's walls do not go all the way round"),
        (ROOM.replace('@', " "), "x:1: this room needs one player (`@`), and has 0"),
        (
            ROOM.replace('.', "$"),
            "x:1: this room needs a goal for each crate, and at least one (crates: 2, goals: 0)",
        ),
        (ROOM.replace("#######", "###x###"), "x:4: this row has a character"),
        (ROOM.replace("###  .", "###\t."), "x:2: this row has a character"),
        ("49#|#@$.44-#|49#".into(), "x:1: this room is left out: it is 49×3, past the limit of 48×48"),
        ("####\n#@*#\n####".into(), "x:1: this room is left out: every crate is already on a goal"),
        (format!("{ROOM}\n{ROOM}"), "x: this holds 2 rooms"),
    ] {
        let said = layout(&text).unwrap_err();
        assert!(said.starts_with(complaint), "{said}");
    }
    assert!(layout("48#|#@$.43-#|48#").is_ok());
}

#[test]
fn each_room_gets_its_own_title_wherever_the_file_puts_titles() {
    for text in [
        "; A set\n; of two\n\n; One\n\nROOM\n\n; Dull\n\nROOM\n",
        "; One\nROOM\n; Dull\nROOM\n",
        "A set\nOne\nROOM\n\nDull\nROOM\n",
        "; A set\n\nROOM\n; One\n\nROOM\n; Dull\n",
        "Title: A set\n\nROOM\nTitle: One\nAuthor: Ann\n\nROOM\nAuthor: Bo\nTitle: Dull\n",
        "ROOM\nTitle: One\nROOM\nTitle: Dull\n",
        "Title: One\nROOM\nTitle: Dull\nROOM\n",
        "Title: A set\n\nTitle: One\nAuthor: Ann\n\nROOM\n\nTitle: Dull\n\nROOM\n",
        ":: SOK\n\nOne\n\nROOM\nA note\nComment:\nROOM\nComment-End:\n\nSolution\nrR\n\n'Dull'\n\nROOM\n",
    ] {
        assert_eq!(titles(text), ["One", "Dull"], "{text}");
    }
    assert_eq!(titles("; A set\n\nROOM\nA note\n\nROOM\n"), ["", ""]);
    assert_eq!(titles("; 1\n\nROOM\n\n; 2\n'Dull'\n\nROOM\n"), ["1", "2: Dull"]);
}

#[test]
fn a_collection_keeps_its_title_and_its_author() {
    for text in [
        "Title: Sheds\nAuthor: Ann Lee\n\n; 1\nROOM\n\n; 2\nROOM\n",
        "Collection: Sheds\n\nROOM\nTitle: 1\nAuthor: Ann Lee\n\nROOM\nTitle: 2\nAuthor: Ann Lee\n",
        "; Sheds\n; by Ann Lee\n\nROOM\n\nROOM\n",
    ] {
        let found = Collection::read(&text.replace("ROOM\n", ROOM)).unwrap();
        assert_eq!(
            (found.title.as_deref(), found.author.as_deref()),
            (Some("Sheds"), Some("Ann Lee")),
            "{text}"
        );
    }
}

#[test]
fn a_solution_in_a_collection_is_played_in_its_own_room() {
    for written in ["Solution: rRR", "\nSolution (Moves 3, Pushes 2)\nr\n2R", "rRR", "; Solution\n; r 2(R)"] {
        let (replay, notes) = solved(&format!("{ROOM}\n{CORRIDOR}{written}\n"), 0).unwrap();
        assert_eq!((replay.check().unwrap().state.status(), notes), (Status::Won, 0), "{written}");
        assert_eq!(replay.to_lurd().unwrap(), "rRR\n");
    }
    let two = format!("{CORRIDOR}Solution\nrR\n\nSolution\nrl\nrd\nR\n");
    assert_eq!(solved(&two, 0).unwrap().1, 1);
    assert_eq!(solved(&two, 1).unwrap_err(), "x:9: move 4 (d) is illegal: a wall or a crate is in the way");
    assert!(
        solved(&format!("{CORRIDOR}Solution\n99999999(rl)R"), 0).unwrap_err().starts_with("x:5: the counts")
    );
    assert!(solved(SOLUTION, 0).unwrap_err().contains("without its room"));
}

#[test]
fn a_game_of_a_shipped_room_is_exported_with_its_room_and_reads_back() {
    let level = shipped_level("sokoban");
    let reading = Reading { rule: None, level: Some(&level) };
    let (replay, notes) = GameFile::of_text("rrrurdd").unwrap().open(0, reading).unwrap();
    assert_eq!((replay.to_lurd().unwrap().as_str(), notes.len()), ("RRRurDD\n", 1));
    let (again, _) = solved(&replay.to_sok().unwrap(), 0).unwrap();
    assert_eq!((again.result.board.codes(), again.name.english()), (replay.result.board.codes(), "Sokoban"));
}

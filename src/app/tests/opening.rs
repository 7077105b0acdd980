//! Files and texts that are dropped, picked or pasted.

use super::*;
use crate::app::input::KeyCode;
use crate::editor::sharing::{Parcel, race_code};
use crate::text::Language;

fn drop_file(app: &mut Harness, name: &str, contents: impl AsRef<[u8]>) {
    let path = app.context().home.file("downloads").join(name);
    write_atomic(&path, contents).unwrap();
    app.context().open_file(&path);
    app.send([]);
}

fn pasted(text: &str) -> Harness {
    let mut app = new_player();
    app.context().open_code(Some(text.into()));
    app.send([]);
    app
}

/// What mail, chat programs and address bars do to a link.
fn mangled(link: &str) -> Vec<String> {
    let escaped =
        |text: &str| text.replace('%', "%25").replace(':', "%3A").replace('+', "%2B").replace('/', "%2f");
    let lines: Vec<_> = link.as_bytes().chunks(41).map(|line| str::from_utf8(line).unwrap()).collect();
    let mut texts = vec![
        lines.join("%20"),
        lines.join("%0D%0A"),
        link.replace('+', " "),
        link.replace('+', "%20"),
        lines.join("\n> ").replace('+', " "),
        escaped(link),
        escaped(&escaped(link)),
        link.replace("#lianlian", "Lianlian"),
    ];
    for text in ["", " a", " ok", " can you beat it? Note: 100%. Bye", "\n试试"] {
        texts.push(link.trim_end_matches('.').to_owned() + text);
        texts.push(link.trim_end_matches('.').replace('+', " ") + text);
    }
    texts
}

#[test]
fn a_link_that_holds_its_whole_code_opens_whatever_was_done_to_it() {
    let replay =
        |seed| Replay::of(&played(Script::inline("pond", TWO_PAIRS), seed, 2), &Meta::now(Origin::Played));
    let parcel = |number| {
        Parcel::of_level(
            &Script::inline("a", &format!("{TWO_PAIRS} -- {}", "ab".repeat(number))),
            &"p".repeat(number),
            None,
        )
        .unwrap()
    };
    let mut with_plus = [0, 0];
    for number in 1..=12 {
        let (replay, code) = (replay(number as u64), parcel(number).code());
        for text in mangled(&replay.link("a.org/lianlian1:80/")).into_iter().filter(|text| text.contains('#'))
        {
            assert_eq!(Replay::from_text(&text).unwrap().0.to_ron(), replay.to_ron(), "{text}");
        }
        for text in mangled(&replay.link("a.org")) {
            assert_eq!(Replay::from_text(&text).unwrap().0.to_ron(), replay.to_ron(), "{text}");
        }
        for text in mangled(&format!("https://a.org/#{code}")) {
            assert_eq!(Parcel::from_code(&text).unwrap().unwrap().code(), code, "{text}");
        }
        assert!(Parcel::from_code(&code[..code.len() - 2]).unwrap().is_err());
        with_plus[0] += usize::from(replay.share_code().contains('+'));
        with_plus[1] += usize::from(code.contains('+'));
    }
    assert!(with_plus.iter().all(|&count| count > 0));
    assert_eq!(pasted(&format!("{} Note: go.", race_code(&replay(1)))).screen(), "goal");
}

#[test]
fn a_damaged_link_and_a_wrong_file_are_explained_in_the_players_language() {
    let mut app = pasted("https://a.org/#lianlian1:ePkTNkwS");
    assert!(app.shows("this share code is cut short"));
    assert!(app.language(Language::Chinese).shows("这个分享码不完整"));
    let mut app = new_player();
    drop_file(&mut app, "game.ron", b"\x89PNG\r\n\x1a\n\0");
    assert!(app.check_every_size("wrong_file").shows("this is a picture, and not a replay"));
    assert!(app.language(Language::Chinese).shows("这是图片"));
}

#[test]
fn the_player_finds_one_game_among_thousands() {
    let game = |number| {
        let tags = format!(
            "[Event \"Club night\"]\n[Date \"2021.03.04\"]\n[Black \"Ann {number}th\"]\n[White \"Bo Lindqvist-Okafor\"]"
        );
        format!("{tags}\n1. 11-15 22-18 1/2-1/2\n\n")
    };
    let mut app = new_player();
    drop_file(&mut app, "club.txt", (1..=5000).map(game).collect::<String>());
    assert!(app.check_every_size("game_list").shows("Games: 5000") && app.shows("2021.03.04 · Club night"));
    app.click("game_list.search").type_text("ann 4321th");
    assert_eq!(count(&app, "game"), 1);
    assert_eq!(app.click("game").screen(), "viewer");
    assert!(app.shows("Ann 4321th"));
    assert_eq!((app.key(KeyCode::Escape).screen().as_str(), count(&app, "game")), ("game_list", 1));
}

#[test]
fn rooms_become_a_pack_once_and_their_solutions_can_be_watched() {
    const ROOMS: &str = "Title: Sheds\nAuthor: Ann\n\n; One\n6#|#@$-.#|6#\n\n; Two\n7#|#@-$-.#|7#\n";
    let own_packs = |app: &mut Harness| {
        let catalog = app.context().awaited_catalog().unwrap();
        let own = catalog.packs.iter().filter(|pack| !pack.builtin);
        own.map(|pack| (pack.name.english().to_owned(), pack.levels().count())).collect::<Vec<_>>()
    };
    let mut app = pasted(ROOMS);
    app.check_every_size("rooms").click("mods.install");
    app.until(|app| app.send([]).shows("Two")).check_every_size("room_levels");
    drop_file(&mut app, "sheds (1).sok", format!("{ROOMS}Solution: rRR\n").replace('\n', "\r\n"));
    assert_eq!(app.check_every_size("solutions").click("game").screen(), "viewer");
    app.key(KeyCode::Escape).click("game_list.install").click("menu.play");
    assert_eq!(own_packs(&mut app), [("Sheds".to_owned(), 2)]);
}

//! Making a theme of photos as a player does, and showing it to a friend.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::app::route::Invite;
use crate::content::write_atomic;
use crate::editor::photos::tests::{plain_photo, shows_photo};
use crate::editor::photos::{PhotoFrame, PhotoList, PhotoTheme};
use crate::editor::{Document, drafts};
use crate::library::catalog::builtin_level;
use crate::scene::{Point, Sprite};
use crate::server::tests::TestServer;
use crate::theme::{Art, Theme, photo};

impl Harness {
    fn camera_file(&mut self, name: &str, bytes: &[u8]) -> PathBuf {
        let file = self.context().home.file("camera").join(name);
        write_atomic(&file, bytes).unwrap();
        file
    }

    fn drop_photo(&mut self, name: &str, bytes: &[u8]) -> &mut Self {
        let file = self.camera_file(name, bytes);
        self.drop_file(&file)
    }

    /// They all have one name, as photos from several cameras may.
    fn drop_photos(&mut self, numbers: impl IntoIterator<Item = u8>) -> &mut Self {
        for number in numbers {
            self.drop_photo(&format!("{number}/IMG_0001.JPG"), &plain_photo(number));
        }
        self.have_photos_come()
    }

    fn have_photos_come(&mut self) -> &mut Self {
        self.until(|app| !app.has("pictures.stop")).send([])
    }

    /// As it is on the disk.
    fn photo_list(&mut self) -> PhotoList {
        let home = &self.context().home;
        PhotoTheme::look_at(home, &PhotoTheme::ids(home)[0]).unwrap().unwrap().list().clone()
    }

    /// The theme of each piece of art of this sort that is drawn.
    fn themes_of(&self, is_wanted: impl Fn(&Art) -> bool) -> Vec<Arc<Theme>> {
        let theme_of = |sprite| match sprite {
            Sprite::Art { theme, art, .. } if is_wanted(&art) => Some(theme.0),
            _ => None,
        };
        self.quads().into_iter().filter_map(|quad| theme_of(quad.sprite)).collect()
    }

    /// Waits for a game whose tiles or pieces are the photos from 1 to `count`.
    #[track_caller]
    fn plays_with_photos(&mut self, count: u8) -> &mut Self {
        let is_piece = |art: &Art| matches!(art, Art::Tile { .. } | Art::Piece(_));
        self.until(|app| {
            if app.screen() == "goal" {
                app.key(KeyCode::Enter);
            }
            let theme = app
                .wait(0.05)
                .themes_of(is_piece)
                .pop()
                .filter(|theme| theme.name().english() == "My pictures");
            app.screen() == "play" && theme.is_some()
        });
        let theme = self.wait(3.0).themes_of(is_piece).remove(0);
        assert!((1..=count).all(|kind| shows_photo(&theme, kind, kind)));
        self
    }

    fn copied(&mut self, button: &str) -> Option<String> {
        self.click(button).outputs.borrow_mut().clipboard.take()
    }
}

fn editing_copy_of(id: &str) -> Harness {
    let mut app = Harness::new();
    app.open(Document::copy_of(builtin_level(id).unwrap()).unwrap());
    app
}

fn opening(link: Option<String>) -> Harness {
    let mut friend = Harness::new();
    friend.context().settings.name = Some("Bo".into());
    friend.context().open_code(link);
    friend.send([]);
    friend
}

#[test]
fn six_photos_are_dropped_styled_played_and_sent_in_a_link() {
    let mut app = Harness::new();
    app.open(Route::Editor).shoot("pictures-home").click("pictures.title").check_every_size("pictures-empty");
    assert!(app.drop_photos(1..=4).shows("Add 2 more"));
    let next_frame = app.drop_photos(5..=7).widget("pictures.frame").at(0.95, 0.5);
    app.click_at(next_frame).click_at(next_frame);
    app.click_at(app.widget("pictures.backdrop").at(0.95, 0.5)).check_every_size("pictures");
    assert_eq!(app.photo_list().style.frame, PhotoFrame::Instant);
    app.click("editor.play").plays_with_photos(7).shoot("pictures-play").type_text("e").reaches("pictures");

    app.click("pictures.level").reaches("editor").click("button.share");
    assert!(app.shows("/faces/"));
    opening(app.copied("editor.copy_code")).plays_with_photos(7);
}

#[test]
fn a_photo_is_cropped_by_mouse_finger_and_keyboard_and_named() {
    let mut app = Harness::new();
    app.drop_photo("dog.jpg", &photo(200, 100, 1))
        .drop_photos([1])
        .click("picture 1")
        .check_every_size("picture");
    let square = |app: &mut Harness| app.photo_list().photos[0].crop.square();
    let (stage, start) = (app.widget("crop"), square(&mut app));
    app.drag(stage.center(), stage.center().moved(40.0, 0.0));
    let dragged = square(&mut app);
    assert!(dragged.left < start.left - 5.0 && dragged.side == start.side);

    let pinch = Input::Pinch { center: stage.center(), shift: Point::default(), scale: 2.0 };
    app.send([Input::Touch(stage.center()), Input::PointerGone, pinch]).wait(0.5);
    let (pinched, lower) = (square(&mut app), stage.center().moved(0.0, 50.0));
    assert_eq!(pinched.side, start.side / 2.0);
    app.send([Input::Touch(stage.center()), Input::Move(lower), Input::Release(MouseButton::Left, lower)]);
    let swiped = square(&mut app);
    assert!(swiped.top < pinched.top - 3.0);

    app.key(KeyCode::Left).key(KeyCode::Left).type_text("+").send([Input::FocusLost]).shoot("picture-zoomed");
    let keyed = square(&mut app);
    assert!(keyed.left > swiped.left + 5.0 && keyed.side < swiped.side);
    assert_eq!(square(app.send([Input::Command('z')])), swiped, "a run of keys is one step");

    app.click("pictures.name").type_text("Mr -0+").click("pictures.turn").click("pictures.later");
    let moved = app.photo_list().photos.remove(1);
    assert_eq!((moved.name.as_str(), moved.crop.quarter_turns, moved.crop.zoom()), ("Mr -0+", 1, 2.0));
    assert!(app.click("pictures.next").shows("Picture 1 of 2"));
    app.click("pictures.remove").reaches("pictures");
    assert_eq!(app.photo_list().photos, [moved]);
    assert!(app.listen().mirror().nodes.iter().any(|node| node.control.name == "Picture 1 Mr -0+"));
}

#[test]
fn files_that_cannot_be_added_are_named_with_their_causes_and_the_rest_come_in() {
    let mut app = Harness::new();
    for number in 1..=6 {
        app.drop_photo(&format!("IMG_{number}.HEIC"), b"\0\0\0\x18ftypheic\0\0\0\0");
    }
    app.drop_photo("cat.png", &plain_photo(1)).drop_photo("cat copy.png", &plain_photo(1));
    app.drop_photo("clip.mov", b"\0\0\0\x14ftypqt  ").until(|app| app.shows("clip.mov"));
    app.check_every_size("pictures-refused");
    for words in
        ["IMG_4.HEIC and 2 more", "Export them as JPEG", "cat copy.png This picture is in the theme already"]
    {
        assert!(app.shows(words), "{words}");
    }
    assert_eq!(app.click("button.close").reaches("pictures").photo_list().photos.len(), 1);
}

#[test]
fn of_a_folder_of_a_hundred_photos_ninety_nine_come_in_order_before_the_game_starts() {
    let mut app = Harness::new();
    for number in 1..=100 {
        app.camera_file(&format!("{number}.png"), &plain_photo(number));
    }
    let folder = app.context().home.file("camera");
    app.open(Route::Editor).click("pictures.title").drop_file(&folder).click("editor.play");
    assert!(app.reaches("pictures_refused").shows("100.png A theme holds at most 99"));
    app.click("button.close").plays_with_photos(99);
}

#[test]
fn several_photos_are_picked_at_once() {
    let mut app = Harness::new();
    let files = [1, 2, 3].map(|number| app.camera_file(&format!("{number}.png"), &plain_photo(number)));
    app.open(Route::Editor).click("pictures.title").click("pictures.pick").click("picker.path");
    app.send([Input::Command('a')])
        .type_text(&files[0].parent().unwrap().to_string_lossy())
        .key(KeyCode::Enter);
    app.click("photo 3.png")
        .click("photo 1.png")
        .check_every_size("pictures-picker")
        .click("pictures.pick_all");
    assert_eq!(app.reaches("pictures").have_photos_come().photo_list().photos.len(), 2);
}

#[test]
fn after_a_crash_the_draft_has_its_theme_and_that_can_be_changed_again() {
    let mut app = editing_copy_of("classic");
    app.drop_photos(1..=6);
    let home = app.context().home.clone();
    std::mem::forget(app);

    let mut app = Harness::at(home.clone());
    app.open(Route::Editor).shoot("pictures-home-again").click("editor.draft").click("pictures.title");
    assert!(app.has("picture 6"));
    app.drop_photos(7..=8).click("button.done").reaches("editor").shoot("pictures-editor");
    assert!(drafts::all(&home)[0].script().source.contains("tiles = 8") && PhotoTheme::ids(&home).len() == 1);
    app.click("editor.play").plays_with_photos(8);
    assert!(Harness::at(home.clone()).open(Route::Editor).click(&PhotoTheme::ids(&home)[0]).has("picture 8"));
}

#[test]
fn photos_go_on_the_pieces_of_any_game_and_those_stay_in_sight() {
    let count = |app: &Harness, is_counted: fn(&Sprite) -> bool| {
        app.quads().iter().filter(|quad| is_counted(&quad.sprite)).count()
    };
    let is_photo = |sprite: &Sprite| {
        matches!(sprite, Sprite::Art { art: Art::Piece(_) | Art::Face(_) | Art::Tile { .. }, .. })
    };
    let is_own_piece = |sprite: &Sprite| {
        matches!(
            sprite,
            Sprite::Picture { .. } | Sprite::Label { .. } | Sprite::Art { art: Art::Stone(_), .. }
        )
    };
    for game in ["pente", "crazy_eights", "2048", "chess"] {
        let mut app = editing_copy_of(&format!("games/{game}"));
        app.drop_photos(1..=2).shoot(&format!("pictures-{game}"));
        assert_eq!((count(&app, is_photo), count(&app, is_own_piece)), (2, 2), "{game}");
        if game == "chess" {
            // White's pawns and knights.
            app.click("button.done").click("editor.play").plays_with_photos(2);
            assert!(count(&app, is_photo) == 10 && count(&app, is_own_piece) >= 32);
            let spoken =
                serde_json::to_string(app.listen().mirror().board.as_ref().unwrap()).unwrap().to_lowercase();
            assert!(spoken.contains("knight, picture 2") && !spoken.contains("rook, picture"), "{spoken}");
        }
    }
}

#[test]
fn a_guest_sees_the_photos_on_a_copy_of_a_shipped_game() {
    let (server, mut ann) = (TestServer::start(), editing_copy_of("games/reversi"));
    assert!(ann.click("pictures.title").drop_photos(1..=6).shows("The first 2 pictures"));
    let level = drafts::all(&ann.click("button.done").context().home)[0].script().clone();
    let settings = &mut ann.context().settings;
    (settings.name, settings.server) = (Some("Ann".into()), Some(server.url().to_string()));
    ann.open(Route::Invite(Invite { bundle: Arc::new(level.into()), game: None })).reaches("lobby");
    let mut bo = opening(ann.copied("share.link"));
    for player in [&mut bo, &mut ann] {
        let pieces =
            player.plays_with_photos(2).shoot("pictures-room").themes_of(|art| matches!(art, Art::Piece(_)));
        assert_eq!(pieces.len(), 4);
    }
}

//! Short links, their previews, and taking them down.

use super::*;
use crate::wire::gallery::Listing;

#[test]
fn a_short_link_gives_the_replay_back_and_is_unlisted() {
    let (server, replay) = (open_server(), played_out(start(POND), 700));
    let ann = player(&server);
    let link = ann.put(&Upload::replay(&replay));
    assert!(link.to_string().len() - server.url().to_string().len() <= 20, "{link}");
    assert_eq!(gallery::file(&link, None).send().unwrap(), replay.to_ron().as_bytes());
    assert_eq!(ann.put(&Upload::replay(&replay)), link, "a second try gives the same link");
    assert_ne!(player(&server).put(&Upload::replay(&replay)), link);

    let pack_link = ann.put(&Upload::pack("lake", &zip(&[("pond.lua", POND)])));
    assert_eq!([card(&link).listing, card(&pack_link).listing], [Listing::Unlisted; 2]);
    assert_eq!([found(&server, ""), found(&server, "pond"), found(&server, "lake")].concat(), [""; 0]);
    let own: Vec<_> = ann.mine(0).send().unwrap().cards.into_iter().map(|card| card.id).collect();
    assert_eq!(own, [pack_link.id, link.id]);
    assert!(player(&server).mine(0).send().unwrap().cards.is_empty());
}

#[test]
fn a_preview_has_the_board_the_name_and_the_result_and_changes_nothing() {
    let server = open_server();
    let source = "return { name = '<script>\"Pond\"', layout = '1 1 2 2' }";
    let link = player(&server).put(&Upload::replay(&played_out(start(source), 1500)));
    let page = String::from_utf8(get(link.to_string()).body).unwrap();
    assert!(page.contains(r#"og:title" content="&lt;script&gt;&quot;Pond&quot;""#), "{page}");
    assert!(page.contains("Won · 200 points · 0:03") && !page.contains("<script>\""), "{page}");
    assert!(page.contains(&format!(r#"og:image" content="{link}/picture.png""#)), "{page}");
    let picture = get(link.part("picture.png")).body;
    assert_eq!(image::load_from_memory(&picture).unwrap().height(), 600);
    assert_eq!((get(link.part("picture.png")).body, card(&link).plays), (picture, 0));
}

#[test]
fn an_upload_is_served_only_as_a_download_and_its_link_may_be_framed() {
    let server = open_server();
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><script>alert(1)</script><rect width='9' height='9'/></svg>";
    let files = zip(&[("pond.lua", POND), ("cover.svg", svg), ("index.html", "<script>alert(1)</script>")]);
    let link = player(&server).put(&Upload::published("lake", &files, None));
    let headers =
        |address: String| ureq::get(address).config().proxy(None).build().call().unwrap().headers().clone();
    let file = headers(link.part("file"));
    assert_eq!(file["content-type"], "application/octet-stream");
    assert_eq!(file["x-content-type-options"], "nosniff");
    assert!(file["content-disposition"].to_str().unwrap().starts_with("attachment"));
    assert!(get(link.part("picture.png")).body.starts_with(b"\x89PNG"));
    assert!(!String::from_utf8_lossy(&get(link.part("file")).body).contains("index.html"));
    assert_eq!([get(link.part("index.html")).status, get(link.part("cover.svg")).status], [404; 2]);
    assert!(!headers(link.to_string()).contains_key("x-frame-options"));
}

#[test]
fn only_its_owner_takes_a_link_down_and_its_scores_go_with_it() {
    let server = open_server();
    let (ann, bo) = (player(&server), player(&server));
    let link = ann.share_level(POND);
    let row = server.url().short_link(&bo.score(&link, &played_out(start(POND), 9), "Bo").unwrap().replay);
    assert!(refusal(bo.take_down(&link.id).send()).contains("another key"));
    assert_eq!(names(&table(&link)), ["Bo"]);

    ann.take_down(&link.id).send().unwrap();
    for gone in [link, row] {
        assert!(refusal(gallery::file(&gone, None).send()).contains("taken down"));
        assert_eq!([get(gone.to_string()).status, get(gone.part("picture.png")).status], [404; 2]);
    }
}

#[test]
fn what_is_no_sound_replay_gets_no_link() {
    let server = open_server();
    let mut replay = played_out(start(POND), 9);
    replay.result.score = 9000;
    let ann = player(&server);
    assert!(refusal(ann.upload(&Upload::replay(&replay)).send()).contains("the score is 200"));
    assert!(
        refusal(ann.upload(&Upload::pack("a", b"<html>")).send()).starts_with("a.zip: this is not a zip")
    );
    assert!(ann.mine(0).send().unwrap().cards.is_empty());
}

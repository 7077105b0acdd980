//! Publishing, updates, remixes, browsing and moderation.

use super::*;
use crate::server::gallery::Queue;
use crate::wire::gallery::{Listing, PAGE_CARDS, Sorting};

const LAKE: &str = "uid: \"abc\",\nname: \"Lake\",\nauthor: \"Ann\",\nlicense: \"CC0\",\nversion: \"1.0\",";
const DEEPER: &str = "return { name = 'Pond', layout = '1 1 2 2 3 3' }";

fn manifest_at(link: &Link) -> crate::content::Manifest {
    let file = tempfile::Builder::new().suffix(".zip").tempfile().unwrap();
    std::fs::write(&file, gallery::file(link, None).send().unwrap()).unwrap();
    Pack::open(file.path()).unwrap().manifest().unwrap()
}

#[test]
fn a_link_works_at_once_and_is_listed_after_approval() {
    let server = TestServer::start();
    let ann = player(&server);
    let link = ann.put(&pack(LAKE, POND));
    let Card { about, listing, .. } = card(&link);
    assert_eq!(
        (about.author.unwrap(), about.license.unwrap(), listing),
        ("Ann".into(), "CC0".into(), Listing::Waiting)
    );
    assert!(found(&server, "").is_empty() && found(&server, "lake").is_empty());

    assert_eq!(operator(&server).queue(Queue::ToDecide).unwrap()[0].card.id, link.id);
    operator(&server).approve(&link.id).unwrap();
    ann.put(&pack(LAKE, DEEPER));
    assert_eq!(found(&server, "lake"), ["Lake"], "a change to its levels keeps it listed");
    ann.put(&pack(&LAKE.replace("Lake", "Buy now"), DEEPER));
    assert!(found(&server, "").is_empty() && found(&server, "lake").is_empty());
    assert_eq!((card(&link).listing, card(&link).version), (Listing::Waiting, 3));
}

#[test]
fn a_pack_that_fails_check_is_refused_with_its_messages() {
    let server = open_server();
    let level = "return {\n  layout = '1 1 2 2',\n  on_match = function(game) game:add_scor(1) end,\n}";
    let told = refusal(player(&server).upload(&pack(LAKE, level)).send());
    assert!(told.starts_with("lake.zip/pond.lua:3: ") && told.contains("add_score"), "{told}");
    let told = refusal(player(&server).upload(&pack("nam: \"a\",", POND)).send());
    assert!(told.starts_with("lake.zip/pack.ron:2: unknown key `nam`"), "{told}");
    assert!(operator(&server).queue(Queue::Everything).unwrap().is_empty());
}

#[test]
fn only_the_authors_key_updates_a_pack_and_earlier_versions_stay() {
    let server = open_server();
    let (ann, bo) = (player(&server), player(&server));
    let link = ann.put(&pack(LAKE, POND));
    let first = gallery::file(&link, None).send().unwrap();
    assert_eq!((ann.put(&pack(LAKE, POND)), card(&link).version), (link.clone(), 1));
    let second = pack(&LAKE.replace("1.0", "1.1"), DEEPER);
    assert!(refusal(bo.upload(&second).send()).contains("another key"));

    let merged = Signer { keys: [Key::random()].into_iter().chain(ann.keys.clone()).collect(), ..bo };
    assert_eq!((merged.put(&second), card(&link).version), (link.clone(), 2));
    assert_eq!(manifest_at(&link).version.unwrap(), "1.1");
    assert_eq!(gallery::file(&link, Some(1)).send().unwrap(), first);
    assert!(refusal(ann.upload(&pack(LAKE, POND)).send()).contains("newer version of this pack: 1.1"));
}

#[test]
fn two_authors_packs_of_one_name_are_two_packs() {
    let server = open_server();
    let (ann, bo) = (player(&server), player(&server));
    let bare = |level| Upload::published("lake", &zip(&[("pond.lua", level)]), None);
    let (hers, his) = (ann.put(&bare(POND)), bo.put(&bare(POND)));
    assert_ne!(manifest_at(&hers).uid.unwrap(), manifest_at(&his).uid.unwrap());
    assert_eq!((ann.put(&bare(DEEPER)), card(&his).version), (hers, 1));
}

#[test]
fn a_remix_names_its_original_and_cannot_replace_it() {
    let server = open_server();
    let (ann, bo) = (player(&server), player(&server));
    let original = ann.put(&pack(LAKE, POND));
    let files = zip(&[("pack.ron", &format!("(\n{}\n)", LAKE.replace("Ann", "Bo"))), ("pond.lua", DEEPER)]);
    let remix = bo.put(&Upload::published("lake", &files, Some(original.id.clone())));
    assert_ne!(manifest_at(&remix).uid, manifest_at(&original).uid);

    ann.take_down(&original.id).send().unwrap();
    assert_eq!(bo.put(&pack(&LAKE.replace("Ann", "Bo"), POND)), remix);
    let named = card(&remix).about.remix_of.unwrap();
    assert_eq!((named.id, named.name.english(), named.author.unwrap()), (original.id, "Lake", "Ann".into()));
}

#[test]
fn packs_are_browsed_by_age_and_by_plays_and_found_in_both_languages() {
    let server = open_server();
    let ann = player(&server);
    let frost =
        "uid: \"1\",\nname: (en: \"First Frost\", zh: \"初霜连连看\"),\ndescription: \"Cold, crème tiles\",";
    let links = [frost, "uid: \"2\",\nname: \"Frog pond 2048\",\nauthor: \"李雷\","]
        .map(|keys| ann.put(&pack(keys, POND)));
    let (both, first, second) = (["Frog pond 2048", "First Frost"], ["First Frost"], ["Frog pond 2048"]);
    for (search, expected) in [("", &both[..]), ("FRO", &both), ("frost cold", &first), ("CRÈME", &first)]
        .into_iter()
        .chain(["霜", "连连看", "初霜 first"].map(|search| (search, &first[..])))
        .chain(["李雷", "2048", "\"pond\" *"].map(|search| (search, &second[..])))
        .chain(["frost pond", "看连", "%", "frog OR frost"].map(|search| (search, &both[..0])))
    {
        assert_eq!(found(&server, search), expected, "{search}");
    }
    for _ in 0..3 {
        gallery::file(&links[0], None).send().unwrap();
    }
    assert_eq!(
        listed(&server, Browsing { sort: Sorting::Played, ..Browsing::default() }),
        ["First Frost", "Frog pond 2048"]
    );
    assert_eq!(card(&links[0]).plays, 1, "one address is one play");
}

#[test]
fn pages_hold_every_pack_once() {
    let folder = tempfile::tempdir().unwrap();
    crate::FilledGallery::new(folder.path(), PAGE_CARDS as u32 + 3).unwrap();
    let store = Store::open(folder.path()).unwrap();
    for (sort, search) in [(Sorting::New, ""), (Sorting::Played, ""), (Sorting::New, "auth")] {
        let pages = [0, 1].map(|page| store.browse(&Browsing { sort, search: search.into(), page }).unwrap());
        let ids: std::collections::HashSet<_> =
            pages.iter().flat_map(|page| &page.cards).map(|card| &card.id).collect();
        assert_eq!((ids.len(), pages[0].has_more, pages[1].has_more), (PAGE_CARDS + 3, true, false));
    }
}

#[test]
fn a_reported_pack_is_hidden_shown_again_and_removed_by_the_operator() {
    let server = open_server();
    let (ann, bo, store) = (player(&server), player(&server), operator(&server));
    let link = ann.put(&pack(LAKE, POND));
    let row = server.url().short_link(&bo.score(&link, &played_out(start(POND), 9), "Bo").unwrap().replay);
    for reason in ["dull", "rude\x1b[2J"] {
        bo.report(&link.id, reason).send().unwrap();
    }
    assert_eq!(store.queue(Queue::ToDecide).unwrap()[0].reports, ["rude\u{fffd}[2J"]);

    store.hide(&link.id).unwrap();
    assert_eq!(ann.upload(&pack(LAKE, DEEPER)).send().unwrap().listing, Listing::Hidden);
    assert!(found(&server, "").is_empty() && found(&server, "lake").is_empty());
    for address in [link.part("file"), link.part("scores"), link.part("picture.png"), row.part("file")] {
        assert_eq!(get(address).status, 404);
    }

    store.approve(&link.id).unwrap();
    assert_eq!((found(&server, "lake"), table(&link).rows.len()), (vec!["Lake".into()], 1));
    assert!(store.queue(Queue::ToDecide).unwrap().is_empty());
    store.hide(&row.id).unwrap();
    assert!(table(&link).rows.is_empty());
    store.remove(&link.id).unwrap();
    ann.put(&pack("name: \"Sea\",", POND));
    assert_eq!((found(&server, "lake").len(), store.queue(Queue::Everything).unwrap().len()), (0, 1));
}

#[test]
fn a_cover_shows_the_theme_that_came_with_a_pack_or_a_level() {
    const FACE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9H0z' fill='#0000ff'/></svg>";
    let (server, level) = (open_server(), "return { layout = '1 1 2 2', theme = 'sky' }");
    let is_blue = |link: Link| {
        let png = gallery::picture(&link, 1).send().unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == [0, 0, 255])
    };
    let publish = |files: &[_]| player(&server).put(&Upload::published("lake", &zip(files), None));
    assert!(is_blue(publish(&[("pond.lua", level), ("themes/sky/1.svg", FACE)])));
    assert!(!is_blue(publish(&[("pond.lua", POND), ("themes/sky/1.svg", FACE)])));

    let files = Files::in_memory(String::new(), [("1.svg".to_owned(), FACE)]);
    let game = record(&start(level)).carrying(Some(crate::outgoing::of_theme("sky", &files)));
    assert!(is_blue(player(&server).put(&Upload::level(&game))));
}

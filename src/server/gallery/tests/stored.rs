//! The database as a stored format: restarts, backups, and the files of other releases.

use super::*;
use crate::server::back_up;

#[test]
fn a_backup_of_a_running_server_serves_all_that_it_had() {
    let (mut server, folder) = (open_server(), tempfile::tempdir().unwrap());
    let ann = player(&server);
    let link = ann.put(&pack("name: \"Lake\",", POND));
    ann.score(&link, &played_out(start(POND), 9), "Ann").unwrap();
    let backup = folder.path().join("new/backup");
    assert_eq!(back_up(server.data(), &backup).unwrap(), ["gallery.sqlite", "rooms.sqlite"]);
    assert!(back_up(server.data(), &backup).unwrap_err().message.contains("there already"));
    assert!(back_up(folder.path(), &backup).unwrap_err().message.contains("no server"));

    server.restart();
    let restored = TestServer::with(|config| config.data = backup);
    for server in [server, restored] {
        let (link, ann) =
            (server.url().short_link(&link.id), Signer { server: server.url(), keys: ann.keys.clone() });
        assert_eq!(found(&server, "lake"), ["Lake"]);
        assert_eq!(names(&table(&link)), ["Ann"]);
        ann.take_down(&link.id).send().unwrap();
    }
}

/// A server wrote this file, and it is never written again.
#[test]
fn a_database_of_version_1_opens_whole() {
    let server = TestServer::with(|config| {
        std::fs::create_dir_all(&config.data).unwrap();
        std::fs::copy("tests/data/server_1/gallery.sqlite", config.data.join("gallery.sqlite")).unwrap();
    });
    let home = crate::content::Home::at("tests/data/server_1/home");
    let ann = Signer { server: server.url(), keys: crate::library::keys::existing(&home).unwrap() };
    let own = ann.mine(0).send().unwrap().cards;
    let told: Vec<_> = own.iter().map(|card| card.status(crate::text::Language::English)).collect();
    assert_eq!(told, ["Score", "Level, unlisted", "Pack, in the gallery"]);
    assert_eq!(found(&server, "湖"), ["Lake"]);

    let lake = server.url().short_link(&own[2].id);
    assert!(gallery::file(&lake, Some(1)).send().unwrap().starts_with(b"PK") && own[2].version == 2);
    let rows = gallery::standings(&board(&lake), &RowQuery::default(), &ann.keys).send().unwrap().rows;
    assert_eq!(
        (&rows[0].name[..], rows[0].mistakes.as_ref().unwrap()[0].to_string()),
        ("Ann", "a ≠ b".into())
    );
    let level = "return { api = 2, layout = '1 1 2 2', faces = { 'a', 'b' } }\n";
    assert_eq!(ann.score(&lake, &played_out(start(level), 9000), "Bo").unwrap().place, 2);
}

#[test]
fn a_database_of_a_later_release_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = rusqlite::Connection::open(folder.path().join("gallery.sqlite")).unwrap();
    file.pragma_update(None, "user_version", 99).unwrap();
    assert!(Store::open(folder.path()).err().unwrap().message.contains("needs a newer Lianlian"));
}

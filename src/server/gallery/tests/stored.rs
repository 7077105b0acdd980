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

#[test]
fn a_database_of_a_later_release_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = rusqlite::Connection::open(folder.path().join("gallery.sqlite")).unwrap();
    file.pragma_update(None, "user_version", 99).unwrap();
    assert!(Store::open(folder.path()).err().unwrap().message.contains("needs a newer Lianlian"));
}

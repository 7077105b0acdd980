//! The limits of size, rate and storage.

use super::*;
use crate::server::gallery::rates::UploadLimits;
use crate::wire::gallery::{GALLERY_PATH, MAX_UPLOAD_BYTES, Order};

fn limited(limits: UploadLimits) -> TestServer {
    TestServer::with(|config| config.gallery.limits = Some(limits))
}

/// A level with a comment of about `bytes` that cannot be packed into much less.
fn bulky(bytes: usize) -> Upload {
    let noise: String = (0..bytes / 16).map(|_| format!("{:016x}", crate::host::random())).collect();
    Upload::level(&record(&start(&format!("{POND} -- {noise}"))))
}

#[test]
fn an_upload_past_the_limit_is_refused_by_both_ends() {
    let server = open_server();
    let (ann, file) = (player(&server), vec![0; MAX_UPLOAD_BYTES + 1]);
    assert!(refusal(ann.upload(&Upload::pack("a", &file)).send()).contains("limit of 8 MiB"));
    let request = Request::post(server.url().at(GALLERY_PATH), Order::ShareReplay.signed(&ann.keys, &file));
    assert_eq!(request.send().unwrap().status, 413);
}

#[test]
fn a_small_zip_cannot_unpack_past_the_limit() {
    let (server, spaces) = (open_server(), " ".repeat(17 << 20));
    let files = zip(&[("pond.lua", POND), ("README.txt", &spaces), ("NOTICE.txt", &spaces)]);
    assert!(refusal(player(&server).upload(&Upload::pack("a", &files)).send()).contains("limit of 32 MiB"));
}

#[test]
fn one_address_has_a_rate_for_uploads_packs_and_bytes_and_can_still_read_and_take_down() {
    let server = limited(UploadLimits { uploads: 2, ..UploadLimits::default() });
    let (ann, bo) = (player(&server), player(&server));
    let links = [ann.put(&bulky(16)), bo.put(&bulky(16))];
    assert!(refusal(bo.upload(&bulky(16)).send()).contains("limit of 2 uploads an hour"));
    assert!(gallery::file(&links[1], None).send().is_ok() && ann.take_down(&links[0].id).send().is_ok());

    let server = limited(UploadLimits { packs: 1, mebibytes: 1, ..UploadLimits::default() });
    let ann = player(&server);
    ann.put(&pack("", POND));
    assert!(refusal(ann.upload(&pack("", POND)).send()).contains("limit of 1 packs an hour"));
    ann.put(&bulky(600_000));
    assert!(refusal(ann.upload(&bulky(600_000)).send()).contains("limit of 1 MiB an hour"));
}

#[test]
fn a_full_server_adds_nothing_and_has_room_again_after_a_take_down() {
    let server = TestServer::with(|config| config.gallery.most_bytes = 1 << 20);
    let ann = player(&server);
    let first = ann.put(&bulky(900_000));
    assert!(refusal(ann.upload(&bulky(900_000)).send()).contains("storage is at its limit of 1 MiB"));
    assert_eq!(ann.mine(0).send().unwrap().cards.len(), 1);
    ann.take_down(&first.id).send().unwrap();
    ann.put(&bulky(900_000));
}

#[test]
fn a_body_that_is_no_order_is_rejected() {
    let server = open_server();
    for body in [&b""[..], b"[]\n{}\n", b"[[\"a\",\"b\"]]\n{\"order\":\"mine\",\"page\":0}\n", b"\xff\xfe"] {
        assert_eq!(Request::post(server.url().at(GALLERY_PATH), body.into()).send().unwrap().status, 400);
    }
}

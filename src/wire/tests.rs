//! Links, and what every version must spell alike.

use super::*;

const ROOM: &str = "https://example.org:8443/games/r/23456789abcdefgh";

#[test]
fn a_link_is_found_as_people_pass_it_on() {
    let forms = [
        ROOM.to_owned(),
        format!("  {ROOM}/\r\n"),
        format!("Come and play: {ROOM}. See http://example.org too"),
        format!("来玩{ROOM}吧"),
        format!("<{ROOM}?from=chat>"),
        format!("[a game]({ROOM})"),
        format!("https://pages.example/site/#link={ROOM}"),
        format!("https://pages.example/#link={}", ROOM.replace('/', "%2F").replace(':', "%3A")),
        ROOM.replace("https", "HTTPS").replace("abcdefgh", "ABCDEFGH"),
    ];
    for form in forms {
        assert_eq!(Link::find(&form).map(|link| link.to_string()).as_deref(), Some(ROOM), "{form}");
    }
    for other in [
        &ROOM[..ROOM.len() - 1],
        "https://example.org/",
        "ftp://example.org/r/23456789abcdefgh",
        "http:///r/23456789abcdefgh",
    ] {
        assert_eq!(Link::find(other), None, "{other}");
    }
    assert_eq!(Link::find(ROOM).unwrap().socket(), format!("wss{}/socket?version={VERSION}", &ROOM[5..]));
}

#[test]
fn a_server_is_named_by_a_whole_address() {
    assert_eq!(ServerUrl::parse(" http://[::1]:80/a/ ").unwrap().at("b"), "http://[::1]:80/a/b");
    for bad in
        ["", "example.org", "http://", "http://a b", "http://user@host", "javascript:alert(1)", "http://好"]
    {
        assert!(ServerUrl::parse(bad).unwrap_err().message.contains("not the address of a server"), "{bad}");
    }
}

#[test]
fn a_client_of_any_version_can_read_that_it_must_update() {
    let frame =
        Codec::default().write(vec![ToClient::Rejected(Rejection::check_version(VERSION - 1).unwrap_err())]);
    assert_eq!(frame, r#"[{"message":{"Rejected":"OldClient"}}]"#);
    assert_eq!(
        serde_json::to_string(&Rejection::check_version(VERSION + 1).unwrap_err()).unwrap(),
        r#""OldServer""#
    );
}

#[test]
fn a_token_never_shows_in_a_log() {
    let hello = Hello { name: String::new(), token: Token::random(), wish: Wish::Play };
    assert!(!format!("{hello:?}").contains(hello.token.revealed()));
    assert_ne!(Token::random(), hello.token);
}

#[test]
fn a_link_that_is_typed_for_a_server_names_its_server() {
    assert_eq!(ServerUrl::typed(ROOM).unwrap(), Link::find(ROOM).unwrap().server);
}

#[test]
fn only_this_machines_own_addresses_are_loopback() {
    let is_loopback = |address| ServerUrl::typed(address).unwrap().is_loopback();
    assert_eq!(["127.0.0.1:8737", "LocalHost", "http://[::1]", "[::1]:80/a"].map(is_loopback), [true; 4]);
    assert_eq!(
        ["192.168.1.2:8737", "localhost.example.org", "example.org/localhost"].map(is_loopback),
        [false; 3]
    );
}

#[test]
fn a_link_that_is_found_in_a_mutant_is_found_again_as_it_is_written() {
    let (mut rng, mut found) = (crate::rules::Rng::for_search(1), 0);
    for text in [format!("Come! {ROOM}."), format!("https://a.example/#link={}", ROOM.replace('/', "%2F"))] {
        for _ in 0..2000 {
            let mutant = crate::referee::fixtures::mutate(&text, &mut rng);
            ServerUrl::typed(&mutant).ok().inspect(|server| _ = server.is_loopback());
            // Finding a link decodes it, so one that still has an escape would be decoded twice.
            if let Some(link) = Link::find(&mutant).filter(|link| !link.to_string().contains('%')) {
                assert_eq!(Link::find(&link.to_string()), Some(link), "{mutant}");
                found += 1;
            }
        }
    }
    assert!((400..3600).contains(&found), "{found}");
}

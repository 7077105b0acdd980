//! Seeded mutations of what is uploaded. The server refuses or takes each, and goes on.

use super::*;
use crate::referee::fixtures::{mutate, mutate_bytes};
use crate::rules::Rng;
use crate::wire::gallery::{GALLERY_PATH, Order};

#[test]
fn no_mutant_of_an_order_or_its_file_makes_the_server_fail() {
    let (server, mut rng) = (open_server(), Rng::for_search(1));
    let ann = player(&server);
    let link = ann.put(&pack("name: \"Lake\",", POND));
    let themed = std::fs::read_to_string("tests/data/corpus/api3_theme.ron").unwrap();
    let won = played_out(start(POND), 9).to_ron();
    let enter = Order::Enter {
        subject: board(&link).subject,
        name: "Bo".into(),
        assisted: false,
        mistakes: Vec::new(),
    };
    let (mut taken, mut refused) = (0, 0);
    for _ in 0..25 {
        let zipped =
            zip(&[("pack.ron", &mutate("(name: \"Sea\", version: \"1\")", &mut rng)), ("pond.lua", POND)]);
        for (order, file) in [
            (Order::ShareReplay, mutate(&themed, &mut rng).into()),
            (Order::SharePack { stem: mutate("sea", &mut rng) }, mutate_bytes(&zipped, &mut rng)),
            (Order::Publish { stem: mutate("sea", &mut rng), remix_of: Some(link.id.clone()) }, zipped),
            (enter.clone(), mutate(&won, &mut rng).into()),
            (Order::Report { id: link.id.clone(), reason: mutate("spam", &mut rng) }, Vec::new()),
            (Order::Mine { page: 0 }, Vec::new()),
        ] {
            let mutant = mutate(&serde_json::to_string(&order).unwrap(), &mut rng);
            let order = serde_json::from_str(&mutant).unwrap_or(order);
            let body = order.signed(&ann.keys, &file);
            for body in [mutate_bytes(&body, &mut rng), body] {
                match Request::post(server.url().at(GALLERY_PATH), body).send().unwrap().status {
                    200..300 => taken += 1,
                    400..500 => refused += 1,
                    status => panic!("{status} for {order:?}"),
                }
            }
        }
    }
    assert!(taken > 40 && refused > 150, "{taken} were taken, and {refused} refused");
    assert_eq!(found(&server, "lake"), ["Lake"]);
}

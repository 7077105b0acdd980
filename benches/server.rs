//! What rooms cost a server, on loopback: `cargo bench --bench server -- [BASELINE.js]`.
//!
//! `BASELINE.js` is run with Node.js and the number of rooms. It plays the same moves on another server, and prints
//! `{"moves_a_second": …, "kb_a_room": …}`.

#[cfg(target_os = "linux")]
mod samples;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/suite/serving.rs"]
mod serving;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/suite/support.rs"]
mod support;

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark reads /proc, so it runs only on Linux.");
}

#[cfg(target_os = "linux")]
fn main() {
    let baseline = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let work =
        async { tokio::time::timeout(std::time::Duration::from_secs(900), linux::measure(baseline)).await };
    runtime.block_on(work).expect("the benchmark ends in time");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::{Duration, Instant};

    use futures_util::future::{join, join_all};
    use futures_util::{SinkExt, StreamExt};
    use serde_json::{Value, json};
    use tokio::net::TcpStream;
    use tokio_tungstenite::tungstenite::Message;
    use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
    use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

    use crate::samples::median;
    use crate::serving::{Running, Served};
    use crate::support::Sandbox;

    const ROOMS: usize = 500;
    const ROUNDS: usize = 3;
    /// Twenty moves of four in a row that win nothing.
    const COLUMNS: [usize; 20] = [1, 2, 1, 2, 1, 2, 2, 1, 2, 1, 2, 1, 3, 4, 3, 4, 3, 4, 4, 3];
    /// The time between two moves of a room, where delay is measured.
    const PACE: Duration = Duration::from_millis(250);
    const RUNAWAY: &str = "return { api = 2, game = 'board', players = 2, rows = 6, cols = 7,
        moves = function() return { { to = { 6, 1 } } } end, play = function() while true do end end }";
    const SLOW_LEVEL: &str = "return { on_start = function() for _ = 1, 2e7 do end end,
        on_match = function() for _ = 1, 4e5 do end end }";

    /// The game on the README's first screen.
    fn four_in_a_row() -> &'static str {
        include_str!("../README.md").split("```lua").nth(1).unwrap().split("```").next().unwrap()
    }

    type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

    struct Room([Socket; 2]);

    async fn hear(socket: &mut Socket, word: &str) {
        while !socket.next().await.unwrap().unwrap().to_text().unwrap().contains(word) {}
    }

    impl Room {
        async fn open(server: &Served, source: &str) -> Self {
            let room = json!({ "scripts": { "level": { "id": "four", "source": source } }, "terms": { "options": {} } });
            let request =
                ureq::post(format!("{}/api/rooms?version=1", server.url)).config().proxy(None).build();
            let made = request.send(room.to_string()).unwrap().body_mut().read_to_string().unwrap();
            let id = serde_json::from_str::<Value>(&made).unwrap()["id"].take();
            let url = format!("ws://{}/r/{}/socket?version=1", server.address(), id.as_str().unwrap());
            let sit = async |letter: &str, word| {
                let config = WebSocketConfig::default().read_buffer_size(4096);
                let (mut socket, _) =
                    tokio_tungstenite::connect_async_with_config(&url, Some(config), true).await.unwrap();
                let hello = json!({ "name": letter, "token": letter.repeat(32), "wish": "Play" });
                socket.send(Message::text(hello.to_string())).await.unwrap();
                hear(&mut socket, word).await;
                socket
            };
            let mut sockets = [sit("a", "Lobby").await, sit("b", "Opened").await];
            hear(&mut sockets[0], "Opened").await;
            Self(sockets)
        }

        async fn send_move(&mut self, number: usize) {
            let col = COLUMNS[number];
            let row = 6 - COLUMNS[..number].iter().filter(|&&earlier| earlier == col).count();
            let play = json!({ "number": number, "request": { "Act": { "Place": [row, col] } } });
            let asking = json!({ "Asking": { "id": number, "game": 1, "ask": { "Play": play } } });
            self.0[number % 2].send(Message::text(asking.to_string())).await.unwrap();
        }

        /// Returns how long it took for both players to see the move.
        async fn play(&mut self, number: usize) -> Duration {
            let began = Instant::now();
            self.send_move(number).await;
            for socket in &mut self.0 {
                hear(socket, "Changed").await;
            }
            began.elapsed()
        }
    }

    async fn open_rooms(server: &Served, source: &str, count: usize) -> Vec<Room> {
        let mut rooms = Vec::new();
        for _ in 0..count {
            rooms.push(Room::open(server, source).await);
        }
        rooms
    }

    /// The server's processor seconds, and its resident KiB.
    fn usage(server: &Served) -> (f64, f64) {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.program.child.id())).unwrap();
        let field = |number: usize| stat.split(' ').nth(number - 1).unwrap().parse::<f64>().unwrap();
        ((field(14) + field(15)) / 100.0, field(24) * 4.0)
    }

    /// Moves a processor second, and KiB a room, with every room playing as fast as it can.
    async fn cost(count: usize) -> [f64; 2] {
        let sandbox = Sandbox::new();
        let server = Served::start(&sandbox, &["--no-rate-limits"]);
        let idle = usage(&server);
        let mut rooms = open_rooms(&server, four_in_a_row(), count).await;
        let before = usage(&server);
        join_all(rooms.iter_mut().map(async |room| {
            for number in 0..COLUMNS.len() {
                room.play(number).await;
            }
        }))
        .await;
        let after = usage(&server);
        [(count * COLUMNS.len()) as f64 / (after.0 - before.0), (after.1 - idle.1) / count as f64]
    }

    fn baseline_cost(script: &str) -> [f64; 2] {
        let printed =
            std::process::Command::new("node").args([script, &ROOMS.to_string()]).output().unwrap().stdout;
        let figures: Value = serde_json::from_slice(&printed).unwrap();
        ["moves_a_second", "kb_a_room"].map(|name| figures[name].as_f64().unwrap())
    }

    #[derive(Clone, Copy, PartialEq)]
    enum Trouble {
        None,
        /// Ten of the rooms run away at once, and each that is stopped is followed by another.
        Runaways,
        /// The server checks a pack whose scripts are slow.
        Upload,
    }

    /// The 99th percentile of a move's delay, in milliseconds.
    async fn delay(trouble: Trouble) -> f64 {
        const IN_TURN: usize = 4;
        let runaways = if trouble == Trouble::Runaways { 10 } else { 0 };
        let sandbox = Sandbox::new();
        let server = Served::start(&sandbox, &["--no-rate-limits"]);
        let mut rooms = open_rooms(&server, four_in_a_row(), ROOMS - runaways).await;
        let mut wild = open_rooms(&server, RUNAWAY, runaways * IN_TURN).await;
        sandbox.write("slow.lua", SLOW_LEVEL);
        let publish =
            || Running::start(&mut sandbox.command(&["publish", "slow.lua", "--server", &server.url]));
        let mut upload = (trouble == Trouble::Upload).then(publish);
        let (began, count) = (tokio::time::Instant::now(), rooms.len() as u32);
        let playing = join_all((0..).zip(&mut rooms).map(async |(index, room)| {
            let mut delays = Vec::new();
            for number in 0..COLUMNS.len() {
                tokio::time::sleep_until(began + PACE * number as u32 + PACE * index / count).await;
                delays.push(room.play(number).await);
            }
            delays
        }));
        let running_away = join_all(wild.chunks_mut(IN_TURN).map(async |rooms| {
            for room in rooms {
                room.send_move(0).await;
                hear(&mut room.0[0], "Stopped").await;
            }
        }));
        let lasting = tokio::time::timeout(PACE * COLUMNS.len() as u32, running_away);
        let mut delays = join(playing, lasting).await.0.concat();
        assert!(
            upload.as_mut().is_none_or(|it| it.child.try_wait().unwrap().is_none()),
            "the check ended early"
        );
        delays.sort();
        delays[delays.len() * 99 / 100].as_secs_f64() * 1000.0
    }

    pub async fn measure(baseline: Option<String>) {
        let (mut ours, mut theirs, mut delays) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            ours.push(cost(ROOMS).await);
            theirs.extend(baseline.as_deref().map(baseline_cost));
        }
        for (index, what) in ["moves a processor second", "KiB a room"].into_iter().enumerate() {
            let middle = |samples: &[[f64; 2]]| median(samples.iter().map(|sample| sample[index]));
            print!("{ROOMS} rooms, {what}: {:.0}", middle(&ours));
            if !theirs.is_empty() {
                print!(", baseline {:.0}, ratio {:.2}", middle(&theirs), middle(&ours) / middle(&theirs));
            }
            println!();
        }
        for _ in 0..ROUNDS {
            delays.push([
                delay(Trouble::None).await,
                delay(Trouble::Runaways).await,
                delay(Trouble::Upload).await,
            ]);
        }
        let [calm, wild, checking] = [0, 1, 2].map(|index| median(delays.iter().map(|pair| pair[index])));
        println!("99th percentile of delay: {calm:.2} ms");
        for (what, delay) in [("with ten runaways", wild), ("while an upload is checked", checking)] {
            println!("  {what}: {delay:.2} ms, ratio {:.2}", delay / calm);
        }
        let [moves, memory] = cost(10 * ROOMS).await;
        println!(
            "{} rooms and {} sockets: {moves:.0} moves a processor second, {memory:.0} KiB a room",
            10 * ROOMS,
            20 * ROOMS
        );
    }
}

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::*;
use crate::export::film::{Film, Pace};

const NAME: &str = r#"</script></title><!-- "it's" <img src=x onerror=window.ran=1> {{script}} &amp;"#;

/// A hint, a match, its undo, a shuffle, and two matches, the last of which loses.
fn awkward_game() -> Replay {
    let source = format!(
        "return {{ name = [[{NAME}]], rows = 2, cols = 4, tiles = 2, time_limit = 60, gravity = 'down',
           on_match = function(game) if game:score() >= 200 then game:lose([[{NAME}]]) end end }}"
    );
    recorded(level(&source), Millis(700), |referee, count| match count {
        0 => first_match(referee)?.as_hint(),
        2 => Some(Action::Undo),
        3 => Some(Action::Shuffle),
        _ => first_match(referee),
    })
}

#[test]
fn a_levels_words_stay_text_and_the_page_needs_nothing_else() {
    let page = String::from_utf8(exported(&awkward_game(), "game.html")).unwrap();
    assert!(page.contains("<h1>&#60;/script&#62;&#60;/title&#62;&#60;!-- &#34;it&#39;s&#34;"));
    assert_eq!(
        ["</script>", "<!--", "<img", "http:", "https:"].map(|text| page.matches(text).count()),
        [2, 0, 1, 0, 0]
    );
    assert!(!page.contains("export."), "a message is missing");
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
}

/// Opens the replay's page with `drive.js` added, and returns what that reports.
fn driven(replay: &Replay) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("game.html");
    let driver = format!("<script>{}</script>", include_str!("drive.js"));
    fs::write(&page, [exported(replay, "game.html"), driver.into_bytes()].concat()).unwrap();
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --enable-logging=stderr --window-size=1400,1100";
    let mut browser = Command::new("chromium")
        .args(flags.split(' '))
        .args(is_root(&page).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(&page)
        .stderr(Stdio::piped())
        .spawn()
        .expect("chromium is on the PATH");
    let (log, (sender, reports)) = (BufReader::new(browser.stderr.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        let report = |line: String| Some(line.split("@@").nth(1)?.to_owned());
        sender.send(log.lines().map_while(Result::ok).find_map(report))
    });
    let report = reports.recv_timeout(Duration::from_secs(120));
    browser.kill().and_then(|()| browser.wait()).unwrap();
    let report: Value = serde_json::from_str(&report.unwrap().expect("the page reports")).unwrap();
    assert_eq!(report["error"], Value::Null);
    report
}

/// Chromium will not start as root with its sandbox on.
#[cfg_attr(not(unix), expect(unused_variables))]
fn is_root(own_file: &Path) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::uid(&own_file.metadata().unwrap()) == 0,
        _ => false,
    }
}

fn assert_plays(replay: &Replay, report: &Value) {
    let last = replay.actions.len();
    assert_eq!(
        report["places"],
        json!({ "first": 0, "on": 2, "back": 1, "key": 2, "dragged": last, "played": last })
    );
    assert_eq!(report["heldStill"], true);
    assert!(report["pictures"].as_u64().unwrap() > 2, "{}", report["pictures"]);

    let look = look();
    let recording = Recording::new(replay, &look).unwrap();
    let film = Film::new(
        &recording,
        2.0,
        &Pace { shortest_gap: 1.0, longest_gap: 1.0, longest_film: 99.0, step: 1.0 },
    );
    let png = BASE64_STANDARD.decode(report["afterOneStep"].as_str().unwrap()).unwrap();
    let seen = image::load_from_memory(&png).unwrap().into_rgb8().into_raw();
    let [before, off, after] =
        [0, 1, 2].map(|beat| difference(&seen, &painted(film.size, &film.still(beat))));
    assert!(off < 1.5 && off < before && off < after, "{before} {off} {after}");
}

#[test]
#[ignore = "needs Chromium"]
fn desktop_the_page_plays_a_modded_link_game() {
    let replay = awkward_game();
    let report = driven(&replay);
    assert_plays(&replay, &report);
    assert_eq!(report["marks"], json!([["Hint · 0:00", 1], ["Undo · 0:02", 3], ["Shuffle · 0:02", 4]]));
    assert_eq!(report["words"], json!([format!("{NAME} · Lianlian"), NAME, NAME]));
    assert_eq!(report["ran"], Value::Null);
    assert_eq!(
        report["controls"],
        json!({ "spaceIsLeftToButton": true, "tabStops": 1, "nearestMark": 1, "notices": 2, "hidden": [] })
    );
    assert_eq!(report["boxedCode"], report["code"]);
    assert_eq!(Replay::from_text(report["code"].as_str().unwrap()).unwrap().0.to_ron(), replay.to_ron());
}

#[test]
#[ignore = "needs Chromium"]
fn desktop_the_page_plays_gomoku() {
    let replay = five_in_a_row();
    let report = driven(&replay);
    assert_plays(&replay, &report);
    assert_eq!(report["words"][2], "Black wins");
}

//! Entering games, and what the server refuses to take for a score.

use super::*;
use crate::content::Home;
use crate::library::daily;
use crate::referee::fixtures::pair;
use crate::remote::score_sheet::ScoreSheet;
use crate::text::Language;
use crate::wire::gallery::Subject;

fn csv(link: &Link, keys: &[Key]) -> String {
    let mut sheet = ScoreSheet::new(board(link), keys.into());
    while let Some(call) = sheet.next_call() {
        sheet.add(call.send().unwrap());
    }
    sheet.to_csv(Language::English)
}

#[test]
fn a_table_ranks_what_the_server_has_played_and_keeps_assisted_games_apart() {
    let server = open_server();
    let link = player(&server).share_level(POND);
    let (mut hinted, mut given_up) = (start(POND), start(POND));
    hinted.apply(Millis(1), pair(1, 1, 1, 2).as_hint().unwrap()).unwrap();
    given_up.apply(Millis(1), Action::Resign).unwrap();
    let games = [
        ("slow", played_out(start(POND), 900)),
        ("lost", record(&given_up)),
        ("hinted", played_out(hinted, 1)),
        ("quick", played_out(start_on(Script::inline("renamed", POND).into(), 77), 400)),
    ];
    let places =
        games.each_ref().map(|(name, replay)| player(&server).score(&link, replay, name).unwrap().place);
    assert_eq!(places, [1, 2, 1, 1]);
    let told =
        player(&server).enter(&board(&link), &played_out(start(POND), 5), "told", true).send().unwrap();

    let standings = table(&link);
    assert_eq!(names(&standings), ["quick", "slow", "lost"]);
    assert_eq!((standings.rows[0].score, standings.rows[0].time_ms), (200, Millis(800)));
    let assisted =
        gallery::standings(&board(&link), &RowQuery { assisted: true, ..RowQuery::default() }, &[]);
    assert_eq!(names(&assisted.send().unwrap()), ["hinted", "told"]);
    let replay_of = |id| {
        let file = gallery::file(&server.url().short_link(id), None).send().unwrap();
        Replay::parse(str::from_utf8(&file).unwrap()).unwrap().check().unwrap()
    };
    assert_eq!(replay_of(&standings.rows[1].replay).state.now, Millis(1800));
    assert!(replay_of(&told.replay).assisted);
}

#[test]
fn a_score_cannot_be_typed_in_or_earned_under_edited_rules() {
    let server = open_server();
    let (bo, dealt) = (player(&server), "return { rows = 2, cols = 2, tiles = 1 }");
    let link = player(&server).share_level(dealt);
    let honest = played_out(start(dealt), 900);
    let edited = |edit: fn(&mut Replay)| {
        let mut replay = honest.clone();
        edit(&mut replay);
        replay
    };
    let generous =
        "return { rows = 2, cols = 2, tiles = 1, on_match = function(game) game:add_score(999) end }";
    let mut disguised = played_out(start(generous), 900);
    disguised.bundle = honest.bundle.clone();
    let modifier =
        Script::inline("more", "return { modifier = 'more', on_win = function(game) game:add_score(9) end }");
    let modified = start_on(Bundle::new(honest.bundle.level.clone(), vec![modifier]), 1);
    for (replay, cause) in [
        (edited(|replay| replay.result.score = 9000), "the score is 200"),
        (edited(|replay| replay.actions[0].at = Millis(1)), "differs from the record"),
        (edited(|replay| replay.dealer = 0), "cannot deal this board again"),
        (played_out(start(generous), 900), "not played under the rules of this link"),
        (played_out(modified, 900), "not played under the rules of this link"),
        (disguised, "differs from the record"),
        (record(&start(dealt)), "Only a game that is over"),
    ] {
        let told = refusal(bo.score(&link, &replay, "Bo"));
        assert!(told.contains(cause), "{told}");
    }
    for name in [" \n", &"名".repeat(81)] {
        assert!(refusal(bo.score(&link, &honest, name)).contains("1 to 80 characters"));
    }
    assert!(table(&link).tables.is_empty());

    let five = "return { game = 'gomoku', on_start = function(game) game:win('black') end }";
    assert!(refusal(bo.score(&bo.share_level(five), &record(&start(five)), "Bo")).contains("game for one"));
}

#[test]
fn a_game_is_entered_once_and_by_nobody_else() {
    let server = open_server();
    let (ann, bo, game) = (player(&server), player(&server), played_out(start(POND), 9));
    let link = ann.share_level(POND);
    let row = server.url().short_link(&bo.score(&link, &game, "Bo").unwrap().replay);
    assert_eq!(bo.score(&link, &game, "Bo").unwrap().replay, row.id);
    assert!(refusal(player(&server).score(&link, &game, "Cy")).contains("Somebody else"));

    let raced = player(&server).score(&row, &played_out(start(POND), 8), "Cy").unwrap();
    assert_eq!(names(&table(&link)), ["Cy", "Bo"], "a row's link stands for its table");
    bo.take_down(&row.id).send().unwrap();
    assert!(bo.take_down(&raced.replay).send().is_err());
    ann.take_down(&raced.replay).send().unwrap();
    assert!(table(&link).rows.is_empty());
}

#[test]
fn each_level_version_and_choice_of_options_has_its_own_table() {
    let server = open_server();
    let ann = player(&server);
    let sized = "return { api = 2, name = 'Sized', layout = '1 1', options = {
        { id = 'size', name = 'Size', choices = { { id = 's', name = 'Small' }, { id = 'l', name = 'Large' } } } },
        setup = function(level, chosen) if chosen.size == 'l' then level.layout = '1 1 2 2' end end }";
    let publish =
        |pond| ann.put(&Upload::published("lake", &zip(&[("a.lua", pond), ("b.lua", sized)]), None));
    let link = publish(POND);
    let large = Bundle { options: [("size".into(), "l".into())].into(), ..Script::inline("b", sized).into() };
    for game in [start(POND), start(sized), start_on(large, 1)] {
        ann.score(&link, &played_out(game, 9), "Ann").unwrap();
    }
    let deeper = "return { name = 'Pond', layout = '1 1 2 2 3 3' }";
    publish(deeper);
    for game in [start(deeper), start(POND)] {
        ann.score(&link, &played_out(game, 8), "Ann").unwrap();
    }
    let titles: Vec<_> = table(&link).tables.iter().map(|table| table.title(Language::English)).collect();
    assert_eq!(titles, ["Pond", "Sized · Small", "Sized · Large", "Pond · until version 1"]);
    assert_eq!(csv(&link, &[]).lines().count(), 6);
}

#[test]
fn the_daily_board_has_a_table_for_each_day() {
    let server = open_server();
    let (ann, today) = (player(&server), daily::day_at(crate::host::now()));
    let given_up = |day| {
        let mut game = start_on(daily::level().into(), daily::seed_of(day));
        game.apply(Millis(5), Action::Resign).unwrap();
        record(&game)
    };
    let of = |day| Scoreboard { server: server.url(), subject: Subject::Daily(day) };
    let (past, future) = (today.yesterday().unwrap(), today + jiff::Span::new().days(2));
    ann.enter(&of(today), &given_up(today), "Ann", false).send().unwrap();
    assert!(refusal(ann.enter(&of(today), &given_up(past), "Ann", false).send()).contains("daily board of"));
    assert!(refusal(ann.enter(&of(future), &given_up(future), "Ann", false).send()).contains("not begun"));
    let rows = |day| gallery::standings(&of(day), &RowQuery::default(), &[]).send().unwrap().rows.len();
    assert_eq!([today, past].map(rows), [1, 0]);
}

#[test]
fn only_the_teacher_sees_the_mistakes_and_a_formula_stays_text() {
    let server = open_server();
    let lesson = "return { api = 2, name = 'Pets', layout = '1 1 2 2', faces = { { '=cat', '猫' }, { 'dog', '狗' } } }";
    let (teacher, pupil, home) = (player(&server), player(&server), Home::in_memory());
    let link = teacher.share_level(lesson);
    let mut game = start(lesson);
    for attempt in [pair(1, 1, 1, 4), pair(1, 4, 1, 1), pair(1, 1, 1, 2), pair(1, 3, 1, 4)] {
        game.apply(game.state().now + Millis(1000), attempt).ok();
    }
    crate::replay::Recorder::continuing(&home, "a.ron", Meta::now(Origin::Practice)).save(&game).unwrap();
    let saved = crate::replay::Store::of(&home).read("a.ron").unwrap();
    let row = server.url().short_link(&pupil.score(&link, &saved, "=HYPERLINK(\"x\",1)").unwrap().replay);

    let sheet = csv(&link, &teacher.keys);
    let lines: Vec<Vec<String>> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(sheet.as_bytes())
        .deserialize()
        .flatten()
        .collect();
    assert_eq!(lines[0][..6], ["name", "score", "time_ms", "assisted", "link", "status"]);
    assert_eq!(lines[1][..6], ["'=HYPERLINK(\"x\",1)", "200", "4000", "false", &row.to_string(), "won"]);
    assert_eq!((&lines[0][9][..], &lines[1][9][..]), ("mistakes", "'=cat ≠ 狗 ×2"));
    let public = [link.part("scores"), row.part("file"), row.part("card")].map(|address| get(address).body);
    for shown in
        public.iter().map(|body| String::from_utf8_lossy(body).into()).chain([csv(&link, &pupil.keys)])
    {
        assert!(!shown.contains("mistakes") && !shown.contains('≠'), "{shown}");
    }
}

use super::*;

#[test]
fn zips_as_people_make_them_give_the_same_pack() {
    let desk = Desk::new();
    let (level, module) = ("\u{feff}return require('size')\r\n", LEVEL);
    let forms: [&[_]; 4] = [
        &[("湖.lua", level), ("lib/size.lua", module)],
        &[("a/b/湖.LUA", level), ("a/b/Lib/Size.lua", module), ("README.txt", ""), ("preview.png", "")],
        &[
            ("p/湖.lua", level),
            ("p/lib/size.lua", module),
            ("__MACOSX/p/._湖.lua", "\0"),
            ("p/.DS_Store", "\0"),
        ],
        &[
            ("p\\levels\\湖.lua", level),
            ("./p/lib/size.lua", module),
            ("p\\Thumbs.db", ""),
            ("p/湖.lua~", "("),
        ],
    ];
    for bytes in forms.map(zipped) {
        write_atomic(desk.home.mods().join("frost.ZIP"), bytes).unwrap();
        let pack = desk.listed("frost");
        assert_eq!((level_ids(&pack), pack.problems.len()), (vec!["frost/湖"], 0));
        assert_eq!(find_level(&desk.home, "湖").unwrap().source, "return require('size')\n");
    }
}

#[test]
fn packs_within_a_pack_keep_their_own_modules() {
    let desk = Desk::new();
    let files = [
        ("one/pack.ron", "()"),
        ("one/a.lua", "return require('size')"),
        ("one/lib/size.lua", "return { rows = 2 }"),
        ("two/Pack.ron", "()"),
        ("two/levels/b.lua", "return require('size')"),
        ("two/Lib/size.lua", "return { rows = 4 }"),
    ];
    let pack = desk.install(&desk.zip("both.zip", &files)).unwrap();
    assert_eq!((level_ids(&pack), &pack.problems), (vec!["both/a", "both/b"], &vec![]));
    assert_eq!(pack.levels().map(|info| info.level.start.board.rows()).collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn a_manifest_orders_levels_into_chapters() {
    let desk = Desk::new();
    let manifest = r#"(
        format: 1, name: (en: "Frost", zh: "霜"), description: "Cold", unlocks_in_order: true,
        chapters: [(name: "One", levels: ["Pond", "levels/lake.lua", "broken"]),
            (name: "Two", levels: ["glacer", "pond"])],
    )"#;
    let levels =
        [("levels/lake.lua", LEVEL), ("pond.lua", LEVEL), ("glacier.lua", LEVEL), ("broken.lua", "\n(")];
    write_all(&desk.home.mods().join("p"), &[&levels[..], &[("Pack.RON", manifest)]].concat());
    let pack = desk.listed("p");
    assert_eq!((pack.name.get(Language::Chinese), pack.description.english()), ("霜", "Cold"));
    assert_eq!(level_ids(&pack), ["p/pond", "p/lake", "p/glacier"]);
    assert_eq!(pack.chapters.iter().map(|chapter| chapter.name.english()).collect::<Vec<_>>(), ["One", ""]);
    let problems: Vec<_> = pack.problems.iter().map(Problem::one_line).collect();
    assert!(
        pack.unlocks_in_order && problems.len() == 3 && problems[0].contains("broken.lua:2"),
        "{problems:?}"
    );
    assert!(problems[1].ends_with("Pack.RON:4: this pack has no level `glacer` (did you mean `glacier`?)"));
    assert!(problems[2].ends_with("the level `pond` is listed twice"));
}

#[test]
fn a_broken_manifest_costs_no_level() {
    let desk = Desk::new();
    write_all(&desk.home.mods(), &[("p/a.lua", LEVEL), ("p/pack.ron", "(\n  nmae: \"x\",\n)")]);
    let pack = desk.listed("p");
    assert_eq!(level_ids(&pack), ["p/a"]);
    assert!(pack.problems[0].one_line().ends_with("pack.ron:2: unknown key `nmae` (did you mean `name`?)"));
}

#[test]
fn themes_are_told_by_their_contents() {
    let desk = Desk::new();
    let themes = |paths: &[&str]| {
        let text = |path: &str| {
            if path.ends_with("lua") {
                LEVEL
            } else if path.ends_with("ron") {
                "()"
            } else {
                PICTURE
            }
        };
        let files: Vec<_> = paths.iter().map(|path| (*path, text(path))).collect();
        theme_ids(&install_replacing(&desk.home, &desk.zip("p.zip", &files)).unwrap()).join(" ")
    };
    assert_eq!(themes(&["top/0.svg", "top/1.svg"]), "p");
    assert_eq!(themes(&["a.lua", "1.svg"]), "p");
    assert_eq!(themes(&["a.lua", "cover.svg"]), "");
    assert_eq!(themes(&["theme.ron", "art/1.svg", "themes/b/tiles/1.svg"]), "p p/b");
    assert_eq!(themes(&["levels/a.lua", "x/theme.ron", "x/stones/black.svg", "y/cat.svg"]), "p/x p/y");
}

#[test]
fn the_limits_hold_from_both_sides() {
    let desk = Desk::new();
    let open = |bytes| write_atomic(desk.path("p.zip"), bytes).and_then(|()| Files::open(desk.path("p.zip")));
    let names: Vec<_> = (0..=10_000).map(|number| number.to_string()).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    assert_eq!(open(zipped(&files[1..])).unwrap().paths().count(), 10_000);
    assert!(refusal(open(zipped(&files))).ends_with("past the limit of 10,000 files"));

    let two = zipped(&[("a", "x"), ("b", "x")]);
    assert!(open(declaring(two.clone(), 256 * MIB - 1)).is_ok());
    assert!(refusal(open(declaring(two, 256 * MIB))).ends_with("past the limit of 256 MiB"));
    let folder = desk.folder("big", &[("a", "x")]);
    let sized = |size| {
        fs::File::create(folder.join("b")).unwrap().set_len(size).map(|()| Files::open(&folder)).unwrap()
    };
    assert!(sized(256 * MIB - 1).is_ok() && sized(256 * MIB).is_err());

    let padded = |size: u64| format!("{LEVEL}{}", " ".repeat(size as usize - LEVEL.len()));
    let pack = desk
        .install(&desk.zip("p.zip", &[("at.lua", &padded(MIB)), ("past.lua", &padded(MIB + 1))]))
        .unwrap();
    assert_eq!(level_ids(&pack), ["p/at"]);
    assert!(pack.problems[0].one_line().ends_with("past.lua: this script is past the limit of 1 MiB"));
}

#[test]
fn a_damaged_zip_or_manifest_never_panics() {
    let desk = Desk::new();
    let manifest = r#"(format: 1, name: (en: "a"), chapters: [(name: "一", levels: ["a"])])"#;
    let sound = zipped(&[("p/a.lua", LEVEL), ("p/pack.ron", manifest), ("p/sea/1.svg", PICTURE)]);
    let mut rng = Rng::for_search(1);
    let mut damage = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        let at = rng.below(bytes.len());
        bytes[at] = rng.below(256) as u8;
        bytes
    };
    let folder = desk.folder("q", &[("a.lua", LEVEL)]);
    let mut faults = 0;
    for _ in 0..400 {
        fs::write(desk.path("p.zip"), damage(&sound)).unwrap();
        fs::write(folder.join("pack.ron"), damage(manifest.as_bytes())).unwrap();
        let is_faulty =
            |path: &PathBuf| !Pack::open(path).is_ok_and(|pack| PackInfo::read(&pack).problems.is_empty());
        faults += [desk.path("p.zip"), folder.clone()].into_iter().filter(is_faulty).count();
    }
    assert!((200..800).contains(&faults), "{faults}");
}

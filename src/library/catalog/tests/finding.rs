use super::*;
use crate::content::Script;

#[test]
fn a_level_is_found_by_path_id_or_stem_in_any_case() {
    let desk = Desk::new();
    write_all(&desk.home.mods(), &[("Frost/Levels/Été.LUA", LEVEL), ("lone.lua", LEVEL)]);
    for name in ["Frost/Été", "frost/ÉTÉ", "été", "frost\\été"] {
        assert_eq!(desk.found(name), "Frost/Été");
    }
    assert_eq!(desk.found("LONE"), "lone/lone");
    assert_eq!(desk.found(desk.home.mods().join("lone.lua").to_str().unwrap()), "lone");
    assert_eq!(desk.found("clasic"), "there is no level `clasic` (did you mean `classic`?)");
    assert!(desk.found("nowhere.lua").starts_with("nowhere.lua: cannot read this script"));
}

#[test]
fn a_stem_that_two_levels_have_needs_its_pack() {
    let desk = Desk::new();
    let modifier = "return { modifier = 'other' }";
    write_all(&desk.home.mods(), &[("a/lake.lua", LEVEL), ("b/lake.lua", LEVEL), ("c/lake.lua", modifier)]);
    assert_eq!(desk.found("lake"), "`lake` could be more than one level (write `a/lake` or `b/lake`)");
    assert_eq!(find_modifier(&desk.home, "lake").unwrap().id, "c/lake");
    write_all(&desk.home.mods(), &[("d/one/pond.lua", LEVEL), ("d/two/pond.lua", LEVEL)]);
    assert_eq!(level_ids(&desk.listed("d")), ["d/one/pond", "d/two/pond"]);
    assert_eq!(desk.found("d/two/pond"), "d/two/pond");
}

#[test]
fn no_mod_shadows_or_breaks_what_is_built_in() {
    let desk = Desk::new();
    let mods =
        [("classic.lua", LEVEL), ("evil/gomoku.lua", "error()"), ("cut.zip", "PK"), ("free/easy.lua", LEVEL)];
    write_all(&desk.home.mods(), &mods);
    for name in ["classic", "gomoku", "free/easy", "easy"] {
        assert_eq!(find_level(&desk.home, name).unwrap().origin, None, "{name}");
    }
    assert!(desk.found("cut/lake").contains("cut.zip: this is not a zip"));
}

#[test]
fn a_modifier_is_found_by_the_id_that_it_declares() {
    let desk = Desk::new();
    write_all(
        &desk.home.mods(),
        &[("p/x2.lua", "return { modifier = 'Twice' }"), ("p/bad.lua", "modifier(")],
    );
    for name in ["twice", "x2", "P/X2"] {
        assert_eq!(bundle(&desk.home, "classic", &[name.into()]).unwrap().modifiers[0].id, "p/x2");
    }
    assert_eq!(find_modifier(&desk.home, "bad").unwrap().id, "p/bad");
    assert!(refusal(find_modifier(&desk.home, "classic")).starts_with("there is no modifier `classic`"));
}

#[test]
fn a_script_gets_the_library_of_its_own_pack() {
    let desk = Desk::new();
    let needs = "return require('Shared.Size')";
    let files = [
        ("LIB/shared/size.lua", LEVEL),
        ("LIB/unused.lua", ""),
        ("beside.lua", needs),
        ("levels/a.lua", needs),
    ];
    let pack = desk.folder("我的 pack", &[&files[..], &[("other/b.lua", needs)]].concat());
    let modules = |path: &str| {
        let script = find_level(&desk.home, pack.join(path).to_str().unwrap()).unwrap();
        script.modules.into_keys().collect::<Vec<_>>()
    };
    assert_eq!([modules("beside.lua"), modules("levels/a.lua")], [["shared/size"], ["shared/size"]]);
    assert_eq!(modules("other/b.lua"), [""; 0]);
    write_all(&pack, &[("pack.ron", "(format: 1)")]);
    assert_eq!(modules("other/b.lua"), ["shared/size"]);
}

#[test]
fn themes_are_found_by_name_or_path() {
    let desk = Desk::new();
    let mods = [("p/a.lua", LEVEL), ("p/themes/Sea/0.svg", PICTURE), ("mahjong2/tiles/1.svg", PICTURE)];
    write_all(&desk.home.mods(), &mods);
    let photos = desk.folder("photos", &[("cat.svg", PICTURE)]);
    let id = |name: &str| find_theme(&desk.home, name).map(|(theme, _)| theme.name().english().to_owned());
    for (name, found) in [("sea", "p/Sea"), ("p", "p/Sea"), ("mahjong2", "mahjong2"), ("MAHJONG", "Mahjong")]
    {
        assert_eq!(id(name).unwrap(), found);
    }
    assert_eq!(id(photos.to_str().unwrap()).unwrap(), "photos");
    assert_eq!(refusal(id("contrst")), "there is no theme `contrst` (did you mean `contrast`?)");

    write_all(&desk.home.mods(), &[("q/sea/1.svg", PICTURE), ("q/b.lua", LEVEL)]);
    let level = find_level(&desk.home, "q/b").unwrap();
    assert_eq!(preferred_theme(&desk.home, &level, "sea").unwrap(), "q/sea");
    assert_eq!(preferred_theme(&desk.home, &level, photos.to_str().unwrap()), None);
}

#[test]
fn an_edit_to_a_level_its_library_or_a_theme_changes_the_fingerprint() {
    let desk = Desk::new();
    let pack = desk.home.mods().join("p");
    write_all(&pack, &[("a.lua", LEVEL), ("sea/1.svg", PICTURE)]);
    let paths =
        [find_level(&desk.home, "p/a").unwrap().disk_paths(), theme_paths(&desk.home, "sea")].concat();
    let edits =
        [("a.lua", true), ("lib/new.lua", true), ("sea/1.svg", true), ("sea/.swap", false), ("b.lua", false)];
    for (path, shows) in edits {
        let before = fingerprint(&paths);
        write_all(&pack, &[(path, "edited")]);
        assert_eq!(fingerprint(&paths) != before, shows, "{path}");
    }
    assert!(find_level(&desk.home, "classic").unwrap().disk_paths().is_empty());
}

#[test]
fn a_script_is_told_from_the_listed_one_by_its_code() {
    let (home, real) = (Desk::new().home, builtin_level("classic").unwrap());
    let (namesake, stranger) = (Script::inline("classic", LEVEL), Script::inline("lake", LEVEL));
    let standing = [real, namesake, stranger].map(|script| standing(&home, &script));
    assert_eq!(standing, [Standing::Listed, Standing::Namesake, Standing::Unlisted]);
}

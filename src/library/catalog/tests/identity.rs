//! Which packs count as one, and which copy stays.

use super::*;

const FIRST: &str = "return { name = 'My level', layout = '1 1' }";
const SECOND: &str = "return { name = 'My level', layout = '2 2' }";

impl Desk {
    fn release(&self, file: &str, keys: &str, lake: &str) -> PathBuf {
        self.zip(file, &[("pack.ron", &format!("({keys})")), ("lake.lua", lake)])
    }

    pub(super) fn installed_ids(&self) -> Vec<String> {
        Catalog::scan(&self.home).packs.into_iter().filter(|pack| !pack.builtin).map(|pack| pack.id).collect()
    }

    pub(super) fn source(&self, level: &str) -> String {
        find_level(&self.home, level).unwrap().source
    }
}

#[test]
fn a_newer_copy_updates_whatever_its_file_is_called() {
    for (keys, second_file) in [
        (r#"uid: "a1""#, "attachment.zip"),
        (r#"id: "frost""#, "attachment.zip"),
        (r#"name: "Frost""#, "frost (1).zip"),
        (r#"name: "Frost""#, "Frost_v1.10.zip"),
        ("format: 1", "frost(2).zip"),
    ] {
        let desk = Desk::new();
        desk.install(&desk.release("frost.zip", &format!(r#"{keys}, version: "1.9""#), FIRST)).unwrap();
        desk.install(&desk.release(second_file, &format!(r#"{keys}, version: "1.10""#), SECOND)).unwrap();
        assert_eq!((desk.installed_ids(), desk.source("frost/lake")), (vec!["frost".into()], SECOND.into()));
        let old = Files::open(bin::entries(&desk.home)[0].item()).unwrap();
        assert_eq!(old.read_text("lake.lua").unwrap(), FIRST, "{keys}");
    }
}

#[test]
fn an_older_copy_replaces_a_newer_only_when_told_to() {
    for (new, old) in
        [(r#"version: "2""#, r#"version: "1.9""#), ("revision: 10", "revision: 9"), ("revision: 1", "")]
    {
        let desk = Desk::new();
        desk.install(&desk.release("frost.zip", &format!(r#"id: "frost", {new}"#), SECOND)).unwrap();
        let older = desk.release("link.zip", &format!(r#"id: "frost", {old}"#), FIRST);
        assert!(refusal(desk.install(&older)).contains("--replace"), "{new}");
        assert_eq!(desk.source("frost/lake"), SECOND);
        install_replacing(&desk.home, &older).unwrap();
        assert_eq!((desk.source("frost/lake"), bin::entries(&desk.home).len()), (FIRST.into(), 1));
    }
}

#[test]
fn with_no_version_a_copy_that_only_lacks_levels_is_the_older() {
    let desk = Desk::new();
    let files = [("pack.ron", r#"(id: "my-levels-1f")"#), ("a.lua", FIRST), ("b.lua", SECOND)];
    desk.install(&desk.zip("new.zip", &files)).unwrap();
    assert!(refusal(desk.install(&desk.zip("old.zip", &files[..2]))).contains("an older copy"));
}

#[test]
fn another_pack_of_the_same_name_is_kept_beside_it() {
    let zips: [fn(&Desk, &str, &str) -> PathBuf; 4] = [
        |desk, _, level| desk.zip("my-level.zip", &[("my-level.lua", level)]),
        |desk, tag, level| desk.zip("my-level.zip", &[(&format!("{tag}.lua"), level)]),
        |desk, tag, level| desk.release("my-level.zip", &format!(r#"uid: "{tag}""#), level),
        |desk, tag, level| desk.release("my-level.zip", &format!(r#"name: "Mine", author: "{tag}""#), level),
    ];
    for zip in zips {
        let desk = Desk::new();
        desk.install(&zip(&desk, "ann", FIRST)).unwrap();
        let second = desk.install(&zip(&desk, "bo", SECOND)).unwrap();
        assert_eq!(second.placed, Placed::Beside("my-level".into()));
        for (tag, level, id) in [("bo", SECOND, "my-level-2"), ("ann", FIRST, "my-level")] {
            let again = desk.install(&zip(&desk, tag, level)).unwrap();
            assert_eq!((again.id.as_str(), again.placed), (id, Placed::AlreadyHere));
            assert_eq!(desk.listed(id).levels().next().unwrap().script.source, level);
        }
        assert_eq!(desk.installed_ids(), ["my-level", "my-level-2"]);
    }
}

#[test]
fn an_authors_edit_of_a_pack_with_no_manifest_updates_it() {
    let desk = Desk::new();
    for level in [FIRST, SECOND] {
        desk.install(&desk.zip("frost.zip", &[("lake.lua", level)])).unwrap();
        desk.install(&desk.folder("work", &[("pond.lua", level)]).join("pond.lua")).unwrap();
        desk.install(&desk.folder("tale", &[("tale.lua", level)])).unwrap();
        assert_eq!(["frost/lake", "pond/pond", "tale/tale"].map(|id| desk.source(id)), [level; 3]);
    }
    assert_eq!(desk.installed_ids(), ["frost", "pond", "tale"]);
}

#[test]
fn a_name_with_progress_stays_with_its_pack_after_an_uninstall() {
    let desk = Desk::new();
    desk.install(&desk.release("frost.zip", r#"uid: "ann""#, FIRST)).unwrap();
    uninstall(&desk.home, "frost").unwrap();
    assert_eq!(desk.install(&desk.release("frost.zip", r#"uid: "bo""#, SECOND)).unwrap().id, "frost-2");
    assert_eq!(desk.install(&desk.release("other.zip", r#"uid: "ann""#, FIRST)).unwrap().id, "frost");
}

#[test]
fn the_authors_own_folder_is_never_replaced_unasked() {
    let desk = Desk::new();
    let manifest = |revision: u32| format!("(\n    id: \"my-levels-1f\",\n    revision: {revision},\n)\n");
    write_all(&desk.home.mods(), &[("my-levels/pack.ron", &manifest(2)), ("my-levels/a.lua", FIRST)]);
    let link = |revision, level| desk.zip("link.zip", &[("pack.ron", &manifest(revision)), ("a.lua", level)]);
    assert_eq!(desk.install(&link(2, FIRST)).unwrap().placed, Placed::AlreadyHere);
    assert!(desk.install(&link(1, SECOND)).is_err() && desk.install(&link(2, SECOND)).is_err());
    assert_eq!(desk.install(&link(3, SECOND)).unwrap().placed, Placed::Combined);
    assert_eq!([desk.source("my-levels/a"), desk.source("my-levels/a-2")], [FIRST, SECOND]);
    assert!(desk.home.mods().join("my-levels").is_dir() && desk.installed_ids() == ["my-levels"]);
}

#[test]
fn a_pack_always_has_a_name() {
    let desk = Desk::new();
    assert!(refusal(desk.install(&desk.release("p.zip", r#"id: " ""#, FIRST))).contains("an empty name"));
    let pack = desk.install(&desk.release("frost.zip", r#"name: (en: " ", zh: "")"#, FIRST)).unwrap();
    assert_eq!(pack.name.get(Language::Chinese), "frost");
}

#[test]
fn each_copy_of_an_example_is_a_pack_of_its_own() {
    let desk = Desk::new();
    let uids = [(); 2].map(|()| desk.listed(&copy_to_mods(&desk.home, "currents").unwrap().0).uid.unwrap());
    assert_ne!(uids[0], uids[1]);
}

#[test]
fn two_zips_of_photos_with_one_name_are_two_themes() {
    let desk = Desk::new();
    for picture in [PICTURE, &PICTURE.replace('8', "9")] {
        desk.install(&desk.zip("pets.zip", &[("1.svg", picture)])).unwrap();
    }
    assert_eq!(desk.installed_ids(), ["pets", "pets-2"]);
}

#[test]
fn a_released_link_to_the_players_own_pack_makes_no_twin() {
    let (desk, home) = (Desk::new(), Home::at("tests/data/released_player/home"));
    let code = include_str!("../../../../tests/data/released_player/pack_code.txt");
    let parcel = crate::editor::sharing::Parcel::from_code(code).unwrap().unwrap();
    let rival = Arrival::open(&home, &parcel.write_in(&desk.path("in")).unwrap()).unwrap().rival.unwrap();
    assert_eq!((rival.id(), rival.is_same_pack()), ("my-levels", true));
}

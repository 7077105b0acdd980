//! No file imports another that imports it back, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module or an item, from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// What its own code uses. What it only passes on with `pub use` is not among these.
    uses: Vec<Name>,
    /// Each name that it imports or passes on, with where that comes from.
    names: BTreeMap<String, Name>,
}

/// The paths of a `use` tree, so that `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else {
        return tree.split(',').map(|path| path.trim().to_owned()).filter(|path| !path.is_empty()).collect();
    };
    let open = tree[..close].rfind('{').unwrap();
    let start = tree[..open].rfind(['{', ',']).map_or(0, |before| before + 1);
    let inner: Vec<_> =
        paths_in(&tree[open + 1..close]).iter().map(|path| format!("{}{path}", &tree[start..open])).collect();
    paths_in(&format!("{}{}{}", &tree[..start], inner.join(","), &tree[close + 1..]))
}

/// A path into another crate comes out as a name inside `module` that does not exist.
fn absolute(path: &str, module: &[String]) -> Name {
    let mut name = module.to_vec();
    for part in path.split("::") {
        match part {
            "crate" => name.clear(),
            "super" => drop(name.pop()),
            "self" => {}
            _ => name.push(part.to_owned()),
        }
    }
    name
}

fn read_module(name: &[String], text: &str) -> Module {
    let mut module = Module::default();
    let outside_tests = text.split("\n#[cfg(test)]\nimpl").next().unwrap();
    let mut lines = outside_tests.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    while let Some(line) = lines.next() {
        let is_visibility =
            |words: &str| words.is_empty() || words.starts_with("pub") && !words.trim().contains(' ');
        let Some((visibility, tree)) = line.split_once("use ").filter(|(before, _)| is_visibility(before))
        else {
            let paths = line.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
            let ours = paths.filter(|path| path.starts_with("crate::") || path.starts_with("super::"));
            module.uses.extend(ours.map(|path| absolute(path, name)));
            continue;
        };
        let mut tree = tree.to_owned();
        while !tree.ends_with(';') {
            tree += lines.next().unwrap();
        }
        for path in paths_in(tree.trim_end_matches(';')) {
            let (path, alias) = path.split_once(" as ").unwrap_or((&path, ""));
            let target = absolute(path, name);
            let known_as = if alias.is_empty() { target.last().map_or("", String::as_str) } else { alias };
            module.names.insert(known_as.to_owned(), target.clone());
            if visibility.is_empty() {
                module.uses.push(target);
            }
        }
    }
    module
}

/// The module that defines `name`.
fn home_of(name: &[String], modules: &BTreeMap<Name, Module>) -> Name {
    let length = (0..=name.len()).rfind(|&length| modules.contains_key(&name[..length])).unwrap();
    let (module, item) = name.split_at(length);
    match item.first().and_then(|item| modules[module].names.get(item)) {
        Some(source) if !source.starts_with(&name[..=length]) => home_of(source, modules),
        _ => module.to_vec(),
    }
}

/// Each group of files that import one another, given every file's path and text.
fn circles<'a>(files: impl Iterator<Item = (&'a Path, &'a str)>) -> BTreeSet<Vec<String>> {
    let mut modules = BTreeMap::from([(Name::new(), Module::default())]);
    for (path, text) in files {
        let mut name: Name =
            path.with_extension("").iter().skip(1).map(|part| part.display().to_string()).collect();
        name.retain(|part| part != "mod" && part != "lib");
        modules.insert(name.clone(), read_module(&name, text));
    }
    let mut imports = BTreeMap::new();
    for (name, module) in &modules {
        let homes = module.uses.iter().map(|used| home_of(used, &modules));
        imports.insert(name, homes.filter(|home| home != name).collect::<BTreeSet<_>>());
    }
    let reached_from = |start: &Name| {
        let (mut reached, mut to_visit) = (BTreeSet::new(), Vec::from_iter(&imports[start]));
        while let Some(next) = to_visit.pop() {
            if reached.insert(next.clone()) {
                to_visit.extend(&imports[next]);
            }
        }
        reached
    };
    let reach: BTreeMap<_, _> = modules.keys().map(|name| (name, reached_from(name))).collect();
    let circle_of = |name: &Name| {
        reach[name].iter().filter(|other| reach[other].contains(name)).map(|other| other.join("::")).collect()
    };
    modules.keys().map(circle_of).filter(|circle: &Vec<String>| !circle.is_empty()).collect()
}

#[test]
fn no_files_import_each_other() {
    let sources = super::sources();
    let found = circles(sources.iter().map(|(path, _, text)| (path.as_path(), text.as_str())));
    assert!(found.is_empty(), "these files import each other: {found:#?}");
}

#[test]
fn a_circle_is_found_through_names_that_are_passed_on() {
    let files = |last| {
        let files = [
            ("src/a/mod.rs", "pub use self::{one::One, two::{Other, Two}};"),
            ("src/a/one.rs", "use super::{Two, three};"),
            ("src/a/two.rs", "fn two() { crate::a::three::go(); }"),
            ("src/a/three.rs", last),
        ];
        circles(files.into_iter().map(|(path, text)| (Path::new(path), text)))
    };
    assert!(files("use std::fmt;").is_empty());
    assert_eq!(Vec::from_iter(files("use crate::a::One;")), [["a::one", "a::three", "a::two"]]);
}

//! The manual is whole: its links lead somewhere, and its index leads to every page.

use std::fs;
use std::path::{Path, PathBuf};

use super::files;

/// The lines of a page that are not in a fenced block.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// What GitHub makes of each heading.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

/// The file and the anchor of each link or picture that stays within the project.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let text = prose(page);
    let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').map_or((target, None), |(a, b)| (a, Some(b.to_owned())));
        (if file.is_empty() { page.to_owned() } else { page.with_file_name(file) }, anchor)
    };
    targets.filter(|target| !target.contains(':')).map(resolve).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_in_it() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in files("docs", "md").into_iter().chain(["README.md".into(), "CHANGELOG.md".into()]) {
        for (file, anchor) in links(&page) {
            count += 1;
            if !file.exists() || anchor.as_ref().is_some_and(|anchor| !anchors(&file).contains(anchor)) {
                broken.push(format!("{} links to {} {anchor:?}", page.display(), file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(count > 100);
}

#[test]
fn a_readme_leads_to_every_page() {
    let indexed = ["README.md", "docs/README.zh.md"].map(|index| links(Path::new(index))).concat();
    for page in files("docs", "md") {
        assert!(indexed.iter().any(|(file, _)| *file == page), "no README links to {}", page.display());
    }
}

#[test]
fn every_page_that_the_source_names_exists() {
    let sources = [("src", "rs"), ("src", "ron"), ("src", "lua"), ("benches", "rs"), ("scripts", "lua")];
    let sources =
        sources.into_iter().chain(["web/src", "web/tests", "web/tools"].map(|folder| (folder, "js")));
    let mut count = 0;
    for source in sources.flat_map(|(folder, extension)| files(folder, extension)) {
        for rest in fs::read_to_string(&source).unwrap().split("docs/").skip(1) {
            let path = rest.split(|c: char| !c.is_alphanumeric() && !"/-.".contains(c)).next().unwrap();
            if let Some((page, _)) = path.split_once(".md") {
                assert!(Path::new(&format!("docs/{page}.md")).exists(), "{}: {page}", source.display());
                count += 1;
            }
        }
    }
    assert!(count > 5);
}

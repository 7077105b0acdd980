use serde_json::json;

use super::{Format, Outcome, print};
use crate::content::Home;
use crate::library::catalog::{Catalog, PackInfo};
use crate::problem::printable;
use crate::text::{Text, counted};

/// Lists levels, modifiers, themes and packs, broken ones with their error
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    Catalog::scan(&Home::locate()).packs.iter().try_for_each(|pack| list_pack(pack, args.format))
}

fn list_pack(pack: &PackInfo, format: Format) -> Outcome {
    let object =
        |sort: &str, id: &str, name: &Text| json!({ "type": sort, "id": id, "name": name.english() });
    let item = |sort: &str, id: &str, name: &Text, more: &[(&str, Option<&str>)]| {
        let mut object = object(sort, id, name);
        object["pack"] = json!(pack.id);
        more.iter().for_each(|(key, value)| object[key] = json!(value));
        format.print(&object, printable(&format!("  {sort:<9}{id:<30} {}", name.english())))
    };

    let mut heading = object("pack", &pack.id, &pack.name);
    heading["builtin"] = json!(pack.builtin);
    heading["enabled"] = json!(pack.enabled);
    if let Some(uid) = &pack.uid {
        heading["uid"] = json!(uid);
    }
    if pack.edition.revision > 0 {
        heading["revision"] = json!(pack.edition.revision);
    }
    let mut facts = Vec::new();
    for (key, label, value) in [
        ("version", "version", &pack.edition.version),
        ("author", "by", &pack.author),
        ("license", "license", &pack.license),
    ] {
        if let Some(value) = value {
            heading[key] = json!(value);
            facts.push(format!("{label} {value}"));
        }
    }
    let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
    let contents = if pack.enabled { summary(pack) } else { "switched off".into() };
    format.print(&heading, printable(&format!("{}: {contents}{facts}", pack.id)))?;
    let has_chapters = pack.chapters.iter().any(|chapter| !chapter.name.is_empty());
    for chapter in &pack.chapters {
        let title = Some(chapter.name.english()).filter(|title| !title.is_empty());
        if has_chapters && !format.json {
            print(printable(&format!("  {}:", title.unwrap_or("Other levels"))))?;
        }
        for info in &chapter.levels {
            let mut more = vec![("game", Some(info.level.spec.name))];
            more.extend(title.map(|title| ("chapter", Some(title))));
            item("level", &info.script.id, &info.level.name, &more)?;
        }
    }
    for info in &pack.modifiers {
        item("modifier", &info.id, &info.name, &[("modifier", Some(&info.short_id)), ("game", info.game)])?;
    }
    for info in &pack.themes {
        item("theme", &info.id, &info.name, &[])?;
    }
    for problem in &pack.problems {
        let (sort, text) = (if problem.is_error() { "error" } else { "warning" }, problem.one_line());
        let object =
            json!({ "type": sort, "pack": pack.id, "file": problem.file, "line": problem.line, sort: text });
        format.print(&object, format_args!("  {sort:<9}{text}"))?;
    }
    Ok(())
}

/// Such as "3 levels, 1 theme".
pub fn summary(pack: &PackInfo) -> String {
    let errors = pack.problems.iter().filter(|problem| problem.is_error()).count();
    let counts = [
        (pack.levels().count(), "level"),
        (pack.modifiers.len(), "modifier"),
        (pack.themes.len(), "theme"),
        (errors, "error"),
    ];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

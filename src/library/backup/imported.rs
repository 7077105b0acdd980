//! What an import brought, and how the player is told.

use crate::library::catalog::Merge;
use crate::library::merging::Additions;
use crate::problem::Problem;
use crate::text::Language;

#[derive(Debug, Default)]
pub struct Imported {
    pub(super) new: Additions,
    /// Each pack of the export, by the name that it has here.
    pub(super) packs: Vec<(String, Merge)>,
    /// Whether any setting changed.
    pub(super) has_settings: bool,
    pub left_out: Vec<Problem>,
}

impl Imported {
    pub fn summary(&self, language: Language) -> String {
        let comma = language.say("imported.comma");
        let packs = |wanted: &[Merge]| {
            let ids = self.packs.iter().filter(|(_, how)| wanted.contains(how)).map(|(id, _)| id.as_str());
            ids.collect::<Vec<_>>()
        };
        let counts = [
            (self.new.replays, "imported.replay", "imported.replays"),
            (self.new.results, "imported.result", "imported.results"),
            (packs(&[Merge::Added]).len(), "imported.pack", "imported.packs"),
            (packs(&[Merge::Updated, Merge::Combined]).len(), "imported.update", "imported.updates"),
            (self.new.drafts, "imported.draft", "imported.drafts"),
        ];
        let counted = counts.into_iter().filter(|&(count, ..)| count > 0);
        let mut parts: Vec<_> = counted
            .map(|(count, one, many)| language.fill(if count == 1 { one } else { many }, &[&count]))
            .collect();
        parts.extend(self.has_settings.then(|| language.say("imported.settings")));

        let mut summary = if parts.is_empty() {
            language.say("imported.nothing")
        } else {
            language.fill("imported.list", &[&parts.join(&comma)])
        };
        let newer_here = packs(&[Merge::KeptNewer]);
        if !newer_here.is_empty() {
            summary += &language.fill("imported.kept_newer", &[&newer_here.join(&comma)]);
        }
        summary
    }
}

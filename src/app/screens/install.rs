//! Asks whether to install a pack: one that came as a code or a link, or a file that needs a decision.

use std::path::PathBuf;

use crate::app::context::Context;
use crate::app::gallery_route::Linked;
use crate::app::route::{Route, Shelf};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui};
use crate::editor::sharing::Parcel;
use crate::library::catalog::{self, Arrival, Relation};
use crate::library::following;
use crate::problem::Problem;
use crate::scene::Icon;
use crate::text::Text;

enum Answer {
    Install,
    Replace,
    KeepMine,
    Cancel,
}

/// It runs none of the pack's Lua before the player agrees.
pub struct AskToInstall {
    path: PathBuf,
    arrival: Arrival,
    scripts: usize,
    /// Of the installed pack that it is a copy or a namesake of.
    rival_name: Text,
    /// Whether it is a link that was opened in order to play.
    opens_levels: bool,
    source: Option<Linked>,
}

impl AskToInstall {
    pub fn of_file(path: PathBuf, context: &Context) -> Result<Self, Problem> {
        let arrival = Arrival::open(&context.home, &path)?;
        let rival_name = arrival.rival.as_ref().map(|rival| rival.name()).unwrap_or_default();
        Ok(Self {
            path,
            scripts: arrival.script_count(),
            arrival,
            rival_name,
            opens_levels: false,
            source: None,
        })
    }

    pub fn of_parcel(parcel: &Parcel, context: &Context) -> Result<Self, Problem> {
        let zip = parcel.write_in(&context.home.file("exports").join("received"))?;
        Ok(Self { opens_levels: true, ..Self::of_file(zip, context)? })
    }

    pub fn fetched_from(self, source: Linked) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Returns the pack's id, if it was installed.
    fn install(&self, replaces: bool, context: &mut Context) -> Option<String> {
        let installed = match &self.source {
            Some(Linked { link, card, .. }) => {
                following::install(&context.home, link, card, &self.path, replaces)
            }
            None if replaces => catalog::install_replacing(&context.home, &self.path),
            None => catalog::install(&context.home, &self.path),
        };
        context.tell_of_install(installed)
    }

    /// What installing would do.
    fn note(&self, ui: &Ui) -> String {
        let Some(rival) = &self.arrival.rival else { return ui.text("packs.will_add") };
        let name = self.rival_name.get(ui.canvas.language);
        let name = rival.edition().label().map_or_else(|| name.to_owned(), |label| format!("{name} {label}"));
        let key = match rival.relation {
            Relation::Identical => "packs.already_here",
            Relation::Older => "packs.is_older",
            Relation::Changed if self.arrival.rival_at_risk().is_some() => "packs.differs_from_yours",
            Relation::Newer | Relation::Changed => "packs.will_update",
            Relation::Unsure => "packs.may_be_another",
            Relation::Stranger => "packs.will_keep_both",
        };
        ui.fill(key, &[&name])
    }

    /// The main button is always one that loses nothing.
    fn answers(&self) -> Vec<(Button, Answer)> {
        let replace = (Button::new("packs.replace", Icon::Swap), Answer::Replace);
        let cancel = (Button::new("editor.cancel", None), Answer::Cancel);
        let install = |key, icon: Icon| (Button::new(key, icon).main(), Answer::Install);
        if self.arrival.rival_at_risk().is_some() {
            return vec![(Button::new("packs.keep_mine", Icon::Check).main(), Answer::KeepMine), replace];
        }
        match self.arrival.rival.as_ref().map(|rival| rival.relation) {
            Some(Relation::Unsure) => vec![install("packs.keep_both", Icon::Plus), replace, cancel],
            Some(Relation::Identical) => vec![install("menu.play", Icon::Play), cancel],
            _ => vec![install("mods.install", Icon::Plus), cancel],
        }
    }
}

impl Screen for AskToInstall {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut facts = vec![self.arrival.name().get(ui.canvas.language).to_owned()];
        facts.extend(self.arrival.edition().label().map(|label| ui.fill("mods.version", &[&label])));
        facts.extend((self.scripts > 0).then(|| ui.fill("mods.levels", &[&self.scripts])));
        let (title, question) =
            (ui.text("packs.install_title"), format!("{}\n{}", facts.join(" · "), self.note(ui)));
        let Some(answer) = ui.ask("receive_pack", &title, &question, self.answers(), Answer::Cancel) else {
            return;
        };
        context.back();
        let id = match answer {
            Answer::Install => self.install(false, context),
            Answer::Replace => self.install(true, context),
            Answer::KeepMine => self.arrival.rival.as_ref().map(|rival| rival.id().to_owned()),
            Answer::Cancel => None,
        };
        if let Some(id) = id.filter(|_| self.opens_levels) {
            context.awaited_catalog();
            context.open(Route::Levels(Shelf::Pack(id)));
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

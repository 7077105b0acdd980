//! Asks what the gallery is to say about one of the editor's packs.

use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Source};
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Tone, Ui, next_row, rows_height};
use crate::editor::OwnPack;
use crate::editor::publishing::{Credits, seems_made_from};
use crate::editor::sharing::Parcel;
use crate::library::following::Following;
use crate::problem::Problem;
use crate::remote::gallery::Upload;
use crate::scene::{Icon, Rect};
use crate::text::Text;
use crate::wire::Id;

const WIDTH: f32 = 520.0;
/// The first is none.
const LICENSES: [&str; 5] = ["", "CC-BY-4.0", "CC-BY-SA-4.0", "CC0-1.0", "MIT"];

/// A pack from this server's gallery, with its name.
type Original = Option<(Id, Text)>;

pub struct PublishDialog {
    pack: OwnPack,
    credits: Credits,
    licenses: Vec<String>,
    originals: Vec<Original>,
    original: Original,
}

impl PublishDialog {
    pub fn new(pack: OwnPack, context: &mut Context) -> Result<Self, Problem> {
        let mut credits = Credits::of(&pack)?;
        if credits.author.is_empty() {
            credits.author = context.player_name();
        }
        let mut licenses = LICENSES.map(String::from).to_vec();
        if !licenses.contains(&credits.license) {
            licenses.push(credits.license.clone());
        }
        let (catalog, mut originals, mut original) =
            (context.awaited_catalog().unwrap_or_default(), vec![None], None);
        for other in Following::load(&context.home).installed(&catalog) {
            if other.pack.id != pack.id() && Some(&other.link.server) == context.server().as_ref() {
                let choice = Some((other.link.id, other.pack.name.clone()));
                if catalog.pack(&pack.id()).is_some_and(|own| seems_made_from(own, other.pack)) {
                    original.clone_from(&choice);
                }
                originals.push(choice);
            }
        }
        Ok(Self { pack, credits, licenses, originals, original })
    }

    fn show_form(&mut self, ui: &mut Ui, mut form: Rect) {
        let language = ui.canvas.language;
        ui.field(next_row(&mut form), "publish.author", &mut self.credits.author, "");
        ui.field(next_row(&mut form), "publish.description", &mut self.credits.description, "");
        let name = |license: &String| {
            if license.is_empty() { language.say("gallery.no_license") } else { license.clone() }
        };
        ui.choice(next_row(&mut form), "publish.license", &mut self.credits.license, &self.licenses, name);
        if self.originals.len() > 1 {
            let name = |original: &Original| {
                original
                    .as_ref()
                    .map_or_else(|| language.say("publish.no_remix"), |(_, name)| name.get(language).into())
            };
            ui.choice(next_row(&mut form), "publish.remix_of", &mut self.original, &self.originals, name);
        }
    }

    fn upload(&self, context: &Context) -> Result<Upload, Problem> {
        self.credits.save_in(&self.pack)?;
        let parcel = Parcel::of_pack(&self.pack, &context.home)?;
        Ok(Upload::published(parcel.stem(), parcel.zip(), self.original.clone().map(|(id, _)| id)))
    }
}

impl Screen for PublishDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let name = self.pack.name.get(ui.canvas.language);
        let (note, style) =
            (ui.fill("publish.note", &[&name, &self.pack.levels.len()]), ui.aside(14.0).centered());
        let note_height = ui.lines_height(&note, ui.dialog_room_width(WIDTH), style) + 10.0;
        let height = note_height + rows_height(3 + usize::from(self.originals.len() > 1));
        let mut room =
            ui.dialog_around("publish", &ui.text("publish.title"), WIDTH, height + 12.0 + ROW_HEIGHT);
        let [close, publish] = room.cut_bottom(ROW_HEIGHT).columns(ROW_GAP);
        room.cut_bottom(12.0);
        ui.scroll("publish", room, height, |ui, mut form| {
            ui.lines(&mut form.cut_top(note_height), &note, style);
            self.show_form(ui, form);
        });
        if ui.button(close, Button::new("editor.cancel", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
        if ui.button(publish, Button::new("publish.title", Icon::Globe).toned(Tone::Chosen, true)) {
            match self.upload(context) {
                Ok(upload) => {
                    context.rescan();
                    context.replace(GalleryRoute::Send(upload, Source::Pack(self.pack.clone())));
                }
                Err(problem) => context.open(problem),
            }
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

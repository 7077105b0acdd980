//! The ways from the editor to a theme of the player's photos, and back to the level that is to show it.

use crate::app::context::Context;
use crate::app::route::{Pictures, Route, Wearer};
use crate::app::ui::Ui;
use crate::editor::photos::{PhotoTheme, Style, levels};
use crate::editor::properties::Property;
use crate::editor::{Document, Palette};
use crate::model::Media;
use crate::problem::Problem;
use crate::scene::{Icon, Rect};

/// The theme that is being edited on top of a level.
pub struct Fitting {
    id: String,
    /// How many photos it had at first.
    photos: usize,
}

impl Fitting {
    /// Opens the level's theme if that is one of photos, and otherwise a new one.
    pub fn begin(document: &Document, context: &mut Context) -> Result<Self, Problem> {
        if document.is_computed(Property::Theme.key()) {
            return Err(Problem::said("editor.refused", &[]));
        }
        let own =
            levels::theme_key(document).and_then(|key| PhotoTheme::open(&context.home, &key)).transpose()?;
        let style = Style { pieces: levels::has_pieces(document), ..Style::default() };
        let theme = own.unwrap_or_else(|| PhotoTheme::new(&context.home, style));
        let wearer = Wearer {
            style: document
                .level()
                .map_or(document.game().usual_look().into(), |level| (&level.presentation).into()),
            palette: Palette::of(document),
            kinds: levels::kinds_of_piece(document),
            backdrop: document.level().ok().and_then(|level| level.backdrop.clone()),
        };
        let fitting = Self { id: theme.id(), photos: theme.list().photos.len() };
        context.open(Route::Pictures(Box::new(Pictures { theme, wearer: Some(wearer) })));
        Ok(fitting)
    }

    /// Has the level name the theme as soon as that is on the disk, so that a crash cannot part the two.
    /// Returns whether the level has changed.
    pub fn follow(&self, document: &mut Document, context: &Context) -> bool {
        levels::theme_key(document).as_ref() != Some(&self.id)
            && PhotoTheme::ids(&context.home).contains(&self.id)
            && levels::name_theme(document, &self.id).is_ok()
    }

    pub fn finish(self, document: &mut Document, context: &Context) {
        self.follow(document, context);
        if let Some(Ok(theme)) = PhotoTheme::look_at(&context.home, &self.id)
            && theme.list().photos.len() != self.photos
        {
            levels::deal_kinds(document, theme.list().photos.len());
        }
    }
}

/// A card on the editor's first screen: one of the player's themes, or the way to start one.
pub struct PicturesCard {
    /// `None` for a new theme.
    id: Option<String>,
    name: String,
    count: usize,
    faces: Vec<Media>,
}

impl PicturesCard {
    pub fn for_new_theme() -> Self {
        Self { id: None, name: String::new(), count: 0, faces: Vec::new() }
    }

    /// One whose list is damaged has a card too, which says so when it is chosen.
    pub fn all(context: &Context) -> Vec<Self> {
        let card = |id: String| {
            let mut card = Self::for_new_theme();
            if let Some(Ok(theme)) = PhotoTheme::look_at(&context.home, &id) {
                let list = theme.list();
                (card.name, card.count) = (list.style.name.trim().into(), list.photos.len());
                card.faces = list.photos.iter().take(4).map(|photo| theme.face(photo)).collect();
            }
            Self { id: Some(id), ..card }
        };
        PhotoTheme::ids(&context.home).into_iter().map(card).collect()
    }

    /// Its widget's name, its title, the note under that, and the icon in its corner.
    pub fn wording(&self, ui: &Ui) -> (String, String, String, Icon) {
        let Some(id) = &self.id else {
            return (
                "pictures.title".into(),
                ui.text("pictures.title"),
                ui.text("pictures.card_note"),
                Icon::Plus,
            );
        };
        let title = if self.name.is_empty() { ui.text("pictures.my_pictures") } else { self.name.clone() };
        (id.clone(), title, ui.fill("pictures.count", &[&self.count]), Icon::Picture)
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        if self.faces.is_empty() {
            ui.canvas.icon(Icon::Picture, area.center(), 56.0, ui.canvas.accent());
        }
        let side = area.w.min(area.h);
        for (picture, slot) in self.faces.iter().zip(area.centered(side, side).table(2, 2, 3.0)) {
            ui.canvas.picture(picture, slot);
        }
    }

    pub fn open(&self, context: &mut Context) {
        let own = self.id.as_ref().and_then(|id| PhotoTheme::open(&context.home, id));
        let theme = own.unwrap_or_else(|| Ok(PhotoTheme::new(&context.home, Style::default())));
        context.open(
            theme.map_or_else(Route::from, |theme| {
                Route::Pictures(Box::new(Pictures { theme, wearer: None }))
            }),
        );
    }
}

//! What the screens need in order to deal with a server: which one, the player's name there, and ways
//! to pass its links on.

use super::context::Context;
use super::gallery_route::{GalleryRoute, Purpose};
use super::route::{Invite, Route};
use super::ui::{LinkPanel, Passing, ROW_GAP, ROW_HEIGHT, Ui};
use crate::library::rooms;
use crate::scene::Rect;
use crate::wire::{Link, ServerUrl, Target};

const DIALOG_WIDTH: f32 = 440.0;
/// The side of the QR code in a dialog.
const CODE_SIDE: f32 = 250.0;

impl Context {
    /// The address of the server for rooms, short links and the gallery. One that the platform names
    /// comes before the player's setting.
    pub fn server(&self) -> Option<ServerUrl> {
        ServerUrl::typed(&self.platform.server().or(self.settings.server.clone())?).ok()
    }

    /// What a field that asks for a server starts with: the setting, or else the server of the last room.
    pub fn suggested_server(&self) -> String {
        let of_last_room = || Some(rooms::all(&self.home).first()?.link.server.to_string());
        self.settings.server.clone().or_else(of_last_room).unwrap_or_default()
    }

    /// Makes a typed address the player's server. Returns false if it is not one, and says why.
    pub fn choose_server(&mut self, address: &str) -> bool {
        let chosen = ServerUrl::typed(address).map(|url| self.settings.server = Some(url.to_string()));
        chosen.map_err(|problem| self.warn(&problem)).is_ok()
    }

    /// `None` if that failed, and then it says why.
    pub fn start_hosting(&mut self) -> Option<ServerUrl> {
        let started = self.platform.hosting()?.start(&self.home);
        started.map_err(|problem| self.open(problem)).ok()
    }

    /// Where a server's link leads, whether it was pasted, opened in the page or given on the command line.
    pub fn route_to(&self, link: Link) -> Route {
        match link.target {
            Target::Room if rooms::find(&self.home, &link).is_some() => Route::Join(link),
            Target::Room => self.with_name(Route::Join(link)),
            Target::Shared => GalleryRoute::Fetch(link, Purpose::Open).into(),
        }
    }

    /// What Invite opens.
    pub fn invitation(&self, invite: Invite) -> Route {
        let route = Route::Invite(invite);
        if self.server().is_some() { self.with_name(route) } else { route }
    }

    /// What others see of the player. It is empty if they have given none.
    pub fn player_name(&self) -> String {
        self.settings.name.clone().unwrap_or_default()
    }

    /// The way to `route` that first asks for the player's name, unless they have been asked before.
    pub fn with_name(&self, route: Route) -> Route {
        if self.settings.name.is_some() { route } else { Route::AskName(Box::new(route)) }
    }

    /// A server's link as it is best sent to a friend. The server may have no site, so a page that is
    /// hosted elsewhere makes a link to itself.
    pub fn link_to_send(&self, link: &str) -> String {
        match self.platform.site() {
            Some(site) if !link.starts_with(site.trim_end_matches("index.html")) => {
                format!("{site}#link={link}")
            }
            _ => link.into(),
        }
    }

    /// A dialog with a note and a link. Returns the row at its foot, for the caller's buttons.
    pub fn link_dialog(
        &mut self,
        ui: &mut Ui,
        layer: &'static str,
        title: &str,
        note: &str,
        panel: &LinkPanel,
    ) -> Rect {
        let (style, width) = (ui.aside(15.0).centered(), if ui.is_short() { 620.0 } else { DIALOG_WIDTH });
        let code_side = if panel.has_code_within(CODE_SIDE) { CODE_SIDE } else { 0.0 };
        let note_height = ui.lines_height(note, ui.dialog_room_width(width), style) + ROW_GAP;
        let height = note_height + code_side + LinkPanel::LEAST_HEIGHT + ROW_GAP + ROW_HEIGHT;
        let mut room = ui.dialog_around(layer, title, width, height);
        // A short screen has room for the code only beside the rest.
        if ui.is_short() && code_side > 0.0 {
            let mut side = room.cut_right(room.w * 0.45);
            room.cut_right(2.0 * ROW_GAP);
            let foot = side.cut_bottom(ROW_HEIGHT);
            ui.canvas.paragraph(note, side, style);
            self.show_link(ui, room, panel);
            return foot;
        }
        ui.lines(&mut room.cut_top(note_height), note, style);
        let foot = room.cut_bottom(ROW_HEIGHT);
        room.cut_bottom(ROW_GAP);
        self.show_link(ui, room, panel);
        foot
    }

    /// Shows the panel, and copies or shares its link when the player asks.
    pub fn show_link(&mut self, ui: &mut Ui, area: Rect, panel: &LinkPanel) {
        match ui.link_panel(area, panel, self.platform.can_share()) {
            Some(Passing::Copy) => self.copy(panel.link()),
            Some(Passing::Share) => self.platform.share(panel.link()),
            None => {}
        }
    }
}

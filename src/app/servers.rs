//! What the screens need in order to deal with a server: which one, the player's name there, and ways
//! to pass its links on.

use super::context::Context;
use super::route::Route;
use super::ui::{LinkPanel, Passing, Ui};
use crate::scene::Rect;

impl Context {
    /// The address of the server for rooms, short links and the gallery. One that the platform names
    /// comes before the player's setting.
    pub fn server(&self) -> Option<String> {
        self.platform.server().or(self.settings.server.clone()).map(|address| with_scheme(&address))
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

    /// Shows the panel, and copies or shares its link when the player asks.
    pub fn show_link(&mut self, ui: &mut Ui, area: Rect, panel: &LinkPanel) {
        match ui.link_panel(area, panel, self.platform.can_share()) {
            Some(Passing::Copy) => self.copy(panel.link()),
            Some(Passing::Share) => self.platform.share(panel.link()),
            None => {}
        }
    }
}

/// A typed address may lack its scheme. One with a port is a machine nearby, which has no certificate.
fn with_scheme(address: &str) -> String {
    let address = address.trim().trim_end_matches('/');
    match address {
        _ if address.contains("://") => address.into(),
        _ if address.contains(':') => format!("http://{address}"),
        _ => format!("https://{address}"),
    }
}

#[test]
fn a_typed_address_gets_the_scheme_that_was_meant() {
    assert_eq!(
        [" example.org/play/ ", "192.168.1.5:8080", "http://example.org"].map(with_scheme),
        ["https://example.org/play", "http://192.168.1.5:8080", "http://example.org"]
    );
}

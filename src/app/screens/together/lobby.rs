//! A room before its game: the invitation, who has come, and what is to be played.

use super::{chairs, terms};
use crate::app::context::Context;
use crate::app::ui::{Button, LinkPanel, ROW_GAP, ROW_HEIGHT, Ui, next_row, rows_height};
use crate::remote::Remote;
use crate::scene::{Icon, Rect};
use crate::wire::{Ask, Lobby, Terms};

const PADDING: f32 = 12.0;
const HEADING_HEIGHT: f32 = 30.0;
/// The height of the invitation where it stands above the seats, with its code.
const STACKED_INVITATION: f32 = HEADING_HEIGHT + 136.0 + LinkPanel::LEAST_HEIGHT;

#[derive(Default)]
pub struct LobbyPage {
    /// What the host has asked for, until the server has answered. So quick steps add up.
    wanted: Option<Terms>,
}

impl LobbyPage {
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, remote: &mut Remote, invitation: &LinkPanel) {
        let Some(mut lobby) = remote.lobby().cloned() else { return };
        self.wanted.take_if(|_| !remote.is_awaiting_answer());
        lobby.terms = self.wanted.clone().unwrap_or(lobby.terms);

        let mut page = ui.page("lobby", lobby.name.get(ui.canvas.language));
        if page.left {
            context.back();
        }
        let mut asked = None;
        if can_start_early(&lobby) && ui.tool(&mut page, Button::new("button.start", Icon::Play)) {
            asked = Some(Ask::Start);
        }
        let form_height = form_height(&lobby);
        let mut card = page.body.no_wider_than(900.0);
        if ui.is_narrow() {
            let height = STACKED_INVITATION + PADDING + form_height;
            card.h = card.h.min(height + 2.0 * PADDING);
            ui.canvas.card(card, 20.0);
            ui.scroll("lobby", card.inset(PADDING), height, |ui, mut room| {
                show_invitation(ui, context, room.cut_top(STACKED_INVITATION), &lobby, invitation);
                room.cut_top(PADDING);
                asked = asked.take().or(show_form(ui, context, room, &lobby));
            });
        } else {
            card.h = card.h.min(form_height.max(400.0) + 2.0 * PADDING);
            let mut side = card.cut_left(card.w * 0.4);
            side.h = side.h.min(424.0);
            card.cut_left(PADDING);
            ui.canvas.card(side, 20.0);
            show_invitation(ui, context, side.inset(PADDING), &lobby, invitation);
            ui.canvas.card(card, 20.0);
            ui.scroll("lobby", card.inset(PADDING), form_height, |ui, room| {
                asked = asked.take().or(show_form(ui, context, room, &lobby));
            });
        }
        if let Some(Ask::SetTerms(terms)) = &asked {
            self.wanted = Some(terms.clone());
        }
        asked.map(|ask| remote.ask(ask));
    }
}

/// A full room starts by itself.
fn can_start_early(lobby: &Lobby) -> bool {
    let seated = lobby.chairs.iter().flatten().count();
    lobby.is_host && seated >= lobby.player_range.0.max(2).into()
}

fn show_invitation(
    ui: &mut Ui,
    context: &mut Context,
    mut area: Rect,
    lobby: &Lobby,
    invitation: &LinkPanel,
) {
    let heading = ui.text(if lobby.is_race { "lobby.send_race" } else { "lobby.send" });
    ui.canvas.text(&heading, area.cut_top(HEADING_HEIGHT), ui.body(17.0).bold().centered());
    context.show_link(ui, area, invitation);
}

fn form_height(lobby: &Lobby) -> f32 {
    let rows = chairs::row_count(lobby) + terms::row_count(lobby) + usize::from(lobby.you.is_some());
    HEADING_HEIGHT + rows_height(rows) + ROW_GAP
}

fn show_form(ui: &mut Ui, context: &mut Context, mut form: Rect, lobby: &Lobby) -> Option<Ask> {
    let mut heading = form.cut_top(HEADING_HEIGHT).padded(4.0, 0.0);
    if lobby.spectators > 0 {
        let (watching, style) = (ui.fill("together.watching", &[&lobby.spectators]), ui.aside(14.0).right());
        ui.canvas.text(&watching, heading.cut_right(style.width(&watching) + 8.0), style);
    }
    let free = lobby.chairs.iter().filter(|chair| chair.is_none()).count();
    ui.canvas.text(&ui.fill("lobby.waiting_for", &[&free]), heading, ui.body(17.0).bold());

    let players = terms::show_players(ui, &mut form, lobby);
    let settings = &mut context.settings;
    let strength = if lobby.is_race { &mut settings.rivals.pace } else { &mut settings.versus.strength };
    let seating = chairs::show(ui, &mut form, lobby, *strength);
    form.cut_top(ROW_GAP);
    let terms = terms::show(ui, &mut form, lobby, strength);
    let gets_up = lobby.you.is_some() && {
        let button = next_row(&mut form).centered(220.0, ROW_HEIGHT);
        ui.button(button, Button::new("lobby.only_watch", Icon::Eye))
    };
    seating.or(players.or(terms).map(Ask::SetTerms)).or(gets_up.then_some(Ask::Sit(None)))
}

//! The cards over a game in a room.

use super::super::command::Command;
use super::super::offer::Offer;
use super::super::{pause, resigning};
use super::emotes;
use super::order::{Card, Order};
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::ui::{Button, LinkPanel, Ui};
use crate::play::Sitting;
use crate::play::remote::RemoteSession;
use crate::scene::Icon;
use crate::wire::{Ask, Proposal};

impl Card {
    /// Any order closes it. `is_turned` is `None` for a board that cannot be turned.
    pub fn show(
        self,
        ui: &mut Ui,
        context: &mut Context,
        session: &RemoteSession,
        invitation: &LinkPanel,
        is_turned: Option<bool>,
    ) -> Option<Order> {
        match self {
            Self::Menu => {
                let offers = menu_offers(session, context.settings.move_numbers, is_turned);
                let spectators = session.lobby().spectators;
                let foot = (spectators > 0).then(|| ui.fill("together.watching", &[&spectators]));
                pause::show_menu(ui, ("room_menu", "together.menu"), offers, foot)
            }
            Self::Emotes => emotes::show(ui, |emote| Order::Ask(Ask::Emote(emote))),
            Self::Resign => {
                Some(if resigning::confirm(ui)? { Order::Ask(Ask::Resign) } else { Command::Resume.into() })
            }
            Self::Link => {
                let (title, note) = (ui.text("invite.title"), ui.text("together.link_note"));
                let close =
                    context.link_dialog(ui, "room_link", &title, &note, invitation).no_wider_than(180.0);
                (ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape))
                    .then_some(Command::Resume.into())
            }
        }
    }
}

fn menu_offers(session: &RemoteSession, shows_numbers: bool, is_turned: Option<bool>) -> Vec<Offer<Order>> {
    let (view, mut offers) = (session.view(), Vec::new());
    if session.seat().is_some_and(|seat| !view.turn.is_out(view.turn.player_of(seat))) && !view.is_over() {
        offers.push(Offer::new("offer.draw", Icon::Swap, Order::Ask(Ask::Propose(Proposal::Draw))));
        offers.push(Offer::new("button.resign", Icon::Flag, Order::Open(Card::Resign)));
    }
    let looks = pause::board_offers(session.level(), shows_numbers, is_turned).into_iter();
    offers.extend(looks.chain(pause::rules_offer(session.level())).map(Offer::into_other));
    offers.push(Offer::new("invite.button", Icon::Link, Order::Open(Card::Link)));
    offers.push(Offer::new("code.see", Icon::Code, Command::SeeCode.into()));
    offers.push(Offer::new("menu.settings", Icon::Settings, Command::Settings.into()));
    offers.push(Offer::new("menu.help", Icon::Help, Command::Help.into()));
    offers.push(Offer::new("together.leave", Icon::Exit, Command::Exit.into()));
    offers
}

//! The buttons beside the board in a room. An offer is answered with these, so that nothing covers the board.

use super::super::command::Command;
use super::super::offer::Offer;
use super::emotes;
use super::order::{Card, Order};
use crate::app::ui::{Button, Tone, Ui};
use crate::model::Allowance;
use crate::play::Sitting;
use crate::play::remote::{RemoteSession, name_in};
use crate::scene::{Icon, Rect};
use crate::wire::{Ask, Proposal};

pub fn offers(session: &RemoteSession) -> Vec<Offer<Order>> {
    let (view, lobby) = (session.view(), session.lobby());
    let menu = Offer::new("together.menu", Icon::Menu, Order::Open(Card::Menu));
    if lobby.you.is_none() {
        return vec![Offer::new("button.exit", Icon::Exit, Command::Exit.into()), menu];
    }
    let mut offers = Vec::new();
    if let Some(open) = session.proposal_to_answer() {
        // As the main button it would take the keyboard's focus from the board.
        let accept = Button::new("offer.accept", Icon::Check).toned(Tone::Chosen, true);
        offers.push(Offer(accept, Order::Ask(Ask::Accept(open.proposal))));
        offers.push(Offer::new("offer.decline", Icon::Close, Order::Ask(Ask::Decline)));
    } else if lobby.proposal.is_some() {
        offers.push(Offer::new("offer.withdraw", Icon::Close, Order::Ask(Ask::Decline)));
    } else {
        if view.allowances.has(Allowance::Hint) {
            offers.push(Offer(hint_button(session), Command::Hint.into()));
        }
        if view.allowances.has(Allowance::Undo) {
            let button =
                Button::new("offer.take_back", Icon::Undo).enabled(view.moves > 0 && !view.is_over());
            offers.push(Offer(button, Order::Ask(Ask::Propose(Proposal::TakeBack))));
        }
    }
    offers.push(Offer(emotes::button(), Order::Open(Card::Emotes)));
    offers.push(menu);
    offers
}

fn hint_button(session: &RemoteSession) -> Button {
    if !session.lobby().has_hints {
        return Button::new("offer.hints", Icon::Hint).enabled(!session.view().is_over());
    }
    let key = if session.conditions().is_seeking_hint { "button.thinking" } else { "button.hint" };
    let left = session.view().allowances.left(Allowance::Hint);
    Button::new(key, Icon::Hint).enabled(session.view().offer.is_turn).counting(left)
}

/// In the far corner of the room for notices. Where that is one line, only the menu counts them.
pub fn draw_spectators(ui: &mut Ui, session: &RemoteSession, mut notice: Rect) {
    let count = session.lobby().spectators;
    if count > 0 && notice.h > 60.0 && session.view().question.is_none() {
        let text = ui.fill("together.watching", &[&count]);
        let chip = notice.cut_bottom(26.0).cut_right(ui.body(15.0).bold().width(&text) + 42.0);
        ui.chip(chip, (Icon::Eye, ui.canvas.accent()), &text, &text);
    }
}

/// What is on offer, if anything is.
pub fn status(session: &RemoteSession, ui: &Ui) -> Option<String> {
    let (lobby, open) = (session.lobby(), session.lobby().proposal.as_ref()?);
    if lobby.you.is_some_and(|you| open.agreed.contains(&you)) {
        return Some(ui.text("offer.waiting"));
    }
    let key = match open.proposal {
        Proposal::Draw => "offer.draw_by",
        Proposal::TakeBack => "offer.take_back_by",
        Proposal::Hints => "offer.hints_by",
        Proposal::Rematch => "offer.rematch_by",
    };
    Some(ui.fill(key, &[&name_in(&lobby.chairs, open.by, ui.canvas.language)]))
}

//! The result of a game in a room, and the way to a rematch.

use super::super::command::Command;
use super::super::duel_result;
use super::super::ending::Verdict;
use super::super::offer::{Offer, show_offers, show_row};
use super::bar;
use super::order::{Card, Order};
use crate::app::input::KeyCode;
use crate::app::screens::words;
use crate::app::ui::{Button, Ui};
use crate::model::Status;
use crate::play::Sitting;
use crate::play::remote::{RemoteSession, name_in};
use crate::scene::{GameLayout, Icon};
use crate::wire::{Ask, Proposal};

/// For a spectator, any win is one to cheer.
pub fn verdict(session: &RemoteSession) -> Verdict {
    let view = session.view();
    let is_ours = |winner| session.seat().is_none_or(|seat| view.turn.player_of(seat) == winner);
    match view.status() {
        Status::Drawn => Verdict::Drawn,
        _ if view.winners().any(is_ours) => Verdict::Won,
        _ => Verdict::Lost,
    }
}

pub fn show(ui: &mut Ui, layout: &GameLayout, session: &RemoteSession, has_replay: bool) -> Option<Order> {
    let (verdict, lobby) = (verdict(session), session.lobby());
    let details = bar::status(session, ui).unwrap_or_else(|| duel_result::details(ui, session));
    let title = title(ui, session, verdict);
    let slots = duel_result::draw_card(ui, layout, verdict, &title, &details);

    let of_replay =
        |key, icon, command: Command| Offer(Button::new(key, icon).enabled(has_replay), command.into());
    let (watch, review) = (
        of_replay("button.watch", Icon::Replay, Command::Watch),
        of_replay("viewer.review", Icon::Review, Command::Review),
    );
    let mut foot = vec![of_replay("button.share", Icon::Share, Command::Share)];
    let main = if lobby.you.is_none() {
        watch.main()
    } else {
        foot.insert(0, watch);
        foot.push(Offer::new("together.say", Icon::Heart, Order::Open(Card::Emotes)));
        if lobby.proposal.is_some() && session.proposal_to_answer().is_none() {
            Offer::new("offer.withdraw", Icon::Close, Order::Ask(Ask::Decline))
        } else {
            Offer::new("button.rematch", Icon::Retry, Order::Ask(Ask::Propose(Proposal::Rematch))).main()
        }
    };
    foot.push(Offer::code().into_other());
    foot.push(Offer::exit(false).into_other());
    let order = show_offers(ui, &slots, [main, review]).or(show_row(ui, duel_result::foot(layout), foot));
    order.or_else(|| ui.key(KeyCode::Escape).then_some(Command::Exit.into()))
}

/// It speaks to a winner, and names a lone winner to the others.
fn title(ui: &Ui, session: &RemoteSession, verdict: Verdict) -> String {
    let (view, language) = (session.view(), ui.canvas.language);
    match Vec::from_iter(view.winners())[..] {
        _ if verdict == Verdict::Won && session.seat().is_some() => ui.text("result.you_win"),
        [winner] => {
            let name = name_in(&session.lobby().chairs, view.turn.seat_of(winner).into(), language);
            ui.fill("together.wins", &[&name])
        }
        _ => words::result(language, &session.level().sides, view.status(), view.winners()),
    }
}

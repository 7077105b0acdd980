//! The buttons beside the board, and their keys. Where the game needs a decision, as at a dead end,
//! these same buttons offer it, so that nothing has to cover the board.

use super::command::Command;
use super::offer::{Offer, show_offers};
use crate::app::input::Input;
use crate::app::ui::{Button, Tone, Ui};
use crate::level::{Gestures, Presentation};
use crate::model;
use crate::model::{Action, Allowance, ButtonId, Choice};
use crate::play::Sitting;
use crate::play::session::Session;
use crate::room::{Setback, View};
use crate::scene::{Icon, Rect};

/// What the buttons need to know besides the game.
pub struct Controls<'a, S = Session> {
    pub session: &'a S,
    pub buttons: &'a ShownButtons,
    pub armed: Option<ButtonId>,
    pub is_solving: bool,
    pub from_editor: bool,
}

impl<S> Clone for Controls<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Controls<'_, S> {}

/// Which of a script's buttons are shown.
#[derive(Default)]
pub struct ShownButtons {
    shown: Vec<ButtonId>,
    /// The most that have been shown at once.
    most: usize,
}

impl ShownButtons {
    /// A game that lists its moves shows only the buttons that are among them. While another player moves, those
    /// stay, greyed out.
    pub fn follow(&mut self, level: &Presentation, view: &View) {
        let all = view.buttons.iter().map(|button| button.id);
        if level.traits.gestures != Gestures::Listed {
            self.shown = all.collect();
        } else if view.offer.is_turn && view.question.is_none() {
            self.shown =
                all.filter(|&id| view.allows(Action::Press(id, None)) || !view.aims(id).is_empty()).collect();
        }
        self.most = self.most.max(self.shown.len());
    }

    /// What one player could press is not for the next to see.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    pub fn most(&self) -> usize {
        self.most
    }

    pub fn contains(&self, id: ButtonId) -> bool {
        self.shown.contains(&id)
    }
}

/// The message key of the decision that the game is waiting for.
pub fn decision(session: &dyn Sitting) -> Option<&'static str> {
    match session.conditions().setback {
        _ if session.view().is_over() || session.conditions().is_about_to_shuffle => None,
        _ if !open_choices(session).is_empty() => Some("banner.choose"),
        _ if session.view().stuck => Some("banner.stuck"),
        Some(Setback::Doomed { .. }) => Some("banner.doomed"),
        Some(Setback::LostWin) => Some("banner.lost_win"),
        None => None,
    }
}

/// What programs that drive the window call a game that is going on.
pub fn layer(session: &dyn Sitting, is_choosing: bool) -> &'static str {
    match decision(session) {
        Some(_) => "banner",
        None if is_choosing => "choice",
        None => "play",
    }
}

fn open_choices(session: &dyn Sitting) -> &[Choice] {
    if session.is_others_turn() { &[] } else { &session.view().guide.choices }
}

impl<S: Sitting> Controls<'_, S> {
    /// How many buttons are shown now.
    pub fn count(self, ui: &Ui) -> usize {
        self.script_buttons().count() + self.standard_offers(ui).len()
    }

    /// How many there is room for, so that the board stays put while a script's buttons come and go.
    pub fn most(self, ui: &Ui) -> usize {
        self.buttons.most + self.standard_offers(ui).len()
    }

    pub fn show(self, ui: &mut Ui, slots: &[Rect]) -> Option<Command> {
        let mut offers = self.script_offers(ui);
        let mut standard = self.standard_offers(ui);
        for (offer, choice) in standard.iter_mut().zip(self.choice_offers(ui)) {
            *offer = choice;
        }
        offers.extend(standard);
        show_offers(ui, slots, offers).or_else(|| self.read_keys(ui))
    }

    pub fn script_offers(self, ui: &Ui) -> Vec<Offer> {
        self.script_buttons().map(|button| self.script_button(ui, button)).collect()
    }

    /// The answers to an opening that asks for one.
    pub fn choice_offers(self, ui: &Ui) -> Vec<Offer> {
        open_choices(self.session).iter().map(|&choice| choice_offer(ui, choice)).collect()
    }

    fn script_buttons(&self) -> impl Iterator<Item = &model::Button> {
        self.buttons.shown.iter().filter_map(|&id| self.session.view().button(id))
    }

    fn standard_offers(self, ui: &Ui) -> Vec<Offer> {
        let (view, traits) = (self.session.view(), self.session.level().traits);
        let is_stuck = view.stuck && decision(self.session).is_some();
        let can_shuffle = traits.can_shuffle && self.session.view().allows(Action::Shuffle);
        let mut offers = Vec::new();
        if traits.can_shuffle {
            let shuffle = self.action("button.shuffle", Icon::Shuffle, Action::Shuffle);
            let button = shuffle.counting(view.allowances.left(Allowance::Shuffle));
            offers.push(Offer(button.toned(Tone::Main, is_stuck), Command::Act(Action::Shuffle)));
        }
        offers.push(match self.session.conditions().setback {
            _ if is_stuck => Offer::new("button.give_up", Icon::Flag, Command::GiveUp),
            Some(Setback::LostWin) => Offer::solution(self.is_solving),
            _ => self.hint(),
        });
        offers.push(self.undo(ui, is_stuck && !can_shuffle));
        if !traits.can_shuffle && !traits.is_solo() {
            offers.push(Offer(
                self.action("button.redo", Icon::Redo, Action::Redo),
                Command::Act(Action::Redo),
            ));
        }
        if traits.gestures == Gestures::Listed {
            let can_go_back = view.allowances.has(Allowance::Undo) || view.allows(Action::Redo);
            offers.retain(|Offer(_, command)| match command {
                Command::Hint => view.allowances.has(Allowance::Hint),
                Command::UndoMany(_) | Command::Act(Action::Redo) => can_go_back,
                _ => true,
            });
        }
        offers.push(Offer(Button::new("button.pause", Icon::Pause).enabled(!view.is_over()), Command::Pause));
        if self.from_editor {
            offers.push(Offer::exit(true));
        }
        offers
    }

    fn action(self, key: &'static str, icon: Icon, action: Action) -> Button {
        Button::new(key, icon).enabled(self.session.view().allows(action))
    }

    fn can_hint(self) -> bool {
        let view = self.session.view();
        let has_move = !view.stuck || view.question.is_some();
        view.offer.is_turn
            && has_move
            && !self.session.is_others_turn()
            && open_choices(self.session).is_empty()
    }

    pub fn hint(self) -> Offer {
        let allowances = self.session.view().allowances;
        let key = if self.session.conditions().is_seeking_hint { "button.thinking" } else { "button.hint" };
        let button = Button::new(key, Icon::Hint).enabled(self.can_hint() && allowances.has(Allowance::Hint));
        Offer(button.counting(allowances.left(Allowance::Hint)), Command::Hint)
    }

    /// After a setback, it goes back as far as is needed to mend that.
    pub fn undo(self, ui: &Ui, is_only_way_on: bool) -> Offer {
        let left = self.session.view().allowances.left(Allowance::Undo);
        let needed = match self.session.conditions().setback {
            Some(Setback::Doomed { undos }) => {
                undos.filter(|&count| left.is_none_or(|left| left as usize >= count))
            }
            Some(Setback::LostWin) => Some(1),
            None => is_only_way_on.then_some(1),
        };
        let button = match needed {
            _ if self.session.conditions().is_undoing => {
                Button::new("button.thinking", Icon::Undo).named("button.undo")
            }
            Some(count) if count > 1 => {
                Button::text(ui.fill("button.undo_many", &[&count]), Icon::Undo).named("button.undo")
            }
            _ => self.action("button.undo", Icon::Undo, Action::Undo),
        };
        Offer(
            button.counting(left).toned(Tone::Main, needed.is_some()),
            Command::UndoMany(needed.unwrap_or(1)),
        )
    }

    /// A button that a script forbids can still be pressed, so that the player learns why.
    fn script_button(self, ui: &Ui, button: &model::Button) -> Offer {
        let is_usable =
            button.uses != Some(0) && self.session.view().offer.is_turn && !self.session.is_others_turn();
        let is_hinted =
            matches!(self.session.conditions().hint, Some(Action::Press(id, _)) if id == button.id);
        let widget = Button::text(button.name.get(ui.canvas.language), None)
            .named(format!("press.{}", button.id))
            .with_symbol(button.icon.clone())
            .counting(button.uses)
            .enabled(is_usable)
            .glowing(is_hinted)
            .toned(Tone::Main, is_usable && self.session.view().only_press() == Some(button))
            .pressed(self.armed == Some(button.id));
        let command = if button.aim.is_some() {
            Command::Aim(button.id)
        } else {
            Command::Act(Action::Press(button.id, None))
        };
        Offer(widget, command)
    }

    /// A key works even when its button is greyed out, and the player is told why nothing happened.
    pub fn read_keys(self, ui: &mut Ui) -> Option<Command> {
        let (view, traits) = (self.session.view(), self.session.level().traits);
        if traits.can_shuffle && ui.typed("s") {
            return Some(Command::Act(Action::Shuffle));
        }
        if self.can_hint() && ui.typed("h") {
            return Some(Command::Hint);
        }
        if ui.typed("u") || ui.took(Input::Command('z')) {
            return Some(Command::Act(Action::Undo));
        }
        if ui.typed("r") || ui.took(Input::Command('y')) {
            return Some(Command::Act(Action::Redo));
        }
        if !view.is_over() && ui.typed("p") {
            return Some(Command::Pause);
        }
        if !view.offer.is_turn || view.question.is_some() || self.session.is_others_turn() {
            return None;
        }
        for (number, button) in (1..=9).zip(self.script_buttons()) {
            if ui.typed(&number.to_string()) {
                let can_aim = button.aim.is_some() && button.uses != Some(0);
                return Some(if can_aim {
                    Command::Aim(button.id)
                } else {
                    Command::Act(Action::Press(button.id, None))
                });
            }
        }
        None
    }
}

fn choice_offer(ui: &Ui, choice: Choice) -> Offer {
    let icon = if choice == Choice::TwoMore { Icon::Plus } else { Icon::Stones };
    let button = Button::text(ui.text(&format!("choice.{}", choice.name())), icon);
    Offer(button.toned(Tone::Main, choice == Choice::Black), Command::Act(Action::Choose(choice)))
}

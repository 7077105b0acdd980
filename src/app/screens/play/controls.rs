//! The buttons round a game, their keys, and the banner that lies over the board.

use super::Play;
use crate::app::context::Context;
use crate::app::input::Input;
use crate::app::route::Route;
use crate::app::ui::{Button, Tone, Ui};
use crate::rules::{Action, Allowance, Choice};
use crate::scene::{Icon, Rect};

impl Play {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        if self.session.state().turn.is_some() {
            return self.show_stone_controls(ui, context, area);
        }
        let [shuffle, hint, undo, pause, new, exit] = area.columns(9.0);
        let state = self.session.state();
        let button = self.action_button("button.shuffle", Icon::Shuffle, Action::Shuffle);
        let button =
            button.counting(state.allowances.left(Allowance::Shuffle)).toned(Tone::Chosen, state.stuck);
        if ui.button(shuffle, button) | ui.typed("s") {
            self.session.act(Action::Shuffle);
        }
        self.hint_button(ui, hint);
        self.undo_button(ui, undo);
        self.pause_button(ui, pause);
        self.new_game_button(ui, context, new, Tone::Plain);
        if ui.button(exit, Button::new("button.exit", Icon::Exit)) {
            context.back();
        }
    }

    fn show_stone_controls(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        let slots = area.table(4, 2, 8.0);
        let over = self.session.state().is_over();
        self.undo_button(ui, slots[0]);
        let redo = ui.button(slots[1], self.action_button("button.redo", Icon::Redo, Action::Redo));
        if redo | ui.typed("r") | ui.took(Input::Command('y')) {
            self.session.act(Action::Redo);
        }
        if !over {
            self.hint_button(ui, slots[2]);
            if ui.button(
                slots[3],
                Button::new("button.resign", Icon::Flag).enabled(!self.session.is_computers_turn()),
            ) {
                self.session.act(Action::Resign);
            }
            self.pause_button(ui, slots[5]);
        } else {
            if ui.button(slots[2], Button::new("button.watch_short", Icon::Replay)) {
                context.open(Route::Watch(self.replay()));
            }
            if ui.button(slots[3], Button::new("button.share", Icon::Share)) {
                context.open(Route::Share(self.replay()));
            }
            if let Some(next) = self.next_level(context)
                && ui.button(
                    slots[5],
                    Button::new("button.next", Icon::Next).toned(Tone::Chosen, self.is_won()),
                )
            {
                let launch = context.launch(next, None);
                context.replace(launch);
            }
        }
        if ui.button(
            slots[4],
            Button::new("button.numbers", Icon::Numbers).toned(Tone::Chosen, context.settings.move_numbers),
        ) {
            context.settings.move_numbers ^= true;
        }
        let leads = over && (!self.is_won() || self.next_level(context).is_none());
        self.new_game_button(ui, context, slots[6], if leads { Tone::Chosen } else { Tone::Plain });
        if ui.button(slots[7], Button::new("button.exit", Icon::Exit)) {
            context.back();
        }
    }

    fn action_button(&self, key: &'static str, icon: Icon, action: Action) -> Button {
        Button::new(key, icon).enabled(self.session.check(action).is_ok())
    }

    fn undo_button(&mut self, ui: &mut Ui, rect: Rect) {
        let left = self.session.state().allowances.left(Allowance::Undo);
        let clicked =
            ui.button(rect, self.action_button("button.undo", Icon::Undo, Action::Undo).counting(left));
        if clicked | ui.typed("u") | ui.took(Input::Command('z')) {
            self.session.act(Action::Undo);
        }
    }

    fn hint_button(&mut self, ui: &mut Ui, rect: Rect) {
        let (session, state) = (&self.session, self.session.state());
        let possible = !state.is_over()
            && !state.stuck
            && !session.is_computers_turn()
            && self.open_choices().is_empty();
        let key = if session.is_seeking_hint() { "button.thinking" } else { "button.hint" };
        let button = Button::new(key, Icon::Hint).enabled(possible && state.allowances.has(Allowance::Hint));
        let asked = ui.button(rect, button.counting(state.allowances.left(Allowance::Hint))) | ui.typed("h");
        // Asking again while a hint is showing would spend another for nothing.
        if asked && possible && self.pointers.hinted.is_empty() && !session.is_seeking_hint() {
            self.session.ask_for_hint();
        } else if asked {
            self.board.reveal(self.pointers.hinted.clone());
        }
    }

    fn pause_button(&mut self, ui: &mut Ui, rect: Rect) {
        let playing = !self.session.state().is_over();
        if (ui.button(rect, Button::new("button.pause", Icon::Pause).enabled(playing)) | ui.typed("p"))
            && playing
        {
            self.session.set_paused(true);
        }
    }

    fn open_choices(&self) -> &'static [Choice] {
        let turn = self.session.state().turn.as_ref().filter(|_| !self.session.is_computers_turn());
        turn.map_or(&[], |turn| turn.stage.choices())
    }

    /// Where the banner is, if there is one. Stones make room for it, since they are what it asks about.
    pub(super) fn banner_rect(&self, board: &mut Rect) -> Option<Rect> {
        let state = self.session.state();
        let shown =
            !state.is_over() && (state.stuck || self.doomed.is_some() || !self.open_choices().is_empty());
        let mut over_the_tiles = *board;
        let room = if state.turn.is_some() { board } else { &mut over_the_tiles };
        shown.then(|| room.cut_bottom(112.0).no_wider_than(500.0).padded(0.0, 4.0))
    }

    pub(super) fn show_banner(&mut self, ui: &mut Ui, rect: Option<Rect>) {
        let Some(rect) = rect else { return };
        ui.layer("banner");
        let (message, offers) = self.banner_content(ui);
        ui.canvas.card(rect, 18.0);
        ui.canvas.ring(rect, 18.0, 2.5, ui.canvas.accent());
        let mut room = rect.padded(16.0, 12.0);
        let row = room.cut_bottom(40.0).no_wider_than(170.0 * offers.len() as f32);
        ui.canvas.text(&ui.text(message), room.moved(0.0, -3.0), ui.body(17.0).bold().centered());
        for (index, (slot, (button, actions))) in
            row.table(1, offers.len(), 8.0).into_iter().zip(offers).enumerate()
        {
            if ui.button(slot, button.toned(Tone::Main, index == 0)) {
                self.doomed = None;
                actions.into_iter().all(|action| self.session.act(action));
            }
        }
    }

    /// The message, and each button with the actions that it takes.
    fn banner_content(&self, ui: &Ui) -> (&'static str, Vec<(Button, Vec<Action>)>) {
        let choices = self.open_choices();
        if !choices.is_empty() {
            let offer = |&choice: &Choice| {
                (
                    Button::text(ui.text(&format!("choice.{}", choice.name())), None),
                    vec![Action::Choose(choice)],
                )
            };
            return ("hud.choose", choices.iter().map(offer).collect());
        }
        let state = self.session.state();
        let undos = self.doomed.unwrap_or(Some(1)).filter(|&count| {
            let affordable = state.allowances.left(Allowance::Undo).is_none_or(|left| left as usize >= count);
            affordable && state.moves > 0
        });
        let undo = undos.map(|count| {
            let label =
                if count == 1 { ui.text("button.undo") } else { ui.fill("button.undo_many", &[&count]) };
            (Button::text(label, Icon::Undo), vec![Action::Undo; count])
        });
        let can_shuffle = state.allowances.has(Allowance::Shuffle);
        let shuffle =
            can_shuffle.then(|| (Button::new("button.shuffle", Icon::Shuffle), vec![Action::Shuffle]));
        if state.stuck {
            let give_up = (Button::new("button.give_up", Icon::Flag), vec![Action::Resign]);
            ("banner.stuck", [shuffle, undo, Some(give_up)].into_iter().flatten().collect())
        } else {
            let play_on = (Button::new("button.play_on", Icon::Play), Vec::new());
            ("banner.doomed", [undo, shuffle, Some(play_on)].into_iter().flatten().collect())
        }
    }
}

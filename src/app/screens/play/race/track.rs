//! A race on screen, wherever it is run. This file chooses what is shown, and carries out what comes back.

use std::sync::Arc;

use super::super::command::Command;
use super::super::offer::Offer;
use super::super::online::emotes;
use super::super::table::Table;
use super::super::{apart, pause};
use super::cards;
use super::flights::Flights;
use super::order::{Order, emote_offer};
use crate::app::context::Context;
use crate::app::cue::Cue;
use crate::app::route::Route;
use crate::app::ui::{Button, Control, Tone, Ui};
use crate::model::{Action, Allowance, ButtonId, Racer};
use crate::play::Sitting;
use crate::play::race::{RaceHappening, RaceSession, Transport};
use crate::replay::Replay;
use crate::room::View;
use crate::scene::{Field, GameLayout, Icon, Point, Rect, cut_field};
use crate::theme::Sound;
use crate::wire::Emote;

/// Seconds for which the player's last board is seen.
const AFTERMATH: f64 = 1.1;
/// With this many of a script's buttons, a phone has no room for another in their row.
const FULL_ROW: usize = 5;
const MENU_WIDTH: f32 = 46.0;
/// How large an attack is on a card, and on the player's board.
const ON_CARD: f32 = 30.0;
const ON_BOARD: f32 = 96.0;

pub struct Track<T> {
    pub session: RaceSession<T>,
    /// While the player has a board.
    table: Option<Table>,
    flights: Flights,
    shows_menu: bool,
    shows_emotes: bool,
    /// When the player's board gives way to the field or the result.
    done_at: Option<f64>,
    /// The last second of the countdown that was sounded.
    counted: Option<u32>,
}

impl<T: Transport> Track<T> {
    pub fn new(session: RaceSession<T>) -> Self {
        let flights = Flights::default();
        Self {
            session,
            table: None,
            flights,
            shows_menu: false,
            shows_emotes: false,
            done_at: None,
            counted: None,
        }
    }

    /// Opens the menu, which stops a race against the computer.
    pub fn pause(&mut self) {
        self.shows_menu |= self.session.race().can_act() || self.session.race().is_counting_down();
        self.session.transport.set_paused(self.shows_menu);
    }

    /// `replay` is that of this race, once it is over. Returns whether the player asks to see the code.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, replay: Option<Arc<Replay>>) -> bool {
        let stands = self.session.transport.set_paused(self.shows_menu || context.themes.loading().is_some());
        self.follow(ui, context);
        ui.canvas.backdrop(self.session.race().card.level.backdrop.as_deref());
        let is_covered = ui.inert;
        ui.inert |= self.shows_menu || self.shows_emotes;
        let can_emote = self.session.transport.can_emote();
        let is_done = self.done_at.is_some_and(|at| ui.has_reached(at));
        let (race, is_still) = (self.session.race(), context.settings.reduced_motion);
        let (mut places, mut command) = (Vec::new(), None);
        if race.is_counting_down() {
            command = cards::show_countdown(ui, race, is_still).map(Order::from);
        } else if self.table.is_some() && !is_done {
            // While the race stands, the board is not there to be studied.
            if !stands {
                command = self.show_board(ui, context, &mut places);
            }
        } else if race.clock().is_over {
            command =
                cards::show_result(ui, race, self.session.transport.votes(), replay.is_some(), can_emote);
        } else {
            let (cards, leaves) =
                cards::show_field(ui, race, &self.status(ui).unwrap_or_default(), can_emote);
            (places, command) = (on_cards(&cards), leaves);
        }
        self.flights.draw(ui, &self.session.race().card.items, &places, is_still);
        ui.inert = is_covered;
        if self.shows_emotes && !is_covered {
            command = emotes::show(ui, Order::Say);
        } else if self.shows_menu && !is_covered {
            command = self.show_menu(ui, stands);
        }
        let wants_code = matches!(command, Some(Order::Game(Command::SeeCode)));
        if let Some(command) = command {
            self.obey(command, ui, context, replay);
            self.follow(ui, context);
        }
        if let Some(wait) = self.session.next_tick() {
            ui.redraw_in(wait.as_secs_f64() + 0.002);
        }
        wants_code
    }
}

/// Following the race.
impl<T: Transport> Track<T> {
    fn follow(&mut self, ui: &mut Ui, context: &mut Context) {
        self.session.listen();
        for happening in self.session.take_happenings() {
            match happening {
                RaceHappening::NewRound => {
                    (self.table, self.done_at, self.shows_menu) = (None, None, false);
                    self.shows_emotes = false;
                }
                RaceHappening::Dealt => self.table.iter_mut().for_each(Table::reload),
                RaceHappening::Attack { from, to, id } => self.announce(from, to, id, ui, context),
                RaceHappening::Emote(from, emote) => self.quote(from, emote, ui, context),
            }
        }
        let status = self.status(ui);
        match self.session.seat() {
            Some(mut seat) => {
                let table = self.table.get_or_insert_with(|| Table::new(seat.view()));
                table.status = status;
                table.catch_up(&mut seat, ui, context);
            }
            None => self.table = None,
        }
        self.count_down(ui, context);
        self.follow_ending(ui, context);
    }

    fn announce(&mut self, from: Racer, to: Racer, id: ButtonId, ui: &Ui, context: &mut Context) {
        self.flights.launch(from, to, id, ui.now);
        let (card, language) = (&self.session.race().card, ui.canvas.language);
        if card.you == Some(from) {
            context.play(Sound::Slide, &ui.canvas.theme);
        } else if let Some(table) = self.table.as_mut().filter(|_| card.you == Some(to)) {
            let item = card.items.iter().find(|item| item.id == id);
            let name = item.map_or(id.as_str(), |item| item.name.get(language));
            table.tell(
                ui.fill("race.attacked", &[&card.names[from.index()].shown_as(from, language), &name]),
                ui,
            );
            context.play(Cue::pitched(Sound::Slide, -7), &ui.canvas.theme);
        }
    }

    /// Beside a board in play, where it covers neither tiles nor items.
    fn quote(&mut self, from: Racer, emote: Emote, ui: &Ui, context: &mut Context) {
        let (race, language) = (self.session.race(), ui.canvas.language);
        let Some(speaker) = race.card.names.get(from.index()) else { return };
        let sentence = emotes::sentence(language, &speaker.shown_as(from, language), emote);
        match self.table.as_mut().filter(|_| race.can_act()) {
            Some(table) => table.tell(sentence, ui),
            None => context.toast(sentence),
        }
    }

    fn count_down(&mut self, ui: &Ui, context: &mut Context) {
        let race = self.session.race();
        let second = race.is_counting_down().then(|| race.countdown().0.div_ceil(1000).max(1));
        if std::mem::replace(&mut self.counted, second) != second {
            context.play(Cue::pitched(Sound::Tick, if second.is_some() { 0 } else { 12 }), &ui.canvas.theme);
        }
    }

    fn follow_ending(&mut self, ui: &Ui, context: &mut Context) {
        let race = self.session.race();
        let (Some(table), Some(you), false) = (&mut self.table, race.card.you, race.can_act()) else {
            return;
        };
        if self.done_at.is_none() {
            (self.done_at, self.shows_menu) =
                (Some(table.motion.settles_at().max(ui.now) + AFTERMATH), false);
            let progress = race.progress();
            let has_finished = progress[you.index()].finished_at.is_some();
            let has_won = has_finished && race.card.measure.places(&progress)[you.index()] == 1;
            let sound = if has_won {
                Sound::Win
            } else if has_finished {
                Sound::Star
            } else {
                Sound::Lose
            };
            context.play(sound, &ui.canvas.theme);
            if has_won {
                table.motion.celebrate(ui.now);
            }
        }
    }

    /// What the race is waiting for.
    fn status(&self, ui: &Ui) -> Option<String> {
        let (race, clock) = (self.session.race(), self.session.race().clock());
        if clock.is_over {
            return Some(ui.text("race.over"));
        }
        if clock.is_held {
            return Some(ui.text("race.held"));
        }
        let seconds = (clock.closes_at? - clock.now()).0.div_ceil(1000);
        let field = Field::live(race, ui.canvas.language);
        let first = *field.ranked().first()?;
        Some(match race.card.you {
            Some(you) if you == first.racer => ui.fill("race.you_are_first", &[&seconds]),
            _ => ui.fill("race.last_call", &[&first.name, &seconds]),
        })
    }
}

/// The board and the buttons.
impl<T: Transport> Track<T> {
    /// It leaves in `places` where attacks land.
    fn show_board(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        places: &mut Vec<(Racer, Point, f32)>,
    ) -> Option<Order> {
        let (race, mut area) = (self.session.race(), ui.canvas.bounds());
        let room = cut_field(&mut area, race.field.len());
        let cards = Field::live(race, ui.canvas.language).draw(&mut ui.canvas, room);
        let you = race.card.you?;
        self.choose_target(ui, &cards);

        // A small screen leaves it to the menu.
        let say = emote_offer(self.session.transport.can_emote() && !ui.is_small());
        let (table, mut seat) = (self.table.as_mut()?, self.session.seat()?);
        let mut own = own_offers(seat.view(), seat.level().traits.can_shuffle, ui.is_small());
        own.extend(say);
        let mut layout =
            GameLayout::new(&ui.canvas, area, seat.level(), seat.view(), table.buttons.most() + own.len());
        layout.close_up();
        let menu = cut_menu_button(&mut layout);
        places.push((you, layout.board.center(), ON_BOARD));
        places.extend(on_cards(&cards));
        let opens_menu = ui.button(menu, Button::icon("together.menu", Icon::Menu));
        let command = apart::show_game_in(layout, table, &mut seat, own, ui, context);
        command.or(opens_menu.then_some(Command::Pause.into()))
    }

    /// A tap on a rival's card aims at them, and another leaves that to the race. T goes round the rivals.
    fn choose_target(&mut self, ui: &mut Ui, cards: &[(Racer, Rect)]) {
        let race = self.session.race();
        let is_rival =
            |racer: &Racer| Some(*racer) != race.card.you && race.field[racer.index()].progress.is_racing();
        let rivals: Vec<_> =
            cards.iter().filter(|(racer, _)| race.card.has_attacks && is_rival(racer)).collect();
        let mut chosen = None;
        for &&(racer, rect) in &rivals {
            let name = race.card.names[racer.index()].shown_as(racer, ui.canvas.language);
            let control =
                Control::button(ui.fill("spoken.aim_at", &[&name])).pressed(race.target() == Some(racer));
            let response = ui.widget(&format!("race.target {}", racer.number()), rect, false, control);
            ui.focus_ring(response, rect, 12.0);
            if response.activated {
                chosen = Some(Some(racer).filter(|_| race.chosen_target() != Some(racer)));
            }
        }
        if !rivals.is_empty() && ui.typed("t") {
            let after = rivals
                .iter()
                .position(|(racer, _)| Some(*racer) == race.target())
                .map_or(0, |index| index + 1);
            chosen = Some(Some(rivals[after % rivals.len()].0));
        }
        if let Some(target) = chosen {
            self.session.choose_target(target);
            ui.reset_focus();
        }
    }

    fn show_menu(&mut self, ui: &mut Ui, stands: bool) -> Option<Order> {
        let mut offers = Vec::from_iter(emote_offer(self.session.transport.can_emote()));
        if let Some(seat) = self.session.seat() {
            offers.push(Offer::new("button.give_up", Icon::Flag, Command::GiveUp.into()));
            offers.extend(pause::rules_offer(seat.level()).map(Offer::into_other));
            offers.extend(own_offers(seat.view(), seat.level().traits.can_shuffle, false));
        }
        offers.push(Offer::new("code.see", Icon::Code, Command::SeeCode.into()));
        offers.push(Offer::new("menu.settings", Icon::Settings, Command::Settings.into()));
        offers.push(Offer::exit(false).into_other());
        let (title, foot) =
            if stands { ("pause.title", None) } else { ("together.menu", Some(ui.text("race.goes_on"))) };
        pause::show_menu(ui, ("race_menu", title), offers, foot)
    }

    fn obey(&mut self, order: Order, ui: &Ui, context: &mut Context, replay: Option<Arc<Replay>>) {
        self.shows_emotes = matches!(order, Order::ChooseEmote);
        let command = match order {
            Order::Game(command) => command,
            Order::ChooseEmote => Command::Resume,
            Order::Say(emote) => {
                self.session.transport.emote(emote);
                Command::Resume
            }
        };
        self.shows_menu &= matches!(command, Command::Settings | Command::Rules);
        match (command, &mut self.table, self.session.seat()) {
            (Command::Act(action), _, Some(mut seat)) => drop(seat.act(action)),
            (Command::GiveUp, _, Some(mut seat)) => drop(seat.act(Action::Resign)),
            (Command::UndoMany(_), _, Some(mut seat)) => drop(seat.act(Action::Undo)),
            (Command::Aim(button), Some(table), _) => table.selection.toggle_aim(button),
            (Command::Hint, Some(table), _) => table.tell(ui.text("race.no_hints"), ui),
            (Command::Pause, ..) => self.pause(),
            (Command::NewGame, ..) => self.session.transport.go_again(),
            (Command::Rules, ..) => {
                context.open(Route::Rules(Box::new(self.session.race().card.level.clone())))
            }
            (Command::Watch, ..) => replay.into_iter().for_each(|replay| context.open(Route::Watch(replay))),
            (Command::Share, ..) => replay.into_iter().for_each(|replay| context.open(Route::Share(replay))),
            (Command::Settings, ..) => context.open(Route::Settings),
            (Command::Exit, ..) => context.back(),
            _ => {}
        }
        self.session.transport.set_paused(self.shows_menu);
    }
}

fn on_cards(cards: &[(Racer, Rect)]) -> Vec<(Racer, Point, f32)> {
    cards.iter().map(|&(racer, rect)| (racer, rect.center(), ON_CARD)).collect()
}

/// Shuffle and Undo, where the level has them. Beside a full row of items on a small screen they are left to
/// the menu, until the board is stuck.
fn own_offers(view: &View, can_shuffle: bool, is_small: bool) -> Vec<Offer<Order>> {
    let offer = |key, icon, action, allowance| {
        let button =
            Button::new(key, icon).counting(view.allowances.left(allowance)).enabled(view.allows(action));
        Offer(button.toned(Tone::Chosen, view.stuck), Command::Act(action).into())
    };
    let shuffle =
        can_shuffle.then(|| offer("button.shuffle", Icon::Shuffle, Action::Shuffle, Allowance::Shuffle));
    let undo = view
        .allowances
        .has(Allowance::Undo)
        .then(|| offer("button.undo", Icon::Undo, Action::Undo, Allowance::Undo));
    let has_room = !is_small || view.buttons.len() < FULL_ROW || view.stuck;
    shuffle.into_iter().chain(undo).filter(|_| has_room).collect()
}

/// From the end of the card with the figures, or where those stand in a column, from the foot of the notice.
fn cut_menu_button(layout: &mut GameLayout) -> Rect {
    if layout.hud.h > 120.0 {
        return layout.notice.cut_bottom(MENU_WIDTH + 2.0).cut_right(MENU_WIDTH).cut_top(MENU_WIDTH - 2.0);
    }
    let slot = layout.hud.cut_right(MENU_WIDTH + 4.0).cut_right(MENU_WIDTH);
    slot.centered(slot.w, slot.h.min(MENU_WIDTH + 2.0))
}

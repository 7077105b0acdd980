//! Asks who is to play a game for several, with the computer's strength and the level's options.

use super::{option_rows, rulebook, seat_rows, words};
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Invite, Route};
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, Ui, next_row, rows_height};
use crate::experts::Brain;
use crate::games::gomoku::SIDES;
use crate::level::SideNames;
use crate::library::custom::{CustomGomoku, PLAIN_GOMOKU_ID};
use crate::model::Player;
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::Origin;
use crate::scene::{Icon, Rect};

const WIDTH: f32 = 500.0;

pub struct VersusDialog {
    /// The game as it would start now.
    launch: Launch,
    /// A game that came in a link keeps its size and options, and is for practice.
    is_shared: bool,
    /// Whether the computer has both seats of a game for two.
    only_watches: bool,
}

impl VersusDialog {
    pub fn new(launch: Launch) -> Self {
        Self { is_shared: launch.origin == Origin::Practice, launch, only_watches: false }
    }

    /// A level that brings its own opponent leaves only its options to choose.
    fn asks_for_rival(&self) -> bool {
        self.launch.level().traits.opponent.is_none()
    }

    fn asks_for_each_seat(&self) -> bool {
        self.asks_for_rival() && seat_rows::suit(self.launch.level())
    }

    /// Other levels have a fixed size, or offer it among their options.
    fn asks_for_size(&self) -> bool {
        !self.is_shared && self.launch.setup().bundle.level.id == PLAIN_GOMOKU_ID
    }

    fn option_count(&self) -> usize {
        if self.is_shared { 0 } else { option_rows::count(self.launch.setup()) }
    }

    fn show_form(&mut self, ui: &mut Ui, context: &mut Context, mut form: Rect) {
        if self.asks_for_rival() && !self.asks_for_each_seat() {
            show_rival(ui, context, &self.launch.level().sides, &mut self.only_watches, &mut form);
        }
        if self.asks_for_size() {
            ui.number(next_row(&mut form), "custom.size", &mut context.settings.versus.size, SIDES);
        }
        if !self.is_shared && option_rows::show(ui, &mut form, context, self.launch.setup()) {
            match context.relaunch(self.launch.setup().bundle, self.launch.setup().seed) {
                Ok(launch) => self.launch = launch,
                failed => context.open(failed),
            }
        }
        if self.asks_for_each_seat() {
            seat_rows::show(ui, &mut form, self.launch.level(), &mut context.settings.versus);
        }
    }

    /// With the size and the options that are chosen.
    fn relaunch(&self, context: &mut Context) -> Result<Launch, Vec<Problem>> {
        let versus = context.settings.versus;
        if self.is_shared {
            Launch::new(self.launch.setup().bundle.clone(), self.launch.setup().seed)
                .map(Launch::for_practice)
        } else if self.asks_for_size() && versus.size != self.launch.board().rows() {
            context.launch(CustomGomoku { size: versus.size, ..CustomGomoku::default() }.script(), None)
        } else {
            context.relaunch(self.launch.setup().bundle, self.launch.setup().seed)
        }
    }

    fn invite(&self, context: &mut Context) {
        let invite =
            self.relaunch(context).map(|launch| Invite { bundle: launch.setup().bundle.clone(), game: None });
        context.replace(invite.map_or_else(Route::Trouble, |invite| context.invitation(invite)));
    }

    fn start(&self, context: &mut Context) {
        let (versus, mut launch) = (context.settings.versus, self.relaunch(context));
        if let Ok(launch) = &mut launch
            && self.asks_for_rival()
        {
            if self.asks_for_each_seat() {
                launch.brains = seat_rows::brains(launch.level(), versus);
            } else if versus.against_computer && self.only_watches {
                launch.brains.fill(Brain::own(versus.strength));
            } else if versus.against_computer {
                launch.seat(Brain::own(versus.strength), versus.moves_first);
            }
        }
        context.replace(launch);
    }
}

/// Three rows. The two about the computer stay in place against a friend, so that nothing moves.
fn show_rival(
    ui: &mut Ui,
    context: &mut Context,
    sides: &SideNames,
    only_watches: &mut bool,
    form: &mut Rect,
) {
    let (versus, language) = (&mut context.settings.versus, ui.canvas.language);
    let [computer, friend] = next_row(form).columns(8.0);
    for (rect, key, icon, is_computer) in
        [(computer, "versus.computer", Icon::Computer, true), (friend, "versus.friend", Icon::Friends, false)]
    {
        if ui.button(rect, Button::new(key, icon).pressed(versus.against_computer == is_computer)) {
            versus.against_computer = is_computer;
        }
    }
    let mut rows = form.cut_top(rows_height(2) + ROW_GAP);
    if versus.against_computer {
        let name = |&strength: &u8| words::strength(language, strength);
        ui.choice(next_row(&mut rows), "versus.strength", &mut versus.strength, &[1, 2, 3, 4, 5], name);
        let name = |&first: &Option<bool>| {
            first.map_or_else(|| language.say("seating.watch"), |first| words::seat(language, sides, first))
        };
        let mut first = Some(versus.moves_first).filter(|_| !*only_watches);
        ui.choice(next_row(&mut rows), "custom.you_play", &mut first, &[Some(true), Some(false), None], name);
        (versus.moves_first, *only_watches) = (first.unwrap_or(versus.moves_first), first.is_none());
    } else {
        ui.canvas.paragraph(
            &sides.fill("versus.friend_note", Player::FIRST, language),
            rows.padded(20.0, 0.0),
            ui.aside(15.0).centered(),
        );
    }
}

impl Screen for VersusDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (level, language) = (self.launch.level(), ui.canvas.language);
        let (rival_rows, question_key) = if self.asks_for_each_seat() {
            (seat_rows::count(level), "seating.question")
        } else {
            (3 * usize::from(self.asks_for_rival()), "versus.question")
        };
        let rows = rival_rows + usize::from(self.asks_for_size()) + self.option_count();
        // A short screen has no room for the rules, which the level's card has just shown.
        let rules = if ui.is_short() { "" } else { level.description.get(language) };
        let style = ui.aside(14.0).centered();
        let rules_height =
            ui.lines_height(rules, ui.dialog_room_width(WIDTH), style).min(4.0 * style.line_height());
        let question_height = if self.asks_for_rival() { 32.0 } else { 8.0 };

        let height = rules_height + question_height + rows_height(rows) + 60.0;
        let mut room = ui.dialog_around("versus", level.name.get(language), WIDTH, height);
        ui.lines(&mut room.cut_top(rules_height), rules, style);
        let question = room.cut_top(question_height);
        if self.asks_for_rival() {
            ui.canvas.text(&ui.text(question_key), question, ui.body(16.0).bold().centered());
        }
        let mut foot = room.cut_bottom(48.0);
        let rules_slot = (!level.rules.is_empty()).then(|| foot.cut_left(82.0).cut_left(72.0));
        let [close, invite, start] = foot.columns(if ui.is_narrow() { 6.0 } else { 10.0 });
        room.cut_bottom(12.0);
        ui.scroll("versus", room, rows_height(rows), |ui, form| self.show_form(ui, context, form));
        if rules_slot.is_some_and(|slot| ui.button(slot, rulebook::button().stacked(true))) {
            context.open(Route::Rules(Box::new(self.launch.level().clone())));
        }
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
        if ui.button(invite, Button::new("invite.button", Icon::Link)) {
            self.invite(context);
        }
        if ui.button(start, Button::new("button.start", Icon::Play).main()) {
            self.start(context);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

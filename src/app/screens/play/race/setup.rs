//! Asks how many rivals the player wants, and how quick, before a race.

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Invite, Route};
use crate::app::screen::Screen;
use crate::app::screens::{option_rows, words};
use crate::app::ui::{Button, Ui, next_row, rows_height};
use crate::library::custom::fresh_seed;
use crate::play::Launch;
use crate::play::race::LocalRace;
use crate::replay::Occupant;
use crate::scene::{Icon, Rect};

const WIDTH: f32 = 500.0;

pub struct RaceSetup {
    /// The level, with the options that are chosen.
    launch: Launch,
}

impl RaceSetup {
    pub fn new(launch: Launch) -> Self {
        Self { launch }
    }

    fn rivals(&self, context: &Context) -> u8 {
        context.settings.rivals.count.clamp(1, self.launch.most_racers() - 1)
    }

    fn show_form(&mut self, ui: &mut Ui, context: &mut Context, mut form: Rect) {
        let (shown, language) = (self.rivals(context), ui.canvas.language);
        let mut count = shown;
        ui.number(next_row(&mut form), "race.rivals", &mut count, 1..=self.launch.most_racers() - 1);
        if count != shown {
            context.settings.rivals.count = count;
        }
        let name = |&pace: &u8| words::pace(language, pace);
        ui.choice(
            next_row(&mut form),
            "race.pace",
            &mut context.settings.rivals.pace,
            &[1, 2, 3, 4, 5],
            name,
        );
        if option_rows::show(ui, &mut form, context, self.launch.setup()) {
            match context.relaunch(self.launch.setup().bundle, fresh_seed()) {
                Ok(launch) => self.launch = launch,
                failed => context.open(failed),
            }
        }
    }

    fn start(&self, context: &mut Context) {
        let mut names = vec![Occupant::named(&context.player_name())];
        names.extend(vec![Occupant::Computer(context.settings.rivals.pace); self.rivals(context).into()]);
        let race =
            LocalRace::new(self.launch.setup().bundle.clone(), fresh_seed(), names, &context.host.clock);
        context.replace(race.map_or_else(Route::Trouble, |race| Route::Race(Box::new(race))));
    }
}

impl Screen for RaceSetup {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (level, language) = (self.launch.level(), ui.canvas.language);
        let height = rows_height(2 + option_rows::count(self.launch.setup()));
        let about = if ui.is_short() { "" } else { level.description.get(language) };
        let style = ui.aside(14.0).centered();
        let about_height = ui.lines_height(about, ui.dialog_room_width(WIDTH), style) + 8.0;
        let mut room =
            ui.dialog_around("race_setup", level.name.get(language), WIDTH, about_height + height + 62.0);
        ui.lines(&mut room.cut_top(about_height), about, style);
        let [close, invite, start] = room.cut_bottom(50.0).columns(8.0);
        room.cut_bottom(12.0);
        ui.scroll("race_setup", room, height, |ui, form| self.show_form(ui, context, form));

        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
        if ui.button(invite, Button::new("invite.button", Icon::Link)) {
            context
                .open(context.invitation(Invite { bundle: self.launch.setup().bundle.clone(), game: None }));
        }
        if ui.button(start, Button::new("button.start", Icon::Play).main()) {
            self.start(context);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

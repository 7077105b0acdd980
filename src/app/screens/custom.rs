//! Sets up a game of the player's own choosing.

use super::words;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Route, Wanted};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui, next_row, rows_height};
use crate::experts::Brain;
use crate::games::gomoku::{Rule, SIDES};
use crate::games::link::Gravity;
use crate::level::SideNames;
use crate::library::custom::{CustomGomoku, CustomLink, LINK_SIDES, Rival};
use crate::model::{MAX_KINDS, Millis};
use crate::scene::{Icon, Rect};
use crate::text::Language;

const ROWS: usize = 6;
const MINUTES: [u32; 11] = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 60];

/// Opens the dialog, and returns the room for its rows and whether Start was pressed.
fn frame(ui: &mut Ui, context: &mut Context, layer: &'static str, title: &str) -> (Rect, bool) {
    let mut room = ui.dialog_around(layer, &ui.text(title), 520.0, rows_height(ROWS) + 62.0);
    let mut foot = room.cut_bottom(48.0);
    room.cut_bottom(14.0);
    if !context.settings.modifiers.is_empty() {
        // One of them may overrule what is chosen here.
        let count = Some(context.settings.modifiers.len() as u32);
        if ui.button(foot.cut_left(84.0), Button::new("modifiers.title", Icon::Mods).counting(count)) {
            context.open(Route::Modifiers);
        }
        foot.cut_left(10.0);
    }
    let [close, start] = foot.columns(10.0);
    let started = ui.button(start, Button::new("button.start", Icon::Play).main());
    if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
        context.back();
    }
    (room, started)
}

fn time_choice(ui: &mut Ui, rect: Rect, key: &str, seconds: &mut Option<u32>) {
    let options: Vec<_> = [None].into_iter().chain(MINUTES.map(|minutes| Some(minutes * 60))).collect();
    let untimed = ui.text("custom.untimed");
    ui.choice(rect, key, seconds, &options, |limit| {
        limit.map_or(untimed.clone(), |seconds| Millis(seconds * 1000).to_string())
    });
}

pub struct CustomLinkDialog {
    seed: String,
}

impl CustomLinkDialog {
    pub fn new(context: &Context) -> Self {
        Self { seed: context.settings.custom.seed.map(|seed| seed.to_string()).unwrap_or_default() }
    }

    /// Returns whether Enter was pressed in the seed's field.
    fn show_rows(&mut self, ui: &mut Ui, mut form: Rect, custom: &mut CustomLink) -> bool {
        let language = ui.canvas.language;
        ui.number(next_row(&mut form), "custom.rows", &mut custom.rows, LINK_SIDES);
        ui.number(next_row(&mut form), "custom.columns", &mut custom.cols, LINK_SIDES);
        ui.number(next_row(&mut form), "custom.kinds", &mut custom.kinds, 1..=MAX_KINDS);
        let name = |gravity: &Gravity| language.say(&format!("gravity.{}", gravity.name()));
        let gravities = Gravity::NAMED.map(|(_, gravity)| gravity);
        ui.choice(next_row(&mut form), "custom.gravity", &mut custom.gravity, &gravities, name);
        time_choice(ui, next_row(&mut form), "custom.time", &mut custom.time_limit);
        let mut typed = self.seed.clone();
        let entered = ui.field(next_row(&mut form), "custom.seed", &mut typed, &ui.text("custom.any_seed"));
        if typed.is_empty() || typed.parse::<u64>().is_ok() {
            (custom.seed, self.seed) = (typed.parse().ok(), typed);
        }
        entered
    }
}

impl Screen for CustomLinkDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (room, mut started) = frame(ui, context, "custom", "custom.title");
        ui.scroll("custom", room, rows_height(ROWS), |ui, form| {
            started |= self.show_rows(ui, form, &mut context.settings.custom);
        });
        if started {
            let launch = context.launch(context.settings.custom.script(), context.settings.custom.seed);
            context.replace(launch);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

pub struct CustomGomokuDialog;

fn rival_name(rival: Rival, context: &Context, language: Language) -> String {
    match (rival, context.settings.engine_path.as_ref().and_then(|path| path.file_stem())) {
        (Rival::Person, _) => language.say("versus.friend"),
        (Rival::Computer(strength), _) => words::strength(language, strength),
        (Rival::Program, Some(name)) => name.to_string_lossy().into(),
        (Rival::Program, None) => language.say("custom.program"),
    }
}

/// The button that picks an outside engine is there whoever the opponent is, so that nothing moves.
fn show_rival(ui: &mut Ui, context: &mut Context, mut row: Rect, rival: &mut Rival) {
    let mut rivals = vec![Rival::Person];
    rivals.extend((1..=5).map(Rival::Computer));
    if !context.platform.is_web_page() {
        rivals.push(Rival::Program);
        let button = Button::new("custom.engine", Icon::Folder).named("picker.engine");
        if ui.button(row.cut_right(58.0), button) {
            context.open(Route::Pick(Wanted::Engine));
        }
        row.cut_right(6.0);
    }
    let language = ui.canvas.language;
    ui.choice(row, "custom.opponent", rival, &rivals, |&rival| rival_name(rival, context, language));
}

impl Screen for CustomGomokuDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (room, started) = frame(ui, context, "custom_gomoku", "menu.gomoku");
        let (mut choices, language) = (context.settings.gomoku, ui.canvas.language);
        ui.scroll("custom", room, rows_height(ROWS), |ui, mut form| {
            show_rival(ui, context, next_row(&mut form), &mut choices.rival);
            let seat = |&first: &bool| words::seat(language, &SideNames::default(), first);
            ui.choice(next_row(&mut form), "custom.you_play", &mut choices.moves_first, &[true, false], seat);
            ui.number(next_row(&mut form), "custom.size", &mut choices.size, SIDES);
            let name = |rule: &Rule| language.say(&format!("rule.{}", rule.name()));
            ui.choice(
                next_row(&mut form),
                "custom.rule",
                &mut choices.rule,
                &Rule::NAMED.map(|(_, rule)| rule),
                name,
            );
            time_choice(ui, next_row(&mut form), "custom.clock", &mut choices.clock);
            ui.toggle(next_row(&mut form), "custom.swap2", &mut choices.swap2);
        });
        context.settings.gomoku = choices;
        if started {
            start_gomoku(choices, context);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

fn start_gomoku(choices: CustomGomoku, context: &mut Context) {
    let brain = match (choices.rival, &context.settings.engine_path) {
        (Rival::Person, _) => None,
        (Rival::Computer(strength), _) => Brain::own(strength),
        (Rival::Program, Some(path)) => Some(Brain::Program(path.clone())),
        (Rival::Program, None) => return context.open(Route::Pick(Wanted::Engine)),
    };
    let mut launch = context.launch(choices.script(), None);
    if let Ok(launch) = &mut launch {
        launch.seat(brain, choices.moves_first);
    }
    context.replace(launch);
}

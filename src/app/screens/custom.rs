//! Sets up a game of the player's own choosing.

use super::{Screen, words};
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Launch, Route, Wanted};
use crate::app::ui::{Button, Ui};
use crate::library::custom::{CustomGomoku, CustomLink, LINK_SIDES, Rival};
use crate::players::Brain;
use crate::rules::gomoku::{Rule, SIDES};
use crate::rules::link::Gravity;
use crate::rules::{MAX_KINDS, Millis};
use crate::scene::{Icon, Rect};
use crate::text::Language;

const ROWS: usize = 6;
const MINUTES: [u32; 11] = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 60];

/// Lays a form out, and returns its rows and whether to start.
fn form(ui: &mut Ui, context: &mut Context, layer: &'static str, title: &str) -> (Vec<Rect>, bool) {
    let mut room = ui.dialog(layer, &ui.text(title), 520.0, 458.0);
    if !context.settings.modifiers.is_empty() {
        // One of them may overrule what is chosen here.
        let corner = Rect::new(room.right() - 44.0, room.y - 52.0, 44.0, 40.0);
        let count = Some(context.settings.modifiers.len() as u32);
        if ui.button(corner, Button::icon("modifiers.title", Icon::Mods).counting(count)) {
            context.open(Route::Modifiers);
        }
    }
    let [cancel, start] = room.cut_bottom(48.0).columns(10.0);
    room.cut_bottom(14.0);
    let started = ui.button(start, Button::new("button.start", Icon::Play).main());
    if ui.button(cancel, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
        context.back();
    }
    (room.table(ROWS, 1, 7.0), started)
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
}

impl Screen for CustomLinkDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (rows, started) = form(ui, context, "custom", "custom.title");
        let (CustomLink { rows: height, cols, kinds, gravity, time_limit, seed }, language) =
            (&mut context.settings.custom, ui.canvas.language);
        ui.number(rows[0], "custom.rows", height, LINK_SIDES);
        ui.number(rows[1], "custom.columns", cols, LINK_SIDES);
        ui.number(rows[2], "custom.kinds", kinds, 1..=MAX_KINDS);
        let name = |gravity: &Gravity| language.say(&format!("gravity.{}", gravity.name()));
        ui.choice(rows[3], "custom.gravity", gravity, &Gravity::NAMED.map(|(_, gravity)| gravity), name);
        time_choice(ui, rows[4], "custom.time", time_limit);
        let mut typed = self.seed.clone();
        let entered = ui.field(rows[5], "custom.seed", &mut typed, &ui.text("custom.any_seed"));
        if typed.is_empty() || typed.parse::<u64>().is_ok() {
            (*seed, self.seed) = (typed.parse().ok(), typed);
        }
        if started || entered {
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
        (Rival::Person, _) => language.say("custom.person"),
        (Rival::Computer(strength), _) => words::strength(language, strength),
        (Rival::Program, Some(name)) => name.to_string_lossy().into(),
        (Rival::Program, None) => language.say("custom.program"),
    }
}

impl Screen for CustomGomokuDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (rows, started) = form(ui, context, "custom_gomoku", "menu.gomoku");
        let (mut choices, language) = (context.settings.gomoku, ui.canvas.language);
        let CustomGomoku { size, rule, clock, swap2, rival, moves_first } = &mut choices;
        let rivals: Vec<_> =
            [Rival::Person].into_iter().chain((1..=5).map(Rival::Computer)).chain([Rival::Program]).collect();
        let mut row = rows[0];
        if *rival == Rival::Program
            && ui.button(row.cut_right(50.0).cut_right(44.0), Button::icon("picker.engine", Icon::Folder))
        {
            context.open(Route::Pick(Wanted::Engine));
        }
        ui.choice(row, "custom.opponent", rival, &rivals, |&rival| rival_name(rival, context, language));
        let seat = |&first: &bool| language.say(if first { "custom.first" } else { "custom.second" });
        ui.choice(rows[1], "custom.you_play", moves_first, &[true, false], seat);
        ui.number(rows[2], "custom.size", size, SIDES);
        let name = |rule: &Rule| language.say(&format!("rule.{}", rule.name()));
        ui.choice(rows[3], "custom.rule", rule, &Rule::NAMED.map(|(_, rule)| rule), name);
        time_choice(ui, rows[4], "custom.clock", clock);
        ui.toggle(rows[5], "custom.swap2", swap2);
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
    let brains = if choices.moves_first { [None, brain] } else { [brain, None] };
    let launch = context.launch(choices.script(), None).map(|launch| Launch { brains, ..launch });
    context.replace(launch);
}

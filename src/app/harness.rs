//! Plays any screen in a test, with a fake clock, storage in memory and no display.
//!
//! ```ignore
//! let mut app = Harness::playing("layout = '1122'");
//! app.resize(360, 640).click_cells(&[(1, 1), (1, 2)]).wait(1.0);
//! assert!(app.shows("100"));
//! app.save_png("phone.png");
//! ```

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::code_pane::{CodeOrder, CodeView};
use super::cue::Cue;
use super::input::{Input, KeyCode, MouseButton};
use super::mirror::{Mirror, Node};
use super::ui::Pass;
use super::{App, Context, Hosting, OwnServer, Platform, Route};
use crate::content::{Home, Script};
use crate::export::Painter;
use crate::host::Host;
use crate::library::settings::Settings;
use crate::model::Cell;
use crate::play::Launch;
use crate::scene::{Grid, Point, Quad, Rect, Sprite};
use crate::text::Language;
use crate::theme::Theme;

/// How often [`Harness::until`] looks before it fails. It only makes sure that a broken test ends.
const MAX_LOOKS: usize = 30_000;

/// What the screens have sent to the clipboard and the speakers.
#[derive(Default)]
pub struct Outputs {
    pub clipboard: Option<String>,
    pub sounds: Vec<Cue>,
    /// How often the player has been called back.
    pub alerts: usize,
    /// The files that were opened in the player's own editor.
    pub edited: Vec<PathBuf>,
}

struct FakePlatform(Rc<RefCell<Outputs>>, Surroundings);

/// What the platform has, besides a clipboard and speakers.
#[derive(Default)]
pub struct Surroundings {
    pub site: Option<String>,
    pub own_server: Option<OwnServer>,
    pub is_web_page: bool,
}

impl Platform for FakePlatform {
    fn copy(&mut self, text: &str) {
        self.0.borrow_mut().clipboard = Some(text.into());
    }

    fn paste(&mut self) -> Option<String> {
        self.0.borrow().clipboard.clone()
    }

    fn play(&mut self, cue: Cue, _: &Arc<Theme>, _: f32) {
        self.0.borrow_mut().sounds.push(cue);
    }

    fn alert(&mut self, _: Cue, _: &Arc<Theme>, _: f32) {
        self.0.borrow_mut().alerts += 1;
    }

    fn is_web_page(&self) -> bool {
        self.1.is_web_page
    }

    fn open_in_editor(&mut self, file: &Path) -> std::io::Result<()> {
        self.0.borrow_mut().edited.push(file.into());
        Ok(())
    }

    fn site(&self) -> Option<String> {
        self.1.site.clone()
    }

    fn server(&self) -> Option<String> {
        Some(self.1.own_server.as_ref()?.url()?.to_string())
    }

    fn hosting(&mut self) -> Option<&mut dyn Hosting> {
        Some(self.1.own_server.as_mut()?)
    }
}

pub struct Harness {
    app: App,
    size: (u32, u32),
    /// The last frame. `None` once the player has quit.
    frame: Option<Pass>,
    /// The rows and columns of the last game that was opened by [`Harness::play`].
    board_size: (u8, u8),
    pub outputs: Rc<RefCell<Outputs>>,
    /// `None` until [`Harness::listen`] is called.
    mirror: Option<Mirror>,
    /// What a screen reader has been given to say, and can still read.
    pub heard: Vec<String>,
    /// How many frames have changed the mirror.
    pub mirror_updates: usize,
}

/// Opening screens.
impl Harness {
    /// A new player at the menu, in English, at 1024×700.
    pub fn new() -> Self {
        Self::at(Home::in_memory())
    }

    /// A window on a folder that may have been played in, and may be open in another.
    pub fn at(home: Home) -> Self {
        let outputs = Rc::new(RefCell::new(Outputs::default()));
        let mut settings = Settings::load(&home).0;
        settings.language = Some(Language::English);
        let platform = Box::new(FakePlatform(outputs.clone(), Surroundings::default()));
        let context = Context::new(home, (settings, None), None, Host::fake(), platform);
        let app = App::new(context, None);
        let mut harness = Self {
            app,
            size: (1024, 700),
            frame: None,
            board_size: (0, 0),
            outputs,
            mirror: None,
            heard: Vec::new(),
            mirror_updates: 0,
        };
        harness.send([]);
        harness
    }

    /// A new player who has just opened a level with these keys.
    pub fn playing(keys: &str) -> Self {
        let mut harness = Self::new();
        harness.play(Script::inline("level", &format!("return {{ {keys} }}")), 1);
        harness
    }

    pub fn play(&mut self, level: Script, seed: u64) -> &mut Self {
        self.launch(Launch::new(Arc::new(level.into()), seed).unwrap())
    }

    pub fn launch(&mut self, launch: Launch) -> &mut Self {
        let board = &launch.referee.state().board;
        self.board_size = (board.rows(), board.cols());
        self.open(launch)
    }

    pub fn open(&mut self, route: impl Into<Route>) -> &mut Self {
        self.context().open(route);
        self.send([])
    }

    pub fn context(&mut self) -> &mut Context {
        &mut self.app.context
    }

    pub fn surround_with(&mut self, surroundings: Surroundings) -> &mut Self {
        self.app.context.platform = Box::new(FakePlatform(self.outputs.clone(), surroundings));
        self.send([])
    }

    /// For [`Harness::cell`], in a game that was not opened by [`Harness::play`].
    pub fn expect_board(&mut self, rows: u8, cols: u8) -> &mut Self {
        self.board_size = (rows, cols);
        self
    }

    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.size = (width, height);
        self.send([])
    }

    pub fn language(&mut self, language: Language) -> &mut Self {
        self.context().settings.language = Some(language);
        self.send([])
    }
}

/// Input and time.
impl Harness {
    /// Runs one frame with these inputs.
    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        let inputs = inputs.into_iter().collect();
        let Some(mirror) = &mut self.mirror else {
            self.frame = self.app.frame(self.size.0, self.size.1, inputs);
            return self;
        };
        let (pass, update) = self.app.mirrored_frame(self.size, inputs, mirror).unzip();
        if let Some(update) = update.flatten() {
            self.heard.retain(|_| !update.forgets_earlier_news);
            self.heard.extend(update.news);
            self.mirror_updates += 1;
        }
        self.frame = pass;
        self
    }

    /// Moves the clock on, and runs one frame.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.context().host.clock.advance(Duration::from_secs_f64(seconds));
        self.send([])
    }

    /// Runs frames, with the clock standing, until background work has made `done` true.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&mut Self) -> bool) -> &mut Self {
        for _ in 0..MAX_LOOKS {
            if done(self) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(2));
            self.send([]);
        }
        panic!("it never happened; the screen is {} and shows {:?}", self.screen(), self.texts());
    }

    #[track_caller]
    pub fn reaches(&mut self, screen: &str) -> &mut Self {
        self.until(|app| app.screen() == screen)
    }

    pub fn key(&mut self, key: KeyCode) -> &mut Self {
        self.send([Input::Key(key)])
    }

    pub fn drop_file(&mut self, file: &Path) -> &mut Self {
        self.app.open_dropped(Some(file.into()));
        self.send([])
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().map(Input::Typed))
    }

    pub fn click_at(&mut self, at: Point) -> &mut Self {
        self.drag(at, at)
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        let button = MouseButton::Left;
        self.send([
            Input::Move(from),
            Input::Press(button, from),
            Input::Move(to),
            Input::Release(button, to),
        ])
    }

    #[track_caller]
    pub fn click(&mut self, widget: &str) -> &mut Self {
        self.click_at(self.widget(widget).center())
    }

    #[track_caller]
    pub fn click_cells(&mut self, cells: &[(u8, u8)]) -> &mut Self {
        for &(row, col) in cells {
            self.click_at(self.cell(row, col));
        }
        self
    }
}

/// What a screen reader has.
impl Harness {
    /// Mirrors the screen from now on, as a page does.
    pub fn listen(&mut self) -> &mut Self {
        self.mirror.get_or_insert_default();
        self.send([])
    }

    #[track_caller]
    pub fn mirror(&self) -> &Mirror {
        self.mirror.as_ref().expect("nobody listens")
    }

    /// Fails if a widget has no name, or only the key of a message.
    #[track_caller]
    pub fn assert_widgets_are_named(&self) {
        let parts = &self.pass().sketch.parts;
        for Node { key, control, .. } in self.mirror().nodes.iter() {
            let Some(part) = parts.iter().find(|part| Some(part.key) == *key) else { continue };
            let is_key = control.name == part.id && part.id.contains('.') && !part.id.contains(' ');
            assert!(
                !control.name.trim().is_empty() && !is_key,
                "{} in {} has no name",
                part.id,
                self.screen()
            );
        }
    }
}

/// What a page's code pane has.
impl Harness {
    pub fn pane(&mut self) -> Option<CodeView> {
        self.app.code_view()
    }

    pub fn order(&mut self, order: CodeOrder) -> &mut Self {
        self.app.order_code(order);
        self.send([])
    }

    /// What scripts print during `work`, also in the background.
    pub fn printed(&mut self, work: impl FnOnce(&mut Self)) -> Vec<String> {
        let ((), printed) = crate::script::overhear(|| work(self));
        [self.app.take_printed(), printed].concat()
    }
}

/// Looking at the last frame. All places are in pixels.
impl Harness {
    pub fn screen(&self) -> String {
        self.app.memory.describe()["screen"].as_str().unwrap().into()
    }

    /// As a browser's tab has it.
    pub fn title(&self) -> String {
        self.app.title()
    }

    /// Those that take input now, with their names.
    pub fn widgets(&self) -> Vec<(String, Rect)> {
        let read = |widget: &Value| {
            let [x, y, w, h] = [1, 2, 3, 4].map(|index| widget[index].as_f64().unwrap() as f32);
            (widget[0].as_str().unwrap().to_owned(), Rect::new(x, y, w, h))
        };
        self.app.memory.describe()["widgets"].as_array().unwrap().iter().map(read).collect()
    }

    pub fn has(&self, widget: &str) -> bool {
        self.widgets().iter().any(|(name, _)| name == widget)
    }

    #[track_caller]
    pub fn widget(&self, wanted: &str) -> Rect {
        let widgets = self.widgets();
        match widgets.iter().find(|(name, _)| name == wanted) {
            Some((_, rect)) => *rect,
            None => panic!("{} has no {wanted}, only {widgets:?}", self.screen()),
        }
    }

    /// The middle of a cell of the board.
    #[track_caller]
    pub fn cell(&self, row: u8, col: u8) -> Point {
        let (rows, cols) = self.board_size;
        let share = |index: u8, count: u8| (f32::from(index) - 0.5) / f32::from(count);
        self.widget("board").at(share(col, cols), share(row, rows))
    }

    pub fn tap_at(&mut self, at: Point) -> &mut Self {
        self.send([Input::Touch(at), Input::Release(MouseButton::Left, at), Input::PointerGone])
    }

    /// Taps a cell of a board of any shape, where it is drawn.
    #[track_caller]
    pub fn tap_cell(&mut self, cell: Cell) -> &mut Self {
        let Point { x, y } = self.grid().tap_point(cell);
        let scale = self.pass().canvas.scale();
        self.tap_at(Point::new(x * scale, y * scale))
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.pass().canvas.in_pixels(self.grid().rect(cell))
    }

    #[track_caller]
    fn grid(&self) -> &Grid {
        self.app.memory.grid.as_ref().expect("no board has taken input")
    }

    /// Where the one tile with these words on it is drawn.
    #[track_caller]
    pub fn tile(&self, words: &str) -> Option<Rect> {
        self.labels().into_iter().find(|(label, _)| label == words).map(|(_, rect)| rect)
    }

    pub fn quads(&self) -> Vec<crate::scene::Quad> {
        self.pass().canvas.quads.clone()
    }

    /// Every line of text that is drawn, back to front.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = self.quad_texts();
        // Outlined text is drawn twice.
        texts.dedup();
        texts
    }

    /// As [`Harness::texts`], with every repeat.
    pub fn quad_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for quad in &self.pass().canvas.quads {
            if let Sprite::Text { text, .. } = &quad.sprite {
                texts.push(text.to_string());
            }
        }
        texts
    }

    /// The words on each tile, with their place.
    pub fn labels(&self) -> Vec<(String, Rect)> {
        let label = |quad: &Quad| match &quad.sprite {
            Sprite::Label { text, .. } => Some((text.to_string(), quad.rect)),
            _ => None,
        };
        self.pass().canvas.quads.iter().filter_map(label).collect()
    }

    #[track_caller]
    pub fn text_place(&self, line: &str) -> Rect {
        let is_line = |quad: &&Quad| matches!(&quad.sprite, Sprite::Text { text, .. } if **text == *line);
        self.pass().canvas.quads.iter().find(is_line).expect("the line is drawn").rect
    }

    /// The room of each drawn line that is exactly `line`.
    pub fn places_of(&self, line: &str) -> Vec<Rect> {
        let quads = self.pass().canvas.quads.iter();
        let lines = quads.filter(|quad| matches!(&quad.sprite, Sprite::Text { text, .. } if &**text == line));
        lines.map(|quad| quad.rect).collect()
    }

    /// Whether these words are drawn, even if they wrap.
    pub fn shows(&self, words: &str) -> bool {
        self.texts().join(" ").contains(words)
    }

    /// Whether the screen has asked for no frame within an hour, so that the window would sleep.
    pub fn is_still(&self) -> bool {
        self.pass().changes_in.is_none_or(|seconds| seconds > 3600.0)
    }

    /// Fails if a widget is off the screen or lies on another.
    #[track_caller]
    pub fn assert_widgets_fit(&self) {
        let screen = Rect::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32).inset(-1.0);
        let (widgets, place) = (self.widgets(), format!("{} at {:?}", self.screen(), self.size));
        for (index, (name, rect)) in widgets.iter().enumerate() {
            let is_inside = screen.contains(rect.at(0.0, 0.0)) && screen.contains(rect.at(1.0, 1.0));
            assert!(is_inside, "{name} is off the screen in {place}");
            // A level's edit, code and continue buttons are meant to lie on its card.
            let lies_on = |card: &str| {
                let level = if card == "menu.arcade" { super::route::ARCADE } else { card };
                ["editor.copy", "code.see", "games.continue"]
                    .iter()
                    .any(|button| *name == format!("{button} {level}"))
            };
            for (other, there) in widgets[..index].iter().filter(|(card, _)| !lies_on(card)) {
                assert!(rect.inset(1.0).intersection(*there).is_none(), "{name} lies on {other} in {place}");
            }
        }
    }

    pub fn save_png(&self, path: impl AsRef<Path>) {
        let mut painter = Painter::new(self.size);
        painter.paint(&self.pass().canvas.quads);
        let (width, height) = self.size;
        image::save_buffer(path, painter.pixels.as_flattened(), width, height, image::ColorType::Rgb8)
            .unwrap();
    }

    /// Saves a picture of the screen as it is, if `LIANLIAN_SHOTS` names a folder.
    pub fn shoot(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = std::env::var_os("LIANLIAN_SHOTS") {
            self.save_png(Path::new(&folder).join(format!("{name}.png")));
        }
        self
    }

    /// Checks that the screen fits a phone, a small window and a large one, in both languages, and that
    /// its widgets have names. If `LIANLIAN_SHOTS` names a folder, it also saves a picture of each there.
    /// `LIANLIAN_SHOTS_ONLY` narrows those down, as in `360-en,1024-zh`.
    #[track_caller]
    pub fn check_every_size(&mut self, name: &str) -> &mut Self {
        let (size, language) = (self.size, self.context().language());
        self.listen();
        for (code, language) in [("en", Language::English), ("zh", Language::Chinese)] {
            for (width, height) in [(360, 640), (640, 360), (1024, 700), (2560, 1440)] {
                self.language(language).resize(width, height);
                let variant = format!("{width}-{code}");
                if std::env::var("LIANLIAN_SHOTS_ONLY").ok().is_none_or(|only| only.contains(&variant)) {
                    self.shoot(&format!("{name}-{variant}"));
                }
                self.assert_widgets_fit();
                self.assert_widgets_are_named();
            }
        }
        self.language(language).resize(size.0, size.1)
    }

    fn pass(&self) -> &Pass {
        self.frame.as_ref().expect("the player has quit")
    }
}

#[test]
fn a_frame_is_saved_at_the_size_that_was_asked_for() {
    let picture = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut app = Harness::new();
    app.resize(360, 640).save_png(picture.path());
    assert_eq!(
        (app.screen().as_str(), image::image_dimensions(picture.path()).unwrap()),
        ("menu", (360, 640))
    );
}

//! Plays any screen in a test, with a fake clock, storage in memory and no display.
//!
//! ```ignore
//! let mut app = Harness::playing("layout = '1122'");
//! app.resize(360, 640).click_cells(&[(1, 1), (1, 2)]).wait(1.0);
//! assert!(app.shows("100"));
//! app.save_png("phone.png");
//! ```

mod looking;
mod platform;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use self::platform::Surroundings;
use self::platform::{FakePlatform, Outputs};
use super::code_pane::{CodeOrder, CodeView};
use super::input::{Input, KeyCode, MouseButton};
use super::mirror::{Mirror, Node};
use super::ui::Pass;
use super::{App, Context, Route};
use crate::content::{Home, Script};
use crate::host::Host;
use crate::library::settings::Settings;
use crate::play::Launch;
use crate::scene::Point;
use crate::text::Language;

/// How often [`Harness::until`] looks before it fails. It only makes sure that a broken test ends.
const MAX_LOOKS: usize = 30_000;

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

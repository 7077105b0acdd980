//! Drives the real window on an X server of its own.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, ImageFormat, WindowClass,
};

use crate::support::Sandbox;

/// Only so that a failing test ends. Nothing is judged by how long it takes.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Ended when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Display {
    name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
        let server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed; tests/run installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), _server: server }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name);
        command
    }

    /// `script` is xdotool's arguments, with spaces between them.
    pub fn xdotool(&self, script: &str) -> String {
        let output = self.command("xdotool").args(script.split_whitespace()).output().unwrap();
        assert!(output.status.success(), "xdotool {script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

pub struct Game<'a> {
    pub display: &'a Display,
    pub process: Process,
    scratch: TempDir,
}

impl<'a> Game<'a> {
    /// Returns once the first frame is drawn.
    pub fn open(display: &'a Display, home: &Sandbox, arguments: &[&str]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let mut command = home.command(arguments);
        command.env("XDG_CONFIG_HOME", scratch.path());
        // "Open folder" and "See the code" must start no program whose window would cover the game's.
        command.env_remove("LIANLIAN_EDITOR");
        std::os::unix::fs::symlink("/bin/true", scratch.path().join("xdg-open")).unwrap();
        command.env("PATH", format!("{}:{}", scratch.path().display(), std::env::var("PATH").unwrap()));
        // This is no address, and it hides the field in which random keys could name a server.
        command.env("LIANLIAN_SERVER", "no server");
        command.env("DISPLAY", &display.name).env("LIANLIAN_UI_MAP", scratch.path().join("map"));
        let mut game = Self { display, process: Process(command.spawn().unwrap()), scratch };
        game.wait_until("the first frame", |_| true);
        game
    }

    /// The last frame's screen and widgets.
    pub fn map(&self) -> Option<Value> {
        serde_json::from_slice(&std::fs::read(self.scratch.path().join("map")).ok()?).ok()
    }

    /// Returns the description of the screen that was `wanted`.
    pub fn wait_until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            assert_eq!(self.process.0.try_wait().unwrap(), None, "the game ended while waiting for {what}");
            self.map().filter(&wanted)
        })
    }

    pub fn wait_for(&mut self, screen: &str) -> Value {
        self.wait_until(screen, |map| map["screen"] == screen)
    }

    pub fn window(&self) -> String {
        self.display.xdotool("search --name ^Lianlian$")
    }

    pub fn lose_focus(&self) {
        self.display.xdotool(&format!(
            "windowfocus --sync {0} windowunmap --sync {0} windowmap --sync {0}",
            self.window()
        ));
    }

    /// Sends what a window manager sends when the close button is pressed.
    pub fn press_close_button(&self) {
        let (server, _) = x11rb::connect(Some(&self.display.name)).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window().parse().unwrap();
        let event =
            ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    /// What the X server shows in the window: the blue, green and red of each pixel.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let (server, _) = x11rb::connect(Some(&self.display.name)).unwrap();
        let window = self.window().parse().unwrap();
        let size = server.get_geometry(window).unwrap().reply().unwrap();
        let image = server.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, u32::MAX);
        let bytes = image.unwrap().reply().unwrap().data;
        bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [blue, green, red]).collect()
    }

    /// Lays another window over a part of the game's, and takes it away again.
    pub fn cover_for_a_moment(&self) {
        let (server, screen) = x11rb::connect(Some(&self.display.name)).unwrap();
        let (cover, screen) = (server.generate_id().unwrap(), &server.setup().roots[screen]);
        let white = CreateWindowAux::new().background_pixel(screen.white_pixel);
        server
            .create_window(0, cover, screen.root, 50, 20, 500, 400, 0, WindowClass::INPUT_OUTPUT, 0, &white)
            .unwrap();
        server.map_window(cover).unwrap().check().unwrap();
        server.destroy_window(cover).unwrap().check().unwrap();
    }

    /// Left, top, width and height. With no window manager the window lies at the screen's corner.
    pub fn widget(&mut self, name: &str) -> [f64; 4] {
        let find = |map: &Value| map["widgets"].as_array()?.iter().find(|widget| widget[0] == name).cloned();
        let widget = find(&self.wait_until(name, |map| find(map).is_some())).unwrap();
        [1, 2, 3, 4].map(|index| widget[index].as_f64().unwrap())
    }

    pub fn click(&mut self, name: &str) {
        let [x, y, w, h] = self.widget(name);
        self.display.xdotool(&click_at(x + w / 2.0, y + h / 2.0));
    }

    /// All at once, so that many fall in one frame and the rest during animations.
    pub fn click_cells(&mut self, (rows, cols): (u32, u32), cells: &[(u32, u32)]) {
        let [x, y, w, h] = self.widget("board");
        // Off centre, as a person's clicks are.
        let along = |index: u32, count: u32| (f64::from(index) - 0.3) / f64::from(count);
        let click = |&(row, col): &(u32, u32)| click_at(x + w * along(col, cols), y + h * along(row, rows));
        self.display.xdotool(&cells.iter().map(click).collect::<String>());
    }

    pub fn keys(&self, keys: &str) {
        self.display.xdotool(&format!("key --delay 0 {keys}"));
    }
}

pub fn click_at(x: f64, y: f64) -> String {
    format!("mousemove {x:.0} {y:.0} mousedown 1 mouseup 1 ")
}

pub fn replays(home: &Sandbox) -> Vec<PathBuf> {
    let files =
        std::fs::read_dir(home.path("home/replays")).into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "ron")).collect()
}

//! A second connection to the X server, through which we send events to our own window.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::properties::{WmClass, WmSizeHints};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, ENTER_NOTIFY_EVENT,
    EnterNotifyEvent, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::Waker;
use super::x11_layout::X11Layout;
use crate::library::settings::SMALLEST_WINDOW;
use crate::window::keyboard::Layout;

/// macroquad does not tell which window is ours, so it starts under a class that no other has.
static UNIQUE_CLASS: LazyLock<String> = LazyLock::new(|| format!("lianlian-{}", std::process::id()));

/// Pixels left for the window manager's title bar.
const TITLE_BAR: u32 = 56;

pub struct Desktop {
    server: Arc<RustConnection>,
    root: Window,
    window: Option<Window>,
}

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        let (server, screen) = x11rb::connect(None).map_err(|error| error.to_string())?;
        let root = server.setup().roots.get(screen).ok_or("no such screen")?.root;
        Ok(Self { server: Arc::new(server), root, window: None })
    }

    pub fn window_class() -> &'static str {
        &UNIQUE_CLASS
    }

    pub fn keyboard_layout(&self) -> Box<dyn Layout> {
        Box::new(X11Layout(self.server.clone()))
    }

    /// The largest that the window can be with all of it in view, in pixels.
    pub fn room(&self) -> Option<(u32, u32)> {
        let work_area = self.atom("_NET_WORKAREA").ok()?;
        let reply = self
            .server
            .get_property(false, self.root, work_area, AtomEnum::CARDINAL, 0, 4)
            .ok()?
            .reply()
            .ok()?;
        if let Some([_, _, width, height]) = reply.value32().map(Vec::from_iter).as_deref() {
            return Some((*width, height.saturating_sub(TITLE_BAR)));
        }
        // With no window manager there are no panels and no title bar.
        let screen = self.server.get_geometry(self.root).ok()?.reply().ok()?;
        Some((screen.width.into(), screen.height.into()))
    }

    pub fn dropped_files(&self) -> Vec<PathBuf> {
        macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
    }

    /// `None` if the window cannot be woken.
    pub fn adopt_window(&mut self) -> Option<Waker> {
        // A window manager may be moving it into a frame just as we look.
        let window = (0..3).find_map(|_| self.find_window())?;
        self.describe(window).ok()?;
        self.window = Some(window);

        // The pointer entering is the one event that brings a frame and means nothing else to us.
        let wake =
            EnterNotifyEvent { response_type: ENTER_NOTIFY_EVENT, event: window, ..Default::default() };
        let nudge = ClientMessageEvent::new(32, window, AtomEnum::NOTICE, [0; 5]);
        let waker = Waker::new(self.sender(window, wake.into()), self.sender(window, nudge.into()));
        let (server, watcher) = (self.server.clone(), waker.clone());
        std::thread::spawn(move || {
            while let Ok(event) = server.wait_for_event() {
                match event {
                    // miniquad draws for neither of these.
                    Event::FocusOut(_) | Event::Expose(_) => watcher.wake(),
                    _ => watcher.notice_input(),
                }
            }
        });
        Some(waker)
    }

    fn sender(&self, window: Window, event: [u8; 32]) -> impl Fn() + use<> {
        let server = self.server.clone();
        move || {
            if let Ok(sent) = server.send_event(false, window, EventMask::NO_EVENT, event) {
                sent.ignore_error();
            }
            server.flush().ok();
        }
    }

    /// macroquad's own way cannot leave full screen on X11.
    pub fn set_fullscreen(&self, on: bool) {
        let request = |window| -> Result<(), ReplyError> {
            let (state, fullscreen) = (self.atom("_NET_WM_STATE")?, self.atom("_NET_WM_STATE_FULLSCREEN")?);
            let message = ClientMessageEvent::new(32, window, state, [on.into(), fullscreen, 0, 1, 0]);
            let to_manager = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
            self.server.send_event(false, self.root, to_manager, message)?.check()
        };
        self.window.map(request);
    }

    pub fn set_title(&self, title: &str) {
        let request = |window| -> Result<(), ReplyError> {
            let text = self.atom("UTF8_STRING")?;
            for property in [AtomEnum::WM_NAME.into(), self.atom("_NET_WM_NAME")?] {
                self.server
                    .change_property8(PropMode::REPLACE, window, property, text, title.as_bytes())?
                    .check()?;
            }
            Ok(())
        };
        self.window.map(request);
    }

    fn find_window(&self) -> Option<Window> {
        let mut level = vec![self.root];
        while !level.is_empty() {
            let trees: Vec<_> =
                level.iter().filter_map(|&window| self.server.query_tree(window).ok()).collect();
            level = trees
                .into_iter()
                .filter_map(|tree| tree.reply().ok())
                .flat_map(|tree| tree.children)
                .collect();
            let classes: Vec<_> =
                level.iter().map(|&window| (window, WmClass::get(&*self.server, window))).collect();
            for (window, class) in classes {
                let class = class.ok().and_then(|class| class.reply().ok()).flatten();
                if class.is_some_and(|class| class.class() == UNIQUE_CLASS.as_bytes()) {
                    return Some(window);
                }
            }
        }
        None
    }

    fn describe(&self, window: Window) -> Result<(), ReplyError> {
        let (server, replace) = (&*self.server, PropMode::REPLACE);
        server.change_property8(
            replace,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"lianlian\0lianlian\0",
        )?;
        server.change_property32(
            replace,
            window,
            self.atom("_NET_WM_PID")?,
            AtomEnum::CARDINAL,
            &[std::process::id()],
        )?;
        let min_size = Some((SMALLEST_WINDOW.0.into(), SMALLEST_WINDOW.1.into()));
        WmSizeHints { min_size, ..WmSizeHints::new() }.set_normal_hints(server, window)?;
        let watched = EventMask::FOCUS_CHANGE
            | EventMask::EXPOSURE
            | EventMask::STRUCTURE_NOTIFY
            | EventMask::POINTER_MOTION
            | EventMask::KEY_PRESS;
        let watched = ChangeWindowAttributesAux::new().event_mask(watched);
        server.change_window_attributes(window, &watched)?.check()
    }

    fn atom(&self, name: &str) -> Result<u32, ReplyError> {
        Ok(self.server.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}

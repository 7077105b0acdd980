//! The desktop's clipboard, speakers and file manager, as the screens use them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use super::clipboard::Clipboard;
use super::sound::Speaker;
use crate::app::{Cue, Hosting, OwnServer, Platform};
use crate::server::Site;
use crate::theme::Theme;

/// The port of `lianlian serve`, on every address of this machine.
const HOSTING_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 8737);

/// Names the program that opens a level's code.
const EDITOR_VARIABLE: &str = "LIANLIAN_EDITOR";

pub struct DesktopPlatform {
    clipboard: Clipboard,
    speaker: Speaker,
    own_server: Option<OwnServer>,
}

impl DesktopPlatform {
    pub fn new(clipboard: Clipboard) -> Self {
        let own_server = Site::built_in().map(|site| OwnServer::new(HOSTING_ADDRESS, site));
        Self { clipboard, speaker: Speaker::new(), own_server }
    }
}

impl Platform for DesktopPlatform {
    fn copy(&mut self, text: &str) {
        self.clipboard.copy(text);
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.text()
    }

    fn ask_to_paste(&mut self) -> bool {
        self.clipboard.start_reading();
        true
    }

    fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.speaker.play(cue, theme, volume);
    }

    fn set_music(&mut self, theme: &Arc<Theme>, volume: f32) {
        self.speaker.set_music(theme, volume);
    }

    fn server(&self) -> Option<String> {
        let hosted = self.own_server.as_ref().and_then(OwnServer::url).map(|url| url.to_string());
        hosted.or(std::env::var("LIANLIAN_SERVER").ok().filter(|address| !address.trim().is_empty()))
    }

    fn hosting(&mut self) -> Option<&mut dyn Hosting> {
        Some(self.own_server.as_mut()?)
    }

    /// Windows and macOS may well run a Lua file that they are asked to open, and it may be a stranger's.
    fn open_in_editor(&mut self, file: &Path) -> io::Result<()> {
        match std::env::var(EDITOR_VARIABLE).ok().filter(|program| !program.trim().is_empty()) {
            Some(program) => open::with_detached(file, program),
            None if cfg!(windows) => open::with_detached(file, "notepad"),
            None if cfg!(target_os = "macos") => Command::new("open").arg("-t").arg(file).spawn().map(drop),
            None => open::that_detached(file),
        }
    }

    fn open_folder(&mut self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        open::that_detached(folder)
    }
}

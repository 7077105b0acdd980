//! The window: it draws display lists, and turns input into actions.

mod clipboard;
mod desktop;
mod input;
mod keyboard;
mod platform;
mod renderer;
mod sound;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::{self, conf::Platform};

use self::clipboard::Clipboard;
use self::desktop::{Desktop, Waker};
use self::input::InputQueue;
use self::keyboard::Keyboard;
use self::platform::DesktopPlatform;
use self::renderer::OpenGl;
use crate::app::{App, Context, Route};
use crate::content::Home;
use crate::host::Host;
use crate::library::settings::Settings;
use crate::problem::Problem;
use crate::scene::renderer::{QUADS_IN_A_BATCH, Renderer};
use crate::scene::{Icon, Rect, Sprite};

/// Without vertical sync, as under software rendering, nothing else would pace an animation.
const FRAME: Duration = Duration::from_millis(16);
/// The close button does not wake the event loop, so while we hold it back, we look for it this often.
const CLOSE_CHECK_SECONDS: f64 = 0.3;

/// Opens the menu, with `first` on top of it, and returns when the player quits.
/// `theme` overrides the player's setting.
pub fn open(home: Home, first: Option<Route>, theme: Option<String>) -> Result<(), Problem> {
    let no_window = |cause: &dyn std::fmt::Display| {
        Problem::error(format!("cannot open a window: {cause}"))
            .with_help("with no display, play in the terminal: `lianlian run classic`".to_owned())
    };
    let desktop = Desktop::connect().map_err(|cause| no_window(&cause))?;
    let settings = Settings::load(&home);
    let failure = Rc::new(Cell::new(None));
    let (opened, failed) = (Rc::new(Cell::new(false)), failure.clone());
    let has_opened = opened.clone();

    // macroquad panics where it finds no OpenGL. Until it has opened, that is no bug of ours to report.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let run = std::panic::AssertUnwindSafe(move || {
        macroquad::Window::from_config(configuration(settings.0.window), async move {
            has_opened.set(true);
            std::panic::set_hook(report_panic);
            match OpenGl::new().map(Renderer::new) {
                Ok(renderer) => run_frames(renderer, desktop, home, settings, first, theme).await,
                Err(error) => failed.set(Some(error)),
            }
        });
    });
    match std::panic::catch_unwind(run) {
        Err(panic) if opened.get() => std::panic::resume_unwind(panic),
        Err(_) => Err(no_window(&"OpenGL is not available")),
        Ok(()) => failure.take().map_or(Ok(()), |error| Err(no_window(&error))),
    }
}

async fn run_frames(
    mut renderer: Renderer<OpenGl>,
    mut desktop: Desktop,
    home: Home,
    settings: (Settings, Option<Problem>),
    first: Option<Route>,
    theme: Option<String>,
) {
    fit_to_screen(&desktop, settings.0.window);
    miniquad::window::set_ime_enabled(false);
    let waker = desktop.adopt_window();
    let can_sleep = waker.is_some();
    let waker = waker.unwrap_or_else(|| Waker::new(|| {}, || {}));
    let mut inputs = InputQueue::new(desktop.keyboard_layout());
    let job_waker = waker.clone();
    let host = Host::system(move || job_waker.wake());
    let clipboard = Clipboard::new(host.jobs.clone());
    let platform = Box::new(DesktopPlatform::new(clipboard.clone()));
    let mut app = App::new(Context::new(home, settings, theme, host, platform), first);
    let (mut fullscreen, mut last_size) = (false, miniquad::window::screen_size());
    let (mut guards_closing, mut title) = (false, app.window_title());
    loop {
        let started = Instant::now();
        let (width, height) = miniquad::window::screen_size();
        for file in desktop.dropped_files() {
            app.open_dropped(Some(file));
        }
        if macroquad::input::is_quit_requested() {
            app.ask_to_quit();
        }
        let dpi = miniquad::window::dpi_scale();
        app.set_density(dpi);
        app.notice_size(((width / dpi).round() as u16, (height / dpi).round() as u16));
        let mut taken = inputs.drain();
        clipboard.time_pastes(&mut taken);
        let Some(mut pass) = app.frame(width as u32, height as u32, taken) else { return };
        // Closing must not drop unsaved changes. macroquad has no way to stop guarding it again.
        guards_closing |= app.has_unsaved_changes();
        if guards_closing {
            macroquad::input::prevent_quit();
            pass.changes_in = Some(pass.changes_in.unwrap_or(f64::MAX).min(CLOSE_CHECK_SECONDS));
        }
        follow_text_field(&mut inputs.keyboard, pass.text_field);
        renderer.draw((width.max(1.0) as u32, height.max(1.0) as u32), pass.canvas.quads);
        renderer.gpu().present();
        app.write_map(started.elapsed());
        if std::mem::replace(&mut fullscreen, app.wants_fullscreen()) != fullscreen {
            desktop.set_fullscreen(fullscreen);
        }
        if std::mem::replace(&mut title, app.window_title()) != title {
            desktop.set_title(&title);
        }
        // Mesa gives the window a buffer of its new size only after the next swap.
        if std::mem::replace(&mut last_size, (width, height)) != last_size {
            miniquad::window::schedule_update();
        }
        if can_sleep {
            waker.wake_at(
                pass.changes_in.map(|seconds| started + Duration::from_secs_f64(seconds.max(0.0)).max(FRAME)),
            );
        } else {
            std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
            miniquad::window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}

/// Gives the window its saved size at the screen's scale, or as much of that as fits.
fn fit_to_screen(desktop: &Desktop, saved: (u16, u16)) {
    let (dpi, opened) = (miniquad::window::dpi_scale(), miniquad::window::screen_size());
    // On X11 the saved size was taken as pixels, however small they are.
    let is_unscaled = opened == (saved.0.into(), saved.1.into());
    let scale = if is_unscaled { dpi.max(1.0) } else { 1.0 };
    let room = desktop.room().unwrap_or((u32::MAX, u32::MAX));
    let wanted = (((opened.0 * scale) as u32).min(room.0), ((opened.1 * scale) as u32).min(room.1));
    if wanted != (opened.0 as u32, opened.1 as u32) {
        miniquad::window::set_window_size(wanted.0, wanted.1);
    }
}

/// An input method is on only inside a text field. Elsewhere it would swallow the letters of shortcuts.
fn follow_text_field(keyboard: &mut Keyboard, field: Option<Rect>) {
    if std::mem::replace(&mut keyboard.is_typing, field.is_some()) != field.is_some() {
        miniquad::window::set_ime_enabled(field.is_some());
    }
    if let Some(field) = field {
        miniquad::window::set_ime_position(field.x as i32, field.bottom() as i32);
    }
}

fn configuration((width, height): (u16, u16)) -> Conf {
    let platform = Platform {
        blocking_event_loop: true,
        linux_wm_class: Desktop::window_class(),
        ..Platform::default()
    };
    let icon = miniquad::conf::Icon { small: icon_pixels(16), medium: icon_pixels(32), big: icon_pixels(64) };
    let (key_down, mouse_down, mouse_up, mouse_motion, mouse_wheel) = (true, true, true, true, true);
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: "Lianlian".into(),
            window_width: width.into(),
            window_height: height.into(),
            high_dpi: true,
            icon: Some(icon),
            platform,
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down,
            mouse_down,
            mouse_up,
            mouse_motion,
            mouse_wheel,
            ..Default::default()
        }),
        // macroquad cuts short a mesh that fills its buffers exactly.
        draw_call_vertex_capacity: 4 * (QUADS_IN_A_BATCH + 1),
        draw_call_index_capacity: 6 * (QUADS_IN_A_BATCH + 1),
        ..Conf::default()
    }
}

fn icon_pixels<const BYTES: usize>(size: u32) -> [u8; BYTES] {
    Sprite::Icon { icon: Icon::App, size }.rasterise().take_demultiplied().try_into().unwrap_or([0; BYTES])
}

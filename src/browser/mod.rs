//! The game in a web page: what `window/` and `cli/` are to the desktop. The page's JavaScript is in web/.
//!
//! This file is the module's entrance. The page calls [`receive`] for everything that it has to say.

mod code;
mod graphics;
mod messages;
mod music;
mod platform;
mod shell;
mod tools;

use std::cell::RefCell;
use std::ptr::slice_from_raw_parts_mut;

use self::messages::{Command, Request};
use self::shell::Shell;
use crate::host::browser::{files, jobs, net};
use crate::host::net::Response;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Gives the page the result of the command that it is waiting on.
    fn answer(bytes: *const u8, length: usize);
}

thread_local! {
    /// A worker has none.
    static SHELL: RefCell<Option<Shell>> = const { RefCell::new(None) };
}

/// Room for the page to write into, and then to hand to [`receive`].
#[unsafe(no_mangle)]
extern "C" fn allocate(length: usize) -> *mut u8 {
    Box::into_raw(vec![0_u8; length].into_boxed_slice()).cast()
}

/// Carries out a [`Command`], written as JSON.
///
/// # Safety
/// Each block must have come from [`allocate`] with that length, and is freed here.
#[unsafe(no_mangle)]
unsafe extern "C" fn receive(text: *mut u8, text_length: usize, bytes: *mut u8, length: usize) {
    // A panic ends the module, so the page must hear of its cause first.
    std::panic::set_hook(Box::new(|panic| Request::Panicked { text: &panic.to_string() }.send()));
    // SAFETY: these are the boxes that `allocate` made.
    let [text, bytes] = unsafe {
        [(text, text_length), (bytes, length)]
            .map(|(start, length)| Box::from_raw(slice_from_raw_parts_mut(start, length)))
    };
    let command = serde_json::from_slice(&text).expect("the page was built with this module");
    let result = carry_out(command, bytes.into_vec());
    // SAFETY: the page copies the slice before it returns.
    unsafe { answer(result.as_ptr(), result.len()) }
}

/// Returns the answer, which for most commands is empty.
fn carry_out(command: Command, bytes: Vec<u8>) -> Vec<u8> {
    match command {
        Command::File { path, modified } => files::load(&path, modified, bytes),
        Command::Start(start) => SHELL.set(Some(Shell::new(start))),
        Command::Idle { id } => jobs::run_chore(id),
        // SAFETY: the page gives a worker its own module, and passes on the entry as it got it.
        Command::RunJob { entry } => return unsafe { jobs::run_task(entry, &bytes) },
        Command::JobProgressed { id, share } => jobs::note_progress(id, share),
        Command::JobFinished { id } => jobs::note_output(id, bytes),
        Command::Received { id, status } => net::note_arrival(id, Ok(Response { status, body: bytes })),
        Command::ExchangeFailed { id, text } => net::note_arrival(id, Err(text)),
        Command::Verify => return tools::verify(&bytes).to_string().into(),
        Command::Pack { text } => return tools::pack(&text).to_string().into(),
        Command::Icon { size } => return tools::icon(size),
        Command::Event(event) => {
            return SHELL
                .with_borrow_mut(|shell| Some(shell.as_mut()?.handle(event, &bytes)))
                .unwrap_or_default();
        }
    }
    Vec::new()
}

//! Wakes the event loop with a message to our own window.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, LPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, IsWindowVisible, PostMessageW, WM_MOUSEWHEEL,
};

use super::Waker;

/// `None` if the window is not found.
pub fn waker() -> Option<Waker> {
    let mut window: HWND = null_mut();
    // SAFETY: `keep_visible` is given a pointer to `window`, which outlives the call.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(keep_visible), &raw mut window as LPARAM) };
    let window = Some(window as usize).filter(|&window| window != 0)?;
    // A wheel that did not turn brings a frame, and means nothing else to us.
    // SAFETY: any thread may post, and posting to a window that has gone only fails.
    let wake = move || _ = unsafe { PostMessageW(window as HWND, WM_MOUSEWHEEL, 0, 0) };
    Some(Waker::new(wake, || {}))
}

/// The thread's other windows are hidden helpers.
unsafe extern "system" fn keep_visible(window: HWND, found: LPARAM) -> i32 {
    // SAFETY: `found` is the pointer that `waker` passed.
    unsafe {
        if IsWindowVisible(window) != 0 {
            *(found as *mut HWND) = window;
        }
    }
    true.into()
}

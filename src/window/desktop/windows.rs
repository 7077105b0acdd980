//! What the window needs of Windows: to be woken, to take dropped folders, and to fit the screen.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::{Mutex, PoisonError};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_NUMLOCK};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, IsWindowVisible, PostMessageW, SPI_GETWORKAREA, SetWindowTextW, SystemParametersInfoW,
    WM_DROPFILES, WM_MOUSEWHEEL,
};

use super::Waker;

/// Pixels left for the window's title bar and borders.
const FRAME: (i32, i32) = (24, 72);

static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn find_window() -> Option<usize> {
    let mut window: HWND = null_mut();
    // SAFETY: `keep_visible` is given a pointer to `window`, which outlives the call.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(keep_visible), &raw mut window as LPARAM) };
    Some(window as usize).filter(|&window| window != 0)
}

pub fn set_title(title: &str) {
    let text: Vec<u16> = title.encode_utf16().chain([0]).collect();
    if let Some(window) = find_window() {
        // SAFETY: the window belongs to this thread, and the text ends with a zero.
        unsafe { SetWindowTextW(window as HWND, text.as_ptr()) };
    }
}

/// `None` if the window is not found.
pub fn adopt_window() -> Option<Waker> {
    let window = find_window()?;
    // SAFETY: the window belongs to this thread, and `take_drops` needs no data of its own.
    unsafe { SetWindowSubclass(window as HWND, Some(take_drops), 0, 0) };
    // A wheel that did not turn brings a frame, and means nothing else to us.
    // SAFETY: any thread may post, and posting to a window that has gone only fails.
    let wake = move || _ = unsafe { PostMessageW(window as HWND, WM_MOUSEWHEEL, 0, 0) };
    Some(Waker::new(wake, || {}))
}

/// The thread's other windows are hidden helpers.
unsafe extern "system" fn keep_visible(window: HWND, found: LPARAM) -> i32 {
    // SAFETY: `found` is the pointer that `adopt_window` passed.
    unsafe {
        if IsWindowVisible(window) != 0 {
            *(found as *mut HWND) = window;
        }
    }
    true.into()
}

/// Handles dropped files before miniquad can. It would read each one whole, and panic on a folder.
unsafe extern "system" fn take_drops(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: Windows calls this with a live window. For `WM_DROPFILES`, `wparam` is a drop handle that
    // is ours to finish, and each buffer has room for its path and the closing zero.
    unsafe {
        if message != WM_DROPFILES {
            return DefSubclassProc(window, message, wparam, lparam);
        }
        let files = wparam as HDROP;
        for index in 0..DragQueryFileW(files, u32::MAX, null_mut(), 0) {
            let length = DragQueryFileW(files, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            DragQueryFileW(files, index, path.as_mut_ptr(), length + 1);
            DROPPED
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(OsString::from_wide(&path[..length as usize]).into());
        }
        DragFinish(files);
        PostMessageW(window, WM_MOUSEWHEEL, 0, 0);
    }
    0
}

pub fn take_dropped_files() -> Vec<PathBuf> {
    std::mem::take(&mut DROPPED.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The screen without the task bar, less the window's own frame.
pub fn room() -> Option<(u32, u32)> {
    let mut area = RECT { left: 0, top: 0, right: 0, bottom: 0 };
    // SAFETY: this query fills in one `RECT`. If it fails, the area stays empty and gives `None`.
    unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) };
    let (width, height) = (area.right - area.left - FRAME.0, area.bottom - area.top - FRAME.1);
    u32::try_from(width).ok().zip(u32::try_from(height).ok())
}

pub fn has_num_lock() -> bool {
    // SAFETY: it only reads the keyboard's state.
    unsafe { GetKeyState(VK_NUMLOCK.into()) & 1 == 1 }
}

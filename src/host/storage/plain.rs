//! Where a path really leads: to the disk, or to memory.

use std::path::Path;

use super::backend::Backend;

#[cfg(not(target_family = "wasm"))]
pub fn backend_of(_path: &Path) -> &'static dyn Backend {
    #[cfg(test)]
    if _path.starts_with(super::memory::ROOT) {
        return &super::memory::Memory;
    }
    &crate::host::desktop::disk::Disk
}

#[cfg(target_family = "wasm")]
pub fn backend_of(_path: &Path) -> &'static dyn Backend {
    &super::memory::Memory
}

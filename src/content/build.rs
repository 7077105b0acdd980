//! The build script. `include_dir!` does not tell Cargo which folders it embeds.

use std::path::{self, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=themes");
    println!("cargo::rerun-if-changed=src/messages");

    // The built site that `lianlian serve` carries, or else an empty folder.
    println!("cargo::rerun-if-env-changed=LIANLIAN_SITE");
    let site = match env::var_os("LIANLIAN_SITE").filter(|folder| !folder.is_empty()) {
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            path::absolute(folder)?
        }
        None => {
            let empty = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("no_site");
            fs::create_dir_all(&empty)?;
            empty
        }
    };
    println!("cargo::rustc-env=SITE_FOLDER={}", site.display());
    Ok(())
}

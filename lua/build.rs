//! Compiles Lua's unchanged source with `lianlian.h` as its user header.

use std::env;

fn main() {
    println!("cargo:rerun-if-changed=lianlian.h");
    println!("cargo:rerun-if-changed=plain.h");
    let given = env::var("CFLAGS").unwrap_or_default();
    // SAFETY: a build script has one thread. `lua_src` takes compiler flags in no other way. The
    // compiler runs in this folder, so no path with spaces in it has to be passed.
    unsafe { env::set_var("CFLAGS", format!("{given} -I. -DLUA_USER_H=<lianlian.h>")) };
    let built = lua_src::Build::new().debug(false).build(lua_src::Lua54);
    println!("cargo:rustc-link-search=native={}", built.lib_dir().display());
    let (lua, system_libraries) = built.libs().split_first().expect("Lua itself comes first");
    // `mlua` does not depend on this crate, so it may come later on the linker's command line. GNU ld
    // would by then have dropped the parts of Lua that only `mlua` uses.
    println!("cargo:rustc-link-lib=static:+whole-archive={lua}");
    for library in system_libraries {
        println!("cargo:rustc-link-lib=static:-bundle={library}");
    }
}

//! Compiles Lua's unchanged source with `lianlian.h` as its user header.

use std::env;

fn main() {
    println!("cargo:rerun-if-changed=lianlian.h");
    let given = env::var("CFLAGS").unwrap_or_default();
    // SAFETY: a build script has one thread. `lua_src` takes compiler flags in no other way. The
    // compiler runs in this folder, so no path with spaces in it has to be passed.
    unsafe { env::set_var("CFLAGS", format!("{given} -I. -DLUA_USER_H=<lianlian.h>")) };
    lua_src::Build::new().debug(false).build(lua_src::Lua54).print_cargo_metadata();
}

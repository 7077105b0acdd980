//! The build script. `include_dir!` does not tell Cargo which folders it embeds.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=themes");
    println!("cargo::rerun-if-changed=src/messages");
}

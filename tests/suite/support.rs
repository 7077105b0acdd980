use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// An empty folder to work in, with a home of its own for the game.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, in English and with no display.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lianlian"));
        command.args(arguments).current_dir(&self.0).env("LIANLIAN_HOME", self.path("home"));
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env_remove("DISPLAY");
        command
    }

    /// Expects exit 0, and returns standard output.
    pub fn succeeds(&self, arguments: &[&str]) -> String {
        String::from_utf8(exits_with(0, &mut self.command(arguments)).stdout).unwrap()
    }

    /// Expects this exit code, and returns standard error.
    pub fn fails(&self, code: i32, arguments: &[&str]) -> String {
        String::from_utf8(exits_with(code, &mut self.command(arguments)).stderr).unwrap()
    }
}

pub fn exits_with(code: i32, command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

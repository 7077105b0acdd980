//! A server and its guests as programs of their own, on loopback. Each is ended when it is dropped.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::support::Sandbox;

/// A program whose lines can be waited for.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), output) = (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(Duration::from_secs(120)).expect("the program prints another line")
    }

    /// Reads JSON lines as far as the first that `is_wanted`.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let object = serde_json::from_str(&self.line()).unwrap();
            if is_wanted(&object) {
                return object;
            }
        }
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Types a line into `join --json`, and returns its answer.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> Value {
        self.type_line(line);
        self.until(|object| object["reply"] == true)
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Served {
    pub program: Running,
    pub url: String,
}

impl Served {
    /// Its data is in the sandbox's folder `data`.
    pub fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        Self::at(sandbox, "127.0.0.1:0", flags)
    }

    fn at(sandbox: &Sandbox, address: &str, flags: &[&str]) -> Self {
        let mut command = sandbox.command(&["serve", "--listen", address, "--data", "data"]);
        let program = Running::start(command.args(flags).stderr(Stdio::null()));
        Self { url: program.line().rsplit(' ').next().unwrap().into(), program }
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn kill_and_restart(&mut self, sandbox: &Sandbox) {
        self.program.kill();
        *self = Self::at(sandbox, self.address(), &[]);
    }
}

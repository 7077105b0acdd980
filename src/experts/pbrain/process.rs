//! Another engine's process: lines in, lines out, and an orderly end.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::wire;

/// The protocol gives an engine this long to exit after END.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
const EXIT_POLL: Duration = Duration::from_millis(5);

/// The threads that are seeing a process out.
static ENDING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Dropping it sends END, and kills the process if it has not exited a second later. That does not block.
pub struct Process {
    child: Option<Child>,
    commands: Sender<String>,
}

/// The two directions of talking to a process.
pub struct Pipes {
    pub commands: Sender<String>,
    pub replies: Receiver<String>,
}

impl Process {
    pub fn spawn(path: &Path) -> Result<(Process, Pipes), String> {
        // A bare name that is a file here means that file, not a search of the PATH.
        let path = if path.is_file() { Path::new(".").join(path) } else { path.to_owned() };
        let child =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.map_err(|error| format!("cannot be started: {error}"))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        // A thread for each pipe, so that a program that stops reading or writing cannot hold us up.
        let (commands, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|text| input.write_all(text.as_bytes())));
        let (read, replies) = mpsc::sync_channel(256);
        thread::spawn(move || {
            // The pipe stays open when nobody listens, or last words would kill a program that is tidying up.
            for line in wire::lines(BufReader::new(output)) {
                let _ = read.send(line);
            }
        });
        Ok((Process { child: Some(child), commands: commands.clone() }, Pipes { commands, replies }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.commands.send("END\r\n".into());
        let Some(child) = self.child.take() else { return };
        let mut ending = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
        ending.retain(|thread| !thread.is_finished());
        ending.push(thread::spawn(move || wait_or_kill(child)));
    }
}

fn wait_or_kill(mut child: Child) {
    let asked = Instant::now();
    while asked.elapsed() < TIME_TO_EXIT && matches!(child.try_wait(), Ok(None)) {
        thread::sleep(EXIT_POLL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// Blocks until every program that was told to end has gone, which takes a second at most.
pub fn wait_for_programs() {
    let ending = std::mem::take(&mut *ENDING.lock().unwrap_or_else(PoisonError::into_inner));
    for thread in ending {
        let _ = thread.join();
    }
}

//! `lianlian game.ron`, which is also how a file manager opens a file.

use std::ffi::OsString;
use std::path::Path;

use super::game_argument::sort_of_typed;
use crate::content::is_script;
use crate::play::by_link::is_sent_move;
use crate::wire::Link;

/// The program's arguments. If the first is a file or a share code, the command that opens it is put before it.
pub fn with_implied_command(mut arguments: Vec<OsString>, commands: &clap::Command) -> Vec<OsString> {
    let Some(first) = arguments.get(1) else { return arguments };
    let (path, text) = (Path::new(first), first.to_string_lossy());
    if text.starts_with('-') || text == "help" || commands.find_subcommand(first).is_some() {
        return arguments;
    }
    if is_sent_move(&text) || Link::find(&text).is_some() {
        arguments.insert(1, "play".into());
        return arguments;
    }
    // Any other word is a misspelt command, and is better answered with a suggestion.
    if path.extension().is_some() || path.is_file() || sort_of_typed(path) == Some("share code") {
        let command = if is_script(&text) { "play" } else { "watch" };
        arguments.insert(1, command.into());
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_or_a_share_code_implies_a_command() {
        let commands = clap::Command::new("lianlian").subcommand(clap::Command::new("verify"));
        let command =
            |first: &str| with_implied_command(vec!["lianlian".into(), first.into()], &commands).remove(1);
        assert_eq!(
            ["game.ron", "a b/GAME.SGF", "lianlian1:abc", "lake.lua"].map(command),
            ["watch", "watch", "watch", "play"]
        );
        assert_eq!(
            ["http://127.0.0.1:8737/r/abcdefghijkmnpqr", "lianlian1:abc.move"].map(command),
            ["play"; 2]
        );
        for word in ["verify", "verfy", "help", "--version"] {
            assert_eq!(command(word), word);
        }
    }
}

use std::env;
use std::process::Command;

use directories::BaseDirs;

use super::output::even_if_unread;
use super::{Outcome, print};
use crate::content::write_atomic;
use crate::problem::{Problem, printable};
use crate::scene::Icon;

/// Other programs use `.ron` too, so a replay is recognised by its contents.
const FILE_TYPES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lianlian-replay">
    <comment>Lianlian replay</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0:200" value="format: ">
        <match type="string" offset="0:300" value="seed: "><match type="string" offset="0:300" value="game: "/></match>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-piskvork-game">
    <comment>Gomoku game</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.psq"/>
  </mime-type>
</mime-info>
"#;

/// Adds Lianlian, with its icon, to the desktop's menu of applications
#[derive(clap::Args)]
pub struct Args {
    /// Prints the entry, and installs nothing
    #[arg(long)]
    print: bool,
}

pub fn run(args: Args) -> Outcome {
    let program = env::current_exe()?;
    // The desktop does not read a shell's PATH, so the entry names this very file.
    let usable = program.to_str().filter(|path| !path.contains(|c: char| c.is_control() || c == '='));
    let unusable = || Problem::error("a desktop entry cannot name this path").in_file(program.display());
    let entry = entry(usable.ok_or_else(unusable)?);
    if args.print {
        return print(entry.trim_end());
    }
    let folders = BaseDirs::new().ok_or_else(|| Problem::error("there is no home folder to install in"))?;
    let files = [
        ("icons/hicolor/scalable/apps/lianlian.svg", Icon::App.svg()),
        ("mime/packages/lianlian.xml", FILE_TYPES),
        ("applications/lianlian.desktop", &entry),
    ];
    for (name, text) in files {
        let path = folders.data_dir().join(name);
        write_atomic(&path, text)?;
        even_if_unread(print(format_args!("Wrote {}.", printable(&path.to_string_lossy()))))?;
    }
    // File managers read these caches. A desktop that lacks the tools has no use for them.
    for (tool, folder) in [("update-mime-database", "mime"), ("update-desktop-database", "applications")] {
        let _ = Command::new(tool).arg(folders.data_dir().join(folder)).output();
    }
    Ok(())
}

fn entry(program: &str) -> String {
    format!(
        "[Desktop Entry]
Type=Application
Name=Lianlian
Name[zh_CN]=连连看
Comment=Play Lianliankan and Gomoku
Comment[zh_CN]=玩连连看和五子棋
Exec={} %f
MimeType=application/x-lianlian-replay;application/x-piskvork-game;application/x-go-sgf;
Icon=lianlian
Terminal=false
Categories=Game;BoardGame;LogicGame;
Keywords=lianliankan;onet;shisen-sho;gomoku;renju;
Keywords[zh_CN]=连连看;五子棋;
StartupWMClass=lianlian
",
        quoted(program)
    )
}

/// Escaped once as an argument, and once more as a value.
fn quoted(argument: &str) -> String {
    let escape = |c: char| match c {
        '"' | '`' | '$' | '\\' => format!("\\{c}"),
        '%' => "%%".into(),
        c => c.into(),
    };
    format!("\"{}\"", argument.chars().map(escape).collect::<String>().replace('\\', "\\\\"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_awkward_path_stays_one_argument() {
        assert_eq!(super::quoted(r#"/a b/$"100%\游戏"#), r#""/a b/\\$\\"100%%\\\\游戏""#);
    }
}

//! Finds misspelt marks and sounds. A mark that no theme has is shown as text, and such a sound is
//! not played, so neither is an error in a game.

use include_dir::{Dir, include_dir};

use super::report::UsedNames;
use crate::content::lexer::{self, Token};
use crate::content::{Files, Script};
use crate::model::{Effect, Event, Mark, ScriptSound};
use crate::problem::{Problem, did_you_mean};
use crate::rules::State;
use crate::script::files_of;
use crate::theme::{SOUNDS, Theme};

const MARK_SETTERS: [&str; 4] = ["set_lock", "set_cover", "set_badge", "set_floor"];
/// A script that makes up a new mark for each tile gets no more than this many looked at.
const MAX_NAMES: usize = 200;

/// Whether a button's icon is one of the game's own, which no theme needs to have.
fn is_own_icon(icon: &Mark) -> bool {
    static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/scene/icons");
    ICONS.contains(format!("{}.svg", icon.split(' ').next().unwrap_or_default()))
}

impl UsedNames {
    /// Notes what a game shows, which covers names that are kept in variables.
    pub(super) fn note_shown(&mut self, state: &State, events: &[Event]) {
        let on_tiles = state.board.tiles().flat_map(|(_, tile)| {
            let marks = tile.marks();
            [&marks.lock, &marks.cover, &marks.badge].into_iter().flatten()
        });
        let floors = state.board.floors().map(|(_, mark)| mark);
        let icons =
            state.buttons.iter().filter_map(|button| button.icon.as_ref()).filter(|icon| !is_own_icon(icon));
        for mark in on_tiles.chain(floors).chain(icons) {
            if let Mark::Named(name) = mark {
                self.note_mark(name);
            }
        }
        for event in events {
            if let Event::Effect(Effect::Sound { sound: ScriptSound::Named(name), .. }) = event {
                self.note_sound(name);
            }
        }
    }

    /// Notes the strings that are written in calls, which covers lines that no game reached.
    pub(super) fn note_written(&mut self, script: &Script) {
        for (_, source) in files_of(script) {
            let tokens: Vec<_> = lexer::tokens(source).into_iter().map(|(_, token)| token).collect();
            for index in 0..tokens.len() {
                match tokens[index..] {
                    [
                        Token::Symbol(":"),
                        Token::Name("sound"),
                        Token::Symbol("("),
                        Token::String(name),
                        Token::Symbol("," | ")"),
                        ..,
                    ] if !name.contains(['/', '.']) => self.note_sound(name),
                    [Token::Symbol(":"), Token::Name(method), Token::Symbol("("), ref arguments @ ..]
                        if MARK_SETTERS.contains(&method) =>
                    {
                        if let Some(mark) = last_argument(arguments) {
                            self.note_mark(mark);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// In "bomb 7", the first word is the name.
    fn note_mark(&mut self, mark: &str) {
        let name = mark.split(' ').next().unwrap_or(mark);
        if self.marks.len() < MAX_NAMES && name.len() >= 3 && !self.marks.contains(name) {
            self.marks.insert(name.into());
        }
    }

    fn note_sound(&mut self, name: &str) {
        if self.sounds.len() < MAX_NAMES {
            self.sounds.insert(name.into());
        }
    }

    /// `theme` is the one that the script asks for, if it does.
    pub(super) fn misspelt(&self, script: &Script, theme: Option<&Theme>) -> Vec<Problem> {
        let builtin = Files::builtin_themes().subtree("default/marks");
        let known: Vec<_> = builtin.paths().filter_map(|path| path.split('.').next()).collect();
        let mut problems = Vec::new();
        for name in &self.marks {
            let is_drawn = known.contains(&name.as_str()) || theme.is_some_and(|theme| theme.has_mark(name));
            // Any other word may well be meant as text.
            if !is_drawn && let Some(guess) = did_you_mean(name, known.iter().copied()) {
                let problem = Problem::warning(format!("there is no mark `{name}`, so it is shown as text"))
                    .with_help(format!("{guess} For text, write {{ text = \"{name}\" }} with `api = 2`"));
                problems.push(at_string(problem, script, name));
            }
        }
        for name in self.sounds.iter().filter(|name| !SOUNDS.contains(&name.as_str())) {
            let help = did_you_mean(name, SOUNDS).unwrap_or_else(|| {
                format!("name a sound file of the pack, or one of: {}", SOUNDS.join(", "))
            });
            let problem = Problem::warning(format!("there is no sound `{name}`")).with_help(help);
            problems.push(at_string(problem, script, name));
        }
        problems
    }
}

/// The last argument of a call, if it is a string. `arguments` starts just after the opening bracket.
fn last_argument<'a>(arguments: &[Token<'a>]) -> Option<&'a str> {
    const LONGEST_CALL: usize = 60;
    let mut depth = 0;
    for (index, token) in arguments.iter().enumerate().take(LONGEST_CALL) {
        match token {
            Token::Symbol("(") => depth += 1,
            Token::Symbol(")") if depth > 0 => depth -= 1,
            Token::Symbol(")") => {
                let [.., Token::Symbol(","), Token::String(text)] = arguments[..index] else { return None };
                return Some(text);
            }
            _ => {}
        }
    }
    None
}

/// Points at the first string in the script or its modules whose first word is `word`.
fn at_string(problem: Problem, script: &Script, word: &str) -> Problem {
    for (file, source) in files_of(script) {
        for (line, token) in lexer::tokens(source) {
            if matches!(token, Token::String(text) if text.split(' ').next() == Some(word)) {
                return problem.in_file(file).at_line(line, source);
            }
        }
    }
    problem.in_file(script.shown_name())
}

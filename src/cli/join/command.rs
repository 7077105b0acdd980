//! The lines that `join` reads: those of `run`, and what only a room has.

use std::time::Duration;

use crate::cli::run::command as run;
use crate::model::Action;
use crate::room::Request;
use crate::wire::{Ask, Chair, Emote, Lobby, Proposal};

const HELP: &str =
    "In a room, `undo` asks the others for a take-back, `wait` takes real time, and there is no `ai`. Also:
  offer draw|undo|hints   asks the other players to agree
  rematch                 asks for another game, once this one is over
  accept, decline         answers an offer
  say WORD                hello, well_played, oops, thinking, thanks or good_game
  computer SEAT [1-5]     for the host: gives a free seat to the computer
  start                   for the host: starts with those who are seated";

pub const PROPOSALS: [(&str, Proposal); 4] = [
    ("draw", Proposal::Draw),
    ("undo", Proposal::TakeBack),
    ("hints", Proposal::Hints),
    ("rematch", Proposal::Rematch),
];

#[derive(Debug, PartialEq)]
pub enum Command {
    Ask(Ask),
    /// A move or a hint, which answers the view that is showing.
    Play(Request),
    Wait(Duration),
    Help,
    Quit,
}

pub fn help() -> String {
    format!("{}\n{HELP}", run::help())
}

impl Command {
    pub fn parse(line: &str, lobby: &Lobby) -> Result<Self, String> {
        let lower_case = line.to_ascii_lowercase();
        let words: Vec<_> = lower_case.split_whitespace().collect();
        let ask = match words[..] {
            ["offer", word] => named(&PROPOSALS, word).map(Ask::Propose),
            ["rematch"] => Some(Ask::Propose(Proposal::Rematch)),
            ["accept"] => Some(Ask::Accept(lobby.proposal.as_ref().ok_or("Nothing is on offer.")?.proposal)),
            ["decline"] => Some(Ask::Decline),
            ["say", word] => named(&Emote::NAMED, word).map(Ask::Emote),
            ["computer", chair] => computer(chair, "3"),
            ["computer", chair, strength] => computer(chair, strength),
            ["start"] => Some(Ask::Start),
            ["offer" | "rematch" | "accept" | "decline" | "say" | "computer" | "start", ..] => None,
            _ => return Self::of_run(run::Command::parse(line)?),
        };
        let usage =
            HELP.lines().skip(1).find(|usage| usage.get(..26).is_some_and(|typed| typed.contains(words[0])));
        ask.map(Self::Ask).ok_or_else(|| format!("That is typed as: {}", usage.unwrap_or_default().trim()))
    }

    fn of_run(command: run::Command) -> Result<Self, String> {
        Ok(match command {
            run::Command::Act(Action::Resign) => Self::Ask(Ask::Resign),
            run::Command::Act(Action::Undo) => Self::Ask(Ask::Propose(Proposal::TakeBack)),
            run::Command::Act(action) => Self::Play(Request::Act(action)),
            run::Command::Hint => Self::Play(Request::Hint),
            run::Command::Wait(time) => Self::Wait(Duration::from_millis(time.0.into())),
            run::Command::Ai(_) => return Err("The computer does not move for a player in a room.".into()),
            run::Command::Help => Self::Help,
            run::Command::Quit => Self::Quit,
        })
    }
}

fn named<T: Copy>(all: &[(&str, T)], word: &str) -> Option<T> {
    all.iter().find(|(name, _)| *name == word).map(|&(_, found)| found)
}

fn computer(chair: &str, strength: &str) -> Option<Ask> {
    let strength = strength.parse().ok().filter(|strength| (1..=5).contains(strength))?;
    Some(Ask::Fill(Chair::try_from(chair.parse::<u8>().ok()?).ok()?, Some(strength)))
}

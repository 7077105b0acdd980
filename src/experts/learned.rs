//! Finds what the computer has learned about a game.

use crate::content::LearnedFile;
use crate::referee::Referee;
use crate::search::general::Learned;

/// What the computer has learned about the game that `referee` plays, if that still applies.
pub(super) fn learned_for(referee: &Referee) -> Option<Learned> {
    let file =
        LearnedFile::of(&referee.bundle().level).ok()?.filter(|_| referee.bundle().modifiers.is_empty())?;
    file.learned_with(&referee.level().chosen)?.load(referee.state().turn.players())
}

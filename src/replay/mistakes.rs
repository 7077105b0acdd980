//! The wrong pairs of a lesson, as a comment in the file that its game is saved to. A comment keeps the
//! replay's format, and is lost to every code, link and export, since those write the replay anew.

use super::Replay;
use crate::model::Mistake;

const START: &str = "        // mistakes: ";

impl Replay {
    /// Those that its file notes.
    pub(crate) fn mistakes(&self) -> Vec<Mistake> {
        read(&self.source.text)
    }
}

/// The line that follows the last action. It is empty if there is no mistake.
pub(super) fn comment<'a>(mistakes: impl Iterator<Item = &'a Mistake>) -> String {
    let kept: Vec<_> = mistakes.take(Mistake::MOST_KEPT).collect();
    if kept.is_empty() {
        return String::new();
    }
    format!("{START}{}\n", ron::to_string(&kept).expect("plain data can be written"))
}

/// The scripts come before the actions, and may hold any line.
pub(super) fn read(ron: &str) -> Vec<Mistake> {
    let game = ron.rsplit_once("\n    actions: [").unwrap_or_default().1;
    let list = game.lines().find_map(|line| line.strip_prefix(START));
    list.and_then(|list| ron::from_str(list).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use crate::content::Home;
    use crate::model::Millis;
    use crate::referee::fixtures::{pair, start};
    use crate::replay::{Meta, Origin, Recorder, Replay, Store};

    const LESSON: &str = "return { api = 2, layout = { '1 2 1 3', '2 3 4 4' }, ring = false, max_turns = 0,
        faces = { 'cat', 'dog \"\\n', '猫', 'action: x' } }";

    #[test]
    fn wrong_pairs_stay_with_the_saved_game_and_go_along_with_nothing() {
        let (home, meta) = (Home::in_memory(), Meta::now(Origin::Played));
        let mut game = start(LESSON, 1);
        for wrong_or_blocked in [pair(1, 2, 1, 1), pair(1, 1, 1, 3)] {
            assert!(game.apply(Millis(5), wrong_or_blocked).is_err());
        }
        Recorder::continuing(&home, "a.ron", meta.clone()).save(&game).unwrap();

        let mut game = Store::of(&home).read("a.ron").unwrap().resume().unwrap();
        assert!(game.apply(Millis(6), pair(1, 1, 1, 4)).is_err());
        game.apply(Millis(7), pair(2, 3, 2, 4)).unwrap();
        Recorder::continuing(&home, "a.ron", meta).save(&game).unwrap();

        let saved = Store::of(&home).read("a.ron").unwrap();
        let told: Vec<_> = saved.mistakes().iter().map(ToString::to_string).collect();
        assert_eq!(told, ["cat ≠ dog \"\n", "cat ≠ 猫"]);
        assert!(saved.check().is_ok() && saved.format == 2);
        for shared in [saved.share_code(), saved.to_ron()] {
            assert_eq!(Replay::from_text(&shared).unwrap().0.mistakes(), []);
        }
    }

    #[test]
    fn a_wrong_pair_of_pictures_is_no_mistake() {
        let mut game = start("return { layout = '1 2 1 2' }", 1);
        assert!(game.apply(Millis(5), pair(1, 1, 1, 2)).is_err() && game.mistakes().is_empty());
    }
}

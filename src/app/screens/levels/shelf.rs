//! Which levels a shelf holds, and in what sections.

use crate::app::route::{ARCADE, CAMPAIGN, Shelf, is_example};
use crate::app::screens::level_card::moves_to_win;
use crate::level::Gestures;
use crate::library::catalog::{Catalog, LevelInfo, PackInfo};
use crate::library::progress::Progress;
use crate::text::Language;

/// Among the board games, a chapter with more levels than this is one game, and gets one card.
const MOST_LOOSE_LEVELS: usize = 6;

pub struct Section<'a> {
    /// The name of the pack, above the first section of one that the player has installed.
    pub heading: Option<&'a str>,
    pub name: &'a str,
    pub cards: Vec<Card<'a>>,
}

pub enum Card<'a> {
    Level(&'a PackInfo, &'a LevelInfo),
    /// Stands for all the levels of a pack's chapter.
    Chapter(&'a PackInfo, usize),
    CustomLink,
    CustomGomoku,
}

impl Card<'_> {
    pub fn is_open(&self, progress: &Progress) -> bool {
        match self {
            Self::Level(pack, info) => progress.is_unlocked(pack, &info.script.id),
            _ => true,
        }
    }

    pub fn is_won(&self, progress: &Progress) -> bool {
        matches!(self, Self::Level(_, info) if progress.is_won(&info.script.id))
    }

    pub fn is_next(&self, progress: &Progress) -> bool {
        self.is_open(progress) && !self.is_won(progress)
    }

    fn is_puzzle(&self) -> bool {
        matches!(self, Self::Level(_, info) if moves_to_win(&info.level).is_some())
    }
}

pub fn arrange<'a>(shelf: &Shelf, catalog: &'a Catalog, language: Language) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    for pack in &catalog.packs {
        let is_among_others = !matches!(shelf, Shelf::Pack(_) | Shelf::Chapter(..));
        let has_named_chapters = pack.chapters.iter().any(|chapter| !chapter.name.is_empty());
        let mut heading =
            (is_among_others && has_named_chapters && !pack.builtin).then(|| pack.name.get(language));
        for (index, chapter) in pack.chapters.iter().enumerate() {
            let mut cards = Vec::new();
            for info in chapter.levels.iter().filter(|info| holds(shelf, pack, index, info)) {
                cards.push(Card::Level(pack, info));
            }
            if *shelf == Shelf::BoardGames && cards.len() > MOST_LOOSE_LEVELS && !chapter.name.is_empty() {
                cards = vec![Card::Chapter(pack, index)];
            }
            if !cards.is_empty() {
                let name = if chapter.name.is_empty() { &pack.name } else { &chapter.name };
                sections.push(Section { heading: heading.take(), name: name.get(language), cards });
            }
        }
    }
    match shelf {
        Shelf::FreePlay => lead_with_plain_level(&mut sections, Card::CustomLink),
        Shelf::Gomoku => {
            put_built_in_puzzles_last(&mut sections);
            lead_with_plain_level(&mut sections, Card::CustomGomoku);
        }
        Shelf::BoardGames => {
            // There are few enough to see at once.
            let cards = sections.drain(..).flat_map(|section| section.cards).collect();
            sections.push(Section { heading: None, name: "", cards });
        }
        Shelf::Pack(_) | Shelf::Chapter(..) => {}
    }
    sections
}

fn holds(shelf: &Shelf, pack: &PackInfo, chapter: usize, info: &LevelInfo) -> bool {
    let has_own_screen = pack.id == CAMPAIGN || info.script.id == ARCADE || is_example(pack);
    let is_played_by = |gestures| !has_own_screen && info.level.traits.gestures == gestures;
    match shelf {
        Shelf::Pack(id) => pack.id == *id,
        Shelf::Chapter(id, index) => pack.id == *id && chapter == *index,
        Shelf::FreePlay => is_played_by(Gestures::Pairs),
        Shelf::Gomoku => is_played_by(Gestures::Points),
        Shelf::BoardGames => is_played_by(Gestures::Listed),
    }
}

/// After the other built-in sections, that is. Installed packs keep their order, at the end.
fn put_built_in_puzzles_last(sections: &mut [Section]) {
    let is_built_in = |section: &&Section| matches!(section.cards[0], Card::Level(pack, _) if pack.builtin);
    let built_in = sections.iter().take_while(is_built_in).count();
    sections[..built_in].sort_by_key(|section| section.cards.iter().all(Card::is_puzzle));
}

/// A game's one plain level would be alone in its section, so it and `custom` lead the next.
fn lead_with_plain_level<'a>(sections: &mut Vec<Section<'a>>, custom: Card<'a>) {
    if sections.len() > 1 {
        let plain = sections.remove(0);
        sections[0].cards.splice(0..0, plain.cards.into_iter().chain([custom]));
    }
}

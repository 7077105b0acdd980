//! The line under the board: what is wrong with the level, or how it plays.

use super::command::{Command, Dialog};
use crate::app::ui::{Button, Ui};
use crate::editor::room::{self, RoomFault};
use crate::editor::{Document, EMPTY, Flaw, GameKind, PairsRating, Rating, RatingTask, word_list};
use crate::host::{Job, Jobs};
use crate::model::{Cell, Millis, Side};
use crate::scene::{Color, Icon, Rect};

/// Seconds without an edit after which the level is rated.
const PAUSE: f64 = 0.08;
/// The bot wins with less time for a pair than this, and a person does not.
const FEWEST_SECONDS_PER_PAIR: f32 = 0.5;

pub enum Status {
    /// With the time of the last edit.
    Waiting(f64),
    Working(Job<Rating>),
    Rated(Rating),
}

struct Verdict {
    icon: Icon,
    color: Color,
    headline: String,
    detail: String,
    /// The label of a button, and what it does.
    remedy: Option<(&'static str, Command)>,
}

impl Verdict {
    fn good(headline: String, detail: String) -> Self {
        Self { icon: Icon::Check, color: Color::GOOD, headline, detail, remedy: None }
    }

    fn bad(headline: String, detail: String) -> Self {
        Self { icon: Icon::Warning, color: Color::BAD, ..Self::good(headline, detail) }
    }

    fn neutral(ui: &Ui, icon: Icon, headline: &str, detail: &str) -> Self {
        Self { icon, color: ui.canvas.accent(), ..Self::good(ui.text(headline), ui.text(detail)) }
    }
}

impl Status {
    pub fn update(&mut self, ui: &mut Ui, document: &Document, jobs: &Jobs) {
        match self {
            Self::Waiting(since)
                if document.level().is_ok() && !document.is_behind() && ui.has_reached(*since + PAUSE) =>
            {
                *self = Self::Working(jobs.start(RatingTask { level: document.script().clone() }));
            }
            Self::Working(job) => {
                if let Some(rating) = job.take() {
                    *self = Self::Rated(rating);
                }
            }
            Self::Waiting(_) | Self::Rated(_) => {}
        }
    }

    /// Why the level cannot be played or shared as it is.
    pub fn obstacle(&self, ui: &Ui, document: &Document, flaws: &[(Cell, Flaw)]) -> Option<String> {
        let Verdict { headline, detail, .. } = self.verdict(ui, document, flaws);
        let cannot_start = document.level().is_err() || matches!(self, Self::Rated(Rating::Fails(_)));
        cannot_start.then(|| ui.fill("editor.obstacle", &[&headline, &detail]))
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        card: Rect,
        document: &Document,
        flaws: &[(Cell, Flaw)],
    ) -> Option<Command> {
        let verdict = unfinished(ui, document).unwrap_or_else(|| self.verdict(ui, document, flaws));
        let mut command = None;
        ui.canvas.card(card, 14.0);
        let mut room = card.padded(8.0, 3.0);
        ui.canvas.icon(verdict.icon, room.cut_left(28.0).center().moved(-3.0, 0.0), 20.0, verdict.color);
        if let Some((key, remedy)) = verdict.remedy {
            let width = if card.w < 500.0 { 66.0 } else { 120.0 };
            command =
                ui.button(room.cut_right(width).padded(0.0, 5.0), Button::new(key, None)).then_some(remedy);
            room.cut_right(5.0);
        }
        ui.canvas.text(&verdict.headline, room.cut_top(22.0), ui.body(15.0).bold());
        ui.canvas.paragraph(&verdict.detail, room, ui.body(12.0));
        command
    }

    fn verdict(&self, ui: &Ui, document: &Document, flaws: &[(Cell, Flaw)]) -> Verdict {
        if let Some((_, flaw)) = flaws.first() {
            return flawed(ui, document, *flaw, flaws);
        }
        let is_blank = document.is_paintable() && document.is_blank();
        if let Some(fault) = room::fault_of(document).filter(|_| !is_blank) {
            return faulty_room(ui, fault);
        }
        let rating = match (document.level(), self) {
            _ if is_blank && document.game() == GameKind::Link => {
                return Verdict::neutral(ui, Icon::Edit, "editor.blank", "editor.blank_help");
            }
            (Err(problem), _) => {
                return Verdict::bad(ui.text("editor.cannot_start"), problem.message.clone());
            }
            _ if is_blank => {
                return Verdict::neutral(ui, Icon::Edit, "editor.no_pieces", "editor.no_pieces_help");
            }
            (Ok(_), Self::Rated(rating)) => rating,
            (Ok(_), _) => return Verdict::neutral(ui, Icon::Clock, "editor.rating", "editor.rating_help"),
        };
        let mut changes = rating.suggestion();
        changes.retain(|(key, value)| !document.is_computed(key) && document.value(key) != value.as_ref());
        let mut verdict = describe(ui, rating, !changes.is_empty());
        verdict.remedy = (!changes.is_empty()).then_some(("editor.use", Command::Set(changes)));
        verdict
    }
}

/// A rating would be of the level without that text, and so not of what the author has in mind.
fn unfinished(ui: &Ui, document: &Document) -> Option<Verdict> {
    if document.unfinished(word_list::FIELD).is_some() {
        let remedy = Some(("editor.go_on", Command::Open(Dialog::Words)));
        let verdict =
            Verdict::neutral(ui, Icon::Edit, "editor.unfinished_words", "editor.unfinished_words_help");
        return Some(Verdict { remedy, ..verdict });
    }
    document
        .has_unfinished_text()
        .then(|| Verdict::bad(ui.text("editor.bad_stars"), ui.text("editor.stars_example")))
}

fn faulty_room(ui: &Ui, fault: RoomFault) -> Verdict {
    let (headline, detail) = match fault {
        RoomFault::Bears(count) => ("editor.one_bear", ui.fill("editor.one_bear_help", &[&count])),
        RoomFault::NoCrates => ("editor.no_crates", ui.text("editor.no_crates_help")),
        RoomFault::TooFewGoals { crates, goals } => {
            ("editor.unsolvable", ui.fill("editor.too_few_goals", &[&crates, &goals]))
        }
        RoomFault::AlreadySolved => ("editor.already_solved", ui.text("editor.already_solved_help")),
    };
    Verdict::bad(ui.text(headline), detail)
}

fn flawed(ui: &Ui, document: &Document, first: Flaw, flaws: &[(Cell, Flaw)]) -> Verdict {
    let (headline, detail) = match first {
        Flaw::Odd => ("editor.odd", "editor.odd_help"),
        Flaw::WalledIn => ("editor.walled_in", "editor.walled_in_help"),
    };
    let mut mended = document.drawing().clone();
    for &(cell, _) in flaws {
        mended.set(cell, EMPTY);
    }
    let remedy = document.is_paintable().then_some(("editor.erase_marked", Command::Draw(mended)));
    Verdict { remedy, ..Verdict::bad(ui.text(headline), ui.text(detail)) }
}

fn describe(ui: &Ui, rating: &Rating, suggests: bool) -> Verdict {
    let name = |side: &Side| ui.text(&format!("side.{}", side.name()));
    match rating {
        Rating::Fails(cause) => Verdict::bad(ui.text("editor.cannot_deal"), cause.clone()),
        Rating::Pairs(pairs) if !pairs.is_won => {
            Verdict::bad(ui.text("editor.not_won"), ui.text("editor.not_won_help"))
        }
        Rating::Pairs(pairs) => describe_pairs(ui, pairs, suggests),
        Rating::Wins(side, moves) => Verdict::good(
            ui.fill("editor.wins_in", &[&name(side), moves]),
            ui.text(if suggests { "editor.make_puzzle" } else { "editor.ready" }),
        ),
        Rating::WinsTooLate { moves, limit } => {
            Verdict::bad(ui.text("editor.too_late"), ui.fill("editor.too_late_help", &[moves, limit]))
        }
        Rating::HasLine(side) => {
            Verdict::bad(ui.fill("editor.has_line", &[&name(side)]), ui.text("editor.has_line_help"))
        }
        Rating::NothingToPlay => Verdict::bad(ui.text("editor.over"), ui.text("editor.over_help")),
        Rating::Solvable(1) => Verdict::good(ui.text("editor.solvable_at_once"), ui.text("editor.ready")),
        Rating::Solvable(moves) => {
            Verdict::good(ui.fill("editor.solvable_in", &[moves]), ui.text("editor.ready"))
        }
        Rating::Unsolvable => Verdict::bad(ui.text("editor.unsolvable"), ui.text("editor.unsolvable_help")),
        Rating::ForSeveral => {
            Verdict::good(ui.text("editor.for_several"), ui.text("editor.for_several_help"))
        }
        Rating::Unknown => Verdict::neutral(ui, Icon::Help, "editor.unknown", "editor.unknown_help"),
    }
}

fn describe_pairs(ui: &Ui, rating: &PairsRating, suggests: bool) -> Verdict {
    let mut facts = vec![ui.text(&format!("editor.hardness_{}", rating.hardness))];
    facts.push(if rating.pairs == 1 {
        ui.text("editor.one_pair")
    } else {
        ui.fill("editor.pairs", &[&rating.pairs])
    });
    facts.extend(
        rating
            .seconds_per_pair
            .map(|seconds| ui.fill("editor.seconds_per_pair", &[&format!("{seconds:.1}")])),
    );
    let (time, [one, two, three]) = (Millis(rating.suggested_time * 1000), rating.suggested_stars);
    let detail = if !suggests {
        ui.text("editor.ready")
    } else if one == three {
        ui.fill("editor.suggest_time", &[&time])
    } else {
        ui.fill("editor.suggest_time_and_stars", &[&time, &one, &two, &three])
    };
    match rating.seconds_per_pair.filter(|&seconds| seconds < FEWEST_SECONDS_PER_PAIR) {
        Some(_) => {
            Verdict::bad(ui.text("editor.too_fast"), if suggests { detail } else { facts.join(" · ") })
        }
        None => Verdict::good(facts.join(" · "), detail),
    }
}

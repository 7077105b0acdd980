//! How a game ended for the player: what it earned, and where to go on from it.

use crate::app::context::Context;
use crate::app::route::ARCADE;
use crate::content::Script;
use crate::library::catalog::{Standing, standing};
use crate::library::daily::DAILY_ID;
use crate::library::progress::Best;
use crate::model::{Finish, Status};
use crate::play::session::Session;
use crate::replay::Origin;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// By a person.
    Won,
    Lost,
    Drawn,
}

impl Verdict {
    /// What programs that drive the window call the screen of this result.
    pub fn layer(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

/// Why a win counts as assisted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assistance {
    HintsOrUndos,
    SawSolution,
    KnewDeal,
}

pub struct Ending {
    pub verdict: Verdict,
    /// When the result appears, on the window's clock.
    pub shown_at: f64,
    /// Whether it counts towards progress.
    pub is_ranked: bool,
    pub assistance: Option<Assistance>,
    pub stars: usize,
    pub is_new_best: bool,
    pub best: Option<Best>,
    /// Whether its level has a table of scores on a server.
    pub has_table: bool,
}

impl Ending {
    /// Records the result among the player's progress, if it `may_count`.
    pub fn record(session: &Session, may_count: bool, shown_at: f64, context: &mut Context) -> Self {
        let (view, meta) = (session.view(), session.recorder().meta());
        let assistance = assistance(session, context);
        let assisted = assistance.is_some();
        let is_ranked =
            may_count && standing(&context.home, &session.setup().bundle.level) != Standing::Namesake;
        let mut is_new_best = false;
        if is_ranked {
            match context.progress.record_session(&context.home, session, assisted) {
                Ok(is_best) => is_new_best = is_best,
                Err(problem) => context.warn(&problem),
            }
        }
        let best = context.progress.best_for(session, assisted).filter(|_| is_ranked);
        Self {
            verdict: verdict(session),
            shown_at,
            is_ranked,
            assistance,
            stars: if is_ranked || meta.origin == Origin::Scratch {
                session.level().stars_kept(view.status(), view.score, assisted)
            } else {
                0
            },
            is_new_best,
            best: best.cloned(),
            has_table: context.scoreboard_of(session.setup().bundle, session.setup().seed).is_some(),
        }
    }

    /// The level after a won one in its pack, if that is open.
    pub fn next_level(&self, session: &Session, context: &mut Context) -> Option<Script> {
        let catalog = context.catalog()?;
        let id = &session.setup().bundle.level.id;
        let is_own_mode = |id: &str| [DAILY_ID, ARCADE].contains(&id);
        if self.verdict != Verdict::Won || !self.is_ranked || is_own_mode(id) {
            return None;
        }
        let pack = catalog.packs.iter().find(|pack| pack.levels().any(|info| info.script.id == *id))?;
        let next = pack.levels().skip_while(|info| info.script.id != *id).nth(1)?;
        if is_own_mode(&next.script.id) {
            return None;
        }
        let is_open = context.progress.is_unlocked(pack, &next.script.id);
        // Games of chance and games for two stand side by side in a pack, and are no series.
        let is_series = pack.unlocks_in_order || session.can_solve();
        (is_open && is_series && next.level.traits.players == session.level().traits.players)
            .then(|| next.script.clone())
    }
}

pub fn verdict(session: &Session) -> Verdict {
    let view = session.view();
    let people = view.turn.seats().filter(|&seat| !session.is_computer(seat));
    let finishes: Vec<_> =
        people.filter_map(|seat| Some(view.outcome.as_ref()?.finish_of(view.turn.player_of(seat)))).collect();
    if finishes.contains(&Finish::Won) {
        Verdict::Won
    } else if view.status() == Status::Drawn {
        Verdict::Drawn
    } else {
        Verdict::Lost
    }
}

pub fn assistance(session: &Session, context: &Context) -> Option<Assistance> {
    if context.progress.has_seen_solution(session.setup()) {
        Some(Assistance::SawSolution)
    } else if session.recorder().meta().origin == Origin::Assisted {
        Some(Assistance::KnewDeal)
    } else if session.view().history.is_assisted || session.recorder().meta().origin.is_assisted() {
        Some(Assistance::HintsOrUndos)
    } else {
        None
    }
}

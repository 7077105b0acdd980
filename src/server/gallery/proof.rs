//! Proving a score: the game is played again under the server's own copy of the rules.

use std::sync::Arc;

use jiff::civil::Date;

use super::inspection::{self, MAX_NAME_CHARS, Upload, shown, shown_text};
use super::pack_file::PackFile;
use crate::content::Bundle;
use crate::host;
use crate::library::daily;
use crate::model::{Millis, Mistake, Status};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};
use crate::wire::gallery::{Kind, RulesId, TableAbout, TableId, digest};

/// What a player says about a game that playing it again cannot show.
pub struct Claim {
    pub name: String,
    was_helped: bool,
    pub mistakes: Vec<Mistake>,
}

impl Claim {
    pub fn new(name: &str, was_helped: bool, mut mistakes: Vec<Mistake>) -> Result<Self, Problem> {
        let name = shown(name, usize::MAX);
        if name.is_empty() || name.chars().count() > MAX_NAME_CHARS {
            return Err(Problem::said("scores.bad_name", &[&MAX_NAME_CHARS]));
        }
        mistakes.truncate(Mistake::MOST_KEPT);
        Ok(Self { name, was_helped, mistakes })
    }
}

/// Where the server's copy of some rules is.
pub enum Source {
    Daily(Date),
    /// The file of a shared replay or level.
    Replay(Vec<u8>),
    Pack {
        stem: String,
        zip: Vec<u8>,
    },
}

pub struct Proved {
    pub claim: Claim,
    pub rules: RulesId,
    pub table: TableId,
    pub about: TableAbout,
    /// The same for any two records of one game.
    pub game: String,
    pub status: Status,
    pub score: i64,
    pub time: Millis,
    pub moves: u32,
    pub assisted: bool,
    /// The game as the server has recorded it.
    pub replay: Upload,
}

pub fn other_rules() -> Problem {
    Problem::said("scores.other_rules", &[]).with_told_help(|language| language.say("scores.play_the_link"))
}

/// Of `sent`, only the seed, the options and the actions count. The rest must agree with what they give.
pub fn prove(mut sent: Replay, source: Source, claim: Claim) -> Result<Proved, Vec<Problem>> {
    if sent.race.is_some() {
        return Err(vec![Problem::said("scores.not_alone", &[])]);
    }
    let rules = RulesId::of(&sent.bundle);
    let own = own_copy(source, &sent, &rules)?.filter(|own| RulesId::of(own) == rules);
    let own = own.ok_or_else(|| vec![other_rules()])?;
    sent.bundle = Arc::new(Bundle { options: sent.bundle.options.clone(), ..own });
    // A level with no name of its own is called after its file, which the player may have renamed.
    sent.name = Referee::restart(sent.bundle.clone(), sent.seed)?.level().name.clone();
    let ended = sent.resume().map_err(|problem| vec![problem])?;
    if let Some(key) = flaw(&sent, &ended) {
        return Err(vec![Problem::said(key, &[])]);
    }
    let is_unmarked = !sent.is_assisted() && (claim.was_helped || sent.origin == Origin::Imported);
    let origin = if is_unmarked { Origin::Assisted } else { sent.origin };
    let replay = Replay::of(&ended, &Meta { origin, ..sent.meta() }).ready_to_play_on();
    let (state, level) = (ended.state(), ended.level());
    let chosen = level.options.iter().filter_map(|option| option.choice(&level.chosen).ok());
    let mut upload = inspection::of_game(Kind::Replay, &replay, &ended);
    upload.about.author = Some(claim.name.clone());
    Ok(Proved {
        table: rules.table(&level.chosen),
        about: TableAbout {
            level: upload.about.name.clone(),
            choices: chosen.map(|choice| shown_text(&choice.name, MAX_NAME_CHARS)).collect(),
            ranking: level.traits.ranking(),
        },
        game: digest(&(replay.seed, &replay.actions, replay.clock)),
        status: state.status(),
        score: state.score,
        time: state.now,
        moves: state.moves,
        assisted: replay.is_assisted(),
        replay: upload,
        rules,
        claim,
    })
}

fn own_copy(source: Source, sent: &Replay, rules: &RulesId) -> Result<Option<Bundle>, Vec<Problem>> {
    match source {
        Source::Replay(file) => inspection::rules_in(&file).map(Some),
        Source::Pack { stem, zip } => Ok(PackFile::new(&stem, &zip)?.level_with(rules)),
        Source::Daily(day) if day > daily::day_at(host::now()) => {
            Err(vec![Problem::said("scores.future", &[])])
        }
        Source::Daily(day) => {
            let picks_twist =
                sent.bundle.options.keys().any(|id| daily::is_weekday_option(daily::DAILY_ID, id));
            if sent.seed != daily::seed_of(day) || picks_twist {
                return Err(vec![Problem::said("scores.other_day", &[&day])]);
            }
            Ok(Some(daily::level().into()))
        }
    }
}

/// The message that says why a game that keeps the rules is no score all the same.
fn flaw(sent: &Replay, ended: &Referee) -> Option<&'static str> {
    let level = ended.level();
    if !level.traits.is_solo() {
        // Whoever records a game also records the opponent's moves.
        Some("scores.not_alone")
    } else if sent.dealer != level.spec.dealer_version {
        // Its board would have to be taken on trust.
        Some("scores.other_dealer")
    } else {
        (!ended.state().is_over()).then_some("scores.not_over")
    }
}

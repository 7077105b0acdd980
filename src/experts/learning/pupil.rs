//! All that a course is teaching, and the ways in which a search might use it.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::cores::{cores, on_each_core};
use super::sparring::{model_of, start};
use crate::content::Bundle;
use crate::host::{self, Kept};
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::{Drill, Instincts, Learned, Reliance, Thinker, Trainer, Valuer};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Way {
    Judge,
    Both,
    Playouts,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pupil {
    valuer: Valuer,
    instincts: Instincts,
    teachers: Kept<Vec<(Trainer, Drill)>>,
    /// How long a game takes, counted in moves that use all their time. At first it is that of a random game.
    pub game_length: f32,
    /// Whether the plain search does without playouts in this game.
    pub has_hunch: bool,
}

impl Pupil {
    /// It looks at random games for as long as `budget` lasts, and starts from what was `former`ly learned.
    pub fn enrol(
        bundle: &Arc<Bundle>,
        former: Option<&Learned>,
        budget: &mut Budget,
    ) -> Result<Self, Problem> {
        let (referee, rng) = (start(bundle, host::random())?, &mut Rng::for_search(host::random()));
        let (model, state) = (&mut model_of(&referee)?, referee.state());
        let has_hunch = Thinker::finds_hunch(model, state, budget, rng);
        let (mut valuer, game_length) = Valuer::blank(model, state.turn.players(), budget, rng)?;
        let (judge, instincts) =
            former.cloned().map(|former| (former.judge, former.instincts)).unwrap_or_default();
        if let Some((former, _)) = judge {
            valuer.go_on_from(&former);
        }
        Ok(Self {
            valuer,
            instincts: instincts.map(Arc::unwrap_or_clone).unwrap_or_default(),
            teachers: Kept::default(),
            game_length,
            has_hunch,
        })
    }

    pub fn learned(&self, way: Way) -> Learned {
        let judge = |reliance| Some((Arc::new(self.valuer.clone()), reliance));
        let instincts = || Some(Arc::new(self.instincts.clone()));
        match way {
            Way::Judge => Learned { judge: judge(Reliance::Alone), instincts: None },
            Way::Both => Learned { judge: judge(Reliance::WithPlayouts), instincts: instincts() },
            Way::Playouts => Learned { judge: None, instincts: instincts() },
        }
    }

    /// Practises on all cores until `budget` is spent, of which the playouts get `drill_share`. For `progress`, see
    /// [`Trainer::train`]. Returns how many games it played.
    pub fn practise(
        &mut self,
        bundle: &Arc<Bundle>,
        drill_share: f32,
        progress: [f32; 2],
        budget: &Budget,
    ) -> Result<u64, Problem> {
        let (valuer, instincts) = (Mutex::new(self.valuer.clone()), Mutex::new(self.instincts.clone()));
        let mut teachers = self.teachers.take();
        teachers.resize_with(cores(), Default::default);
        let games = on_each_core(&mut teachers, |(trainer, drill), rng| {
            let (model, budget) = (&mut model_of(&start(bundle, host::random())?)?, &mut budget.clone());
            let drilled =
                budget.lend(drill_share * budget.left(), |part| drill.train(model, &instincts, part, rng))?;
            Ok(drilled + trainer.train(model, &valuer, progress, budget, rng)?)
        })?;
        self.valuer = valuer.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.instincts = instincts.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(games.into_iter().sum())
    }
}

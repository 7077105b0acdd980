//! Copies of a game, on which a search may try anything.

use super::Referee;
use super::simulation::Simulation;
use crate::problem::Problem;
use crate::rules::DealLog;
use crate::script;

impl Referee {
    /// The game as it stands, in a Lua state of its own. Scripts keep state that cannot be copied,
    /// so the moves that stand are played again.
    pub fn fork(&self) -> Result<Self, Problem> {
        let bundle = self.bundle.clone().noting_requests();
        let loaded = script::load(&bundle, self.seed).map_err(|mut problems| problems.remove(0))?;
        // A log of its own, or the deals of a search would end up in this game's replay.
        let deals = DealLog::new(self.seed, self.deals.deals());
        let mut simulation = Simulation::start(loaded, self.seed, &self.dealt, deals.clone())?;
        for step in &self.steps {
            simulation.catch_up(step.at)?;
            simulation.perform(&step.change)?;
        }
        simulation.catch_up(self.state().now)?;
        Ok(Self {
            rewind: None,
            bundle,
            dealt: self.dealt.clone(),
            simulation,
            steps: self.steps.clone(),
            log: self.log.clone(),
            undone: self.undone.clone(),
            plans: self.plans.clone(),
            deals,
            fault: self.fault.clone(),
            mistakes: Vec::new(),
            ..*self
        })
    }

    /// What the game has cost so far, and so what a fork costs, in units of about one Lua instruction.
    pub fn work(&self) -> u64 {
        self.simulation.work()
    }
}

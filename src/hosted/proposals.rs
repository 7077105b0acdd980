//! Offers of a draw, a take-back, hints or a rematch, and who has agreed to them.

use super::contest::Deed;
use super::standing::Standing;
use crate::wire::{Chair, Denial, OpenProposal, Proposal};

impl Standing {
    /// To propose what is already on offer is to agree to it.
    pub(super) fn propose(&mut self, proposal: Proposal, by: Chair) -> Result<(), Denial> {
        self.proposal.get_or_insert(OpenProposal { proposal, by, agreed: Vec::new() });
        self.accept(proposal, by).map_err(|_| Denial::ProposalOpen)
    }

    pub(super) fn accept(&mut self, proposal: Proposal, chair: Chair) -> Result<(), Denial> {
        let open = self.proposal.as_mut().filter(|open| open.proposal == proposal);
        let agreed = &mut open.ok_or(Denial::NoSuchProposal)?.agreed;
        if !agreed.contains(&chair) {
            agreed.push(chair);
        }
        Ok(())
    }

    /// Closes the open proposal and returns it, if all of `voters` have agreed.
    pub(super) fn take_agreed(&mut self, voters: &[Chair]) -> Option<OpenProposal> {
        self.proposal.take_if(|open| voters.iter().all(|voter| open.agreed.contains(voter)))
    }

    /// A take-back was meant for the position in which it was asked for. A draw stays on offer until another
    /// player moves in place of answering.
    pub(super) fn drop_proposal_after(&mut self, deed: &Deed) {
        self.proposal.take_if(|open| match open.proposal {
            Proposal::TakeBack => true,
            Proposal::Draw => !open.agreed.contains(&deed.chair),
            Proposal::Hints | Proposal::Rematch => false,
        });
    }
}

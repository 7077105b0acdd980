//! How an export says how far it is, and what can stop it.

use crate::problem::Problem;

/// Is told the share that is done, and answers false to cancel.
pub type Progress<'a> = &'a dyn Fn(f32) -> bool;

pub fn report(progress: Progress, share: f32) -> Result<(), Problem> {
    if progress(share) { Ok(()) } else { Err(Problem::error("the export was cancelled")) }
}

pub fn cannot_encode(error: impl std::error::Error) -> Problem {
    Problem::error(format!("cannot encode the picture: {error}"))
}

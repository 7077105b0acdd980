//! Why a request about the gallery was not met.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;
use crate::wire::Rejection;
use crate::wire::gallery::Refusal;

#[derive(Debug)]
pub enum Failure {
    Rejected(Rejection),
    Refused(StatusCode, Vec<Problem>),
}

impl Failure {
    pub fn missing() -> Self {
        Self::Refused(StatusCode::NOT_FOUND, vec![Problem::said("uploads.missing", &[])])
    }

    pub fn status(&self) -> StatusCode {
        match self {
            Self::Rejected(why) => StatusCode::from_u16(why.status()).unwrap_or(StatusCode::BAD_REQUEST),
            Self::Refused(status, _) => *status,
        }
    }

    pub fn problems(self) -> Vec<Problem> {
        match self {
            Self::Rejected(why) => vec![why.problem()],
            Self::Refused(_, problems) => problems,
        }
    }
}

impl From<Rejection> for Failure {
    fn from(why: Rejection) -> Self {
        Self::Rejected(why)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Rejected(error.into())
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Refused(StatusCode::UNPROCESSABLE_ENTITY, problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        match self {
            Self::Rejected(why) => why.into_response(),
            Self::Refused(status, problems) => (status, Json(Refusal::from(problems))).into_response(),
        }
    }
}

//! Errors as responses.

use std::io::Write;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::wire::Rejection;

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.status()).unwrap_or(StatusCode::BAD_REQUEST), Json(self)).into_response()
    }
}

pub fn log_failure(error: &rusqlite::Error) {
    writeln!(std::io::stderr(), "error: the database failed: {error}").ok();
}

/// The operator is told the cause, and the client only that there is one.
impl From<rusqlite::Error> for Rejection {
    fn from(error: rusqlite::Error) -> Self {
        log_failure(&error);
        Self::Unavailable
    }
}

impl From<serde_json::Error> for Rejection {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(error.to_string().chars().take(200).collect())
    }
}

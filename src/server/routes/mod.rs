//! Every path of the server, and what holds for all of them.

mod gallery;
mod rooms;
mod socket;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::chores;
use super::landing::Landing;
use super::limits::Address;
use super::shared::Shared;
use crate::wire::Rejection;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .merge(rooms::routes())
        .merge(gallery::routes())
        .layer(from_fn_with_state(Arc::clone(&shared), guard))
        .fallback_service(get(site).with_state(Arc::clone(&shared)))
        .with_state(shared)
}

/// Holds each address to its rate, and lets any site ask. That is safe because nothing goes by cookies.
async fn guard(
    State(shared): State<Arc<Shared>>,
    address: Address,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if shared.requests.as_ref().is_some_and(|rate| rate.check_key(&address).is_err()) {
        Rejection::TooFast.into_response()
    } else if request.method() == Method::OPTIONS {
        StatusCode::NO_CONTENT.into_response()
    } else {
        next.run(request).await
    };
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn site(State(shared): State<Arc<Shared>>, uri: Uri) -> Result<Response, Rejection> {
    if let Some(site) = shared.config.site.clone() {
        return chores::quick(move || Ok(site.respond(uri.path()))).await;
    }
    let landing = Landing {
        status: if uri.path() == "/" { StatusCode::OK } else { StatusCode::NOT_FOUND },
        title: "Lianlian".into(),
        description: "This server was started without the browser game.".into(),
        picture: None,
        has_site: false,
    };
    Ok(landing.into_response())
}

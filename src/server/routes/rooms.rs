//! Making a room, and what can be had of one without coming in.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::socket;
use crate::content::{Bundle, CarriedTheme};
use crate::server::chores;
use crate::server::client::{Versioned, upload};
use crate::server::landing::{Landing, in_both_languages};
use crate::server::limits::Address;
use crate::server::rooms::room_id;
use crate::server::shared::Shared;
use crate::wire::{NewRoom, Rejection, RoomMade, Stage, Summary, Token};

/// Room for the scripts, for as many pictures as a replay carries, and for a theme.
const MAX_ROOM_BYTES: usize = 9 << 20;

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/rooms", post(make))
        .route("/r/{id}", get(landing))
        .route("/r/{id}/socket", get(socket::upgrade))
        .route("/r/{id}/summary", get(summary))
        .route("/r/{id}/replay", get(replay))
        .route("/r/{id}/theme", get(theme))
        .route("/r/{id}/code", get(code))
}

async fn make(
    State(shared): State<Arc<Shared>>,
    maker: Address,
    Query(version): Query<Versioned>,
    body: Body,
) -> Result<Json<RoomMade>, Rejection> {
    let (body, rooms) = (upload(body, MAX_ROOM_BYTES).await?, Arc::clone(&shared.rooms));
    version.check()?;
    let id = chores::quick(move || rooms.add(&serde_json::from_slice::<NewRoom>(&body)?, maker)).await?;
    // Waking it runs its scripts.
    if let Err(rejection) = shared.rooms.summary(&id, None).await {
        return chores::quick(move || shared.rooms.remove(&id).and(Err(rejection))).await;
    }
    Ok(Json(RoomMade { id }))
}

async fn summary(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Json<Summary>, Rejection> {
    let bearer =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let asker = bearer.and_then(|token| Token::try_from(token.to_owned()).ok());
    shared.rooms.summary(&room_id(id)?, asker).await.map(Json)
}

async fn theme(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
) -> Result<Json<Option<CarriedTheme>>, Rejection> {
    chores::quick(move || shared.rooms.theme(&room_id(id)?)).await.map(Json)
}

async fn code(State(shared): State<Arc<Shared>>, Path(id): Path<String>) -> Result<Json<Bundle>, Rejection> {
    Ok(Json(Arc::unwrap_or_clone(shared.rooms.code(&room_id(id)?).await?)))
}

async fn replay(State(shared): State<Arc<Shared>>, Path(id): Path<String>) -> Result<String, Rejection> {
    Ok(shared.rooms.replay(&room_id(id)?).await?.to_string())
}

async fn landing(State(shared): State<Arc<Shared>>, id: Path<String>) -> Landing {
    let has_site = shared.config.site.is_some();
    let (status, title, description) = match summary(State(shared), id, HeaderMap::new()).await {
        Ok(Json(room)) => {
            (200, in_both_languages(|language| room.name.get(language).into()), invitation(&room))
        }
        Err(why) => (
            why.status(),
            "Lianlian".into(),
            in_both_languages(|it| why.problem().in_language(it).one_line()),
        ),
    };
    Landing {
        status: StatusCode::from_u16(status).unwrap_or_default(),
        title,
        description,
        picture: None,
        has_site,
    }
}

fn invitation(room: &Summary) -> String {
    let key = match room.stage {
        Stage::Waiting if room.is_race => "landing.race",
        Stage::Waiting => "landing.play",
        Stage::Playing => "landing.watch",
        Stage::Over | Stage::Stopped(_) => "landing.over",
    };
    in_both_languages(|language| language.say(key))
}

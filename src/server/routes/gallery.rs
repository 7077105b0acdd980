//! Short links, the gallery and scores. An upload is only ever sent as a download, or drawn anew as a PNG.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::Value;

use crate::library::daily;
use crate::server::client::upload;
use crate::server::gallery::{Failure, obey};
use crate::server::landing::{Landing, in_both_languages};
use crate::server::limits::Address;
use crate::server::shared::Shared;
use crate::wire::gallery::{
    Browsing, Card, CardPage, GALLERY_PATH, Kind, MAX_UPLOAD_BYTES, Order, RowQuery, Standings, Subject,
};
use crate::wire::{Id, Rejection};

/// For the signatures and the order, with a lesson's mistakes.
const MAX_ORDER_BYTES: usize = 1 << 19;

type Server = State<Arc<Shared>>;

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route(&format!("/{GALLERY_PATH}"), get(browse).post(order))
        .route("/s/{id}", get(landing))
        .route("/s/{id}/card", get(card))
        .route("/s/{id}/file", get(file))
        .route("/s/{id}/picture.png", get(picture))
        .route("/s/{id}/scores", get(scores))
        .route("/daily/{day}", get(daily_landing))
        .route("/daily/{day}/scores", get(daily_scores))
}

fn entry_id(id: String) -> Result<Id, Failure> {
    Id::try_from(id).map_err(|_| Failure::missing())
}

async fn order(State(shared): Server, from: Address, body: Body) -> Result<Json<Value>, Failure> {
    let _under_way = shared.gallery.rates.begin(from)?;
    let body = upload(body, MAX_UPLOAD_BYTES + MAX_ORDER_BYTES).await;
    let body = body.map_err(|_| Rejection::TooManyBytes(MAX_UPLOAD_BYTES))?;
    let opened = crate::server::chores::quick(move || Order::open(&body)).await?;
    obey(&shared.gallery, &shared.chores, from, opened).await.map(Json)
}

async fn browse(State(shared): Server, Query(browsing): Query<Browsing>) -> Result<Json<CardPage>, Failure> {
    shared.gallery.query(move |store| store.browse(&browsing)).await.map(Json)
}

async fn card(State(shared): Server, Path(id): Path<String>) -> Result<Json<Card>, Failure> {
    shared.gallery.query(move |store| store.card(&entry_id(id)?)).await.map(Json)
}

#[derive(Deserialize)]
struct Wanted {
    version: Option<u32>,
}

async fn file(
    State(shared): Server,
    player: Address,
    Path(id): Path<String>,
    Query(wanted): Query<Wanted>,
) -> Result<impl IntoResponse, Failure> {
    let bytes = shared.gallery.download(entry_id(id)?, wanted.version, player).await?;
    let is_zip = bytes.starts_with(b"PK");
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (
            header::CONTENT_DISPOSITION,
            if is_zip { "attachment; filename=pack.zip" } else { "attachment; filename=game.ron" },
        ),
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'"),
    ];
    Ok((headers, bytes))
}

async fn picture(
    State(shared): Server,
    from: Address,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Failure> {
    let png = shared.gallery.picture(&shared.chores, from, entry_id(id)?).await?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=300")], png))
}

async fn standings(shared: &Shared, subject: Subject, query: RowQuery) -> Result<Json<Standings>, Failure> {
    shared.gallery.query(move |store| store.standings(subject, &query, &[])).await.map(Json)
}

async fn scores(
    State(shared): Server,
    Path(id): Path<String>,
    Query(query): Query<RowQuery>,
) -> Result<Json<Standings>, Failure> {
    standings(&shared, Subject::Shared(entry_id(id)?), query).await
}

async fn daily_scores(
    State(shared): Server,
    Path(day): Path<String>,
    Query(query): Query<RowQuery>,
) -> Result<Json<Standings>, Failure> {
    standings(&shared, Subject::Daily(day.parse().map_err(|_| Failure::missing())?), query).await
}

async fn daily_landing(State(shared): Server, Path(day): Path<String>) -> Landing {
    let day = day.parse().unwrap_or_else(|_| daily::day_at(crate::host::now()));
    Landing {
        status: StatusCode::OK,
        title: in_both_languages(|language| language.say("menu.daily")),
        description: jiff::civil::Date::to_string(&day),
        picture: None,
        has_site: shared.config.site.is_some(),
    }
}

async fn landing(State(shared): Server, id: Path<String>, headers: HeaderMap) -> Landing {
    let (has_site, origin) = (shared.config.site.is_some(), origin(&headers, shared.config.is_behind_proxy));
    match card(State(shared), id).await {
        Ok(Json(card)) => Landing {
            status: StatusCode::OK,
            title: in_both_languages(|language| card.about.name.get(language).into()),
            description: caption(&card),
            picture: Some(format!("{origin}/s/{}/picture.png", card.id)),
            has_site,
        },
        Err(failure) => {
            let (status, problem) = (failure.status(), failure.problems().swap_remove(0));
            let description = in_both_languages(|language| problem.in_language(language).one_line());
            Landing { status, title: "Lianlian".into(), description, picture: None, has_site }
        }
    }
}

fn caption(card: &Card) -> String {
    let about = in_both_languages(|language| match card.about.description.get(language) {
        "" if card.kind == Kind::Pack => language.say("uploads.a_pack"),
        "" => language.say("uploads.a_level"),
        words => words.into(),
    });
    card.about.author.iter().fold(about, |about, author| format!("{author}: {about}"))
}

/// The server's address as this request has it, since a preview needs the whole address of its picture.
fn origin(headers: &HeaderMap, is_behind_proxy: bool) -> String {
    let said = |name: &str| Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let forwarded = |name| said(name).filter(|_| is_behind_proxy);
    let scheme = if forwarded("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let host = forwarded("x-forwarded-host").or_else(|| said("host")).unwrap_or_default();
    format!("{scheme}://{host}{}", forwarded("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/'))
}

//! The page's files, embedded in the binary. A request can only name one of these, never a path on disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../web/page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "css/board.css",
    "css/controls.css",
    "css/layout.css",
    "css/theme.css",
    "css/views.css",
    "icon.svg",
    "index.html",
    "js/api.js",
    "js/board/geometry.js",
    "js/board/picture.js",
    "js/board/stage.js",
    "js/board/targets.js",
    "js/dom.js",
    "js/main.js",
    "js/player.js",
    "js/presets.js",
    "js/session.js",
    "js/settings.js",
    "js/tabs.js",
    "js/task.js",
    "js/theme.js",
    "js/tree/camera.js",
    "js/tree/frontier.js",
    "js/tree/gestures.js",
    "js/tree/layout.js",
    "js/tree/paint.js",
    "js/tree/thumbnail.js",
    "js/tree/timeline.js",
    "js/tree/viewer.js",
    "js/views/audit.js",
    "js/views/compare.js",
    "js/views/play.js",
    "js/views/search.js",
    "js/views/setup.js",
    "js/views/shape-grid.js",
    "js/views/solve.js",
    "js/views/tightness.js",
    "js/words.js",
];

pub(super) async fn serve(uri: Uri) -> Result<Response, Refusal> {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let found = FILES.iter().find(|(name, _)| *name == wanted);
    let (name, text) = found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text).into_response())
}

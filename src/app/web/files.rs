//! The page's files. They are built into the binary, so no request ever names a path on disk.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use crate::app::view::watch::page::{DRAWING, STYLES, web_files};

const PLAYGROUND: &[(&str, &str)] = web_files![
    "playground/index.html",
    "playground/icon.svg",
    "playground/assist.js",
    "playground/colours.js",
    "playground/connection.js",
    "playground/download.js",
    "playground/draft-cards.js",
    "playground/draft.js",
    "playground/drawings.js",
    "playground/editor.js",
    "playground/engine.js",
    "playground/file-bar.js",
    "playground/findings.js",
    "playground/gallery.js",
    "playground/graph-setup.js",
    "playground/move-input.js",
    "playground/harder.js",
    "playground/greeting.js",
    "playground/help.js",
    "playground/indenting.js",
    "playground/open-file.js",
    "playground/resizing.js",
    "playground/scores.js",
    "playground/sketch.js",
    "playground/stroke.js",
    "playground/kept-game.js",
    "playground/legal-moves.js",
    "playground/level-picker.js",
    "playground/link.js",
    "playground/main.js",
    "playground/method.js",
    "playground/migration.js",
    "playground/note.js",
    "playground/notice.js",
    "playground/offers.js",
    "playground/opening.js",
    "playground/pack-text.js",
    "playground/pad.js",
    "playground/painter.js",
    "playground/palette.js",
    "playground/pencil-input.js",
    "playground/picking.js",
    "playground/pictures.js",
    "playground/play.js",
    "playground/pressing.js",
    "playground/problems.js",
    "playground/progress.js",
    "playground/refusal.js",
    "playground/review.js",
    "playground/session.js",
    "playground/setup-bar.js",
    "playground/setup.js",
    "playground/setup-history.js",
    "playground/share.js",
    "playground/draft-store.js",
    "playground/solve.js",
    "playground/states.js",
    "playground/storage.js",
    "playground/stores.js",
    "playground/swipe.js",
    "playground/waiting.js",
    "playground/lines-of-play.js",
    "style/assist.css",
    "style/drafts.css",
    "style/editor.css",
    "style/gallery.css",
    "style/help.css",
    "style/method.css",
    "style/play.css",
    "style/setup.css",
    "style/share.css",
    "style/states.css",
    "style/playground.css",
    "style/review.css",
];

pub async fn find(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "playground/index.html" } else { uri.path().trim_start_matches('/') };
    let Some((path, text)) =
        [PLAYGROUND, DRAWING, STYLES].into_iter().flatten().find(|(path, _)| *path == wanted)
    else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], *text).into_response()
}

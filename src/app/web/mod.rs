//! The playground's HTTP server. The folders beside it hold the files that a browser runs.
//!
//! `guard` turns away other sites' requests, `files` serves the page, and `jobs` passes its questions to `api`.

mod files;
mod guard;
mod jobs;
mod secret;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn;
use axum::routing::{get, post};
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::app::api::Opening;
use crate::engine::budget::Limits;
use crate::language::STACK_BYTES;
pub use secret::Secret;

/// Far more than anyone types into the editor.
const REQUEST_BYTES: usize = 2 << 20;

/// Answers requests until the process ends. Only those with the secret are shown `opening`.
pub fn serve(listener: TcpListener, secret: Secret, opening: Opening, limits: Limits) -> io::Result<()> {
    let run = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros().to_string();
    let app = Router::new()
        .route("/api/{route}", post(jobs::start))
        .fallback(get(files::find))
        .layer(DefaultBodyLimit::max(REQUEST_BYTES))
        .layer(from_fn(guard::admit))
        .with_state(Arc::new(jobs::Server::new(secret, opening, run, limits)));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(accept_all(listener, app))
}

/// `axum::serve` would wait for ever for the rest of a header.
async fn accept_all(listener: TcpListener, app: Router) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(guard::READ_TIMEOUT);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone())));
    }
}

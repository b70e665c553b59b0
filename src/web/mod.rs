//! The browser playground: its server, and beside it the files that a browser runs.

mod files;
mod game;
mod gesture;
mod guard;
mod harder;
mod jobs;
mod levels;
mod review;
mod routes;
mod saving;
mod source;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn;
use axum::routing::get;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::budget::Limits;
use crate::compile::{Level, Setup};
use crate::error::SourceText;

/// Far more than anyone types into the editor.
const REQUEST_BYTES: usize = 2 << 20;

/// The compiler's limits on nesting are chosen for a main thread's stack.
const STACK_BYTES: usize = 8 << 20;

/// The puzzle that the page opens.
pub struct Opening {
    pub rules: Arc<SourceText>,
    pub setup: Setup,
    /// If not, a page prefers whatever it showed last.
    pub was_asked: bool,
}

impl Opening {
    /// The other file that the level is from. Its levels are offered in place of the rule file's.
    fn pack(&self) -> Option<&Arc<SourceText>> {
        self.setup.level.as_ref().map(Level::source).filter(|source| !Arc::ptr_eq(source, &self.rules))
    }
}

struct Server {
    opening: Opening,
    /// Tells this run of the command from an earlier one on the same port.
    started: SystemTime,
    /// For each search.
    limits: Limits,
    slots: jobs::Slots,
    last_compiled: source::LastCompiled,
    last_listed: levels::LastListed,
    designing: harder::Running,
}

/// Answers requests until the process ends.
pub fn serve(listener: TcpListener, opening: Opening, limits: Limits) -> io::Result<()> {
    let server = Server {
        opening,
        started: SystemTime::now(),
        limits,
        slots: jobs::Slots::new(),
        last_compiled: Default::default(),
        last_listed: Default::default(),
        designing: Default::default(),
    };
    let app = routes::all()
        .fallback(get(files::find))
        .layer(DefaultBodyLimit::max(REQUEST_BYTES))
        .layer(from_fn(guard::admit))
        .with_state(Arc::new(server));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(accept_all(listener, app))
}

/// `axum::serve` would wait for ever for the rest of a header.
async fn accept_all(listener: TcpListener, app: Router) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(guard::ARRIVAL);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone())));
    }
}
